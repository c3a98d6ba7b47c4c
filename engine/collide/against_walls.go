package collide

import (
	"slices"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
	"github.com/motionyard/motionyard/internal/spatial"
)

// collideWithWalls adds the contacts of free bodies with the world's sides and inner faces.
func (w *worker) collideWithWalls(m *Manager) {
	members := share(w, m.awake)
	if m.inner == nil {
		w.rest = lists.Resized(w.rest, len(members))
		members = those(members, m.atBorder, w.rest)
	}
	for _, i := range members {
		if m.atBorder[i] && m.isFree(i) {
			w.collideWithSides(m, i)
		}
		if m.inner != nil && m.isFree(i) {
			box := m.boxOf(m.spans[i])
			for _, face := range w.facesNear(m, &box) {
				w.collideWithFace(m, i, face)
			}
		}
	}
}

// those returns, in room, the members that are marked. A loop without calls keeps its values in registers.
func those(members []int32, marked []bool, room []int32) []int32 {
	count := 0
	for _, i := range members {
		if marked[i] {
			room[count] = i
			count++
		}
	}
	return room[:count]
}

func (w *worker) collideWithSides(m *Manager, i int32) {
	b, box := &m.motions[i], m.boxOf(m.spans[i])
	for side := range uint32(6) {
		if !m.reachesSide(&box, side) {
			continue
		}
		c := w.newContact(m.traits[i].handle, Handle{slot: firstWallSlot + side}, i, none, slopOf(b.reach))
		m.touchSide(c)
	}
}

// reachesSide reports whether a box from boxOf reaches a side of the world. Each
// axis has two, the low one first.
func (m *Manager) reachesSide(box *geom.Box, side uint32) bool {
	size := m.size.Array()[side/2]
	if side%2 == 0 {
		return size > 0 && box.Min.Array()[side/2] == 0
	}
	return size > 0 && box.Max.Array()[side/2] == size
}

// touchSide fills in a contact with a side of the world. A turning box gets all the
// corners of its nearest face, since an impact may bring any of them down.
func (m *Manager) touchSide(c *contact) {
	b, f, side := &m.motions[c.indexA], &m.frames[c.indexA], c.b.slot-firstWallSlot
	axis := side / 2
	normal, height := unitAxes[axis].Scale(-1), b.at.Array()[axis]
	if side%2 == 1 {
		normal, height = unitAxes[axis], m.size.Array()[axis]-height
	}
	c.normal, c.between = normal, normal.Scale(height)
	if b.shape != OBB {
		reach := f.half.Array()[axis]
		c.add(normal.Scale(reach), height-reach)
		return
	}
	shape := solid{half: f.half, axes: &f.axes}
	var face patch
	if m.flat {
		shape.half.Z = 0
	}
	face.faceTowards(&shape, geom.Vec3{}, normal)
	for k, corner := range face.corners[:face.count] {
		// A flat face has two corners, each twice.
		if !slices.Contains(face.corners[:k], corner) {
			c.add(corner, height-corner.Dot(normal))
		}
	}
}

var unitAxes = [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}

// facesNear returns the inner faces whose bounds touch a box, each once.
func (w *worker) facesNear(m *Manager, box *geom.Box) []int32 {
	return w.edgesNear(m.inner, geom.Rect{Min: box.Min.XY(), Max: box.Max.XY()})
}

func (w *worker) edgesNear(edges *spatial.Edges, area geom.Rect) []int32 {
	w.found = w.found[:0]
	for row := edges.Row(area.Min.Y); row <= edges.Row(area.Max.Y); row++ {
		for _, face := range edges.InRow(row, area.Min.X, area.Max.X) {
			if edges.All[face].Box.Touches(area) {
				w.found = append(w.found, face)
			}
		}
	}
	slices.Sort(w.found)
	w.found = slices.Compact(w.found)
	return w.found
}

func (w *worker) collideWithFace(m *Manager, i, face int32) {
	b, edge, n := &m.motions[i], &m.inner.All[face], &w.narrow
	// From behind, a face can be reached only through another.
	if b.at.XY().Sub(edge.A).Dot(edge.Normal) <= 0 {
		return
	}
	n.flat = m.flat
	swing := n.a.become(m, i)
	centre := n.becomeFace(edge, m.size.Z)
	c := w.newContact(m.traits[i].handle, Handle{slot: firstFaceSlot + uint32(face)}, i, none, slopOf(b.reach))
	w.smoothSeam(m, c, n.sweep(c, centre.Sub(b.at), b.velocity.Scale(-m.dt), swing))
	w.keepIfAny(c)
}

// becomeFace makes b a box of no thickness that reaches beyond the floor and the
// ceiling, and returns its centre.
func (n *narrowPhase) becomeFace(edge *spatial.Edge, height float64) geom.Vec3 {
	half := edge.B.Sub(edge.A).Scale(0.5)
	n.faceAxes = [3]geom.Vec3{edge.Normal.Left().Scale(-1).WithZ(0), edge.Normal.WithZ(0), {Z: 1}}
	n.b.shape, n.b.half, n.b.axes = OBB, geom.Vec3{X: half.Len(), Z: height}, &n.faceAxes
	o := &n.b.outline
	o.count, o.corners[0], o.corners[1], o.normals[0], o.normals[1] = 2, half, half.Scale(-1), edge.Normal, edge.Normal.Scale(-1)
	return faceCentre(edge, height)
}

func faceCentre(edge *spatial.Edge, height float64) geom.Vec3 {
	return edge.A.Lerp(edge.B, 0.5).WithZ(float64(height / 2))
}
