package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/motionyard/motionyard/host/manual"
	"github.com/motionyard/motionyard/host/relink"
	"github.com/motionyard/motionyard/host/staged"
)

// Build makes the site from the module's sources, with the Go toolchain on the PATH, and with npm
// if that is there too. What they make is cached by the hash of all that goes into it. A note goes to
// log when the WebAssembly has to be compiled, whenever it is not relinked, and whenever CodeMirror is missing.
// The end of ctx stops both tools, and leaves none of their files behind.
func Build(ctx context.Context, sources fs.FS, log io.Writer) (Site, error) {
	ctx, stop := context.WithCancel(ctx)
	var bundling sync.WaitGroup
	defer bundling.Wait()
	defer stop()
	var editor []byte
	var whyPlain error
	bundling.Go(func() { editor, whyPlain = editorBundle(ctx, sources) })

	made, err := program(ctx, sources, log)
	if err != nil {
		return nil, err
	}
	bundling.Wait()
	if whyPlain != nil && ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if whyPlain != nil {
		_, _ = fmt.Fprintf(log, "Code is edited in a plain text area, since %v.\n", whyPlain)
	}
	made[editorFile], made[packedEditor] = editor, packGzip(editor)
	web, err := fs.Sub(sources, "web")
	if err != nil {
		return nil, err
	}
	site, err := assemble(web, made)
	if err != nil {
		return nil, err
	}
	pages, err := manual.Pages(sources, policy)
	if err != nil {
		return nil, fmt.Errorf("making the manual: %w", err)
	}
	maps.Copy(site, pages)
	return site, nil
}

// program returns the packed WebAssembly and its loader.
func program(ctx context.Context, sources fs.FS, log io.Writer) (Site, error) {
	code, err := Read(sources)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(code, func(name string, _ []byte) bool {
		return strings.HasPrefix(name, "web/") || slices.Contains(editorSources, name) || manual.IsOwn(name) ||
			strings.HasSuffix(name, "_test.go") || strings.Contains(name, "/testdata/")
	})
	toolchain, err := goCommand(ctx, "", "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	version, root, _ := strings.Cut(strings.TrimSpace(toolchain), "\n")
	// The loader must come from the toolchain that compiles.
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(root), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, fmt.Errorf("this Go installation lacks its WebAssembly support: %w", err)
	}

	version = strings.TrimSpace(version)
	relinked := relink.Supports(version)
	if !relinked {
		_, _ = fmt.Fprintf(log, "This Motionyard cannot optimise the output of %s, so the page will simulate about 1.5 times slower; "+
			"for full speed use %s.\n", version, relink.Releases())
	}
	cached := cacheFile(Site{"code": []byte(code.digest()), "go": []byte(version), "cold": []byte(strings.Join(coldPackages, " "))}.digest() + ".wasm.gz")
	packed, err := os.ReadFile(cached)
	if err == nil {
		_, err = unpacked(wasmFile, packed) // a damaged one fails its checksum
	}
	if err != nil {
		_, _ = fmt.Fprintln(log, "Compiling the page; later starts will skip this.")
		wasm, err := compile(ctx, code, relinked)
		if err != nil {
			return nil, err
		}
		packed = relink.Pack(relink.Split(wasm))
		store(cached, packed)
	}
	return Site{wasmFile: packed, "wasm_exec.js": loader}, nil
}

// coldPackages have none of the inner loops of stepping or drawing. Compiling them without inlining takes 0.15 MB off a first visit.
var coldPackages = []string{
	"./wasm/dom", "./wasm/document", "./wasm/ui/...", "./wasm/worker/...", "./scenario/...", "./experiment", "./course/...", "archive/zip",
	"./wasm/wire", "./internal/schema", "./internal/sheet", "encoding/csv", "encoding/json", "encoding/xml", "reflect",
	"regexp/...", "time", "os", "fmt", "text/...", "golang.org/x/text/...", "github.com/hbollon/...", "rsc.io/...",
	"go.starlark.net/syntax", "go.starlark.net/resolve", "go.starlark.net/internal/...", "math/big", "log", "github.com/yuin/...",
	"./engine", "./engine/pathlab", "bufio", "bytes", "strings", "strconv", "unicode", "unique", "io", "io/fs", "path", "net/url",
	"syscall", "internal/bisect", "internal/godebug", "internal/poll", "internal/reflectlite", "encoding/base64", "image/gif",
}

func compile(ctx context.Context, code Site, relinked bool) ([]byte, error) {
	const output = "motionyard.wasm"
	folder, err := os.MkdirTemp("", "motionyard-build-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if err := code.write(folder); err != nil {
		return nil, err
	}
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-w", "-o", output}
	for _, pattern := range coldPackages {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	if _, err := goCommand(ctx, folder, append(args, "./wasm")...); err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(filepath.Join(folder, output))
	if err != nil || !relinked {
		return wasm, err
	}
	return relink.Module(wasm)
}

func goCommand(ctx context.Context, folder string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = folder
	// Asked first, go waits for the compilers that it has started.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = time.Second
	// GOFLAGS may hold flags for native builds, such as -race.
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-mod=readonly")
	if folder != "" {
		cmd.Env = append(cmd.Env, "GOTMPDIR="+folder) // an interrupted go does not remove its own files
	}
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("this binary compiles its page with Go, which is not on the PATH; " +
			"install Go from https://go.dev/dl/, or use a binary from `make dist`, which needs none")
	}
	if err != nil {
		return "", fmt.Errorf("compiling the page: go %s: %w\n%s", args[0], err, strings.TrimSpace(complaints.String()))
	}
	return string(out), nil
}

// cacheFile returns where a file is cached, or "" if the user has no cache folder.
func cacheFile(name string) string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "motionyard", name)
}

// store caches content if it can; failing costs only making it again.
func store(file string, content []byte) {
	if file != "" && os.MkdirAll(filepath.Dir(file), 0o755) == nil {
		_ = staged.WriteFile(file, content)
	}
}
