// Package relink rewrites the WebAssembly that Go links, to make it faster without
// changing what it computes.
//
// So that a goroutine can resume anywhere, Go turns every jump into a trip round
// one loop and through one jump table, which hides a function's loops from the
// browser's compiler. Relinking gives functions real branches and loops, and
// keeps a table only for the places where a goroutine does resume. It also
// shortens Go's idioms.
//
// The runtime finds lines, stack maps and deferred calls by return address. No
// pass may change or share one, nor change the memory that the module starts with.
package relink

import (
	"fmt"
	"go/version"
	"slices"
	"strings"
)

// releases are those of Go whose code is known to survive relinking. Any release
// may change the patterns that the passes rely on, so .ci/run tests each of these.
var releases = []string{"go1.26", "go1.27"}

// Supports tells whether Module knows the output of a toolchain, named as by
// `go env GOVERSION`.
func Supports(toolchain string) bool {
	name, _, _ := strings.Cut(toolchain, " ") // a vendor's remarks may follow
	return slices.Contains(releases, version.Lang(name))
}

// Releases names what Supports accepts, for a message.
func Releases() string { return strings.Join(releases, " or ") }

// Module rewrites a module built for GOOS=js without -ldflags=-s, since it finds
// the runtime's functions by name. A function of an unexpected shape stays as it is.
func Module(wasm []byte) ([]byte, error) { return rewrite(wasm, false) }

// ModuleWithNames is Module, but keeps the names that a profiler shows.
func ModuleWithNames(wasm []byte) ([]byte, error) { return rewrite(wasm, true) }

func rewrite(wasm []byte, named bool) (relinked []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			relinked, err = nil, fmt.Errorf("relinking the WebAssembly: %v", cause)
		}
	}()
	m := readModule(wasm)
	moves, calls := newMovers(m), newCalls(m)
	for i, body := range m.bodies {
		f, ok := m.lift(body)
		if !ok {
			continue
		}
		f.rewrite(shorten)
		f.rewrite(moves.replace)
		if parts, ok := f.nest(); ok {
			f.delayOffsets()
			f.forward()
			calls.shorten(f)
			m.bodies[i] = f.lower(parts)
		}
	}
	if named {
		m.sections = append(m.sections, m.nameSection)
	}
	return m.bytes(), nil
}
