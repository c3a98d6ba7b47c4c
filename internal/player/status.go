package player

import (
	"bytes"
	"reflect"
	"strconv"
	"time"

	"github.com/motionyard/motionyard/internal/schema"
)

const overlayPrefix = "show."

var (
	selectTool = Tool{"select", "Select", "pointer", "Click a robot to inspect it. Drag to move the map."}
	removeTool = Tool{"remove", "Remove", "remove", "Click a robot to remove it."}
)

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
		Achieved: p.pacer.shortfall(), Progress: p.progress, Notice: p.notice,
	}
	p.notice = ""
	if !world.Has(p.view.Selected) {
		p.view.Selected = ""
	}
	p.chaseStatus(&s)

	// Recorded commands change settings too, so a playing layout is looked at again now and then.
	if now := p.host.Now(); p.layout.stale || !s.Playing || now-p.layout.made > 200*time.Millisecond {
		layout := p.makeLayout()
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
	p.chaseLayout(&l)
	l.Tools = append(l.Tools, removeTool)
	l.Panels = append(l.Panels, Panel{Name: "show", Title: "Show", Controls: controlsFor(overlayPrefix, p.view.Show)})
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

// count writes "1 runner" or "88,572 nodes".
func count(n int, thing string) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	if n != 1 {
		thing += "s"
	}
	return digits + " " + thing
}
