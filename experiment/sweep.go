package experiment

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"
)

// Shard returns the runs of one part, from first up to but not including end.
// Parts count from 1 to parts, and in that order they join up to the whole.
func (e *Experiment) Shard(part, parts int) (first, end int) {
	size, longer := e.Runs()/parts, e.Runs()%parts
	return (part-1)*size + min(part-1, longer), part*size + min(part, longer)
}

type outcome struct {
	run int
	row Row
	err error
}

// Sweep makes the runs from first up to but not including end on a number of
// goroutines, and yields their rows in order. An error is the last thing yielded.
// Leaving the loop, or the end of ctx, stops the runs under way.
func (e *Experiment) Sweep(ctx context.Context, first, end, workers int) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var crew sync.WaitGroup
		defer crew.Wait()
		defer cancel()

		outcomes := make(chan outcome)
		var taken atomic.Int64
		take := func() int { return first + int(taken.Add(1)) - 1 }
		for range min(max(workers, 1), end-first) {
			crew.Go(func() {
				for run := take(); run < end; run = take() {
					row, err := e.Run(run, func() bool { return ctx.Err() == nil })
					select {
					case outcomes <- outcome{run, row, err}:
					case <-ctx.Done():
						return
					}
				}
			})
		}

		early := map[int]outcome{} // those that wait for a slower run before them
		for run := first; run < end; {
			if ctx.Err() != nil {
				yield(Row{}, ErrCancelled)
				return
			}
			if o, done := early[run]; done {
				if delete(early, run); !yield(o.row, o.err) || o.err != nil {
					return
				}
				run++
				continue
			}
			select {
			case o := <-outcomes:
				early[o.run] = o
			case <-ctx.Done():
			}
		}
	}
}
