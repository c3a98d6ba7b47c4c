package geom

import "math"

// Quat is a quaternion. At length 1 it is a rotation, and Quat{W: 1} is none.
type Quat struct{ W, X, Y, Z float64 }

// Yaw returns the rotation by some degrees anticlockwise about z.
func Yaw(degrees float64) Quat {
	half := Direction(float64(degrees / 2))
	return Quat{W: half.X, Z: half.Y}
}

func (q Quat) vector() Vec3 { return Vec3{q.X, q.Y, q.Z} }

// Mul returns the rotation that is r followed by q.
func (q Quat) Mul(r Quat) Quat {
	v := q.vector().Cross(r.vector()).AddScaled(r.vector(), q.W).AddScaled(q.vector(), r.W)
	return Quat{float64(q.W*r.W) - q.vector().Dot(r.vector()), v.X, v.Y, v.Z}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{q.W, -q.X, -q.Y, -q.Z} }

// Len returns the length of q.
func (q Quat) Len() float64 { return math.Sqrt(float64(q.W*q.W) + q.vector().Dot(q.vector())) }

// Unit returns q at length 1. The zero quaternion becomes no rotation.
func (q Quat) Unit() Quat {
	length := q.Len()
	if length == 0 {
		return Quat{W: 1}
	}
	return Quat{q.W / length, q.X / length, q.Y / length, q.Z / length}
}

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	twice := q.vector().Cross(v).Scale(2)
	return v.AddScaled(twice, q.W).Add(q.vector().Cross(twice))
}

// Axes returns where q takes the x, y and z axes.
func (q Quat) Axes() (x, y, z Vec3) {
	v := q.vector()
	twice := v.Add(v)
	w, xs, ys, zz := twice.Scale(q.W), twice.Scale(q.X), twice.Scale(q.Y), float64(twice.Z*q.Z)
	return Vec3{1 - ys.Y - zz, xs.Y + w.Z, xs.Z - w.Y}, Vec3{xs.Y - w.Z, 1 - xs.X - zz, ys.Z + w.X}, Vec3{xs.Z + w.Y, ys.Z - w.X, 1 - xs.X - ys.Y}
}

// Turned returns q after a further small turn about the direction of radians, by
// its length. The error is of the fifth order in the angle.
func (q Quat) Turned(radians Vec3) Quat {
	// The vector part is the tangent of half the angle, to two terms.
	v := radians.Scale(0.5 + float64(radians.Dot(radians)*(1.0/24)))
	return Quat{1, v.X, v.Y, v.Z}.Mul(q).Unit()
}
