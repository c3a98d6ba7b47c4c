package experiment

import (
	"maps"
	"slices"

	"github.com/motionyard/motionyard/engine"
)

// Measures lists what can be summarised: "time", then the names of the metrics.
func (e *Experiment) Measures() []string { return append([]string{timeMeasure}, e.metrics...) }

const timeMeasure = "time"

// metricNames foresees the metrics that a run may end with, so that a table's
// columns do not depend on which of its runs were made. It spoils the world,
// which is at tick 0.
func metricNames(world *engine.World, commands []engine.Command) []string {
	metrics := world.Metrics()
	for _, c := range commands {
		// A later spawn may bring another kind of agent.
		if c.Tick > 0 && world.Apply(c) == nil && c.Do == "spawn" {
			maps.Copy(metrics, world.Metrics())
		}
	}
	names := slices.Collect(maps.Keys(metrics))
	if _, chasing := metrics["chase.caught"]; chasing {
		names = append(names, "chase.firstCatch", "chase.lastCatch") // reported only after a catch
	}
	return names
}
