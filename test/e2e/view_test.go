package e2e

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/motionyard/motionyard/geom"
)

func TestPanAndZoomByMouseKeysAndTouch(t *testing.T) {
	b := openScene(t, "chase-trap")
	hash, home := b.state().Hash, b.find(wallColour)
	check := func(how string, shift geom.Vec2, zoom float64) {
		t.Helper()
		got := b.find(wallColour)
		if zoom == 1 && got.centre.Sub(home.centre).Dist(shift) > 2 || math.Abs(math.Sqrt(float64(got.area)/float64(home.area))/zoom-1) > 0.04 {
			t.Errorf("%s: from %v to %v; want a shift of %v and a zoom of %v", how, home, got, shift, zoom)
		}
		b.click("#fit")
	}
	touch := func(kind input.DispatchTouchEventType, points ...geom.Vec2) {
		fingers := []*input.TouchPoint{}
		for i, p := range points {
			fingers = append(fingers, &input.TouchPoint{X: p.X, Y: p.Y, ID: new(float64(i))})
		}
		devtools(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: fingers})
	}

	b.do(chromedp.DragAndDropXY(300, 300, 380, 330))
	check("mouse drag", geom.Vec2{X: 80, Y: 30}, 1)
	b.wheel(geom.Vec2{X: 460, Y: 360}, -200)
	b.until("the wheel to act", func() bool { return b.find(wallColour).area != home.area })
	check("wheel", geom.Vec2{}, math.Sqrt2)
	b.do(chromedp.KeyEvent(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowDown))
	check("arrow keys", geom.Vec2{X: 80, Y: -40}, 1)
	b.do(chromedp.KeyEvent("+"))
	check("plus key", geom.Vec2{}, math.Sqrt2)

	touch(input.DispatchTouchEventTypeTouchStart, geom.Vec2{X: 300, Y: 300})
	touch(input.DispatchTouchEventTypeTouchMove, geom.Vec2{X: 240, Y: 340})
	touch(input.DispatchTouchEventTypeTouchEnd)
	check("one finger", geom.Vec2{X: -60, Y: 40}, 1)
	touch(input.DispatchTouchEventTypeTouchStart, geom.Vec2{X: 360, Y: 360}, geom.Vec2{X: 560, Y: 360})
	touch(input.DispatchTouchEventTypeTouchMove, geom.Vec2{X: 320, Y: 360}, geom.Vec2{X: 600, Y: 360})
	touch(input.DispatchTouchEventTypeTouchEnd)
	check("pinch", geom.Vec2{}, 1.4)

	if b.state().Hash != hash {
		t.Error("looking around changed the run")
	}
}

// holdMessages keeps all requests from the worker until the page calls release().
func (b *tab) holdMessages() {
	b.run(`{
		const post = Worker.prototype.postMessage, held = [];
		Worker.prototype.postMessage = function (...message) { held.push(() => post.apply(this, message)) };
		window.release = () => { Worker.prototype.postMessage = post; held.forEach((send) => send()) };
	}`)
}

func TestFollowingTakesAClickThatTheWorkerHasYetToAnswer(t *testing.T) {
	b := openScene(t, "chase-trap")
	b.do(chromedp.KeyEvent("f"))
	b.awaitText("body", "Select something first")
	chaser := b.find(chaserColour).centre
	b.holdMessages()
	b.do(chromedp.MouseClickXY(chaser.X, chaser.Y), chromedp.KeyEvent("f"))
	b.run("release()")
	b.until("the camera to follow", func() bool { return eval[bool](b, `document.getElementById("follow").ariaPressed === "true"`) })
}

func TestTheHighlightIsThatOfThePointerAndTheToolInHand(t *testing.T) {
	b := openTab(t, site)
	b.run(`motionyard.load({version: 1, world: {size: [40, 26]}, units: [{at: [20, 13]}]})`)
	point := func(at geom.Vec2) { b.do(chromedp.MouseEvent(chromedp.MouseMoved, at.X, at.Y)) }
	check := func(when string) {
		t.Helper()
		before := b.picture()
		if point(geom.Vec2{X: 100, Y: 100}); !reflect.DeepEqual(before, b.picture()) {
			t.Errorf("something is highlighted %s", when)
		}
	}
	unit, ground := b.find(unitColour).centre, geom.Vec2{X: 700, Y: 200}
	point(ground)
	b.drag(ground, ground, nil, chromedp.ButtonRight)
	check("after a right click on the ground")
	// This pan brings the unit to where the button went down.
	from, to := unit.Add(geom.Vec2{X: 100}), unit.Add(geom.Vec2{X: 200})
	point(from)
	b.drag(from, to, nil, chromedp.ButtonMiddle)
	check("after a pan")
}

func TestAFlatWorldPansAndZoomsWhileTheWorkerHearsNothing(t *testing.T) {
	b := openScene(t, "chase-trap")
	home := b.find(wallColour)
	b.holdMessages()
	b.wheel(geom.Vec2{X: 460, Y: 360}, 200)
	b.do(chromedp.DragAndDropXY(300, 300, 380, 330))
	asItIs := strings.Replace(takeSnapshot, "motionyard.step(0)", "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))", 1)
	early := eval[snapshot](b, asItIs).find(t, wallColour)
	b.run("release()")
	late := b.find(wallColour)
	if early.centre.Dist(late.centre) > 2 || math.Abs(float64(early.area)/float64(late.area)-1) > 0.08 || late.centre.Dist(home.centre) < 40 {
		t.Errorf("the walls went from %v to %v at once, and to %v in the worker's own picture", home, early, late)
	}
}

func TestTheCanvasFollowsThePixelRatioAndTheTheme(t *testing.T) {
	const darkChaser = 0xff6666
	b := openScene(t, "chase-trap")
	width := b.picture().Bounds().Dx()
	b.do(chromedp.EmulateViewport(1281, 720, chromedp.EmulateScale(2)))
	b.until("twice the pixels", func() bool { return math.Abs(float64(b.picture().Bounds().Dx()-2*(width+1))) <= 2 })

	devtools(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}})
	b.until("the system's dark theme", func() bool { return b.find(darkChaser).area > 0 })
	b.click("#theme")
	if b.visit(site); b.find(chaserColour).area == 0 {
		t.Error("the chosen light theme did not outlast a reload")
	}
}

func TestAPausedPageAsksForNoFrames(t *testing.T) {
	b := openScene(t, "chase")
	b.awaitText("#panel-chaser .reading", "Next decision")
	asked := eval[int](b, `(async () => {
		const frames = async (n) => { while (n--) await new Promise(original) };
		const original = requestAnimationFrame;
		await frames(10);
		let asked = 0;
		window.requestAnimationFrame = (f) => { asked++; return original(f) };
		await frames(20);
		return asked })()`)
	if asked > 0 {
		t.Errorf("asked for %d frames", asked)
	}
}
