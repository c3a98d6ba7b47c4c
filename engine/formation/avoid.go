package formation

import (
	"cmp"
	"math"

	"github.com/motionyard/motionyard/geom"
)

const (
	// Units avoid what they would hit within these many seconds. Comrades move
	// alike and stand close, so they need less warning than strangers.
	strangerHorizon = 1.0
	comradeHorizon  = 0.35
	wallHorizon     = 0.12
	// squash is how far two units may ever press into each other, in radii.
	squash = 0.12
	// mostHeeded is how many neighbours a unit plans around, the nearest first.
	mostHeeded = 10
	// After these many seconds of little headway, a unit presses on other units,
	// then shuffles about, then shoves bodies too.
	pressAfter   = 0.4
	shuffleAfter = 1.5
	shoveAfter   = 2
)

// limit allows the velocities v for which v·normal is at least bound.
type limit struct {
	normal geom.Vec2
	bound  float64
}

// avoidance is one unit's choice of velocity.
type avoidance struct {
	neighbours []*disc
	limits     []limit
}

// avoid returns the velocity nearest to a unit's wish that keeps clear of
// everything, by optimal reciprocal collision avoidance: of two units that would
// meet, each makes half of the least change that prevents it.
func (s *System) avoid(i int32, dt float64) geom.Vec2 {
	a, u := &s.avoidance, &s.units[i]
	touch := u.radius + s.crowd.largest
	reach := touch + max(float64(0.2*u.speed), float64(2*s.fastest*dt))
	if far := reach + float64(strangerHorizon*u.speed); !s.crowd.amongOwn(u, far) {
		reach = far
	}
	a.neighbours, a.limits = s.crowd.near(a.neighbours[:0], u, i, reach), a.limits[:0]
	if (int(i)+s.host.Clock.Tick())%lookEvery == lookEvery/2 {
		s.trade(u)
	}

	s.limitByWalls(u, dt)
	s.makePlan(i)

	// Standing still keeps these limits and those of the walls, so they always hold.
	distant, threatened, nearObstacle := a.neighbours[:0], false, false
	for _, d := range a.neighbours {
		apart := d.at.Sub(u.at)
		if near := u.radius + d.radius + float64(2*u.speed*dt); apart.Dot(apart) < near*near && d.unit != notAUnit {
			gap := apart.Len() - u.radius - d.radius + float64(squash*min(u.radius, d.radius))
			a.limits = append(a.limits, limit{wayApart(apart, i, d.unit), -max(0, gap) / (2 * dt)})
		}
		nearObstacle = nearObstacle || d.unit == notAUnit && u.blocked < shoveAfter
		if !u.touches(d) {
			distant, threatened = append(distant, d), threatened || u.wouldHit(d, apart, u.horizon(d, dt))
		}
	}
	// One that is getting nowhere stops being polite, and walks up to whoever is in its way.
	if a.neighbours = distant; !threatened || u.blocked > pressAfter && !nearObstacle {
		return a.nearestTo(u.plan, u.speed)
	}
	a.keepNearest(u.at)
	for _, d := range a.neighbours {
		a.limits = append(a.limits, u.limitFor(i, d, dt))
	}
	// Everyone leaning to the right decides which side two who meet head-on take.
	return a.nearestTo(u.plan.Rotate(geom.Vec2{X: 0.9987, Y: -0.05}), u.speed)
}

func (u *unit) touches(d *disc) bool {
	apart, touch := d.at.Sub(u.at), float64(1.04*(u.radius+d.radius))
	return apart.Dot(apart) < touch*touch && d.unit != notAUnit
}

// makePlan lets a unit give way to those that touch it and have the right of way.
// Sharing the effort equally, as units at a distance do, would leave two that
// are wedged in a doorway there for ever. Those behind a unit that backs off see
// its plan and back off in turn.
func (s *System) makePlan(i int32) {
	a, u := &s.avoidance, &s.units[i]
	walls, inTheWay := len(a.limits), !u.stood
	u.yielding = false
	for _, d := range a.neighbours {
		if !u.touches(d) {
			continue
		}
		apart := d.at.Sub(u.at)
		away, overlap := wayApart(apart, i, d.unit), u.radius+d.radius-apart.Len()-float64(1.01*squash*min(u.radius, d.radius))
		overlap = max(0, overlap) // only of units that were put there
		if s.yieldsTo(i, d) {
			inTheWay = inTheWay || !s.units[d.unit].stood
			pressed := min(d.plan.Dot(away), float64(0.4*u.speed))
			a.limits, u.yielding = append(a.limits, limit{away, pressed + float64(5*min(overlap, u.radius/4))}), u.yielding || pressed > 0.05*u.speed
		}
	}
	wish := u.wish
	if u.blocked > shuffleAfter && inTheWay {
		// No jam survives a third of its units stepping back for a moment.
		if random := geom.Rand(int(i)<<32 + int(s.host.Clock.Time()*1.5)); random.Int(3) == 0 {
			wish = geom.Direction(wish.Heading() + random.Between(90, 270)).Scale(u.speed / 2)
		}
	}
	u.plan, a.limits = a.nearestTo(wish, u.speed), a.limits[:walls]
}

// yieldsTo decides the right of way between two units that touch.
func (s *System) yieldsTo(i int32, d *disc) bool {
	u, other := &s.units[i], &s.units[d.unit]
	mine, theirs := u.wish.Unit(), other.wish.Unit()
	switch ahead := d.at.Sub(u.at).Dot(mine.Add(theirs)); {
	case u.stood != other.stood:
		return u.stood
	case u.stood && d.pushed != s.crowd.unsorted[i].pushed:
		return d.pushed
	case u.group != other.group && u.strayed() != other.strayed():
		return other.strayed() // or a whole block would sweep it along
	case mine.Dot(theirs) > -0.5 && ahead != 0:
		return ahead > 0
	}
	return cmp.Or(u.group-other.group, int(i-d.unit)) > 0
}

// wayApart returns the unit vector from a neighbour. On one spot, their order decides it.
func wayApart(apart geom.Vec2, self, other int32) geom.Vec2 {
	if apart == (geom.Vec2{}) {
		return geom.Direction(float64(self+other) * 137.5).Scale(math.Copysign(1, float64(self-other)))
	}
	return apart.Unit().Scale(-1)
}

func (u *unit) horizon(d *disc, dt float64) float64 {
	seconds := strangerHorizon
	if d.group == int32(u.group) {
		seconds = comradeHorizon
	}
	if dt > seconds {
		return dt
	}
	return seconds
}

func (u *unit) wouldHit(d *disc, apart geom.Vec2, horizon float64) bool {
	miss, touch := geom.Segment{B: u.plan.Sub(d.intent).Scale(horizon)}.Nearest(apart).Sub(apart), u.radius+d.radius
	return miss.Dot(miss) < touch*touch
}

// keepNearest sorts the neighbours by distance, and drops all but the first few.
func (a *avoidance) keepNearest(from geom.Vec2) {
	var distances [mostHeeded + 1]float64
	var kept [mostHeeded + 1]*disc
	count := 0
	for _, d := range a.neighbours {
		k, distance := count, d.at.Sub(from).Len()-d.radius
		for ; k > 0 && distances[k-1] > distance; k-- {
			distances[k], kept[k] = distances[k-1], kept[k-1]
		}
		distances[k], kept[k], count = distance, d, min(count+1, mostHeeded)
	}
	a.neighbours = append(a.neighbours[:0], kept[:count]...)
}

// limitFor returns a unit's part in avoiding a neighbour. The relative velocities
// that lead to a collision form a cone with a rounded tip; the limit is the
// tangent at the nearest point of its border.
func (u *unit) limitFor(self int32, d *disc, dt float64) limit {
	own := u.velocity.Lerp(u.plan, 0.5)
	apart, relative, touch := d.at.Sub(u.at), own.Sub(d.intent), u.radius+d.radius
	squared, horizon := apart.Dot(apart), u.horizon(d, dt)
	var normal geom.Vec2
	var change float64 // of the relative velocity, along the normal
	switch fromTip := relative.Sub(apart.Scale(1 / horizon)); {
	case squared <= touch*touch:
		normal = wayApart(apart, self, d.unit)
		change = (touch-math.Sqrt(squared))/max(dt, 0.1) - relative.Dot(normal)
	case fromTip.Dot(apart) < 0 && fromTip.Dot(apart)*fromTip.Dot(apart) > touch*touch*fromTip.Dot(fromTip):
		normal, change = fromTip.Unit(), touch/horizon-fromTip.Len()
	default:
		side := math.Copysign(1, apart.Cross(fromTip))
		flank := apart.Rotate(geom.Vec2{X: math.Sqrt(squared - float64(touch*touch)), Y: float64(side * touch)}).Scale(1 / squared)
		normal = flank.Left().Scale(side)
		change = -relative.Dot(normal)
	}
	if d.unit != notAUnit {
		change = float64(change / 2)
	}
	return limit{normal, own.Dot(normal) + change}
}

// limitByWalls keeps a unit from closing on any wall faster than it has room for.
func (s *System) limitByWalls(u *unit, dt float64) {
	horizon, edges, a := max(wallHorizon, dt), s.terrain.edges, &s.avoidance
	reach := u.radius + float64(u.speed*horizon)
	area := geom.Rect{Min: u.at, Max: u.at}.Grow(reach)
	for row, last := edges.Row(area.Min.Y), edges.Row(area.Max.Y); row <= last; row++ {
		for _, i := range edges.InRow(row, area.Min.X, area.Max.X) {
			if edge := &edges.All[i]; edge.Box.Touches(area) {
				if away := u.at.Sub(edge.Nearest(u.at)); away.Dot(edge.Normal) >= 0 && away.Dot(away) < reach*reach {
					a.limits = append(a.limits, limit{away.Unit(), -max(0, away.Len()-u.radius) / horizon})
				}
			}
		}
	}
}

// nearestTo returns the velocity nearest to a wish within a top speed and the
// limits. One that cannot be kept together with those before it is dropped.
func (a *avoidance) nearestTo(wish geom.Vec2, top float64) geom.Vec2 {
	best, kept := atMost(wish, top), a.limits[:0]
	for _, l := range a.limits {
		if best.Dot(l.normal) < l.bound-1e-12 {
			onLine, possible := l.nearestOnLine(wish, top, kept)
			for _, share := range [...]float64{0.25, 0} {
				// A little of it, or as much as standing still would do, is better than none.
				if possible || l.bound <= 0 {
					break
				}
				if l.bound, onLine, possible = float64(l.bound*share), best, true; best.Dot(l.normal) < l.bound {
					onLine, possible = l.nearestOnLine(wish, top, kept)
				}
			}
			if !possible {
				continue
			}
			best = onLine
		}
		kept = append(kept, l)
	}
	return atMost(best, top)
}

// nearestOnLine looks only at the velocities that just keep the limit.
func (l limit) nearestOnLine(wish geom.Vec2, top float64, others []limit) (geom.Vec2, bool) {
	if math.Abs(l.bound) > top {
		return geom.Vec2{}, false
	}
	foot, along := l.normal.Scale(l.bound), l.normal.Left()
	high := math.Sqrt(float64(top*top) - float64(l.bound*l.bound))
	low := -high
	for _, other := range others {
		switch rate, short := along.Dot(other.normal), other.bound-foot.Dot(other.normal); {
		case rate > 1e-9:
			if short/rate > low {
				low = short / rate
			}
		case rate < -1e-9:
			if short/rate < high {
				high = short / rate
			}
		case short > 1e-9:
			return geom.Vec2{}, false
		}
	}
	return foot.Add(along.Scale(clamp(wish.Dot(along), low, high))), low <= high+1e-9
}

// trade swaps a unit's place with a comrade's where each is in the other's way.
func (s *System) trade(u *unit) {
	g := s.groupOf(u)
	if g == nil || u.resting || u.id == g.leaderID {
		return
	}
	for _, d := range s.avoidance.neighbours {
		if d.group != int32(u.group) {
			continue
		}
		// This is by how much the sum of their squared distances would fall, halved.
		other := &s.units[d.unit]
		if other.at.Sub(u.at).Dot(u.slot.Sub(other.slot)) > u.radius*u.radius && other.id != g.leaderID && !u.detour && !other.detour &&
			s.terrain.Clear(u.at, other.at, 0) {
			u.place, other.place = other.place, u.place
			u.nearest, other.nearest, other.resting = math.MaxFloat64, math.MaxFloat64, false
			u.stood, other.stood = other.stood, u.stood
			return
		}
	}
}
