package collide

import (
	"math"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
)

// slopOf returns how far a body of some reach may sink into another before it is
// pushed out. Without any, resting contacts would come and go.
func slopOf(reach float64) float64 { return floats.Lesser(largestSlop, float64(0.01*reach)) }

const largestSlop = 0.005 // metres

// marginSlops is the gap, in slops, within which two bodies have a contact.
const marginSlops = 4

// pad is one body's half of the margin.
func (b *motion) pad() float64 { return float64(marginSlops / 2 * slopOf(b.reach)) }

// swing bounds how far spinning moves the surface of a box in a step.
func (b *motion) swing(f *frame, dt float64) float64 {
	return float64(b.reach * floats.Lesser(f.spin.Len()*dt, 1))
}

// extent returns half the sides of the least axis-aligned box around a shape.
func (m *Manager) extent(b *motion, f *frame) geom.Vec3 {
	switch {
	case b.shape == Sphere || b.shape == AABB:
		return f.half
	case b.shape == Wedge && m.flat:
		return geom.Vec3{X: b.reach, Y: b.reach}
	}
	return magnitudes(f.axes[0]).Scale(f.half.X).AddScaled(magnitudes(f.axes[1]), f.half.Y).AddScaled(magnitudes(f.axes[2]), f.half.Z)
}

// thickness scales a bound's height: it is 0 in a flat world, and otherwise 1.
func (m *Manager) thickness() float64 {
	if m.flat {
		return 0
	}
	return 1
}

func magnitudes(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)}
}

func leastOf(a, b geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: floats.Lesser(a.X, b.X), Y: floats.Lesser(a.Y, b.Y), Z: floats.Lesser(a.Z, b.Z)}
}

func mostOf(a, b geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: floats.Greater(a.X, b.X), Y: floats.Greater(a.Y, b.Y), Z: floats.Greater(a.Z, b.Z)}
}

// boundWith returns a box around a component where it stands, with a margin.
func (m *Manager) boundWith(i int32, margin float64) geom.Box {
	b := &m.motions[i]
	half := m.extent(b, &m.frames[i]).Add(geom.Vec3{X: margin, Y: margin, Z: margin})
	if m.flat {
		half.Z = 0
	}
	return geom.BoxAround(b.at, half)
}

// standingSpan is around a component where it stands, with some pads of margin.
func (m *Manager) standingSpan(i int32, pads float64) span {
	return m.spanOf(m.boundWith(i, float64(pads*m.motions[i].pad())))
}
