package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/motionyard/motionyard/internal/pattern"
	"github.com/motionyard/motionyard/internal/schema"
)

// role is what a column holds, by the word that says so in a list of columns.
type role string

const (
	roleTime     role = "time" // of a point or a contact, or when a contact starts
	roleDate     role = "date"
	roleEnd      role = "end"
	roleDuration role = "duration"
	rolePerson   role = "person"
	roleState    role = "state" // whether a contact starts or ends at its time
	roleLat      role = "lat"
	roleLon      role = "lon"
	roleSkip     role = "skip"

	// These last only until a table's columns have been judged.
	roleUnknown role = ""
	roleLabel   role = "label" // of a person, or of each point
	roleFrom    role = "from"  // a person, or a time
	roleTo      role = "to"
	roleMetres  role = "metres" // a coordinate that is not on the globe
)

// roles has each one's names in a header, in small letters and without punctuation.
var roles = map[role]struct{ meaning, names string }{
	roleTime: {"the time", "t time timestamp datetime dateandtime ts when clock timeofday contacttime simtime unixtime epoch elapsed elapsedtime " +
		"start starttime timestart tstart begin onset recordedat createdat fixtime gpstime"},
	roleDate:     {"the date", "date day"},
	roleEnd:      {"the end", "end endtime timeend tend until stop stoptime finish terminus"},
	roleDuration: {"the duration", "duration dur contactduration"},
	rolePerson: {"a person", "i j a b u v source target src dst sender receiver recipient ego alter who whom with partner " +
		"username individuallocalidentifier"},
	roleState: {"whether a contact is up or down", ""},
	roleLat:   {"the latitude", "lat latitude locationlat positionlat gpslat gpslatitude"},
	roleLon:   {"the longitude", "lon lng long longitude locationlong positionlong gpslon gpslongitude"},
	roleSkip: {"", "skip ignore ele elevation alt altitude height speed velocity course heading bearing accuracy hdop vdop pdop sat sats " +
		"satellites fix provider battery hr heartrate cadence power temp temperature distance rssi note notes comment desc description"},
	roleLabel:  {"", "track trackid trackname name id label"},
	roleFrom:   {"", "from"},
	roleTo:     {"", "to"},
	roleMetres: {"", "x y easting northing"},
}

var roleByName = func() map[string]role {
	byName := map[string]role{}
	for r, about := range roles {
		for name := range strings.FieldsSeq(about.names) {
			byName[name] = r
		}
	}
	return byName
}()

// personName matches such names as user, Person A, node_id_2, name1 and second student.
var personName = pattern.Lazy(`^(first|second|other|source|target|from|to)?` +
	`((person|user|node|student|pupil|participant|individual|subject|member|host|agent|device|badge|tag|walker|animal)(id|name)?[12abij]?(id|name)?|(id|name|p)[12abij])$`)

// units has the seconds in each, by its word in a list of columns.
var units = map[string]float64{"ms": 0.001, "s": 1, "min": 60, "h": 3600, "days": day}

var unitByName = map[string]string{
	"ms": "ms", "msec": "ms", "millis": "ms", "millisecond": "ms", "milliseconds": "ms",
	"s": "s", "sec": "s", "secs": "s", "second": "s", "seconds": "s",
	"min": "min", "mins": "min", "minute": "min", "minutes": "min",
	"h": "h", "hr": "h", "hrs": "h", "hour": "h", "hours": "h",
	"d": "days", "day": "days", "days": "days",
}

// Ways to read times of day, beside units and orders of dates.
const (
	oneDay  = "oneday"  // the rows are out of order
	nextDay = "nextday" // a night has passed
	halfDay = "pm"      // hours from 1 to 6 are in the afternoon
	asClock = "clock"   // numbers such as 9.05 and 0905 are hours and minutes
)

// column is what a column of a table holds.
type column struct {
	role role
	how  string // a unit, an order of dates, or one of those ways; or a header's unit that is not known
}

func (c column) String() string {
	if c.how == "" {
		return string(c.role)
	}
	return string(c.role) + ":" + c.how
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// columnNamed reads a cell of a header. Letter case and punctuation do not count.
func columnNamed(name string) column {
	name, bracket, _ := strings.Cut(strings.ReplaceAll(name[:min(len(name), longestName)], "[", "("), "(")
	words := slices.DeleteFunc(wordsOf(name), isTimeScale)
	unit := strings.Join(slices.DeleteFunc(wordsOf(bracket), isTimeScale), " ")
	if first, _, _ := strings.Cut(unit, " "); unitByName[first] != "" {
		unit = unitByName[first]
	}
	plain := strings.Join(words, "")
	if r, known := roleByName[plain]; known {
		return column{r, unit}
	} else if personName().MatchString(plain) {
		return column{role: rolePerson}
	} else if unitByName[plain] != "" && len(plain) > 1 {
		return column{roleTime, unitByName[plain]}
	}
	// As in time_ms, TimeMin and "duration in minutes".
	for cut := range plain {
		if named := unitByName[plain[cut:]]; named != "" {
			stem := plain[:cut]
			if r := cmp.Or(roleByName[stem], roleByName[strings.TrimSuffix(stem, "in")]); r.isTime() && len(words) > 1 || stem == "time" || stem == "timestamp" {
				return column{r, named}
			}
		}
	}
	return column{how: unit}
}

func isTimeScale(word string) bool {
	return slices.Contains([]string{"utc", "gmt", "local", "unix", "iso", "in"}, word)
}

func (r role) isTime() bool {
	return r == roleTime || r == roleDate || r == roleEnd || r == roleDuration
}

// columnSaid reads an item of the user's list: a role or any of its names, and after a colon how to read it.
func columnSaid(item string) (column, error) {
	word, how, _ := strings.Cut(strings.ToLower(strings.TrimSpace(item)), ":")
	c := columnNamed(word)
	switch {
	case word == string(roleState):
		c.role = roleState
	case word == "?":
		return c, fmt.Errorf("put what the column is in place of each ?: %s", ColumnWords)
	case len(wordsOf(word)) == 0:
		c.role = roleSkip
	case c.role == roleLabel:
		c.role = rolePerson
	case c.role == roleUnknown || c.role == roleFrom || c.role == roleTo || c.role == roleMetres:
		return c, fmt.Errorf("%q is not something that a column can be; expected %s", schema.Shorten(item), ColumnWords)
	}
	c.how = cmp.Or(unitByName[how], how, c.how)
	if known := units[c.how] > 0 || dateLayouts[c.how] != nil || slices.Contains([]string{oneDay, nextDay, halfDay, asClock}, c.how); how != "" && (!known || !c.role.isTime()) {
		return c, fmt.Errorf("%q is not a way to read a column; a time may have :ms, :s, :min, :h, :days, :dmy, :mdy, :ymd, :clock, :pm, :oneday or :nextday", schema.Shorten(item))
	}
	return c, nil
}

// ColumnWords lists what a user can say that a column is.
const ColumnWords = "time, date, end, duration, person, state, lat, lon or skip"

// width is the most cells in a row of the sample.
func (t *table) width() int {
	return max(len(t.header), len(slices.MaxFunc(t.sample, func(a, b []string) int { return cmp.Compare(len(a), len(b)) })))
}

// takeColumns follows the user's list. Columns beyond it are skipped, and a header's unit still counts.
func (t *table) takeColumns(said []string) error {
	if len(said) > t.width() {
		return fmt.Errorf("%d columns are named, but the table has %d", len(said), t.width())
	}
	t.columns = make([]column, t.width())
	for i := range t.columns {
		c, err := columnSaid(cellAt(said, i))
		if err != nil {
			return err
		}
		if c.role.isTime() {
			c.how = cmp.Or(c.how, columnNamed(cellAt(t.header, i)).how)
		}
		t.columns[i] = c
	}
	return t.checkColumns()
}

// all returns the columns that have a role.
func (t *table) all(r role) (found []int) {
	for i, c := range t.columns {
		if c.role == r {
			found = append(found, i)
		}
	}
	return found
}

// find returns the first column that has a role, or -1.
func (t *table) find(r role) int {
	return slices.IndexFunc(t.columns, func(c column) bool { return c.role == r })
}

// recast gives all columns of one role another.
func (t *table) recast(old, r role) {
	for _, i := range t.all(old) {
		t.columns[i].role = r
	}
}

// checkColumns asks unless the columns make a track or a contact list, and then skips those that are left.
func (t *table) checkColumns() error {
	if t.find(roleTime) < 0 {
		t.recast(roleDate, roleTime)
	}
	for _, r := range []role{roleTime, roleDate, roleEnd, roleDuration, roleState, roleLat, roleLon} {
		if found := t.all(r); len(found) > 1 {
			return t.doubt(found, "both %s and %s could be %s", t.nameOf(found[0]), t.nameOf(found[1]), roles[r].meaning)
		}
	}
	people, lat, lon := t.all(rolePerson), t.find(roleLat), t.find(roleLon)
	isTrack := lat >= 0 || lon >= 0
	switch {
	case isTrack && min(lat, lon) < 0:
		return t.doubt(nil, "a track needs both a latitude and a longitude")
	case isTrack && len(people) > 1:
		return t.doubt(people, "both %s and %s could say whose track a point is on", t.nameOf(people[0]), t.nameOf(people[1]))
	case isTrack:
		t.recast(roleEnd, roleSkip)
		t.recast(roleDuration, roleSkip)
		t.recast(roleState, roleSkip)
	case t.find(roleTime) < 0:
		return t.doubt(nil, "no column is known to be the time, which a contact list needs beside two people")
	case len(people) > 2:
		return t.doubt(people, "%d columns could be people, and a contact is between two", len(people))
	case len(people) < 2:
		return t.doubt(nil, "it is not clear which two columns are the people who meet")
	case t.find(roleEnd) >= 0:
		t.recast(roleDuration, roleSkip)
	}
	t.recast(roleUnknown, roleSkip)
	return nil
}
