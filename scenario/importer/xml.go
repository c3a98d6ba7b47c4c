package importer

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/motionyard/motionyard/internal/schema"
)

const maxAttributes = 1000 // of one tag

// xmlReader walks the tags of an XML file. encoding/xml does more than these
// formats need, and would add to every visitor's download.
type xmlReader struct {
	text []byte
	at   int
	open []string // the elements that enclose the current tag
	err  error

	// The current tag. An empty element gives an opening and then a closing one.
	name       string // in small letters, without a namespace prefix
	closing    bool
	empty      bool
	attributes [][2][]byte
	before     string // the text since the last tag
}

// isXML leaves out a link that was saved in a shortcut or between angle brackets.
func isXML(text []byte) bool {
	text = bytes.TrimSpace(text)
	return bytes.HasPrefix(text, []byte("<")) && !bytes.HasPrefix(text, []byte("<http")) && !bytes.Contains(text[:min(len(text), 300)], []byte("<plist"))
}

// readXML picks the format by the outermost element.
func readXML(text []byte) (Import, error) {
	x := &xmlReader{text: text}
	switch x.next(); {
	case x.err != nil:
		return Import{}, x.err
	case x.name == "osm":
		return readOSM(x)
	case x.name == "gpx":
		return readGPX(x)
	case x.name == "osmchange":
		return Import{}, x.errorf("this is a list of changes to OpenStreetMap, not a map; export the area itself")
	case x.name == "html":
		return Import{}, x.errorf("this is a web page, not a map; the download may have failed")
	}
	return Import{}, x.errorf("expected <osm> or <gpx>, found <%s>", schema.Shorten(x.name))
}

func (x *xmlReader) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", bytes.Count(x.text[:x.at], []byte("\n"))+1, fmt.Sprintf(format, args...))
}

func (x *xmlReader) fail(format string, args ...any) bool {
	if x.err == nil {
		x.err = x.errorf(format, args...)
	}
	return false
}

func (x *xmlReader) cutOff() bool {
	if x.at = len(x.text); len(x.open) == 0 {
		return x.fail("the file ends before its first element; is it cut off?")
	}
	return x.fail("the file ends before </%s>; is it cut off?", schema.Shorten(x.open[0]))
}

// skipPast moves beyond the next occurrence of some text.
func (x *xmlReader) skipPast(end string) bool {
	i := bytes.Index(x.text[x.at:], []byte(end))
	if i < 0 {
		return x.cutOff()
	}
	x.at += i + len(end)
	return true
}

// next moves to the next tag, and reports whether the outermost element goes on.
func (x *xmlReader) next() bool {
	if x.err != nil {
		return false
	}
	if x.empty {
		x.empty, x.closing, x.before = false, true, ""
		return x.close()
	}
	var before []byte
	for start := x.at; x.skipPast("<"); start = x.at {
		before = append(before, bytes.TrimLeft(x.text[start:x.at-1], " \t\r\n")...)
		switch rest := x.text[x.at:]; {
		case bytes.HasPrefix(rest, []byte("!--")):
			x.skipPast("-->")
		case bytes.HasPrefix(rest, []byte("![CDATA[")):
			if inside := x.at + len("![CDATA["); x.skipPast("]]>") {
				before = append(before, strings.ReplaceAll(string(x.text[inside:x.at-len("]]>")]), "&", "&amp;")...)
			}
		case bytes.HasPrefix(rest, []byte("?")), bytes.HasPrefix(rest, []byte("!")):
			x.skipPast(">")
		default:
			x.before = string(before)
			return x.tag()
		}
	}
	return false
}

func (x *xmlReader) close() bool {
	if len(x.open) == 0 || x.open[len(x.open)-1] != x.name {
		return x.fail("</%s> closes an element that is not open", schema.Shorten(x.name))
	}
	x.open = x.open[:len(x.open)-1]
	return len(x.open) > 0
}

// word reads a name, after any blanks.
func (x *xmlReader) word() []byte {
	for x.at < len(x.text) && x.text[x.at] <= ' ' {
		x.at++
	}
	start := x.at
	for x.at < len(x.text) && x.text[x.at] > ' ' && strings.IndexByte(`<>/="'`, x.text[x.at]) < 0 {
		x.at++
	}
	return x.text[start:x.at]
}

func (x *xmlReader) take(c byte) bool {
	if x.at == len(x.text) || x.text[x.at] != c {
		return false
	}
	x.at++
	return true
}

func (x *xmlReader) tag() bool {
	x.closing, x.attributes = x.take('/'), x.attributes[:0]
	name := x.word()
	x.name = strings.ToLower(string(name[bytes.IndexByte(name, ':')+1:]))
	for key := x.word(); len(key) > 0; key = x.word() {
		x.word()
		equals := x.take('=')
		if x.word(); !equals || !x.take('"') && !x.take('\'') {
			return x.malformed()
		}
		start := x.at
		if !x.skipPast(string(x.text[start-1 : start])) {
			return false
		}
		if x.attributes = append(x.attributes, [2][]byte{key, x.text[start : x.at-1]}); len(x.attributes) > maxAttributes {
			return x.fail("<%s> is over the limit of %d attributes", schema.Shorten(x.name), maxAttributes)
		}
	}
	if x.empty = x.take('/'); !x.take('>') {
		return x.malformed()
	}
	if x.closing {
		return x.close()
	}
	if x.open = append(x.open, x.name); len(x.open) > schema.MaxNesting {
		return x.fail("nested over the limit of %d levels deep", schema.MaxNesting)
	}
	return true
}

func (x *xmlReader) malformed() bool {
	if bytes.IndexByte(x.text[x.at:], '>') < 0 {
		return x.cutOff()
	}
	return x.fail(`the tag <%s> is malformed; expected name="value" or its end`, schema.Shorten(x.name))
}

var entities = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">", "&quot;", `"`, "&apos;", "'", "&#39;", "'")

// content returns the text of the element that the current tag closes.
func (x *xmlReader) content() string { return entities.Replace(strings.TrimSpace(x.before)) }

// attribute returns one of the current tag's, or the empty string.
func (x *xmlReader) attribute(name string) string {
	for _, a := range x.attributes {
		if strings.EqualFold(string(a[0]), name) {
			return entities.Replace(string(a[1]))
		}
	}
	return ""
}

func (x *xmlReader) number(name string) float64 {
	n, ok := decimal(strings.TrimSpace(x.attribute(name)))
	if !ok {
		x.fail("<%s> needs a number for %s, not %q", x.name, name, schema.Shorten(x.attribute(name)))
	}
	return n
}

func (x *xmlReader) whole(name string) int64 {
	n, err := strconv.ParseInt(x.attribute(name), 10, 64)
	if err != nil {
		x.fail("<%s> needs a whole number for %s, not %q", x.name, name, schema.Shorten(x.attribute(name)))
	}
	return n
}
