package formation

import (
	"math"

	"github.com/motionyard/motionyard/geom"
)

// start sets a group on its way to its order's place. With arrange it needs new places, and
// without hasHeading it has no heading to wheel from.
func (s *System) start(g *group, arrange, hasHeading bool) {
	s.sleepers.wakeAll()
	if arrange {
		s.arrange(g)
		s.placeLeader(g, hasHeading)
		defer s.noteDeal(g)
	}
	filed := g.winding > 0 && !s.stiffen(g)
	// A formation that has moved over for a wall sets out from where it is, unless it is sent to the same place.
	if !filed && g.passing.side == 0 && g.at.Dist(g.order.to) > g.spacings(samePlace) {
		g.at, g.shift = g.at.Add(g.shift), geom.Vec2{}
	}
	behind, ahead := s.trails(g)
	g.phase, g.waitsFor, g.parked = marching, 0, false
	for _, i := range g.members {
		s.units[i].setOut()
	}
	s.findRoute(g)
	g.order.site.current = false
	formsThere := g.form.Flows() && g.route.length() > g.spacings(samePlace) || arrange && g.isDrawnNearby()
	if formsThere {
		g.heading = g.finalHeading()
	}
	if formsThere || g.form.Formation == "none" || g.barred == cannotMove || g.route.length() <= g.spacings(samePlace) {
		g.at, g.corner, g.winding, g.speed = g.end(), g.route.last(), 0, 0
		if s.placeSlots(g, 0); arrange && g.form.Formation != "none" {
			s.deal(g)
		}
		return
	}

	if math.Abs(g.offCourse()) > aboutTurn {
		if filed {
			// The file walks back the way that it was going, and needs its places dealt again.
			g.heading, g.speed = geom.WrapDegrees(g.heading+180), 0
			behind, ahead, arrange = ahead, behind, true
		} else {
			s.faceAbout(g)
			s.findRoute(g)
			behind, ahead = s.trails(g)
		}
	}
	if g.isLong() && g.route.length() > 2*g.extent.Max.X && (filed || math.Abs(g.offCourse()) > roughlyAhead) {
		s.followHead(g, behind, ahead)
	} else if filed {
		g.prependTrail(behind)
	}
	if g.winding == 0 && len(g.members) > 1 && s.laneOf(g).under(g, 0).squeeze < noWheelBelow {
		g.heading, g.winding, arrange = geom.WrapDegrees(g.heading+g.offCourse()), 1, true
	}
	g.wheeling = g.winding == 0 && math.Abs(g.offCourse()) > aligned
	if arrange {
		g.shift = s.shiftOutOfWalls(g, geom.Vec2{})
	}
	if s.placeSlots(g, 0); arrange {
		s.deal(g)
	}
}

// isDrawnNearby reports whether a shape of one's own is to stand a given way round, in sight and within about its own
// size. Forming it first and then wheeling it into place would take longer than the walk.
func (g *group) isDrawnNearby() bool {
	return g.form.Formation == "own" && g.order.faces && g.route.last() == 1 && g.route.length() <= 2*g.reach()
}

// isLong reports whether a column would sweep too much ground if it wheeled.
func (g *group) isLong() bool { return g.isDeep() && g.reach() > g.spacings(longColumn) }

// setOut forgets what a unit has been through on its way so far.
func (u *unit) setOut() {
	u.resting, u.stood, u.ahead, u.gaveUp, u.retries = false, false, false, noCause, 0
	u.gate = geom.Segment{}
}

// reform gives a group new places after its members or its order's form have changed. One that stands
// forms up on the spot.
func (s *System) reform(g *group) {
	crowd := g.form.Formation == "none"
	switch {
	case crowd && g.phase == halted && g.form.equal(g.order.form):
		s.takeRoll(g) // a crowd has no ranks to close
	case crowd || g.phase != halted || g.form.Flows() && s.isUnderWay(g):
		s.start(g, true, !crowd)
	default:
		s.arrange(g)
		g.order.site.current = false
		s.halt(g)
		s.noteDeal(g)
	}
}
