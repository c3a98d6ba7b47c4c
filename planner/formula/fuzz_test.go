package formula_test

import (
	"math"
	"strings"
	"testing"

	"github.com/motionyard/motionyard/planner/formula"
)

func FuzzFormula(f *testing.F) {
	f.Add("1 / distance + 0.1 * speed", 4.0, 3.0)
	f.Add("max(sqrt(-distance), sin(speed)^-2) < abs(1e12 × cos(distance))", 0.0, -1e9)
	f.Fuzz(func(t *testing.T, text string, distance, speed float64) {
		parsed, err := formula.Parse(text, names)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "column ") {
				t.Fatal(err)
			}
		} else if n := parsed.Eval([]float64{distance, speed}); !(math.Abs(n) <= formula.Largest) && math.Abs(distance)+math.Abs(speed) <= formula.Largest {
			t.Fatalf("the value is %v", n)
		}
	})
}
