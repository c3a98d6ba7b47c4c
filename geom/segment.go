package geom

// Segment is the straight line from A to B, both included.
type Segment struct{ A, B Vec2 }

// Touches reports whether s and t share a point. That covers a proper crossing,
// a shared end, an end that rests on the other segment, and a collinear overlap.
func (s Segment) Touches(t Segment) bool {
	along, other := s.B.Sub(s.A), t.B.Sub(t.A)
	ta, tb := along.Cross(t.A.Sub(s.A)), along.Cross(t.B.Sub(s.A))
	if ta > 0 && tb > 0 || ta < 0 && tb < 0 {
		return false
	}
	sa, sb := other.Cross(s.A.Sub(t.A)), other.Cross(s.B.Sub(t.A))
	if sa > 0 && sb > 0 || sa < 0 && sb < 0 {
		return false
	}
	// Segments on one line pass both tests above however far apart they are.
	return Bounds(s.A, s.B).Touches(Bounds(t.A, t.B))
}

// Nearest returns the point of s that is closest to p.
func (s Segment) Nearest(p Vec2) Vec2 {
	along := s.B.Sub(s.A)
	reach, full := p.Sub(s.A).Dot(along), along.Dot(along)
	switch {
	case reach <= 0:
		return s.A
	case reach >= full:
		return s.B
	}
	return s.A.Add(along.Scale(reach / full))
}

// Dist returns the shortest distance between s and t.
func (s Segment) Dist(t Segment) float64 {
	if s.Touches(t) {
		return 0
	}
	return min(s.Nearest(t.A).Dist(t.A), s.Nearest(t.B).Dist(t.B), t.Nearest(s.A).Dist(s.A), t.Nearest(s.B).Dist(s.B))
}
