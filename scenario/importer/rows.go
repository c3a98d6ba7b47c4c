package importer

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/motionyard/motionyard/internal/schema"
)

// Limits on a table.
const (
	maxPreamble = 100  // lines of titles before its header or first row
	maxColumns  = 1000 // further ones are not looked at
)

// lines yields each line of a text with its number, whichever way they end.
func lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for number, rest := 1, text; rest != ""; number++ {
			end := 0
			for end < len(rest) && rest[end] != '\n' && rest[end] != '\r' {
				end++
			}
			if end > 0 && !yield(number, rest[:end]) {
				return
			}
			rest = strings.TrimPrefix(strings.TrimPrefix(rest[end:], "\r"), "\n")
		}
	}
}

// separatorOf returns the usual one that parts a line into at least so many cells, or else a space.
func separatorOf(line string, least int) byte {
	for _, separator := range []byte("\t;|,") {
		if len(split(nil, line, separator)) >= least {
			return separator
		}
	}
	return ' '
}

// split appends the cells of a line, which may be in quotes. A space stands for any run of blanks.
func split(cells []string, line string, separator byte) []string {
	if separator == ' ' {
		line = strings.TrimSpace(strings.ReplaceAll(line, "\t", " "))
	}
	for start, quoted, i := 0, false, 0; i <= len(line) && len(cells) < maxColumns; i++ {
		if i < len(line) && (quoted || line[i] != separator) {
			quoted = quoted != (line[i] == '"')
			continue
		}
		if i > start || separator != ' ' {
			cells = append(cells, unquote(line[start:i]))
		}
		start = i + 1
	}
	return cells
}

func unquote(cell string) string {
	cell = strings.TrimSpace(cell)
	if last := len(cell) - 1; last > 0 && cell[0] == cell[last] && (cell[0] == '"' || cell[0] == '\'') {
		return strings.TrimSpace(strings.ReplaceAll(cell[1:last], `""`, `"`))
	}
	return cell
}

// isBlank reports whether a line is a comment, or has nothing but separators and rules.
func isBlank(line string) bool {
	line = strings.TrimLeft(line, " \t;,|\"\u00a0\x1a")
	for _, failed := range [...]string{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"} { // a spreadsheet's cells
		if strings.HasPrefix(line, failed) {
			return false
		}
	}
	return strings.Trim(line, "-:=| ") == "" || line[0] == '#' || line[0] == '%'
}

// column returns the index of the cell that bears the first of some names that
// any does, or -1. Letter case, punctuation and a unit in brackets do not count.
func column(header []string, names ...string) int {
	plain := make([]string, len(header))
	for i, cell := range header {
		cell, _, _ = strings.Cut(strings.ReplaceAll(strings.ToLower(cell), "[", "("), "(")
		plain[i] = strings.Join(strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(" _-.#%", r) }), "")
	}
	for _, name := range names {
		if i := slices.Index(plain, name); i >= 0 {
			return i
		}
	}
	return -1
}

// cellAt returns the empty string for a column that a row lacks.
func cellAt(row []string, i int) string {
	if i < 0 || i >= len(row) {
		return ""
	}
	return row[i]
}

// decimal reads a finite number with a decimal point or comma.
func decimal(cell string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return n, err == nil && !math.IsNaN(n) && !math.IsInf(n, 0) && !strings.ContainsAny(cell, "xX_")
}

func isNumber(cell string) bool {
	_, ok := decimal(cell)
	return ok
}

// seconds reads a time as a number, or as a date with the time of day.
func seconds(cell string) (float64, error) {
	n, ok := decimal(cell)
	if whole, fraction, _ := strings.Cut(cell, ","); ok && len(fraction) == 3 && len(whole) <= 3 && whole != "0" {
		return 0, fmt.Errorf("the time %s may have a decimal comma or a thousands separator; write %s.%s or %[2]s%[3]s", cell, whole, fraction)
	}
	if !ok {
		n, ok = secondsSince1970(cell)
	}
	if !ok && strings.Contains(cell, ":") {
		n, ok = secondsSinceMidnight(cell)
	}
	if date, _, _ := strings.Cut(cell, " "); !ok && strings.Count(date, "/") == 2 {
		return 0, fmt.Errorf("the day and the month of %q cannot be told apart; write it as 2010-08-05 14:23:59", schema.Shorten(cell))
	}
	if !ok || n < 0 {
		return 0, fmt.Errorf("expected a time in seconds from 0 or as 2010-08-05 14:23:59, found %q", schema.Shorten(cell))
	}
	if n >= 1e11 {
		return 0, fmt.Errorf("the time %s is too late for seconds; if it is in milliseconds, divide it by 1000", schema.Shorten(cell))
	}
	return n, nil
}
