package formation

import (
	"fmt"
	"slices"

	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/planner/nav"
)

// mostLegs bounds the places that one formation is bound for.
const mostLegs = 1000

// find returns the indexes of the units that an order names, sorted and each once.
func (s *System) find(ids []string) ([]int32, error) {
	s.index()
	members := make([]int32, len(ids))
	for k, id := range ids {
		var found bool
		if members[k], found = s.byID[id]; !found {
			return nil, schema.WithinItem("units", k, fmt.Errorf("no unit has the id %q; %s", schema.Shorten(id), schema.Suggest(id, s.ids())))
		}
	}
	slices.Sort(members)
	return slices.Compact(members), nil
}

// Move sends the units of an order, which must have some and a To, on their way.
func (s *System) Move(o Order) error {
	members, err := s.find(o.Obeying)
	if err != nil {
		return err
	}
	next := leg{to: *o.To, faces: o.Facing != nil}
	if next.faces {
		next.facing = *o.Facing
	}
	first := &s.units[members[0]]
	if g := s.groupOf(first); o.Queue && g != nil && !g.arrived && slices.Equal(g.members, members) {
		if len(g.legs) == mostLegs {
			return schema.Errorf("queue", "over the limit of %d places", mostLegs)
		}
		g.legs = append(g.legs, next)
		return nil
	}
	s.regroup(members, group{form: o.Form, legs: []leg{next}, heading: first.heading})
	for _, i := range members {
		s.units[i].reported, s.units[i].lost = false, false
	}
	return nil
}

// Reform changes the form of the formations that an order's units are in, which
// go on as they were. Units without one form up where they stand.
func (s *System) Reform(o Order) error {
	members, err := s.find(o.Obeying)
	if err != nil {
		return err
	}
	var groups []*group
	loose := slices.DeleteFunc(members, func(i int32) bool {
		g := s.groupOf(&s.units[i])
		if g != nil && !slices.Contains(groups, g) {
			groups = append(groups, g)
		}
		return g != nil
	})
	for _, g := range groups {
		s.regroup(g.members, g.with(o.or(g.form)))
	}
	if len(loose) > 0 {
		here := leg{to: s.middleOf(loose), facing: s.units[loose[0]].heading, faces: true}
		s.regroup(loose, group{form: o.Form, legs: []leg{here}, arrived: true})
	}
	return nil
}

// with returns what regroup needs to carry a group on in a form.
func (g *group) with(form Form) group {
	return group{form: form, legs: g.legs, heading: g.heading, arrived: g.arrived}
}

// regroup makes new formations of some units, after a pattern: one for each part
// of the ground that they are in. The formations that they leave close ranks.
func (s *System) regroup(members []int32, pattern group) {
	// Units that are too wide to get there must not hold back those that are not.
	var parts [2][]int32
	goals := map[float64]nav.Region{}
	for _, i := range members {
		u := &s.units[i]
		mesh := s.terrain.atlas.For(clearance(u.radius))
		if _, known := goals[u.radius]; !known {
			_, goals[u.radius], _ = mesh.Nearest(pattern.legs[len(pattern.legs)-1].to, nav.Anywhere)
		}
		if _, region, _ := mesh.Nearest(u.at, nav.Anywhere); region == goals[u.radius] {
			parts[0] = append(parts[0], i)
		} else {
			parts[1] = append(parts[1], i)
		}
	}
	changed := map[int]bool{}
	for _, part := range parts {
		s.enrol(part, pattern, changed)
	}
	s.beginAgain(changed)
}

// enrol makes a group for each region that some units are in, and notes the
// ids of those and of the groups that the units leave.
func (s *System) enrol(members []int32, pattern group, changed map[int]bool) {
	radius := 0.0
	for _, i := range members {
		radius = max(radius, s.units[i].radius)
	}
	byRegion := map[nav.Region]*group{}
	for _, i := range members {
		u := &s.units[i]
		_, region, _ := s.terrain.atlas.For(clearance(radius)).Nearest(u.at, nav.Anywhere)
		if byRegion[region] == nil {
			s.lastGroup++
			g := pattern
			g.id, g.form, g.legs = s.lastGroup, g.form.complete(radius), slices.Clone(g.legs)
			byRegion[region], s.groups = &g, append(s.groups, &g)
		}
		changed[u.group], changed[byRegion[region].id] = true, true
		u.group = byRegion[region].id
	}
}

// beginAgain starts the groups with some ids afresh, after their members changed.
func (s *System) beginAgain(changed map[int]bool) {
	s.indexed = false
	s.index()
	for _, g := range s.groups {
		if !changed[g.id] {
			continue
		}
		// One that stands forms up on the spot.
		standing := g.arrived
		if s.begin(g); standing {
			s.halt(g)
		}
	}
}

// Remove takes away the units whose ids are in the set.
func (s *System) Remove(ids map[string]bool) {
	changed := map[int]bool{}
	s.units = slices.DeleteFunc(s.units, func(u unit) bool {
		if ids[u.id] {
			changed[u.group] = true
			kit.Must(s.host.Manager.Remove(u.handle))
		}
		return ids[u.id]
	})
	if len(changed) > 0 {
		s.beginAgain(changed)
	}
}
