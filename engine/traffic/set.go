package traffic

import (
	"errors"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/internal/schema"
)

// Sections lists the settings that keys can reach.
func (s *System) Sections() []kit.Section {
	return []kit.Section{
		{Name: "cars", Set: s.setCars}, {Name: "sources", Set: s.setSources}, {Name: "signals", Set: s.setSignals},
		kit.Shared("traffic", &s.settings, nil),
	}
}

// setCars also takes a driver's settings, as in cars.ID.idm.T.
func (s *System) setCars(path string, value any) error {
	example := new(Car)
	apply := func(c kit.Change, given *Car) { c.Apply(given) }
	id, name := kit.SplitKey(path)
	if owner, inner := kit.SplitKey(id); strings.EqualFold(inner, "idm") && slices.Contains([]string{"t", "a", "b", "s0"}, strings.ToLower(name)) {
		id, name = owner, "idm."+name
		apply = func(c kit.Change, given *Car) { c.Field.Copy(&given.IDM, &example.IDM) }
	}
	return kit.Roster{Example: example, IDs: s.carIDs, Has: s.hasCar, Change: func(c kit.Change) error {
		s.changeCars(id, func(given *Car) { apply(c, given) })
		return nil
	}}.SetOf(id, name, value)
}

// changeCars without an id also changes those that sources will send.
func (s *System) changeCars(id string, change func(*Car)) {
	var chosen []*car
	if id == "" {
		chosen = slices.Concat(s.cars, s.waiting)
	} else if c := s.byID[id]; c != nil {
		chosen = []*car{c}
	}
	for _, c := range chosen {
		given := c.settings()
		change(&given)
		c.configure(&given)
		s.queueing = s.queueing || !c.idm
	}
	for _, src := range s.sources {
		if src.next = nil; id == "" {
			change(&src.Car)
		}
	}
}

func (s *System) setSources(path string, value any) error {
	id, name := kit.SplitKey(path)
	if _, inner := kit.SplitKey(id); strings.EqualFold(inner, "car") && s.source(id) == nil {
		return errors.New("their cars change with all cars, by a key such as cars." + schema.Shorten(name))
	}
	var ids []string
	var settings []any
	for _, src := range s.sources {
		ids, settings = append(ids, src.ID), append(settings, &src.Source)
	}
	return plainRoster(new(Source), ids, settings).Set(path, value)
}

func (s *System) setSignals(path string, value any) error {
	var ids []string
	var settings []any
	for _, sig := range s.net.signals {
		ids, settings = append(ids, sig.Node), append(settings, &sig.Signal)
	}
	return plainRoster(new(Signal), ids, settings).Set(path, value)
}

// plainRoster is that of settings from which nothing is derived.
func plainRoster(example any, ids []string, settings []any) kit.Roster {
	return kit.Roster{Example: example, IDs: func() []string { return ids }, Change: func(c kit.Change) error {
		for i, id := range ids {
			if c.Names(id) {
				c.Apply(settings[i])
			}
		}
		return nil
	}}
}
