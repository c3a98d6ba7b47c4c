package traffic

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// berth is a place on a lane where a car can start.
type berth struct {
	lane   *lane
	offset float64
}

// berths returns places outside all zones, for cars of a footprint in metres.
func (n *network) berths(footprint float64, wanted int) (all []berth) {
	// Whole metres keep a file short, and a vast network needs only a sample.
	spacing := math.Ceil(max(footprint+1, n.laneLength/float64(20*wanted+1000)))
	for _, l := range n.lanes {
		for offset := math.Ceil(l.edge.head.metres()); offset+footprint < l.length.metres(); offset += spacing {
			if l.clearBetween(spanOf(offset), spanOf(offset+footprint)) && !l.bent {
				all = append(all, berth{l, offset})
			}
		}
	}
	return all
}

// Trips returns copies of an example car, each from a random place on the roads
// to a random node by the fastest way. Those that would crowd the roads depart later.
func (in Inspector) Trips(example Car, count int, random *geom.Rand) ([]Car, error) {
	const (
		crowded = 5  // berths for each car that starts at once
		wave    = 60 // seconds within which as many again depart
	)
	if example.ID != "" || example.Route != nil || example.From != "" || example.To != "" || example.Loop {
		return nil, errors.New("the example takes no id, route, from, to or loop; each copy gets a random trip")
	}
	if len(in.s.net.edges) == 0 {
		return nil, errors.New("the scene has no roads to drive on")
	}
	berths := in.s.net.berths(example.Length+example.IDM.S0, count)
	if len(berths) == 0 {
		return nil, schema.Errorf("length", "no road has a stretch clear of junctions for a car of %g m to start on", example.Length)
	}
	for i := range berths {
		k := i + random.Int(len(berths)-i)
		berths[i], berths[k] = berths[k], berths[i]
	}
	atOnce := max(1, len(berths)/crowded)
	cars, order := make([]Car, count), make([]int, count)
	for i := range cars {
		b := berths[i%len(berths)]
		cars[i], order[i] = example, i
		if cars[i].Offset, cars[i].Lane = b.offset, b.lane.number; i >= atOnce {
			cars[i].Depart += math.Ceil(wave * float64(i-atOnce+1) / float64(atOnce))
		}
	}
	// Cars that start along one edge share a search.
	edgeOf := func(i int) *edge { return berths[i%len(berths)].lane.edge }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(edgeOf(a).index, edgeOf(b).index) })
	r := router{net: in.s.net}
	for _, i := range order {
		t := r.from(edgeOf(i).to, example.Speed, edgeOf(i).reverse)
		cars[i].Route = idsOf(t.extend([]*edge{edgeOf(i)}, t.randomGoal(random)))
	}
	return cars, nil
}
