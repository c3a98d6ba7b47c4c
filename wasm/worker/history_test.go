package worker

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/wasm/wire"
)

func TestUndoGoesAHundredDeepWhateverTheAction(t *testing.T) {
	p := newFakePage(t, "chase")
	var links []string
	for i := range 105 {
		p.step(1 + i%7)
		links = append(links, p.link())
		if i%3 == 0 {
			p.must(wire.Open{Text: []string{"chase-trap", "traffic-ring"}[i%2]})
		} else {
			p.must(wire.Reset{})
		}
	}
	p = p.reloaded(true)
	for i, want := range slices.Backward(links[5:]) {
		if p.undo(); p.link() != want {
			t.Fatalf("step %d comes back as tick %d of %q", i, p.status.Tick, p.session.Title)
		}
	}
	if p.session.CanUndo() {
		t.Error("Undo grows without a bound")
	}
}

func (p *fakePage) drive() {
	p.t.Helper()
	for _, action := range []string{"forward", "left", "forward", "coast"} {
		p.must(wire.Steer{Action: action})
		p.step(10)
	}
}

func (p *fakePage) count(verb string) (n int) {
	for _, c := range p.scenario().Commands {
		if c.Do == verb {
			n++
		}
	}
	return n
}

func TestAStretchOfDrivingIsOneStepAndASettingAnother(t *testing.T) {
	p := newFakePage(t, "chase-manual")
	p.drive()
	p.set("chasers.depth", 2)
	p.drive()
	for _, want := range [][2]int{{4, 1}, {4, 0}, {0, 0}} {
		if p.undo(); p.count("steer") != want[0] || p.count("set") != want[1] {
			t.Fatalf("%d keys and %d settings are left, want %v", p.count("steer"), p.count("set"), want)
		}
	}
	if p.must(wire.Steer{Action: "coast"}); !p.session.CanRedo() {
		t.Error("a key that was let go after Undo ended Redo")
	}
}

func TestSteeringInThePastKeepsLaterEdits(t *testing.T) {
	p := newFakePage(t, "chase-manual")
	p.drive()
	for i := range 3 {
		p.step(30)
		p.set("chasers.speed", 1+i)
	}
	whole := p.session.Run
	p.seek(20)
	if p.must(wire.Steer{Action: "right"}); p.count("set") != 3 || p.count("steer") != 4 || !strings.Contains(p.notice, "Undo") {
		t.Errorf("%d settings and %d keys are left; %q", p.count("set"), p.count("steer"), p.notice)
	}
	p.undo()
	p.must(wire.TakeOver{})
	if p.undo(); p.session.Run != whole || p.status.End != 130 {
		t.Errorf("Undo gives %d ticks of\n%s", p.status.End, p.session.Commands)
	}
}

func TestUndoAndRedoOfABranchBringBackTheTimelineAndTheGreyRun(t *testing.T) {
	p := newFakePage(t, "chase")
	p.set("plot", "chase.nodes")
	p.step(200)
	p.seek(50)
	plain, table := p.picture(), p.table()
	p.set("chasers.speed", 1)
	branched := p.picture()
	if p.undo(); p.status.End != 200 || p.table() != table || len(p.picture()) >= len(branched) {
		t.Errorf("Undo gives a timeline to %d, and a picture of %d numbers against %d", p.status.End, len(p.picture()), len(plain))
	}
	p.redo()
	redone := p.picture()
	p = p.reloaded(true)
	// Trails, which a replay may draw from another tick, differ by far less than the grey run adds.
	for how, got := range map[string]int{"Redo": len(redone), "a reload": len(p.picture())} {
		if p.status.End != 50 || 2*got < len(plain)+len(branched) {
			t.Errorf("%s gives a timeline to %d and %d numbers; the grey run takes them from %d to %d", how, p.status.End, got, len(plain), len(branched))
		}
	}
}

func TestAWallDrawnEarlierOutlastsALaterOne(t *testing.T) {
	p := newFakePage(t, "formations-doorway")
	p.step(120)
	p.must(drag("wall", geom.Vec2{X: 600, Y: 150}, geom.Vec2{X: 650, Y: 200}))
	p.seek(30)
	p.must(drag("wall", geom.Vec2{X: 600, Y: 400}, geom.Vec2{X: 650, Y: 450}))
	p.must(drag("move", geom.Vec2{X: 620, Y: 420}, geom.Vec2{X: 700, Y: 420}))
	if walls := p.replayed(150).World().Settings().Walls; len(walls) != 4 {
		t.Errorf("the run ends with %v", walls)
	}
}

func TestASettingByHandOverrulesTheLinksLaterOne(t *testing.T) {
	teacher := newFakePage(t, "chase-trap")
	teacher.step(198)
	teacher.set("chasers.depth", 6)
	teacher.step(2)
	for _, at := range []int{0, 100, 200} {
		for _, request := range []any{wire.SetControl{Key: "chasers.depth", Value: 3}, wire.Send{Command: `{"do": "set", "key": "chasers.depth", "value": 3}`}} {
			p := newFakePage(t, teacher.link())
			p.seek(at)
			p.must(request)
			p.must(wire.Reset{})
			if p.step(250); p.control("chasers.depth").Value != 3.0 {
				t.Errorf("set at tick %d by %T, it runs at %v", at, request, p.control("chasers.depth").Value)
			}
		}
	}
}

func TestAScriptGetsTheRunThatItsCommandsGiveInAFile(t *testing.T) {
	commands := []string{
		`{"do": "spawn", "bodies": [{"at": [8.5, 1.5], "radius": 0.2}]}`, `{"do": "spawn", "robots": [{"role": "runner", "at": [4.5, 1.5]}]}`,
		`{"do": "remove", "ids": ["runner"]}`, `{"do": "set", "key": "chasers.speed", "value": 1}`,
		`{"tick": 20, "do": "set", "key": "chasers.depth", "value": 2}`, `{"do": "set", "key": "chasers.depth", "value": 3}`,
	}
	p := newFakePage(t, "chase")
	file := strings.TrimSuffix(p.session.Scene, "}") + `, "commands": [` + strings.Join(commands, ",") + "]}"
	for _, c := range commands {
		p.send(c)
	}
	p.step(40)
	got := p.state()
	p.must(wire.OpenFile{Content: []byte(file)})
	if p.step(40); got.Hash != p.state().Hash {
		t.Errorf("sent, they give %+v; in a file, %+v", got, p.state())
	}
}

func TestResetIsTheSameAfterAReloadAndDropsWhatWasMovedOrOrdered(t *testing.T) {
	for _, reload := range []bool{false, true} {
		p := newFakePage(t, "formations-doorway")
		start := idsAndPlaces(p.replayed(0).World(), true)
		p.step(30)
		p.set("units.speed", 2)
		p.must(drag("select", geom.Vec2{X: 20, Y: 100}, geom.Vec2{X: 300, Y: 290}))
		p.set("order.formation", "wedge")
		first := slices.Collect(p.replayed(30).World().Agents())[0]
		p.must(drag("move", p.pixelOf(first.At.XY()), geom.Vec2{X: 700, Y: 450}))
		if p.count("form") != 1 || p.count("set") != 2 {
			t.Fatalf("the edits are\n%s", p.session.Commands)
		}
		if reload {
			p = p.reloaded(true)
		}
		p.must(wire.Reset{})
		world := p.replayed(0).World()
		shape := slices.Collect(world.Units().Formations())[0].Form.Formation
		if !slices.Equal(idsAndPlaces(world, true), start) || shape == "wedge" || slices.Collect(world.Units().All())[0].Speed != 2 {
			t.Errorf("reloaded %v: it starts again as\n%s", reload, p.scenario().Marshal())
		}
	}
}

func TestResetKeepsARemovalFromTheMapAndBringsAnAgentBack(t *testing.T) {
	const scene = `{"version": 1, "bodies": [{"id": "ball", "at": [25, 5]}], "world": {"size": [30, 20],
		"walls": [[[14, 8], [18, 8], [18, 12], [14, 12]]], "tiles": {"size": 5, "rows": ["......", "......", "......", "#....."]}}}`
	for _, reload := range []bool{false, true} {
		p := newFakePage(t, "chase")
		p.must(wire.OpenFile{Content: []byte(scene)})
		p.step(30)
		p.must(click("remove", p.pixelAt(16, 10)))
		p.must(click("remove", p.pixelAt(2, 2)))
		p.must(click("remove", p.pixelAt(25, 5)))
		if p.count("demolish") != 2 || p.count("remove") != 1 {
			t.Fatalf("the edits are\n%s", p.session.Commands)
		}
		if reload {
			p = p.reloaded(true)
		}
		p.must(wire.Reset{})
		world := p.replayed(60).World()
		if left := world.Settings(); len(left.Walls) > 0 || left.Tiles.Blocks(geom.Vec2{X: 2, Y: 2}) || !world.Has("ball") {
			t.Errorf("reloaded %v: it starts again as\n%s", reload, p.scenario().Marshal())
		}
	}
}

func TestAPersonRemovedBeforeTheRunIsInNoLinkOrFile(t *testing.T) {
	track, err := os.ReadFile("../../test/stress/testdata/samples/tracks.gpx")
	if err != nil {
		t.Fatal(err)
	}
	p := newBlankPage(t)
	p.must(wire.OpenFile{Name: "Ann's walk home.gpx", Content: track})
	named := wire.Unpack[wire.Link](p.must(wire.GetLink{}))
	if !slices.Equal(named.People, []string{"Ann & Bob", "Cy"}) || len(named.Places) == 0 || named.Places[0].Dist(geom.LatLon{Lat: 45.77, Lon: 14.35}) > 500 {
		t.Errorf("Share names %q at %v", named.People, named.Places)
	}
	p.send(`{"do": "remove", "ids": ["Cy"]}`)
	ann := slices.Collect(p.replayed(0).World().Agents())[0]
	p.must(click("remove", p.pixelOf(ann.At.XY())))
	p.must(wire.Reset{})
	link := wire.Unpack[wire.Link](p.must(wire.GetLink{FromHere: true}))
	moment, err := scenario.ParseLink(link.Fragment)
	if err != nil || len(link.People)+len(link.Places) > 0 {
		t.Fatalf("Share names %q at %v; %v", link.People, link.Places, err)
	}
	held := fmt.Sprintf("%s %s %v %s", moment.Scenario.Marshal(), moment.State, moment.View, p.scenario().Marshal())
	for _, secret := range []string{"Ann", "Cy", "45.7", "14.3", "gpx"} {
		if strings.Contains(held, secret) {
			t.Errorf("%q is still in\n%s", secret, moment.Scenario.Marshal())
		}
	}
}

func TestAnEmbedderMayUseOnlyWhatItLoaded(t *testing.T) {
	p := newBlankPage(t)
	refusals := func() (n int) {
		for _, request := range []any{wire.GetLink{}, wire.GetState{}, wire.Step{Ticks: 1}, wire.Seek{}, wire.Send{Command: `{"do": "set", "key": "world.rate", "value": 1}`}} {
			packet := wire.Pack(request)
			packet.Outside = true
			p.session.AskPacked(packet, func(answer wire.Packet) {
				if answer.Error == errNotLent.Error() && answer.JSON == nil {
					n++
				}
			})
		}
		p.settle()
		return n
	}
	lend := func() { p.must(wire.Open{Text: "chase", By: wire.ByScript, Lent: true}) }
	for how, open := range map[string]func(){
		"a file":      func() { p.must(wire.OpenFile{Name: "mine.json", Content: []byte(recordedScene)}) },
		"a link":      func() { p.must(wire.Open{Text: p.link()}) },
		"typed JSON":  func() { p.must(wire.Rewrite{JSON: []byte(recordedScene)}) },
		"kept work":   func() { kept := p.stored(true); p.await(func(done func(error)) { p.session.OpenKept(kept, done) }) },
		"a file, too": func() { p.must(wire.OpenFile{Content: []byte(recordedScene)}); lend(); p.undo(); p = p.reloaded(false) },
	} {
		lend()
		if p.set("chasers.depth", 2); refusals() != 0 {
			t.Fatal("it is refused its own scene, with the student's change")
		}
		if open(); refusals() != 5 {
			t.Errorf("it can use %s", how)
		}
	}
}

func TestAnUndoWaitsForEarlierEditsAndHoldsBackLaterOnes(t *testing.T) {
	p := newFakePage(t, "chase")
	p.step(5)
	ignore := func(error) {}
	p.session.Do(wire.SetControl{Key: "chasers.depth", Value: 2}, ignore)
	p.session.Do(wire.SetControl{Key: "chasers.speed", Value: 1}, ignore)
	p.session.Undo(ignore)
	p.session.Undo(ignore)
	p.session.Redo(ignore)
	p.session.Do(wire.SetControl{Key: "runners.speed", Value: 1}, ignore)
	p.settle()
	var keys []string
	for _, c := range p.scenario().Commands {
		keys = append(keys, c.Key)
	}
	if !slices.Equal(keys, []string{"chasers.depth", "runners.speed"}) || p.state().Hash != p.replayed(5).World().Hash() {
		t.Errorf("the document has %v", keys)
	}
}
