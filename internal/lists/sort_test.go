package lists_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/motionyard/motionyard/internal/lists"
)

func TestSortAgreesWithTheStandardStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	byKey := func(a, b [2]int) int { return a[0] - b[0] }
	for n := range 200 {
		got := make([][2]int, n)
		for i := range got {
			got[i] = [2]int{random.IntN(n/3 + 1), i}
		}
		want := slices.SortedStableFunc(slices.Values(got), byKey)
		if lists.Sort(got, byKey); !slices.Equal(got, want) {
			t.Fatalf("%d items sort as %v, not %v", n, got, want)
		}
	}
}
