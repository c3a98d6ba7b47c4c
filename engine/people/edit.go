package people

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/planner/nav"
)

// Limits on a society at one time.
const (
	maxPeople   = 200_000
	maxMeetings = 1_000_000
)

// Add adds people and recorded contacts. After an error, which names the field
// at fault, nothing has changed.
func (s *Society) Add(people []Person, contacts []Meeting) error {
	ids := sim.NewIDs(s.Has)
	for i, p := range people {
		if err := cmp.Or(schema.Check(p), schema.Within("id", ids.Claim(p.ID))); err != nil {
			return schema.WithinItem("people", i, err)
		}
	}
	if err := schema.Check(contacts); err != nil {
		return schema.Within("contacts", err)
	}
	return s.Spawn(people, contacts, ids)
}

// Spawn is Add within a world, for people whose fields are checked and whose given ids are claimed.
func (s *Society) Spawn(people []Person, contacts []Meeting, ids *sim.IDs) error {
	switch {
	case len(people)+len(contacts) == 0:
		return nil
	case len(s.actors)+len(people) > maxPeople:
		return schema.Errorf("people", "over the limit of %d people", maxPeople)
	case len(s.meetings)+len(contacts) > maxMeetings:
		return schema.Errorf("contacts", "over the limit of %d contacts", maxMeetings)
	}
	added, all := make([]*Actor, len(people)), maps.Clone(s.byID)
	for i := range people {
		a, err := s.newActor(&people[i], ids)
		if err != nil {
			return schema.WithinItem("people", i, err)
		}
		added[i], all[a.id] = a, a
	}
	for i, a := range added {
		if err := checkIDs(all, a.connections); err != nil {
			return schema.WithinItem("people", i, schema.Within("connections", err))
		}
	}
	meetings := slices.Grow(slices.Clip(s.meetings), len(contacts))
	for i, m := range contacts {
		if err := cmp.Or(errors.Unwrap(checkIDs(all, []string{m.A, m.B})), m.check()); err != nil {
			return schema.WithinItem("contacts", i, err)
		}
		meetings = append(meetings, meeting{m.From, m.Until, all[m.A], all[m.B]})
	}
	slices.SortStableFunc(meetings, func(a, b meeting) int { return cmp.Compare(a.from, b.from) })
	s.actors, s.meetings, s.revisions = append(s.actors, added...), meetings, s.revisions+1
	s.number()
	s.restartMeetings()
	for _, a := range added {
		s.install(a)
	}
	return nil
}

func checkIDs(all map[string]*Actor, ids []string) error {
	for i, id := range ids {
		if all[id] == nil {
			return schema.WithinItem("", i, unknown(id, slices.Sorted(maps.Keys(all))))
		}
	}
	return nil
}

func (s *Society) newActor(given *Person, ids *sim.IDs) (*Actor, error) {
	stays, err := s.itinerary(given.Schedule)
	if err != nil {
		return nil, schema.Within("schedule", err)
	}
	if given.Rides != "" && len(stays) > 0 {
		return nil, schema.Errorf("rides", "someone who rides has no schedule of their own")
	} else if given.Rides != "" {
		stays = itinerary{{}}
	}
	for i, name := range given.Apps {
		if install, known := registered(name); install == nil {
			return nil, schema.WithinItem("apps", i, fmt.Errorf("this program has no application %q; %s", schema.Shorten(name), schema.Suggest(name, known)))
		}
	}
	a := &Actor{society: s, id: given.ID, rides: given.Rides, lateness: given.Lateness, buffer: given.Buffer, expects: clone(given.Expects), apps: slices.Clone(given.Apps)}
	if a.connections = slices.Clone(given.Connections); a.id == "" {
		a.id = ids.MakeUp("person")
	}
	a.luck, a.random = geom.NewRand(s.seed, "lateness "+a.id), geom.NewRand(s.seed, a.id)
	a.follow(stays)
	return a, nil
}

// Has reports whether a person bears the id.
func (s *Society) Has(id string) bool { return s.byID[id] != nil }

// Remove takes away the people whose ids are in the set, with their contacts and all connections to them.
func (s *Society) Remove(ids map[string]bool) {
	before := len(s.actors)
	if s.actors = slices.DeleteFunc(s.actors, func(a *Actor) bool { return ids[a.id] }); len(s.actors) == before {
		return
	}
	for _, a := range s.actors {
		a.connections = slices.DeleteFunc(a.connections, func(id string) bool { return ids[id] })
	}
	s.meetings = slices.DeleteFunc(s.meetings, func(m meeting) bool { return ids[m.a.id] || ids[m.b.id] })
	s.revisions++
	s.number()
	s.restartMeetings()
}

// SetGround gives the people walls to walk round, named by their hash, or with nil
// none. Someone who is under way goes on from where they are.
func (s *Society) SetGround(walls *collide.Walls, atlas *nav.Atlas, hash uint64) {
	for i := 0; i < len(s.actors) && hash != s.ground.hash; i++ {
		s.actors[i].halt()
	}
	changed := atlas != s.ground.atlas
	if s.ground = (ground{walls, atlas, hash}); !changed {
		return
	}
	for _, a := range s.actors {
		for _, it := range [...]itinerary{a.stays, a.planned} {
			for k := range it {
				it[k].way = nil
			}
		}
		a.locate()
	}
}

// MoveRiders puts each person who rides where their carrier now is.
func (s *Society) MoveRiders(locate func(id string) (at, velocity geom.Vec3, found bool)) {
	for _, a := range s.actors {
		if a.rides == "" || len(a.stays) != 1 {
			continue
		}
		if at, velocity, found := locate(a.rides); found {
			a.at, a.velocity, a.stays[0].at, s.indexed = at, velocity, at, false
			if s.now == 0 {
				a.before = at
			}
		}
	}
}

// SetBroadPhase chooses how contacts are found, which never changes the run.
func (s *Society) SetBroadPhase(method collide.BroadPhase) { s.method, s.indexed = method, false }

// Sections lists the first parts of the keys that Set takes.
func (s *Society) Sections() []string { return []string{"people", "radio"} }

// Set changes the setting at section.path, for all people that it names or none.
func (s *Society) Set(section, path string, value any) error {
	if section == "radio" {
		_, err := schema.Set(&s.radio, path, value)
		if err == nil {
			s.indexed, s.revisions = false, s.revisions+1
		}
		return err
	}
	id, name := sim.SplitKey(path)
	chosen := s.actors
	if id != "" {
		a, err := s.find(id)
		if chosen = []*Actor{a}; err != nil {
			return err
		}
	}
	var given Person
	if _, err := schema.SetLive(&given, name, value); err != nil {
		return sim.WithinID(id, err)
	}
	stays, err := s.itinerary(given.Schedule)
	if err = cmp.Or(schema.Within("schedule", err), schema.Within("connections", checkIDs(s.byID, given.Connections))); err != nil {
		return sim.WithinID(id, err)
	}
	for _, a := range chosen {
		switch strings.ToLower(name) {
		case "schedule":
			a.replan(slices.Clone(stays))
			s.revisions, s.drawing = s.revisions+1, nil
		case "connections":
			a.connections = slices.Clone(given.Connections)
		case "lateness":
			a.lateness = given.Lateness
		case "buffer":
			a.buffer = given.Buffer
		}
	}
	return nil
}

// InUse reports whether there is any person.
func (s *Society) InUse() bool { return len(s.actors) > 0 }
