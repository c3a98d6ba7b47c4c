package script

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"
)

// mostBytes is what a call may allocate, garbage included.
const mostBytes = 100_000_000

// large sets up values that are cheap to make, and costly or impossible to go through.
const large = `LIST = list(range(20000))
TEXT = "a, " * 20000
FLOATS = [n / 100000 for n in range(20000)]
TABLE = {n: n for n in range(10000)}
SET = set(TABLE)
HUGE = range(1000000000000)
def bomb():
    x = (1,)
    for _ in range(60):
        x = (x, x)
    return x
`

// allocated returns the outcome of a call, and the bytes that it took.
func allocated(m *Machine) (*Outcome, uint64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	o := m.Run(callOf(""))
	runtime.ReadMemStats(&after)
	return o, after.TotalAlloc - before.TotalAlloc
}

// runaways each begin on line 2.
var runaways = map[string]string{
	"x = 1.0\nx = [x]\nwhile True: x += x":                    "too large",
	"x, y = 1.0, 3\nfor x in [y]:\n    while True: x = x * x": "300 digits",
	"x = 1.0\ng = lambda x=1.0: x * 1000000000\ng('x')":       "too large",
	"vec = lambda a, b: 'x'\nvec(1, 2) * 1000000000":          "too large",
	"x = 1.0 if memory else 'x'\n(0.0 or x) * 1000000000":     "too large",
	"while True: pass":                                    "never ends",
	"for n in HUGE: pass":                                 "never ends",
	"return f(memory)":                                    "500 deep",
	"g = lambda: max([1], key=lambda n: g())\ng()":        "500 deep",
	`"x" * 1000000000`:                                    "too large",
	"1000000000 * [0]":                                    "too large",
	"max(range(2000000000))":                              "too large",
	"(lambda *a: 1)(*HUGE)":                               "too large",
	"[n for a in HUGE for n in HUGE]":                     "never ends",
	"x = [vec(1, 2)] * 999\nwhile True: [v.x for v in x]": "never ends",
	"[n.x for n in HUGE]":                                 "too large",
	"[{} for a in HUGE]":                                  "never ends",
	"x = [1]\nwhile True: x += x":                         "too large",
	"x = 'a'\nwhile True: x = '%s%s' % (x, x)":            "too large",
	"x = 'aa'\nwhile True: x = x.replace('a', x)":         "too large",
	"x = 3\nwhile True: x = x * x":                        "300 digits",
	"x = 3\nwhile True: x -= -x":                          "300 digits",
	"x = 3\nwhile True: x <<= 500":                        "300 digits",
	"pow(10, 1000000000)":                                 "300 digits",
	"int('9' * 100000)":                                   "300 digits",
	"{bomb(): 1}":                                         "never ends",
	"bomb() == bomb()":                                    "never ends",
	"print(bomb())":                                       "never ends",
	"{}[bomb()]":                                          "never ends",
	"set(FLOATS)":                                         "never ends",
	"{n << 20: 1 for n in LIST}":                          "never ends",
	"x = []\nx.append(x)\nstr(x)":                         "holds itself",
	"x = []\nx.append(x)\nx == x":                         "holds itself",
	"x = ()\nfor n in LIST: x = (x,)\n{x: 1}":             "100 deep",
	"while True: print(1)":                                "1,000 lines",
	"while True: draw.circle((1, 1), 1)":                  "5,000 things",
	"for n in HUGE: plot(str(n), 1)":                      "20 names",
	"memory[1] = memory":                                  "holds itself",
	"memory[1] = bomb()":                                  "100,000 bytes",
	"memory[1] = TEXT * 2":                                "100,000 bytes",
	"memory[1] = math.inf - math.inf":                     "NaN",
	"memory[1] = [f]":                                     "a function",
}

func TestWhatRunsAwayEndsWithASentenceAndLittleMemory(t *testing.T) {
	for body, want := range runaways {
		o, bytes := allocated(machineOf(t, inFunction(body)+large))
		if o.Problem == nil || !strings.Contains(o.Problem.Message, want) || bytes > mostBytes {
			t.Errorf("%s: %v after %d bytes; want %q", body, o.Problem, bytes, want)
		} else if last := 2 + strings.Count(body, "\n"); o.Problem.Line < 2 || o.Problem.Line > last {
			t.Errorf("%s: it blames line %d", body, o.Problem.Line)
		}
	}
}

func TestATopLevelThatRunsAwayFailsEveryCall(t *testing.T) {
	for _, top := range []string{"while True: pass", "X = bomb()", "X = [0] * 100000000", "def g():\n    h = lambda: h\n    return h\nX = g()", "X = random()"} {
		m := machineOf(t, large+top+"\n"+inFunction("return 1"))
		if o := m.Run(callOf("")); o.Problem == nil || strings.HasPrefix(o.Problem.Message, unforeseen) || o.Problem.Line <= strings.Count(large, "\n") {
			t.Errorf("%s: %v", top, o.Problem)
		}
	}
}

// everyOperation returns each operator, built-in and method with each of some large values.
func everyOperation() (calls []string) {
	values := []string{"LIST", "TEXT", "FLOATS", "TABLE", "SET", "HUGE", "bomb()", "1000000000", "1e308"}
	var functions []string
	for _, class := range Common() {
		for _, entry := range class.Entries() {
			if strings.HasSuffix(entry.Signature, ")") {
				functions = append(functions, entry.Label)
			}
		}
	}
	for i, receiver := range []string{"list(LIST)", "dict(TABLE)", "set(SET)", "TEXT", "tuple(LIST)"} {
		for _, name := range allValueClasses()[i].names() {
			functions = append(functions, receiver+"."+name)
		}
	}
	for _, a := range values {
		for _, function := range functions {
			calls = append(calls, function+"("+a+")", function+"("+a+", "+a+")")
		}
		for _, b := range values {
			for op := range strings.FieldsSeq("+ - * // % & | ^ << < == in") {
				calls = append(calls, a+" "+op+" "+b)
			}
		}
		calls = append(calls, a+"[::-1]")
	}
	for _, function := range functions {
		calls = append(calls, function+"()")
	}
	return calls
}

// tryEach passes a machine for each operation, written into a form. Many share one top level, which is slow to run.
func tryEach(t testing.TB, form string, try func(call string, m *Machine)) {
	for calls := range slices.Chunk(everyOperation(), 400) {
		source := large
		for i, call := range calls {
			source += strings.Replace(inFunction(fmt.Sprintf(form, call)), "f(", fmt.Sprintf("f%d(", i), 1)
		}
		m := machineOf(t, source)
		for i, call := range calls {
			m.globals["f"] = m.globals[fmt.Sprint("f", i)]
			try(call, m)
		}
	}
}

func TestEveryOperationPaysForWhatItAllocates(t *testing.T) {
	const bytesAStep, setUp = mostBytes / MaxSteps, 500_000 // a message's patterns are compiled when it is needed
	tryEach(t, "return %s", func(call string, m *Machine) {
		o, bytes := allocated(m)
		if int(bytes) > setUp+bytesAStep*o.Steps || o.Problem != nil && strings.HasPrefix(o.Problem.Message, unforeseen) {
			t.Errorf("%s took %d bytes in %d steps; %v", call, bytes, o.Steps, o.Problem)
		}
	})
}

func TestNothingOfStarlarksIsReachedWithoutAGuard(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(starlark.Universe)) {
		if _, err := Compile("x = " + name); err == nil && !isConstant(name) && builtInNamed(name) == nil {
			t.Errorf("%s is Starlark's own", name)
		}
	}
	for _, v := range []starlark.HasAttrs{new(starlark.List), new(starlark.Dict), new(starlark.Set), starlark.String("")} {
		for _, name := range v.AttrNames() {
			if classOf(v).member(name) == nil {
				t.Errorf("the method %s of a %s is Starlark's own", name, v.Type())
			}
		}
	}
	if got := resultOf(t, `return getattr([], "extend")`); got.Type() != "builtin_function_or_method" || fmt.Sprintf("%T", got) != "*script.function" {
		t.Errorf("getattr gives a %T", got)
	}
}

// FuzzScript looks for a script that ends the program, takes too much memory, or runs differently a second time or in a debugger.
func FuzzScript(f *testing.F) {
	for body := range runaways {
		f.Add(inFunction(strings.NewReplacer("HUGE", "range(1 << 40)", "LIST", "range(9999)").Replace(body)))
	}
	f.Add(inFunction("a, b = sorted({'k' * 20: [1.5, (2, vec(3, 4))]}.items())[0]\nmemory[a[2:]] = b\nreturn '{} %s'.format(a) % (b,) if a else -1 // 2"))
	f.Fuzz(func(t *testing.T, source string) {
		p, err := Compile(source)
		if err != nil {
			return
		}
		m := NewMachine(p)
		o, bytes := allocated(m)
		first := fmt.Sprint(o.Problem, o.Steps, o.Memory, o.Printed)
		if bytes > 2*mostBytes || o.Problem != nil && strings.HasPrefix(o.Problem.Message, unforeseen) && !strings.Contains(o.Problem.Message, "zero step") {
			t.Fatalf("%d bytes; %v", bytes, o.Problem)
		}
		call := callOf("")
		call.Trace = &Trace{To: 20}
		if o := NewMachine(p).Run(call); fmt.Sprint(o.Problem, o.Steps, o.Memory, o.Printed) != first {
			t.Fatalf("first %s, then %+v", first, o)
		}
	})
}

// BenchmarkRunaway reports the slowest way found to spend a budget.
func BenchmarkRunaway(b *testing.B) {
	var slowest float64
	var which string
	try := func(call string, m *Machine) {
		before := b.Elapsed()
		m.Run(callOf(""))
		if ms := (b.Elapsed() - before).Seconds() * 1000; ms > slowest {
			slowest, which = ms, call
		}
	}
	for b.Loop() {
		tryEach(b, "while True: %s", try)
		for body := range runaways {
			try(body, machineOf(b, inFunction(body)+large))
		}
	}
	b.Log(which)
	b.ReportMetric(slowest, "slowest-ms")
}
