package people

import (
	"cmp"
	"slices"

	"github.com/motionyard/motionyard/geom"
)

// Encounter is an unbroken contact with someone, as far as it lies within one advance of the clock.
//
// Between ticks people go in straight stretches, so its ends are exact. With p and v for the other's relative
// position and velocity, they are nearest at t = −p·v / v·v, at the distance d = |p + v t|, and in range for √(range²
// − d²) / |v| before and after that.
type Encounter struct {
	ID string
	Span
	index int32
}

// Encounters appends the person's contacts during the advance under way, person by person and
// then in order of time. It is for the handlers of OnMoment, and appends none at other times.
func (a *Actor) Encounters(list []Encounter) []Encounter {
	s, w := a.society, &a.society.sweep
	if !s.within {
		return list
	}
	if !a.Scheduled() {
		return merged(append(list, a.recorded...), len(list))
	}
	w.update(s)
	seat := w.seats[a.index]
	own, first := &w.people[seat], len(list)
	again := own.asked == w.updates
	if again && own.kept.known {
		return append(list, w.kept[own.kept.from:own.kept.to]...)
	}
	list = s.appendEncounters(list, seat)
	if len(a.recorded) > 0 {
		list = merged(append(list, a.recorded...), first)
	}
	// Most people ask only once in an advance.
	own.asked, own.kept = w.updates, part{}
	if kept := len(w.kept); again && kept+len(list)-first <= mostKept {
		w.kept = append(w.kept, list[first:]...)
		own.kept = part{int32(kept), int32(len(w.kept)), true}
	}
	return list
}

// appendEncounters appends those that follow from the path of whoever has a seat. It settles at a glance most
// pairs, who are in range all through the advance or never in it.
func (s *Society) appendEncounters(list []Encounter, seat int32) []Encounter {
	const rounding = 1e-6 // metres
	w := &s.sweep
	own, widest := &w.steady[seat], float64(s.radio.Range*w.neighbours.stretch)
	here, seconds := own.at(s.advance.From), s.advance.Until-s.advance.From
	for _, i := range w.neighboursInOrder(seat) {
		other := &w.steady[i]
		if !own.holds() || !other.holds() {
			list = s.appendInRange(list, seat, i)
			continue
		}
		apart, change := other.at(s.advance.From).Sub(here), float64(speedBound(other.velocity.Sub(own.velocity))*seconds)+rounding
		switch squared, near, far := apart.Dot(apart), s.radio.Range-change, widest+change; {
		case near > 0 && squared < near*near:
			list = append(list, Encounter{w.people[i].id, s.advance, w.people[i].person})
		case squared <= far*far:
			list = s.appendInRange(list, seat, i)
		}
	}
	return list
}

func (s *Society) appendInRange(list []Encounter, seat, other int32) []Encounter {
	w := &s.sweep
	for span := range s.chart.InRange(w.pathOf(seat), w.pathOf(other), s.radio.Range, s.advance) {
		list = append(list, Encounter{w.people[other].id, span, w.people[other].person})
	}
	return list
}

// merged sorts a list from an index on, and joins the encounters with one person that touch.
func merged(list []Encounter, first int) []Encounter {
	slices.SortFunc(list[first:], func(a, b Encounter) int { return cmp.Or(cmp.Compare(a.index, b.index), cmp.Compare(a.From, b.From)) })
	out := list[:first]
	for _, e := range list[first:] {
		last := len(out) - 1
		if last >= first && out[last].index == e.index && justBefore(e.From) <= out[last].Until {
			out[last].Until = max(out[last].Until, e.Until)
		} else {
			out = append(out, e)
		}
	}
	return out
}

// Visits appends the times of the advance under way at which the person is within radio
// range of a place. Like Encounters, it is for the handlers of OnMoment.
func (a *Actor) Visits(list []Span, place geom.Vec3) []Span {
	s := a.society
	if !s.within {
		return list
	}
	s.paths[0] = a.appendPath(s.paths[0][:0], s.advance)
	for span := range s.chart.InRange(s.paths[0], Path{{Span: s.advance, start: place}}, s.radio.Range, s.advance) {
		list = append(list, span)
	}
	return list
}

// meetAtMoment is whether Encounters has two people in contact at the moment under way.
func (s *Society) meetAtMoment(a, b *Actor) bool {
	holds := func(span Span) bool { return span.From <= s.moment && s.moment <= span.Until }
	if slices.ContainsFunc(a.recorded, func(e Encounter) bool { return e.index == b.index && holds(e.Span) }) {
		return true
	}
	s.paths[0], s.paths[1] = a.appendPath(s.paths[0][:0], s.advance), b.appendPath(s.paths[1][:0], s.advance)
	for span := range s.chart.InRange(s.paths[0], s.paths[1], s.radio.Range, s.advance) {
		if holds(span) {
			return true
		}
	}
	return false
}
