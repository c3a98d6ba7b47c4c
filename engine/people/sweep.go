package people

import (
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
	"github.com/motionyard/motionyard/internal/lists"
)

// sweep holds everyone's path during an advance, to find its contacts. It is brought up to date when someone
// first asks. Most people keep one stride for many advances, and cost nothing meanwhile.
//
// It gives each person a seat, near those of their neighbours, so that a search in a large crowd stays within the cache.
type sweep struct {
	current    bool
	updates    int
	changes    agenda  // when each person's path must be looked up again
	changed    []int32 // those whose path was, in the last update
	seats      []int32 // by person
	steady     Path    // by seat: the one stride that lasts all through the advance, if that holds
	people     []swept // by seat
	strides    Path    // of those who have no steady one
	neighbours neighbourLists
	kept       []Encounter // the answers so far, since a busy person asks again at each of their moments

	// These serve reseat.
	cells       lists.Buckets
	places      []geom.Vec2
	spareSteady Path
	sparePeople []swept
}

// swept is what a search needs of one person, in one place so that it need not visit them.
type swept struct {
	id            string
	person        int32
	strides, kept part
	asked         int // the last update after which they asked for their encounters
}

// part is a stretch of a list that many people share.
type part struct {
	from, to int32
	known    bool
}

// mostKept bounds the answers that are kept in a dense crowd. Further ones are worked out each time.
const mostKept = 1 << 20

// holds is false for the steady stride of someone who has none.
func (s *stride) holds() bool { return s.Until >= 0 }

func (w *sweep) pathOf(seat int32) Path {
	if w.steady[seat].holds() {
		return w.steady[seat : seat+1]
	}
	return w.strides[w.people[seat].strides.from:w.people[seat].strides.to]
}

// ends returns those of the part of a stride that lies within a span.
func (s *stride) ends(during Span) (start, end geom.Vec3) {
	return s.at(max(s.From, during.From)), s.at(min(s.Until, during.Until))
}

func (w *sweep) update(s *Society) {
	if w.current {
		return
	}
	people, n := len(s.actors), &w.neighbours
	w.current, w.updates, w.strides, w.kept, w.changed = true, w.updates+1, w.strides[:0], w.kept[:0], w.changed[:0]
	if len(w.seats) != people {
		w.people, w.steady, w.seats = lists.Resized(w.people, people), lists.Resized(w.steady, people), lists.Resized(w.seats, people)
		for i := range w.seats {
			w.seats[i] = int32(i)
		}
	}
	covered := n.suit(s)
	for i := w.changes.next(0, s.now); i < people; i = w.changes.next(i+1, s.now) {
		w.lookUp(s.actors[i])
		covered = covered && n.covers(w.seats[i], w.pathOf(w.seats[i]), s.advance)
	}
	if !covered {
		w.reseat(s.advance.From)
		n.build(s, w)
	}
	if s.watchers == 0 {
		return
	}
	for _, person := range w.changed {
		s.stir(person)
	}
	for seat := 0; seat < people && !covered; seat++ {
		if person := w.people[seat].person; s.watching[person] && s.turns.times[person] > s.advance.Until {
			s.lookOut(int32(seat), s.advance.From)
		}
	}
}

// reseat sorts the people by the cell of a coarse grid that they are in at a time.
func (w *sweep) reseat(time float64) {
	const perCell = 16 // people, in an even crowd
	count := len(w.people)
	w.places = lists.Zeroed(w.places, count)
	for seat := range w.places {
		if path := w.pathOf(int32(seat)); len(path) > 0 {
			w.places[seat] = path[0].at(max(time, path[0].From)).XY()
		}
	}
	all, side := geom.Bounds(w.places...).Grow(1), int(math.Sqrt(float64(count/perCell)))+1
	perX, perY := float64(side)/(all.Max.X-all.Min.X), float64(side)/(all.Max.Y-all.Min.Y)
	cellOf := func(at geom.Vec2) int {
		return floats.Index((at.Y-all.Min.Y)*perY, side)*side + floats.Index((at.X-all.Min.X)*perX, side)
	}
	w.cells = w.cells.Reset(side * side)
	for _, at := range w.places {
		w.cells.Count(cellOf(at))
	}
	w.cells.Sum()
	steady, people := lists.Resized(w.spareSteady, count), lists.Resized(w.sparePeople, count)
	for old, at := range w.places {
		seat := w.cells.Place(cellOf(at))
		steady[seat], people[seat], w.seats[w.people[old].person] = w.steady[old], w.people[old], seat
	}
	w.steady, w.spareSteady, w.people, w.sparePeople = steady, w.steady, people, w.people
}

// neighboursInOrder is neighbourLists.of in the society's order.
func (w *sweep) neighboursInOrder(seat int32) []int32 {
	list, own := w.neighbours.of(seat), &w.neighbours.people[seat]
	if own.inOrder {
		return list
	}
	for k, other := range list {
		list[k] = w.people[other].person
	}
	slices.Sort(list)
	for k, person := range list {
		list[k] = w.seats[person]
	}
	own.inOrder = own.others.known
	return list
}

// lookUp takes in a person's path, and notes for how long it serves.
func (w *sweep) lookUp(a *Actor) {
	seat, advance, first, until := w.seats[a.index], a.society.advance, len(w.strides), 0.0
	w.strides = a.appendPath(w.strides, advance)
	w.steady[seat].Until = -1
	switch path := w.strides[first:]; {
	case a.rides != "":
	case len(path) == 1 && path[0].From <= advance.From && path[0].Until >= advance.Until:
		w.steady[seat], until, w.strides = path[0], path[0].Until, w.strides[:first]
	case len(path) == 0 && !a.present:
		until = a.steady
	}
	w.people[seat] = swept{id: a.id, person: a.index, strides: part{from: int32(first), to: int32(len(w.strides))}}
	w.changed = append(w.changed, a.index)
	w.changes.strike(a.index)
	w.changes.dueBy(a.index, until)
}

// neighbourLists says who may be in range of whom. It covers each path with discs, and pairs the discs
// that come within range. As in a Verlet list, the discs have a skin, and serve until someone leaves theirs.
// It knows people by their seats.
type neighbourLists struct {
	radioRange    float64
	chart         Map
	skinned       bool
	until         float64 // before this time, nobody who keeps their stride leaves their disc
	stretch       float64 // the most by which the map lengthens a distance within the discs
	radius        float64 // of every disc
	reach         float64 // between the centres of two that are paired
	people        []listed
	centres       []geom.Vec2
	owners        []int32 // of each disc
	near          collide.Proximity
	others        []int32 // the lists so far
	found         []int32
	asked, length int // the lists that have been made, and their total length
}

// listed is a person's part of the lists.
type listed struct {
	discs, others part
	inOrder       bool // the others are in the society's order
}

// suit is whether the lists may serve again, if those whose paths have changed are still within their discs.
func (n *neighbourLists) suit(s *Society) bool {
	return n.skinned && s.now < n.until && n.radioRange == s.radio.Range && n.chart == s.chart
}

// covers is whether a path lies within a person's first disc during an advance.
func (n *neighbourLists) covers(person int32, path Path, during Span) bool {
	discs := n.people[person].discs
	if discs.from == discs.to {
		return len(path) == 0
	}
	centre := n.centres[discs.from]
	for k := range path {
		start, end := path[k].ends(during)
		room := n.radius - end.XY().Dist(centre)
		if room < 0 || start.XY().Dist(centre) > n.radius {
			return false
		}
		if speed := path[k].velocity.XY().Len(); speed > 0 && path[k].Until >= during.Until {
			n.until = min(n.until, during.Until+room/speed)
		}
	}
	return true
}

func (n *neighbourLists) build(s *Society, w *sweep) {
	skin := float64(n.skinShare() * s.radio.Range)
	n.asked, n.length = 0, 0
	n.radioRange, n.chart, n.centres, n.owners, n.others = s.radio.Range, s.chart, n.centres[:0], n.owners[:0], n.others[:0]
	n.people = lists.Resized(n.people, len(w.people))
	clear(n.people)
	total, fastest := 0.0, 0.0
	for i := range w.people {
		path := w.pathOf(int32(i))
		for k := range path {
			start, end := path[k].ends(s.advance)
			total += end.Sub(start).Len()
		}
		if one := &w.steady[i]; one.holds() && one.velocity.Dot(one.velocity) > fastest*fastest {
			fastest = one.velocity.Len()
		}
	}
	// Discs of about the mean path's size keep one fast traveller from widening everyone's search.
	widest := max(s.radio.Range, 2*total/float64(len(w.people)))
	width, furthest := 0.0, 0.0
	for i := range w.people {
		width = max(width, n.cover(int32(i), w.pathOf(int32(i)), widest, s.advance))
	}
	// A skin that is crossed within an advance or two would only lengthen the lists.
	n.skinned = 2*width < skin
	if n.skinned {
		width += float64(2 * skin)
		n.until = s.advance.Until + skin/fastest
	}
	for _, at := range n.centres {
		furthest = max(furthest, at.Dot(at))
	}
	n.stretch = s.chart.stretch(math.Sqrt(furthest) + width + s.radio.Range)
	n.radius, n.reach = width/2, float64(s.radio.Range*n.stretch)+width
	n.near.Update(n.centres, min(n.reach, 1e9), s.method)
}

// The bounds of skinShare.
const thinnestSkin, thickestSkin = 0.1, 0.6

// skinShare returns the skin for the next lists, as a share of the range. A thick one lasts longer,
// but lists too many in a dense crowd, so it follows the distance between people that the last lists show.
func (n *neighbourLists) skinShare() float64 {
	if n.asked == 0 || n.radioRange == 0 {
		return thinnestSkin
	}
	// Each of k people within the reach has a disc of reach / √k to themselves.
	spacing := n.reach / math.Sqrt(float64(n.length+1)/float64(n.asked))
	return max(thinnestSkin, min(spacing/n.radioRange, thickestSkin))
}

// cover adds the discs of a person's path, and returns the diameter of the widest.
func (n *neighbourLists) cover(person int32, path Path, widest float64, during Span) (width float64) {
	first := len(n.centres)
	for k := range path {
		start, end := path[k].ends(during)
		length, discs := start.XY().Dist(end.XY()), 1
		if length > widest {
			discs = int(min(math.Ceil(length/widest), float64(len(n.people))))
		}
		for d := range discs {
			n.centres = append(n.centres, start.XY().Lerp(end.XY(), (float64(d)+0.5)/float64(discs)))
			n.owners = append(n.owners, person)
		}
		width = max(width, length/float64(discs))
	}
	n.people[person].discs = part{from: int32(first), to: int32(len(n.centres))}
	return width
}

// of returns a person's neighbours. The next call may reuse the list.
func (n *neighbourLists) of(person int32) []int32 {
	own := &n.people[person]
	if own.others.known {
		return n.others[own.others.from:own.others.to]
	}
	const rounding = 1e-6 // metres
	n.found = n.found[:0]
	for disc := own.discs.from; disc < own.discs.to; disc++ {
		for _, near := range n.near.Near(int(disc)) {
			apart := n.centres[near].Sub(n.centres[disc])
			if n.owners[near] != person && apart.Dot(apart) <= (n.reach+rounding)*(n.reach+rounding) {
				n.found = append(n.found, n.owners[near])
			}
		}
		if disc > own.discs.from && (disc+1 == own.discs.to || len(n.found) > 2*len(n.people)) {
			slices.Sort(n.found)
			n.found = slices.Compact(n.found)
		}
	}
	n.found = slices.Compact(n.found)
	n.asked, n.length = n.asked+1, n.length+len(n.found)
	if first := len(n.others); first+len(n.found) <= mostKept {
		n.others = append(n.others, n.found...)
		own.others = part{int32(first), int32(len(n.others)), true}
		return n.others[first:]
	}
	return n.found
}
