package script

import (
	"fmt"
	"slices"
	"strconv"

	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// hidden marks the names that rewriting adds, which no script can type.
const hidden = "·"

// A stepping describes the twin of an experiment's function that can pause at
// the head of any loop, and later resume there from its saved locals. To resume,
// the twin starts from the top and skips everything on the way to that loop.
type stepping struct {
	name   string // of the twin
	locals []string
	loops  []loop // a loop's number is its index plus 1; 0 is the function's start
}

type loop struct {
	pos    syntax.Position
	future future
}

// canStep reports whether a function could be an experiment with loops.
func canStep(def *syntax.DefStmt) bool {
	const deepest = 8 // the analysis is exponential in the nesting of loops
	depth := loopDepth(def.Body)
	return len(def.Params) == 0 && depth > 0 && depth <= deepest
}

func loopDepth(block []syntax.Stmt) (deepest int) {
	for _, stmt := range block {
		switch s := stmt.(type) {
		case *syntax.IfStmt:
			deepest = max(deepest, loopDepth(s.True), loopDepth(s.False))
		case *syntax.ForStmt, *syntax.WhileStmt:
			deepest = max(deepest, 1+loopDepth(*sandbox.Blocks(s)[0]))
		}
	}
	return deepest
}

// cutIntoSteps turns def into its twin.
func cutIntoSteps(def *syntax.DefStmt) *stepping {
	pos := def.Def
	def.Name.Name += hidden + strconv.Itoa(int(pos.Line))
	body := simplify(def.Body)
	st := &stepping{name: def.Name.Name, locals: bound(body)}
	futures := flow{heads: map[*syntax.WhileStmt]future{}}
	futures.block(body, future{})

	def.Body = nil
	for i, name := range st.locals {
		restore := assign(pos, sandbox.Name(name, pos), sandbox.Call(hidden+"restore", pos, sandbox.Int(i, pos)))
		def.Body = append(def.Body, when(pos, sandbox.Call(hidden+"saved", pos, sandbox.Int(i, pos)), restore))
	}
	def.Body = append(def.Body, st.resumable(body, futures.heads)...)
	return st
}

func assign(pos syntax.Position, target, value syntax.Expr) syntax.Stmt {
	return &syntax.AssignStmt{OpPos: pos, Op: syntax.EQ, LHS: target, RHS: value}
}

func when(pos syntax.Position, cond syntax.Expr, then syntax.Stmt) syntax.Stmt {
	return &syntax.IfStmt{If: pos, Cond: cond, True: []syntax.Stmt{then}}
}

// simplify turns for loops into while loops over the items that are left. It
// also drops plain prints: only a trace shows them, and it runs the original.
func simplify(block []syntax.Stmt) (out []syntax.Stmt) {
	for _, stmt := range block {
		if _, isDef := stmt.(*syntax.DefStmt); !isDef {
			for _, inner := range sandbox.Blocks(stmt) {
				*inner = simplify(*inner)
			}
		}
		switch s := stmt.(type) {
		case *syntax.ForStmt:
			left := func() syntax.Expr { return sandbox.Name(fmt.Sprint(hidden, s.For.Line, ":", s.For.Col), s.For) }
			next := assign(s.For, &syntax.TupleExpr{List: []syntax.Expr{s.Vars, left()}}, sandbox.Call(hidden+"next", s.For, left()))
			out = append(out, assign(s.For, left(), sandbox.Call(hidden+"items", s.For, s.X)))
			stmt = &syntax.WhileStmt{While: s.For, Cond: left(), Body: slices.Insert(s.Body, 0, next)}
		case *syntax.ExprStmt:
			if callee(s.X) == "print" && onlyFormats(s.X) {
				stmt = &syntax.BranchStmt{Token: syntax.PASS, TokenPos: syntax.Start(s)}
			}
		}
		out = append(out, stmt)
	}
	return out
}

// onlyFormats reports whether e calls nothing that could roll or change a value.
func onlyFormats(e syntax.Expr) bool {
	harmless := true
	syntax.Walk(e, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok {
			method, isMethod := call.Fn.(*syntax.DotExpr)
			harmless = harmless && (isMethod && method.Name.Name == "format" ||
				slices.Contains([]string{"print", "str", "len", "round"}, callee(call)))
		}
		return true
	})
	return harmless
}

// resumable numbers a block's loops in order, and makes each statement run only
// if the loop to resume at does not come after it.
func (st *stepping) resumable(block []syntax.Stmt, futures map[*syntax.WhileStmt]future) []syntax.Stmt {
	for i, stmt := range block {
		pos := syntax.Start(stmt)
		resuming := sandbox.Call(hidden+"resuming", pos)
		reached := func() syntax.Expr { return sandbox.Call(hidden+"reached", pos, sandbox.Int(len(st.loops), pos)) }
		switch s := stmt.(type) {
		case *syntax.IfStmt:
			if loopDepth(block[i:i+1]) > 0 {
				s.True = st.resumable(s.True, futures)
				s.Cond = &syntax.CondExpr{Cond: resuming, True: reached(), False: s.Cond}
				s.False = st.resumable(s.False, futures)
			}
		case *syntax.WhileStmt:
			st.loops = append(st.loops, loop{pos, futures[s]})
			goOn := &syntax.BinaryExpr{X: resuming, OpPos: pos, Op: syntax.OR, Y: s.Cond}
			head := []syntax.Stmt{
				when(pos, sandbox.Call(hidden+"pause", pos, sandbox.Int(len(st.loops), pos)), &syntax.ReturnStmt{Return: pos}),
				when(pos, &syntax.UnaryExpr{OpPos: pos, Op: syntax.NOT, X: goOn}, &syntax.BranchStmt{Token: syntax.BREAK, TokenPos: pos}),
			}
			s.Cond, s.Body = sandbox.Name("True", pos), slices.Concat(head, st.resumable(s.Body, futures))
		}
		if loopDepth(block[i+1:]) > 0 {
			block[i] = when(pos, reached(), stmt)
		}
	}
	return block
}

// asCheck turns roll(dice) + bonus >= target, and its kin, into a check, which
// has two or three outcomes to tabulate however many sides the dice have.
func asCheck(e syntax.Expr) syntax.Expr {
	test, ok := e.(*syntax.BinaryExpr)
	if !ok {
		return e
	}
	mirrored, ok := map[syntax.Token]syntax.Token{
		syntax.LT: syntax.GT, syntax.LE: syntax.GE, syntax.GT: syntax.LT, syntax.GE: syntax.LE,
		syntax.EQL: syntax.EQL, syntax.NEQ: syntax.NEQ,
	}[test.Op]
	if !ok {
		return e
	}
	op, side, other := test.Op, &test.X, &test.Y
	if addedRoll(side) == nil {
		op, side, other = mirrored, other, side
	}
	place := addedRoll(side)
	if place == nil {
		return e
	}
	call := (*place).(*syntax.CallExpr)
	*place = sandbox.Int(0, test.OpPos)
	return sandbox.Call(hidden+"check", call.Lparen, append([]syntax.Expr{sandbox.Int(int(op), test.OpPos), *side, *other}, call.Args...)...)
}

// addedRoll returns the place of a call of roll that is a term of a sum, or nil.
func addedRoll(place *syntax.Expr) *syntax.Expr {
	switch e := (*place).(type) {
	case *syntax.ParenExpr:
		return addedRoll(&e.X)
	case *syntax.BinaryExpr:
		if e.Op != syntax.PLUS && e.Op != syntax.MINUS {
			return nil
		}
		if found := addedRoll(&e.X); found != nil || e.Op == syntax.MINUS {
			return found
		}
		return addedRoll(&e.Y)
	}
	if callee(*place) == "roll" {
		return place
	}
	return nil
}
