package traffic

import (
	"cmp"
	"slices"

	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/engine/sim"
)

// Map returns the roads as they are now.
func (s *System) Map() kit.Map { return s.net }

// UseMap goes back to earlier roads.
func (s *System) UseMap(roads kit.Map) { s.net = roads.(*network) }

// empty forgets who is where.
func (n *network) empty() {
	for _, l := range n.lanes {
		l.cars = nil
	}
	n.holders, n.comers = make([][]holder, len(n.zones)), make([]comer, len(n.zones))
	for _, b := range n.bays {
		b.booked, b.guests = 0, 0
		if b.ring != nil {
			b.ring.guests = nil
		}
	}
}

// codec passes the pointers of a system's state as indexes. It passes neighbouring
// whole numbers as one array, since a call for each would be most of a keyframe's cost.
type codec struct {
	*sim.State
	net  *network
	cars []*car
}

// none is the index of a nil pointer.
const none = -1

func itemAt[T any](list []*T, index int) *T {
	if index < 0 {
		return nil
	}
	return list[index]
}

func (c *car) indexOrNone() int {
	if c == nil || c.gone {
		return none
	}
	return int(c.index)
}

func (b *bay) indexOrNone() int {
	if b == nil {
		return none
	}
	return b.index
}

func (l *lane) indexOrNone() int {
	if l == nil {
		return none
	}
	return l.index
}

// State passes everything that shapes the run through st.
func (s *System) State(state *sim.State) {
	if state.Hashing() {
		state.Bits(new(s.net.hash()))
	}
	state.Bool(&s.settings.LaneChanges, &s.solid, &s.queueing)
	state.Float(&s.settings.Politeness, &s.tripTime)
	state.Int(&s.settings.Most, &s.lastTicket, &s.entered, &s.arrived)
	for _, sig := range s.net.signals {
		state.Float(&sig.Green, &sig.Amber, &sig.Offset)
	}
	sim.List(state, &s.finished, func(id *string) { state.Text(id) })
	sim.List(state, &s.sources, func(src **source) { kit.Made(state, src).state(state) })

	st := &codec{State: state, net: s.net}
	st.roster(&s.waiting)
	st.roster(&s.cars)
	st.cars = s.cars
	if state.Restoring() {
		s.net.empty()
	}
	for _, c := range s.cars {
		st.progress(c)
	}
	// Points can share a place, so their order in a lane is state too.
	for _, l := range s.net.lanes {
		for i := range sim.Length(state, &l.cars) {
			st.presence(&l.cars[i])
		}
	}
	if state.Restoring() {
		s.restored()
	}
}

// roster passes a list of cars with their settings, and gives each its index.
func (st *codec) roster(cars *[]*car) {
	for i := range sim.Length(st.State, cars) {
		if st.Restoring() {
			(*cars)[i] = blankCar()
		}
		c := (*cars)[i]
		c.index = int32(i)
		st.settings(c)
	}
}

func (st *codec) settings(c *car) {
	st.Text(&c.id)
	c.length, c.offset = span(st.Whole(int(c.length))), span(st.Whole(int(c.offset)))
	st.Float(&c.top, &c.width, &c.depart, &c.driver.T, &c.driver.A, &c.driver.B, &c.driver.S0, &c.brakeFor)
	named := c.script != ""
	if st.Bool(&c.idm, &c.loop, &c.scripted, &named); named {
		st.Text(&c.script)
	}
	c.startLane = st.Whole(c.startLane)
	sim.Length(st.State, (*[]uint16)(&c.route))
	sim.Wholes(st.State, c.route)
}

func (st *codec) progress(c *car) {
	c.front, c.booked = span(st.Whole(int(c.front))), span(st.Whole(int(c.booked)))
	if !st.Hashing() { // it follows from the tick before, and tells those who enter whether the car stands
		c.before = span(st.Whole(int(c.before)))
	}
	st.Float(&c.speed, &c.stood, &c.heldSince, &c.changed)
	st.counts(c)
	st.Bool(&c.gridlocked, &c.entered)
	st.Text(&c.blocker)
	st.awaited(c)
	c.handle.State(st.State)
	st.places(c)
	for i := range lengthInPlace(st, &c.trail) {
		st.stretch(&c.trail[i])
	}
	for i := range lengthInPlace(st, &c.stakes) {
		st.stake(&c.stakes[i])
	}
	if !st.Restoring() {
		c.dropShadows()
	}
	for i := range sim.Length(st.State, &c.shadows) {
		st.shadow(&c.shadows[i])
	}
}

// lengthInPlace is sim.Length for a list that is empty when it is restored, and keeps its room.
func lengthInPlace[T any](st *codec, list *[]T) int {
	length := st.Count(len(*list))
	if st.Restoring() {
		*list = append(*list, make([]T, length)...)
	}
	return length
}

func (st *codec) counts(c *car) {
	n := [...]int{int(c.why), int(c.held), int(c.rest), c.tickets, c.serial}
	if sim.Wholes(st.State, n[:]); st.Restoring() {
		c.why, c.held, c.rest, c.tickets, c.serial = Reason(n[0]), Reason(n[1]), uint8(n[2]), n[3], n[4]
	}
}

func (st *codec) awaited(c *car) {
	n := [...]int{c.waitsFor.indexOrNone(), c.heldBy.indexOrNone()}
	if sim.Wholes(st.State, n[:]); st.Restoring() {
		c.waitsFor, c.heldBy = itemAt(st.cars, n[0]), itemAt(st.cars, n[1])
	}
}

func (st *codec) places(c *car) {
	n := [...]int{c.bay.indexOrNone(), c.bound.indexOrNone(), c.leaving.indexOrNone()}
	if sim.Wholes(st.State, n[:]); st.Restoring() {
		c.bay, c.bound, c.leaving = itemAt(st.net.bays, n[0]), itemAt(st.net.bays, n[1]), itemAt(st.net.lanes, n[2])
	}
}

func (st *codec) stretch(s *stretch) {
	n := [...]int{none, int(s.origin), s.leg}
	if s.in != nil {
		n[0] = s.in.index
	}
	if sim.Wholes(st.State, n[:]); st.Restoring() {
		*s = stretch{itemAt(st.net.turns, n[0]), span(n[1]), n[2]}
	}
}

func (st *codec) stake(s *stake) {
	n := [...]int{none, int(s.origin), s.ticket}
	if s.zone != nil {
		n[0] = int(s.zone.index)
	}
	if sim.Wholes(st.State, n[:]); st.Restoring() {
		*s = stake{itemAt(st.net.zones, n[0]), span(n[1]), n[2]}
	}
}

func (st *codec) shadow(sh *shadow) {
	n := [...]int{sh.car.indexOrNone(), int(sh.floor), int(sh.offset), int(sh.until)}
	if sim.Wholes(st.State, n[:]); st.Restoring() {
		*sh = shadow{itemAt(st.cars, n[0]), span(n[1]), span(n[2]), span(n[3])}
	}
}

func (st *codec) presence(p *presence) {
	n := [...]int{p.car.indexOrNone(), int(p.origin)}
	if sim.Wholes(st.State, n[:]); st.Restoring() {
		*p = presence{itemAt(st.cars, n[0]), span(n[1])}
	}
}

// restored makes again all that follows from the state.
func (s *System) restored() {
	s.byID = make(map[string]*car, len(s.cars)+len(s.waiting)+len(s.finished))
	for _, id := range s.finished {
		s.byID[id] = nil
	}
	for _, c := range slices.Concat(s.cars, s.waiting) {
		s.byID[c.id] = c
		c.derive()
		for _, st := range c.stakes[:c.tickets] {
			st.zone.hold(holder{c, st.origin, st.ticket})
		}
		c.findGate()
		if c.bay != nil {
			c.bay.take(c)
		}
	}
	for _, holders := range s.net.holders {
		slices.SortStableFunc(holders, func(a, b holder) int { return cmp.Compare(a.ticket, b.ticket) })
	}
	for _, l := range s.net.lanes {
		for i := range l.cars {
			l.link(i)
		}
	}
}
