//go:build js

package relink

// `make test-relink` runs these in a relinked module. They aim at what relinking
// changes: resuming, moving stacks, collecting and recovering.

import (
	"fmt"
	"maps"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

// countFunctions counts those that have an instruction which
// matches, given the code up to and including it.
func countFunctions(m *module, matches func(code []instruction) bool) (count int) {
	for _, body := range m.bodies {
		_, r := splitLocals(body)
		code, _ := decode(r)
		for i := range code {
			if matches(code[:i+1]) {
				count++
				break
			}
		}
	}
	return count
}

// A pass leaves alone what it does not recognise, so a release of Go that writes
// other patterns would lose the speed and still compute the right results.
func TestThisModuleIsRelinkedThroughout(t *testing.T) {
	wasm, err := os.ReadFile(os.Args[0])
	if err != nil {
		t.Fatal(err)
	}
	m := readModule(wasm)
	for name := range intrinsics {
		if !slices.Contains(slices.Collect(maps.Values(m.names)), name) {
			t.Errorf("the runtime has no %s", name)
		}
	}
	for _, leftover := range []struct {
		what    string
		matches func(code []instruction) bool
	}{
		{"jump through Go's table", func(code []instruction) bool {
			n := len(code)
			return endsWith(code, opI32Const, opSet, opBr) && code[n-3].arg != 0 && code[n-2].arg == resumeLocal
		}},
		{"widen a value only to narrow it", func(code []instruction) bool {
			return endsWith(code, opExtend, opWrap)
		}},
		{"add an offset before a load", func(code []instruction) bool {
			return endsWith(code, opWrap, opF64Load) && offsetAtEnd(code[:len(code)-2]) > 0
		}},
		{"spell out a return address", func(code []instruction) bool {
			_, _, found := cutPush(code[max(len(code)-len(growStack)-2, 0):])
			return found
		}},
		{"call an intrinsic", func(code []instruction) bool {
			last := code[len(code)-1]
			return last.op == opCall && intrinsics[m.names[last.arg]] != nil
		}},
		{"copy a small value with memory.copy", func(code []instruction) bool {
			return endsWith(code, opI32Const, opMemoryCopy) && isSmallSize(code[len(code)-2])
		}},
	} {
		// A few have a loop with two ways in, or are written in assembly.
		if count := countFunctions(m, leftover.matches); count > len(m.bodies)/200 {
			t.Errorf("%d of %d functions still %s; run this with `make test-relink`", count, len(m.bodies), leftover.what)
		}
	}
}

// The address of a field is kept in a local on two paths, with one offset and with two, and in a loop.
//
//go:noinline
func sumOfFields(pairs [][4]float64, mixed bool) (sum float64) {
	at := &pairs[0][1]
	for i := range pairs {
		sum += *at
		if at = &pairs[i][1]; mixed && i%2 == 0 {
			at = &pairs[i][3]
		}
		*at *= 2
	}
	return sum + *at
}

func TestOffsetsReachTheirOwnFields(t *testing.T) {
	for mixed, want := range map[bool]float64{false: 1 + 2*(1+10+100), true: 1 + 2*(3+10+300)} {
		if sum := sumOfFields([][4]float64{{0, 1, 2, 3}, {0, 10, 20, 30}, {0, 100, 200, 300}}, mixed); sum != want {
			t.Errorf("mixed %v: %g, not %g", mixed, sum, want)
		}
	}
}

func TestGoroutinesResumeInsideNestedLoops(t *testing.T) {
	const n = 12
	sums := make(chan int)
	for range 4 {
		go func() {
			sum := 0
			for i := range n {
				runtime.Gosched()
				for j := range i {
					if j%2 == 0 {
						runtime.Gosched()
					}
					for range j {
						sum++
						runtime.Gosched()
					}
				}
				for range 3 { // a loop after the place of resuming must start at its top
					sum += 1000
					runtime.Gosched()
				}
			}
			sums <- sum
		}()
	}
	for range 4 {
		if got, want := <-sums, n*(n-1)*(n-2)/6+3000*n; got != want {
			t.Errorf("the sum is %d, not %d", got, want)
		}
	}
}

// descend keeps pointers to the heap and to its caller's frame while the stack moves.
func descend(depth int, total *int) {
	boxed, own := new([3]*string), 0
	for i := range boxed {
		boxed[i] = new(strings.Repeat("x", depth%7))
	}
	if depth%500 == 0 {
		runtime.GC()
	}
	if depth > 0 {
		descend(depth-1, &own)
	}
	*total = own + len(*boxed[depth%3])
}

func TestStacksGrowAndAreScanned(t *testing.T) {
	const weeks = 400
	var total int
	if descend(7*weeks, &total); total != 21*weeks {
		t.Errorf("the total is %d, not %d", total, 21*weeks)
	}
}

type named struct{ name string }

func (n named) String() string { return n.name }

func TestPanicsAreRecoveredWithTheirMessages(t *testing.T) {
	var (
		none  *named
		few   = []int{1, 2, 3}
		zero  int
		boxed any = 1
	)
	for want, fail := range map[string]func() any{
		"nil pointer dereference":    func() any { return none.name },
		"range [5] with length 3":    func() any { return few[zero] + few[5+zero] },
		"range [:6] with capacity 3": func() any { return few[:few[zero]+5] },
		"divide by zero":             func() any { return 1 / zero },
		"is int, not string":         func() any { return boxed.(string) },
		"called using nil":           func() any { return []fmt.Stringer{none, named{}}[zero].String() },
	} {
		got := func() (message string) {
			defer func() {
				cause := recover()
				descend(600, new(int))
				message = fmt.Sprint(cause)
			}()
			return fmt.Sprint("no panic, but ", fail())
		}()
		if !strings.Contains(got, want) {
			t.Errorf("recovered %q, without %q", got, want)
		}
	}
}

//go:noinline
func collatzByGoto(n int) (steps int) {
	if n%2 == 1 {
		goto odd
	}
even:
	n, steps = n/2, steps+1
	runtime.Gosched()
	if n%2 == 0 {
		goto even
	}
odd:
	if n == 1 {
		return steps
	}
	n, steps = 3*n+1, steps+1
	goto even
}

func TestALoopWithTwoWaysInStillRuns(t *testing.T) {
	if odd, even := collatzByGoto(27), collatzByGoto(54); odd != 111 || even != 112 {
		t.Errorf("27 takes %d steps and 54 takes %d, not 111 and 112", odd, even)
	}
}

//go:noinline
func shift[T any](list []T) {
	var zero T
	list[0], list[1] = list[1], zero
}

func TestMovesStayWithinTheirValues(t *testing.T) {
	var list [3][25]uint32 // 100 bytes each: whole words and a half
	for i := range 75 {
		list[i/25][i%25] = uint32(i + 1)
	}
	want := [3][25]uint32{list[1], {}, list[2]}
	if shift(list[:]); list != want || list[0][24] != 50 || list[2][0] != 51 {
		t.Errorf("got %v", list)
	}
}

func TestMinAndMaxKeepTheirRules(t *testing.T) {
	minus := math.Copysign(0, -1)
	for _, c := range [][4]float64{{1, 2, 1, 2}, {2, -1, -1, 2}, {0, minus, minus, 0}, {minus, 0, minus, 0}} {
		if low, high := min(c[0], c[1]), max(c[0], c[1]); fmt.Sprint(low, high) != fmt.Sprint(c[2], c[3]) {
			t.Errorf("%v gives %v and %v", c[:2], low, high)
		}
		if !math.IsNaN(min(c[0], math.NaN())) || !math.IsNaN(max(math.NaN(), c[0])) {
			t.Errorf("NaN is lost beside %v", c[0])
		}
	}
}

func TestAnAtomicLoadSeesTheLastStore(t *testing.T) {
	var shared atomic.Pointer[int]
	for _, stored := range []*int{new(1), nil, new(2)} {
		if shared.Store(stored); shared.Load() != stored {
			t.Errorf("%p is loaded, not %p", shared.Load(), stored)
		}
	}
}
