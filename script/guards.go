package script

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// opaque makes a type a Value that never changes, and that cannot be a key.
type opaque struct{}

func (opaque) String() string        { return "<hidden>" }
func (opaque) Type() string          { return "hidden" }
func (opaque) Freeze()               {}
func (opaque) Truth() starlark.Bool  { return true }
func (opaque) Hash() (uint32, error) { return 0, errUnhashable }

// check is a guard of one value; see guardPrefix.
type check struct {
	opaque
	m    *Machine
	pass func(*Machine, Value) Value
}

func (c *check) Get(v Value) (Value, bool, error) { return c.pass(c.m, v), true, nil }

// operator is a guard of two.
type operator struct {
	opaque
	m     *Machine
	token syntax.Token
	apply func(m *Machine, token syntax.Token, a, b Value) Value
	right Value
}

func (o *operator) Get(right Value) (Value, bool, error) {
	o.right = right
	return o, true, nil
}

func (o *operator) Binary(_ syntax.Token, left Value, _ starlark.Side) (Value, error) {
	return o.apply(o.m, o.token, left, o.right), nil
}

// addGuards gives a machine's script all that rewrite may ask for.
func (m *Machine) addGuards(names starlark.StringDict) {
	for name, pass := range map[string]func(*Machine, Value) Value{
		itemsGuard: guardItems, methodsGuard: guardMethods, sizeGuard: guardSize, namedGuard: guardNamed,
		dictGuard: guardDict, enterGuard: guardEnter, markGuard: guardMark, loopGuard: func(_ *Machine, v Value) Value { return v },
	} {
		names[guardPrefix+name] = &check{m: m, pass: pass}
	}
	add := func(name string, token syntax.Token, apply func(*Machine, syntax.Token, Value, Value) Value) {
		names[guardPrefix+name] = &operator{m: m, token: token, apply: apply}
	}
	add(returnGuard, syntax.RETURN, guardReturn)
	add(pluckGuard, syntax.DOT, guardPluck)
	for token := syntax.PLUS; token <= syntax.GTGT; token++ {
		add(token.String(), token, (*Machine).calculate)
		add(token.String()+"=", token, (*Machine).calculateInPlace)
	}
	for _, token := range []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE} {
		add(token.String(), token, func(m *Machine, token syntax.Token, a, b Value) Value {
			return starlark.Bool(m.compare(token, a, b, 0))
		})
	}
	for _, token := range []syntax.Token{syntax.IN, syntax.NOT_IN} {
		add(token.String(), token, func(m *Machine, token syntax.Token, a, b Value) Value {
			return starlark.Bool(m.contains(b, a) == (token == syntax.IN))
		})
	}
}

func guardReturn(m *Machine, _ syntax.Token, result, line Value) Value {
	if m.thread.CallStackDepth() > 1 {
		return result
	}
	m.outcome.Line = smallOf(line)
	if m.trace != nil {
		m.trace.noteReturn(m)
	}
	return result
}

// guardPluck takes a name from each of some items. That is the usual way to read a list of agents, and
// the interpreter would take several times as long. It costs about the steps that the interpreter would count.
func guardPluck(m *Machine, _ syntax.Token, from, field Value) Value {
	const stepsEach = 8 // and one for the copy; the interpreter takes 9 or 10, by how it has padded its jump
	items, name := m.items(from), string(field.(starlark.String))
	var class *Class
	var member *Member // of that
	for i, item := range items {
		m.Spend(stepsEach)
		o, isObject := item.(*Object)
		if isObject && o.class != class {
			class, member = o.class, o.class.member(name)
		}
		if isObject && member != nil && member.get != nil {
			items[i] = member.get(m, o.self)
		} else {
			items[i] = m.attr(item, name)
		}
	}
	return m.newList(items)
}

// attr is v.name, for a name that is no method of Starlark's.
func (m *Machine) attr(v Value, name string) Value {
	if owner, has := v.(starlark.HasAttrs); has {
		held, err := owner.Attr(name)
		if m.must(err); held != nil {
			return held
		}
	}
	m.must(fmt.Errorf("%s has no .%s field", v.Type(), name))
	return nil
}

func guardEnter(m *Machine, steps Value) Value {
	if m.thread.CallStackDepth() > maxCalls {
		m.failIn(1, "Functions have called each other %d deep. Does one call itself without ever stopping?", maxCalls)
	}
	m.Spend(smallOf(steps))
	return starlark.None
}

func guardMark(m *Machine, line Value) Value {
	if m.trace != nil {
		m.trace.mark(m, smallOf(line))
	}
	return starlark.None
}

func guardSize(m *Machine, v Value) Value {
	m.Spend(sizeOf(v))
	return v
}

func guardNamed(m *Machine, v Value) Value {
	const mostNamed = 50 // since Starlark looks each one up among all parameters
	if d, is := v.(*starlark.Dict); is {
		if d.Len() > mostNamed {
			m.Fail("A call can take at most %d named arguments from a dict.", mostNamed)
		}
		for _, key := range d.Keys() {
			m.weigh(key, 0)
			m.Spend(mostNamed)
		}
	}
	return v
}

func guardDict(m *Machine, pairs Value) Value {
	d := m.newDict()
	m.update(d, pairs)
	return d
}

// guardItems leaves a list, a tuple or text to Starlark, since an index costs the same at any length.
func guardItems(m *Machine, v Value) Value {
	if d, is := v.(*starlark.Dict); is {
		return &guardedDict{m: m, dict: d}
	}
	return v
}

type guardedDict struct {
	opaque
	m    *Machine
	dict *starlark.Dict
}

func (g *guardedDict) Get(key Value) (Value, bool, error) {
	value, found := g.m.lookUp(g.dict, key)
	if !found {
		g.m.failForKey(g.dict, key)
	}
	return value, true, nil
}

func (g *guardedDict) SetKey(key, value Value) error {
	g.m.put(g.dict, key, value)
	return nil
}

func (m *Machine) failForKey(d *starlark.Dict, key Value) {
	if word, isText := key.(starlark.String); isText && d.Len() < smallTable {
		var known []string
		for other := range d.Entries() {
			if text, is := other.(starlark.String); is {
				known = append(known, string(text))
			}
		}
		if meant := nearest(string(word), known); meant != "" {
			m.Fail("The dict has no key %s. Did you mean %s?", show(key), show(starlark.String(meant)))
		}
	}
	m.Fail("The dict has no key %s. To get something else when a key is missing, write .get(%[1]s, 0).", show(key))
}

func guardMethods(m *Machine, v Value) Value {
	if class := classOf(v); class != nil {
		return m.New(class, v)
	}
	return v
}

// withoutGuards takes those out of a script's globals.
func withoutGuards(globals starlark.StringDict) starlark.StringDict {
	for name := range globals {
		if strings.HasPrefix(name, guardPrefix) {
			delete(globals, name)
		}
	}
	return globals
}
