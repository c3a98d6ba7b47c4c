// Package grid is the textbook A* on a square lattice, with eight neighbours. No
// agent moves by it: it is there to be compared with package nav.
package grid

import (
	"math"
	"slices"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/heap"
)

// mostPoints bounds a search's time and memory.
const mostPoints = 1 << 18

// Lattice is points a Spacing apart, from the origin on.
type Lattice struct {
	Spacing       float64 // metres
	Columns, Rows int
}

// Over returns a lattice that covers a size. It doubles the spacing, which must
// be positive, until there are at most 262,144 points.
func Over(size geom.Vec2, spacing float64) Lattice {
	for {
		columns, rows := math.Ceil(size.X/spacing)+1, math.Ceil(size.Y/spacing)+1
		if columns*rows <= mostPoints {
			return Lattice{spacing, int(columns), int(rows)}
		}
		spacing += spacing
	}
}

// At returns the point in a column and a row.
func (l Lattice) At(column, row int) geom.Vec2 {
	return geom.Vec2{X: float64(column), Y: float64(row)}.Scale(l.Spacing)
}

func (l Lattice) point(i int32) geom.Vec2 { return l.At(int(i)%l.Columns, int(i)/l.Columns) }

// around returns the corners of the square that holds a place.
func (l Lattice) around(p geom.Vec2) [4]int32 {
	column := int32(max(0, min(p.X/l.Spacing, float64(l.Columns-2))))
	row := int32(max(0, min(p.Y/l.Spacing, float64(l.Rows-2))))
	first, above := row*int32(l.Columns)+column, int32(l.Columns)
	return [4]int32{first, first + 1, first + above, first + above + 1}
}

// Trace is a finished search.
type Trace struct {
	Lattice
	Route []geom.Vec2 // leaves out the start and ends with the goal; nil if there is no way

	from, to geom.Vec2
	points   []point // by row, then column; the goal is one more, at the end
	order    []int32 // the points as they were expanded
}

type point struct {
	cost   float64 // metres from the start
	parent int32
	rank   int32 // its place in the order, from 1; 0 if it was never expanded
}

// start is the parent of the points that the start is joined to.
const start = -1

// Search finds the shortest way along the lattice by the moves that open allows.
// Each end is joined to the corners of the square that holds it.
func (l Lattice) Search(from, to geom.Vec2, open func(a, b geom.Vec2) bool) *Trace {
	goal, exits := int32(l.Columns*l.Rows), l.around(to)
	t := &Trace{Lattice: l, from: from, to: to, points: make([]point, goal+1)}
	for i := range t.points {
		t.points[i].cost = math.Inf(1)
	}
	var queue heap.Queue
	reach := func(next, parent int32, cost float64) {
		a, b := t.place(parent), t.place(next)
		if p := &t.points[next]; p.rank == 0 && cost+a.Dist(b) < p.cost && open(a, b) {
			p.cost, p.parent = cost+a.Dist(b), parent
			queue.Push(p.cost+t.estimate(next, exits), next)
		}
	}
	for _, entry := range l.around(from) {
		reach(entry, start, 0)
	}
	for queue.Len() > 0 {
		_, i := queue.Pop()
		p := &t.points[i]
		if p.rank != 0 {
			continue // an entry that a shorter way has overtaken
		}
		t.order = append(t.order, i)
		if p.rank = int32(len(t.order)); i == goal {
			t.Route = t.Way(len(t.order) - 1)[1:]
			break
		}
		if slices.Contains(exits[:], i) {
			reach(goal, i, p.cost)
		}
		column, row := int(i)%l.Columns, int(i)/l.Columns
		for y := max(row-1, 0); y <= min(row+1, l.Rows-1); y++ {
			for x := max(column-1, 0); x <= min(column+1, l.Columns-1); x++ {
				reach(int32(y*l.Columns+x), i, p.cost)
			}
		}
	}
	return t
}

func (t *Trace) place(i int32) geom.Vec2 {
	switch int(i) {
	case start:
		return t.from
	case len(t.points) - 1:
		return t.to
	}
	return t.point(i)
}

// estimate returns the octile distance to the goal by its best exit: the exact
// cost if there were no walls, which is the strongest fair estimate.
func (t *Trace) estimate(i int32, exits [4]int32) float64 {
	if int(i) == len(t.points)-1 {
		return 0
	}
	least := math.Inf(1)
	for _, exit := range exits {
		apart := t.point(exit).Sub(t.point(i))
		x, y := math.Abs(apart.X), math.Abs(apart.Y)
		least = min(least, max(x, y)+float64((math.Sqrt2-1)*min(x, y))+t.point(exit).Dist(t.to))
	}
	return least
}

// Expanded returns how many nodes the search expanded, the goal among them.
func (t *Trace) Expanded() int { return len(t.order) }

// Among reports whether a point was among the first nodes to be expanded.
func (t *Trace) Among(column, row, nodes int) bool {
	rank := int(t.points[row*t.Columns+column].rank)
	return rank != 0 && rank <= nodes
}

// Way returns the path from the start to a node, counted from 0 in the order of expansion.
func (t *Trace) Way(node int) []geom.Vec2 {
	var way []geom.Vec2
	for i := t.order[node]; i != start; i = t.points[i].parent {
		way = append(way, t.place(i))
	}
	way = append(way, t.from)
	slices.Reverse(way)
	return way
}
