package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/motionyard/motionyard/scenario/gallery"
)

// BenchmarkDeepSearchInThePage plays the trap, where the search never ends, and
// reports the speed reached at 1× and the slowest answer of the Play button and
// of a change of setting.
func BenchmarkDeepSearchInThePage(b *testing.B) {
	for _, c := range []struct {
		brain string
		depth int
		tree  bool
	}{{"classic", 8, false}, {"classic", 10, false}, {"minimax", 5, true}, {"minimax", 8, true}, {"expectimax", 5, true}, {"mcts", 4, true}, {"mcts", 10, true}} {
		b.Run(fmt.Sprint(c.brain, c.depth), func(b *testing.B) {
			page := openScene(b, "chase-trap")
			page.run(`motionyard.send({do: "set", key: "chasers.brain", value: %s})`, c.brain)
			page.run(`motionyard.send({do: "set", key: "robots.depth", value: %s})`, c.depth)
			if c.tree {
				page.click(`[name="show.tree"]`)
			}
			speed := eval[float64](page, `(async () => {
				await motionyard.play();
				const began = performance.now();
				await new Promise((done) => setTimeout(done, 8000));
				return (await motionyard.state()).time / (performance.now() - began) * 1000 })()`)
			waits := eval[[]float64](page, `(async () => {
				const waits = [], button = document.getElementById("play");
				for (let i = 0; i < 40; i++) {
					await new Promise((done) => setTimeout(done, 130));
					const label = button.textContent, began = performance.now();
					if (i % 3) button.click(); else await motionyard.send({do: "set", key: "robots.speed", value: 3});
					do await new Promise(requestAnimationFrame); while (i % 3 && button.textContent === label);
					waits.push(performance.now() - began);
				}
				return waits })()`)
			if page.state().Metrics["chase.caught"] > 0 {
				b.Fatal("the search ended in a catch")
			}
			b.ReportMetric(speed, "x-real-time")
			b.ReportMetric(slices.Max(waits), "ms-slowest-control")
		})
	}
}

// BenchmarkSeekInThePage runs each gallery scene for what plays in ten minutes, and
// reports the slowest of 30 seeks within them, up to the frame that shows it.
func BenchmarkSeekInThePage(b *testing.B) {
	for _, name := range gallery.Names() {
		b.Run(name, func(b *testing.B) {
			s, _ := gallery.Load(name)
			page, end := openScene(b, name), int(600*s.World.Rate/s.World.DT)
			for range 20 {
				page.run("motionyard.step(%s)", end/20)
			}
			b.ReportMetric(eval[float64](page, `(async (end) => {
				let slowest = 0;
				for (let i = 1; i <= 30; i++) {
					const began = performance.now();
					await motionyard.seek(Math.floor(end * (i * 0.618034 - Math.floor(i * 0.618034))));
					slowest = Math.max(slowest, performance.now() - began);
				}
				return slowest })(%s)`, end), "ms-slowest-seek")
		})
	}
}

// BenchmarkReloadInThePage changes each gallery scene and runs it for what plays in ten minutes. It
// reports the time from the start of a reload to the frame that shows that moment again.
func BenchmarkReloadInThePage(b *testing.B) {
	for _, name := range gallery.Names() {
		b.Run(name, func(b *testing.B) {
			s, _ := gallery.Load(name)
			page, end := openScene(b, name), int(600*s.World.Rate/s.World.DT)
			if s.Challenge == nil { // whose rules are locked
				page.run(`motionyard.send({do: "set", key: "world.threshold", value: 9})`)
			}
			for range 20 {
				page.run("motionyard.step(%s)", end/20)
			}
			want := page.state()
			page.do(chromedp.Reload())
			b.ReportMetric(eval[float64](page, "motionyard.ready.then(() => performance.now())"), "ms-reload")
			if got := page.state(); got.Hash != want.Hash {
				b.Errorf("%+v comes back as %+v", want, got)
			}
		})
	}
}
