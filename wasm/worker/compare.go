package worker

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/experiment"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/wasm/document"
	"github.com/motionyard/motionyard/wasm/wire"
)

// comparePrefix starts the keys of the controls that change a comparison.
const comparePrefix = "compare."

// controlOf returns the control of a setting, or a bare one if it has none.
func (p *player) controlOf(setting string) (c wire.Control, label string) {
	sets := func(c wire.Control) bool { return c.Setting == setting || c.Alias == setting }
	c, title, found := findControl(p.allPanels(), sets)
	// A setting of one agent, such as cars.calm.model, has a control only while that agent is selected.
	if parts := strings.Split(setting, "."); !found && len(parts) > 2 {
		selected, chosen := p.view.Selected, p.view.Chosen
		p.view.Selected, p.view.Chosen = parts[1], nil
		c, title, found = findControl(p.allPanels(), sets)
		p.view.Selected, p.view.Chosen = selected, chosen
	}
	if !found {
		return wire.Control{Label: schema.Shorten(setting)}, schema.Shorten(setting)
	}
	return c, wholeLabel(c, cmp.Or(c.Scope, title))
}

// startComparison plays the scene from its start under a few values of a setting.
func (p *player) startComparison(r wire.Compare) error {
	_, one := p.inspect()
	panels := p.panelsOf(p.shownKind(), one.Panels).Panels
	foremost, _, _ := findControl(panels, func(c wire.Control) bool { return c.Foremost && c.Setting != "" && !c.Mixed })
	setting := cmp.Or(r.Setting, foremost.Setting, p.shownKind().Compared)
	c, _, found := findControl(panels, func(c wire.Control) bool {
		return c.Setting != "" && c.Setting == setting && (r.Setting != "" || !c.Mixed)
	})
	if !found {
		c, _, found = findControl(panels, func(c wire.Control) bool { return c.Setting != "" && !c.Mixed })
	}
	if !found {
		return errors.New("there is no setting to compare yet; add something to the scene first")
	}
	wanted := &scenario.Compare{Key: c.Setting, Values: valuesToCompare(c)}
	if r.Setting == "" {
		wanted = cmp.Or(p.studio.Versus(p.shownKind()), wanted)
	}
	if err := p.compare(wanted); err != nil {
		return err
	}
	const leastPlotted = 450 // pixels of height, below which the maps need it all
	if p.view.Screen.Height >= leastPlotted {
		p.plot = cmp.Or(c.Plotted, p.plot)
		if p.plotted() == "" {
			p.plot = p.shownKind().Plotted
		}
	}
	return p.goTo(0)
}

// valuesToCompare returns a control's own, and one or more that differ clearly from it.
func valuesToCompare(c wire.Control) []any {
	const mostChoices = 3
	var now any
	_ = schema.Decode(schema.Encode(c.Value), &now) // as JSON has it, so that any number is a float64
	switch value := now.(type) {
	case bool:
		return []any{value, !value}
	case float64:
		if c.Slider == nil {
			return []any{value, 0.0}
		}
		s, other := c.Slider, value+(c.Slider.High-value)/2
		if value-s.Low >= (s.High-s.Low)/5 {
			other = s.Low + (value-s.Low)/4
		}
		other = math.Round((s.Low+s.Step*math.Round((other-s.Low)/s.Step))*1e9) / 1e9
		return []any{min(value, other), max(value, other)}
	}
	values := []any{now}
	for _, choice := range c.Choices {
		if choice != now && len(values) < mostChoices && !slices.Contains(c.Uncompared, choice) {
			values = append(values, choice)
		}
	}
	return append(values, now)[:max(len(values), 2)] // text starts as two copies, to be edited
}

// compare makes an action of a change to the scene's Compare, which leaves its run as it is.
func (p *player) compare(c *scenario.Compare) error {
	if err := p.checkUnlocked(); err != nil && c != nil {
		return err
	}
	s := p.run.scenario()
	s.Compare = c
	if err := schema.Check(s); err != nil {
		return err
	}
	if _, err := s.Variants(); err != nil {
		return cmp.Or(errors.Unwrap(err), err)
	}
	next := p.doc
	next.Run = document.RunOf(s)
	p.run.text, p.run.scene.Compare = next.Run, c
	p.commit(next, document.Edit, document.Place{Tick: p.run.tick()}, 0, wire.ByUser) // the rivals differ from their start
	return nil
}

func (p *player) setComparison(name string, value any) error {
	c := p.run.scene.Compare
	if c == nil || name != "values" {
		return p.compare(nil)
	}
	factor, err := experiment.ParseFactor("values=" + fmt.Sprint(value))
	if err != nil {
		return err
	} else if len(factor.Values) < 2 || len(factor.Values) > 4 {
		return errors.New("give two to four values, with commas between them")
	}
	changed := &scenario.Compare{Key: c.Key}
	control, _ := p.controlOf(c.Key)
	for _, text := range factor.Values {
		if i := slices.IndexFunc(control.Labels, func(label string) bool { return strings.EqualFold(label, text) }); i >= 0 {
			text = control.Choices[i]
		}
		changed.Values = append(changed.Values, experiment.ParseValue(c.Key, text))
	}
	return p.compare(changed)
}

// valueText writes one of a comparison's values as its control would.
func valueText(c *scenario.Compare, i int, control wire.Control) string {
	if k := slices.Index(control.Choices, c.Label(i)); k >= 0 && control.Labels != nil {
		return control.Labels[k]
	}
	return strings.TrimSpace(c.Label(i) + " " + control.Unit)
}

func (p *player) paneTitles(c *scenario.Compare) (titles []string) {
	control, _ := p.controlOf(c.Key)
	for i := range c.Values {
		value := valueText(c, i, control)
		if on, isSwitch := c.Values[i].(bool); isSwitch {
			value = map[bool]string{true: "on", false: "off"}[on]
		}
		titles = append(titles, control.Label+": "+value)
	}
	return titles
}

// withComparison puts a box for the compared values in the place of that setting's own control, which would do nothing.
func (p *player) withComparison(panels []wire.Panel) []wire.Panel {
	c := p.run.scene.Compare
	if c == nil {
		return panels
	}
	isCompared := func(control wire.Control) bool { return control.Setting == c.Key || control.Alias == c.Key }
	control, title, found := findControl(panels, isCompared)
	if !found {
		control, _ = p.controlOf(c.Key)
	}
	var texts []string
	for _, value := range c.Values {
		text, isWord := value.(string)
		if i := slices.Index(control.Choices, text); i >= 0 && control.Labels != nil && !strings.Contains(control.Labels[i], ",") {
			text = control.Labels[i]
		}
		if !isWord || text == "" || strings.Contains(text, ",") {
			text = string(schema.Encode(value))
		}
		texts = append(texts, text)
	}
	note := "Two to four values. The panels show the outlined run; click another to see its own."
	if names := slices.Clone(control.Choices); names != nil {
		for i, label := range control.Labels {
			if !strings.Contains(label, ",") {
				names[i] = label
			}
		}
		note = "Two to four of: " + strings.Join(names, ", ") + "."
	}
	own := wire.Panel{Name: "comparison", Title: "Side by side", Icon: "compare", Controls: []wire.Control{
		{Key: comparePrefix + "values", Label: wholeLabel(control, cmp.Or(control.Scope, title)), Typed: true, Wide: true, Value: strings.Join(texts, ", "), Note: note, Help: "Enter applies them."},
		{Key: comparePrefix + "stop", Label: "Stop comparing", Buttons: []string{"Stop comparing"}},
	}}
	for i := range panels {
		panels[i].Controls, panels[i].More = slices.DeleteFunc(panels[i].Controls, isCompared), slices.DeleteFunc(panels[i].More, isCompared)
	}
	return slices.Insert(panels, 0, own)
}
