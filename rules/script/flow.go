package script

import (
	"maps"

	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// A future says, for one point in a function, what becomes of each variable's
// present value. One that it leaves out is never read again.
type future struct {
	fates   map[string]fate
	returns bool // some path from here reaches a return
}

// A fate is what becomes of a value. Unless it steers, it is only ever added to
// other values, and on every path ends up in the same metrics. Such a value can
// be tallied at once and forgotten, which is what keeps the states few.
type fate struct {
	steers bool
	adds   map[string]int // how many times each metric gets it
}

func (f fate) equal(g fate) bool { return f.steers == g.steers && maps.Equal(f.adds, g.adds) }

func (f future) clone() future {
	fates := make(map[string]fate, len(f.fates))
	maps.Copy(fates, f.fates)
	return future{fates, f.returns}
}

// either returns the future of a point from which play goes on to a or to b.
func either(a, b future) future {
	if !a.returns {
		a, b = b, a
	}
	both := b.clone()
	maps.Copy(both.fates, a.fates)
	both.returns = a.returns
	for name := range both.fates {
		x, y := a.fates[name], b.fates[name]
		if x.steers || y.steers || b.returns && !x.equal(y) {
			both.fates[name] = fate{steers: true}
		}
	}
	return both
}

// reads notes that anything may depend on the names in a piece of code.
func (f future) reads(node syntax.Node) {
	for _, name := range names(node) {
		f.fates[name] = fate{steers: true}
	}
}

// flows notes that the value of e, times sign, meets the given fate.
func (f future) flows(e syntax.Expr, to fate, sign int) {
	e = sandbox.Bare(e)
	sum, isBinary := e.(*syntax.BinaryExpr)
	name, isName := e.(*syntax.Ident)
	switch {
	case to.steers:
		f.reads(e)
	case isBinary && sum.Op == syntax.PLUS:
		f.flows(sum.X, to, sign)
		f.flows(sum.Y, to, sign)
	case isBinary && sum.Op == syntax.MINUS:
		f.flows(sum.X, to, sign)
		f.flows(sum.Y, to, -sign)
	case !isName:
		f.reads(e)
	case !f.fates[name.Name].steers:
		adds := map[string]int{}
		maps.Copy(adds, f.fates[name.Name].adds)
		for metric, times := range to.adds {
			adds[metric] += sign * times
		}
		f.fates[name.Name] = fate{adds: adds}
	}
}

// flow works out futures, from the end of a function backward. The function
// has only while loops.
type flow struct {
	heads         map[*syntax.WhileStmt]future
	exit, restart future // after a break, and after a continue
}

func (w flow) block(block []syntax.Stmt, after future) future {
	for i := len(block) - 1; i >= 0; i-- {
		after = w.statement(block[i], after)
	}
	return after
}

func (w flow) statement(stmt syntax.Stmt, after future) future {
	switch s := stmt.(type) {
	case *syntax.ReturnStmt:
		return beforeReturn(s)
	case *syntax.AssignStmt:
		return beforeAssignment(s, after.clone())
	case *syntax.WhileStmt:
		return w.loop(s, after)
	case *syntax.IfStmt:
		before := either(w.block(s.True, after), w.block(s.False, after))
		before.reads(s.Cond)
		return before
	case *syntax.BranchStmt:
		if s.Token == syntax.BREAK {
			return w.exit
		}
		if s.Token == syntax.CONTINUE {
			return w.restart
		}
	}
	before := after.clone()
	before.reads(stmt)
	return before
}

func beforeReturn(s *syntax.ReturnStmt) future {
	before := future{map[string]fate{}, true}
	keys, values, ok := returned(s)
	if !ok {
		before.reads(s)
	}
	for i, key := range keys {
		before.flows(values[i], fate{adds: map[string]int{key: 1}}, 1)
	}
	return before
}

func beforeAssignment(s *syntax.AssignStmt, f future) future {
	target, isName := s.LHS.(*syntax.Ident)
	if isName && (s.Op == syntax.EQ || s.Op == syntax.PLUS_EQ || s.Op == syntax.MINUS_EQ) {
		to, sign := f.fates[target.Name], 1
		if delete(f.fates, target.Name); s.Op != syntax.EQ {
			f.flows(target, to, 1)
		}
		if s.Op == syntax.MINUS_EQ {
			sign = -1
		}
		f.flows(s.RHS, to, sign)
		return f
	}
	if s.Op != syntax.EQ {
		f.reads(s)
		return f
	}
	for _, name := range targets(s.LHS) {
		delete(f.fates, name)
	}
	for _, operand := range sandbox.Operands(s) {
		f.reads(*operand)
	}
	return f
}

// loop goes round until the future of the loop's head no longer changes.
func (w flow) loop(s *syntax.WhileStmt, after future) future {
	for head := (future{}); ; {
		next := flow{w.heads, after, head}.block(s.Body, head)
		if forever, ok := s.Cond.(*syntax.Ident); !ok || forever.Name != "True" {
			next = either(next, after)
			next.reads(s.Cond)
		}
		next = either(head, next)
		if next.returns == head.returns && maps.EqualFunc(next.fates, head.fates, fate.equal) {
			w.heads[s] = head
			return head
		}
		head = next
	}
}
