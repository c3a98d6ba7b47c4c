package engine

import (
	"slices"
	"sort"
)

// HistoryBudget is the most bytes that a Timeline's keyframes hold, however long the run.
const HistoryBudget = 128 << 20

// mostDistant is how many keyframes are kept beyond the recent ticks, so that a small
// world which is left playing does not grow until it has spent the whole budget.
const mostDistant = 500

// keyframe is a moment that seeking can start from.
type keyframe struct {
	tick, next int
	snapshot   Snapshot
}

func (k *keyframe) bytes() int {
	const overhead = 400
	return len(k.snapshot.state) + overhead
}

// keyframeAfter returns the index of the first keyframe later than a tick.
func (t *Timeline) keyframeAfter(tick int) int {
	return sort.Search(len(t.keyframes), func(i int) bool { return t.keyframes[i].tick > tick })
}

// Remember keeps the present as a keyframe, which makes seeking to the ticks soon
// after it quick. It never changes the run. Over the budget, keyframes are thinned
// evenly within recent ticks of the present, and more the further away they are.
// It reports false if the present needed none.
func (t *Timeline) Remember(recent int) bool {
	now := t.world.Tick()
	i := t.keyframeAfter(now)
	if now == 0 || i > 0 && t.keyframes[i-1].tick == now {
		return false
	}
	t.keyframes = slices.Insert(t.keyframes, i, keyframe{now, t.next, t.world.Snapshot()})
	t.thinDistant(recent)
	for held := t.HistoryBytes(); held > t.budget; {
		cheapest, least := 0, 0.0
		for k := range t.keyframes {
			age := max(1, float64(max(now-t.keyframes[k].tick, t.keyframes[k].tick-now))/float64(max(recent, 1)))
			if loss := float64(t.gapWithout(k)) / (age * age * age); k == 0 || loss < least {
				cheapest, least = k, loss
			}
		}
		held -= t.keyframes[cheapest].bytes()
		t.keyframes = slices.Delete(t.keyframes, cheapest, cheapest+1)
	}
	return true
}

// thinDistant keeps mostDistant of the keyframes beyond the recent ticks, evenly spread.
func (t *Timeline) thinDistant(recent int) {
	now := t.world.Tick()
	for {
		distant, cheapest := 0, -1
		for k := range t.keyframes {
			if tick := t.keyframes[k].tick; tick >= now-recent && tick <= now+recent {
				continue
			}
			if distant++; cheapest < 0 || t.gapWithout(k) < t.gapWithout(cheapest) {
				cheapest = k
			}
		}
		if distant <= mostDistant {
			return
		}
		t.keyframes = slices.Delete(t.keyframes, cheapest, cheapest+1)
	}
}

// gapWithout returns the ticks between the neighbours of the k-th keyframe.
func (t *Timeline) gapWithout(k int) int {
	before, after := 0, MaxTick+t.world.Tick()
	if k > 0 {
		before = t.keyframes[k-1].tick
	}
	if k+1 < len(t.keyframes) {
		after = t.keyframes[k+1].tick
	}
	return after - before
}

// HistoryBytes returns what the keyframes hold.
func (t *Timeline) HistoryBytes() (bytes int) {
	for i := range t.keyframes {
		bytes += t.keyframes[i].bytes()
	}
	return bytes
}

// Forget drops the keyframes after a tick.
func (t *Timeline) Forget(after int) {
	t.keyframes = slices.Delete(t.keyframes, t.keyframeAfter(after), len(t.keyframes))
}

// Nearest returns the tick that Approach would go to.
func (t *Timeline) Nearest(tick int) (nearest int) {
	if i := t.keyframeAfter(tick) - 1; i >= 0 {
		nearest = t.keyframes[i].tick
	}
	if now := t.world.Tick(); now <= tick {
		return max(nearest, now)
	}
	return nearest
}

// Approach goes to the latest moment up to a tick that needs no playing: the
// present, a keyframe or the start. It reports whether that was a jump.
func (t *Timeline) Approach(tick int) bool {
	i, now := t.keyframeAfter(tick)-1, t.world.Tick()
	if now <= tick && (i < 0 || t.keyframes[i].tick <= now) {
		return false
	}
	t.jump(i)
	return true
}

// jump goes to the i-th keyframe, or with -1 to the start.
func (t *Timeline) jump(i int) {
	if i < 0 {
		t.Rewind()
		return
	}
	t.restore(t.keyframes[i].snapshot)
	t.next = t.keyframes[i].next
	t.applyDue()
}

// Revert returns to a list that Commands gave earlier, and goes back to before the
// first difference if that has passed. It returns the tick of that difference.
func (t *Timeline) Revert(commands []Command) (tick int) {
	same := 0
	for same < min(len(commands), len(t.commands)) && commands[same].equal(t.commands[same]) {
		same++
	}
	tick = MaxTick + 1
	for _, list := range [...][]Command{commands, t.commands} {
		if same < len(list) {
			tick = min(tick, list[same].Tick)
		}
	}
	t.commands = slices.Clone(commands)
	if t.Forget(tick - 1); tick <= t.world.Tick() {
		t.jump(len(t.keyframes) - 1)
	}
	return tick
}
