package formation

import (
	"math"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/planner/nav"
)

// maxUnits bounds the units in a world at one time.
const maxUnits = 50_000

// Spawn checks units, whose given ids are already claimed, and returns the
// change that adds them.
func (s *System) Spawn(units []Unit, ids *sim.IDs) (commit func(), err error) {
	if len(s.units)+len(units) > maxUnits {
		return nil, schema.Errorf("units", "over the limit of %d units", maxUnits)
	}
	added := make([]unit, len(units))
	for i, given := range units {
		if given.ID == "" {
			given.ID = ids.MakeUp("unit")
		}
		if given.At == nil {
			at, _, _ := s.terrain.atlas.For(clearance(given.Radius)).Nearest(s.terrain.Size().Scale(0.5), nav.Anywhere)
			given.At = &at
		}
		added[i] = unit{id: given.ID, radius: given.Radius, nearest: math.MaxFloat64, stood: true}
		if err := s.configure(&added[i], given); err != nil {
			return nil, schema.WithinItem("units", i, err)
		}
	}
	return func() {
		s.manager.Reserve(len(added))
		for i := range added {
			var err error
			added[i].handle, err = s.manager.Add(added[i].component())
			must(err)
		}
		s.units, s.indexed = append(s.units, added...), s.indexed && len(added) == 0
	}, nil
}

// configure gives a unit the settings that can change.
func (s *System) configure(u *unit, given Unit) error {
	if at := *given.At; at != u.at || at == (geom.Vec2{}) {
		if err := s.terrain.CheckFree(at); err != nil {
			return schema.Within("at", err)
		}
		if !s.terrain.RoomFor(at, u.radius-1e-9) {
			return schema.Within("at", sim.NoRoom("a unit of radius %g at (%.6g, %.6g) would be partly inside a wall or outside the world", u.radius, at.X, at.Y))
		}
		if u.at, u.before = at, at; u.group == 0 {
			u.slot = at
		}
	}
	u.heading, u.speed = geom.WrapDegrees(given.Heading), given.Speed
	u.wish = atMost(u.wish, u.speed)
	return nil
}

func (u *unit) settings() Unit {
	return Unit{ID: u.id, At: new(u.at), Heading: u.heading, Radius: u.radius, Speed: u.speed}
}

// Has reports whether a unit bears the id.
func (s *System) Has(id string) bool {
	s.index()
	_, found := s.byID[id]
	return found
}

// Sections lists the first parts of the keys that Set takes.
func (s *System) Sections() []string { return []string{"units", "formation"} }

// Set changes the setting at section.path, for all units that it names or none.
func (s *System) Set(section, path string, value any) error {
	if section == "formation" {
		changed := s.settings
		_, err := schema.SetLive(&changed, path, value)
		s.settings = changed
		return err
	}
	id, name := sim.SplitKey(path)
	chosen := s.units
	if s.Has(id) {
		chosen = s.units[s.byID[id] : s.byID[id]+1]
	} else if id != "" {
		return s.unknown(id)
	}
	example := schema.Default[Unit]()
	field, err := schema.SetLive(&example, name, value)
	changed := append([]unit(nil), chosen...)
	for i := 0; err == nil && i < len(changed); i++ {
		given := changed[i].settings()
		field.Copy(&given, &example)
		err = s.configure(&changed[i], given)
	}
	if err != nil {
		return sim.WithinID(id, err)
	}
	copy(chosen, changed)
	s.indexed = false
	return nil
}
