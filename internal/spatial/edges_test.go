package spatial_test

import (
	"testing"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/spatial"
)

func TestClearAgreesWithTestingEveryFace(t *testing.T) {
	random, answers := geom.NewRand(1, "edges"), map[bool]int{}
	near := func(p geom.Vec2, reach float64) geom.Vec2 {
		return p.Add(geom.Vec2{X: random.Between(-reach, reach), Y: random.Between(-reach, reach)})
	}
	for round := range 60 {
		faces := make([]geom.Segment, 1+random.Int(80))
		for i := range faces {
			faces[i].A = near(geom.Vec2{}, 20)
			faces[i].B = near(faces[i].A, float64(1+round%3*3))
		}
		edges := spatial.NewEdges(faces)
		for range 300 {
			path := geom.Segment{A: near(geom.Vec2{}, 25)}
			path.B = near(path.A, 15)
			radius, want := float64(random.Int(3))/2, true
			for _, face := range faces {
				want = want && path.Dist(face) > radius
			}
			if answers[want]++; edges.Clear(path.A, path.B, radius) != want {
				t.Fatalf("round %d: %v with radius %v: want %v", round, path, radius, want)
			}
		}
	}
	if answers[true] < 1000 || answers[false] < 1000 {
		t.Errorf("lopsided cases: %v", answers)
	}
}
