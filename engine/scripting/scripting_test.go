package scripting_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/people/courier"
	"github.com/motionyard/motionyard/engine/scripting"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/scenario/gallery"
	"github.com/motionyard/motionyard/script"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Each of these has an agent with the id a, that runs the script s.
var scenes = map[string]string{
	"decide": `"robots": [{"id": "a", "at": [2, 5], "brain": "script", "script": "s"}, {"id": "b", "role": "runner", "at": [14, 9], "brain": "still"}]`,
	"steer":  `"units": [{"id": "a", "at": [2, 5], "script": "s"}, {"id": "b", "at": [5, 9], "army": "red"}, {"id": "c", "at": [2, 7]}]`,
	"accelerate": `"roads": {"nodes": {"p": [0, 5], "q": [900, 5]}, "edges": [{"id": "r", "from": "p", "to": "q"}]},
		"cars": [{"id": "a", "route": ["r"], "length": 4, "model": "script", "script": "s"}, {"id": "b", "route": ["r"], "offset": 44, "length": 4, "speed": 0}]`,
	"offer": `"people": [{"id": "p", "connections": ["q"]}, {"id": "q"}, {"id": "r"}], "contacts": [[0, 0.5, "p", "q"], [1, 1.5, "q", "r"], [2, 2.5, "p", "q"]],
		"parcels": [{"id": "a", "from": "p", "to": "r", "protocol": "script", "script": "s"}]`,
}

func hookNamed(name string) *script.Hook {
	return engine.Hooks()[slices.IndexFunc(engine.Hooks(), func(h *script.Hook) bool { return h.Name == name })]
}

// defining returns a script whose body begins on line 2.
func defining(hook, body string) string {
	return fmt.Sprintf("def %s(%s):\n    %s\n", hook, hookNamed(hook).Params, strings.ReplaceAll(body, "\n", "\n    "))
}

func fileOf(fields, source string) []byte {
	return fmt.Appendf(nil, `{"version": 1, %s, "scripts": {"s": %s}}`, fields, must(json.Marshal(source)))
}

// run keeps all that a timeline reports.
type run struct {
	*engine.Timeline
	printed []string
	errors  []sim.Event
}

func start(fields, source string) *run {
	return &run{Timeline: must(must(scenario.Parse(fileOf(fields, source))).Start())}
}

func (r *run) play(seconds float64) *run {
	for end := r.World().Time() + seconds - 1e-9; r.World().Time() < end; {
		r.Step()
		for _, line := range r.World().Scripts().Output().Lines {
			r.printed = append(r.printed, line.Text)
		}
		r.errors = append(r.errors, slices.DeleteFunc(slices.Clone(r.World().Events()), func(e sim.Event) bool { return e.Kind != "error" })...)
	}
	return r
}

func (r *run) agent(id string) sim.Agent {
	for a := range r.World().Agents() {
		if a.ID == id {
			return a
		}
	}
	return sim.Agent{}
}

func TestEachHookIsCalledWhenItShouldBeWithWhatItShouldSee(t *testing.T) {
	for hook, c := range map[string]struct {
		body, first string
		calls       int // in 3 s
	}{
		"decide": {`o = world.opponents[0]
print(me.id, me.role, me.at, round(me.bearing(o), 2), o.role, world.friends, world.near(12), world.size, round(world.walk(me, o), 2), world.path(me, o), world.ray(me, 180))
return "coast"`, "a chaser vec(2.0, 5.0) 18.43 runner [] [] vec(16.67, 11.67) 12.65 [vec(14.0, 9.0)] 2.0", 30},
		"steer":      {"print(world.near(9), world.near(3), world.opponents, world.friends, me.top_speed)\nreturn (0, 0)", `[<unit "c">, <unit "b">] [<unit "c">] [<unit "b">] [<unit "c">] 3.5`, 30},
		"accelerate": {"print(me.role, ahead.gap, ahead.speed, me.time)\nreturn 0", "car 40.0 0.0 0.0", 180},
		"offer":      {`print(parcel.sender, parcel.to, me.id, other.id, me.connections, me.at, me.expected(5), other.shared)` + "\nreturn 'keep'", `p r p q ["q"] None None {}`, 60},
	} {
		r := start(scenes[hook], defining(hook, c.body)).play(3)
		if len(r.printed) != c.calls || r.printed[0] != c.first || r.errors != nil {
			t.Errorf("%s: %d calls, of which the first prints %q; %v", hook, len(r.printed), r.printed[:min(1, len(r.printed))], r.errors)
		}
	}
}

func TestAnAgentDoesWhatItsScriptReturns(t *testing.T) {
	if got := start(scenes["steer"], defining("steer", "return vec(1, -0.5)")).play(2).agent("a").At; math.Abs(got.X-4)+math.Abs(got.Y-4) > 1e-9 {
		t.Errorf("the unit is at %v", got)
	}
	if got := start(scenes["accelerate"], defining("accelerate", "return 1.5")).play(2).agent("a").Velocity.X; math.Abs(got-3) > 1e-6 {
		t.Errorf("the car goes at %v", got)
	}
	if r := start(scenes["accelerate"], defining("accelerate", "return 1e9")).play(20); math.Abs(r.agent("b").At.X-r.agent("a").At.X-4) > 1e-6 {
		t.Errorf("a reckless car is at %v behind %v", r.agent("a").At, r.agent("b").At)
	}
	for answer, want := range map[string][3]float64{"keep": {0, 1, 1}, "hand": {1, 1, 0}, "copy": {1, 3, 2}} {
		m := start(scenes["offer"], defining("offer", "return '"+answer+"'")).play(3).World().Metrics()
		if got := [3]float64{m["parcels.delivered"], m["parcels.copies"], m["parcels.held"]}; got != want {
			t.Errorf("%s: delivered, made and held %v, want %v", answer, got, want)
		}
	}
}

func TestAfterForeseesExactlyWhatTheRobotThenDoes(t *testing.T) {
	r := start(scenes["decide"]+`, "world": {"size": [16, 12], "walls": [[[4, 2], [5, 2], [5, 9]]]}`, defining("decide", `if memory and memory["next"] != (me.at, me.heading, me.speed):
    fail(memory, me.at)
action = random.choice(["forward", "forward", "left", "right", "coast"])
then = me.after(action)
memory["next"] = (then.at, then.heading, then.speed)
if then.speed < me.speed:
    print("wall")
return action`)).play(30)
	if r.errors != nil || len(r.printed) < 5 {
		t.Errorf("%v, after meeting %d walls", r.errors, len(r.printed))
	}
}

func TestMeetRunsOnceForEachPersonOfANewContactAndSharesOnlyWhatIsShared(t *testing.T) {
	source := defining("offer", "return 'keep'") + defining("meet", `print(me.id, other.id, me.time, other.shared, dir(other).count("memory"))
memory["secret"], memory["shared"] = 1, {other.id: me.time}`)
	want := []string{`p q 0.0 {} 0`, `q p 0.0 {} 0`, `q r 1.0 {} 0`, `r q 1.0 {"p": 0.0} 0`, `p q 2.0 {"r": 1.0} 0`, `q p 2.0 {"q": 0.0} 0`}
	for _, dt := range []float64{1.0 / 60, 0.25, 0.4, 10} {
		r := start(scenes["offer"]+fmt.Sprintf(`, "world": {"dt": %v}`, dt), source).play(3)
		if !slices.Equal(r.printed, want) {
			t.Errorf("with ticks of %v s: %q", dt, r.printed)
		}
	}
	r := start(scenes["offer"], defining("offer", "return 'keep'")+defining("meet", "other.shared['mine'] = 1")).play(1)
	if len(r.errors) != 2 || r.errors[0].Line != 4 {
		t.Errorf("writing to another's gives %v", r.errors)
	}
}

func TestAFailureIsOneEventAndTheAgentDoesWhatIsSafe(t *testing.T) {
	for hook, good := range map[string]string{"decide": `"forward"`, "steer": "vec(1, 0)", "accelerate": "1", "offer": `"keep"`} {
		for _, bad := range []string{"return 1 / 0", "return", "return 'hnad'", "return [1]", "return math.inf - math.inf", "return vec(math.inf, 0) * 0", "while True: pass", "memory[0] = me; return " + good} {
			const clock = "time = me.time if hasattr(me, 'time') else %s.time"
			world := map[bool]string{true: "world", false: "me"}[strings.Contains(hookNamed(hook).Params, "world")]
			r := start(scenes[hook], defining(hook, fmt.Sprintf(clock, world)+"\nif time < 0.29: return "+good+"\n"+bad)).play(0.6)
			speed := r.agent("a").Velocity.Len()
			if r.play(0.4); len(r.errors) != 1 || r.errors[0].ID != "a" || r.errors[0].Line != 4 || r.errors[0].Tick != 18 || r.errors[0].Reason == "" {
				t.Errorf("%s, %s: %+v", hook, bad, r.errors)
			}
			if coasts := hook == "decide"; r.agent("a").Velocity.Len() != speed || coasts != (speed > 0) {
				t.Errorf("%s, %s: its speed goes from %v to %v", hook, bad, speed, r.agent("a").Velocity.Len())
			}
		}
	}
}

func TestAWholeFlockThatRunsAwayCostsLittleAndAllReportIt(t *testing.T) {
	const flock = `"world": {"size": [90, 90]}, "fill": [{"count": 500, "unit": {"script": "s"}}]`
	for _, body := range []string{"while True: pass", "while True: print(1)", "memory[1] = memory.get(1, 'a') + 'a' * 90000\nreturn (0, 0)"} {
		r := start(flock, defining("steer", body)).play(10)
		if steps := r.World().Metrics()["scripts.steps"]; len(r.errors) != 500 || steps > 6*script.MaxSteps {
			t.Errorf("%s: %d errors after %v steps", body, len(r.errors), steps)
		}
	}
}

func TestACrowdCannotMakeATickEndlessWithCallsThatEachKeepToTheBudget(t *testing.T) {
	const flock = `"world": {"size": [90, 90]}, "fill": [{"count": 500, "unit": {"script": "s"}}]`
	r := start(flock, defining("steer", "'x' * 5000000\nreturn (0, 0)")).play(3)
	if steps := r.World().Metrics()["scripts.steps"]; len(r.errors) != 500 || !strings.Contains(r.errors[0].Reason, "in one tick") || steps > 7*script.MaxSteps {
		t.Errorf("%d errors after %v steps", len(r.errors), steps)
	}
}

func TestAScriptThatRestsAfterRunningAwayIsNotRunToLookForBreakpoints(t *testing.T) {
	r := start(scenes["decide"], defining("decide", "while True: pass")).play(0.5)
	watch := &scripting.Watch{Script: "s", Breakpoints: []int{2}}
	r.World().Scripts().Follow(watch)
	if r.play(0.5); watch.Seen {
		t.Error("a call that was never made has reached a breakpoint")
	}
}

func TestAScriptRecoversOnceItNoLongerRunsAway(t *testing.T) {
	r := start(scenes["decide"], defining("decide", "while world.time < 1: pass\nreturn 'forward'")).play(8)
	if r.agent("a").At.X < 3 {
		t.Errorf("it is still at %v", r.agent("a").At)
	}
}

func TestRewindingForkingAndDebuggingChangeNothing(t *testing.T) {
	for hook, result := range map[string]string{
		"decide": `random.choice(["forward", "left"])`, "steer": "vec(random(), memory['n'] / 99)", "accelerate": "random()", "offer": `"copy" if memory["n"] > 20 else "keep"`,
	} {
		source := defining(hook, "memory['n'] = memory.get('n', 0) + 1\nprint(memory)\nplot('n', memory['n'])\ndraw.circle((1, 1), random())\nreturn "+result) +
			"def meet(me, other, memory):\n    memory['met'] = memory.get('met', 0) + 1\n"
		straight, winding := start(scenes[hook], source).play(3), start(scenes[hook], source).play(0.25)
		winding.Remember(1)
		winding.World().Think(nil)
		fork, trace := &run{Timeline: winding.Fork()}, &script.Trace{To: 5}
		fork.World().Scripts().Follow(&scripting.Watch{Script: "s", ID: "a", Trace: trace})
		winding.play(2).Seek(16)
		winding.Seek(180)
		want := string(straight.State())
		if fork.play(2.75); string(winding.State()) != want || string(fork.State()) != want || len(trace.Steps) < 6 {
			t.Errorf("%s: the runs differ; %d steps were traced", hook, len(trace.Steps))
		}
		if m := straight.World().Metrics(); m["script.n"] < 20 || m["scripts.errors"] > 0 {
			t.Errorf("%s: %v", hook, m)
		}
	}
}

func TestTheHashHoldsTheCodeAndTheMemoryButNoOutput(t *testing.T) {
	hashAt := func(tick int, body string) string {
		r := start(scenes["decide"], defining("decide", body+"\nreturn 'left'"))
		r.Seek(tick)
		return r.World().Hash()
	}
	if hashAt(0, "pass") == hashAt(0, "x = 1") {
		t.Error("the code is not in it")
	}
	// The two differ only in where the runner was at the first decision, of which the script makes something.
	for body, differs := range map[string]bool{"memory[1] = %s": true, "print(%s)": false, "plot('a', %s)": false, "draw.text(me, %s)": false} {
		hashes := map[string]bool{}
		for _, at := range []string{"[14, 9]", "[13, 9]"} {
			r := start(strings.Replace(scenes["decide"], "[14, 9]", at, 1)+`, "world": {"size": [16, 12]}, "commands": [{"tick": 1, "do": "set", "key": "robots.b.at", "value": [9, 9]}]`,
				defining("decide", fmt.Sprintf(body, "world.opponents[0].at.x")+"\nreturn 'left'"))
			r.Seek(2)
			hashes[r.World().Hash()] = true
		}
		if len(hashes) > 1 != differs {
			t.Errorf("%s gives %d hashes", body, len(hashes))
		}
	}
}

func TestARobotOutOfSightDoesNotAffectAScript(t *testing.T) {
	var seen []string
	for _, at := range []string{"[12, 2]", "[14, 9]"} {
		r := start(`"world": {"size": [16, 12], "walls": [[[8, 0], [9, 0], [9, 12], [8, 12]]]}, "robots": [{"at": [2, 5], "script": "s", "sight": {}}, {"role": "runner", "at": `+at+`}]`,
			defining("decide", "print(world.opponents, world.friends, world.near(99), me.after('forward').at, dir(world), dir(me))\nreturn 'forward'")).play(3)
		seen = append(seen, fmt.Sprint(r.printed, r.World().Metrics()["scripts.steps"]))
	}
	if seen[0] != seen[1] || !strings.HasPrefix(seen[0], "[[] [] [] vec(") {
		t.Errorf("%.200s\n%.200s", seen[0], seen[1])
	}
}

func TestAWrongScriptOrNameIsRefused(t *testing.T) {
	for _, c := range [][3]string{
		{scenes["decide"], "def decide(me, world, memory)\n    pass", "scripts.s: line 1, column 1: This line needs a colon"},
		{scenes["decide"], defining("steer", "pass"), "robots[0].script: s, line 1, column 1: A script for a robot needs a function"},
		{scenes["steer"], "def steer(me): pass", "units[0].script: s, line 1, column 5: The function steer gets 3 arguments"},
		{strings.Replace(scenes["accelerate"], `"script": "s"`, `"script": "S"`, 1), defining("accelerate", "pass"), `cars[0].script: the scene has no script "S"; did you mean "s"?`},
		{scenes["offer"], defining("offer", "pass") + "def meet(me): pass", "parcels[0].script: s, line 3, column 5"},
		{scenes["accelerate"] + `, "commands": [{"do": "set", "key": "cars.a.script", "value": "t"}]`, defining("accelerate", "pass"), `no script "t"`},
	} {
		if _, err := must(scenario.Parse(fileOf(c[0], c[1]))).Start(); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

// twins returns a gallery scene, and the same with a script and some settings.
func twins(name string, seed int64, source string, settings ...any) (builtIn, scripted *run) {
	s := must(gallery.Load(name))
	s.Seed, s.Compare = seed, nil
	builtIn, s.Scripts = &run{Timeline: must(s.Start())}, map[string]string{"s": source}
	for pair := range slices.Chunk(settings, 2) {
		if err := s.Set(pair[0].(string), pair[1]); err != nil {
			panic(err)
		}
	}
	return builtIn, &run{Timeline: must(s.Start())}
}

// furthestApart plays two runs, and returns the most metres between an agent and its twin.
func furthestApart(a, b *run, seconds float64) (most float64) {
	for range 20 {
		a.play(seconds / 20)
		b.play(seconds / 20)
		for agent := range a.World().Agents() {
			most = max(most, agent.At.Sub(b.agent(agent.ID).At).Len())
		}
	}
	return most
}

func TestTheSearchAsCodeDecidesAsTheClassicAndEvadingBrainsDo(t *testing.T) {
	for seed := range int64(12) {
		name, key, index := "chase-classic", "chasers", 0
		if seed%4 == 3 {
			name, key, index = "chase", "runners", 1
		}
		robot := slices.Collect(must(must(gallery.Load(name)).Start()).World().Chase().Robots())[index].Settings
		robot.Depth = 1 + int(seed%3) + 2*int(seed%2)
		source, exists := robot.AsCode()
		builtIn, scripted := twins(name, seed, source, key+".depth", robot.Depth, key+".brain", "script")
		must(builtIn.Send(engine.Command{Do: "set", Key: key + ".depth", Value: robot.Depth}))
		if apart := furthestApart(builtIn, scripted, 8); apart != 0 || !exists || scripted.errors != nil {
			t.Errorf("seed %d: %v m apart; %v", seed, apart, scripted.errors)
		}
	}
}

func TestTheDriverAsCodeDrivesAsIDMDoes(t *testing.T) {
	source, _ := must(gallery.Load("traffic-ring")).Cars[0].AsCode()
	builtIn, scripted := twins("traffic-ring", 1, source, "cars.model", "script")
	if apart := furthestApart(builtIn, scripted, 300); apart > 1e-3 || scripted.World().Metrics()["traffic.queueLength"] == 0 {
		t.Errorf("%v m apart on the ring; %v", apart, scripted.errors)
	}
	// Junctions, signals and sources are left to the driver. Only slowing for a bend differs a little.
	s := must(gallery.Load("traffic"))
	car := s.Fill[slices.IndexFunc(s.Fill, func(f engine.Fill) bool { return f.Car != nil })].Car
	source, _ = car.AsCode()
	builtIn, scripted = twins("traffic", 1, source, "cars.model", "script")
	if apart := furthestApart(builtIn, scripted, 30); apart > 0.05 {
		t.Errorf("%v m apart in town; %v", apart, scripted.errors)
	}
}

func TestTheFlockAsCodeSteersAsItsBehavioursDoAwayFromWalls(t *testing.T) {
	for seed := range 4 {
		const form = `"seed": %d, "world": {"size": [200, 200]}, "fill": [{"count": 60, "from": [85, 85], "to": [115, 115], "unit": {"avoid": false, "acceleration": 9, %s}}]`
		builtIn := start(fmt.Sprintf(form, seed, `"steering": {"separate": {"weight": 2}, "align": {"radius": 5}, "cohere": {"weight": 0.5}}`), "")
		unit, _ := builtIn.World().Units().Unit("unit1")
		source, replaced := unit.AsCode()
		if apart := furthestApart(builtIn, start(fmt.Sprintf(form, seed, `"script": "s"`), source), 5); apart > 1e-6 || len(replaced) != 3 {
			t.Errorf("seed %d: %v m apart", seed, apart)
		}
	}
}

func TestTheEpidemicAsCodeSpreadsAsTheProtocolDoes(t *testing.T) {
	source := courier.EpidemicAsCode
	for seed := range int64(3) {
		s := must(gallery.Load("handpass-campus"))
		s.Seed, s.Scripts, s.Fill[1].Parcel.Protocol = seed, map[string]string{"s": source}, courier.Script
		m := (&run{Timeline: must(s.Start())}).play(20_000).World().Metrics()
		for _, name := range []string{"delivered", "meanDelay", "copies", "held"} {
			if m["parcels.script."+name] != m["parcels.epidemic."+name] || m["parcels.script."+name] == 0 {
				t.Errorf("seed %d, %s: %v against %v", seed, name, m["parcels.script."+name], m["parcels.epidemic."+name])
			}
		}
	}
}

func TestEveryStarterWorks(t *testing.T) {
	for hook, works := range map[string]func(*run) bool{
		"decide":     func(r *run) bool { return r.World().Metrics()["chase.caught"] == 1 },
		"steer":      func(r *run) bool { return r.agent("a").Velocity.Len() > 1 },
		"accelerate": func(r *run) bool { return math.Abs(r.World().Metrics()["script.gap"]-2) < 0.1 },
		"offer":      func(r *run) bool { return r.World().Metrics()["parcels.delivered"] == 1 },
	} {
		fields := cmp.Or(map[string]string{"offer": strings.Replace(scenes[hook], `[2, 2.5, "p", "q"]`, `[2, 2.5, "p", "q"], [3, 4, "q", "r"]`, 1)}[hook], scenes[hook])
		if r := start(fields, hookNamed(hook).Starter).play(25); !works(r) || r.errors != nil {
			t.Errorf("%s: %v, %v", hook, r.World().Metrics(), r.errors)
		}
	}
}

func TestAUnitIsGivenThoseNearItInOrder(t *testing.T) {
	// The first list is read after wider searches. The grid makes many equally far.
	const body = "lists = [world.near(r) for r in [2.5, 6.5, 4.5, 99]]\n[print(o.id) for near in lists for o in near]\nreturn (0, 0)"
	units, at := []string{`{"id": "a", "at": [10, 10], "script": "s"}`}, map[string]geom.Vec2{}
	var ids []string
	for i := range 19 * 19 {
		cell := i * 100 % (19 * 19) // so that their order is not the grid's
		id, offset := fmt.Sprint("u", i), geom.Vec2{X: float64(cell%19 - 9), Y: float64(cell/19 - 9)}
		if offset != (geom.Vec2{}) {
			ids, at[id] = append(ids, id), offset
			units = append(units, fmt.Sprintf(`{"id": %q, "at": [%v, %v], "radius": 0.2}`, id, 10+offset.X, 10+offset.Y))
		}
	}
	slices.SortStableFunc(ids, func(a, b string) int { return cmp.Compare(at[a].Len(), at[b].Len()) })
	r := start(`"world": {"size": [20, 20]}, "units": [`+strings.Join(units, ", ")+"]", defining("steer", body)).play(0.01)
	var want []string
	for _, radius := range []float64{2.5, 6.5, 4.5, 99} {
		want = append(want, slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return at[id].Len() > radius })...)
	}
	if !slices.Equal(r.printed, want) {
		t.Errorf("%v\nwant %v", r.printed, want)
	}
}

func TestAWatchedUnitPaysForItsSearchesAsAnyOther(t *testing.T) {
	var steps [2]float64
	for i, watch := range []*scripting.Watch{nil, {Script: "s", Trace: new(script.Trace)}} {
		r := start(scenes["steer"], defining("steer", "return world.near(9)[0].velocity"))
		r.World().Scripts().Follow(watch)
		steps[i] = r.play(1).World().Metrics()["scripts.steps"]
	}
	if steps[0] != steps[1] || steps[0] == 0 {
		t.Errorf("%v steps, and %v when it is watched", steps[0], steps[1])
	}
}

func TestAHashDoesNotDependOnEarlierOnesWhileScriptedAgentsComeAndGo(t *testing.T) {
	const commands = `, "commands": [{"tick": 10, "do": "spawn", "units": [{"id": "A", "at": [5, 2], "script": "s"}]}, {"tick": 30, "do": "remove", "ids": ["a"]}]`
	source := defining("steer", "memory['at'] = me.at\nreturn (1, 0)")
	hashed := start(scenes["steer"]+commands, source)
	for tick := 1; tick < 40; tick++ {
		fresh := start(scenes["steer"]+commands, source)
		for range tick {
			fresh.Step()
		}
		if hashed.Step(); hashed.World().Hash() != fresh.World().Hash() {
			t.Fatalf("they differ at tick %d", tick)
		}
	}
	if scripts := hashed.World().Scripts(); scripts.HasCalled("s", "a") || !scripts.HasCalled("s", "A") {
		t.Error("the commands had no effect")
	}
}
