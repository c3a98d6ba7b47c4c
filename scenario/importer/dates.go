package importer

import (
	"strconv"
	"strings"
)

const day = 86400 // seconds

// secondsSince1970 reads a time of ISO 8601, or one with a space for the T. Without a zone it is UTC.
func secondsSince1970(text string) (float64, bool) {
	text = strings.TrimSpace(strings.TrimSuffix(strings.ToUpper(text), "UTC"))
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
