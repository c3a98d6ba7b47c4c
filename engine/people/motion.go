package people

import "github.com/motionyard/motionyard/geom"

// motion is all that a tick needs of someone who walks straight on. A society keeps
// everyone's in one list, so that moving a crowd does not fetch its people.
type motion struct {
	at, before geom.Vec3 // now, and at the previous time
	straight   straight
	steady     float64 // the time before which they neither arrive, leave, appear nor vanish
}

// moveAll brings those who are not staying where they are to the society's time.
func (s *Society) moveAll() {
	now, motions, due := s.now, s.motions, s.moves.times
	for i := s.moves.next(0, now); i < len(motions); i = s.moves.next(i, now) {
		s.indexed = false
		for ; i < len(motions) && due[i] <= now; i++ {
			m := &motions[i]
			if share := m.straight.share(now); now < m.steady && share <= m.straight.last {
				m.before = m.at
				m.at = m.straight.at(share)
			} else {
				s.actors[i].move()
			}
		}
	}
}

// move brings a person to the society's time, and notes when they must next be moved.
func (a *Actor) move() {
	s, it := a.society, a.ahead()
	if s.moves.strike(a.index); len(it) == 0 {
		a.steady = forever
		return
	}
	for ; a.decided+1 < len(it) && it[a.decided].until <= s.now; a.decided++ {
		if a.lateness > 0 {
			a.stays.postpone(a.decided, a.luck.Between(0, a.lateness))
			s.sweep.changes.dueBy(a.index, 0)
			s.revisions++
		}
	}
	for a.leg+1 < len(it) && it[a.leg+1].from <= s.now {
		a.leg++
	}
	wasPresent := a.present
	a.before, a.present = a.at, it.present(a.leg, s.now)
	a.at, a.velocity = it.place(a.leg, s.now, s.ground)
	if a.present && !wasPresent {
		a.before = a.at
	}
	a.straight, a.steady = noStraight, a.nextChange()
	switch {
	case it.travels(a.leg, s.now):
		a.straight = it.straightAt(a.leg, s.now, s.ground)
		s.moves.dueBy(a.index, 0)
	case a.before != a.at:
		s.moves.dueBy(a.index, 0)
	default:
		s.moves.dueBy(a.index, a.steady)
	}
}

// nextChange returns the first time from now on at which a stay of a person's begins or ends. That of a rider may be any.
func (a *Actor) nextChange() float64 {
	if a.rides != "" {
		return 0
	}
	it, next := a.ahead(), forever
	last := len(it) - 1
	for _, time := range [...]float64{it[a.leg].from, it[a.leg].until, it[min(a.leg+1, last)].from, it[min(a.decided, last)].until} {
		if time >= a.society.now && time < next {
			next = time
		}
	}
	return next
}
