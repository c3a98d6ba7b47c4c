package people

import (
	"cmp"
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
)

// meeting is a Meeting in a running society.
type meeting struct {
	from, until float64
	a, b        *Actor
}

func (m *meeting) state(st *sim.State, actors []*Actor) {
	st.Float(&m.from, &m.until)
	for _, a := range [...]**Actor{&m.a, &m.b} {
		if st.Restoring() {
			*a = actors[st.Whole(0)]
		} else {
			st.Whole(int((*a).index))
		}
	}
}

func (s *Society) restartMeetings() {
	s.upcoming, s.live, s.drawing = 0, nil, nil
	for _, a := range s.actors {
		a.met = nil
	}
	s.updateMeetings()
}

// noteRecorded tells each person of their recorded contacts during the advance. It comes before updateMeetings.
func (s *Society) noteRecorded() {
	for _, a := range s.recording {
		a.recorded = a.recorded[:0]
	}
	s.recording = s.recording[:0]
	note := func(m meeting) {
		if span, live := s.advance.Overlap(Span{m.from, justBefore(m.until)}); live {
			m.a.recorded = append(m.a.recorded, Encounter{m.b.id, span, m.b.index})
			m.b.recorded = append(m.b.recorded, Encounter{m.a.id, span, m.a.index})
			s.recording = append(s.recording, m.a, m.b)
			if m.from >= s.advance.From {
				m.a.Rouse()
				m.b.Rouse()
			}
		}
	}
	for _, m := range s.live {
		note(m)
	}
	for i := s.upcoming; i < len(s.meetings) && s.meetings[i].from < s.now; i++ {
		note(s.meetings[i])
	}
}

// updateMeetings tells each person whom the record has them meet now.
func (s *Society) updateMeetings() {
	s.paired = false
	for _, m := range s.live {
		m.a.met, m.b.met = m.a.met[:0], m.b.met[:0]
	}
	s.live = slices.DeleteFunc(s.live, func(m meeting) bool { return m.until <= s.now })
	for ; s.upcoming < len(s.meetings) && s.meetings[s.upcoming].from <= s.now; s.upcoming++ {
		if m := s.meetings[s.upcoming]; m.until > s.now {
			s.live = append(s.live, m)
		}
	}
	for _, m := range s.live {
		m.a.met, m.b.met = append(m.a.met, m.b), append(m.b.met, m.a)
	}
}

// placed is a person's location, kept beside the others' so that a search need not visit each person.
type placed struct {
	at    geom.Vec3
	actor *Actor
	index int32 // the actor's
}

// index gives the broad phase everyone's location, when someone first asks at this time.
func (s *Society) index() {
	if s.indexed {
		return
	}
	s.indexed, s.paired, s.placed, s.points = true, false, s.placed[:0], s.points[:0]
	furthest := 0.0
	for _, a := range s.actors {
		if a.present {
			a.point, s.placed, s.points = int32(len(s.placed)), append(s.placed, placed{a.at, a, a.index}), append(s.points, a.at.XY())
			if away := a.at.XY().Dot(a.at.XY()); away > furthest {
				furthest = away
			}
		}
	}
	s.stretch = s.chart.stretch(math.Sqrt(furthest) + s.radio.Range)
	s.near.Update(s.points, min(float64(s.radio.Range*s.stretch), 1e9), s.method)
}

func (s *Society) inContact(a, b *Actor) bool {
	switch {
	case a == b:
		return true
	case s.within:
		return s.meetAtMoment(a, b)
	case slices.Contains(a.met, b), slices.Contains(a.passers, b.id), slices.Contains(b.passers, a.id):
		return true
	}
	s.index()
	return a.present && b.present && s.chart.within(a.at, b.at, s.radio.Range, s.stretch)
}

// contactsOf appends those in contact with a person, in the society's order.
func (s *Society) contactsOf(list []*Actor, a *Actor) []*Actor {
	if a.present {
		s.index()
		for _, i := range s.near.Near(int(a.point)) {
			if other := &s.placed[i]; other.actor != a && s.chart.within(a.at, other.at, s.radio.Range, s.stretch) {
				list = append(list, other.actor)
			}
		}
	}
	if len(a.met) > 0 {
		list = inOrder(append(list, a.met...))
	}
	return list
}

// inOrder sorts a list as the society is, and drops what it has twice.
func inOrder(list []*Actor) []*Actor {
	slices.SortFunc(list, func(a, b *Actor) int { return cmp.Compare(a.index, b.index) })
	return slices.Compact(list)
}

// findPairs yields each pair who are in contact, by their indexes.
func (s *Society) findPairs(yield func(int, int) bool) {
	var list []*Actor
	for _, a := range s.actors {
		list = s.contactsOf(list[:0], a)
		for _, other := range list {
			if other.index > a.index && !yield(int(a.index), int(other.index)) {
				return
			}
		}
	}
}

// keptPairs returns what findPairs yields, which the picture, the readings and the plots
// all ask for in one tick. The pairs of a dense crowd would fill the memory, so it may stop short.
func (s *Society) keptPairs() (pairs [][2]int32, whole bool) {
	most := 4 * len(s.actors)
	if s.index(); !s.paired {
		if s.pairs, s.paired = s.pairs[:0], true; s.pairAllAtOnce() {
			return s.pairs, len(s.pairs) <= most
		}
		for a, b := range s.findPairs {
			if s.pairs = append(s.pairs, [2]int32{int32(a), int32(b)}); len(s.pairs) > most {
				break
			}
		}
	}
	return s.pairs, len(s.pairs) <= most
}

// pairAllAtOnce is several times as fast as findPairs, which searches round each person. It
// reports false where it cannot serve: among recorded contacts, and in a dense crowd.
func (s *Society) pairAllAtOnce() bool {
	if len(s.live) > 0 || !s.near.Pairs(func(i, k int32) {
		if a, b := &s.placed[min(i, k)], &s.placed[max(i, k)]; s.chart.within(a.at, b.at, s.radio.Range, s.stretch) {
			s.pairs = append(s.pairs, [2]int32{a.index, b.index})
		}
	}) {
		return false
	}
	for _, side := range [...]int{1, 0} { // a radix sort
		s.buckets, s.sparePairs = s.buckets.Reset(len(s.actors)), lists.Resized(s.sparePairs, len(s.pairs))
		for _, pair := range s.pairs {
			s.buckets.Count(int(pair[side]))
		}
		s.buckets.Sum()
		for _, pair := range s.pairs {
			s.sparePairs[s.buckets.Place(int(pair[side]))] = pair
		}
		s.pairs, s.sparePairs = s.sparePairs, s.pairs
	}
	return true
}

// Nearby appends to a list, which may be nil, the ids of those who are in contact with the person. For
// someone with a handler of OnTime, a contact that began and ended since that last ran lasts until it has run again.
func (a *Actor) Nearby(list []string) []string {
	s := a.society
	if s.within {
		s.encounters = a.Encounters(s.encounters[:0])
		for _, e := range s.encounters {
			if e.From <= s.moment && s.moment <= e.Until {
				list = append(list, e.ID)
			}
		}
		return list
	}
	s.found = s.contactsOf(s.found[:0], a)
	if len(a.passers) > 0 {
		for _, id := range a.passers {
			s.found = append(s.found, s.byID[id])
		}
		s.found = inOrder(s.found)
	}
	for _, other := range s.found {
		list = append(list, other.id)
	}
	return list
}

// Reaches reports whether someone is in contact with the person.
func (a *Actor) Reaches(id string) bool {
	other := a.society.byID[id]
	return other != nil && a.society.inContact(a, other)
}
