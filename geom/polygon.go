package geom

// Polygon is a closed outline, wound either way. It includes its border.
type Polygon []Vec2

// Edge returns the side that starts at corner i.
func (p Polygon) Edge(i int) Segment {
	if i+1 == len(p) {
		return Segment{p[i], p[0]}
	}
	return Segment{p[i], p[i+1]}
}

// Area is positive when the corners run anticlockwise, negative otherwise.
func (p Polygon) Area() float64 {
	twice := 0.0
	for i := range p {
		e := p.Edge(i)
		twice += e.A.Sub(p[0]).Cross(e.B.Sub(p[0]))
	}
	return float64(twice / 2)
}

// Contains reports whether the point lies inside p or on its border.
func (p Polygon) Contains(point Vec2) bool {
	inside := false
	for i := range p {
		e := p.Edge(i)
		side := e.B.Sub(e.A).Cross(point.Sub(e.A))
		if side == 0 && Bounds(e.A, e.B).Contains(point) {
			return true
		}
		// Count the sides that a ray to the right crosses.
		if rises := e.B.Y > point.Y; rises != (e.A.Y > point.Y) && rises == (side > 0) {
			inside = !inside
		}
	}
	return inside
}

// Touches reports whether p and q share a point: their edges meet, or one lies
// wholly inside the other.
func (p Polygon) Touches(q Polygon) bool {
	if len(p) == 0 || len(q) == 0 {
		return false
	}
	for i := range p {
		for j := range q {
			if p.Edge(i).Touches(q.Edge(j)) {
				return true
			}
		}
	}
	return p.Contains(q[0]) || q.Contains(p[0])
}
