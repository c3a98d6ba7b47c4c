package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/scenario/gallery"
)

// codeOnShow is the text of either kind of editor.
const codeOnShow = `(root => root?.querySelector("textarea")?.value ?? root?.querySelector(".cm-content")?.textContent ?? "")(document.querySelector("#code-box div")?.shadowRoot)`

func (b *tab) awaitCode(part string) {
	b.t.Helper()
	b.until("the code to hold "+part, func() bool { return strings.Contains(eval[string](b, codeOnShow), part) })
}

func TestAStudentTypesRunsDebugsAndSharesAScript(t *testing.T) {
	b := openScene(t, "script-chaser")
	b.awaitCode("def decide")
	b.click("#code-box")
	b.press("a", chromedp.ModifierCtrl)
	b.press("def decide(me, world, memory):\rn = 2 ** 3 ")
	b.awaitText("#code-note", "Line 2: There is no ** here: write pow(2, 3).")
	b.until("the draft to be kept", func() bool {
		b.reload()
		b.awaitCode("def decide")
		return strings.Contains(b.text("#code-note"), "Line 2")
	})
	if native(t, binary, eval[string](b, "motionyard.link()"), 0).Hash != native(t, binary, "script-chaser", 0).Hash {
		t.Error("the link holds the draft")
	}

	b.awaitCode("2 ** 3")
	b.click("#code-box")
	b.press(kb.End, chromedp.ModifierCtrl)
	b.press(strings.Repeat(kb.Backspace, 7) + "'<b>x' \rprint n \r")
	b.press("\r", chromedp.ModifierCtrl)
	b.awaitText("#message-text", "see line 3")
	b.click("#code-discard")
	b.offer("mine.py", "import math\r\n") // which the mended file then replaces
	b.awaitText("#code-note", "no import")
	b.offer("mine.py", "\ufeffdef decide(me, world, memory):\r\n    word = '<b>x'\r\n    print(word)\r\n    return ['left', 'forward'][int(world.time * 4)]\r\n")
	b.awaitText("#console-lines", "Line 4: The list has a length of 2")
	b.run("motionyard.pause()")
	if !strings.Contains(b.text("#console-lines"), "<b>x") || eval[bool](b, `document.querySelector("#console b") !== null`) {
		t.Errorf("the console has %q", b.text("#console-lines"))
	}
	if got := b.state(); got.Hash != native(t, binary, eval[string](b, "motionyard.link()"), got.Tick).Hash {
		t.Errorf("the link does not give %+v", got)
	}

	b.click("#console button.problem")
	b.awaitText("#code-values", `"<b>x"`)
	b.click(`#stepper button[value="Back"]`)
	if b.awaitText("#hint", "line 4 is next"); b.state().Tick != 30 {
		t.Errorf("it is at tick %d", b.state().Tick)
	}
	b.click("#present")
	b.until("the projector to show the code", func() bool {
		return eval[bool](b, `document.querySelector(".presenting #code-values")?.checkVisibility() === true`)
	})
	b.click("#leave-projector")
	b.click("#undo")
	b.awaitCode("me.bearing(goal)")
}

func TestTheNotesUnfoldAgainWhenTheCodeHasGone(t *testing.T) {
	b := openScene(t, "chase")
	b.do(chromedp.EmulateViewport(1280, 720))
	for _, scene := range []string{"script-chaser", "chase"} {
		b.run("motionyard.load(%s)", scene)
		b.until("the notes to suit "+scene, func() bool { return eval[bool](b, `document.getElementById("notes").open`) == (scene == "chase") })
	}
}

func TestALinkWhoseCodeRunsAwayOpensAndCanBeMended(t *testing.T) {
	file := filepath.Join(t.TempDir(), "endless.star")
	if err := os.WriteFile(file, []byte("while True: pass\ndef steer(me, world, memory): pass\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	b := openTab(t, strings.TrimSpace(command(t, binary, "link", "script-flock", "--script", "flock="+file, "--tick", "600", "--base", site)))
	b.awaitText("#code-note", "Line 1: The script was still running")
	b.offer("good.star", "def steer(me, world, memory):\n    return vec(1, 0)\n")
	b.until("the units to move", func() bool { return b.state().Metrics["flock.order"] > 0.5 })
}

// runaways are the bodies of scripts that go as deep or as far as each limit allows.
var runaways = []string{
	"while True: pass", "return decide(me, world, memory)", "g = lambda: sorted([1], key=lambda n: map(lambda k: g(), [1]))\n    g()",
	`"x" * 1000000000`, "x = 3\n    while True: x = x * x", "x = [1]\n    while True: x += x", "[{} for n in range(1000000)]",
	"{random(): 1 for n in range(1000000)}", "x = []\n    for n in range(5000): x = [x]\n    print(x)", "while True: print(1)", "memory[1] = memory",
	"{(n, 'a text that is long'): n for n in range(1000000)}", "x = 1e308\n    while True: x % 0.3", "while True: world.path(me, (random() * 9, 1))",
	"return " + strings.Repeat("-", 190) + "[1]",
	"memory[len(memory)] = [f(random() * 9) for f in [math.sin, math.cos, math.tan, math.exp, math.log, math.atan, math.sqrt]] + [pow(1.1, random()), " +
		"round(random(), 3), str(random() * 1e22), 7.5 % 0.3, (3 << 70) / 7, sorted({'b' * 20: 1, 'a' * 20: 2, 'c': 3}.items()), (me.at * 0.1 + me.velocity * 3.3).angle]\n    return 'left'",
}

func runawayScene(body string) string {
	source, _ := json.Marshal("def decide(me, world, memory):\n    " + body)
	return fmt.Sprintf(`{"version": 1, "robots": [{"at": [2, 2], "script": "s"}, {"role": "runner", "at": [9, 9]}], "scripts": {"s": %s}}`, source)
}

// checkRunaways compares a browser, through a function that plays a scenario to a tick, with the command line.
func checkRunaways(t *testing.T, play func(expression string, args ...any) engine.Summary) {
	t.Helper()
	for _, body := range runaways {
		file := filepath.Join(t.TempDir(), "scene.json")
		if err := os.WriteFile(file, []byte(runawayScene(body)), 0o644); err != nil {
			t.Fatal(err)
		}
		got, want := play("motionyard.load(%s).then(() => motionyard.step(7)).then(motionyard.state)", runawayScene(body)), native(t, binary, file, 7)
		if got.Hash != want.Hash || !maps.Equal(got.Metrics, want.Metrics) {
			t.Errorf("%.60s: %+v, and natively %+v", body, got, want)
		}
	}
}

func TestScriptsFailAtTheSameStepAsNatively(t *testing.T) {
	b := openTab(t, site)
	checkRunaways(t, func(expression string, args ...any) engine.Summary {
		return eval[engine.Summary](b, expression, args...)
	})
}

// BenchmarkScriptsInThePage reports how many times real time each plays flat out, and the slowest runaway.
func BenchmarkScriptsInThePage(b *testing.B) {
	flock, _ := gallery.Load("script-flock")
	flock.Fill[0].Count, flock.Fill[0].From.X, flock.Fill[0].From.Y, flock.Fill[0].To = 2000, 0, 0, nil
	flock.World.Size = []float64{264, 176}
	chase, _ := gallery.Load("chase-trap")
	chase.Robots[0].Brain = "classic"
	source, _ := chase.Robots[0].AsCode()
	chase.Scripts = map[string]string{"s": source}
	chase.Robots[0].Brain = "script"
	for name, file := range map[string][]byte{"flock2000": flock.Marshal(), "search4": chase.Marshal()} {
		b.Run(name, func(b *testing.B) {
			page := openTab(b, site)
			page.run("motionyard.load(%s)", string(file))
			var speeds []float64
			for range 30 {
				speeds = append(speeds, 1000/page.timed("motionyard.step(60)"))
			}
			if m := page.state().Metrics; m["scripts.errors"]+m["chase.caught"] > 0 {
				b.Errorf("it ends with %v", m)
			}
			b.ReportMetric(median(speeds), "x-real-time")
			b.ReportMetric(slices.Min(speeds), "x-in-the-slowest-second")
		})
	}
	b.Run("runaway", func(b *testing.B) {
		page, slowest := openTab(b, site), 0.0
		for _, body := range runaways {
			page.run("motionyard.load(%s)", runawayScene(body))
			ms := page.timed("motionyard.step(1)")
			b.Logf("%4.0f ms: %.50q", ms, body)
			slowest = max(slowest, ms)
		}
		b.ReportMetric(slowest, "ms-slowest")
	})
}
