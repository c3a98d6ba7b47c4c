package experiment_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/experiment"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/scenario/gallery"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(file string) scenario.Scenario { return must(scenario.Parse([]byte(file))) }

// duel is short enough that some runners get away.
func duel() experiment.Plan {
	return experiment.Plan{
		Scenario: parse(`{"version": 1, "world": {"size": [8, 8]}, "robots": [{"at": [1, 1]}, {"role": "runner", "at": [5, 5], "brain": "random"}]}`),
		Vary:     []experiment.Factor{{Key: "robots.depth", Values: []string{"1", "3"}}, {Key: "world.dt", Values: []string{"0.02", "0.05"}}},
		Seeds:    []int64{4, -1, 1<<62 + 1},
		Limit:    experiment.Limit{Ticks: new(100)},
		Until:    "caught",
	}
}

func sweep(t *testing.T, e *experiment.Experiment, first, end, workers int) (rows []experiment.Row) {
	for row, err := range e.Sweep(t.Context(), first, end, workers) {
		rows = append(rows, must(row, err))
	}
	return rows
}

func TestWorkersAndShardsGiveTheSameRowsInOrder(t *testing.T) {
	e := must(experiment.New(duel()))
	var want []experiment.Row
	for run := range e.Runs() {
		want = append(want, must(e.Run(run, nil)))
	}
	for _, parts := range []int{1, 5, 30} {
		var got []experiment.Row
		for part := range parts {
			first, end := e.Shard(part+1, parts)
			got = append(got, sweep(t, e, first, end, 7)...)
		}
		if len(got) != 12 || !reflect.DeepEqual(got, want) {
			t.Errorf("in %d parts:\n got %v\nwant %v", parts, got, want)
		}
	}
}

// This is what a page does, with the second Experiment in a Web Worker.
func TestARunSurvivesJSONAndOpensFromALink(t *testing.T) {
	var sent experiment.Plan
	if err := schema.Decode(schema.Encode(duel()), &sent); err != nil {
		t.Fatal(err)
	}
	page, worker := must(experiment.New(duel())), must(experiment.New(sent))
	for run := range page.Runs() {
		var row experiment.Row
		if err := schema.Decode(schema.Encode(must(worker.Run(run, nil))), &row); err != nil || !reflect.DeepEqual(row, must(page.Run(run, nil))) {
			t.Fatalf("run %d came back as %v, %v", run, row, err)
		}
		link := must(scenario.Moment{Scenario: must(page.Scenario(run))}.Link("http://h/"))
		timeline := must(must(scenario.ParseLink(link)).Scenario.Start())
		if timeline.Seek(row.Ticks); timeline.World().Hash() != row.Hash {
			t.Errorf("run %d opens as another", run)
		}
	}
	if _, err := page.Run(page.Runs(), nil); err == nil {
		t.Error("made a run past the last")
	}
}

func TestARunStopsWithinASearch(t *testing.T) {
	plan := duel()
	plan.Vary, plan.Ticks = []experiment.Factor{{Key: "robots.depth", Values: []string{"10"}}}, new(1)
	asked := 0
	// The one tick accounts for only the first question.
	if _, err := must(experiment.New(plan)).Run(0, func() bool { asked++; return asked < 3 }); !errors.Is(err, experiment.ErrCancelled) || asked != 3 {
		t.Errorf("got %v after %d questions", err, asked)
	}
}

func TestASweepStopsItsRuns(t *testing.T) {
	plan := duel()
	plan.Vary, plan.Seeds = []experiment.Factor{{Key: "chasers.brain", Values: []string{"classic", "manual"}}}, nil
	plan.Ticks, plan.Scenario.Robots[1].Brain = new(1<<40), "still" // so the second run has no end
	e := must(experiment.New(plan))
	for row, err := range e.Sweep(t.Context(), 0, 2, 2) {
		if must(row, err).Finished {
			break
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range e.Sweep(ctx, 0, 2, 2) {
		errs = append(errs, err)
		cancel()
	}
	if !slices.Equal(errs, []error{nil, experiment.ErrCancelled}) {
		t.Errorf("got %v", errs)
	}
}

func TestTheHeaderForeseesEveryMetric(t *testing.T) {
	late := parse(`{"version": 1, "world": {"size": [8, 8]}, "commands": [
		{"tick": 2, "do": "spawn", "robots": [{"at": [2, 2]}, {"role": "runner", "at": [3, 2], "brain": "still"}]}]}`)
	scenes := map[string]scenario.Scenario{"late": late}
	for _, name := range []string{"chase", "formations", "collisions-triggers", "traffic", "handpass"} {
		scenes[name] = must(gallery.Load(name))
	}
	for name, s := range scenes {
		e := must(experiment.New(experiment.Plan{Scenario: s, Limit: experiment.Limit{Ticks: new(120)}}))
		row := must(e.Run(0, nil))
		for metric := range row.Metrics {
			if !slices.Contains(e.Header(), metric) {
				t.Errorf("%s has no column for %s", name, metric)
			}
		}
		if name == "late" && row.Metrics["chase.firstCatch"] == 0 {
			t.Error("the late runner was not caught")
		}
	}
}

func TestEveryEventOfTheEngineCanBeAwaited(t *testing.T) {
	raised, found := regexp.MustCompile(`(?:\.Event\(|\.report\(|Event\{Kind: )"(\w+)"`), 0
	sources := os.DirFS("../engine")
	err := fs.WalkDir(sources, ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			for _, match := range raised.FindAllStringSubmatch(string(must(fs.ReadFile(sources, name))), -1) {
				if found++; !slices.Contains(experiment.Events(), match[1]) {
					t.Errorf("add %q, from engine/%s, to Events", match[1], name)
				}
			}
		}
		return err
	})
	if err != nil || found < 10 {
		t.Errorf("found %d events: %v", found, err)
	}
}

func TestCellsAreInertButNumbersStayNumbers(t *testing.T) {
	e := must(experiment.New(experiment.Plan{
		Scenario: scenario.Scenario{Version: 1, Scene: engine.NewScene()}, Limit: experiment.Limit{Ticks: new(0)},
		Vary: []experiment.Factor{must(experiment.ParseFactor("title==1+1,-2,-2+3,@A1,-Inf"))},
	}))
	rows := sweep(t, e, 0, e.Runs(), 1)
	summaries := must(e.Summarise(rows, "time"))
	for i, want := range []string{"'=1+1", "-2", "'-2+3", "'@A1", "'-Inf"} {
		if row, summary := e.Record(rows[i]), e.SummaryRecord(summaries[i]); row[1] != want || strings.Join(summary, "|") != want+"|1|1|time|1|0||" {
			t.Errorf("got %q and %q, want %s", row, summary, want)
		}
	}
}
