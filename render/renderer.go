package render

import (
	"math"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/formation"
	"github.com/motionyard/motionyard/engine/traffic"
	"github.com/motionyard/motionyard/geom"
)

// Renderer draws the frames of one run. Its zero value is ready.
type Renderer struct {
	list       List
	trails     trails
	crowd      crowd
	units      []formation.UnitState
	cars       []traffic.CarState
	strips     []strip
	roadPoints []geom.Vec2
	people     []person
	batches    batches
	layers     []layer
	order      []*layer

	// The frame being drawn.
	world   *engine.World
	view    *View
	colours *palette
	camera  projection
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
	r.camera = view.project(world)
	r.visible = geom.Bounds(r.camera.toGround(geom.Vec2{}), r.camera.toGround(geom.Vec2{X: screen.Width, Y: screen.Height}))
	r.list = append(r.list[:0], OpBegin, float32(screen.Width), float32(screen.Height), float32(screen.Ratio), float32(r.colours.outside))
	size := world.Collisions().Size()
	if r.camera.volume {
		r.visible = geom.Rect{Max: size.XY()}
	}
	r.gatherBodies()
	r.drawGround(size)
	r.drawTraffic()
	r.drawCells()
	r.drawGhosts()
	r.drawUnitPlans()
	if !r.camera.volume {
		r.drawFlatBodies()
	}
	r.drawUnits()
	r.drawPeople()
	r.drawChase()
	if r.camera.volume {
		r.drawSolids()
		r.drawGlassWalls(size)
	}
	r.drawBodyOverlays()
	r.drawArrow(view.Arrow)
	r.drawCredit()
	r.drawPlot()
	return r.list
}

// path adds an OpPolygon or an OpLine through points of the ground.
func (r *Renderer) path(op float32, points ...geom.Vec2) {
	r.list = append(r.list, op, float32(len(points)))
	for _, p := range points {
		r.list.point(r.camera.toScreen(p))
	}
}

// path3 is path through points in space.
func (r *Renderer) path3(op float32, points ...geom.Vec3) {
	r.list = append(r.list, op, float32(len(points)))
	for _, p := range points {
		r.list.point(r.camera.place(p))
	}
}

// drawArrow takes pixels.
func (r *Renderer) drawArrow(arrow geom.Segment) {
	if arrow.A == arrow.B {
		return
	}
	r.list.stroke(r.colours.ink, 1, 2.5)
	r.arrow(arrow.A, arrow.B, 12)
}

// arrow takes pixels.
func (r *Renderer) arrow(from, to geom.Vec2, head float64) {
	back := from.Sub(to).Unit().Scale(head)
	r.list.line(from, to)
	r.list.line(to.Add(back).Add(back.Left().Scale(0.5)), to, to.Add(back).Sub(back.Left().Scale(0.5)))
}

// caption writes text on a patch of the floor's colour, as near to a pixel as fits on the screen.
func (r *Renderer) caption(middle geom.Vec2, text string, c colour) {
	const size = 12
	screen := r.view.Screen
	half := geom.Vec2{X: 0.3*size*float64(len([]rune(text))) + 6, Y: 0.8 * size}
	middle.X = max(half.X+4, min(middle.X, screen.Width-half.X-4))
	middle.Y = max(screen.Top+half.Y+4, min(middle.Y, screen.Height-screen.Bottom-r.view.plotHeight()-half.Y-4))
	r.list.fill(r.colours.floor, 0.9)
	r.list.rect(middle.Sub(half), middle.Add(half))
	r.list.fill(c, 1)
	r.list.text(middle.Add(geom.Vec2{Y: 0.35 * size}), size, text)
}

// box adds a rectangle of the ground with its sides on whole device pixels, so
// that neighbours meet without a hairline.
func (r *Renderer) box(area geom.Rect) {
	if r.camera.volume {
		r.path(OpPolygon, area.Min, geom.Vec2{X: area.Max.X, Y: area.Min.Y}, area.Max, geom.Vec2{X: area.Min.X, Y: area.Max.Y})
		return
	}
	ratio := r.view.Screen.Ratio
	snap := func(p geom.Vec2) geom.Vec2 {
		p = r.camera.toScreen(p)
		return geom.Vec2{X: math.Round(p.X*ratio) / ratio, Y: math.Round(p.Y*ratio) / ratio}
	}
	r.list.rect(snap(area.Min), snap(area.Max))
}

// pixels returns a length in metres as pixels, kept between two bounds.
func (r *Renderer) pixels(metres, least, most float64) float64 {
	return max(least, min(metres*r.camera.scale, most))
}
