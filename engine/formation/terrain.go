package formation

import (
	"slices"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/spatial"
	"github.com/motionyard/motionyard/planner/nav"
)

// terrain is walls as formations see them.
type terrain struct {
	*collide.Walls
	atlas *nav.Atlas
	hash  uint64
	edges *spatial.Edges
	// sizes has for each face the diagonal of the obstacle that it belongs to. A
	// formation flows round obstacles that are small beside it, and narrows for the rest.
	sizes []float64
	gap   float64 // metres within which faces belong to one obstacle

	searched []surroundings // by unit
}

func newTerrain(ground kit.Ground, gap float64) terrain {
	t := terrain{Walls: ground.Walls, atlas: ground.Atlas, hash: ground.Hash, edges: spatial.NewEdges(ground.Walls.Faces()), gap: gap}
	all := t.edges.All
	t.sizes = make([]float64, len(all))
	var obstacle []int32
	for first := range int32(len(all)) {
		if t.sizes[first] != 0 {
			continue
		}
		box := all[first].Box
		obstacle, t.sizes[first] = append(obstacle[:0], first), 1
		for k := 0; k < len(obstacle); k++ {
			face := &all[obstacle[k]]
			box = geom.Bounds(box.Min, box.Max, face.A, face.B)
			t.eachNear(face.Box.Grow(gap), func(i int32) {
				if t.sizes[i] == 0 && all[i].Dist(face.Segment) < gap {
					obstacle, t.sizes[i] = append(obstacle, i), 1
				}
			})
		}
		for _, i := range obstacle {
			t.sizes[i] = box.Min.Dist(box.Max)
		}
	}
	return t
}

func (t *terrain) meshFor(radius float64) *nav.Mesh { return t.atlas.For(clearance(radius)) }

// reaches reports whether a unit that gets as far as one point has come to a place: whether
// that is free ground in its sight, and out of reach only for the unit's own width.
func (t *terrain) reaches(at, place geom.Vec2, radius float64) bool {
	if at.Dist(place) < 1e-5 {
		return true
	}
	// A place on a wall's very face is in sight up to there.
	short := place.Add(at.Sub(place).Unit().Scale(1e-6))
	return at.Dist(place) <= 2*radius && !t.Solid(short) && t.Clear(at, short, 0)
}

// eachNear visits the faces whose bounds touch an area, some more than once.
func (t *terrain) eachNear(area geom.Rect, visit func(face int32)) {
	for row, last := t.edges.Row(area.Min.Y), t.edges.Row(area.Max.Y); row <= last; row++ {
		for _, i := range t.edges.InRow(row, area.Min.X, area.Max.X) {
			if t.edges.All[i].Box.Touches(area) {
				visit(i)
			}
		}
	}
}

// strip is a band across a line of march.
type strip struct {
	at, left     geom.Vec2 // left is a unit vector
	depth, reach float64   // half its depth along the march, and how far it is searched to each side
}

// room returns how far a strip is free to the right and to the left, ignoring
// obstacles up to a size.
func (t *terrain) room(s strip, ignored float64) (right, left float64) {
	right, left = s.reach, s.reach
	ahead, across := s.left.Left().Scale(-1), s.left.Scale(s.reach)
	t.eachNear(geom.Bounds(s.at.Add(across), s.at.Sub(across)).Grow(s.depth), func(i int32) {
		local := func(p geom.Vec2) geom.Vec2 { return geom.Vec2{X: p.Sub(s.at).Dot(ahead), Y: p.Sub(s.at).Dot(s.left)} }
		a, b := local(t.edges.All[i].A), local(t.edges.All[i].B)
		if a.X > b.X {
			a, b = b, a
		}
		if t.sizes[i] <= ignored || a.X > s.depth || b.X < -s.depth {
			return
		}
		low, high := a.Y, b.Y
		if a.X < -s.depth {
			low = a.Lerp(b, (-s.depth-a.X)/(b.X-a.X)).Y
		}
		if b.X > s.depth {
			high = a.Lerp(b, (s.depth-a.X)/(b.X-a.X)).Y
		}
		if low, high = min(low, high), max(low, high); high > 0 {
			left = min(left, max(low, 0))
		}
		if low < 0 {
			right = min(right, max(-high, 0))
		}
	})
	return right, left
}

// open reports whether only obstacles up to a size lie between two points.
func (t *terrain) open(a, b geom.Vec2, ignored float64) bool { return t.clearOfLarge(a, b, 0, ignored) }

// clearOfLarge is Clear without the obstacles up to a size.
func (t *terrain) clearOfLarge(a, b geom.Vec2, radius, ignored float64) bool {
	free := true
	t.eachNear(geom.Bounds(a, b).Grow(radius), func(i int32) {
		free = free && (t.sizes[i] <= ignored || t.edges.All[i].Dist(geom.Segment{A: a, B: b}) > radius)
	})
	return free
}

// firstWall returns the first face of a large obstacle that the way between two points runs into, or nil.
func (t *terrain) firstWall(a, b geom.Vec2, ignored float64) (first *spatial.Edge, share float64) {
	t.eachNear(geom.Bounds(a, b), func(i int32) {
		face := &t.edges.All[i]
		before, after := a.Sub(face.A).Dot(face.Normal), b.Sub(face.A).Dot(face.Normal)
		if t.sizes[i] <= ignored || before < 0 || after >= 0 || !face.Touches(geom.Segment{A: a, B: b}) {
			return
		}
		if at := before / (before - after); first == nil || at < share {
			first, share = face, at
		}
	})
	return first, share
}

// cutAtWall returns b, or if a large obstacle hides that from a, the point a radius short of the obstacle.
func (t *terrain) cutAtWall(a, b geom.Vec2, radius, ignored float64) geom.Vec2 {
	if face, share := t.firstWall(a, b, ignored); face != nil {
		return a.Lerp(b, share).Add(face.Normal.Scale(radius))
	}
	return b
}

// inPassage reports whether a point lies between two walls that leave a disc little room.
func (t *terrain) inPassage(p geom.Vec2, radius float64) (found bool) {
	var buffer [8]geom.Vec2
	ways, width := buffer[:0], float64(passageWidth*radius)
	t.eachNear(geom.Bounds(p).Grow(width), func(i int32) {
		way := t.edges.All[i].Nearest(p).Sub(p)
		if found || way.Len() >= width {
			return
		}
		found = slices.ContainsFunc(ways, func(other geom.Vec2) bool {
			return other.Len()+way.Len() < width && other.Unit().Dot(way.Unit()) < passageSides
		})
		ways = append(ways, way)
	})
	return found
}

// leadsThroughPassage reports whether the straight way between two points enters a passage for a disc.
func (t *terrain) leadsThroughPassage(a, b geom.Vec2, radius float64) bool {
	if t.Clear(a, b, passageWidth*radius/2) || t.inPassage(a, radius) {
		return false
	}
	for metres := radius; metres < a.Dist(b); metres += radius {
		if t.inPassage(a.Lerp(b, metres/a.Dist(b)), radius) {
			return true
		}
	}
	return false
}

// pushOut returns the move that brings a disc at b to a's side of the large obstacles, and clear of them.
func (t *terrain) pushOut(a, b geom.Vec2, radius, ignored float64) (push geom.Vec2) {
	if face, _ := t.firstWall(a, b, ignored); face != nil {
		return face.Normal.Scale(radius - b.Sub(face.A).Dot(face.Normal))
	}
	t.eachNear(geom.Bounds(b).Grow(radius), func(i int32) {
		away := b.Sub(t.edges.All[i].Nearest(b))
		if short := radius - away.Len(); t.sizes[i] > ignored && short > push.Len() {
			push = away.Unit().Scale(short)
		}
	})
	return push
}
