package worker

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/wasm/wire"
)

// news is what the page has been told, and what it is still to be told.
type news struct {
	notice, remark string
	file           *wire.Download
	tick           int
	announced      int // the tick of the last event that was
	marks          []int
	lookStale      bool
	layout         layoutCache
	console        consoleCache
	last           wire.Status // without what is told only once
	lastsUntil     time.Duration
	driven         string // the revision that the last key press of a driver made
}

// layoutCache spares both sides the work of a layout that has not changed.
type layoutCache struct {
	stale bool
	made  time.Duration
	sent  []byte
}

// status repeats the last one's readings while a large world plays, since counting up its agents
// for every frame would leave no time to move them. Any request that the user can see ends that.
func (p *player) status() wire.Status {
	const (
		longest      = 200 * time.Millisecond
		timesItsCost = 15
	)
	began, last := p.host.Now(), &p.news.last
	unchanged := last.Revision == p.doc.Revision && !p.news.lookStale && !p.news.layout.stale
	if p.pacer.playing && last.Playing && last.Debug == nil && unchanged && began < p.news.lastsUntil {
		last.Tick, last.Time, last.End = p.World().Tick(), p.World().Time(), max(last.End, p.World().Tick())
		return *last
	}
	s, selected, itsPanels := p.freshStatus()
	p.news.lastsUntil = began + min(longest, timesItsCost*(p.host.Now()-began))
	*last = s
	last.Notice, last.Remark, last.Warning, last.Event, last.File, last.Marks = "", "", "", "", nil, nil
	p.layoutStatus(&s, selected, itsPanels)
	if p.news.lookStale {
		s.Look, p.news.lookStale = p.look(), false
	}
	p.news.notice, p.news.remark, p.news.file, p.news.tick = "", "", nil, s.Tick
	return s
}

func (p *player) freshStatus() (_ wire.Status, selected string, itsPanels []wire.Panel) {
	world := p.World()
	s := wire.Status{
		Revision: p.doc.Revision, Playing: p.pacer.playing, Tick: world.Tick(), Time: world.Time(), Achieved: p.pacer.shortfall(),
		Progress: p.progress, Notice: p.news.notice, Remark: p.news.remark, File: p.news.file, Coming: p.run.timeline.Coming(),
	}
	if !slices.ContainsFunc(p.shownRuns(), func(r *run) bool { return r.timeline.World().Has(p.view.Selected) }) {
		p.view.Selected = ""
	}
	id, one := p.inspect()
	if one.Reason != "" {
		s.Why = schema.Shorten(id) + ": " + strings.ToLower(one.Reason[:1]) + one.Reason[1:] + "."
	}
	p.timelineStatus(&s)
	metrics, shown := p.desk.World().Metrics(), p.shownKind()
	shown.Status(&s, metrics)
	for _, k := range p.usedKinds() {
		if k != shown {
			k.Status(&s, metrics)
		}
	}
	s.Readings = append(s.Readings, one.Readings...)
	p.stepperStatus(&s)
	p.scriptStatus(&s, id)
	if pinned := p.pinsReading(s.Readings); pinned.Rows != nil {
		s.Readings = append(s.Readings, pinned)
	}
	if !s.Playing && !s.Explaining && !slices.ContainsFunc(p.shownRuns(), func(r *run) bool { return p.ending(r.timeline.World()) == "" }) {
		if s.Ending = p.ending(p.desk.World()); p.rivals.runs != nil {
			s.Ending = "All the runs have ended"
		}
	}
	p.lessonStatus(&s)
	s.CanFollow, s.Following, s.Zoomed = p.view.Selected != "" || len(p.view.Chosen) > 0, p.following, p.view.Camera != render.Camera{}
	return s, id, one.Panels
}

// layoutStatus adds the layout if it has changed. Recorded commands change settings
// too, so while they play it is looked at again now and then.
func (p *player) layoutStatus(s *wire.Status, selected string, itsPanels []wire.Panel) {
	const lookEvery = 200 * time.Millisecond
	cache, now := &p.news.layout, p.host.Now()
	if !cache.stale && s.Playing && now-cache.made <= lookEvery {
		return
	}
	layout := p.makeLayout(itsPanels, s.Readings)
	layout.Selected = selected
	p.keepToStep(&layout)
	if !s.Playing || s.Tick == 0 {
		s.Description = p.description()
	}
	encoded := wire.Pack(layout).JSON
	// After a request it is sent even if unchanged, to put a refused control back.
	if cache.stale || !bytes.Equal(encoded, cache.sent) {
		s.Layout = &layout
	}
	*cache = layoutCache{made: now, sent: encoded}
}
