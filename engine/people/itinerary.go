package people

import (
	"errors"
	"sort"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// stay is a Stay in a running society.
type stay struct {
	at          geom.Vec3
	from, until float64
	way         *way // to the next stay round the walls, once it has been needed

	absentBefore, absentAfter bool
	improvised                bool // a hold-up or a detour made it
}

// itinerary is stays in order. Before the first and after the last, a person is at those, unless absent.
type itinerary []stay

// itinerary checks a schedule. An error names one of its stays.
func (s *Society) itinerary(schedule []Stay) (itinerary, error) {
	it := make(itinerary, len(schedule))
	for i, given := range schedule {
		if given.At == nil {
			return nil, schema.WithinItem("", i, schema.Within("at", errors.New("missing; a stay needs a place")))
		}
		var previous *geom.Vec3
		if i > 0 && !it[i-1].absentAfter && !given.AbsentBefore {
			previous = &it[i-1].at
		}
		at, err := s.Locate(*given.At)
		if err == nil {
			err = s.ground.check(at, previous)
		}
		it[i] = stay{at: at, from: given.From, until: given.From, absentBefore: given.AbsentBefore, absentAfter: given.AbsentAfter}
		if given.Until != nil {
			it[i].until = *given.Until
		}
		switch from, until := schema.FormatNumber(it[i].from), schema.FormatNumber(it[i].until); {
		case err != nil:
			err = schema.Within("at", err)
		case i > 0 && it[i].from == 0 && it[i-1].until == 0 && at != it[i-1].at:
			err = schema.Errorf("from", "missing or 0; say when they arrive here")
		case it[i].until < it[i].from:
			err = schema.Errorf("until", "goes back in time: the stay would end at %s s, before it starts at %s s", until, from)
		case i > 0 && it[i].from < it[i-1].until:
			err = schema.Errorf("from", "the stays overlap: this one starts at %s s, before the previous one ends at %s s", from, schema.FormatNumber(it[i-1].until))
		}
		if err != nil {
			return nil, schema.WithinItem("", i, err)
		}
	}
	return it, nil
}

// leg returns the last stay that has begun by a time, or else the first.
func (it itinerary) leg(time float64) int {
	return max(0, sort.Search(len(it), func(i int) bool { return it[i].from > time })-1)
}

func (it itinerary) travels(leg int, time float64) bool {
	return leg+1 < len(it) && time > it[leg].until && !it.gapAfter(leg)
}

// gapAfter is whether a person is absent from the end of a stay until the next, if there is one.
func (it itinerary) gapAfter(leg int) bool {
	return it[leg].absentAfter || leg+1 < len(it) && it[leg+1].absentBefore
}

// presence returns when a person is at a stay.
func (it itinerary) presence(leg int) Span {
	there := Span{it[leg].from, it[leg].until}
	if leg == 0 && !it[leg].absentBefore {
		there.From = 0
	}
	if leg+1 == len(it) && !it[leg].absentAfter {
		there.Until = forever
	}
	return there
}

// present is whether a person is anywhere at a time within a leg.
func (it itinerary) present(leg int, time float64) bool {
	there := it.presence(leg)
	return time >= there.From && (time <= there.Until || !it.gapAfter(leg))
}

func (it itinerary) wayFrom(leg int, g ground) *way {
	if it[leg].way == nil {
		it[leg].way = g.wayBetween(it[leg].at, it[leg+1].at)
	}
	return it[leg].way
}

func (it itinerary) forgetWays() {
	for leg := range it {
		it[leg].way = nil
	}
}

// timeAt returns when a share of the walk from a stay is done.
func (it itinerary) timeAt(leg int, share float64) float64 {
	start, end := it[leg].until, it[leg+1].from
	if share == 1 {
		return end
	}
	return min(start+float64((end-start)*share), end)
}

// straight is the part of a walk between two corners.
type straight struct {
	from, to          geom.Vec3
	leaves, seconds   float64 // the start and the length of the whole walk
	first, part, last float64 // shares of that: before this, of this, and up to its end
}

// noStraight holds no time from 0 on.
var noStraight = straight{seconds: 1, last: -1}

// share returns how much of the whole walk is done at a time.
func (s *straight) share(time float64) float64 { return (time - s.leaves) / s.seconds }

func (s *straight) at(share float64) geom.Vec3 { return s.from.Lerp(s.to, (share-s.first)/s.part) }

// straightAt returns the one that a person is on, at a time at which they travel.
func (it itinerary) straightAt(leg int, time float64, g ground) straight {
	s := straight{from: it[leg].at, to: it[leg+1].at, leaves: it[leg].until, seconds: it[leg+1].from - it[leg].until, part: 1, last: 1}
	if g.Atlas != nil {
		w := it.wayFrom(leg, g)
		k := max(1, min(sort.SearchFloat64s(w.shares, s.share(time)), len(w.shares)-1))
		s.from, s.to, s.first, s.last = w.corners[k-1], w.corners[k], w.shares[k-1], w.shares[k]
		s.part = max(s.last-s.first, 1e-300)
	}
	return s
}

// place returns the location and velocity at a time within a leg.
func (it itinerary) place(leg int, time float64, g ground) (at, velocity geom.Vec3) {
	if !it.travels(leg, time) {
		return it[leg].at, velocity
	}
	s := it.straightAt(leg, time, g)
	return s.at(s.share(time)), s.to.Sub(s.from).Scale(1 / (s.seconds * s.part))
}

// postpone makes the departure from a stay later. Each walk keeps its length, and
// later stays get shorter until the time is made up.
func (it itinerary) postpone(leg int, seconds float64) {
	it[leg].until += seconds
	it.postponeArrival(leg+1, seconds)
}

func (it itinerary) postponeArrival(leg int, seconds float64) {
	for ; leg < len(it) && seconds > 0; leg++ {
		it[leg].from += seconds
		seconds = max(0, it[leg].from-it[leg].until)
		it[leg].until = max(it[leg].until, it[leg].from)
	}
}

func (it *itinerary) state(st *sim.State) {
	sim.List(st, (*[]stay)(it), func(s *stay) {
		st.Vec3(&s.at)
		st.Float(&s.from, &s.until)
		if !st.Hashing() || s.absentBefore || s.absentAfter || s.improvised {
			st.Bool(&s.absentBefore, &s.absentAfter, &s.improvised)
		}
	})
}

func (s stay) equal(other stay) bool {
	s.way, other.way = nil, nil
	return s == other
}
