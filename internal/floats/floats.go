// Package floats has min and max without the handling of NaN, which costs a call in
// WebAssembly, and a conversion that is the same on every platform.
package floats

// Lesser returns b unless a is below it.
func Lesser(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// Greater returns b unless a is above it.
func Greater(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

// Index returns the whole part of a number, kept from 0 to count-1. It clamps before it converts:
// converting a float that is out of range gives different integers on different platforms.
func Index(at float64, count int) int {
	if at >= float64(count) {
		return count - 1
	}
	if at > 0 {
		return int(at)
	}
	return 0
}
