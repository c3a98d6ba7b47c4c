//go:build js

package dom

import "syscall/js"

// Timer calls a function after a delay, each time that it is started.
type Timer struct {
	milliseconds int
	ring         js.Func
	id           js.Value // undefined unless it is running
}

// NewTimer returns one that is stopped.
func NewTimer(milliseconds int, ring func()) *Timer {
	t := &Timer{milliseconds: milliseconds}
	t.ring = Callback(func() {
		t.id = js.Undefined()
		ring()
	})
	return t
}

// Start leaves one that is running alone.
func (t *Timer) Start() {
	if t.id.IsUndefined() {
		t.id = Window().Call("setTimeout", t.ring, t.milliseconds)
	}
}

// Stop keeps it from ringing.
func (t *Timer) Stop() {
	if !t.id.IsUndefined() {
		Window().Call("clearTimeout", t.id)
		t.id = js.Undefined()
	}
}
