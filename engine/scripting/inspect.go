package scripting

import (
	"iter"

	"github.com/motionyard/motionyard/script"
)

// Inspector reads the scripts of a world, and cannot change its run.
type Inspector struct{ s *System }

// Inspect returns the system's read-only face.
func (s *System) Inspect() Inspector { return Inspector{s} }

// Output is what scripts printed in one step.
type Output struct {
	Lines []Line
	All   int // counts those past the limit too
}

// Line is one that was printed. It holds no control character.
type Line struct {
	Tick     int // at which the step began
	ID, Text string
}

// Output returns that of the last step. The next step but one reuses its list.
func (in Inspector) Output() Output { return in.s.output }

// Names returns those of the scripts, in order.
func (in Inspector) Names() (names []string) {
	for _, l := range in.s.library.scripts {
		names = append(names, l.name)
	}
	return names
}

// Serving returns the names of those that define a hook.
func (in Inspector) Serving(hook *script.Hook) (names []string) {
	for _, l := range in.s.library.scripts {
		if l.program.Defines(hook) {
			names = append(names, l.name)
		}
	}
	return names
}

// Plots returns the names of the metrics that the scripts are seen to make, without running them.
func (in Inspector) Plots() (names []string) {
	for _, l := range in.s.library.scripts {
		for _, name := range l.program.Plots() {
			names = append(names, PlotPrefix+name)
		}
	}
	return names
}

// Mind is what has come of an agent's latest call of a script.
type Mind struct {
	Script, ID string
	Problem    *script.Problem // nil if it went well
	Shapes     []script.Shape
}

// Minds yields those of the agents that have drawn or failed, by script and then id.
func (in Inspector) Minds() iter.Seq[Mind] {
	return func(yield func(Mind) bool) {
		for _, m := range in.s.mindsThat(func(m *mind) bool { return len(m.shapes) > 0 || m.problem.Line > 0 }) {
			seen := Mind{Script: m.script, ID: m.id, Shapes: m.shapes}
			if m.problem.Line > 0 {
				seen.Problem = &m.problem
			}
			if !yield(seen) {
				return
			}
		}
	}
}

// Follow has a watch see the calls from now on, or with nil no longer. That makes them slow, but changes no run. A fork does not inherit it.
func (in Inspector) Follow(w *Watch) { in.s.watch = w }

// Uncalled returns the names of the scripts that no agent has called so far.
func (in Inspector) Uncalled() (names []string) {
	for _, l := range in.s.library.scripts {
		if !l.started {
			names = append(names, l.name)
		}
	}
	return names
}

// Resolve returns the name of the script that an agent runs for a hook, given the one in its settings.
func (in Inspector) Resolve(name string, hook *script.Hook) string { return in.s.find(name, hook).name }

// HasCalled reports whether an agent has called a script.
func (in Inspector) HasCalled(name, id string) bool { return in.s.minds[owner{name, id}] != nil }

// Spent returns the steps of all calls of one script that this world has made, in whatever order of ticks.
func (in Inspector) Spent(name string) int { return in.s.find(name, nil).total }
