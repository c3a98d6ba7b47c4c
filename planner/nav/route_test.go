package nav_test

import (
	"math"
	"testing"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/planner/nav"
)

// room is 10 x 10 with a wall from the floor to a height, between x = 4 and 6.
func room(height float64) (faces []geom.Segment) {
	outline := geom.Polygon{{}, {X: 4}, {X: 4, Y: height}, {X: 6, Y: height}, {X: 6}, {X: 10}, {X: 10, Y: 10}, {Y: 10}}
	for i := range outline {
		faces = append(faces, outline.Edge(i))
	}
	return faces
}

func TestRouteGoesRoundAWall(t *testing.T) {
	from := geom.Vec2{X: 1, Y: 1}
	route, found := nav.NewRoadmap(room(5), 0.001).Route(nil, from, geom.Vec2{X: 9, Y: 1})
	length := 0.0
	for _, corner := range route {
		length, from = length+from.Dist(corner), corner
	}
	if !found || math.Abs(length-(5+2+5)) > 0.01 {
		t.Errorf("got %v, %v m long", route, length)
	}
}

func TestRouteNeedsAGapAsWideAsTheDisc(t *testing.T) {
	for radius, want := range map[float64]bool{0.48: true, 0.52: false} {
		if _, found := nav.NewRoadmap(room(9), radius).Route(nil, geom.Vec2{X: 3.9, Y: 1}, geom.Vec2{X: 9, Y: 1}); found != want {
			t.Errorf("radius %v through a gap of 1: got %v", radius, found)
		}
	}
}
