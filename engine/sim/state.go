package sim

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/fnv"
	"math"
	"slices"
	"sync"

	"github.com/motionyard/motionyard/geom"
)

// State saves, restores or hashes the values passed through it. A system lists
// its state once, so the three cannot disagree.
type State struct {
	mode    stateMode
	data    []byte
	damaged bool
	spill   func(block []byte) (empty []byte) // takes what has been written
	inner   *State                            // see Nested
}

type stateMode int

const (
	saving stateMode = iota
	restoring
	hashing
)

// blockSize is the bytes that are written before they are passed on.
const blockSize = 1 << 18

// scratch holds lists of blocks, so that a keyframe leaves no garbage for the collector to chase.
var scratch = sync.Pool{New: func() any { return &[][]byte{nil} }}

// Save returns the values that list passes. The bytes are for the same build of
// the program, not for files.
func Save(list func(*State)) []byte {
	kept := scratch.Get().(*[][]byte)
	blocks, full := *kept, 0
	s := State{mode: saving, data: blocks[0][:0], spill: func(block []byte) []byte {
		blocks[full] = block
		if full++; full == len(blocks) {
			blocks = append(blocks, make([]byte, blockSize))
		}
		return blocks[full][:0]
	}}
	list(&s)
	blocks[full] = s.data
	saved := bytes.Join(blocks[:full+1], nil)
	*kept = blocks
	scratch.Put(kept)
	return saved
}

// Restore overwrites the values that list passes with those that Save returned.
func Restore(saved []byte, list func(*State)) error {
	s := State{mode: restoring, data: saved}
	list(&s)
	if s.damaged || len(s.data) > 0 {
		return errors.New("the snapshot is damaged")
	}
	return nil
}

// Hash returns the 64-bit FNV-1a digest of the values that list passes.
func Hash(list func(*State)) uint64 {
	digest := fnv.New64a()
	s := State{mode: hashing, spill: func(block []byte) []byte {
		digest.Write(block)
		return block[:0]
	}}
	list(&s)
	digest.Write(s.data)
	return digest.Sum64()
}

// Hashing is true when work counters, and all else that cannot affect the run,
// must be left out.
func (s *State) Hashing() bool { return s.mode == hashing }

// Restoring is true when values are being overwritten, so that whatever is
// derived from them must be made again.
func (s *State) Restoring() bool { return s.mode == restoring }

// extend returns some more bytes to fill in, at the end of the data.
func (s *State) extend(count int) []byte {
	s.reserve(count)
	s.data = s.data[:len(s.data)+count]
	return s.data[len(s.data)-count:]
}

// reserve leaves the rare case to makeRoom, and so is small enough to be inlined.
func (s *State) reserve(count int) {
	if cap(s.data)-len(s.data) < count {
		s.makeRoom(count)
	}
}

func (s *State) makeRoom(count int) {
	if s.spill != nil && cap(s.data) >= blockSize {
		s.data = s.spill(s.data)
	}
	s.data = slices.Grow(s.data, count)
}

// Bits passes one 64-bit word.
func (s *State) Bits(word *uint64) {
	switch {
	case s.mode != restoring:
		binary.LittleEndian.PutUint64(s.extend(8), *word)
	case len(s.data) < 8:
		*word, s.damaged = 0, true
	default:
		*word, s.data = binary.LittleEndian.Uint64(s.data), s.data[8:]
	}
}

// Float passes numbers. Zero and negative zero hash alike, as files hold both as 0.
func (s *State) Float(values ...*float64) {
	if s.mode == restoring {
		for _, v := range values {
			var word uint64
			s.Bits(&word)
			*v = math.Float64frombits(word)
		}
		return
	}
	words := s.extend(8 * len(values))
	for i, v := range values {
		word := math.Float64bits(*v)
		if s.mode == hashing && *v == 0 {
			word = 0
		}
		binary.LittleEndian.PutUint64(words[8*i:], word)
	}
}

// Vec2 passes vectors.
func (s *State) Vec2(values ...*geom.Vec2) {
	for _, v := range values {
		s.Float(&v.X, &v.Y)
	}
}

// Vec3 passes vectors.
func (s *State) Vec3(values ...*geom.Vec3) {
	for _, v := range values {
		s.Float(&v.X, &v.Y, &v.Z)
	}
}

// Quat passes a rotation.
func (s *State) Quat(q *geom.Quat) { s.Float(&q.W, &q.X, &q.Y, &q.Z) }

// Int passes whole numbers.
func (s *State) Int(values ...*int) {
	for _, v := range values {
		*v = s.Whole(*v)
	}
}

// Whole passes one by value, and returns it or the one restored. Small ones make small snapshots.
func (s *State) Whole(n int) int {
	switch s.mode {
	case saving:
		s.reserve(binary.MaxVarintLen64)
		s.data = s.data[:putVarint(s.data[:cap(s.data)], len(s.data), n)]
	case hashing:
		binary.LittleEndian.PutUint64(s.extend(8), uint64(n))
	case restoring:
		restored, size := binary.Varint(s.data)
		n, s.data, s.damaged = int(restored), s.data[max(size, 0):], s.damaged || size <= 0
	}
	return n
}

// putVarint is binary.PutVarint at a place, and small enough to be inlined. It returns the next place.
func putVarint(data []byte, at, n int) int {
	zigzag := uint64(n<<1 ^ n>>63)
	for ; zigzag >= 0x80; at++ {
		data[at] = byte(zigzag) | 0x80
		zigzag >>= 7
	}
	data[at] = byte(zigzag)
	return at + 1
}

// Wholes passes the numbers of a slice, as Whole would one by one, but not its length.
// It saves them several times as fast.
func Wholes[T ~int | ~uint16](s *State, values []T) {
	if s.mode != saving {
		for i, v := range values {
			if restored := T(s.Whole(int(v))); s.mode == restoring {
				values[i] = restored
			}
		}
		return
	}
	s.reserve(binary.MaxVarintLen64 * len(values))
	data, at := s.data[:cap(s.data)], len(s.data)
	for _, v := range values {
		at = putVarint(data, at, int(v))
	}
	s.data = s.data[:at]
}

// Bool passes up to 64 flags.
func (s *State) Bool(values ...*bool) {
	var word uint64
	for i, v := range values {
		if *v {
			word |= 1 << i
		}
	}
	if word = uint64(s.Whole(int(word))); s.mode != restoring {
		return
	}
	for i, v := range values {
		*v = word>>i&1 != 0
	}
}

// Text passes strings.
func (s *State) Text(values ...*string) {
	for _, v := range values {
		length := s.Count(len(*v))
		if s.mode == restoring {
			*v, s.data = string(s.data[:length]), s.data[length:]
		} else {
			copy(s.extend(length), *v)
		}
	}
}

// Nested saves or hashes, as Text would, what Save returns for list. Text restores it.
func (s *State) Nested(list func(*State)) {
	if s.inner == nil {
		s.inner = &State{mode: saving}
	}
	s.inner.data = s.inner.data[:0]
	list(s.inner)
	copy(s.extend(s.Count(len(s.inner.data))), s.inner.data)
}

// Count passes a length, and never restores one that the data cannot hold.
func (s *State) Count(n int) int {
	n = s.Whole(n)
	if s.mode == restoring && (n < 0 || n > len(s.data)) {
		s.damaged = true
		return 0
	}
	return n
}

// List passes the length of a list, then each of its items through item.
func List[T any](s *State, list *[]T, item func(*T)) {
	for i := range Length(s, list) {
		item(&(*list)[i])
	}
}

// Length passes that of a list, and returns it. Restoring makes a new list of that length.
func Length[T any](s *State, list *[]T) int {
	if s.mode != restoring {
		return s.Whole(len(*list))
	}
	*list = make([]T, s.Count(0))
	return len(*list)
}
