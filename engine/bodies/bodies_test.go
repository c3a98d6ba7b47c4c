package bodies_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/scenario/gallery"
)

func start(t *testing.T, fields string) *engine.Timeline {
	t.Helper()
	s, err := scenario.Parse([]byte(`{"version": 1, ` + fields + `}`))
	if err != nil {
		t.Fatal(err)
	}
	run, err := s.Start()
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func agent(run *engine.Timeline, id string) (found sim.Agent) {
	for a := range run.World().Agents() {
		if a.ID == id {
			found = a
		}
	}
	return found
}

func TestABounceTakesTheLargerRestitutionOrAgainstTheFloorItsOwn(t *testing.T) {
	run := start(t, `"world": {"size": [20, 20, 20]}, "bodies": [
		{"id": "floor", "at": [2, 2, 2], "velocity": [0, 0, -4], "restitution": 0.25},
		{"id": "pad", "at": [9, 9, 3], "velocity": [0, 0, -4], "restitution": 0.25}, {"shape": "aabb", "at": [9, 9, 1], "static": true, "restitution": 0.75}]`)
	if run.Seek(60); math.Abs(agent(run, "floor").Velocity.Z-1) > 1e-9 || math.Abs(agent(run, "pad").Velocity.Z-3) > 1e-9 {
		t.Errorf("%+v, %+v", agent(run, "floor"), agent(run, "pad"))
	}
}

func TestAFlatWorldKeepsItsBodiesInThePlane(t *testing.T) {
	run := start(t, `"world": {"size": [9, 9], "gravity": [0, -5]}, "bodies": [
		{"id": "a", "shape": "obb", "at": [4, 4, 3], "offset": [1, 0], "velocity": [1, 0, 5], "rotation": [1, 1, 1, 1]}]`)
	if a := agent(run, "a"); a.At.Sub(geom.Vec3{X: 4, Y: 5}).Len() > 1e-12 || math.Abs(a.Heading-90) > 1e-12 {
		t.Fatalf("it starts as %+v", a)
	}
	if run.Seek(200); agent(run, "a").At.Z != 0 || agent(run, "a").At.Y > 0.6 {
		t.Errorf("it ends as %+v", agent(run, "a"))
	}
}

func TestAKinematicBodyPushesAndTurnsBackAtTheEdge(t *testing.T) {
	run := start(t, `"world": {"size": [10, 10]}, "bodies": [
		{"id": "paddle", "shape": "aabb", "at": [2, 5], "velocity": [2, 0], "kinematic": true}, {"id": "ball", "at": [4, 5.8], "mass": 1000}]`)
	if run.Seek(300); math.Abs(agent(run, "paddle").At.X-7) > 0.1 || agent(run, "paddle").Velocity.X != -2 || agent(run, "ball").At.Y < 6 {
		t.Errorf("%+v, %+v", agent(run, "paddle"), agent(run, "ball"))
	}
}

func TestAPistonTurnsBackAtWhatItHasTrapped(t *testing.T) {
	for _, size := range []string{"[10, 1.2]", "[10, 1.2, 1.2]"} {
		for _, shape := range []string{"sphere", "aabb", "obb"} {
			for _, speed := range []float64{0.7, 3, 20} {
				for count := 1; count <= 3; count++ {
					scene := fmt.Sprintf(`"world": {"size": %s}, "bodies": [
						{"id": "piston", "shape": "aabb", "at": [1, 0.6, 0.6], "half": [0.3, 0.6, 0.6], "velocity": [%g, 0], "kinematic": true}`, size, speed)
					for i := range count {
						scene += fmt.Sprintf(`, {"id": "b%d", "shape": %q, "at": [%g, 0.6, 0.6], "restitution": 0}`, i, shape, 4+1.5*float64(i))
					}
					run, furthest := start(t, scene+"]"), 0.0
					for range int(12 / speed * 60) {
						run.Step()
						furthest = max(furthest, agent(run, "piston").At.X+0.3)
						if gap := agent(run, "b0").At.X - 0.5 - agent(run, "piston").At.X - 0.3; gap < -0.03 {
							t.Fatalf("%s: at tick %d it is %g m deep in the body", scene, run.World().Tick(), -gap)
						}
					}
					// Each body is 1 m long, and spheres can step aside by 0.2 m.
					if want := 10 - float64(count); math.Abs(furthest-want) > 0.12 || agent(run, "piston").Velocity.X != -speed {
						t.Errorf("%s: it reached %g m, not %g, and ends as %+v", scene, furthest, want, agent(run, "piston"))
					}
				}
			}
		}
	}
}

func TestRobotsShoveFreeBodiesGoRoundStaticOnesAndSetOffTriggers(t *testing.T) {
	for _, size := range []string{"[20, 10]", "[20, 10, 5]"} {
		run := start(t, `"world": {"size": `+size+`}, "robots": [
			{"id": "c", "at": [1, 2], "brain": "pathwise"}, {"id": "r", "role": "runner", "brain": "still", "at": [18, 2]}], "bodies": [
			{"shape": "aabb", "at": [10, 3.5, 0.5], "half": [0.2, 3.5, 0.5], "static": true},
			{"id": "gate", "shape": "aabb", "at": [10, 8.5, 0.5], "half": [0.2, 1.5, 0.5], "trigger": true, "mask": 1},
			{"id": "ball", "at": [10, 7.5, 0.4], "radius": 0.4, "category": 2}]`)
		var events []string
		for range 900 {
			run.Step()
			for _, e := range run.World().Events() {
				events = append(events, fmt.Sprint(e.Kind, " ", e.ID, " ", e.Other))
			}
		}
		if !slices.Equal(events, []string{"enter gate c", "exit gate c", "caught r c"}) || agent(run, "ball").At.XY().Dist(geom.Vec2{X: 10, Y: 7.5}) < 1 {
			t.Errorf("%s: events %q, the ball at %v", size, events, agent(run, "ball").At)
		}
	}
}

func TestFillsAreSeededAndKeepClear(t *testing.T) {
	const fills = `"world": {"size": [20, 20], "walls": [[[5, 5], [15, 5], [10, 15]]]}, "bodies": [{"at": [3, 17], "radius": 2.5}], "fill": [
		{"count": 12, "pattern": "block", "to": [4, 20], "spacing": 1, "body": {}}, {"count": 100, "speed": 2, "body": {}}, {"count": 9, "robot": {}}]`
	run := start(t, fills)
	all := slices.Collect(run.World().Agents())
	for i, a := range all {
		for _, b := range all[:i] {
			if a.At.Sub(b.At).Len() < (a.Width+b.Width)/2-1e-5 || !run.World().Walls().RoomFor(a.At.XY(), 0.49*a.Width) {
				t.Fatalf("%+v overlaps %+v or a wall", a, b)
			}
		}
	}
	if len(all) != 122 || agent(run, "body13").At != (geom.Vec3{X: 3.5, Y: 2.5}) || math.Abs(run.World().Metrics()["collide.energy"]-200) > 1e-9 {
		t.Errorf("%d agents, the block's last at %v, %v", len(all), agent(run, "body13").At, run.World().Metrics())
	}
	if !slices.Equal(all, slices.Collect(start(t, fills).World().Agents())) || slices.Equal(all, slices.Collect(start(t, `"seed": 2, `+fills).World().Agents())) {
		t.Error("the places do not follow the seed")
	}
}

func TestTheGalleryRunsAlikeOnEveryBroadPhaseAndThePileSleeps(t *testing.T) {
	for _, name := range []string{"collisions", "collisions-pile", "collisions-triggers", "chase-crates"} {
		hashes := map[string]bool{}
		for _, method := range []string{"auto", "octree", "grid", "brute"} {
			s, _ := gallery.Load(name)
			s.World.BroadPhase = method
			run, _ := s.Start()
			run.Seek(600)
			if hashes[run.World().Hash()] = true; name == "collisions-pile" && run.World().Metrics()["collide.awake"] > 0 {
				t.Errorf("the pile is awake after 10 s: %v", run.World().Metrics())
			}
		}
		if len(hashes) != 1 {
			t.Errorf("%s: %v", name, hashes)
		}
	}
}

func TestSeparateSpawnsOnOnePointMakeFewContactsAndPart(t *testing.T) {
	const count, spawn = 400, `{"do": "spawn", "bodies": [{"at": [50, 50]}]}`
	run := start(t, `"world": {"size": [100, 100]}, "commands": [`+strings.Repeat(spawn+",", count)+`{"do": "remove", "ids": ["body7"]}, `+spawn+`]`)
	if w := run.World(); !w.Has("body7") || !w.Has("body400") || w.Has("body401") {
		t.Error("a spawn did not take the first free id")
	}
	for run.World().Tick() < 600 {
		if run.Step(); run.World().Metrics()["collide.contacts"] > 20*count {
			t.Fatalf("at tick %d: %v", run.World().Tick(), run.World().Metrics())
		}
	}
	all, nearest := slices.Collect(run.World().Agents()), math.Inf(1)
	for i, a := range all {
		for _, b := range all[:i] {
			nearest = min(nearest, a.At.Sub(b.At).Len())
		}
	}
	if nearest < 0.98 || run.World().Metrics()["collide.energy"] != 0 {
		t.Errorf("two are %v m apart, and %v", nearest, run.World().Metrics())
	}
}
