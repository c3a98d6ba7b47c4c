package relink

import "slices"

// opposite pairs the comparisons of 64-bit integers, and the tests of floats for
// equality. Floats have no opposite of "less", because of NaN.
var opposite = map[uint16]uint16{
	0x51: 0x52, 0x52: 0x51, 0x53: 0x59, 0x59: 0x53, 0x54: 0x5a, 0x5a: 0x54, 0x55: 0x57, 0x57: 0x55, 0x56: 0x58, 0x58: 0x56,
	0x61: 0x62, 0x62: 0x61,
}

// shorten replaces Go's idioms with shorter ones. Most come from its holding
// 32-bit addresses and conditions in 64-bit values.
func shorten(code []instruction) []instruction {
	out := make([]instruction, 0, len(code))
	for _, in := range code {
		out = push(out, in)
	}
	return out
}

func endsWith(code []instruction, ops ...uint16) bool {
	return len(code) >= len(ops) && slices.EqualFunc(code[len(code)-len(ops):], ops, func(in instruction, op uint16) bool { return in.op == op })
}

// push appends an instruction, merged with those before it where that is shorter.
func push(out []instruction, in instruction) []instruction {
	n := len(out)
	if n == 0 {
		return append(out, in)
	}
	last := out[n-1]
	switch {
	case in.op == opWrap && last.op == opExtend:
		return out[:n-1]
	case in.op == opWrap && last.op == opI64Const:
		return append(out[:n-1], with(opI32Const, int64(int32(last.arg))))
	case in.op == opWrap && endsWith(out, opExtend, opI64Const, opI64Add):
		return append(out[:n-3], with(opI32Const, int64(int32(out[n-2].arg))), op(opI32Add))
	case in.op == opI64Eqz && last.op == opExtend:
		return push(out[:n-1], op(opI32Eqz))
	case in.op == opI32Eqz && opposite[last.op] != 0:
		return append(out[:n-1], op(opposite[last.op]))
	case in.op == opI32Eqz && last.op == opI32Eqz && n > 1 && out[n-2].op >= opI32Eqz && out[n-2].op <= 0x66: // of a comparison
		return out[:n-1]
	case (in.op == opIf || in.op == opJumpIf || in.op == opSelect) && endsWith(out, opI32Eqz, opI32Eqz):
		return append(out[:n-2], in)
	case in.op == opGet && last == with(opSet, in.arg):
		return append(out[:n-1], with(opTee, in.arg))
	case in.op == opSet && last == with(opGet, in.arg):
		return out[:n-1]
	case in.op == opTee && (last == with(opGet, in.arg) || last == in):
		return out
	case in.op == opSet && last == with(opTee, in.arg):
		return append(out[:n-1], in)
	case in.loads():
		return foldOffset(out, n, in)
	case in.stores():
		return foldOffset(out, expressionStart(out, n), in)
	}
	return append(out, in)
}

// expressionStart finds where the value begins that is complete at end, if it is
// worked out without any effect. Otherwise it returns -1.
func expressionStart(code []instruction, end int) int {
	for wanted := 1; end > 0; {
		end--
		operands, pure := code[end].operands()
		if !pure {
			break
		}
		if wanted += operands - 1; wanted == 0 {
			return end
		}
	}
	return -1
}
