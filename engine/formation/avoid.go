package formation

import (
	"cmp"
	"math"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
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

// avoidance is one unit's choice of velocity.
type avoidance struct {
	// These are places in the crowd's discs: all within reach, those that it touches, and the rest.
	neighbours, touching, distant []int32
	limits                        []limit
	close                         []limit // against the units that it could reach within the tick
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
	a.neighbours, a.limits = s.crowd.near(a.neighbours, u, i, reach), a.limits[:0]
	if (int(i)+s.host.Clock.Tick())%lookEvery == lookEvery/2 {
		s.trade(u)
	}

	s.limitByWalls(u, dt)
	discs := s.crowd.discs
	nearObstacle := a.sortOut(u, i, discs, dt)
	s.makePlan(i)
	// Standing still keeps the limits of the close ones and of the walls, so they always hold.
	a.limits = append(a.limits, a.close...)
	// One that is getting nowhere stops being polite, and walks up to whoever is in its way.
	if u.blocked > pressAfter && !nearObstacle || !u.wouldHitAny(discs, a.distant, dt) {
		return a.nearestTo(u.plan, u.speed)
	}
	for _, place := range keepNearest(a.distant, discs, u.at) {
		a.limits = append(a.limits, u.limitFor(i, &discs[place], dt))
	}
	// Everyone leaning to the right decides which side two who meet head-on take.
	return a.nearestTo(u.plan.Rotate(geom.Vec2{X: 0.9987, Y: -0.05}), u.speed)
}

// sortOut divides the neighbours, and reports whether one is an obstacle that the unit still respects.
func (a *avoidance) sortOut(u *unit, self int32, discs []disc, dt float64) (nearObstacle bool) {
	a.touching, a.close = a.touching[:0], a.close[:0]
	at, radius, stride := u.at, u.radius, float64(2*u.speed*dt)
	distant, count := lists.Resized(a.distant, len(a.neighbours)), 0
	for _, place := range a.neighbours {
		d := &discs[place]
		apart := d.at.Sub(at)
		squared, near, touch := apart.Dot(apart), radius+d.radius+stride, float64(1.04*(radius+d.radius))
		if d.unit == notAUnit {
			nearObstacle = u.blocked < shoveAfter
		} else {
			if squared < near*near {
				gap := math.Sqrt(squared) - radius - d.radius + float64(squash*min(radius, d.radius))
				a.close = append(a.close, limit{wayApart(apart, self, d.unit), -max(0, gap) / (2 * dt)})
			}
			if squared < touch*touch {
				a.touching = append(a.touching, place)
				continue
			}
		}
		distant[count], count = place, count+1
	}
	a.distant = distant[:count]
	return nearObstacle
}

// makePlan lets a unit give way to those that touch it and have the right of way.
// Sharing the effort equally, as units at a distance do, would leave two that
// are wedged in a doorway there for ever. Those behind a unit that backs off see
// its plan and back off in turn.
func (s *System) makePlan(i int32) {
	a, u := &s.avoidance, &s.units[i]
	walls, inTheWay := len(a.limits), !u.stood
	u.yielding = false
	for _, place := range a.touching {
		d := &s.crowd.discs[place]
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

// wouldHitAny reports whether a unit's plan brings it up against any of some discs within its horizon.
func (u *unit) wouldHitAny(discs []disc, places []int32, dt float64) bool {
	for _, place := range places {
		d := &discs[place]
		apart, touch := d.at.Sub(u.at), u.radius+d.radius
		travel := u.plan.Sub(d.intent).Scale(u.horizon(d, dt))
		// This is Segment.Nearest, which is too long to be inlined.
		miss := apart
		if closing, full := apart.Dot(travel), travel.Dot(travel); closing >= full {
			miss = travel.Sub(apart)
		} else if closing > 0 {
			miss = travel.Scale(closing / full).Sub(apart)
		}
		if miss.Dot(miss) < touch*touch {
			return true
		}
	}
	return false
}

// keepNearest sorts discs by distance, and drops all but the first few.
func keepNearest(places []int32, discs []disc, from geom.Vec2) []int32 {
	var distances [mostHeeded + 1]float64
	var kept [mostHeeded + 1]int32
	count := 0
	for _, place := range places {
		k, distance := count, discs[place].at.Sub(from).Len()-discs[place].radius
		for ; k > 0 && distances[k-1] > distance; k-- {
			distances[k], kept[k] = distances[k-1], kept[k-1]
		}
		distances[k], kept[k], count = distance, place, min(count+1, mostHeeded)
	}
	return append(places[:0], kept[:count]...)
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

// trade swaps a unit's place with a comrade's where each is in the other's way.
func (s *System) trade(u *unit) {
	g := s.groupOf(u)
	if g == nil || u.resting || u.id == g.leaderID {
		return
	}
	for _, place := range s.avoidance.neighbours {
		d := &s.crowd.discs[place]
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
