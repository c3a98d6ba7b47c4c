package render

import (
	"math"
	"slices"
	"strconv"

	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/lists"
)

// Chart is the result of an experiment.
type Chart struct {
	Title      string
	Across, Up string // what the axes are, with their units
	Note       string // on how to read it
	Columns    []Column
}

// Column is what one value of the setting gave.
type Column struct {
	Name            string
	Runs            []float64
	Mean, Low, High float64 // if there are Runs
}

// places returns where each column stands: at its value if all are different numbers, and else in a row.
func (c Chart) places() (xs []float64, numeric bool) {
	numeric = len(c.Columns) > 1
	for _, column := range c.Columns {
		x, err := strconv.ParseFloat(column.Name, 64)
		numeric = numeric && err == nil && !math.IsInf(x, 0) && !math.IsNaN(x) && !slices.Contains(xs, x)
		xs = append(xs, x)
	}
	for i := 0; i < len(xs) && !numeric; i++ {
		xs[i] = float64(i)
	}
	return xs, numeric
}

// DrawChart returns its picture: a dot for each run, and each mean with its interval.
func DrawChart(c Chart, screen Screen) List {
	var f frame
	f.open(&View{Screen: screen})
	f.area = geom.Rect{Max: geom.Vec2{X: screen.Width, Y: screen.Height}}
	f.list.fill(f.colours.floor, 1)
	f.list.rect(f.area.Min, f.area.Max)
	xs, numeric := c.places()
	if xs == nil {
		return f.list
	}
	margin := max(slices.Max(xs)-slices.Min(xs), 1e-9) / float64(2*max(len(xs)-1, 1))
	values := geom.Rect{Min: geom.Vec2{X: slices.Min(xs) - margin}, Max: geom.Vec2{X: slices.Max(xs) + margin}}
	for _, column := range c.Columns {
		for _, y := range append([]float64{column.Low, column.High}, column.Runs...) {
			values.Min.Y, values.Max.Y = min(values.Min.Y, y), max(values.Max.Y, y)
		}
	}
	a := f.drawAxes(geom.Rect{Min: geom.Vec2{X: 64, Y: 56}, Max: f.area.Max.Sub(geom.Vec2{X: 20, Y: 68})}, values)
	middle, fits := screen.Width/2, func(text string) string { return clipped(text, int(screen.Width/(0.55*axisSize))) }
	f.list.text(geom.Vec2{X: middle, Y: 20}, axisSize+2, clipped(c.Title, int(screen.Width/(0.6*(axisSize+2)))))
	f.list.text(geom.Vec2{X: min(8+textWidth(c.Up, axisSize)/2, middle), Y: 42}, axisSize, fits(c.Up))
	f.list.text(geom.Vec2{X: middle, Y: screen.Height - 30}, axisSize, fits(c.Across))
	f.list.fill(f.colours.faint.mix(f.colours.ink, 0.4), 1)
	f.list.text(geom.Vec2{X: middle, Y: screen.Height - 9}, axisSize-1, fits(c.Note))

	room := (a.pixels.Max.X - a.pixels.Min.X) / float64(len(xs))
	var means []geom.Vec2
	for i, column := range c.Columns {
		if f.drawColumn(a, xs[i], min(room/4, 14), column); len(column.Runs) > 0 {
			means = append(means, geom.Vec2{X: xs[i], Y: column.Mean})
		}
		if !numeric || len(xs) <= 12 {
			f.list.fill(f.colours.ink, 1)
			f.list.text(a.pixel(geom.Vec2{X: xs[i], Y: a.values.Min.Y}).Add(geom.Vec2{Y: 17}), axisSize, clipped(column.Name, max(int(room/(0.6*axisSize)), 3)))
		}
	}
	if numeric && len(xs) > 12 {
		f.drawTicksAcross(a)
	}
	if numeric && len(means) > 1 {
		lists.Sort(means, func(a, b geom.Vec2) int { return int(math.Copysign(1, a.X-b.X)) })
		f.list.stroke(f.colours.best, 1, 2)
		f.drawCurves(a, [][]geom.Vec2{means})
	}
	return f.list
}

// drawColumn spreads the runs over some pixels to each side, so that equal ones can be counted.
func (f *frame) drawColumn(a axes, x, spread float64, column Column) {
	if len(column.Runs) == 0 {
		return
	}
	f.list.fill(f.colours.faint, 0.45)
	for k, y := range column.Runs {
		_, share := math.Modf(0.5 + float64(k)*math.Phi)
		f.list.circle(a.pixel(geom.Vec2{X: x, Y: y}).Add(geom.Vec2{X: spread * (2*share - 1)}), 2)
	}
	low, high, tip := a.pixel(geom.Vec2{X: x, Y: column.Low}), a.pixel(geom.Vec2{X: x, Y: column.High}), geom.Vec2{X: 6}
	f.list.stroke(f.colours.best, 1, 2)
	f.list.line(low, high)
	f.list.line(low.Sub(tip), low.Add(tip))
	f.list.line(high.Sub(tip), high.Add(tip))
	f.list.fill(f.colours.best, 1)
	f.list.circle(a.pixel(geom.Vec2{X: x, Y: column.Mean}), 4.5)
}
