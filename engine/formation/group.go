package formation

import (
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
)

// group is the units of an order that march together, and their leader. Even when the
// leader is a unit it is a point that moves, and that unit's slot is on it.
type group struct {
	id      int
	orderID int
	form    Form // that its places were made for
	shaped  bool // they make up that whole form, and are not a part of a larger one
	phase   phase
	barred  cause // why the order's place is out of reach, if it is

	at       geom.Vec2
	heading  float64
	speed    float64
	spin     float64   // degrees a second, anticlockwise
	wheeling bool      // it has yet to come onto its route's course
	shift    geom.Vec2 // of all its slots, which keeps them out of walls
	shifting float64   // the speed at which that changes

	setOut geom.Vec2 // where the route was planned from
	route  path      // from its rear at that time
	corner int       // of the route, that the leader is making for
	along  float64   // metres of the route behind it
	// winding goes from 0, where the slots turn rigidly with the leader, to 1,
	// where they follow the lane.
	winding  float64
	passing  passing
	oncoming int     // the id of the group that it is passing, or 0
	waitsFor int     // the id of the group that it lets through first
	waits    int     // how often it has done so on this order
	parked   bool    // it had halted before it stood aside
	behind   int     // the id of a standing group that has just blocked one of its units, or 0
	amidst   bool    // one of its units has just come near a standing stranger
	spread   float64 // metres from its middle to its furthest slot, once it has halted

	flow flow

	order *order
	roll
	lane    lane
	defiles defiles
}

type phase int

const (
	marching phase = iota
	turning        // on the spot, to its order's facing
	waiting        // beside its route, for an oncoming group
	halted         // its units have their last slots, which they may not have reached yet
)

// roll is what follows from a group's members.
type roll struct {
	members         []int32      // indexes of units, in order
	extent          geom.Rect    // of their offsets
	outline         [8]geom.Vec2 // the offsets furthest out in eight directions
	radius, slowest float64
	trades          bool // as its form's assignment allows
}

func (s *System) takeRoll(g *group) {
	s.sleepers.wakeAll()
	var ways [len(g.outline)]geom.Vec2
	for k := range ways {
		ways[k] = geom.Direction(float64(k*45) + 1) // askew, so that a rank's end beats its middle
		g.outline[k] = s.units[g.members[0]].offset
	}
	g.extent, g.radius, g.slowest = geom.Bounds(g.outline[0]), 0, s.units[g.members[0]].speed
	for _, i := range g.members {
		u := &s.units[i]
		g.extent = geom.Bounds(g.extent.Min, g.extent.Max, u.offset)
		g.radius, g.slowest = max(g.radius, u.radius), min(g.slowest, u.speed)
		for k, way := range ways {
			if u.offset.Dot(way) > g.outline[k].Dot(way) {
				g.outline[k] = u.offset
			}
		}
	}
	g.slowest, g.trades = max(g.slowest, 1e-6), g.form.assignment().trades
}

func (g *group) width() float64 { return g.extent.Max.Y - g.extent.Min.Y }

func (g *group) depth() float64 { return g.extent.Max.X - g.extent.Min.X }

// reach returns about how far its furthest slot is from the leader.
func (g *group) reach() (metres float64) {
	for _, offset := range g.outline {
		metres = max(metres, offset.Len())
	}
	return metres
}

// spacings returns a number of them in metres.
func (g *group) spacings(n float64) float64 { return float64(n * g.form.Spacing) }

// ignored returns the size of the obstacles that it flows round.
func (g *group) ignored() float64 {
	return min(float64(smallShare*g.width()), g.spacings(smallSpacings))
}

// end returns the order's place, or the nearest that the group can reach.
func (g *group) end() geom.Vec2 { return g.route.corners[g.route.last()] }

// isDeep reports whether it is much deeper than wide, and so follows a bend of its route rank by rank.
func (g *group) isDeep() bool { return g.depth() > oblong*g.width() }

// stands reports whether its slots are fixed.
func (g *group) stands() bool { return g.phase == waiting || g.phase == halted }

func (g *group) state(s *sim.State) {
	s.Int(&g.id, &g.orderID, (*int)(&g.phase), (*int)(&g.barred), &g.corner, &g.waitsFor, &g.behind, &g.waits, &g.oncoming)
	g.form.state(s)
	s.Vec2(&g.at, &g.shift, &g.setOut)
	s.Float(&g.heading, &g.speed, &g.spin, &g.shifting, &g.along, &g.winding, &g.spread, &g.passing.side, &g.passing.divide)
	s.Bool(&g.wheeling, &g.shaped, &g.parked, &g.amidst)
	sim.List(s, &g.route.corners, func(corner *geom.Vec2) { s.Vec2(corner) })
	g.flow.tolls.state(s)
	if s.Restoring() {
		g.route = newPath(g.route.corners)
	}
}
