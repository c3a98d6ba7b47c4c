//go:build js

package main

import (
	"syscall/js"
	"time"
	"unsafe"

	"github.com/motionyard/motionyard/internal/player"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/render"
	"github.com/motionyard/motionyard/wasm/dom"
)

// worker is a player's host in a Web Worker.
type worker struct {
	shim    js.Value
	started time.Time
	resumed chan struct{}
	resume  js.Func
}

// backupKeys name the parts of a Backup in a message.
var backupKeys = [len(player.Backup{})]string{"scene", "work", "look"}

func runWorker(shim js.Value) {
	w := &worker{shim: shim, started: time.Now(), resumed: make(chan struct{}, 1)}
	w.resume = dom.Callback(func() { w.resumed <- struct{}{} })
	player.Run(w)
}

// Receive blocks the goroutine, which hands the thread back to the event loop.
func (w *worker) Receive(wait bool) (requests []player.Request, open bool) {
	w.shim.Call("rest", wait, w.resume)
	<-w.resumed
	for message := w.shim.Call("take"); message.Truthy(); message = w.shim.Call("take") {
		var request player.Request
		if err := schema.Decode([]byte(message.Get("request").String()), &request); err != nil {
			// The ID is the first field, so it has been read by now.
			w.Reply(player.Reply{ID: request.ID, Error: err.Error()})
			continue
		}
		if file := message.Get("file"); file.Truthy() {
			request.File = dom.CopyOf(file)
		}
		requests = append(requests, request)
	}
	return requests, true
}

func (w *worker) Show(frame render.List, status player.Status) {
	const float32Bytes = 4
	buffer := dom.Bytes(unsafe.Slice((*byte)(unsafe.Pointer(&frame[0])), len(frame)*float32Bytes)).Get("buffer")
	message := map[string]any{"frame": buffer, "status": string(schema.Encode(status))}
	for i, part := range status.Backup {
		if part != nil {
			message[backupKeys[i]] = dom.Bytes(part)
		}
	}
	js.Global().Call("postMessage", message, []any{buffer})
}

func (w *worker) Reply(reply player.Reply) {
	js.Global().Call("postMessage", map[string]any{"reply": string(schema.Encode(reply))})
}

func (w *worker) Now() time.Duration { return time.Since(w.started) }
