package schema

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// ToUTF8 reads text in the encodings that editors save: UTF-8 or UTF-16, with or
// without a byte-order mark, and otherwise Windows-1252.
func ToUTF8(file []byte) []byte {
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
