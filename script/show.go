package script

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/hbollon/go-edlib"
	"go.starlark.net/starlark"
)

// How many characters of a value a message and a debugger show.
const briefly, wholly = 60, 300

func shorten(text string) string { return plainLine(text, briefly) }

// show writes a value for a message. It costs nothing, since it stops early in a large one.
func show(v Value) string { return showUpTo(v, briefly) }

// showWhole also gives the fields of an agent.
func showWhole(v Value) string {
	o, is := v.(*Object)
	if !is {
		return showUpTo(v, wholly)
	}
	var fields []string
	for _, name := range []string{"id", "to", "time", "at", "gap", "speed", "heading"} {
		if member := o.class.member(name); member != nil && member.get != nil {
			fields = append(fields, name+"="+show(member.get(o.m, o.self)))
		}
	}
	return o.Type() + "(" + strings.Join(fields, ", ") + ")"
}

func showUpTo(v Value, longest int) string {
	s := shower{longest: longest}
	s.write(v)
	return plainLine(s.String(), longest)
}

type shower struct {
	strings.Builder
	longest int
}

func (s *shower) write(value Value) {
	switch v := value.(type) {
	case starlark.Float:
		s.WriteString(figure(float64(v)))
	case *vec:
		s.WriteString("vec(" + figure(v.X) + ", " + figure(v.Y) + ")")
	case starlark.String:
		s.WriteString(v[:min(len(v), 4*s.longest)].String())
	case *starlark.List:
		s.each(v, "[", "]")
	case starlark.Tuple:
		s.each(v, "(", ")")
	case *starlark.Set:
		s.each(v, "set([", "])")
	case *starlark.Dict:
		s.each(v, "{", "}")
	default:
		s.WriteString(v.String())
	}
}

func (s *shower) each(v starlark.Sequence, opening, closing string) {
	s.WriteString(opening)
	separator := ""
	next := func(item Value, before string) bool {
		if s.Len() > 4*s.longest {
			return false
		}
		s.WriteString(before)
		s.write(item)
		separator = ", "
		return true
	}
	if d, is := v.(*starlark.Dict); is {
		d.Entries()(func(key, value Value) bool { return next(key, separator) && next(value, ": ") })
	} else {
		starlark.Elements(v)(func(item Value) bool { return next(item, separator) })
	}
	s.WriteString(closing)
}

// figure keeps six digits, and looks like a float.
func figure(n float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 6, 64), 64)
	return strings.TrimPrefix(starlark.Float(rounded).String(), "+")
}

// describe names a value that was wrong.
func describe(v Value) string {
	at, isVec := v.(*vec)
	switch n, isNumber := AsNumber(v); {
	case isNumber && math.IsNaN(n), isVec && (math.IsNaN(at.X) || math.IsNaN(at.Y)):
		return "a NaN, which comes of a sum without an answer, such as inf - inf"
	case strings.Contains(v.Type(), "function"):
		return "a function. To call one, put brackets after its name"
	}
	return show(v)
}

func kindOf(v Value) string { return kindNamed(v.Type()) }

// kindNamed puts the name of one of Starlark's types into a beginner's words.
func kindNamed(name string) string {
	switch name {
	case "NoneType":
		return "None"
	case "string":
		return "text"
	case "int", "float":
		return "a number"
	case "bool":
		return "True or False"
	case "builtin_function_or_method":
		return "a function"
	}
	return "a " + name
}

func capital(sentence string) string {
	for i, c := range sentence {
		return string(unicode.ToUpper(c)) + sentence[i+len(string(c)):]
	}
	return ""
}

// nearest returns the known word that was probably meant, or "".
func nearest(word string, known []string) (best string) {
	word = strings.ToLower(shorten(word))
	fewest := 1 + max(1, len(word)/3)
	for _, candidate := range known {
		edits := edlib.OSADamerauLevenshteinDistance(word, strings.ToLower(shorten(candidate)))
		if edits < fewest && (edits == 0 || len(word) > 2) {
			best, fewest = candidate, edits
		}
	}
	return best
}
