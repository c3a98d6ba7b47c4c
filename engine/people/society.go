package people

import (
	"fmt"
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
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

	now       float64
	actors    []*Actor
	meetings  []meeting // by their start
	revisions int

	installers []func(*Actor)
	onTime     []func(now float64)
	onEvent    []func(Event)
	advancing  bool
	depth      int // of handlers under way

	// These follow from the above.
	byID     map[string]*Actor
	upcoming int       // the first meeting that has not started
	live     []meeting // those that have, and have not ended
	indexed  bool      // the next four are current
	placed   []placed
	points   []geom.Vec2
	stretch  float64
	near     collide.Proximity
	paired   bool // pairs is current, if the index is
	pairs    [][2]int32
	found    []*Actor
	drawing  *drawing
}

// NewSociety returns one without people, at time 0.
func NewSociety(radio Radio, chart Map, seed int64) *Society {
	return &Society{radio: radio, chart: chart, seed: seed, method: collide.Auto, byID: map[string]*Actor{}}
}

// Now returns the time in seconds.
func (s *Society) Now() float64 { return s.now }

// Actor returns a person, or nil. It is for the program that drives the society;
// an application that uses it sees more than a person could.
func (s *Society) Actor(id string) *Actor { return s.byID[id] }

// Actors returns all people, in the order that they were added. The caller must not change the list.
func (s *Society) Actors() []*Actor { return s.actors }

// Revisions counts the changes to what people expect, so that a planner knows when to look again.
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

// OnTime registers a handler for each change of the clock, which runs before the people's own.
func (s *Society) OnTime(handle func(now float64)) { s.onTime = append(s.onTime, handle) }

// OnEvent registers a handler for what applications report.
func (s *Society) OnEvent(handle func(Event)) { s.onEvent = append(s.onEvent, handle) }

// Advance is AdvanceTo some seconds from now.
func (s *Society) Advance(seconds float64) error { return s.AdvanceTo(s.now + seconds) }

// AdvanceTo moves everyone to where they are at a time, and then runs the time
// handlers once. Contacts that begin and end within one advance go unnoticed.
func (s *Society) AdvanceTo(time float64) error {
	if err := s.moveTo(time); err != nil {
		return err
	}
	s.advancing = true
	defer func() { s.advancing = false }()
	for _, handle := range s.onTime {
		handle(time)
	}
	for _, a := range s.actors {
		for _, handle := range a.onTime {
			handle(time)
		}
	}
	return nil
}

// moveTo is AdvanceTo without the handlers.
func (s *Society) moveTo(time float64) error {
	switch {
	case math.IsNaN(time) || math.IsInf(time, 0):
		return schema.Errorf("time", "must be a finite number")
	case time < s.now:
		return schema.Errorf("time", "the clock never runs backwards: it is at %s s, so it cannot go to %s s", schema.FormatNumber(s.now), schema.FormatNumber(time))
	case s.advancing:
		return schema.Errorf("time", "a handler cannot move the clock")
	case time == s.now:
		return nil
	}
	s.now, s.indexed = time, false
	for _, a := range s.actors {
		if len(a.stays) > 0 {
			a.move()
		}
	}
	s.updateMeetings()
	return nil
}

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
	if origin := s.chart.Origin; origin != nil && st.Hashing() {
		st.Float(&origin.Lat, &origin.Lon)
	}
	old := s.byID
	sim.List(st, &s.actors, func(slot **Actor) {
		var who Actor
		if *slot != nil {
			who.id, who.apps = (*slot).id, (*slot).apps
		}
		st.Text(&who.id)
		sim.List(st, &who.apps, func(name *string) { st.Text(name) })
		// Someone who is still here keeps the handlers that they have registered.
		if *slot = old[who.id]; *slot == nil || !slices.Equal((*slot).apps, who.apps) {
			*slot = &Actor{society: s, id: who.id, apps: who.apps}
			s.install(*slot)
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
	s.byID, s.indexed, s.drawing = make(map[string]*Actor, len(s.actors)), false, nil
	for i, a := range s.actors {
		s.byID[a.id], a.index = a, int32(i)
	}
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
