package collide_test

import (
	"testing"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
)

// meddle plays a crowd of bodies while some are added, moved, kicked, removed and looked for, and others fall asleep.
// It returns the hash and the work of each step. With restoring, each step starts from a snapshot, after a step that is thrown away.
func meddle(t *testing.T, seed int64, height float64, method collide.BroadPhase, workers int, restoring bool) (hashes []uint64, work []collide.Work) {
	side, spread := 70.0, 32.0
	if height > 0 {
		side, spread = 2*height, height-3
	}
	w, random := newWorld(t, xyz(side, side, 2*height)), geom.NewRand(seed, "meddle")
	w.SetBroadPhase(method, 8)
	w.SetWorkers(workers)
	vary := func(c *collide.Component) {
		c.Restitution, c.Damping, c.Trigger = 1, float64(random.Int(8)/7*500), random.Int(50) == 0
		if c.Velocity = c.Velocity.Scale(random.Float()); random.Int(100) == 0 {
			c.Radius, c.Velocity = 2.5, c.Velocity.Scale(10)
		}
	}
	centre := xyz(side/2, side/2, height)
	all := w.cloud(&random, 500, centre, spread, vary)
	for range 70 {
		switch h := all[random.Int(len(all))]; random.Int(12) {
		case 0:
			all = append(all, w.cloud(&random, 1, centre, 5, vary)...)
		case 1:
			_ = w.Remove(h) // it may have gone before
		case 2: // the last takes its place in the store, and the count stays
			_ = w.Remove(h)
			all = append(all, w.cloud(&random, 1, centre, 5, vary)...)
		case 3, 4:
			if c, err := w.Get(h); err == nil {
				c.At, c.Velocity = centre.AddScaled(random.Direction(), 6), random.Direction().Scale(40)
				if err := w.Set(h, c); err != nil {
					t.Fatal(err)
				}
			}
		case 5:
			w.Within(nil, geom.BoxAround(centre, xyz(3, 3, 3)), 1)
		}
		if restoring {
			saved := sim.Save(w.State)
			w.Step(dt)
			if err := sim.Restore(saved, w.State); err != nil {
				t.Fatal(err)
			}
		}
		w.Step(dt)
		hashes, work = append(hashes, w.hash()), append(work, w.Work())
	}
	if w.Totals().Asleep == 0 {
		t.Error("none fell asleep")
	}
	return hashes, work
}

func TestPaddingDoesNotMultiplyTheWorkOfSmallBodiesBesideALargeOne(t *testing.T) {
	tests := map[collide.BroadPhase]int{}
	for _, method := range []collide.BroadPhase{collide.Grid, collide.Auto} {
		w, random := newWorld(t, xyz(400, 400, 0)), geom.NewRand(1, "grains")
		w.SetBroadPhase(method, 8)
		w.add(collide.Sphere, xyz(300, 300, 0), func(c *collide.Component) { c.Radius = 60 })
		for i := range 1600 {
			w.add(collide.Sphere, xyz(9+0.15*float64(i%40), 9+0.15*float64(i/40), 0), func(c *collide.Component) {
				c.Radius, c.Velocity = 0.05, xyz(2, 0, 0).AddScaled(random.Direction(), 0.1)
			})
		}
		for range 20 {
			w.Step(dt)
			tests[method] += w.Work().Tests
		}
	}
	if tests[collide.Auto] > 2*tests[collide.Grid] {
		t.Errorf("the tests of 20 steps are %v", tests)
	}
}

func TestKeptNeighboursGiveThePairsOfAFreshSearch(t *testing.T) {
	for seed := range int64(6) {
		height := float64(seed % 2 * 12)
		want, fresh := meddle(t, seed, height, collide.Grid, 1, false)
		got, kept := meddle(t, seed, height, collide.Auto, 1, false)
		again, restored := meddle(t, seed, height, collide.Auto, 3, true)
		otherwise := 0
		for step := range want {
			if got[step] != want[step] || kept[step].Pairs != fresh[step].Pairs {
				t.Fatalf("seed %d, step %d: %+v, but a fresh search has %+v", seed, step, kept[step], fresh[step])
			}
			if again[step] != want[step] || restored[step] != kept[step] {
				t.Fatalf("seed %d, step %d: %+v after a restore, and %+v without", seed, step, restored[step], kept[step])
			}
			if kept[step].Tests != fresh[step].Tests {
				otherwise++
			}
		}
		if otherwise < len(want)/2 {
			t.Errorf("seed %d: the list served only %d steps", seed, otherwise)
		}
	}
}
