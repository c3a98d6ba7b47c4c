// Bench times the steps of a scenario, natively or as WebAssembly under Node,
// and prints one line of JSON. compare.js gives it the peers' scenes.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/scenario"
)

var (
	warmUp     = flag.Int("warm-up", 60, "steps before the timing")
	steps      = flag.Int("steps", 240, "timed steps")
	workers    = flag.Int("workers", 1, "goroutines in a step")
	crowdUntil = flag.Int("crowd-until", 0, "judge a crowd in a second run of this many steps")
	judgeCars  = flag.Bool("judge-cars", false, "look for overlapping cars in a second run")
	profile    = flag.String("profile", "", "write a CPU profile of the timed steps to this file")
)

func main() {
	flag.Parse()
	if err := measure(flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func memory() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

func liveBytes() float64 {
	runtime.GC()
	return float64(memory().HeapAlloc)
}

func load(file string) (*engine.Timeline, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	s, err := scenario.Parse(text)
	if err != nil {
		return nil, err
	}
	return s.Start()
}

func measure(file string) error {
	empty := liveBytes()
	run, err := load(file)
	if err != nil {
		return err
	}
	world := run.World()
	world.SetWorkers(*workers)
	energy := world.Metrics()["collide.energy"]
	run.Seek(*warmUp)
	if *profile != "" {
		out, err := os.Create(*profile)
		if err == nil {
			err = pprof.StartCPUProfile(out)
		}
		if err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}

	times := make([]float64, *steps)
	runtime.GC() // of the parsing, which would otherwise run beside the timed steps
	allocations, present, speed := memory().Mallocs, 0.0, 0.0
	_, driving := world.Traffic().Bounds()
	for i := range times {
		began := time.Now()
		run.Step()
		times[i] = time.Since(began).Seconds() * 1000
		// Cars come and go, so they are counted as the peers do: once a second.
		if driving && i%10 == 0 {
			m := world.Metrics()
			present, speed = present+10*m["traffic.cars"], speed+10*m["traffic.meanSpeed"]
		}
	}
	allocations = memory().Mallocs - allocations
	slices.Sort(times)

	agents, escaped, inside := 0, 0, geom.Box{Max: world.Collisions().Size()}
	for agent := range world.Agents() {
		if agents++; !inside.Touches(&geom.Box{Min: agent.At, Max: agent.At}) {
			escaped++
		}
	}
	result := map[string]any{
		"ms_per_step": times[len(times)/2], "allocations": allocations, "escaped": escaped,
		"bytes_per_agent": (liveBytes() - empty) / float64(agents), "reserved_mb": float64(memory().Sys) / 1e6, "hash": world.Hash(),
	}
	if driving {
		total := 0.0
		for _, ms := range times {
			total += ms
		}
		n := float64(*steps)
		result["ms_per_step"], result["ups"], result["mean_present"], result["mean_speed_ms"] = total/n, 1000*present/total, present/n, speed/n
		result["live_mb"] = (liveBytes() - empty) / 1e6
		delete(result, "allocations")
	}
	if *judgeCars {
		judgeTraffic(run, *warmUp+*steps, result)
	}
	if energy > 0 {
		result["energy_drift_pct"] = 100 * (world.Metrics()["collide.energy"]/energy - 1)
	}
	if *crowdUntil > 0 {
		if err := judgeCrowd(run, *crowdUntil, result); err != nil {
			return err
		}
	}
	runtime.KeepAlive(run)
	return json.NewEncoder(os.Stdout).Encode(result)
}
