package collide

import (
	"cmp"
	"slices"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
)

// What agents on the ground, such as robots, are to the bodies that they meet.
const (
	AgentCategory = 1
	AgentHeight   = 0.4 // metres, in a volume
)

// Footprint returns a convex outline around a component as seen from above, or
// nil if agents on the ground pass under it.
func (m *Manager) Footprint(h Handle) geom.Polygon {
	i, ok := m.indexOf(h)
	if !ok {
		return nil
	}
	if bound := m.boundWith(i, 0); bound.Min.Z >= AgentHeight || bound.Max.Z <= 0 && !m.flat {
		return nil
	}
	b, f := &m.motions[i], &m.frames[i]
	var corners []geom.Vec2
	if b.shape == Sphere {
		const sides = 16
		outer := b.reach / geom.Direction(180.0/sides).X
		for k := range sides {
			corners = append(corners, b.at.XY().Add(geom.Direction(float64(k)*360/sides).Scale(outer)))
		}
		return corners
	}
	for k := range 8 {
		corner := b.at
		for axis, half := range f.half.Array() {
			corner = corner.AddScaled(f.axes[axis], half*float64(k>>axis&1*2-1))
		}
		corners = append(corners, corner.XY())
	}
	return convexHull(corners)
}

// convexHull builds the lower chain from the left, then the upper from the right.
func convexHull(points []geom.Vec2) (hull geom.Polygon) {
	lists.Sort(points, func(a, b geom.Vec2) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	for range 2 {
		start := len(hull)
		for _, p := range points {
			for n := len(hull); n >= start+2 && hull[n-1].Sub(hull[n-2]).Cross(p.Sub(hull[n-2])) <= 1e-12; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	if len(hull) < 3 {
		return nil
	}
	return hull
}
