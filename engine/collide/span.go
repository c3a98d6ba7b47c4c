package collide

import (
	"math"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
)

// span is a bound as the broad phase holds it: rounded outward onto a lattice
// over the world, with each corner's x, y and z packed into one word. All three
// axes are then tested at once and without a branch, which a gas would often
// mispredict.
type span struct{ low, high uint64 }

const (
	laneBits = 21 // 20 for a coordinate, and a spare one to borrow from
	laneMax  = 1<<(laneBits-1) - 1
	spares   = 1<<(laneBits-1) | 1<<(2*laneBits-1) | 1<<(3*laneBits-1)
)

// nowhere touches no span within the world.
var nowhere = span{low: pack(laneMax, laneMax, laneMax)}

func pack(x, y, z int64) uint64 { return uint64(x | y<<laneBits | z<<(2*laneBits)) }

func unpack(corner uint64) (x, y, z int64) {
	return int64(corner & laneMax), int64(corner >> laneBits & laneMax), int64(corner >> (2 * laneBits))
}

// atLeast has the spare bit set in each lane where a is at least b.
func atLeast(a, b uint64) uint64 { return ((a | spares) - b) & spares }

// overlap is spares if the two touch, and less otherwise.
func (s span) overlap(t span) uint64 { return atLeast(s.high, t.low) & atLeast(t.high, s.low) }

func (s span) touches(t span) bool { return s.overlap(t) == spares }

// probe is a span with the part of overlap done that does not depend on the other.
type probe struct{ high, lessLow uint64 }

func (s span) probe() probe { return probe{s.high | spares, spares - s.low} }

// bit is 1 if the two touch, and otherwise 0.
func (p probe) bit(t *span) uint64 {
	// Adding this reaches the top bit only from a full overlap.
	const carry = 1<<63 - spares
	return ((p.high-t.low)&(p.lessLow+t.high)&spares + carry) >> 63
}

func (s span) holds(t span) bool { return atLeast(s.high, t.high)&atLeast(t.low, s.low) == spares }

// width returns the longest side.
func (s span) width() int64 {
	x, y, z := unpack(s.high - s.low)
	return max(x, y, z)
}

// lattice converts between metres and the coordinates of spans.
type lattice struct{ perMetre float64 }

func newLattice(world geom.Vec3) lattice {
	return lattice{(laneMax - 1) / max(world.X, world.Y, world.Z)}
}

// corner takes a point that is known to lie within the world.
func (l lattice) corner(p geom.Vec3) uint64 {
	return pack(int64(p.X*l.perMetre), int64(p.Y*l.perMetre), int64(p.Z*l.perMetre))
}

// grown returns a span that reaches further by some metres below and above, as far as the lattice goes.
func (l lattice) grown(s span, below, above geom.Vec3) span {
	lowX, lowY, lowZ := unpack(s.low)
	highX, highY, highZ := unpack(s.high)
	below, above = below.Scale(l.perMetre), above.Scale(l.perMetre)
	return span{
		pack(max(0, lowX-int64(below.X)), max(0, lowY-int64(below.Y)), max(0, lowZ-int64(below.Z))),
		pack(min(laneMax-1, highX+int64(above.X)), min(laneMax-1, highY+int64(above.Y)), min(laneMax-1, highZ+int64(above.Z))),
	}
}

// interior returns a span that holds only those which are clear of the world's sides.
func (l lattice) interior(world geom.Vec3) span {
	x, y, z := unpack(l.corner(world))
	return span{pack(1, 1, min(1, int64(math.Ceil(world.Z)))), pack(max(0, x-2), max(0, y-2), max(0, z-2))}
}

// pressed moves a point outside the world onto its border, which keeps every overlap.
func pressed(p, size geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: floats.Lesser(floats.Greater(p.X, 0), size.X), Y: floats.Lesser(floats.Greater(p.Y, 0), size.Y), Z: floats.Lesser(floats.Greater(p.Z, 0), size.Z)}
}

func (m *Manager) spanOf(box geom.Box) span {
	return span{m.lattice.corner(pressed(box.Min, m.size)), m.lattice.corner(pressed(box.Max, m.size))}
}

func (m *Manager) boxOf(s span) geom.Box {
	corner := func(packed uint64, beyond int64) geom.Vec3 {
		x, y, z := unpack(packed)
		at := geom.Vec3{X: float64(x + beyond), Y: float64(y + beyond), Z: float64(z + beyond)}.Scale(1 / m.lattice.perMetre)
		return geom.Vec3{X: min(at.X, m.size.X), Y: min(at.Y, m.size.Y), Z: min(at.Z, m.size.Z)}
	}
	return geom.Box{Min: corner(s.low, 0), Max: corner(s.high, 1)}
}
