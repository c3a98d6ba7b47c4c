package bodies

import (
	"math"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// checkPlace refuses a free body that is larger than the world, or whose centre is in
// a wall. One that merely overlaps a wall is pushed out, and the others may stand anywhere.
func (s *System) checkPlace(c *collide.Component) error {
	if c.Mode != collide.Free || c.Trigger {
		return nil
	}
	at, size := c.Centre(), s.host.Manager.Size()
	for axis, across := range s.halfExtent(c).Scale(2).Array() {
		if room := size.Array()[axis]; across > room+1e-9 && room > 0 {
			field := "half"
			if c.Shape == collide.Sphere {
				field = "radius"
			}
			return schema.Within(field, sim.NoRoom("the body measures %.6g m along %c, and the world only %g m; make it smaller, or static", across, "xyz"[axis], room))
		}
	}
	if size.Z > 0 && (at.Z < 0 || at.Z > size.Z) {
		return schema.Within("at", sim.NoRoom("a height of %.6g is outside the world, which runs from 0 to %g", at.Z, size.Z))
	}
	return schema.Within("at", s.host.Manager.Walls().CheckFree(at.XY()))
}

// halfExtent returns half the sides of the upright box round a shape.
func (s *System) halfExtent(c *collide.Component) (extent geom.Vec3) {
	switch c.Shape {
	case collide.Sphere:
		return geom.Vec3{X: c.Radius, Y: c.Radius, Z: c.Radius}
	case collide.AABB:
		return c.Half
	}
	rotation := c.Rotation.Unit().Mul(c.OffsetRotation.Unit())
	if s.host.Manager.Size().Z == 0 {
		rotation = geom.Quat{W: rotation.W, Z: rotation.Z}.Unit()
	}
	x, y, z := rotation.Axes()
	for i, axis := range [...]geom.Vec3{x, y, z} {
		extent = extent.AddScaled(geom.Vec3{X: math.Abs(axis.X), Y: math.Abs(axis.Y), Z: math.Abs(axis.Z)}, c.Half.Array()[i])
	}
	return extent
}

// maxPiled is the most bodies of one batch that may stand on one point.
const maxPiled = 200

// checkApart returns the index of the body with which too many stand on top of each other.
func (s *System) checkApart(batch []collide.Component) (int, error) {
	flat := s.host.Manager.Size().Z == 0
	return kit.CheckApart(len(batch), maxPiled, func(i int) (at geom.Vec3, core float64) {
		c := &batch[i]
		at, core = c.Centre(), min(c.Half.X, c.Half.Y, c.Half.Z)
		if flat {
			at.Z, core = 0, min(c.Half.X, c.Half.Y)
		}
		if c.Shape == collide.Sphere {
			core = c.Radius
		}
		return at, core
	})
}
