package render

import (
	"iter"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine/traffic"
	"github.com/motionyard/motionyard/geom"
)

// WakeChain is the Stepper's Subject for the waiting and waking of cars in the coming tick.
const WakeChain = "chain"

// standing is how far a car has got with its turn.
type standing uint8

const (
	apart standing = iota // it has had no part in a chain so far
	registered
	wentOn
	stayed
)

// chainPicture is a traffic.Chain as far as the stepper has gone.
type chainPicture struct {
	cars      []traffic.CarState
	standings []standing
	waitsFor  []int // of those that are registered
	latest    *traffic.Link
}

// gatherChain leaves the picture without cars unless a chain is being stepped through.
func (r *carRenderer) gatherChain() {
	r.chain = chainPicture{}
	chain := r.view.Chain
	if r.view.Stepper.Subject != WakeChain || chain == nil || len(chain.Links) == 0 {
		return
	}
	links, n := chain.Links[:min(r.view.Stepper.At, len(chain.Links))], len(chain.Cars)
	p := chainPicture{cars: slices.Clone(chain.Cars), standings: make([]standing, n), waitsFor: make([]int, n)}
	for i := range p.cars {
		if c := &p.cars[i]; c.Bent { // one that enters in the coming tick has no sections yet
			_, _, c.Bent = r.world.Traffic().Car(c.ID)
		}
	}
	moved := make([]bool, n)
	for _, move := range chain.Moves {
		if move.Links <= len(links) && len(links) > 0 {
			p.cars[move.Car], moved[move.Car] = move.To, true
		}
	}
	for i := range links {
		switch p.latest = &links[i]; {
		case p.latest.Registers != traffic.NoCar:
			p.standings[p.latest.Car], p.waitsFor[p.latest.Car] = registered, p.latest.Registers
		case p.latest.Ring != nil:
			p.standings[p.latest.Car], p.waitsFor[p.latest.Car] = registered, p.latest.Ring[0]
		case moved[p.latest.Car]:
			p.standings[p.latest.Car] = wentOn
		default:
			p.standings[p.latest.Car] = stayed
		}
	}
	r.chain = p
}

func (r *carRenderer) shownCars() iter.Seq[traffic.CarState] {
	if r.chain.cars != nil {
		return slices.Values(r.chain.cars)
	}
	if r.isAfar() {
		return r.world.Traffic().CarsFromAfar(r.blend)
	}
	return r.world.Traffic().Cars(r.blend)
}

func (r *carRenderer) colourOfStanding(s standing) colour {
	return [...]colour{r.colours.faint, r.colours.best, r.colours.chosen, r.colours.stopped}[s]
}

// drawChain paints over the cars, since within a tick their speeds say nothing.
func (r *carRenderer) drawChain() {
	p := &r.chain
	for i := range p.cars {
		if c := &p.cars[i]; r.visible.Grow(c.Length + c.Width + 1).Contains(c.At.XY()) {
			r.list.fill(r.colourOfStanding(p.standings[i]), 1)
			r.carPart(c, -0.5, 0.5, 1)
			r.list.fill(r.colours.floor, 0.85)
			if c.Length > 0 {
				r.carPart(c, 0.12, 0.28, 0.75)
			}
			r.list.stroke(r.colours.floor, 1, 1)
			r.carPart(c, -0.5, 0.5, 1)
			if p.standings[i] == registered {
				r.hop(c, &p.cars[p.waitsFor[i]], r.colours.best)
			}
		}
	}
	if link := p.latest; link != nil {
		c := &p.cars[link.Car]
		r.list.stroke(r.colours.ink, 1, 3)
		if r.carPart(c, -0.5, 0.5, 1); link.Woken {
			r.hop(&p.cars[link.After], c, r.colours.chosen)
		}
		r.nameCar(c, r.colours.ink, r.caption)
	}
	for _, link := range r.view.Chain.Links {
		// Each car of a chain has one link that ends its turn.
		if link.Registers == traffic.NoCar && link.Ring == nil && (p.latest == nil || link.Car != p.latest.Car) {
			r.nameCar(&p.cars[link.Car], r.colourOfStanding(p.standings[link.Car]), r.labelBeside)
		}
	}
}

// nameCar writes on a car's right, since the arrows are on its left.
func (r *carRenderer) nameCar(c *traffic.CarState, ink colour, write func(at, offset geom.Vec2, text string, c colour)) {
	const longest = 16
	write(r.camera.toScreen(c.At.XY()), r.leftOf(c).Scale(-1), clipped(c.ID, longest), ink)
}

// leftOf returns the pixels from a car's middle to just beyond its left side.
func (r *carRenderer) leftOf(c *traffic.CarState) geom.Vec2 {
	side := r.camera.toScreen(c.At.XY().Add(c.Facing.Left())).Sub(r.camera.toScreen(c.At.XY()))
	return side.Unit().Scale(r.pixels(c.Width/2, 3, 1000) + 4)
}

// hop draws an arrow that arches from one car to another.
func (r *carRenderer) hop(from, to *traffic.CarState, c colour) {
	const parts = 12
	a, b := r.camera.toScreen(from.At.XY()).Add(r.leftOf(from)), r.camera.toScreen(to.At.XY()).Add(r.leftOf(to))
	a, b = a.Lerp(b, 0.08), b.Lerp(a, 0.08)
	top := a.Lerp(b, 0.5).Add(r.leftOf(from).Unit().Scale(max(16, min(0.5*a.Dist(b), 70))))
	var arch [parts + 1]geom.Vec2
	for k := range arch {
		t := float64(k) / parts
		arch[k] = a.Lerp(top, t).Lerp(top.Lerp(b, t), t)
	}
	r.list.stroke(c, 1, 2.5)
	r.list.line(arch[:]...)
	r.arrow(arch[parts-1], b, max(5, min(a.Dist(b)/4, 11)))
}

func (r *carRenderer) explainChain() {
	for s, means := range [...]string{"other car", "registered", "has moved", "could not move"} {
		r.explain(boxMark, r.colourOfStanding(standing(s)), means)
	}
	r.explain(lineMark, r.colours.chosen, "wakes")
}

// CarAids is the cars' part of the Aids.
type CarAids struct {
	Chain *traffic.Chain // of the coming tick, while the stepper shows that
}

// mostNamedRoads is the number of edges beyond which their names would hide the map.
const mostNamedRoads = 12

func (r *carRenderer) nameRoads() {
	const longest, inset = 32, 30 // letters, and pixels from the side of the picture
	if !r.view.Show.RoadNames {
		return
	}
	gap := 5.0 // pixels
	if r.chain.cars != nil {
		gap += 1.6 * labelSize // beyond the names of the cars
	}
	for _, post := range r.world.Traffic().Signposts(mostNamedRoads, r.visible.Grow(-inset/r.camera.scale)) {
		if strings.TrimRight(post.Edge, "0123456789") == "edge" && r.chain.cars == nil {
			continue // a made-up id says nothing, unless a sentence refers to it
		}
		at := r.camera.toScreen(post.At)
		away := r.camera.toScreen(post.At.Add(post.Beside)).Sub(at).Unit()
		r.labelBeside(at, away.Scale(gap), clipped(post.Edge, longest), r.colours.ink)
	}
}
