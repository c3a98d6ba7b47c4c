package kit

import (
	"reflect"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/internal/schema"
)

// Section is the settings whose keys start with one word.
type Section struct {
	Name string
	Set  func(path string, value any) error // after an error nothing has changed
}

// Set gives a value to the setting that a key names.
func Set(sections []Section, key string, value any) error {
	name, path, dotted := strings.Cut(key, ".")
	var known []string
	for _, section := range sections {
		if known = append(known, section.Name); !strings.EqualFold(section.Name, name) {
			continue
		}
		if path == "" {
			return schema.Errorf(name, "a key needs the name of a setting after a dot, as in robots.depth")
		}
		return schema.Within(name, section.Set(path, value))
	}
	if !dotted {
		return schema.Errorf(schema.Shorten(key), "a key names whose setting it is, as in robots.%s or world.%[1]s", schema.Shorten(key))
	}
	return schema.Errorf(schema.Shorten(key), "no key starts with %q; %s", schema.Shorten(name), schema.Suggest(name, known))
}

// Shared returns the section of the struct that settings points to, such as
// "radio" for radio.range. It calls changed, if that is not nil, after each change.
func Shared(name string, settings any, changed func()) Section {
	return Section{name, func(path string, value any) error {
		own := reflect.ValueOf(settings).Elem()
		trial := reflect.New(own.Type())
		trial.Elem().Set(own)
		if _, err := schema.SetLive(trial.Interface(), path, value); err != nil {
			return err
		}
		if own.Set(trial.Elem()); changed != nil {
			changed()
		}
		return nil
	}}
}

// Roster is a list of agents that each have settings of their own.
type Roster struct {
	Example any                  // points to such settings, for Set to check a value in
	IDs     func() []string      // of all that a key can name
	Has     func(id string) bool // optional: it spares a search of IDs
	Change  func(Change) error   // changes all that it names or none
}

// Each returns the section of a roster, such as "robots" for robots.ID.depth and,
// for all of them, robots.depth.
func Each(name string, r Roster) Section { return Section{name, r.Set} }

// Set takes a path of "ID.name" or "name". The value is checked even if there is
// nobody to change.
func (r Roster) Set(path string, value any) error {
	id, name := SplitKey(path)
	return r.SetOf(id, name, value)
}

// SetOf is Set for a path that has been split.
func (r Roster) SetOf(id, name string, value any) error {
	if id != "" && (r.Has == nil || !r.Has(id)) && !slices.Contains(r.IDs(), id) {
		return UnknownID(id, r.IDs())
	}
	field, err := schema.SetLive(r.Example, name, value)
	if err == nil {
		err = r.Change(Change{id, field, r.Example})
	}
	if id != "" {
		err = schema.Within(schema.Shorten(id), err)
	}
	return err
}

// SplitKey splits "ID.name" or "name". An id may itself hold dots.
func SplitKey(path string) (id, name string) {
	dot := strings.LastIndexByte(path, '.')
	return path[:max(dot, 0)], path[dot+1:]
}

// Change is a value, within its field's range, for one setting of one agent or of all.
type Change struct {
	ID      string // empty for all
	Field   *schema.Field
	example any
}

// Names reports whether the change is for the agent of an id.
func (c Change) Names(id string) bool { return c.ID == "" || c.ID == id }

// Apply writes the value into settings, which has the type of the roster's Example.
func (c Change) Apply(settings any) { c.Field.Copy(settings, c.example) }
