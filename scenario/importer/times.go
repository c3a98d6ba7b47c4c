package importer

import (
	"slices"
	"strings"
	"time"

	"github.com/motionyard/motionyard/internal/pattern"
)

const day = 86400 // seconds

// form is how a cell gives a time.
type form int

const (
	unreadable form = iota
	numeric
	ofDay // 9:00, with no date
	dated // with or without a time of day
)

// dateLayouts has the layouts of time.Parse for each order of a date's numbers, with spaces between them.
var dateLayouts = map[string][]string{
	"dmy": {"2 1 2006", "2 1 06"},
	"mdy": {"1 2 2006", "1 2 06"},
	"ymd": {"06 1 2"},
}

var (
	dateOrders = []string{"dmy", "mdy", "ymd"}
	// plainDates can be read in only one way.
	plainDates = []string{"2006 1 2", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2 Jan 06", "2006 Jan 2", "20060102"}
	dateFiller = pattern.Lazy(`(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(\d)(?:st|nd|rd|th)\b|\bat$|[-/.,]`)
	stopwatch  = pattern.Lazy(`^\d+:[0-5]\d[.,]\d+$`)
	clockNoise = strings.NewReplacer("A.M.", "AM", "P.M.", "PM", "UTC", "", "GMT", "", " ", "", "\u202f", "", "\u00a0", "")
)

// midnight returns the seconds from 1970 to the start of a date, whose numbers are in an order unless it shows otherwise.
func midnight(date, order string) (float64, bool) {
	const longest = len("Wednesday, September 30th, 2026 at")
	if len(date) > longest || !strings.ContainsAny(date, "0123456789") {
		return 0, false
	}
	date = strings.Join(strings.Fields(dateFiller().ReplaceAllString(date, "$1 ")), " ")
	read, ok := parseAny(date, slices.Concat(plainDates, dateLayouts[order]))
	return float64(read.Unix()), ok
}

func parseAny(text string, layouts []string) (time.Time, bool) {
	for _, layout := range layouts {
		if read, err := time.Parse(layout, text); err == nil {
			return read, true
		}
	}
	return time.Time{}, false
}

// cutClock parts a cell into its date and its time of day, of which either may be empty.
func cutClock(cell string) (date, clock string) {
	colon := strings.IndexByte(cell, ':')
	if h := len(cell) - len("h05"); colon < 0 && h > 0 && cell[h] == 'h' && isNumber(cell[h-1:h]+cell[h+1:]) { // as in France
		cell, colon = cell[:h]+":"+cell[h+1:], h
	} else if colon < 0 {
		return cell, ""
	}
	hour := len(strings.TrimRight(cell[:colon], "0123456789"))
	return strings.TrimRight(strings.TrimRight(cell[:hour], "Tt"), " ,_"), cell[hour:]
}

// sinceMidnight reads a time of day such as 9:00, 9:00:20.5 PM or 09:00+02:00, and gives it in UTC if it has a zone.
func sinceMidnight(clock string) (seconds float64, ok bool) {
	clock = clockNoise.Replace(strings.ToUpper(clock))
	ahead := 0
	if at := strings.IndexAny(clock, "Z+-"); at >= 0 {
		zone, known := parseAny(clock[at:], []string{"Z07:00", "Z0700", "Z07"})
		if !known {
			return 0, false
		}
		_, ahead = zone.Zone()
		clock = clock[:at]
	}
	layouts := []string{"15:04:05", "3:04:05PM"}
	if strings.Count(clock, ":") == 1 {
		layouts = []string{"15:04", "3:04PM"}
	}
	if read, known := parseAny(clock, layouts); known {
		return read.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)).Seconds() - float64(ahead), true
	}
	// A stopwatch, or a timetable, goes on past 24:00.
	hours, rest, _ := strings.Cut(clock, ":")
	whole, err := time.ParseDuration(hours + "h")
	read, known := parseAny("0:"+rest, layouts[:1])
	return whole.Seconds() + float64(60*read.Minute()+read.Second()-ahead), err == nil && known
}

// calendar reads dates in one order. It remembers the last, which most rows repeat.
type calendar struct {
	order    string
	date     string
	midnight float64
	valid    bool
}

// read returns the seconds from 1970 to a date, at its time of day if it has one. Without a zone it is UTC.
func (c *calendar) read(cell string) (float64, bool) {
	date, clock := cutClock(cell)
	if date != c.date {
		c.date = date
		c.midnight, c.valid = midnight(date, c.order)
	}
	if clock == "" || !c.valid {
		return c.midnight, c.valid
	}
	seconds, ok := sinceMidnight(clock)
	return c.midnight + seconds, ok
}

func formOf(cell string) form {
	if _, _, isGrouped := grouped(cell); isGrouped || isNumber(cell) {
		return numeric
	}
	if date, clock := cutClock(cell); date == "" && clock != "" {
		// With tenths, two parts are a stopwatch's minutes and seconds.
		if _, ok := sinceMidnight(clock); ok || stopwatch().MatchString(clock) {
			return ofDay
		}
	}
	for _, order := range dateOrders {
		if _, ok := (&calendar{order: order}).read(cell); ok {
			return dated
		}
	}
	return unreadable
}
