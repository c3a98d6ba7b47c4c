package worker

import (
	"strings"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/wasm/document"
	"github.com/motionyard/motionyard/wasm/wire"
)

// run is a document.Run, built and under way.
type run struct {
	text  document.Run
	scene scenario.Scenario // its commands are the timeline's
	track
	record  record
	written *written // see Written

	// twin plays, in the background, the ticks that the record lacks. Its keyframes serve seeking too.
	twin      *track
	twinStale bool   // its commands are out of date
	claim     *claim // the state that the run was resumed from, until the twin has got there
}

// track is one world on its way through a run.
type track struct {
	timeline *engine.Timeline
	renderer render.Renderer
	recorder Recorder
}

func (p *player) newRun(text document.Run, s scenario.Scenario, timeline *engine.Timeline) *run {
	s.Commands = nil
	r := &run{text: text, scene: s, track: track{timeline: timeline}}
	r.record.observe(timeline.World(), p.kinds)
	return r
}

// build returns a run at tick 0.
func (p *player) build(text document.Run) (*run, error) {
	s, err := text.Scenario()
	if err != nil {
		return nil, err
	}
	return p.buildRead(text, s)
}

// buildRead is build for a caller who has read the text.
func (p *player) buildRead(text document.Run, s scenario.Scenario) (*run, error) {
	timeline, err := s.Start()
	if err != nil {
		return nil, err
	}
	return p.newRun(text, s, timeline), nil
}

func (r *run) tick() int { return r.timeline.World().Tick() }

// scenario returns the run so far, and all that is still to come.
func (r *run) scenario() scenario.Scenario {
	s := r.scene
	s.Title, s.Notes, s.Commands = r.text.Title, r.text.Notes, r.timeline.Commands()
	return s
}

// comingText returns the lines of the commands that are still to play.
func (r *run) comingText() string {
	start := len(r.text.Commands)
	for range r.timeline.Coming() {
		start = strings.LastIndexByte(r.text.Commands[:start-1], '\n') + 1
	}
	return r.text.Commands[start:]
}

// step runs a tick of a run, unless proceed stops the search that it begins with.
func (p *player) step(r *run, proceed func() bool) bool {
	if !p.stepTrack(&r.track, &r.record, proceed) {
		return false
	}
	if r == p.run {
		p.doc.End = max(p.doc.End, r.tick())
	}
	return true
}

func (p *player) stepTrack(t *track, into *record, proceed func() bool) bool {
	world, began := t.timeline.World(), p.host.Now()
	if world.Chase().TicksToDecision() == 0 && !world.Think(proceed) {
		return false
	}
	t.timeline.Step()
	t.renderer.Observe(world)
	into.observe(world, p.kinds)
	t.recorder.Stepped(t.timeline, max(1, len(p.rivals.runs)), began, p.host.Now)
	return true
}

// playTo steps a run to a tick, reporting progress and heeding a cancel.
func (p *player) playTo(r *run, tick int) error {
	defer p.endProgress()
	proceed := p.reporting(r.tick, tick)
	for r.tick() < tick {
		if !proceed() || !p.step(r, proceed) {
			return wire.ErrCancelled
		}
	}
	return nil
}

// reporting returns a function like uncancelled, which also shows how far some work has got towards a tick.
func (p *player) reporting(reached func() int, goal int) func() bool {
	start, told := reached(), p.host.Now()
	return func() bool {
		// A short wait needs no progress bar.
		if now := p.host.Now(); now-told > mostBacklog {
			told, p.progress = now, float64(max(reached()-start, 0)+1)/float64(max(goal-start, 0)+1)
			p.host.Post(wire.Pack(wire.Progress{Share: p.progress}))
		}
		return p.uncancelled()
	}
}

// endProgress has the next frame take the bar away.
func (p *player) endProgress() { p.changed, p.progress = p.changed || p.progress > 0, 0 }

// approach goes to the latest moment up to a tick that needs no playing. It reports whether that was a jump.
func (r *run) approach(tick int) (jumped bool) {
	if r.twin != nil {
		r.updateTwin()
		if r.twin.timeline.Nearest(tick) > r.timeline.Nearest(tick) {
			r.changeTracks()
			jumped = true
		}
	}
	if r.timeline.Approach(tick) {
		r.renderer, r.recorder.unkept, jumped = render.Renderer{}, 0, true
	}
	return jumped
}

// changeTracks goes on with the twin. A world that rests on an unproven state is then thrown away.
func (r *run) changeTracks() {
	r.track, *r.twin = *r.twin, r.track
	if r.claim != nil {
		r.timeline.Revert(r.twin.timeline.Commands())
		r.record.cut(r.claim.Tick)
		r.twin, r.claim = nil, nil
	}
}

// updateTwin leaves one that is proving a state alone, as that belongs to the commands of its time.
func (r *run) updateTwin() {
	if r.twinStale && r.claim == nil {
		r.twin.timeline.Revert(r.timeline.Commands())
		r.twinStale = false
	}
}

// branch forgets what was played after a tick, since the run now goes another way.
func (r *run) branch(tick int) {
	r.record.cut(tick)
	r.twinStale = true
	if r.claim != nil && tick < r.claim.Tick {
		r.claim = nil // the timeline has dropped that moment too
	}
}

// become gives the run the commands of a text with the same scene. It goes back to
// before the first difference, if that has passed.
func (p *player) become(r *run, text document.Run) error {
	if text.Commands != r.text.Commands {
		commands, err := text.CommandsAfter(r.text, r.timeline.Commands())
		if err != nil {
			return err
		}
		before := r.tick()
		differs := r.timeline.Revert(commands)
		r.branch(differs - 1)
		if differs <= before {
			r.renderer = render.Renderer{}
		}
		if r.tick() == 0 {
			r.record.observe(r.timeline.World(), p.kinds)
		}
	}
	r.text = text
	return nil
}
