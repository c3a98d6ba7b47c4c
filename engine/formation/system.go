package formation

import (
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/engine/internal/obstacle"
	"github.com/motionyard/motionyard/engine/scripting"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
)

// System runs the units of one world.
type System struct {
	settings Settings
	host     kit.Host
	scripts  *scripting.System
	ground   kit.Ground

	units    []unit
	orders   []*order
	groups   []*group
	marks    []mark
	pointer  pointer
	counters []counter // one for each line of the settings
	lastID   int       // of an order or a group
	planned  uint64    // the hash of the terrain that the routes were found in

	// These follow from the above once indexed is set.
	indexed   bool
	byID      map[string]int32
	orderByID map[int]*order
	groupByID map[int]*group
	fastest   float64
	anySteers bool
	anyPasses bool
	summed    *Deal   // nil until it is asked for
	largest   float64 // radius
	walls     terrain // what units bump into
	terrain   terrain // what they plan among: the walls, the units that cannot move, and the solid marks

	fields   fields
	sleepers sleepers

	// These are used within one step.
	crowd      crowd
	avoidance  avoidance
	senses     senses
	sighted    sighted
	others     []kit.Obstacle
	finder     obstacle.Finder
	inWay      []obstacle.Outline
	velocities []geom.Vec2
	// ways has the direction of the wish of each unit that steers or follows a field, and is zero for the others. It is all
	// that settles the right of way among such, and spares a large crowd from fetching its neighbours' units.
	ways       []geom.Vec2
	scratch    []geom.Vec2
	due        []*group
	tickLength int // in sixtieths of a second, and at least one
	budget     int
	lastFound  *group
}

// reserve makes room for the neighbours of a unit in a dense crowd, so that steps need not allocate as one closes up.
func (s *System) reserve() {
	const few, many = 64, 256
	a := &s.avoidance
	a.touching, a.distant, s.senses.around = make([]int32, 0, few), make([]int32, 0, many), make([]neighbour, 0, many)
	a.limits, a.close, a.nearWalls = make([]limit, 0, few), make([]limit, 0, few), make([]nearWall, 0, few)
}

// index makes again all that follows from the state.
func (s *System) index() {
	if s.indexed {
		return
	}
	s.indexed, s.lastFound, s.fastest, s.largest = true, nil, 0, 0
	s.anySteers, s.anyPasses, s.summed = false, false, nil
	s.sleepers.asleep, s.sleepers.count = lists.Zeroed(s.sleepers.asleep, len(s.units)), 0
	s.byID, s.orderByID, s.groupByID = make(map[string]int32, len(s.units)), map[int]*order{}, map[int]*group{}
	for _, o := range s.orders {
		s.orderByID[o.id] = o
	}
	for _, g := range s.groups {
		s.groupByID[g.id] = g
		g.order, g.members = s.orderByID[g.orderID], nil
		g.forgetGround()
	}
	for i := range s.units {
		u := &s.units[i]
		s.byID[u.id] = int32(i)
		s.fastest, s.largest = max(s.fastest, u.speed), max(s.largest, u.radius)
		s.anySteers, s.anyPasses = s.anySteers || u.steerer != nil, s.anyPasses || u.passes
		if g := s.groupOf(u); g != nil {
			g.members = append(g.members, int32(i))
		}
	}
	s.dropEmptyGroups()
	for _, g := range s.groups {
		s.takeRoll(g)
	}
}

// isDue reports whether it is the turn of one of many who each do something every few ticks. With ticks
// longer than a sixtieth of a second their turns come sooner, so that no more time passes between them.
func (s *System) isDue(who, ticks int) bool {
	if s.tickLength > 1 {
		return (who+s.host.Clock.Tick())%max(1, ticks/s.tickLength) == 0
	}
	return (who+s.host.Clock.Tick())%ticks == 0 // without a division, once inlined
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
	s.tickLength = max(1, int(math.Round(60*dt)))
	s.others = s.host.Peers.AppendObstacles(s.others[:0])
	if s.anySteers {
		s.release()
	}
	if s.isDue(0, markEvery) {
		s.reviseMarks()
	}
	// Groups part and merge on the way, which changes the list.
	s.due = append(s.due[:0], s.groups...)
	for _, g := range s.due {
		if len(g.members) > 0 {
			s.advance(g, dt)
		}
	}
	s.softenMarks()
	s.tendFlows(dt)
	z := &s.sleepers
	if z.count == len(s.units) && len(s.others) == 0 {
		z.hushed = true
		return events
	}
	s.ways, s.velocities = lists.Zeroed(s.ways, len(s.units)), lists.Zeroed(s.velocities, len(s.units))
	wasHushed := z.hushed
	if z.hushed = !s.steer(dt) && len(s.others) == 0; !z.hushed {
		if wasHushed {
			z.wakeAll()
		}
		s.crowd.gather(s.units, z.asleep, s.others, s.fastest, dt)
		if s.anySteers {
			events = s.steerFreely(events, dt)
		}
		s.chooseVelocities(dt)
	}
	return s.moveAll(events, dt)
}

func (s *System) chooseVelocities(dt float64) {
	z := &s.sleepers
	z.wakeAround(&s.crowd, s.longestReach(dt))
	z.calm = lists.Zeroed(z.calm, len(s.units))
	for i := range s.units {
		if z.asleep[i] {
			continue
		}
		u := &s.units[i]
		still := u.isStill()
		if s.ground.Rough == nil {
			s.velocities[i] = s.avoid(int32(i), dt)
		} else {
			s.velocities[i] = s.wade(int32(i), dt)
		}
		z.calm[i] = still && s.isAmongStill(u)
	}
}

func (s *System) moveAll(events []sim.Event, dt float64) []sim.Event {
	for i := range s.units {
		if s.sleepers.asleep[i] {
			continue
		}
		u := &s.units[i]
		g, heading, blocked := s.groupOf(u), u.heading, u.blocked
		if u.move(s.velocities[i], g, dt); len(s.counters) > 0 {
			s.count(u.before, u.at)
		}
		kit.Must(s.host.Manager.Carry(u.handle, u.before.WithZ(u.radius), geom.Quat{W: 1}, u.velocity.WithZ(0), geom.Vec3{}))
		if u.isSteered() {
			u.slot = u.at // where it stays if its behaviours are taken away
		} else if !u.resting && (g == nil || g.stands()) {
			s.settle(u, g, dt)
		}
		if g != nil {
			events = s.report(events, u, g)
		}
		if u.resting && u.heading == heading && blocked == 0 && u.blocked == 0 {
			s.sleepers.considerSleep(i, u, g)
		}
	}
	return events
}

// HoldBack implements kit.Stoppable.
func (s *System) HoldBack() {
	for i := range s.units {
		u := &s.units[i]
		if share := s.host.Manager.Progress(u.handle); share < 1 {
			wished := u.at
			s.sleepers.wake(int32(i))
			u.at, u.velocity = u.before.Lerp(u.at, share), u.velocity.Scale(share)
			s.count(wished, u.at)
		}
	}
}

// State passes everything that shapes the run through st.
func (s *System) State(st *sim.State) {
	s.settings.state(st)
	st.Int(&s.lastID)
	st.Bits(&s.planned)
	sim.List(st, &s.units, func(u *unit) { u.state(st) })
	sim.List(st, &s.orders, func(o **order) { kit.Made(st, o).state(st) })
	sim.List(st, &s.groups, func(g **group) { kit.Made(st, g).state(st) })
	sim.List(st, &s.marks, func(m *mark) { m.state(st) })
	s.pointer.state(st)
	s.linesState(st)
	s.hashArmies(st)
	s.indexed = s.indexed && !st.Restoring()
}

// InUse reports whether there is any unit.
func (s *System) InUse() bool { return len(s.units) > 0 }

// Random reports whether an order has its leader chosen by lot, which happens again whenever a group forms anew,
// or a unit wanders.
func (s *System) Random() bool {
	return slices.ContainsFunc(s.units, func(u unit) bool { return u.steerer.any(chance) }) ||
		slices.ContainsFunc(s.orders, func(o *order) bool { return o.form.Leader == "random" })
}
