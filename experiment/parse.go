package experiment

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/motionyard/motionyard/internal/schema"
)

// ParseValue reads a setting's value as a user types it: JSON, or else a bare
// word such as a brain's name.
func ParseValue(key, text string) any {
	var value any
	if strings.EqualFold(key, "title") || strings.EqualFold(key, "notes") || schema.Decode([]byte(text), &value) != nil {
		return text
	}
	return value
}

// ParseFactor reads KEY=A,B,C. Any item may be a range, as in 1..6 or, with a
// step, 0.5..2/0.25.
func ParseFactor(text string) (Factor, error) {
	key, list, found := strings.Cut(text, "=")
	factor := Factor{Key: strings.TrimSpace(key)}
	if !found || factor.Key == "" {
		return Factor{}, fmt.Errorf("expected KEY=A,B,C, found %q", schema.Shorten(text))
	}
	for _, item := range splitList(list) {
		values, err := expand(item)
		if factor.Values = append(factor.Values, values...); len(factor.Values) > maxCases {
			err = errTooManyValues
		}
		if err != nil {
			return Factor{}, fmt.Errorf("%s: %w", schema.Shorten(factor.Key), err)
		}
	}
	return factor, nil
}

var errTooManyValues = fmt.Errorf("over the limit of %d values", maxCases)

// splitList splits at the commas that are not within JSON's brackets or quotes.
func splitList(list string) (items []string) {
	start, depth, quoted := 0, 0, false
	for i := 0; i < len(list); i++ {
		switch c := list[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case c == ',' && depth == 0:
			items, start = append(items, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return append(items, strings.TrimSpace(list[start:]))
}

// expand returns the values that an item stands for: itself, unless it is a range.
func expand(item string) ([]string, error) {
	if item == "" {
		return nil, errors.New("a value is missing")
	}
	from, rest, ranged := strings.Cut(item, "..")
	low, isNumber := parseNumber(from)
	if !ranged || !isNumber {
		return []string{item}, nil
	}
	to, by, stepped := strings.Cut(rest, "/")
	if !stepped {
		by = "1"
	}
	high, hasEnd := parseNumber(to)
	step, hasStep := parseNumber(by)
	switch {
	case !hasEnd || !hasStep || high < low || step <= 0 || strings.HasPrefix(to, "."):
		return nil, fmt.Errorf("expected a rising range such as 1..6 or 0.5..2/0.25, found %q", schema.Shorten(item))
	case !stepped && (low != math.Floor(low) || high != math.Floor(high)):
		return nil, fmt.Errorf("a range of fractions needs a step, as in %s/0.1", schema.Shorten(item))
	}
	// The slack keeps a rounding error from losing the last value.
	steps := math.Floor((high-low)/step + 1e-9)
	if steps >= maxCases {
		return nil, errTooManyValues
	}
	values, places := make([]string, int(steps)+1), max(decimals(low), decimals(step))
	for i := range values {
		// Rounded to the places typed, 0.1 + 0.2 is the 0.3 that a user would set.
		n, _ := parseNumber(strconv.FormatFloat(low+float64(float64(i)*step), 'f', places, 64))
		values[i] = schema.FormatNumber(n)
	}
	return values, nil
}

func parseNumber(text string) (n float64, finite bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return n, err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
}

func decimals(n float64) int {
	_, fraction, _ := strings.Cut(strconv.FormatFloat(n, 'f', -1, 64), ".")
	return len(fraction)
}

// ParseSeeds reads whole numbers and ranges of them, as in 1..100 or 3,7,20..29.
func ParseSeeds(list string) ([]int64, error) {
	var seeds []int64
	for _, item := range splitList(list) {
		from, to, ranged := strings.Cut(item, "..")
		if !ranged {
			to = from
		}
		low, lowErr := strconv.ParseInt(strings.TrimSpace(from), 10, 64)
		high, highErr := strconv.ParseInt(strings.TrimSpace(to), 10, 64)
		if lowErr != nil || highErr != nil || high < low {
			return nil, fmt.Errorf("expected a whole number or a rising range such as 1..100, found %q", schema.Shorten(item))
		}
		// Unsigned, the difference is right even where it overflows.
		if uint64(high-low) >= uint64(maxRuns-len(seeds)) {
			return nil, fmt.Errorf("over the limit of %d seeds", maxRuns)
		}
		for i := range high - low + 1 {
			seeds = append(seeds, low+i)
		}
	}
	return seeds, nil
}
