package experiment_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/motionyard/motionyard/experiment"
)

func TestListsAndRangesOfValues(t *testing.T) {
	for text, want := range map[string]string{
		"k=1..3, 8":               "1|2|3|8",
		"k=-0.3..0.3/0.1":         "-0.3|-0.2|-0.1|0|0.1|0.2|0.3",
		"k=0..10/4":               "0|4|8",
		"k=[1, 2],[[3,4]],a..b":   "[1, 2]|[[3,4]]|a..b",
		`k="a,\"]",{"x":1,"y":2}`: `"a,\"]"|{"x":1,"y":2}`,
		"k":                       `expected KEY=A,B,C, found "k"`,
		"k=1,,2":                  "k: a value is missing",
		"k=0.5..2":                "k: a range of fractions needs a step, as in 0.5..2/0.1",
		"k=6..1":                  `k: expected a rising range such as 1..6 or 0.5..2/0.25, found "6..1"`,
		"k=0...6":                 `k: expected a rising range such as 1..6 or 0.5..2/0.25, found "0...6"`,
		"k=1..2/0":                `k: expected a rising range such as 1..6 or 0.5..2/0.25, found "1..2/0"`,
		"k=-1e308..1e308":         "k: over the limit of 10000 values",
	} {
		factor, err := experiment.ParseFactor(text)
		got := strings.Join(factor.Values, "|")
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestListsAndRangesOfSeeds(t *testing.T) {
	for text, want := range map[string]string{
		"7,-2..1": "[7 -2 -1 0 1] <nil>",
		"9223372036854775806..9223372036854775807":  "[9223372036854775806 9223372036854775807] <nil>",
		"-9223372036854775808..9223372036854775807": "[] over the limit",
		"1.5": "[] expected a whole number",
		"":    "[] expected a whole number",
	} {
		if got := fmt.Sprint(experiment.ParseSeeds(text)); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
