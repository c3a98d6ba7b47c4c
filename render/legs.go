package render

import (
	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/geom"
)

// legs remembers where each formation set out from and what for, by its id. The
// world keeps only the way that is still ahead.
type legs struct{ now, spare map[int]geom.Segment }

func (l *legs) observe(world *engine.World) {
	if l.now == nil {
		l.now, l.spare = map[int]geom.Segment{}, map[int]geom.Segment{}
	}
	clear(l.spare)
	for f := range world.Units().Formations() {
		leg, known := l.now[f.ID]
		if n := len(f.Route); n > 0 && (!known || f.Route[n-1] != leg.B) {
			leg, known = geom.Segment{A: f.At, B: f.Route[n-1]}, true
		}
		if known {
			l.spare[f.ID] = leg
		}
	}
	l.now, l.spare = l.spare, l.now
}

// Leg returns the ends of the march that a formation is on, or made last. It
// returns false if the formation has not been seen to march.
func (r *Renderer) Leg(world *engine.World, formation int) (geom.Segment, bool) {
	r.legs.observe(world)
	leg, known := r.legs.now[formation]
	return leg, known
}
