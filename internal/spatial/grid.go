// Package spatial indexes geometry that does not move.
package spatial

import (
	"math"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
	"github.com/motionyard/motionyard/internal/lists"
)

// Grid finds the rectangles near a place. It never changes once built, so any
// number of goroutines may query it.
type Grid struct {
	origin     geom.Vec2
	cell       float64 // metres
	perMetre   float64
	cols, rows int
	starts     lists.Buckets // cell c holds items[starts[c]:starts[c+1]], row by row
	items      []int32
}

// NewGrid indexes boxes by their position in the slice.
func NewGrid(boxes []geom.Rect) *Grid {
	var all geom.Rect
	for i, box := range boxes {
		if i == 0 {
			all = box
		}
		all = geom.Bounds(all.Min, all.Max, box.Min, box.Max)
	}
	size := all.Max.Sub(all.Min)
	cells := float64(2*len(boxes) + 16)
	g := &Grid{origin: all.Min, cell: max(math.Sqrt(size.X*size.Y/cells), size.X/cells, size.Y/cells, 1e-3)}
	// Large boxes fill many cells; coarser cells keep the memory linear.
	for g.layOut(size); g.entries(boxes) > 16*len(boxes)+1024; g.layOut(size) {
		g.cell *= 2
	}

	g.starts = g.starts.Reset(g.cols * g.rows)
	for _, box := range boxes {
		g.eachCell(box, func(cell int) { g.starts.Count(cell) })
	}
	g.items = make([]int32, g.starts.Sum())
	for i, box := range boxes {
		g.eachCell(box, func(cell int) { g.items[g.starts.Place(cell)] = int32(i) })
	}
	return g
}

func (g *Grid) layOut(size geom.Vec2) {
	g.perMetre = 1 / g.cell
	g.cols, g.rows = int(size.X*g.perMetre)+1, int(size.Y*g.perMetre)+1
}

func (g *Grid) entries(boxes []geom.Rect) int {
	total := 0
	for _, box := range boxes {
		total += (g.col(box.Max.X) - g.col(box.Min.X) + 1) * (g.Row(box.Max.Y) - g.Row(box.Min.Y) + 1)
	}
	return total
}

func (g *Grid) eachCell(box geom.Rect, visit func(cell int)) {
	for row := g.Row(box.Min.Y); row <= g.Row(box.Max.Y); row++ {
		for col := g.col(box.Min.X); col <= g.col(box.Max.X); col++ {
			visit(row*g.cols + col)
		}
	}
}

func (g *Grid) col(x float64) int { return floats.Index((x-g.origin.X)*g.perMetre, g.cols) }

// Row returns the row of cells at the height y, or the nearest one.
func (g *Grid) Row(y float64) int { return floats.Index((y-g.origin.Y)*g.perMetre, g.rows) }

// InRow lists the boxes in one row's cells from left to right. A box appears
// once for each of those cells that it covers.
func (g *Grid) InRow(row int, left, right float64) []int32 {
	first := row * g.cols
	return g.items[g.starts[first+g.col(left)]:g.starts[first+g.col(right)+1]]
}
