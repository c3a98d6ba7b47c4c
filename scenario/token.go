package scenario

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math/bits"
	"slices"
	"strings"
)

// A token has letters and digits only, since chat programs take - and _ for
// markup. In base 62 it holds:
//
//	4 digits   how many digits follow
//	then, in blocks of up to 8 bytes:
//	1 byte     tokenFormat
//	...        the payload
//	4 bytes    the CRC-32 of the bytes before it
//
// The length tells the token from whatever was added after it.
const (
	tokenFormat  = 1
	digits       = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	lengthDigits = 4
	// maxTokenDigits keeps a link within the 2 MB that Chromium accepts.
	maxTokenDigits = 2_000_000
)

// blockDigits gives the digits needed for a block of 0 to 8 bytes.
var blockDigits = []int{0, 2, 3, 5, 6, 7, 9, 10, 11}

var errAltered = errors.New("the link was altered on its way; ask for it again")

func seal(payload []byte) (string, error) {
	data := append([]byte{tokenFormat}, payload...)
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	var body []byte
	for block := range slices.Chunk(data, 8) {
		var n uint64
		for _, b := range block {
			n = n<<8 | uint64(b)
		}
		body = appendDigits(body, n, blockDigits[len(block)])
	}
	if len(body) > maxTokenDigits {
		return "", fmt.Errorf("the link would be over the limit of %d characters; share the file instead", maxTokenDigits)
	}
	return string(appendDigits(nil, uint64(len(body)), lengthDigits)) + string(body), nil
}

func unseal(text string) ([]byte, error) {
	header, text := takeDigits(text, lengthDigits)
	length, _ := parseDigits(header)
	if length > maxTokenDigits {
		return nil, fmt.Errorf("the link was altered on its way, or is over the limit of %d characters", maxTokenDigits)
	}
	body, rest := takeDigits(text, int(length))
	if len(header) < lengthDigits || len(body) < int(length) {
		return nil, errors.New("the link is cut short or altered; copy all of it, or ask for it again")
	}
	if rest != "" && strings.IndexByte(digits, rest[0]) >= 0 {
		return nil, errAltered
	}
	var data []byte
	for block := range slices.Chunk(body, blockDigits[8]) {
		size := slices.Index(blockDigits, len(block))
		n, fits := parseDigits(block)
		if size < 0 || !fits || bits.Len64(n) > 8*size {
			return nil, errAltered
		}
		data = append(data, binary.BigEndian.AppendUint64(nil, n)[8-size:]...)
	}
	end := len(data) - crc32.Size
	if end < 1 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return nil, errAltered
	}
	if data[0] != tokenFormat {
		return nil, errors.New("the link is from a newer Motionyard; please update this one")
	}
	return data[1:end], nil
}

// takeDigits returns up to count digits, passing over the line breaks, hyphens
// and quotation marks of a wrapped link. It stops at another URL parameter.
func takeDigits(text string, count int) (taken []byte, rest string) {
	for ; text != "" && len(taken) < count && text[0] != '?' && text[0] != '&'; text = text[1:] {
		if strings.IndexByte(digits, text[0]) >= 0 {
			taken = append(taken, text[0])
		}
	}
	return taken, text
}

func appendDigits(out []byte, n uint64, count int) []byte {
	start := len(out)
	for range count {
		out, n = append(out, digits[n%62]), n/62
	}
	slices.Reverse(out[start:])
	return out
}

func parseDigits(block []byte) (n uint64, fits bool) {
	for _, c := range block {
		high, low := bits.Mul64(n, 62)
		var carry uint64
		if n, carry = bits.Add64(low, uint64(strings.IndexByte(digits, c)), 0); high != 0 || carry != 0 {
			return 0, false
		}
	}
	return n, true
}
