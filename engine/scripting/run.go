package scripting

import (
	"cmp"
	"slices"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/script"
)

// A script whose calls run away would take its whole budget at every one, for every agent. So the steps of a costly
// call that fails are a debt, which each tick pays off a little. While that is at its most, the script's calls fail at once.
const (
	costly      = script.MaxSteps / 100
	mostDebt    = script.MaxSteps
	repaidATick = 3000
)

// Calls that each keep to their budget could still make one tick of a crowd take minutes. So a script's calls in a tick
// share mostATick steps, beyond an allowance for each that lets a crowd of any size run ordinary code.
const (
	mostATick = 5 * script.MaxSteps
	allowance = 5000
)

// Limits on all agents together.
const (
	mostRemembered = 8_000_000 // bytes
	mostDrawn      = 50_000    // shapes; an agent's further ones are left out
	mostPrinted    = 1000      // lines in a tick; further ones are only counted
	mostPlotted    = 20        // names of one script
)

// Call is one call of a hook for an agent.
type Call struct {
	Script  string // which has passed Check
	Hook    *script.Hook
	ID      string // whose memory it gets
	Subject string // what an error is about, if that is not the agent itself

	Args   func(*script.Machine) []script.Value
	Accept func(*script.Machine, script.Value)
}

// Run makes a call, and reports whether it went well. If not, whatever Accept took must be dropped.
func (s *System) Run(c Call) bool {
	l := s.find(c.Script, c.Hook)
	m := s.mindOf(l, c.ID)
	call := script.Call{Hook: c.Hook, Memory: m.memory, Random: m.random, Args: c.Args, Accept: c.Accept}
	if s.watch.wants(l.name, &c) {
		call.Trace = s.watch.begin()
		defer s.watch.end(c.ID, call.Trace)
	}
	if l.machine == nil {
		l.machine = script.NewMachine(l.program)
	}
	if !l.started {
		l.started = true
		s.print(c.ID, l.machine.Loading().Printed)
	}
	if l.debt >= mostDebt {
		if call.Trace != nil && s.watch.Trace != nil && !s.watch.Seen {
			l.machine.Run(&call) // once, for the debugger alone; a breakpoint would have every agent run away again
		}
		s.fail(&c, m, &l.waste)
		return false
	}
	o := l.machine.Run(&call)
	m.random, s.steps, l.total = o.Random, s.steps+o.Steps, l.total+o.Steps
	s.print(c.ID, o.Printed)
	s.draw(m, o.Shapes)
	if l.spent += max(0, o.Steps-allowance); l.spent > mostATick && o.Problem == nil {
		l.debt, l.waste = 2*mostDebt, script.Problem{Line: o.Line, Column: 1, Message: "All who run this script took over 5,000,000 steps in one tick. Have each do less, or look only at those nearby."}
		s.fail(&c, m, &l.waste)
		return false
	}
	if problem := cmp.Or(s.plot(l, m, o), o.Problem, s.checkRoom(m, o)); problem != nil {
		if o.Steps >= costly {
			l.debt, l.waste = l.debt+o.Steps, *problem
		}
		s.fail(&c, m, problem)
		return false
	}
	s.remembered += len(o.Memory) - len(m.memory)
	m.memory, m.problem = o.Memory, script.Problem{}
	return true
}

func (s *System) mindOf(l *loaded, id string) *mind {
	m := s.minds[owner{l.name, id}]
	if m == nil {
		m = &mind{owner: owner{l.name, id}, random: geom.NewRand(s.host.Seed, "script "+id)}
		s.minds[m.owner], s.sorted = m, nil
	}
	return m
}

// Memory returns what an agent keeps for a script.
func (s *System) Memory(name, id string) script.Memory {
	if m := s.minds[owner{name, id}]; m != nil {
		return m.memory
	}
	return ""
}

func (s *System) checkRoom(m *mind, o *script.Outcome) *script.Problem {
	if s.remembered+len(o.Memory)-len(m.memory) <= mostRemembered {
		return nil
	}
	return &script.Problem{Line: o.Line, Column: 1, Message: "The memory of all agents together has grown over its limit of 8,000,000 bytes. Take out what is no longer needed."}
}

// fail reports an error, unless the agent's last call failed on the same line.
func (s *System) fail(c *Call, m *mind, problem *script.Problem) {
	if s.errors++; m.problem.Line != problem.Line {
		event := s.host.Clock.Event("error", c.ID, "")
		if c.Subject != "" {
			event.ID, event.Other = c.Subject, c.ID
		}
		event.Line, event.Reason = problem.Line, problem.Message
		s.events = append(s.events, event)
	}
	m.problem = *problem
}

func (s *System) print(id string, lines []string) {
	out := &s.printing
	for _, text := range lines[:min(len(lines), mostPrinted-len(out.Lines))] {
		out.Lines = append(out.Lines, Line{s.host.Clock.Tick(), id, text})
	}
	out.All += len(lines)
}

func (s *System) draw(m *mind, shapes []script.Shape) {
	s.drawn -= len(m.shapes)
	m.shapes = append(m.shapes[:0], shapes[:min(len(shapes), mostDrawn-s.drawn)]...)
	if s.drawn += len(m.shapes); cap(m.shapes) > 4*len(m.shapes)+16 {
		m.shapes = slices.Clone(m.shapes)
	}
}

func (s *System) plot(l *loaded, m *mind, o *script.Outcome) *script.Problem {
	for _, given := range o.Plots {
		if !slices.Contains(l.plotted, given.Name) {
			if len(l.plotted) == mostPlotted {
				return &script.Problem{Line: o.Line, Column: 1, Message: "A script may plot at most 20 names."}
			}
			l.plotted = append(l.plotted, given.Name)
		}
		if i := slices.IndexFunc(m.plots, func(p script.Plot) bool { return p.Name == given.Name }); i >= 0 {
			m.plots[i] = given
		} else {
			m.plots = append(m.plots, given)
		}
	}
	return nil
}
