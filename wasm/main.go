//go:build js

// Wasm is the browser's front door. The same program starts twice: in a worker
// it runs the world, and on the page it runs the controls.
package main

import "syscall/js"

func main() {
	// web/main.js and web/worker.js each leave their side of the bargain here.
	shim := js.Global().Get("motionyardShim")
	js.Global().Delete("motionyardShim")
	if js.Global().Get("document").IsUndefined() {
		runWorker(shim)
		return
	}
	startPage(shim)
	select {}
}
