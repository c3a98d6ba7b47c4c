package stress

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/scenario/gallery"
)

// sights is what the page's panels would show of a world, by what they show it of.
type sights map[string]any

func sightsOf(w *engine.World) sights {
	settings := w.Settings()
	settings.Size = nil
	seen := sights{
		"the world": settings, "its size": w.Collisions().Size(), "chase": w.Chase().Settings(), "formation": w.Units().Settings(),
		"traffic": w.Traffic().Settings(), "radio": w.People().Radio(), "sources": w.Traffic().Sources(), "signals": w.Traffic().Signals(),
	}
	for a := range w.Agents() {
		seen["agent "+a.ID] = []any{a.Kind, a.At, a.Heading, a.Velocity, a.Length, a.Width}
	}
	for r := range w.Chase().Robots() {
		seen["robot "+r.Settings.ID] = r.Settings
	}
	for placed := range w.Bodies().All() {
		seen["body "+placed.Owner], _, _ = w.Bodies().Get(placed.Owner)
	}
	for u := range w.Units().All() {
		seen["unit "+u.ID] = u.Speed
	}
	for c := range w.Traffic().Cars(1) {
		_, settings, _ := w.Traffic().Car(c.ID)
		seen["car "+c.ID] = []any{settings, w.Traffic().Progress(c.ID).Route}
	}
	seen.addPeople(w)
	return seen
}

func (seen sights) addPeople(w *engine.World) {
	for state := range w.People().All() {
		_, p, _ := w.People().Person(state.ID)
		// A rider catches up with a carrier that was moved only at the next step, and alights from one that was removed.
		if p.Rides != "" && w.Has(p.Rides) {
			delete(seen, "agent "+p.ID)
		}
		if len(p.Schedule) == 1 {
			p.Schedule = nil
		}
		if !w.Has(p.Rides) {
			p.Rides = ""
		}
		seen["person "+p.ID] = p
	}
}

var decimal = regexp.MustCompile(`-?\d+\.\d+(e-\d+)?|-?\de-\d+`)

// rounded writes a value without the last digits of its numbers.
func rounded(value any) string {
	return decimal.ReplaceAllStringFunc(string(schema.Encode(value)), func(text string) string {
		n, _ := strconv.ParseFloat(text, 64)
		// The small addition keeps the round numbers that the tests choose off the boundaries.
		return fmt.Sprint(math.Round(n*1e6+0.123)/1e6 + 0)
	})
}

func (seen sights) mustMatch(t *rapid.T, twin sights) {
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(seen)), slices.Sorted(maps.Keys(twin))) {
		if reflect.DeepEqual(seen[name], twin[name]) {
			continue
		}
		if got, want := rounded(seen[name]), rounded(twin[name]); got != want {
			t.Fatalf("%s is %s, but the plain command makes it %s", name, got, want)
		}
	}
}

// anyScenario returns a mixed world or one of the gallery's smaller scenes.
func (c chooser) anyScenario() scenario.Scenario {
	if pick(c, true, false, false) {
		s, _ := start(c, c.world())
		return s
	}
	name := pick(c, slices.DeleteFunc(gallery.Names(), func(name string) bool { return name == "collisions-gas" })...)
	c.Log(name)
	s, err := gallery.Load(name)
	if err != nil {
		c.Fatal(err)
	}
	return s
}

// edit returns one that the world takes, and applies it there.
func (c chooser) edit(w *engine.World) engine.Command {
	for {
		edit := c.command(w)
		if pick(c, true, false, false, false, false, false) {
			edit = engine.Command{Do: "remove", IDs: []string{c.id(w, "")}}
			c.Log("or rather, remove", edit.IDs)
		}
		edit.Tick = 0
		if w.Apply(edit) == nil {
			return edit
		}
	}
}

func TestAmendedScenesShowWhatThePlainCommandsWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := chooser{T: t}
		s := c.anyScenario()
		_, present := start(c, s.Marshal())
		c.area = present.World().Walls().Size()
		for range 4 {
			_, twin := start(c, s.Marshal())
			var edits []engine.Command
			for range pick(c, 1, 1, 2, 4) {
				edits = append(edits, c.edit(twin.World()))
			}
			before := s.Marshal()
			amended, err := s.AmendFrom(pick(c, present, nil), edits...)
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("amended to %.3000s", schema.Encode(amended.Scenario))
			if !bytes.Equal(s.Marshal(), before) {
				t.Fatal("the original has changed")
			}
			if !mayUndoAPush(s.Commands, edits) {
				sightsOf(amended.Timeline.World()).mustMatch(t, sightsOf(twin.World()))
			}
			checkNoTrace(t, s, edits, amended)
			checkIsItsOwnFile(t, amended)
			s, present = amended.Scenario, amended.Timeline
		}
	})
}

// mayUndoAPush reports whether a wall or a static body that a command has put down may go again.
// Those whom it pushed aside then step back.
func mayUndoAPush(earlier, edits []engine.Command) bool {
	all, last := string(schema.Encode(slices.Concat(earlier, edits))), string(schema.Encode(edits))
	builds := strings.Count(all, `"build"`) + strings.Count(all, "world.walls")
	replaces := builds > 1 && strings.Contains(last, "world.walls")
	return replaces || builds > 0 && strings.Contains(last, `"demolish"`) || strings.Contains(all, "static") && strings.Contains(last, `"remove"`)
}

// checkNoTrace looks in the file for the walls that were demolished, and for the listed agents that were removed.
func checkNoTrace(t *rapid.T, before scenario.Scenario, edits []engine.Command, amended scenario.Amended) {
	w := amended.Timeline.World()
	after := amended.Scenario
	after.Title, after.Notes = "", ""
	after.Scripts, after.Challenge = nil, nil // a script outlasts its agent, and may bear the same name
	file, listed := string(schema.Encode(after)), string(schema.Encode(before))
	// A role, a pattern or a node may be spelt as an id is.
	file = regexp.MustCompile(`"(role|pattern)":"\w+"|"(from|to)":"\w"|"(\w|north)":\[`).ReplaceAllString(file, "")
	for _, edit := range edits {
		for _, wall := range edit.Walls {
			text := string(schema.Encode(wall))
			if edit.Do == "demolish" && strings.Contains(file, text) && !strings.Contains(string(schema.Encode(w.Settings().Walls)), text) {
				t.Fatalf("the wall %s is still in the file", text)
			}
		}
		for _, id := range edit.IDs {
			isGone := edit.Do == "remove" && !w.Has(id) && strings.Contains(listed, `"id":"`+id+`"`)
			// A newcomer may have taken the id of a fill's agent, whose own removal must stay.
			isReused := slices.ContainsFunc(before.Commands, func(c engine.Command) bool { return c.Do == "remove" && slices.Contains(c.IDs, id) })
			if isGone && !isReused && (strings.Contains(file, `"`+id+`"`) || strings.Contains(file, "."+id+".")) {
				t.Fatalf("%s is still in the file", id)
			}
		}
	}
}

func checkIsItsOwnFile(t *rapid.T, amended scenario.Amended) {
	_, reopened := start(t, amended.Scenario.Marshal())
	fork := amended.Timeline.Fork()
	for _, tick := range []int{0, 3} {
		reopened.Seek(tick)
		fork.Seek(tick)
		if got, want := fork.World().Hash(), reopened.World().Hash(); got != want {
			t.Fatalf("at tick %d the timeline has the hash %s, and its file %s", tick, got, want)
		}
	}
}
