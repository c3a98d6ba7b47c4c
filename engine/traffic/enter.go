package traffic

import (
	"cmp"
	"math"
	"slices"
)

// due reports whether a car's time to depart has come.
func (s *System) due(c *car) bool { return c.depart <= s.clock.Time()+1e-9 }

func (s *System) full() bool { return s.settings.Most > 0 && len(s.cars) >= s.settings.Most }

// admit lets in the waiting cars that are due and have room.
func (s *System) admit() {
	looked, kept := 0, 0
	for ; looked < len(s.waiting) && s.due(s.waiting[looked]) && !s.full(); looked++ {
		if c := s.waiting[looked]; !s.enter(c) {
			s.waiting[kept], kept = c, kept+1
		}
	}
	// The few that stay move up to the many that are not due.
	copy(s.waiting[looked-kept:], s.waiting[:kept])
	clear(s.waiting[:looked-kept])
	s.waiting = s.waiting[looked-kept:]
}

// enter puts a car on the road if it can be there without hindering anyone's ticket.
func (s *System) enter(c *car) bool {
	c.lay(0, c.startLane, c.offset)
	if !c.fits() {
		return false
	}
	c.plan()
	home := c.lane().bayAt(c.front - c.last().origin)
	switch {
	case !c.intrudes():
		if !home.hasRoom(c) || c.cutsIn(home) {
			return false
		}
		c.book(home)
	case !s.mayAppearInZone(c):
		return false
	default:
		s.grant(c)
	}
	c.joinLanes()
	s.enrol(c)
	return true
}

func (s *System) enrol(c *car) {
	c.depart, c.serial, s.entered = s.clock.Time(), s.entered, s.entered+1
	s.cars, c.entered = append(s.cars, c), true
}

// fits reports whether a car that has been laid has room in its lanes.
func (c *car) fits() bool {
	for k, st := range c.trail {
		l, self := st.in.to, presence{c, st.origin}
		n := neighbours{ahead: far, behind: far}
		i := l.rank(self)
		if i > 0 {
			n.leader, n.ahead = l.cars[i-1].car, l.cars[i-1].rear()-self.front()
		} else if k == len(c.trail)-1 {
			n.leader, n.ahead = c.beyond(c.out, 20*metre)
		}
		if k == 0 || i < len(l.cars) {
			n.follower, n.behind = l.behind(i, self.rear())
		}
		if !n.roomy(c) || c.bent && n.ahead < c.bendGap(0) || n.follower != nil && n.follower.bent && n.behind < n.follower.bendGap(n.behind) {
			return false
		}
	}
	return true
}

// intrudes reports whether a car is past its gate without a ticket.
func (c *car) intrudes() bool { return c.gated && c.gate-c.front < 0 }

func (s *System) mayAppearInZone(c *car) bool {
	for i := range c.stakes {
		st := &c.stakes[i]
		if slices.ContainsFunc(st.zone.holders, func(h holder) bool { return h.car.front-h.origin <= c.front-st.origin }) {
			return false
		}
	}
	s.partings = c.shadowsOf(s.partings[:0], c.stakes, false)
	if slices.ContainsFunc(s.partings, func(sh shadow) bool { return sh.room(c) < 0 }) {
		return false
	}
	return c.fullBay() == nil && (c.bound == nil || c.bound.blocker(c.footprint()) == nil)
}

// settle puts cars that have been laid onto empty roads, all at once. With fresh,
// one that would touch another on a different lane is left out and returned.
func (s *System) settle(cars []*car, fresh bool) (left []*car) {
	foremostFirst := slices.Clone(cars)
	slices.SortStableFunc(foremostFirst, func(a, b *car) int { return cmp.Compare(b.front, a.front) })
	for _, c := range foremostFirst {
		c.joinLanes()
	}
	within := intruders{byZone: map[*zone][]*car{}, seen: map[*car]bool{}}
	for _, c := range cars {
		switch c.plan(); {
		case !c.intrudes():
			c.book(c.lane().bayAt(c.front - c.last().origin))
		case fresh && within.touch(c):
			c.lift()
			left, within.seen[c] = append(left, c), true
		default:
			for _, st := range c.stakes {
				within.byZone[st.zone] = append(within.byZone[st.zone], c)
			}
		}
	}
	for _, c := range cars {
		within.ticket(s, c)
	}
	return left
}

// intruders are the cars that start within zones.
type intruders struct {
	byZone map[*zone][]*car
	seen   map[*car]bool
}

// rivals returns those whose zones conflict with a car's.
func (in *intruders) rivals(c *car) (rivals []*car) {
	for _, st := range c.stakes {
		for _, k := range st.zone.conflicts {
			if k.other != st.zone {
				rivals = append(rivals, in.byZone[k.other]...)
			}
		}
	}
	return rivals
}

func (in *intruders) touch(c *car) bool {
	return c.length > 0 && slices.ContainsFunc(in.rivals(c), func(other *car) bool {
		return other.length > 0 && other.lane() != c.lane() && math.Abs(c.pose(0).z-other.pose(0).z) < headroom && c.outline().Touches(other.outline())
	})
}

// ticket gives an intruder one, after all that stand in its way.
func (in *intruders) ticket(s *System, first *car) {
	for stack := []*car{first}; len(stack) > 0; {
		c := stack[len(stack)-1]
		if in.seen[c] || !c.intrudes() {
			if stack = stack[:len(stack)-1]; c.intrudes() && c.index < 0 {
				s.grant(c)
			}
			c.index = 0
			continue
		}
		in.seen[c], c.index = true, -1
		ahead, _ := c.ahead(c.stakes[len(c.stakes)-1].end() - c.front)
		for _, other := range append(in.rivals(c), ahead) {
			if other != nil && !in.seen[other] && (other == ahead || other.roomBehind(c) < min(0, c.roomBehind(other))) {
				stack = append(stack, other)
			}
		}
	}
}

// roomBehind returns how far a car could go if another had the earlier ticket.
func (c *car) roomBehind(other *car) span {
	room := far
	for i := range c.stakes {
		for k, conflict := range c.stakes[i].zone.conflicts {
			for _, theirs := range other.stakes {
				if sh, cast := c.shadowOf(&c.stakes[i], &c.stakes[i].zone.conflicts[k], holder{other, theirs.origin, 0}); cast && theirs.zone == conflict.other {
					room = min(room, sh.room(c))
				}
			}
		}
	}
	return room
}
