package formation

import (
	"slices"

	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
	"github.com/motionyard/motionyard/planner/nav"
)

// System runs the units of one world.
// It is how package engine reaches them, and not part of the stable API.
type System struct {
	settings  Settings
	host      kit.Host
	obstacles func(buffer []kit.Obstacle) []kit.Obstacle
	terrain   terrain

	units     []unit
	groups    []*group
	lastGroup int    // the latest id
	planned   uint64 // the hash of the walls that the routes were found among

	// These follow from the above once indexed is set.
	indexed   bool
	byID      map[string]int32
	groupByID map[int]*group
	fastest   float64

	// These are used within one step.
	crowd      crowd
	avoidance  avoidance
	others     []kit.Obstacle
	velocities []geom.Vec2
	scratch    []geom.Vec2
	budget     int
	lastFound  *group
}

// New returns a system without units. obstacles appends the other
// things that move on the ground.
func New(host kit.Host, settings Settings, obstacles func([]kit.Obstacle) []kit.Obstacle) *System {
	return &System{settings: settings, host: host, obstacles: obstacles}
}

// SetGround gives the units walls to march among. If those are not the walls that
// they planned for, they step clear and plan again.
func (s *System) SetGround(ground kit.Ground) {
	walls, atlas := ground.Walls, ground.Atlas
	if s.terrain.Walls != walls {
		s.terrain, s.indexed = terrain{Walls: walls, atlas: atlas}, false
	}
	if s.planned == ground.Hash {
		return
	}
	s.planned = ground.Hash
	for i := range s.units {
		u := &s.units[i]
		if !walls.RoomFor(u.at, float64(0.99*u.radius)) {
			u.at, _, _ = atlas.For(clearance(u.radius)).Nearest(u.at, nav.Anywhere)
			u.before = u.at
		}
		if u.group == 0 {
			u.slot = u.at
		}
	}
	s.index()
	for _, g := range slices.Clone(s.groups) {
		s.regroup(g.members, g.with(g.form))
	}
}

// index makes again all that follows from the state.
func (s *System) index() {
	if s.indexed {
		return
	}
	s.indexed, s.lastFound, s.fastest = true, nil, 0
	s.byID, s.groupByID = make(map[string]int32, len(s.units)), map[int]*group{}
	if len(s.units) > 0 {
		s.terrain.survey()
	}
	for _, g := range s.groups {
		s.groupByID[g.id], g.members = g, nil
	}
	for i := range s.units {
		u := &s.units[i]
		s.byID[u.id], s.fastest = int32(i), max(s.fastest, u.speed)
		if g := s.groupOf(u); g != nil {
			g.members = append(g.members, int32(i))
		}
	}
	s.groups = slices.DeleteFunc(s.groups, func(g *group) bool { return len(g.members) == 0 })
	for _, g := range s.groups {
		if s.takeRoll(g); !g.arrived && len(g.route) > 0 {
			g.lane.measure(g, &s.terrain)
		}
	}
}

func (s *System) takeRoll(g *group) {
	first := &s.units[g.members[0]]
	g.extent, g.radius, g.slowest = geom.Bounds(first.offset), 0, 0
	for _, i := range g.members {
		u := &s.units[i]
		g.extent, g.radius = geom.Bounds(g.extent.Min, g.extent.Max, u.offset), max(g.radius, u.radius)
		// One that cannot move at all is left behind.
		if u.speed > 0 && (g.slowest == 0 || u.speed < g.slowest) {
			g.slowest = u.speed
		}
	}
	g.slowest = max(g.slowest, 1e-6)
}

// groupOf returns a unit's group, or nil.
func (s *System) groupOf(u *unit) *group {
	if u.group == 0 {
		return nil
	}
	// Comrades mostly follow each other in the list.
	if s.lastFound == nil || s.lastFound.id != u.group {
		s.lastFound = s.groupByID[u.group]
	}
	return s.lastFound
}

// Step runs one tick and appends its events: leaders lead, all units choose a
// velocity, and then all move.
func (s *System) Step(events []sim.Event) []sim.Event {
	if len(s.units) == 0 {
		return events
	}
	s.index()
	dt := s.host.Clock.DT()
	for _, g := range s.groups {
		if !g.arrived {
			s.march(g, dt)
		}
	}
	anyMoving := s.steer(dt)
	s.others, s.velocities = s.obstacles(s.others[:0]), lists.Zeroed(s.velocities, len(s.units))
	if anyMoving || len(s.others) > 0 {
		s.crowd.gather(s.units, s.others)
		for i := range s.units {
			s.velocities[i] = s.avoid(int32(i), dt)
		}
	}
	for i := range s.units {
		u := &s.units[i]
		g := s.groupOf(u)
		u.move(s.velocities[i], g, dt)
		kit.Must(s.host.Manager.Carry(u.handle, u.before.WithZ(u.radius), geom.Quat{W: 1}, u.velocity.WithZ(0), geom.Vec3{}))
		if !u.resting && (g == nil || g.arrived) {
			u.settle(g, dt)
		}
		if g != nil && !u.reported {
			events = s.report(events, u, g)
		}
	}
	for _, g := range s.groups {
		g.warned = true
	}
	return events
}

// report adds the event of a unit's order, when one is due.
func (s *System) report(events []sim.Event, u *unit, g *group) []sim.Event {
	switch {
	case g.unreachable && !g.warned, u.lost:
		u.reported = len(g.legs) == 1
		return append(events, s.host.Clock.Event("unreachable", u.id, ""))
	case g.arrived && u.resting && u.velocity == geom.Vec2{}:
		u.reported = true
		return append(events, s.host.Clock.Event("arrived", u.id, ""))
	}
	return events
}

// State passes everything that shapes the run through st.
func (s *System) State(st *sim.State) {
	st.Bool(&s.settings.CatchUp)
	st.Int(&s.lastGroup)
	st.Bits(&s.planned)
	sim.List(st, &s.units, func(u *unit) { u.state(st) })
	sim.List(st, &s.groups, func(g **group) { kit.Made(st, g).state(st) })
	s.indexed = s.indexed && !st.Restoring()
}

// InUse reports whether there is any unit.
func (s *System) InUse() bool { return len(s.units) > 0 }
