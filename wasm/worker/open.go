package worker

import (
	"errors"
	"slices"

	"github.com/motionyard/motionyard/course/lesson"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/scenario/gallery"
	"github.com/motionyard/motionyard/scenario/importer"
	"github.com/motionyard/motionyard/wasm/document"
	"github.com/motionyard/motionyard/wasm/wire"
	"github.com/motionyard/motionyard/wasm/worker/code"
	"github.com/motionyard/motionyard/wasm/worker/kinds"
)

// What to say when a stored moment cannot be reached as it was stored.
const (
	linkDiffers = "This link was made with another version of Motionyard, and replays differently in this one. " +
		"The scene is the same, but this moment may not be what its sender saw."
	linkReplayed = "The state in this link is damaged or from another version, so the run was replayed to this moment."
	workDiffers  = "This work was kept by another version of Motionyard, and replays differently in this one. " +
		"The scene and your changes are the same, but this moment may not be what you saw."
)

func (p *player) openNamed(r wire.Open) error {
	if lesson.IsLink(r.Text) {
		return p.openLessonLink(r)
	}
	moment, name, err := gallery.Open(r.Text)
	if err != nil {
		return err
	}
	visit := document.VisitOf(moment)
	visit.Gallery, visit.Address, visit.Lent = name, r.Address, r.Lent
	if name != "" && r.By != wire.ByAddress {
		visit.Address = "#scene=" + name
	}
	return p.open(visit, moment.Scenario, r.By)
}

func (p *player) offerFile(r wire.OfferFile) (wire.Question, error) {
	err := p.openFile(wire.OpenFile{Name: r.Name, Content: r.Content}, r.Columns...)
	if doubt, is := errors.AsType[*importer.DoubtError](err); is {
		return wire.Question{Cause: err.Error(), Columns: doubt.Columns}, nil
	} else if _, is := errors.AsType[schema.NotUnicodeError](err); is {
		return wire.Question{Cause: err.Error()}, nil
	}
	return wire.Question{}, err
}

func (p *player) openFile(r wire.OpenFile, columns ...string) error {
	imports := importer.Recognises(r.Content)
	if lesson.Recognises(r.Content, imports) {
		return p.openLessonFile(r)
	} else if !imports {
		moment, err := scenario.ParseFile(r.Content)
		if saved, _ := schema.Text(r.Content); err != nil && !schema.IsObject(saved) && lesson.IsLink(string(saved)) {
			return p.openLessonLink(wire.Open{Text: string(saved), By: r.By, Lent: r.Lent})
		} else if err != nil {
			return err
		}
		visit := document.VisitOf(moment)
		visit.Own, visit.Lent = r.By == wire.ByUser, r.Lent
		visit.Author = visit.Own && moment.Scenario.Challenge != nil && moment.Scenario.Challenge.HasSecrets()
		return p.open(visit, moment.Scenario, r.By)
	}
	made, err := importer.Read(r.Content, r.Name, columns...)
	if err != nil {
		return err
	}
	for _, k := range p.kinds {
		if k.Furnish != nil {
			k.Furnish(&made.Scenario)
		}
	}
	visit := document.VisitOf(scenario.Moment{Scenario: made.Scenario})
	visit.Imported, visit.Own, visit.Lent = true, r.By == wire.ByUser, r.Lent
	if err := p.open(visit, made.Scenario, r.By); err != nil {
		return err
	}
	for _, k := range p.kinds {
		if k.Suits != nil && k.Suits(&made.Scenario) {
			p.tab = k.Name
		}
	}
	p.Notify(made.Report())
	return nil
}

func (p *player) openScenario(s scenario.Scenario) error {
	return p.open(document.VisitOf(scenario.Moment{Scenario: s}), s, wire.ByUser)
}

func (p *player) openEmpty(r wire.OpenEmpty) error {
	s := scenario.New()
	s.World.Size, s.Notes = []float64{r.Width, 0.6 * r.Width}, "An empty scene. Pick a tool, and click or drag on the ground."
	// People need hours to get anywhere.
	if r.Width >= 1000 {
		s.World.DT, s.World.Rate, s.World.Clock, s.Radio.Range = 10, 1440, 7*3600, 50
	}
	return p.openScenario(s)
}

// openOriginal starts another piece of work, so that the changed one stays in the user's list.
func (p *player) openOriginal(wire.OpenOriginal) error {
	if p.doc.Lesson != "" {
		return p.goToStep(wire.GoToStep{Step: p.doc.Step})
	}
	s, err := p.doc.Opened.Scenario()
	if err != nil {
		return err
	}
	visit := document.VisitOf(scenario.Moment{Scenario: s})
	visit.Gallery, visit.Address, visit.Imported, visit.Lent = p.doc.Gallery, p.doc.Address, p.doc.Imported, p.doc.Lent
	visit.Author = p.doc.Author && s.Challenge != nil && s.Challenge.HasSecrets()
	return p.open(visit, s, wire.ByUser)
}

// open replaces the run only once the new one, of which s is the scenario, stands at its tick.
func (p *player) open(visit document.Visit, s scenario.Scenario, by wire.Opener) error {
	const mostUnpacked = 2 * mostLinkedState // a state from outside costs work before anything is known of it
	if p.doc.Piece == "" && visit.Gallery == "" {
		p.show() // this may take long, and the page has nothing to show meanwhile
	}
	if err := new(render.Overlays).TurnOn(s.Show); err != nil {
		return err
	}
	checkpoint := visit.Checkpoint
	if len(checkpoint.State) > mostUnpacked {
		checkpoint.State = nil
	}
	fresh, err := p.resumed(visit.Run, s, claim{checkpoint, linkReplayed})
	if err == nil {
		err = p.playTo(fresh, visit.Place.Tick)
	}
	if err != nil {
		return err
	} else if !p.uncancelled() { // a cancel may have come while the world was built
		return wire.ErrCancelled
	}
	left := p.place()
	p.replaceRun(fresh)
	p.commit(visit.Document, document.Open, left, 0, by)
	p.clearDesk()
	_ = p.view.Show.TurnOn(s.Show) // checked above
	p.adoptLook(visit.Place.Look)
	p.lookAtStep()
	if checkpoint.Hash != "" && checkpoint.Hash != p.World().Hash() {
		p.Notify(linkDiffers)
	} else if visit.Checkpoint.State != nil && fresh.claim == nil && checkpoint.Tick > 0 {
		p.Notify(linkReplayed)
	} else if notice := s.Notice(fresh.timeline); notice != "" {
		p.Notify(notice)
	}
	return nil
}

// resumed builds a run at the claim's tick if its state will serve, and else at tick 0.
func (p *player) resumed(text document.Run, s scenario.Scenario, c claim) (*run, error) {
	r, err := p.buildRead(text, s)
	if err != nil || len(c.State) == 0 || c.Tick == 0 {
		return r, err
	}
	start := r.timeline.Fork()
	if r.timeline.Resume(c.Tick, c.State, c.Hash) == nil {
		r.twin, r.claim = &track{timeline: start}, &c
	} else {
		r.timeline = start
	}
	return r, nil
}

// replaceRun puts another in the place of the open one.
func (p *player) replaceRun(other *run) {
	const mostRetired = 2 // each keeps a whole world alive
	p.pacer.pause()
	if other == p.run {
		return
	}
	p.retired = slices.DeleteFunc(p.retired, func(r *run) bool { return r == other })
	if old := p.run; old.claim == nil {
		old.timeline.Forget(0)
		old.twin = nil
		p.retired = append(p.retired, old)
	}
	p.retired = slices.Delete(p.retired, 0, max(len(p.retired)-mostRetired, 0))
	p.run, p.news.announced = other, -1
}

// clearDesk forgets all that was chosen in the panels and on the map.
func (p *player) clearDesk() {
	p.kinds, p.used, p.tab, p.plot, p.pins, p.following = kinds.New(p.desk), 0, "", "", nil, false
	p.closeStepper()
	p.studio = code.New(p.desk, studioPlayer{p})
	p.view.Pane = 0
	p.view.Camera, p.view.Selected, p.view.Chosen, p.view.Sketch = render.Camera{}, "", nil, nil
	// These take up or hide much of the map, so unlike other overlays they do not go on to the next scene.
	p.view.Show.Tree, p.view.Show.Knowledge, p.view.ChaseAids = false, false, render.ChaseAids{}
}

// load follows the page to its document: after an Undo, a Back or a reload, or in a new worker.
func (p *player) load(r wire.Load) error {
	next, err := p.doc.Patched(r.Patch)
	if err != nil {
		return err
	}
	checkpoint := r.Checkpoint
	if checkpoint.Tick > r.Place.Tick {
		checkpoint = document.Checkpoint{}
	}
	found, err := p.runOf(next.Run, r.Place.Tick, checkpoint)
	if err != nil {
		// The page goes on from its document, so this one's must be the same. It can be saved and mended.
		found, _ = p.build(document.Run{}) // an empty scene
	}
	if next.Piece != p.doc.Piece {
		p.clearDesk()
	}
	p.replaceRun(found)
	p.run.record.cut(next.End)
	p.doc, p.driving = next, false
	p.adoptLook(r.Place.Look)
	if err != nil {
		return err
	}
	if err := p.passThrough(checkpoint, r.Place.Tick); err != nil {
		return err
	}
	if checkpoint.Rivals != nil {
		p.rivals = rivals{} // any with the same text may be far from this tick
		p.catchRivalsUp(checkpoint.Rivals...)
	}
	return nil
}

// passThrough goes to a tick, and says so if the run differs from a checkpoint on the way.
func (p *player) passThrough(checkpoint document.Checkpoint, tick int) error {
	if checkpoint.Hash != "" && p.run.tick() <= checkpoint.Tick {
		if err := p.goTo(checkpoint.Tick); err != nil {
			return err
		}
		if p.World().Hash() != checkpoint.Hash {
			p.Notify(workDiffers)
		}
	}
	return p.goTo(tick)
}

// runOf returns a run with the text, which has the least way to go to a tick.
func (p *player) runOf(text document.Run, tick int, checkpoint document.Checkpoint) (*run, error) {
	held := append([]*run{p.run}, p.retired...)
	i := slices.IndexFunc(held, func(r *run) bool { return r.text == text && r.tick() == tick })
	if i < 0 && len(checkpoint.State) == 0 {
		i = slices.IndexFunc(held, func(r *run) bool { return r.text.Scene == text.Scene })
	}
	if i >= 0 {
		return held[i], p.become(held[i], text)
	}
	s, err := text.Scenario()
	if err != nil {
		return nil, err
	}
	return p.resumed(text, s, claim{checkpoint, workDiffers})
}
