package nav

import (
	"math"
	"slices"

	"github.com/motionyard/motionyard/geom"
)

// Trace is the search behind a route, node by node.
type Trace struct {
	Route []geom.Vec2  // as Route gives it; nil if there is no way
	Start geom.Polygon // the start's trapezoid, which is seen before any node
	// Seen has, for each node taken from the queue, the ground that it looked across.
	// That is none for the goal, and for a node whose corner has since been reached sooner.
	Seen [][]geom.Polygon

	roots []int32 // the turn of each node
	turns []turn
}

// Trace searches as Route does, and keeps what it did.
func (m *Mesh) Trace(from, to geom.Vec2) *Trace {
	t, s := &Trace{}, &m.search
	s.watch = func(c cone) { t.Seen, t.roots = append(t.Seen, m.seen(c)), append(t.roots, c.turn) }
	t.Route, _ = m.Route(nil, from, to)
	s.watch, t.turns = nil, slices.Clone(s.turns)
	if _, cell := m.nearest(from, Anywhere); cell != none {
		outline := m.cells[cell].outline()
		t.Start = outline[:]
	}
	return t
}

// Way returns the path from the start to the corner that a node looks from.
func (t *Trace) Way(node int) (way []geom.Vec2) {
	for i := t.roots[node]; i != none; i = t.turns[i].previous {
		way = append(way, t.turns[i].at)
	}
	slices.Reverse(way)
	return way
}

func (m *Mesh) seen(c cone) (ground []geom.Polygon) {
	root := m.search.turns[c.turn]
	switch {
	case m.search.outdone(root), c.cell == arrival:
		return nil
	case c.cell == upright:
		for _, cell := range m.portals[m.corners[root.corner].portal].cells {
			outline := m.cells[cell].outline()
			ground = append(ground, outline[:])
		}
		return ground
	}
	outline := m.cells[c.cell].outline()
	part := geom.Polygon(outline[:])
	above := func(p geom.Vec2, slope float64) float64 {
		return p.Y - root.at.Y - float64(slope*math.Abs(p.X-root.at.X))
	}
	if c.low > -unbounded {
		part = clip(part, func(p geom.Vec2) float64 { return above(p, c.low) })
	}
	if c.high < unbounded {
		part = clip(part, func(p geom.Vec2) float64 { return -above(p, c.high) })
	}
	if len(part) < 3 {
		return nil
	}
	return []geom.Polygon{part}
}

// clip returns the part of a convex polygon where a linear function is not negative.
func clip(polygon geom.Polygon, height func(geom.Vec2) float64) (kept geom.Polygon) {
	for i := range polygon {
		edge := polygon.Edge(i)
		a, b := height(edge.A), height(edge.B)
		if a >= 0 {
			kept = append(kept, edge.A)
		}
		if (a < 0) != (b < 0) {
			kept = append(kept, edge.A.Lerp(edge.B, a/(a-b)))
		}
	}
	return kept
}
