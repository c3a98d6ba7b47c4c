package schema

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
)

// LineOf returns the line of a JSON text that an error is about, from 1, or 0 if
// that is not known. For a field that is absent it is the line of what should hold it.
func LineOf(data []byte, err error) int {
	var syntax *syntaxError
	if errors.As(err, &syntax) {
		return syntax.line
	}
	var field *fieldError
	if !errors.As(err, &field) {
		return 0
	}
	s := scanner{data: data}
	for step := range strings.FieldsFuncSeq(field.path, func(r rune) bool { return r == '.' || r == '[' || r == ']' }) {
		inner := s
		if found, _ := inner.enter(step); !found {
			break
		}
		s = inner
	}
	s.peek()
	return bytes.Count(data[:s.at], []byte("\n")) + 1
}

// HasField reports whether a text is an object with a member of a name, in any letter case.
func HasField(data []byte, name string) bool {
	found, _ := (&scanner{data: data}).enter(name)
	return found
}

// enter moves to the member of a name, or the item of an index, in the value that opens here.
func (s *scanner) enter(step string) (found bool, err error) {
	here, count := errors.New("here"), -1
	visit := func(name []byte) error {
		if strings.EqualFold(string(name), step) {
			return here
		}
		return s.skip()
	}
	switch s.peek() {
	case '{':
		err = s.members(visit)
	case '[':
		err = s.items(']', func() error { count++; return visit([]byte(strconv.Itoa(count))) })
	}
	if errors.Is(err, here) {
		return true, nil
	}
	return false, err
}
