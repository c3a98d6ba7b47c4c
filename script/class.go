package script

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/motionyard/motionyard/geom"
)

// Class is a kind of value with names after its dot. The editor's help and the manual's reference are made from it.
type Class struct {
	Name    string // of a variable that usually holds one, such as "me"
	Kind    string // as a message names one, such as "robot"
	Members []Member
}

// Member is a field or a function of a Class, or a built-in name.
type Member struct {
	Name, Help string

	get func(*Machine, any) Value // of a field

	params  string // as in a def
	names   []string
	least   int  // of the arguments, which are needed
	spreads bool // it takes any number of arguments, before all of names
	run     func(Args, any) Value
}

// Field declares one of the Objects that are made from a T. One that is named as in plainFields must be a number, a vec or None.
func Field[T any](name, help string, get func(*Machine, T) Value) Member {
	return Member{Name: name, Help: help, get: func(m *Machine, self any) Value { return get(m, self.(T)) }}
}

// Method declares a function of those. It is written as in a def: "round(x, digits=None)" or "print(*values, sep=' ')".
func Method[T any](signature, help string, run func(Args, T) Value) Member {
	return newFunction(signature, help, func(a Args, self any) Value { return run(a, self.(T)) })
}

func builtIn(signature, help string, run func(Args) Value) Member {
	return newFunction(signature, help, func(a Args, _ any) Value { return run(a) })
}

func newFunction(signature, help string, run func(Args, any) Value) Member {
	name, params, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
	f := Member{Name: name, Help: help, params: params, run: run}
	for param := range strings.SplitSeq(params, ", ") {
		switch word, _, optional := strings.Cut(param, "="); {
		case strings.HasPrefix(word, "*"):
			f.spreads = true
		case optional:
			f.names = append(f.names, word)
		case word != "":
			f.names, f.least = append(f.names, word), f.least+1
		}
	}
	return f
}

// Signature returns its name, and for a function the parameters.
func (f *Member) Signature() string {
	if f.run == nil {
		return f.Name
	}
	return f.Name + "(" + f.params + ")"
}

func (f *Member) bind(m *Machine, self any) Value {
	if f.get != nil {
		return f.get(m, self)
	}
	bound := m.arenas.functions.one()
	bound.Member, bound.self, bound.m = f, self, m
	return bound
}

func (c *Class) member(name string) *Member {
	for i := range c.Members {
		if c.Members[i].Name == name {
			return &c.Members[i]
		}
	}
	return nil
}

func (c *Class) names() (names []string) {
	for i := range c.Members {
		names = append(names, c.Members[i].Name)
	}
	return names
}

// Object is a value of a Class. A script cannot change it.
type Object struct {
	class *Class
	self  any
	m     *Machine
}

// New returns an Object, whose members get self.
func (m *Machine) New(class *Class, self any) Value {
	o := m.arenas.objects.one()
	o.class, o.self, o.m = class, self, m
	return o
}

// NewList returns a list with an Object for each of some items, whose members get a pointer to it. It pays for them.
func NewList[T any](m *Machine, class *Class, items []T) Value {
	const stepsEach = 4
	m.Spend(stepsEach * len(items))
	objects, values := m.arenas.objects.take(len(items)), m.arenas.items.take(len(items))
	for i := range items {
		o := &objects[i]
		o.class, o.self, o.m, values[i] = class, &items[i], m, o
	}
	return m.newList(values)
}

// newList keeps the slice.
func (m *Machine) newList(items []Value) *starlark.List {
	list := m.arenas.lists.one()
	*list = *starlark.NewList(items)
	return list
}

// String implements Value.
func (o *Object) String() string {
	if id := o.class.member("id"); id != nil {
		return fmt.Sprintf("<%s %s>", o.class.Kind, id.get(o.m, o.self))
	}
	return "<" + o.class.Kind + ">"
}

// Type implements Value.
func (o *Object) Type() string { return o.class.Kind }

// Freeze implements Value.
func (o *Object) Freeze() {}

// Truth implements Value.
func (o *Object) Truth() starlark.Bool { return true }

// Hash implements Value.
func (o *Object) Hash() (uint32, error) { return 0, fmt.Errorf("unhashable type: %s", o.Type()) }

// Attr implements starlark.HasAttrs.
func (o *Object) Attr(name string) (Value, error) {
	member := o.class.member(name)
	if member == nil {
		return nil, noMember(o.class, name)
	}
	if member.get != nil {
		return member.get(o.m, o.self), nil
	}
	return member.bind(o.m, o.self), nil
}

// AttrNames implements starlark.HasAttrs.
func (o *Object) AttrNames() []string { return o.class.names() }

// function is a Member that can be called.
type function struct {
	opaque
	*Member
	self any
	m    *Machine
}

func (f *function) Name() string   { return f.Member.Name }
func (f *function) String() string { return "<function " + f.Name() + ">" }
func (f *function) Type() string   { return "builtin_function_or_method" }

func (f *function) Freeze() {
	if receiver, is := f.self.(Value); is {
		receiver.Freeze()
	}
}

func (f *function) CallInternal(_ *starlark.Thread, args starlark.Tuple, named []starlark.Tuple) (Value, error) {
	const callSteps = 2 // a call takes as long as several plain steps
	f.m.Spend(callSteps)
	a := Args{Machine: f.m, of: f.Member, values: args}
	if f.spreads {
		a.values, a.spread = nil, args
	}
	if len(named) > 0 {
		a.takeNamed(named)
	}
	if len(a.values) > len(f.names) || len(a.values) < f.least || slices.Contains(a.values[:f.least], nil) {
		a.Fail("This call has the wrong number of arguments. Write %s.", f.Signature())
	}
	return f.run(a, f.self), nil
}

// Args is those of one call of a Method. Each way to read one calls Fail if it is of the wrong kind.
type Args struct {
	*Machine
	of     *Member
	values []Value // in the order of the names; nil for one that was left out
	spread []Value
	named  []starlark.Tuple // those that a function with **named takes
}

func (a *Args) takeNamed(named []starlark.Tuple) {
	if strings.Contains(a.of.params, "**") {
		a.named = named
		return
	}
	a.values = append(slices.Clip(a.values), make([]Value, max(0, len(a.of.names)-len(a.values)))...)
	for _, pair := range named {
		name, _ := starlark.AsString(pair[0])
		i := slices.Index(a.of.names, name)
		if i < 0 || a.values[i] != nil {
			a.Fail("This call cannot take %s= as well. Write %s.", shorten(name), a.of.Signature())
		}
		a.values[i] = pair[1]
	}
}

// Has reports whether an optional argument was given.
func (a Args) Has(i int) bool {
	return i < len(a.values) && a.values[i] != nil && a.values[i] != Value(starlark.None)
}

// Refuse fails with what an argument should have been, such as "a number".
func (a Args) Refuse(i int, wanted string) {
	a.Fail("In %s, %s must be %s, and not %s.", a.of.Signature(), a.of.names[i], wanted, describe(a.values[i]))
}

// Number refuses a NaN, whose bits differ between platforms.
func (a Args) Number(i int) float64 {
	n, is := AsNumber(a.values[i])
	if !is || math.IsNaN(n) {
		a.Refuse(i, "a number")
	}
	return n
}

// Finite refuses infinity too.
func (a Args) Finite(i int) float64 {
	n := a.Number(i)
	if math.IsInf(n, 0) {
		a.Refuse(i, "a finite number")
	}
	return n
}

func (a Args) whole(i int) int {
	n, err := starlark.AsInt32(a.values[i])
	if err != nil {
		a.Refuse(i, "a whole number, of up to 2,000,000,000")
	}
	return n
}

// Text returns one.
func (a Args) Text(i int) string {
	text, is := a.values[i].(starlark.String)
	if !is {
		a.Refuse(i, "text in quotes")
	}
	return string(text)
}

// Point takes a vec, a pair of numbers, or an Object with the field at.
func (a Args) Point(i int) geom.Vec2 {
	const furthest = 1e9 // metres
	v := a.values[i]
	if o, is := v.(*Object); is && o.class.member("at") != nil {
		v, _ = o.Attr("at")
	}
	at, is := AsVec(v)
	if !is || !(math.Abs(at.X) <= furthest && math.Abs(at.Y) <= furthest) { //nolint:staticcheck // true of a NaN
		a.Refuse(i, "a point, such as vec(3, 4)")
	}
	return at
}

// Self returns what an Object of a class was made from.
func (a Args) Self(i int, class *Class) any {
	o, is := a.values[i].(*Object)
	if !is || o.class != class {
		a.Refuse(i, "a "+class.Kind)
	}
	return o.self
}

// None stands for nothing.
var None Value = starlark.None

// Number returns one for a script.
func Number(n float64) Value { return starlark.Float(n) }

// Text returns one for a script.
func Text(text string) Value { return starlark.String(text) }

// List returns one for a script, and pays for it.
func List[T any](m *Machine, items []T, value func(T) Value) Value {
	m.Spend(len(items))
	values := make([]Value, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	return starlark.NewList(values)
}

// AsNumber takes a whole number too.
func AsNumber(v Value) (float64, bool) { return starlark.AsFloat(v) }

// Choose returns the index of a hook's result among the words that it may be, and else fails.
func (m *Machine) Choose(result Value, words []string) int {
	text, _ := result.(starlark.String)
	if i := slices.Index(words, string(text)); i >= 0 {
		return i
	}
	if meant := nearest(string(text), words); meant != "" {
		m.Fail("The function %s returned %s. Did you mean %q?", m.call.Hook.Name, show(result), meant)
	}
	last := len(words) - 1
	m.Reject(result, fmt.Sprintf(`"%s" or "%s"`, strings.Join(words[:last], `", "`), words[last]))
	return 0
}

// Reject fails with what a hook's result should have been.
func (m *Machine) Reject(result Value, wanted string) {
	if result == None {
		m.Fail("The function %s ended without returning anything. It must return %s.", m.call.Hook.Name, wanted)
	}
	m.Fail("The function %s must return %s, and not %s.", m.call.Hook.Name, wanted, describe(result))
}
