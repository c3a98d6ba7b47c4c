package traffic

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/heap"
	"github.com/motionyard/motionyard/internal/schema"
)

// tree is the fastest ways from one node to all others.
type tree struct {
	root    *node
	top     float64   // the speed that it is for
	seconds []float64 // for each node
	last    []*edge   // on the way to each node
	reached []*node   // nearest first, without the root
	queue   heap.Queue
}

// grow is Dijkstra's search. It never starts along the edge barred.
func (t *tree) grow(n *network, root *node, top float64, barred *edge) {
	t.root, t.top, t.reached = root, top, t.reached[:0]
	t.seconds, t.last = slices.Grow(t.seconds[:0], len(n.nodes))[:len(n.nodes)], slices.Grow(t.last[:0], len(n.nodes))[:len(n.nodes)]
	for i := range t.seconds {
		t.seconds[i], t.last[i] = math.Inf(1), nil
	}
	t.seconds[root.index] = 0
	for t.queue.Push(0, root.index); t.queue.Len() > 0; {
		seconds, index := t.queue.Pop()
		at := &n.nodes[index]
		if seconds > t.seconds[index] {
			continue
		}
		if at != root {
			t.reached = append(t.reached, at)
		}
		for _, e := range at.out {
			if then := seconds + e.length.metres()/lesser(e.Speed, greater(top, 1e-3)); then < t.seconds[e.to.index] && e != barred {
				t.seconds[e.to.index], t.last[e.to.index] = then, e
				t.queue.Push(then, e.to.index)
			}
		}
	}
}

// extend appends the way to a node that the tree reaches.
func (t *tree) extend(route []*edge, to *node) []*edge {
	first := len(route)
	for ; to != t.root; to = t.last[to.index].from {
		route = append(route, t.last[to.index])
	}
	slices.Reverse(route[first:])
	return route
}

// randomGoal returns any node of the further three quarters, or else the root.
func (t *tree) randomGoal(random *geom.Rand) *node {
	if len(t.reached) == 0 {
		return t.root
	}
	further := t.reached[len(t.reached)/4:]
	return further[random.Int(len(further))]
}

// router finds routes, and keeps its last tree for the next car from the same node.
type router struct {
	net    *network
	tree   tree
	barred *edge
}

func (r *router) from(root *node, top float64, barred *edge) *tree {
	if r.tree.root != root || r.tree.top != top || r.barred != barred {
		r.barred = barred
		r.tree.grow(r.net, root, top, barred)
	}
	return &r.tree
}

// named returns the edges of a list of ids, which must join.
func (n *network) named(ids []string) ([]*edge, error) {
	route := make([]*edge, len(ids))
	for i, id := range ids {
		if route[i] = n.edgeByID[id]; route[i] == nil {
			return nil, schema.WithinItem("", i, n.unknownEdge(id))
		}
		if i > 0 && route[i].from != route[i-1].to {
			return nil, schema.WithinItem("", i, notJoined(route[i-1], route[i]))
		}
	}
	return route, nil
}

func (n *network) unknownEdge(id string) error {
	return fmt.Errorf("there is no edge %q; %s", schema.Shorten(id), schema.Suggest(id, slices.Sorted(maps.Keys(n.edgeByID))))
}

func notJoined(a, b *edge) error {
	return fmt.Errorf("the edges do not join: %q ends at node %q, but %q starts at node %q",
		schema.Shorten(a.ID), schema.Shorten(a.To), schema.Shorten(b.ID), schema.Shorten(b.From))
}

// route returns a car's, given or found. An error names a field of the car.
func (r *router) route(given *Car, random geom.Rand) ([]*edge, error) {
	route, err := r.net.named(given.Route)
	var start *node
	var back *edge
	switch {
	case len(r.net.edges) == 0:
		return nil, schema.Errorf("route", "the scene has no roads to drive on")
	case err != nil:
		return nil, schema.Within("route", err)
	case len(route) > 0 && given.From != "":
		return nil, schema.Errorf("from", "give a route or from, not both")
	case len(route) > 0 && given.To == "":
		return route, checkRoute(given, route)
	case len(route) > 0:
		start, back = route[len(route)-1].to, route[len(route)-1].reverse
	case given.From == "":
		return nil, schema.Errorf("route", "missing or empty; give the ids of its edges, or the nodes from and to")
	default:
		if start = r.net.nodeByID[given.From]; start == nil {
			return nil, schema.Within("from", r.net.roads.checkNode(given.From))
		}
	}
	t, goal := r.from(start, given.Speed, back), r.net.nodeByID[given.To]
	if given.To == "" {
		goal = t.randomGoal(&random)
	} else if goal == nil {
		return nil, schema.Within("to", r.net.roads.checkNode(given.To))
	}
	if t.last[goal.index] == nil && back != nil {
		t = r.from(start, given.Speed, nil)
	}
	switch {
	case goal != start && t.last[goal.index] == nil:
		return nil, schema.Errorf("to", "no road leads from node %q to node %q; edges are one-way", schema.Shorten(start.id), schema.Shorten(goal.id))
	case goal == start && len(route) == 0 && given.To == "":
		return nil, schema.Errorf("from", "no edge leads away from node %q", schema.Shorten(start.id))
	case goal == start && len(route) == 0:
		return nil, schema.Errorf("to", "is the node that the car starts from")
	}
	route = t.extend(route, goal)
	return route, checkRoute(given, route)
}

func lengthOf(route []*edge) (total span) {
	for _, e := range route {
		total = min(total+e.length, far)
	}
	return total
}

// checkRoute finds what keeps a car from starting on a route.
func checkRoute(given *Car, route []*edge) error {
	total, first, last := lengthOf(route).metres(), route[0], route[len(route)-1]
	switch slack := hair.metres(); {
	case total > longestRoute:
		return schema.Within("route", errors.New("is longer than the limit of 1,000 km"))
	case given.Loop && last.to != first.from:
		return schema.Errorf("loop", "the route does not close; %w", notJoined(last, first))
	case given.Lane >= first.Lanes:
		return schema.Errorf("lane", "edge %q has only the lanes 0 to %d", schema.Shorten(first.ID), first.Lanes-1)
	case given.Length > total+slack:
		return schema.Errorf("length", "a car of %g m is longer than its route of %.6g m", given.Length, total)
	case given.Offset > total+slack || !given.Loop && given.Offset+given.Length > total+slack:
		return schema.Errorf("offset", "its front would be %.6g m along a route of only %.6g m", given.Offset+given.Length, total)
	}
	return nil
}

// uTurnsIn appends those of a route that a list lacks.
func uTurnsIn(list [][2]string, route []*edge, loop bool) [][2]string {
	for i, e := range route {
		next := route[(i+1)%len(route)]
		if pair := [2]string{e.ID, next.ID}; next == e.reverse && (loop || i+1 < len(route)) && !slices.Contains(list, pair) {
			list = append(slices.Clip(list), pair)
		}
	}
	return list
}

func idsOf(route []*edge) []string {
	ids := make([]string, len(route))
	for i, e := range route {
		ids[i] = e.ID
	}
	return ids
}
