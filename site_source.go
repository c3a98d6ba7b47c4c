//go:build !dist

package main

import (
	"embed"
	"io"

	"github.com/motionyard/motionyard/internal/server"
)

// sources is all that the page is compiled from, so that an installed binary
// needs no checkout. The relinker is there so that a change to it renews the cache.
//
//go:embed go.mod go.sum geom planner engine scenario experiment render wasm web
//go:embed internal/floats internal/heap internal/limits internal/lists internal/schema internal/spatial internal/player internal/relink
var sources embed.FS

func site(log io.Writer) (server.Site, error) { return server.Build(sources, log) }
