package collide

import "github.com/motionyard/motionyard/internal/lists"

// maxDepth stops members on one point from splitting the tree without end.
const maxDepth = 16

// octree keeps each member in the smallest node that holds all of its bound. A
// node is split exactly while more than threshold members lie within it. In a
// flat world a node has four children rather than eight.
type octree struct {
	threshold int
	world     span

	nodes  []node  // the root first; siblings lie together
	spare  []int32 // first nodes of unused groups of siblings
	places []place // by component
	held   []int32 // the members at the last update
	round  uint32
	spans  []span
}

type node struct {
	limits   span
	upper    uint64 // the lowest corner of its last child
	parent   int32
	children int32 // the first of them, or none
	first    int32 // of its own members, or none
	within   int32 // its own members and all below
	depth    int32
}

// place links a member into its node's list.
type place struct {
	node, previous, next int32
	round                uint32 // of the last update that it was a member in; 0 outside the tree
}

func (t *octree) fanOut() int32 {
	if _, _, height := unpack(t.world.high); height == 0 {
		return 4
	}
	return 8
}

// update moves only those members that have left their node or now fit a child.
func (t *octree) update(members []int32, spans []span) {
	if t.nodes == nil {
		t.nodes = []node{newNode(t.world, none, 0)}
	}
	for len(t.places) < len(spans) {
		t.places = append(t.places, place{})
	}
	t.spans = spans
	t.round = max(t.round+1, 1)

	// All leave before any enter, so that a split sorts only members that belong.
	for _, id := range members {
		if p := &t.places[id]; p.round != 0 && t.belongs(id) {
			p.round = t.round
		}
	}
	for _, id := range t.held {
		if t.places[id].round != t.round {
			t.remove(id)
		}
	}
	for _, id := range members {
		if t.places[id].round == 0 {
			t.insert(id)
		}
	}
	t.held = append(t.held[:0], members...)
	t.mergeSparse(0)
}

func newNode(limits span, parent, depth int32) node {
	x, y, z := unpack(limits.high - limits.low)
	return node{limits: limits, upper: limits.low + pack(x/2+1, y/2+1, z/2+1), parent: parent, children: none, first: none, depth: depth}
}

func (t *octree) belongs(id int32) bool {
	n := &t.nodes[t.places[id].node]
	return n.limits.holds(t.spans[id]) && n.childFor(t.spans[id]) == none
}

// childFor returns the child that holds all of a span, or none.
func (n *node) childFor(s span) int32 {
	if octant := n.octant(s.low); n.children != none && octant == n.octant(s.high) {
		return n.children + octant
	}
	return none
}

// octant has a bit for each axis on which a corner is in the node's upper half.
func (n *node) octant(corner uint64) int32 {
	upper := atLeast(corner, n.upper) >> (laneBits - 1)
	return int32(upper|upper>>(laneBits-1)|upper>>(2*laneBits-2)) & 7
}

func (t *octree) insert(id int32) {
	var at int32
	for next := at; next != none; next = t.nodes[at].childFor(t.spans[id]) {
		at = next
		t.nodes[at].within++
	}
	t.link(id, at)
	t.splitIfFull(at)
}

func (t *octree) remove(id int32) {
	t.unlink(id)
	for at := t.places[id].node; at != none; at = t.nodes[at].parent {
		t.nodes[at].within--
	}
	t.places[id].round = 0
}

func (t *octree) link(id, at int32) {
	n := &t.nodes[at]
	t.places[id] = place{at, none, n.first, t.round}
	if n.first != none {
		t.places[n.first].previous = id
	}
	n.first = id
}

func (t *octree) unlink(id int32) {
	p := t.places[id]
	if p.previous == none {
		t.nodes[p.node].first = p.next
	} else {
		t.places[p.previous].next = p.next
	}
	if p.next != none {
		t.places[p.next].previous = p.previous
	}
}

func (t *octree) splitIfFull(at int32) {
	if n := &t.nodes[at]; n.children != none || int(n.within) <= t.threshold || n.depth == maxDepth {
		return
	}
	children := t.addChildren(at)
	for id := t.nodes[at].first; id != none; {
		next := t.places[id].next
		if child := t.nodes[at].childFor(t.spans[id]); child != none {
			t.unlink(id)
			t.link(id, child)
			t.nodes[child].within++
		}
		id = next
	}
	for octant := range t.fanOut() {
		t.splitIfFull(children + octant)
	}
}

func (t *octree) addChildren(at int32) (first int32) {
	if last := len(t.spare) - 1; last >= 0 {
		first, t.spare = t.spare[last], t.spare[:last]
	} else {
		first = int32(len(t.nodes))
		t.nodes = lists.Resized(t.nodes, int(first+t.fanOut()))
	}
	parent := &t.nodes[at]
	parent.children = first
	for octant := range t.fanOut() {
		// The lanes in which this child is the upper half.
		upper := pack(int64(octant&1)*laneMax, int64(octant>>1&1)*laneMax, int64(octant>>2)*laneMax)
		limits := span{parent.upper&upper | parent.limits.low&^upper, parent.limits.high&upper | (parent.upper-pack(1, 1, 1))&^upper}
		t.nodes[first+octant] = newNode(limits, at, parent.depth+1)
	}
	return first
}

// mergeSparse gives the members of children back to each node that has few left.
func (t *octree) mergeSparse(at int32) {
	n := &t.nodes[at]
	if n.children == none {
		return
	}
	for octant := range t.fanOut() {
		t.mergeSparse(n.children + octant)
	}
	if int(n.within) > t.threshold {
		return
	}
	for octant := range t.fanOut() {
		for child := &t.nodes[n.children+octant]; child.first != none; {
			id := child.first
			t.unlink(id)
			t.link(id, at)
		}
	}
	t.spare, n.children = append(t.spare, n.children), none
}
