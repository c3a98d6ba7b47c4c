package script

import (
	"cmp"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// exactly returns a number that a float holds without rounding.
func exactly(v Value) (n float64, is bool) {
	switch v := v.(type) {
	case starlark.Float:
		return float64(v), true
	case starlark.Int:
		whole, fits := v.Int64()
		return float64(whole), fits && -1<<53 <= whole && whole <= 1<<53
	}
	return 0, false
}

// calculate is any of + - * / // % & | ^ << >>.
func (m *Machine) calculate(op syntax.Token, a, b Value) Value {
	switch x := a.(type) {
	case starlark.Float:
		if y, is := b.(starlark.Float); is {
			switch {
			case op == syntax.PLUS:
				return x + y
			case op == syntax.MINUS:
				return x - y
			case op == syntax.STAR:
				return x * y
			case op == syntax.SLASH && y != 0:
				return x / y
			}
		}
	case *vec:
		if result, _ := x.Binary(op, b, starlark.Left); result != nil {
			return result
		}
	case *starlark.Set:
		if y, is := b.(*starlark.Set); is {
			return m.combine(op, x, y)
		}
	case *starlark.Dict:
		if _, is := b.(*starlark.Dict); is && op == syntax.PIPE {
			return m.calculateInPlace(op, m.calculateInPlace(op, m.newDict(), a), b)
		}
	}
	m.payToCalculate(op, a, b)
	result, err := starlark.Binary(op, a, b)
	m.must(err)
	return m.bounded(result)
}

// bounded refuses a whole number that is too large.
func (m *Machine) bounded(v Value) Value {
	if n, is := v.(starlark.Int); is && ownWeight(n) > 1 {
		if m.Spend(largeSteps); n.BigInt().BitLen() > maxBits {
			m.Fail(tooLarge)
		}
	}
	return v
}

func (m *Machine) payToCalculate(op syntax.Token, a, b Value) {
	switch op {
	case syntax.PLUS:
		m.Spend(sizeOf(a))
		m.Spend(sizeOf(b))
	case syntax.STAR:
		m.payToRepeat(a, b)
		m.payToRepeat(b, a)
	case syntax.PERCENT:
		if text, is := a.(starlark.String); is {
			m.payForText(text, m.weigh(b, 0))
			return
		}
		fallthrough
	default:
		if _, is := a.(starlark.Int); is {
			m.Spend(ownWeight(a) - 1)
		} else if x, is := a.(starlark.Float); is && op == syntax.PERCENT {
			y, _ := starlark.AsFloat(b)
			m.Spend(remainderSteps(float64(x), y))
		}
	}
}

func (m *Machine) payToRepeat(v, count Value) {
	sequence, repeats := v.(starlark.Indexable)
	if times, is := count.(starlark.Int); is && repeats && v.Type() != vecClass.Kind && times.Sign() > 0 {
		steps := float64(times.Float()) * float64(sequence.Len())
		if _, isText := v.(starlark.String); isText {
			steps /= bytesAStep
		}
		m.Spend(int(min(steps, 2*MaxSteps)))
	}
}

// payForText covers any work with a text and other values of some weight, in which each character may bring in all of those.
func (m *Machine) payForText(text starlark.String, weight int) {
	m.Spend((1 + len(text)) * (1 + weight) / 2)
}

func (m *Machine) calculateInPlace(op syntax.Token, a, b Value) Value {
	switch x := a.(type) {
	case *starlark.List:
		if _, is := b.(starlark.Sequence); is && op == syntax.PLUS {
			m.extend(x, b)
			return a
		}
	case *starlark.Dict:
		if _, is := b.(*starlark.Dict); is && op == syntax.PIPE {
			m.update(x, b)
			return a
		}
	}
	return m.calculate(op, a, b)
}

func (m *Machine) extend(list *starlark.List, from Value) {
	for _, item := range m.items(from) {
		m.must(list.Append(item))
	}
}

func (m *Machine) combine(op syntax.Token, a, b *starlark.Set) Value {
	switch op {
	case syntax.PIPE:
		return m.newSet(a, b)
	case syntax.AMP, syntax.MINUS:
		return m.sift(a, b, op == syntax.AMP)
	case syntax.CIRCUMFLEX:
		return m.newSet(m.sift(a, b, false), m.sift(b, a, false))
	}
	m.Fail("Two sets cannot be joined by %s. For all of both, write a | b.", op)
	return nil
}

// compare is any of == != < <= > >=. It pays only as far as it has to look.
func (m *Machine) compare(op syntax.Token, a, b Value, depth int) bool {
	if x, is := exactly(a); is {
		// Starlark compares a float with a whole number as two fractions, which is slow.
		if y, is := exactly(b); is && x == x && y == y { //nolint:gocritic,staticcheck // false of a NaN
			return holdsOf(op, cmp.Compare(x, y))
		}
	}
	if m.Spend(ownWeight(a)); depth > maxNesting {
		m.Fail(tooDeep)
	}
	if a.Type() == b.Type() {
		switch x := a.(type) {
		case *starlark.List, starlark.Tuple:
			return m.compareInOrder(op, x.(starlark.Indexable), b.(starlark.Indexable), depth+1)
		case *starlark.Set:
			return m.compareSets(op, x, b.(*starlark.Set))
		case *starlark.Dict:
			if op == syntax.EQL || op == syntax.NEQ {
				return m.equalDicts(x, b.(*starlark.Dict), depth+1) == (op == syntax.EQL)
			}
		}
	} else if _, isNumber := starlark.AsFloat(a); isNumber {
		m.Spend(largeSteps)
	}
	holds, err := starlark.Compare(op, a, b)
	if err != nil {
		m.failToCompare(a, b)
	}
	return holds
}

// holdsOf takes the sign of a comparison.
func holdsOf(op syntax.Token, sign int) bool {
	switch op {
	case syntax.LT:
		return sign < 0
	case syntax.GT:
		return sign > 0
	case syntax.LE:
		return sign <= 0
	case syntax.GE:
		return sign >= 0
	}
	return (sign == 0) == (op == syntax.EQL)
}

func (m *Machine) compareInOrder(op syntax.Token, a, b starlark.Indexable, depth int) bool {
	equality := op == syntax.EQL || op == syntax.NEQ
	if equality && a.Len() != b.Len() {
		return op == syntax.NEQ
	}
	for i := range min(a.Len(), b.Len()) {
		if m.Spend(1); !m.compare(syntax.EQL, a.Index(i), b.Index(i), depth) {
			return op == syntax.NEQ || !equality && m.compare(op, a.Index(i), b.Index(i), depth)
		}
	}
	return holdsOf(op, a.Len()-b.Len())
}

func (m *Machine) compareSets(op syntax.Token, a, b *starlark.Set) bool {
	switch op {
	case syntax.NEQ:
		return !m.compareSets(syntax.EQL, a, b)
	case syntax.GT, syntax.GE:
		return holdsOf(op, a.Len()-b.Len()) && m.isSubset(b, a)
	}
	return holdsOf(op, a.Len()-b.Len()) && m.isSubset(a, b)
}

func (m *Machine) equalDicts(a, b *starlark.Dict, depth int) bool {
	if a.Len() != b.Len() {
		return false
	}
	for key, value := range a.Entries() {
		if other, found := m.lookUp(b, key); !found || !m.compare(syntax.EQL, value, other, depth) {
			return false
		}
	}
	return true
}

func (m *Machine) contains(container, item Value) bool {
	switch c := container.(type) {
	case *starlark.List, starlark.Tuple:
		return m.find(c.(starlark.Indexable), item, 0) >= 0
	case *starlark.Set:
		return m.holds(c, item)
	case *starlark.Dict:
		_, found := m.lookUp(c, item)
		return found
	case starlark.String:
		if part, is := item.(starlark.String); is {
			m.payForText(c, sizeOf(part))
			return strings.Contains(string(c), string(part))
		}
	}
	m.Spend(ownWeight(item))
	found, err := starlark.Binary(syntax.IN, item, container)
	if err != nil {
		m.Fail("%s cannot be looked for in %s.", capital(kindOf(item)), kindOf(container))
	}
	return bool(found.Truth())
}

// find returns the first index of an item from some index on, or -1.
func (m *Machine) find(list starlark.Indexable, item Value, from int) int {
	for i := from; i < list.Len(); i++ {
		if m.Spend(1); m.compare(syntax.EQL, list.Index(i), item, 0) {
			return i
		}
	}
	return -1
}
