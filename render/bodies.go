package render

import (
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
)

// BodyOverlays explain the collisions.
type BodyOverlays struct {
	Cells    bool `json:"cells" label:"Cells" default:"true" help:"How the octree or the grid divides the space, when one of them is chosen."`
	Node     bool `json:"node" label:"Node and candidates" default:"true" help:"The octree node that holds the selected body, and the bodies that it is tested against."`
	Bounds   bool `json:"bounds" label:"Bounds" help:"The axis-aligned box around each body, which is all that the broad phase sees."`
	Normals  bool `json:"normals" label:"Contacts" help:"Each point of contact in the last step, with its normal."`
	Sleepers bool `json:"sleepers" label:"Sleepers" default:"true" help:"Bodies that are asleep turn grey and bear a z."`
	Impacts  bool `json:"impacts" label:"Impacts" default:"true" help:"How many impacts each free body has had, in a scene of up to six bodies."`
}

var bodyKind = kind{agent: "body", newPainter: func(f *frame) painter { return &bodyRenderer{frame: f} }}

type bodyRenderer struct {
	*frame
	crowd   crowd
	layers  []layer
	patches []patch
	throng  throng
	descent descentPicture
}

func (r *bodyRenderer) paint(depth pass) {
	switch depth {
	case gatherPass:
		r.gatherBodies()
		r.gatherDescent()
	case floorPass:
		r.drawShadows()
	case groundPass:
		r.drawCells()
	case agentPass:
		if !r.camera.volume {
			r.drawFlatBodies()
		}
	case airPass:
		r.drawSolids()
	case overlayPass:
		r.drawDescent()
		r.drawBodyOverlays()
	case keyPass:
		if !r.explainDescent() {
			r.explainBodies()
		}
	}
}

func (r *bodyRenderer) explainBodies() {
	var free [len(r.colours.bodies)]bool
	var fixed, triggers, asleep bool
	for b := range r.world.Bodies().All() {
		fixed, triggers, asleep = fixed || b.Mode != collide.Free && !b.Trigger, triggers || b.Trigger, asleep || b.Asleep && b.Mode == collide.Free
		if b.Mode == collide.Free && !b.Trigger {
			free[r.hueOf(&b)] = true
		}
	}
	for hue, used := range free {
		switch {
		case r.crowd.grouped:
			r.explainIf(used, dotMark, r.colours.bodies[hue], "group "+string(rune('A'+hue)))
		case hue == int(collide.Sphere):
			r.explainIf(used, dotMark, r.colours.bodies[hue], "ball")
		case hue == int(collide.AABB):
			r.explainIf(used, boxMark, r.colours.bodies[hue], "upright box")
		default:
			r.explainIf(used, boxMark, r.colours.bodies[hue], "turning box")
		}
	}
	show, some := &r.view.Show, r.world.Bodies().Len() > 0
	r.explainIf(asleep && show.Sleepers, boxMark, r.colours.asleep, "asleep")
	r.explainIf(fixed, boxMark, r.colours.fixed, "not free to move")
	r.explainIf(triggers, boxMark, r.colours.floor.mix(r.colours.chosen, 0.36), "trigger")
	method := collide.BroadPhase(r.world.Settings().BroadPhase)
	r.explainIf(some && show.Cells && (method == collide.Octree || method == collide.Grid), lineMark, r.colours.floor.mix(r.colours.best, 0.45), "cells")
	r.explainIf(some && show.Bounds, lineMark, r.colours.ink, "bounds")
	r.explainIf(some && show.Normals, lineMark, r.colours.contact, "contact and its normal")
}

func (r *bodyRenderer) hueOf(b *collide.Placed) int {
	if r.crowd.grouped {
		return bits.TrailingZeros32(b.Category) % len(r.colours.bodies)
	}
	return int(b.Shape) % len(r.colours.bodies)
}

// sprite is a body, ready to draw.
type sprite struct {
	collide.Placed
	colour colour
	pixel  geom.Vec2
	reach  float64 // pixels
}

// crowd is what a frame's bodies have in common.
type crowd struct {
	sprites []sprite
	grouped bool // they are in different groups, which colours and letters then show
	weighed bool // they are few and differ in mass, which labels then show
}

func (r *bodyRenderer) gatherBodies() {
	const mostWeighed = 30
	c, bodies := &r.crowd, r.world.Bodies()
	c.sprites, c.grouped, c.weighed = c.sprites[:0], false, false
	back, mass := (r.blend-1)*r.world.Settings().DT, 0.0
	for b := range bodies.All() {
		if b.Mode == collide.Free {
			c.grouped = c.grouped || b.Category != 1
			c.weighed, mass = c.weighed || mass != 0 && mass != b.Mass && bodies.Len() <= mostWeighed, b.Mass
		}
		at, reach := b.Before.Lerp(b.At, r.blend), b.Half.X
		if b.Shape != collide.Sphere {
			reach = b.Half.Len()
		}
		pixel, reach := r.camera.place(at), reach*r.camera.scaleAt(at)
		if !r.area.Grow(2 * reach).Contains(pixel) {
			continue
		}
		c.sprites = lists.Resized(c.sprites, len(c.sprites)+1)
		s := &c.sprites[len(c.sprites)-1]
		if s.Placed, s.At, s.pixel, s.reach = b, at, pixel, reach; b.Shape != collide.Sphere {
			s.Rotation = b.Rotation.Turned(b.Spin.Scale(back))
		}
	}
	for i := range c.sprites {
		c.sprites[i].colour = r.colourOfBody(&c.sprites[i].Placed)
	}
}

func (r *bodyRenderer) colourOfBody(b *collide.Placed) colour {
	switch {
	case b.Trigger:
		return r.colours.chosen
	case b.Mode != collide.Free:
		return r.colours.fixed
	}
	c := r.colours.bodies[r.hueOf(b)]
	if b.Asleep && r.view.Show.Sleepers {
		return c.mix(r.colours.asleep, 0.8)
	}
	return c
}

// drawFlatBodies draws one colour at a time, as changing colour is what costs.
func (r *bodyRenderer) drawFlatBodies() {
	const smallestOutlined = 5 // pixels
	sprites := r.crowd.sprites
	var colours []colour
	for i := range sprites {
		if s := &sprites[i]; s.Trigger {
			r.list.fill(s.colour, r.triggerOpacity(s))
			r.flatShape(s)
		} else if !slices.Contains(colours, s.colour) {
			colours = append(colours, s.colour)
		}
	}
	for _, c := range colours {
		r.list.fill(c, 1)
		for i := range sprites {
			if s := &sprites[i]; s.colour == c && !s.Trigger {
				r.flatShape(s)
			}
		}
	}
	r.list.stroke(r.colours.outline, 1, 1.25)
	for i := range sprites {
		if s := &sprites[i]; s.reach >= smallestOutlined && !s.Trigger {
			r.flatShape(s)
		}
	}
	for i := range sprites {
		if sprites[i].reach >= smallestMarked {
			r.markBody(&sprites[i])
		}
	}
}

func (r *bodyRenderer) triggerOpacity(s *sprite) float64 {
	if r.world.Collisions().Visitors(s.Handle) > 0 {
		return 0.36
	}
	return 0.14
}

func (r *bodyRenderer) flatShape(s *sprite) {
	const smallestRound = 2 // pixels; below that a square looks the same and is far cheaper
	switch {
	case s.Shape != collide.Sphere:
		x, y, _ := s.Rotation.Axes()
		u, v, at := x.XY().Scale(s.Half.X), y.XY().Scale(s.Half.Y), s.At.XY()
		r.path(OpPolygon, at.Add(u).Add(v), at.Sub(u).Add(v), at.Sub(u).Sub(v), at.Add(u).Sub(v))
	case s.reach < smallestRound:
		r.list.square(s.pixel, max(0.9*s.reach, 0.6))
	default:
		r.list.circle(s.pixel, s.reach)
	}
}

const smallestMarked = 7 // pixels of reach

// markBody writes on a body what its colour says, for those who cannot tell colours apart.
func (r *bodyRenderer) markBody(s *sprite) {
	if s.Mode != collide.Free || s.reach < smallestMarked {
		return
	}
	size := math.Round(min(1.2*min(s.Half.X, s.Half.Y)*r.camera.scaleAt(s.At), 16))
	var mark string
	switch group := bits.TrailingZeros32(s.Category); {
	case r.crowd.grouped && group < 26:
		mark = string(rune('A' + group))
	case r.crowd.weighed:
		mark = massMark(s.Mass)
	case s.Asleep && r.view.Show.Sleepers:
		mark = "z"
	}
	if mark != "" && size >= 8 {
		r.list.fill(r.colours.onBody, 1)
		r.list.text(s.pixel.Add(geom.Vec2{Y: 0.35 * size}), size, mark)
	}
}

// massMark gives four digits, or all of a whole number that has more.
func massMark(kg float64) string {
	if kg >= 1000 {
		return strconv.FormatFloat(kg, 'f', 0, 64)
	}
	return strconv.FormatFloat(kg, 'g', 4, 64)
}

// drawCells comes before the bodies, which then stand out from it.
func (r *bodyRenderer) drawCells() {
	const mostCells = 3000
	if method := collide.BroadPhase(r.world.Settings().BroadPhase); !r.view.Show.Cells || method == collide.Auto || r.world.Bodies().Len() == 0 {
		return
	}
	r.list.stroke(r.colours.floor.mix(r.colours.best, 0.45), 1, 1)
	drawn := 0
	for cell := range r.world.Collisions().Cells() {
		if r.visible.Touches(geom.Rect{Min: cell.Min.XY(), Max: cell.Max.XY()}) {
			r.wireBox(cell)
			if drawn++; drawn == mostCells && r.camera.volume {
				return // more is a solid haze
			}
		}
	}
}

func (r *bodyRenderer) drawBodyOverlays() {
	const mostCounted = 6
	shapes := r.world.Collisions()
	counted := r.view.Show.Impacts && shapes.Len() <= mostCounted
	for i := range r.crowd.sprites {
		s := &r.crowd.sprites[i]
		if s.Trigger {
			r.label(s.pixel, clipped(s.Owner, 24)+": "+strconv.Itoa(shapes.Visitors(s.Handle)), s.colour)
		}
		if counted && s.Impacts > 0 {
			r.labelImpacts(s)
		}
		if s.Owner == r.view.Selected {
			r.list.stroke(r.colours.ink, 1, 2.5)
			r.wireBox(r.boundOf(s))
			r.ringIfSpeck(s.At, max(s.Half.X, s.Half.Y))
		}
	}
	if r.view.Show.Bounds {
		r.list.stroke(r.colours.ink, 0.6, 1)
		for i := range r.crowd.sprites {
			r.wireBox(r.boundOf(&r.crowd.sprites[i]))
		}
	}
	if !r.view.Show.Normals {
		return
	}
	r.list.stroke(r.colours.contact, 1, 2)
	for touch := range shapes.Touches() {
		for _, at := range touch.Points() {
			r.list.circle(r.camera.place(at), 2)
			r.path3(OpLine, at, at.AddScaled(touch.Normal, -20/r.camera.scale))
		}
	}
}

func (r *bodyRenderer) labelImpacts(s *sprite) {
	const gap = 2 // pixels
	text := strconv.Itoa(s.Impacts) + " impacts"
	if s.Impacts == 1 {
		text = "1 impact"
	}
	r.labelBeside(s.pixel, geom.Vec2{Y: -s.reach - gap}, text, s.colour)
}

// boundOf moves a body's bound back to where the body is drawn.
func (r *bodyRenderer) boundOf(s *sprite) geom.Box {
	bound, _ := r.world.Collisions().Bound(s.Handle)
	return geom.BoxAround(s.At, bound.Max.Sub(bound.Min).Scale(0.5))
}
