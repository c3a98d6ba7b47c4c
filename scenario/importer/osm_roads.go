package importer

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/motionyard/motionyard/engine/traffic"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/limits"
)

// roads cuts the stretches into edges at their junctions and signals.
func (t *town) roads() (traffic.Roads, error) {
	t.weld()
	arms := map[int64]int{}
	for _, s := range t.stretches {
		for k, id := range s.nodes {
			if arms[id]++; k > 0 && k < len(s.nodes)-1 {
				arms[id]++
			}
			// Where a bridge meets the ground, the road that leads to it does the climbing.
			if at, z := t.at[id], s.way.Tags.height(); math.Abs(z) > math.Abs(at.Z) {
				t.at[id] = at.XY().WithZ(z)
			}
		}
	}
	signals := t.placeSignals(arms)
	r, parts := traffic.NewRoads(), map[int64]int{}
	for _, s := range t.stretches {
		start := 0
		for k := 1; k < len(s.nodes); k++ {
			if id := s.nodes[k]; arms[id] > 2 || signals[id] || k == len(s.nodes)-1 {
				parts[s.way.ID]++
				t.addEdges(&r, fmt.Sprint(s.way.ID, ":", parts[s.way.ID]), s.way.Tags, s.nodes[start:k+1])
				start = k
			}
			if len(r.Edges) > limits.Edges {
				return r, fmt.Errorf("its roads are over the limit of %d edges; export a smaller area", limits.Edges)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(signals)) {
		r.Signals = append(r.Signals, traffic.NewSignal(strconv.FormatInt(id, 10)))
	}
	return r, nil
}

// weld makes one node of two that follow each other at one place.
func (t *town) weld() {
	same := map[int64]int64{}
	final := func(id int64) int64 {
		for next, welded := same[id]; welded; next, welded = same[id] {
			// Halving the way keeps a long chain quick.
			if further, found := same[next]; found {
				same[id], next = further, further
			}
			id = next
		}
		return id
	}
	for _, s := range t.stretches {
		for k := 1; k < len(s.nodes); k++ {
			if a, b := final(s.nodes[k-1]), final(s.nodes[k]); a != b && t.at[a] == t.at[b] {
				same[b], t.signals[a] = a, t.signals[a] || t.signals[b]
			}
		}
	}
	for i := range t.stretches {
		s := &t.stretches[i]
		for k, id := range s.nodes {
			s.nodes[k] = final(id)
		}
		s.nodes = slices.Compact(s.nodes)
	}
	t.stretches = slices.DeleteFunc(t.stretches, func(s stretch) bool { return len(s.nodes) < 2 })
}

// placeSignals returns the nodes that get one. Mappers often tag the stop line of
// each approach instead of the junction; those become one signal there.
func (t *town) placeSignals(arms map[int64]int) map[int64]bool {
	const reach = 35 // metres
	neighbours := map[int64][]int64{}
	for _, s := range t.stretches {
		for k := 1; k < len(s.nodes); k++ {
			a, b := s.nodes[k-1], s.nodes[k]
			neighbours[a], neighbours[b] = append(neighbours[a], b), append(neighbours[b], a)
		}
	}
	placed := map[int64]bool{}
	for id, signalled := range t.signals {
		if !signalled || arms[id] == 0 {
			continue
		}
		best, least := id, float64(reach)
		for _, at := range neighbours[id] {
			from, metres := id, t.at[id].XY().Dist(t.at[at].XY())
			for arms[at] == 2 && metres < least {
				next := neighbours[at][0]
				if next == from {
					next = neighbours[at][1]
				}
				from, at, metres = at, next, metres+t.at[at].XY().Dist(t.at[next].XY())
			}
			if arms[id] <= 2 && arms[at] > 2 && metres < least {
				best, least = at, metres
			}
		}
		placed[best] = true
	}
	return placed
}

// addEdges adds one for each direction. That against the way's own has an r after its id.
func (t *town) addEdges(r *traffic.Roads, id string, tags osmTags, nodes []int64) {
	first, last := strconv.FormatInt(nodes[0], 10), strconv.FormatInt(nodes[len(nodes)-1], 10)
	r.Nodes[first], r.Nodes[last] = t.at[nodes[0]], t.at[nodes[len(nodes)-1]]
	var via []geom.Vec3
	for _, node := range nodes[1 : len(nodes)-1] {
		via = append(via, t.at[node])
	}
	forward, backward := tags.ways()
	add := func(e traffic.Edge, direction string) {
		e.Via, e.Speed, e.Lanes = slices.Clone(via), tags.speed(direction), tags.lanes(direction, forward && backward)
		if e.Priority = roadClasses[tags.get("highway")].priority; tags.get("junction") == "roundabout" {
			e.Priority = roundaboutPriority
		}
		r.Edges = append(r.Edges, e)
	}
	if forward {
		add(traffic.NewEdge(id, first, last), "forward")
	}
	if slices.Reverse(via); backward {
		add(traffic.NewEdge(id+"r", last, first), "backward")
	}
}
