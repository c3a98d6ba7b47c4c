package cli

import (
	"errors"
	"math"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/internal/schema"
)

type runCommand struct {
	sceneArgs
	Ticks   *int     `placeholder:"N" help:"Run this many ticks, counted from 0."`
	Seconds *float64 `placeholder:"S" help:"Run until this much simulated time has passed."`
	Workers int      `placeholder:"N" default:"1" help:"Share the collision work among this many goroutines. The result is the same for any number."`
	Trace   string   `placeholder:"FILE" help:"Write every agent's position as CSV."`
	Every   int      `placeholder:"K" default:"1" help:"Trace every K-th tick."`
	Events  string   `placeholder:"FILE" help:"Write the events as JSON Lines."`
	PNG     string   `name:"png" placeholder:"FILE" help:"Draw the last tick."`
}

func (c *runCommand) Validate() error {
	switch {
	case (c.Ticks == nil) == (c.Seconds == nil):
		return errors.New("give either --ticks or --seconds")
	case c.Ticks != nil && *c.Ticks < 0:
		return errors.New("--ticks: must be 0 or more")
	case c.Seconds != nil && (*c.Seconds < 0 || math.IsNaN(*c.Seconds) || math.IsInf(*c.Seconds, 0)):
		return errors.New("--seconds: must be a finite number, 0 or more")
	case c.Workers < 1 || c.Workers > 256:
		return errors.New("--workers: must be from 1 to 256")
	case c.Every < 1:
		return errors.New("--every: must be 1 or more")
	}
	return nil
}

func (c *runCommand) finished(world *engine.World) bool {
	if c.Ticks != nil {
		return world.Tick() >= *c.Ticks
	}
	// The slack keeps a rounding error from adding a tick.
	return world.Time() >= *c.Seconds-1e-6*world.Settings().DT
}

func (c *runCommand) Run(env *Env) (err error) {
	moment, timeline, err := c.open()
	if err != nil {
		return err
	}
	out, err := c.openOutputs()
	if err != nil {
		return err
	}
	world := timeline.World()
	world.SetWorkers(c.Workers)
	for ; ; timeline.Step() {
		out.observe(world)
		if world.Tick() == moment.Tick && moment.Hash != "" && moment.Hash != world.Hash() {
			env.notef("the link was made with another version of Motionyard, and replays differently in this one")
		}
		if c.finished(world) {
			break
		}
	}
	if err := out.finish(world); err != nil {
		return err
	}
	return env.printf("%s\n", schema.Encode(struct {
		Ticks   int         `json:"ticks" is:"required"`
		Time    float64     `json:"time" is:"required"`
		Hash    string      `json:"hash" is:"required"`
		Metrics sim.Metrics `json:"metrics" is:"required"`
	}{world.Tick(), world.Time(), world.Hash(), world.Metrics()}))
}
