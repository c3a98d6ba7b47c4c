package people

import (
	"fmt"
	"slices"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/heap"
	"github.com/motionyard/motionyard/internal/lists"
	"github.com/motionyard/motionyard/internal/schema"
)

// Society is people who share one clock. Handlers run one at a time, in the order
// that the people were added, so a run is deterministic. It is not safe for use
// by several goroutines at once.
type Society struct {
	radio  Radio
	chart  Map
	seed   int64
	ground ground
	method collide.BroadPhase
	hosted bool // by a world, which has settled the map

	now       float64
	actors    []*Actor
	meetings  []meeting // by their start
	revisions int

	installers []func(*Actor)
	onTime     []func(now float64)
	onAdvance  []func(Span)
	onEvent    []func(Event)
	advancing  bool
	depth      int // of handlers under way

	// These describe the last advance. Between its ends the clock is at one moment after another.
	advance    Span
	within     bool
	moment     float64 // otherwise the same as now
	alarms     heap.Queue
	turn       int // the first person whose moment at its start is still to come
	awake      *Actor
	restsUntil float64 // as the handler under way has said
	sweep      sweep
	recording  []*Actor // those who have recorded contacts in it
	encounters []Encounter
	paths      [2]Path

	// These spare a visit to those for whom nothing happens.
	moves, turns agenda // for being moved, and for a moment at the start of an advance
	watching     []bool // by person
	watchers     int
	anyOnTime    bool // someone has had a handler of OnTime

	// These follow from the above.
	byID       map[string]*Actor
	motions    []motion // which the actors point into
	riders     []*Actor
	upcoming   int       // the first meeting that has not started
	live       []meeting // those that have, and have not ended
	indexed    bool      // the next four are current
	placed     []placed
	points     []geom.Vec2
	stretch    float64
	near       collide.Proximity
	sparePairs [][2]int32 // for sorting them
	buckets    lists.Buckets
	paired     bool // pairs is current, if the index is
	pairs      [][2]int32
	found      []*Actor
	drawing    *drawing
}

// NewSociety returns one without people, at time 0. If the map has no origin, and the first
// places that are added all have a latitude and a longitude, it gets one beside them.
func NewSociety(radio Radio, chart Map, seed int64) *Society {
	return &Society{radio: radio, chart: chart, seed: seed, method: collide.Auto, byID: map[string]*Actor{}}
}

// Now returns the time in seconds.
func (s *Society) Now() float64 { return s.moment }

// Actor returns a person, or nil. It is for the program that drives the society;
// an application that uses it sees more than a person could.
func (s *Society) Actor(id string) *Actor { return s.byID[id] }

// Actors returns all people, in the order that they were added. The caller must not change the list.
func (s *Society) Actors() []*Actor { return s.actors }

// Revisions counts the changes to what people expect and whom they know, so that a planner knows when to look again.
func (s *Society) Revisions() int { return s.revisions }

func (s *Society) find(id string) (*Actor, error) {
	if a := s.byID[id]; a != nil {
		return a, nil
	}
	return nil, unknown(id, s.ids())
}

func (s *Society) ids() []string {
	ids := make([]string, len(s.actors))
	for i, a := range s.actors {
		ids[i] = a.id
	}
	return ids
}

func unknown(id string, known []string) error {
	return fmt.Errorf("%w %q; %s", ErrUnknownPerson, schema.Shorten(id), schema.Suggest(id, known))
}

// CheckID returns an ErrUnknownPerson, with a suggestion, unless someone bears the id.
func (s *Society) CheckID(id string) error {
	_, err := s.find(id)
	return err
}

// Install calls a function for each person, now and whenever one is added, to
// register their handlers. See Register for what it may keep.
func (s *Society) Install(install func(*Actor)) {
	s.installers = append(s.installers, install)
	for _, a := range s.actors {
		install(a)
	}
}

// OnEvent registers a handler for what applications report.
func (s *Society) OnEvent(handle func(Event)) { s.onEvent = append(s.onEvent, handle) }

// Snapshot returns the state of the society and of its applications, for Restore.
func (s *Society) Snapshot() []byte { return sim.Save(s.state) }

// Restore returns to a snapshot of this society, and so starts another run from there.
func (s *Society) Restore(snapshot []byte) error { return sim.Restore(snapshot, s.state) }

// Hash stands for all that Snapshot holds but the message logs.
func (s *Society) Hash() uint64 { return sim.Hash(s.state) }

func (s *Society) state(st *sim.State) {
	st.Float(&s.now, &s.radio.Range)
	st.Int(&s.revisions)
	st.Bits(&s.ground.Hash)
	s.moment = s.now
	s.chart.state(st)
	old := s.byID
	sim.List(st, &s.actors, func(slot **Actor) {
		var id string
		var apps []string
		if *slot != nil {
			id, apps = (*slot).id, (*slot).apps
		}
		st.Text(&id)
		sim.List(st, &apps, func(name *string) { st.Text(name) })
		if st.Restoring() {
			// Someone who is still here keeps the handlers that they have registered.
			if *slot = old[id]; *slot == nil || !slices.Equal((*slot).apps, apps) {
				*slot = &Actor{motion: new(motion), society: s, id: id, apps: apps}
				s.install(*slot)
			}
		}
		(*slot).state(st)
	})
	if st.Restoring() {
		s.number()
	}
	sim.List(st, &s.meetings, func(m *meeting) { m.state(st, s.actors) })
	if st.Restoring() {
		for _, a := range s.actors {
			a.locate()
		}
		s.restartMeetings()
	}
}

// number makes again what follows from the list of people.
func (s *Society) number() {
	s.byID, s.indexed, s.sweep.current, s.drawing = make(map[string]*Actor, len(s.actors)), false, false, nil
	s.motions, s.riders = make([]motion, len(s.actors)), nil
	for i, a := range s.actors {
		s.byID[a.id], a.index = a, int32(i)
		s.motions[i] = *a.motion
		if a.motion = &s.motions[i]; a.rides != "" {
			s.riders = append(s.riders, a)
		}
	}
	s.moves.reset(len(s.actors))
	s.turns.reset(len(s.actors))
	s.sweep.changes.reset(len(s.actors))
	s.sweep.neighbours.until = 0
	s.watching, s.watchers = make([]bool, len(s.actors)), 0
}

func (s *Society) install(a *Actor) {
	for _, install := range s.installers {
		install(a)
	}
	for _, name := range a.apps {
		install, _ := registered(name)
		install(a)
	}
}
