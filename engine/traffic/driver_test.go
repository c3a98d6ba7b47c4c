package traffic_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/traffic"
	"github.com/motionyard/motionyard/geom"
)

func TestADriverSettlesAtTheModelsGap(t *testing.T) {
	roads, route := line(1000, 4000)
	r := start(t, `"world": {"dt": 0.1}, %s, "cars": [{"id": "lead", "route": %s, "offset": 50, "length": 5, "speed": 10},
		{"id": "c", "route": %[2]s, "length": 5, "speed": 20, "model": "idm", "idm": {"T": 1.5, "s0": 3}}]`, roads, route).until(200)
	gap := func() float64 { return r.car("lead").At.X - r.car("c").At.X - 5 }
	near(t, "the gap at 10 m/s", gap(), (3+10*1.5)/math.Sqrt(1-math.Pow(0.5, 4)), 1e-6)
	r.send(engine.Command{Do: "brake", IDs: []string{"lead"}, Seconds: 60})
	r.until(259)
	near(t, "the gap at rest", gap(), 3, 0.15)
	near(t, "the speed after the stop", r.until(261).car("lead").Speed, 10, 0)
}

// ringWave runs the ring that gave SUMO's figure, and measures it likewise, from 600 to 900 s.
func ringWave(t *testing.T, idm string) (slowest, fastest, backwards float64) {
	const n, lap = 22, 230.0
	roads, route := square(lap / 4)
	random := geom.NewRand(1, "ring")
	var cars []string
	for i := range n {
		cars = append(cars, fmt.Sprintf(`{"route": %s, "offset": %v, "loop": true, "speed": 15, "idm": %s, %s}`, route, (float64(i)+0.5)*lap/n+random.Between(-0.5, 0.5)-4.5, idm, driver))
	}
	r := start(t, `"world": {"dt": 0.1}, %s, "cars": [%s]`, roads, strings.Join(cars, ",")).until(600)
	type sample struct{ time, place, speed float64 }
	var tracks, slowdowns [n][]sample
	for slowest = 99; r.World().Time() < 900; r.step() {
		for i, c := range slices.Collect(r.World().Traffic().Cars(1)) {
			tracks[i] = append(tracks[i], sample{r.World().Time(), float64(c.Edge[1]-'0')*lap/4 + c.Offset, c.Speed})
			slowest, fastest = min(slowest, c.Speed), max(fastest, c.Speed)
		}
	}
	for i, track := range tracks {
		for k, level := 1, (slowest+fastest)/2; k < len(track); k++ {
			if track[k-1].speed >= level && track[k].speed < level {
				slowdowns[i] = append(slowdowns[i], track[k])
			}
		}
	}
	speeds := []float64{0}
	for i := range n {
		for _, a := range slowdowns[i] {
			next := slowdowns[(i+n-1)%n]
			if k := slices.IndexFunc(next, func(b sample) bool { return b.time > a.time }); k >= 0 {
				speeds = append(speeds, (math.Mod(a.place-next[k].place+1.5*lap, lap)-lap/2)/(next[k].time-a.time))
			}
		}
	}
	slices.Sort(speeds)
	return slowest, fastest, 3.6 * speeds[len(speeds)/2]
}

func TestTheRingMakesSUMOsWave(t *testing.T) {
	slowest, fastest, backwards := ringWave(t, `{"a": 1, "b": 1.5, "T": 1, "s0": 2}`)
	t.Logf("from %.2f to %.2f m/s, backwards at %.2f km/h", slowest, fastest, backwards)
	if near(t, "the wave's speed", backwards, 14.9, 0.15*14.9); slowest > 0.3 || fastest < slowest+1 {
		t.Error("that is no stop-and-go")
	}
	if slowest, fastest, _ = ringWave(t, `{"a": 2.6, "b": 4.5, "T": 1, "s0": 2.5}`); fastest > slowest+1 {
		t.Errorf("brisk drivers range from %v to %v m/s", slowest, fastest)
	}
}

func TestAFastDriverPassesAndReturnsToTheKerb(t *testing.T) {
	for changes, order := range map[bool]string{true: "fast slow", false: "slow fast"} {
		r := start(t, `"world": {"dt": 0.1}, "traffic": {"laneChanges": %v}, "roads": {"nodes": {"a": [0, 9], "b": [900, 9]}, "edges": [{"id": "e", "from": "a", "to": "b", "lanes": 2}]},
			"cars": [{"id": "slow", "route": ["e"], "offset": 60, "speed": 8, %s}, {"id": "fast", "route": ["e"], "speed": 20, %[2]s}]`, changes, driver)
		r.solid = true
		if lane := r.until(45).car("fast").Lane; r.until(120).order("arrived") != order || lane != 0 {
			t.Errorf("changes %v: they arrive as %q, and it was in lane %d", changes, r.order("arrived"), lane)
		}
	}
}

func TestADriverGoesRoundAParkedCar(t *testing.T) {
	r := start(t, `"roads": {"nodes": {"a": [0, 9], "b": [200, 9]}, "edges": [{"id": "e", "from": "a", "to": "b", "lanes": 2}]},
		"cars": [{"route": ["e"], "offset": 6.5, "speed": 0, %s}, {"id": "c", "route": ["e"], %[1]s}]`, driver)
	if r.solid = true; r.until(40).order("arrived") != "c" {
		t.Errorf("it is still %+v", r.car("c"))
	}
}

func TestCarsStopForAUnitAndARobot(t *testing.T) {
	roads, route := line(100)
	for _, model := range []string{"queue", "idm"} {
		for _, agent := range []string{`"units": [{"id": "u", "at": [60, 5.5]}]`, `"robots": [{"id": "u", "role": "runner", "brain": "still", "at": [60, 5]}]`} {
			r := start(t, `%s, %s, "cars": [{"id": "c", "route": %s, "length": 4, "model": %q}]`, roads, agent, route, model).until(25)
			if c := r.car("c"); c.Why != traffic.Blocked || c.WaitsFor != "u" || c.At.X < 55 || c.At.X > 57.4 {
				t.Errorf("%s before %s: %+v", model, agent, c)
			}
			if r.send(engine.Command{Do: "remove", IDs: []string{"u"}}); r.until(40).order("arrived") != "c" {
				t.Errorf("%s does not go on", model)
			}
		}
	}
}

func TestCarsSetOffTriggers(t *testing.T) {
	roads, route := line(100)
	r := start(t, `%s, "bodies": [{"id": "gate", "at": [50, 5], "trigger": true, "static": true}], "sources": [{"count": 3, "car": {"route": %s, "length": 4}}]`, roads, route)
	if r.until(30); r.order("enter") != "gate gate gate" || r.order("exit") != "gate gate gate" {
		t.Errorf("%+v", r.events)
	}
}

func TestSourcesKeepTheirRates(t *testing.T) {
	roads, route := line(10)
	for arrivals, within := range map[string]float64{"regular": 1, "random": 3 * 60} {
		r := start(t, `"world": {"dt": 0.5}, %s, "sources": [{"rate": 360, "arrivals": %q, "car": {"route": %s}}]`, roads, arrivals, route).until(36_000)
		near(t, arrivals+" arrivals in ten hours", r.metric("arrived"), 3600, within)
	}
}

func TestTheFastestRouteIsNotTheShortest(t *testing.T) {
	for top, want := range map[float64]string{30: "bypass", 5: "street"} {
		r := start(t, `"roads": {"nodes": {"a": [0, 0], "b": [100, 0]}, "edges": [{"id": "street", "from": "a", "to": "b", "speed": 5},
			{"id": "bypass", "from": "a", "to": "b", "via": [[50, 50]]}]}, "cars": [{"id": "c", "from": "a", "to": "b", "speed": %v}]`, top)
		if got := r.car("c").Edge; got != want {
			t.Errorf("at %v m/s it takes the %s", top, got)
		}
	}
}

func TestFlowIsDensityTimesSpeed(t *testing.T) {
	roads, route := square(250)
	r := start(t, `%s, "cars": [{"route": %s, "loop": true, "speed": 10}, {"route": %[2]s, "offset": 500, "loop": true, "speed": 10}]`, roads, route).until(1)
	near(t, "the flow", r.metric("flow"), 2*3600/100, 1e-9)
}
