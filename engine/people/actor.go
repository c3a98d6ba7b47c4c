package people

import (
	"slices"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
)

// Actor is one person in a running society, as their own applications see them.
// Nothing that it offers reads another person.
type Actor struct {
	*motion
	velocity geom.Vec3
	present  bool
	stays    itinerary // as they now expect them
	cutOff   int       // how many of those, at the end, walls leave no way to
	leg      int
	decided  int // the departures before this one have had their lateness
	onTime   []func(now float64)
	onMoment []func(now float64)
	alarm    float64 // the next moment of the advance under way
	states   []appState

	society     *Society
	id          string
	index       int32 // in the society
	point       int32 // among those with a location
	planned     itinerary
	rides       string
	lateness    float64
	buffer      int
	expects     *[]string
	apps        []string
	connections []string
	luck        geom.Rand // for lateness
	random      geom.Rand // for applications
	handlers    []handler
	met         []*Actor    // through recorded contacts, now
	recorded    []Encounter // the same, during the last advance
	passers     []string    // who came into contact during the last advance
	log         []logEntry

	toldStranded bool
}

// ID returns the person's own.
func (a *Actor) ID() string { return a.id }

// Now returns the time on the shared clock, in seconds.
func (a *Actor) Now() float64 { return a.society.moment }

// Map returns what relates locations to the Earth, and measures between them.
func (a *Actor) Map() Map { return a.society.chart }

// Range returns the metres within which two people are in contact.
func (a *Actor) Range() float64 { return a.society.radio.Range }

// Random returns the person's own random stream, which is part of snapshots.
func (a *Actor) Random() *geom.Rand { return &a.random }

// Buffer returns the person's Person.Buffer.
func (a *Actor) Buffer() int { return a.buffer }

// Expects returns the person's Person.Expects, and whether it was given.
func (a *Actor) Expects() (parcels []string, given bool) {
	if a.expects == nil {
		return nil, false
	}
	return slices.Clone(*a.expects), true
}

// Scheduled reports whether the person has a schedule or rides, and so ever has a location.
func (a *Actor) Scheduled() bool { return len(a.stays) > 0 }

func (a *Actor) riding() bool { return a.rides != "" && len(a.stays) == 1 }

// ahead returns the stays up to the last that can be reached, where the person then waits.
func (a *Actor) ahead() itinerary { return a.stays[:len(a.stays)-a.cutOff] }

// Connections returns the ids of the people whom this one knows, oldest first.
func (a *Actor) Connections() []string { return slices.Clone(a.connections) }

// Knows reports whether someone is among the person's connections.
func (a *Actor) Knows(id string) bool { return slices.Contains(a.connections, id) }

// Connect adds a connection, in this direction only.
func (a *Actor) Connect(id string) error {
	_, err := a.society.find(id)
	if err == nil && !a.Knows(id) {
		a.connections = append(a.connections, id)
		a.society.revisions++
	}
	return err
}

// Disconnect removes a connection, if there is one.
func (a *Actor) Disconnect(id string) {
	a.connections = slices.DeleteFunc(a.connections, func(other string) bool { return other == id })
}

// Event is something that an application reports.
type Event struct {
	Kind, ID, Other, Reason string
	By                      string // who reports it, which Report fills in
}

// Report tells the program that drives the society of an event.
func (a *Actor) Report(e Event) {
	e.By = a.id
	for _, handle := range a.society.onEvent {
		handle(e)
	}
}

// follow gives a person another schedule, and puts them where it says.
func (a *Actor) follow(it itinerary) {
	a.planned, a.stays, a.leg, a.at, a.velocity = it, slices.Clone(it), it.leg(a.society.now), geom.Vec3{}, geom.Vec3{}
	if a.decided = a.leg; it.travels(a.leg, a.society.now) {
		a.decided++
	}
	a.revise()
}

// replan is follow that keeps a person's place and lateness, if only stays that
// they have not yet set out for differ.
func (a *Actor) replan(it itinerary) {
	same := 0
	for same < min(len(it), len(a.planned)) && it[same].equal(a.planned[same]) {
		same++
	}
	kept, reached := same+len(a.stays)-len(a.planned), a.leg
	if a.ahead().travels(a.leg, a.society.now) {
		reached++
	}
	if same == 0 || kept <= reached {
		a.follow(it)
		return
	}
	late := a.stays[kept-1].until - it[same-1].until
	a.stays, a.planned = slices.Concat(a.stays[:kept], it[same:]), it
	a.stays[kept-1].way, a.stays[kept-1].until = nil, it[same-1].until
	a.stays.postpone(kept-1, late)
	a.decided = min(a.decided, kept-1)
	a.revise()
}

// revise takes in a change to a person's stays.
func (a *Actor) revise() {
	a.cutOff = a.society.ground.cutOff(a.stays, a.leg)
	a.locate()
}

// locate works out where a person is from their stays.
func (a *Actor) locate() {
	s, it := a.society, a.ahead()
	s.indexed, s.sweep.current, a.present, a.steady = false, false, false, 0
	s.moves.dueBy(a.index, 0)
	s.sweep.changes.dueBy(a.index, 0)
	a.Rouse()
	if !a.Scheduled() {
		return
	}
	carried := a.velocity
	a.leg = it.leg(s.now)
	a.at, a.velocity = it.place(a.leg, s.now, s.ground)
	a.before, a.present = a.at, it.present(a.leg, s.now)
	a.toldStranded = a.toldStranded && a.cutOff > 0 && a.lastReached().until <= s.now
	if a.riding() {
		a.velocity = carried
	}
}

func (a *Actor) state(st *sim.State) {
	texts := func(list *[]string) { sim.List(st, list, func(text *string) { st.Text(text) }) }
	a.stays.state(st)
	a.planned.state(st)
	st.Int(&a.decided, &a.buffer)
	st.Text(&a.rides)
	st.Float(&a.lateness)
	st.Bits((*uint64)(&a.luck))
	st.Bits((*uint64)(&a.random))
	texts(&a.connections)
	given := a.expects != nil
	if st.Bool(&given); st.Restoring() {
		if a.expects = nil; given {
			a.expects = new([]string)
		}
	}
	if given {
		texts(a.expects)
	}
	sim.List(st, &a.states, func(s *appState) { s.state(st) })
	if !st.Hashing() || a.cutOff+len(a.passers) > 0 {
		st.Int(&a.cutOff)
		st.Bool(&a.toldStranded)
		texts(&a.passers)
	}
	if !st.Hashing() && a.rides != "" {
		st.Vec3(&a.velocity)
	}
	if !st.Hashing() {
		sim.List(st, &a.log, func(e *logEntry) { e.state(st) })
	}
}
