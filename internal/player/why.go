package player

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine/chase"
	"github.com/motionyard/motionyard/engine/formation"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// why says in a sentence what the selected agent is doing and why, or nothing without one.
func (p *player) why() string {
	world, id := p.world(), p.view.Selected
	say := func(id, reason string) string {
		return schema.Shorten(id) + ": " + strings.ToLower(reason[:1]) + reason[1:] + "."
	}
	if chosen := p.chosenUnits(); len(chosen) == 1 {
		return say(chosen[0].ID, unitReason(chosen[0]))
	} else if id == "" {
		return ""
	}
	if car, _, found := world.Traffic().Car(id); found {
		return say(id, carReason(car))
	}
	if person, _, found := world.People().Person(id); found {
		return say(id, p.personReason(person))
	}
	for r := range world.Chase().Robots() {
		if r.Settings.ID == id {
			return say(id, p.robotReason(r))
		}
	}
	if body, handle, found := world.Bodies().Get(id); found {
		placed, _ := world.Collisions().Place(handle)
		switch touching := touched(world.Collisions(), handle); {
		case body.Trigger:
			return say(id, "a trigger, which reports what is in it and pushes nothing; now "+touching)
		case body.Static:
			return say(id, "static, so nothing moves it")
		case body.Kinematic:
			return say(id, fmt.Sprintf("driven at %.2f m/s, whatever it meets", body.Velocity.Len()))
		case placed.Asleep:
			return say(id, "asleep, as it has come to rest; a touch wakes it")
		default:
			return say(id, fmt.Sprintf("moving freely at %.2f m/s, and touching %s", body.Velocity.Len(), touching))
		}
	}
	return ""
}

func (p *player) robotReason(r chase.RobotState) string {
	search, searched := p.world().Chase().Explain(r.Settings.ID)
	switch {
	case r.Caught:
		return "stopped, as it has been caught"
	case r.Settings.Brain == "manual":
		return "doing as the arrow keys say"
	case r.Settings.Brain == "random":
		return "choosing each move at random"
	case r.Settings.Brain == "still":
		return "standing, as its brain is still"
	case !searched && p.world().Metrics()["chase.runners"] == 0:
		return "stopped, as no runner is left"
	case !searched || len(search.Options) < 2:
		return "about to search its next moves"
	}
	options := slices.Clone(search.Options)
	slices.SortStableFunc(options, func(a, b chase.Option) int { return cmp.Compare(b.Score, a.Score) })
	best, next := options[0], options[1]
	doing := cmp.Or(map[string]string{"forward": "going forward", "left": "turning left", "right": "turning right"}[fmt.Sprint(best.Action)], "coasting")
	switch {
	case best.CatchIn > 0 && best.Score > 0:
		return fmt.Sprintf("%s, which leads to a catch in %.1f s", doing, best.CatchIn)
	case best.CatchIn > 0:
		return fmt.Sprintf("%s, which puts off being caught longest, for %.1f s", doing, best.CatchIn)
	case next.CatchIn > 0:
		return fmt.Sprintf("%s, as every other move ends in a catch", doing)
	}
	// Enough decimals to tell the two apart.
	decimals := 2
	if lead := best.Score - next.Score; lead > 0 {
		decimals = int(max(2, min(math.Ceil(-math.Log10(lead)), 6)))
	}
	return fmt.Sprintf("%s: it scores %.*f against %.*f for %v", doing, decimals, best.Score, decimals, next.Score, next.Action)
}

func unitReason(u formation.UnitState) string {
	away := u.At.Dist(u.Slot)
	switch {
	case u.Wish.Dist(u.Velocity) > 0.1*u.Speed:
		return fmt.Sprintf("giving way: it wants %.1f m/s and makes %.1f", u.Wish.Len(), u.Velocity.Len())
	case u.Formation == 0:
		return "standing, as it has had no order"
	case u.Detour:
		return fmt.Sprintf("making for a corner, as a wall hides its slot %.1f m away", away)
	case u.Velocity == geom.Vec2{} && u.Resting:
		return "at rest on its slot"
	case away > 2*u.Radius:
		return fmt.Sprintf("catching up at %.1f m/s, as its slot is %.1f m away", u.Velocity.Len(), away)
	}
	return fmt.Sprintf("keeping its slot at %.1f m/s", u.Velocity.Len())
}

// description puts the scene into words, for those who cannot see the map.
func (p *player) description() string {
	world := p.world()
	size, counts, kinds := world.Walls().Size(), map[string]int{}, []string{}
	var places []string
	for a := range world.Agents() {
		if counts[a.Kind]++; counts[a.Kind] == 1 {
			kinds = append(kinds, a.Kind)
		}
		if counts[a.Kind] <= 4 {
			places = append(places, fmt.Sprintf("%s is at %.0f, %.0f.", schema.Shorten(a.ID), a.At.X, a.At.Y))
		}
	}
	parts := []string{count(len(world.Walls().Polygons()), "drawn wall")}
	for _, kind := range kinds {
		parts = append(parts, strings.Replace(count(counts[kind], kind), "persons", "people", 1))
	}
	return fmt.Sprintf("The world is %.0f m wide and %.0f m high, counted from the lower left, with %s. %s", size.X, size.Y, strings.Join(parts, ", "), strings.Join(places, " "))
}
