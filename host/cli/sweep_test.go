package cli_test

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/motionyard/motionyard/host/cli"
)

const (
	wanderer = `{"version": 1, "world": {"size": [8, 8]}, "robots": [{"at": [1, 1]}, {"role": "runner", "at": [5, 5]}]}`
	study    = "sweep w.json --set runners.brain=random --vary robots.depth=1..2 --vary world.dt=0.02,0.05 --seeds -1..3 --seconds 3 --until caught"
)

// table runs a command and returns its rows by the names in the header.
func table(t *testing.T, args string) (rows []map[string]string) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(must(t, strings.Fields(args)...))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func number(cell string) float64 {
	n, _ := strconv.ParseFloat(cell, 64)
	return n
}

func TestEachRowOfASweepIsWhatRunPrints(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "w.json", wanderer)
	endings := map[string]int{}
	for _, row := range table(t, study) {
		var alone struct {
			Time    float64
			Hash    string
			Metrics map[string]float64
		}
		printed := must(t, "run", "w.json", "--seed", row["seed"], "--ticks", row["ticks"],
			"--set", "runners.brain=random", "--set", "robots.depth="+row["robots.depth"], "--set", "world.dt="+row["world.dt"])
		if err := json.Unmarshal([]byte(printed), &alone); err != nil || alone.Hash != row["hash"] || alone.Time != number(row["time"]) {
			t.Errorf("the row is %v, but run printed %s", row, printed)
		}
		for name, want := range alone.Metrics {
			if row[name] == "" || number(row[name]) != want {
				t.Errorf("%s is %q, want %v", name, row[name], want)
			}
		}
		end, caught := 3.0, alone.Metrics["chase.caught"] == 1
		if caught {
			end = alone.Metrics["chase.firstCatch"] + number(row["world.dt"])
		}
		if endings[row["finished"]]++; row["finished"] != fmt.Sprint(caught) || math.Abs(alone.Time-end) > 1e-9 {
			t.Errorf("%v should end at %v", row, end)
		}
	}
	if endings["true"] == 0 || endings["false"] == 0 || endings["true"]+endings["false"] != 20 {
		t.Errorf("the runs ended %v", endings)
	}
}

func TestShardsJoinUpToTheWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "w.json", wanderer)
	joined := must(t, strings.Fields(study+" --shard 1/3 --workers 5")...)
	for _, shard := range []string{"2/3", "3/3"} {
		header, rows, _ := strings.Cut(must(t, strings.Fields(study+" --shard "+shard)...), "\n")
		if joined += "\n" + rows; !strings.HasPrefix(joined, header+"\n") {
			t.Errorf("shard %s has the header %s", shard, header)
		}
	}
	if whole := must(t, strings.Fields(study+" --workers 1")...); joined != whole {
		t.Errorf("got\n%s\nwant\n%s", joined, whole)
	}
}

func TestTheSummaryFollowsFromTheRows(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "w.json", wanderer)
	rows, summaries := table(t, study), table(t, study+" --summary")
	if len(summaries) != 4 {
		t.Fatal(summaries)
	}
	for _, s := range summaries {
		var sum, squares, caught float64
		for _, row := range rows {
			if time := number(row["time"]); row["robots.depth"] == s["robots.depth"] && row["world.dt"] == s["world.dt"] {
				sum, squares, caught = sum+time, squares+time*time, caught+number(row["chase.caught"])
			}
		}
		margin := 2.77645 * math.Sqrt(max(0, squares-sum*sum/5)/4/5) // t from a table, for 4 degrees of freedom
		for name, want := range map[string]float64{"runs": 5, "finished": caught / 5, "mean": sum / 5, "low95": sum/5 - margin, "high95": sum/5 + margin} {
			if math.Abs(number(s[name])-want) > 1e-4 {
				t.Errorf("%s should be %v in %v", name, want, s)
			}
		}
	}
}

func TestASeedThatLeavesNoRoomIsFoundBeforeAnyRun(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "full.json", `{"version": 1, "world": {"size": [6, 6]}, "fill": [{"count": 21, "unit": {}}]}`)
	seed := 0
	for code := 0; code == 0 && seed < 60; {
		seed++
		_, _, code = run(t, "run", "full.json", "--ticks", "0", "--seed", fmt.Sprint(seed))
	}
	stdout, stderr, code := run(t, "sweep", "full.json", "--seeds", "1..60", "--ticks", "1")
	if want := fmt.Sprintf("full.json: with seed %d: fill[0].count", seed); code != 1 || stdout != "" || !strings.Contains(stderr, want) {
		t.Errorf("exit %d with %q and %q, want %q", code, stdout, stderr, want)
	}
}

func TestABadSweepPrintsOneMessageAndNoRows(t *testing.T) {
	for flags, want := range map[string]string{
		"--vary robots.depth=9..11":                   "1 chase: with robots.depth=11: robots.depth: must be from 1 to 10, not 11",
		"--vary robots.dept=1":                        `1 chase: with robots.dept=1: robots.dept: unknown field; did you mean "depth"?`,
		"--vary robots.depth=1..3,2":                  "1 chase: vary: robots.depth: 2 is given twice",
		"--vary world.dt=1 --vary world.dt=2":         "1 chase: vary: world.dt is given twice",
		"--vary seed=1,2":                             "1 chase: vary: seed: give these as the seeds",
		"--vary a=1..200 --vary b=1..200":             "1 chase: vary: over the limit",
		"--vary robots.depth=1..6 --seeds 1..1000000": "1 chase: seeds: 1000000 seeds for each of 6 cases is over the limit",
		"--seeds 1..5,5":                              "1 chase: seeds: 5 is given twice",
		"--until cought":                              `1 chase: until: there is no event "cought"; did you mean "caught"?`,
		"--until arrived":                             `1 chase: until: "arrived" cannot happen in this scene, which can give only: caught`,
		"--summary --measure chase.node":              `1 chase: --measure: this scene has no measure "chase.node"; did you mean "chase.nodes"?`,
		"--vary robots.depth":                         "2 --vary: expected KEY=A,B,C",
		"--seeds 9..1":                                "2 --seeds: expected a whole number or a rising range",
		"--shard 0/2":                                 "2 --shard: expected I/N with I from 1 to N",
		"--shard 1/2 --summary":                       "2 sweep: --summary needs all the runs",
		"--measure time":                              "2 sweep: --measure goes with --summary",
		"--seconds 1":                                 "2 sweep: give either --ticks or --seconds",
		"--workers 0":                                 "2 sweep: --workers: must be from 1",
	} {
		stdout, stderr, code := run(t, strings.Fields("sweep chase --ticks 1 "+flags)...)
		if got := fmt.Sprint(code, " ", strings.TrimPrefix(stderr, "motionyard: ")); !strings.HasPrefix(got, want) || stdout != "" || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s\n got %s\nwant %s", flags, got, want)
		}
	}
}

// impatient is standard output that ends a context some time after the first thing is written.
type impatient struct {
	strings.Builder
	stop func()
	wait time.Duration
}

func (w *impatient) Write(text []byte) (int, error) {
	time.AfterFunc(w.wait, w.stop)
	return w.Builder.Write(text)
}

func TestAnInterruptedSweepSumsUpTheRunsThatItMade(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "w.json", wanderer)
	// With --bom the first write comes just before the first run.
	const flags = "sweep w.json --seconds 20 --until caught --summary --bom --seeds 1.."
	var stderr strings.Builder
	for wait := 20 * time.Millisecond; ; wait *= 4 {
		ctx, stop := context.WithCancel(t.Context())
		stdout := &impatient{stop: stop, wait: wait}
		stderr.Reset()
		code := cli.Main(ctx, strings.Fields(flags+"5000"), testEnv(stdout, &stderr))
		said := regexp.MustCompile(`the first (\d+) of 5000 runs`).FindStringSubmatch(stderr.String())
		if code == 0 || said == nil {
			t.Fatalf("exit %d: %s", code, &stderr)
		}
		if said[1] == "0" {
			continue
		}
		if want := must(t, strings.Fields(flags+said[1])...) + "\n"; stdout.String() != want || !strings.HasPrefix(want, "\ufeffruns,") {
			t.Errorf("got %q, want %q", stdout, want)
		}
		return
	}
}

func TestASweepSaysIfItsValuesMadeNoDifference(t *testing.T) {
	rows := table(t, "sweep formations-doorway --vary formation.shape=wall,column --ticks 30")
	if rows[0]["formation.dealtDistance"] == rows[1]["formation.dealtDistance"] {
		t.Errorf("the order kept its own shape: %v", rows)
	}
	stdout, stderr, code := run(t, strings.Fields("sweep steering-mice --vary formation.shape=wall,column --ticks 30")...)
	if code != 0 || strings.Count(stdout, "\n") != 3 || !strings.Contains(stderr, "Every value of formation.shape gave the same result") {
		t.Errorf("exit %d with %q and %q", code, stdout, stderr)
	}
}
