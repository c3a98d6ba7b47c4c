package nav

import (
	"math"
	"slices"

	"github.com/motionyard/motionyard/geom"
)

const noWaypoint = -1

// Route appends to route the corners of the shortest way through the waypoints,
// ending with to and leaving out from. Both must be on free ground. It returns
// false, and route as it was, if the disc cannot get there.
func (m *Roadmap) Route(route []geom.Vec2, from, to geom.Vec2) ([]geom.Vec2, bool) {
	start, startFits := m.roomNear(from)
	goal, goalFits := m.roomNear(to)
	if !startFits || !goalFits {
		return route, false
	}
	if m.passable(start, goal) {
		return append(route, to), true
	}
	last := m.search(start, goal)
	if last == noWaypoint {
		return route, false
	}
	first := len(route)
	for i := last; i != noWaypoint; i = m.waypoints[i].previous {
		route = append(route, m.waypoints[i].at)
	}
	slices.Reverse(route[first:])
	return append(route, to), true
}

// search is A*. It returns the last waypoint before the goal.
func (m *Roadmap) search(start, goal geom.Vec2) int32 {
	m.open = m.open[:0]
	reach := func(i, previous int32, cost float64) {
		if w := &m.waypoints[i]; cost < w.cost {
			w.cost, w.previous = cost, previous
			m.open.push(entry{cost + w.at.Dist(goal), i})
		}
	}
	for i := range m.waypoints {
		w := &m.waypoints[i]
		w.cost, w.settled = math.Inf(1), false
		if m.passable(start, w.at) {
			reach(int32(i), noWaypoint, start.Dist(w.at))
		}
	}
	for len(m.open) > 0 {
		i := m.open.pop().id
		w := &m.waypoints[i]
		if w.settled {
			continue
		}
		w.settled = true
		// The estimate is exact for a waypoint with a straight way to the goal,
		// so the first such one to leave the queue ends the shortest route.
		if m.passable(w.at, goal) {
			return i
		}
		for _, next := range m.linksOf(i) {
			reach(next, i, w.cost+w.at.Dist(m.waypoints[next].at))
		}
	}
	return noWaypoint
}
