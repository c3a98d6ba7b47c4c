package kit

import "github.com/motionyard/motionyard/engine/sim"

// Clock counts ticks of a fixed length. The zero Clock needs SetDT before use.
type Clock struct {
	tick int
	dt   float64
	// Time is a product rather than a running sum, so that rounding never
	// builds up. It counts from the last change of dt.
	baseTick int
	baseTime float64
}

// Tick returns how many steps have been made.
func (c Clock) Tick() int { return c.tick }

// DT returns the seconds in a tick.
func (c Clock) DT() float64 { return c.dt }

// Time returns the simulated seconds so far.
func (c Clock) Time() float64 { return c.baseTime + float64(float64(c.tick-c.baseTick)*c.dt) }

// Event returns an event of the step that begins now.
func (c Clock) Event(kind, id, other string) sim.Event {
	return sim.Event{Tick: c.tick, Time: c.Time(), Kind: kind, ID: id, Other: other}
}

// Advance moves on one tick.
func (c *Clock) Advance() { c.tick++ }

// SetDT changes the length of the ticks to come.
func (c *Clock) SetDT(seconds float64) {
	if seconds != c.dt {
		c.baseTick, c.baseTime, c.dt = c.tick, c.Time(), seconds
	}
}

// State passes the clock through s.
func (c *Clock) State(s *sim.State) {
	s.Int(&c.tick, &c.baseTick)
	s.Float(&c.dt, &c.baseTime)
}
