package importer

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/motionyard/motionyard/engine/people"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/scenario"
)

// A row "t i j" of a contact list says that i and j were together during the 20 s up to t.
const contactSeconds = 20

const day = 86400 // seconds

// cells splits a row at whichever usual separator it has.
func cells(row string) (found []string) {
	parts := strings.Fields(row)
	for _, separator := range []string{"\t", ";", ",", "|"} {
		if strings.Count(row, separator) >= 2 {
			parts = strings.Split(row, separator)
			break
		}
	}
	for _, part := range parts {
		found = append(found, strings.Trim(part, " \"'\u00a0"))
	}
	if !slices.ContainsFunc(found, func(cell string) bool { return cell != "" }) || strings.HasPrefix(found[0], "#") || strings.HasPrefix(found[0], "%") {
		return nil
	}
	return found
}

// columns is where a row has its time and its two people.
type columns struct{ time, a, b int }

// columnsOf reads a header, and reports whether it is one.
func columnsOf(header []string) (c columns, found bool) {
	named := func(names ...string) int {
		return slices.IndexFunc(header, func(cell string) bool { return slices.Contains(names, strings.ToLower(cell)) })
	}
	c = columns{named("t", "time", "timestamp", "seconds"), named("i", "a", "source", "id1", "node1"), named("j", "b", "target", "id2", "node2")}
	if c.time >= 0 && (c.a < 0 || c.b < 0) {
		others := slices.DeleteFunc([]int{0, 1, 2}, func(k int) bool { return k == c.time })
		c.a, c.b = others[0], others[1]
	}
	return c, c.time >= 0 && len(header) >= 3
}

func (c columns) read(row []string) (m people.Meeting, err error) {
	if len(row) <= max(c.time, c.a, c.b) || row[c.a] == "" || row[c.b] == "" {
		return m, errors.New("expected a time and two ids; is the file cut off?")
	}
	t, err := strconv.ParseFloat(strings.Replace(row[c.time], ",", ".", 1), 64)
	if err != nil || !(t >= 0 && t < 1e12) {
		return m, fmt.Errorf("expected a time in seconds from 0, found %q", schema.Shorten(row[c.time]))
	}
	return people.Meeting{From: t - contactSeconds, Until: t, A: row[c.a], B: row[c.b]}, nil
}

// firstContact returns the index of the first row of data, after any title and header, or -1.
func firstContact(rows []string) (int, columns) {
	c := columns{0, 1, 2}
	for i, row := range rows[:min(len(rows), 100)] {
		if _, err := c.read(cells(row)); err == nil {
			// A title may start with a year, but then the header is still to come.
			if _, titled := columnsOf(cells(strings.Join(rows[i+1:min(i+2, len(rows))], ""))); !titled {
				return i, c
			}
		}
		if named, found := columnsOf(cells(strings.TrimLeft(row, "#% "))); found {
			c = named
		}
	}
	return -1, c
}

func isContactList(text []byte) bool {
	start := strings.TrimSpace(string(text[:min(len(text), 20_000)]))
	first, _ := firstContact(lines([]byte(start)))
	return first >= 0 && !strings.ContainsAny(start[:1], "{[/`")
}

func readContactList(text []byte) (Import, error) {
	rows := lines([]byte(strings.TrimRight(string(text), " \r\n")))
	first, c := firstContact(rows)
	if first < 0 {
		return Import{}, errors.New("no row with a time and two ids is among the first 100 lines")
	}
	var all []people.Meeting
	alone := 0
	for i := first; i < len(rows); i++ {
		row := cells(rows[i])
		if row == nil {
			continue
		}
		m, err := c.read(row)
		switch {
		case err != nil:
			return Import{}, fmt.Errorf("line %d: %w", i+1, err)
		case m.A == m.B:
			alone++
		default:
			all = append(all, m)
		}
	}
	if all == nil {
		return Import{}, errors.New("no row has two different people")
	}
	return Import{contactScene(all), skippedText(map[string]int{"rows with one person twice": alone})}, nil
}

// contactScene joins the rows of a pair that follow each other into one contact.
func contactScene(rows []people.Meeting) scenario.Scenario {
	s := scenario.New()
	s.World.DT, s.World.Rate, s.Notes = contactSeconds, day/60, "An imported contact list. Drag a parcel from one person to another."
	slices.SortStableFunc(rows, func(a, b people.Meeting) int { return cmp.Compare(a.From, b.From) })
	// Seconds since 1970 would put the first contact beyond any run.
	shift := 0.0
	if rows[0].Until > 100*day {
		shift = float64(day * math.Floor(rows[0].From/day))
		s.Notes += fmt.Sprintf("\nTimes count from midnight before the first contact: the file's less %.0f s.", shift)
	}
	latest, known := map[[2]string]int{}, map[string]bool{}
	for _, m := range rows {
		pair := [2]string{min(m.A, m.B), max(m.A, m.B)}
		m.From, m.Until = m.From-shift, m.Until-shift
		if k, found := latest[pair]; found && s.Contacts[k].Until >= m.From {
			s.Contacts[k].Until = m.Until
			continue
		}
		latest[pair], s.Contacts = len(s.Contacts), append(s.Contacts, m)
		for _, id := range [...]string{m.A, m.B} {
			if !known[id] {
				known[id], s.People = true, append(s.People, people.Person{ID: id})
			}
		}
	}
	return s
}
