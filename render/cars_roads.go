package render

import (
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine/collide"
	"github.com/motionyard/motionyard/engine/traffic"
	"github.com/motionyard/motionyard/geom"
)

// marked is the pixels a metre from which there are kerbs and markings.
const marked = 1.6

// Roads are drawn in three levels, so that a bridge hides what is under it.
const (
	underground = iota - 1
	onGround
	raised
)

func levelOf(z float64) int {
	const step = 3 // metres
	return max(underground, min(int(math.Trunc(z/step)), raised))
}

// strip is a traffic.Strip on the screen.
type strip struct {
	traffic.Strip
	from, to int // in carRenderer.roadPoints
	level    int
}

// roadsSeen is all that the strips depend on.
type roadsSeen struct {
	network traffic.Network
	visible geom.Rect
	scale   float64
}

// gatherRoads keeps the strips that show, cut where they change their level.
func (r *carRenderer) gatherRoads() {
	seen := roadsSeen{r.world.Traffic().Network(), r.visible, r.camera.scale}
	if seen == r.roadsSeen {
		return
	}
	r.roadsSeen = seen
	r.strips, r.roadPoints = r.strips[:0], r.roadPoints[:0]
	for s := range r.world.Traffic().Strips(r.visible) {
		if r.covered(s) {
			continue
		}
		for i := 1; i < len(s.Points); i++ {
			level := levelOf((s.Points[i-1].Z + s.Points[i].Z) / 2)
			if i == 1 || level != r.strips[len(r.strips)-1].level {
				r.strips = append(r.strips, strip{*s, len(r.roadPoints), 0, level})
				r.roadPoints = append(r.roadPoints, s.Points[i-1].XY())
			}
			r.roadPoints = append(r.roadPoints, s.Points[i].XY())
			r.strips[len(r.strips)-1].to = len(r.roadPoints)
		}
	}
}

// covered reports whether a strip is so small that its neighbours hide it: a turn
// between two lanes, or one of the two lanes beside a road's middle line.
func (r *carRenderer) covered(s *traffic.Strip) bool {
	if s.Turn {
		return s.Width*r.camera.scale < 0.8 && s.Points[0].Sub(s.Points[len(s.Points)-1]).Len()*r.camera.scale < 2
	}
	return s.Oncoming && !s.Divider && s.Width*r.camera.scale < 0.5
}

// strokeStrips draws the strips of a level, wider by some pixels.
func (r *carRenderer) strokeStrips(level int, c colour, wider float64) {
	width := -1.0
	for i := range r.strips {
		if s := &r.strips[i]; s.level == level {
			if s.Width != width {
				width = s.Width
				r.list.stroke(c, 1, max(1.5, width*r.camera.scale+0.6)+wider)
			}
			r.path(OpLine, r.roadPoints[s.from:s.to]...)
		}
	}
}

func (r *carRenderer) drawRoads(level int) {
	if !slices.ContainsFunc(r.strips, func(s strip) bool { return s.level == level }) {
		return
	}
	surface := r.street.road
	if level == underground {
		surface = surface.mix(r.colours.floor, 0.6)
	}
	if r.camera.scale >= marked || level == raised {
		r.strokeStrips(level, r.street.kerb, 2)
	}
	r.strokeStrips(level, surface, 0)
	if r.camera.scale < marked {
		return
	}
	r.list.stroke(r.street.marking, 1, r.pixels(0.15, 1, 4))
	for i := range r.strips {
		if s := &r.strips[i]; s.level == level && !s.Turn {
			r.markLane(s)
		}
	}
}

// markLane adds the line beside a lane, dashed between lanes that go one way, and
// an arrow on a one-way road.
func (r *carRenderer) markLane(s *strip) {
	const dash, period, arrowed = 2.5, 7, 14 // metres
	side, points, passed := -r.world.Traffic().Kerb()*s.Width/2, r.roadPoints[s.from:s.to], 0.0
	for i := 1; i < len(points); i++ {
		along, length := points[i].Sub(points[i-1]).Unit(), points[i].Dist(points[i-1])
		start := points[i-1].Add(along.Left().Scale(side))
		if s.Divider && s.Oncoming {
			r.path(OpLine, start, start.Add(along.Scale(length)))
		}
		for at := -math.Mod(passed, period); s.Divider && !s.Oncoming && at < length; at += period {
			if from, to := max(at, 0), min(at+dash, length); from < to {
				r.path(OpLine, start.Add(along.Scale(from)), start.Add(along.Scale(to)))
			}
		}
		if s.OneWay && passed < arrowed && passed+length >= arrowed {
			tip := points[i-1].Add(along.Scale(arrowed - passed))
			back, across := tip.Sub(along.Scale(0.3*s.Width)), along.Left().Scale(0.2*s.Width)
			r.path(OpLine, back.Add(across), tip, back.Sub(across))
		}
		passed += length
	}
}

// wallsSeen is all that decides which walls stop cars.
type wallsSeen struct {
	network traffic.Network
	walls   *collide.Walls
}

// drawWallsOverRoads draws those that stop cars again, or a road would seem to lead through them.
func (r *carRenderer) drawWallsOverRoads() {
	if seen := (wallsSeen{r.world.Traffic().Network(), r.world.Walls()}); seen != r.wallsSeen {
		r.wallsSeen, r.walls = seen, r.world.Traffic().Walls()
	}
	if len(r.walls)+len(r.world.Walls().Tiles().Rows) > 0 {
		r.fillWalls(r.walls)
	}
}

// drawStopLines tells the lights apart by shape too: red and amber bar the lane,
// and green is a dot beside it.
func (r *carRenderer) drawStopLines() {
	if r.camera.scale < marked && r.world.Traffic().Signals() == nil {
		return
	}
	for line := range r.world.Traffic().StopLines() {
		if !r.visible.Grow(5).Contains(line.A) {
			continue
		}
		switch {
		case line.Stop && r.camera.scale >= marked:
			r.list.stroke(r.street.marking, 1, r.pixels(0.6, 2, 12))
			r.path(OpLine, line.A, line.B)
		case !line.Signal && r.camera.scale >= marked:
			r.list.stroke(r.street.marking, 1, r.pixels(0.35, 1.5, 8))
			r.path(OpLine, line.A, line.A.Lerp(line.B, 0.3))
			r.path(OpLine, line.B, line.B.Lerp(line.A, 0.3))
		case !line.Signal:
		case line.Light == traffic.Green:
			r.list.fill(r.street.lights[line.Light], 1)
			r.list.circle(r.camera.toScreen(line.A.Lerp(line.B, 0.5)), r.pixels(0.8, 1, 9))
		default:
			r.list.stroke(r.street.lights[line.Light], 1, r.pixels(1, 1.5, 12))
			r.path(OpLine, line.A, line.B)
		}
	}
}

// drawCredit names the map's source, on a label in the lower right corner.
func (r *carRenderer) drawCredit() {
	if credit := r.world.Traffic().Credit(); credit != "" {
		r.caption(r.area.Max, geom.Vec2{}, credit, r.colours.ink)
	}
}
