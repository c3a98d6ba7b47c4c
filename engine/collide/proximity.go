package collide

import (
	"slices"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
)

// Proximity finds the points that are near each other, with the broad phase that
// bodies use. Its zero value is ready.
type Proximity struct {
	set     indexes
	spans   []span
	members []int32
	finder  worker
}

// Update indexes points of the plane, which may lie anywhere.
func (p *Proximity) Update(points []geom.Vec2, reach float64, method BroadPhase) {
	p.spans, p.members = lists.Resized(p.spans, len(points)), lists.Resized(p.members, len(points))
	if len(points) == 0 {
		return
	}
	all := geom.Bounds(points...).Grow(reach + weld)
	// The little more keeps rounding from parting two that are exactly reach apart.
	size, half := all.Max.Sub(all.Min), geom.Vec3{X: 1, Y: 1}.Scale(float64(0.5000001*reach)+weld/2)
	scale := newLattice(size.WithZ(0))
	for i, at := range points {
		box := geom.BoxAround(at.Sub(all.Min).WithZ(0), half)
		p.spans[i], p.members[i] = span{scale.corner(box.Min), scale.corner(box.Max)}, int32(i)
	}
	if p.set.octree.threshold == 0 {
		p.set.octree = octree{threshold: defaultThreshold, world: span{0, pack(laneMax, laneMax, 0)}}
	}
	p.set.use(method, p.members, p.spans)
}

// Pairs yields, in no order, each two points that are within reach, and a few more. It reports
// false, and yields none, if the points are so crowded that the pairs might fill the memory.
func (p *Proximity) Pairs(yield func(a, b int32)) bool {
	if len(p.members) == 0 || p.set.index != &p.set.grid || p.set.grid.dense() {
		return false
	}
	p.finder.pairs, p.finder.of = p.finder.pairs[:0], 1
	p.set.pairs(&p.finder)
	for _, pair := range p.finder.pairs {
		yield(pair.a, pair.b)
	}
	return true
}

// Near returns, in order, the points within reach of the i-th, itself and a few
// more. The next call reuses the list.
func (p *Proximity) Near(i int) []int32 {
	p.finder.found = p.finder.found[:0]
	p.set.query(&p.finder, p.spans[i])
	slices.Sort(p.finder.found)
	return p.finder.found
}
