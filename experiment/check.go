package experiment

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/internal/schema"
)

// Events lists the kinds of event that a plan can run until.
func Events() []string { return engine.EventKinds() }

// check finds what is wrong with a plan for any scenario, and counts its cases.
func (p Plan) check() (cases int, err error) {
	if err := p.Check(); err != nil {
		return 0, err
	}
	if p.Until != "" && !slices.Contains(Events(), p.Until) {
		return 0, schema.Errorf("until", "there is no event %q; %s", schema.Shorten(p.Until), schema.Suggest(p.Until, Events()))
	}
	// A run that counted twice would make an interval look narrower than it is.
	if seed, found := repeated(p.Seeds); found {
		return 0, schema.Errorf("seeds", "%d is given twice", seed)
	}
	cases = 1
	var keys []string
	for _, factor := range p.Vary {
		if err := factor.check(); err != nil {
			return 0, schema.Errorf("vary", "%s: %w", schema.Shorten(factor.Key), err)
		}
		if cases *= len(factor.Values); cases > maxCases {
			return 0, schema.Errorf("vary", "over the limit of %d combinations of values", maxCases)
		}
		keys = append(keys, factor.Key)
	}
	if key, found := repeated(keys); found {
		return 0, schema.Errorf("vary", "%s is given twice; list all its values in one place", schema.Shorten(key))
	}
	if len(p.Seeds) > maxRuns/cases {
		return 0, schema.Errorf("seeds", "%d seeds for each of %d cases is over the limit of %d runs", len(p.Seeds), cases, maxRuns)
	}
	return cases, nil
}

// checkOrder refuses a factor that every value of a later one replaces.
func (p Plan) checkOrder(world *engine.World) error {
	for i, earlier := range p.Vary {
		for _, later := range p.Vary[i+1:] {
			spares := func(value string) bool { return !world.Replaces(later.set(value), earlier.set(earlier.Values[0])) }
			if !slices.ContainsFunc(later.Values, spares) || replacesInOrders(later.Key, earlier.Key) {
				return schema.Errorf("vary", "%s has no effect, since %s then sets the same; give the narrower key last",
					schema.Shorten(earlier.Key), schema.Shorten(later.Key))
			}
		}
	}
	return nil
}

// replacesInOrders reports whether a key for all orders leaves none that an earlier setting of the formations holds for.
func replacesInOrders(later, earlier string) bool {
	field, isForOrders := strings.CutPrefix(strings.ToLower(later), "orders.")
	return isForOrders && strings.EqualFold(earlier, "formation."+strings.Replace(field, "formation", "shape", 1))
}

func (f Factor) set(value string) engine.Command {
	return engine.Command{Do: "set", Key: f.Key, Value: ParseValue(f.Key, value)}
}

func (f Factor) check() error {
	if strings.EqualFold(f.Key, "seed") {
		return errors.New("give these as the seeds instead")
	}
	if len(f.Values) == 0 {
		return errors.New("has no values")
	}
	if value, found := repeated(f.Values); found {
		return fmt.Errorf("%s is given twice", schema.Shorten(value))
	}
	return nil
}

func repeated[T comparable](list []T) (item T, found bool) {
	seen := make(map[T]bool, len(list))
	for _, item = range list {
		if seen[item] {
			return item, true
		}
		seen[item] = true
	}
	return item, false
}
