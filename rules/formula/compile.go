package formula

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/seq"
)

const maxLength = 4000 // characters in a formula

// compile turns text into a program.
func translate(text string, spec Spec) (*template, error) {
	if utf8.RuneCountInString(text) > maxLength {
		return nil, errors.New("the formula is too long: the limit is 4,000 characters")
	}
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the formula is empty; write a number or an expression")
	}
	t := newTranslator(text, spec)
	if err := fault.Catch(func() { t.translate(0, len(t.text)) }); err != nil {
		mistake, _ := errors.AsType[*dice.Mistake](err)
		return nil, t.pointAt(text, mistake.At, mistake.Error())
	}
	code := strings.TrimLeft(string(t.out), " ")
	p := &template{terms: seq.Map(t.terms, func(t *dice.Term) term { return term{notation: t} }), reads: t.reads}
	if err := p.build(code, len(spec.Vars)); err != nil {
		return nil, t.explain(text, t.origin[len(t.out)-utf8.RuneCountInString(code):], err)
	}
	return p, nil
}

// explain turns an error in the translated code into errors in the text.
func (t *translator) explain(text string, origin []int, err error) error {
	var all []error
	names := seq.Distinct(slices.Concat(t.spec.names(), t.spec.Offered))
	for _, problem := range sandbox.Problems(err, func(syntax.Position) []string { return names }) {
		at, message := len(t.text), problem.Message
		if column := int(problem.Pos.Col) - 1; column >= 0 && column < len(origin) {
			at = origin[column]
		}
		switch got, _, _ := strings.Cut(strings.TrimPrefix(message, "got "), ", want"); {
		case problem.Unknown != "" && len(names) == 0:
			message += " (there are no variables here)"
		case problem.Unknown != "":
			message += " (the variables are " + strings.Join(names, ", ") + ")"
		case strings.HasPrefix(got, "end of file"), strings.HasPrefix(got, "newline"):
			message = "the formula stops too soon: a value or a closing bracket is missing"
		case strings.Contains(t.text, "=>"), strings.Contains(t.text, "=<"), strings.Contains(t.text, "<>"), strings.Contains(t.text, "=!"):
			message = "the comparisons are written >=, <=, == and !="
		case strings.HasPrefix(got, "'='"):
			message = "write == to compare two values"
		case strings.HasPrefix(got, "identifier"), strings.Contains(got, " literal"):
			message, at = "expected an operator, such as + or *, between two values", max(0, at-1)
		}
		all = append(all, t.pointAt(text, at, message))
	}
	return errors.Join(all...)
}

// pointAt returns an error that shows text, with a mark under one place.
func (t *translator) pointAt(text string, at int, message string) error {
	const reach = 60 // characters shown on each side
	column := utf8.RuneCountInString(strings.ToValidUTF8(t.text[:at], ""))
	shown := []rune(fault.Printable(text))
	first := max(0, column-reach)
	return fmt.Errorf("column %d: %s\n    %s\n    %s^", column+1, message,
		string(shown[first:min(len(shown), column+reach)]), strings.Repeat(" ", column-first))
}

// build compiles code into a function of the variables.
func (p *template) build(code string, variables int) error {
	body, err := sandbox.Dialect().ParseExpr("formula", code, 0)
	if err != nil {
		return err
	}
	pos := syntax.Start(body)
	if list, ok := body.(*syntax.TupleExpr); ok && len(list.List) > 0 {
		return syntax.Error{Pos: syntax.End(list.List[0]), Msg: "a formula gives one number; write 1.5 for a fraction, and 1000 without a comma"}
	}
	if err := uncalled(body); err != nil {
		return err
	}
	p.whole = !sandbox.Has(body, makesFractions)
	p.markResults(body)
	if !sandbox.Has(body, func(n syntax.Node) bool { _, isMethod := n.(*syntax.DotExpr); return isMethod }) { // which could change a list
		markParts(&body)
	}
	fn := &syntax.LambdaExpr{Lambda: pos, Body: body}
	for i := range variables {
		fn.Params = append(fn.Params, sandbox.Name(parameter(i), pos))
	}
	file := &syntax.File{Options: sandbox.Dialect(), Stmts: []syntax.Stmt{&syntax.AssignStmt{OpPos: pos, Op: syntax.EQ, LHS: sandbox.Name("Formula", pos), RHS: fn}}}
	p.code, err = sandbox.Compile(file, builtins(), nil)
	return err
}

// uncalled refuses a function's name in arithmetic, as in 2d6 + str. It is then
// meant as a variable, and there is no such one.
func uncalled(body syntax.Expr) (err error) {
	bound := func(name string) bool {
		return sandbox.Has(body, func(n syntax.Node) bool {
			loop, isLoop := n.(*syntax.ForClause)
			_, isLambda := n.(*syntax.LambdaExpr)
			return isLambda || isLoop && sandbox.Has(loop.Vars, func(n syntax.Node) bool { v, ok := n.(*syntax.Ident); return ok && v.Name == name })
		})
	}
	sandbox.Has(&syntax.ParenExpr{X: body}, func(n syntax.Node) bool {
		operands := sandbox.Operands(n)
		if _, isCall := n.(*syntax.CallExpr); isCall {
			operands = operands[1:]
		} else if named, ok := n.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			return false
		}
		for _, operand := range operands {
			name, ok := (*operand).(*syntax.Ident)
			if !ok {
				continue
			}
			if builtin := builtins()[name.Name]; builtin.Given() && builtin.IsFunction() && !bound(name.Name) && !isKey(n, name) {
				err = resolve.ErrorList{{Pos: name.NamePos, Msg: "undefined: " + name.Name}}
			}
		}
		return err != nil
	})
	return err
}

// isKey reports whether a name is the value of one of a call's named arguments.
func isKey(call syntax.Node, name *syntax.Ident) bool {
	c, ok := call.(*syntax.CallExpr)
	return ok && !slices.Contains(c.Args, syntax.Expr(name))
}

func makesFractions(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Literal:
		return n.Token == syntax.FLOAT
	case *syntax.BinaryExpr:
		return n.Op == syntax.SLASH
	case *syntax.Ident:
		return slices.Contains([]string{"pow", "sqrt", "log"}, n.Name)
	}
	return false
}

// markResults notes the terms whose roll would be the formula's whole result.
func (p *template) markResults(e syntax.Expr) {
	e = sandbox.Bare(e)
	if choice, ok := e.(*syntax.CondExpr); ok {
		p.markResults(choice.True)
		p.markResults(choice.False)
	} else if sandbox.Callee(e) == rollName {
		p.terms[e.(*syntax.CallExpr).Args[0].(*syntax.Literal).Value.(int64)].isResult = true
	}
}
