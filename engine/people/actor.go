package people

import (
	"slices"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
)

// Actor is one person in a running society, as their own applications see them.
// Nothing that it offers reads another person.
type Actor struct {
	at, before geom.Vec3 // now, and at the previous time
	velocity   geom.Vec3
	stays      itinerary // as they now expect them
	leg        int
	decided    int // the departures before this one have had their lateness
	onTime     []func(now float64)
	states     []appState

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
	met         []*Actor // through recorded contacts, now
	log         []logEntry
}

// ID returns the person's own.
func (a *Actor) ID() string { return a.id }

// Now returns the time on the shared clock, in seconds.
func (a *Actor) Now() float64 { return a.society.now }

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

// Location returns where the person really is, or false if they have no schedule.
func (a *Actor) Location() (geom.Vec3, bool) { return a.at, len(a.stays) > 0 }

// LocationIn returns where they now expect to be some seconds ahead. Lateness is
// not known until a departure is due, so this can prove wrong.
func (a *Actor) LocationIn(seconds float64) (at geom.Vec3, known bool) {
	if len(a.stays) > 0 {
		time := a.society.now + max(seconds, 0)
		at, _ = a.stays.place(a.stays.leg(time), time, a.society.ground)
	}
	return at, len(a.stays) > 0
}

// Waypoint is a location at a time.
type Waypoint struct {
	Time float64
	At   geom.Vec3
}

// Expected returns all that LocationIn would, from now on, as the corners of
// straight walks at even speeds. They remain at the last.
func (a *Actor) Expected() (path []Waypoint) {
	if len(a.stays) == 0 {
		return nil
	}
	path = append(path, Waypoint{a.society.now, a.at})
	for leg := a.leg; leg+1 < len(a.stays); leg++ {
		w, start, end := a.stays.wayFrom(leg, a.society.ground), a.stays[leg].until, a.stays[leg+1].from
		for k, share := range w.shares {
			if time := min(start+float64((end-start)*share), end); time > a.society.now {
				path = append(path, Waypoint{time, w.corners[k]})
			}
		}
	}
	return path
}

// OnTime registers a handler for each change of the clock.
func (a *Actor) OnTime(handle func(now float64)) { a.onTime = append(a.onTime, handle) }

// Connections returns the ids of the people whom this one knows, oldest first.
func (a *Actor) Connections() []string { return slices.Clone(a.connections) }

// Connect adds a connection, in this direction only.
func (a *Actor) Connect(id string) error {
	_, err := a.society.find(id)
	if err == nil && !slices.Contains(a.connections, id) {
		a.connections = append(a.connections, id)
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

// move brings a person to the society's time.
func (a *Actor) move() {
	s := a.society
	for ; a.decided+1 < len(a.stays) && a.stays[a.decided].until <= s.now; a.decided++ {
		if a.lateness > 0 {
			a.stays.postpone(a.decided, a.luck.Between(0, a.lateness))
			s.revisions++
		}
	}
	for a.leg+1 < len(a.stays) && a.stays[a.leg+1].from <= s.now {
		a.leg++
	}
	a.before = a.at
	a.at, a.velocity = a.stays.place(a.leg, s.now, s.ground)
}

// follow gives a person another schedule, and puts them where it says.
func (a *Actor) follow(it itinerary) {
	a.planned, a.stays, a.leg, a.at, a.velocity = it, slices.Clone(it), it.leg(a.society.now), geom.Vec3{}, geom.Vec3{}
	if a.decided = a.leg; it.travels(a.leg, a.society.now) {
		a.decided++
	}
	a.locate()
}

// replan is follow that keeps a person's place and lateness, if only stays that
// they have not yet set out for differ.
func (a *Actor) replan(it itinerary) {
	same := 0
	for same < min(len(it), len(a.planned)) && it[same].at == a.planned[same].at && it[same].from == a.planned[same].from && it[same].until == a.planned[same].until {
		same++
	}
	kept, reached := same+len(a.stays)-len(a.planned), a.leg
	if a.stays.travels(a.leg, a.society.now) {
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
	a.locate()
}

// locate works out where a person is after a change to their stays.
func (a *Actor) locate() {
	s := a.society
	if s.indexed = false; len(a.stays) > 0 {
		a.leg = a.stays.leg(s.now)
		a.at, a.velocity = a.stays.place(a.leg, s.now, s.ground)
		a.before = a.at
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
	if !st.Hashing() {
		sim.List(st, &a.log, func(e *logEntry) { e.state(st) })
	}
}
