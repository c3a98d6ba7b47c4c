package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/engine/people"
	"github.com/motionyard/motionyard/engine/people/courier"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

func (w *World) locateCarrier(id string) (at, velocity geom.Vec3, found bool) {
	if car, _, found := w.Traffic().Car(id); found {
		return car.At, car.Facing.Scale(car.Speed).WithZ(0), true
	}
	look := func(a sim.Agent) bool {
		if found = a.ID == id; found {
			at, velocity = a.At, a.Velocity
		}
		return !found
	}
	if w.chase.Agents(look); !found {
		w.formation.Agents(look)
	}
	return at, velocity, found
}

// origin returns the scene's own, or else, if all its people's places are on the
// Earth, one to the south-west of them.
func (s *Scene) origin() *geom.LatLon {
	var places []geom.LatLon
	for _, p := range s.People {
		for _, stay := range p.Schedule {
			at, onEarth := stay.At.OnEarth()
			if places = append(places, at); !onEarth {
				return s.World.Origin
			}
		}
	}
	if s.World.Origin != nil || places == nil {
		return s.World.Origin
	}
	origin, _ := geom.MapOf(places, 20)
	return &origin
}

func (f *Fill) expandPeople(into *Agents, ground *clearing, random *geom.Rand) error {
	for range f.Count {
		p, err := f.person(ground, random)
		if into.People = append(into.People, p); err != nil {
			return err
		}
	}
	return nil
}

// person returns a copy of the example, with a random place for each stay that has none.
func (f *Fill) person(ground *clearing, random *geom.Rand) (people.Person, error) {
	p := *f.Person
	if p.Schedule = slices.Clone(p.Schedule); p.Schedule == nil {
		p.Schedule = []people.Stay{{}}
	}
	for i := range p.Schedule {
		for tries := 0; p.Schedule[i].At == nil; tries++ {
			if tries == 1000 {
				return p, schema.Errorf("to", "there is no free ground between from and to, or at the places")
			}
			if at := f.randomPlace(ground, random); ground.walls.RoomFor(at, 0.3) {
				p.Schedule[i].At = new(people.XY(at.X, at.Y))
			}
		}
	}
	return p, nil
}

func (f *Fill) randomPlace(ground *clearing, random *geom.Rand) geom.Vec2 {
	if len(f.Places) > 0 {
		return f.Places[random.Int(len(f.Places))].Add(geom.Direction(random.Between(0, 360)).Scale(f.Spacing * math.Sqrt(random.Float())))
	}
	to := ground.size
	if f.To != nil {
		to = *f.To
	}
	return geom.Vec2{X: random.Between(f.From.X, to.X), Y: random.Between(f.From.Y, to.Y)}
}

// parcels returns copies of the example between random people. Fills of equal
// count get the same people and times, so that their protocols can be compared.
func (f *Fill) parcels(w *World) ([]courier.Parcel, error) {
	actors, random := w.society.Actors(), geom.NewRand(w.seed, "parcels")
	if len(actors) < 2 {
		return nil, errors.New("the scene needs at least two people")
	}
	parcels := make([]courier.Parcel, f.Count)
	for i := range parcels {
		from := random.Int(len(actors))
		to, p := (from+1+random.Int(len(actors)-1))%len(actors), *f.Parcel
		if p.From == "" && actors[from].ID() == p.To || p.To == "" && actors[to].ID() == p.From {
			from, to = to, from
		}
		p.From, p.To, p.Time = cmp.Or(p.From, actors[from].ID()), cmp.Or(p.To, actors[to].ID()), max(p.Time, w.society.Now())+random.Between(0, f.During)
		parcels[i] = p
	}
	return parcels, nil
}

// checkExpected finds a parcel that a person expects, but that is neither in the world nor in their batch.
func (w *World) checkExpected(a Agents) error {
	coming := map[string]bool{}
	for _, p := range a.Parcels {
		coming[p.ID] = p.ID != ""
	}
	for i, p := range a.People {
		for k, id := range *cmp.Or(p.Expects, new([]string)) {
			if coming[id] || w.parcels.Has(id) {
				continue
			}
			known := slices.DeleteFunc(slices.Sorted(maps.Keys(coming)), func(id string) bool { return id == "" })
			for r := range w.Parcels().Records() {
				known = append(known, r.ID)
			}
			return schema.WithinItem("people", i, schema.WithinItem("expects", k, fmt.Errorf("no parcel has the id %q; %s", schema.Shorten(id), schema.Suggest(id, known))))
		}
	}
	return nil
}

// addPeople adds the people, contacts and parcels of a batch whose fills have been expanded.
func (w *World) addPeople(a Agents, ids *kit.IDs) error {
	for i, p := range a.People {
		if p.Rides != "" && !w.chase.Has(p.Rides) && !w.formation.Has(p.Rides) && !w.traffic.Has(p.Rides) {
			return schema.WithinItem("people", i, schema.Errorf("rides", "no robot, unit or car has the id %q", schema.Shorten(p.Rides)))
		}
	}
	if err := w.checkExpected(a); err != nil {
		return err
	}
	if err := w.people.Spawn(a.People, a.Contacts, ids); err != nil {
		return err
	}
	for i, f := range a.Fill {
		if f.Parcel == nil {
			continue
		}
		parcels, err := f.parcels(w)
		if a.Parcels = append(slices.Clip(a.Parcels), parcels...); err != nil {
			return schema.WithinItem("fill", i, schema.Within("parcel", err))
		}
	}
	return w.parcels.Spawn(a.Parcels, ids)
}
