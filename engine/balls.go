package engine

import (
	"math"
	"slices"

	"github.com/motionyard/motionyard/geom"
)

type ball struct {
	at    geom.Vec3
	reach float64
}

// ballIndex finds the balls near another, however much their sizes differ. It has a grid for each size.
type ballIndex []ballGrid

type ballGrid struct {
	cell  float64 // a power of two, at least as wide as its balls
	cells map[[3]int32][]int32
	all   []int32
}

func (g *ballGrid) cellOf(at geom.Vec3) (key [3]int32) {
	for axis, n := range at.Array() {
		key[axis] = int32(max(-1e9, min(math.Floor(n/g.cell), 1e9)))
	}
	return key
}

// add notes a ball under a number.
func (x *ballIndex) add(b ball, number int) {
	_, exponent := math.Frexp(max(2*b.reach, 1e-3))
	cell := math.Ldexp(1, exponent)
	i := slices.IndexFunc(*x, func(g ballGrid) bool { return g.cell == cell })
	if i < 0 {
		i, *x = len(*x), append(*x, ballGrid{cell: cell, cells: map[[3]int32][]int32{}})
	}
	g := &(*x)[i]
	key := g.cellOf(b.at)
	g.cells[key], g.all = append(g.cells[key], int32(number)), append(g.all, int32(number))
}

// any reports whether touches is true for one of the balls that may overlap b.
func (x ballIndex) any(b ball, flat bool, touches func(number int32) bool) bool {
	return slices.ContainsFunc(x, func(g ballGrid) bool {
		reach := b.reach + float64(g.cell/2)
		around := geom.Vec3{X: reach, Y: reach, Z: reach}
		if flat {
			around.Z = 0
		}
		low, high := g.cellOf(b.at.Sub(around)), g.cellOf(b.at.Add(around))
		if float64(high[0]-low[0]+1)*float64(high[1]-low[1]+1)*float64(high[2]-low[2]+1) > float64(len(g.all)) {
			return slices.ContainsFunc(g.all, touches)
		}
		for key := low; key[2] <= high[2]; key[2]++ {
			for key[1] = low[1]; key[1] <= high[1]; key[1]++ {
				for key[0] = low[0]; key[0] <= high[0]; key[0]++ {
					if slices.ContainsFunc(g.cells[key], touches) {
						return true
					}
				}
			}
		}
		return false
	})
}
