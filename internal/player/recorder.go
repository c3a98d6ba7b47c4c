package player

import (
	"time"

	"github.com/motionyard/motionyard/engine"
)

// keyframeAfter is the work between two keyframes, and so about the most that a seek replays.
const keyframeAfter = 30 * time.Millisecond

// Recorder decides when a run keeps a keyframe.
type Recorder struct {
	unkept time.Duration // of work since the last
}

// Stepped takes the time that a step took, and reports whether it kept a keyframe.
func (r *Recorder) Stepped(run *engine.Timeline, took time.Duration) bool {
	const recent = 600 // seconds
	if r.unkept += took; r.unkept < keyframeAfter {
		return false
	}
	r.unkept = 0
	run.Remember(ticksIn(run.World(), recent))
	return true
}
