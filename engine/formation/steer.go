package formation

import (
	"math"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/planner/nav"
)

const (
	// lookEvery is the ticks between two looks of a unit at its slot. Units take turns.
	lookEvery = 8
	// searchBudget is the nodes that units which are cut off may search in one tick, in all.
	searchBudget = 4000
	// onSlot is how near to its slot, in metres, a unit comes to rest, and offSlot
	// how far it may be pushed before it walks back.
	onSlot  = 0.02
	offSlot = 0.1
	// pull is a unit's speed towards its slot, for each metre of distance.
	pull = 3.0
	// briskness is the share of its top speed that a unit can gain or lose in a second.
	briskness = 5.0
)

// look checks whether a unit can walk straight at its slot, and else finds the
// corner to make for. Units have no path of their own beyond that corner.
func (s *System) look(u *unit) {
	// Aiming ahead of a moving slot starts the way round a pillar in good time.
	aim := u.slot.Add(u.drift.Scale(0.7))
	margin := float64(0.95 * u.radius)
	if s.terrain.Clear(u.at, aim, margin) {
		u.detour = false
		return
	}
	if s.budget <= 0 {
		return
	}
	mesh := s.terrain.atlas.For(clearance(u.radius))
	for further := 0; further < 3 && !mesh.Holds(aim); further++ {
		aim = aim.Add(u.drift.Scale(0.6))
	}
	route, found := s.routeTo(mesh, u, aim)
	if aim != u.slot && (!found || nav.Length(u.at, route) > u.at.Dist(aim)+float64(6*u.radius)) {
		// The wall ahead is no pillar, and the slot will not be going through it.
		if u.detour = false; s.terrain.Clear(u.at, u.slot, margin) {
			return
		}
		route, found = s.routeTo(mesh, u, u.slot)
	}
	for len(route) > 1 && route[0].Dist(u.at) < u.radius {
		route = route[1:]
	}
	if !u.detour {
		u.nearest = max(u.nearest, nav.Length(u.at, route)-u.radius) // the way turns out longer than it looked
	}
	if u.detour = found; found {
		u.via, u.wayRound = route[0], nav.Length(u.at, route)
	}
}

func (s *System) routeTo(mesh *nav.Mesh, u *unit, to geom.Vec2) (route []geom.Vec2, found bool) {
	to, _, _ = mesh.Nearest(to, nav.Anywhere)
	s.scratch, found = mesh.Route(s.scratch[:0], u.at, to)
	s.budget -= 4 + mesh.Expanded()
	return s.scratch, found
}

// wishOf returns the velocity that takes a unit to its slot.
func (s *System) wishOf(u *unit, g *group, dt float64) geom.Vec2 {
	gain, top := min(pull, 1/dt), u.speed
	if g != nil && !g.arrived && !s.settings.CatchUp {
		top = min(top, float64(cruise*g.slowest))
	}
	wish := atMost(u.drift.Add(u.slot.Sub(u.at).Scale(gain)), top)
	if u.detour {
		toward := u.via.Sub(u.at)
		wish = toward.Unit().Scale(min(max(wish.Len(), u.drift.Len()), top, (toward.Len()+u.radius)/dt))
	}
	return u.wish.Add(atMost(wish.Sub(u.wish), float64(briskness*u.speed*dt)))
}

// steer gives each unit its wish.
func (s *System) steer(dt float64) (anyMoving bool) {
	s.budget = searchBudget
	// The turn to go first passes round too, so that a spent budget starves nobody.
	tick, n := s.host.Clock.Tick(), len(s.units)
	for k := range n {
		i := (k + tick/lookEvery*37) % n
		u := &s.units[i]
		if u.resting = u.resting && u.at.Dist(u.slot) < offSlot; u.resting {
			anyMoving, u.wish = anyMoving || u.plan != (geom.Vec2{}), geom.Vec2{}
			continue
		}
		if anyMoving = true; (i+tick)%lookEvery == 0 || u.detour && u.via.Dist(u.at) < u.radius/2 && u.via.Dist(u.slot) > u.radius {
			s.look(u)
		}
		u.wish = s.wishOf(u, s.groupOf(u), dt)
	}
	return anyMoving
}

// move applies a unit's new velocity, and turns it the way that it goes.
func (u *unit) move(velocity geom.Vec2, g *group, dt float64) {
	const turnRate = 540 // degrees a second
	u.before, u.velocity, u.at = u.at, velocity, u.at.Add(velocity.Scale(dt))
	wished := u.wish.Dot(u.wish)
	if stuck := wished > 0.01*u.speed*u.speed && velocity.Dot(u.wish) < 0.15*wished; stuck && !u.stood || u.stood && u.yielding && velocity.Len() < 0.1*u.speed {
		u.blocked = min(u.blocked+dt, shoveAfter+1)
	} else {
		u.blocked = max(0, u.blocked-float64(2*dt))
	}
	wanted := u.heading
	if velocity.Dot(velocity) > 0.04*u.speed*u.speed {
		wanted = velocity.Heading()
	} else if g != nil && g.form.Formation != "none" {
		wanted = g.heading
	}
	if wanted != u.heading {
		most := float64(turnRate * dt)
		if off := geom.WrapDegrees(wanted - u.heading); math.Abs(off) > most {
			wanted = geom.WrapDegrees(u.heading + math.Copysign(most, off))
		}
		u.heading = wanted
	}
}

// settle brings a unit whose march is over to rest on its slot. One that has
// been kept from it for long takes the place where it stands.
func (u *unit) settle(g *group, dt float64) {
	distance := u.at.Dist(u.slot)
	if u.detour {
		distance = max(distance, u.wayRound)
	}
	patience := min(4+float64(4*distance), 40) // seconds
	if u.stood {
		patience += 15 // whoever pushed it aside will move on
	}
	if g != nil && g.form.Formation == "none" {
		patience = min(patience, 1+float64(distance*distance/float64(len(g.members))*8))
	}
	if !u.yielding || !u.stood {
		u.stalled += dt
	} else {
		u.stalled += float64(dt / 8) // it is making way, and will be able to return
	}
	if distance < u.nearest-float64(u.radius/4) {
		u.nearest, u.stalled = distance, 0
	}
	if u.stalled > patience {
		u.lost = u.lost || g != nil && g.form.Formation != "none" && distance > 2*g.form.Spacing
		u.slot, distance = u.at, 0
	}
	if distance <= onSlot && u.velocity.Len() <= 2*pull*onSlot+float64(0.1*u.stalled) {
		u.resting, u.detour, u.nearest, u.stalled, u.stood = true, false, math.MaxFloat64, 0, true
	}
}
