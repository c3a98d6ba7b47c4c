// Package geom is the arithmetic of the simulation: vectors, polygons,
// trigonometry and random streams that give the same bits on every platform.
//
// A product that may feed a sum is written float64(a*b). The conversion forces
// a rounding, which keeps the compiler from fusing the two operations on
// processors that can.
package geom

import "math"

// Vec2 is a point or a direction in the plane. Y points up the screen.
type Vec2 struct{ X, Y float64 }

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Scale returns v times s.
func (v Vec2) Scale(s float64) Vec2 { return Vec2{float64(v.X * s), float64(v.Y * s)} }

// Dot returns the dot product.
func (v Vec2) Dot(w Vec2) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross is positive when w points to the left of v.
func (v Vec2) Cross(w Vec2) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Len returns the length of v.
func (v Vec2) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance from v to w.
func (v Vec2) Dist(w Vec2) float64 { return v.Sub(w).Len() }

// Left returns v turned a quarter anticlockwise.
func (v Vec2) Left() Vec2 { return Vec2{-v.Y, v.X} }

// Unit returns v at length 1. The zero vector stays zero.
func (v Vec2) Unit() Vec2 {
	length := v.Len()
	if length == 0 {
		return Vec2{}
	}
	return Vec2{v.X / length, v.Y / length}
}

// Rotate turns v by the angle from +x to the unit vector facing.
func (v Vec2) Rotate(facing Vec2) Vec2 {
	return Vec2{float64(v.X*facing.X) - float64(v.Y*facing.Y), float64(v.X*facing.Y) + float64(v.Y*facing.X)}
}

// Lerp returns the point a share t of the way from v to w.
func (v Vec2) Lerp(w Vec2, t float64) Vec2 { return v.Add(w.Sub(v).Scale(t)) }
