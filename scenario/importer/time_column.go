package importer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/motionyard/motionyard/internal/pattern"
	"github.com/motionyard/motionyard/internal/schema"
)

// timeColumn reads all cells of a column in one way, which any of them may settle.
type timeColumn struct {
	index    int
	form     form
	calendar calendar // for dates
	unit     string   // of numbers; or "min" for durations such as 5:30
	mark     string   // between the thousands of numbers
	how      string   // halfDay or asClock, if it is either
	largest  float64  // of its numbers, in seconds
}

// example is a cell for a message.
type example struct {
	line int
	cell string
}

func (e *example) keepFirst(t *table, cell string) {
	if e.line == 0 {
		*e = example{t.line, schema.Shorten(cell)}
	}
}

// timeColumn returns nil if no column has the role. Where its own cells leave a doubt, it reads like another.
func (t *table) timeColumn(r role, like *timeColumn) (*timeColumn, error) {
	i := t.find(r)
	if i < 0 {
		return nil, nil
	}
	c := &timeColumn{index: i, form: t.commonForm(i)}
	if c.how = t.columns[i].how; c.how == "" && like != nil && r == roleEnd && (like.how == halfDay || like.how == asClock) {
		c.how = like.how
	}
	switch {
	case c.how == asClock:
		c.form = ofDay
	case c.form == numeric:
		return c, t.settleNumbers(c, like)
	case c.form == dated:
		return c, t.settleDates(c, like)
	case c.form == ofDay:
		return c, t.settleClocks(c, like)
	}
	return c, nil
}

// settleClocks asks about times such as 1:15 that may come from a stopwatch, or from a clock of twelve hours.
func (t *table) settleClocks(c, like *timeColumn) error {
	r, first := t.columns[c.index].role, schema.Shorten(t.cells(c.index)[0])
	if r == roleEnd && like.form == ofDay {
		c.unit = like.unit
		return nil
	}
	twoParts := strings.Count(first, ":") == 1
	switch {
	case stopwatch().MatchString(first):
		c.unit = "min"
		return nil
	case twoParts && (c.how == "min" || c.how == "h"):
		c.unit = c.how
		return nil
	case twoParts && r == roleDuration:
		return t.doubtHow(c.index, []string{"h", "min"}, "the duration %s could be hours and minutes, or minutes and seconds", first)
	case c.how == halfDay || c.how == oneDay || c.how == nextDay || r != roleTime:
		return nil
	case twoParts && t.find(roleDate) < 0 && strings.Trim(first, "0:.") == "":
		return t.doubtHow(c.index, []string{"h", "min"}, "the times start at %s, so they could be hours and minutes, or a stopwatch's minutes and seconds", first)
	}
	var morning, afternoon example
	wholeDay := false // its clock has 24 hours, or says AM and PM
	err := t.rows(func(row []string) error {
		cell := cellAt(row, c.index)
		seconds, ok := sinceMidnight(cell)
		switch wholeDay = ok && (seconds >= 13*3600 || seconds < 3600 || strings.ContainsAny(cell, "mMzZ+")); {
		case wholeDay:
			return errEnough
		case ok && seconds >= earliestMorning:
			morning.keepFirst(t, cell)
		case ok && morning.line > 0:
			afternoon.keepFirst(t, cell)
		}
		return nil
	})
	if err != nil || wholeDay || afternoon.line == 0 {
		return err
	}
	return t.doubtHow(c.index, []string{halfDay, oneDay}, "line %d: the time %s comes after %s, so it could be in the afternoon", afternoon.line, afternoon.cell, morning.cell)
}

// earliestMorning is the seconds after midnight before which a time on a clock of twelve hours is taken to be in the afternoon.
const earliestMorning = 7 * 3600

// clock reads a time of day, or a stopwatch's.
func (c *timeColumn) clock(cell string) (float64, bool) {
	switch {
	case c.how == asClock:
		hours, minutes, marked := strings.Cut(strings.Replace(cell, ",", ".", 1), ".")
		if !marked && len(cell) > 2 {
			hours, minutes = cell[:len(cell)-2], cell[len(cell)-2:]
		}
		return sinceMidnight(hours + ":" + (minutes + "00")[:max(len(minutes), 2)]) // a spreadsheet shortens 9.30 to 9.3
	case c.unit == "min":
		minutes, seconds, _ := strings.Cut(cell, ":")
		whole, err := time.ParseDuration(minutes + "m" + strings.Replace(seconds, ",", ".", 1) + "s")
		return whole.Seconds(), err == nil && whole >= 0
	}
	date, clock := cutClock(cell)
	seconds, ok := sinceMidnight(clock)
	if c.how == halfDay && seconds >= 3600 && seconds < earliestMorning {
		seconds += day / 2
	}
	return seconds, ok && date == ""
}

// commonForm returns that of most of a column's first cells.
func (t *table) commonForm(i int) form {
	const enough = 50
	counts := make([]int, dated+1)
	cells := t.cells(i)
	for _, cell := range cells[:min(len(cells), enough)] {
		counts[formOf(cell)]++
	}
	counts[unreadable] = 0
	common := form(slices.Index(counts, slices.Max(counts)))
	isCompactDate := func(cell string) bool {
		_, ok := midnight(cell, "")
		return ok && len(cell) == len("20240301") && (cell[:2] == "19" || cell[:2] == "20")
	}
	if common == numeric && units[t.columns[i].how] == 0 && t.allCells(i, isCompactDate) {
		return dated
	}
	return common
}

// settleDates finds the order of day and month that reads most cells.
func (t *table) settleDates(c, like *timeColumn) error {
	if how := t.columns[c.index].how; dateLayouts[how] != nil {
		c.calendar.order = how
		return nil
	}
	calendars, read := make([]calendar, len(dateOrders)), make([]int, len(dateOrders))
	var twoWays example
	err := t.rows(func(row []string) error {
		date, _ := cutClock(cellAt(row, c.index))
		first := math.NaN()
		for k, order := range dateOrders {
			calendars[k].order = order
			// With slashes or dots, nobody puts a year of two digits first.
			seconds, ok := calendars[k].read(date)
			if !ok || order == "ymd" && strings.IndexAny(date, "/.") == 2 {
				continue
			}
			if read[k]++; math.IsNaN(first) {
				first = seconds
			} else if seconds != first {
				twoWays.keepFirst(t, cellAt(row, c.index))
			}
		}
		return nil
	})
	var best []string
	for k, order := range dateOrders {
		if read[k] == slices.Max(read) {
			best = append(best, order)
		}
	}
	c.calendar.order = best[0]
	dotted, _ := cutClock(twoWays.cell)
	switch {
	case err != nil || len(best) == 1 || twoWays.line == 0 || strings.Contains(dotted, "."):
		return err
	case like != nil && like.form == dated:
		c.calendar.order = like.calendar.order
		return nil
	}
	return t.doubtHow(c.index, best, "line %d: the day and the month of %q cannot be told apart", twoWays.line, twoWays.cell)
}

// numberSurvey is what the numbers of a column have in common.
type numberSurvey struct {
	first, twoWays      example // twoWays is such as 1,240
	least, most         float64
	offGrid             bool // some are not multiples of SocioPatterns' 20 s
	notClock            bool // some are unlike 9.05 and 0905
	hasWhole            bool
	groupMark, decimals string
}

var clockLike = pattern.Lazy(`^(([6-9]|[01]\d|2[0-3])[.,]|0\d|1\d|2[0-3])[0-5]\d$`)

func (s *numberSurvey) add(t *table, cell string) {
	n, plain := decimal(cell)
	whole, mark, isGrouped := grouped(cell)
	switch at := strings.IndexAny(cell, ".,"); {
	case plain && isGrouped:
		s.twoWays.keepFirst(t, cell)
	case isGrouped:
		n, s.groupMark = whole, mark
	case !plain:
		return
	case at >= 0:
		s.decimals = cell[at : at+1]
	default:
		s.hasWhole = true
	}
	s.first.keepFirst(t, cell)
	s.least, s.most = min(s.least, n), max(s.most, n)
	s.offGrid = s.offGrid || math.Mod(n, contactSeconds) != 0
	s.notClock = s.notClock || !clockLike().MatchString(cell)
}

// settleNumbers finds a column's unit, and its mark between thousands.
func (t *table) settleNumbers(c, like *timeColumn) error {
	s := numberSurvey{least: math.Inf(1)}
	err := t.rows(func(row []string) error {
		s.add(t, cellAt(row, c.index))
		return nil
	})
	if err != nil {
		return err
	}
	c.mark = s.groupMark
	if whole, fraction, hasComma := strings.Cut(s.twoWays.cell, ","); s.twoWays.line > 0 && c.mark == "" && s.decimals == "" {
		if hasComma {
			return fmt.Errorf("line %d: the time %s may have a decimal comma or a thousands separator; write %s.%s or %[3]s%[4]s", s.twoWays.line, s.twoWays.cell, whole, fraction)
		} else if s.hasWhole && t.separator == ';' {
			return fmt.Errorf("line %d: the time %s may have a decimal point or a thousands separator; write it without the separator, or with another number of decimals", s.twoWays.line, s.twoWays.cell)
		}
	}
	c.unit, err = t.unitOf(c.index, s, like)
	c.largest = s.most * units[c.unit]
	return err
}

var titleUnit = pattern.Lazy(`(?i)(?:\bin +|[(\[])(min|mins|minutes|hours|days|ms|milliseconds)\b`)

// unitOf returns the unit that a column has by its name, or the only one that its numbers can have.
func (t *table) unitOf(i int, s numberSurvey, like *timeColumn) (string, error) {
	// A spreadsheet counts days from 1900, and a computer milliseconds from 1970. These are the years 2000 and 2050.
	const firstDay, lastDay, firstMillisecond, lastMillisecond = 36526, 54789, 9.4e11, 2.6e12
	c, ask := t.columns[i], func(ways []string, format string, args ...any) (string, error) {
		return "", t.doubtHow(i, ways, "line %d: %s", s.first.line, fmt.Sprintf(format, args...))
	}
	said := titleUnit().FindStringSubmatch(strings.Join(t.titles, "\n"))
	switch {
	case units[c.how] > 0:
		return c.how, nil
	case c.role == roleDate:
		return "days", nil
	case c.how != "":
		return ask([]string{"s", "min"}, "the unit of %s is not known", t.nameOf(i))
	case like != nil && like.form == numeric:
		return like.unit, nil
	case c.role == roleDuration:
		return ask([]string{"s", "min"}, "the duration %s could be in seconds or in minutes", s.first.cell)
	case s.least >= firstMillisecond && s.most <= lastMillisecond:
		return "ms", nil
	case said != nil:
		return ask([]string{"s", unitByName[strings.ToLower(said[1])]}, "the time %s could be in seconds, but a line above the table speaks of %s", s.first.cell, said[1])
	case s.least >= firstDay && s.most <= lastDay && s.most-s.least <= 366 && s.offGrid, s.least > 0 && s.most < 1:
		return ask([]string{"s", "days"}, "the time %s may be in seconds or in a spreadsheet's days", s.first.cell)
	case !s.notClock && s.offGrid && (s.decimals != "" || s.least < 1000):
		return ask([]string{asClock, "s"}, "the time %s may be in seconds, or a time of day", s.first.cell)
	}
	return "s", nil
}

// read returns a cell in seconds.
func (c *timeColumn) read(row []string) (float64, error) {
	const latest = 1e11 // seconds, some 3,000 years
	cell := cellAt(row, c.index)
	seconds, ok, expected := 0.0, false, "a time such as 9:05, 2010-08-05 14:23:59 or a number of seconds"
	switch c.form {
	case numeric:
		if seconds, ok = decimal(cell); c.mark != "" && strings.Contains(cell, c.mark) {
			seconds, _, ok = grouped(cell)
		}
		seconds, ok, expected = seconds*units[c.unit], ok && seconds >= 0, "a time as a number from 0 up, like the others"
	case ofDay:
		seconds, ok = c.clock(cell)
		expected = "a time of day such as 9:05, like the others"
	case dated:
		seconds, ok = c.calendar.read(cell)
		expected = "a date like the others, in the same order"
	case unreadable:
	}
	if !ok {
		return 0, fmt.Errorf("expected %s, found %q", expected, schema.Shorten(cell))
	} else if seconds > latest {
		return 0, fmt.Errorf("the time %s is over 3,000 years, if it is in %s", schema.Shorten(cell), cmp.Or(c.unit, "hours"))
	}
	// A spreadsheet's days have too few digits for less than a millisecond.
	return math.Round(seconds*1000) / 1000, nil
}
