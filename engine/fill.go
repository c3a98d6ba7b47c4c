package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/motionyard/motionyard/engine/bodies"
	"github.com/motionyard/motionyard/engine/chase"
	"github.com/motionyard/motionyard/engine/formation"
	"github.com/motionyard/motionyard/engine/people"
	"github.com/motionyard/motionyard/engine/people/courier"
	"github.com/motionyard/motionyard/engine/traffic"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// Fill makes many agents from one example, which keeps a large scene's file and
// link small. Give exactly one example.
type Fill struct {
	Count   int        `json:"count" range:"0..200000" help:"How many to make; every example but streets needs it."`
	Pattern string     `json:"pattern" default:"scatter" choices:"scatter,block" help:"A scatter is random, without overlaps. A block is rows along x, then y, then z."`
	From    geom.Vec3  `json:"from" unit:"m" range:"-1000000..1000000" help:"The lowest corner of the region that holds them."`
	To      *geom.Vec3 `json:"to" unit:"m" range:"-1000000..1000000" help:"Its highest corner; by default that of the world."`
	Spacing float64    `json:"spacing" unit:"m" range:"0..1000000" help:"Between the centres of a block; by default a tenth more than an agent's width."`
	Speed   float64    `json:"speed" unit:"m/s" range:"0..10000" help:"Added to each body's velocity, in a random direction."`

	Body  *bodies.Body    `json:"body" help:"The example, without id and at. A scattered obb is turned at random."`
	Robot *chase.Robot    `json:"robot" help:"The example, without id and at. A scattered robot points a random way."`
	Unit  *formation.Unit `json:"unit" help:"The example, without id and at."`

	Car     *traffic.Car  `json:"car" help:"The example, without id and route. Each copy makes a random trip on the roads; those that would crowd them depart later."`
	Streets *traffic.Grid `json:"streets" help:"A grid of streets, whose first junction is at from."`

	Person *people.Person  `json:"person" help:"The example, without an id. Each of its stays that has no at gets a random place."`
	Places []geom.Vec2     `json:"places" unit:"m" most:"10000" range:"-1000000..1000000" help:"Those random places are within spacing of one of these; by default anywhere in the region."`
	Parcel *courier.Parcel `json:"parcel" help:"The example, without an id. A missing from or to is a random person; fills of equal count get the same ones."`
	During float64         `json:"during" unit:"s" range:"0..1000000000000" help:"Each parcel is made at a random time up to this long after the example's."`
}

// maxFilled bounds the agents that one list of fills makes.
const maxFilled = 200_000

// expandFills returns the agents with those of their fills added.
func (w *World) expandFills(a Agents) (Agents, error) {
	total := 0
	for _, f := range a.Fill {
		if total += f.Count; total > maxFilled {
			return a, schema.Errorf("fill", "over the limit of %d agents in all", maxFilled)
		}
	}
	a.Bodies, a.Robots, a.Units, a.People = slices.Clip(a.Bodies), slices.Clip(a.Robots), slices.Clip(a.Units), slices.Clip(a.People)
	ground := newClearing(w, a)
	for i, f := range a.Fill {
		// The number of agents tells one spawn's stream from the next one's.
		random := geom.NewRand(w.seed, fmt.Sprint("fill ", i, " ", w.collisions.Len()))
		if err := f.expand(&a, ground, &random); err != nil {
			return a, schema.WithinItem("fill", i, err)
		}
	}
	return a, nil
}

// example is what the kinds of example have in common.
type example struct {
	field, list string
	reach       float64 // the radius of the room that it takes
	placed      bool    // it was given an id or a position
}

func (f *Fill) examples(flat bool) (all []example) {
	if f.Body != nil {
		all = append(all, example{"body", "bodies", f.Body.Reach(flat), f.Body.ID != "" || f.Body.At != nil})
	}
	if f.Robot != nil {
		all = append(all, example{"robot", "robots", robotReach(f.Robot), f.Robot.ID != "" || f.Robot.At != nil})
	}
	if f.Unit != nil {
		all = append(all, example{"unit", "units", f.Unit.Radius, f.Unit.ID != "" || f.Unit.At != nil})
	}
	if f.Car != nil {
		all = append(all, example{field: "car", list: "cars"})
	}
	if f.Person != nil {
		all = append(all, example{"person", "people", 0, f.Person.ID != ""})
	}
	if f.Parcel != nil {
		all = append(all, example{"parcel", "parcels", 0, f.Parcel.ID != ""})
	}
	if f.Streets != nil {
		all = append(all, example{field: "streets", list: "roads"})
	}
	return all
}

func (f *Fill) reach(flat bool) float64 {
	if all := f.examples(flat); len(all) > 0 {
		return all[0].reach
	}
	return 0
}

func (f *Fill) expand(into *Agents, ground *clearing, random *geom.Rand) error {
	switch all := f.examples(ground.flat); {
	case len(all) != 1:
		return errors.New("needs exactly one example: a body, a robot, a unit, a car, streets, a person or a parcel")
	case all[0].placed:
		return errors.New("the example takes no id and no at; from and to say where its copies go")
	case f.Count == 0 && f.Streets == nil:
		return schema.Errorf("count", "missing or 0; say how many to make")
	case f.Car != nil || f.Streets != nil || f.Parcel != nil:
		return nil // see addRoads, addCars and addPeople
	case f.Person != nil:
		return f.expandPeople(into, ground, random)
	}
	places, err := ground.find(f, random)
	for _, at := range places {
		if f.Body != nil {
			into.Bodies = append(into.Bodies, f.bodyAt(at, ground.flat, random))
			continue
		}
		if f.Unit != nil {
			u := *f.Unit
			u.At = new(at.XY())
			into.Units = append(into.Units, u)
			continue
		}
		r := *f.Robot
		if r.At = new(at.XY()); f.Pattern == "scatter" {
			r.Heading = random.Between(-180, 180)
		}
		into.Robots = append(into.Robots, r)
	}
	return err
}

func (f *Fill) bodyAt(at geom.Vec3, flat bool, random *geom.Rand) bodies.Body {
	b := *f.Body
	direction, rotation := random.Direction(), random.Rotation()
	if flat {
		direction, rotation = geom.Direction(random.Between(0, 360)).WithZ(0), geom.Yaw(random.Between(0, 360))
	}
	if b.At, b.Velocity = &at, b.Velocity.AddScaled(direction, f.Speed); f.Pattern == "scatter" && b.Shape == "obb" {
		b.Rotation = rotation
	}
	return b
}

// blame turns an error about an agent that a fill made into one about its example.
func (a Agents) blame(err error) error {
	list, index, inner, ok := schema.SplitItem(err)
	if !ok {
		return err
	}
	made := index - map[string]int{"bodies": len(a.Bodies), "robots": len(a.Robots), "units": len(a.Units), "people": len(a.People), "parcels": len(a.Parcels)}[list]
	for i, f := range a.Fill {
		example := f.examples(true)[0]
		if made < 0 || example.list != list {
			continue
		}
		if made -= f.Count; made < 0 {
			return schema.WithinItem("fill", i, schema.Within(example.field, inner))
		}
	}
	return err
}
