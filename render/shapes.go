package render

import (
	"math"

	"github.com/motionyard/motionyard/geom"
)

// path adds an OpPolygon or an OpLine through points of the ground.
func (f *frame) path(op float32, points ...geom.Vec2) {
	f.list = append(f.list, op, float32(len(points)))
	for _, p := range points {
		f.list.point(f.camera.toScreen(p))
	}
}

// quad is path for a polygon of four corners, of which a town has thousands.
func (f *frame) quad(a, b, c, d geom.Vec2) {
	if f.camera.volume {
		f.path(OpPolygon, a, b, c, d)
		return
	}
	x, y, scale := f.camera.origin.X, f.camera.origin.Y, f.camera.scale
	f.list = append(f.list, OpPolygon, 4,
		float32(x+a.X*scale), float32(y-a.Y*scale), float32(x+b.X*scale), float32(y-b.Y*scale),
		float32(x+c.X*scale), float32(y-c.Y*scale), float32(x+d.X*scale), float32(y-d.Y*scale))
}

// path3 is path through points in space.
func (f *frame) path3(op float32, points ...geom.Vec3) {
	f.list = append(f.list, op, float32(len(points)))
	for _, p := range points {
		f.list.point(f.camera.place(p))
	}
}

// pixels returns a length in metres as pixels, kept between two bounds.
func (f *frame) pixels(metres, least, most float64) float64 {
	return max(least, min(metres*f.camera.scale, most))
}

// box adds a rectangle of the ground with its sides on whole device pixels, so
// that neighbours meet without a hairline.
func (f *frame) box(area geom.Rect) {
	if f.camera.volume {
		f.path(OpPolygon, area.Min, geom.Vec2{X: area.Max.X, Y: area.Min.Y}, area.Max, geom.Vec2{X: area.Min.X, Y: area.Max.Y})
		return
	}
	ratio := f.view.Screen.Ratio
	snap := func(p geom.Vec2) geom.Vec2 {
		p = f.camera.toScreen(p)
		return geom.Vec2{X: math.Round(p.X*ratio) / ratio, Y: math.Round(p.Y*ratio) / ratio}
	}
	f.list.rect(snap(area.Min), snap(area.Max))
}

// arrow takes pixels.
func (f *frame) arrow(from, to geom.Vec2, head float64) {
	back := from.Sub(to).Unit().Scale(head)
	f.list.line(from, to)
	f.list.line(to.Add(back).Add(back.Left().Scale(0.5)), to, to.Add(back).Sub(back.Left().Scale(0.5)))
}

func (f *frame) disc(at geom.Vec2, radius float64) {
	if pixels := radius * f.camera.scaleAt(at.WithZ(0)); pixels < 2 {
		f.list.square(f.camera.toScreen(at), max(0.9*pixels, 0.8))
	} else {
		f.list.circle(f.camera.toScreen(at), pixels)
	}
}

// wireBox adds the edges of a box, or in a flat world its outline.
func (f *frame) wireBox(box geom.Box) {
	c := cornersOf(box)
	if !f.camera.volume {
		f.path3(OpPolygon, c[0], c[1], c[3], c[2])
		return
	}
	f.path3(OpLine, c[0], c[1], c[3], c[2], c[0], c[4], c[5], c[7], c[6], c[4])
	for k := 1; k < 4; k++ {
		f.path3(OpLine, c[k], c[k+4])
	}
}

// drawRoute dots a way, such as the one that a pathwise chaser measures along.
func (f *frame) drawRoute(from geom.Vec2, route []geom.Vec2, c colour) {
	const gap = 11 // pixels
	f.list.fill(c, 0.7)
	for _, corner := range route {
		dots := min(math.Ceil(from.Dist(corner)*f.camera.scale/gap), 1000)
		for dot := range int(dots) {
			f.list.circle(f.camera.toScreen(corner.Lerp(from, float64(dot)/dots)), 2)
		}
		from = corner
	}
}

// ringSelected marks the selected agent, in pixels.
func (f *frame) ringSelected(centre geom.Vec2, radius float64) {
	f.list.stroke(f.colours.ink, 1, 2)
	f.list.circle(centre, radius)
}

// ringIfSpeck rings a selected agent whose radius in metres is too small on the screen for its own outline to be found.
func (f *frame) ringIfSpeck(at geom.Vec3, radius float64) {
	const speck, ring = 3, 9 // pixels
	if radius*f.camera.scale < speck {
		f.ringSelected(f.camera.place(at), ring)
	}
}

// cross adds an x, in pixels.
func (f *frame) cross(at geom.Vec2, arm float64) {
	f.list.line(at.Add(geom.Vec2{X: -arm, Y: -arm}), at.Add(geom.Vec2{X: arm, Y: arm}))
	f.list.line(at.Add(geom.Vec2{X: -arm, Y: arm}), at.Add(geom.Vec2{X: arm, Y: -arm}))
}
