package script

import (
	"slices"

	"go.starlark.net/syntax"
)

// A guard is a global that no script can name. It is reached by indexing, which unlike a call allocates nothing:
//
//	x[k]    becomes  $items[x][k]
//	a < b   becomes  a + $<[b]
//	a *= b  becomes  a += $*[b]
//
// In the last two, $<[b] keeps b and returns the guard. Starlark cannot add that to anything, so it asks the guard.
const guardPrefix = "$"

// The guards that are no operator.
const (
	itemsGuard   = "items"   // before an index
	methodsGuard = "methods" // before the name of a method of a list, a dict, a set or text
	sizeGuard    = "size"    // pays for a slice, or for *arguments
	namedGuard   = "named"   // pays for **arguments
	dictGuard    = "dict"    // makes one from a list of pairs
	enterGuard   = "enter"   // begins each function
	loopGuard    = "loop"    // gives a loop's test a position, so that an endless one has a line
	returnGuard  = "return"  // notes the line of a hook's answer
	markGuard    = "mark"    // tells a Trace of a statement
	pluckGuard   = "pluck"   // stands for [item.name for item in items]
)

type rewriter struct {
	survey  *survey
	plain   plainness
	marks   bool
	used    []string
	nodes   int  // so far
	answers bool // the function under way may be a hook
}

func rewrite(file *syntax.File, s *survey, marks bool) {
	r := rewriter{survey: s, plain: newPlainness(s.bindings), marks: marks}
	body := r.block(file.Stmts, true)
	file.Stmts = nil
	// A global is found by its number, and a predeclared name by its hash.
	at := syntax.MakePosition(&file.Path, 1, 1)
	for _, name := range r.used {
		file.Stmts = append(file.Stmts, &syntax.AssignStmt{
			OpPos: at, Op: syntax.EQ,
			LHS: &syntax.Ident{NamePos: at, Name: guardPrefix + guardPrefix + name}, RHS: &syntax.Ident{NamePos: at, Name: guardPrefix + name},
		})
	}
	file.Stmts = append(file.Stmts, body...)
}

func (r *rewriter) guard(name string, e syntax.Expr, at syntax.Position) syntax.Expr {
	if !slices.Contains(r.used, name) {
		r.used = append(r.used, name)
	}
	return &syntax.IndexExpr{X: &syntax.Ident{NamePos: at, Name: guardPrefix + guardPrefix + name}, Lbrack: at, Y: e, Rbrack: at}
}

func whole(n int, at syntax.Position) syntax.Expr {
	return &syntax.Literal{Token: syntax.INT, TokenPos: at, Value: int64(n)}
}

// after returns an expression that first evaluates a guard, which gives None.
func after(guard, e syntax.Expr, at syntax.Position) syntax.Expr {
	return &syntax.BinaryExpr{X: guard, OpPos: at, Op: syntax.OR, Y: e}
}

// mark returns what tells a Trace that a line is next, if there is to be one.
func (r *rewriter) mark(at syntax.Position) []syntax.Stmt {
	if !r.marks {
		return nil
	}
	return []syntax.Stmt{&syntax.ExprStmt{X: r.guard(markGuard, whole(int(at.Line), at), at)}}
}

func (r *rewriter) block(statements []syntax.Stmt, top bool) (out []syntax.Stmt) {
	for _, statement := range statements {
		out = append(out, r.mark(startOf(statement))...)
		r.statement(statement, top)
		out = append(out, statement)
	}
	return out
}

// startOf spares compound statements syntax.Start, which walks all the way to their ends.
func startOf(statement syntax.Stmt) syntax.Position {
	switch s := statement.(type) {
	case *syntax.DefStmt:
		return s.Def
	case *syntax.IfStmt:
		return s.If
	case *syntax.ForStmt:
		return s.For
	case *syntax.WhileStmt:
		return s.While
	}
	return syntax.Start(statement)
}

func (r *rewriter) statement(statement syntax.Stmt, top bool) {
	r.nodes++
	switch s := statement.(type) {
	case *syntax.AssignStmt:
		// A list that is given a vec by += takes its numbers, so only the left side spares that.
		spared := s.Op == syntax.EQ || s.Op >= syntax.PLUS_EQ && s.Op <= syntax.SLASH_EQ && r.plain.holds(s.LHS)
		if s.LHS, s.RHS = r.target(s.LHS), r.expr(s.RHS); !spared {
			s.Op, s.RHS = syntax.PLUS_EQ, r.guard(s.Op.String(), s.RHS, s.OpPos)
		}
	case *syntax.ExprStmt:
		s.X = r.expr(s.X)
	case *syntax.IfStmt:
		s.Cond, s.True, s.False = r.expr(s.Cond), r.block(s.True, false), r.block(s.False, false)
	case *syntax.ForStmt:
		s.Vars, s.X, s.Body = r.target(s.Vars), r.expr(s.X), append(r.block(s.Body, false), r.mark(s.For)...)
	case *syntax.WhileStmt:
		s.Cond, s.Body = r.guard(loopGuard, r.expr(s.Cond), s.While), append(r.block(s.Body, false), r.mark(s.While)...)
	case *syntax.ReturnStmt:
		if s.Result != nil {
			s.Result = r.expr(s.Result)
		} else {
			s.Result = &syntax.Ident{NamePos: s.Return, Name: "None"}
		}
		if r.answers {
			s.Result = &syntax.BinaryExpr{X: s.Result, OpPos: s.Return, Op: syntax.PLUS, Y: r.guard(returnGuard, whole(int(s.Return.Line), s.Return), s.Return)}
		}
	case *syntax.DefStmt:
		r.def(s, top)
	}
}

func (r *rewriter) def(def *syntax.DefStmt, top bool) {
	outer, first, last := r.answers, r.nodes, startOf(def.Body[len(def.Body)-1])
	r.params(def.Params)
	if r.answers = top && r.mayBeHook(def); r.answers {
		def.Body = r.block(def.Body, false)
		end := &syntax.ReturnStmt{Return: last}
		r.statement(end, false)
		def.Body = append(def.Body, end)
	} else {
		def.Body = r.block(def.Body, false)
	}
	def.Body = slices.Insert(def.Body, 0, syntax.Stmt(&syntax.ExprStmt{X: r.enter(def.Params, first, def.Def)}))
	r.answers = outer
}

// mayBeHook spares most of a script's own functions the cost of noting their lines.
func (r *rewriter) mayBeHook(def *syntax.DefStmt) bool {
	isMemory := func(param syntax.Expr) bool {
		name, plain := param.(*syntax.Ident)
		return plain && name.Name == "memory"
	}
	return r.survey.mentions[def.Name.Name] == 1 || slices.ContainsFunc(def.Params, isMemory)
}

// enter pays for a frame, whose size grows with the function's, even with parts that never run.
func (r *rewriter) enter(params []syntax.Expr, firstNode int, at syntax.Position) syntax.Expr {
	const nodesAStep = 32
	steps := (r.nodes - firstNode) / nodesAStep
	if n := len(params); n > 0 {
		if last, starred := params[n-1].(*syntax.UnaryExpr); starred && last.Op == syntax.STARSTAR {
			steps += tableSteps
		}
	}
	return r.guard(enterGuard, whole(steps, at), at)
}

func (r *rewriter) params(params []syntax.Expr) {
	for _, param := range params {
		if given, hasDefault := param.(*syntax.BinaryExpr); hasDefault {
			given.Y = r.expr(given.Y)
		}
		r.nodes++
	}
}

// target is expr for the left of an assignment.
func (r *rewriter) target(target syntax.Expr) syntax.Expr {
	if field, is := target.(*syntax.DotExpr); is {
		field.X = r.expr(field.X)
		return field
	}
	return r.expr(target)
}

func (r *rewriter) each(list []syntax.Expr) {
	for i := range list {
		list[i] = r.expr(list[i])
	}
}

func (r *rewriter) expr(expr syntax.Expr) syntax.Expr {
	r.nodes++
	switch e := expr.(type) {
	case *syntax.BinaryExpr:
		spared := e.Op == syntax.AND || e.Op == syntax.OR || r.plain.spares(e.Op, e.X, e.Y)
		if e.X, e.Y = r.expr(e.X), r.expr(e.Y); !spared {
			e.Op, e.Y = syntax.PLUS, r.guard(e.Op.String(), e.Y, e.OpPos)
		}
	case *syntax.UnaryExpr:
		e.X = r.expr(e.X)
	case *syntax.ParenExpr:
		e.X = r.expr(e.X)
	case *syntax.CondExpr:
		e.Cond, e.True, e.False = r.expr(e.Cond), r.expr(e.True), r.expr(e.False)
	case *syntax.ListExpr:
		r.each(e.List)
	case *syntax.TupleExpr:
		r.each(e.List)
	case *syntax.IndexExpr:
		e.X, e.Y = r.guard(itemsGuard, r.expr(e.X), e.Lbrack), r.expr(e.Y)
	case *syntax.SliceExpr:
		e.X, e.Lo, e.Hi, e.Step = r.expr(e.X), r.expr(e.Lo), r.expr(e.Hi), r.expr(e.Step)
		return r.guard(sizeGuard, e, e.Lbrack)
	case *syntax.DotExpr:
		if e.X = r.expr(e.X); isMethodName(e.Name.Name) {
			e.X = r.guard(methodsGuard, e.X, e.Dot)
		}
	case *syntax.CallExpr:
		r.call(e)
	case *syntax.LambdaExpr:
		first := r.nodes
		r.params(e.Params)
		body := r.expr(e.Body)
		e.Body = after(r.enter(e.Params, first, e.Lambda), body, e.Lambda)
	case *syntax.DictEntry:
		return &syntax.TupleExpr{List: []syntax.Expr{r.expr(e.Key), r.expr(e.Value)}}
	case *syntax.DictExpr:
		r.each(e.List)
		return r.guard(dictGuard, &syntax.ListExpr{Lbrack: e.Lbrace, List: e.List, Rbrack: e.Rbrace}, e.Lbrace)
	case *syntax.Comprehension:
		return r.comprehension(e)
	}
	return expr
}

func (r *rewriter) call(call *syntax.CallExpr) {
	call.Fn = r.expr(call.Fn)
	for i, arg := range call.Args {
		if named, is := arg.(*syntax.BinaryExpr); is && named.Op == syntax.EQ {
			named.Y = r.expr(named.Y)
			continue
		}
		call.Args[i] = r.expr(arg)
		if spread, is := arg.(*syntax.UnaryExpr); is && spread.Op == syntax.STAR {
			spread.X = r.guard(sizeGuard, spread.X, spread.OpPos)
		} else if is && spread.Op == syntax.STARSTAR {
			spread.X = r.guard(namedGuard, spread.X, spread.OpPos)
		}
	}
}

func (r *rewriter) comprehension(c *syntax.Comprehension) syntax.Expr {
	for _, clause := range c.Clauses {
		if loop, is := clause.(*syntax.ForClause); is {
			loop.Vars, loop.X = r.target(loop.Vars), r.expr(loop.X)
		} else {
			test := clause.(*syntax.IfClause)
			test.Cond = r.expr(test.Cond)
		}
	}
	c.Body = r.expr(c.Body)
	if items, field := plucked(c); field != nil {
		name := &syntax.Literal{Token: syntax.STRING, TokenPos: field.Dot, Value: field.Name.Name}
		return &syntax.BinaryExpr{X: items, OpPos: field.Dot, Op: syntax.PLUS, Y: r.guard(pluckGuard, name, field.Dot)}
	}
	if !c.Curly {
		return c
	}
	c.Curly = false
	return r.guard(dictGuard, c, c.Lbrack)
}

// plucked returns the parts of [item.name for item in items], and nil for any other comprehension.
// It must be on one line, since all its errors come to have one position.
func plucked(c *syntax.Comprehension) (items syntax.Expr, field *syntax.DotExpr) {
	loop := c.Clauses[0].(*syntax.ForClause)
	field, isField := c.Body.(*syntax.DotExpr)
	if !isField || len(c.Clauses) > 1 || field.Dot.Line != loop.For.Line {
		return nil, nil
	}
	if item := nameOf(loop.Vars); item == "" || item != nameOf(field.X) {
		return nil, nil
	}
	return loop.X, field
}
