package script

import (
	"math"

	"go.starlark.net/starlark"
)

// What things cost, in steps.
const (
	bytesAStep = 8  // of text
	tableSteps = 16 // a new dict or set, which takes 500 bytes even while it is empty
	keySteps   = 4  // each entry of one
	largeSteps = 40 // a number beyond 64 bits
)

const (
	tooLarge = "This number is too large. Whole numbers can have about 300 digits."
	tooDeep  = "This value holds itself, or has lists within lists over 100 deep."
)

// sizeOf returns the steps that it takes to copy a value, but not what that holds.
func sizeOf(v Value) int {
	switch v := v.(type) {
	case starlark.String:
		return len(v) / bytesAStep
	case starlark.Sequence:
		return v.Len()
	}
	return 0
}

// weigh pays for going through a value and all that it holds, as printing or hashing it does, and returns the price.
// It pays as it goes, since a list that holds another twice, and so on, is far larger than its memory.
func (m *Machine) weigh(v Value, depth int) (steps int) {
	steps = ownWeight(v)
	if m.Spend(steps); depth > maxNesting {
		m.Fail(tooDeep)
	}
	eachHeld(v, func(held Value) { steps += m.weigh(held, depth+1) })
	return steps
}

func ownWeight(v Value) int {
	switch v := v.(type) {
	case starlark.String:
		return 1 + len(v)/bytesAStep
	case starlark.Int:
		if _, fits := v.Int64(); !fits {
			return largeSteps
		}
	case starlark.Float:
		if math.Abs(float64(v)) > math.MaxInt64 {
			return largeSteps
		}
	case *starlark.Function:
		return 1 + len(v.Name())/bytesAStep
	case *vec, *Object:
		return 4
	}
	return 1
}

// eachHeld passes the items of a list, tuple or set, or a dict's keys and values.
func eachHeld(v Value, do func(Value)) {
	switch v := v.(type) {
	case starlark.Tuple:
		for _, item := range v {
			do(item)
		}
	case *starlark.List:
		for i := range v.Len() {
			do(v.Index(i))
		}
	case *starlark.Set:
		for item := range v.Elements() {
			do(item)
		}
	case *starlark.Dict:
		for key, value := range v.Entries() {
			do(key)
			do(value)
		}
	}
}

// weighToFreeze also goes into what functions have captured, and takes the census of each table for good.
func (m *Machine) weighToFreeze(v Value, depth int) {
	if m.Spend(1); depth > maxNesting {
		m.Fail(tooDeep)
	}
	inner := func(held Value) {
		if held != nil {
			m.weighToFreeze(held, depth+1)
		}
	}
	switch v := v.(type) {
	case *starlark.Function:
		for i := range v.NumParams() {
			inner(v.ParamDefault(i))
		}
		for i := range v.NumFreeVars() {
			_, captured := v.FreeVar(i)
			inner(captured)
		}
	case *function:
		receiver, _ := v.self.(Value)
		inner(receiver)
	case *starlark.Dict, *starlark.Set:
		m.censusOf(v.(table))
	}
	eachHeld(v, inner)
}

// items returns those of anything that a loop can go through, in a slice of the caller's own.
func (m *Machine) items(v Value) []Value {
	if list, is := v.(*starlark.List); is { // the usual case, without an iterator
		m.Spend(list.Len())
		all := m.arenas.items.take(list.Len())
		for i := range all {
			all[i] = list.Index(i)
		}
		return all
	}
	sequence, is := v.(starlark.Sequence)
	if !is {
		m.Fail("%s", notIterable(v.Type()))
	}
	m.Spend(sequence.Len())
	all, iterator := make([]Value, sequence.Len()), sequence.Iterate()
	defer iterator.Done()
	for i := range all {
		iterator.Next(&all[i])
	}
	return all
}

// smallOf takes a whole number that rewrite has written.
func smallOf(v Value) int {
	n, _ := v.(starlark.Int).Int64()
	return int(n)
}
