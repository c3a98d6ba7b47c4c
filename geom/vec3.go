package geom

// Vec3 is a point or a direction in space. Z points out of the ground.
type Vec3 struct{ X, Y, Z float64 }

// WithZ lifts v to the height z.
func (v Vec2) WithZ(z float64) Vec3 { return Vec3{v.X, v.Y, z} }
