package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/motionyard/motionyard/geom"
)

func TestASecondClickReachesARiderAndBringsTheirPanelIntoView(t *testing.T) {
	b := openScene(t, "town")
	b.click("#more summary")
	b.run(`document.getElementById("settings").scrollTop = 2000`)
	chaser := b.find(chaserColour).centre
	b.clickAt(chaser)
	b.awaitText("#hint", "chaser:")
	b.until("the panel's top", func() bool { return b.box("#panel-chaser h2").Min.Y > b.box("#settings").Min.Y })
	b.clickAt(chaser)
	b.awaitText("#hint", "thief: riding with chaser")
}

func TestALinkWithASelectionOpensOnTheFirstLine(t *testing.T) {
	b := openScene(t, "chase")
	first := b.text("#hint")
	b.clickAt(b.find(chaserColour).centre)
	b.awaitText("#hint", "chaser: ")
	student := openTab(t, eval[string](b, "motionyard.link()"))
	if got := student.text("#hint"); got != first {
		t.Errorf("the student reads %q, not %q", got, first)
	}
	student.click("#step")
	student.awaitText("#hint", "chaser: ")
}

func TestAPhoneHeldSidewaysCanPlayAndSteer(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(740, 340, chromedp.EmulateTouch, chromedp.EmulateMobile))
	b.visit(site)
	b.run(`motionyard.load("chase-manual")`)
	middle := func(selector string) geom.Vec2 {
		return eval[geom.Vec2](b, `((r) => ({X: r.x + r.width / 2, Y: r.y + r.height / 2}))(document.querySelector(%s).getBoundingClientRect())`, selector)
	}
	if play := middle("#play"); play.Y <= 0 || play.Y > 340 {
		t.Errorf("Play is at %v", play)
	}
	forward := middle(`#pad [value="ArrowUp"]`)
	finger := input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: forward.X, Y: forward.Y}}}
	devtools(b, input.DispatchTouchEvent, finger)
	b.run("motionyard.step(60)")
	byFinger := b.state().Hash
	devtools(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: finger.TouchPoints})
	b.run(`motionyard.load("chase-manual")`)
	b.key(input.DispatchKeyEventTypeKeyDown, "ArrowUp")
	b.run("motionyard.step(60)")
	if byKey, left := b.state().Hash, native(t, binary, "chase-manual", 60).Hash; byFinger != byKey || byKey == left {
		t.Errorf("a finger gives %s, the key %s, and neither %s", byFinger, byKey, left)
	}
}

func TestAWorldTooLargeToShareFromHereKeepsTheOrdinaryLink(t *testing.T) {
	b := openTab(t, site)
	b.run(`motionyard.load({version: 1, world: {size: [300, 300]}, fill: [{count: 10000, body: {}}]}).then(() => motionyard.step(1))`)
	b.click("#share")
	b.awaitOpen("#share-box")
	link := b.text("#share-link")
	b.click("#share-here")
	b.awaitText("#share-not-here", "too large")
	if got := b.text("#share-link"); got != link || !strings.Contains(link, "#s=") {
		t.Errorf("the box shows %q, after %q", got, link)
	}
}

func TestAnExperimentIsReadyToRunWithoutRobots(t *testing.T) {
	for _, scene := range []string{"formations", "traffic-ring", "collisions-billiards", "handpass"} {
		b := openScene(t, scene)
		b.click("#experiment")
		b.awaitOpen("#experiment-box")
		b.run(`document.getElementById("vary-seeds").value = document.getElementById("vary-seconds").value = 1`)
		b.click("#vary-run")
		b.until("results or an error", func() bool { return b.text("#outcomes")+b.text("#vary-error") != "" })
		if problem := b.text("#vary-error"); problem != "" {
			t.Errorf("%s, varying %s: %s", scene, b.text("#vary-key"), problem)
		}
	}
}
