package experiment

import (
	"fmt"
	"maps"

	"github.com/motionyard/motionyard/internal/schema"
)

// Effects finds the factors that made no difference. New refuses those that never can, but
// whether others do shows only in the runs, as with the leader of units that follow a flow field.
type Effects struct {
	e        *Experiment
	rows     []Row  // of the latest seed, by case
	mattered []bool // by factor
	added    int
}

// Effects returns one that has seen no row.
func (e *Experiment) Effects() *Effects {
	return &Effects{e: e, rows: make([]Row, e.cases), mattered: make([]bool, len(e.plan.Vary))}
}

// Add compares a row with those that differ from it in one factor. Rows must come in order.
func (f *Effects) Add(row Row) {
	at, stride := row.Run%f.e.cases, f.e.cases
	f.rows[at] = row
	f.added++
	for i, factor := range f.e.plan.Vary {
		stride /= len(factor.Values)
		if isFirstValue := at/stride%len(factor.Values) == 0; !isFirstValue && !row.endsLike(&f.rows[at-stride]) {
			f.mattered[i] = true
		}
	}
}

// Warning names the first factor whose values all gave the same result. It is empty if there
// is none, or if some runs are missing.
func (f *Effects) Warning() string {
	for i, factor := range f.e.plan.Vary {
		if f.added == f.e.Runs() && len(factor.Values) > 1 && !f.mattered[i] {
			return fmt.Sprintf("Every value of %s gave the same result. Nothing in these runs depends on it, or they end before it matters.", schema.Shorten(factor.Key))
		}
	}
	return ""
}

// endsLike leaves out the hash, which differs with the seed and the settings themselves.
func (r *Row) endsLike(other *Row) bool {
	return r.Ticks == other.Ticks && r.Finished == other.Finished && r.Places == other.Places && maps.Equal(r.Metrics, other.Metrics)
}
