package formation

import (
	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/engine/sim"
	"github.com/motionyard/motionyard/geom"
)

// Settings are shared by all formations. Their choices are those of a Form.
type Settings struct {
	CatchUp    bool        `json:"catchUp" label:"Units catch up, and the leader waits" default:"true" help:"A unit speeds up with its distance from its slot, and the leader eases off for stragglers. Without it all keep one pace, and the outer wing trails in a turn."`
	Shape      string      `json:"shape" aka:"formation" default:"box" choices:"wall,column,wedge,box,circle,own,none" help:"For orders that give no formation."`
	Slots      []geom.Vec2 `json:"slots" most:"200" range:"-1000..1000" help:"Of the shape own, for orders that give none."`
	Leader     string      `json:"leader" default:"virtual" choices:"virtual,centre,random" help:"For orders that give none."`
	Routing    string      `json:"routing" default:"shortest" choices:"shortest,field,quickest" help:"For orders that give none."`
	Assignment string      `json:"assignment" default:"optimal" choices:"optimal,greedy,fixed" help:"For orders that give none."`
	Lines      []Line      `json:"lines" most:"50" help:"Each counts the units that cross it."`
}

// Form returns what an order takes where it says nothing.
func (s Settings) Form() Form {
	return Form{Formation: s.Shape, Slots: s.Slots, Leader: s.Leader, Routing: s.Routing, Assignment: s.Assignment}
}

func (s *Settings) state(st *sim.State) {
	st.Bool(&s.CatchUp)
	// Links that use none of the rest keep their hashes.
	if !st.Hashing() || !s.Form().equal(standard) {
		st.Text(&s.Shape, &s.Leader, &s.Routing, &s.Assignment)
		pointsState(st, &s.Slots)
	}
}

// settingsSection refuses lines that cannot count. A change of the lines alone disturbs no order.
func (s *System) settingsSection() kit.Section {
	trial := s.settings
	return kit.Section{Name: "formation", Settings: &trial, Change: func(c kit.Change) error {
		if err := checkLines(trial.Lines); err != nil {
			return err
		}
		s.settings = trial
		s.sleepers.wakeAll()
		if s.adoptLines(); c.Field.Name != "lines" {
			s.adoptSettings()
		}
		return nil
	}}
}

// adoptSettings gives the orders under way what they left to the settings.
func (s *System) adoptSettings() {
	s.index()
	for _, o := range s.orders {
		form := o.given.Over(s.settings.Form())
		form.Spacing, form.PerRow = o.form.Spacing, o.form.PerRow
		o.reshape(form)
	}
	s.reformChanged()
}
