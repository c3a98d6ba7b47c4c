package render

import (
	"math"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// View is how a world is looked at. None of it belongs to the run.
type View struct {
	Screen   Screen
	Camera   Camera
	Show     Overlays
	Selected string // an agent's id
}

// Screen is the surface drawn on, in CSS pixels.
type Screen struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Ratio  float64 `json:"ratio"` // device pixels in a CSS pixel
	// Top and Bottom are strips that controls cover, which a fitted world avoids.
	Top    float64 `json:"top"`
	Bottom float64 `json:"bottom"`
	Dark   bool    `json:"dark"`
}

// Overlays are the drawings that explain the agents.
type Overlays struct {
	Search bool `json:"search" label:"Search branches" default:"true" help:"The lines that a searching robot tried, stronger for a better score, and the one it chose."`
	Trails bool `json:"trails" label:"Trails" default:"true" help:"Where each robot has just been."`
	Names  bool `json:"names" label:"Names" default:"true" help:"Each robot's id, when there are only a few."`
}

// NewView returns a view of the whole world, with the default overlays.
func NewView(width, height float64) View {
	return View{Screen: Screen{Width: width, Height: height, Ratio: 1}, Show: schema.Default[Overlays]()}
}

// Camera is a departure from the view that fits the whole world, which is its
// zero value.
type Camera struct {
	Pan  geom.Vec2 // metres from the middle of the world
	Zoom float64   // doublings of the scale
}

// projection maps the ground to the screen.
type projection struct {
	scale  float64   // pixels a metre
	origin geom.Vec2 // where (0, 0) is on the screen
}

func (v *View) project(world *engine.World) projection {
	const margin = 14
	s, size := v.Screen, world.Walls().Size()
	room := geom.Vec2{X: max(s.Width-2*margin, 1), Y: max(s.Height-s.Top-s.Bottom-2*margin, 1)}
	scale := min(room.X/size.X, room.Y/size.Y) * math.Exp2(v.Camera.Zoom)
	middle := size.Scale(0.5).Add(v.Camera.Pan)
	return projection{scale, geom.Vec2{X: s.Width/2 - middle.X*scale, Y: (s.Top+s.Height-s.Bottom)/2 + middle.Y*scale}}
}

func (p projection) toScreen(at geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: p.origin.X + at.X*p.scale, Y: p.origin.Y - at.Y*p.scale}
}

func (p projection) toGround(pixel geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: (pixel.X - p.origin.X) / p.scale, Y: (p.origin.Y - pixel.Y) / p.scale}
}

// Ground returns the point of the ground under a pixel.
func (v *View) Ground(world *engine.World, pixel geom.Vec2) geom.Vec2 {
	return v.project(world).toGround(pixel)
}

// Pixel returns where a point of the ground is drawn.
func (v *View) Pixel(world *engine.World, at geom.Vec2) geom.Vec2 {
	return v.project(world).toScreen(at)
}

// Drag moves the picture by some pixels. The middle of the view stays within the
// world, so that the world cannot be lost.
func (v *View) Drag(world *engine.World, pixels geom.Vec2) {
	half := world.Walls().Size().Scale(0.5)
	pan := v.Camera.Pan.Add(geom.Vec2{X: -pixels.X, Y: pixels.Y}.Scale(1 / v.project(world).scale))
	v.Camera.Pan = geom.Vec2{X: max(-half.X, min(pan.X, half.X)), Y: max(-half.Y, min(pan.Y, half.Y))}
}

// ZoomAt zooms in by some doublings, keeping what is under a pixel in place.
func (v *View) ZoomAt(world *engine.World, pixel geom.Vec2, doublings float64) {
	const closest = 1000 // pixels a metre
	held := v.Ground(world, pixel)
	doublings = min(doublings, max(0, math.Log2(closest/v.project(world).scale)))
	v.Camera.Zoom = max(v.Camera.Zoom+doublings, -2)
	v.Drag(world, pixel.Sub(v.Pixel(world, held)))
}

// Pick returns the id of the agent at a pixel, or the empty string.
func (v *View) Pick(world *engine.World, pixel geom.Vec2) string {
	const finger = 20 // pixels: small agents can still be hit
	p := v.project(world)
	id, least := "", math.Inf(1)
	for agent := range world.Agents() {
		away := p.toScreen(geom.Vec2{X: agent.At.X, Y: agent.At.Y}).Dist(pixel)
		if away < least && away <= max(finger, 0.7*max(agent.Length, agent.Width)*p.scale) {
			id, least = agent.ID, away
		}
	}
	return id
}
