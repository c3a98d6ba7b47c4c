package engine

import (
	"slices"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/planner/nav"
)

// ground is what agents drive among: the walls, and the footprints of static
// bodies. Planners then go round both, and a search foresees both.
type ground struct {
	walls  *collide.Walls
	solids []geom.Polygon
}

// Ground returns the walls as agents on the ground meet them, with the static bodies.
func (w *World) Ground() *collide.Walls { return w.ground.walls }

// relayGround brings the ground up to date after a command or a restore. Many
// static bodies are slow to merge, so it waits until an agent needs them.
func (w *World) relayGround(needed bool) error {
	solids := w.bodies.Solids()
	if !needed || slices.EqualFunc(solids, w.ground.solids, slices.Equal) {
		return nil
	}
	walls, err := collide.NewWalls(w.walls.Size(), w.walls.Tiles(), slices.Concat(w.walls.Polygons(), solids))
	if err != nil {
		return schema.Errorf("bodies", "too many static bodies for robots to find their way among")
	}
	w.ground = ground{walls, slices.Clone(solids)}
	w.chase.SetGround(walls, nav.NewAtlas(walls.Faces()))
	return nil
}
