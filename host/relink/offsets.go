package relink

import (
	"math"
	"slices"
)

// Go works out the address of a float in a struct as a sum of its own, often long before
// the access, and keeps it in a local. Each such sum takes one of the processor's few
// registers. As an offset in the access it costs nothing.

// nilPage is the size of the memory that holds nothing. A smaller number is no address,
// so the other part of the sum is one, and adding the two in 32 bits cannot wrap round.
const nilPage = 4096

// web is the writes and reads of a local that belong together: each read may see any of the writes.
type web struct {
	parent    *web
	offset    int64 // what all the writes add last: 0 before the first, and mixed if they differ
	addresses int   // reads that are used as one
	others    int
}

const mixed = -1

func (w *web) root() *web {
	for w.parent != nil {
		if w.parent.parent != nil {
			w.parent = w.parent.parent
		}
		w = w.parent
	}
	return w
}

func (w *web) join(other *web) {
	if w, other = w.root(), other.root(); w == other {
		return
	}
	if w.offset == 0 {
		w.offset = other.offset
	} else if other.offset != 0 && other.offset != w.offset {
		w.offset = mixed
	}
	w.addresses, w.others, other.parent = w.addresses+other.addresses, w.others+other.others, w
}

// gains tells whether adding at the reads takes no more sums than adding at the writes.
func (w *web) gains() bool { return w.offset > 0 && w.addresses > 0 && w.others <= 1 }

// offsetAtEnd returns the small number that some code ends by adding, or mixed.
func offsetAtEnd(code []instruction) int64 {
	if endsWith(code, opI64Const, opI64Add) {
		if offset := code[len(code)-2].arg; offset > 0 && offset < nilPage {
			return offset
		}
	}
	return mixed
}

// webs returns, by segment and instruction, that of each read and write of a local.
func (f *function) webs() [][]*web {
	live := f.liveAtTops()
	atTop, of := make([][mostLocals]*web, len(f.segments)), make([][]*web, len(f.segments))
	for i := range f.segments {
		for local := range live[i].all {
			atTop[i][local] = &web{}
		}
	}
	for i, s := range f.segments {
		current, depth := atTop[i], 0
		of[i] = make([]*web, len(s.code))
		for k, in := range s.code {
			switch {
			case in.opens():
				depth++
			case in.op == opEnd:
				depth--
			case in.op == opJump || in.op == opJumpIf:
				for local := range live[in.arg].all {
					atTop[in.arg][local].join(current[local])
				}
			case in.op == opSet || in.op == opTee:
				written := &web{offset: offsetAtEnd(s.code[:k])}
				if earlier := current[in.arg]; depth > 0 && earlier != nil { // this write may be passed by
					written.join(earlier)
				}
				current[in.arg], of[i][k] = written, written
			case in.op == opGet:
				of[i][k] = current[in.arg]
			}
			if in.op != opGet && in.op != opTee {
				continue
			}
			if read := of[i][k].root(); s.code[k+1].op == opWrap {
				read.addresses++
			} else {
				read.others++
			}
		}
	}
	// A local that is read before any write holds 0.
	for i, s := range f.segments {
		for local := range live[i].all {
			if s.resumes {
				atTop[i][local].root().offset = mixed
			}
		}
	}
	return of
}

// delayOffsets moves the offsets that are added to a local from its writes to its reads, where push folds them into the accesses.
func (f *function) delayOffsets() {
	for i, webs := range f.webs() {
		s := &f.segments[i]
		out := make([]instruction, 0, len(s.code))
		for k, in := range s.code {
			if webs[k] == nil || !webs[k].root().gains() {
				out = append(out, in)
				continue
			}
			if in.op != opGet {
				out = out[:len(out)-2]
			}
			if out = append(out, in); in.op != opSet {
				out = append(out, with(opI64Const, webs[k].root().offset), op(opI64Add))
			}
		}
		s.code = shorten(out)
	}
}

// foldOffset moves a constant that is added to the stack pointer, or a small one that is
// added to any other, from the address that is complete at end into the access.
func foldOffset(out []instruction, end int, access instruction) []instruction {
	switch {
	case end >= 3 && out[end-3] == getStack && endsWith(out[:end], opI32Const, opI32Add):
		if added := out[end-2].arg; added >= 0 && added+access.arg <= math.MaxInt32 {
			access.arg += added
			out = slices.Delete(out, end-2, end)
		}
	case end >= 3 && out[end-1].op == opWrap && offsetAtEnd(out[:end-1]) > 0:
		access.arg += out[end-3].arg
		out = slices.Delete(out, end-3, end-1)
	}
	return append(out, access)
}
