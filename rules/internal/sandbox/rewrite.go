package sandbox

import (
	"slices"
	"strconv"

	"go.starlark.net/starlark"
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

// Int returns a whole-number literal placed at pos.
func Int(n int, pos syntax.Position) *syntax.Literal {
	return &syntax.Literal{Token: syntax.INT, TokenPos: pos, Value: int64(n)}
}

// IntOf returns the number that an [Int] became in the running code.
func IntOf(value starlark.Value) int {
	n, _ := starlark.AsInt32(value)
	return n
}

// TokenOf is IntOf for an operator.
func TokenOf(value starlark.Value) syntax.Token {
	return syntax.Token(IntOf(value)) //nolint:gosec // it was written from a Token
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

// Guard rewrites node to pay for what it does. The result needs Builtins.
// Statements must be guarded by GuardBlock.
func Guard(node syntax.Node) error {
	var refused error
	Rewrite(node, func(e syntax.Expr) syntax.Expr {
		if b, ok := e.(*syntax.BinaryExpr); ok && b.Op == syntax.CIRCUMFLEX {
			refused = syntax.Error{Pos: b.OpPos, Msg: PowerHint}
		}
		return guarded(e)
	})
	return refused
}

// PowerHint is the message for ^, which Starlark would read as exclusive or.
const PowerHint = "^ and ** do not raise to a power here; write pow(x, 2)"

// GuardBlock is Guard for a block of statements.
func GuardBlock(block []syntax.Stmt) ([]syntax.Stmt, error) {
	whole := &syntax.IfStmt{True: spellOut(block)}
	return whole.True, Guard(whole)
}

func guarded(e syntax.Expr) syntax.Expr {
	switch e := e.(type) {
	case *syntax.BinaryExpr:
		if e.Op != syntax.AND && e.Op != syntax.OR {
			return Call(hidden+"operate", e.OpPos, Int(int(e.Op), e.OpPos), e.X, e.Y)
		}
	case *syntax.UnaryExpr:
		if e.Op == syntax.STAR || e.Op == syntax.STARSTAR {
			e.X = Call(hidden+"weigh", e.OpPos, e.X)
		}
	case *syntax.IndexExpr:
		if minus, ok := e.Y.(*syntax.UnaryExpr); ok {
			if _, written := minus.X.(*syntax.Literal); written {
				return e // a plain [-1] means the last item
			}
		}
		return Call(hidden+"index", e.Lbrack, e.X, e.Y)
	case *syntax.DictEntry:
		if _, written := e.Key.(*syntax.Literal); !written {
			e.Key = Call(hidden+"key", e.Colon, e.Key)
		}
	case *syntax.DotExpr:
		return Call(hidden+"method", e.Dot, e)
	case *syntax.SliceExpr:
		return Call(hidden+"made", e.Lbrack, e)
	case *syntax.DictExpr, *syntax.ListExpr, *syntax.TupleExpr, *syntax.Comprehension, *syntax.LambdaExpr:
		return Call(hidden+"made", syntax.Start(e), e)
	}
	return e
}

// spellOut turns each x += y of a block into x = x + y, which can be guarded.
// The a and i of a[i] += y go through variables, to be evaluated only once.
func spellOut(block []syntax.Stmt) (out []syntax.Stmt) {
	for _, stmt := range block {
		for _, inner := range Blocks(stmt) {
			*inner = spellOut(*inner)
		}
		if s, ok := stmt.(*syntax.AssignStmt); ok {
			if item, ok := Bare(s.LHS).(*syntax.IndexExpr); ok {
				item.Y = Call(hidden+"key", s.OpPos, item.Y)
			}
			if s.Op != syntax.EQ {
				out = append(out, spellOutAssignment(s)...)
			}
		}
		out = append(out, stmt)
	}
	return out
}

// spellOutAssignment rewrites s, and returns the statements to put before it.
func spellOutAssignment(s *syntax.AssignStmt) (before []syntax.Stmt) {
	var current syntax.Expr
	switch target := Bare(s.LHS).(type) {
	case *syntax.Ident:
		current = Name(target.Name, target.NamePos)
	case *syntax.IndexExpr:
		current = new(*target)
	case *syntax.DotExpr:
		current = new(*target)
	default:
		return nil // not assignable, as the compiler will say
	}
	read := Operands(current)
	for i, written := range Operands(Bare(s.LHS)) {
		name := hidden + strconv.Itoa(i)
		before = append(before, &syntax.AssignStmt{Op: syntax.EQ, OpPos: s.OpPos, LHS: Name(name, s.OpPos), RHS: *written})
		*written, *read[i] = Name(name, s.OpPos), Name(name, s.OpPos)
	}
	op := s.Op - syntax.PLUS_EQ + syntax.PLUS
	if s.Op == syntax.PLUS_EQ {
		op = s.Op // which extends a list in place
	}
	s.Op, s.RHS = syntax.EQ, &syntax.BinaryExpr{X: current, Op: op, OpPos: s.OpPos, Y: s.RHS}
	return before
}
