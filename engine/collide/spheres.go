package collide

import (
	"math"

	"github.com/motionyard/motionyard/geom"
)

// spheresMeet reports whether two spheres are within a margin of each other now,
// or touch during their relative travel, and at what share of it they do.
func spheresMeet(between, travel geom.Vec3, radii, margin float64) (when float64, near bool) {
	squared := between.Dot(between)
	excess, approach := squared-float64(radii*radii), -between.Dot(travel)
	if excess > 0 && approach > 0 {
		if discriminant := float64(approach*approach) - float64(travel.Dot(travel)*excess); discriminant >= 0 {
			if when = excess / (approach + math.Sqrt(discriminant)); when <= 1 {
				return when, true
			}
		}
	}
	return 0, squared <= (radii+margin)*(radii+margin)
}

func (c *contact) ofSpheres(between, travel geom.Vec3, when, radiusA, radiusB float64, flat bool) {
	c.between = between.AddScaled(travel, when)
	distance := c.between.Len()
	if distance > 1e-12 {
		c.normal = c.between.Scale(1 / distance)
	} else if random := geom.Rand(c.key()); flat {
		// With one centre any way out will do, and many on one point need many ways.
		c.normal = geom.Direction(random.Between(0, 360)).WithZ(0)
	} else {
		c.normal = random.Direction()
	}
	gap := distance - radiusA - radiusB
	c.add(c.normal.Scale(radiusA+float64(gap/2)), gap-float64(travel.Dot(c.normal)*when))
}

// distance returns how far a point is from the surface of a box or an outline,
// negative inside it, and the way out.
func (s *solid) distance(p geom.Vec3, flat bool) (float64, geom.Vec3) {
	if flat {
		distance, outward := s.outline.distance(p.XY())
		return distance, outward.WithZ(0)
	}
	var outside geom.Vec3
	shallowest, way := math.Inf(-1), geom.Vec3{}
	for i, half := range s.half.Array() {
		axis := s.axes[i]
		along := p.Dot(axis)
		if along < 0 {
			axis, along = axis.Scale(-1), -along
		}
		if along > half {
			outside = outside.AddScaled(axis, along-half)
		}
		if along-half > shallowest {
			shallowest, way = along-half, axis
		}
	}
	if distance := outside.Len(); distance > 1e-12 {
		return distance, outside.Scale(1 / distance)
	}
	return shallowest, way
}
