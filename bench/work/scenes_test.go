//go:build work

package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/motionyard/motionyard/scenario/gallery"
)

type scene struct {
	name, fields  string
	warmUp, steps int
}

// scenes have the sizes and densities of those in bench/scenes.js, but need none of the peers' scripts.
func scenes(t testing.TB) []scene {
	const elastic = `"restitution": 1, "friction": 0`
	return []scene{
		{"gas2d", `"world": {"size": [198, 198]}, "fill": [{"count": 10000, "speed": 2, "body": {` + elastic + `}}]`, 30, 30},
		{"mix3d", `"world": {"size": [43.8, 43.8, 43.8]}, "fill": [{"count": 3334, "speed": 2, "body": {` + elastic + `}},
			{"count": 3333, "speed": 2, "body": {"shape": "aabb", ` + elastic + `}}, {"count": 3333, "speed": 2, "body": {"shape": "obb", ` + elastic + `}}]`, 20, 20},
		{"crowd", crowd(), 500, 200},
		{"standing", `"world": {"size": [400, 200]}, "fill": [{"count": 10000, "pattern": "block", "from": [10, 10], "to": [170, 170], "spacing": 1.5, "unit": {}}],
			"units": [{"id": "walker", "at": [180, 100]}], "commands": [{"do": "move", "units": ["walker"], "to": [390, 110]}]`, 30, 30},
		{"traffic", `"world": {"dt": 0.1}, "fill": [{"from": [20, 20], "streets": {"columns": 20, "rows": 20, "block": 200}},
			{"count": 5000, "car": {"length": 5, "model": "idm"}}]`, 200, 100},
		{"people", people(), 60, 30},
		{"scripts", scriptedFlock(t), 120, 60},
		{"chase", `"world": {"size": [40, 24]}, "robots": [{"at": [3, 3], "depth": 6, "speed": 1}, {"role": "runner", "brain": "minimax", "depth": 4, "at": [30, 20]}]`, 30, 120},
	}
}

// listOf joins a format over the numbers from first to last.
func listOf(format string, first, last int) string {
	var items []string
	for n := first; n <= last; n++ {
		items = append(items, fmt.Sprintf(format, n))
	}
	return "[" + strings.Join(items, ",") + "]"
}

func crowd() string {
	var pillars []string
	for x := 53; x <= 85; x += 8 {
		for y := 5; y <= 133; y += 8 {
			pillars = append(pillars, fmt.Sprintf("[[%d, %d], [%d, %[2]d], [%[3]d, %d], [%[1]d, %[4]d]]", x-1, y-1, x+1, y+1))
		}
	}
	return `"world": {"size": [138, 138], "walls": [` + strings.Join(pillars, ",") + `]}, "fill": [
		{"count": 500, "pattern": "block", "from": [8.6, 51.7], "to": [43.2, 86.3], "spacing": 1.5, "unit": {}},
		{"count": 500, "pattern": "block", "from": [94.8, 51.7], "to": [129.4, 86.3], "spacing": 1.5, "unit": {"heading": 180}}], "commands": [
		{"do": "move", "units": ` + listOf(`"unit%d"`, 1, 500) + `, "to": [112, 69], "formation": "box"},
		{"do": "move", "units": ` + listOf(`"unit%d"`, 501, 1000) + `, "to": [26, 69], "formation": "box"}]`
}

func people() string {
	return `"world": {"size": [1400, 1400]}, "people": [{"id": "absent"}], "parcels": ` + listOf(`{"from": "person%d", "to": "absent"}`, 1, 10000) + `,
		"fill": [{"count": 10000, "person": {"schedule": [{}, {"from": 467}, {"from": 933}]}}, {"count": 20, "parcel": {"protocol": "epidemic"}}]`
}

func scriptedFlock(t testing.TB) string {
	s, err := gallery.Load("script-flock")
	if err != nil {
		t.Fatal(err)
	}
	code, _ := json.Marshal(s.Scripts)
	return `"world": {"size": [132, 88]}, "fill": [{"count": 500, "unit": {"speed": 5, "acceleration": 12, "script": "flock"}}], "scripts": ` + string(code)
}
