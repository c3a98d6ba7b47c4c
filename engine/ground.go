package engine

import (
	"math"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/formation"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/engine/traffic"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/planner/nav"
)

// hashedWalls never changes, so a snapshot can share it.
type hashedWalls struct {
	*collide.Walls
	hash uint64
}

func newWalls(size geom.Vec2, tiles collide.Tiles, polygons []geom.Polygon) (hashedWalls, error) {
	walls, err := collide.NewWalls(size, tiles, polygons)
	if err != nil {
		return hashedWalls{}, err
	}
	return hashedWalls{walls, sim.Hash(func(s *sim.State) {
		for _, face := range walls.Faces() {
			s.Vec2(&face.A, &face.B)
		}
	})}, nil
}

// ground is what agents steer among: the walls, and the footprints of static
// bodies. Planners then go round both, and a search foresees both.
type ground struct {
	hashedWalls
	atlas *nav.Atlas

	// What it was made of.
	base   *collide.Walls
	solids []geom.Polygon
}

// Ground returns the walls as robots and units meet them, with the static bodies.
func (w *World) Ground() *collide.Walls { return w.ground.Walls }

func (w *World) hasAgents() bool { return w.chase.InUse() || w.formation.InUse() || w.people.InUse() }

// relayGround brings the ground up to date after a command or a restore. Many
// static bodies are slow to merge, so they are left out until an agent needs them.
func (w *World) relayGround(needed bool) error {
	var solids []geom.Polygon
	if needed {
		solids = w.bodies.Solids()
	}
	if w.ground.base != w.walls.Walls || !slices.EqualFunc(solids, w.ground.solids, slices.Equal) {
		merged := w.walls
		if len(solids) > 0 {
			var err error
			if merged, err = newWalls(merged.Size(), merged.Tiles(), slices.Concat(merged.Polygons(), solids)); err != nil {
				return schema.Errorf("bodies", "too many static bodies for robots and units to find their way among")
			}
		}
		w.ground = ground{merged, nav.NewAtlas(merged.Faces()), w.walls.Walls, slices.Clone(solids)}
		w.chase.SetGround(w.ground.Walls, w.ground.atlas)
	}
	w.formation.SetGround(w.ground.Walls, w.ground.atlas, w.ground.hash)
	// Without inner walls people go straight, and may be anywhere, also outside the world.
	if len(w.ground.Polygons()) > 0 || slices.ContainsFunc(w.ground.Tiles().Rows, func(row string) bool { return strings.Contains(row, "#") }) {
		w.people.SetGround(w.ground.Walls, w.ground.atlas, w.ground.hash)
	} else {
		w.people.SetGround(nil, nil, 0)
	}
	return nil
}

// obstacles appends what units keep clear of besides each other and the ground.
func (w *World) obstacles(list []formation.Obstacle) []formation.Obstacle {
	for r := range w.Chase().Robots() {
		list = append(list, formation.Obstacle{At: r.Pose.At, Velocity: geom.Direction(r.Pose.Heading).Scale(r.Speed), Radius: r.Shape.Reach()})
	}
	for b := range w.Bodies().All() {
		radius := b.Half.X
		if b.Shape != collide.Sphere {
			radius = b.Half.XY().Len()
		}
		if b.Mode != collide.Static && !b.Trigger && b.Mask&collide.AgentCategory != 0 && b.At.Z-b.Half.Z < collide.AgentHeight {
			list = append(list, formation.Obstacle{At: b.At.XY(), Velocity: b.Velocity.XY(), Radius: radius})
		}
	}
	// A row of discs stands for a car.
	for c := range w.Traffic().Cars(1) {
		for k, discs := 0.0, min(math.Ceil(c.Length/max(c.Width, 0.5)), 20); k < discs && math.Abs(c.At.Z) < 1; k++ {
			along := c.Facing.Scale((c.Length - c.Width) * (k/max(discs-1, 1) - 0.5))
			list = append(list, formation.Obstacle{At: c.At.XY().Add(along), Velocity: c.Facing.Scale(c.Speed), Radius: c.Width / 2})
		}
	}
	return list
}

// pedestrians appends what cars stop for.
func (w *World) pedestrians(list []traffic.Obstacle) []traffic.Obstacle {
	for r := range w.Chase().Robots() {
		list = append(list, traffic.Obstacle{ID: r.Settings.ID, At: r.Pose.At, Radius: r.Shape.Reach()})
	}
	w.formation.Agents(func(u sim.Agent) bool {
		list = append(list, traffic.Obstacle{ID: u.ID, At: u.At.XY(), Radius: u.Width / 2})
		return true
	})
	return list
}
