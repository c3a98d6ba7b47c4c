package worker

import (
	"slices"
	"testing"
	"time"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/wasm/document"
	"github.com/motionyard/motionyard/wasm/ui/session"
	"github.com/motionyard/motionyard/wasm/wire"
)

// fakePage runs a real session and a player in lockstep with the test, on a clock of its
// own: the player works only between two calls of its Receive.
type fakePage struct {
	download wire.Download
	t        *testing.T
	session  *session.Session
	worker   *fakeWorker
	now      time.Duration
	cost     time.Duration // how far each look at the clock moves it

	status  wire.Status
	layout  wire.Layout
	console []wire.ConsoleLine
	frame   render.List
	notice  string // all that has been said over the map
	frames  int
	answer  wire.Packet // the latest
	// answeredAt is the time of that, before any work in the background.
	answeredAt time.Duration
}

type fakeWorker struct {
	page    *fakePage
	player  *player
	in      chan []wire.Packet
	resting chan bool // true when the player has nothing to do
	outbox  []wire.Packet
	killed  bool
}

func newBlankPage(t *testing.T) *fakePage {
	p := &fakePage{t: t}
	p.session = session.New(func(packet wire.Packet) { p.worker.outbox = append(p.worker.outbox, packet) })
	p.session.OnProgress = func(share float64) { p.status.Progress = share }
	p.startWorker()
	t.Cleanup(func() { p.worker.kill() })
	return p
}

func newFakePage(t *testing.T, scene string) *fakePage {
	t.Helper()
	p := newBlankPage(t)
	p.must(wire.Open{Text: scene})
	return p
}

func (p *fakePage) startWorker() {
	p.worker = &fakeWorker{page: p, in: make(chan []wire.Packet), resting: make(chan bool)}
	p.worker.player = newPlayer(p.worker)
	go func(w *fakeWorker) {
		w.player.serve()
		close(w.resting)
	}(p.worker)
	<-p.worker.resting
}

// kill waits for the player to end, and lets nothing more of it reach the page.
func (w *fakeWorker) kill() {
	if !w.killed {
		w.killed = true
		close(w.in)
		<-w.resting
	}
}

func (w *fakeWorker) Receive(wait bool) ([]wire.Packet, bool) {
	if w.killed {
		return nil, false
	}
	w.resting <- wait
	requests, open := <-w.in
	return requests, open
}

func (w *fakeWorker) Show(frame render.List, status wire.Packet) {
	if w.killed {
		return
	}
	p, s := w.page, wire.Unpack[wire.Status](status)
	p.status, p.frame, p.frames, p.notice = s, slices.Clone(frame), p.frames+1, p.notice+s.Notice+s.Remark+s.Warning
	p.session.Shown(&s)
	if s.File != nil {
		p.download = *s.File
	}
	if s.Debug != nil && s.Debug.Console != nil {
		p.console = *s.Debug.Console
	}
	if s.Layout != nil {
		p.layout = *s.Layout
	}
}

func (w *fakeWorker) Post(packet wire.Packet) {
	if !w.killed {
		w.page.session.Receive(packet)
	}
}

func (w *fakeWorker) Now() time.Duration {
	w.page.now += w.page.cost
	return w.page.now
}

// turn delivers requests and lets the player work until it next listens.
func (p *fakePage) turn(requests ...any) (idle bool) {
	for _, request := range requests {
		switch request := request.(type) {
		case wire.WantFrame, wire.Cancel:
			p.session.Tell(request.(wire.Order))
		default:
			p.session.AskPacked(wire.Pack(request), func(answer wire.Packet) { p.answer, p.answeredAt = answer, p.now })
		}
	}
	w := p.worker
	outbox := w.outbox
	w.outbox = nil
	w.in <- outbox
	return <-w.resting && len(w.outbox) == 0
}

func (p *fakePage) settle(requests ...any) {
	for !p.turn(requests...) {
		requests = nil
	}
}

// hurry is ask without waiting for the work in the background.
func (p *fakePage) hurry(request any) wire.Packet {
	for p.turn(request); p.session.Busy(); {
		p.turn()
	}
	return p.answer
}

func (p *fakePage) ask(request any) wire.Packet {
	p.settle(request)
	return p.answer
}

func (p *fakePage) must(request any) wire.Packet {
	p.t.Helper()
	answer := p.ask(request)
	if answer.Error != "" {
		p.t.Fatalf("%T: %s", request, answer.Error)
	}
	return answer
}

// await runs one of the session's own actions to its end.
func (p *fakePage) await(action func(done func(error))) {
	p.t.Helper()
	answered := false
	var err error
	action(func(e error) { answered, err = true, e })
	if p.settle(); !answered || err != nil {
		p.t.Fatalf("answered %v: %v", answered, err)
	}
}

func (p *fakePage) undo()            { p.t.Helper(); p.await(p.session.Undo) }
func (p *fakePage) redo()            { p.t.Helper(); p.await(p.session.Redo) }
func (p *fakePage) step(ticks int)   { p.t.Helper(); p.must(wire.Step{Ticks: ticks}) }
func (p *fakePage) seek(tick int)    { p.t.Helper(); p.must(wire.Seek{Tick: tick}) }
func (p *fakePage) send(json string) { p.t.Helper(); p.must(wire.Send{Command: json}) }

func (p *fakePage) set(key string, value any) {
	p.t.Helper()
	p.must(wire.SetControl{Key: key, Value: value})
}

func (p *fakePage) link() string {
	p.t.Helper()
	return wire.Unpack[wire.Link](p.must(wire.GetLink{})).Fragment
}

func (p *fakePage) linkFromHere() string {
	p.t.Helper()
	return wire.Unpack[wire.Link](p.must(wire.GetLink{FromHere: true})).Fragment
}

func (p *fakePage) table() string {
	p.t.Helper()
	return wire.Unpack[wire.Text](p.must(wire.GetTable{})).Text
}

func (p *fakePage) state() (s engine.Summary) {
	p.t.Helper()
	if err := schema.Decode([]byte(wire.Unpack[wire.Text](p.must(wire.GetState{})).Text), &s); err != nil {
		p.t.Fatal(err)
	}
	return s
}

// killWorker replaces it, as the page does with one that ignores a cancel.
func (p *fakePage) killWorker() {
	p.t.Helper()
	p.worker.kill()
	p.startWorker()
	p.await(func(done func(error)) { p.session.ReplaceWorker(false, done) })
}

// stored returns the visit as it comes back from the browser's storage.
func (p *fakePage) stored(withState bool) document.Visit {
	p.t.Helper()
	if withState {
		p.await(func(done func(error)) { p.session.Checkpointed(func() { done(nil) }) })
	}
	parts := map[string][]byte{}
	for _, name := range []string{document.DocumentPart, document.StepsPart, document.PlacePart, document.StatePart} {
		parts[name] = p.session.Part(name)
	}
	visit, err := document.ReadVisit(parts)
	if err != nil {
		p.t.Fatal(err)
	}
	return visit
}

// reloaded closes the page, and returns a new one that goes on from what it had stored.
func (p *fakePage) reloaded(withState bool) *fakePage {
	p.t.Helper()
	visit := p.stored(withState)
	p.worker.kill()
	fresh := newBlankPage(p.t)
	fresh.cost = p.cost
	fresh.await(func(done func(error)) { fresh.session.Restore(visit, done) })
	return fresh
}

func (p *fakePage) watch(frames int, gap time.Duration) {
	for range frames {
		p.now += gap
		p.settle(wire.WantFrame{})
	}
}

// picture returns the frame as it is once all work is done.
func (p *fakePage) picture() render.List {
	p.t.Helper()
	p.step(0)
	p.step(0) // the coming decision has been worked out by now
	return p.frame
}

func (p *fakePage) controls() (all []wire.Control) {
	for _, panel := range p.layout.Panels {
		all = append(all, panel.Controls...)
	}
	return all
}

func (p *fakePage) control(key string) (found wire.Control) {
	for _, c := range p.controls() {
		if c.Key == key {
			found = c
		}
	}
	return found
}

func (p *fakePage) sliders() []wire.Control {
	return slices.DeleteFunc(p.controls(), func(c wire.Control) bool { return c.Slider == nil })
}

func drag(tool string, from, to geom.Vec2) wire.Use {
	return wire.Use{Stroke: wire.Stroke{Tool: tool, From: from, To: to}}
}

func click(tool string, at geom.Vec2) wire.Use { return drag(tool, at, at) }

var middle = geom.Vec2{X: 400, Y: 300}

// pixelOf returns where a point of the ground is drawn, while the whole world is in view.
func (p *fakePage) pixelOf(at geom.Vec2) geom.Vec2 {
	view := render.NewView(800, 600)
	return view.Pixel(p.replayed(0).World(), at)
}
