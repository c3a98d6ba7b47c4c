package geom

// Rect is an axis-aligned rectangle. It includes its border.
type Rect struct{ Min, Max Vec2 }

// Bounds returns the smallest Rect that holds the points, of which there must
// be at least one.
func Bounds(points ...Vec2) Rect {
	r := Rect{points[0], points[0]}
	for _, p := range points[1:] {
		// The built-in min and max are calls in WebAssembly; comparisons are not.
		if p.X < r.Min.X {
			r.Min.X = p.X
		} else if p.X > r.Max.X {
			r.Max.X = p.X
		}
		if p.Y < r.Min.Y {
			r.Min.Y = p.Y
		} else if p.Y > r.Max.Y {
			r.Max.Y = p.Y
		}
	}
	return r
}

// Grow returns r with a margin added on every side.
func (r Rect) Grow(margin float64) Rect {
	return Rect{Vec2{r.Min.X - margin, r.Min.Y - margin}, Vec2{r.Max.X + margin, r.Max.Y + margin}}
}

// Touches reports whether r and s share a point.
func (r Rect) Touches(s Rect) bool {
	return r.Min.X <= s.Max.X && s.Min.X <= r.Max.X && r.Min.Y <= s.Max.Y && s.Min.Y <= r.Max.Y
}

// Contains reports whether p lies in r.
func (r Rect) Contains(p Vec2) bool { return r.Touches(Rect{p, p}) }
