package search_test

import (
	"math"
	"slices"
	"testing"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/planner/search"
)

// lottery is a tree whose nodes are numbered like a heap, with random scores and
// some dead ends.
type lottery struct {
	scores []float64
	ends   []bool
}

func newLottery(seed int64) *lottery {
	l, random := &lottery{}, geom.NewRand(seed, "")
	for range 1100 {
		l.scores, l.ends = append(l.scores, float64(random.Int(50))), append(l.ends, seed > 0 && random.Int(8) == 0)
	}
	return l
}

func (*lottery) Actions() int                     { return 3 }
func (l *lottery) Score(node *int, _ int) float64 { return l.scores[*node] }
func (l *lottery) Next(before *int, action, _ int, after *int) bool {
	*after = 3**before + 1 + action
	return !l.ends[*after]
}

func TestAgreesWithCountingThroughEveryLine(t *testing.T) {
	for seed := range int64(60) {
		model, depth := newLottery(seed), 1+int(seed%6)
		wantScores := []float64{-1, -1, -1}
		best, bestLine := -1.0, []int(nil)
		lines := int(math.Pow(3, float64(depth)))
		for code := range lines {
			node, line := 0, []int(nil)
			for place := lines / 3; place > 0 && (node == 0 || !model.ends[node]); place /= 3 {
				line = append(line, code/place%3)
				node = 3*node + 1 + code/place%3
			}
			wantScores[line[0]] = max(wantScores[line[0]], model.scores[node])
			if model.scores[node] > best {
				best, bestLine = model.scores[node], line
			}
		}

		var result search.Result
		new(search.Searcher[int]).Run(model, 0, depth, &result)
		var line []int
		for ply := range result.Best.Len() {
			line = append(line, result.Best.Action(ply))
		}
		if result.Best.Score != best || !slices.Equal(line, bestLine) || !slices.Equal(result.Scores, wantScores) {
			t.Errorf("seed %d: got %v with %v; want %v with %v", seed, line, result.Scores, bestLine, wantScores)
		}
	}
}

func TestCountsNodesAndKeepsLines(t *testing.T) {
	var result search.Result
	searcher, model := search.Searcher[int]{Detail: 2}, newLottery(0)
	if allocations := testing.AllocsPerRun(3, func() { searcher.Run(model, 0, 4, &result) }); allocations > 0 {
		t.Errorf("%v allocations a search", allocations)
	}
	if result.Nodes != 3+9+27+81 || len(result.Lines) != 9 || !slices.Contains(result.Lines, result.Best) {
		t.Errorf("%d nodes, %d lines", result.Nodes, len(result.Lines))
	}
}

func TestStopsWhenTold(t *testing.T) {
	var result search.Result
	asked := 0
	searcher := search.Searcher[int]{Proceed: func() bool { asked++; return asked < 2 }}
	if searcher.Run(newLottery(0), 0, 6, &result) || result.Nodes > 300 {
		t.Errorf("went on for %d nodes", result.Nodes)
	}
}
