package schema

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// MaxNesting is how deep lists and objects may lie within each other.
const MaxNesting = 32

// Limits on one text, which bound the memory that reading it takes.
const (
	MaxObjects = 500_000
	maxValues  = 6_000_000
)

// scanner reads JSON as people write it: comments and a trailing comma are
// allowed. The standard decoder allows neither, and its errors name no line.
type scanner struct {
	data  []byte
	at    int
	depth int

	objects, values int // that have been skipped
}

// syntaxError is a mistake at a place in the text.
type syntaxError struct {
	line, column int
	cause        string
}

func (e *syntaxError) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.line, e.column, e.cause)
}

// errorf reports a syntax error at the current place.
func (s *scanner) errorf(format string, args ...any) error {
	before := s.data[:s.at]
	line := bytes.Count(before, []byte("\n")) + 1
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return &syntaxError{line, column, fmt.Sprintf(format, args...)}
}

func (s *scanner) expected(what string) error {
	if s.at == len(s.data) {
		return s.errorf("the text ends where %s should follow; is it cut off?", what)
	}
	found, _ := utf8.DecodeRune(s.data[s.at:])
	if strings.ContainsRune("'‘’“”„", found) {
		return s.errorf(`found %c; text needs straight double quotes (")`, found)
	}
	return s.errorf("expected %s, found %q", what, found)
}

// peek skips blanks and comments, and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for s.at < len(s.data) {
		switch c := s.data[s.at]; {
		case c == ' ' || c == '\n' || c == '\t' || c == '\r':
			s.at++
		case c != '/' && c < utf8.RuneSelf:
			return c
		case s.take("\u00a0"): // the no-break space of text copied from a web page
		case s.take("//"):
			for s.at < len(s.data) && s.data[s.at] != '\n' && s.data[s.at] != '\r' {
				s.at++
			}
		case s.take("/*"):
			_, rest, _ := bytes.Cut(s.data[s.at:], []byte("*/"))
			s.at = len(s.data) - len(rest)
		default:
			return c
		}
	}
	return 0
}

// take moves past word if it comes next.
func (s *scanner) take(word string) bool {
	end := s.at + len(word)
	if end > len(s.data) || string(s.data[s.at:end]) != word {
		return false
	}
	s.at = end
	return true
}

// items calls item for each entry of the list or object that opens here.
func (s *scanner) items(closer byte, item func() error) error {
	if s.depth++; s.depth > MaxNesting {
		return s.errorf("nested over the limit of %d levels deep", MaxNesting)
	}
	for s.at++; s.peek() != closer; {
		if err := item(); err != nil {
			return err
		}
		if next := s.peek(); next == ',' {
			s.at++
		} else if next != closer {
			return s.expected("a comma or " + string(closer))
		}
	}
	s.at++
	s.depth--
	return nil
}

// members calls member with each name of the object that opens here.
func (s *scanner) members(member func(name []byte) error) error {
	return s.items('}', func() error {
		if s.peek() != '"' {
			return s.expected("a field name in double quotes")
		}
		name, err := s.text()
		if err != nil {
			return err
		}
		if s.peek(); !s.take(":") {
			return s.expected("a colon")
		}
		return member(name)
	})
}

// text reads the string that opens here. The caller must not change it.
func (s *scanner) text() ([]byte, error) {
	start := s.at + 1
	for s.at++; s.at < len(s.data) && s.data[s.at] != '"' && s.data[s.at] != '\\' && s.data[s.at] != '\n'; {
		s.at++
	}
	// Without an escape it needs no copy.
	text := s.data[start:s.at:s.at]
	for s.at < len(s.data) && s.data[s.at] != '\n' {
		c := s.data[s.at]
		s.at++
		switch c {
		case '"':
			return text, nil
		case '\\':
			r, ok := s.escape()
			if !ok {
				return nil, s.errorf(`unknown escape; a backslash is written \\`)
			}
			text = utf8.AppendRune(text, r)
		default:
			text = append(text, c)
		}
	}
	return nil, s.expected("a closing double quote")
}

// escape reads what follows a backslash.
func (s *scanner) escape() (rune, bool) {
	const written, meant = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
	for i := range len(written) {
		if s.take(written[i : i+1]) {
			return rune(meant[i]), true
		}
	}
	r, ok := s.codeUnit("u")
	if afterFirst := s.at; ok && utf16.IsSurrogate(r) {
		second, _ := s.codeUnit(`\u`)
		if r = utf16.DecodeRune(r, second); r == utf8.RuneError {
			s.at = afterFirst
		}
	}
	return r, ok
}

func (s *scanner) codeUnit(prefix string) (rune, bool) {
	if !s.take(prefix) || s.at+4 > len(s.data) {
		return 0, false
	}
	unit, err := strconv.ParseUint(string(s.data[s.at:s.at+4]), 16, 16)
	s.at += 4
	return rune(unit), err == nil
}

// number reads the number that starts here, and returns it as written too.
func (s *scanner) number() (value float64, written []byte, err error) {
	end, plain, whole := s.at, true, 0
	for ; end < len(s.data); end++ {
		if c := s.data[end]; c >= '0' && c <= '9' {
			whole = 10*whole + int(c-'0')
		} else if c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E' {
			plain = false
		} else {
			break
		}
	}
	// Most numbers are small and whole.
	if written, value = s.data[s.at:end], float64(whole); !plain || len(written) == 0 || len(written) > 9 {
		value, err = strconv.ParseFloat(string(written), 64)
	}
	switch {
	case err == nil:
		s.at = end
		return value, written, nil
	case errors.Is(err, strconv.ErrRange):
		return 0, nil, s.errorf("the number %s is too large", Shorten(string(written)))
	}
	return 0, nil, s.notAValue()
}

// notAValue names the word that other languages allow where JSON wants a value.
func (s *scanner) notAValue() error {
	word := s.data[s.at:min(len(s.data), s.at+20)]
	if end := bytes.IndexFunc(word, func(r rune) bool { return r|' ' < 'a' || r|' ' > 'z' }); end > 1 {
		return s.errorf("expected a value, found %s; text needs double quotes, and true, false and null are in small letters", word[:end])
	}
	return s.expected("a value")
}

// skip moves past one value, checking its syntax.
func (s *scanner) skip() (err error) {
	c := s.peek()
	if s.values++; s.values > maxValues {
		return s.errorf("over the limit of %d values in one file", maxValues)
	}
	switch {
	case c == '{':
		if s.objects++; s.objects > MaxObjects {
			return s.errorf("over the limit of %d objects in one file", MaxObjects)
		}
		return s.members(func([]byte) error { return s.skip() })
	case c == '[':
		return s.items(']', s.skip)
	case c == '"':
		_, err = s.text()
	case c > '9' && (s.take("true") || s.take("false") || s.take("null")):
	default:
		_, _, err = s.number()
	}
	return err
}

// checkSyntax accepts exactly one JSON value.
func checkSyntax(data []byte) error {
	s := scanner{data: data}
	if err := s.skip(); err != nil {
		return err
	}
	if s.peek(); s.at < len(data) {
		return s.expected("the end of the text")
	}
	return nil
}
