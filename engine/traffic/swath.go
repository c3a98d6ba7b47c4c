package traffic

import (
	"math"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
)

// swath is a standard car on its way from one pose to the next. It keeps the
// heading between the two, and is made larger to cover both.
type swath struct {
	at, move, facing geom.Vec2 // at is its middle
	length, width    float64   // halves
	reach            float64   // from at to all that it covers
	low, high        float64   // in z
	from, to         float64   // on its track
}

func (s *swath) set(from, to *pose, carWidth float64) {
	s.at, s.move, s.facing = from.at.Lerp(to.at, 0.5), to.at.Sub(from.at), from.facing.Add(to.facing).Unit()
	if s.facing == (geom.Vec2{}) {
		s.facing = from.facing.Left()
	}
	swing := math.Abs(from.facing.Cross(s.facing))
	s.length, s.width = float64((standardLength+float64(carWidth*swing))/2), float64((carWidth+float64(standardLength*swing))/2)
	s.reach = float64(s.move.Len()/2) + geom.Vec2{X: s.length, Y: s.width}.Len()
	s.low, s.high, s.from, s.to = floats.Lesser(from.z, to.z), floats.Greater(from.z, to.z), from.s, to.s
}

func (s *swath) isNear(t *swath) bool {
	apart, reach := t.at.Sub(s.at), s.reach+t.reach
	return apart.Dot(apart) < reach*reach && s.low < t.high+headroom && t.low < s.high+headroom
}

// slab says that two cars overlap along one axis while |apart + u·byU + v·byV| < reach,
// where u and v run from -½ to ½ along their swaths.
type slab struct{ apart, byU, byV, reach float64 }

// slabs fills in those of the cars' four sides, and reports whether each can hold.
func (s *swath) slabs(t *swath, into *[4]slab) bool {
	apart, cos, sin := t.at.Sub(s.at), math.Abs(s.facing.Dot(t.facing)), math.Abs(s.facing.Cross(t.facing))
	along := func(k int, axis geom.Vec2, reach float64) bool {
		into[k] = slab{apart.Dot(axis), -s.move.Dot(axis), t.move.Dot(axis), reach}
		return math.Abs(into[k].apart) < reach+float64(0.5*(math.Abs(into[k].byU)+math.Abs(into[k].byV)))
	}
	return along(0, s.facing.Left(), s.width+float64(t.length*sin)+float64(t.width*cos)) &&
		along(1, t.facing.Left(), t.width+float64(s.length*sin)+float64(s.width*cos)) &&
		along(2, s.facing, s.length+float64(t.length*cos)+float64(t.width*sin)) &&
		along(3, t.facing, t.length+float64(s.length*cos)+float64(s.width*sin))
}

// region is a convex polygon of points (u, v).
type region struct {
	corners [12]geom.Vec2
	count   int
}

// clip keeps the part where normal · point is below a limit.
func (r *region) clip(normal geom.Vec2, limit float64) {
	old, kept := r.corners, 0
	from := old[max(r.count-1, 0)]
	for _, to := range old[:r.count] {
		before, after := from.Dot(normal)-limit, to.Dot(normal)-limit
		if (before < 0) != (after < 0) && kept < len(old) {
			r.corners[kept], kept = from.Lerp(to, before/(before-after)), kept+1
		}
		if from = to; after < 0 && kept < len(old) {
			r.corners[kept], kept = to, kept+1
		}
	}
	r.count = kept
}

// overlap returns exactly where on two swaths all the slabs hold.
func (s *swath) overlap(t *swath, slabs *[4]slab) (o overlap, found bool) {
	r := region{count: 4}
	copy(r.corners[:], []geom.Vec2{{X: -0.5, Y: -0.5}, {X: 0.5, Y: -0.5}, {X: 0.5, Y: 0.5}, {X: -0.5, Y: 0.5}})
	for _, sl := range slabs {
		spread := float64(0.5 * (math.Abs(sl.byU) + math.Abs(sl.byV)))
		if sl.apart+spread > sl.reach {
			r.clip(geom.Vec2{X: sl.byU, Y: sl.byV}, sl.reach-sl.apart)
		}
		if spread-sl.apart > sl.reach {
			r.clip(geom.Vec2{X: -sl.byU, Y: -sl.byV}, sl.reach+sl.apart)
		}
	}
	for i, p := range r.corners[:r.count] {
		a, b := s.from+float64((p.X+0.5)*(s.to-s.from)), t.from+float64((p.Y+0.5)*(t.to-t.from))
		if point := (overlap{0, a, a, b, b, a - b, b - a}); i == 0 {
			o = point
		} else {
			o.include(&point)
		}
	}
	return o, r.count > 0
}
