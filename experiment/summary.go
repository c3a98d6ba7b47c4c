package experiment

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/motionyard/motionyard/internal/lists"
	"github.com/motionyard/motionyard/internal/schema"
)

// Summary is one measure over the runs of one case.
type Summary struct {
	Values   []string `json:"values"` // one for each factor
	Measure  string   `json:"measure" is:"required"`
	Runs     int      `json:"runs" is:"required"`
	Finished float64  `json:"finished" is:"required"` // the share of the runs, from 0 to 1
	Estimate
}

// Summarise returns a summary for each case, in order, of one of the Measures.
// The rows may be any of this experiment's, each once, in any order.
//
// A run that did not finish counts with what it had at the limit. So where some
// did not, the mean time is less than the mean time to the event would be.
func (e *Experiment) Summarise(rows []Row, measure string) ([]Summary, error) {
	if known := e.Measures(); !slices.Contains(known, measure) {
		return nil, fmt.Errorf("this scene has no measure %q; %s", schema.Shorten(measure), schema.Suggest(measure, known))
	}
	// Sums are taken in one order, so that their last bits do not depend on which worker was first.
	rows = slices.Clone(rows)
	lists.Sort(rows, func(a, b Row) int { return cmp.Compare(a.Run, b.Run) })
	summaries, samples := make([]Summary, e.cases), make([][]float64, e.cases)
	for i, row := range rows {
		if row.Run < 0 || row.Run >= e.Runs() || i > 0 && row.Run == rows[i-1].Run {
			return nil, fmt.Errorf("run %d is given twice, or is of another experiment", row.Run)
		}
		c := row.Run % e.cases
		if summaries[c].Runs++; row.Finished {
			summaries[c].Finished++
		}
		if measure == timeMeasure {
			samples[c] = append(samples[c], row.Time)
		} else if n, reported := row.Metrics[measure]; reported {
			samples[c] = append(samples[c], n)
		}
	}
	for c, s := range summaries {
		summaries[c] = Summary{e.values(c), measure, s.Runs, s.Finished / float64(max(s.Runs, 1)), estimate(samples[c])}
	}
	return summaries, nil
}

// SeedsAgree reports whether some case was run with several seeds, and the runs of each
// case all ended at the same tick, with the same metrics and every agent in the same place.
func (e *Experiment) SeedsAgree(rows []Row) bool {
	firsts := map[int]Row{}
	for _, row := range rows {
		first, seen := firsts[row.Run%e.cases]
		if !seen {
			firsts[row.Run%e.cases] = row
		} else if !row.endsLike(&first) {
			return false
		}
	}
	return len(rows) > len(firsts)
}
