package worker

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/experiment"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/internal/sheet"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/wasm/wire"
	"github.com/motionyard/motionyard/wasm/worker/desk"
)

// noPlot is the choice besides the metrics and the kinds' own charts.
const noPlot = "none"

// plotKey is that of the control.
const plotKey = "plot"

// unitOf returns a metric's, by the last part of its name.
func (p *player) unitOf(metric string) string {
	if metric == "time" {
		return "s"
	}
	unit := ""
	for _, k := range p.kinds {
		// Two kinds can end a name alike, and then the one that declares it knows.
		if own, found := k.Units[metric[strings.LastIndexByte(metric, '.')+1:]]; found && (unit == "" || k.Metrics[metric] != "") {
			unit = own
		}
	}
	return cmp.Or(unit, "count")
}

// goesByTheClock is true of a scene whose people live through hours, where nobody counts in seconds.
func (p *player) goesByTheClock() bool {
	return p.World().People().Len() > 0 && p.World().Settings().Rate >= 60
}

// drawnUnit returns the unit in which a metric is drawn, and how many of its own make one of those.
func (p *player) drawnUnit(metric string) (unit string, size float64) {
	if unit = p.unitOf(metric); unit == "s" && p.goesByTheClock() {
		return "h", 3600
	}
	return unit, 1
}

// labelOf returns a metric's plain name. One such as parcels.spray.sent is named for parcels.sent, with its middle part.
func (p *player) labelOf(metric string) string {
	parts := strings.Split(metric, ".")
	for _, k := range p.kinds {
		if label, found := k.Metrics[metric]; found {
			return label
		} else if label, found := k.Metrics[parts[0]+"."+parts[len(parts)-1]]; found && len(parts) == 3 {
			return label + ": " + schema.Shorten(parts[1])
		}
	}
	return schema.Shorten(metric)
}

func (p *player) labelsOf(metrics []string) (labels []string) {
	for _, metric := range metrics {
		labels = append(labels, p.labelOf(metric))
	}
	return labels
}

// metricNames returns all that a run has come to have, with a value or without.
func (p *player) metricNames() []string {
	return engine.MetricNames(p.run.record.samples[len(p.run.record.samples)-1].Metrics)
}

// plotted returns the user's choice, or without one that of a kind.
func (p *player) plotted() string {
	name := p.plot
	for _, k := range p.kinds {
		if name == "" && k.Plots != nil {
			name = k.Plots()
		}
	}
	return name
}

// chart returns the plotted one, if that is a kind's own.
func (p *player) chart() (desk.Chart, bool) {
	for _, k := range p.kinds {
		for _, chart := range k.Charts {
			if chart.Name == p.plotted() {
				return chart, true
			}
		}
	}
	return desk.Chart{}, false
}

func (p *player) plotControl() wire.Control {
	choices := []string{noPlot}
	for _, k := range p.kinds {
		for _, chart := range k.Charts {
			if k.Present(p.World()) {
				choices = append(choices, chart.Name)
			}
		}
	}
	choices = append(choices, p.metricNames()...)
	if p.plotted() != "" && !slices.Contains(choices, p.plotted()) {
		choices = append(choices, p.plotted())
	}
	chart, _ := p.chart()
	return wire.Control{
		Key: plotKey, Label: "Plot", Choices: choices, Labels: p.labelsOf(choices), Value: cmp.Or(p.plotted(), noPlot), Note: chart.Note,
		Help: "A chart under the map, which follows the timeline.",
	}
}

// plotOf takes the runs on show, or copies of them, and their time.
func (p *player) plotOf(runs []*run, now float64) *render.Plot {
	if p.plotted() == "" || p.plotted() == noPlot {
		return nil
	}
	record := &runs[min(p.view.Pane, len(runs)-1)].record
	plot := &render.Plot{Now: now, Duration: max(now, record.samples[len(record.samples)-1].Time)}
	if step := p.lessonStep(); step != nil {
		plot.Duration = max(plot.Duration, step.Seconds, 1) // so that the axis stands still while the line grows
	}
	if p.goesByTheClock() {
		plot.Clock = new(p.World().Settings().Clock)
	}
	if chart, found := p.chart(); found {
		chart.Draw(plot, record.samples)
		return plot
	}
	unit, size := p.drawnUnit(p.plotted())
	plot.Label = p.labelOf(p.plotted()) + " (" + unit + ")"
	for i, r := range runs[:len(p.rivals.runs)] {
		plot.Series = append(plot.Series, render.Series{Name: p.rivals.titles[i], Lines: metricLines(r.record.samples, p.plotted(), size, r.record.stride)})
	}
	if plot.Series != nil {
		return plot
	}
	plot.Lines = metricLines(record.samples, p.plotted(), size, record.stride)
	plot.Ghosts = metricLines(p.greySamples(), p.plotted(), size, p.grey.record.stride)
	return plot
}

// metricLines breaks the line where the metric has no value, and where samples,
// some ticks apart, have yet to be filled in.
func metricLines(samples []desk.Sample, metric string, unit float64, stride int) (lines [][]geom.Vec2) {
	drawnTo := 0 // a tick
	for _, s := range samples {
		value, found := s.Metrics[metric]
		if !found {
			continue
		}
		if lines == nil || s.Tick-drawnTo > stride {
			lines = append(lines, nil)
		}
		drawnTo = s.Tick
		lines[len(lines)-1] = append(lines[len(lines)-1], geom.Vec2{X: s.Time, Y: value / unit})
	}
	return lines
}

// table returns the samples as CSV, down to the last tick that has been played.
func (p *player) table(wire.GetTable) (none wire.Text, _ error) {
	if err := p.finishSurvey(); err != nil {
		return none, err
	}
	samples := p.run.record.samples
	if end := max(p.doc.End, p.run.tick()); samples[len(samples)-1].Tick < end {
		world, err := p.worldAt(end)
		if err != nil {
			return none, err
		}
		samples = append(slices.Clip(samples), p.run.record.sampleOf(world, nil))
	}
	ever := sim.Metrics{}
	for _, s := range samples {
		maps.Copy(ever, s.Metrics)
	}
	names := engine.MetricNames(ever)
	records := [][]string{append([]string{"seed", "tick", "time"}, names...)}
	for _, s := range samples {
		record := []string{strconv.FormatInt(p.Seed(), 10), strconv.Itoa(s.Tick), schema.FormatNumber(s.Time)}
		for _, name := range names {
			value, found := s.Metrics[name]
			record = append(record, sheet.Number(value, found))
		}
		records = append(records, record)
	}
	return wire.Text{Text: sheet.File(records)}, nil
}

// worldAt returns the open run's world at a tick that it has reached before, and leaves the run where it is.
func (p *player) worldAt(tick int) (*engine.World, error) {
	if p.run.tick() == tick {
		return p.World(), nil
	}
	from := p.run.timeline
	if twin := p.run.twin; twin != nil && !p.run.twinStale && twin.timeline.Nearest(tick) > from.Nearest(tick) {
		from = twin.timeline
	}
	defer p.endProgress()
	ahead := from.Fork()
	ahead.Approach(tick)
	world := ahead.World()
	for proceed := p.reporting(world.Tick, tick); world.Tick() < tick; ahead.Step() {
		if !experiment.PrepareStep(world, proceed) {
			return nil, wire.ErrCancelled
		}
	}
	return world, nil
}
