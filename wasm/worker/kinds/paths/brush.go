package paths

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
	"github.com/motionyard/motionyard/planner/grid"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/wasm/wire"
)

// brush belongs to the page, not to the scene.
type brush struct {
	Cost float64 `json:"cost" label:"Cost to paint" default:"3" range:"1.5..20" slider:"1.5..10/0.5" help:"How many times longer the ground that you paint next takes to cross."`
}

// dab returns the side of the squares that the brush paints: whole cells, and large enough to see at this zoom.
func (k *kind) dab() float64 {
	const least = 24 // pixels
	metres := k.View.Ground(k.World(), geom.Vec2{}).Dist(k.View.Ground(k.World(), geom.Vec2{X: least}))
	side := k.World().Search().Side()
	return side * max(1, math.Ceil(metres/side))
}

func (k *kind) squareAt(pixel geom.Vec2) (square [2]int, inWorld bool) {
	at, side := k.View.Ground(k.World(), pixel), k.dab()
	if !(geom.Rect{Max: k.World().Walls().Size()}).Contains(at) {
		return square, false
	}
	return [2]int{int(at.X / side), int(at.Y / side)}, true
}

func cornerOf(column, row int, side float64) geom.Vec2 {
	return geom.Vec2{X: float64(column), Y: float64(row)}.Scale(side)
}

func (k *kind) brushAt(pixel geom.Vec2) render.Target {
	square, inWorld := k.squareAt(pixel)
	if !inWorld {
		return render.Target{}
	}
	return render.Target{Shape: cornersOf(geom.Bounds(cornerOf(square[0], square[1], k.dab()), cornerOf(square[0]+1, square[1]+1, k.dab())))}
}

// aimBrush adds the squares that the pointer has passed since it was last heard of.
func (k *kind) aimBrush(s wire.Stroke) {
	const stride, most = 4, 2000 // pixels; samples
	before := k.follow(s)
	samples := min(math.Ceil(before.Dist(s.To)/stride), most)
	for i := 0.0; i <= samples; i++ {
		if square, inWorld := k.squareAt(before.Lerp(s.To, i/max(samples, 1))); inWorld {
			k.stroke.painted[square] = true
		}
	}
	cost := k.brush.Cost
	if s.Shift {
		cost = 1
	}
	k.View.Painting, k.View.Target = patchesOf(k.stroke.painted, k.dab(), cost), render.Target{}
}

// patchesOf joins squares into runs along each row, and equal runs of neighbouring rows into one, which keeps links short.
func patchesOf(squares map[[2]int]bool, side, cost float64) (patches []grid.Patch) {
	byRow := func(a, b [2]int) int { return cmp.Or(a[1]-b[1], a[0]-b[0]) }
	inOrder := slices.Collect(maps.Keys(squares))
	lists.Sort(inOrder, byRow)
	for _, first := range inOrder {
		column, row := first[0], first[1]
		if squares[[2]int{column - 1, row}] {
			continue
		}
		for squares[[2]int{column, row}] {
			column++
		}
		run := grid.Patch{From: cornerOf(first[0], row, side), To: cornerOf(column, row+1, side), Cost: cost}
		below := slices.IndexFunc(patches, func(p grid.Patch) bool {
			return p.From.X == run.From.X && p.To == geom.Vec2{X: run.To.X, Y: run.From.Y}
		})
		if below >= 0 {
			patches[below].To = run.To
		} else {
			patches = append(patches, run)
		}
	}
	return patches
}

func (k *kind) paint(s wire.Stroke) error {
	k.aimBrush(s)
	k.stroke = stroke{}
	patches, old := k.View.Painting, k.World().Settings().Rough
	switch {
	case len(patches) == 0:
		return errors.New("that is outside the world; drag over the ground")
	case s.Shift && slices.Equal(grid.Paint(old, patches), old):
		return errors.New("there is no rough ground there to erase")
	}
	return k.Command(engine.Command{Do: "paint", Rough: patches})
}
