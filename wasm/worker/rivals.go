package worker

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/chase"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/wasm/document"
)

// rivals are the runs that a scene's compare shows side by side. They follow the open run, which
// is then out of sight: it takes the user's changes, and gives the link and the hash.
type rivals struct {
	of     document.Run // what they were made from, without its title and notes
	runs   []*run
	titles []string
}

// onShow is the player as kinds see it. Its world is the one that the user is looking at.
type onShow struct{ *player }

func (p onShow) World() *engine.World { return p.front().timeline.World() }

func (p onShow) Worlds() (worlds []*engine.World) {
	for _, r := range p.shownRuns() {
		worlds = append(worlds, r.timeline.World())
	}
	return worlds
}

// shownRuns returns the rivals, or else the open run alone.
func (p *player) shownRuns() []*run {
	if p.rivals.runs != nil {
		return p.rivals.runs
	}
	return []*run{p.run}
}

// front returns the run that the panels show and that the pointer is on.
func (p *player) front() *run {
	if p.rivals.runs == nil {
		return p.run
	}
	return p.rivals.runs[min(p.view.Pane, len(p.rivals.runs)-1)]
}

// followRun gives the rivals the open run's scene and commands. If that fails there are none.
// New ones start from the kept states, where those will serve.
func (p *player) followRun(kept []document.Checkpoint) error {
	text, before := document.Run{Scene: p.run.text.Scene, Commands: p.run.text.Commands}, p.rivals
	if p.run.scene.Compare == nil {
		p.rivals = rivals{}
	}
	if p.run.scene.Compare == nil || text == before.of {
		return nil
	}
	p.rivals = rivals{of: text}
	s := p.run.scenario()
	variants, err := s.Variants()
	if err != nil {
		return err
	}
	var runs []*run
	for _, variant := range variants {
		text := document.RunOf(variant)
		var r *run
		switch i := len(runs); {
		case i < len(kept):
			r, err = p.resumed(text, variant, claim{kept[i], workDiffers})
		case i < len(before.runs) && before.runs[i].text.Scene == text.Scene:
			// It keeps all that it has played before the first difference.
			r, err = before.runs[i], p.become(before.runs[i], text)
		default:
			r, err = p.buildRead(text, variant)
		}
		if err != nil {
			return err
		}
		runs = append(runs, r)
	}
	p.rivals.runs = runs
	p.rivals.titles = p.paneTitles(s.Compare)
	return nil
}

// checkRivalsWork refuses a command that would make one rival's searches too long. That run would
// otherwise skip it, and then differ from the others in more than its title says.
func (p *player) checkRivalsWork(c engine.Command) error {
	for i, r := range p.rivals.runs {
		world := r.timeline.World()
		if c.Do != "set" && c.Do != "spawn" || len(slices.Collect(world.Chase().Robots())) == 0 {
			break
		}
		if tooMuch, is := errors.AsType[chase.WorkError](world.Fork().Apply(c)); is {
			return fmt.Errorf("in “%s”, %w", p.rivals.titles[i], tooMuch)
		}
	}
	return nil
}

// levelTick returns a rival's tick at the open run's time. They differ if the length of a tick is compared.
func (p *player) levelTick(r *run) int {
	return int(math.Round(float64(p.run.tick()) * p.World().Settings().DT / r.timeline.World().Settings().DT))
}

func (p *player) rivalsLag() bool {
	return slices.ContainsFunc(p.rivals.runs, func(r *run) bool { return r.tick() != p.levelTick(r) })
}

// levelRivals brings them to the open run's time, unless proceed stops that.
func (p *player) levelRivals(proceed func() bool) bool {
	for _, r := range p.rivals.runs {
		tick := p.levelTick(r)
		if tick != r.tick() && tick != r.tick()+1 {
			r.approach(max(tick-1, 0))
		}
		for r.tick() < tick {
			if r.tick()+1 < tick && !proceed() || !p.step(r, proceed) {
				return false
			}
		}
	}
	return true
}

// catchRivalsUp comes after anything that may have changed the open run.
func (p *player) catchRivalsUp(kept ...document.Checkpoint) {
	if err := p.followRun(kept); err != nil {
		p.Notify("The runs cannot be shown side by side: " + err.Error() + ".")
	}
	if p.rivalsLag() {
		defer p.endProgress()
		last := p.rivals.runs[len(p.rivals.runs)-1]
		if !p.levelRivals(p.reporting(last.tick, p.levelTick(last))) {
			_ = p.goTo(0) // after a cancel; this needs no playing
			p.levelRivals(func() bool { return true })
		}
	}
}

// panesOf takes the runs on show, or copies of them.
func (p *player) panesOf(runs []*run) []render.Pane {
	var panes []render.Pane
	for i, r := range runs {
		pane := render.Pane{Renderer: &r.renderer, World: r.timeline.World()}
		if p.rivals.runs != nil {
			pane.Title, pane.Note = p.rivals.titles[i], p.ending(pane.World)
		}
		panes = append(panes, pane)
	}
	return panes
}
