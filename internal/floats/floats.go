// Package floats has min and max without the handling of NaN, which costs a call in WebAssembly.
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
