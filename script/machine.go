package script

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/motionyard/motionyard/geom"
)

// Value is anything that a script can hold. One that a Machine has made holds until its next call.
type Value = starlark.Value

// Machine runs one Program, for any number of agents in turn. It is not safe for use by several goroutines at once.
type Machine struct {
	program *Program
	marks   bool
	thread  starlark.Thread
	globals starlark.StringDict
	loading Outcome  // of the script's top level
	twin    *Machine // with marks, made for the first Trace

	frozen   map[table]*census // of the globals
	censuses map[table]*census // of the call under way
	blank    *starlark.Dict    // a memory that the last call left empty, for the next one

	call    *Call
	trace   *Trace
	outcome Outcome
	buffer  []byte
	arenas  arenas
}

// Call is one call of a hook.
type Call struct {
	Hook   *Hook
	Memory Memory
	Random geom.Rand
	// Args makes the arguments before memory. It must give equal ones if it is asked again.
	Args func(*Machine) []Value
	// Accept takes the result, and calls Fail on a wrong one. It may be nil.
	Accept func(*Machine, Value)
	// Trace, if not nil, gets the call's steps. That changes nothing in the Outcome.
	Trace *Trace
}

// Outcome is what came of a Call. Its lists hold until the machine's next one.
type Outcome struct {
	Problem   *Problem // nil if all went well
	Overspent bool     // the Problem is that it ran out of steps
	Line      int      // of the return
	Steps     int
	Memory    Memory // as it was, after a Problem
	Random    geom.Rand

	Printed []string
	Shapes  []Shape
	Plots   []Plot

	result Value
}

// NewMachine runs a program's top level. If that fails, so does every Call.
func NewMachine(p *Program) *Machine { return newMachine(p, false) }

func newMachine(p *Program, marks bool) *Machine {
	m, code := &Machine{program: p, marks: marks}, p.code
	if marks {
		code = p.compile(true)
	}
	names := starlark.StringDict{}
	m.addGuards(names)
	for name := range p.survey.mentions {
		if member := builtInNamed(name); member != nil {
			names[name] = member.bind(m, nil)
		}
	}
	m.attempt(func() {
		globals, err := code.Init(&m.thread, names)
		m.must(err)
		m.globals = withoutGuards(globals)
		m.freezeGlobals()
	})
	m.loading, m.outcome = m.outcome, Outcome{}
	m.frozen, m.censuses = m.censuses, nil
	m.arenas = arenas{} // the globals keep what they were given
	return m
}

// Loading returns what came of the top level.
func (m *Machine) Loading() *Outcome { return &m.loading }

// Run makes a call. A hook that the script lacks must be left out.
func (m *Machine) Run(call *Call) *Outcome {
	if m.loading.Problem != nil {
		m.outcome = Outcome{Problem: m.loading.Problem, Memory: call.Memory, Random: call.Random}
		if call.Trace != nil {
			call.Trace.end(call, &m.outcome)
		}
		return &m.outcome
	}
	if call.Trace != nil {
		if m.twin == nil {
			m.twin = newMachine(m.program, true)
		}
		m.twin.trace = call.Trace
		m.twin.run(call)
	}
	if m.run(call); call.Trace != nil {
		call.Trace.end(call, &m.outcome)
	}
	return &m.outcome
}

func (m *Machine) run(call *Call) {
	o := &m.outcome
	*o = Outcome{Memory: call.Memory, Random: call.Random, Printed: o.Printed[:0], Shapes: o.Shapes[:0], Plots: o.Plots[:0]}
	if def := m.program.survey.defined(call.Hook.Name); def != nil {
		o.Line = int(def.at.Line)
	}
	m.call = call
	m.arenas.reset()
	m.attempt(func() {
		function, found := m.globals[call.Hook.Name]
		if !found {
			m.Fail("The script never defines %s.", call.Hook.Name)
		}
		memory := m.recall(call.Memory)
		if m.trace != nil {
			m.trace.memory = memory
		}
		o.result = m.invoke(function, append(call.Args(m), memory)...)
		if call.Accept != nil {
			call.Accept(m, o.result)
		}
		o.Memory = m.commit(memory)
	})
	m.call, m.censuses = nil, nil
}

// attempt gives some work a whole budget, and notes the Problem that ends it, if any.
func (m *Machine) attempt(work func()) {
	m.thread.Steps, m.thread.OnMaxSteps = 0, func(*starlark.Thread) { m.overspend(0) }
	m.thread.SetMaxExecutionSteps(MaxSteps)
	if m.trace != nil {
		m.trace.begin(m)
	} else if m.marks {
		m.thread.SetMaxExecutionSteps(4 * MaxSteps) // the top level has passed without its marks
	}
	defer func() {
		m.outcome.Steps = int(min(m.thread.Steps, MaxSteps))
		switch thrown := recover().(type) {
		case nil:
		case *Problem:
			m.outcome.Problem = thrown
		default: // a student's code must not end the program, even where it finds a fault of ours or of Starlark's
			m.outcome.Problem = &Problem{max(1, m.outcome.Line), 1, unforeseen + fmt.Sprint(thrown)}
		}
	}()
	work()
}

const unforeseen = "The interpreter could not carry this out: "

// Fail ends the call with a Problem at the line under way. It never returns.
func (m *Machine) Fail(format string, args ...any) { m.failIn(0, format, args...) }

// failIn blames the line some of the script's own calls further out.
func (m *Machine) failIn(skip int, format string, args ...any) {
	for depth := range m.thread.CallStackDepth() {
		frame := m.thread.DebugFrame(depth)
		if _, own := frame.Callable().(*starlark.Function); own && skip == 0 {
			panic(problemAt(frame.Position(), format, args...))
		} else if own {
			skip--
		}
	}
	panic(&Problem{max(1, m.outcome.Line), 1, fmt.Sprintf(format, args...)})
}

// must fails on an error of Starlark's own.
func (m *Machine) must(err error) {
	if err == nil {
		return
	}
	var failure *starlark.EvalError
	if errors.As(err, &failure) {
		for depth := range failure.CallStack {
			if at := failure.CallStack.At(depth).Pos; at.Line > 0 {
				panic(problemAt(at, "%s", explainFailure(failure.Msg)))
			}
		}
	}
	m.Fail("%s", explainFailure(err.Error()))
}

func (m *Machine) invoke(function Value, args ...Value) Value {
	result, err := starlark.Call(&m.thread, function, args, nil)
	m.must(err)
	return result
}

// Spend pays for work before it is done.
func (m *Machine) Spend(steps int) {
	if uint64(steps) > MaxSteps { // a length may have overflowed
		m.overspend(steps)
	}
	if m.thread.Steps += uint64(steps); m.thread.Steps >= MaxSteps && (!m.marks || m.thread.Steps >= 4*MaxSteps) {
		m.overspend(steps)
	}
}

func (m *Machine) overspend(steps int) {
	m.outcome.Overspent, m.thread.Steps = true, MaxSteps
	if uint64(steps) > MaxSteps/10 {
		m.Fail("This line makes or goes through something too large. One call may take 1,000,000 steps, and each item of a list or text counts.")
	}
	m.Fail("The script was still running after 1,000,000 steps, which is the limit for one call. Is there a loop that never ends?")
}

// freezeGlobals weighs them first, since Starlark's own walk has no limit.
func (m *Machine) freezeGlobals() {
	for _, name := range m.globals.Keys() {
		m.outcome.Line = m.program.lineOf(name)
		m.weighToFreeze(m.globals[name], 0)
	}
	m.globals.Freeze()
}

// lineOf returns that of a global's definition, or 1.
func (p *Program) lineOf(name string) int { return max(1, p.survey.lines[name]) }
