package formula

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

const maxLength = 4000 // characters in a formula

// builtins are the names that every formula shares. They never change.
var builtins = sync.OnceValue(sandbox.Builtins)

// compile turns text into a program.
func compile(text string, spec Spec) (p *program, reads []bool, err error) {
	if utf8.RuneCountInString(text) > maxLength {
		return nil, nil, errors.New("the formula is too long: the limit is 4,000 characters")
	}
	if strings.TrimSpace(text) == "" {
		return nil, nil, errors.New("the formula is empty; write a number or an expression")
	}
	t := newTranslator(text, spec)
	if err := fault.Catch(func() { t.translate(0, len(t.text)) }); err != nil {
		mistake, _ := errors.AsType[*dice.Mistake](err)
		return nil, nil, t.pointAt(text, mistake.At, mistake.Error())
	}
	code := strings.TrimLeft(string(t.out), " ")
	p = newProgram(t.terms)
	if err := p.build(code, len(spec.Vars)); err != nil {
		return nil, nil, t.explain(text, t.origin[len(t.out)-utf8.RuneCountInString(code):], err)
	}
	return p, t.reads, nil
}

// explain turns an error in the translated code into errors in the text.
func (t *translator) explain(text string, origin []int, err error) error {
	var all []error
	for _, problem := range sandbox.Problems(err, t.spec.names()) {
		at, message := len(t.text), problem.Message
		if column := int(problem.Pos.Col) - 1; column >= 0 && column < len(origin) {
			at = origin[column]
		}
		switch got, _, _ := strings.Cut(strings.TrimPrefix(message, "got "), ", want"); {
		case problem.Unknown != "" && len(t.spec.names()) == 0:
			message += " (there are no variables here)"
		case problem.Unknown != "":
			message += " (the variables are " + strings.Join(t.spec.names(), ", ") + ")"
		case strings.HasPrefix(got, "end of file"), strings.HasPrefix(got, "newline"):
			message = "the formula stops too soon: a value or a closing bracket is missing"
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

// build compiles code into a function of the two hooks and the variables.
func (p *program) build(code string, variables int) error {
	body, err := sandbox.Dialect().ParseExpr("formula", code, 0)
	if err != nil {
		return err
	}
	pos := syntax.Start(body)
	if list, ok := body.(*syntax.TupleExpr); ok && len(list.List) > 0 {
		return syntax.Error{Pos: syntax.End(list.List[0]), Msg: "a formula gives one number; write 1.5 for a fraction, and 1000 without a comma"}
	}
	p.markResults(body)
	p.markParts(&body)
	fn := &syntax.LambdaExpr{Lambda: pos, Body: body, Params: []syntax.Expr{sandbox.Name(rollName, pos), sandbox.Name(mergeName, pos)}}
	for i := range variables {
		fn.Params = append(fn.Params, sandbox.Name(parameter(i), pos))
	}
	if err := sandbox.Guard(fn); err != nil {
		return err
	}
	sandbox.Refill(p.thread)
	p.fn, err = starlark.EvalExprOptions(sandbox.Dialect(), p.thread, fn, builtins())
	return err
}

// calls returns e as a call, if it calls one of the named functions.
func calls(e syntax.Node, names ...string) (*syntax.CallExpr, bool) {
	call, ok := e.(*syntax.CallExpr)
	if !ok {
		return nil, false
	}
	fn, ok := call.Fn.(*syntax.Ident)
	return call, ok && slices.Contains(names, fn.Name)
}

// markResults notes the terms whose roll would be the formula's whole result.
func (p *program) markResults(e syntax.Expr) {
	e = sandbox.Bare(e)
	if choice, ok := e.(*syntax.CondExpr); ok {
		p.markResults(choice.True)
		p.markResults(choice.False)
	} else if call, ok := calls(e, rollName); ok {
		p.terms[call.Args[0].(*syntax.Literal).Value.(int64)].isResult = true
	}
}

// markParts wraps each part of an expression that holds dice in a call of
// Merge. Parts share no dice, so each can be solved alone and its equal
// outcomes merged: a long sum then costs far less than all its combinations.
func (p *program) markParts(place *syntax.Expr) (rolls bool) {
	switch e := (*place).(type) {
	case *syntax.Comprehension, *syntax.LambdaExpr: // their parts run many times, and differently
		syntax.Walk(e, func(n syntax.Node) bool {
			_, isRoll := calls(n, rollName)
			rolls = rolls || isRoll
			return true
		})
		return rolls
	case *syntax.CallExpr:
		*place = pairUp(e)
	}
	rolling := 0 // operands
	for _, operand := range sandbox.Operands(*place) {
		if p.markParts(operand) {
			rolling++
		}
	}
	if rolling == 0 {
		_, isRoll := calls(*place, rollName)
		return isRoll
	}
	pos := syntax.Start(*place)
	later := func(e syntax.Expr) syntax.Expr { return &syntax.LambdaExpr{Lambda: pos, Body: e} }
	merge := sandbox.Call(mergeName, pos, sandbox.Int(p.parts, pos), later(*place))
	switch e := (*place).(type) {
	case *syntax.BinaryExpr:
		if rolling == 2 && e.Op != syntax.AND && e.Op != syntax.OR {
			merge.Args = append(merge.Args[:1], later(e.X), sandbox.Int(int(e.Op), pos), later(e.Y))
		}
	case *syntax.CallExpr, *syntax.CondExpr, *syntax.IndexExpr:
	default:
		return true
	}
	*place = merge
	p.parts++
	return true
}

// pairUp turns max(a, b, c) into max(max(a, b), c), and likewise min and sum,
// so that the inner call is a part of its own.
func pairUp(call *syntax.CallExpr) syntax.Expr {
	if _, ok := calls(call, "min", "max", "sum"); !ok {
		return call
	}
	args := call.Args
	if len(args) == 1 {
		if list, ok := args[0].(*syntax.ListExpr); ok {
			args = list.List
		}
	}
	special := func(arg syntax.Expr) bool {
		named, isBinary := arg.(*syntax.BinaryExpr)
		spread, isUnary := arg.(*syntax.UnaryExpr)
		return isBinary && named.Op == syntax.EQ || isUnary && spread.Op == syntax.STAR
	}
	const most = 50 // each pair nests calls deeper
	if len(args) < 3 || len(args) > most || slices.ContainsFunc(args, special) {
		return call
	}
	name, last := call.Fn.(*syntax.Ident), len(args)-1
	return sandbox.Call(name.Name, name.NamePos, sandbox.Call(name.Name, name.NamePos, args[:last]...), args[last])
}
