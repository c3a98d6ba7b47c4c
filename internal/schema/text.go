package schema

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// Text returns a file as UTF-8, without the Markdown code fence that text copied
// from a chat or a manual often has. Lines keep their numbers.
func Text(file []byte) []byte {
	const fence = "```"
	file = toUTF8(file)
	trimmed := bytes.TrimSpace(file)
	if !bytes.HasPrefix(trimmed, []byte(fence)) {
		return file
	}
	start := bytes.Index(file, []byte(fence))
	_, body, _ := bytes.Cut(trimmed, []byte("\n"))
	return slices.Concat(file[:start], []byte("\n"), bytes.TrimSuffix(body, []byte(fence)))
}

// IsObject reports whether a text opens a JSON object, after any comments.
func IsObject(text []byte) bool { return (&scanner{data: text}).peek() == '{' }

// toUTF8 reads text in the encodings that editors save: UTF-8 or UTF-16, with or
// without a byte-order mark, and otherwise Windows-1252.
func toUTF8(file []byte) []byte {
	const mark = "\ufeff"
	switch {
	case len(file) < 2:
	case file[0] == 0xff && file[1] == 0xfe, file[0] != 0 && file[1] == 0:
		file = fromUTF16(file, binary.LittleEndian)
	case file[0] == 0xfe && file[1] == 0xff, file[0] == 0 && file[1] != 0:
		file = fromUTF16(file, binary.BigEndian)
	}
	if file = bytes.TrimPrefix(file, []byte(mark)); utf8.Valid(file) {
		return file
	}
	// Windows-1252 is Latin-1 but for the 32 characters from 0x80.
	special := []rune("€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ")
	text := make([]byte, 0, len(file)+len(file)/8)
	for _, c := range file {
		r := rune(c)
		if c >= 0x80 && c < 0xa0 {
			r = special[c-0x80]
		}
		text = utf8.AppendRune(text, r)
	}
	return text
}

func fromUTF16(file []byte, order binary.ByteOrder) []byte {
	units := make([]uint16, len(file)/2)
	for i := range units {
		units[i] = order.Uint16(file[2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}
