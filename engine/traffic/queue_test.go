package traffic_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/traffic"
	"github.com/motionyard/motionyard/geom"
)

func TestAFreeCarCoversSpeedTimesTimeOverShortEdges(t *testing.T) {
	roads, route := line(10, 0.25, 0.5, 0.25, 89)
	r := start(t, `%s, "cars": [{"id": "c", "route": %s, "offset": 1, "length": 4, "speed": 10}]`, roads, route)
	for range 500 {
		r.step()
		near(t, "the centre", r.car("c").At.X, 3+10*r.World().Time(), 1e-9)
	}
	// Its front has 95 m to go.
	if r.until(10); len(r.events) != 1 || r.events[0].Kind != "arrived" || r.events[0].Tick != 569 {
		t.Errorf("events: %+v", r.events)
	}
}

func TestTheLimitIsThatOfTheEdgeUnderTheRear(t *testing.T) {
	roads, route := line(10, 100)
	r := start(t, `"world": {"dt": 1}, %s, "cars": [{"id": "c", "route": %s, "length": 3, "speed": 4}]`, strings.Replace(roads, `"to": "n2"`, `"to": "n2", "speed": 1`, 1), route)
	near(t, "the centre", r.until(5).car("c").At.X, 1.5+3*4+2*1, 1e-9)
}

func TestNoCarJumpsAnother(t *testing.T) {
	roads, route := line(20, 1, 1, 1, 77)
	for name, c := range map[string]struct{ parked, length, mover, stop float64 }{
		"a point in one stride":           {21.5, 0, 0, 21.5},
		"a short car within a long one's": {40, 1, 30, 10},
		"one that straddles edges":        {19, 10, 2, 17},
	} {
		r := start(t, `"world": {"dt": 1}, %s, "cars": [{"id": "c", "route": %s, "length": %v, "speed": 500}, {"id": "p", "route": %[2]s, "offset": %[4]v, "length": %v, "speed": 0}]`,
			roads, route, c.mover, c.parked, c.length).until(3)
		if got := r.car("c"); math.Abs(got.At.X-c.mover/2-c.stop) > 1e-9 || got.WaitsFor != "p" || got.Speed != 0 {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestAPackedChainOfAHundredThousandMovesOffAsOne(t *testing.T) {
	const n = 100_000
	scene := engine.NewScene()
	scene.World.DT, scene.Roads = 1, traffic.NewRoads()
	scene.Roads.Nodes["a"], scene.Roads.Nodes["b"], scene.Roads.Edges = geom.Vec3{}, geom.Vec3{X: 2 * n}, []traffic.Edge{traffic.NewEdge("e", "a", "b")}
	for i := range n { // the hindmost is first, so all must wait
		c := traffic.NewCar("e")
		c.Offset, c.Length, c.Speed = float64(i), 1, 3
		scene.Cars = append(scene.Cars, c)
	}
	w, err := engine.NewWorld(scene)
	if err != nil {
		t.Fatal(err)
	}
	w.Step()
	for i, a := range slices.Collect(w.Agents()) {
		if math.Abs(a.At.X-float64(i)-3.5) > 1e-9 {
			t.Fatalf("car %d is at %v", i, a.At.X)
		}
	}
}

func TestARingOfWaitersEnds(t *testing.T) {
	for side, speed := range map[float64]float64{10: 0, 10.001: 7} {
		roads, route := square(side)
		var cars []string
		for i := range 10 {
			cars = append(cars, fmt.Sprintf(`{"route": %s, "offset": %d, "length": 4, "speed": %d, "loop": true}`, route, 4*i, 7+i))
		}
		r := start(t, `"world": {"dt": 1}, %s, "cars": [%s]`, roads, strings.Join(cars, ",")).until(20)
		near(t, "the mean speed", r.metric("meanSpeed"), speed, 1e-9)
		if locked := r.metric("gridlocked") == 10 && r.order("gridlock") == "car1"; locked != (speed == 0) {
			t.Errorf("side %v: %v in gridlock, events %q", side, r.metric("gridlocked"), r.order("gridlock"))
		}
	}
}

func TestAQueueBehindASignalMovesOffAsOne(t *testing.T) {
	roads, route := line(100, 100)
	roads = strings.TrimSuffix(roads, "}") + `, "signals": [{"node": "n1", "offset": 20}]}`
	r := start(t, `"world": {"dt": 0.5}, %s, "sources": [{"rate": 3600, "count": 8, "car": {"route": %s, "length": 4, "speed": 10}}]`, roads, route).until(20)
	if first := r.car("source1#1"); r.metric("queueLength") != 8 || first.Why != traffic.AtSignal || r.car("source1#8").WaitsFor != "source1#7" {
		t.Fatalf("%v queue, the first %+v", r.metric("queueLength"), first)
	}
	for range 10 {
		r.step()
		near(t, "the mean speed", r.metric("meanSpeed"), 10, 1e-9)
	}
}

// wake is the model as its description reads, on an unrolled road: cars go in
// any order, and go again whenever the one ahead has moved. Lists run from the rear.
func wake(rears, lengths, distances []float64, lap float64) {
	left := slices.Clone(distances)
	for moved := true; moved; {
		moved = false
		for i := range rears {
			limit := math.Inf(1)
			if i+1 < len(rears) {
				limit = rears[i+1]
			} else if lap > 0 {
				limit = rears[0] + lap
			}
			if step := min(left[i], limit-lengths[i]-rears[i]); step > 0 {
				rears[i], left[i], moved = rears[i]+step, left[i]-step, true
			}
		}
	}
}

func TestAnyOrderOfCarsMatchesThePlainModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Quarters of a metre keep the twin's arithmetic exact.
		quarters := func(name string, most int) float64 { return float64(rapid.IntRange(0, most).Draw(t, name)) / 4 }
		var rears, lengths, speeds []float64
		end := 0.0
		for range rapid.IntRange(1, 12).Draw(t, "cars") {
			end += quarters("gap", 12)
			length := quarters("length", 40) * float64(rapid.IntRange(0, 1).Draw(t, "solid"))
			if len(rears) > 0 && end == rears[len(rears)-1] {
				end += 0.25
			}
			rears, lengths, speeds, end = append(rears, end), append(lengths, length), append(speeds, quarters("speed", 200)), end+length
		}
		edges := []float64{0.25, 7, 0.5, 0.25, 3, 40, 2000}
		roads, route := line(edges...)
		lap := 0.0
		if rapid.Bool().Draw(t, "ring") {
			lap = math.Floor(end) + 1
			roads, route = square(lap / 4)
			edges = slices.Repeat([]float64{lap / 4}, 4)
		}
		var cars []string
		for i := range rears {
			cars = append(cars, fmt.Sprintf(`{"id": "c%d", "route": %s, "offset": %v, "length": %v, "speed": %v, "loop": %v}`, i, route, rears[i], lengths[i], speeds[i], lap > 0))
		}
		r := start(t, `"world": {"dt": 1}, %s, "cars": [%s]`, roads, strings.Join(rapid.Permutation(cars).Draw(t, "order"), ","))
		for range 20 {
			r.step()
			wake(rears, lengths, speeds, lap)
			for i, want := range rears {
				c := r.car(fmt.Sprint("c", i))
				got := c.Offset
				for _, length := range edges[:c.Edge[1]-'0'] {
					got += length
				}
				if got != want && math.Mod(got, lap) != math.Mod(want, lap) {
					t.Fatalf("at tick %d c%d is at %v, not %v", r.World().Tick(), i, got, want)
				}
			}
		}
	})
}

func TestOppositeCarsKeepToTheirSides(t *testing.T) {
	for drive, y := range map[string]float64{"right": 98.4, "left": 101.6} {
		r := start(t, `%s, "cars": [{"id": "c", "route": ["wx", "xe"]}, {"id": "d", "route": ["ex", "xw"]}]`, crossroads("", `, "drive": "`+drive+`"`)).until(10)
		near(t, drive+": y eastwards", r.car("c").At.Y, y, 1e-9)
		near(t, drive+": y westwards", r.car("d").At.Y, 200-y, 1e-9)
		near(t, "x", r.car("c").At.X, 139, 1e-9)
	}
}

func TestACarTurnsSmoothly(t *testing.T) {
	for _, exit := range []string{"xn", "xs", "xw"} {
		r := start(t, `%s, "cars": [{"id": "c", "route": ["wx", %q], "length": 4.5, "speed": 2, "offset": 80}]`, crossroads("", ""), exit)
		for before := r.car("c"); r.World().Time() < 20; before = r.car("c") {
			r.step()
			if now := r.car("c"); now.At.Sub(before.At).Len() > 0.25 || now.Facing.Dot(before.Facing) < math.Cos(0.15) {
				t.Fatalf("to %s: from %+v to %+v", exit, before, now)
			}
		}
	}
}
