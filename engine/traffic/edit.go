package traffic

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/internal/schema"
)

// Has reports whether a car or a source bears the id, or a car that has arrived did.
func (s *System) Has(id string) bool {
	_, found := s.byID[id]
	return found || s.source(id) != nil || s.fromSource(id)
}

// chosen returns the car of an id: none if it has arrived, or is a source's and not on the road.
func (s *System) chosen(id string) ([]*car, error) {
	if c := s.byID[id]; c != nil {
		return []*car{c}, nil
	}
	if !s.Has(id) || s.source(id) != nil {
		return nil, sim.UnknownID(id, slices.Sorted(maps.Keys(s.byID)))
	}
	return nil, nil
}

// Remove takes away the cars and sources whose ids are in the set.
func (s *System) Remove(ids map[string]bool) {
	s.removeCars(func(c *car) bool { return ids[c.id] })
	// A source stays, switched off, so that the ids of its cars stay its own.
	for _, src := range s.sources {
		if ids[src.ID] {
			src.Rate, src.due, src.removed = 0, src.sent, true
		}
	}
}

func (s *System) removeCars(doomed func(*car) bool) (removed []*car) {
	for _, c := range slices.Concat(s.cars, s.waiting) {
		if !doomed(c) {
			continue
		}
		if s.forget(c); c.entered {
			c.lift()
		}
		removed = append(removed, c)
	}
	gone := func(c *car) bool { return c.gone }
	s.cars, s.waiting = slices.DeleteFunc(s.cars, gone), slices.DeleteFunc(s.waiting, gone)
	// A car that another only followed through a junction may have hidden a third.
	for i := 0; i < len(s.cars) && removed != nil; i++ {
		c := s.cars[i]
		c.shadows = c.shadowsOf(c.shadows[:0], c.stakes[:c.tickets], false)
	}
	return removed
}

// Brake has cars stop as fast as they can, and stand for some seconds.
func (s *System) Brake(ids []string, seconds float64) error {
	var cars []*car
	for i, id := range ids {
		one, err := s.chosen(id)
		if cars = append(cars, one...); err != nil {
			return schema.WithinItem("ids", i, err)
		}
	}
	for _, c := range cars {
		c.brakeFor = max(seconds, 1e-9)
		c.derive()
	}
	return nil
}

// Sections lists the first parts of the keys that Set takes.
func (s *System) Sections() []string { return []string{"cars", "sources", "signals", "traffic"} }

// Set changes the setting at section.path, for all that it names or none.
func (s *System) Set(section, path string, value any) error {
	id, name := sim.SplitKey(path)
	switch section {
	case "cars":
		if rest, inner := sim.SplitKey(id); strings.EqualFold(inner, "idm") && slices.Contains([]string{"t", "a", "b", "s0"}, strings.ToLower(name)) {
			id, name = rest, "idm."+name
		}
		return sim.WithinID(id, s.setCars(id, name, value))
	case "sources":
		if _, inner := sim.SplitKey(id); inner == "car" && s.source(id) == nil {
			return errors.New("their cars change with all cars, by a key such as cars." + schema.Shorten(name))
		}
		return setEach(s.sources, func(src *source) (string, *Source) { return src.ID, &src.Source }, id, name, value)
	case "signals":
		return setEach(s.net.signals, func(sig *signal) (string, *Signal) { return sig.Node, &sig.Signal }, id, name, value)
	}
	changed := s.settings
	_, err := schema.SetLive(&changed, path, value)
	s.settings = changed
	return err
}

// setEach changes a setting of the item with an id, or without one of all.
func setEach[Item, Settings any](items []*Item, open func(*Item) (string, *Settings), id, name string, value any) error {
	example := schema.Default[Settings]()
	field, err := schema.SetLive(&example, name, value)
	var known []string
	for _, item := range items {
		own, settings := open(item)
		if known = append(known, own); err == nil && (id == "" || id == own) {
			field.Copy(settings, &example)
		}
	}
	if id != "" && !slices.Contains(known, id) {
		return sim.UnknownID(id, known)
	}
	return sim.WithinID(id, err)
}

// setCars without an id also changes those that sources will send.
func (s *System) setCars(id, name string, value any) (err error) {
	chosen := slices.Concat(s.cars, s.waiting)
	if id != "" {
		if chosen, err = s.chosen(id); err != nil {
			return err
		}
	}
	example := NewCar()
	field, err := schema.SetLive(&example, name, value)
	if err != nil {
		return err
	}
	change := func(given *Car) {
		if strings.HasPrefix(name, "idm.") {
			field.Copy(&given.IDM, &example.IDM)
		} else {
			field.Copy(given, &example)
		}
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
	return nil
}
