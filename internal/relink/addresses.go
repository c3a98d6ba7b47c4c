package relink

import "slices"

// entryLocal holds the program counter of the function's start.
const entryLocal = 2

// shareEntry writes each return address as the function's entry plus a small
// number. Similar functions then have the same bytes, which compress to little,
// and the browser's compiler adds the two up again.
func (f *function) shareEntry() {
	const i64 = 0x7e
	f.locals = slices.Concat([]byte{f.locals[0] + 1}, f.locals[1:3], []byte{1, i64}, f.locals[3:])
	for i := range f.segments {
		s := &f.segments[i]
		out := make([]instruction, 0, len(s.code))
		for k, in := range s.code {
			if in.op >= opGet && in.op <= opTee && in.arg >= entryLocal {
				in.arg++
			}
			counter, entry := in.arg&0xffff, in.arg&^0xffff
			if in.op == opI64Const && endsWith(out, opI32Sub, opTee, opGlobalSet, opGet) && s.code[k+1].op == opI64Store &&
				entry != 0 && (f.entry == 0 || f.entry == entry) {
				f.entry = entry
				out = append(out, with(opGet, entryLocal), with(opI64Const, counter), op(opI64Add))
			} else {
				out = append(out, in)
			}
		}
		s.code = out
	}
}
