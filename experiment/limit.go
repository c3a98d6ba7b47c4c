package experiment

import (
	"errors"
	"math"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/internal/schema"
)

// Limit is how long a run may last. Give one of the two.
type Limit struct {
	Ticks   *int     `json:"ticks"`
	Seconds *float64 `json:"seconds"` // simulated
}

// Check reports a limit that is missing, doubled or impossible.
func (l Limit) Check() error {
	switch {
	case (l.Ticks == nil) == (l.Seconds == nil):
		return errors.New("give either ticks or seconds")
	case l.Ticks != nil && *l.Ticks < 0:
		return schema.Errorf("ticks", "must be 0 or more")
	case l.Seconds != nil && (*l.Seconds < 0 || math.IsNaN(*l.Seconds) || math.IsInf(*l.Seconds, 0)):
		return schema.Errorf("seconds", "must be a finite number, 0 or more")
	}
	return nil
}

// Reached reports whether a world has run for long enough.
func (l Limit) Reached(world *engine.World) bool {
	if l.Ticks != nil {
		return world.Tick() >= *l.Ticks
	}
	// The slack keeps a rounding error from adding a tick.
	return world.Time() >= *l.Seconds-float64(1e-6*world.Settings().DT)
}
