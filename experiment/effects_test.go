package experiment_test

import (
	"strings"
	"testing"

	"github.com/motionyard/motionyard/experiment"
	"github.com/motionyard/motionyard/scenario"
)

// marching has twelve units and a move with some more fields, and then any further commands.
func marching(fields, further string) scenario.Scenario {
	return parse(`{"version": 1, "world": {"size": [40, 30], "walls": [[[18, 0], [19, 0], [19, 20], [18, 20]]]},
		"fill": [{"count": 12, "to": [12, 12], "unit": {}}], "commands": [{"do": "move", "to": [32, 8]` + fields + `}` + further + `]}`)
}

func planOf(s scenario.Scenario, factors ...string) experiment.Plan {
	plan := experiment.Plan{Scenario: s, Limit: experiment.Limit{Ticks: new(60)}}
	for _, text := range factors {
		plan.Vary = append(plan.Vary, must(experiment.ParseFactor(text)))
	}
	return plan
}

func TestAVariedDefaultReplacesWhatAnOrderNames(t *testing.T) {
	const slots, others = `[[0, 0], [-3, 3]]`, `[[0, 0], [-6, 0]]`
	for _, c := range []struct {
		vary          string
		given, wanted scenario.Scenario
	}{
		{"formation.shape=circle", marching(`, "formation": "wedge"`, ""), marching(`, "formation": "circle"`, "")},
		{"Formation.Shape=column", marching(`, "formation": "wall", "perRow": 6`, ""), marching(`, "formation": "column"`, "")},
		{"formation.shape=wall", marching(`, "formation": "wall", "perRow": 3`, ""), marching(`, "formation": "wall", "perRow": 3`, "")},
		{"formation.shape=circle", marching(`, "slots": `+slots, ""), marching(`, "formation": "circle"`, "")},
		{"formation.shape=circle", marching("", `, {"tick": 9, "do": "form", "formation": "wedge"}`), marching(`, "formation": "circle"`, "")},
		{"formation.slots=" + others, marching(`, "slots": `+slots, ""), marching(`, "slots": `+others, "")},
		{"formation.leader=centre", marching(`, "leader": "random"`, ""), marching(`, "leader": "centre"`, "")},
		{"formation.routing=field", marching(`, "routing": "shortest"`, ""), marching(`, "routing": "field"`, "")},
		{"formation.assignment=fixed", marching(`, "assignment": "optimal"`, ""), marching(`, "assignment": "fixed"`, "")},
	} {
		file := string(c.given.Marshal())
		got := must(must(experiment.New(planOf(c.given, c.vary))).Run(0, nil))
		if want := must(must(experiment.New(planOf(c.wanted))).Run(0, nil)); got.Places != want.Places {
			t.Errorf("%s gives another run than the order would, in %s", c.vary, file)
		}
		if string(c.given.Marshal()) != file {
			t.Errorf("%s changed the plan's own scenario", c.vary)
		}
	}
}

func TestADefaultIsRefusedIfAllOrdersThenGetTheirOwn(t *testing.T) {
	_, err := experiment.New(planOf(marching("", ""), "formation.shape=wall,box", "orders.formation=wedge,circle"))
	if err == nil || !strings.Contains(err.Error(), "formation.shape has no effect, since orders.formation") {
		t.Errorf("it gives %v", err)
	}
}

func TestAFactorThatMadeNoDifferenceIsNamed(t *testing.T) {
	for factors, idle := range map[string]string{
		"formation.shape=wall,circle":                  "",
		"formation.shape=wall,circle world.rate=1":     "",
		"orders.perRow=2,3 formation.shape=box,column": "",
		"orders.perRow=2,3 formation.shape=box,circle": "orders.perRow",
		"units.speed=1,2 world.rate=1,2,3":             "world.rate",
	} {
		plan := planOf(marching("", ""), strings.Fields(factors)...)
		plan.Seeds = []int64{1, 2}
		e := must(experiment.New(plan))
		effects := e.Effects()
		for _, row := range sweep(t, e, 0, e.Runs(), 1) {
			if early := effects.Warning(); early != "" {
				t.Errorf("%s, before the last run: %s", factors, early)
			}
			effects.Add(row)
		}
		if got := effects.Warning(); (got == "") != (idle == "") || !strings.Contains(got, idle) {
			t.Errorf("%s: %q", factors, got)
		}
	}
}
