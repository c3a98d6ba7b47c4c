package formation

import (
	"math"
	"slices"

	"github.com/motionyard/motionyard/geom"
)

// lane is the band of ground along a route that a formation fills. Where it is
// narrower than the formation, the formation stretches as a fluid would, so that
// its units keep their room. It follows wholly from its group's state.
type lane struct {
	reached  []float64 // the length of the route up to each corner
	start    float64   // of the first section; before the route's own start, for the rear ranks
	step     float64   // metres between sections
	sections []section
	fitted   passing // what the bands were last made for
}

// section is a cut across the lane. Its distances are to the left of the route.
type section struct {
	at, left          geom.Vec2
	rightmost, widest float64 // where the walls let a unit's centre be
	low, high         float64 // the band that the formation takes
	squeeze           float64 // the share of its full width that this is
	depth             float64 // how much of the unstretched formation the lane holds up to here
}

// taper is how many metres a band may move sideways in one along the route.
const taper = 0.7

// pointAt returns the point some metres along a route, which continues straight beyond its ends.
func (l *lane) pointAt(route []geom.Vec2, metres float64) geom.Vec2 {
	i, _ := slices.BinarySearch(l.reached, metres)
	i = max(1, min(i, len(route)-1))
	return route[i-1].Add(route[i].Sub(route[i-1]).Unit().Scale(metres - l.reached[i-1]))
}

// measure makes the lane of a group's route.
func (l *lane) measure(g *group, t *terrain) {
	const mostSections = 3000
	l.reached = append(l.reached[:0], 0)
	for i := 1; i < len(g.route); i++ {
		l.reached = append(l.reached, l.reached[i-1]+g.route[i].Dist(g.route[i-1]))
	}
	length := l.reached[len(g.route)-1]
	l.step = max(g.radius, (length+g.extent.Max.X-g.extent.Min.X)/mostSections)
	// beyond returns how far the lane can go on past an end, for the ranks that are there.
	beyond := func(end, direction, wanted float64) (metres float64) {
		for metres < wanted && t.open(l.pointAt(g.route, end), l.pointAt(g.route, end+float64(direction*(metres+l.step+g.radius))), g.ignored()) {
			metres += l.step
		}
		return metres
	}
	l.start = -beyond(0, -1, -g.extent.Min.X+g.form.Spacing)
	count := 2 + int((length-l.start+beyond(length, 1, g.extent.Max.X+g.form.Spacing))/l.step)

	l.sections = l.sections[:0]
	for i := range count {
		metres := l.start + float64(float64(i)*l.step)
		l.sections = append(l.sections, l.sectionAt(g, t, clamp(metres, 0, length)))
		l.sections[i].at = l.pointAt(g.route, metres)
	}
	l.fit(g)
}

func (l *lane) sectionAt(g *group, t *terrain, metres float64) section {
	across := func(chord float64) (s strip, right, left float64) {
		s = strip{at: l.pointAt(g.route, metres), depth: float64(l.step / 2), reach: float64(2*g.width()) + float64(3*g.form.Spacing)}
		if s.left = l.pointAt(g.route, metres+chord).Sub(l.pointAt(g.route, metres-chord)).Unit().Left(); s.left == (geom.Vec2{}) {
			s.left.Y = 1
		}
		right, left = t.room(s, g.ignored())
		return s, right, left
	}
	// The wider the band, the more gradually it must swing round a corner.
	_, right, left := across(g.form.Spacing)
	s, right, left := across(max(g.form.Spacing, float64(min(g.width(), right+left)/2)))
	margin := float64(1.15 * g.radius)
	return section{left: s.left, rightmost: -max(0, right-margin), widest: max(0, left-margin)}
}

// fit lays the formation's band into the lane.
func (l *lane) fit(g *group) {
	l.fitted = g.passing
	width, slope, all := g.width(), float64(taper*l.step), l.sections
	for i := range all {
		s := &all[i]
		if s.low, s.high = g.passing.limit(s.rightmost, s.widest, width, g.form.Spacing); i > 0 {
			s.low, s.high = max(s.low, all[i-1].low-slope), min(s.high, all[i-1].high+slope)
		}
	}
	for i := len(all) - 2; i >= 0; i-- {
		all[i].low, all[i].high = max(all[i].low, all[i+1].low-slope), min(all[i].high, all[i+1].high+slope)
	}
	// A single file is about as wide as this.
	file := float64(0.7 * g.form.Spacing)
	for i := range all {
		s := &all[i]
		taken := clamp(s.high-s.low, 0, width)
		s.low = clamp(g.extent.Min.Y, s.low, s.high-taken)
		if s.high, s.squeeze, s.depth = s.low+taken, (taken+file)/(width+file), 0; i > 0 {
			s.depth = all[i-1].depth + float64(all[i-1].squeeze*l.step)
		}
	}
}

// depthAt returns the depth some metres along the route, and the squeeze there.
func (l *lane) depthAt(metres float64) (depth, squeeze float64) {
	steps := clamp((metres-l.start)/l.step, 0, float64(len(l.sections)-1))
	s := &l.sections[int(steps)]
	return s.depth + float64((steps-math.Floor(steps))*l.step*s.squeeze), s.squeeze
}

// find returns the last section before a depth, and the share of the way to the next.
func (l *lane) find(depth float64) (i int, share float64) {
	for high := len(l.sections) - 1; i+1 < high; {
		if middle := (i + high) / 2; l.sections[middle].depth <= depth {
			i = middle
		} else {
			high = middle
		}
	}
	s := &l.sections[i]
	return i, clamp((depth-s.depth)/(s.squeeze*l.step), 0, 1)
}

// slot returns where a place is in the lane, with the leader at a depth.
func (l *lane) slot(g *group, leaderDepth float64, p *place) geom.Vec2 {
	i, share := l.find(leaderDepth + p.offset.X)
	if squeeze := l.sections[i].squeeze; squeeze < 1 {
		squeeze += float64((l.sections[i+1].squeeze - squeeze) * share)
		i, share = l.find(leaderDepth + p.offset.X + float64(p.stagger*g.form.Spacing*(1-squeeze)))
	}
	across := (p.offset.Y - g.extent.Min.Y) / (g.width() + 1e-12)
	a, b := &l.sections[i], &l.sections[i+1]
	return a.at.Add(a.left.Scale(a.low+float64((a.high-a.low)*across))).Lerp(b.at.Add(b.left.Scale(b.low+float64((b.high-b.low)*across))), share)
}

// tightest returns the least squeeze between two depths, and whether the
// formation has to leave its own line there at all.
func (l *lane) tightest(g *group, from, to float64) (squeeze float64, bent bool) {
	first, _ := l.find(from)
	last, _ := l.find(to)
	squeeze = 1
	for i := first; i <= last; i++ {
		s := &l.sections[i]
		squeeze, bent = min(squeeze, s.squeeze), bent || s.low != g.extent.Min.Y || s.squeeze < 1
	}
	return squeeze, bent
}
