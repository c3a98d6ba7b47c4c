package nav

import (
	"math"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/spatial"
)

// arcStep is the most degrees that one side of the polygon round a corner spans.
const arcStep = 30

// inflate returns the outline of the walls grown by a radius: the union of a band
// before each face and a fan at each outer corner. points is the mesh of the faces.
func inflate(faces []geom.Segment, radius float64, points *Mesh) []geom.Segment {
	normalOf := func(face geom.Segment) geom.Vec2 { return face.B.Sub(face.A).Unit().Left() }
	// Ends that should be one can differ by a rounding, and fall either side of a snap.
	starts := make([]geom.Rect, len(faces))
	for i, face := range faces {
		starts[i] = geom.Bounds(face.A).Grow(1e-6)
	}
	starting := spatial.NewGrid(starts)

	var pieces []geom.Polygon
	var rims []geom.Segment
	for _, face := range faces {
		normal := normalOf(face)
		out := normal.Scale(radius)
		pieces, rims = append(pieces, geom.Polygon{face.A, face.B, face.B.Add(out), face.A.Add(out)}), append(rims, geom.Segment{A: face.A.Add(out), B: face.B.Add(out)})
		for _, i := range starting.InRow(starting.Row(face.B.Y), face.B.X, face.B.X) {
			if onward := normalOf(faces[i]); starts[i].Contains(face.B) && normal.Cross(onward) < 0 {
				fan := fanAt(face.B, normal, onward, radius)
				for k := 1; k+1 < len(fan); k++ {
					rims = append(rims, fan.Edge(k))
				}
				pieces = append(pieces, fan)
			}
		}
	}

	boxes := make([]geom.Rect, len(pieces))
	for i, piece := range pieces {
		boxes[i] = geom.Bounds(piece...)
	}
	near := spatial.NewGrid(boxes)
	outline, _ := spatial.Outline(rims, math.MaxInt, func(p geom.Vec2) (bool, int) {
		for _, i := range near.InRow(near.Row(p.Y), p.X, p.X) {
			if boxes[i].Contains(p) && pieces[i].Contains(p) {
				return true, 0
			}
		}
		return !points.Holds(p), 0
	})
	return outline
}

// fanAt returns a corner, then the polygon that goes clockwise round its circle
// from one normal to the next.
func fanAt(corner, from, to geom.Vec2, radius float64) geom.Polygon {
	degrees := geom.Vec2{X: from.Dot(to), Y: to.Cross(from)}.Heading()
	sides := max(1, math.Ceil(degrees/arcStep-1e-9))
	half := float64(degrees / sides / 2)
	fan := geom.Polygon{corner, corner.Add(from.Scale(radius))}
	for k := 1.0; k < 2*sides; k += 2 {
		fan = append(fan, corner.Add(from.Rotate(geom.Direction(float64(-k*half))).Scale(radius/geom.Direction(half).X)))
	}
	return append(fan, corner.Add(to.Scale(radius)))
}

// Atlas keeps the meshes of one set of walls, made when first asked for.
type Atlas struct {
	faces  []geom.Segment
	meshes map[float64]*Mesh
}

// NewAtlas takes faces as NewMesh does.
func NewAtlas(faces []geom.Segment) *Atlas { return &Atlas{faces, map[float64]*Mesh{}} }

// For returns the mesh for a radius.
func (a *Atlas) For(radius float64) *Mesh {
	const mostKept = 16
	if a.meshes[radius] == nil {
		if len(a.meshes) == mostKept {
			clear(a.meshes)
		}
		a.meshes[radius] = NewMesh(a.faces, radius)
	}
	return a.meshes[radius]
}
