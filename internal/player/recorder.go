package player

import (
	"time"

	"github.com/motionyard/motionyard/engine"
)

const (
	// keyframeAfter is the least work between two keyframes, and so about what a seek replays.
	keyframeAfter = 30 * time.Millisecond
	// workAKeyframe spaces them further in a large world, so that they add a fortieth to its time.
	workAKeyframe = 40
)

// Recorder decides when a run keeps a keyframe.
type Recorder struct {
	unkept time.Duration // of work since the last
	cost   time.Duration // of the last
}

// Stepped takes the time that a step took, and keeps a keyframe if one is due.
func (r *Recorder) Stepped(run *engine.Timeline, took time.Duration, now func() time.Duration) {
	const recent = 600 // seconds
	if r.unkept += took; r.unkept < max(keyframeAfter, workAKeyframe*r.cost) {
		return
	}
	began := now()
	run.Remember(ticksIn(run.World(), recent))
	spent := now() - began
	// One that was held up, by the collector say, must not leave a long gap.
	r.unkept, r.cost = 0, min(spent, 4*max(r.cost, keyframeAfter/workAKeyframe))
}
