// Package checks tests rules that hold for the module as a whole.
package checks

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/motionyard/motionyard"

// layers is the table in docs/architecture.md. A package imports only from
// earlier rows.
var layers = [][]string{
	{"geom", "internal/floats", "internal/lists", "internal/limits"},
	{"internal/schema", "internal/spatial", "internal/heap", "internal/relink", "internal/seeded"},
	{"planner/search", "planner/nav", "planner/assign", "planner/grid", "planner/formula", "engine/sim"},
	{"engine/collide", "internal/outlines"},
	{"engine/internal/kit"},
	{"engine/chase", "engine/bodies", "engine/formation", "engine/traffic", "engine/people"},
	{"engine/people/courier"},
	{"engine"},
	{"scenario", "render"},
	{"scenario/gallery", "scenario/importer", "experiment", "internal/raster"},
	{"internal/player", "internal/server", "wasm/dom"},
	{"wasm", "internal/cli"},
	{"", "bench", "internal/relink/cmd", "internal/checks", "internal/e2e", "internal/stress"},
}

func layerOf(importPath string) int {
	name := strings.TrimPrefix(strings.TrimPrefix(importPath, module), "/")
	return slices.IndexFunc(layers, func(row []string) bool { return slices.Contains(row, name) })
}

// goTool runs the go command at the module's root.
func goTool(t *testing.T, env string, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = "../..", append(os.Environ(), strings.Fields(env)...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func TestPackagesImportOnlyFromEarlierRows(t *testing.T) {
	for _, env := range []string{"", "bench", "internal/relink/cmd", "GOOS=js GOARCH=wasm"} {
		for line := range strings.Lines(goTool(t, env, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
			names := strings.Fields(line)
			if !strings.HasPrefix(line, module) {
				continue // a note about a download
			}
			if layerOf(names[0]) < 0 {
				t.Errorf("%s is in no row", names[0])
			}
			for _, imported := range names[1:] {
				if strings.HasPrefix(imported, module) && layerOf(imported) >= layerOf(names[0]) {
					t.Errorf("%s imports %s", names[0], imported)
				}
			}
		}
	}
}

func TestTheBrowserBuildStaysLight(t *testing.T) {
	imports := strings.Fields(goTool(t, "GOOS=js GOARCH=wasm", "list", "-deps", "./wasm"))
	for _, heavy := range []string{"net/http", "encoding/json", "encoding/xml", "regexp", "golang.org/x/image/font"} {
		if slices.Contains(imports, heavy) {
			t.Errorf("the page imports %s", heavy)
		}
	}
}

var simulation = []string{"./geom", "./internal/spatial", "./internal/schema", "./planner/...", "./engine/...", "./scenario/...", "./experiment"}

func TestTheSimulationHasNoFusedMultiplyAdd(t *testing.T) {
	fused := regexp.MustCompile(`(?m)^.*\tFN?M(ADD|SUB)[DS]\t.*$`)
	assembly := func(packages ...string) string {
		return goTool(t, "GOOS=linux GOARCH=arm64 CGO_ENABLED=0", append([]string{"build", "-gcflags=-S"}, packages...)...)
	}
	// Drawing is free to fuse, which shows that this check can fail.
	if !fused.MatchString(assembly("./render")) {
		t.Fatal("the pattern finds no fused instruction even where there are some")
	}
	for _, instruction := range fused.FindAllString(assembly(simulation...), -1) {
		t.Errorf("write float64(a*b)+c at%s", instruction)
	}
}

func TestTheSimulationUsesOnlyPortableFunctions(t *testing.T) {
	unportable := regexp.MustCompile(`\bmath\.(A?(Sin|Cos|Tan|sin|cos|tan)\w*|Exp\w*|Log\w*|Pow|Hypot|Cbrt|FMA)\(|\t"math/rand|\t"time"`)
	files := goTool(t, "", append([]string{"list", "-f", `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`}, simulation...)...)
	for file := range strings.Lines(files) {
		source, err := os.ReadFile(strings.TrimSpace(file))
		if err != nil {
			t.Fatal(err)
		}
		if found := unportable.Find(source); found != nil {
			t.Errorf("%s uses %s", strings.TrimSpace(file), found)
		}
	}
}
