package formation

import (
	"iter"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/planner/nav"
)

// Inspector reads the units of a world and cannot change them.
type Inspector struct{ s *System }

// Inspect returns the system's read-only face.
func (s *System) Inspect() Inspector {
	s.index()
	return Inspector{s}
}

// UnitState is a unit at the current tick.
type UnitState struct {
	ID             string
	At, Before     geom.Vec2 // now, and a tick ago
	Heading        float64
	Radius, Speed  float64
	Velocity, Wish geom.Vec2 // they differ while it avoids something
	Formation      int       // the id of its order's formation, or 0
	Slot           geom.Vec2
	Via            geom.Vec2 // the corner that it makes for, if Detour
	Detour         bool      // its slot is out of sight
	Resting        bool
}

// Formation is the units of one order.
type Formation struct {
	ID       int
	Form     Form
	Units    int
	LeaderID string // empty if it is virtual
	At       geom.Vec2
	Heading  float64
	Route    []geom.Vec2 // the corners that are still ahead
	Queued   []geom.Vec2 // the places after that
	Arrived  bool
	// Unreachable is set if the leader is bound for the nearest place instead.
	Unreachable bool
	Leg         geom.Segment // the ends of the march that it is on, or made last
}

// Settings returns those that all formations share.
func (in Inspector) Settings() Settings { return in.s.settings }

// Len returns the number of units.
func (in Inspector) Len() int { return len(in.s.units) }

// freeSlot returns a unit's slot, or the nearest free ground if that is in a wall.
func (s *System) freeSlot(u *unit) geom.Vec2 {
	if u.resting || !u.detour {
		return u.slot
	}
	at, _, _ := s.terrain.atlas.For(clearance(u.radius)).Nearest(u.slot, nav.Anywhere)
	return at
}

// All yields the units in the order of their arrival.
func (in Inspector) All() iter.Seq[UnitState] {
	return func(yield func(UnitState) bool) {
		for i := range in.s.units {
			u := &in.s.units[i]
			if !yield(UnitState{u.id, u.at, u.before, u.heading, u.radius, u.speed, u.velocity, u.wish, u.group, in.s.freeSlot(u), u.via, u.detour, u.resting}) {
				return
			}
		}
	}
}

// Formations yields the formations, whose routes hold until the world next changes.
func (in Inspector) Formations() iter.Seq[Formation] {
	return func(yield func(Formation) bool) {
		for _, g := range in.s.groups {
			f := Formation{g.id, g.form, len(g.members), g.leaderID, g.at, g.heading, nil, nil, g.arrived, g.unreachable, geom.Segment{}}
			if len(g.route) > 0 {
				f.Leg = geom.Segment{A: g.route[0], B: g.route[len(g.route)-1]}
			}
			if !g.arrived {
				f.Route = g.route[g.corner:]
			}
			for _, l := range g.legs[1:] {
				f.Queued = append(f.Queued, l.to)
			}
			if !yield(f) {
				return
			}
		}
	}
}

// Mesh returns the ground that the first unit's centre can be on, or nil without units.
func (in Inspector) Mesh() *nav.Mesh {
	if len(in.s.units) == 0 {
		return nil
	}
	return in.s.terrain.atlas.For(clearance(in.s.units[0].radius))
}

// Preview returns where n units up to a radius would stand on open ground.
func (f Form) Preview(n int, radius float64, at geom.Vec2, facing float64) []geom.Vec2 {
	f = f.complete(radius)
	places := f.places(n)
	origin := f.leadersPlace(places)
	slots := make([]geom.Vec2, n)
	for i, p := range places {
		if origin >= 0 {
			p.offset = p.offset.Sub(places[origin].offset)
		}
		slots[i] = at.Add(p.offset.Rotate(geom.Direction(facing)))
	}
	return slots
}

// Agents yields the units.
func (s *System) Agents(yield func(sim.Agent) bool) {
	for i := range s.units {
		u := &s.units[i]
		if !yield(sim.Agent{ID: u.id, Kind: "unit", At: u.at.WithZ(0), Heading: u.heading, Velocity: u.velocity.WithZ(0), Length: 2 * u.radius, Width: 2 * u.radius}) {
			return
		}
	}
}

// Metrics adds the formations' figures.
func (s *System) Metrics(m sim.Metrics) {
	var ordered, moving, distance float64
	for u := range s.Inspect().All() {
		if u.Formation != 0 {
			ordered, distance = ordered+1, distance+u.At.Dist(u.Slot)
		}
		if u.Velocity != (geom.Vec2{}) {
			moving++
		}
	}
	m["formation.units"], m["formation.moving"], m["formation.slotDistance"] = float64(len(s.units)), moving, distance/max(ordered, 1)
}
