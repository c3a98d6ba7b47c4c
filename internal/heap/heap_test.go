package heap

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/motionyard/motionyard/geom"
)

func TestEntriesComeOutAsFromASortedList(t *testing.T) {
	type item struct {
		estimate float64
		id       int32
	}
	estimates := []float64{math.Inf(-1), -1e300, -2, -5e-324, math.Copysign(0, -1), 0, 5e-324, 1, math.Nextafter(1, 2), 7, math.Inf(1)}
	ids := []int32{math.MinInt32, -1, 0, 1, 2, 3, math.MaxInt32}
	for seed := range int64(200) {
		random := geom.NewRand(seed, "heap")
		var queue Queue
		var sorted []item
		for step := 0; step < 150 || len(sorted) > 0; step++ {
			if step < 150 && (len(sorted) == 0 || random.Int(5) < 3) {
				added := item{estimates[random.Int(len(estimates))], ids[random.Int(len(ids))]}
				queue.Push(added.estimate, added.id)
				sorted = append(sorted, added)
				slices.SortFunc(sorted, func(a, b item) int { return cmp.Or(cmp.Compare(a.estimate, b.estimate), cmp.Compare(a.id, b.id)) })
				continue
			}
			estimate, id := queue.Pop()
			if (item{estimate, id}) != sorted[0] || queue.Len() != len(sorted)-1 {
				t.Fatalf("seed %d: got %g and %d, with %d left, from %v", seed, estimate, id, queue.Len(), sorted)
			}
			sorted = sorted[1:]
		}
	}
}
