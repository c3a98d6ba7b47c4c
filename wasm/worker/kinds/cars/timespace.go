package cars

import (
	"iter"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/traffic"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/wasm/worker/desk"
)

func spots(world *engine.World) iter.Seq[desk.Spot] {
	return desk.SpotsOf(world.Traffic().AllProgress, func(c traffic.Progress) desk.Spot {
		return desk.Spot{ID: c.ID, At: c.At, Route: c.Route, Along: c.Metres, Slow: c.Speed < 1}
	})
}

// plottedRoute returns the selected car's, or else the one that most cars have.
func (k *kind) plottedRoute(samples []desk.Sample) (route [2]string) {
	if route = k.World().Traffic().Progress(k.View.Selected).Route; route[0] != "" {
		return route
	}
	counts := map[[2]string]int{}
	for i := 0; i < len(samples); i += 16 {
		for _, s := range samples[i].Spots {
			if s.Route[0] != "" {
				if counts[s.Route]++; counts[s.Route] > counts[route] {
					route = s.Route
				}
			}
		}
	}
	return route
}

func (k *kind) drawTimeSpace(plot *render.Plot, samples []desk.Sample) {
	const mostAcross = 400 // samples
	route, open := k.plottedRoute(samples), map[string]int{}
	if plot.Label = "Distance along the route (m)"; route[1] != "" {
		plot.Label = "Distance from road " + schema.Shorten(route[0]) + " towards " + schema.Shorten(route[1]) + " (m)"
	}
	for i := 0; i < len(samples) && route[0] != ""; i += 1 + len(samples)/mostAcross {
		for _, s := range samples[i].Spots {
			if s.Route != route {
				continue
			}
			point := geom.Vec2{X: samples[i].Time, Y: s.Along}
			// A new lap starts a new line.
			if line, found := open[s.ID]; !found || plot.Lines[line][len(plot.Lines[line])-1].Y > s.Along {
				open[s.ID], plot.Lines = len(plot.Lines), append(plot.Lines, nil)
			}
			plot.Lines[open[s.ID]] = append(plot.Lines[open[s.ID]], point)
			if s.Slow {
				plot.Slow = append(plot.Slow, point)
			}
		}
	}
}
