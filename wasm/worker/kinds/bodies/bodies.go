// Package bodies is the page's side of the spheres and boxes.
package bodies

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/bodies"
	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/wasm/wire"
	"github.com/motionyard/motionyard/wasm/worker/desk"
)

type kind struct {
	*desk.Desk
	thrown *bodies.Body // see nextThrow
	role   string       // of that, unless it is free
}

// New declares the kind.
func New(d *desk.Desk) desk.Kind {
	k := &kind{Desk: d}
	return desk.Kind{
		Name: "bodies", Label: "Bodies", Manual: "collisions", Compared: "bodies.restitution", Plotted: "collide.energy", Agent: "body", Plural: "bodies", Present: func(w *engine.World) bool { return w.Bodies().Len() > 0 }, Spots: spots,

		Overlays:   func(all *render.Overlays) any { return all.BodyOverlays },
		Layout:     k.layout,
		Status:     k.status,
		Inspect:    k.inspect,
		Tools:      k.tools,
		Move:       k.moveBody,
		Explainers: k.explainers,
		WhenSet:    k.passToThrow,

		Metrics: map[string]string{
			"collide.bodies": "Bodies", "collide.awake": "Bodies awake", "collide.asleep": "Bodies asleep",
			"collide.energy": "Kinetic energy", "collide.momentum": "Momentum", "collide.impacts": "Impacts",
			"collide.entries": "Entries into triggers", "collide.tests": "Pairs tested", "collide.pairs": "Pairs whose bounds overlap",
			"collide.contacts": "Bodies touching",
		},
		Units: map[string]string{"energy": "J", "momentum": "kg m/s"},
		Events: map[string]desk.Event{
			"enter": {Sentence: "%[2]s enters %[1]s", Routine: true},
			"exit":  {Sentence: "%[2]s leaves %[1]s", Routine: true},
		},
		Controls: map[string]desk.Setter{roleKey: k.setRole, throwPrefix: func(name string, value any) error { return desk.Set(k.nextThrow(), name, value) }},
	}
}

func spots(world *engine.World) iter.Seq[desk.Spot] {
	return desk.SpotsOf(world.Bodies().All(), func(b collide.Placed) desk.Spot { return desk.Spot{ID: b.Owner, At: b.At.XY()} })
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

func (k *kind) layout(l *wire.Layout) {
	settings, flat := k.World().Settings(), k.World().Collisions().Size().Z == 0
	broad := wire.Panel{Name: "broadphase", Title: "Finding the pairs"}
	for _, c := range desk.ControlsFor("world.", settings) {
		if c.Key != "world.threshold" || settings.BroadPhase == string(collide.Octree) {
			c.Plotted, c.Uncompared = "collide.tests", []string{string(collide.Auto)}
			broad.Controls = append(broad.Controls, c)
		}
	}

	gravity := wire.Control{
		Key: "world.gravity.z", Value: settings.Gravity.Z, Label: "Gravity", Unit: "m/s²", Help: "Below 0 pulls down.",
		Slider: &schema.Span{Low: -20, High: 5, Step: 0.1},
	}
	if flat {
		gravity.Key, gravity.Value = "world.gravity.y", settings.Gravity.Y
	}
	panel := wire.Panel{Name: "bodies", Title: "All bodies", Controls: []wire.Control{gravity}}
	if shown := freeBodies(k.World()); len(shown) > 0 {
		addControls(&panel, desk.ControlsFor("bodies.", shown))
	}

	next := wire.Panel{Name: "throw", Title: "The next throw"}
	addControls(&next, desk.ControlsFor(throwPrefix, *k.nextThrow()))
	next.More = append(next.More, k.roleControl(), wire.Control{
		Key: throwPrefix + "radius", Label: "Radius", Unit: "m", Value: k.nextThrow().Radius, Help: "Or half the side of a box.",
		Slider: &schema.Span{Low: 0.1, High: 2, Step: 0.05},
	})
	l.Panels = append(l.Panels, broad, panel, next)
	if settings.BroadPhase != string(collide.Octree) {
		l.Overlays = slices.DeleteFunc(l.Overlays, func(c wire.Control) bool { return c.Key == desk.OverlayPrefix+"node" })
	}
	if settings.BroadPhase != string(collide.Octree) && settings.BroadPhase != string(collide.Grid) {
		l.Overlays = slices.DeleteFunc(l.Overlays, func(c wire.Control) bool { return c.Key == desk.OverlayPrefix+"cells" })
	}
}

func addControls(panel *wire.Panel, controls []wire.Control) {
	for _, c := range controls {
		if strings.HasSuffix(c.Key, ".mass") || strings.HasSuffix(c.Key, ".restitution") {
			panel.Controls = append(panel.Controls, c)
		} else {
			panel.More = append(panel.More, c)
		}
	}
}

func (k *kind) status(s *wire.Status, metrics sim.Metrics) {
	shapes := k.World().Collisions()
	work, n := shapes.Work(), shapes.Len()
	if s.Tally == "" {
		s.Tally = desk.Grouped(int(metrics["collide.awake"])) + " awake"
	}
	all := n * (n - 1) / 2
	row := func(label string, count int) wire.Row {
		return wire.Row{Label: label, Value: desk.Grouped(count), Bar: min(1, float64(count)/float64(max(all, 1)))}
	}
	pairs := wire.Reading{Panel: "broadphase", Title: "In the last tick", Note: desk.Count(n, "body"), Rows: []wire.Row{
		row("all pairs", all), row("tested", work.Tests), row("overlap", work.Pairs),
	}}
	if work.Method != "" {
		pairs.Title = "Last tick, by " + string(work.Method)
	}

	motion := wire.Reading{Panel: "bodies", Title: "Free bodies", Note: desk.Grouped(int(metrics["collide.asleep"])) + " asleep", Rows: []wire.Row{
		{Label: "contacts", Value: desk.Grouped(work.Contacts)}, {Label: "impacts so far", Value: desk.Grouped(int(metrics["collide.impacts"]))},
		{Label: "kinetic energy", Value: fmt.Sprintf("%.2f J", metrics["collide.energy"])}, {Label: "momentum", Value: fmt.Sprintf("%.2f kg m/s", metrics["collide.momentum"])},
	}}
	if entries := int(metrics["collide.entries"]); entries > 0 {
		motion.Rows = append(motion.Rows, wire.Row{Label: "into triggers", Value: desk.Grouped(entries)})
	}
	s.Readings = append(s.Readings, pairs, motion)
}

func (k *kind) inspect(id string) (one desk.Inspection, found bool) {
	body, handle, found := k.World().Bodies().Get(id)
	if !found {
		return one, false
	}
	shapes, speed := k.World().Collisions(), fmt.Sprintf("%.2f m/s", body.Velocity.Len())
	touching, fixed := touched(shapes, handle), body.Static || body.Kinematic
	placed, _ := shapes.Place(handle)
	switch {
	case body.Trigger:
		one.Reason = "a trigger, which reports what is in it and pushes nothing; now " + touching
	case body.Static:
		one.Reason = "static, so nothing moves it"
	case body.Kinematic:
		one.Reason = "driven at " + speed + ", until it reaches the edge or traps a body"
	case placed.Asleep:
		one.Reason = "asleep, as it has come to rest; the touch of anything moving wakes it"
	default:
		one.Reason = "moving freely at " + speed + ", and touching " + touching
	}
	prefix := "bodies." + id + "."
	controls := slices.DeleteFunc(desk.ControlsFor(prefix, body), func(c wire.Control) bool {
		name := strings.TrimPrefix(c.Key, prefix)
		return c.Bits == nil && body.Trigger || fixed && (name == "mass" || name == "damping") || name == "rolling" && (fixed || body.Shape != "sphere")
	})
	one.Panels = []wire.Panel{{Name: "body", Title: "Body: " + id, Controls: controls}}
	rows := []wire.Row{{Label: "speed", Value: speed}, {Label: "touches", Value: touching}}
	if placed.Mode == collide.Free {
		rows = append(rows, wire.Row{Label: "impacts so far", Value: desk.Grouped(placed.Impacts)})
	}
	one.Readings = []wire.Reading{{Panel: "body", Title: "Now", Rows: append(rows, nodeRows(shapes, handle)...)}}
	return one, true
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
