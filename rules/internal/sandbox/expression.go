package sandbox

import (
	"fmt"
	"math/big"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/seq"
)

// result emits an instruction, and returns the new register that it fills.
func (c *compiler) result(pos syntax.Position, in instruction) operand {
	in.a = c.temporary()
	c.fresh = int32(c.emit(pos, in) + 1)
	return in.a
}

func (c *compiler) operate(pos syntax.Position, op syntax.Token, x, y operand) operand {
	if op == syntax.CIRCUMFLEX {
		fault.Raise(syntax.Error{Pos: pos, Msg: PowerHint})
	}
	return c.result(pos, instruction{op: operation(op), token: op, b: x, c: y})
}

// operation returns the opcode of a binary operator.
func operation(op syntax.Token) opcode {
	switch op {
	case syntax.PLUS, syntax.PLUS_EQ:
		return opAdd
	case syntax.MINUS:
		return opSubtract
	case syntax.STAR:
		return opMultiply
	case syntax.SLASH, syntax.SLASHSLASH, syntax.PERCENT:
		return opDivide
	case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE:
		return opCompare
	}
	return opBinary
}

// expression returns where the value of e is. That may be a local's own
// register, since no expression can assign to one.
func (c *compiler) expression(e syntax.Expr) operand {
	switch e := Bare(e).(type) {
	case nil:
		return c.constant(None)
	case *syntax.Literal:
		return c.constant(c.literal(e))
	case *syntax.Ident:
		return c.name(e)
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return c.result(e.OpPos, instruction{op: opNot, b: c.expression(e.X)})
		}
		return c.result(e.OpPos, instruction{op: opUnary, token: e.Op, b: c.expression(e.X)})
	case *syntax.BinaryExpr:
		if e.Op == syntax.AND || e.Op == syntax.OR {
			return c.shortCircuit(e)
		}
		return c.operate(e.OpPos, e.Op, c.expression(e.X), c.expression(e.Y))
	case *syntax.CondExpr:
		result := c.temporary()
		otherwise := c.unless(e.Cond)
		c.branch(func() { c.move(result, e.True) })
		end := c.emit(e.If, instruction{op: opJump})
		c.land(otherwise...)
		c.branch(func() { c.move(result, e.False) })
		c.land(end)
		return result
	case *syntax.IndexExpr:
		return c.result(e.Lbrack, instruction{op: opIndex, token: fromEnd(e), b: c.expression(e.X), c: c.expression(e.Y)})
	case *syntax.DotExpr:
		return c.result(e.Dot, instruction{op: opAttr, b: c.expression(e.X), c: c.constant(c.text(e.Name.Name))})
	case *syntax.SliceExpr:
		return c.gather(e.Lbrack, opSlice, []syntax.Expr{e.X, e.Lo, e.Hi, e.Step})
	case *syntax.ListExpr:
		return c.gather(e.Lbrack, opList, e.List)
	case *syntax.TupleExpr:
		return c.gather(syntax.Start(e), opTuple, e.List)
	case *syntax.DictExpr:
		return c.dict(e)
	case *syntax.Comprehension:
		op := opList
		if e.Curly {
			op = opDict
		}
		result := c.gather(e.Lbrack, op, nil)
		c.comprehend(e, e.Clauses, result)
		return result
	case *syntax.LambdaExpr:
		return c.function(e.Function.(*resolve.Function), []syntax.Stmt{&syntax.ReturnStmt{Return: e.Lambda, Result: e.Body}})
	default:
		return c.call(e.(*syntax.CallExpr))
	}
}

// dict makes a dict. A key that is written twice is a slip, but where keys that are
// worked out happen to be equal, the last counts.
func (c *compiler) dict(e *syntax.DictExpr) operand {
	dict := c.result(e.Lbrace, instruction{op: opDict, b: c.list(nil), c: int32(len(e.List))})
	written := map[Value]bool{}
	for _, item := range e.List {
		entry, top := item.(*syntax.DictEntry), c.top
		key := c.expression(entry.Key)
		if key < 0 {
			value := c.constants[^key]
			if written[asInt(value)] {
				fault.Raise(syntax.Error{Pos: entry.Colon, Msg: fmt.Sprintf("duplicate key: %.40s", value)})
			}
			written[asInt(value)] = true
		}
		c.emit(entry.Colon, instruction{op: opSetIndex, a: dict, b: key, c: c.expression(entry.Value)})
		c.top = top
	}
	return dict
}

func (c *compiler) literal(e *syntax.Literal) Value {
	switch v := e.Value.(type) {
	case int64:
		return Int(v)
	case *big.Int:
		return fromInt(starlark.MakeBigInt(v))
	case float64:
		return Float(v)
	}
	if e.Token == syntax.BYTES {
		return bytes(e.Value.(string))
	}
	return c.text(e.Value.(string))
}

func (c *compiler) text(s string) Value {
	if !c.program.texts[s].Given() {
		c.program.texts[s] = Text(s)
	}
	return c.program.texts[s]
}

func (c *compiler) name(e *syntax.Ident) operand {
	binding := e.Binding.(*resolve.Binding)
	index := int32(binding.Index)
	switch binding.Scope {
	case resolve.Global:
		return c.result(e.NamePos, instruction{op: opGlobal, b: index})
	case resolve.Cell:
		return c.result(e.NamePos, instruction{op: opCell, b: index})
	case resolve.Free:
		return c.result(e.NamePos, instruction{op: opFree, b: index})
	case resolve.Local:
		if !c.set[index] {
			c.set[index] = true
			c.emit(e.NamePos, instruction{op: opBound, b: index})
		}
		return index
	}
	return c.constant(c.program.names[e.Name])
}

func (c *compiler) gather(pos syntax.Position, op opcode, list []syntax.Expr) operand {
	top, operands := c.top, seq.Map(list, c.expression)
	c.top = top
	return c.result(pos, instruction{op: op, b: c.list(operands)})
}

func (c *compiler) move(to operand, e syntax.Expr) {
	c.emit(syntax.Start(e), instruction{op: opMove, a: to, b: c.expression(e)})
}

func (c *compiler) shortCircuit(e *syntax.BinaryExpr) operand {
	result, settled := c.temporary(), opIf
	if c.move(result, e.X); e.Op == syntax.AND {
		settled = opUnless
	}
	end := c.emit(e.OpPos, instruction{op: settled, b: result})
	c.branch(func() { c.move(result, e.Y) })
	c.land(end)
	return result
}

func (c *compiler) comprehend(e *syntax.Comprehension, clauses []syntax.Node, result operand) {
	if len(clauses) == 0 {
		if entry, ok := e.Body.(*syntax.DictEntry); ok {
			c.emit(entry.Colon, instruction{op: opSetIndex, a: result, b: c.expression(entry.Key), c: c.expression(entry.Value)})
		} else {
			c.emit(e.Lbrack, instruction{op: opAppend, a: result, b: c.expression(e.Body)})
		}
		return
	}
	switch clause := clauses[0].(type) {
	case *syntax.ForClause:
		c.forEach(clause.For, clause.Vars, clause.X, func() { c.comprehend(e, clauses[1:], result) })
	case *syntax.IfClause:
		skip := c.unless(clause.Cond)
		c.comprehend(e, clauses[1:], result)
		c.land(skip...)
	}
}

// function makes a function from its defaults and the cells that it shares. One
// that is a cell of this function's own closure is given as a constant number.
func (c *compiler) function(fn *resolve.Function, body []syntax.Stmt) operand {
	var held []operand
	for _, param := range fn.Params {
		if optional, ok := param.(*syntax.BinaryExpr); ok {
			held = append(held, c.expression(optional.Y))
		}
	}
	for _, shared := range fn.FreeVars {
		if shared.Scope == resolve.Free {
			held = append(held, c.constant(Int(shared.Index)))
		} else {
			held = append(held, operand(shared.Index))
		}
	}
	c.inner = append(c.inner, c.program.compile(fn, body))
	return c.result(fn.Pos, instruction{op: opFunction, b: c.list(held), c: int32(len(c.inner) - 1)})
}

func (c *compiler) call(e *syntax.CallExpr) operand {
	var site call
	top := c.top
	if method, ok := e.Fn.(*syntax.DotExpr); ok {
		site.fn, site.name, site.method = c.expression(method.X), method.Name.Name, methods[method.Name.Name]
	} else {
		site.fn = c.expression(e.Fn)
	}
	if list, ok := ignoresOrder(e); ok {
		c.unordered = list.Clauses[0].(*syntax.ForClause).X
	}
	for _, arg := range e.Args {
		named, isBinary := arg.(*syntax.BinaryExpr)
		spread, isUnary := arg.(*syntax.UnaryExpr)
		switch {
		case isBinary && named.Op == syntax.EQ:
			site.names, site.args = append(site.names, c.text(named.X.(*syntax.Ident).Name).text), append(site.args, c.expression(named.Y))
		case isUnary && spread.Op == syntax.STAR:
			site.spread = []operand{c.expression(spread.X)}
		case isUnary && spread.Op == syntax.STARSTAR:
			site.dict = []operand{c.expression(spread.X)}
		default:
			site.args = append(site.args, c.expression(arg))
		}
	}
	site.unusual = site.name != "" || site.spread != nil || site.dict != nil
	c.top, c.calls = top, append(c.calls, site)
	return c.result(e.Lparen, instruction{op: opCall, b: int32(len(c.calls) - 1)})
}
