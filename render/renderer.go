package render

import (
	"math"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/geom"
)

// Renderer draws the frames of one run. Its zero value is ready.
type Renderer struct {
	list   List
	trails trails

	// The frame being drawn.
	world   *engine.World
	view    *View
	colours *palette
	flat    projection
	visible geom.Rect // of the ground
	blend   float64
}

// Observe notes where things are, for their trails. Call it after every step.
func (r *Renderer) Observe(world *engine.World) { r.trails.observe(world) }

// Draw returns the picture of a world, a share blend of the way from the
// previous tick to the current one. The next call reuses the list.
func (r *Renderer) Draw(world *engine.World, view *View, blend float64) List {
	r.world, r.view, r.blend, r.colours = world, view, blend, &light
	screen := view.Screen
	if screen.Dark {
		r.colours = &dark
	}
	r.flat = view.project(world)
	r.visible = geom.Bounds(r.flat.toGround(geom.Vec2{}), r.flat.toGround(geom.Vec2{X: screen.Width, Y: screen.Height}))
	r.list = append(r.list[:0], OpBegin, float32(screen.Width), float32(screen.Height), float32(screen.Ratio), float32(r.colours.outside))
	r.drawGround()
	r.drawChase()
	return r.list
}

// path adds an OpPolygon or an OpLine through points of the ground.
func (r *Renderer) path(op float32, points ...geom.Vec2) {
	r.list = append(r.list, op, float32(len(points)))
	for _, p := range points {
		r.list.point(r.flat.toScreen(p))
	}
}

// box adds a rectangle of the ground with its sides on whole device pixels, so
// that neighbours meet without a hairline.
func (r *Renderer) box(area geom.Rect) {
	ratio := r.view.Screen.Ratio
	snap := func(p geom.Vec2) geom.Vec2 {
		p = r.flat.toScreen(p)
		return geom.Vec2{X: math.Round(p.X*ratio) / ratio, Y: math.Round(p.Y*ratio) / ratio}
	}
	a, b := snap(area.Min), snap(area.Max)
	r.list = append(r.list, OpPolygon, 4)
	for _, corner := range [...]geom.Vec2{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}} {
		r.list.point(corner)
	}
}

// pixels returns a length in metres as pixels, kept between two bounds.
func (r *Renderer) pixels(metres, least, most float64) float64 {
	return max(least, min(metres*r.flat.scale, most))
}
