package traffic

import (
	"math"
	"slices"
	"sync"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// plan is all that a network is built from.
type plan struct {
	roads     Roads
	uTurns    [][2]string // the pairs of edges between which some route turns back
	design    design
	buildings buildings
}

func (p plan) hash() uint64 {
	return sim.Hash(func(s *sim.State) {
		s.Text(new(string(schema.Encode(p.roads))), new(string(schema.Encode(p.uTurns))))
		if !(design{}).covers(p.design, &p.roads) {
			s.Float(&p.design.length, &p.design.width)
		}
	})
}

// network is Roads worked out for driving. Its shape never changes; the lists of
// who is where are emptied and filled again on a restore.
type network struct {
	plan
	hash       func() uint64 // slow for a large town, and so worked out only when asked for
	kerb       float64       // -1 where cars keep right, and 1 where they keep left
	bounds     geom.Rect
	laneLength float64 // metres in all

	nodes    []node
	edges    []edge
	lanes    []*lane
	turns    []*turn
	zones    []*zone
	bays     []*bay
	signals  []*signal
	nodeByID map[string]*node
	edgeByID map[string]*edge
	tracks   trackIndex
	bans     banTable
	arcs     []arc
	firstArc []int32 // for each node, and one more

	// By the zones' indexes, so that those of a junction lie together.
	holders [][]holder // by ticket
	comers  []comer

	wallsSeen, walls *collide.Walls // the world's, and those of them that stop cars
	walled           []*way
}

type node struct {
	id      string
	index   int32
	at      geom.Vec3
	in, out []*edge
	arms    int // roads that meet here; a two-way road is one
	signal  *signal
}

type edge struct {
	*Edge
	index    int32
	from, to *node
	reverse  *edge // the other half of a two-way road
	length   span
	middle   curve
	lanes    []lane
	// head and tail are the parts at its start and end that the turns take up.
	head, tail span
	phase      int // of the signal at its end
}

type lane struct {
	cars    []presence // foremost first
	length  span
	turns   []*turn
	bent    bool    // it or one of its turns has bends
	hairpin bool    // one of those is
	curved  bool    // it or one of its turns is not straight
	speed   float64 // its edge's limit
	into    []*turn
	way

	edge        *edge
	number      int // from the kerb
	index       int
	entry, exit *turn  // for a route that starts or ends on it
	bays        []*bay // before each zone, and after the last
}

// way is a shape to drive along, with what a car must heed there.
type way struct {
	zones  []*zone // in order
	curve  curve
	bends  []bend
	blocks []block // of this tick
	walls  []block
}

// turn leads through a node from one lane to another. Cars count their progress
// along the edges themselves, so a turn stands for the tail of one and the head
// of the next, whatever the length of its own curve.
type turn struct {
	onto          uint16 // the index of the edge that it leads to
	from, to      *lane  // nil where a route starts, or ends
	before, after span   // the node
	speed         float64
	angle         float64 // degrees towards the kerb
	index         int
	*way
	twin *turn // the one whose way it shares, if any
}

func newNetwork(p plan) (*network, error) {
	roads := p.roads
	n := &network{plan: p, kerb: -1, nodeByID: map[string]*node{}, edgeByID: map[string]*edge{}}
	if roads.Drive == "left" {
		n.kerb = 1
	}
	n.bounds, _ = roads.Bounds()
	n.hash = sync.OnceValue(p.hash)
	n.joinEdges()
	n.bans = newBanTable(n)
	for i := range n.edges {
		n.layLanes(&n.edges[i])
	}
	n.listArcs()
	n.placeSignals()
	for i := range n.edges {
		e := &n.edges[i]
		head, tail := n.roomToTurn(e, e.from), n.roomToTurn(e, e.to)
		fit := min(1, e.length.metres()/max(head+tail, shortestEdge))
		e.head = min(spanOf(head*fit), e.length)
		e.tail = min(spanOf(tail*fit), e.length-e.head)
	}
	for i := range n.nodes {
		n.layTurns(&n.nodes[i])
	}
	if err := n.findZones(); err != nil {
		return nil, err
	}
	n.findBays()
	n.findRings()
	n.empty()
	return n, nil
}

func (n *network) joinEdges() {
	n.nodes, n.edges = make([]node, len(n.roads.Nodes)), make([]edge, len(n.roads.Edges))
	for i, id := range n.roads.nodeIDs() {
		n.nodes[i], n.nodeByID[id] = node{id: id, index: int32(i), at: n.roads.Nodes[id]}, &n.nodes[i]
	}
	for i := range n.edges {
		given, e := &n.roads.Edges[i], &n.edges[i]
		*e = edge{Edge: given, index: int32(i), from: n.nodeByID[given.From], to: n.nodeByID[given.To]}
		back := slices.Clone(e.Via)
		slices.Reverse(back)
		for _, other := range e.to.out {
			if other.to == e.from && other.reverse == nil && e.reverse == nil && slices.Equal(other.Via, back) {
				e.reverse, other.reverse = other, e
			}
		}
		if n.edgeByID[e.ID], e.from.out, e.to.in = e, append(e.from.out, e), append(e.to.in, e); e.reverse == nil {
			e.from.arms++
			e.to.arms++
		}
	}
}

// offset returns how far towards the kerb from the edge's line a place across
// it is, given in lanes from the kerb. A one-way road lies on both sides of its line.
func (e *edge) offset(lanes float64) float64 {
	outermost := float64(e.Lanes)
	if e.reverse == nil {
		outermost = float64(outermost / 2)
	}
	return float64((outermost - lanes) * e.LaneWidth)
}

// halfWidth is from the line to the further kerb.
func (e *edge) halfWidth() float64 {
	if e.reverse != nil {
		return max(e.offset(0), e.reverse.offset(0))
	}
	return e.offset(0)
}

// rounding is the metres on each side of a corner over which it is rounded. A
// wider road needs more, or its inner lane would fold over.
func (e *edge) rounding() float64 { return 2 + float64(1.5*e.halfWidth()) }

func (n *network) layLanes(e *edge) {
	line := newCentreLine(n.roads.points(e.Edge))
	e.length, e.middle, e.lanes = spanOf(line.length()), line.rounded(e.rounding()), make([]lane, e.Lanes)
	for k := range e.lanes {
		e.lanes[k] = lane{edge: e, number: k, index: len(n.lanes), length: e.length, speed: e.Speed}
		e.lanes[k].curve = e.middle.shifted(n.kerb * e.offset(float64(k)+0.5))
		n.lanes, n.laneLength = append(n.lanes, &e.lanes[k]), n.laneLength+line.length()
	}
}

func (e *edge) first() pose { return e.middle[0] }
func (e *edge) last() pose  { return e.middle[len(e.middle)-1] }

// kerbRadius is the metres by which a junction reaches beyond the roads that cross there.
const kerbRadius = 4

// roomToTurn returns the metres of an edge that the turns at one of its nodes want.
func (n *network) roomToTurn(e *edge, at *node) (room float64) {
	const laneShift = 8
	if at.signal != nil || slices.ContainsFunc(at.in, (*edge).mustStop) {
		room = 1
	}
	if at.arms > 2 {
		for _, other := range slices.Concat(at.in, at.out) {
			if other != e && other != e.reverse {
				room = max(room, other.halfWidth()+kerbRadius)
			}
		}
		return room
	}
	for _, in := range at.in {
		for _, out := range at.out {
			switch {
			case !n.joins(in, out):
			case in.Lanes != out.Lanes || in.offset(0) != out.offset(0):
				room = max(room, laneShift, e.rounding())
			case in.last().facing.Dot(out.first().facing) < 1-1e-12 || in.last().at.Dist(out.first().at) > 1e-6:
				room = max(room, e.rounding())
			}
		}
	}
	return room
}

// joins reports whether there is a turn between two edges that meet. One that
// goes back crosses the other traffic, so it is made only for a route that needs it.
func (n *network) joins(in, out *edge) bool {
	return out != in.reverse || slices.Contains(n.uTurns, [2]string{in.ID, out.ID})
}

// A turn of more degrees than this is not straight on.
const straightOn = 35

func (n *network) layTurns(at *node) {
	for _, in := range at.in {
		for _, out := range at.out {
			for k := 0; k < in.Lanes && n.joins(in, out); k++ {
				n.layTurn(&in.lanes[k], out)
			}
		}
	}
	// A route's first and last metres share the way of a turn, if one keeps to the road.
	keepsToRoad := func(t *turn) bool {
		return t.to.edge != t.from.edge.reverse && (at.arms == 2 || len(t.curve) == 2)
	}
	for _, in := range at.in {
		for k := range in.lanes {
			l := &in.lanes[k]
			l.exit = n.addTurn(turn{from: l, before: in.tail, speed: in.Speed})
			l.exit.borrow(l.turns, keepsToRoad, l, l.length-in.tail)
		}
	}
	for _, out := range at.out {
		for k := range out.lanes {
			l := &out.lanes[k]
			l.entry = n.addTurn(turn{to: l, after: out.head, speed: out.Speed})
			l.entry.borrow(l.into, keepsToRoad, l, 0)
		}
	}
}

// borrow gives a route's first or last turn the way of a suitable other, or else
// that of its lane from a place on.
func (t *turn) borrow(others []*turn, suits func(*turn) bool, l *lane, start span) {
	if i := slices.IndexFunc(others, suits); i >= 0 {
		t.way, t.before, t.after, t.twin = others[i].way, others[i].before, others[i].after, others[i]
		return
	}
	t.way = &way{curve: l.curve.between(start.metres(), (start + t.before + t.after).metres())}
	for i := range t.curve {
		t.curve[i].s -= start.metres()
	}
}

func (n *network) addTurn(t turn) *turn {
	t.index = len(n.turns)
	n.turns = append(n.turns, &t)
	return &t
}

// layTurn keeps a lane's place, counted from the side that it turns to.
func (n *network) layTurn(from *lane, out *edge) {
	in := from.edge
	leave := (in.length - in.tail).metres()
	facing, then := in.middle.at(leave).facing, out.middle.at(out.head.metres()).facing
	angle := n.kerb * geom.Vec2{X: facing.Dot(then), Y: facing.Cross(then)}.Heading()
	if out == in.reverse {
		angle = -180
	}
	number := min(from.number, out.Lanes-1)
	if angle < -straightOn && in.to.arms > 2 {
		number = max(0, out.Lanes-in.Lanes+from.number)
	}
	to := &out.lanes[number]
	t := n.addTurn(turn{onto: uint16(out.index), from: from, to: to, before: in.tail, after: out.head, speed: out.Speed, angle: angle})
	t.way = &way{curve: connect(from.curve.at(leave), to.curve.at(out.head.metres()), (t.before + t.after).metres())}
	if sharp := math.Abs(angle); sharp > straightOn && (in.to.arms > 2 || out == in.reverse) {
		const atRightAngle = 7 // m/s to which a driver slows for a right angle at a junction
		t.speed = min(t.speed, atRightAngle*math.Sqrt(90/sharp))
	}
	from.turns, to.into = append(from.turns, t), append(to.into, t)
}
