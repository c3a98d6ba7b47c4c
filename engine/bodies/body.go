// Package bodies is the spheres and boxes of a scenario: things that only collide.
package bodies

import (
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// Body describes a body as a scenario does. Start from NewBody.
type Body struct {
	ID    string     `json:"id" aka:"name" most:"100" is:"fixed" help:"Unique in the scene; made up if absent."`
	Shape string     `json:"shape" aka:"type,kind" default:"sphere" choices:"sphere,aabb,obb" is:"fixed" help:"An aabb is a box that never turns; an obb turns freely."`
	At    *geom.Vec3 `json:"at" aka:"position,pos,centre,center" unit:"m" range:"-1000000..1000000" is:"motion" help:"The owner's position; the middle of the world if absent."`

	Radius         float64   `json:"radius" unit:"m" default:"0.5" range:"0.001..1000000" help:"Of a sphere."`
	Half           geom.Vec3 `json:"half" aka:"size,extents" unit:"m" default:"0.5,0.5,0.5" range:"0..1000000" help:"Half the sides of a box, each more than 0."`
	Offset         geom.Vec3 `json:"offset" unit:"m" range:"-1000000..1000000" help:"From the owner's position to the shape's centre. That of an obb turns with the owner."`
	Rotation       geom.Quat `json:"rotation" default:"1,0,0,0" range:"-1000000..1000000" is:"motion" help:"The owner's, for an obb. Its length may be anything but 0."`
	OffsetRotation geom.Quat `json:"offsetRotation" default:"1,0,0,0" range:"-1000000..1000000" help:"That of an obb relative to its owner."`
	Velocity       geom.Vec3 `json:"velocity" aka:"speed,v" unit:"m/s" range:"-100000..100000" is:"motion" help:"Of the shape's centre."`
	Spin           geom.Vec3 `json:"spin" unit:"°/s" range:"-1e12..1e12" is:"motion" help:"About the shape's centre, by the right-hand rule."`

	Mass        float64 `json:"mass" label:"Mass" unit:"kg" default:"1" range:"0.000001..1000000000" slider:"0.1..20/0.1" help:"A heavier body is deflected less."`
	Restitution float64 `json:"restitution" label:"Restitution" default:"0.3" range:"0..1" slider:"0..1/0.05" help:"The share of the closing speed that a bounce gives back. A pair takes the larger."`
	Friction    float64 `json:"friction" label:"Friction" default:"0.5" range:"0..100" slider:"0..1.5/0.05" help:"A pair takes the geometric mean."`
	Rolling     float64 `json:"rolling" label:"Rolling resistance" default:"0.06" range:"0..1" slider:"0..0.3/0.01" help:"The lever, in radii, at which friction resists a sphere's turning. With 0 it rolls for ever, and no pile with one in it sleeps."`
	Damping     float64 `json:"damping" label:"Damping" unit:"/s" range:"0..1000" slider:"0..3/0.05" help:"How fast it slows by itself, as on a table's cloth."`
	Category    int64   `json:"category" label:"Is in groups" default:"1" range:"0..4294967295" is:"bits" help:"One bit for each group that it belongs to."`
	Mask        int64   `json:"mask" label:"Meets groups" default:"4294967295" range:"-1..4294967295" is:"bits" help:"Two meet when each has a category bit in the other's mask. The default, or -1, is all."`

	Trigger   bool `json:"trigger" help:"It reports what enters and leaves, pushes nothing, and does not fall."`
	Static    bool `json:"static" help:"It never moves."`
	Kinematic bool `json:"kinematic" help:"It keeps its velocity whatever it pushes. It turns back at the world's edge, and at a free body that it has trapped."`
}

// shapeNames is in the order of collide's shapes.
var shapeNames = []string{"sphere", "aabb", "obb"}

// NewBody returns a body with the default settings.
func NewBody(shape string, at geom.Vec3) Body {
	b := schema.Default[Body]()
	b.Shape, b.At = shape, &at
	return b
}

// Reach returns the distance from the shape's centre to its furthest point.
func (b *Body) Reach(flat bool) float64 {
	switch {
	case b.Shape == "sphere":
		return b.Radius
	case flat:
		return b.Half.XY().Len()
	}
	return b.Half.Len()
}

// checkGiven refuses what a file says but its shape would ignore.
func (b *Body) checkGiven() error {
	usual := schema.Default[Body]()
	switch {
	case b.Shape == "sphere" && b.Half != usual.Half && b.Radius == usual.Radius:
		return schema.Errorf("half", `a sphere has a radius instead; for a box, add "shape": "aabb" or "obb"`)
	case b.Shape != "sphere" && b.Radius != usual.Radius && b.Half == usual.Half:
		return schema.Errorf("radius", "a box has half, its half extents, instead")
	case b.Shape == "aabb" && b.Rotation.Unit() != usual.Rotation:
		return schema.Errorf("rotation", `an aabb never turns; use "shape": "obb"`)
	}
	return b.checkStill()
}

func (b *Body) checkStill() error {
	const cause = `a static body never moves; for one that keeps its motion, use "kinematic": true instead`
	switch {
	case b.Static && b.Velocity != geom.Vec3{}:
		return schema.Errorf("velocity", cause)
	case b.Static && b.Spin != geom.Vec3{}:
		return schema.Errorf("spin", cause)
	}
	return nil
}

const radiansADegree = math.Pi / 180

// component takes a body whose At is set.
func (b *Body) component() (collide.Component, error) {
	c := collide.Component{
		Owner: b.ID, Shape: collide.Shape(slices.Index(shapeNames, b.Shape)), Radius: b.Radius, Half: b.Half,
		At: *b.At, Offset: b.Offset, Rotation: b.Rotation, OffsetRotation: b.OffsetRotation,
		Velocity: b.Velocity, Spin: b.Spin.Scale(radiansADegree), Mass: b.Mass, Restitution: b.Restitution, Friction: b.Friction,
		Rolling: b.Rolling, Damping: b.Damping, Category: uint32(b.Category), Mask: uint32(b.Mask), Trigger: b.Trigger,
	}
	switch {
	case b.Static && b.Kinematic:
		return c, schema.Errorf("kinematic", "a body cannot be both static and kinematic")
	case b.Static:
		c.Mode = collide.Static
	case b.Kinematic:
		c.Mode, c.Stoppable = collide.Kinematic, true
	}
	return c, nil
}

func bodyOf(c collide.Component) Body {
	return Body{
		ID: c.Owner, Shape: shapeNames[c.Shape], At: &c.At, Radius: c.Radius, Half: c.Half,
		Offset: c.Offset, Rotation: c.Rotation, OffsetRotation: c.OffsetRotation, Velocity: c.Velocity, Spin: c.Spin.Scale(1 / radiansADegree),
		Mass: c.Mass, Restitution: c.Restitution, Friction: c.Friction, Rolling: c.Rolling, Damping: c.Damping, Category: int64(c.Category), Mask: int64(c.Mask),
		Trigger: c.Trigger, Static: c.Mode == collide.Static, Kinematic: c.Mode == collide.Kinematic && !c.Trigger,
	}
}
