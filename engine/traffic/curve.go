package traffic

import (
	"math"
	"slices"
	"sort"

	"github.com/motionyard/motionyard/geom"
)

// pose is where a car's centre is, s metres along a way.
type pose struct {
	at, facing geom.Vec2
	z, s       float64
}

func (p pose) toward(q pose, share float64) pose {
	facing := p.facing.Lerp(q.facing, share).Unit()
	if facing == (geom.Vec2{}) {
		facing = p.facing.Left()
	}
	return pose{p.at.Lerp(q.at, share), facing, p.z + float64((q.z-p.z)*share), p.s + float64((q.s-p.s)*share)}
}

// curve is poses in order, close enough to be joined by straight lines.
type curve []pose

// at runs straight on beyond the ends.
func (c curve) at(s float64) pose {
	i := 0
	for end := len(c); i < end; { // sort.Search would make a call for each test
		if middle := (i + end) / 2; c[middle].s > s {
			end = middle
		} else {
			i = middle + 1
		}
	}
	if i > 0 && i < len(c) {
		return c[i-1].toward(c[i], (s-c[i-1].s)/(c[i].s-c[i-1].s))
	}
	end := c[max(i-1, 0)]
	return pose{end.at.Add(end.facing.Scale(s - end.s)), end.facing, end.z, s}
}

// between returns a part, which keeps its values of s.
func (c curve) between(from, to float64) curve {
	part := append(make(curve, 0, 2), c.at(from))
	for _, p := range c {
		if p.s > from && p.s < to {
			part = append(part, p)
		}
	}
	return append(part, c.at(to))
}

// shifted returns the curve moved to its left.
func (c curve) shifted(metres float64) curve {
	moved := slices.Clone(c)
	for i := range moved {
		moved[i].at = moved[i].at.Add(moved[i].facing.Left().Scale(metres))
	}
	return moved
}

// sample follows a function between stops, closely where it bends.
func sample(stops []float64, at func(s float64) pose) curve {
	const cos15, sag = 0.966, 0.05
	var room [40]pose
	c := append(curve(room[:0]), at(stops[0]))
	var reach func(end pose, depth int)
	reach = func(end pose, depth int) {
		start := c[len(c)-1]
		middle := at(float64((start.s + end.s) / 2))
		bends := start.facing.Dot(end.facing) < cos15 || start.facing.Dot(middle.facing) < cos15 ||
			math.Abs(middle.at.Sub(start.at).Cross(end.at.Sub(start.at).Unit())) > sag
		if bends && depth < 5 {
			reach(middle, depth+1)
			reach(end, depth+1)
		} else {
			c = append(c, end)
		}
	}
	for _, s := range stops[1:] {
		reach(at(s), 0)
	}
	return slices.Clone(c) // without the room that appending left
}

// centreLine is an edge's own points. Lengths are measured on the ground.
type centreLine struct {
	points []geom.Vec3
	along  []float64
}

func newCentreLine(points []geom.Vec3) centreLine {
	line := centreLine{points[:1:1], []float64{0}}
	for _, p := range points[1:] {
		last := len(line.points) - 1
		if s := line.along[last] + p.XY().Dist(line.points[last].XY()); s > line.along[last] {
			line.points, line.along = append(line.points, p), append(line.along, s)
		}
	}
	return line
}

func (l centreLine) length() float64 { return l.along[len(l.along)-1] }

// side returns the index of the point that ends the side which holds s.
func (l centreLine) side(s float64) int {
	return max(1, min(sort.SearchFloat64s(l.along, s), len(l.along)-1))
}

// at runs straight on beyond the ends.
func (l centreLine) at(s float64) geom.Vec3 {
	i := l.side(s)
	return l.points[i-1].Lerp(l.points[i], (s-l.along[i-1])/(l.along[i]-l.along[i-1]))
}

// rounded returns the line with each point replaced by the mean of those within
// reach of it, which leaves straight stretches where they are.
func (l centreLine) rounded(reach float64) curve {
	if len(l.points) == 2 {
		a, b := l.points[0], l.points[1]
		facing := b.XY().Sub(a.XY()).Unit()
		return curve{{a.XY(), facing, a.Z, 0}, {b.XY(), facing, b.Z, l.length()}}
	}
	stops := []float64{0, l.length()}
	for _, s := range l.along[1 : len(l.along)-1] {
		stops = append(stops, max(0, s-reach), min(s+reach, l.length()))
	}
	slices.Sort(stops)
	// Of the stops of many close points, one in each half metre is enough.
	last := 0.0
	stops = slices.DeleteFunc(slices.Compact(stops), func(s float64) bool {
		if s > 0 && s < l.length() && s < last+0.5 {
			return true
		}
		last = s
		return false
	})
	return sample(stops, func(s float64) pose { return l.mean(s, reach) })
}

func (l centreLine) mean(s, reach float64) pose {
	first, last := l.at(s-reach), l.at(s+reach)
	var sum geom.Vec2
	from, previous := s-reach, first
	for i := l.side(from); i < len(l.along)-1 && l.along[i] < s+reach; i++ {
		sum = sum.Add(previous.XY().Add(l.points[i].XY()).Scale(l.along[i] - from))
		from, previous = l.along[i], l.points[i]
	}
	sum = sum.Add(previous.XY().Add(last.XY()).Scale(s + reach - from))
	facing := last.XY().Sub(first.XY()).Unit()
	if facing == (geom.Vec2{}) { // the line doubles back on itself
		facing = l.at(s).XY().Sub(first.XY()).Unit().Left()
	}
	if facing == (geom.Vec2{}) {
		facing.X = 1
	}
	return pose{sum.Scale(0.25 / reach), facing, l.at(s).Z, s}
}

// connect returns a smooth way between two poses, spread evenly over a length.
func connect(from, to pose, length float64) curve {
	chord := to.at.Sub(from.at)
	from.s, to.s = 0, length
	straight := from.facing.Dot(to.facing) > 1-1e-12 && math.Abs(chord.Cross(from.facing)) < 1e-6
	if straight || length == 0 {
		return curve{from, to}
	}
	// Without room for a bend, a car turns as it slides.
	if chord.Dot(from.facing) < -0.1*chord.Len() || chord.Dot(to.facing) < -0.1*chord.Len() || chord.Len() < 1e-3 {
		start := from.facing.Heading()
		turn := geom.WrapDegrees(to.facing.Heading() - start)
		return sample([]float64{0, length}, func(s float64) pose {
			p := from.toward(to, s/length)
			p.facing = geom.Direction(start + float64(turn*(s/length)))
			return p
		})
	}
	// Handles of this length make a cubic that is close to a circle's arc.
	handle := chord.Len() / (1.5 + float64(0.75*from.facing.Add(to.facing).Len()))
	p1, p2 := from.at.Add(from.facing.Scale(handle)), to.at.Sub(to.facing.Scale(handle))
	c := sample([]float64{0, 0.5, 1}, func(t float64) pose {
		middle := p1.Lerp(p2, t)
		a, b := from.at.Lerp(p1, t).Lerp(middle, t), middle.Lerp(p2.Lerp(to.at, t), t)
		return pose{a.Lerp(b, t), b.Sub(a).Unit(), from.z + float64((to.z-from.z)*t), t}
	})
	for i := 1; i < len(c); i++ {
		c[i].s = c[i-1].s + c[i].at.Dist(c[i-1].at)
	}
	for i := range c {
		c[i].s = c[i].s / c[len(c)-1].s * length
	}
	return c
}
