package formation

import (
	"math"

	"github.com/motionyard/motionyard/geom"
)

// limit allows the velocities v for which v·normal is at least bound.
type limit struct {
	normal geom.Vec2
	bound  float64
}

// nearestTo returns the velocity nearest to a wish within a top speed and the
// limits. One that cannot be kept together with those before it is dropped.
func (a *avoidance) nearestTo(wish geom.Vec2, top float64) geom.Vec2 {
	best, kept := atMost(wish, top), a.limits[:0]
	for _, l := range a.limits {
		if best.Dot(l.normal) < l.bound-1e-12 {
			onLine, possible := l.nearestOnLine(wish, top, kept)
			for _, share := range [...]float64{0.25, 0} {
				// A little of it, or as much as standing still would do, is better than none.
				if possible || l.bound <= 0 {
					break
				}
				if l.bound, onLine, possible = float64(l.bound*share), best, true; best.Dot(l.normal) < l.bound {
					onLine, possible = l.nearestOnLine(wish, top, kept)
				}
			}
			if !possible {
				continue
			}
			best = onLine
		}
		kept = append(kept, l)
	}
	return atMost(best, top)
}

// nearestOnLine looks only at the velocities that just keep the limit.
func (l limit) nearestOnLine(wish geom.Vec2, top float64, others []limit) (geom.Vec2, bool) {
	if math.Abs(l.bound) > top {
		return geom.Vec2{}, false
	}
	foot, along := l.normal.Scale(l.bound), l.normal.Left()
	high := math.Sqrt(float64(top*top) - float64(l.bound*l.bound))
	low := -high
	for _, other := range others {
		switch rate, short := along.Dot(other.normal), other.bound-foot.Dot(other.normal); {
		case rate > 1e-9:
			if short/rate > low {
				low = short / rate
			}
		case rate < -1e-9:
			if short/rate < high {
				high = short / rate
			}
		case short > 1e-9:
			return geom.Vec2{}, false
		}
	}
	return foot.Add(along.Scale(clamp(wish.Dot(along), low, high))), low <= high+1e-9
}
