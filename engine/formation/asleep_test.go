package formation_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/formation"
	"github.com/motionyard/motionyard/geom"
)

func TestUnitsFallAsleepWhenAllStandAndWakeForAnObstacle(t *testing.T) {
	f := start(t, `"world": {"size": [48, 36]}, "fill": [`+block(9, xy(2, 2), xy(6, 6))+`], "commands": [
		{"tick": 10, "do": "move", "to": [14, 14]},
		{"tick": 900, "do": "spawn", "bodies": [{"at": [30, 14], "velocity": [-3, 0]}]}]`)
	for i, tick := range []int{5, 20, 899, 901} {
		if f.Seek(tick); f.World().Units().Asleep() != (i%2 == 0) {
			t.Errorf("at tick %d asleep is %v", tick, i%2 != 0)
		}
	}
}

func TestSleepNeverChangesTheRun(t *testing.T) {
	const nap, longestWait = 70, 1500 // ticks; the nap outlasts the wait for anything that is done in turns
	for seed := *firstSeed; seed < *firstSeed+*seedCount/15; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			f, twin, random := begin(t, randomScenario(seed), nil), begin(t, randomScenario(seed), nil), geom.NewRand(seed, "sleep")
			w := f.World()
			step := func() {
				twin.World().Units().Wake()
				twin.Step()
				if f.Step(); !slices.Equal(w.Events(), twin.World().Events()) {
					t.Fatalf("the events differ at tick %d", w.Tick())
				}
			}
			for range 6 {
				for waited := 0; waited < longestWait && !w.Units().Asleep(); waited++ {
					step()
				}
				f.Remember(1)
				for range nap {
					step()
				}
				if f.Seek(w.Tick() - random.Int(2)); w.Tick() < twin.World().Tick() {
					f.Step()
				}
				if w.Hash() != twin.World().Hash() || !slices.Equal(f.units(), twin.units()) {
					t.Fatalf("the runs differ at tick %d", w.Tick())
				}
				if len(f.units()) < 2 {
					return
				}
				command := oneOf(&random, meddle(&random, f.units()), meddle(&random, f.units()),
					engine.Command{Do: "set", Key: "formation.shape", Value: oneOf(&random, shapes...)},
					engine.Command{Do: "move", Order: formation.Order{To: new(xy(random.Between(0, 48), random.Between(0, 36)))}})
				_, _ = f.Send(command) // some are refused for lack of room
				_, _ = twin.Send(command)
				step()
			}
		})
	}
}
