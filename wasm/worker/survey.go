package worker

import (
	"bytes"
	"cmp"
	"errors"
	"time"

	"github.com/motionyard/motionyard/wasm/document"
	"github.com/motionyard/motionyard/wasm/wire"
)

// The survey is the work that the player does when it has nothing else to do: it plays
// the ticks of the document that this worker has not seen. After a link from here, a
// reload or an Undo, that fills in the plot, the events and the grey run. It also
// proves the state that a run was resumed from.

// claim is a state that came from outside, and what to say if a replay gives another hash.
type claim struct {
	document.Checkpoint
	notice string
}

// greyRun is what has been seen of the document's Grey.
type greyRun struct {
	text   document.Run
	record record
	track  *track // while it is being played
}

// survey does a little of that, and reports whether there was any left.
func (p *player) survey() bool {
	const redrawEvery = 250 * time.Millisecond
	if !p.surveyRuns(p.uninterrupted) && !p.surveyGrey() {
		return false
	}
	p.changed = p.changed || p.lastBreath-p.shownAt > redrawEvery || p.surveyed()
	p.breathe()
	return true
}

func (p *player) surveyed() bool {
	return p.unproven() == nil && p.run.record.gap() > p.doc.End && p.grey.track == nil
}

// unproven returns a claim that the open run or a rival still rests on, if there is one.
func (p *player) unproven() *claim {
	found := p.run.claim
	for _, r := range p.rivals.runs {
		found = cmp.Or(found, r.claim)
	}
	return found
}

// surveyRuns goes on with the open run, and with rivals that were resumed. Other rivals have seen all their past.
func (p *player) surveyRuns(proceed func() bool) (needed bool) {
	needed = p.surveyRun(p.run, proceed)
	for _, r := range p.rivals.runs {
		if r.claim != nil {
			needed = p.surveyRun(r, proceed)
		}
	}
	return needed
}

// surveyRun steps a run's twin once, unless the run is proven and has been seen to its end.
func (p *player) surveyRun(r *run, proceed func() bool) (needed bool) {
	gap := r.record.gap()
	if r.claim == nil && gap > p.doc.End {
		return false
	}
	if r.twin == nil {
		r.twin, r.twinStale = &track{timeline: r.timeline.Fork()}, false
	}
	r.updateTwin()
	if r.claim == nil {
		r.twin.timeline.Approach(gap - 1)
	}
	p.stepTrack(r.twin, &r.record, proceed)
	if r.claim != nil && r.twin.timeline.World().Tick() == r.claim.Tick {
		p.judgeClaim(r)
	}
	return true
}

// judgeClaim compares whole states, since the hash leaves out what can be worked out again.
func (p *player) judgeClaim(r *run) {
	now := p.run.tick()
	if bytes.Equal(r.twin.timeline.State(), r.claim.State) {
		if r.tick() == r.claim.Tick {
			r.renderer, r.twin.renderer = r.twin.renderer, r.renderer // which has the trails
		}
		r.claim, p.changed = nil, true
		return
	}
	if r.twin.timeline.World().Hash() != r.claim.Hash {
		p.Notify(r.claim.notice)
	}
	r.changeTracks()
	p.catchUp(now)
}

// catchUp brings a world that has replaced a false one to the tick that the user was at.
func (p *player) catchUp(tick int) {
	// Requests must wait, as they do behind any other that changes the world.
	p.answering, p.cancelled = append(p.answering, wire.Packet{}), false
	p.run.approach(tick)
	_ = p.playTo(p.run, tick) // after a cancel it stays where it has got to
	p.catchRivalsUp()
	p.answering = p.answering[:len(p.answering)-1]
	p.changed, p.previewed, p.news.layout.stale = true, false, true
}

var errFalseState = errors.New("the state that this run was opened from is damaged, so it has been replayed; try that again")

// survivePanic is deferred. A forged state can hold anything, so until it has been
// proven a panic is put down to it. Any other is a bug, and ends the worker.
func (p *player) survivePanic() {
	claimed := p.unproven()
	if claimed == nil || recover() == nil {
		return
	}
	now, unanswered := p.news.tick, p.answering
	if claimed == p.run.claim {
		now = max(now, claimed.Tick)
	}
	honest, err := p.build(p.doc.Run)
	if err != nil {
		panic(err) // it has been built before
	}
	p.run, p.rivals, p.answering = honest, rivals{}, nil
	p.Notify(claimed.notice)
	p.catchUp(now)
	p.show()
	for _, request := range unanswered {
		p.reply(request, wire.Packet{}, errFalseState)
	}
}

// finishSurvey is for a request that needs all that has happened in the open run.
func (p *player) finishSurvey() error {
	defer p.endProgress()
	proceed := p.reporting(func() int { return p.run.record.gap() }, p.doc.End)
	for p.surveyRuns(proceed) {
		if !proceed() {
			return wire.ErrCancelled
		}
	}
	return nil
}

func (p *player) surveyGrey() (needed bool) {
	g := &p.grey
	if p.doc.GreyEnd == 0 || g.text == p.doc.Grey && g.record.gap() > p.doc.GreyEnd {
		g.track = nil
		return false
	}
	if g.text != p.doc.Grey || g.track == nil {
		r, err := p.build(p.doc.Grey)
		if err != nil {
			p.doc.GreyEnd = 0 // it is only a picture
			return true
		}
		*g = greyRun{text: r.text, record: r.record, track: &r.track}
	}
	p.stepTrack(g.track, &g.record, p.uninterrupted)
	return true
}
