package worker

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/internal/pattern"
	"github.com/motionyard/motionyard/internal/schema"
)

// goesByClock reports whether the page shows a world's time as the time of day.
func goesByClock(world *engine.World) bool { return world.People().Len() > 0 }

// timeText writes a time of a run for the user to edit. Hours go on counting past midnight.
func timeText(world *engine.World, time float64) string {
	if !goesByClock(world) {
		return strconv.FormatFloat(math.Round(time*1000)/1000, 'f', -1, 64) + " s"
	}
	whole := int64(math.Ceil(time + world.Settings().Clock - 1e-6))
	return strings.TrimSuffix(fmt.Sprintf("%02d:%02d:%02d", whole/3600, whole/60%60, whole%60), ":00")
}

var (
	// Three digits after a comma may be thousands, so they are not taken for decimals.
	typedSeconds = pattern.Lazy(`(?i)^(\d+\.?\d*|\.\d+|\d+,\d\d?)\s*(s|sec|seconds?)?$`)
	typedClock   = pattern.Lazy(`^(\d{1,6}):([0-5]\d)(?::([0-5]\d))?$`)
)

// readTime undoes timeText.
func readTime(world *engine.World, text string) (float64, error) {
	text = strings.TrimSpace(text)
	number := func(digits string) float64 {
		n, _ := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64) // an absent part is 0
		return n
	}
	if !goesByClock(world) {
		if parts := typedSeconds().FindStringSubmatch(text); parts != nil {
			return number(parts[1]), nil
		}
		return 0, fmt.Errorf("expected seconds from the start, such as 2.5, found %q", schema.Shorten(text))
	}
	parts := typedClock().FindStringSubmatch(text)
	if parts == nil {
		return 0, fmt.Errorf("expected a time of day such as 9:30, found %q", schema.Shorten(text))
	}
	time := 3600*number(parts[1]) + 60*number(parts[2]) + number(parts[3]) - world.Settings().Clock
	if time < 0 {
		return 0, fmt.Errorf("the run starts at %s; for the next day, count on past 24:00", timeText(world, 0))
	}
	return time, nil
}
