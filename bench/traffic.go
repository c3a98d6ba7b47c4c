package main

import (
	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/internal/outlines"
)

// judgeTraffic plays a scene from its start, and counts the steps at which two cars overlap.
func judgeTraffic(run *engine.Timeline, steps int, result map[string]any) {
	run.Rewind()
	collisions := 0
	for range steps {
		run.Step()
		if _, _, found := outlines.Overlapping(run.World().Agents()); found {
			collisions++
		}
	}
	result["collisions"] = collisions
}
