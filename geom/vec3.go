package geom

import "math"

// Vec3 is a point or a direction in space. Z points out of the ground.
type Vec3 struct{ X, Y, Z float64 }

// WithZ lifts v to the height z.
func (v Vec2) WithZ(z float64) Vec3 { return Vec3{v.X, v.Y, z} }

// XY returns v as seen from above.
func (v Vec3) XY() Vec2 { return Vec2{v.X, v.Y} }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v times s.
func (v Vec3) Scale(s float64) Vec3 {
	return Vec3{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)}
}

// AddScaled returns v + w times s.
func (v Vec3) AddScaled(w Vec3, s float64) Vec3 {
	return Vec3{v.X + float64(w.X*s), v.Y + float64(w.Y*s), v.Z + float64(w.Z*s)}
}

// Dot returns the dot product.
func (v Vec3) Dot(w Vec3) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Cross returns the cross product.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{float64(v.Y*w.Z) - float64(v.Z*w.Y), float64(v.Z*w.X) - float64(v.X*w.Z), float64(v.X*w.Y) - float64(v.Y*w.X)}
}

// Len returns the length of v.
func (v Vec3) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v at length 1. The zero vector stays zero.
func (v Vec3) Unit() Vec3 {
	length := v.Len()
	if length == 0 {
		return Vec3{}
	}
	return Vec3{v.X / length, v.Y / length, v.Z / length}
}

// Lerp returns the point a share t of the way from v to w.
func (v Vec3) Lerp(w Vec3, t float64) Vec3 { return v.AddScaled(w.Sub(v), t) }

// Array returns x, y and z, for code that loops over the axes.
func (v Vec3) Array() [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// Box is an axis-aligned box. It includes its surface.
type Box struct{ Min, Max Vec3 }

// BoxAround returns the box that reaches half from a centre along each axis.
func BoxAround(centre, half Vec3) Box { return Box{centre.Sub(half), centre.Add(half)} }

// Touches reports whether b and c share a point.
func (b *Box) Touches(c *Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y && b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}

// Sweep stretches b to cover a move.
func (b *Box) Sweep(move Vec3) {
	// Without branches, which a gas would mispredict half the time.
	ahead := Vec3{math.Abs(move.X), math.Abs(move.Y), math.Abs(move.Z)}
	b.Min, b.Max = b.Min.AddScaled(move.Sub(ahead), 0.5), b.Max.AddScaled(move.Add(ahead), 0.5)
}
