package formation

import (
	"math"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/planner/nav"
)

// aim returns the point that a unit is making for.
func (u *unit) aim() geom.Vec2 {
	if u.ahead {
		return u.goal
	}
	return u.slot
}

// look checks whether a unit can walk straight at its aim, and else finds the
// corner to make for. Units have no path of their own beyond that corner.
func (s *System) look(u *unit, g *group) {
	slot, drift := u.slot, u.drift
	if g != nil && g.phase == marching && len(g.members) > 1 {
		s.considerGoingAhead(u, g)
	}
	if u.ahead {
		slot, drift = u.goal, geom.Vec2{}
	}
	aim := slot.Add(drift.Scale(aimAhead))
	margin := float64(sightRadius * u.radius)
	// One that stands may itself be a wall of the terrain.
	if s.terrain.Clear(u.at, aim, margin) || (u.stood || u.speed == 0) && s.walls.Clear(u.at, aim, margin) {
		u.detour = false
		u.noteProgress(u.at.Dist(slot))
		return
	}
	if s.budget <= 0 {
		return
	}
	mesh := s.terrain.meshFor(u.radius)
	if g != nil && !g.stands() && !u.ahead && g.winding < 1 {
		// A wing that swings into a wall is no reason to walk round that wall.
		if inSight := s.terrain.cutAtWall(g.at, slot, u.radius, g.ignored()); inSight != slot {
			s.detourTo(mesh, u, inSight)
			return
		}
	}
	if aim != slot {
		for further := 0; further < 3 && !mesh.Holds(aim); further++ {
			aim = aim.Add(drift.Scale(aimAhead))
		}
		pillar := s.terrain.clearOfLarge(slot, aim, margin, g.ignored())
		if pillar && s.detourTo(mesh, u, aim) && u.wayRound <= u.at.Dist(aim)+float64(pillarDetour*u.radius) {
			return
		}
		// The wall ahead is no pillar, and the slot will not be going through it.
		if u.detour = false; s.terrain.Clear(u.at, slot, margin) {
			return
		}
	}
	s.detourTo(mesh, u, slot)
}

// detourTo has a unit make for the first corner of its way to a point, and returns false if there is none.
func (s *System) detourTo(mesh *nav.Mesh, u *unit, to geom.Vec2) bool {
	route, found := s.routeTo(mesh, u, to)
	if u.detour = found; !found {
		return false
	}
	u.wayRound = nav.Length(u.at, route)
	u.noteProgress(u.wayRound)
	u.via = firstCorner(route, u)
	return true
}

// firstCorner skips those that a unit already stands on.
func firstCorner(route []geom.Vec2, u *unit) geom.Vec2 {
	for len(route) > 1 && route[0].Dist(u.at) < u.radius {
		route = route[1:]
	}
	return route[0]
}

func (s *System) routeTo(mesh *nav.Mesh, u *unit, to geom.Vec2) (route []geom.Vec2, found bool) {
	to, _, _ = mesh.Nearest(to, nav.Anywhere)
	s.scratch, found = mesh.Route(s.scratch[:0], u.at, to)
	s.budget -= searchCost + mesh.Expanded()
	return s.scratch, found
}

// walk returns the length of a unit's way between two points, which is infinite if there is none.
func (s *System) walk(from, to geom.Vec2, radius float64) float64 {
	if s.terrain.Clear(from, to, float64(sightRadius*radius)) {
		return from.Dist(to)
	}
	var found bool
	if s.scratch, found = s.terrain.meshFor(radius).Route(s.scratch[:0], from, to); !found {
		return math.Inf(1)
	}
	return nav.Length(from, s.scratch)
}

// considerGoingAhead has a unit far from its slot go to the order's place by itself, where that is much
// the shorter way. It falls in again when the formation comes by.
func (s *System) considerGoingAhead(u *unit, g *group) {
	lag := u.at.Dist(u.slot)
	if u.detour && !u.ahead {
		lag = max(lag, u.wayRound)
	}
	if lag <= g.spacings(strayLag) && !u.ahead {
		return
	}
	middle := g.at.Add(g.shift)
	if inRanks := u.at.Dist(middle) <= g.reach()+g.form.Spacing; inRanks && s.terrain.open(middle, u.at, g.ignored()) {
		u.ahead, u.stood = false, false
		return
	}
	// Its slot at the end is not known yet, but will be about here.
	u.goal = g.end().Add(u.offset.Rotate(geom.Direction(g.finalHeading())))
	if post := s.postOf(g, s.byID[u.id]); post != nil {
		u.goal = post.slot
	} else if !s.terrain.Clear(g.end(), u.goal, float64(sightRadius*u.radius)) {
		u.goal = g.end()
	}
	u.stood = u.ahead && u.at.Dist(u.goal) < g.form.Spacing // so that it makes way there
	if u.ahead || s.budget <= 0 {
		return
	}
	bySlot := lag + g.route.length() - g.route.footOf(u.slot).along - g.spacings(aloneSlack)
	if direct := u.at.Dist(g.end()); bySlot > float64(aloneFactor*direct)+g.reach() {
		route, found := s.routeTo(s.terrain.meshFor(u.radius), u, g.end())
		u.ahead = found && bySlot > float64(aloneFactor*nav.Length(u.at, route))+g.reach()
	}
}

// wishOf returns the velocity that takes a unit to its aim.
func (s *System) wishOf(u *unit, g *group, dt float64) geom.Vec2 {
	gain, top := min(pull, 1/dt), u.speed
	onTheMarch := g != nil && !g.stands()
	if onTheMarch && !s.settings.CatchUp {
		top = min(top, float64(cruise*g.slowest))
	}
	wish := u.drift.Add(u.slot.Sub(u.at).Scale(gain))
	if u.ahead {
		wish = u.goal.Sub(u.at).Scale(gain)
	} else if back := wish.Dot(u.drift); back < 0 && u.drift.Len() > leastWish*u.speed {
		// It waits for a slot that is coming up, rather than walk back to meet it.
		wish = wish.Sub(u.drift.Scale(back / u.drift.Dot(u.drift)))
	}
	wish = atMost(wish, top)
	if u.detour {
		toward := u.via.Sub(u.at)
		wish = toward.Unit().Scale(min(max(wish.Len(), u.drift.Len(), float64(gain*(u.wayRound-u.radius))), top, float64(gain*u.wayRound)+u.drift.Len(), (toward.Len()+u.radius)/dt))
	}
	return u.wish.Add(atMost(wish.Sub(u.wish), float64(briskness*u.speed*dt)))
}

// steer gives each unit its wish.
func (s *System) steer(dt float64) (anyMoving bool) {
	s.budget = searchBudget
	// The turn to go first passes round too, so that a spent budget starves nobody.
	const stride = 37
	n := len(s.units)
	first := s.host.Clock.Tick() / lookEvery * stride % n
	for k := range n {
		i := first + k
		if i >= n {
			i -= n
		}
		if s.sleepers.asleep[i] {
			continue
		}
		u := &s.units[i]
		if u.isSteered() {
			anyMoving, u.resting, u.stood, u.detour = true, false, false, false
			continue
		}
		u.resting = u.resting && u.at.Dist(u.slot) < offSlot
		if u.resting {
			anyMoving, u.wish = anyMoving || u.plan != (geom.Vec2{}), geom.Vec2{}
			continue
		}
		anyMoving = true
		g := s.groupOf(u)
		if u.ahead && g != nil && g.flow.field != nil && s.followField(i, g, dt) {
			continue
		} else if u.wayRound == byField {
			s.leaveField(u, g)
		}
		atCorner := u.detour && u.via.Dist(u.at) < u.radius/2 && u.wayRound > 2*u.radius
		// One that knows its next corner need not search again so soon.
		due := s.isDue(i, lookEvery) && (!u.detour || u.blocked > 0 || s.isDue(i, 2*lookEvery))
		if due || atCorner {
			s.look(u, g)
		}
		u.wish = s.wishOf(u, g, dt)
	}
	return anyMoving
}

// move applies a unit's new velocity.
func (u *unit) move(velocity geom.Vec2, g *group, dt float64) {
	u.before, u.velocity, u.at = u.at, velocity, u.at.Add(velocity.Scale(dt))
	if u.isHeldUp() {
		u.blocked = min(u.blocked+dt, shoveAfter+1)
	} else {
		u.blocked = max(0, u.blocked-float64(2*dt))
	}
	u.turn(g, dt)
}

// isHeldUp reports whether a unit makes little headway, or for a standing one, fails to make way.
func (u *unit) isHeldUp() bool {
	least := float64(leastWish * u.speed)
	if u.stood {
		return u.yielding && u.velocity.Len() < least
	}
	wished := u.wish.Dot(u.wish)
	return wished > least*least && u.velocity.Dot(u.wish) < leastHeadway*wished
}

// turn has a unit face the way that it goes, or when it hardly moves, the way of its formation.
func (u *unit) turn(g *group, dt float64) {
	wanted, course := u.heading, geom.Vec2{}
	if brisk := float64(facesWayFrom * u.speed); u.velocity.Dot(u.velocity) > brisk*brisk {
		// An arc tangent for every unit in every tick would be a tenth of a step.
		if math.Abs(u.course.Cross(u.velocity)) < sameCourse*u.course.Dot(u.velocity) {
			return
		}
		wanted, course = u.velocity.Heading(), u.velocity
	} else if g != nil && g.form.Formation != "none" && u.speed > 0 {
		wanted = g.heading
	}
	if u.course = course; wanted == u.heading {
		return
	}
	most := float64(bodyTurn * dt)
	if off := geom.WrapDegrees(wanted - u.heading); math.Abs(off) > most {
		wanted, u.course = geom.WrapDegrees(u.heading+math.Copysign(most, off)), geom.Vec2{}
	}
	u.heading = wanted
}
