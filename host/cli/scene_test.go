package cli_test

import (
	"strings"
	"testing"
)

// lane has one queue car, which reads no idm settings.
const lane = `{"version": 1, "roads": {"nodes": {"a": [2, 10], "b": [98, 10]}, "edges": [{"id": "ab", "from": "a", "to": "b"}]},
	"cars": [{"id": "c", "route": ["ab"], "length": 4}]}`

func TestAFlagThatCanHaveNoEffectIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "lane.json", lane)
	for args, want := range map[string]string{
		"run chase --ticks 1 --set cars.speed=3":                                                        "chase: --set cars.speed: has no effect, since the scene has no cars",
		"link chase --set radio.range=3":                                                                "chase: --set radio.range: has no effect, since the scene has no people",
		"run chase --ticks 1 --set world.gravity.y=-9":                                                  "has no effect, since the scene has no bodies",
		"run lane.json --ticks 1 --set cars.idm.a=2":                                                    "has no effect on a queue car",
		"run chase --ticks 1 --set runners.depth=2 --set runners.brain=still":                           "runners.depth: has no effect",
		"sweep chase --ticks 1 --vary cars.speed=3,4":                                                   "chase: cars.speed: has no effect, since the scene has no cars",
		"sweep chase --ticks 1 --set cars.speed=3":                                                      "chase: cars.speed: has no effect, since the scene has no cars",
		"sweep lane.json --ticks 1 --vary cars.idm.a=1,2 --vary cars.speed=3,4":                         "has no effect on a queue car",
		"sweep chase --ticks 1 --vary chasers.speed=1,2 --vary robots.speed=3,4":                        "chasers.speed has no effect, since robots.speed then",
		"sweep chase --ticks 90 --vary robots.speed=3,4 --vary chasers.speed=1,2":                       "",
		"run lane.json --ticks 1 --set cars.idm.a=2 --set cars.model=idm":                               "",
		"run lane.json --ticks 1 --set cars.model=idm --set cars.idm.a=2":                               "",
		"sweep lane.json --ticks 1 --set cars.idm.a=2 --vary cars.model=idm,queue":                      "",
		"sweep lane.json --ticks 1 --vary cars.idm.a=1,2 --vary cars.model=queue,idm":                   "",
		"sweep collisions-gas --ticks 0 --vary world.gravity.y=1,2 --vary world.gravity=[0,1],[1,0]":    "world.gravity.y has no effect",
		"sweep chase --ticks 90 --vary chasers.speed=1,2 --vary runners.speed=3,4":                      "",
		"sweep chase --ticks 90 --vary chasers.brain=classic,pathwise --vary robots.brain=still,random": "",
		"run traffic-ring --ticks 1 --set cars.model=queue":                                             "",
	} {
		stdout, stderr, code := run(t, strings.Fields(args)...)
		accepted := code == 0 && stderr == ""
		refused := code == 1 && stdout == "" && strings.Contains(stderr, want) && strings.Count(stderr, "\n") == 1
		if want == "" && !accepted || want != "" && !refused {
			t.Errorf("%s: exit %d, %q", args, code, stderr)
		}
	}
}

func TestAFileOrLinkWithAnIdleSettingOpensWithANotice(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "tuned.json", strings.Replace(lane, `"length": 4`, `"length": 4, "idm": {"a": 0.5}`, 1))
	link, _, _ := run(t, "link", "tuned.json")
	for _, args := range []string{"link tuned.json", "run tuned.json --ticks 1 --seed 2", "sweep tuned.json --ticks 1 --seeds 1..3", "run --ticks 1 " + link} {
		stdout, stderr, code := run(t, strings.Fields(args)...)
		if code != 0 || stdout == "" || !strings.Contains(stderr, ": cars.c.idm: has no effect on a queue car") || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s: exit %d, %q", args, code, stderr)
		}
	}
	must(t, "run", "tuned.json", "--ticks", "1", "--set", "cars.model=idm")
}

func TestAScriptFromAFileIsRunAndAMisspeltNameIsPointedOut(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "s.star", "def decide(me, world, memory):\r\n    plot('x', 7)\r\n    return 'left'\r\n")
	for _, args := range []string{"--script mine=s.star", "--script new=s.star --set chasers.script=new"} {
		if out := must(t, strings.Fields("run script-chaser --ticks 1 "+args)...); !strings.Contains(out, `"script.x":7`) {
			t.Errorf("%s: %s", args, out)
		}
	}
	for _, command := range []string{"link", "sweep --seeds 1..2 --seconds 0.1"} {
		if _, stderr, _ := run(t, strings.Fields(command+" script-chaser --script min=s.star")...); !strings.Contains(stderr, "min replaces none of its scripts, which are: mine") {
			t.Errorf("%s says %q", command, stderr)
		}
	}
}
