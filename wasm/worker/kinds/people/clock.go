package people

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/motionyard/motionyard/internal/pattern"
	"github.com/motionyard/motionyard/internal/schema"
)

// In seconds.
const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
)

// clock writes and reads the times of a run, which are seconds from its start, as times of day.
type clock struct {
	start float64 // the time of day at tick 0
	slow  bool    // the scene plays so slowly that seconds count
}

func (k *kind) clock() clock {
	settings := k.World().Settings()
	return clock{settings.Clock, settings.Rate < minute}
}

func (c clock) whole(time float64) int64 { return int64(time + c.start + 1e-6) }

// text writes 08:05, or day 2, 08:05:30.
func (c clock) text(time float64) string { return dayText(c.whole(time), 0, c.slow) }

// dayText names the day unless it is the one that is understood, counted from 0.
func dayText(whole, understood int64, withSeconds bool) string {
	text := fmt.Sprintf("%02d:%02d", whole/hour%24, whole/minute%60)
	if withSeconds {
		text += fmt.Sprintf(":%02d", whole%minute)
	}
	if whole/day != understood {
		text = fmt.Sprintf("day %d, %s", 1+whole/day, text)
	}
	return text
}

// span is a stretch of the run. One without an end has a nil until.
type span struct {
	from  float64
	until *float64
}

// spanText writes both times alike: with seconds if either has any.
func (c clock) spanText(s span) string {
	from := c.whole(s.from)
	if s.until == nil && s.from == 0 {
		return "any time"
	} else if s.until == nil {
		return "from " + dayText(from, 0, c.slow || from%minute != 0)
	}
	until := c.whole(*s.until)
	withSeconds := c.slow || from%minute != 0 || until%minute != 0
	return dayText(from, 0, withSeconds) + " – " + dayText(until, from/day, withSeconds)
}

var (
	betweenTimes = pattern.Lazy(`\s*(?:[-‐‑–—−]|\bto\b|\buntil\b|\btill\b)\s*`)
	twoTimes     = pattern.Lazy(`^(\d[\d:.]*)\s+(\d[\d:.]*)$`)
	timeOfDay    = pattern.Lazy(`^(?:day\s*(\d{1,7})[,\s]+)?(\d{1,7})(?:([:.,h])(\d+)(?:[:.](\d\d))?|\s*(h))?\s*(?:([ap])\.?m\.?)?$`)
)

// readSpan reads "9:00 - 10:30", "from 9:00", "until 10:30" or "any time". A single time is a span
// of no length. An end that reads as it does in was keeps its fraction of a second.
func (c clock) readSpan(typed string, was span) (s span, err error) {
	text, isOpen := strings.CutPrefix(strings.ToLower(strings.Join(strings.Fields(typed), " ")), "from ")
	parts := betweenTimes().Split(twoTimes().ReplaceAllString(text, "$1-$2"), -1)
	switch {
	case text == "" || text == "any time" || text == "any":
		return span{}, nil
	case len(parts) > 2:
		return s, fmt.Errorf("expected two times such as 9:00 - 10:30, found %q", schema.Shorten(typed))
	case len(parts) == 1 && isOpen:
		parts = append(parts, "")
	case len(parts) == 1:
		parts = append(parts, parts[0])
	}
	ends := [2]float64{c.start, math.Inf(1)}
	for i, part := range parts {
		if part == "" {
			continue
		}
		if ends[i], err = c.readTime(part, float64(i)*math.Floor(ends[0]/day)); err != nil {
			return s, err
		}
	}
	// In "1 - 3 pm", both are in the afternoon.
	if strings.Contains(parts[1], "p") && parts[0] != "" && !strings.Contains(parts[0], "m") && ends[0]+day/2 <= ends[1] {
		ends[0] += day / 2
	}
	if s.from = ends[0] - c.start; c.whole(s.from) == c.whole(was.from) {
		s.from = was.from
	}
	if parts[1] != "" {
		if s.until = new(ends[1] - c.start); was.until != nil && c.whole(*s.until) == c.whole(*was.until) {
			s.until = was.until
		}
	}
	switch {
	case s.from < 0:
		return s, fmt.Errorf("the run starts at %s; for the next day, write day 2, %s", c.text(0), dayText(int64(ends[0]), 0, c.slow))
	case s.until != nil && *s.until < s.from:
		return s, fmt.Errorf("it would end before it starts; for the next day, end with day %.0f, %s", 2+math.Floor(ends[0]/day), dayText(int64(ends[1])%day, 0, c.slow))
	}
	return s, nil
}

// readTime returns the seconds since the first midnight. A time without a day is on the one that is understood.
func (c clock) readTime(text string, understood float64) (float64, error) {
	m := timeOfDay().FindStringSubmatch(text)
	if m == nil {
		return 0, fmt.Errorf("expected a time such as 9:30, found %q", schema.Shorten(text))
	}
	days, hours, mark, minutes, seconds, half := m[1], m[2], m[3], m[4], m[5], m[7]
	isBare := mark+m[6]+half == ""
	switch isDecimal := (mark == "." || mark == ",") && seconds == ""; {
	case isBare && c.slow && hours != "0":
		return 0, fmt.Errorf("%q could be hours, minutes or seconds; write all three, as in %s", text, c.text(0))
	case mark == "" && (len(hours) == 3 || len(hours) == 4):
		hours, minutes = hours[:len(hours)-2], hours[len(hours)-2:]
	case isDecimal && (len(minutes) != 2 || minutes == "25" || minutes == "50" || minutes > "59"):
		return 0, fmt.Errorf("%q could be hours and minutes, or a fraction of an hour; write it with a colon, as in %s:30", text, hours)
	case mark != "" && len(minutes) != 2:
		return 0, fmt.Errorf("%q needs two digits for its minutes, as in %s:05", text, hours)
	}
	number := func(digits string) float64 { n, _ := strconv.ParseFloat(digits, 64); return n } // 0 if there are none
	h := number(hours)
	if number(minutes) > 59 || number(seconds) > 59 || half != "" && (h == 0 || h > 12) || h > 24 && mark != ":" || days != "" && number(days) == 0 {
		return 0, fmt.Errorf("no clock shows %q; write a time such as 9:30, or day 2, 9:30", text)
	}
	if half != "" {
		h = math.Mod(h, 12) + map[string]float64{"p": 12}[half]
	}
	if days != "" {
		understood = number(days) - 1
	} else if h > 24 {
		understood = 0 // such hours count on from the first midnight
	}
	return understood*day + h*hour + number(minutes)*minute + number(seconds), nil
}
