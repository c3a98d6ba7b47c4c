package formation

import (
	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/spatial"
	"github.com/motionyard/motionyard/planner/nav"
)

// terrain is the walls as formations see them.
type terrain struct {
	*collide.Walls
	atlas *nav.Atlas
	edges *spatial.Edges
	// sizes has for each face the diagonal of the obstacle that it belongs to. A
	// formation flows round obstacles that are small beside it, and narrows for the rest.
	sizes []float64
}

// survey indexes the faces when units first need them.
func (t *terrain) survey() {
	if t.edges != nil {
		return
	}
	t.edges = spatial.NewEdges(t.Faces())
	all := t.edges.All
	t.sizes = make([]float64, len(all))
	var obstacle []int32
	for first := range int32(len(all)) {
		if t.sizes[first] != 0 {
			continue
		}
		box := all[first].Box
		obstacle, t.sizes[first] = append(obstacle[:0], first), 1
		for k := 0; k < len(obstacle); k++ {
			end := all[obstacle[k]].B
			box = geom.Bounds(box.Min, box.Max, end)
			t.eachNear(geom.Bounds(end).Grow(1e-6), func(i int32) {
				if t.sizes[i] == 0 && all[i].A.Dist(end) < 1e-5 {
					obstacle, t.sizes[i] = append(obstacle, i), 1
				}
			})
		}
		for _, i := range obstacle {
			t.sizes[i] = box.Min.Dist(box.Max)
		}
	}
}

// eachNear visits the faces whose bounds touch an area, some more than once.
func (t *terrain) eachNear(area geom.Rect, visit func(face int32)) {
	for row, last := t.edges.Row(area.Min.Y), t.edges.Row(area.Max.Y); row <= last; row++ {
		for _, i := range t.edges.InRow(row, area.Min.X, area.Max.X) {
			if t.edges.All[i].Box.Touches(area) {
				visit(i)
			}
		}
	}
}

// strip is a band across a line of march.
type strip struct {
	at, left     geom.Vec2 // left is a unit vector
	depth, reach float64   // half its depth along the march, and how far it is searched to each side
}

// room returns how far a strip is free to the right and to the left, ignoring
// obstacles up to a size.
func (t *terrain) room(s strip, ignored float64) (right, left float64) {
	right, left = s.reach, s.reach
	ahead, across := s.left.Left().Scale(-1), s.left.Scale(s.reach)
	t.eachNear(geom.Bounds(s.at.Add(across), s.at.Sub(across)).Grow(s.depth), func(i int32) {
		local := func(p geom.Vec2) geom.Vec2 { return geom.Vec2{X: p.Sub(s.at).Dot(ahead), Y: p.Sub(s.at).Dot(s.left)} }
		a, b := local(t.edges.All[i].A), local(t.edges.All[i].B)
		if a.X > b.X {
			a, b = b, a
		}
		if t.sizes[i] <= ignored || a.X > s.depth || b.X < -s.depth {
			return
		}
		low, high := a.Y, b.Y
		if a.X < -s.depth {
			low = a.Lerp(b, (-s.depth-a.X)/(b.X-a.X)).Y
		}
		if b.X > s.depth {
			high = a.Lerp(b, (s.depth-a.X)/(b.X-a.X)).Y
		}
		if low, high = min(low, high), max(low, high); high > 0 {
			left = min(left, max(low, 0))
		}
		if low < 0 {
			right = min(right, max(-high, 0))
		}
	})
	return right, left
}

// open reports whether only obstacles up to a size lie between two points.
func (t *terrain) open(a, b geom.Vec2, ignored float64) bool {
	open := true
	t.eachNear(geom.Bounds(a, b), func(i int32) {
		open = open && (t.sizes[i] <= ignored || !t.edges.All[i].Touches(geom.Segment{A: a, B: b}))
	})
	return open
}
