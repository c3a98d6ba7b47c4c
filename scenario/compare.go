package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/internal/schema"
)

// Compare names runs to show side by side. The scenario's own run is the same with or without it.
type Compare struct {
	Key    string `json:"key" is:"required" most:"300" help:"The setting in which the runs differ, as for --set."`
	Values []any  `json:"values" is:"required" most:"4" help:"Two to four, one for each run."`
}

// Label says which value a run has.
func (c *Compare) Label(i int) string {
	if word, isText := c.Values[i].(string); isText {
		return schema.Shorten(word)
	}
	return schema.Shorten(string(schema.Encode(c.Values[i])))
}

// Variants returns the scenario under each value of its Compare, or nil if it has none.
func (s Scenario) Variants() ([]Scenario, error) {
	c := s.Compare
	if c == nil {
		return nil, nil
	}
	if len(c.Values) < 2 {
		return nil, schema.Errorf("compare.values", "needs two to four values, not %d", len(c.Values))
	}
	s.Compare = nil
	variants := slices.Repeat([]Scenario{s}, len(c.Values))
	for i, value := range c.Values {
		if err := variants[i].Set(c.Key, value); err != nil {
			return nil, fmt.Errorf("compare: %w", err)
		}
	}
	return variants, nil
}

// setOrders gives one field of the form to all orders. A form belongs to its order, so no world has this key.
func (s *Scenario) setOrders(key string, value any) error {
	_, name, _ := strings.Cut(key, ".")
	commands, found := slices.Clone(s.Commands), false
	for i := range commands {
		if c := &commands[i]; c.Do == "move" || c.Do == "form" {
			if _, err := schema.Set(&c.Form, name, value); err != nil {
				return schema.Within("orders", err)
			}
			found = true
		}
	}
	if !found {
		return schema.Errorf(key, "has no effect, as no unit has been given an order")
	}
	s.Commands = commands
	return nil
}

// overruleOrders gives the setting that a key names to the orders that have their own, and so would
// ignore it. It changes the commands in place.
func (s *Scenario) overruleOrders(key string) {
	key, all := strings.ToLower(key), &s.Formation
	for i := range s.Commands {
		switch own := &s.Commands[i].Form; {
		case key == "formation.shape" && own.Formation != all.Shape && (own.Formation != "" || len(own.Slots) > 0):
			// A row's length belongs to its shape: with a wall's, a column would be that wall.
			own.Formation, own.PerRow = all.Shape, 0
		case key == "formation.slots" && len(own.Slots) > 0:
			own.Slots = all.Slots
		case key == "formation.leader" && own.Leader != "":
			own.Leader = all.Leader
		case key == "formation.routing" && own.Routing != "":
			own.Routing = all.Routing
		case key == "formation.assignment" && own.Assignment != "":
			own.Assignment = all.Assignment
		}
	}
}
