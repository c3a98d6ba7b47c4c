package nav

import (
	"cmp"
	"math"
	"slices"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/spatial"
)

// snap rounds to about a micrometre, so that faces which meet share their very
// bits. Whole numbers and their halves stay as they are.
func snap(p geom.Vec2) geom.Vec2 {
	const steps = 1 << 20
	p = p.Scale(steps)
	return geom.Vec2{X: math.Floor(p.X + 0.5), Y: math.Floor(p.Y + 0.5)}.Scale(1.0 / steps)
}

// crossing is a face that the sweep line is passing.
type crossing struct {
	*line
	isFloor bool
	height  float64 // in the middle of the current slab
	cell    int32   // the open one above it, or none
	id      int
}

// sweep moves a vertical line from west to east. Between two corners, the ground
// from a floor up to the next ceiling is a cell, which goes on for as long as
// those two stay neighbours.
func sweep(faces []geom.Segment) *Mesh {
	var waiting, active []crossing
	var stops []float64
	for id, face := range faces {
		a, b := snap(face.A), snap(face.B)
		if a.X < b.X {
			waiting = append(waiting, crossing{&line{a, b}, true, 0, none, id})
		} else if b.X < a.X {
			waiting = append(waiting, crossing{&line{b, a}, false, 0, none, id})
		}
		stops = append(stops, a.X, b.X)
	}
	slices.SortFunc(waiting, func(p, q crossing) int { return cmp.Or(cmp.Compare(p.a.X, q.a.X), p.id-q.id) })
	slices.Sort(stops)
	stops = slices.Compact(stops)

	m := &Mesh{}
	var open, before []int32 // cells, from the lowest up
	for k, x := range stops {
		active = slices.DeleteFunc(active, func(c crossing) bool { return c.b.X <= x })
		for len(waiting) > 0 && waiting[0].a.X == x {
			active, waiting = append(active, waiting[0]), waiting[1:]
		}
		for i := range active {
			active[i].height = active[i].at(float64((x + stops[k+1]) / 2))
		}
		slices.SortFunc(active, func(p, q crossing) int { return cmp.Or(cmp.Compare(p.height, q.height), p.id-q.id) })

		open, before = before[:0], open
		firstNew := int32(len(m.cells))
		for i := range active {
			c := &active[i]
			if !c.isFloor || i+1 == len(active) || active[i+1].isFloor {
				c.cell = none
				continue
			}
			if c.cell == none || m.cells[c.cell].ceiling != active[i+1].line {
				c.cell = int32(len(m.cells))
				m.cells = append(m.cells, cell{x: [2]float64{x}, floor: c.line, ceiling: active[i+1].line, region: none})
			}
			m.cells[c.cell].x[east], open = stops[k+1], append(open, c.cell)
		}
		before = slices.DeleteFunc(before, func(i int32) bool { return m.cells[i].x[east] > x })
		m.connect(x, before, stretch{firstNew, int32(len(m.cells))})
	}
	m.findRegions()
	boxes := make([]geom.Rect, len(m.cells))
	for i := range m.cells {
		outline := m.cells[i].outline()
		boxes[i] = geom.Bounds(outline[:]...).Grow(slack)
	}
	m.near = spatial.NewGrid(boxes)
	return m
}

// connect adds the portals at x between the cells that end and those that begin there.
func (m *Mesh) connect(x float64, ending []int32, beginning stretch) {
	const narrowest = 1e-7
	below := int32(none) // the last corner with a straight way up to here
	for first := len(m.portals); len(ending) > 0 && beginning.from < beginning.to; {
		w, e := &m.cells[ending[0]], &m.cells[beginning.from]
		floors, ceilings := [2]float64{w.floor.at(x), e.floor.at(x)}, [2]float64{w.ceiling.at(x), e.ceiling.at(x)}
		p := portal{x, max(floors[west], floors[east]), min(ceilings[west], ceilings[east]), [2]int32{ending[0], beginning.from}, [2]int32{none, none}}
		if id := int32(len(m.portals)); p.high-p.low > narrowest {
			// Two portals are in sight of each other if they lie on the side of one cell.
			if int(id) > first && m.portals[id-1].cells[west] != p.cells[west] && m.portals[id-1].cells[east] != p.cells[east] {
				below = none
			}
			if floors[west] != floors[east] || e.floor.slope() < w.floor.slope() {
				below = m.addCorner(geom.Vec2{X: x, Y: p.low}, id, below)
				p.ends[0] = below
			}
			if ceilings[west] != ceilings[east] || e.ceiling.slope() > w.ceiling.slope() {
				below = m.addCorner(geom.Vec2{X: x, Y: p.high}, id, below)
				p.ends[1] = below
			}
			m.portals = append(m.portals, p)
			w.portals[east].include(id)
			e.portals[west].include(id)
		}
		if ceilings[west] < ceilings[east] {
			ending = ending[1:]
		} else {
			beginning.from++
		}
	}
}

func (s *stretch) include(next int32) {
	if s.from == s.to {
		s.from = next
	}
	s.to = next + 1
}

func (m *Mesh) addCorner(at geom.Vec2, portal, below int32) int32 {
	id := int32(len(m.corners))
	if m.corners = append(m.corners, corner{at, portal, [2]int32{below, none}}); below != none {
		m.corners[below].next[1] = id
	}
	return id
}

func (m *Mesh) findRegions() {
	var pending []int32
	for first := range int32(len(m.cells)) {
		for pending = append(pending, first); len(pending) > 0; {
			c := &m.cells[pending[len(pending)-1]]
			if pending = pending[:len(pending)-1]; c.region != none {
				continue
			}
			c.region = first
			for side, portals := range c.portals {
				for _, p := range m.portals[portals.from:portals.to] {
					pending = append(pending, p.cells[side])
				}
			}
		}
	}
}
