package kit

import (
	"math"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
)

// Pile finds shapes that stand on top of each other, since the work of a step
// grows with the square of their number.
type Pile struct {
	most, pairs int
	cells       map[[4]int32]int32
}

// NewPile allows as many pairs in all as there are among most shapes on one point.
func NewPile(most int) *Pile { return &Pile{most: most, cells: map[[4]int32]int32{}} }

// Add takes a shape's centre, and the distance from there to its nearest side.
// Only shapes of about one size count against each other.
func (p *Pile) Add(at geom.Vec3, core float64) error {
	_, exponent := math.Frexp(core)
	key := [4]int32{3: int32(exponent)}
	for axis, n := range at.Array() {
		key[axis] = int32(max(-2e9, min(math.Floor(math.Ldexp(n, 1-exponent)), 2e9)))
	}
	p.pairs += int(p.cells[key])
	if p.cells[key]++; p.pairs > p.most*(p.most-1)/2 {
		return sim.NoRoom("too many would stand on top of each other, as at (%.6g, %.6g); the limit is %d on one point, so spread them out", at.X, at.Y, p.most)
	}
	return nil
}
