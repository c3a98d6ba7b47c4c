package engine

import (
	"github.com/motionyard/motionyard/engine/chase"
	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// Scene is how a world starts. Begin from NewScene, which has the defaults.
type Scene struct {
	Seed  int64          `json:"seed" default:"1" help:"Decides every random choice."`
	World Settings       `json:"world" help:"The ground, its walls and its clock."`
	Chase chase.Settings `json:"chase" help:"Settings shared by all robots."`
	Agents
}

// Agents holds one list for each kind of agent.
type Agents struct {
	Robots []chase.Robot `json:"robots" most:"1000" help:"Chasers and runners."`
}

// Settings describe the world itself.
type Settings struct {
	Size  []float64      `json:"size" unit:"m" most:"2" range:"0.1..1000000" is:"fixed" help:"[w, h] from the origin, walled in. By default the size of the tiles, or else the contents with a margin of 2 m."`
	DT    float64        `json:"dt" unit:"s" default:"1/60" range:"0.001..3600" help:"The simulated time in one tick."`
	Rate  float64        `json:"rate" default:"1" range:"0.001..1000000" help:"Simulated seconds in a real second when the page plays at 1×."`
	Walls []geom.Polygon `json:"walls" unit:"m" most:"50000" range:"-1000000..1000000" is:"fixed" help:"Polygons, each a list of [x, y]. They may be concave and may overlap."`
	Tiles collide.Tiles  `json:"tiles" is:"fixed" help:"Walls drawn as characters."`
}

// NewScene returns an empty scene.
func NewScene() Scene { return schema.Default[Scene]() }

// claimIDs reserves the ids that the agents were given.
func (a Agents) claimIDs(ids *sim.IDs) error {
	for i, r := range a.Robots {
		if err := ids.Claim(r.ID); err != nil {
			return schema.WithinItem("robots", i, schema.Within("id", err))
		}
	}
	return nil
}

// size returns the world's width and height, given or implied.
func (s Scene) size() (geom.Vec2, error) {
	switch given := s.World.Size; {
	case len(given) == 1:
		return geom.Vec2{}, schema.Errorf("size", "expected [w, h], found one number")
	case len(given) > 0:
		return geom.Vec2{X: given[0], Y: given[1]}, nil
	}
	if tiles := s.World.Tiles.Extent(); tiles.X > 0 {
		return tiles, nil
	}
	const margin = 2
	var far geom.Vec2
	include := func(p geom.Vec2, reach float64) {
		far = geom.Vec2{X: max(far.X, p.X+reach+margin), Y: max(far.Y, p.Y+reach+margin)}
	}
	for _, wall := range s.World.Walls {
		for _, corner := range wall {
			include(corner, 0)
		}
	}
	for _, r := range s.Robots {
		if r.At != nil {
			include(*r.At, max(r.Length, r.Width))
		}
	}
	if far.X == 0 || far.Y == 0 {
		return geom.Vec2{X: 16, Y: 12}, nil
	}
	return far, nil
}
