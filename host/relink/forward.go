package relink

import (
	"math/bits"
	"slices"
)

// localSet has a bit for each local. Go uses at most 50.
type localSet uint64

const mostLocals = 64

func (s localSet) all(yield func(local int) bool) {
	for s != 0 && yield(bits.TrailingZeros64(uint64(s))) {
		s &= s - 1
	}
}

func only(local int64) localSet { return 1 << local }

// liveAfter gives, for each instruction, the locals that may be read later before they are set.
func liveAfter(code []instruction, atTop []localSet) (after []localSet, before localSet) {
	after = make([]localSet, len(code))
	var live localSet
	depth := 0
	for i, in := range slices.Backward(code) {
		if in.op == opJump || in.op == opJumpIf {
			live |= atTop[in.arg]
		}
		after[i] = live
		switch {
		case in.op == opEnd:
			depth++
		case in.opens():
			depth--
		case in.op == opGet:
			live |= only(in.arg)
		case (in.op == opSet || in.op == opTee) && depth == 0:
			live &^= only(in.arg)
		}
	}
	return after, live
}

// liveAtTops gives that for the start of each segment.
func (f *function) liveAtTops() []localSet {
	atTop := make([]localSet, len(f.segments))
	for changed := true; changed; {
		changed = false
		for i, s := range slices.Backward(f.segments) {
			_, live := liveAfter(s.code, atTop)
			changed, atTop[i] = changed || live != atTop[i], live
		}
	}
	return atTop
}

// forward leaves out locals that only carry a value to its one use nearby.
func (f *function) forward() {
	atTop := f.liveAtTops()
	for i := range f.segments {
		s := &f.segments[i]
		after, _ := liveAfter(s.code, atTop)
		var out []instruction
		for k, in := range s.code {
			dead := in.arg > stackLocal && in.arg < mostLocals && after[k]&only(in.arg) == 0
			switch {
			case in.op == opTee && dead:
			case in.op == opGet && dead:
				out = sink(out, in)
			default:
				out = push(out, in)
			}
		}
		s.code = out
	}
}

// sink replaces the last read of a local with the expression that it was set to,
// if nothing between reads the local or changes what the expression reads.
func sink(out []instruction, read instruction) []instruction {
	const reach = 40 // instructions
	var changed localSet
	stored := false
	for set := len(out) - 1; set >= max(0, len(out)-reach) && out[set] != read; set-- {
		in := out[set]
		if in == with(opSet, read.arg) {
			start := expressionStart(out, set)
			if start < 0 {
				break
			}
			value := slices.Clone(out[start:set])
			if slices.ContainsFunc(value, func(in instruction) bool {
				return in.loads() && stored || in.op == opGet && changed&only(in.arg) != 0
			}) {
				break
			}
			return append(slices.Delete(out, start, set+1), value...)
		}
		if _, pure := in.operands(); in.stores() {
			stored = true
		} else if in.op == opSet || in.op == opTee && in.arg != read.arg {
			changed |= only(in.arg)
		} else if !pure {
			break
		}
	}
	return push(out, read)
}
