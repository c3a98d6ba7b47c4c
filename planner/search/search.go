// Package search looks ahead through every sequence of actions in a model and
// picks the one that ends best.
package search

// MaxDepth is the greatest number of actions in a line.
const MaxDepth = 16

// Model is a world that a search can try actions in. S is its state.
type Model[S any] interface {
	// Actions returns how many actions there are, at most 256. Where two score
	// the same, the lower number is chosen.
	Actions() int
	// Next writes to after the state that an action leads to. ply counts the
	// actions taken before it. It returns false if the line can go no further.
	Next(before *S, action, ply int, after *S) bool
	// Score rates the state at the end of a line of plies actions. More is better.
	Score(state *S, plies int) float64
}

// Line is a sequence of actions and the score of the state that it ends in.
type Line struct {
	Score   float64
	length  uint8
	actions [MaxDepth]uint8
}

// Len returns the number of actions.
func (l Line) Len() int { return int(l.length) }

// Action returns the action at a ply, counted from 0.
func (l Line) Action(ply int) int { return int(l.actions[ply]) }

// Result is what a search found. Its slices are reused by the next search that
// is given the same Result.
type Result struct {
	Best   Line
	Scores []float64 // the best score after each first action
	Nodes  int       // states made, not counting the start
	// Lines holds the best line through each state at the Searcher's Detail
	// depth, and each line that ends sooner.
	Lines []Line
}

// Searcher runs searches without allocating. Its zero value is ready.
type Searcher[S any] struct {
	// Detail is the depth to which Result.Lines has every branch. 0 keeps none.
	Detail int
	// Proceed, if set, is asked every few hundred nodes whether to go on.
	Proceed func() bool

	model   Model[S]
	depth   int
	result  *Result
	stopped bool
	line    Line
	states  [MaxDepth + 1]S
}

// nodesPerQuestion keeps Proceed off the hot path yet asked every millisecond or so.
const nodesPerQuestion = 256

// Run tries every line of depth actions (1 to MaxDepth) from start. It returns
// false, with an unfinished result, if Proceed stopped it.
func (s *Searcher[S]) Run(model Model[S], start S, depth int, result *Result) bool {
	*result = Result{Scores: result.Scores[:0], Lines: result.Lines[:0]}
	s.model, s.depth, s.result, s.stopped, s.states[0] = model, depth, result, false, start
	result.Best = s.explore(0)
	return !s.stopped
}

// explore returns the best line that continues from the state at a ply.
func (s *Searcher[S]) explore(ply int) (best Line) {
	for action := range s.model.Actions() {
		if s.Proceed != nil && s.result.Nodes%nodesPerQuestion == 0 && !s.stopped {
			s.stopped = !s.Proceed()
		}
		if s.stopped {
			return best
		}
		s.result.Nodes++
		s.line.actions[ply] = uint8(action)
		after, plies := &s.states[ply+1], ply+1

		var line Line
		ends := !s.model.Next(&s.states[ply], action, ply, after) || plies == s.depth
		if ends {
			line = Line{s.model.Score(after, plies), uint8(plies), s.line.actions}
		} else {
			line = s.explore(plies)
		}

		if plies == s.Detail || ends && plies < s.Detail {
			s.result.Lines = append(s.result.Lines, line)
		}
		if ply == 0 {
			s.result.Scores = append(s.result.Scores, line.Score)
		}
		if action == 0 || line.Score > best.Score {
			best = line
		}
	}
	return best
}
