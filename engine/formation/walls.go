package formation

import (
	"math"

	"github.com/motionyard/motionyard/engine/internal/obstacle"
	"github.com/motionyard/motionyard/geom"
)

// nearWall is the point of a wall's face that is nearest to a unit.
type nearWall struct {
	at, away geom.Vec2 // away is the unit vector to the unit
	corner   bool
}

// surroundings is an area round a unit that was searched for faces. The answer holds until the unit leaves it.
type surroundings struct {
	area geom.Rect
	open bool // no face touches it
}

// isInTheOpen reports whether no face can touch an area round a unit. It searches some metres further,
// to spare the next ticks a search, and so may say no where a face is only near.
func (t *terrain) isInTheOpen(unit int32, area geom.Rect, further float64) bool {
	for int(unit) >= len(t.searched) {
		t.searched = append(t.searched, surroundings{})
	}
	last := &t.searched[unit]
	if !last.area.Contains(area.Min) || !last.area.Contains(area.Max) {
		last.area, last.open = area.Grow(further), true
		t.eachNear(last.area, func(int32) { last.open = false })
	}
	return last.open
}

// limitByWalls keeps a unit from reaching any wall within the tick.
func (s *System) limitByWalls(self int32, dt float64) {
	edges, a, u := s.walls.edges, &s.avoidance, &s.units[self]
	reach, held := u.radius+float64(u.speed*dt), u.radius-wallGive
	area := geom.Rect{Min: u.at, Max: u.at}.Grow(reach)
	if a.nearWalls = a.nearWalls[:0]; s.walls.isInTheOpen(self, area, u.radius) {
		return
	}
	for row, last := edges.Row(area.Min.Y), edges.Row(area.Max.Y); row <= last; row++ {
		for _, i := range edges.InRow(row, area.Min.X, area.Max.X) {
			edge := &edges.All[i]
			if !edge.Box.Touches(area) {
				continue
			}
			at := edge.Nearest(u.at)
			if away := u.at.Sub(at); away.Dot(edge.Normal) >= 0 && away.Dot(away) < reach*reach {
				a.nearWalls = append(a.nearWalls, nearWall{at, away.Unit(), math.Abs(away.Cross(edge.Normal)) > 1e-9})
			}
		}
	}
	for _, wall := range a.nearWalls {
		l := limit{wall.away, -max(0, u.at.Dist(wall.at)-held) / dt}
		if side, between := a.sideOfGap(u, wall, held, dt); between {
			l = side
		}
		a.limits = append(a.limits, l)
	}
}

// sideOfGap returns the limit for a corner with another wall opposite. Where a unit only just fits, the
// tangents to both would meet short of the gap and never let it through.
func (a *avoidance) sideOfGap(u *unit, corner nearWall, held, dt float64) (limit, bool) {
	for _, other := range a.nearWalls {
		if !corner.corner || other.away.Dot(corner.away) > opposite {
			continue
		}
		across := other.away.Scale(-1)
		if other.corner {
			across = other.at.Sub(corner.at).Unit()
		}
		fits := other.at.Sub(corner.at).Dot(across) >= 2*held
		if bound := (held - u.at.Sub(corner.at).Dot(across)) / dt; fits && bound <= leastWish*u.speed {
			return limit{across, bound}, true
		}
	}
	return limit{}, false
}

// limitByObstacles does the same for robots, cars and the bodies that cannot be shoved any further. Their
// discs are only for planning ahead, and a unit that is held up ignores those.
func (s *System) limitByObstacles(u *unit, dt float64) {
	mover := obstacle.Mover{
		Outline: obstacle.Disc(u.at, u.radius), Height: 2 * u.radius, Travel: float64(u.speed * dt),
		Sight: s.crowd.overhang, Foresight: dt, Owns: s.Has,
	}
	s.inWay = s.finder.AppendInWay(s.inWay[:0], &mover)
	for i := range s.inWay {
		if away, gap := s.inWay[i].Gap(&mover.Outline); gap < mover.Travel {
			s.avoidance.limits = append(s.avoidance.limits, limit{away, -max(0, gap) / dt})
		}
	}
}
