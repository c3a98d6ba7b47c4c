// Package nav finds short routes round walls for a disc of a given radius.
package nav

import (
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/spatial"
)

// Roadmap is a visibility graph over waypoints that stand off the walls'
// corners. Its links are found on first use, so it serves one goroutine.
type Roadmap struct {
	walls     *spatial.Edges
	radius    float64
	waypoints []waypoint
	open      queue
}

type waypoint struct {
	at     geom.Vec2
	links  []int32 // waypoints that the disc can reach in a straight line
	linked bool

	// The state of the current search.
	cost     float64
	previous int32
	settled  bool
}

// standOff is how far a waypoint is from the faces of its corner, in radii. The
// excess over 1 lets the disc pass along a face without touching it.
const standOff = 1.01

// NewRoadmap prepares routes among wall faces, each with free ground on its left.
func NewRoadmap(faces []geom.Segment, radius float64) *Roadmap {
	m := &Roadmap{walls: spatial.NewEdges(faces), radius: radius}
	known := map[geom.Vec2]bool{}
	for _, face := range m.walls.All {
		along := face.B.Sub(face.A).Unit()
		for _, end := range [...]struct{ corner, onward geom.Vec2 }{{face.A, along.Scale(-1)}, {face.B, along}} {
			at := end.corner.Add(end.onward.Add(face.Normal).Scale(float64(standOff * radius)))
			// At an inner corner the next face hides the spot from this one.
			onFace := end.corner.Add(face.Normal.Scale(1e-6)).Sub(end.onward.Scale(1e-4))
			if !known[at] && m.walls.Clear(onFace, at, 0) && m.walls.Clear(at, at, radius) {
				known[at] = true
				m.waypoints = append(m.waypoints, waypoint{at: at})
			}
		}
	}
	return m
}

// InSight reports whether no wall lies between two points.
func (m *Roadmap) InSight(a, b geom.Vec2) bool { return m.walls.Clear(a, b, 0) }

// linksOf returns the neighbours of waypoint i.
func (m *Roadmap) linksOf(i int32) []int32 {
	from := &m.waypoints[i]
	if !from.linked {
		from.linked = true
		for j := range m.waypoints {
			if int32(j) != i && m.passable(from.at, m.waypoints[j].at) {
				from.links = append(from.links, int32(j))
			}
		}
	}
	return from.links
}

// passable tries the line of sight first, as it is cheaper and usually decides.
func (m *Roadmap) passable(a, b geom.Vec2) bool {
	return m.InSight(a, b) && m.walls.Clear(a, b, m.radius)
}

// roomNear returns a spot close to p, and in sight of it, where the disc fits.
// An agent that is narrower than its disc can be where the disc cannot.
func (m *Roadmap) roomNear(p geom.Vec2) (geom.Vec2, bool) {
	if m.walls.Clear(p, p, m.radius) {
		return p, true
	}
	const rings, spokes = 8, 16
	for ring := 1; ring <= rings; ring++ {
		for spoke := range spokes {
			spot := p.Add(geom.Direction(float64(spoke) * 360 / spokes).Scale(float64(ring) * m.radius / 4))
			if m.walls.Clear(spot, spot, m.radius) && m.InSight(p, spot) {
				return spot, true
			}
		}
	}
	return p, false
}
