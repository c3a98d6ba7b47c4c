// Package scenario reads and writes the files and links that hold a whole run.
package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/internal/schema"
)

// Version is the newest file format that this build reads, and the one it writes.
const Version = 1

// MaxBytes is the largest scenario that is read, from a file or out of a link.
const MaxBytes = 32 << 20

// Scenario is a starting scene and the commands that follow. Begin from New,
// Parse or the gallery.
type Scenario struct {
	Schema  string `json:"$schema" most:"2000" help:"Where an editor finds the JSON Schema. Motionyard keeps it in files, and never opens it."`
	Version int    `json:"version" is:"required" help:"The format of the file: 1."`
	Title   string `json:"title" most:"200" help:"Plain text."`
	Notes   string `json:"notes" most:"20000" help:"Plain text. The page shows the first line as its hint."`
	engine.Scene
	Compare   *Compare         `json:"compare" help:"Shows two to four runs side by side, which differ in one setting."`
	Show      []string         `json:"show" most:"20" help:"What the page and pictures start with turned on, such as tree or knowledge."`
	Commands  []engine.Command `json:"commands" most:"100000" help:"Changes during the run."`
	Challenge *Challenge       `json:"challenge" help:"Makes the scene a task for students, with tests that mark their code."`
}

// New returns an empty scenario.
func New() Scenario {
	s := schema.Default[Scenario]()
	s.Version = Version
	return s
}

// Parse reads a scenario file. An error names the field at fault and the cause.
// Whether things fit into the world is checked by Start.
func Parse(file []byte) (Scenario, error) {
	text, err := textOf(file)
	if err != nil {
		return Scenario{}, err
	}
	return parseText(text)
}

func textOf(file []byte) ([]byte, error) {
	if len(file) > MaxBytes {
		return nil, ErrTooLarge
	}
	text, err := schema.Text(file)
	// No encoding has a use for these, so advice to save it in another would mislead.
	const controls = "\x01\x02\x03\x04\x05\x06\x1a"
	if err != nil && !schema.IsObject(text) && bytes.ContainsAny(file, controls) {
		return nil, errNoScenario
	}
	return text, err
}

var errNoScenario = errors.New(`not a scenario: the text should be JSON, and start with {`)

func parseText(text []byte) (Scenario, error) {
	if err := checkVersion(text); err != nil {
		return Scenario{}, err
	}
	var s Scenario
	if err := schema.Decode(text, &s); err != nil {
		return Scenario{}, err
	}
	return s, schema.Check(s)
}

// ErrTooLarge reports a scenario of more than MaxBytes.
var ErrTooLarge = fmt.Errorf("the scenario is over the limit of %d MB", MaxBytes>>20)

// checkVersion comes first, because a newer file's unknown fields are no mistake.
func checkVersion(file []byte) error {
	switch {
	case len(bytes.TrimSpace(file)) == 0:
		return errors.New("the file is empty")
	case !schema.IsObject(file):
		return errNoScenario
	}
	var v *int
	switch _, err := schema.PeekField(file, "version", &v); {
	case err != nil:
		return err
	case v == nil:
		return schema.Errorf("version", `missing; add "version": %d`, Version)
	case *v > Version:
		return schema.Errorf("version", "format %d is from a newer Motionyard; this one reads up to format %d, so please update it", *v, Version)
	case *v < 1:
		return schema.Errorf("version", "must be %d, not %d", Version, *v)
	}
	return nil
}

// Marshal returns the scenario as a file. Fields at their defaults are left out.
func (s Scenario) Marshal() []byte { return schema.EncodeIndented(s) }

// Start builds the world at tick 0.
func (s Scenario) Start() (*engine.Timeline, error) { return engine.NewTimeline(s.Scene, s.Commands) }

// Set changes a setting for the whole run: also for agents that come later, and in spite of
// recorded changes of it, or of orders that give their own. The key is its path, such as "seed",
// "world.dt", "robots.depth" or "robots.ID.depth".
func (s *Scenario) Set(key string, value any) error {
	section, _, _ := strings.Cut(key, ".")
	if strings.EqualFold(section, "orders") {
		return s.setOrders(key, value)
	} else if !slices.Contains([]string{"seed", "title", "notes", "world", "formation"}, strings.ToLower(section)) {
		// Agents may have made-up ids or come from a spawn, so only a world knows them.
		return s.override(key, value)
	}
	if _, err := schema.Set(s, key, value); err != nil {
		return err
	}
	s.Commands = slices.DeleteFunc(slices.Clone(s.Commands), func(c engine.Command) bool { return c.Do == "set" && holds(key, c.Key) })
	s.overruleOrders(key)
	// A command may set more than this key, as world.gravity does beside world.gravity.z.
	if slices.ContainsFunc(s.Commands, func(c engine.Command) bool { return c.Do == "set" && holds(c.Key, key) }) {
		return s.override(key, value)
	}
	return nil
}

// holds reports whether a key names the same setting as another, or one that it is a part of.
func holds(key, part string) bool {
	return strings.HasPrefix(strings.ToLower(part)+".", strings.ToLower(key)+".")
}

func (s *Scenario) override(key string, value any) error {
	timeline, err := s.Start()
	if err != nil {
		return err
	}
	commands, err := timeline.Prescribed(key, value)
	if err == nil {
		s.Commands = commands
	}
	return err
}

// Notice returns what to tell whoever opens the scenario about settings that can have no effect, or "". run is from Start.
func (s Scenario) Notice(run *engine.Timeline) string {
	const mostShown = 3
	lines := run.WithoutEffect(s.Scene)
	if len(lines) > mostShown {
		lines = append(lines[:mostShown], fmt.Sprintf("Further settings that have no effect: %d", len(lines)-mostShown))
	}
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, ". ") + "."
}
