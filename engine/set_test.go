package engine_test

import (
	"strings"
	"testing"
)

func TestEverySectionTakesAndRefusesKeysAlike(t *testing.T) {
	_, run := start(t, "town")
	run.Seek(300) // until there are cars
	w, ids := run.World(), map[string]string{}
	for a := range w.Agents() {
		ids[a.Kind] = a.ID
	}
	for _, c := range []struct{ section, kind, name string }{
		{"robots", "robot", "speed"}, {"bodies", "body", "friction"}, {"units", "unit", "speed"},
		{"cars", "car", "speed"}, {"cars", "car", "idm.T"}, {"people", "person", "buffer"},
	} {
		one, before := c.section+"."+ids[c.kind]+".", w.Hash()
		for key, want := range map[string]string{
			c.section + ".nobody." + c.name: c.section + `: nothing has the id "nobody"`,
			c.section + "." + c.name:        c.section + "." + c.name + ": must be from",
			one + c.name:                    one + c.name + ": must be from",
		} {
			if err := w.Apply(set(key, -1)); err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%s: got %v, want %s", key, err, want)
			}
		}
		if err := w.Apply(set(one+"id", "other")); err == nil || err.Error() != one+"id: cannot change during a run" {
			t.Errorf("%sid: got %v", one, err)
		}
		if w.Hash() != before {
			t.Errorf("a refused key of %s changed the world", c.section)
		}
		for _, key := range []string{one + c.name, c.section + "." + c.name} {
			before = w.Hash()
			if err := w.Apply(set(key, 2)); err != nil || w.Hash() == before {
				t.Errorf("%s changed nothing: %v", key, err)
			}
		}
	}
}
