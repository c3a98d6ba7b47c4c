package collide

import (
	"runtime"
	"sync/atomic"
)

// worker is one goroutine's part of a pass, and the memory that it works in.
type worker struct {
	part, of int

	pairs      []pair
	found      []int32 // by a query
	candidates []entry // handed down the octree
	reaching   []int32 // the grid's entries that reach a row
	rest       []int32 // what a pass for the commonest case leaves to the full one
	hits       [mostHits]hit
	tests      int
	fetched    float64 // unused, but for keeping the compiler from dropping the reads

	contacts, previous []contact
	refs               []contactRef
	narrow             narrowPhase
	solver             solver
	spinners           []int32 // the boxes that it turned fast
	drowsy             bool    // it saw a body that is ready to sleep

	duty  atomic.Int32 // of its goroutine
	start func()       // made once, since a go statement with arguments allocates
	_     [64]byte     // keeps two workers off one cache line
}

// share returns a worker's part of a list.
func share[T any](w *worker, list []T) []T {
	return list[len(list)*w.part/w.of : len(list)*(w.part+1)/w.of]
}

// pool runs a pass on several goroutines. No result depends on how many.
type pool struct {
	workers []*worker
	busy    int // how many took part in the last pass

	pass    func(*worker, *Manager)
	running atomic.Int32
}

// leastShare is the fewest items that repay waking another goroutine.
const leastShare = 128

// SetWorkers sets how many goroutines a step may use, at least 1.
func (m *Manager) SetWorkers(n int) {
	p := &m.pool
	p.workers = p.workers[:min(len(p.workers), max(n, 1))]
	for len(p.workers) < max(n, 1) {
		w := &worker{part: len(p.workers)}
		w.start = func() { p.help(m, w) }
		p.workers = append(p.workers, w)
	}
}

// run shares a pass over some items among the workers, and waits for them.
func (p *pool) run(m *Manager, items int, pass func(*worker, *Manager)) {
	p.busy, p.pass = max(1, min(len(p.workers), items/leastShare)), pass
	p.running.Store(int32(p.busy - 1))
	for _, w := range p.workers[1:p.busy] {
		w.of = p.busy
		if w.duty.Swap(called) == gone {
			go w.start()
		}
	}
	p.workers[0].of = p.busy
	pass(p.workers[0], m)
	// The others finish at about the same time, far sooner than a sleep would end.
	for p.running.Load() > 0 {
		spinUntil(&p.running, 0)
	}
}

// The duties of a worker's goroutine.
const (
	gone = iota
	waiting
	called
)

// help does a worker's part of each pass. Waking a thread takes as long as a
// small pass, so it waits a moment for the next; then it ends, and leaves
// nothing to close.
func (p *pool) help(m *Manager, w *worker) {
	for {
		p.pass(w, m)
		w.duty.Store(waiting)
		p.running.Add(-1)
		if !spinUntil(&w.duty, called) && w.duty.CompareAndSwap(waiting, gone) {
			return
		}
	}
}

// spinUntil waits for a value for about a millisecond, and reports whether it came.
func spinUntil(watched *atomic.Int32, value int32) bool {
	for range 200 {
		for range 10_000 {
			if watched.Load() == value {
				return true
			}
		}
		runtime.Gosched()
	}
	return false
}
