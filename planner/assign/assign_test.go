package assign_test

import (
	"math"
	"slices"
	"testing"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/planner/assign"
)

func scatter(random *geom.Rand, n int) (points []geom.Vec2) {
	for range n {
		points = append(points, geom.Vec2{X: random.Between(0, 30), Y: random.Between(0, 30)})
	}
	return points
}

func total(t *testing.T, agents, slots []geom.Vec2) (metres float64) {
	t.Helper()
	chosen := assign.Slots(agents, slots)
	if len(slices.Compact(slices.Sorted(slices.Values(chosen)))) != len(agents) {
		t.Fatalf("a slot is taken twice: %v", chosen)
	}
	for i, slot := range chosen {
		metres += agents[i].Dist(slots[slot])
	}
	return metres
}

// leastOfAll tries every permutation.
func leastOfAll(agents, slots []geom.Vec2) float64 {
	if len(agents) == 0 {
		return 0
	}
	least := math.Inf(1)
	for i, slot := range slots {
		least = min(least, agents[0].Dist(slot)+leastOfAll(agents[1:], slices.Delete(slices.Clone(slots), i, i+1)))
	}
	return least
}

func TestTheTotalIsTheLeastOfAllPermutations(t *testing.T) {
	random := geom.NewRand(1, "assign")
	for trial := range 80 {
		agents, slots := scatter(&random, trial%8), scatter(&random, trial%8)
		if got, want := total(t, agents, slots), leastOfAll(agents, slots); math.Abs(got-want) > 1e-9 {
			t.Fatalf("trial %d: %v, want %v", trial, got, want)
		}
	}
}

func TestALargeCrowdThatIsAlreadyOnItsSlotsStaysThere(t *testing.T) {
	random := geom.NewRand(1, "crowd")
	agents := scatter(&random, 5*assign.Exact)
	slots := slices.Clone(agents)
	slices.Reverse(slots)
	if got := total(t, agents, slots); got != 0 {
		t.Errorf("they travel %v m", got)
	}
}
