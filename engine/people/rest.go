package people

import (
	"math"

	"github.com/motionyard/motionyard/geom"
)

// Rest is for a handler of OnMoment that has nothing to do before a time, unless Rouse or WakeAt asks for a moment.
// It spares the handler the advances until then. That may still run in any of them, and must then change nothing.
func (a *Actor) Rest(until float64) {
	if a == a.society.awake {
		a.society.restsUntil = until
	}
}

// Watch is Rest that also ends with the first advance in which the person meets someone who is not among their Encounters now.
func (a *Actor) Watch(until float64) {
	s := a.society
	if a != s.awake {
		return
	}
	if s.restsUntil = until; !a.Scheduled() {
		return
	}
	s.setWatching(a.index, true)
	s.sweep.update(s)
	// Lists without a skin are made anew in the next advance, which looks out for everyone.
	if s.sweep.neighbours.skinned {
		s.lookOut(s.sweep.seats[a.index], s.now)
	}
}

// Rouse ends a Rest or a Watch. The person has their moment at the start of the advance under way
// if that is still to come, and else in the next.
func (a *Actor) Rouse() { a.society.turns.dueBy(a.index, 0) }

func (s *Society) setWatching(person int32, watching bool) {
	if s.watching[person] == watching {
		return
	}
	if s.watching[person] = watching; watching {
		s.watchers++
	} else {
		s.watchers--
	}
}

// lookOut has the turn of whoever has a seat come when the next of their neighbours may enter their range, from a
// time on. It passes over those who are about to change their stride, since stir sees to them.
func (s *Society) lookOut(seat int32, from float64) {
	w := &s.sweep
	own := &w.steady[seat]
	if !own.holds() {
		return
	}
	here, widest, seconds := own.at(from), float64(s.radio.Range*w.neighbours.stretch), forever
	for _, i := range w.neighbours.of(seat) {
		if other := &w.steady[i]; other.holds() {
			if entry := timeToEnter(other.at(from).Sub(here), other.velocity.Sub(own.velocity), s.radio.Range, widest); entry < seconds {
				seconds = entry
			}
		}
	}
	s.turns.dueBy(w.people[seat].person, from+seconds)
}

// timeToEnter returns the least seconds until a point that moves evenly comes into a range of the origin, which is between
// two radii. That is forever for one that is in it already. The first root of |p + v t|² = r² is (p·p − r²) / (−p·v + √D),
// with D = (p·v)² − v·v (p·p − r²).
func timeToEnter(p, v geom.Vec3, narrowest, widest float64) float64 {
	// The blur is more than the rounding of any place, in metres, and of any time, in seconds.
	const rounding = 2e-4
	blur := float64(rounding * (1 + speedBound(v)))
	squared, inner, outer := p.Dot(p), narrowest-blur, widest+blur
	excess, closing := squared-float64(outer*outer), -p.Dot(v)
	discriminant := float64(closing*closing) - float64(v.Dot(v)*excess)
	switch {
	case inner > 0 && squared < inner*inner:
		return forever
	case excess <= 0:
		return 0
	case closing <= 0 || discriminant < 0:
		return forever
	}
	return excess / (closing + math.Sqrt(discriminant))
}

// speedBound is at least the length of a velocity, and needs no root.
func speedBound(v geom.Vec3) float64 { return math.Abs(v.X) + math.Abs(v.Y) + math.Abs(v.Z) }

// stir rouses a person whose stride has changed, and those who may meet them, if they are watching.
func (s *Society) stir(person int32) {
	if s.watching[person] {
		s.turns.dueBy(person, 0)
	}
	w := &s.sweep
	for _, seat := range w.neighbours.of(w.seats[person]) {
		if other := w.people[seat].person; s.watching[other] {
			s.turns.dueBy(other, 0)
		}
	}
}
