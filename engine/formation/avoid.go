package formation

import (
	"cmp"
	"math"
	"slices"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
)

var lean = geom.Direction(-keepRight)

// avoidance is one unit's choice of velocity.
type avoidance struct {
	// These are places in the crowd's discs: all within reach, those that it touches, and the rest.
	neighbours, touching, distant []int32
	limits                        []limit
	close                         []limit   // against the units that it could reach within the tick
	heaped                        int       // the neighbours that it was put on top of
	toHeap                        geom.Vec2 // the sum of the ways to those
	nearWalls                     []nearWall
}

// avoid returns the velocity nearest to a unit's wish that keeps clear of
// everything, by optimal reciprocal collision avoidance: of two units that would
// meet, each makes half of the least change that prevents it.
func (s *System) avoid(i int32, dt float64) geom.Vec2 {
	a, u := &s.avoidance, &s.units[i]
	touch := u.radius + s.crowd.largest
	reach := touch + max(float64(comradeReach*u.speed), float64(2*s.fastest*dt))
	if far := reach + float64(strangerHorizon*u.speed); s.crowd.mixed && !s.crowd.amongOwn(u, far) {
		reach = far
	} else if u.isSteered() && u.steerer.separates || u.isFlowing() {
		// One that keeps its distance by itself, or goes the same way as all around it, needs only the hard limits.
		reach = float64(touching*touch) + float64(2*s.fastest*dt)
	}
	reach += s.crowd.overhang
	a.limits = a.limits[:0]
	s.findNeighbours(i, reach)
	if s.isDue(int(i)+lookEvery/2, lookEvery) {
		s.lookAround(u, i)
	}
	if u.speed == 0 {
		return geom.Vec2{}
	}

	s.limitByWalls(i, dt)
	if len(a.neighbours)+len(a.limits) == 0 && (u.isSteered() || u.isFlowing() && u.blocked <= shuffleAfter) {
		u.plan, u.yielding = atMost(u.wish, u.speed), false
		return u.plan
	}
	discs := s.crowd.discs
	nearObstacle := a.sortOut(u, discs, dt)
	if nearObstacle {
		s.limitByObstacles(u, dt)
	}
	if a.heaped > 0 {
		u.plan = a.nearestTo(u.wayOutOfHeap(int(i)+int(s.host.Clock.Time()), a.toHeap.Scale(1/float64(a.heaped))), u.speed)
		return u.plan
	}
	s.makePlan(i)
	// Standing still keeps the limits of the close ones and of the walls, so they always hold.
	a.limits = append(a.limits, a.close...)
	// One that is getting nowhere stops being polite, and walks up to whoever is in its way.
	// So does a leader that has yet to get to its place, since it cannot trade.
	presses := u.blocked > pressAfter || u.chosen && u.at.Dist(u.slot) > u.radius
	if presses && (!nearObstacle || u.blocked >= shoveAfter) || !u.wouldHitAny(discs, a.distant, dt) {
		return a.nearestTo(u.plan, u.speed)
	}
	for _, place := range keepNearest(a.distant, discs, u.at) {
		a.limits = append(a.limits, u.limitFor(i, &discs[place], dt))
	}
	// Everyone leaning to the right decides which side two who meet head-on take.
	return a.nearestTo(u.plan.Rotate(lean), u.speed)
}

// longestReach returns the metres within which avoid may find the neighbours of any unit.
func (s *System) longestReach(dt float64) float64 {
	seconds := max(comradeReach, float64(2*dt)) + strangerHorizon
	return float64(2*touching*s.crowd.largest) + float64(seconds*s.fastest) + s.crowd.overhang
}

// findNeighbours finds what a unit must keep clear of, within some metres. That leaves out the units that it passes through.
func (s *System) findNeighbours(i int32, reach float64) {
	a, u := &s.avoidance, &s.units[i]
	if u.passes && len(s.crowd.discs) == len(s.units) {
		a.neighbours = a.neighbours[:0]
		return
	}
	if a.neighbours = s.crowd.near(a.neighbours, u, i, reach); s.anyPasses {
		a.neighbours = slices.DeleteFunc(a.neighbours, func(place int32) bool {
			other := s.crowd.discs[place].unit
			return other != notAUnit && (u.passes || s.units[other].passes)
		})
	}
}

// wayOutOfHeap is for a unit that was put on top of others, whose middle is at an offset. They may bar every
// direction, so it heeds none of them. Its lot gives it a way of its own, like a seed of a sunflower, and changes
// each second in case that way leads into a corner.
func (u *unit) wayOutOfHeap(lot int, toMiddle geom.Vec2) geom.Vec2 {
	own := geom.Direction(float64(lot%144) * 137.5).Scale(math.Sqrt(float64(lot%89+1) / 89))
	return own.Sub(toMiddle.Scale(4 / u.radius)).Scale(u.speed)
}

// sortOut divides the neighbours, and reports whether one is an obstacle.
func (a *avoidance) sortOut(u *unit, discs []disc, dt float64) (nearObstacle bool) {
	a.touching, a.close, a.heaped, a.toHeap = a.touching[:0], a.close[:0], 0, geom.Vec2{}
	at, radius, stride := u.at, u.radius, float64(2*u.speed*dt)
	distant, count := lists.Resized(a.distant, len(a.neighbours)), 0
	for _, place := range a.neighbours {
		d := &discs[place]
		apart := d.at.Sub(at)
		squared, near, touch := apart.Dot(apart), radius+d.radius+stride, float64(touching*(radius+d.radius))
		if d.unit == notAUnit {
			nearObstacle = true
		} else if squared < near*near || squared < touch*touch {
			if deep := float64(heapDepth * touch); squared < deep*deep {
				a.heaped, a.toHeap = a.heaped+1, a.toHeap.Add(apart)
				continue
			}
			if squared < near*near && a.heaped == 0 {
				metres := math.Sqrt(squared) // which is not 0, or they would be in a heap
				gap := metres - radius - d.radius + float64(squash*min(radius, d.radius))
				a.close = append(a.close, limit{geom.Vec2{X: -apart.X / metres, Y: -apart.Y / metres}, -max(0, gap) / (2 * dt)})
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
	walls, inTheWay := len(a.limits), !u.stood && !u.isSteered()
	u.yielding = false
	way := s.ways[i]
	if len(a.touching) > 0 && way == (geom.Vec2{}) {
		way = u.wish.Unit()
	}
	for _, place := range a.touching {
		if d := &s.crowd.discs[place]; s.yieldsTo(i, way, d) {
			apart := d.at.Sub(u.at)
			away, overlap := wayApart(apart, i, d.unit), max(0, u.overlapWith(d, apart.Len()))
			inTheWay = inTheWay || !s.units[d.unit].stood
			pressed := min(d.plan.Dot(away), float64(givingWay*u.speed))
			a.limits, u.yielding = append(a.limits, limit{away, pressed + float64(unpiling*min(overlap, u.radius/4))}), u.yielding || pressed > feltPush*u.speed
		}
	}
	wish := s.veered(u)
	if u.blocked > shuffleAfter && inTheWay {
		// No jam survives a third of its units stepping back for a moment.
		if random := geom.Rand(int(i)<<32 + int(s.host.Clock.Time()*shuffleRate)); random.Int(shuffleOneIn) == 0 {
			wish = geom.Direction(wish.Heading() + random.Between(90, 270)).Scale(u.speed / 2)
		}
	}
	u.plan, a.limits = a.nearestTo(wish, u.speed), a.limits[:walls]
}

// overlapWith returns by how much a unit is deeper in a disc, some metres off, than pressing could make it.
// That is above 0 only for units that were put there.
func (u *unit) overlapWith(d *disc, metres float64) float64 {
	return u.radius + d.radius - metres - float64(1.01*squash*min(u.radius, d.radius))
}

// veered returns a unit's wish, turned to the right as far as strangers who cross its way slow it.
// Several that meet from all sides then go round each other, as at a roundabout.
func (s *System) veered(u *unit) geom.Vec2 {
	wished := u.wish.Dot(u.wish)
	if !s.crowd.mixed || u.stood || u.velocity.Dot(u.wish) >= veerFrom*wished || len(s.avoidance.nearWalls) > 0 {
		return u.wish
	}
	for _, place := range s.avoidance.neighbours {
		d := &s.crowd.discs[place]
		if d.unit == notAUnit || d.group == int32(u.group) {
			continue
		}
		apart, other := d.at.Sub(u.at), &s.units[d.unit]
		inTheWay := apart.Dot(u.wish) > 0 && apart.Len() < veerWithin*(u.radius+d.radius)
		if inTheWay && !other.stood && other.wish.Unit().Dot(u.wish.Unit()) < crossing {
			return u.wish.Rotate(geom.Direction(-veer * ramp(u.velocity.Dot(u.wish)/wished, veerFrom, 0)))
		}
	}
	return u.wish
}

// yieldsTo decides the right of way between two units that touch. It takes the direction of the first one's wish.
//
// In the main, it goes to a marching unit over one that stands or is only returning; then to one that has lost its
// formation; then to the one ahead; and last to the older order.
func (s *System) yieldsTo(i int32, mine geom.Vec2, d *disc) bool {
	u, other := &s.units[i], &s.units[d.unit]
	theirs := s.ways[d.unit]
	equals := theirs != geom.Vec2{} && s.ways[i] != geom.Vec2{} && d.group == int32(u.group)
	if !equals {
		theirs = other.wish.Unit()
	}
	switch {
	case equals:
	case u.stood != other.stood:
		return u.stood
	case u.group == other.group && u.chosen != other.chosen:
		return other.chosen
	case u.stood && s.crowd.pushed[d.unit] != s.crowd.pushed[i]:
		return s.crowd.pushed[d.unit]
	case s.isInNoHurry(u) != s.isInNoHurry(other) && s.walls.inPassage(u.at.Lerp(other.at, 0.5), max(u.radius, other.radius)):
		return s.isInNoHurry(u)
	case u.group != other.group && s.isInRanks(u) && other.strayed():
		return true // or a whole block would sweep the stray along
	case u.group != other.group && s.isInRanks(other) && u.strayed():
		return false
	}
	if ahead := d.at.Sub(u.at).Dot(mine.Add(theirs)); mine.Dot(theirs) > sameWay && ahead != 0 {
		return ahead > 0
	}
	return cmp.Or(u.group-int(d.group), int(i-d.unit)) > 0
}

// isReturning reports whether a unit is only on its way back to where it stood.
func (u *unit) isReturning() bool { return u.group == 0 || u.told == toldArrived }

// isInNoHurry reports whether a unit is only returning, or on its way to wait for others.
func (s *System) isInNoHurry(u *unit) bool { return u.isReturning() || s.groupOf(u).phase == waiting }

// isInRanks reports whether a unit is marching in formation with others.
func (s *System) isInRanks(u *unit) bool {
	g := s.groupOf(u)
	return g != nil && g.phase == marching && len(g.members) > 1 && !u.strayed()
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
		// Most are too far off, as (touch + travel)² ≤ 1.5 touch² + 3 travel² shows without a root. The rest is for rounding.
		if apart.Dot(apart) > float64(1.51*touch*touch)+float64(3.01*travel.Dot(travel)) {
			continue
		}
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
//
// With u the least change of the relative velocity that avoids a hit, and n the outward normal there, the new
// velocity v′ must keep (v′ − v − u/2) · n ≥ 0. Against anything but a unit, it makes the whole change.
func (u *unit) limitFor(self int32, d *disc, dt float64) limit {
	own := u.velocity.Lerp(u.plan, 0.5)
	apart, relative, touch := d.at.Sub(u.at), own.Sub(d.intent), u.radius+d.radius
	squared, horizon := apart.Dot(apart), u.horizon(d, dt)
	var normal geom.Vec2
	var change float64 // of the relative velocity, along the normal
	switch fromTip := relative.Sub(apart.Scale(1 / horizon)); {
	case squared <= touch*touch:
		normal = wayApart(apart, self, d.unit)
		change = (touch-math.Sqrt(squared))/max(dt, partingTime) - relative.Dot(normal)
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
