package courier

import (
	"slices"

	"github.com/motionyard/motionyard/engine/people"
)

// carrier is the application for one person. All that shapes the run is in their satchel.
type carrier struct {
	*people.Actor
	post *Post
	due  []*record // to be made during this advance, in order of time

	// These spare a look at every copy in every tick.
	sorted     *satchel // the one that they hold for, or nil
	epoch      int      // the post's, when they were worked out
	active     []int    // the copies that someone may still take
	routed     bool     // one of those follows a chain
	nextExpiry float64
	settled    []string // those in contact at their last moment who will never take any of the copies that spread
}

func (c *carrier) install() {
	offer.Handle(c.Actor, c.receive)
	c.OnMoment(func(now float64) {
		if len(c.post.meetings.hearing) > 0 {
			c.greet(now)
		}
		busy := len(c.due) > 0
		if app.Peek(c.Actor, func(s *satchel) { busy = busy || len(s.Copies) > 0 }); busy {
			app.Update(c.Actor, func(s *satchel) { c.carry(s, now) })
		} else if c.mayRest() {
			c.Rest(never)
		}
	})
}

// mayRest is false while a script follows everyone's contacts from tick to tick.
func (c *carrier) mayRest() bool { return len(c.post.meetings.hearing) == 0 }

func (c *carrier) report(kind string, held *Copy, other string) {
	c.Report(people.Event{Kind: kind, ID: held.Parcel, Other: other})
}

// sortOut brings up to date which copies need a turn.
func (c *carrier) sortOut(s *satchel) {
	if c.sorted == s && c.epoch == c.post.epoch {
		return
	}
	c.sorted, c.epoch, c.active, c.routed, c.nextExpiry = s, c.post.epoch, c.active[:0], false, never
	c.settled = c.settled[:0]
	for i := range s.Copies {
		held := &s.Copies[i]
		if c.nextExpiry = min(c.nextExpiry, held.Expires); !c.post.everywhere.has(held.Serial) {
			c.active, c.routed = append(c.active, i), c.routed || held.Route != nil
		}
	}
}

// carry does all that is due at a moment, and asks for the next at which anything is.
func (c *carrier) carry(s *satchel, now float64) {
	for ; len(c.due) > 0 && c.due[0].Time <= now; c.due = c.due[1:] {
		c.take(s, c.post.issue(c.due[0]))
	}
	if len(c.due) > 0 {
		c.WakeAt(c.due[0].Time)
	}
	if c.sortOut(s); now >= c.nextExpiry {
		c.expire(s, now)
	}
	c.makeRoom(s)
	c.sortOut(s)
	if c.WakeAt(c.nextExpiry); len(c.active) == 0 {
		if c.mayRest() {
			c.Rest(c.nextExpiry)
		}
		return
	}
	p := c.post
	p.encounters = c.Encounters(p.encounters[:0])
	if c.compareSummaries(s); len(p.takers) == 0 && !c.routed {
		if c.mayRest() {
			c.Watch(c.nextExpiry)
		}
		return
	}
	for _, i := range c.active {
		held := &s.Copies[i]
		if held.Route != nil && c.followChain(held, now) || held.Route == nil && c.spread(held, now) {
			held.Parcel, c.sorted = "", nil
		}
	}
	if c.sorted == nil {
		s.Copies = slices.DeleteFunc(s.Copies, func(held Copy) bool { return held.Parcel == "" })
	}
}

// chance returns the first time from now on, within this advance, at which a copy can go on during
// a span, or never. One that has just arrived waits for the next tick, unless the span will be over by then.
func (c *carrier) chance(held *Copy, span people.Span, now float64) float64 {
	advance := c.post.advance
	waits := held.Arrived >= advance.From && span.From <= held.Arrived && span.Until >= advance.Until
	if waits || span.Until < now {
		return never
	}
	return max(span.From, now)
}

// isDue reports whether a time has come, and otherwise asks for a moment then.
func (c *carrier) isDue(time, now float64) bool {
	if time > now && time < never {
		c.WakeAt(time)
	}
	return time <= now
}

func (c *carrier) mayPass(held *Copy, to string) bool { return !held.KnownOnly || c.Knows(to) }

// hand offers a copy, and reports whether it was received.
func (c *carrier) hand(offered Copy, to string, delivers bool) bool {
	if reply, err := offer.Ask(c.Actor, to, offered); err != nil || reply != received {
		return false
	}
	if c.report("handed", &offered, to); delivers {
		c.report("delivered", &offered, to)
	}
	return true
}

// taker is someone in contact who may take a copy.
type taker struct {
	people.Encounter
	satchel *satchel // nil if they have had no parcel
}

func (t *taker) lacks(held *Copy) bool { return t.satchel == nil || !t.satchel.Seen.has(held.Serial) }

// compareSummaries finds the takers. As in epidemic routing, two who meet first compare
// the parcels that they have had, so that a copy is offered only to someone who lacks it.
func (c *carrier) compareSummaries(s *satchel) {
	p, earlier := c.post, c.settled
	if p.takers, p.settled = p.takers[:0], p.settled[:0]; c.allSettled() {
		return
	}
	for _, e := range p.encounters {
		// Both lists are in the society's order, and seldom differ by more than one who has come or gone.
		if k := slices.Index(earlier[:min(len(earlier), 3)], e.ID); k >= 0 {
			earlier, p.settled = earlier[k+1:], append(p.settled, e.ID)
			continue
		}
		other := taker{Encounter: e}
		if c.hasAnyFor(s, &other) {
			p.takers = append(p.takers, other)
		} else {
			p.settled = append(p.settled, e.ID)
		}
	}
	c.settled = append(c.settled[:0], p.settled...)
}

// allSettled is whether those in contact are the settled ones, as they are in most ticks.
func (c *carrier) allSettled() bool {
	met := c.post.encounters
	if len(met) != len(c.settled) {
		return false
	}
	for i := range met {
		if met[i].ID != c.settled[i] {
			return false
		}
	}
	return true
}

// hasAnyFor is whether someone lacks a copy that its protocol could give them. Once false, it stays so until another copy comes.
// It fetches their satchel, but only if that matters.
func (c *carrier) hasAnyFor(s *satchel, other *taker) bool {
	first := slices.IndexFunc(c.active, func(i int) bool { return s.Copies[i].suits(other.ID) })
	if first < 0 {
		return false
	}
	app.Peek(c.post.society.Actor(other.ID), func(theirs *satchel) { other.satchel = theirs })
	if other.satchel != nil && slices.Equal(other.satchel.Seen, s.Seen) {
		return false
	}
	return slices.ContainsFunc(c.active[first:], func(i int) bool { return s.Copies[i].suits(other.ID) && other.lacks(&s.Copies[i]) })
}

// suits is whether a copy spreads, and its protocol could give it to someone.
func (c *Copy) suits(id string) bool {
	return c.Route == nil && (c.To == id || c.Protocol == Epidemic || c.Protocol == Script || c.Share > 1)
}

// spread offers a copy to those in contact who may have it, and reports whether the holder has given it up.
func (c *carrier) spread(held *Copy, now float64) (gone bool) {
	if held.Protocol == Script {
		return c.spreadByScript(held, now)
	}
	met, copies := c.post.takers, held.Protocol == Epidemic
	ready := func(i int) bool {
		return met[i].lacks(held) && c.mayPass(held, met[i].ID) && c.isDue(c.chance(held, met[i].Span, now), now)
	}
	for i := range met {
		if met[i].ID == held.To && ready(i) && c.hand(*held, held.To, true) && !copies {
			return true
		}
	}
	for i := 0; i < len(met) && (copies || held.Share > 1); i++ {
		if met[i].ID == held.To || !ready(i) || !c.hasRoomInWorld(held, met[i].ID) {
			continue
		}
		given := *held
		if given.Share /= 2; c.hand(given, met[i].ID, false) {
			held.Share -= given.Share
		}
	}
	return false
}

// hasRoomInWorld reports whether one more copy may be made, and says once for each parcel if not.
func (c *carrier) hasRoomInWorld(held *Copy, to string) bool {
	if c.post.held < maxCopies {
		return true
	}
	if c.post.byID[held.Parcel].Trouble != tooManyCopies {
		c.Report(people.Event{Kind: "missed", ID: held.Parcel, Other: to, Reason: tooManyCopies})
	}
	return false
}
