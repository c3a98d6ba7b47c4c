// Package scripting holds a scene's scripts, and all that its agents keep for them. It has no agents
// of its own: each kind declares a script.Hook, and runs it here.
package scripting

import (
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
	"github.com/motionyard/motionyard/script"
)

// PlotPrefix starts the names of the metrics that scripts make themselves.
const PlotPrefix = "script."

// Kind declares the scripts to the engine. It must be listed before the kinds that run them.
var Kind = kit.Kind{
	New: func(host kit.Host, scene kit.Fields) kit.System {
		return &System{host: host, library: &library{sources: kit.Get[map[string]string](scene, "Scripts")}, minds: map[owner]*mind{}}
	},
	List:   "scripts",
	Phase:  kit.Shoved, // after all who may have called
	Events: []string{"error"},
}

// System runs the scripts of one world.
type System struct {
	host    kit.Host
	library *library
	minds   map[owner]*mind
	errors  int // calls that have failed
	steps   int // of all calls, a work counter

	// These follow from the minds.
	remembered int     // bytes
	drawn      int     // shapes
	sorted     []*mind // all, for State; nil once one has come or gone

	// These are of the step under way, and then of the last.
	events           []sim.Event
	printing, output Output

	watch *Watch
}

// owner is an agent, for one script.
type owner struct{ script, id string }

// mind is what an owner keeps from one call to the next.
type mind struct {
	owner
	memory script.Memory
	random geom.Rand

	// These shape nothing.
	problem script.Problem // of its latest call; the line is 0 without one
	shapes  []script.Shape
	plots   []script.Plot
}

// Of returns the system of a host's world.
func Of(host kit.Host) *System { return kit.Find[*System](host.Peers) }

// Step hands on what the tick's calls have reported.
func (s *System) Step(events []sim.Event) []sim.Event {
	for _, l := range s.library.scripts {
		l.debt, l.spent = max(0, l.debt-repaidATick), 0
	}
	s.output, s.printing = s.printing, Output{Lines: s.output.Lines[:0]}
	events, s.events = append(events, s.events...), s.events[:0]
	return events
}

// mindsThat returns those that pass a test, in an order that is the same everywhere.
func (s *System) mindsThat(passes func(*mind) bool) (minds []*mind) {
	for _, m := range s.minds {
		if passes(m) {
			minds = append(minds, m)
		}
	}
	lists.Sort(minds, func(a, b *mind) int {
		if a.script != b.script {
			return strings.Compare(a.script, b.script)
		}
		return strings.Compare(a.id, b.id)
	})
	return minds
}

// State passes everything that shapes the run through st, and what is on show.
func (s *System) State(st *sim.State) {
	for _, l := range s.library.scripts {
		l.state(st)
	}
	if st.Restoring() {
		s.minds, s.remembered, s.drawn = map[owner]*mind{}, 0, 0
		s.events, s.printing, s.output = nil, Output{}, Output{}
	}
	if s.sorted == nil {
		s.sorted = s.mindsThat(func(*mind) bool { return true })
	}
	sim.List(st, &s.sorted, func(slot **mind) {
		if !st.Restoring() {
			(*slot).state(st)
			return
		}
		m := new(mind)
		m.state(st)
		*slot, s.minds[m.owner] = m, m
		s.remembered, s.drawn = s.remembered+len(m.memory), s.drawn+len(m.shapes)
	})
	if !st.Hashing() {
		st.Int(&s.errors, &s.steps)
	}
}

func (m *mind) state(st *sim.State) {
	st.Text(&m.script, &m.id, (*string)(&m.memory))
	if st.Bits((*uint64)(&m.random)); st.Hashing() {
		return
	}
	problemState(st, &m.problem)
	sim.List(st, &m.shapes, func(shape *script.Shape) {
		st.Int((*int)(&shape.Form), &shape.Colour)
		st.Vec2(&shape.At, &shape.To)
		st.Float(&shape.Radius)
		st.Text(&shape.Text)
	})
	sim.List(st, &m.plots, func(p *script.Plot) { st.Text(&p.Name); st.Float(&p.Value) })
}

func problemState(st *sim.State, p *script.Problem) {
	st.Int(&p.Line, &p.Column)
	st.Text(&p.Message)
}

// InUse reports whether the scene has any script.
func (s *System) InUse() bool { return len(s.library.scripts) > 0 }

// Metrics adds the counts, and the mean of each plot over the agents that have made it.
func (s *System) Metrics(m sim.Metrics) {
	m["scripts.errors"], m["scripts.steps"] = float64(s.errors), float64(s.steps)
	counts := map[string]float64{}
	for _, plotter := range s.mindsThat(func(m *mind) bool { return len(m.plots) > 0 }) {
		for _, p := range plotter.plots {
			m[PlotPrefix+p.Name] += p.Value
			counts[PlotPrefix+p.Name]++
		}
	}
	for name, count := range counts {
		m[name] /= count
	}
}

// Remove forgets the agents whose ids are in the set.
func (s *System) Remove(ids map[string]bool) {
	for id := range ids {
		s.Forget(id)
	}
}

// Forget is for an agent that has left by itself.
func (s *System) Forget(id string) {
	for _, l := range s.library.scripts {
		if m := s.minds[owner{l.name, id}]; m != nil {
			s.remembered, s.drawn = s.remembered-len(m.memory), s.drawn-len(m.shapes)
			delete(s.minds, m.owner)
			s.sorted = nil
		}
	}
}

// Random reports whether a script mentions random.
func (s *System) Random() bool {
	return slices.ContainsFunc(s.library.scripts, func(l *loaded) bool { return l.program.Draws() })
}

// Describe passes the sources.
func (s *System) Describe(add func(any)) {
	add(struct{ Scripts map[string]string }{s.library.sources})
}

// Spawn adds nothing, since scripts are part of the scene.
func (*System) Spawn(*kit.Batch) error { return nil }

// Agents yields none.
func (*System) Agents(func(sim.Agent) bool) {}

// Has is false of every id.
func (*System) Has(string) bool { return false }

// Sections has none, since a script cannot change during a run.
func (*System) Sections() []kit.Section { return nil }
