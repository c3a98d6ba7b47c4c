package schema

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// LineOf returns the line of a JSON text that an error is about, from 1, or 0 if
// that is not known. For a field that is absent it is the line of what should hold it.
func LineOf(data []byte, err error) int {
	var line int
	if _, scanErr := fmt.Sscanf(err.Error(), "line %d,", &line); scanErr == nil {
		return line
	}
	var field *fieldError
	if !errors.As(err, &field) {
		return 0
	}
	s := scanner{data: data}
	for step := range strings.FieldsFuncSeq(field.path, func(r rune) bool { return r == '.' || r == '[' || r == ']' }) {
		inner := s
		if !inner.enter(step) {
			break
		}
		s = inner
	}
	s.peek()
	return bytes.Count(data[:s.at], []byte("\n")) + 1
}

// enter moves to the member of a name, or the item of an index, in the value that opens here.
func (s *scanner) enter(step string) bool {
	found, count := errors.New("found"), -1
	visit := func(name string) error {
		if strings.EqualFold(name, step) {
			return found
		}
		return s.skip()
	}
	switch s.peek() {
	case '{':
		return errors.Is(s.members(visit), found)
	case '[':
		return errors.Is(s.items(']', func() error { count++; return visit(strconv.Itoa(count)) }), found)
	}
	return false
}
