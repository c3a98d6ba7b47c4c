//go:build js

package stage

import (
	"errors"
	"math"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/wasm/dom"
	"github.com/motionyard/motionyard/wasm/ui/page"
	"github.com/motionyard/motionyard/wasm/wire"
)

// How far a press may wander and still be a click, in pixels, and how soon a second makes a double one.
const (
	mouseSlop          = 6
	fingerSlop         = 14
	doubleMilliseconds = 400
)

// gesture follows the fingers, or the mouse, that are down on the map.
type gesture struct {
	down     map[int]geom.Vec2 // by pointer id
	start    geom.Vec2         // of the first
	tool     wire.Tool
	touch    bool
	dragging bool
	aiming   bool // the drag belongs to the tool, and leaves the view alone
	panning  bool // rather than orbiting a volume

	lastClick   geom.Vec2
	lastClickAt float64 // milliseconds
}

func (p *stage) hasRightTool() bool { return p.Layout.RightTool.Name != "" }

func (p *stage) pixelOf(e dom.Event) geom.Vec2 {
	return p.inPicture(geom.Vec2{X: e.Number("offsetX"), Y: e.Number("offsetY")})
}

func (p *stage) isShifted(e dom.Event) bool { return p.shift || e.Get("shiftKey").Truthy() }

func (p *stage) bindPointer() {
	canvas := dom.ByID("map")
	p.gesture.down = map[int]geom.Vec2{}
	canvas.On("pointerdown", p.pressPointer)
	canvas.On("contextmenu", func(e dom.Event) {
		if p.hasRightTool() || p.gesture.touch {
			e.Handled()
		}
	})
	canvas.On("pointermove", p.movePointer)
	canvas.On("pointerleave", func(dom.Event) {
		p.pointing = nil
		p.hover()
	})
	canvas.On("pointerup", p.liftPointer)
	canvas.On("pointercancel", func(dom.Event) { p.abandonGesture() })
	canvas.On("wheel", func(e dom.Event) {
		if page.IsEmbedded() && !e.Get("ctrlKey").Bool() {
			return // the page around it scrolls
		}
		e.Handled()
		pixels := e.Number("deltaY")
		if e.Get("deltaMode").Int() != 0 { // lines or pages
			pixels *= 30
		}
		if e.Get("ctrlKey").Bool() { // a pinch on a touchpad, which comes in small steps
			pixels *= 4
		}
		p.zoomAt(p.pixelOf(e), max(-0.5, min(-pixels/400, 0.5)))
	})
	dom.OnClick("zoom-in", func() { p.zoom(1) })
	dom.OnClick("zoom-out", func() { p.zoom(-1) })
	dom.OnClick("fit", func() { p.Tell(wire.Fit{}) })
	dom.OnClick("follow", p.toggleFollowing)
}

// hover has the worker highlight what the tool in hand would act on.
func (p *stage) hover() {
	if p.pointing == nil {
		p.Tell(wire.Hover{})
	} else {
		p.Tell(wire.Hover{Tool: p.tool.Name, At: *p.pointing})
	}
}

func (p *stage) pressPointer(e dom.Event) {
	const leftButton, middleButton, rightButton = 0, 1, 2
	g, button := &p.gesture, e.Get("button").Int()
	// On a Mac, a click with Ctrl is the right one.
	isRight := button == rightButton || button == leftButton && e.Get("ctrlKey").Bool()
	if g.tool = p.tool; isRight && p.hasRightTool() {
		g.tool = p.Layout.RightTool
	} else if isRight || button > middleButton {
		return
	}
	// A second finger, or the middle button, always moves the view.
	g.dragging, g.touch = len(g.down) > 0 || button == middleButton, e.Get("pointerType").String() == "touch"
	g.panning, g.aiming = g.dragging || p.isShifted(e) && !g.tool.Drags, false
	if len(g.down) == 0 {
		g.start, g.aiming = p.pixelOf(e), g.tool.Drags && !g.panning
		p.Tell(wire.Press{Tool: g.tool.Name, At: g.start, Touch: g.touch})
	} else {
		p.Tell(wire.Aim{})
	}
	g.down[e.Get("pointerId").Int()] = p.pixelOf(e)
	e.Target().Call("setPointerCapture", e.Get("pointerId"))
}

func (g *gesture) slop() float64 {
	if g.touch {
		return fingerSlop
	}
	return mouseSlop
}

// movePointer drags the map by the fingers' mean movement, and zooms by the
// change in the distance between two.
func (p *stage) movePointer(e dom.Event) {
	g, id, to := &p.gesture, e.Get("pointerId").Int(), p.pixelOf(e)
	from, pressed := g.down[id]
	if e.Get("pointerType").String() != "touch" {
		p.pointing = &to
	}
	if !pressed {
		p.hover()
	}
	if !pressed || !g.dragging && from.Dist(to) < g.slop() {
		return
	}
	if !g.aiming && from == g.start {
		p.Tell(wire.Hover{}) // or whatever slides under the place of the press would light up
	}
	g.down[id], g.dragging = to, true
	switch {
	case g.aiming:
		p.Tell(wire.Aim{Stroke: wire.Stroke{Tool: g.tool.Name, From: g.start, To: to, Shift: p.isShifted(e)}})
	case g.panning:
		p.pan(to.Sub(from).Scale(1/float64(len(g.down))), false)
	default:
		p.pan(to.Sub(from), true)
	}
	for otherID, other := range g.down {
		if otherID != id && len(g.down) == 2 && from != other && to != other {
			p.zoomAt(to.Lerp(other, 0.5), math.Log2(to.Dist(other)/from.Dist(other)))
		}
	}
}

func (p *stage) liftPointer(e dom.Event) {
	g, id := &p.gesture, e.Get("pointerId").Int()
	if _, pressed := g.down[id]; !pressed {
		return
	}
	delete(g.down, id)
	if !g.touch {
		defer p.hover() // the worker last heard of where the press was, and of that button's tool
	}
	s := wire.Stroke{Tool: g.tool.Name, From: g.start, To: g.start, Shift: p.isShifted(e), Touch: g.touch}
	switch now := e.Number("timeStamp"); {
	case g.dragging && !g.aiming:
		p.Tell(wire.Aim{})
		return
	case g.dragging:
		s.To, g.lastClickAt = p.pixelOf(e), 0
	case now-g.lastClickAt < doubleMilliseconds && g.lastClick.Dist(g.start) < g.slop():
		s.Double, g.lastClickAt = true, 0
	default:
		g.lastClick, g.lastClickAt = g.start, now
	}
	g.aiming = false
	p.Attempt(wire.Use{Stroke: s})
}

// abandonGesture ends a drag with no effect, and reports whether there was one.
func (p *stage) abandonGesture() bool {
	was := len(p.gesture.down) > 0
	clear(p.gesture.down)
	p.gesture.aiming = false
	p.Tell(wire.Aim{})
	return was
}

// zoom goes in or out by steps.
func (p *stage) zoom(steps float64) {
	p.MoveCamera(wire.MoveCamera{Move: render.Move{Middle: true, Doublings: steps / 2}})
}

func (p *stage) zoomAt(pixel geom.Vec2, doublings float64) {
	p.MoveCamera(wire.MoveCamera{Move: render.Move{At: pixel, Doublings: doublings}})
}

func (p *stage) pan(pixels geom.Vec2, orbits bool) {
	p.MoveCamera(wire.MoveCamera{Move: render.Move{Pixels: pixels}, Orbits: orbits})
}

func (p *stage) toggleFollowing() {
	if p.Status.CanFollow {
		p.Tell(wire.Follow{On: !p.Status.Following})
		return
	}
	// A click that selects may still be on its way to the worker.
	p.Do(wire.Settle{}, func(err error) {
		if p.Status.CanFollow {
			p.Tell(wire.Follow{On: true})
		} else if err == nil {
			p.Refuse(errors.New("select something first, and the camera can follow it"))
		}
	})
}

func (p *stage) showCamera() {
	follow := dom.ByID("follow").SetAttr("aria-pressed", p.Status.Following)
	follow.SetClass("idle", !p.Status.CanFollow)
	dom.ByID("fit").SetClass("idle", !p.Status.Zoomed)
}
