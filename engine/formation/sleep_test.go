package formation_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/bodies"
	"github.com/motionyard/motionyard/engine/formation"
	"github.com/motionyard/motionyard/geom"
)

func TestOnlyUnitsNearSomethingThatMovesAreAwake(t *testing.T) {
	f := start(t, `"world": {"size": [100, 36]}, "fill": [`+block(9, xy(2, 2), xy(6, 6))+`], "units": [{"id": "walker", "at": [90, 30]}], "commands": [
		{"tick": 10, "do": "move", "units": ["walker"], "to": [60, 30]},
		{"tick": 900, "do": "spawn", "bodies": [{"at": [40, 4], "velocity": [-4, 0], "friction": 0}]}]`)
	for _, want := range []struct{ tick, awake int }{{5, 0}, {100, 1}, {899, 0}, {920, 0}, {1410, 9}} {
		if f.Seek(want.tick); f.World().Units().Awake() != want.awake {
			t.Errorf("at tick %d, %d are awake, not %d", want.tick, f.World().Units().Awake(), want.awake)
		}
	}
}

// disturb returns a command that may concern some standing units and leave others alone.
func disturb(random *geom.Rand, units []formation.UnitState) engine.Command {
	one, to := oneOf(random, units...), xy(random.Between(1, 47), random.Between(1, 35))
	ball := bodies.NewBody("sphere", to.WithZ(0))
	ball.Velocity = one.At.Sub(to).Scale(0.3).WithZ(0)
	form := formation.Form{Formation: oneOf(random, shapes...), Routing: oneOf(random, "shortest", "shortest", "field", "quickest")}
	return oneOf(random, meddle(random, units), meddle(random, units),
		engine.Command{Do: "set", Key: "formation.shape", Value: oneOf(random, shapes...)},
		engine.Command{Do: "set", Key: "units." + one.ID + ".steering", Value: formation.Steering{Wander: &formation.Behaviour{Weight: 1}}},
		engine.Command{Do: "spawn", Agents: engine.Agents{Bodies: []bodies.Body{ball}}},
		engine.Command{Do: "spawn", Agents: engine.Agents{Units: []formation.Unit{formation.NewUnit(one.At.Add(xy(0.3, 0)))}}},
		engine.Command{Do: "move", Order: formation.Order{To: &to, Form: form}},
		engine.Command{Do: "move", Order: formation.Order{Obeying: []string{one.ID}, To: &to, Queue: random.Int(2) == 0}},
		engine.Command{Do: "move", Order: formation.Order{Obeying: []string{one.ID}, To: new(oneOf(random, units...).At)}})
}

func TestSleepNeverChangesTheRun(t *testing.T) {
	const longestWait = 900 // ticks
	for seed := *firstSeed; seed < *firstSeed+*seedCount/10; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			f, twin, random := begin(t, randomScenario(seed), nil), begin(t, randomScenario(seed), nil), geom.NewRand(seed, "sleep")
			w := f.World()
			run := func(ticks int) {
				for range ticks {
					twin.World().Units().Wake()
					twin.Step()
					if f.Step(); !slices.Equal(w.Events(), twin.World().Events()) {
						t.Fatalf("the events differ at tick %d", w.Tick())
					}
				}
				if w.Hash() != twin.World().Hash() || !slices.Equal(f.units(), twin.units()) {
					t.Fatalf("the runs differ at tick %d", w.Tick())
				}
			}
			for range 8 {
				for until := w.Tick() + longestWait; w.Tick() < until && w.Units().Awake() > 0; {
					run(10)
				}
				f.Remember(1)
				run(70) // which outlasts the wait for anything that is done in turns
				if f.Seek(w.Tick() - random.Int(2)); w.Tick() < twin.World().Tick() {
					f.Step()
				}
				if run(0); len(f.units()) < 2 {
					return
				}
				command := disturb(&random, f.units())
				_, _ = f.Send(command) // some are refused for lack of room
				_, _ = twin.Send(command)
				run(1)
			}
		})
	}
}
