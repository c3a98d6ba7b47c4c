package script

import (
	"math"
	"slices"
	"strconv"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/motionyard/motionyard/geom"
)

// builtIns holds the names that every script has. Those of Python have no help of their own.
var (
	builtIns     Class
	makeBuiltIns sync.Once
)

func allBuiltIns() *Class {
	makeBuiltIns.Do(func() { builtIns.Members = slices.Concat(ownBuiltIns(), pythonBuiltIns()) })
	return &builtIns
}

func builtInNamed(name string) *Member { return allBuiltIns().member(name) }

func isBuiltIn(name string) bool { return builtInNamed(name) != nil || isConstant(name) }

func isConstant(name string) bool { return name == "None" || name == "True" || name == "False" }

func ownBuiltIns() []Member {
	return []Member{
		builtIn("vec(x, y)", "A point or a velocity. It has + and - with another vec, and * and / with a number.", func(a Args) Value {
			return a.vec(a.Number(0), a.Number(1))
		}),
		builtIn("direction(angle)", "The vec of length 1 at an angle, in degrees anticlockwise from the right.", func(a Args) Value {
			return a.Vec(geom.Direction(a.Finite(0)))
		}),
		builtIn("dot(a, b)", "The dot product of two vecs.", func(a Args) Value { return Number(a.Point(0).Dot(a.Point(1))) }),
		{Name: "random", Help: "random() is a number from 0 up to 1. Each agent has its own stream, which the seed decides.", get: func(m *Machine, _ any) Value {
			return &dice{function{Member: &randomClass.Members[0], m: m}}
		}},
		builtIn("print(*values, sep=' ', end='')", "Writes a line in the console.", printLine),
		builtIn("plot(name, value)", "Makes the metric script.NAME, which is the mean of the latest value from each agent.", plot),
		module(&drawClass, "Draws on the map, until this agent's next call."),
		module(&mathClass, "Python's functions of numbers. Their angles are in radians, as there."),
		module(&heapClass, "A list as a priority queue, as for A*."),
	}
}

func module(class *Class, help string) Member {
	return Member{Name: class.Name, Help: help, get: func(m *Machine, _ any) Value { return m.New(class, nil) }}
}

func pythonBuiltIns() []Member {
	free := func(Args, Value) {}
	bySize := func(steps int) func(Args, Value) {
		return func(a Args, v Value) { a.Spend(steps * min(sizeOf(v)&math.MaxInt, 2*MaxSteps)) }
	}
	byWeight := func(a Args, v Value) { a.Spend(2 * a.weigh(v, 0)) }
	byDigits := func(a Args, v Value) {
		if text, is := v.(starlark.String); is && len(text) > maxBits {
			a.Fail(tooLarge)
		}
		byWeight(a, v)
	}
	return []Member{
		starlarks("abs", free), starlarks("bool", free), starlarks("chr", free), starlarks("len", free), starlarks("type", free),
		starlarks("all", bySize(1)), starlarks("any", bySize(1)), starlarks("list", bySize(1)), starlarks("tuple", bySize(1)),
		starlarks("reversed", bySize(1)), starlarks("enumerate", bySize(3)), starlarks("zip", bySize(3)),
		starlarks("str", byWeight), starlarks("repr", byWeight), starlarks("fail", byWeight), starlarks("hash", byWeight),
		starlarks("ord", byWeight), starlarks("int", byDigits), starlarks("float", byDigits),
		starlarks("range", func(a Args, v Value) {
			if n, is := v.(starlark.Int); is && math.Abs(float64(n.Float())) > 1e15 { // its length would overflow
				a.Fail("This number is too large for a range.")
			}
		}),
		builtIn("dict(*others, **named)", "", func(a Args) Value {
			d := a.newDict()
			a.updateAll(d)
			return d
		}),
		builtIn("set(*items)", "", func(a Args) Value { return a.newSet(a.spread...) }),
		builtIn("sorted(items, key=None, reverse=False)", "", func(a Args) Value { return starlark.NewList(a.sorted(a.values[0], 1)) }),
		builtIn("min(*items, key=None, default=None)", "", func(a Args) Value { return a.extreme(syntax.LT) }),
		builtIn("max(*items, key=None, default=None)", "", func(a Args) Value { return a.extreme(syntax.GT) }),
		builtIn("sum(items, start=0)", "", sum),
		builtIn("round(x, digits=None)", "", round),
		builtIn("pow(x, y)", "", power),
		builtIn("divmod(x, y)", "", func(a Args) Value {
			return starlark.Tuple{a.calculate(syntax.SLASHSLASH, a.values[0], a.values[1]), a.calculate(syntax.PERCENT, a.values[0], a.values[1])}
		}),
		builtIn("map(function, items)", "", func(a Args) Value { return starlark.NewList(a.keysOf(a.items(a.values[1]), 0)) }),
		builtIn("filter(function, items)", "", func(a Args) Value {
			dropped := func(item Value) bool { return !bool(a.keysOf([]Value{item}, 0)[0].Truth()) }
			return starlark.NewList(slices.DeleteFunc(a.items(a.values[1]), dropped))
		}),
		builtIn("hasattr(value, name)", "", func(a Args) Value { return starlark.Bool(slices.Contains(a.namesOf(0), a.Text(1))) }),
		builtIn("getattr(value, name, default=None)", "", getAttr),
		builtIn("dir(value)", "", func(a Args) Value { return List(a.Machine, a.namesOf(0), Text) }),
	}
}

// starlarks declares one of Starlark's own functions, with what to pay for each of its arguments.
func starlarks(name string, pay func(Args, Value)) Member {
	own := starlark.Universe[name].(*starlark.Builtin)
	return builtIn(name+"(*values, **named)", "", func(a Args) Value {
		for _, v := range a.spread {
			pay(a, v)
		}
		args := a.spread
		for _, pair := range a.named {
			pay(a, pair[1])
		}
		named := a.named
		if name == "enumerate" && len(named) == 1 && named[0][0] == Text("start") { // Starlark's takes it only by position
			args, named = append(slices.Clip(args), named[0][1]), nil
		}
		result, err := own.CallInternal(&a.thread, args, named)
		a.must(err)
		return a.bounded(result)
	})
}

func (a Args) namesOf(i int) []string {
	const listingSteps = 30
	a.Spend(listingSteps)
	if v, has := guardMethods(a.Machine, a.values[i]).(starlark.HasAttrs); has {
		return v.AttrNames()
	}
	return nil
}

func getAttr(a Args) Value {
	if slices.Contains(a.namesOf(0), a.Text(1)) {
		v, _ := guardMethods(a.Machine, a.values[0]).(starlark.HasAttrs).Attr(a.Text(1))
		return v
	}
	if len(a.values) < 3 || a.values[2] == nil {
		a.Fail("%s has no .%s.", capital(kindOf(a.values[0])), shorten(a.Text(1)))
	}
	return a.values[2]
}

// keysOf returns what the function in an argument gives for each item, or the items if there is none.
func (a Args) keysOf(items []Value, function int) []Value {
	if !a.Has(function) {
		return items
	}
	keys := make([]Value, len(items))
	for i, item := range items {
		keys[i] = a.invoke(a.values[function], item)
	}
	return keys
}

// sorted takes its key from an argument, and whether to reverse from the next.
func (a Args) sorted(v Value, key int) []Value {
	type entry struct{ key, item Value }
	items, before := a.items(v), syntax.LT
	if a.Has(key+1) && bool(a.values[key+1].Truth()) {
		before = syntax.GT
	}
	a.Spend(2 * len(items))
	entries := make([]entry, len(items))
	for i, k := range a.keysOf(items, key) {
		entries[i] = entry{k, items[i]}
	}
	mergeSort(entries, make([]entry, len(entries)/2), func(x, y entry) bool {
		a.Spend(1)
		return a.compare(before, x.key, y.key, 0)
	})
	for i := range entries {
		items[i] = entries[i].item
	}
	return items
}

// mergeSort is stable. It is our own since the number of its comparisons is part of a run, and Go's may change.
func mergeSort[T any](list, spare []T, before func(a, b T) bool) {
	if len(list) < 2 {
		return
	}
	half := len(list) / 2
	mergeSort(list[:half], spare, before)
	mergeSort(list[half:], spare, before)
	left, right := spare[:copy(spare, list[:half])], list[half:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && before(right[0], left[0]) {
			list[i], right = right[0], right[1:]
		} else {
			list[i], left = left[0], left[1:]
		}
	}
}

func (a Args) extreme(beats syntax.Token) Value {
	items := a.spread
	if len(items) == 1 {
		items = a.items(items[0])
	}
	if len(items) == 0 {
		if len(a.values) < 2 || a.values[1] == nil {
			a.Fail("The list is empty, so it has no %s. Check first that it holds something.", a.of.Name)
		}
		return a.values[1]
	}
	best, keys := 0, a.keysOf(items, 0)
	for i := 1; i < len(keys); i++ {
		if a.compare(beats, keys[i], keys[best], 0) {
			best = i
		}
	}
	return items[best]
}

func sum(a Args) Value {
	items, total := a.items(a.values[0]), Value(starlark.MakeInt(0))
	if a.Has(1) {
		total = a.values[1]
	} else if len(items) > 0 && items[0].Type() == vecClass.Kind {
		total = a.vec(0, 0)
	}
	total, items = addVecs(total, items)
	for _, item := range items {
		total = a.calculate(syntax.PLUS, total, item)
	}
	return total
}

// round takes a half to the even number, as Python does.
func round(a Args) Value {
	const mostDigits, printingSteps = 20, 20
	if _, is := a.values[0].(starlark.Int); is && (!a.Has(1) || a.whole(1) >= 0) {
		return a.values[0]
	} else if !a.Has(1) {
		return a.toWhole(math.RoundToEven(a.Finite(0)))
	}
	x, digits := a.Number(0), min(a.whole(1), mostDigits)
	if digits < 0 {
		unit := wholePower(10, min(-digits, 300))
		return Number(math.RoundToEven(x/unit) * unit)
	}
	a.Spend(printingSteps * ownWeight(Number(x)))
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', digits, 64), 64)
	return Number(rounded)
}

func (m *Machine) toWhole(n float64) Value {
	result, err := starlark.NumberToInt(Number(n))
	m.must(err)
	return m.bounded(result)
}
