package formation

import (
	"math"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
)

// group is the units of one order, and their leader. Even when the leader is a
// unit it is a point that moves, and that unit's slot is on it.
type group struct {
	id       int
	form     Form
	leaderID string // empty for a virtual one
	legs     []leg  // the current one first

	at      geom.Vec2
	heading float64
	speed   float64
	route   []geom.Vec2 // from where the leg began
	corner  int         // of the route, that the leader is making for
	along   float64     // metres of the route behind it

	arrived     bool
	unreachable bool // of the current leg
	warned      bool // its units have had the event for that
	// winding goes from 0, where the slots turn rigidly with the leader, to 1,
	// where they follow the lane.
	winding float64
	passing passing

	roll
	lane lane
}

// leg is one place to go to.
type leg struct {
	to     geom.Vec2
	facing float64
	faces  bool
}

// roll is what follows from a group's members.
type roll struct {
	members         []int32   // indexes of units
	extent          geom.Rect // of their offsets
	radius, slowest float64
}

// cruise is the share of its slowest unit's speed at which a formation marches.
// The rest is what a unit has for catching up.
const cruise = 0.75

func (g *group) width() float64 { return g.extent.Max.Y - g.extent.Min.Y }

// ignored returns the size of the obstacles that it flows round.
func (g *group) ignored() float64 { return min(float64(0.6*g.width()), 8*g.form.Spacing) }

// turnRate, in degrees a second, leaves the furthest unit able to keep up.
func (g *group) turnRate() float64 {
	furthest := geom.Vec2{X: max(g.extent.Max.X, -g.extent.Min.X), Y: max(g.extent.Max.Y, -g.extent.Min.Y)}.Len()
	return min(150, 0.6*g.slowest/(furthest+1e-9)*(180/math.Pi))
}

// turnTowards turns at the limited rate, and returns the sine and cosine of what remains.
func (g *group) turnTowards(wanted geom.Vec2, dt float64) (sin, cos float64) {
	facing := geom.Direction(g.heading)
	// The cross product gives the side.
	off := geom.Vec2{X: facing.Dot(wanted), Y: facing.Cross(wanted)}.Heading()
	most := float64(g.turnRate() * dt)
	turn := clamp(off, -most, most)
	g.heading = geom.WrapDegrees(g.heading + turn)
	left := geom.Direction(off - turn)
	return left.Y, left.X
}

// lead moves the leader the way it faces, at a share of its cruising speed. It
// returns true at the end of the route.
func (g *group) lead(share, dt float64) (done bool) {
	const nearEnough = 0.02 // metres
	top, last := float64(cruise*g.slowest), len(g.route)-1
	for g.corner < last && g.hasRounded(top) {
		g.corner++
	}
	toward := g.route[g.corner].Sub(g.at)
	distance := toward.Len()
	sin, cos := g.turnTowards(toward, dt)

	// It slows for a sharp turn, and until its turning circle is small enough to
	// reach the corner, which it would otherwise orbit.
	wanted := float64(top * share * clamp(cos, 0, 1))
	if sin != 0 {
		wanted = min(wanted, 0.7*g.turnRate()*(math.Pi/180)*distance/(2*math.Abs(sin)))
	}
	if g.corner == last && len(g.legs) == 1 {
		wanted = min(wanted, math.Sqrt(1.5*top*distance))
	}
	g.speed = min(wanted, g.speed+float64(1.5*top*dt), distance/dt)
	g.at = g.at.Add(geom.Direction(g.heading).Scale(g.speed * dt))

	from := g.route[g.corner-1]
	covered := geom.Segment{A: from, B: g.route[g.corner]}.Nearest(g.at).Dist(from)
	// It never goes back, nor leaps when the leader cuts a corner.
	g.along = clamp(g.lane.reached[g.corner-1]+covered, g.along, g.along+float64(1.5*g.speed*dt))
	return g.corner == last && g.at.Dist(g.route[last]) <= nearEnough
}

// hasRounded reports whether the leader is near enough to its corner to make for the next.
func (g *group) hasRounded(speed float64) bool {
	corner := g.route[g.corner]
	return g.at.Dist(corner) < min(speed/g.turnRate()*(180/math.Pi)/4, g.form.Spacing) || g.at.Sub(corner).Dot(corner.Sub(g.route[g.corner-1])) >= 0
}

func (g *group) state(s *sim.State) {
	s.Int(&g.id, &g.form.PerRow, &g.corner)
	s.Text(&g.form.Formation, &g.form.Leader, &g.leaderID)
	s.Vec2(&g.at)
	s.Float(&g.form.Spacing, &g.heading, &g.speed, &g.along, &g.winding, &g.passing.side, &g.passing.divide)
	s.Bool(&g.arrived, &g.unreachable, &g.warned)
	sim.List(s, &g.route, func(corner *geom.Vec2) { s.Vec2(corner) })
	sim.List(s, &g.legs, func(l *leg) {
		s.Vec2(&l.to)
		s.Float(&l.facing)
		s.Bool(&l.faces)
	})
}
