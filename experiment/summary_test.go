package experiment_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/experiment"
)

// oneCase returns an experiment of n runs, and rows for it that have only their numbers.
func oneCase(n int) (*experiment.Experiment, []experiment.Row) {
	plan, rows := duel(), make([]experiment.Row, n)
	plan.Vary, plan.Seeds = nil, nil
	for i := range rows {
		plan.Seeds, rows[i].Run = append(plan.Seeds, int64(i)), i
	}
	return must(experiment.New(plan)), rows
}

func TestAnUncaughtRunnerCounts(t *testing.T) {
	e, rows := oneCase(4)
	for i, time := range []float64{2, 4, 4, 10} {
		if rows[i].Time = time; time < 10 {
			rows[i].Finished, rows[i].Metrics = true, sim.Metrics{"chase.firstCatch": time}
		}
	}
	// The variance is 36/3, so the standard error is √3; tables give 3.1824 for t.
	got, margin := must(e.Summarise(rows, "time"))[0], 3.1824*math.Sqrt(3)
	if got.Runs != 4 || got.Count != 4 || got.Finished != 0.75 || got.Mean != 5 || math.Abs(got.Low-5+margin)+math.Abs(got.High-5-margin) > 1e-3 {
		t.Errorf("got %+v", got)
	}
	if caught := must(e.Summarise(rows, "chase.firstCatch"))[0]; caught.Runs != 4 || caught.Count != 3 {
		t.Errorf("got %+v", caught)
	}
	if _, err := e.Summarise(append(rows, rows[0]), "time"); err == nil {
		t.Error("a run counted twice")
	}
}

func TestTheOrderOfRowsLeavesEveryBit(t *testing.T) {
	e, rows := oneCase(50)
	for i := range rows {
		rows[i].Time = math.Sqrt(float64(i))
	}
	want := must(e.Summarise(rows, "time"))
	if slices.Reverse(rows); !reflect.DeepEqual(must(e.Summarise(rows, "time")), want) {
		t.Error("the summary changed")
	}
}

// within integrates Student's density from -t to t by Simpson's rule.
func within(t, freedom float64) float64 {
	const steps = 2000
	above, _ := math.Lgamma((freedom + 1) / 2)
	below, _ := math.Lgamma(freedom / 2)
	density := func(x float64) float64 {
		return math.Exp(above-below) / math.Sqrt(freedom*math.Pi) * math.Pow(1+x*x/freedom, -(freedom+1)/2)
	}
	sum, h := 0.0, t/steps
	for i := range steps {
		x := float64(i) * h
		sum += h / 6 * (density(x) + 4*density(x+h/2) + density(x+h))
	}
	return 2 * sum
}

func TestAnIntervalHolds95PerCentOfStudentsDensity(t *testing.T) {
	e, rows := oneCase(1000)
	rows[0].Time = 1 // among zeros, which makes the standard error 1/n
	for n := 2; n <= len(rows); n += 1 + n/40*n/4 {
		s := must(e.Summarise(rows[:n], "time"))[0]
		if share := within((s.High-s.Mean)*float64(n), float64(n-1)); math.Abs(share-0.95) > 2e-8 {
			t.Errorf("with %d runs it holds %.9f", n, share)
		}
	}
}
