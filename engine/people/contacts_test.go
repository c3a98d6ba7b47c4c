package people_test

import (
	"slices"
	"testing"
)

func TestTheListOfContactsFollowsEveryChange(t *testing.T) {
	// A range of 200 m puts all in contact, which is more pairs than are kept.
	run, err := open(`"world": {"dt": 1, "size": [100, 100]},
		"fill": [{"count": 40, "person": {"schedule": [{"from": 0}, {"from": 30}]}}],
		"commands": [
			{"tick": 3, "do": "set", "key": "radio.range", "value": 200},
			{"tick": 5, "do": "set", "key": "radio.range", "value": 15},
			{"tick": 7, "do": "remove", "ids": ["person1"]},
			{"tick": 8, "do": "spawn", "people": [{"schedule": [{"at": [50, 50]}]}]}]`)
	must(t, err)
	for _, tick := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 2, 8, 4, 0} {
		run.Seek(tick)
		society := run.World().People()
		all := slices.Collect(society.All())
		var want [][2]int
		for i, a := range all {
			for k := i + 1; k < len(all); k++ {
				if a.At.Dist(all[k].At) <= society.Radio().Range {
					want = append(want, [2]int{i, k})
				}
			}
		}
		for asking := range 2 {
			var got [][2]int
			for a, b := range society.Contacts {
				got = append(got, [2]int{a, b})
			}
			if len(want) == 0 || !slices.Equal(got, want) {
				t.Fatalf("tick %d, asking %d: got %v, want %v", tick, asking, got, want)
			}
		}
	}
}
