package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/geom"
)

// patience bounds a wait for something that should happen at once. It is no
// measure of speed.
const patience = 60 * time.Second

// classroomHost is a name for loopback that the browser does not trust as it
// trusts localhost, so that pages there are on plain HTTP.
const classroomHost = "classroom.test"

// tab is a page in a browser with a fresh profile. Any error in its console
// fails the test.
type tab struct {
	t        testing.TB
	ctx      context.Context
	expected []string // parts of console errors that the test provokes
	// warnings counts the times that the browser has asked before leaving. The answer is to leave, unless stays is set.
	warnings atomic.Int32
	stays    atomic.Bool
}

func (b *tab) answerWarnings() {
	dialogs := chromedp.Events(b.ctx, page.JavascriptDialogOpening)
	go func() {
		for _, err := range dialogs {
			if err != nil {
				return
			}
			// If this fails, the tab has closed or the test's next wait runs out.
			_, _ = chromedp.Call(b.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: !b.stays.Load()})
			b.warnings.Add(1)
		}
	}()
}

func newTab(t testing.TB) *tab {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(browser), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP "+classroomHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root otherwise
	}
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	b := &tab{t: t, ctx: ctx}

	var problems []string
	var listening sync.WaitGroup
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.IsException() || m.Type == "error" || strings.HasPrefix(m.Text, "panic") {
				problems = append(problems, m.String())
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		listening.Wait()
		for _, problem := range problems {
			if !slices.ContainsFunc(b.expected, func(part string) bool { return strings.Contains(problem, part) }) {
				t.Errorf("in the console: %s", problem)
			}
		}
	})
	b.answerWarnings()
	b.do(chromedp.EmulateViewport(1280, 720))
	return b
}

// openTab returns a tab whose page is ready.
func openTab(t testing.TB, url string) *tab {
	t.Helper()
	b := newTab(t)
	b.visit(url)
	return b
}

// openScene returns a tab with a scene paused at tick 0.
func openScene(t testing.TB, scene string) *tab {
	t.Helper()
	b := openTab(t, site)
	b.run("motionyard.load(%s)", scene)
	return b
}

func (b *tab) visit(url string) {
	b.t.Helper()
	b.do(chromedp.Navigate(url))
	b.run("motionyard.ready")
}

func (b *tab) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
	b.run("motionyard.ready")
}

// another returns a new tab of the same browser, which shares its storage.
func (b *tab) another(url string) *tab {
	b.t.Helper()
	ctx, closeTab := chromedp.NewContext(b.ctx)
	b.t.Cleanup(closeTab)
	other := &tab{t: b.t, ctx: ctx}
	if _, err := chromedp.Run(ctx, chromedp.EmulateViewport(1280, 720)); err != nil {
		b.t.Fatal(err)
	}
	other.answerWarnings()
	other.visit(url)
	return other
}

// toFront is needed before using one of several tabs, since a hidden one draws nothing.
func (b *tab) toFront() {
	b.t.Helper()
	devtools(b, cdp.Command[cdp.Empty, cdp.Empty]{Method: "Page.bringToFront"}, cdp.Empty{})
}

func perform[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	perform(b, chromedp.Steps(actions...))
}

func devtools[P, R any](b *tab, command cdp.Command[P, R], params P) R {
	b.t.Helper()
	result, err := chromedp.Call(b.ctx, command, params)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

// script puts each argument, as JSON, in place of a %s.
func script(format string, args ...any) string {
	for _, arg := range args {
		encoded, _ := json.Marshal(arg)
		format = strings.Replace(format, "%s", strings.ReplaceAll(string(encoded), "%", `\u0025`), 1)
	}
	return format
}

func eval[T any](b *tab, expression string, args ...any) T {
	b.t.Helper()
	return perform(b, chromedp.Evaluate[T](script(expression, args...), chromedp.EvalAwaitPromise))
}

func (b *tab) run(expression string, args ...any) {
	b.t.Helper()
	eval[chromedp.Void](b, expression, args...)
}

func (b *tab) until(what string, holds func() bool) {
	b.t.Helper()
	until(b.t, what, holds)
}

func until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

const visibleText = `(e => e?.checkVisibility() ? (e.matches("input, select") ? e.value : e.innerText) : "")(document.querySelector(%s))`

// text returns what an element shows, or "" while it is hidden.
func (b *tab) text(selector string) string {
	b.t.Helper()
	return eval[string](b, visibleText, selector)
}

func (b *tab) awaitText(selector, part string) {
	b.t.Helper()
	b.until(fmt.Sprintf("%q in %s", part, selector), func() bool { return strings.Contains(b.text(selector), part) })
}

func (b *tab) state() engine.Summary {
	b.t.Helper()
	return eval[engine.Summary](b, "motionyard.state()")
}

// reveal clicks on the menu or the fold that hides an element, if one does.
func (b *tab) reveal(selector string) {
	b.t.Helper()
	b.until(selector, func() bool { return eval[bool](b, "!!document.querySelector(%s)", selector) })
	opener := eval[string](b, `((e) => e.closest("#menu-box:not([open])") ? "#menu" :
		((fold) => fold && !e.matches("summary") ? "#" + fold.id + " > summary" : "")(e.closest("#settings > details:not([open])")))(document.querySelector(%s))`, selector)
	if opener != "" {
		b.do(chromedp.Click(chromedp.CSS(opener)))
	}
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.reveal(selector)
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b *tab) clickAt(pixel geom.Vec2) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(pixel.X, pixel.Y))
}

// slide clicks a slider a share of the way along.
func (b *tab) slide(key string, share float64) {
	b.t.Helper()
	b.reveal(eval[string](b, `"[name=" + CSS.escape(%s) + "]"`, key))
	b.clickAt(eval[geom.Vec2](b, `(e => { e.scrollIntoView({block: "center"}); const r = e.getBoundingClientRect();
		return {X: r.x + 8 + (r.width - 16) * %s, Y: r.y + r.height / 2} })(document.getElementsByName(%s)[0])`, share, key))
}

// choose picks from a list by typing the start of an option's label.
func (b *tab) choose(selector, label string) {
	b.t.Helper()
	b.reveal(selector)
	// Only after Tab does a list keep the letters that are also shortcuts.
	b.do(chromedp.KeyEvent("\t"), chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(label), chromedp.Blur(chromedp.CSS(selector)))
}

func (b *tab) key(kind input.DispatchKeyEventType, key string) {
	b.t.Helper()
	devtools(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: key})
}

// wheel spells out its parameters, as the generated type leaves out a deltaX of 0.
func (b *tab) wheel(at geom.Vec2, pixels float64) {
	b.t.Helper()
	dispatch := cdp.Command[map[string]any, cdp.Empty]{Method: input.CommandDispatchMouseEvent}
	devtools(b, dispatch, map[string]any{"type": "mouseWheel", "x": at.X, "y": at.Y, "deltaX": 0, "deltaY": pixels})
}

// takeSnapshot gives the canvas's own pixels, once all requests so far are drawn.
const takeSnapshot = `motionyard.step(0).then(() => document.getElementById("map")).then((map) =>
	({PNG: map.toDataURL().split(",")[1], Top: map.getBoundingClientRect().top, Scale: map.clientWidth / map.width}))`

type snapshot struct {
	PNG        []byte
	Top, Scale float64 // of the canvas in the page
}

// find gives the patch's centre in the page's pixels.
func (s snapshot) find(t testing.TB, rgb uint32) patch {
	t.Helper()
	p := patchOf(s.decode(t), rgb)
	p.centre = p.centre.Scale(s.Scale).Add(geom.Vec2{Y: s.Top})
	return p
}

func (s snapshot) decode(t testing.TB) image.Image {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(s.PNG))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func (b *tab) picture() image.Image {
	b.t.Helper()
	return eval[snapshot](b, takeSnapshot).decode(b.t)
}

// Colours of the light theme.
const (
	chaserColour = 0xd21f26
	runnerColour = 0x0b6bcb
	chosenColour = 0x00875a
	wallColour   = 0x46536b
)

// patch is all the pixels of one colour.
type patch struct {
	area   int
	centre geom.Vec2
}

func (b *tab) find(rgb uint32) patch {
	b.t.Helper()
	return eval[snapshot](b, takeSnapshot).find(b.t, rgb)
}

func patchOf(picture image.Image, rgb uint32) (p patch) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); r>>8<<16|g>>8<<8|b>>8 == rgb {
				p.area++
				p.centre = p.centre.Lerp(geom.Vec2{X: float64(x), Y: float64(y)}, 1/float64(p.area))
			}
		}
	}
	return p
}
