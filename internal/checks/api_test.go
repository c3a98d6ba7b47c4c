package checks

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/doc"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// unstable is the phrase with which a doc comment takes a name out of the promise
// that a program written against a release keeps working.
const unstable = "not part of the stable API"

const apiHeader = `# The stable Go API. A released line is never removed or changed; "make docs" adds new ones.
# Names whose doc comment says that they are ` + unstable + ` are left out.
`

// api collects a line for each stable name.
type api struct {
	t        *testing.T
	lines    []string
	excluded map[types.Object]bool
	pkg      *types.Package // being read
}

func TestTheStableAPIOnlyGrows(t *testing.T) {
	const file = "../../docs/api.txt"
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	listed := slices.DeleteFunc(strings.Split(strings.ReplaceAll(string(text), "\r", ""), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
	current := readAPI(t)
	for _, line := range listed {
		if !slices.Contains(current, line) {
			t.Errorf("removed or changed, which breaks programs that use it: %s", line)
		}
	}
	if *update && !t.Failed() {
		if err := os.WriteFile(file, []byte(apiHeader+strings.Join(current, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range current {
		if !slices.Contains(listed, line) {
			t.Errorf("new; unexport it, or run `make docs` to promise it for ever: %s", line)
		}
	}
}

func readAPI(t *testing.T) []string {
	const format = "{{.ImportPath}}\t{{.Export}}\t{{.Name}}\t{{.Dir}}\t{{join .GoFiles \" \"}}"
	exports, fset := map[string]string{}, token.NewFileSet()
	compiled := importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	a := &api{t: t, excluded: map[types.Object]bool{}}
	// Packages come after those that they import.
	for line := range strings.Lines(goTool(t, "", "list", "-export", "-deps", "-f", format, "./...")) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if len(fields) < 5 {
			continue // a note about a download
		}
		path, name, dir := fields[0], fields[2], fields[3]
		if exports[path] = fields[1]; !strings.HasPrefix(path, module) || name == "main" || isInternal(path) {
			continue
		}
		var files []*ast.File
		for _, file := range strings.Fields(fields[4]) {
			parsed, err := parser.ParseFile(fset, filepath.Join(dir, file), nil, parser.ParseComments)
			if files = append(files, parsed); err != nil {
				t.Fatal(err)
			}
		}
		docs, err := doc.NewFromFiles(fset, files, path)
		if err == nil {
			a.pkg, err = compiled.Import(path)
		}
		if err != nil {
			t.Fatal(err)
		}
		a.addPackage(docs)
	}
	slices.Sort(a.lines)
	return a.lines
}

func isInternal(path string) bool { return strings.Contains(path+"/", "/internal/") }

// stable also insists on a doc comment.
func (a *api) stable(name, comment string) bool {
	if comment == "" {
		a.t.Errorf("%s has no doc comment in %s", name, a.pkg.Path())
	}
	return !isUnstable(comment)
}

func isUnstable(comment string) bool {
	return strings.Contains(strings.Join(strings.Fields(comment), " "), unstable)
}

// commentOn returns that above a struct's field.
func commentOn(docs *doc.Type, name string) (comment string) {
	ast.Inspect(docs.Decl, func(node ast.Node) bool {
		if field, ok := node.(*ast.Field); ok {
			named := slices.ContainsFunc(field.Names, func(id *ast.Ident) bool { return id.Name == name })
			if named || field.Names == nil && types.ExprString(field.Type) == name {
				comment = field.Doc.Text()
			}
		}
		return true
	})
	return comment
}

func (a *api) add(name, what string) {
	a.lines = append(a.lines, strings.TrimPrefix(a.pkg.Path(), module+"/")+"."+name+" "+what)
}

func (a *api) addPackage(docs *doc.Package) {
	if !a.stable("the package", docs.Doc) {
		return
	}
	for _, t := range docs.Types {
		a.excluded[a.pkg.Scope().Lookup(t.Name)] = !a.stable(t.Name, t.Doc)
	}
	values, funcs := slices.Concat(docs.Consts, docs.Vars), docs.Funcs
	for _, t := range docs.Types {
		if object := a.pkg.Scope().Lookup(t.Name); !a.excluded[object] {
			values, funcs = slices.Concat(values, t.Consts, t.Vars), slices.Concat(funcs, t.Funcs)
			a.addType(object, t)
		}
	}
	for _, f := range funcs {
		if a.stable(f.Name, f.Doc) {
			a.add(f.Name, a.describe(a.pkg.Scope().Lookup(f.Name).Type()))
		}
	}
	for _, group := range values {
		for _, name := range group.Names {
			if ast.IsExported(name) && a.stable(name, group.Doc) {
				a.addValue(a.pkg.Scope().Lookup(name))
			}
		}
	}
}

// addValue leaves out the value of a plain number, since a limit may be raised.
func (a *api) addValue(object types.Object) {
	c, isConstant := object.(*types.Const)
	_, isNamed := object.Type().(*types.Named)
	switch what := a.describe(object.Type()); {
	case !isConstant:
		a.add(object.Name(), "var "+what)
	case isNamed || c.Val().Kind() == constant.String:
		a.add(object.Name(), "const "+what+" = "+c.Val().ExactString())
	default:
		a.add(object.Name(), "const "+what)
	}
}

func (a *api) addType(object types.Object, docs *doc.Type) {
	name, what := object.Name(), "type"
	if named, ok := object.Type().(*types.Named); ok {
		what += a.parameters(named.TypeParams())
	}
	switch under := object.Type().Underlying().(type) {
	case *types.Struct:
		a.add(name, what+" struct")
		for field := range under.Fields() {
			if field.Exported() && !isUnstable(commentOn(docs, field.Name())) {
				a.add(name+"."+field.Name(), map[bool]string{false: "field ", true: "embedded "}[field.Embedded()]+a.describe(field.Type()))
			}
		}
	case *types.Interface:
		// One that others can implement cannot gain a method, so its line counts them.
		count := fmt.Sprintf(" of %d methods", under.NumMethods())
		for method := range under.Methods() {
			if method.Exported() {
				a.add(name+"."+method.Name(), a.describe(method.Type()))
			} else {
				count = ""
			}
		}
		a.add(name, what+" interface"+count)
	default:
		a.add(name, what+" "+a.describe(under))
	}
	for _, m := range docs.Methods {
		if a.stable(name+"."+m.Name, m.Doc) {
			method, _, _ := types.LookupFieldOrMethod(object.Type(), true, a.pkg, m.Name)
			a.add(name+"."+m.Name, "("+m.Recv+") "+a.describe(method.Type()))
		}
	}
}

func (a *api) parameters(list *types.TypeParamList) (text string) {
	for p := range list.TypeParams() {
		text += "[" + p.String() + " " + a.describe(p.Constraint()) + "]"
	}
	return text
}

// describe writes a type without the names of parameters, which are free to
// change. It fails the test if that type is not itself stable.
func (a *api) describe(t types.Type) string {
	switch t := t.(type) {
	case *types.Pointer:
		return "*" + a.describe(t.Elem())
	case *types.Slice:
		return "[]" + a.describe(t.Elem())
	case *types.Signature:
		in, out := a.describeAll(t.Params()), a.describeAll(t.Results())
		if last := len(in) - 1; t.Variadic() {
			in[last] = "..." + in[last][2:]
		}
		return strings.TrimSuffix(fmt.Sprintf("func%s(%s) (%s)", a.parameters(t.TypeParams()), strings.Join(in, ", "), strings.Join(out, ", ")), " ()")
	case *types.Named:
		for argument := range t.TypeArgs().Types() {
			a.describe(argument)
		}
		if o := t.Obj(); o.Pkg() != nil && (a.excluded[o] || !o.Exported() || isInternal(o.Pkg().Path())) {
			a.t.Errorf("the stable API of %s uses %s, which is not stable", a.pkg.Path(), t)
		}
	}
	return types.TypeString(t, (*types.Package).Name)
}

func (a *api) describeAll(list *types.Tuple) (all []string) {
	for v := range list.Variables() {
		all = append(all, a.describe(v.Type()))
	}
	return all
}
