package grid_test

import (
	"math"
	"slices"
	"testing"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/planner/grid"
	"github.com/motionyard/motionyard/planner/nav"
)

const side = 12

// dijkstra has no queue and no estimate. It returns the cost of every place from
// the first: the start, the points of a lattice of 1 m, and the goal last.
func dijkstra(from, to geom.Vec2, open func(a, b geom.Vec2) bool) ([]geom.Vec2, []float64) {
	places := []geom.Vec2{from}
	for i := range (side + 1) * (side + 1) {
		places = append(places, geom.Vec2{X: float64(i % (side + 1)), Y: float64(i / (side + 1))})
	}
	places = append(places, to)
	costs, done := make([]float64, len(places)), make([]bool, len(places))
	for i := 1; i < len(costs); i++ {
		costs[i] = math.Inf(1)
	}
	for range places {
		next := -1
		for i := range places {
			if !done[i] && (next < 0 || costs[i] < costs[next]) {
				next = i
			}
		}
		done[next] = true
		for i, b := range places {
			a, direct := places[next], next == 0 && i == len(places)-1
			if !direct && next != len(places)-1 && math.Abs(a.X-b.X) <= 1 && math.Abs(a.Y-b.Y) <= 1 && open(a, b) {
				costs[i] = min(costs[i], costs[next]+a.Dist(b))
			}
		}
	}
	return places, costs
}

func TestAStarAgreesWithDijkstra(t *testing.T) {
	found, spared := 0, 0
	for seed := range int64(150) {
		random := geom.NewRand(seed, "fences")
		place := func() geom.Vec2 { return geom.Vec2{X: random.Between(0, side), Y: random.Between(0, side)} }
		fences := make([]geom.Segment, seed%8)
		for i := range fences {
			fences[i] = geom.Segment{A: place(), B: place()}
		}
		if seed%5 == 0 { // right across, so that some have no way
			fences = append(fences, geom.Segment{A: geom.Vec2{X: 5.3, Y: -1}, B: geom.Vec2{X: 6.1, Y: side + 1}})
		}
		open := func(a, b geom.Vec2) bool {
			return !slices.ContainsFunc(fences, geom.Segment{A: a, B: b}.Touches)
		}
		from, to := place(), place()
		trace := grid.Over(geom.Vec2{X: side, Y: side}, 1).Search(from, to, open)
		places, costs := dijkstra(from, to, open)
		want := costs[len(costs)-1]
		if trace.Route == nil != math.IsInf(want, 1) || trace.Route != nil && math.Abs(nav.Length(from, trace.Route)-want) > 1e-9 {
			t.Fatalf("seed %d: route %v, want a length of %v", seed, trace.Route, want)
		}
		// A* expands only what Dijkstra would, and each point at its true cost.
		for node := range trace.Expanded() {
			way := trace.Way(node)
			for i, p := range places {
				if p == way[len(way)-1] && (costs[i] > want+1e-9 || math.Abs(nav.Length(from, way)-costs[i]) > 1e-9) {
					t.Fatalf("seed %d: node %d came by %v, but costs %v", seed, node, way, costs[i])
				}
			}
		}
		if trace.Route == nil {
			continue
		}
		found++
		for _, cost := range costs {
			if cost < want {
				spared++
			}
		}
		spared -= 2 * trace.Expanded()
	}
	if found < 50 || found == 150 || spared < 0 {
		t.Errorf("%d of 150 had a way; A* expanded %d more than half of Dijkstra's nodes", found, -spared)
	}
}

func TestALargeWorldGetsACoarserLattice(t *testing.T) {
	if l := grid.Over(geom.Vec2{X: 1000, Y: 1000}, 0.5); l.Spacing != 2 || l.Columns != 501 {
		t.Errorf("got %+v", l)
	}
}
