package worker

import (
	"cmp"
	"slices"
	"sort"
	"strconv"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/wasm/worker/code"
	"github.com/motionyard/motionyard/wasm/worker/desk"
)

// Bounds on a record, which keep it to about 15 MB however long the run.
const (
	mostSamples = 1500
	mostMarks   = 2000
)

// record is what has been seen of a run, for its plots, marks and ghosts. Ticks may be seen in any order.
type record struct {
	seen    []span // in order, and none touches the next
	stride  int    // ticks from one sample to the next
	samples []desk.Sample
	marks   []sim.Event
	console code.Console
	spots   []desk.Spot // room for those of one sample
}

// span is the ticks from first to last.
type span struct{ first, last int }

// ticksIn returns those that play in some seconds at 1×.
func ticksIn(world *engine.World, seconds float64) int {
	return int(max(1, min(seconds*world.Settings().Rate/world.Settings().DT, engine.MaxTick)))
}

// gap returns the first tick that has not been seen.
func (r *record) gap() int {
	if len(r.seen) == 0 || r.seen[0].first > 0 {
		return 0
	}
	return r.seen[0].last + 1
}

// see notes a tick, and reports whether it is new.
func (r *record) see(tick int) bool {
	i := slices.IndexFunc(r.seen, func(s span) bool { return s.last >= tick-1 })
	switch {
	case i < 0:
		r.seen = append(r.seen, span{tick, tick})
	case r.seen[i].first > tick+1:
		r.seen = slices.Insert(r.seen, i, span{tick, tick})
	case r.seen[i].first == tick+1:
		r.seen[i].first = tick
	case r.seen[i].last >= tick:
		return false
	case i+1 < len(r.seen) && r.seen[i+1].first == tick+1:
		r.seen = slices.Replace(r.seen, i, i+2, span{r.seen[i].first, r.seen[i+1].last})
	default:
		r.seen[i].last = tick
	}
	return true
}

// observe takes in a tick, unless that has been seen before.
func (r *record) observe(world *engine.World, kinds []desk.Kind) {
	tick := world.Tick()
	if r.console.Observe(world); !r.see(tick) {
		return
	}
	if r.stride == 0 {
		r.stride = ticksIn(world, 0.1)
	}
	r.mark(world, kinds)
	if tick%r.stride != 0 {
		return
	}
	r.samples = slices.Insert(r.samples, samplesUpTo(r.samples, tick), r.sampleOf(world, kinds))
	if len(r.samples) > mostSamples {
		r.stride *= 2
		r.samples = slices.DeleteFunc(r.samples, func(s desk.Sample) bool { return s.Tick%r.stride != 0 })
	}
}

// resample takes in a change at the present tick, as a replay would have seen it.
func (r *record) resample(world *engine.World, kinds []desk.Kind) {
	if i := samplesUpTo(r.samples, world.Tick()) - 1; i >= 0 && r.samples[i].Tick == world.Tick() {
		r.samples[i] = r.sampleOf(world, kinds)
	}
}

// sampleOf follows the first few agents of each kind.
func (r *record) sampleOf(world *engine.World, kinds []desk.Kind) desk.Sample {
	const usuallyFollowed = 20
	s := desk.Sample{Tick: world.Tick(), Time: world.Time(), Metrics: world.Metrics()}
	spots := r.spots[:0]
	for i := range kinds {
		full := len(spots) + cmp.Or(kinds[i].Followed, usuallyFollowed)
		for spot := range kinds[i].Spots(world) {
			if spots = append(spots, spot); len(spots) == full {
				break
			}
		}
	}
	r.spots, s.Spots = spots, slices.Clone(spots) // without the spare room, as samples are most of a small run's memory
	return s
}

// eventOf returns how to tell of an event.
func eventOf(e sim.Event, kinds []desk.Kind) desk.Event {
	for i := range kinds {
		if told, found := kinds[i].Events[e.Kind]; found {
			return told
		}
	}
	if e.Kind == "error" {
		return desk.Event{Sentence: "The script of %[1]s has an error in line " + strconv.Itoa(e.Line)}
	}
	if e.Kind == "refused" {
		return desk.Event{Sentence: "There is no room for the change to %[1]s"}
	}
	return desk.Event{}
}

// mark keeps one event of a tick, and of routine ones only one in a few seconds.
func (r *record) mark(world *engine.World, kinds []desk.Kind) {
	events := world.Events()
	if len(events) == 0 {
		return
	}
	at, _ := r.findMark(world.Tick())
	notable := slices.IndexFunc(events, func(e sim.Event) bool { return !eventOf(e, kinds).Routine })
	if notable < 0 && at > 0 && world.Tick()-r.marks[at-1].Tick < ticksIn(world, 3) {
		return
	}
	e := events[max(notable, 0)]
	e.Tick = world.Tick() // the first at which it shows
	r.marks = slices.Insert(r.marks, at, e)
	if len(r.marks) > mostMarks {
		r.marks = slices.Delete(r.marks, 0, mostMarks/4)
	}
}

func (r *record) findMark(tick int) (int, bool) {
	return slices.BinarySearchFunc(r.marks, tick, func(e sim.Event, tick int) int { return cmp.Compare(e.Tick, tick) })
}

func samplesUpTo(samples []desk.Sample, tick int) int {
	return sort.Search(len(samples), func(i int) bool { return samples[i].Tick > tick })
}

// cut forgets what was seen after a tick.
func (r *record) cut(tick int) {
	r.seen = slices.DeleteFunc(r.seen, func(s span) bool { return s.first > tick })
	if n := len(r.seen); n > 0 {
		r.seen[n-1].last = min(r.seen[n-1].last, tick)
	}
	r.console.Cut(tick)
	r.samples = slices.Delete(r.samples, samplesUpTo(r.samples, tick), len(r.samples))
	r.marks = slices.DeleteFunc(r.marks, func(e sim.Event) bool { return e.Tick > tick })
}

// copyOfSamples returns a record without marks, which later changes leave alone.
func (r *record) copyOfSamples() record {
	return record{seen: slices.Clone(r.seen), stride: r.stride, samples: slices.Clone(r.samples)}
}

// markNear returns the next mark after a tick, or the last one before it.
func (r *record) markNear(tick int, before bool) (sim.Event, bool) {
	i, found := r.findMark(tick)
	if before {
		i--
	} else if found {
		i++
	}
	if i < 0 || i >= len(r.marks) {
		return sim.Event{}, false
	}
	return r.marks[i], true
}
