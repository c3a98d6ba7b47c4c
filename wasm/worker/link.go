package worker

import (
	"errors"

	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/wasm/document"
	"github.com/motionyard/motionyard/wasm/wire"
)

// mostLinkedState is the bytes of the largest state that a link is made with.
const mostLinkedState = 500_000

func (p *player) link(r wire.GetLink) (link wire.Link, err error) {
	if r.Lesson && p.lessonStep() != nil {
		return p.lessonLink()
	}
	moment := scenario.Moment{Scenario: p.run.scenario(), Tick: p.run.tick(), Hash: p.World().Hash(), View: p.linkedView()}
	if r.FromHere {
		moment.State = p.run.timeline.State()
	}
	if len(moment.State) > mostLinkedState {
		return link, errors.New("this world is too large for a link to hold its state")
	}
	link.People, link.Places = moment.Scenario.Personal()
	link.Withheld, link.Restarts = p.withheld()
	link.Fragment, err = moment.Link("")
	return link, err
}

func (p *player) checkpoint(wire.GetCheckpoint) (wire.Checkpoint, error) {
	of := func(r *run) document.Checkpoint {
		return document.Checkpoint{Tick: r.tick(), Hash: r.timeline.World().Hash(), State: r.timeline.State()}
	}
	now := of(p.run)
	for _, r := range p.rivals.runs {
		now.Rivals = append(now.Rivals, of(r))
	}
	return wire.Checkpoint{Checkpoint: now}, nil
}
