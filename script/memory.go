package script

import (
	"encoding/binary"
	"math"
	"math/big"

	"go.starlark.net/starlark"
)

// Memory is all that an agent keeps from one call to the next: a dict of plain data, as bytes that are the
// same on every platform. It is empty for an empty dict.
type Memory string

// Each value is one of these and then its contents. A length is a varint.
const (
	noneTag byte = iota
	falseTag
	trueTag
	intTag
	largeTag // its digits, as text
	floatTag
	vecTag
	textTag
	listTag
	tupleTag
	setTag
	dictTag
)

// commit fails on what cannot be kept.
func (m *Machine) commit(d *starlark.Dict) Memory {
	if d.Len() == 0 {
		if m.blank = d; m.censuses[d] != nil {
			m.blank = nil // it has been large
		}
		return ""
	}
	w := writer{m: m, bytes: m.buffer[:0]}
	w.length(dictTag, d.Len())
	for key, value := range d.Entries() {
		w.key = key
		w.value(key, 0)
		w.value(value, 0)
	}
	if m.buffer = w.bytes; string(w.bytes) == string(m.call.Memory) {
		return m.call.Memory
	}
	return Memory(w.bytes)
}

type writer struct {
	m     *Machine
	bytes []byte
	key   Value // of the memory's entry that is being written
}

func (w *writer) length(tag byte, n int) {
	w.bytes = binary.AppendUvarint(append(w.bytes, tag), uint64(n))
}

func (w *writer) text(tag byte, text string) {
	w.length(tag, len(text))
	w.bytes = append(w.bytes, text[:min(len(text), MaxMemory)]...)
}

func (w *writer) floats(tag byte, numbers ...float64) {
	w.bytes = append(w.bytes, tag)
	for _, n := range numbers {
		if math.IsNaN(n) {
			w.m.Fail("There is a NaN in memory[%s]. That comes of a sum without an answer, such as inf - inf.", show(w.key))
		}
		w.bytes = binary.LittleEndian.AppendUint64(w.bytes, math.Float64bits(n))
	}
}

func (w *writer) value(value Value, depth int) {
	if w.m.Spend(1); depth > maxNesting {
		w.m.Fail("What is in memory[%s] holds itself, or has lists within lists over 100 deep.", show(w.key))
	}
	switch v := value.(type) {
	case starlark.NoneType:
		w.bytes = append(w.bytes, noneTag)
	case starlark.Bool:
		if w.bytes = append(w.bytes, falseTag); v {
			w.bytes[len(w.bytes)-1] = trueTag
		}
	case starlark.Int:
		if n, fits := v.Int64(); fits {
			w.bytes = binary.AppendVarint(append(w.bytes, intTag), n)
		} else {
			w.text(largeTag, v.String())
		}
	case starlark.Float:
		w.floats(floatTag, float64(v))
	case *vec:
		w.floats(vecTag, v.X, v.Y)
	case starlark.String:
		w.text(textTag, string(v))
	case *starlark.List:
		w.length(listTag, v.Len())
	case starlark.Tuple:
		w.length(tupleTag, v.Len())
	case *starlark.Set:
		w.length(setTag, v.Len())
	case *starlark.Dict:
		w.length(dictTag, v.Len())
	case *Object:
		w.m.Fail("There is %s in memory[%s], which cannot be kept. Keep a part of it, such as its .id or .at.", kindOf(v), show(w.key))
	default:
		w.m.Fail("There is %s in memory[%s]. Only numbers, text, vecs, and lists, tuples, sets and dicts of those can be kept.", kindOf(v), show(w.key))
	}
	if len(w.bytes) > MaxMemory {
		w.m.Fail("The memory has grown over its limit of 100,000 bytes, at memory[%s]. Take out what is no longer needed.", show(w.key))
	}
	eachHeld(value, func(held Value) { w.value(held, depth+1) })
}

// recall returns a dict that shares nothing with any other.
func (m *Machine) recall(memory Memory) (d *starlark.Dict) {
	if memory != "" {
		return (&reader{m, memory}).value().(*starlark.Dict)
	}
	if d, m.blank = m.blank, nil; d == nil {
		d = new(starlark.Dict)
	}
	return d
}

// Recall returns what a memory holds under a key, frozen, or else an empty dict.
func (m *Machine) Recall(memory Memory, key string) Value {
	v := Value(new(starlark.Dict))
	if r := (reader{m, memory}); memory != "" {
		r.take(1)
		for range r.length() {
			if found := r.value(); found.Type() == "string" && found == Text(key) {
				v = r.value()
				break
			}
			r.skip()
		}
	}
	v.Freeze()
	return v
}

// reader trusts its bytes. They are our own, and a panic only fails the call.
type reader struct {
	m    *Machine
	rest Memory
}

func (r *reader) take(n int) (taken string) {
	taken, r.rest = string(r.rest[:n]), r.rest[n:]
	return taken
}

func (r *reader) head() []byte { return []byte(r.rest[:min(len(r.rest), binary.MaxVarintLen64)]) }

func (r *reader) length() int {
	n, size := binary.Uvarint(r.head())
	r.take(size)
	return int(min(n, MaxMemory))
}

func (r *reader) float() float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64([]byte(r.take(8))))
}

// skip passes a value without paying, so that what one agent keeps to itself cannot affect another.
func (r *reader) skip() {
	switch tag := r.take(1)[0]; tag {
	case intTag:
		r.length()
	case floatTag, vecTag:
		r.take(8 * int(1+tag-floatTag))
	case largeTag, textTag:
		r.take(r.length())
	case listTag, tupleTag, setTag, dictTag:
		for range r.length() {
			if r.skip(); tag == dictTag {
				r.skip()
			}
		}
	}
}

func (r *reader) value() Value {
	r.m.Spend(1)
	switch tag := r.take(1)[0]; tag {
	case noneTag:
		return None
	case falseTag, trueTag:
		return starlark.Bool(tag == trueTag)
	case intTag:
		n, size := binary.Varint(r.head())
		r.take(size)
		return starlark.MakeInt64(n)
	case largeTag:
		n, _ := new(big.Int).SetString(r.take(r.length()), 10)
		return starlark.MakeBigInt(n)
	case floatTag:
		return Number(r.float())
	case vecTag:
		return r.m.vec(r.float(), r.float())
	case textTag:
		return Text(r.take(r.length()))
	case listTag:
		return starlark.NewList(r.items())
	case tupleTag:
		return r.items()
	case setTag:
		return r.m.newSet(r.items())
	}
	d := r.m.newDict()
	for range r.length() {
		r.m.put(d, r.value(), r.value())
	}
	return d
}

func (r *reader) items() starlark.Tuple {
	items := make(starlark.Tuple, r.length())
	for i := range items {
		items[i] = r.value()
	}
	return items
}
