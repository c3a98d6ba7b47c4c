package formation

import (
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/planner/nav"
)

// Limits on the units in a world at one time, and on those of one batch on one point.
const (
	maxUnits = 50_000
	maxPiled = 2000
)

// Spawn checks units, whose given ids are already claimed, and adds them.
func (s *System) Spawn(units []Unit, ids *kit.IDs) error {
	if err := kit.Limit("units", len(s.units)+len(units), maxUnits); err != nil {
		return err
	}
	added := make([]unit, len(units))
	for i, given := range units {
		given.ID = ids.Complete(given.ID, "unit")
		if given.At == nil {
			at, _, _ := s.terrain.atlas.For(clearance(given.Radius)).Nearest(s.terrain.Size().Scale(0.5), nav.Anywhere)
			given.At = &at
		}
		added[i] = unit{id: given.ID, radius: given.Radius, nearest: math.MaxFloat64, stood: true}
		if err := s.configure(&added[i], given); err != nil {
			return schema.WithinItem("units", i, err)
		}
	}
	if i, err := checkApart(added); err != nil {
		return schema.WithinItem("units", i, err)
	}
	s.host.Manager.Reserve(len(added))
	for i := range added {
		added[i].handle = s.host.Add(added[i].component())
	}
	s.units, s.indexed = append(s.units, added...), s.indexed && len(added) == 0
	return nil
}

// checkApart returns the index of the unit with which too many stand on top of each other.
func checkApart(batch []unit) (int, error) {
	return kit.CheckApart(len(batch), maxPiled, func(i int) (geom.Vec3, float64) { return batch[i].at.WithZ(0), batch[i].radius })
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

func (s *System) ids() []string { return kit.IDsOf(s.Agents) }

// Sections lists the settings that keys can reach.
func (s *System) Sections() []kit.Section {
	return []kit.Section{
		kit.Each("units", kit.Roster{Example: new(Unit), IDs: s.ids, Has: s.Has, Change: s.change}),
		kit.Shared("formation", &s.settings, nil),
	}
}

func (s *System) change(c kit.Change) error {
	chosen := s.units
	if s.index(); c.ID != "" {
		chosen = s.units[s.byID[c.ID]:][:1]
	}
	changed := slices.Clone(chosen)
	for i := range changed {
		given := changed[i].settings()
		c.Apply(&given)
		if err := s.configure(&changed[i], given); err != nil {
			return err
		}
	}
	if c.Field.Name == "at" {
		if _, err := checkApart(changed); err != nil {
			return err
		}
	}
	copy(chosen, changed)
	s.indexed = false
	return nil
}
