package worker

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/scenario/gallery"
	"github.com/motionyard/motionyard/wasm/document"
	"github.com/motionyard/motionyard/wasm/wire"
	"github.com/motionyard/motionyard/wasm/worker/desk"
)

// The clock is read at least once in each step, so its time counts them.
func TestEverySceneComesBackWithoutAReplayAndThenFillsInItsPast(t *testing.T) {
	const ticks = 400
	for _, name := range gallery.Names() {
		p := newFakePage(t, name)
		p.step(ticks)
		want, table, link, visit := p.state().Hash, p.table(), p.linkFromHere(), p.stored(true)
		// A link holds no state of the runs that are shown side by side, so they are played again.
		s, _ := gallery.Load(name)
		quick := s.Compare == nil
		student := newBlankPage(t)
		student.cost = 1
		if student.must(wire.Open{Text: link}); quick && student.answeredAt >= ticks || student.state().Hash != want || student.notice != "" {
			t.Errorf("%s: the link opens after %d looks at the clock; %q", name, student.answeredAt, student.notice)
		}
		if student.table() != table {
			t.Errorf("%s: the student's plot differs", name)
		}
		again, back := newBlankPage(t), time.Duration(0)
		again.cost = 1
		again.await(func(done func(error)) { again.session.Restore(visit, func(err error) { back = again.now; done(err) }) })
		if back >= ticks || again.state().Hash != want || again.table() != table {
			t.Errorf("%s: a reload takes %d looks at the clock, and gives %+v", name, back, again.state())
		}
	}
}

func (p *fakePage) shownHashes() (hashes []string) {
	for _, r := range p.worker.player.shownRuns() {
		hashes = append(hashes, r.timeline.World().Hash())
	}
	return hashes
}

// shownPlots returns the samples of each run on show, up to its present tick.
func (p *fakePage) shownPlots() (plots [][]desk.Sample) {
	for _, r := range p.worker.player.shownRuns() {
		plots = append(plots, r.record.samples[:samplesUpTo(r.record.samples, r.tick())])
	}
	return plots
}

// restoredInAHurry returns a new page, which has had no time to prove the visit's states.
func restoredInAHurry(t *testing.T, visit document.Visit) *fakePage {
	p, back := newBlankPage(t), false
	p.cost = time.Millisecond
	p.session.Restore(visit, func(error) { back = true })
	for !back {
		p.turn()
	}
	return p
}

func TestReloadedRivalsTakeEditsAndSeeksAsIfTheyHadBeenPlayed(t *testing.T) {
	for seed := range 20 {
		played, random := newFakePage(t, "chase-horizon"), geom.NewRand(int64(seed), "rivals")
		played.step(300)
		p := restoredInAHurry(t, played.stored(true))
		if p.worker.player.rivals.runs[0].claim == nil {
			t.Fatal("the states are proven already, so this tests nothing")
		}
		for range 5 {
			requests := []any{wire.Seek{Tick: random.Int(320)}, wire.Seek{Tick: 300}, wire.Step{Ticks: 9}, wire.SetControl{Key: "chasers.speed", Value: 1 + random.Int(3)}}
			request := requests[random.Int(len(requests))]
			p.hurry(request)
			if played.must(request); !slices.Equal(p.shownHashes(), played.shownHashes()) {
				t.Fatalf("seed %d: they differ after %+v", seed, request)
			}
		}
		if p.settle(); !reflect.DeepEqual(p.shownPlots(), played.shownPlots()) || p.notice != played.notice {
			t.Fatalf("seed %d: the plots differ, or the notice %q", seed, p.notice)
		}
	}
}

func TestARivalWithAWrongStateIsReplayed(t *testing.T) {
	played := newFakePage(t, "steering-noise")
	played.step(100)
	for name, spoil := range map[string]func(rivals []document.Checkpoint){
		"another's": func(rivals []document.Checkpoint) { slices.Reverse(rivals) },
		"cut short": func(rivals []document.Checkpoint) { rivals[1].State = rivals[1].State[:40] },
		"missing":   func(rivals []document.Checkpoint) { rivals[0].State = nil },
	} {
		visit := played.stored(true)
		spoil(visit.Checkpoint.Rivals)
		p := restoredInAHurry(t, visit)
		if p.settle(); !slices.Equal(p.shownHashes(), played.shownHashes()) || !reflect.DeepEqual(p.shownPlots(), played.shownPlots()) {
			t.Errorf("%s: the runs differ; told %q", name, p.notice)
		}
	}
}

func TestOtherComparedValuesAreKeptInPlaceOfTheOld(t *testing.T) {
	p := newFakePage(t, "steering-noise")
	p.step(100)
	p.stored(true)
	p.must(wire.SetControl{Key: "compare.values", Value: "1, 2, 3"})
	var kept []string
	for _, rival := range p.stored(true).Checkpoint.Rivals {
		kept = append(kept, rival.Hash)
	}
	if len(kept) != 3 || !slices.Equal(kept, p.shownHashes()) {
		t.Errorf("kept %v beside %v", kept, p.shownHashes())
	}
}

func TestALinkFromHereKnowsItsEventsEvenBeforeTheSurveyEnds(t *testing.T) {
	p := newFakePage(t, "handpass")
	p.step(4000)
	student := newBlankPage(t)
	student.cost = time.Millisecond
	student.hurry(wire.Open{Text: p.linkFromHere()})
	p.must(wire.Jump{Back: true})
	if answer := student.hurry(wire.Jump{Back: true}); answer.Error != "" || student.status.Tick != p.status.Tick || student.status.Event != p.status.Event {
		t.Errorf("the student is at tick %d, told %q; %s", student.status.Tick, student.status.Event, answer.Error)
	}
}

func TestEditsAndSeeksDuringTheSurveyGiveTheRunOfTheFile(t *testing.T) {
	teacher := newFakePage(t, "chase-trap")
	teacher.step(300)
	link := teacher.linkFromHere()
	for seed := range 40 {
		p, random := newBlankPage(t), geom.NewRand(int64(seed), "hurry")
		p.cost = time.Millisecond
		p.hurry(wire.Open{Text: link})
		for range 5 {
			requests := []any{wire.Seek{Tick: random.Int(320)}, wire.Seek{Tick: 300}, wire.Step{Ticks: 9}, wire.SetControl{Key: "chasers.speed", Value: 1 + random.Int(3)}}
			p.hurry(requests[random.Int(len(requests))])
		}
		table := p.table()
		if p.state().Hash != p.replayed(p.status.Tick).World().Hash() || strings.Contains(p.notice, "damaged") || p.reloaded(false).table() != table {
			t.Fatalf("seed %d: at tick %d, told %q", seed, p.status.Tick, p.notice)
		}
	}
}

// forged returns a link with a changed state, and the hash that goes with that, if it can be resumed from.
func forged(moment scenario.Moment, change func(state []byte)) (link string, believed bool) {
	moment.State = slices.Clone(moment.State)
	change(moment.State)
	probe, _ := moment.Scenario.Start()
	func() {
		defer func() { _ = recover() }() // a state can be too broken even to hash
		_ = probe.Resume(moment.Tick, moment.State, "")
		moment.Hash = probe.World().Hash()
	}()
	link, _ = moment.Link("")
	again, _ := moment.Scenario.Start()
	return link, again.Resume(moment.Tick, moment.State, moment.Hash) == nil
}

func TestAForgedStateGivesWayToTheTrueOne(t *testing.T) {
	p := newFakePage(t, "town")
	p.step(300)
	moment, err := scenario.ParseLink(p.linkFromHere())
	if err != nil {
		t.Fatal(err)
	}
	p.step(120)
	want, random, believed := p.state().Hash, geom.NewRand(1, "forgery"), 0
	for i := range 60 {
		link, ok := forged(moment, func(state []byte) {
			at := 8 * random.Int(len(state)/8)
			binary.LittleEndian.PutUint64(state[at:], binary.LittleEndian.Uint64(state[at:])+1<<random.Int(20))
		})
		if ok {
			believed++
		}
		student := newBlankPage(t)
		student.cost = time.Millisecond
		student.hurry(wire.Open{Text: link})
		student.hurry(wire.Step{Ticks: 120}) // on the false state, which may panic
		student.settle()
		if student.seek(420); student.state().Hash != want {
			t.Fatalf("forgery %d: the student has %+v, and was told %q", i, student.state(), student.notice)
		}
		student.worker.kill()
	}
	if believed < 20 {
		t.Errorf("only %d forgeries got past the first checks, so this tests little", believed)
	}
}

func TestAPanicOnAnUnprovenStateIsSurvivedAndAnyOtherIsNot(t *testing.T) {
	p := newFakePage(t, "chase")
	p.step(200)
	student := newBlankPage(t)
	student.cost = time.Millisecond
	student.hurry(wire.Open{Text: p.linkFromHere()})
	// An unknown request stands in for a state that makes a step panic.
	if answer := student.ask(struct{}{}); answer.Error != errFalseState.Error() || student.state().Hash != p.state().Hash {
		t.Errorf("answered %q, at %+v", answer.Error, student.state())
	}
	defer func() {
		if recover() == nil {
			t.Error("a bug was hidden")
		}
	}()
	honest := newPlayer(nil)
	honest.queue = []wire.Packet{{Kind: "NoSuchRequest"}}
	honest.work()
}

func TestARecordIsTheSameInWhateverOrderTicksAreSeen(t *testing.T) {
	for seed := range 200 {
		var r record
		random, seen := geom.NewRand(int64(seed), "order"), map[int]bool{}
		for range 60 {
			tick := random.Int(25)
			if random.Int(20) == 0 {
				r.cut(tick)
				for later := tick + 1; later < 25; later++ {
					seen[later] = false
				}
				continue
			}
			if r.see(tick) == seen[tick] {
				t.Fatalf("seed %d: tick %d in %v", seed, tick, r.seen)
			}
			seen[tick] = true
			gap := 0
			for seen[gap] {
				gap++
			}
			if r.gap() != gap {
				t.Fatalf("seed %d: the gap in %v is at %d", seed, r.seen, gap)
			}
		}
	}
}
