package formation

import (
	"math"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
)

// mostMeasured is how many units, taken evenly from a larger flock, stand for its spacing.
const mostMeasured = 1000

// flockMetrics adds the figures of the units that have behaviours, if there are any.
func (s *System) flockMetrics(m sim.Metrics) {
	if !s.anySteers {
		return
	}
	ways, count := geom.Vec2{}, 0
	for i := range s.units {
		if u := &s.units[i]; u.steerer != nil {
			ways, count = ways.Add(u.velocity.Unit()), count+1
		}
	}
	m["flock.order"] = min(1, ways.Len()/float64(count))
	if len(s.units) < 2 {
		return
	}
	s.crowd.gather(s.units, nil, nil, s.fastest, s.host.Clock.DT()) // as the next step does again
	stride, seen := (count+mostMeasured-1)/mostMeasured, 0
	var metres, measured float64
	for i := range s.units {
		if s.units[i].steerer == nil {
			continue
		}
		if seen++; seen%stride == 0 {
			metres, measured = metres+s.toNearest(int32(i)), measured+1
		}
	}
	m["flock.spacing"] = metres / measured
}

// toNearest returns the metres from a unit's centre to that of the nearest other, of which there must be one.
func (s *System) toNearest(i int32) float64 {
	u, a, least := &s.units[i], &s.avoidance, math.Inf(1)
	for reach := 1 / s.crowd.perMetre; math.IsInf(least, 1); reach *= 2 {
		a.neighbours = s.crowd.near(a.neighbours, u, i, reach)
		for _, place := range a.neighbours {
			least = min(least, s.crowd.centres[place].Dist(u.at))
		}
	}
	return least
}
