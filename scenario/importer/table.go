package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/internal/schema"
)

// table is a contact list or a track, as a spreadsheet or a logger saves it.
type table struct {
	text      string
	separator byte
	header    []string // nil if it has none
	first     int      // the line on which the rows start
}

var timeNames = []string{"t", "time", "timestamp", "seconds", "datetime", "timeutc"}

// isHeader reports whether a row names the columns of a contact list or a track.
func isHeader(row []string) bool {
	if slices.ContainsFunc(row, func(cell string) bool { return cell != "" && cell[0] >= '0' && cell[0] <= '9' || isNumber(cell) }) {
		return false
	}
	a, b := pairColumns(row)
	lat, lon := placeColumns(row)
	return len(row) >= 3 && (column(row, timeNames...) >= 0 || min(a, b) >= 0 || min(column(row, "x"), column(row, "y")) >= 0) || min(lat, lon) >= 0
}

// findTable looks past any titles for a header, or else for the first row of a contact list.
func findTable(text string) (t table, found bool) {
	t.text = text
	for number, line := range lines(text) {
		if number > maxPreamble || found && number > t.first+2 {
			break
		}
		named := strings.TrimLeft(line, "#% ")
		for _, separator := range []byte{separatorOf(named, 3), separatorOf(named, 2)} {
			// A sentence in a title may well have the word time.
			if row := split(nil, named, separator); isHeader(row) && fitsNext(text, number, separator, len(row)) {
				return table{text, separator, row, number + 1}, true
			}
		}
		// A title may start with a year, so a header may still follow what looks like a row.
		if separator := separatorOf(line, 3); !found && !isBlank(line) && startsContacts(split(nil, line, separator)) {
			t.separator, t.first, found = separator, number, true
		}
	}
	return t, found
}

// fitsNext reports whether the first row after a line could be under a header there.
func fitsNext(text string, after int, separator byte, columns int) bool {
	for number, line := range lines(text) {
		if number > after && !isBlank(line) {
			row := split(nil, line, separator)
			return !isHeader(split(nil, line, separatorOf(line, 3))) && (separator != ' ' || len(row) == columns) && len(row) > 1
		}
	}
	return true
}

func startsContacts(row []string) bool {
	_, isDate := secondsSince1970(cellAt(row, 0))
	_, isClock := secondsSinceMidnight(cellAt(row, 0))
	return (isDate || isClock && strings.Contains(row[0], ":") || isNumber(cellAt(row, 0))) && cellAt(row, 1) != "" && cellAt(row, 2) != ""
}

func isTable(text []byte) bool {
	const longestPreamble = 20_000 // bytes
	start := string(text[:min(len(text), longestPreamble)])
	if schema.IsObject(text) || strings.Contains(start, "#s=") {
		return false
	}
	_, found := findTable(start)
	return found
}

func readTable(text []byte) (Import, error) {
	t, _ := findTable(string(text))
	if lat, lon := placeColumns(t.header); min(lat, lon) >= 0 {
		return t.readTracks()
	}
	if min(column(t.header, "x"), column(t.header, "y")) >= 0 {
		return Import{}, fmt.Errorf("line %d: a track needs the columns lat and lon, not x and y", t.first-1)
	}
	return t.readContacts()
}

// rows calls read with each, and puts the line's number before its error. The next call reuses the slice.
func (t table) rows(read func(row []string) error) error {
	var row []string
	for number, line := range lines(t.text) {
		if number < t.first || isBlank(line) {
			continue
		}
		// Files that were joined repeat their header.
		if row = split(row[:0], line, t.separator); slices.Equal(row, t.header) {
			continue
		}
		err := read(row)
		if strings.Count(line, `"`)%2 == 1 {
			err = errors.New("a quotation mark is not closed; a cell must stay on one line")
		} else if t.separator == ',' && t.header != nil && len(row) > len(t.header) && slices.ContainsFunc(row[len(t.header):], isNumber) {
			err = fmt.Errorf("has %d cells, but the header has %d; a number needs a decimal point here, not a comma", len(row), len(t.header))
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	return nil
}
