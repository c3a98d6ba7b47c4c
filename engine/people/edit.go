package people

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/limits"
	"github.com/motionyard/motionyard/internal/lists"
	"github.com/motionyard/motionyard/internal/schema"
)

// Add adds people and recorded contacts. After an error, which names the field
// at fault, nothing has changed.
func (s *Society) Add(people []Person, contacts []Meeting) error {
	ids := kit.NewIDs(s.has)
	if err := cmp.Or(schema.Within("people", schema.Check(people)), schema.Within("contacts", schema.Check(contacts)), ids.Claim("people", people)); err != nil {
		return err
	}
	chart := s.chart
	if chart.Origin == nil && !s.hosted && !slices.ContainsFunc(s.actors, (*Actor).Scheduled) {
		s.chart.Origin = originFor(people)
	}
	err := s.spawn(people, contacts, ids)
	if err != nil {
		s.chart = chart
	}
	return err
}

// spawn is Add for people whose fields are checked and whose given ids are claimed.
func (s *Society) spawn(people []Person, contacts []Meeting, ids *kit.IDs) error {
	if len(people)+len(contacts) == 0 {
		return nil
	}
	if err := cmp.Or(kit.Limit("people", len(s.actors)+len(people), limits.People), kit.Limit("contacts", len(s.meetings)+len(contacts), limits.Contacts)); err != nil {
		return err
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
	lists.Sort(meetings, func(a, b meeting) int { return cmp.Compare(a.from, b.from) })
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

// latest is the last time that a stay can have, in seconds.
const latest = 1e12

func (s *Society) newActor(given *Person, ids *kit.IDs) (*Actor, error) {
	stays, err := s.itinerary(given.Schedule)
	if err != nil {
		return nil, schema.Within("schedule", err)
	}
	if given.Rides != "" && len(stays) > 0 {
		return nil, schema.Errorf("rides", "someone who rides has no schedule of their own")
	} else if given.Rides != "" {
		stays = itinerary{{from: latest, until: latest, absentBefore: true}} // until their carrier is in the world
	}
	for i, name := range given.Apps {
		if install, known := registered(name); install == nil {
			return nil, schema.WithinItem("apps", i, fmt.Errorf("this program has no application %q; %s", schema.Shorten(name), schema.Suggest(name, known)))
		}
	}
	a := &Actor{motion: new(motion), society: s, id: given.ID, rides: given.Rides, lateness: given.Lateness, buffer: given.Buffer, expects: clone(given.Expects), apps: slices.Clone(given.Apps)}
	a.id, a.connections = ids.Complete(a.id, given.IDPrefix()), slices.Clone(given.Connections)
	a.luck, a.random = geom.NewRand(s.seed, "lateness "+a.id), geom.NewRand(s.seed, a.id)
	a.follow(stays)
	return a, nil
}

func (s *Society) has(id string) bool { return s.byID[id] != nil }

// SetBroadPhase chooses how contacts are found, which never changes the run.
func (s *Society) SetBroadPhase(method collide.BroadPhase) {
	s.method, s.indexed, s.sweep.current = method, false, false
}

// Set changes a setting by its key, as a scenario's command does: radio.range,
// people.ID.schedule, or people.lateness for all. After an error nothing has changed.
func (s *Society) Set(key string, value any) error { return kit.Set(s.sections(), key, value, nil) }

func (s *Society) sections() []kit.Section {
	given := new(Person)
	return []kit.Section{
		{Name: "people", Settings: given, IDs: s.ids, Has: s.has, Change: func(c kit.Change) error { return s.change(c, given) }},
		kit.Shared("radio", &s.radio, func() {
			s.indexed, s.revisions = false, s.revisions+1
			s.turns.reset(len(s.actors))
		}),
	}
}

func (s *Society) change(c kit.Change, given *Person) error {
	chosen := s.actors
	if c.ID != "" {
		chosen = []*Actor{s.byID[c.ID]}
	}
	stays, err := s.itinerary(given.Schedule)
	if err = cmp.Or(schema.Within("schedule", err), schema.Within("connections", checkIDs(s.byID, given.Connections))); err != nil {
		return err
	}
	for _, a := range chosen {
		if !c.Names(a.id) {
			continue
		}
		switch c.Field.Name {
		case "schedule":
			a.replan(slices.Clone(stays))
			s.revisions, s.drawing = s.revisions+1, nil
		case "connections":
			a.connections = slices.Clone(given.Connections)
			s.revisions++
		case "lateness":
			a.lateness = given.Lateness
		case "buffer":
			a.buffer = given.Buffer
			a.Rouse()
		}
	}
	return nil
}
