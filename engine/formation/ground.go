package formation

import (
	"slices"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/engine/internal/obstacle"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/planner/nav"
)

// SetGround gives the units walls to march among. If those are not the walls that
// they planned for, they step clear and plan again.
func (s *System) SetGround(ground kit.Ground) {
	s.ground = ground
	s.sleepers.wakeAll()
	s.resurvey()
}

// resurvey brings the terrain up to date with the walls and what else does not move, and
// the plans with the terrain.
func (s *System) resurvey() {
	if len(s.units) == 0 {
		return
	}
	if s.planned != s.terrainHash() {
		s.stepClearOfWalls()
	}
	s.survey()
	if s.planned != s.terrain.hash {
		s.planned = s.terrain.hash
		s.replanAll()
	}
}

// survey makes the terrain that follows from the state, unless it is at hand.
func (s *System) survey() {
	gap := float64(abreast * s.smallestRadius())
	if s.walls.Walls != s.ground.Walls || s.walls.gap != gap {
		s.walls = newTerrain(s.ground, gap)
		s.terrain = s.walls
	}
	hash := s.terrainHash()
	if s.terrain.hash == hash {
		return
	}
	s.terrain = s.walls
	if outlines := s.fixedOutlines(); len(outlines) > 0 {
		// Past the limits on walls, they are only avoided, as moving things are.
		if walls, err := collide.NewWalls(s.walls.Size(), s.walls.Tiles(), slices.Concat(s.walls.Polygons(), outlines)); err == nil {
			s.terrain = newTerrain(kit.Ground{Walls: walls, Atlas: nav.NewAtlas(walls.Faces())}, gap)
		}
	}
	s.terrain.hash = hash
	for _, g := range s.groups {
		g.forgetGround()
	}
}

func (s *System) smallestRadius() float64 {
	radius := s.units[0].radius
	for i := range s.units {
		radius = min(radius, s.units[i].radius)
	}
	return radius
}

// terrainHash stands for the walls and the outlines of what else does not move.
func (s *System) terrainHash() uint64 {
	outlines := s.fixedOutlines()
	if len(outlines) == 0 {
		return s.ground.Hash
	}
	return sim.Hash(func(st *sim.State) {
		st.Bits(&s.ground.Hash)
		for _, outline := range outlines {
			st.Vec2(&outline[0], &outline[1])
		}
	})
}

// fixedOutlines returns a polygon round each unit that cannot move, and each solid mark. They matter only once
// there are orders.
func (s *System) fixedOutlines() (outlines []geom.Polygon) {
	if len(s.orders) == 0 {
		return nil
	}
	for i := range s.units {
		if u := &s.units[i]; u.speed == 0 && !u.passes {
			outlines = append(outlines, obstacle.Around(u.at, u.radius))
		}
	}
	for _, m := range s.marks {
		if m.solid {
			outlines = append(outlines, obstacle.Around(m.at, m.radius))
		}
	}
	return outlines
}

// roomNear returns the nearest place where a unit fits between the walls.
func (s *System) roomNear(p geom.Vec2, radius float64) geom.Vec2 {
	at, _, _ := s.ground.Atlas.For(clearance(radius)).Nearest(p, nav.Anywhere)
	// The mesh is for a slightly smaller disc.
	if further := at.Add(at.Sub(p).Unit().Scale(2 * planningGive)); s.ground.Walls.RoomFor(further, radius) {
		return further
	}
	return at
}

func (s *System) stepClearOfWalls() {
	s.sleepers.wakeAll()
	for i := range s.units {
		u := &s.units[i]
		if s.ground.Walls.RoomFor(u.at, u.radius-2*planningGive) {
			continue
		}
		u.at = s.roomNear(u.at, u.radius)
		u.before = u.at
		if u.resting || u.group == 0 {
			u.slot = u.at
		}
	}
}

// replanAll sends all units that have not arrived on their way again. Those that have stay where they are.
func (s *System) replanAll() {
	s.index()
	for _, o := range slices.Clone(s.orders) {
		var members []int32
		done, setOut := true, map[int32]geom.Vec2{}
		for _, g := range s.groups {
			if g.order == o {
				members = append(members, g.members...)
				for _, i := range g.members {
					setOut[i] = g.setOut
				}
				done = done && s.hasArrived(g)
			}
		}
		if !done {
			slices.Sort(members)
			s.dispatch(members, o)
			for _, i := range members {
				if g := s.groupOf(&s.units[i]); g.order == o {
					g.setOut = setOut[i]
				}
			}
		}
	}
	for i := range s.units {
		u := &s.units[i]
		idle := u.group == 0 || u.told == toldArrived
		if idle && !u.resting && !s.terrain.Clear(u.at, u.slot, float64(sightRadius*u.radius)) {
			u.slot = u.at
		}
	}
}

func (s *System) hasArrived(g *group) bool {
	return g.phase == halted && !slices.ContainsFunc(g.members, func(i int32) bool { return s.units[i].told != toldArrived })
}
