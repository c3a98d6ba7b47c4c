package formation

import (
	"math"

	"github.com/motionyard/motionyard/geom"
)

// halt ends a group's march, and gives its units the slots where they will stand.
func (s *System) halt(g *group) {
	if last := g.legs[0]; last.faces {
		g.heading = geom.WrapDegrees(last.facing)
	}
	g.legs[0].facing, g.legs[0].faces = g.heading, true // for whenever it forms up again
	g.at, g.arrived, g.speed, g.winding, g.passing = g.route[len(g.route)-1], true, 0, 0, passing{}
	s.placeSlots(g, 0)
	if g.form.Formation != "none" {
		s.findStandingRoom(g)
		s.deal(g)
	}
	for _, i := range g.members {
		u := &s.units[i]
		u.nearest, u.stalled, u.resting = math.MaxFloat64, 0, false
	}
}

// claims are spots that are spoken for, in square cells.
type claims struct {
	apart float64 // the least distance between two, and the side of a cell
	cells map[[2]int32][]geom.Vec2
}

func (c *claims) cellOf(p geom.Vec2) [2]int32 {
	return [2]int32{int32(clamp(math.Floor(p.X/c.apart), -1e9, 1e9)), int32(clamp(math.Floor(p.Y/c.apart), -1e9, 1e9))}
}

func (c *claims) add(p geom.Vec2) { c.cells[c.cellOf(p)] = append(c.cells[c.cellOf(p)], p) }

func (c *claims) free(p geom.Vec2) bool {
	middle := c.cellOf(p)
	for k := range int32(9) {
		for _, other := range c.cells[[2]int32{middle[0] + k%3 - 1, middle[1] + k/3 - 1}] {
			if other.Dist(p) < c.apart {
				return false
			}
		}
	}
	return true
}

// findStandingRoom moves each slot that is in a wall, behind one, or taken by a
// unit of another order, to the free ground nearest to the leader.
func (s *System) findStandingRoom(g *group) {
	taken := claims{float64(2.05 * g.radius), map[[2]int32][]geom.Vec2{}}
	for i := range s.units {
		if u := &s.units[i]; u.group != g.id && (u.group == 0 || s.groupOf(u).arrived) {
			taken.add(u.slot)
		}
	}
	mesh := s.terrain.atlas.For(clearance(g.radius))
	var homeless []*unit
	for _, i := range g.members {
		if u := &s.units[i]; mesh.Holds(u.slot) && s.terrain.open(g.at, u.slot, g.ignored()) && taken.free(u.slot) {
			taken.add(u.slot)
		} else {
			homeless = append(homeless, u)
		}
	}

	// A flood over a lattice half as coarse as the slots, which stays on this side of the walls.
	facing, step := geom.Direction(g.heading), float64(g.form.Spacing/2)
	pointOf := func(node [2]int32) geom.Vec2 {
		return g.at.Add(geom.Vec2{X: float64(node[0]), Y: float64(node[1])}.Scale(step).Rotate(facing))
	}
	seen := map[[2]int32]bool{{}: true}
	for queue := [][2]int32{{}}; len(homeless) > 0 && len(queue) > 0; queue = queue[1:] {
		at := pointOf(queue[0])
		if mesh.Holds(at) && taken.free(at) {
			taken.add(at)
			homeless[0].slot, homeless = at, homeless[1:]
		}
		for _, way := range [...][2]int32{{0, 1}, {0, -1}, {-1, 0}, {1, 0}, {-1, 1}, {-1, -1}, {1, 1}, {1, -1}} {
			if next := [2]int32{queue[0][0] + way[0], queue[0][1] + way[1]}; !seen[next] && s.terrain.Clear(at, pointOf(next), g.radius/2) {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	// The place is full. Those left over press towards it until they give up.
	for _, u := range homeless {
		u.slot = g.at
	}
}
