package collide

import (
	"slices"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
	"github.com/motionyard/motionyard/internal/spatial"
)

// collideWithWalls adds the contacts of free bodies with the world's sides and inner faces.
func (w *worker) collideWithWalls(m *Manager) {
	for _, i := range share(w, m.awake) {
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

func (w *worker) collideWithSides(m *Manager, i int32) {
	b, f, box := &m.motions[i], &m.frames[i], m.boxOf(m.spans[i])
	low, high, at, size := box.Min.Array(), box.Max.Array(), b.at.Array(), m.size.Array()
	for side := range uint32(6) {
		axis := side / 2
		normal, height, crosses := unitAxes[axis].Scale(-1), at[axis], low[axis] == 0
		if side%2 == 1 {
			normal, height, crosses = unitAxes[axis], size[axis]-at[axis], high[axis] == size[axis]
		}
		if !crosses || size[axis] == 0 {
			continue
		}
		c := w.newContact(m.traits[i].handle, Handle{slot: firstWallSlot + side}, i, none, slopOf(b.reach))
		c.normal, c.between = normal, normal.Scale(height)
		if b.shape != OBB {
			reach := f.half.Array()[axis]
			c.add(normal.Scale(reach), height-reach)
			continue
		}
		shape := solid{half: f.half, axes: &f.axes}
		var face patch
		if m.flat {
			shape.half.Z = 0
		}
		face.faceTowards(&shape, geom.Vec3{}, normal)
		reach := float64(marginSlops*c.slop) + b.swing(f, m.dt) + floats.Greater(0, float64(b.velocity.Dot(normal)*m.dt))
		for k, corner := range face.corners[:face.count] {
			// A flat face has two corners, each twice.
			if gap := height - corner.Dot(normal); gap <= reach && !slices.Contains(face.corners[:k], corner) {
				c.add(corner, gap)
			}
		}
		w.keepIfAny(c)
	}
}

var unitAxes = [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}

// facesNear returns the inner faces whose bounds touch a box, each once.
func (w *worker) facesNear(m *Manager, box *geom.Box) []int32 {
	area := geom.Rect{Min: box.Min.XY(), Max: box.Max.XY()}
	w.found = w.found[:0]
	for row := m.inner.Row(area.Min.Y); row <= m.inner.Row(area.Max.Y); row++ {
		for _, face := range m.inner.InRow(row, area.Min.X, area.Max.X) {
			if m.inner.All[face].Box.Touches(area) {
				w.found = append(w.found, face)
			}
		}
	}
	slices.Sort(w.found)
	return slices.Compact(w.found)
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
	n.sweep(c, centre.Sub(b.at), b.velocity.Scale(-m.dt), swing)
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
	return edge.A.Add(half).WithZ(float64(height / 2))
}
