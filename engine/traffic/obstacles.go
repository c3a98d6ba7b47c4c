package traffic

import (
	"math"

	"github.com/motionyard/motionyard/geom"
)

// block is an obstacle on a way.
type block struct {
	at, radius span
	id         string
}

// placeBlocks tells each way what stands on it.
func (s *System) placeBlocks() {
	const beside = 0.3 // metres that a car wants between its side and an obstacle
	for _, w := range s.blocked {
		w.blocks = w.blocks[:0]
	}
	s.blocked, s.others = s.blocked[:0], s.obstacles(s.others[:0])
	tracks := &s.net.tracks
	for _, o := range s.others {
		for i := range tracks.near(geom.Bounds(o.At).Grow(o.Radius)) {
			t, p := &tracks.all[tracks.chunks[i].track], tracks.chunks[i].run.nearest(o.At)
			along, across := o.At.Sub(p.at).Dot(p.facing), o.At.Sub(p.at).Cross(p.facing)
			if math.Abs(across) > o.Radius+standardWidth/2+beside || math.Abs(along) > o.Radius+beside || math.Abs(p.z) >= headroom {
				continue
			}
			if len(t.blocks) == 0 {
				s.blocked = append(s.blocked, t.way)
			}
			t.blocks = append(t.blocks, block{spanOf(p.s + along), spanOf(o.Radius), o.ID})
		}
	}
}

// roomToObstacle returns how far a car can go before the first one within reach.
// It drives on past one that is already beside it.
func (c *car) roomToObstacle(reach span) (room span, id string) {
	const keep, widest = metre, 100 * metre
	room = far
	for w, origin := range c.ways {
		if origin-c.front > reach+widest {
			break
		}
		for _, b := range w.blocks {
			if ahead := origin + b.at - c.front; ahead+b.radius > 0 && ahead-b.radius-keep < room {
				room, id = ahead-b.radius-keep, b.id
			}
		}
	}
	return room, id
}
