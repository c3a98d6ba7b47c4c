package engine

import (
	"slices"
	"testing"

	"github.com/motionyard/motionyard/geom"
)

func TestTheBallIndexAgreesWithTestingAll(t *testing.T) {
	random := geom.NewRand(1, "balls")
	var index ballIndex
	var placed []ball
	for range 3000 {
		b := ball{geom.Vec3{X: random.Between(0, 30), Y: random.Between(0, 30), Z: random.Between(0, 5)}, 0.1 / random.Between(0.01, 1)}
		touches := func(other ball) bool { return other.at.Sub(b.at).Len() < other.reach+b.reach }
		got := index.any(b, false, func(i int32) bool { return touches(placed[i]) })
		if got != slices.ContainsFunc(placed, touches) {
			t.Fatalf("%v among %d: got %v", b, len(placed), got)
		}
		if !got {
			index.add(b, len(placed))
			placed = append(placed, b)
		}
	}
}
