package collide

// sharedDepth is the depth from which a whole subtree belongs to one worker.
// Every worker walks the nodes above it, but only one tests their members.
const sharedDepth = 2

func (t *octree) pairs(w *worker) {
	w.candidates = w.candidates[:0]
	t.descend(w, 0, 0, 0)
}

// descend tests a node's own members against each other and against the
// candidates handed down from above, which are w.candidates[from:]. ticket says
// whose turn the node is.
func (t *octree) descend(w *worker, at int32, from, ticket int) {
	n := &t.nodes[at]
	mine := ticket%w.of == w.part
	if !mine && n.depth >= sharedDepth {
		return
	}
	for id := n.first; id != none; id = t.places[id].next {
		last := len(w.candidates)
		if w.candidates = append(w.candidates, entry{span: t.spans[id], id: id}); mine {
			w.pairAmong(w.candidates[last], w.candidates[from:last])
		}
	}
	if n.children == none {
		return
	}
	end := len(w.candidates)
	for octant := range t.fanOut() {
		child := &t.nodes[n.children+octant]
		if child.within == 0 {
			continue
		}
		w.candidates = w.candidates[:end]
		for i := from; i < end; i++ {
			if w.candidates[i].touches(child.limits) {
				w.candidates = append(w.candidates, w.candidates[i])
			}
		}
		turn := ticket
		if n.depth < sharedDepth {
			turn = ticket*9 + int(octant) // an odd factor, so that each worker gets some of every half
		}
		t.descend(w, n.children+octant, end, turn)
	}
}

func (t *octree) query(w *worker, s span) { t.queryBelow(w, 0, s) }

func (t *octree) queryBelow(w *worker, at int32, s span) {
	n := &t.nodes[at]
	for id := n.first; id != none; id = t.places[id].next {
		if w.tests++; s.touches(t.spans[id]) {
			w.found = append(w.found, id)
		}
	}
	if n.children == none {
		return
	}
	low, high := n.octant(s.low), n.octant(s.high)
	for octant := low; octant <= high; octant++ {
		if octant&low == low && octant|high == high && t.nodes[n.children+octant].within > 0 {
			t.queryBelow(w, n.children+octant, s)
		}
	}
}

func (t *octree) cells(yield func(span) bool) { t.leaves(0, yield) }

// leaves yields the cells that are not split, until yield returns false.
func (t *octree) leaves(at int32, yield func(span) bool) bool {
	n := &t.nodes[at]
	if n.children == none {
		return yield(n.limits)
	}
	for octant := range t.fanOut() {
		if !t.leaves(n.children+octant, yield) {
			return false
		}
	}
	return true
}
