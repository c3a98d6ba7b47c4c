package player

import (
	"bytes"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/internal/schema"
)

const overlayPrefix = "show."

var (
	selectTool = Tool{Name: "select", Label: "Select", Icon: "pointer", Help: "Click something to inspect it. Drag to move the view."}
	removeTool = Tool{Name: "remove", Label: "Remove", Icon: "remove", Help: "Click something to remove it."}
)

// kind is the page's side of one kind of agent.
type kind struct {
	present func(*engine.World) bool
	layout  func(*player, *Layout)
	status  func(*player, *Status, sim.Metrics)
	// click carries out a click with one of the kind's own tools.
	click func(*player, Request) (handled bool, err error)
	// controls are those that are no setting of the world, by the start of their keys.
	controls map[string]setter
}

// setter takes the rest of a control's key, and its value.
type setter func(p *player, name string, value any) error

// ownControl returns the setter for a key that is no setting of the world, or nil.
func ownControl(key string) (change setter, name string) {
	for _, k := range kinds() {
		for prefix, change := range k.controls {
			if name, ok := strings.CutPrefix(key, prefix); ok {
				return change, name
			}
		}
	}
	return nil, ""
}

func set(settings any, name string, value any) error {
	_, err := schema.Set(settings, name, value)
	return err
}

func kinds() []kind { return []kind{chaseKind, unitKind, carKind, peopleKind, bodyKind} }

// kindNames are those of kinds, after the choice that leaves it to the scene.
var kindNames = []string{"what this scene uses", "robots", "units", "traffic", "people", "bodies"}

// focusKey is that of the control that chooses among kindNames.
const focusKey = "focus"

// shownKinds returns the one that the user chose, or else those that the scene
// has used, or all if it began without agents.
func (p *player) shownKinds() (shown []kind) {
	if p.focus > 0 {
		return kinds()[p.focus-1 : p.focus]
	}
	for i, k := range kinds() {
		if k.present(p.world()) {
			p.used |= 1 << i
		}
		if p.used>>i&1 != 0 {
			shown = append(shown, k)
		}
	}
	if shown == nil {
		p.used = 1<<len(kinds()) - 1
		return kinds()
	}
	return shown
}

// layoutCache spares both sides the work of a layout that has not changed.
type layoutCache struct {
	stale bool
	made  time.Duration
	sent  []byte
}

func (p *player) status() Status {
	world := p.world()
	s := Status{
		Playing: p.pacer.playing, Tick: world.Tick(), Time: world.Time(),
		Achieved: p.pacer.shortfall(), Progress: p.progress, Notice: p.notice, Coming: p.timeline.Coming(),
	}
	p.notice = ""
	if !world.Has(p.view.Selected) {
		p.view.Selected = ""
	}
	s.Why = p.why()
	p.timelineStatus(&s)
	metrics := world.Metrics()
	for _, k := range p.shownKinds() {
		k.status(p, &s, metrics)
	}

	// A catch ends nothing where others are still on their way.
	if metrics["traffic.cars"]+metrics["formation.units"]+metrics["people.count"] > 0 {
		s.Ending = ""
	}

	// Recorded commands change settings too, so a playing layout is looked at again now and then.
	if now := p.host.Now(); p.layout.stale || !s.Playing || now-p.layout.made > 200*time.Millisecond {
		layout := p.makeLayout()
		if !s.Playing || s.Tick == 0 {
			s.Description = p.description()
		}
		encoded := schema.Encode(layout)
		// After a request it is sent even if unchanged, to put a refused control back.
		if p.layout.stale || !bytes.Equal(encoded, p.layout.sent) {
			s.Layout = &layout
		}
		p.layout = layoutCache{made: now, sent: encoded}
	}
	return s
}

func (p *player) makeLayout() Layout {
	l := Layout{
		Scene: p.name, Title: p.opened.Title, Notes: p.opened.Notes,
		Seed: strconv.FormatInt(p.seed, 10), Edited: p.edited, Tools: []Tool{selectTool},
	}
	for _, k := range p.shownKinds() {
		k.layout(p, &l)
	}
	l.Tools, l.Panels = append(l.Tools, wallTool, moveTool, removeTool), append(l.Panels, p.plotPanel(), Panel{Name: "focus", Title: "Tools and panels", Controls: []Control{
		{Key: focusKey, Label: "Show", Choices: kindNames, Value: kindNames[p.focus], Help: "Choose a kind of agent to add some, or to see its controls alone."},
	}})
	for _, panel := range l.Panels {
		for _, controls := range [...][]Control{panel.Controls, panel.More} {
			for i := range controls {
				own, _ := ownControl(controls[i].Key)
				controls[i].InWorld = own == nil && strings.Contains(controls[i].Key, ".")
			}
		}
	}
	l.Discards = p.discards
	l.Opening, l.Revision, l.CanUndo, l.CanRedo = p.opening, p.revision, len(p.undos) > 0, len(p.redos) > 0
	return l
}

// controlsFor makes a control for each labelled field that some settings share.
func controlsFor[T any](prefix string, settings ...T) []Control {
	var controls []Control
	for _, f := range schema.Fields(reflect.TypeFor[T]()) {
		if f.Label == "" {
			continue
		}
		c := Control{Key: prefix + f.Name, Label: f.Label, Unit: f.Unit, Help: f.Help, Choices: f.Choices, Slider: f.Slider}
		if f.Bits {
			c.Bits = []string{"A", "B", "C", "D"}
		}
		for i := range settings {
			if value := f.In(reflect.ValueOf(&settings[i]).Elem()).Interface(); i == 0 {
				c.Value = value
			} else if value != c.Value {
				c.Mixed = true
			}
		}
		controls = append(controls, c)
	}
	return controls
}

// grouped writes 88,572.
func grouped(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// count writes "1 runner", "120 nodes" or "2 bodies".
func count(n int, thing string) string {
	if stem, ok := strings.CutSuffix(thing, "y"); ok && n != 1 {
		thing = stem + "ies"
	} else if n != 1 {
		thing += "s"
	}
	return grouped(n) + " " + thing
}
