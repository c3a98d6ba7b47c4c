package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const depthSlider = `[name="chasers.depth"]`

func (b *tab) setDepth(depth int) {
	b.t.Helper()
	b.run(`motionyard.send({do: "set", key: "chasers.depth", value: %s})`, depth)
}

func (b *tab) awaitTitle(title string) {
	b.t.Helper()
	b.until("the title "+title, func() bool { return strings.HasPrefix(eval[string](b, "document.title"), title) })
}

func (b *tab) pause() {
	b.t.Helper()
	b.awaitText("#play", "Pause")
	b.click("#play")
	b.awaitText("#play", "Play")
}

func (b *tab) driveFor(key string, ticks int) {
	b.t.Helper()
	until := b.state().Tick + ticks
	b.key(input.DispatchKeyEventTypeKeyDown, key)
	b.until("the drive", func() bool { return b.state().Tick > until })
	b.key(input.DispatchKeyEventTypeKeyUp, key)
}

// awaitWrites returns once those that the page has begun are stored. A browser drops any that still queue as a page closes.
func (b *tab) awaitWrites() {
	b.t.Helper()
	b.run(`new Promise((done) => { indexedDB.open("motionyard").onsuccess = ({target: {result: database}}) => {
		database.transaction("parts").objectStore("parts").count().onsuccess = () => done(database.close()) } })`)
}

func TestADriveOutlastsAReloadAndIsOneStepToUndo(t *testing.T) {
	b := openTab(t, site+"#scene=chase-manual")
	b.driveFor("ArrowUp", 15)
	b.driveFor("ArrowLeft", 15)
	b.pause()
	driven := b.state()
	b.awaitWrites()
	if b.reload(); b.state().Hash != driven.Hash || b.text("#message") != "" {
		t.Fatalf("after a reload: %+v, not %+v", b.state(), driven)
	}
	b.click("#undo")
	b.awaitHash(native(t, binary, "chase-manual", driven.Tick).Hash)
	b.click("#redo")
	b.awaitHash(driven.Hash)
}

func TestTheBrowserAsksBeforeLeavingOnlyAChangeThatIsNotYetStored(t *testing.T) {
	b := openScene(t, "chase")
	b.click("#step-back") // a browser asks only someone who has used the page
	b.run(`new Promise((done) => { indexedDB.open("motionyard").onsuccess = ({target: {result: database}}) => {
		const parts = database.transaction("parts", "readwrite").objectStore("parts");
		const hold = () => { if (!window.released) parts.count().onsuccess = hold };
		done(hold()) } })`)
	b.setDepth(2)
	edited := b.state().Hash
	b.stays.Store(true)
	b.run("void setTimeout(() => location.reload())")
	b.until("the warning", func() bool { return b.warnings.Load() == 1 })
	b.run("window.released = true")
	b.awaitText("#saved", "Saved in this browser")
	b.stays.Store(false)
	if b.reload(); b.state().Hash != edited || b.warnings.Load() != 1 {
		t.Errorf("after %d warnings: %+v", b.warnings.Load(), b.state())
	}
}

func TestArrowsNudgeTheTimelineOnceTheDriverHasGoneBack(t *testing.T) {
	b := openScene(t, "chase-manual")
	b.run(`motionyard.step(60).then(() => motionyard.send({do: "steer", ids: ["you"], action: "left"})).then(() => motionyard.step(60))`)
	want := b.state().Hash
	b.click("#step-back")
	b.run("motionyard.seek(20)")
	b.do(chromedp.KeyEvent(kb.ArrowRight))
	b.awaitTick(21)
	b.do(chromedp.KeyEvent(kb.ArrowLeft))
	b.awaitTick(20)
	if b.run("motionyard.seek(120)"); b.state().Hash != want {
		t.Error("an arrow changed the run")
	}
}

func TestBackAndForwardBringBackWhatWasOnScreen(t *testing.T) {
	b := openTab(t, site)
	b.pause()
	b.setDepth(2)
	edited := b.state()
	b.pick("formations-doorway")
	b.awaitTitle("The doorway")
	b.pause()
	doorway, link := b.state(), command(t, binary, "link", "chase-pack", "--tick", "40", "--base", site)
	b.run("location.href = %s", link)
	b.awaitTick(40)
	linked := b.state()
	for _, reload := range []bool{false, true} {
		for _, move := range []struct{ call, hash, address string }{
			{"back", doorway.Hash, "#scene=formations-doorway"}, {"back", edited.Hash, ""},
			{"forward", doorway.Hash, "#scene=formations-doorway"}, {"forward", linked.Hash, strings.TrimPrefix(link, site)},
		} {
			if reload { // so that the entries come from storage
				b.reload()
			}
			b.run("history." + move.call + "()")
			if b.awaitHash(move.hash); eval[string](b, "location.hash") != move.address {
				t.Fatalf("%s leads to %q", move.call, eval[string](b, "location.hash"))
			}
		}
	}
}

func TestUndoOfAChangeOfSceneOutlastsAReload(t *testing.T) {
	b := openTab(t, site+"#scene=chase-trap")
	b.pause()
	want := b.state().Hash
	b.pick("formations-doorway")
	b.awaitTitle("The doorway")
	b.click("#undo")
	b.awaitHash(want)
	if b.reload(); b.state().Hash != want || eval[string](b, "location.hash") != "#scene=chase-trap" {
		t.Fatalf("a reload shows %q", eval[string](b, "document.title + location.hash"))
	}
	b.click("#redo")
	b.awaitTitle("The doorway")
}

func TestADraftOutlastsEscapeAndAReload(t *testing.T) {
	b := openScene(t, "chase")
	b.click("#edit")
	b.awaitOpen("#edit-box")
	b.do(chromedp.KeyEvent("Draft" + kb.Escape))
	b.click("#edit")
	b.awaitText("#edit-title", "Draft")
	b.do(chromedp.SendKeys(chromedp.CSS("#edit-json"), " "))
	b.reload()
	b.awaitText("#edit-title", "Draft")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.setDepth(2)
	b.click("#edit")
	b.awaitText("#edit-outdated", "The scene has changed")
	b.click("#edit-discard")
	b.until("the scene's own text", func() bool { return b.text("#edit-title") == "The chase" && b.text("#edit-outdated") == "" })
}

func TestARefusedFormulaStaysWithItsScene(t *testing.T) {
	const score = `[name="chasers.score"]`
	b := openScene(t, "chase")
	b.reveal(score)
	own := b.text(score)
	b.do(chromedp.SendKeys(chromedp.CSS(score), "+("+kb.Enter))
	b.awaitText("#panel-chaser-more .problem:not([hidden])", "column")
	b.run(`motionyard.load("chase-trap")`)
	if got, problem := b.text(score), b.text("#panel-chaser-more .problem:not([hidden])"); got != own || problem != "" {
		t.Errorf("the next scene has %q and %q", got, problem)
	}
}
