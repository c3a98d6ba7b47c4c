package importer

import (
	"strconv"
	"strings"
)

const day = 86400 // seconds

// yearFirst turns a spreadsheet's 25.12.2024 9:00 or 12/25/2024 9:00 AM into 2024-12-25 9:00. With
// dots the day comes first. With slashes, a date that could be read two ways stays as it is.
func yearFirst(text string) string {
	date, clock, _ := strings.Cut(text, " ")
	dotted := strings.Contains(date, ".")
	parts := strings.FieldsFunc(date, func(r rune) bool { return r == '/' || r == '.' })
	if len(parts) != 3 || len(parts[2]) != 4 || len(parts[0]) > 2 {
		return text
	}
	first, _ := strconv.Atoi(parts[0])
	second, _ := strconv.Atoi(parts[1])
	switch {
	case dotted || first > 12 || first == second:
		return parts[2] + "-" + parts[1] + "-" + parts[0] + " " + wholeDay(clock)
	case second > 12:
		return parts[2] + "-" + parts[0] + "-" + parts[1] + " " + wholeDay(clock)
	}
	return text
}

// wholeDay turns 1:30 PM into 13:30.
func wholeDay(clock string) string {
	for half, suffix := range [...]string{"AM", "PM"} {
		rest, found := strings.CutSuffix(clock, suffix)
		hours, minutes, _ := strings.Cut(strings.TrimSpace(rest), ":")
		if hour, err := strconv.Atoi(hours); found && err == nil && hour >= 1 && hour <= 12 {
			return strconv.Itoa(hour%12+12*half) + ":" + minutes
		}
	}
	return clock
}

// secondsSinceMidnight reads a time of day alone: 9:00, 09:00:20 or 9:00 AM.
func secondsSinceMidnight(text string) (float64, bool) {
	return secondsSince1970("1970-01-01 " + wholeDay(strings.ToUpper(text)))
}

// secondsSince1970 reads a time of ISO 8601, one with a space for the T, or one that
// yearFirst can turn into that. Without a zone it is UTC.
func secondsSince1970(text string) (float64, bool) {
	text = yearFirst(strings.TrimSpace(strings.TrimSuffix(strings.ToUpper(text), "UTC")))
	zone := strings.LastIndexAny(text, "Z+-")
	if zone < len("2000-01-01") {
		zone = len(text)
	}
	parts := strings.FieldsFunc(text[:min(zone, 40)], func(r rune) bool { return strings.ContainsRune("-/:T ", r) })
	if len(parts) < 5 || len(parts) > 6 || len(parts[0]) != 4 {
		return 0, false
	}
	var n [5]int
	for i, most := range [...]int{9999, 12, 31, 24, 59} {
		var err error
		if n[i], err = strconv.Atoi(parts[i]); err != nil || n[i] > most || n[i] < 1 && i < 3 {
			return 0, false
		}
	}
	second, ok := decimal(append(parts, "0")[5])
	ahead, zoned := minutesAhead(text[zone:])
	year, month := n[0], n[1]
	// With years that start in March, the leap day comes last.
	if month < 3 {
		year, month = year-1, month+12
	}
	days := 365*year + year/4 - year/100 + year/400 + (153*(month-3)+2)/5 + n[2] - 719469
	return float64(days*day+3600*n[3]+60*(n[4]-ahead)) + second, ok && second < 62 && zoned
}

// minutesAhead reads a zone such as Z, +02 or -03:30.
func minutesAhead(zone string) (int, bool) {
	if zone = strings.ReplaceAll(zone, ":", ""); zone == "" || zone == "Z" {
		return 0, true
	}
	if len(zone) == len("+02") {
		zone += "00"
	}
	n, err := strconv.Atoi(zone)
	return 60*(n/100) + n%100, err == nil && len(zone) == len("+0200")
}
