package collide

import (
	"slices"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
	"github.com/motionyard/motionyard/internal/lists"
)

// neighbours is a Verlet list. It pads each member's span by the way that the member will go in
// several steps, and keeps the pairs whose padded spans touch. While two members stay within
// those, they can touch only if they are such a pair. The few that escape are looked up one by one.
//
// That holds whatever happens to the components meanwhile, so no change has to tell the list.
type neighbours struct {
	padded  []span // by component; nowhere for one that was no member
	escapes int    // over the steps since they were padded

	// These follow from padded.
	listed  bool
	members []int32
	grid    grid
	near    []pair

	// These are of the present step.
	within   []span // by component: its span, or nowhere unless that is within the padded one
	escaped  []int32
	escapees grid
}

// Tuning of the list.
const (
	// The padding is about this share of the mean width, or else lasts for mostStepsAhead.
	paddingShare                    = 0.35
	leastStepsAhead, mostStepsAhead = 4, 16
	// A member is also padded all round, by this share of the mean way and this of its own size, for when it turns.
	bounceShare, swayShare = 0.5, 0.1
	// Listing the pairs anew costs as much as this many escapes for each member.
	escapesAMember = 0.3
)

// keepNeighbours brings the list up to date, and reports whether it suits the members.
// It returns the tests that it took to list the pairs anew.
func (m *Manager) keepNeighbours(members []int32) (tests int, suits bool) {
	n := &m.neighbours
	if m.broad.wanted != Auto || m.work.Method != Grid || len(members) <= manyBodies || len(m.heaps.surplus) > 0 {
		n.padded = n.padded[:0]
		return 0, false
	}
	if len(n.padded) == m.Len() {
		n.findEscaped(members, m.spans)
		if n.escapes += len(n.escaped); float64(n.escapes) < escapesAMember*float64(len(members)) {
			if !n.listed {
				m.listNeighbours() // after a restore, which must not show in the count
			}
			n.escapees.update(n.escaped, m.spans)
			return 0, true
		}
	}
	if !m.padSpans(members) {
		n.padded = n.padded[:0]
		return 0, false
	}
	if tests = m.listNeighbours(); !n.listed {
		n.padded = n.padded[:0]
		return 0, false
	}
	n.findEscaped(members, m.spans)
	n.escapes = 0
	n.escapees.reserve(len(members) / 8)
	n.escapees.update(n.escaped, m.spans)
	return tests, true
}

func (n *neighbours) findEscaped(members []int32, spans []span) {
	n.within, n.escaped = lists.Resized(n.within, len(spans)), lists.Resized(n.escaped, len(members))
	within, padded, escaped, count := n.within, n.padded[:len(spans)], n.escaped, 0
	if len(members) < len(spans) {
		for i := range within {
			within[i] = nowhere
		}
	}
	for _, i := range members {
		s := spans[i]
		if !padded[i].holds(s) {
			s, escaped[count] = nowhere, i
			count++
		}
		within[i] = s
	}
	n.escaped = escaped[:count]
}

// padSpans reports false if the members go too far in a step for a list to last.
func (m *Manager) padSpans(members []int32) bool {
	const sample = 64
	var speeds, perWidths float64
	for k := range sample {
		b := &m.motions[members[k*len(members)/sample]]
		speeds, perWidths = speeds+b.velocity.Len(), perWidths+0.5/b.reach
	}
	width, speed := sample/perWidths, speeds/sample // a harmonic mean, which a few large ones do not raise
	seconds := floats.Lesser(paddingShare*width/speed, mostStepsAhead*m.dt)
	if seconds < leastStepsAhead*m.dt {
		return false
	}
	n, bounce := &m.neighbours, float64(bounceShare*seconds*speed)
	n.padded = lists.Resized(n.padded, m.Len())
	for i := range n.padded {
		n.padded[i] = nowhere
	}
	for _, i := range members {
		b := &m.motions[i]
		halfway, around := b.velocity.Scale(seconds/2), bounce+float64(swayShare*b.reach)
		reach := magnitudes(halfway).Add(geom.Vec3{X: around, Y: around, Z: float64(around * m.thickness())})
		n.padded[i] = m.lattice.grown(m.spans[i], reach.Sub(halfway), reach.Add(halfway))
	}
	return true
}

// listNeighbours returns the tests that it took. It leaves the pairs unlisted if a grid does not suit the spans.
func (m *Manager) listNeighbours() (tests int) {
	n := &m.neighbours
	members := slices.Grow(n.members[:0], len(n.padded))
	for i, s := range n.padded {
		if s != nowhere {
			members = append(members, int32(i))
		}
	}
	n.members = members
	n.grid.update(members, n.padded)
	if n.listed = !n.grid.crowded && !n.grid.dense(); !n.listed {
		return 0
	}
	// The first worker fills the list itself, so that with one there is no copy of it.
	first := m.pool.workers[0]
	first.pairs, n.near = n.near, first.pairs
	m.pool.run(m, len(members), (*worker).listNeighbours)
	first.pairs, n.near, tests = n.near, first.pairs, first.tests
	for _, w := range m.pool.workers[1:m.pool.busy] {
		n.near, tests = append(n.near, w.pairs...), tests+w.tests
	}
	n.near = slices.Grow(n.near, len(n.near)/16) // so that a steady world soon stops allocating
	return tests
}

func (w *worker) listNeighbours(m *Manager) {
	w.pairs, w.tests = w.pairs[:0], 0
	m.neighbours.grid.pairs(w)
}

func (n *neighbours) update([]int32, []span) {}

func (n *neighbours) pairs(w *worker) {
	near := share(w, n.near)
	for w.tests += len(near); len(near) > 0; {
		some := near[:min(len(near), mostHits)]
		w.pairs, near = appendTouching(slices.Grow(w.pairs, len(some)), some, n.within), near[len(some):]
	}
	for level := &n.escapees; level != nil; level = level.next() {
		for _, e := range share(w, level.entries) {
			w.found = w.found[:0]
			n.queryWithin(w, e.span)
			w.pairWithFound(e.id)
		}
	}
	n.escapees.pairs(w)
}

// appendTouching adds the pairs whose spans touch to a list that has room for all.
func appendTouching(list, pairs []pair, spans []span) []pair {
	list, count := list[:len(list)+len(pairs)], uint64(len(list))
	for _, p := range pairs {
		list[count] = p
		count += spans[p.a].probe().bit(&spans[p.b])
	}
	return list[:count]
}

func (n *neighbours) query(w *worker, s span) {
	n.queryWithin(w, s)
	n.escapees.query(w, s)
}

// queryWithin leaves out those that have escaped.
func (n *neighbours) queryWithin(w *worker, s span) {
	first, own := len(w.found), s.probe()
	n.grid.query(w, s)
	found, count := w.found[first:], uint64(0)
	for _, id := range found {
		found[count] = id
		count += own.bit(&n.within[id])
	}
	w.found, w.tests = w.found[:first+int(count)], w.tests+len(found)
}

func (n *neighbours) cells(func(span) bool) {}

// state passes what the number of tests depends on.
func (n *neighbours) state(s *sim.State) {
	n.escapes = s.Whole(n.escapes)
	for i := range sim.Length(s, &n.padded) {
		s.Bits(&n.padded[i].low)
		s.Bits(&n.padded[i].high)
	}
	n.listed = n.listed && !s.Restoring()
}
