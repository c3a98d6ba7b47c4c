package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/motionyard/motionyard/engine/bodies"
	"github.com/motionyard/motionyard/engine/chase"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// Fill makes many agents from one example, which keeps a large scene's file and
// link small. Give exactly one example.
type Fill struct {
	Count   int        `json:"count" range:"1..200000" is:"required" help:"How many to make."`
	Pattern string     `json:"pattern" default:"scatter" choices:"scatter,block" help:"A scatter is random, without overlaps. A block is rows along x, then y, then z."`
	From    geom.Vec3  `json:"from" unit:"m" range:"-1000000..1000000" help:"The lowest corner of the region that holds them."`
	To      *geom.Vec3 `json:"to" unit:"m" range:"-1000000..1000000" help:"Its highest corner; by default that of the world."`
	Spacing float64    `json:"spacing" unit:"m" range:"0..1000000" help:"Between the centres of a block; by default a tenth more than an agent's width."`
	Speed   float64    `json:"speed" unit:"m/s" range:"0..10000" help:"Added to each body's velocity, in a random direction."`

	Body  *bodies.Body `json:"body" help:"The example, without id and at. A scattered obb is turned at random."`
	Robot *chase.Robot `json:"robot" help:"The example, without id and at. A scattered robot points a random way."`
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
	a.Bodies, a.Robots = slices.Clip(a.Bodies), slices.Clip(a.Robots)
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

// reach returns the radius of the room that the example takes.
func (f *Fill) reach(flat bool) float64 {
	switch {
	case f.Body != nil:
		return f.Body.Reach(flat)
	case f.Robot != nil:
		return robotReach(f.Robot)
	}
	return 0
}

func (f *Fill) expand(into *Agents, ground *clearing, random *geom.Rand) error {
	if (f.Body == nil) == (f.Robot == nil) {
		return errors.New("needs exactly one example: a body or a robot")
	}
	if f.Body != nil && (f.Body.ID != "" || f.Body.At != nil) || f.Robot != nil && (f.Robot.ID != "" || f.Robot.At != nil) {
		return errors.New("the example takes no id and no at; from and to say where its copies go")
	}
	places, err := ground.find(f, random)
	for _, at := range places {
		if f.Body != nil {
			into.Bodies = append(into.Bodies, f.bodyAt(at, ground.flat, random))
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
	example, made := "body", index-len(a.Bodies)
	if list == "robots" {
		example, made = "robot", index-len(a.Robots)
	}
	for i, f := range a.Fill {
		if made < 0 || (example == "body") != (f.Body != nil) {
			continue
		}
		if made -= f.Count; made < 0 {
			return schema.WithinItem("fill", i, schema.Within(example, inner))
		}
	}
	return err
}
