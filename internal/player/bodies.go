package player

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/bodies"
	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// throwPrefix starts the keys of the next body to be thrown, which is not yet
// part of the world.
const throwPrefix = "throw."

var bodyKind = kind{
	present:  func(w *engine.World) bool { return w.Bodies().Len() > 0 },
	layout:   (*player).bodyLayout,
	status:   (*player).bodyStatus,
	click:    (*player).throw,
	controls: map[string]setter{throwPrefix: func(p *player, name string, value any) error { return set(p.nextThrow(), name, value) }},
}

// freeBodies returns the first of the bodies that move by themselves: enough to
// stand for a large crowd.
func freeBodies(world *engine.World) (some []bodies.Body) {
	const enough = 200
	for placed := range world.Bodies().All() {
		if placed.Mode != collide.Free {
			continue
		}
		body, _, _ := world.Bodies().Get(placed.Owner)
		if some = append(some, body); len(some) == enough {
			break
		}
	}
	return some
}

// nextThrow starts as a copy of the scene's first free body, so that it fits in.
func (p *player) nextThrow() *bodies.Body {
	if p.thrown == nil {
		p.thrown = new(schema.Default[bodies.Body]())
		if some := freeBodies(p.world()); len(some) > 0 {
			like, b := some[0], p.thrown
			b.Radius, b.Mass, b.Restitution, b.Friction, b.Damping = like.Half.X, like.Mass, like.Restitution, like.Friction, like.Damping
			b.Category, b.Mask = like.Category, like.Mask
		}
	}
	return p.thrown
}

func (p *player) bodyLayout(l *Layout) {
	settings, flat := p.world().Settings(), p.world().Collisions().Size().Z == 0
	how := "Click where it should land."
	if flat {
		how = "Click to place it, or drag to throw it."
	}
	for _, t := range [...]Tool{{Name: "sphere", Label: "Ball"}, {Name: "aabb", Label: "Upright box"}, {Name: "obb", Label: "Turning box"}} {
		t.Icon, t.Help, t.Drags = t.Name, how, flat
		l.Tools = append(l.Tools, t)
	}

	broad := Panel{Name: "broadphase", Title: "Finding the pairs"}
	for _, c := range controlsFor("world.", settings) {
		if c.Key != "world.threshold" || settings.BroadPhase == string(collide.Octree) {
			broad.Controls = append(broad.Controls, c)
		}
	}

	gravity := Control{
		Key: "world.gravity.z", Value: settings.Gravity.Z, Label: "Gravity", Unit: "m/s²", Help: "Below 0 pulls down.",
		Slider: &schema.Span{Low: -20, High: 5, Step: 0.1},
	}
	if flat {
		gravity.Key, gravity.Value = "world.gravity.y", settings.Gravity.Y
	}
	panel := Panel{Name: "bodies", Title: "All bodies", Controls: []Control{gravity}}
	prefix, shown := "bodies.", freeBodies(p.world())
	body, _, selected := p.world().Bodies().Get(p.view.Selected)
	if selected {
		one, controls := Panel{Name: "body", Title: "Body: " + body.ID}, controlsFor(prefix+body.ID+".", body)
		one.Controls = slices.DeleteFunc(controls, func(c Control) bool {
			name := c.Key[strings.LastIndexByte(c.Key, '.')+1:]
			fixed := body.Static || body.Kinematic
			return c.Bits == nil && body.Trigger || fixed && (name == "mass" || name == "damping") || name == "rolling" && (fixed || body.Shape != "sphere")
		})
		l.Panels = slices.Insert(l.Panels, 0, one)
	}
	if len(shown) > 0 {
		panel.addBodyControls(controlsFor(prefix, shown...))
	}

	next := Panel{Name: "throw", Title: "The next throw"}
	next.addBodyControls(controlsFor(throwPrefix, *p.nextThrow()))
	next.More = append(next.More, Control{
		Key: throwPrefix + "radius", Label: "Radius", Unit: "m", Value: p.nextThrow().Radius, Help: "Or half the side of a box.",
		Slider: &schema.Span{Low: 0.1, High: 2, Step: 0.05},
	})
	l.Panels = append(l.Panels, broad, panel, next)
	for _, c := range controlsFor(overlayPrefix, p.view.Show.BodyOverlays) {
		if c.Key != overlayPrefix+"cells" || settings.BroadPhase == string(collide.Octree) || settings.BroadPhase == string(collide.Grid) {
			l.Overlays = append(l.Overlays, c)
		}
	}
}

func (panel *Panel) addBodyControls(controls []Control) {
	for _, c := range controls {
		if strings.HasSuffix(c.Key, ".mass") || strings.HasSuffix(c.Key, ".restitution") {
			panel.Controls = append(panel.Controls, c)
		} else {
			panel.More = append(panel.More, c)
		}
	}
}

func (p *player) bodyStatus(s *Status, metrics sim.Metrics) {
	shapes := p.world().Collisions()
	work, n := shapes.Work(), shapes.Len()
	if s.Tally == "" {
		s.Tally = grouped(int(metrics["collide.awake"])) + " awake"
	}
	all := n * (n - 1) / 2
	row := func(label string, count int) Row {
		return Row{Label: label, Value: grouped(count), Bar: min(1, float64(count)/float64(max(all, 1)))}
	}
	pairs := Reading{Panel: "broadphase", Title: "In the last tick", Note: count(n, "body"), Rows: []Row{
		row("all pairs", all), row("tested", work.Tests), row("overlap", work.Pairs),
	}}
	if work.Method != "" {
		pairs.Title = "Last tick, by " + string(work.Method)
	}

	motion := Reading{Panel: "bodies", Title: "Free bodies", Note: grouped(int(metrics["collide.asleep"])) + " asleep", Rows: []Row{
		{Label: "contacts", Value: grouped(work.Contacts)},
		{Label: "kinetic energy", Value: fmt.Sprintf("%.2f J", metrics["collide.energy"])}, {Label: "momentum", Value: fmt.Sprintf("%.2f kg m/s", metrics["collide.momentum"])},
	}}
	if entries := int(metrics["collide.entries"]); entries > 0 {
		motion.Rows = append(motion.Rows, Row{Label: "into triggers", Value: grouped(entries)})
	}
	if body, handle, selected := p.world().Bodies().Get(p.view.Selected); selected {
		s.Readings = append(s.Readings, Reading{Panel: "body", Title: "Now", Rows: []Row{
			{Label: "speed", Value: fmt.Sprintf("%.2f m/s", body.Velocity.Len())}, {Label: "touches", Value: touched(shapes, handle)},
		}})
	}
	s.Readings = append(s.Readings, pairs, motion)
}

// touched names what a component touched in the last step.
func touched(shapes collide.Reader, h collide.Handle) string {
	var names []string
	for touch := range shapes.TouchesOf(h) {
		other, exists := shapes.Place(touch.B)
		if !exists {
			other.Owner = "wall"
		}
		names = append(names, schema.Shorten(other.Owner))
	}
	switch self, _ := shapes.Place(h); {
	case self.Asleep:
		return "untested, as it sleeps"
	case len(names) == 0:
		return "nothing"
	case len(names) > 2:
		return fmt.Sprintf("%s and %d more", names[0], len(names)-1)
	}
	return strings.Join(slices.Compact(names), ", ")
}

// throw adds a body. In a flat world the drag gives its place and its velocity;
// in a volume it flies from the viewer's side to what was clicked.
func (p *player) throw(r Request) (handled bool, err error) {
	if !slices.Contains([]string{"sphere", "aabb", "obb"}, r.Text) {
		return false, nil
	}
	b, size := *p.nextThrow(), p.world().Collisions().Size()
	var at geom.Vec3
	if size.Z == 0 {
		const speedAMetre = 2.5 // of the drag
		from := p.view.Ground(p.world(), r.From)
		at, b.Velocity = from.WithZ(0), p.view.Ground(p.world(), r.Pixel).Sub(from).Scale(speedAMetre).WithZ(0)
	} else {
		at, b.Velocity = p.aimThrow(r.Pixel, 2*b.Radius)
	}
	if p.world().Walls().Solid(at.XY()) {
		return true, errors.New("that spot is in a wall or off the map; start the throw on free ground")
	}
	if b.Shape, b.At, b.Velocity = r.Text, new(centimetres(at)), centimetres(b.Velocity); b.Shape != "sphere" {
		b.Half, b.Radius = geom.Vec3{X: b.Radius, Y: b.Radius, Z: b.Radius}, schema.Default[bodies.Body]().Radius
	}
	if b.Shape == "obb" {
		b.Rotation = geom.Quat{W: 4, X: 1, Y: 2, Z: 1} // tilted, so that it lands on a corner
	}
	return true, p.command(engine.Command{Do: "spawn", Agents: engine.Agents{Bodies: []bodies.Body{b}}})
}

// centimetres rounds a vector, which keeps links short.
func centimetres(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: math.Round(v.X*100) / 100, Y: math.Round(v.Y*100) / 100, Z: math.Round(v.Z*100) / 100}
}

// aimThrow returns a start that is some room inside the volume, and the velocity
// that takes a body from there to what is seen at a pixel.
func (p *player) aimThrow(pixel geom.Vec2, room float64) (start, velocity geom.Vec3) {
	const seconds = 0.8
	world := p.world()
	size := world.Collisions().Size()
	inside := func(at geom.Vec3) geom.Vec3 {
		within := func(n, size float64) float64 { return max(min(room, size/2), min(n, size-min(room, size/2))) }
		return geom.Vec3{X: within(at.X, size.X), Y: within(at.Y, size.Y), Z: within(at.Z, size.Z)}
	}
	eye, far := p.view.Ray(world, pixel)
	// Without a body in the way, the target is where the line of sight leaves the world.
	leaves := 1.0
	for axis, move := range far.Sub(eye).Array() {
		if from := eye.Array()[axis]; move != 0 {
			leaves = min(leaves, max(-from/move, (size.Array()[axis]-from)/move))
		}
	}
	target := inside(eye.Lerp(far, leaves))
	if hit, found := world.Collisions().Raycast(eye, far, collide.AllGroups, false); found {
		target = hit.At
	}
	start = inside(size.Scale(0.5).Lerp(eye, 0.3).XY().WithZ(0.75 * size.Z))
	return start, target.Sub(start).Scale(1/seconds).AddScaled(world.Settings().Gravity, -seconds/2)
}
