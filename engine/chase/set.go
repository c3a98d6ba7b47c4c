package chase

import (
	"slices"

	"github.com/motionyard/motionyard/engine/internal/kit"
)

// Sections lists the settings that keys can reach.
func (s *System) Sections() []kit.Section {
	return []kit.Section{
		s.section("robots", Chaser, Runner), s.section("chasers", Chaser), s.section("runners", Runner),
		kit.Shared("chase", &s.settings, s.Rethink),
	}
}

// section returns that of the robots with some roles.
func (s *System) section(name string, roles ...string) kit.Section {
	var members []*robot
	var ids []string
	for i := range s.robots {
		if r := &s.robots[i]; slices.Contains(roles, r.Role) {
			members, ids = append(members, r), append(ids, r.ID)
		}
	}
	example := new(Robot)
	return kit.Each(name, kit.Roster{Example: example, IDs: func() []string { return ids }, Change: func(c kit.Change) error {
		if _, err := parseScore(example.Score); err != nil {
			return err
		}
		chosen := slices.DeleteFunc(members, func(r *robot) bool { return !c.Names(r.ID) })
		// A brain goes to those of the robots whose role has it.
		lacks := func(r *robot) bool { _, err := chooseBrain(r.Role, example.Brain); return err != nil }
		if able := slices.DeleteFunc(slices.Clone(chosen), lacks); len(able) > 0 {
			chosen = able
		}
		return s.change(chosen, c)
	}})
}

func (s *System) change(chosen []*robot, c kit.Change) error {
	changed := make([]robot, len(chosen))
	for i := range chosen {
		r := &changed[i]
		*r = *chosen[i]
		r.At, r.Heading = new(r.now.At), r.now.Heading
		c.Apply(&r.Robot)
		r.now.speed = min(r.now.speed, r.Speed)
		if err := s.settle(r); err != nil {
			return err
		}
	}
	for i, r := range chosen {
		*r = changed[i]
		kit.Must(s.host.Manager.Set(r.handle, r.component()))
	}
	s.Rethink()
	return nil
}
