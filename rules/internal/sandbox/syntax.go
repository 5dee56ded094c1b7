package sandbox

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// Call returns a call of the named function, placed at pos.
func Call(name string, pos syntax.Position, args ...syntax.Expr) *syntax.CallExpr {
	return &syntax.CallExpr{Fn: Name(name, pos), Lparen: pos, Args: args, Rparen: pos}
}

// Name returns an identifier placed at pos.
func Name(name string, pos syntax.Position) *syntax.Ident {
	return &syntax.Ident{Name: name, NamePos: pos}
}

// Literal returns a whole number placed at pos.
func Literal(n int, pos syntax.Position) *syntax.Literal {
	return &syntax.Literal{Token: syntax.INT, TokenPos: pos, Value: int64(n)}
}

// IntOf returns the number that a [Literal] became in the running code.
func IntOf(value Value) int { return int(value.n) }

// TokenOf is IntOf for an operator.
func TokenOf(value Value) syntax.Token {
	return syntax.Token(value.n) //nolint:gosec // it was written from a Token
}

// Bare returns e without the brackets around it.
func Bare(e syntax.Expr) syntax.Expr {
	for {
		paren, ok := e.(*syntax.ParenExpr)
		if !ok {
			return e
		}
		e = paren.X
	}
}

// Operands returns the places, directly in a statement or an expression, that
// hold expressions which it evaluates. Names that it binds are not among them.
func Operands(node syntax.Node) []*syntax.Expr {
	var places []*syntax.Expr
	switch n := node.(type) {
	case *syntax.AssignStmt:
		places = append(targetOperands(n.LHS), &n.RHS)
	case *syntax.DefStmt:
		places = defaults(n.Params)
	case *syntax.ExprStmt:
		places = append(places, &n.X)
	case *syntax.IfStmt:
		places = append(places, &n.Cond)
	case *syntax.WhileStmt:
		places = append(places, &n.Cond)
	case *syntax.ForStmt:
		places = append(targetOperands(n.Vars), &n.X)
	case *syntax.ReturnStmt:
		places = append(places, &n.Result)
	case syntax.Expr:
		places = expressionOperands(n)
	}
	return slices.DeleteFunc(places, func(place *syntax.Expr) bool { return *place == nil })
}

func expressionOperands(e syntax.Expr) (places []*syntax.Expr) {
	switch e := e.(type) {
	case *syntax.ParenExpr:
		return append(places, &e.X)
	case *syntax.UnaryExpr:
		return append(places, &e.X)
	case *syntax.DotExpr:
		return append(places, &e.X)
	case *syntax.BinaryExpr:
		return append(places, &e.X, &e.Y)
	case *syntax.IndexExpr:
		return append(places, &e.X, &e.Y)
	case *syntax.SliceExpr:
		return append(places, &e.X, &e.Lo, &e.Hi, &e.Step)
	case *syntax.CondExpr:
		return append(places, &e.Cond, &e.True, &e.False)
	case *syntax.DictEntry:
		return append(places, &e.Key, &e.Value)
	case *syntax.LambdaExpr:
		return append(defaults(e.Params), &e.Body)
	case *syntax.CallExpr:
		return append([]*syntax.Expr{&e.Fn}, elements(e.Args)...)
	case *syntax.ListExpr:
		return elements(e.List)
	case *syntax.TupleExpr:
		return elements(e.List)
	case *syntax.DictExpr:
		return elements(e.List)
	case *syntax.Comprehension:
		for _, clause := range e.Clauses {
			switch clause := clause.(type) {
			case *syntax.ForClause:
				places = append(append(places, targetOperands(clause.Vars)...), &clause.X)
			case *syntax.IfClause:
				places = append(places, &clause.Cond)
			}
		}
		return append(places, &e.Body)
	}
	return nil
}

// elements returns the places in a list; of name=value, only the value's.
func elements(list []syntax.Expr) []*syntax.Expr {
	places := make([]*syntax.Expr, len(list))
	for i, e := range list {
		places[i] = &list[i]
		if named, ok := e.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			places[i] = &named.Y
		}
	}
	return places
}

func defaults(params []syntax.Expr) (places []*syntax.Expr) {
	for _, param := range params {
		if named, ok := param.(*syntax.BinaryExpr); ok {
			places = append(places, &named.Y)
		}
	}
	return places
}

// targetOperands returns what is evaluated in order to assign to target.
func targetOperands(target syntax.Expr) (places []*syntax.Expr) {
	switch target.(type) {
	case *syntax.ParenExpr, *syntax.TupleExpr, *syntax.ListExpr:
		for _, part := range Operands(target) {
			places = append(places, targetOperands(*part)...)
		}
		return places
	}
	return Operands(target)
}

// Blocks returns the blocks of statements directly in a statement.
func Blocks(stmt syntax.Stmt) []*[]syntax.Stmt {
	switch s := stmt.(type) {
	case *syntax.DefStmt:
		return []*[]syntax.Stmt{&s.Body}
	case *syntax.ForStmt:
		return []*[]syntax.Stmt{&s.Body}
	case *syntax.WhileStmt:
		return []*[]syntax.Stmt{&s.Body}
	case *syntax.IfStmt:
		return []*[]syntax.Stmt{&s.True, &s.False}
	}
	return nil
}

// Rewrite replaces every expression that node evaluates, innermost first.
func Rewrite(node syntax.Node, replace func(syntax.Expr) syntax.Expr) {
	for _, place := range Operands(node) {
		Rewrite(*place, replace)
		*place = replace(*place)
	}
	if stmt, ok := node.(syntax.Stmt); ok {
		for _, block := range Blocks(stmt) {
			for _, inner := range *block {
				Rewrite(inner, replace)
			}
		}
	}
}

// Has reports whether some node of a piece of code passes a test.
func Has(code syntax.Node, test func(syntax.Node) bool) (found bool) {
	syntax.Walk(code, func(n syntax.Node) bool {
		found = found || n != nil && test(n)
		return !found
	})
	return found
}

// IsComparison reports whether an operator compares two values by their order.
func IsComparison(op syntax.Token) bool {
	return slices.Contains([]syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE}, op)
}

// Callee returns the name of the function that e calls, or "". Once names are
// resolved, that is only ever a built-in one.
func Callee(e syntax.Node) string {
	if call, ok := e.(*syntax.CallExpr); ok {
		if fn, ok := call.Fn.(*syntax.Ident); ok {
			if binding, resolved := fn.Binding.(*resolve.Binding); !resolved || binding.Scope == resolve.Predeclared {
				return fn.Name
			}
		}
	}
	return ""
}

// OnlyCalls reports whether e calls nothing but some built-in functions and
// methods, and hands them no function to call.
func OnlyCalls(e syntax.Node, names ...string) bool {
	givesFunction := func(arg syntax.Expr) bool {
		named, isBinary := arg.(*syntax.BinaryExpr)
		spread, isUnary := arg.(*syntax.UnaryExpr)
		return isBinary && named.Op == syntax.EQ && named.X.(*syntax.Ident).Name == "key" || isUnary && spread.Op == syntax.STARSTAR
	}
	return !Has(e, func(node syntax.Node) bool {
		call, ok := node.(*syntax.CallExpr)
		if !ok {
			return false
		}
		method, isMethod := call.Fn.(*syntax.DotExpr)
		listed := slices.Contains(names, Callee(call)) || isMethod && slices.Contains(names, method.Name.Name)
		return !listed || slices.ContainsFunc(call.Args, givesFunction)
	})
}

// Returned returns the keys and values of a return of {"key": value, ...}.
func Returned(stmt syntax.Stmt) (keys []string, values []syntax.Expr, ok bool) {
	ret, ok := stmt.(*syntax.ReturnStmt)
	if !ok {
		return nil, nil, false
	}
	dict, ok := Bare(ret.Result).(*syntax.DictExpr)
	if !ok {
		return nil, nil, false
	}
	for _, item := range dict.List {
		entry := item.(*syntax.DictEntry)
		key, ok := entry.Key.(*syntax.Literal)
		if !ok || key.Token != syntax.STRING {
			return nil, nil, false
		}
		keys, values = append(keys, key.Value.(string)), append(values, entry.Value)
	}
	return keys, values, true
}
