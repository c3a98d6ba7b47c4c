//go:build js

package dialogs

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/wasm/dom"
	"github.com/motionyard/motionyard/wasm/ui/page"
	"github.com/motionyard/motionyard/wasm/ui/session"
	"github.com/motionyard/motionyard/wasm/wire"
)

// experimenter is the box in which an experiment is planned, run and read.
type experimenter struct {
	dialogs
	crew    *crew
	form    subject // what the form was filled in for
	results subject // and what the table is of, which may no longer be open
	awaits  bool    // an event ends the table's runs, so some may not finish
	measure string  // the last that the user chose
}

// subject is a scene as an experiment knows it.
type subject struct {
	title string
	sim.Trial
}

func (p dialogs) bindExperiment() {
	box, running := dom.ByID("experiment-box"), &experimenter{dialogs: p, crew: p.newCrew("vary")}
	dom.OnClick("experiment", func() {
		p.SetPlaying(false)
		session.Ask(p.Session, wire.SuggestStudy{}, func(suggested wire.Suggestion, err error) {
			if p.Report("Cannot experiment", err); err == nil {
				running.fillForm(suggested)
				box.Call("showModal")
			}
		})
	})
	dom.OnClick("vary-run", running.start)
	dom.OnClick("vary-save", func() { p.downloadTable(wire.GetStudyTable{}, fileName(running.results.title)+"-experiment.csv") })
	dom.OnClick("vary-save-chart", func() { savePicture(dom.ByID("vary-chart"), fileName(running.results.title)+"-experiment.png") })
	box.On("close", func(dom.Event) { running.crew.cancel() })
	dom.ByID("vary-measure").On("change", func(dom.Event) {
		running.measure = dom.ByID("vary-measure").Input()
		running.showOutcomes()
	})
	dom.ByID("outcomes").On("click", func(e dom.Event) {
		if run, err := strconv.Atoi(e.Target().Input()); e.Target().Is("button") && err == nil {
			box.Call("close")
			p.Open("The run", wire.OpenRun{Run: run}, nil)
		}
	})
}

// fillForm offers the keys of the world's own controls, and its events. What the user has
// typed stays for as long as the scene does.
func (x *experimenter) fillForm(suggested wire.Suggestion) {
	list := dom.ByID("vary-keys").Clear()
	for _, panel := range x.Layout.Panels {
		for _, c := range panel.Controls {
			if c.Setting != "" {
				list.Append(dom.New("option", "").SetAttr("value", c.Setting).SetText(panel.Title + ": " + c.Label))
			}
		}
	}
	menu := dom.ByID("vary-until")
	until := menu.Input()
	menu.Clear().Append(dom.New("option", "").SetAttr("value", "").SetText("none"))
	for _, event := range suggested.Events {
		menu.Append(dom.New("option", "").SetText(event))
	}
	if x.form.title != x.Title || x.form.Key != suggested.Key {
		const usualSeconds = 60
		dom.ByID("vary-key").Set("value", suggested.Key)
		dom.ByID("vary-values").Set("value", suggested.Values)
		dom.ByID("vary-seeds").Set("value", cmp.Or(suggested.Seeds, "1"))
		dom.ByID("vary-seconds").Set("value", schema.FormatNumber(cmp.Or(suggested.Seconds, usualSeconds)))
		until, x.measure = suggested.Until, ""
	} else if seeds := dom.ByID("vary-seeds"); seeds.Input() == x.form.Seeds {
		seeds.Set("value", suggested.Seeds) // which follow whether anything is random
	}
	if slices.Contains(suggested.Events, until) {
		menu.Set("value", until)
	}
	x.form = subject{x.Title, suggested.Trial}
}

func (x *experimenter) start() {
	typed := func(name string) string { return dom.ByID("vary-" + name).Input() }
	x.crew.cancel()
	x.say(nil)
	design := wire.PlanStudy{Key: typed("key"), Values: typed("values"), Seeds: typed("seeds"), Seconds: typed("seconds"), Until: typed("until")}
	session.Ask(x.Session, design, func(planned wire.Planned, err error) {
		x.crew.cancel() // Run may have been pressed twice
		if x.say(err); err != nil {
			return
		}
		x.results, x.awaits = x.form, design.Until != ""
		dom.ByID("vary-subject").SetText(design.Key + " in “" + page.TitleOf(x.results.title) + "”.")
		measure := dom.ByID("vary-measure").Clear()
		for i, name := range planned.Measures {
			measure.Append(option(name, planned.Labels[i]))
		}
		if slices.Contains(planned.Measures, x.measure) {
			planned.Measure = x.measure
		}
		measure.Set("value", planned.Measure)
		dom.ByID("vary-results").Show(false)
		employ(x.crew, jobs[wire.Text]{
			count: planned.Runs, unit: "runs", setup: wire.TakeStudy{Plan: planned.Plan},
			request: func(run int) wire.Request[wire.Text] { return wire.MakeRun{Run: run} },
			done:    func(_ int, row wire.Text) { x.Tell(wire.AddRow{Row: row.Text}) },
			ended:   x.ended,
		})
	})
}

func (x *experimenter) say(err error) {
	if dom.ByID("vary-error").Show(err != nil); err != nil {
		dom.ByID("vary-error").SetText(err.Error())
	}
}

// ended shows what has been found, even if that is not all.
func (x *experimenter) ended(err error) {
	if !errors.Is(err, wire.ErrCancelled) {
		x.say(err)
	}
	x.showOutcomes()
}

func (x *experimenter) showOutcomes() {
	session.Ask(x.Session, wire.GetOutcomes{Measure: dom.ByID("vary-measure").Input()}, func(answer wire.Outcomes, err error) {
		if dom.ByID("vary-results").Show(err == nil); err != nil {
			return
		}
		dom.ByID("vary-results").SetClass("awaits", x.awaits)
		body := dom.ByID("outcomes").Clear()
		for _, o := range answer.All {
			body.Append(outcomeRow(o, answer.InHours))
		}
		x.showChart()
		const warning = "Every seed gave the same result, so these are single cases rather than averages. "
		dom.ByID("vary-alike").SetText(cmp.Or(answer.NoEffect, warning+x.results.Chance)).Show(answer.SeedsAgree || answer.NoEffect != "")
	})
}

// figure gives four significant digits, and a larger number whole rather than with an exponent.
func figure(n float64) string {
	if math.Abs(n) >= 1000 {
		return strconv.FormatFloat(n, 'f', 0, 64)
	}
	return strconv.FormatFloat(n, 'g', 4, 64)
}

func (x *experimenter) showChart() {
	const sharpness = 2 // enough for a slide
	canvas := dom.ByID("vary-chart")
	screen := render.Screen{Width: canvas.Number("clientWidth"), Height: canvas.Number("clientHeight"), Ratio: sharpness, Dark: page.IsDark()}
	session.Ask(x.Session, wire.GetStudyChart{Measure: dom.ByID("vary-measure").Input(), Screen: screen}, func(chart wire.Picture, err error) {
		if err == nil {
			x.paintOn(canvas, chart)
		}
	})
}

// hoursText writes seconds as 3 h 37 min.
func hoursText(seconds float64) string {
	minutes, sign := int64(math.Round(math.Abs(seconds)/60)), ""
	if seconds < 0 && minutes > 0 { // the low end of an interval
		sign = "-"
	}
	return fmt.Sprintf("%s%d h %02d min", sign, minutes/60, minutes%60)
}

func outcomeRow(o wire.Outcome, inHours bool) dom.Element {
	figure := figure
	if inHours {
		figure = hoursText
	}
	cell := func(format string, args ...any) dom.Element {
		return dom.New("td", "").SetText(fmt.Sprintf(format, args...))
	}
	mean, interval := cell("–"), cell("–")
	switch {
	case o.Count == 0 && o.Runs > 0:
		mean = cell("no value in any run")
	case o.Count < o.Runs:
		mean = cell("%s, from %d of %d runs", figure(o.Mean), o.Count, o.Runs)
	case o.Count > 0:
		mean = cell("%s", figure(o.Mean))
	}
	if o.Count > 1 && o.Low < 0 && o.Mean >= 0 { // no measure is ever negative
		interval = cell("0 to %s: too few runs to tell", figure(o.High))
	} else if o.Count > 1 {
		interval = cell("%s to %s", figure(o.Low), figure(o.High))
	}
	finished := cell("%.0f%%", 100*o.Finished).SetAttr("class", "finishing")
	runs := dom.New("details", "", dom.New("summary", "").SetText(strconv.Itoa(o.Runs)))
	for _, t := range o.Trials {
		label := "seed " + strconv.FormatInt(t.Seed, 10)
		if t.Value != nil {
			label += ": " + figure(*t.Value)
		} else {
			label += ": no value"
		}
		if !t.Finished {
			label += ", unfinished"
		}
		runs.Append(dom.New("button", "quiet").SetAttr("type", "button").SetAttr("value", t.Run).SetText(label))
	}
	return dom.New("tr", "", dom.New("th", "").SetAttr("scope", "row").SetText(o.Values[0]), mean, interval, finished, dom.New("td", "", runs))
}
