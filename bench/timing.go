package main

import (
	"runtime"
	"slices"
	"time"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/wasm/worker"
)

// timeSteps plays and keeps keyframes as the page does. It takes the mean step, with
// its share of the keyframes and of collecting after them.
func timeSteps(run *engine.Timeline, warmUp, steps int) map[string]any {
	world := run.World()
	_, driving := world.Traffic().Bounds()
	var stepping, recording time.Duration
	var recorder worker.Recorder
	started := time.Now()
	clock := func() time.Duration { return time.Since(started) }
	present, speed := 0.0, 0.0
	runtime.GC() // of the parsing, which would otherwise run beside the steps
	step := func() (took, extra time.Duration) {
		began := clock()
		run.Step()
		took = clock() - began
		recorder.Stepped(run, 1, began, clock)
		runtime.Gosched() // in WebAssembly the collector's only turn, which the page gives it too
		return took, clock() - began - took
	}
	for range warmUp {
		step()
	}
	for i := range steps {
		took, extra := step()
		stepping, recording = stepping+took, recording+extra
		// Cars come and go, so they are counted as the peers do: once a second.
		if driving && i%10 == 0 {
			m := world.Metrics()
			present, speed = present+10*m["traffic.cars"], speed+10*m["traffic.meanSpeed"]
		}
	}
	perStep := func(total time.Duration) float64 { return total.Seconds() * 1000 / float64(steps) }
	result := map[string]any{"ms_per_step": perStep(stepping + recording), "recording_ms": perStep(recording)}
	if driving {
		result["mean_cars"], result["mean_speed_ms"] = present/float64(steps), speed/float64(steps)
	}
	return result
}

// timeDrawing returns the median milliseconds that the worker takes to make a draw list of everything.
func timeDrawing(world *engine.World, frames int) float64 {
	var renderer render.Renderer
	view, times := render.NewView(1280, 720), make([]time.Duration, frames)
	renderer.Draw(world, &view, 0.5)
	runtime.GC() // the page lets the collector finish between frames
	for i := range times {
		began := time.Now()
		renderer.Draw(world, &view, 0.5)
		times[i] = time.Since(began)
	}
	slices.Sort(times)
	return times[frames/2].Seconds() * 1000
}
