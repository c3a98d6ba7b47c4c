package collide_test

import (
	"math"
	"strings"
	"testing"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/geom"
)

func rectangle(x, y, w, h float64) geom.Polygon {
	return geom.Polygon{{X: x, Y: y}, {X: x + w, Y: y}, {X: x + w, Y: y + h}, {X: x, Y: y + h}}
}

func mustWalls(t *testing.T, size geom.Vec2, rows []string, polygons ...geom.Polygon) *collide.Walls {
	t.Helper()
	walls, err := collide.NewWalls(size, collide.Tiles{Size: 1, Rows: rows}, polygons)
	if err != nil {
		t.Fatal(err)
	}
	return walls
}

// clutter is a 10 x 10 world of tiles, slivers and stars that overlap, and each
// of those as a plain polygon.
func clutter(t *testing.T, random *geom.Rand) (walls *collide.Walls, solids []geom.Polygon) {
	rows := make([]string, 10)
	for y := range rows {
		for x := range 10 {
			if random.Int(7) == 0 {
				rows[y] += "#"
				solids = append(solids, rectangle(float64(x), float64(9-y), 1, 1))
			} else {
				rows[y] += "."
			}
		}
	}
	var polygons []geom.Polygon
	for range 3 {
		centre := geom.Vec2{X: random.Between(0, 10), Y: random.Between(0, 10)}
		var star geom.Polygon
		for i := range 7 {
			star = append(star, centre.Add(geom.Direction(float64(i)*360/7).Scale(random.Between(0.05, 1.5))))
		}
		along := geom.Direction(random.Between(0, 360))
		from := geom.Vec2{X: random.Between(0, 10), Y: random.Between(0, 10)}
		sliver := geom.Polygon{from, from.Add(along.Scale(4)), from.Add(along.Left().Scale(0.01))}
		polygons = append(polygons, star, sliver, rectangle(float64(random.Int(18))/2, float64(random.Int(18))/2, 1, 0.5))
	}
	solids = append(solids, rectangle(-1, -1, 12, 1), rectangle(-1, 10, 12, 1), rectangle(-1, 0, 1, 10), rectangle(10, 0, 1, 10))
	return mustWalls(t, geom.Vec2{X: 10, Y: 10}, rows, polygons...), append(solids, polygons...)
}

func touchesAny(solids []geom.Polygon, shape geom.Polygon) bool {
	for _, solid := range solids {
		if solid.Touches(shape) {
			return true
		}
	}
	return false
}

func TestOutlineEnclosesExactlyTheFreeGround(t *testing.T) {
	for seed := range int64(40) {
		random := geom.NewRand(seed, "outline")
		walls, solids := clutter(t, &random)
		for range 300 {
			p := geom.Vec2{X: random.Between(0, 10), Y: random.Between(0, 10)}
			ray, crossings := geom.Segment{A: p, B: p.Add(geom.Direction(random.Between(0, 360)).Scale(30))}, 0
			for _, face := range walls.Faces() {
				if ray.Touches(face) {
					crossings++
				}
			}
			if solid := touchesAny(solids, geom.Polygon{p}); walls.Solid(p) != solid || (crossings%2 == 0) != solid {
				t.Fatalf("seed %d: %v is solid: %v, with %d crossings", seed, p, solid, crossings)
			}
		}
	}
}

func TestNeverEndsInAWallOrBeyondIt(t *testing.T) {
	shape, hits := collide.NewTriangle(0.67, 0.5), 0
	for seed := range int64(40) {
		random := geom.NewRand(seed, "drive")
		walls, solids := clutter(t, &random)
		var pose collide.Pose
		for !walls.Fits(&shape, pose) {
			pose.At = geom.Vec2{X: random.Between(0, 10), Y: random.Between(0, 10)}
		}
		for range 500 {
			metres := []float64{0, 0.05, 0.1, 17}[random.Int(4)]
			next, hit := walls.Drive(&shape, pose, metres, random.Between(-30, 30)*float64(random.Int(3)))
			corners := shape.Corners(next)
			if touchesAny(solids, corners[:]) || metres < 1 && touchesAny(solids, geom.Polygon{pose.At, next.At}) {
				t.Fatalf("seed %d: from %v to %v", seed, pose, next)
			}
			if pose = next; hit {
				hits++
			}
		}
	}
	if hits < 5000 {
		t.Errorf("only %d moves met a wall", hits)
	}
}

func TestAThinWallHoldsAtAnySpeed(t *testing.T) {
	walls, shape := mustWalls(t, geom.Vec2{X: 20, Y: 10}, nil, rectangle(10, 0, 0.001, 10)), collide.NewTriangle(0.67, 0.5)
	for heading := -80.0; heading <= 80; heading += 5 {
		for _, metres := range []float64{0.3, 5, 1000} {
			pose := collide.Pose{At: geom.Vec2{X: 9.5, Y: 5}, Heading: heading}
			for range 5 {
				if pose, _ = walls.Drive(&shape, pose, metres, 0); pose.At.X > 10 {
					t.Fatalf("%v m at %v° ended at %v", metres, heading, pose.At)
				}
			}
		}
	}
}

func TestSlidesAlongSeams(t *testing.T) {
	var bricks []geom.Polygon
	for x := range 40 {
		bricks = append(bricks, rectangle(float64(x)/2, 0, 0.5+float64(x%2)/4, 1))
	}
	size, shape := geom.Vec2{X: 20, Y: 4}, collide.NewTriangle(0.67, 0.5)
	for name, walls := range map[string]*collide.Walls{
		"tiles":    mustWalls(t, size, []string{strings.Repeat("#", 20)}),
		"polygons": mustWalls(t, size, nil, bricks...),
		"both":     mustWalls(t, size, []string{strings.Repeat("#.", 10)}, bricks[1:]...),
	} {
		pose := collide.Pose{At: geom.Vec2{X: 1, Y: 1.5}, Heading: -60}
		for range 600 {
			pose, _ = walls.Drive(&shape, pose, 0.05, 0)
		}
		// A smooth floor takes away only the movement into it.
		if want := 1 + 600*0.05*0.5; math.Abs(pose.At.X-want) > 1e-9 || len(walls.Faces()) != 4 {
			t.Errorf("%s: slid to x = %v along %d faces, want %v along 4", name, pose.At.X, len(walls.Faces()), want)
		}
	}
}

func TestTurnsItsWayOutOfASharpCorner(t *testing.T) {
	wedge := geom.Polygon{{X: 0, Y: 3}, {X: 10, Y: 0}, {X: 10, Y: 5}, {X: 0, Y: 5}}
	walls, shape := mustWalls(t, geom.Vec2{X: 10, Y: 5}, nil, wedge), collide.NewTriangle(0.67, 0.5)
	pose, _ := walls.Drive(&shape, collide.Pose{At: geom.Vec2{X: 2, Y: 1}}, 20, 0)
	for range 60 {
		pose, _ = walls.Drive(&shape, pose, 0, 3)
	}
	if math.Abs(math.Abs(pose.Heading)-180) > 1e-6 {
		t.Errorf("stuck at %v", pose)
	}
}

func TestFastTrianglesCannotPassThroughEachOther(t *testing.T) {
	shape := collide.NewTriangle(0.67, 0.5)
	at := func(x, y float64) collide.Pose { return collide.Pose{At: geom.Vec2{X: x, Y: y}} }
	east := collide.Sweep{Shape: &shape, From: at(0, 0), To: at(10, 0)}
	for y, want := range map[float64]bool{0: true, 0.2: true, 0.6: false} {
		if got := east.Meets(&collide.Sweep{Shape: &shape, From: at(9, y), To: at(1, y)}); got != want {
			t.Errorf("passing %v m apart: got %v", y, got)
		}
	}
}
