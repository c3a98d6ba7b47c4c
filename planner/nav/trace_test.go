package nav_test

import (
	"slices"
	"testing"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/planner/nav"
)

func TestATraceIsTheSearchOfRouteAndSeesNothingBehindAWall(t *testing.T) {
	looked := 0
	for seed := range int64(60) {
		w, random := clutter(t, seed)
		mesh := nav.NewMesh(w.Faces(), 0)
		from, to := xy(random.Between(0, 10), random.Between(0, 10)), xy(random.Between(0, 10), random.Between(0, 10))
		trace := mesh.Trace(from, to)
		if route, _ := mesh.Route(nil, from, to); !slices.Equal(route, trace.Route) || len(trace.Seen) != mesh.Expanded() {
			t.Fatalf("seed %d: traced %v in %d nodes, routed %v in %d", seed, trace.Route, len(trace.Seen), route, mesh.Expanded())
		}
		for node, ground := range trace.Seen {
			way := trace.Way(node)
			for _, part := range ground {
				var middle geom.Vec2
				for _, p := range part {
					middle = middle.Add(p.Scale(1 / float64(len(part))))
				}
				// The corner itself is on a wall, so the look starts just off it.
				if looked++; part.Area() > 1e-4 && !w.Clear(way[len(way)-1].Lerp(middle, 1e-3), middle, 0) {
					t.Fatalf("seed %d: node %d, reached by %v, cannot see %v", seed, node, way, part)
				}
			}
		}
	}
	if looked < 200 {
		t.Errorf("only %d parts were seen", looked)
	}
}
