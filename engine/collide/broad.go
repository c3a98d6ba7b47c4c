package collide

import (
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
)

// BroadPhase is a way to find the components whose bounds overlap. All find the
// same pairs, so the choice changes only the speed.
type BroadPhase string

// The broad phases.
const (
	Auto   BroadPhase = "auto" // whichever suits the scene at each step
	Octree BroadPhase = "octree"
	Grid   BroadPhase = "grid"
	Brute  BroadPhase = "brute"
)

const (
	defaultThreshold = 8
	// fewComponents is a set too small to repay an index.
	fewComponents = 12
)

// index finds bounds among a set of components. What it finds, and the number of
// tests that takes, depend only on the bounds and not on earlier updates.
type index interface {
	update(members []int32, spans []span)
	// pairs adds the worker's share of the overlapping pairs to its own list.
	pairs(w *worker)
	// query adds the members that touch a span to the worker's found.
	query(w *worker, s span)
	// cells yields how it divides the space.
	cells(yield func(span) bool)
}

type pair struct{ a, b int32 }

// entry is a member with a copy of its bound, to be tested without a look-up.
type entry struct {
	span
	id   int32
	cell int32 // in a grid
}

// indexes is one set's index of each kind.
type indexes struct {
	index  // the one in use
	octree octree
	grid   grid
	brute  brute
}

type broadPhase struct {
	wanted, inUse BroadPhase
	awake         indexes
	resting       indexes
	restingStale  bool
	current       bool // the awake index has things where they now stand
}

// SetBroadPhase chooses the broad phase, and how many components an octree node
// holds before it splits.
func (m *Manager) SetBroadPhase(method BroadPhase, threshold int) {
	if method == m.broad.wanted && threshold == m.broad.awake.octree.threshold {
		return
	}
	m.broad, m.idle = broadPhase{wanted: method, restingStale: true}, false
	for _, set := range []*indexes{&m.broad.awake, &m.broad.resting} {
		set.octree = octree{threshold: max(threshold, 1), world: m.spanOf(geom.Box{Max: m.size})}
	}
}

func (m *Manager) updateIndexes(awake []int32) {
	m.broad.inUse = m.broad.awake.use(m.broad.wanted, awake, m.spans)
	m.updateResting()
}

func (m *Manager) updateResting() {
	if m.broad.restingStale {
		m.broad.resting.use(m.broad.wanted, m.resting, m.spans)
		m.broad.restingStale = false
	}
}

// use updates the index of a method, and returns which that was. Auto takes the
// grid, unless the members are few, or huddle in a space that is mostly empty.
func (s *indexes) use(method BroadPhase, members []int32, spans []span) BroadPhase {
	switch {
	case method == Brute, method == Auto && len(members) <= fewComponents:
		s.index = &s.brute
		s.update(members, spans)
		return Brute
	case method != Octree:
		s.index = &s.grid
		if s.update(members, spans); method == Grid || !s.grid.crowded {
			return Grid
		}
	}
	s.index = &s.octree
	s.update(members, spans)
	return Octree
}

// findPairs tests the awake against each other and against the resting.
func (w *worker) findPairs(m *Manager) {
	w.pairs, w.tests = withRoom(w.pairs, len(m.awake)/w.of), 0
	m.broad.awake.pairs(w)
	w.pairSurplus(m)
	if len(m.resting) == 0 {
		return
	}
	for _, i := range share(w, m.awake) {
		w.found = w.found[:0]
		m.broad.resting.query(w, m.spans[i])
		w.pairWithFound(i)
	}
}

func (w *worker) pairWithFound(id int32) {
	for _, other := range w.found {
		w.pairs = append(w.pairs, pair{id, other})
	}
}

// pairAmong pairs an entry with each of some others that it touches.
func (w *worker) pairAmong(e entry, others []entry) {
	w.tests += len(others)
	for j := range others {
		if e.touches(others[j].span) {
			w.pairs = append(w.pairs, pair{e.id, others[j].id})
		}
	}
}

func (w *worker) findAmong(s span, entries []entry) {
	w.tests += len(entries)
	for j := range entries {
		if s.touches(entries[j].span) {
			w.found = append(w.found, entries[j].id)
		}
	}
}

// brute tests everything against everything.
type brute struct{ entries []entry }

func (b *brute) update(members []int32, spans []span) {
	b.entries = lists.Resized(b.entries, len(members))
	for i, id := range members {
		b.entries[i] = entry{span: spans[id], id: id}
	}
}

func (b *brute) pairs(w *worker) {
	for i := w.part; i < len(b.entries); i += w.of {
		w.pairAmong(b.entries[i], b.entries[i+1:])
	}
}

func (b *brute) query(w *worker, s span) { w.findAmong(s, b.entries) }

func (*brute) cells(func(span) bool) {}
