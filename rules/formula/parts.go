package formula

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

func rolls(code syntax.Node) bool {
	return sandbox.Has(code, func(n syntax.Node) bool { return sandbox.Callee(n) == rollName })
}

// markParts wraps each part of an expression that holds dice in a call of
// Merge. Parts share no dice, so each can be solved alone and its equal
// outcomes merged: a long sum then costs far less than all its combinations.
func markParts(place *syntax.Expr) {
	if !rolls(*place) {
		return
	}
	pos := syntax.Start(*place)
	call, _ := (*place).(*syntax.CallExpr)
	if joiner, parts := partsOf(call); parts != nil {
		*place = sandbox.Call(mergeName, pos, sandbox.Name(joiner, pos), parts)
		return
	}
	rolling := 0 // operands
	for _, operand := range sandbox.Operands(*place) {
		if rolls(*operand) {
			rolling++
			markParts(operand)
		}
	}
	op, parts := syntax.PLUS, []syntax.Expr{later(*place)}
	switch e := (*place).(type) {
	case *syntax.BinaryExpr:
		if rolling == 2 && e.Op != syntax.AND && e.Op != syntax.OR {
			op, parts = e.Op, []syntax.Expr{later(e.X), later(e.Y)}
		}
	case *syntax.CallExpr, *syntax.CondExpr, *syntax.IndexExpr:
	default:
		return
	}
	if rolling > 0 {
		*place = sandbox.Call(mergeName, pos, sandbox.Literal(int(op), pos), &syntax.ListExpr{Lbrack: pos, List: parts, Rbrack: pos})
	}
}

func later(e syntax.Expr) syntax.Expr { return &syntax.LambdaExpr{Lambda: syntax.Start(e), Body: e} }

// partsOf returns the items of a call of min, max, sum or len as a list of parts,
// and the function that joins them. The list is nil for any other call.
func partsOf(call *syntax.CallExpr) (joiner string, parts syntax.Expr) {
	if call == nil || !slices.Contains([]string{"min", "max", "sum", "len"}, sandbox.Callee(call)) {
		return "", nil
	}
	joiner, items := sandbox.Callee(call), call.Args
	if len(items) == 1 {
		switch list := items[0].(type) {
		case *syntax.Comprehension:
			return repeatedParts(joiner, list)
		case *syntax.ListExpr:
			items = list.List
		default:
			return "", nil
		}
	}
	hasStart := joiner == "sum" && len(call.Args) == 2 // or may have, as in sum(list, 3)
	if joiner == "len" || hasStart || slices.ContainsFunc(items, func(arg syntax.Expr) bool {
		named, isBinary := arg.(*syntax.BinaryExpr)
		spread, isUnary := arg.(*syntax.UnaryExpr)
		return isBinary && named.Op == syntax.EQ || isUnary && spread.Op == syntax.STAR
	}) {
		return "", nil
	}
	for i := range items {
		markParts(&items[i])
		items[i] = later(items[i])
	}
	return joiner, &syntax.ListExpr{Lbrack: call.Lparen, List: items, Rbrack: call.Rparen}
}

// repeatedParts is partsOf for a comprehension.
func repeatedParts(joiner string, list *syntax.Comprehension) (string, syntax.Expr) {
	pos, last := list.Lbrack, len(list.Clauses)-1
	name, isName := list.Body.(*syntax.Ident)
	_, isNumber := list.Body.(*syntax.Literal)
	variable, isVariable := list.Clauses[0].(*syntax.ForClause).Vars.(*syntax.Ident)
	if list.Curly || joiner == "len" && !isNumber && (!isName || !isVariable || name.Name != variable.Name) {
		return "", nil
	}
	if joiner == "len" {
		joiner, list.Body = "sum", sandbox.Literal(1, pos)
	}
	if test, ok := list.Clauses[last].(*syntax.IfClause); ok && joiner == "sum" {
		list.Clauses, list.Body = list.Clauses[:last], &syntax.CondExpr{If: pos, Cond: test.Cond, True: list.Body, False: sandbox.Literal(0, pos)}
	}
	for _, operand := range sandbox.Operands(list) {
		markParts(operand)
	}
	// Each part keeps the loop's variables as they are now.
	part, kept := &syntax.LambdaExpr{Lambda: pos, Body: list.Body}, map[string]bool{}
	for _, clause := range list.Clauses {
		if loop, ok := clause.(*syntax.ForClause); ok {
			syntax.Walk(loop.Vars, func(n syntax.Node) bool {
				if name, ok := n.(*syntax.Ident); ok && !kept[name.Name] {
					kept[name.Name] = true
					part.Params = append(part.Params, &syntax.BinaryExpr{X: sandbox.Name(name.Name, pos), OpPos: pos, Op: syntax.EQ, Y: sandbox.Name(name.Name, pos)})
				}
				return true
			})
		}
	}
	list.Body = part
	return joiner, list
}
