package script

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/motionyard/motionyard/geom"
)

// vec never changes while a script can reach it.
type vec struct {
	geom.Vec2
	m *Machine // makes those that are worked out from it; it may be nil
}

// Vec returns one for the call under way.
func (m *Machine) Vec(v geom.Vec2) Value { return m.vec(v.X, v.Y) }

func (m *Machine) vec(x, y float64) *vec {
	if m == nil {
		return &vec{Vec2: geom.Vec2{X: x, Y: y}}
	}
	v := m.arenas.vecs.one()
	v.X, v.Y, v.m = x, y, m
	return v
}

// AsVec takes a pair of numbers too.
func AsVec(v Value) (geom.Vec2, bool) {
	switch v := v.(type) {
	case *vec:
		return v.Vec2, true
	case starlark.Indexable:
		if v.Len() == 2 {
			x, isX := AsNumber(v.Index(0))
			y, isY := AsNumber(v.Index(1))
			return geom.Vec2{X: x, Y: y}, isX && isY
		}
	}
	return geom.Vec2{}, false
}

// vecClass is for help and messages. A vec is no Object, which would double the cost of arithmetic.
var vecClass = Class{Name: "v", Kind: "vec", Members: []Member{
	{Name: "x", Help: "How far it goes to the right."},
	{Name: "y", Help: "How far it goes up."},
	{Name: "length", Help: "Its length. The distance between two points is (a - b).length."},
	{Name: "angle", Help: "Its direction, in degrees anticlockwise from the right, from -180 to 180."},
	{Name: "unit", Help: "The same direction with length 1. That of vec(0, 0) is vec(0, 0)."},
}}

func (v *vec) Attr(name string) (Value, error) {
	switch name {
	case "x":
		return starlark.Float(v.X), nil
	case "y":
		return starlark.Float(v.Y), nil
	case "length":
		return starlark.Float(v.Vec2.Len()), nil
	case "angle":
		return starlark.Float(v.Heading()), nil
	case "unit":
		return v.m.Vec(v.Unit()), nil
	}
	return nil, noMember(&vecClass, name)
}

func (v *vec) AttrNames() []string { return vecClass.names() }
func (v *vec) String() string {
	return fmt.Sprintf("vec(%s, %s)", starlark.Float(v.X), starlark.Float(v.Y))
}
func (v *vec) Type() string         { return vecClass.Kind }
func (v *vec) Freeze()              {}
func (v *vec) Truth() starlark.Bool { return v.Vec2 != geom.Vec2{} }

func (v *vec) Hash() (uint32, error) {
	const odd = 0x9e3779b97f4a7c15 // spreads the high bits, which are all that round numbers have
	var sum uint64
	for _, n := range [...]float64{v.X, v.Y} {
		if sum *= odd; n != 0 && !math.IsNaN(n) {
			sum += math.Float64bits(n)
		}
		sum ^= sum >> 32
	}
	return uint32(sum * odd >> 32), nil
}

// Cmp orders by x and then y, so that a vec can stand in a tuple on a heap.
func (v *vec) Cmp(other Value, _ int) (int, error) {
	return cmp.Or(cmp.Compare(v.X, other.(*vec).X), cmp.Compare(v.Y, other.(*vec).Y)), nil
}

// Iterate lets a script write x, y = me.at.
func (v *vec) Iterate() starlark.Iterator { return starlark.Tuple{v.Index(0), v.Index(1)}.Iterate() }
func (v *vec) Len() int                   { return 2 }
func (v *vec) Index(i int) Value          { return starlark.Float([...]float64{v.X, v.Y}[i]) }

func (v *vec) Unary(op syntax.Token) (Value, error) {
	switch op {
	case syntax.MINUS:
		return v.m.vec(0-v.X, 0-v.Y), nil
	case syntax.PLUS:
		return v, nil
	}
	return nil, nil
}

// addVecs adds the vecs at the front of a list to a total that is one too, with no allocation for each. It returns the rest.
func addVecs(total Value, items []Value) (Value, []Value) {
	first, isVec := total.(*vec)
	if !isVec {
		return total, items
	}
	sum := first.Vec2
	for ; len(items) > 0; items = items[1:] {
		next, isVec := items[0].(*vec)
		if !isVec {
			break
		}
		sum = sum.Add(next.Vec2)
	}
	return first.m.Vec(sum), items
}

// Binary implements starlark.HasBinary. It returns nil for what it cannot do.
func (v *vec) Binary(op syntax.Token, other Value, side starlark.Side) (Value, error) {
	w, isVec := other.(*vec)
	switch {
	case isVec && op == syntax.PLUS:
		return v.m.vec(v.X+w.X, v.Y+w.Y), nil
	case isVec && op == syntax.MINUS && side == starlark.Left:
		return v.m.vec(v.X-w.X, v.Y-w.Y), nil
	}
	switch n, isNumber := AsNumber(other); {
	case isNumber && op == syntax.STAR:
		return v.m.vec(v.X*n, v.Y*n), nil
	case isNumber && op == syntax.SLASH && side == starlark.Left && n == 0:
		return nil, errors.New("division by zero")
	case isNumber && op == syntax.SLASH && side == starlark.Left:
		return v.m.vec(v.X/n, v.Y/n), nil
	}
	return nil, nil
}
