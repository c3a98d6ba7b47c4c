package main

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/formation"
	"github.com/motionyard/motionyard/engine/sim"
)

// judgeCrowd plays the peers' crowd scene from its start, and measures it as they do.
func judgeCrowd(run *engine.Timeline, steps int, result map[string]any) error {
	run.Rewind()
	world, worst := run.World(), 0.0
	var units []sim.Agent
	for range steps {
		run.Step()
		units = slices.AppendSeq(units[:0], world.Agents())
		worst = max(worst, deepestOverlap(slices.Clone(units)))
	}
	half, inBlock := world.Walls().Size().X/2, 0
	ids := make([]string, len(units))
	for i, u := range units {
		goal := half + 0.625*half
		if ids[i] = u.ID; i >= len(units)/2 {
			goal = half - 0.625*half
		}
		if max(math.Abs(u.At.X-goal), math.Abs(u.At.Y-half)) <= half/4+1 {
			inBlock++
		}
	}
	result["worst_overlap"], result["in_goal_block_share"] = worst, float64(inBlock)/float64(len(units))

	// One order to all of them, up to the end of the step in which they set off.
	began := time.Now()
	_, err := run.Send(engine.Command{Do: "move", Order: formation.Order{Obeying: ids, To: new(world.Walls().Size().Scale(0.15))}})
	run.Step()
	result["order_ms"] = time.Since(began).Seconds() * 1000
	return err
}

// deepestOverlap is a share of the radius: 2 is one centre.
func deepestOverlap(units []sim.Agent) (deepest float64) {
	slices.SortFunc(units, func(a, b sim.Agent) int { return cmp.Compare(a.At.X, b.At.X) })
	for i, a := range units {
		for k := i + 1; k < len(units) && units[k].At.X-a.At.X < a.Width; k++ {
			deepest = max(deepest, 2*(1-units[k].At.Sub(a.At).Len()/a.Width))
		}
	}
	return deepest
}
