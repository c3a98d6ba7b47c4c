package formation

import (
	"math"

	"github.com/motionyard/motionyard/geom"
)

// halt ends a group's march, and gives its units the slots where they will stand.
func (s *System) halt(g *group) {
	g.phase, g.speed, g.spin, g.winding, g.passing, g.waitsFor = halted, 0, 0, 0, passing{}, 0
	s.chooseSite(g.order)
	if len(g.members) == 0 || s.takePosts(g) {
		return
	}
	if g.order.faces {
		g.heading = g.order.facing
	}
	if !g.shaped {
		s.arrange(g)
	}
	g.at = g.end()
	if !s.layOut(g) {
		// All the ground that they can reach is full, so there is nowhere better than where they are.
		g.barred, g.shaped = noRoom, false
		for _, i := range g.members {
			s.units[i].slot = s.units[i].at
		}
	}
	s.deal(g)
	s.sendToSlots(g, g.members)
}

// layOut puts a group's slots on the ground where its leader is, and returns false if there is no room for them.
func (s *System) layOut(g *group) bool {
	g.shift = s.shiftOutOfWalls(g, geom.Vec2{})
	s.placeSlots(g, 0)
	if s.units[g.members[0]].speed > 0 && !s.findStandingRoom(g, nil) {
		return false
	}
	g.spread = 0
	for _, i := range g.members {
		if metres := s.walk(g.at, s.units[i].slot, g.radius); !math.IsInf(metres, 1) {
			g.spread = max(g.spread, metres)
		}
	}
	return true
}

// sendToSlots has some units of a standing group walk to their slots, each by itself.
func (s *System) sendToSlots(g *group, members []int32) {
	s.sleepers.wakeAll()
	for _, i := range members {
		u := &s.units[i]
		u.nearest, u.stalled, u.crowded, u.resting, u.gaveUp = math.MaxFloat64, 0, 0, false, noCause
		u.ahead = (g.form.Formation == "none" || g.form.Flows()) && g.phase == halted && !u.stood
		u.goal = g.end()
		u.stood = u.stood && !u.strayed()
	}
}
