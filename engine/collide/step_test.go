package collide

import (
	"slices"
	"testing"

	"github.com/motionyard/motionyard/geom"
)

func TestTheShortLoopForDiscsDoesWhatTheFullOneDoes(t *testing.T) {
	for seed := 2; seed < 60; seed += 2 {
		short, full := scatter(t, seed, 8), scatter(t, seed, 8)
		for _, m := range []*Manager{short, full} {
			m.SetGravity(geom.Vec3{X: float64(seed % 3), Y: -float64(seed)})
			m.sortIntoSets()
		}
		rest := short.accelerateDiscs(short.awake, make([]int32, len(short.awake)))
		short.accelerate(rest)
		full.accelerate(full.awake)
		if len(rest) == len(short.awake) || !slices.Equal(short.motions, full.motions) || !slices.Equal(short.spans, full.spans) || !slices.Equal(short.atBorder, full.atBorder) {
			t.Errorf("seed %d: they differ, or the short loop took none of %d", seed, len(rest))
		}
	}
}
