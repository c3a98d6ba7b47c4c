package render

import (
	"math"
	"slices"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/traffic"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/floats"
)

// CarOverlays explain the traffic.
type CarOverlays struct {
	Waits bool `json:"waits" label:"Who waits" default:"true" help:"An arrow from each car that is held up to the one that it waits for. A gridlock's are always shown, in red."`
	Route bool `json:"route" label:"Route" default:"true" help:"The way ahead of the selected car."`

	RoadNames bool `json:"roadNames" label:"Road names" default:"true" help:"The id of each edge, in a scene of up to twelve."`
}

var carKind = kind{
	agent:      "car",
	newPainter: func(f *frame) painter { return &carRenderer{frame: f} },
	bounds: func(world *engine.World) geom.Rect {
		roads, _ := world.Traffic().Bounds()
		return roads
	},
	pick: pickCar,
}

type carRenderer struct {
	*frame
	street     *streetPalette
	cars       []traffic.CarState
	strips     []strip
	roadsSeen  roadsSeen
	roadPoints []geom.Vec2
	wallsSeen  wallsSeen
	walls      []geom.Polygon
	sections   []traffic.Section
	outline    []geom.Vec2
	chain      chainPicture
}

// streetPalette is a theme's colours for roads.
type streetPalette struct {
	road, kerb, marking colour
	lights              [3]colour // by traffic.Light
}

var (
	lightStreets = streetPalette{road: 0xc9ced8, kerb: 0x8a94a8, marking: 0xffffff, lights: [3]colour{0x00a06a, 0xf0a500, 0xc2130a}}
	darkStreets  = streetPalette{road: 0x343e50, kerb: 0x59667e, marking: 0x8c97aa, lights: [3]colour{0x3ee0a1, 0xffc43d, 0xff5147}}
)

func (r *carRenderer) paint(depth pass) {
	switch depth {
	case gatherPass:
		r.street = &lightStreets
		if r.view.Screen.Dark {
			r.street = &darkStreets
		}
		r.gatherChain()
	case groundPass:
		r.drawTraffic()
		r.drawSources()
		r.drawCredit()
		r.nameRoads()
	case keyPass:
		r.explainTraffic()
		r.explainSources()
	}
}

func (r *carRenderer) explainTraffic() {
	roads := r.world.Traffic()
	if _, found := roads.Bounds(); !found {
		return
	}
	if r.chain.cars != nil {
		r.explainChain()
	} else {
		r.explainScale(boxMark, r.colours.stopped, r.colours.cruising, "car, standing to full speed")
		r.explainIf(r.view.Show.Waits, lineMark, r.colours.ink, "waits for")
		r.explainIf(slices.ContainsFunc(r.cars, func(c traffic.CarState) bool { return c.Gridlocked }), lineMark, r.colours.contact, "gridlock")
	}
	_, _, selected := roads.Car(r.view.Selected)
	r.explainIf(selected && r.view.Show.Route, lineMark, r.colours.best, "its route")
	if len(roads.Signals()) > 0 {
		for light, means := range [...]string{"go", "about to stop", "stop"} {
			r.explain(lineMark, r.street.lights[light], means)
		}
	}
}

// isAfar reports whether a whole junction is smaller than the shortest arrow between two cars.
func (r *carRenderer) isAfar() bool {
	const junction = 40 // metres
	return junction*r.camera.scale < shortestWait
}

// shortestWait is the pixels from which a car has an arrow to the one that it waits for.
const shortestWait = 9

// speedShades is how many colours lie between standing and full speed.
const speedShades = 6

// shadeOf spends most shades on low speeds, where a jam shows.
func shadeOf(c *traffic.CarState) int {
	return int(math.Sqrt(min(1, c.Speed/max(c.Desired, 1e-9)))*(speedShades-1) + 0.5)
}

func carBatch(level, shade int) int { return (level-underground)*speedShades + shade }

func (r *carRenderer) drawTraffic() {
	if _, found := r.world.Traffic().Bounds(); !found {
		return
	}
	r.gatherRoads()
	r.cars = r.cars[:0]
	r.batches.reset(carBatch(raised+1, 0))
	for c := range r.shownCars() {
		if r.visible.Grow(c.Length + c.Width + 1).Contains(c.At.XY()) {
			// A car on a ramp may reach onto the higher part of its road, so it counts as up there early.
			r.batches.add(carBatch(levelOf(c.At.Z+min(2, 4*max(c.At.Z, 0))), shadeOf(&c)), len(r.cars))
			r.cars = append(r.cars, c)
		}
	}
	for level := underground; level <= raised; level++ {
		if r.drawRoads(level); level == onGround {
			r.drawStopLines()
			r.drawWallsOverRoads()
		}
		r.drawCars(level)
	}
	if r.view.Show.Route {
		if path := r.world.Traffic().Path(r.view.Selected, 3000); len(path) > 1 {
			r.list.stroke(r.colours.best, 0.9, 2.5)
			r.path(OpLine, path...)
			r.list.circle(r.camera.toScreen(path[len(path)-1]), 5)
		}
	}
	if r.chain.cars != nil {
		r.drawChain()
	} else {
		r.drawWaits()
	}
	for i := range r.cars {
		if c := &r.cars[i]; c.ID == r.view.Selected {
			r.ringSelected(r.camera.toScreen(c.At.XY()), r.pixels(0.75*c.Length, 9, 1000))
		}
	}
}

func (r *carRenderer) drawCars(level int) {
	shades := r.batches[carBatch(level, 0):carBatch(level+1, 0)]
	for shade, cars := range shades {
		r.list.fill(r.colours.stopped.mix(r.colours.cruising, float64(shade)/(speedShades-1)), 1)
		for _, i := range cars {
			r.carPart(&r.cars[i], -0.5, 0.5, 1)
		}
	}
	r.list.fill(r.colours.floor, 0.85)
	for _, cars := range shades {
		for _, i := range cars {
			if c := &r.cars[i]; c.Width*r.camera.scale >= 4 && c.Length > 0 {
				r.carPart(c, 0.12, 0.28, 0.75)
			}
		}
	}
	r.list.stroke(r.colours.floor, 1, 1)
	for _, cars := range shades {
		for _, i := range cars {
			if c := &r.cars[i]; c.Width*r.camera.scale >= 5 {
				r.carPart(c, -0.5, 0.5, 1)
			}
		}
	}
}

// carPart adds a band across a car, between two shares of its length from the middle.
func (r *carRenderer) carPart(c *traffic.CarState, from, to, shareOfWidth float64) {
	const least = 2.6 // pixels
	at := c.At.XY()
	if c.Length == 0 {
		r.list.circle(r.camera.toScreen(at), r.pixels(0.6, 2.5, 7))
		return
	}
	if c.Bent && c.Width*r.camera.scale >= least {
		r.bentCarPart(c, from, to, shareOfWidth)
		return
	}
	metres := least / r.camera.scale
	along := c.Facing.Scale(floats.Greater(c.Length, 1.5*metres))
	across := c.Facing.Left().Scale(floats.Greater(c.Width, metres) * shareOfWidth / 2)
	rear, front := at.Add(along.Scale(from)), at.Add(along.Scale(to))
	r.quad(rear.Add(across), rear.Sub(across), front.Sub(across), front.Add(across))
}

// bentCarPart is carPart for one that follows its lane's curve.
func (r *carRenderer) bentCarPart(c *traffic.CarState, from, to, shareOfWidth float64) {
	r.sections = r.world.Traffic().AppendSections(r.sections[:0], c.ID, r.blend)
	last := len(r.sections) - 1
	first, end := (from+0.5)*float64(last), (to+0.5)*float64(last)
	r.outline = r.outline[:0]
	for _, side := range [...]float64{1, -1} {
		for k := math.Floor(first); k < end+1; k++ {
			place := max(first, min(k, end))
			i := min(int(place), last-1)
			a, b, share := r.sections[i], r.sections[i+1], place-float64(i)
			across := a.Facing.Lerp(b.Facing, share).Left().Scale(side * shareOfWidth * c.Width / 2)
			r.outline = append(r.outline, a.At.Lerp(b.At, share).Add(across))
		}
		if side > 0 { // so that the other side goes on from this one's end
			slices.Reverse(r.outline)
		}
	}
	r.path(OpPolygon, r.outline...)
}

func (r *carRenderer) drawWaits() {
	for _, locked := range [...]bool{false, true} {
		if r.list.stroke(r.colours.ink, 0.9, r.pixels(0.25, 1, 2)); locked {
			r.list.stroke(r.colours.contact, 1, r.pixels(0.5, 2, 4))
		}
		for i := range r.cars {
			c := &r.cars[i]
			if c.Gridlocked != locked || c.WaitsFor == "" {
				continue
			}
			from, to := r.camera.toScreen(c.At.XY()), r.camera.toScreen(c.WaitsAt)
			if (locked || r.view.Show.Waits && from.Dist(to) > shortestWait) && from != to {
				r.arrow(from, to.Add(from.Sub(to).Unit().Scale(min(0.3*c.Length*r.camera.scale, from.Dist(to)/3))), r.pixels(1.1, 3.5, 9))
			}
		}
	}
}
