//go:build js

package main

import (
	"syscall/js"
	"time"

	"github.com/motionyard/motionyard/wasm/dom"
)

// inbox takes the worker's messages in order, on a goroutine that can pause. Building
// the panels of a new scene then takes several short tasks and not one long one.
type inbox struct {
	letters []letter
	since   time.Time // the present task began
}

type letter struct{ worker, message js.Value }

func (p *page) takeIn(l letter) {
	in := &p.inbox
	if in.letters = append(in.letters, l); len(in.letters) > 1 {
		return
	}
	in.since = time.Now()
	go func() {
		for ; len(in.letters) > 0; in.letters = in.letters[1:] {
			if next := in.letters[0]; p.worker.Equal(next.worker) {
				p.receive(next.message)
				p.heardWorker()
			}
		}
	}()
}

// breathe ends the task if it has run for long. Only the inbox's goroutine may call it.
func (in *inbox) breathe() {
	const longTask = 12 * time.Millisecond
	if time.Since(in.since) > longTask {
		dom.Yield()
		in.since = time.Now()
	}
}
