package script

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/motionyard/motionyard/geom"
)

var (
	dotClass = &Class{Kind: "dot", Members: []Member{
		Field("at", "", func(m *Machine, n *int) Value { return m.Vec(geom.Vec2{X: float64(*n)}) }),
		Field("id", "", func(_ *Machine, n *int) Value { return starlark.MakeInt(*n) }),
		Method("twice()", "", func(_ Args, n *int) Value { return starlark.MakeInt(2 * *n) }),
	}}
	tagClass = &Class{Kind: "tag", Members: []Member{Field("id", "", func(*Machine, any) Value { return Text("tag") })}}
)

// callWithDots passes a list of dots, whose ids count from 0, and a tag.
func callWithDots(count int) *Call {
	call, ids := callOf(""), make([]int, count)
	for i := range ids {
		ids[i] = i
	}
	call.Args = func(m *Machine) []Value { return []Value{NewList(m, dotClass, ids), m.New(tagClass, 0)} }
	return call
}

func TestValuesLastAsLongAsAScriptCanReachThem(t *testing.T) {
	const source = `VECS = [vec(n, 1) * 2 for n in range(100)]
XS = [v.x for v in VECS]
COUNT = XS.count
def f(dots, tag, memory):
    ats, twices, copies = [d.at for d in dots], [d.twice for d in dots], [[d.id for d in dots[n:n + 2]] for n in range(len(dots))]
    for held in [dots, ats] + copies:
        held.append(None)
    sums = [VECS[n % 100] + ats[n] for n in range(len(twices))]
    for n, twice in enumerate(twices):
        if (dots[n].id, ats[n].x, twice(), copies[n][0], sums[n].x) != (n, n, 2 * n, n, n + 2 * (n % 100)):
            fail(n)
    if [(v.x, v.y) for v in VECS] != [(2 * n, 2) for n in range(100)] or XS != list(range(0, 200, 2)) or COUNT(6) != 1:
        fail("the globals")
    if memory and memory["sum"] != vec(memory["count"], 2):
        fail("the memory")
    memory["sum"], memory["count"] = VECS[0] + vec(len(twices), 0), len(twices)
`
	m, memory := machineOf(t, source), Memory("")
	for _, count := range []int{3, 0, 40, mostInBlock/4 + 1, 2*mostInBlock + 1, 7, mostInBlock / 4, 40} {
		call := callWithDots(count)
		call.Memory = memory
		o := m.Run(call)
		if memory = o.Memory; o.Problem != nil {
			t.Fatalf("with %d dots: %v", count, o.Problem)
		}
	}
}

func TestAMachineKeepsNothingOfEarlierCalls(t *testing.T) {
	// Each call leaves a list of 1.6 MB in a place of each arena that no later call reaches.
	m := machineOf(t, "def f(dots, tag, memory):\n    large = [0] * 100000\n    return [large].copy(), large.pop, [d.id for d in dots].append(large)\n")
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := live()
	for count := 100; count > 0; count -= 4 {
		if o := m.Run(callWithDots(count)); o.Problem != nil {
			t.Fatal(o.Problem)
		}
	}
	if kept := live() - before; kept > 5_000_000 {
		t.Errorf("it keeps %d bytes", kept)
	}
	runtime.KeepAlive(m)
}

// Brackets round the name leave a comprehension to the interpreter.
func TestANameFromEachItemIsWhatTheInterpreterGives(t *testing.T) {
	lists := append([]string{"dots", "dots[:1]", "tuple(dots)", "dots + [tag] + dots", "[tag]", "[vec(3, 4), vec(0, 1)]", "set([vec(3, 4)])", "[math]", "dots + [None]", "vec(1, 2)", "tag"}, operands...)
	run := func(body string) *Outcome {
		return machineOf(t, strings.Replace(inFunction(body), "(", "(dots, tag, ", 1)).Run(callWithDots(5))
	}
	succeeded := 0
	for _, form := range []string{"return [%s for d in %s]", "return 1 if [%s for d in %s] else 2", "d = dots\nreturn [0] + [%s for d in %s] + [len(d)]", "return [%s\nfor d in %s]"} {
		for _, list := range lists {
			for _, name := range []string{"d.at", "d.id", "d.twice", "d.length", "d.pi", "d.count", "d.idd", "tag.id"} {
				body := fmt.Sprintf(form, name, list)
				got, want := run(body), run(fmt.Sprintf(form, "("+name+")", list))
				if got.Problem != nil && want.Problem != nil {
					if got.Problem.Line != want.Problem.Line || got.Problem.Message != want.Problem.Message {
						t.Errorf("%s: %v, want %v", body, got.Problem, want.Problem)
					}
					continue
				}
				succeeded++
				if fmt.Sprint(got.result) != fmt.Sprint(want.result) || got.Steps > want.Steps || got.Steps < want.Steps*9/10 {
					t.Errorf("%s: %v in %d steps, want %v in %d", body, got.result, got.Steps, want.result, want.Steps)
				}
			}
		}
	}
	if succeeded < 100 {
		t.Errorf("only %d have a result", succeeded)
	}
}
