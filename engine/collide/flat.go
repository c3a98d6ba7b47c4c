package collide

import (
	"math"

	"github.com/motionyard/motionyard/geom"
)

// outline is the flat world's convex shape: a box, a wedge, or with two corners
// a wall's face. Corners run anticlockwise about the centre.
type outline struct {
	count   int
	corners [4]geom.Vec2
	normals [4]geom.Vec2 // outward, of the side that starts at each corner
}

// trace makes the outline of a box or a wedge.
func (s *solid) trace() {
	o, x := &s.outline, s.axes[0].XY()
	if s.shape == Wedge {
		wedge := NewTriangle(2*s.half.X, 2*s.half.Y)
		o.count = len(wedge.corners)
		for i := range o.count {
			o.corners[i], o.normals[i] = wedge.corners[i].Rotate(x), wedge.normals[i].Rotate(x)
		}
		return
	}
	y := x.Left()
	u, v := x.Scale(s.half.X), y.Scale(s.half.Y)
	o.count = 4
	o.corners[0], o.corners[1], o.corners[2], o.corners[3] = u.Sub(v), u.Add(v), v.Sub(u), u.Add(v).Scale(-1)
	o.normals[0], o.normals[1], o.normals[2], o.normals[3] = x, y, x.Scale(-1), y.Scale(-1)
}

func (o *outline) side(i int) geom.Segment {
	return geom.Segment{A: o.corners[i], B: o.corners[(i+1)%o.count]}
}

// distance returns how far a point is from the outline, negative inside it, and the way out.
func (o *outline) distance(p geom.Vec2) (float64, geom.Vec2) {
	best, height := 0, math.Inf(-1)
	for i := range o.count {
		if h := p.Sub(o.corners[i]).Dot(o.normals[i]); h > height {
			best, height = i, h
		}
	}
	if away := p.Sub(o.side(best).Nearest(p)); height >= 0 && away.Len() > 1e-12 {
		return away.Len(), away.Unit()
	}
	return height, o.normals[best]
}

// lowest returns the corner that is least far in a direction, and how far that is.
func (o *outline) lowest(direction geom.Vec2) (corner int, height float64) {
	height = math.Inf(1)
	for i := range o.count {
		if h := o.corners[i].Dot(direction); h < height {
			corner, height = i, h
		}
	}
	return corner, height
}

func (n *narrowPhase) separateOutlines(at geom.Vec2) {
	a, b := &n.a.outline, &n.b.outline
	n.beginOffers()
	for i, normal := range a.normals[:a.count] {
		_, height := b.lowest(normal)
		n.offer(height+at.Sub(a.corners[i]).Dot(normal), normal.WithZ(0), i, none, faceHandicap)
	}
	for i, normal := range b.normals[:b.count] {
		_, height := a.lowest(normal)
		n.offer(height-at.Add(b.corners[i]).Dot(normal), normal.Scale(-1).WithZ(0), none, i, faceHandicap)
	}
}

// clipOutlines adds the ends of where the other outline's nearest side lies over
// the side that gave the normal.
func (n *narrowPhase) clipOutlines(c *contact, reach float64) {
	reference, incident, face := &n.a.outline, &n.b.outline, n.apart.faceA
	referenceAt, incidentAt := geom.Vec2{}, c.between.XY()
	if face == none {
		reference, incident, face, referenceAt, incidentAt = incident, reference, n.apart.faceB, incidentAt, referenceAt
	}
	outward, base := reference.normals[face], reference.side(face)
	// Of the two sides at the deepest corner, take the one that faces the base more.
	deepest, _ := incident.lowest(outward)
	nearest := deepest
	if before := (deepest + incident.count - 1) % incident.count; incident.normals[before].Dot(outward) < incident.normals[deepest].Dot(outward) {
		nearest = before
	}
	start, along := referenceAt.Add(base.A), outward.Left()
	side := incident.side(nearest)
	from, to := incidentAt.Add(side.A).Sub(start), incidentAt.Add(side.B).Sub(start)
	if from.Dot(along) > to.Dot(along) {
		from, to = to, from
	}
	low, high, length := from.Dot(along), to.Dot(along), base.A.Dist(base.B)
	if low <= length && high >= 0 {
		ends := [2]geom.Vec2{from, to}
		if low < 0 {
			ends[0] = from.Lerp(to, -low/(high-low))
		}
		if high > length {
			ends[1] = from.Lerp(to, (length-low)/(high-low))
		}
		for _, end := range ends {
			if gap := end.Dot(outward); gap <= reach {
				c.add(start.Add(end).Sub(outward.Scale(gap/2)).WithZ(0), gap)
			}
		}
	}
	if c.count == 0 && n.apart.grade == crossed {
		c.add(incidentAt.Add(incident.corners[deepest]).WithZ(0), n.apart.gap)
	}
}
