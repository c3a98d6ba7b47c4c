package chase

import (
	"slices"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/internal/schema"
)

// Sections lists the first parts of the keys that Set takes.
func (s *System) Sections() []string { return []string{"robots", "chasers", "runners", "chase"} }

// Set changes the setting at section.path, for all robots that it names or none.
func (s *System) Set(section, path string, value any) error {
	if section == "chase" {
		changed := s.settings
		if _, err := schema.SetLive(&changed, path, value); err != nil {
			return err
		}
		s.settings = changed
		s.Rethink()
		return nil
	}
	id, name := sim.SplitKey(path)
	chosen, err := s.choose(section, id, name, value)
	if err != nil {
		return err
	}
	changed := make([]robot, len(chosen))
	for i, r := range chosen {
		changed[i] = *r
		if err := s.setOne(&changed[i], name, value); err != nil {
			return sim.WithinID(id, err)
		}
	}
	for i, r := range chosen {
		*r = changed[i]
		must(s.manager.Set(r.handle, r.component()))
	}
	s.Rethink()
	return nil
}

// choose returns the robots that a key names.
func (s *System) choose(section, id, name string, value any) ([]*robot, error) {
	var chosen []*robot
	var known []string
	for i := range s.robots {
		r := &s.robots[i]
		if section == "robots" || section == r.Role+"s" {
			if known = append(known, r.ID); id == "" || id == r.ID {
				chosen = append(chosen, r)
			}
		}
	}
	if len(chosen) == 0 && id != "" {
		return nil, sim.UnknownID(id, known)
	}
	if len(chosen) == 0 {
		// There is nobody to change, but a mistake is still a mistake.
		example := schema.Default[Robot]()
		_, err := schema.SetLive(&example, name, value)
		if err == nil {
			_, err = parseScore(example.Score)
		}
		return nil, err
	}
	// A brain goes to those of the robots whose role has it.
	if asked, ok := value.(string); ok && name == "brain" {
		lacks := func(r *robot) bool { _, err := chooseBrain(r.Role, asked); return err != nil }
		if able := slices.DeleteFunc(slices.Clone(chosen), lacks); len(able) > 0 {
			return able, nil
		}
	}
	return chosen, nil
}

func (s *System) setOne(r *robot, name string, value any) error {
	at := r.now.At
	r.At, r.Heading = &at, r.now.Heading
	if _, err := schema.SetLive(&r.Robot, name, value); err != nil {
		return err
	}
	r.now.speed = min(r.now.speed, r.Speed)
	return s.settle(r)
}
