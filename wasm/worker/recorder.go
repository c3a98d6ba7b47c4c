package worker

import (
	"time"

	"github.com/motionyard/motionyard/engine"
)

const (
	// keyframeAfter is the least work between two keyframes, and so about what a seek replays.
	keyframeAfter = 30 * time.Millisecond
	// workAKeyframe spaces them further in a large world, where they would else take much of the
	// time: the steps between two take this many times as long as keeping one does.
	workAKeyframe = 25
)

// Recorder decides when a run keeps a keyframe.
type Recorder struct {
	unkept time.Duration    // of work since the last
	costs  [2]time.Duration // of the last two; the lesser counts, as a pause of the machine may be in either
}

// Stepped takes the time at which a step began, and keeps a keyframe if one is due. It also takes
// the number of runs side by side, since a seek replays them all.
func (r *Recorder) Stepped(run *engine.Timeline, runs int, began time.Duration, now func() time.Duration) {
	const recent = 600 // seconds
	ended := now()
	if r.unkept += ended - began; r.unkept < max(keyframeAfter/time.Duration(runs), workAKeyframe*min(r.costs[0], r.costs[1])) {
		return
	}
	if r.unkept = 0; run.Remember(ticksIn(run.World(), recent)) {
		r.costs = [...]time.Duration{r.costs[1], now() - ended}
	}
}
