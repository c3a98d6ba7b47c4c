// Package worker is the page's other half: it runs in a Web Worker, owns the worlds
// and the camera, and answers the page's requests with frames. It is a cache of the
// page's document, so it can be killed at any time. It knows nothing of the browser,
// and is tested natively.
package worker

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/motionyard/motionyard/course"
	"github.com/motionyard/motionyard/course/lesson"
	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/wasm/document"
	"github.com/motionyard/motionyard/wasm/wire"
	"github.com/motionyard/motionyard/wasm/worker/code"
	"github.com/motionyard/motionyard/wasm/worker/desk"
)

// Host connects a player to its page.
type Host interface {
	// Receive returns the requests that have arrived. With wait it blocks for
	// one; without, it only gives them the chance to arrive. open is false once
	// the page has gone.
	Receive(wait bool) (requests []wire.Packet, open bool)
	// Show delivers a frame, which is reused afterwards, with its wire.Status.
	Show(frame render.List, status wire.Packet)
	// Post delivers an answer, a wire.Changed or a wire.Progress.
	Post(wire.Packet)
	// Paint returns the picture of a list, off the screen.
	Paint(render.List) *image.RGBA
	Now() time.Duration
}

// breathEvery is how long the player works before it looks for requests again,
// even in the middle of a search.
const breathEvery = 8 * time.Millisecond

type player struct {
	host  Host
	pacer pacer
	inbox

	doc     document.Document
	run     *run   // of doc
	retired []*run // those last left by a Reset or for another scene, which make Undo quick
	grey    greyRun
	driving bool // the last action was a key press of a driver, and the run has not been stopped since
	study   *study
	judging *course.Challenge // in a worker that makes its runs
	rivals  rivals
	lesson  *lesson.Lesson // the last that was read; see lessonStep

	desk      *desk.Desk
	view      *render.View // the desk's
	kinds     []desk.Kind
	used      uint   // a bit for each of kinds that has been present
	tab       string // the Name of the kind that the user has turned to
	pins      []string
	stepper   stepper
	studio    *code.Studio
	pointer   pointer
	following bool   // the camera keeps the selection in the middle
	moved     int    // see wire.Status.Moved
	plot      string // the name of a metric or a desk.Chart, or noPlot

	progress    float64
	previewed   bool // the coming decision is ready to be shown
	frameWanted bool // the page has painted the last frame
	changed     bool // there is something new to show
	shownAt     time.Duration
	news        news
}

// Run serves a page until it has gone. It starts with an empty scene.
func Run(host Host) { newPlayer(host).serve() }

func (p *player) serve() {
	for !p.closed {
		p.work()
	}
}

func newPlayer(host Host) *player {
	p := &player{host: host, pacer: pacer{speed: 1}}
	p.desk = &desk.Desk{Player: onShow{p}, View: render.NewView(800, 600)}
	p.view = &p.desk.View
	p.clearDesk()
	blank, err := p.build(p.doc.Run)
	if err != nil {
		panic(err)
	}
	p.run = blank
	return p
}

// work does the next piece of the most urgent thing.
func (p *player) work() {
	defer p.survivePanic()
	switch {
	case len(p.arrived) > 0:
		p.sortArrived()
	case len(p.queue) > 0:
		p.answerNext()
	case p.rivalsLag():
		p.levelRivals(p.uninterrupted)
		p.changed = true
	case p.pacer.due(p.host.Now()):
		p.playTick()
	case !p.pacer.playing && !p.previewed:
		p.previewed = p.think(p.shownRuns())
		p.changed = true
	default:
		p.showIfWanted()
		if !p.survey() {
			p.showIfWanted()
			p.receive(true)
		}
	}
}

// play starts the clock. In a scene where no time needs to pass, the button plays the stepper instead.
func (p *player) play(r wire.Play) {
	e, timeless := p.explainer(p.shownKind().Timeless)
	for _, k := range p.kinds {
		timeless = timeless && (k.Timeless != "" || !k.Present(p.World()))
	}
	switch {
	case !timeless || e.Steps() == 0 || p.run.timeline.Coming() > 0 || !r.ByHand && !r.OnArrival:
		p.pacer.play(p.host.Now())
	case r.ByHand:
		_ = p.setStepper(e, "go", autoPlay) // which is one of its choices
		p.news.layout.stale = true
	}
	p.changed = true
}

// think works out the coming decisions of some runs, unless a request interrupts it.
func (p *player) think(runs []*run) bool {
	return !slices.ContainsFunc(runs, func(r *run) bool { return !r.timeline.World().Think(p.uninterrupted) })
}

func (p *player) playTick() {
	p.recordPointer()
	// All think before any steps, so that no frame shows one ahead of another.
	if p.World().Chase().TicksToDecision() == 0 && !p.think(p.rivals.runs) {
		return
	}
	if afterTick := p.studio.Watch(); afterTick != nil {
		defer func() { _ = afterTick() }() // after a cancel it stays where it has got to
	}
	if !p.step(p.run, p.uninterrupted) {
		return
	}
	if p.levelRivals(p.uninterrupted) && (p.hasJustEnded() || p.timeIsUp(0) && !p.timeIsUp(1)) {
		p.pacer.pause()
	}
	p.changed, p.previewed = true, false
	p.pacer.stepped(p.World())
	if p.World().Tick() == engine.MaxTick {
		p.pacer.pause()
		p.Notify("This is the longest run that a link can replay. You can play on, but not share what follows.")
	}
	p.breathe()
}

// hasJustEnded reports whether the last tick ended the last run on show, with no change still to play.
func (p *player) hasJustEnded() bool {
	runs := p.shownRuns()
	return slices.ContainsFunc(runs, func(r *run) bool { return len(r.timeline.World().Events()) > 0 }) && p.run.timeline.Coming() == 0 &&
		!slices.ContainsFunc(runs, func(r *run) bool { return p.ending(r.timeline.World()) == "" })
}

// ending says how a run ended, or is empty while more may happen. A catch ends nothing where others are still on their way.
func (p *player) ending(world *engine.World) (sentence string) {
	metrics := world.Metrics()
	for _, k := range p.kinds {
		if metrics[k.Tireless] > 0 {
			return ""
		} else if k.Ending != nil {
			sentence = cmp.Or(sentence, k.Ending(metrics))
		}
	}
	return sentence
}

func (p *player) showIfWanted() {
	if p.frameWanted && (p.changed || p.pacer.playing) {
		p.show()
	}
}

func (p *player) show() {
	p.frameWanted, p.changed, p.shownAt = false, false, p.lastBreath
	p.view.Plot, p.view.Ghosts = p.plotOf(p.shownRuns(), p.World().Time()), p.ghostsAt(p.run.tick())
	panes := p.panesOf(p.shownRuns())
	p.view.Split(panes[0].World, len(panes))
	p.prepareStepper()
	p.centreSelection()
	p.refreshTarget()
	p.refreshMarks()
	frame := render.DrawPanes(panes, p.view, p.pacer.blend())
	placement := render.PlacementOf(panes, p.view)
	status := p.status()
	status.Placement, status.Moved = placement, p.moved
	p.host.Show(frame, wire.Pack(status))
}

// The rest of desk.Player is in edit.go.

func (p *player) World() *engine.World    { return p.run.timeline.World() }
func (p *player) Seed() int64             { return p.run.scene.Seed }
func (p *player) Notify(text string)      { p.news.notice = text }
func (p *player) Remark(text string)      { p.news.remark = text }
func (p *player) Deliver(f wire.Download) { p.news.file = &f }
func (p *player) Foreseen() bool          { return p.previewed && !p.pacer.playing }

func (p *player) Pause() {
	p.driving = p.driving && !p.pacer.playing
	p.pacer.pause()
}
