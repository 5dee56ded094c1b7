package script

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// An outline says what each top-level statement defines and mentions. From it
// follow the knobs and metrics of each experiment and of the career.
type outline []statement

type statement struct {
	start    syntax.Position
	def      *syntax.DefStmt // if it is one
	acts     bool            // it may change anything, so everything depends on it
	binds    []string        // top-level names
	locals   []string
	mentions []string // names
	dotted   []string // names with dots in them, such as base.damage
	attempts bool     // a cast
	texts    []string // written in quotes

	metrics []string // the keys of the dicts that a function returns, where they are written out
}

func newOutline(file *syntax.File) (outline, error) {
	o := make(outline, len(file.Stmts))
	for i, stmt := range file.Stmts {
		s := &o[i]
		s.start, s.binds = syntax.Start(stmt), bound([]syntax.Stmt{stmt})
		if err := s.survey(stmt); err != nil {
			return nil, err
		}
		switch stmt := stmt.(type) {
		case *syntax.DefStmt:
			s.def, s.locals, s.metrics = stmt, bound(stmt.Body), returnedMetrics(stmt.Body)
			for _, param := range stmt.Params {
				s.locals = append(s.locals, names(param)...)
			}
		case *syntax.AssignStmt:
			_, plain := stmt.LHS.(*syntax.Ident)
			s.acts = !plain || stmt.Op != syntax.EQ
		case *syntax.ExprStmt:
			s.acts = !slices.Contains([]string{"system", "experiment", "career"}, sandbox.Callee(stmt.X))
		default:
			s.acts = true
		}
	}
	return o, nil
}

// survey notes what a statement mentions, and refuses what a script may not say.
func (s *statement) survey(stmt syntax.Stmt) (err error) {
	s.mentions = names(stmt)
	syntax.Walk(stmt, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.DotExpr:
			s.dotted, s.attempts = append(s.dotted, dottedName(n)), s.attempts || n.Name.Name == attemptMethod
		case *syntax.Literal:
			if text, ok := n.Value.(string); ok {
				s.texts = append(s.texts, text)
			}
		case *syntax.AssignStmt, *syntax.ForStmt, *syntax.DefStmt:
			if slices.Contains(boundBy(n.(syntax.Stmt)), "roll") {
				err = syntax.Error{Pos: syntax.Start(n), Msg: `"roll" is the function that rolls dice; choose another name, such as "result"`}
			}
		}
		return true
	})
	return err
}

// at returns the index of the statement that holds a position.
func (o outline) at(pos syntax.Position) int {
	after := slices.IndexFunc(o, func(s statement) bool {
		return s.start.Line > pos.Line || s.start.Line == pos.Line && s.start.Col > pos.Col
	})
	if after < 0 {
		return len(o) - 1
	}
	return max(0, after-1)
}

// defAt returns the top-level function that starts at pos, or nil.
func (o outline) defAt(pos syntax.Position) *statement {
	if s := &o[o.at(pos)]; s.def != nil && s.start.Line == pos.Line && s.start.Col == pos.Col {
		return s
	}
	return nil
}

// uses reports, for each statement, whether the one at root may depend on it.
func (o outline) uses(root int) []bool {
	used := o.needs(o[root].mentions...)
	used[root] = true
	return used
}

// needs reports, for each statement, whether some top-level names may depend on it.
func (o outline) needs(names ...string) []bool {
	used, wanted := make([]bool, len(o)), map[string]bool{}
	want := func(names []string) {
		for _, name := range names {
			wanted[name] = true
		}
	}
	want(names)
	for grew := true; grew; {
		grew = false
		for i, s := range slices.Backward(o) {
			if !used[i] && (s.acts || slices.ContainsFunc(s.binds, func(name string) bool { return wanted[name] })) {
				used[i], grew = true, true
				want(s.mentions)
			}
		}
	}
	return used
}

// any reports whether one of some statements passes a test. Nil stands for them all.
func (o outline) any(among []bool, test func(*statement) bool) bool {
	for i := range o {
		if (among == nil || among[i]) && test(&o[i]) {
			return true
		}
	}
	return false
}

// chooses reports whether some statements may make a choice.
func (o outline) chooses(among []bool) bool {
	return o.any(among, func(s *statement) bool {
		return s.attempts || slices.Contains(s.mentions, "choose") || slices.Contains(s.mentions, "character")
	})
}

// hasAttribute reports whether the statement has a name after a dot.
func (s *statement) hasAttribute(name string) bool {
	return slices.ContainsFunc(s.dotted, func(dotted string) bool { return strings.HasSuffix(dotted, "."+name) })
}

// mentions reports whether some statements use a name, by itself or after a dot.
func (o outline) mentions(among []bool, name string) bool {
	return o.any(among, func(s *statement) bool { return slices.Contains(s.mentions, name) || s.hasAttribute(name) })
}

// names returns the names that a piece of code mentions, other than after a dot
// or as the name of an argument.
func names(node syntax.Node) (found []string) {
	labels := map[syntax.Node]bool{}
	syntax.Walk(node, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.DotExpr:
			labels[n.Name] = true
		case *syntax.CallExpr:
			for _, arg := range n.Args {
				if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
					labels[named.X] = true
				}
			}
		case *syntax.Ident:
			if !labels[n] {
				found = append(found, n.Name)
			}
		}
		return true
	})
	return found
}

func dottedName(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Ident:
		return e.Name
	case *syntax.DotExpr:
		return dottedName(e.X) + "." + e.Name.Name
	}
	return ""
}

// eachStatement visits a block's statements at every depth, but not those of
// the functions that it defines.
func eachStatement(block []syntax.Stmt, visit func(syntax.Stmt)) {
	for _, stmt := range block {
		visit(stmt)
		if _, isDef := stmt.(*syntax.DefStmt); !isDef {
			for _, inner := range sandbox.Blocks(stmt) {
				eachStatement(*inner, visit)
			}
		}
	}
}

// bound returns the names that a block assigns, in order of name.
func bound(block []syntax.Stmt) (found []string) {
	eachStatement(block, func(stmt syntax.Stmt) { found = append(found, boundBy(stmt)...) })
	slices.Sort(found)
	return slices.Compact(found)
}

func boundBy(stmt syntax.Stmt) []string {
	switch s := stmt.(type) {
	case *syntax.AssignStmt:
		return targets(s.LHS)
	case *syntax.ForStmt:
		return targets(s.Vars)
	case *syntax.DefStmt:
		return []string{s.Name.Name}
	}
	return nil
}

func targets(e syntax.Expr) (found []string) {
	switch e := e.(type) {
	case *syntax.Ident:
		return []string{e.Name}
	case *syntax.ParenExpr, *syntax.TupleExpr, *syntax.ListExpr:
		for _, part := range sandbox.Operands(e) {
			found = append(found, targets(*part)...)
		}
	}
	return found
}

func returnedMetrics(body []syntax.Stmt) (metrics []string) {
	eachStatement(body, func(stmt syntax.Stmt) {
		keys, _, _ := sandbox.Returned(stmt)
		metrics = append(metrics, keys...)
	})
	return metrics
}
