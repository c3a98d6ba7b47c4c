package people

import (
	"math"
	"slices"

	"github.com/motionyard/motionyard/internal/schema"
)

// OnTime registers a handler for each change of the clock, which runs before the people's own.
func (s *Society) OnTime(handle func(now float64)) { s.onTime = append(s.onTime, handle) }

// OnAdvance registers a handler for the span of each advance, which runs before the people's
// OnMoment. The span ends just before the new time, which belongs to the next.
func (s *Society) OnAdvance(handle func(Span)) { s.onAdvance = append(s.onAdvance, handle) }

// OnTime registers a handler for each change of the clock.
func (a *Actor) OnTime(handle func(now float64)) {
	a.onTime, a.society.anyOnTime = append(a.onTime, handle), true
}

// OnMoment registers a handler for acting between two ticks. It runs at the start of each advance,
// and at each time within it that WakeAt asks for. Everyone's moments come in order of time,
// and during one the clock, locations and contacts are those of that instant.
func (a *Actor) OnMoment(handle func(now float64)) {
	a.onMoment = append(a.onMoment, handle)
	a.Rouse()
}

// WakeAt asks for another moment within the advance under way, and does nothing for a later time.
// A person keeps only their earliest wish, so a handler must ask again each time that it runs.
func (a *Actor) WakeAt(time float64) {
	s := a.society
	time = max(time, s.moment)
	endless := time == s.moment && a == s.awake
	switch {
	case !s.within || time > s.advance.Until:
	case int(a.index) >= s.turn:
		a.Rouse()
	case time < a.alarm && !endless:
		a.alarm = time
		s.alarms.Push(time, a.index)
	}
}

// Advance is AdvanceTo some seconds from now.
func (s *Society) Advance(seconds float64) error { return s.AdvanceTo(s.now + seconds) }

// AdvanceTo moves everyone to where they are at a time. It runs the handlers of
// OnMoment for the way there, and then those of OnTime once.
func (s *Society) AdvanceTo(time float64) error {
	switch {
	case math.IsNaN(time) || math.IsInf(time, 0):
		return schema.Errorf("time", "must be a finite number")
	case time < s.now:
		return schema.Errorf("time", "the clock never runs backwards: it is at %s s, so it cannot go to %s s", schema.FormatNumber(s.now), schema.FormatNumber(time))
	case s.advancing:
		return schema.Errorf("time", "a handler cannot move the clock")
	}
	if time > s.now {
		first := s.now == 0
		s.moveTo(time)
		s.runMoments(first)
	}
	s.runTimeHandlers()
	return nil
}

func (s *Society) runTimeHandlers() {
	s.advancing = true
	defer func() { s.advancing = false }()
	for _, handle := range s.onTime {
		handle(s.now)
	}
	if !s.anyOnTime {
		return
	}
	for _, a := range s.actors {
		for _, handle := range a.onTime {
			handle(s.now)
		}
	}
}

// moveTo puts everyone where they are at a later time.
func (s *Society) moveTo(time float64) {
	s.advance = Span{s.now, justBefore(time)}
	s.now, s.moment, s.sweep.current = time, time, false
	s.moveAll()
	s.noteRecorded()
	s.updateMeetings()
}

// runMoments goes through the advance that moveTo has made. first says that no handler ran at its start.
func (s *Society) runMoments(first bool) {
	s.advancing, s.within, s.moment, s.alarms, s.turn = true, true, s.advance.From, s.alarms[:0], 0
	defer func() { s.advancing, s.within, s.moment, s.awake = false, false, s.now, nil }()
	for _, handle := range s.onAdvance {
		handle(s.advance)
	}
	s.takeTurns()
	for s.alarms.Len() > 0 {
		time, i := s.alarms.Pop()
		if a := s.actors[i]; a.alarm == time {
			s.moment = time
			a.wake()
		}
	}
	if !s.anyOnTime {
		return
	}
	for _, a := range s.actors {
		if len(a.onTime) > 0 {
			a.notePassers(first)
		}
	}
}

// takeTurns gives everyone who is not resting their moment at the start of the advance.
func (s *Society) takeTurns() {
	for people := len(s.actors); ; {
		// A handler may have changed someone's path, and so whom those after it meet.
		if s.watchers > 0 {
			s.sweep.update(s)
		}
		next := s.turns.next(s.turn, s.advance.Until)
		if next >= people {
			s.turn = people
			return
		}
		s.turn = next + 1
		s.actors[next].wake()
	}
}

func (a *Actor) wake() {
	s := a.society
	a.alarm, s.awake = forever, a
	s.turns.strike(a.index)
	s.setWatching(a.index, false)
	if a.cutOff > 0 {
		a.reportStranded()
		a.Rouse()
	}
	for _, handle := range a.onMoment {
		s.restsUntil = 0
		handle(s.moment)
		s.turns.dueBy(a.index, s.restsUntil)
	}
}

// notePassers keeps the contacts that began since the handlers of OnTime last ran, so that those miss none.
func (a *Actor) notePassers(first bool) {
	s := a.society
	s.encounters, a.passers = a.Encounters(s.encounters[:0]), a.passers[:0]
	for _, e := range s.encounters {
		if first || e.From > s.advance.From {
			a.passers = append(a.passers, e.ID)
		}
	}
	a.passers = slices.Compact(a.passers)
}
