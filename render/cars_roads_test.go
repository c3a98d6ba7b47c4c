package render

import (
	"slices"
	"testing"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/scenario"
)

// roadLines returns the straight parts of all lines that have the colour of a road.
func roadLines(list List) (sides []geom.Segment) {
	var ink colour
	for i := 0; i < len(list); {
		op, rest := list[i], list[i+1:]
		switch op {
		case OpBegin:
			i += 5
		case OpFill:
			i += 3
		case OpStroke:
			ink, i = colour(rest[0]), i+4
		case OpCircle:
			i += 4
		case OpText:
			i += 5 + int(rest[3])
		default:
			points := rest[1 : 1+2*int(rest[0])]
			at := func(k int) geom.Vec2 { return geom.Vec2{X: float64(points[k]), Y: float64(points[k+1])} }
			for k := 2; k < len(points) && op == OpLine && ink == lightStreets.road; k += 2 {
				sides = append(sides, geom.Segment{A: at(k - 2), B: at(k)})
			}
			i += 2 + len(points)
		}
	}
	return sides
}

func TestEveryLaneShowsAtEveryZoom(t *testing.T) {
	s, err := scenario.Parse([]byte(`{"version": 1, "roads": {
		"nodes": {"a": [0, 0], "b": [900, 0], "c": [900, 600], "d": [0, 600]},
		"edges": [
			{"id": "ab", "from": "a", "to": "b"}, {"id": "ba", "from": "b", "to": "a"},
			{"id": "bc", "from": "b", "to": "c", "lanes": 3}, {"id": "cb", "from": "c", "to": "b"},
			{"id": "cd", "from": "c", "to": "d"}
		]}}`))
	if err != nil {
		t.Fatal(err)
	}
	run, err := s.Start()
	if err != nil {
		t.Fatal(err)
	}
	var r Renderer
	var counts []int
	for _, zoom := range []float64{0, -2, -4} {
		view := NewView(800, 600)
		view.Camera.Zoom = zoom
		sides := roadLines(r.Draw(run.World(), &view, 1))
		counts = append(counts, len(sides))
		for lane := range run.World().Traffic().Strips(r.visible) {
			middle := r.camera.toScreen(lane.Points[0].Lerp(lane.Points[1], 0.5).XY())
			// A road is at least 1.5 pixels wide.
			under := func(side geom.Segment) bool { return side.Nearest(middle).Dist(middle) < 0.75 }
			if !lane.Turn && !slices.ContainsFunc(sides, under) {
				t.Errorf("zoom %v: no road at pixel %v", zoom, middle)
			}
		}
	}
	if counts[2] == 0 || counts[2] >= counts[0] {
		t.Errorf("got %v lines, want some, and fewer from afar", counts)
	}
}

func TestCarsFromAfarStandWhereTheyDoFromNear(t *testing.T) {
	s, err := scenario.Parse([]byte(`{"version": 1, "world": {"dt": 0.1}, "fill": [
		{"streets": {"columns": 4, "rows": 4, "lanes": 2}}, {"count": 150, "car": {"length": 5, "model": "idm"}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	run, err := s.Start()
	if err != nil {
		t.Fatal(err)
	}
	for tick := 0; tick < 400; tick += 7 {
		run.Seek(tick)
		near, afar := slices.Collect(run.World().Traffic().Cars(0.4)), slices.Collect(run.World().Traffic().CarsFromAfar(0.4))
		if len(near) == 0 || len(afar) != len(near) {
			t.Fatalf("tick %d: %d cars from near, and %d from afar", tick, len(near), len(afar))
		}
		for i, a := range afar {
			// A rectangle that is cut on a bend has its middle half the cut further back.
			n := near[i]
			if a.ID != n.ID || a.Facing != n.Facing || shadeOf(&a) != shadeOf(&n) || a.At.Sub(n.At).Len() > (a.Length-n.Length)/2+1e-9 {
				t.Fatalf("tick %d: %+v from afar, but %+v from near", tick, a, n)
			}
		}
	}
}
