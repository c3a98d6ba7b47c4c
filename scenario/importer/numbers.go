package importer

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/motionyard/motionyard/internal/pattern"
)

// decimal reads a finite number with a decimal point or comma.
func decimal(cell string) (float64, bool) {
	if cell != "" && cell[0] >= utf8.RuneSelf {
		cell = strings.Replace(norm.NFKC.String(cell), "−", "-", 1) // as an East Asian keyboard or a word processor types it
	}
	// Most cells that are no number fail here, without the cost of an error.
	if cell == "" || !strings.ContainsRune("0123456789+-.,", rune(cell[0])) || strings.ContainsAny(cell, "xX_:/ ") {
		return 0, false
	}
	n, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return n, err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
}

func isNumber(cell string) bool {
	_, ok := decimal(cell)
	return ok
}

var thousands = pattern.Lazy(`^[1-9]\d{0,2}(?:([.,' \x{a0}\x{202f}’])\d{3})+([.,]\d+)?$`)

// grouped reads a number whose thousands are marked, such as 1,240 or 1.728.000,5, and returns the mark.
func grouped(cell string) (n float64, mark string, ok bool) {
	const shortest, longest = len("1,000"), 40
	if len(cell) < shortest || len(cell) > longest || strings.IndexFunc(cell[:4], func(r rune) bool { return r < '0' || r > '9' }) < 1 {
		return 0, "", false
	}
	parts := thousands().FindStringSubmatch(cell)
	if parts == nil || parts[2] != "" && parts[2][:1] == parts[1] {
		return 0, "", false
	}
	// Of two different marks, the last is the decimal one.
	mark = string([]rune(strings.TrimLeft(cell, "0123456789"))[0])
	n, ok = decimal(strings.ReplaceAll(cell, mark, ""))
	return n, mark, ok
}

// degrees reads a latitude or longitude, which may have the letter of its hemisphere: plus or minus.
func degrees(cell, plus, minus string) (float64, bool) {
	cell = strings.ToUpper(cell)
	n, ok := decimal(strings.Trim(cell, " °"+plus+minus))
	if strings.HasPrefix(cell, minus) || strings.HasSuffix(cell, minus) {
		return -math.Abs(n), ok
	}
	return n, ok
}
