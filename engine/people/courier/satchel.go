package courier

import (
	"cmp"
	"slices"

	"github.com/motionyard/motionyard/engine/people"
)

// Copy is a parcel in someone's hands.
type Copy struct {
	Parcel, To, Protocol string
	Serial               int // the parcel's number, which is quicker to look up than its id
	Expires              float64
	Arrived              float64 // when it was handed over, or -1
	Share                int     // of the copies that spray may make, itself included
	KnownOnly            bool    // it goes only to its holder's connections
	Route                *Route  // only handpass and schedule have one
}

// Route is the way ahead of a copy that follows a chain.
type Route struct {
	Chain    []Leg // the meetings ahead that its holder knows of
	Progress int   // towards the first of them
	Stuck    string
	Planned  int     // the society's revision when no chain was found
	RetryAt  float64 // when one may be looked for again
}

// String is how a message log shows it.
func (c Copy) String() string { return c.Parcel }

// Chain returns the meetings ahead that its holder knows of.
func (c *Copy) Chain() []Leg {
	if c.Route == nil {
		return nil
	}
	return c.Route.Chain
}

// Stuck says why it has no meeting ahead, if it should have one.
func (c *Copy) Stuck() string {
	if c.Route == nil {
		return ""
	}
	return c.Route.Stuck
}

// satchel is what one person knows of parcels.
type satchel struct {
	Copies  []Copy  // in the order that they came
	Seen    serials // the parcels that they have had, and refuse from now on
	Plan    []Leg   // their own parts in handpass chains, by serial
	Expects serials
}

// serials is a sorted set of parcels.
type serials []int

func (s serials) has(serial int) bool {
	_, found := slices.BinarySearch(s, serial)
	return found
}

func (s *serials) add(serial int) {
	if at, found := slices.BinarySearch(*s, serial); !found {
		*s = slices.Insert(*s, at, serial)
	}
}

// nextLeg returns the person's next part in a handpass chain, or nil.
func (s *satchel) nextLeg(serial int) *Leg {
	i, _ := slices.BinarySearchFunc(s.Plan, serial, func(l Leg, serial int) int { return cmp.Compare(l.Serial, serial) })
	for ; i < len(s.Plan) && s.Plan[i].Serial == serial; i++ {
		if !s.Plan[i].Taken {
			return &s.Plan[i]
		}
	}
	return nil
}

// The replies to an offer.
const (
	received = "received"
	ignored  = "ignored"
)

var (
	app   = people.NewApp[satchel]("courier")
	offer = people.NewTopic[Copy, string]("offer")
)

// receive answers an offer.
func (c *carrier) receive(now float64, _ string, offered Copy) (reply string, _ bool) {
	reply = ignored
	app.Update(c.Actor, func(s *satchel) {
		if s.Seen.has(offered.Serial) || offered.Protocol == Handpass && !s.Expects.has(offered.Serial) {
			return
		}
		reply, offered.Arrived = received, now
		c.take(s, offered)
		c.WakeAt(now)
	})
	return reply, true
}

// take puts a copy into a satchel, unless it has reached its addressee.
func (c *carrier) take(s *satchel, held Copy) {
	c.sorted = nil
	c.Rouse()
	if held.Route == nil {
		s.Seen.add(held.Serial)
		c.post.reached(held.Parcel)
	} else {
		held.Route = &Route{Chain: held.Route.Chain}
	}
	if leg := s.nextLeg(held.Serial); leg != nil {
		held.Route.Chain, leg.Taken = []Leg{*leg}, true
	} else if held.To == c.ID() {
		return
	}
	s.Copies = append(s.Copies, held)
}

// makeRoom drops the copies held longest until the rest fit the buffer.
func (c *carrier) makeRoom(s *satchel) {
	if c.Buffer() == 0 || len(s.Copies) <= c.Buffer() {
		return
	}
	excess := -c.Buffer()
	for i := range s.Copies {
		if s.Copies[i].Route == nil {
			excess++
		}
	}
	s.Copies = slices.DeleteFunc(s.Copies, func(held Copy) bool {
		if held.Route != nil || excess <= 0 {
			return false
		}
		c.report("dropped", &held, c.ID())
		c.sorted = nil
		excess--
		return true
	})
}

// expire takes out the copies whose time is up.
func (c *carrier) expire(s *satchel, now float64) {
	c.sorted = nil
	s.Copies = slices.DeleteFunc(s.Copies, func(held Copy) bool {
		if now >= held.Expires {
			c.report("expired", &held, c.ID())
		}
		return now >= held.Expires
	})
}
