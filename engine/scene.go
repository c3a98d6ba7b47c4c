package engine

import (
	"cmp"
	"reflect"

	"github.com/motionyard/motionyard/engine/bodies"
	"github.com/motionyard/motionyard/engine/chase"
	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/formation"
	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/engine/people"
	"github.com/motionyard/motionyard/engine/people/courier"
	"github.com/motionyard/motionyard/engine/traffic"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// Scene is how a world starts. Begin from NewScene, which has the defaults.
type Scene struct {
	Seed      int64              `json:"seed" default:"1" help:"Decides every random choice."`
	World     Settings           `json:"world" help:"The ground, its walls and its clock."`
	Chase     chase.Settings     `json:"chase" help:"Settings shared by all robots."`
	Formation formation.Settings `json:"formation" help:"Settings shared by all formations."`
	Traffic   traffic.Settings   `json:"traffic" help:"Settings shared by all cars."`
	Radio     people.Radio       `json:"radio" help:"What puts people in contact."`
	Agents
}

// Agents holds one list for each kind of agent.
type Agents struct {
	Robots   []chase.Robot    `json:"robots" most:"1000" help:"Chasers and runners."`
	Bodies   []bodies.Body    `json:"bodies" most:"200000" help:"Spheres and boxes."`
	Units    []formation.Unit `json:"units" most:"50000" help:"Discs that march in formations."`
	Roads    traffic.Roads    `json:"roads" help:"What cars drive on."`
	Cars     []traffic.Car    `json:"cars" most:"200000" help:"Each follows a route along the roads."`
	Sources  []traffic.Source `json:"sources" most:"1000" help:"Each sends out cars at a rate."`
	People   []people.Person  `json:"people" most:"200000" help:"They follow schedules and carry parcels."`
	Contacts []people.Meeting `json:"contacts" most:"1000000" range:"-1000000000000..1000000000000" help:"Recorded meetings, each [from, until, id, id], live from its start up to but not at its end."`
	Parcels  []courier.Parcel `json:"parcels" most:"200000" help:"Messages that go from hand to hand."`
	Fill     []Fill           `json:"fill" most:"1000" help:"Many agents from one example."`
}

// Settings describe the world itself.
type Settings struct {
	Size   []float64      `json:"size" unit:"m" most:"3" range:"0.1..1000000" is:"fixed" help:"[w, h] for a flat world or [w, h, d] for a volume, from the origin and walled in. By default the size of the tiles, or else from the origin to 2 m beyond the contents; a volume if a body or the gravity has a z."`
	DT     float64        `json:"dt" unit:"s" default:"1/60" range:"0.001..3600" help:"The simulated time in one tick."`
	Rate   float64        `json:"rate" default:"1" range:"0.001..1000000" help:"Simulated seconds in a real second when the page plays at 1×."`
	Origin *geom.LatLon   `json:"origin" is:"fixed" help:"Where on the Earth (0, 0) is. If all people's places have lat and lon, by default a point to the south-west of them."`
	Clock  float64        `json:"clock" unit:"s" range:"0..86400" help:"The time of day at tick 0, which the page shows in a scene with people."`
	Walls  []geom.Polygon `json:"walls" unit:"m" most:"50000" range:"-1000000..1000000" help:"Polygons, each a list of [x, y]. They may be concave and may overlap."`
	Tiles  collide.Tiles  `json:"tiles" help:"Walls drawn as characters."`

	Gravity    geom.Vec3 `json:"gravity" unit:"m/s²" range:"-10000..10000" help:"Pulls on free bodies. Down is -z in a volume, and -y on the screen of a flat world."`
	BroadPhase string    `json:"broadphase" label:"Broad phase" default:"auto" choices:"auto,octree,grid,brute" help:"How the pairs that might touch are found. It changes the speed, never the run."`
	Threshold  int       `json:"threshold" label:"Split above" default:"8" range:"1..1000000" slider:"1..64/1" help:"An octree node splits once it holds more bodies than this."`
}

func (s *Settings) checkGravity(size geom.Vec3) error {
	if size.Z == 0 && s.Gravity.Z != 0 {
		return schema.Errorf("gravity", "a flat world has no z; give its size a third number, or pull down the screen with [0, %s]", schema.FormatNumber(s.Gravity.Z))
	}
	return nil
}

// NewScene returns an empty scene.
func NewScene() Scene { return schema.Default[Scene]() }

// claimIDs reserves the ids that the agents of every list were given.
func (a Agents) claimIDs(ids *kit.IDs) error {
	all := reflect.ValueOf(a)
	for _, list := range schema.Fields(all.Type()) {
		if list.Type.Kind() != reflect.Slice {
			continue
		}
		if err := ids.Claim(list.Name, list.In(all).Interface()); err != nil {
			return err
		}
	}
	return nil
}

// size returns the world's size, given or implied. A flat world's z is 0.
func (s Scene) size() (geom.Vec3, error) {
	switch given := s.World.Size; len(given) {
	case 0:
	case 1:
		return geom.Vec3{}, schema.Errorf("size", "expected [w, h] or [w, h, d], found one number")
	case 2:
		return geom.Vec3{X: given[0], Y: given[1]}, nil
	default:
		return geom.Vec3{X: given[0], Y: given[1], Z: given[2]}, nil
	}
	far, raised := s.extent()
	if tiles := s.World.Tiles.Extent(); tiles.X > 0 {
		far = tiles.WithZ(far.Z)
	} else if far.X == 0 || far.Y == 0 {
		far.X, far.Y = 16, 12
	}
	if !raised && s.World.Gravity.Z == 0 {
		far.Z = 0
	} else if far.Z == 0 {
		far.Z = 8
	}
	return far, nil
}

// extent returns the far corner of the contents with their margin, and whether
// any of them leaves the ground.
func (s Scene) extent() (far geom.Vec3, raised bool) {
	const margin = 2
	include := func(p geom.Vec3, reach float64) {
		far = geom.Vec3{X: max(far.X, p.X+reach+margin), Y: max(far.Y, p.Y+reach+margin), Z: max(far.Z, p.Z+reach+margin)}
		raised = raised || p.Z != 0
	}
	for _, wall := range s.World.Walls {
		for _, corner := range wall {
			include(corner.WithZ(0), 0)
		}
	}
	for _, r := range s.Robots {
		if r.At != nil {
			include(r.At.WithZ(0), max(r.Length, r.Width))
		}
	}
	for i := range s.Bodies {
		if b := &s.Bodies[i]; b.At != nil {
			include(*b.At, b.Offset.Len()+b.Reach(false))
			raised = raised || b.Velocity.Z != 0
		}
	}
	for _, u := range s.Units {
		if u.At != nil {
			include(u.At.WithZ(0), u.Radius)
		}
	}
	for _, p := range s.People {
		for _, stay := range p.Schedule {
			if at, err := (people.Map{Origin: s.World.Origin}).Locate(*cmp.Or(stay.At, &people.Place{})); err == nil {
				include(geom.Vec3{X: min(max(at.X, 0), 1e6), Y: min(max(at.Y, 0), 1e6)}, 0)
			}
		}
	}
	for _, f := range s.Fill {
		for _, place := range f.Places {
			include(place.WithZ(0), f.Spacing)
		}
		if f.To != nil {
			include(*f.To, 0)
		}
		if f.Streets != nil {
			include(f.From.XY().Add(f.Streets.Size()).WithZ(0), max(f.From.X, f.From.Y))
		}
	}
	if roads, found := s.Roads.Bounds(); found {
		include(geom.Vec3{X: max(roads.Max.X, 0), Y: max(roads.Max.Y, 0)}, 0)
	}
	return far, raised
}
