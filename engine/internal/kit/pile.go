package kit

import (
	"math"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// CheckApart refuses a batch whose shapes stand on top of each other, since the work of a step
// grows with the square of their number. It allows as many pairs in all as there are among most
// shapes on one point, and returns the index of the shape that is too many. shape gives a centre,
// and the distance from there to the nearest side; only shapes of about one size count against each other.
func CheckApart(count, most int, shape func(i int) (at geom.Vec3, core float64)) (int, error) {
	if count <= most {
		return 0, nil
	}
	cells, pairs := map[[4]int32]int32{}, 0
	for i := range count {
		at, core := shape(i)
		_, exponent := math.Frexp(core)
		key := [4]int32{3: int32(exponent)}
		for axis, n := range at.Array() {
			key[axis] = int32(max(-2e9, min(math.Floor(math.Ldexp(n, 1-exponent)), 2e9)))
		}
		pairs += int(cells[key])
		if cells[key]++; pairs > most*(most-1)/2 {
			return i, schema.Within("at", sim.NoRoom("too many would stand on top of each other, as at (%.6g, %.6g); the limit is %d on one point, so spread them out", at.X, at.Y, most))
		}
	}
	return 0, nil
}
