package worker

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/experiment"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/internal/sheet"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/wasm/wire"
)

// study is the experiment in hand.
type study struct {
	*experiment.Experiment
	rows                 []experiment.Row
	title, setting, unit string // of the scene, and of what is varied
}

var errNoStudy = errors.New("no experiment has been run")

func (p *player) suggestStudy(wire.SuggestStudy) (none wire.Suggestion, _ error) {
	s := p.run.scenario()
	timeline, err := s.Start()
	if err != nil {
		return none, err
	}
	outlook := timeline.Outlook()
	if c := s.Compare; c != nil { // the question is already on the screen
		outlook.Trial.Key, outlook.Trial.Values = c.Key, typedValues(c.Values)
	}
	if seedMatters(s, timeline) {
		outlook.Trial.Chance = ""
	} else {
		outlook.Trial.Seeds = "1..3" // enough to show that they agree; more would only keep the user waiting
	}
	return wire.Suggestion{Trial: outlook.Trial, Events: outlook.Events}, nil
}

// typedValues writes a list as experiment.ParseFactor reads it: words bare, and all else as JSON.
func typedValues(values []any) string {
	texts := make([]string, len(values))
	for i, value := range values {
		word, _ := value.(string)
		if texts[i] = word; word == "" || strings.TrimFunc(word, unicode.IsLetter) != "" {
			texts[i] = string(schema.Encode(value))
		}
	}
	return strings.Join(texts, ", ")
}

// seedMatters reports whether a scenario draws random numbers as it runs, or starts otherwise with another seed.
func seedMatters(s scenario.Scenario, started *engine.Timeline) bool {
	if started.Random() {
		return true
	}
	s.Seed ^= 1
	other, err := s.Start()
	return err != nil || !started.World().Alike(other.World())
}

func (p *player) planStudy(d wire.PlanStudy) (none wire.Planned, _ error) {
	const mostRuns = 20_000
	switch {
	case strings.TrimSpace(d.Key) == "":
		return none, errors.New("choose a setting to vary; the box suggests this scene's")
	case strings.TrimSpace(d.Values) == "":
		return none, schema.Errorf("Values", "give those to try, such as 1..6 or 2, 4, 8")
	}
	plan := experiment.Plan{Scenario: p.run.scenario(), Until: d.Until}
	plan.Scenario.Compare = nil
	// An id within the key may hold an equals sign, which must not end it.
	factor, err := experiment.ParseFactor(strings.ReplaceAll(d.Key, "=", " ") + "=" + d.Values)
	factor.Key = strings.TrimSpace(d.Key)
	if plan.Vary = []experiment.Factor{factor}; err != nil {
		return none, schema.Within("Setting and values", err)
	}
	if plan.Seeds, err = experiment.ParseSeeds(d.Seeds); err != nil {
		return none, schema.Within("Seeds", err)
	}
	seconds, err := strconv.ParseFloat(strings.TrimSpace(d.Seconds), 64)
	if plan.Seconds = &seconds; err != nil {
		return none, schema.Errorf("Seconds", "expected a number, found %q", schema.Shorten(d.Seconds))
	}
	e, err := experiment.New(plan)
	if err != nil {
		return none, err
	}
	if e.Runs() > mostRuns {
		return none, errors.New("that is over the page's limit of 20,000 runs; the command sweep takes more")
	}
	control, label := p.controlOf(factor.Key)
	p.study = &study{Experiment: e, title: p.doc.Title, setting: label, unit: control.Unit}
	return wire.Planned{Plan: schema.Encode(plan), Runs: e.Runs(), Measures: e.Measures(), Labels: p.labelsOf(e.Measures()), Measure: e.Measure()}, nil
}

func (p *player) takeStudy(r wire.TakeStudy) error {
	var plan experiment.Plan
	if err := schema.Decode(r.Plan, &plan); err != nil {
		return err
	}
	e, err := experiment.New(plan)
	if err == nil {
		p.study = &study{Experiment: e}
	}
	return err
}

func (p *player) makeRun(r wire.MakeRun) (none wire.Text, _ error) {
	if p.study == nil {
		return none, errNoStudy
	}
	row, err := p.study.Run(r.Run, nil)
	return wire.Text{Text: string(schema.Encode(row))}, err
}

func (p *player) addRow(r wire.AddRow) error {
	var row experiment.Row
	if err := schema.Decode([]byte(r.Row), &row); err != nil || p.study == nil {
		return cmp.Or(err, errNoStudy)
	}
	at, _ := slices.BinarySearchFunc(p.study.rows, row.Run, func(r experiment.Row, run int) int { return r.Run - run })
	p.study.rows = slices.Insert(p.study.rows, at, row)
	return nil
}

func (p *player) outcomes(r wire.GetOutcomes) (none wire.Outcomes, _ error) {
	const mostListed = 200
	if p.study == nil {
		return none, errNoStudy
	}
	summaries, err := p.study.Summarise(p.study.rows, r.Measure)
	all := make([]wire.Outcome, len(summaries))
	for i, s := range summaries {
		all[i].Summary = s
	}
	effects := p.study.Effects()
	for k := 0; k < len(p.study.rows) && err == nil; k++ {
		row := &p.study.rows[k]
		effects.Add(*row)
		trial, o := wire.Trial{Run: row.Run, Seed: row.Seed, Finished: row.Finished}, &all[row.Run%len(all)]
		if value, found := row.Metrics[r.Measure]; found {
			trial.Value = &value
		} else if r.Measure == "time" {
			trial.Value = &row.Time
		}
		if len(o.Trials) < mostListed {
			o.Trials = append(o.Trials, trial)
		}
	}
	unit, _ := p.drawnUnit(r.Measure)
	return wire.Outcomes{All: all, InHours: unit == "h", SeedsAgree: p.study.SeedsAgree(p.study.rows), NoEffect: effects.Warning()}, err
}

func (p *player) studyChart(r wire.GetStudyChart) (wire.Picture, error) {
	outcomes, err := p.outcomes(wire.GetOutcomes{Measure: r.Measure})
	if err != nil {
		return wire.Picture{}, err
	}
	unit, size := p.drawnUnit(r.Measure)
	chart := render.Chart{
		Title: p.study.title, Across: p.study.setting, Up: p.labelOf(r.Measure) + " (" + unit + ")",
		Note: "Grey: single runs. Violet: their mean, with its 95% interval.",
	}
	if p.study.unit != "" {
		chart.Across += " (" + p.study.unit + ")"
	}
	for _, o := range outcomes.All {
		column := render.Column{Name: o.Values[0], Mean: o.Mean / size, Low: max(o.Low, min(o.Mean, 0)) / size, High: o.High / size}
		if o.Count < 2 {
			column.Low, column.High = column.Mean, column.Mean
		}
		for _, t := range o.Trials {
			if t.Value != nil {
				column.Runs = append(column.Runs, *t.Value/size)
			}
		}
		chart.Columns = append(chart.Columns, column)
	}
	return pictureOf(render.DrawChart(chart, r.Screen))
}

func (p *player) studyTable(wire.GetStudyTable) (none wire.Text, _ error) {
	if p.study == nil {
		return none, errNoStudy
	}
	records := [][]string{p.study.Header()}
	for _, row := range p.study.rows {
		records = append(records, p.study.Record(row))
	}
	return wire.Text{Text: sheet.File(records)}, nil
}

func (p *player) openRun(r wire.OpenRun) error {
	if p.study == nil {
		return errNoStudy
	}
	s, err := p.study.Scenario(r.Run)
	if err != nil {
		return err
	}
	summaries, err := p.study.Summarise(nil, p.study.Measure())
	if err != nil {
		return err
	}
	value := strings.TrimSpace(summaries[r.Run%len(summaries)].Values[0] + " " + p.study.unit)
	s.Title = fmt.Sprintf("%s: %s %s, seed %d", schema.Shorten(cmp.Or(s.Title, "A run")), schema.Shorten(p.study.setting), schema.Shorten(value), s.Seed)
	s.Notes = fmt.Sprintf("A run from the experiment, with %s at %s and seed %d.\n%s", p.study.setting, schema.Shorten(value), s.Seed, s.Notes)
	if schema.Check(s) != nil {
		s.Notes, _, _ = strings.Cut(s.Notes, "\n") // they were at their limit
	}
	return p.openScenario(s)
}
