package formation

import "github.com/motionyard/motionyard/geom"

// trade swaps a unit's place with a comrade's where each is in the other's way.
func (s *System) trade(u *unit, g *group) {
	// Of two who would gain, at least one is off its slot.
	if off := u.slot.Sub(u.at); !u.mayTrade(g) || 4*off.Dot(off) < u.radius*u.radius {
		return
	}
	for _, place := range s.avoidance.neighbours {
		d := &s.crowd.discs[place]
		if d.unit == notAUnit {
			continue
		}
		other, theirs := &s.units[d.unit], g
		if other.group != u.group {
			theirs = s.groupOf(other)
		}
		if theirs != g && !g.sharesSiteWith(theirs) || !other.mayTrade(theirs) || !wouldGain(u, other) || !s.terrain.Clear(u.at, other.at, 0) {
			continue
		}
		if theirs == g {
			u.place, other.place = other.place, u.place
			u.chosen, other.chosen = other.chosen, u.chosen
		} else {
			u.slot, other.slot = other.slot, u.slot
			g.shaped, theirs.shaped = false, false
		}
		// How long a slot has waited goes with it, so that trading back and forth is no progress.
		u.stood, other.stood = other.stood, u.stood
		u.nearest, other.nearest = other.nearest, u.nearest
		u.stalled, other.stalled = other.stalled, u.stalled
		other.resting = false
		s.sleepers.wake(d.unit)
		if u.detour || other.detour {
			s.look(u, g)
			s.look(other, theirs)
		}
		return
	}
}

func (u *unit) mayTrade(g *group) bool {
	return !u.ahead && u.gaveUp == noCause && (!u.chosen || g.stands()) && g.trades
}

// sharesSiteWith reports whether two groups have halted at the place of one order, on slots that suit both.
func (g *group) sharesSiteWith(other *group) bool {
	if other == nil || other.order != g.order || g.phase != halted || other.phase != halted {
		return false
	}
	posted := !g.shaped && !other.shaped && g.at == other.at
	return posted || other.radius == g.radius && other.barred == g.barred && other.at.Dist(g.at) < g.form.Spacing
}

// wouldGain reports whether a trade lowers the sum of two units' squared walks to their slots. In the open,
// with a and b for the slots, that falls by 2 (other − u) · (a − b). Round a corner it falls if they walk at
// each other, or if the one behind has further to go by more than the distance between them.
func wouldGain(u, other *unit) bool {
	apart := other.at.Sub(u.at)
	if !u.detour && !other.detour {
		return apart.Dot(u.slot.Sub(other.slot)) > u.radius*u.radius
	}
	if u.blocked == 0 && other.blocked == 0 {
		return false // they are only rounding something in turn
	}
	myWay, myWalk := u.way()
	theirWay, theirWalk := other.way()
	follows, followed := myWay.Dot(apart.Unit()) > -headOn, theirWay.Dot(apart.Unit()) < headOn
	least := apart.Len() + float64(2*u.radius)
	return follows && followed || follows && myWalk-theirWalk > least || followed && theirWalk-myWalk > least
}

// way returns the direction in which a unit sets off for its slot, and how far it has to walk.
func (u *unit) way() (geom.Vec2, float64) {
	if u.detour {
		return u.via.Sub(u.at).Unit(), u.wayRound
	}
	return u.slot.Sub(u.at).Unit(), u.slot.Dist(u.at)
}
