package sandbox

import (
	"maps"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/seq"
)

// PowerHint is the message for ^, which Starlark would read as exclusive or.
const PowerHint = "^ and ** do not raise to a power here; write pow(x, 2)"

// Compile compiles a file whose built-in functions are names. Rewrite, if set,
// may change it first, and sees what each name stands for.
func Compile(file *syntax.File, names map[string]Value, rewrite func()) (p *Program, err error) {
	if err := resolve.File(file, func(name string) bool { return names[name].Given() }, func(string) bool { return false }); err != nil {
		return nil, err
	}
	if rewrite != nil {
		rewrite()
	}
	module := file.Module.(*resolve.Module)
	p = &Program{globals: module.Globals, names: names, texts: map[string]Value{}}
	return p, fault.Catch(func() {
		p.top = p.compile(&resolve.Function{Name: "<toplevel>", Locals: module.Locals}, file.Stmts)
		size := 1
		for _, c := range p.all[1:] {
			size += len(c.instructions) + len(c.constants)/4 + c.registers/4
		}
		p.depth = min(maxDepth, maxLinked/size)
	})
}

// A compiler turns one function into code.
type compiler struct {
	*code
	program   *Program
	top       operand          // the first register that is not in use
	set       map[operand]bool // the locals that surely have a value
	loops     []*loop
	unordered syntax.Expr // the list of a comprehension whose order changes nothing
	fresh     int32       // just past the instruction whose result can be put elsewhere
}

type loop struct {
	head     int32
	exits    []int // the jumps of its breaks
	iterator []operand
}

func (p *Program) compile(fn *resolve.Function, body []syntax.Stmt) *code {
	c := &compiler{program: p, top: operand(len(fn.Locals)), set: map[operand]bool{}, code: &code{
		Signature: Signature{Name: fn.Name, namedOnly: fn.NumKwonlyParams}, pos: fn.Pos, number: len(p.all), locals: fn.Locals, free: fn.FreeVars, registers: len(fn.Locals),
		varargs: fn.HasVarargs, kwargs: fn.HasKwargs,
	}}
	p.all = append(p.all, c.code)
	for _, param := range fn.Params {
		switch param := param.(type) {
		case *syntax.BinaryExpr:
			c.optional, c.Parameters = append(c.optional, len(c.Parameters)), append(c.Parameters, c.text(param.X.(*syntax.Ident).Name).text)
		case *syntax.Ident:
			c.Parameters = append(c.Parameters, c.text(param.Name).text)
		}
	}
	if c.direct = len(c.Parameters); c.varargs || c.kwargs || c.namedOnly > 0 {
		c.direct = -1
	}
	for i, local := range fn.Locals {
		if c.set[operand(i)] = i < len(c.Parameters); local.Scope == resolve.Cell {
			c.cells = append(c.cells, i)
		}
	}
	if len(body) > 0 {
		if first, ok := body[0].(*syntax.ExprStmt); ok {
			if doc, ok := first.X.(*syntax.Literal); ok {
				c.doc, _ = doc.Value.(string)
			}
		}
	}
	c.block(body)
	c.emit(fn.Pos, instruction{op: opReturn, b: c.constant(None)})
	return c.code
}

func (c *compiler) emit(pos syntax.Position, in instruction) int {
	c.instructions, c.places = append(c.instructions, in), append(c.places, pos)
	return len(c.instructions) - 1
}

func (c *compiler) here() int32 { return int32(len(c.instructions)) }

// land makes some jumps lead to the next instruction.
func (c *compiler) land(jumps ...int) {
	for _, i := range jumps {
		*c.instructions[i].target() = c.here()
	}
}

// target returns where an instruction may jump to, or nil.
func (in *instruction) target() *int32 {
	switch in.op {
	case opNext, opJump, opIf, opUnless, opQuiet:
		return &in.c
	case opUnlessCompare:
		return &in.a
	}
	return nil
}

func (c *compiler) constant(value Value) operand {
	c.constants = append(c.constants, value)
	return ^operand(len(c.constants) - 1)
}

func (c *compiler) list(operands []operand) int32 {
	c.lists = append(c.lists, operands)
	return int32(len(c.lists) - 1)
}

func (c *compiler) temporary() operand {
	c.top++
	c.registers = max(c.registers, int(c.top))
	return c.top - 1
}

// branch compiles code that may not run, and so sets no local for sure.
func (c *compiler) branch(compile func()) {
	before := maps.Clone(c.set)
	compile()
	c.set = before
}

func (c *compiler) block(block []syntax.Stmt) {
	for _, stmt := range block {
		top := c.top
		c.statement(stmt)
		c.top = top
	}
}

func (c *compiler) statement(stmt syntax.Stmt) {
	switch s := stmt.(type) {
	case *syntax.ExprStmt:
		var skip []int
		if call, ok := s.X.(*syntax.CallExpr); ok && Callee(call) == "print" && OnlyCalls(call, "print", "str", "len", "round", "format") {
			skip = append(skip, c.emit(call.Lparen, instruction{op: opQuiet}))
		}
		c.expression(s.X)
		c.land(skip...)
	case *syntax.AssignStmt:
		c.assignment(s)
	case *syntax.DefStmt:
		c.assign(s.Name, c.function(s.Function.(*resolve.Function), s.Body))
	case *syntax.IfStmt:
		otherwise := c.unless(s.Cond)
		c.branch(func() { c.block(s.True) })
		if len(s.False) > 0 {
			end := c.emit(s.If, instruction{op: opJump})
			c.land(otherwise...)
			otherwise = []int{end}
			c.branch(func() { c.block(s.False) })
		}
		c.land(otherwise...)
	case *syntax.WhileStmt:
		l := &loop{head: c.here()}
		l.exits = c.unless(s.Cond)
		c.repeat(s.While, l, func() { c.block(s.Body) })
	case *syntax.ForStmt:
		c.forEach(s.For, s.Vars, s.X, func() { c.block(s.Body) })
	case *syntax.BranchStmt:
		if s.Token != syntax.PASS {
			l := c.loops[len(c.loops)-1]
			if jump := c.emit(s.TokenPos, instruction{op: opJump, c: l.head}); s.Token == syntax.BREAK {
				l.exits = append(l.exits, jump)
			}
		}
	case *syntax.ReturnStmt:
		c.leave(s)
	default:
		fault.Raise(syntax.Error{Pos: syntax.Start(stmt), Msg: "a script is one file, and cannot load another"})
	}
}

func (c *compiler) repeat(pos syntax.Position, l *loop, body func()) {
	c.loops = append(c.loops, l)
	c.branch(body)
	c.loops = c.loops[:len(c.loops)-1]
	c.emit(pos, instruction{op: opJump, c: l.head})
	c.land(l.exits...)
}

func (c *compiler) forEach(pos syntax.Position, vars, items syntax.Expr, body func()) {
	start := instruction{op: opIterate}
	if items == c.unordered {
		start.token = syntax.IN
	}
	start.b = c.expression(items)
	iterator := c.result(pos, start)
	l := &loop{head: c.here(), iterator: []operand{iterator}}
	c.repeat(pos, l, func() {
		l.exits = []int{int(c.here())}
		c.assign(vars, c.result(pos, instruction{op: opNext, b: iterator}))
		body()
	})
	c.emit(pos, instruction{op: opDone, b: iterator})
}

func (c *compiler) leave(s *syntax.ReturnStmt) {
	end := instruction{op: opReturn, b: c.constant(None)}
	if keys, values, ok := Returned(s); ok && len(slices.Compact(slices.Sorted(slices.Values(keys)))) == len(keys) {
		c.texts = append(c.texts, seq.Map(keys, c.text))
		end = instruction{op: opReturnFields, c: int32(len(c.texts) - 1)}
		end.b = c.list(seq.Map(values, c.expression))
	} else if s.Result != nil {
		end.b = c.expression(s.Result)
	}
	for _, l := range c.loops {
		for _, iterator := range l.iterator {
			c.emit(s.Return, instruction{op: opDone, b: iterator})
		}
	}
	c.emit(s.Return, end)
}

func (c *compiler) assignment(s *syntax.AssignStmt) {
	if s.Op == syntax.EQ {
		c.assign(s.LHS, c.expression(s.RHS))
		return
	}
	op := s.Op - syntax.PLUS_EQ + syntax.PLUS
	if s.Op == syntax.PLUS_EQ || s.Op == syntax.PIPE_EQ {
		op = s.Op // which changes a list or a dict in place
	}
	switch target := Bare(s.LHS).(type) {
	case *syntax.IndexExpr:
		x, key, token := c.expression(target.X), c.expression(target.Y), fromEnd(target)
		if token == 0 && (op == syntax.PLUS_EQ || op == syntax.MINUS) && OnlyCalls(s.RHS, "roll", "choose", "min", "max", "len", "floor", "ceil", "round", "abs", "sum", "size") {
			c.emit(s.OpPos, instruction{opAddAt, op, x, key, c.expression(s.RHS)})
			return
		}
		before := c.result(target.Lbrack, instruction{op: opIndex, token: token, b: x, c: key})
		c.emit(target.Lbrack, instruction{opSetIndex, token, x, key, c.operate(s.OpPos, op, before, c.expression(s.RHS))})
	case *syntax.DotExpr:
		x, name := c.expression(target.X), c.constant(c.text(target.Name.Name))
		before := c.result(target.Dot, instruction{op: opAttr, b: x, c: name})
		c.emit(target.Dot, instruction{op: opSetField, a: x, b: c.operate(s.OpPos, op, before, c.expression(s.RHS)), c: name})
	default:
		before := c.expression(target)
		c.assign(target, c.operate(s.OpPos, op, before, c.expression(s.RHS)))
	}
}

// fromEnd returns a token if an index is a literal such as -1, which alone may
// count from the end: table[level - 1] at level 0 is a mistake.
func fromEnd(e *syntax.IndexExpr) syntax.Token {
	if minus, ok := Bare(e.Y).(*syntax.UnaryExpr); ok {
		if _, written := minus.X.(*syntax.Literal); written {
			return syntax.MINUS
		}
	}
	return 0
}

func (c *compiler) assign(target syntax.Expr, value operand) {
	switch t := Bare(target).(type) {
	case *syntax.Ident:
		binding := t.Binding.(*resolve.Binding)
		switch index := int32(binding.Index); binding.Scope {
		case resolve.Global:
			c.emit(t.NamePos, instruction{op: opSetGlobal, a: index, b: value})
		case resolve.Cell:
			c.emit(t.NamePos, instruction{op: opSetCell, b: value, c: index})
		default:
			c.set[index] = true
			if last := c.here() - 1; value >= operand(len(c.locals)) && c.fresh == last+1 && c.instructions[last].a == value {
				c.instructions[last].a = index
			} else {
				c.emit(t.NamePos, instruction{op: opMove, a: index, b: value})
			}
			c.fresh = 0
		}
	case *syntax.IndexExpr:
		c.emit(t.Lbrack, instruction{opSetIndex, fromEnd(t), c.expression(t.X), c.expression(t.Y), value})
	case *syntax.DotExpr:
		c.emit(t.Dot, instruction{op: opSetField, a: c.expression(t.X), b: value, c: c.constant(c.text(t.Name.Name))})
	default:
		targets := Operands(t)
		parts := make([]operand, len(targets))
		for i := range parts {
			parts[i] = c.temporary()
		}
		c.emit(syntax.Start(t), instruction{op: opUnpack, b: c.list(parts), c: value})
		for i, part := range parts {
			c.assign(*targets[i], part)
		}
	}
}

// unless returns the jumps that are taken if a condition is false.
func (c *compiler) unless(condition syntax.Expr) []int {
	defer func(top operand) { c.top = top }(c.top)
	switch e := Bare(condition).(type) {
	case *syntax.BinaryExpr:
		if e.Op == syntax.AND {
			var rest []int
			first := c.unless(e.X)
			c.branch(func() { rest = c.unless(e.Y) })
			return append(first, rest...)
		}
		if IsComparison(e.Op) {
			return []int{c.emit(e.OpPos, instruction{op: opUnlessCompare, token: e.Op, b: c.expression(e.X), c: c.expression(e.Y)})}
		}
	case *syntax.Ident:
		if e.Name == "True" && e.Binding.(*resolve.Binding).Scope == resolve.Predeclared {
			return nil
		}
	}
	return []int{c.emit(syntax.Start(condition), instruction{op: opUnless, b: c.expression(condition)})}
}
