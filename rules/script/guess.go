package script

import (
	"cmp"
	"slices"

	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/seq"
)

// A guess is one thing that an expression may come to, as far as the script's text
// shows. Results need their metrics before any trial is played, so the texts that a
// metric can take are found in this way, and whether it is a chance. None is the zero guess.
type guess struct {
	text               string
	isText, isNumber   bool
	isTruth, isUnknown bool
	// A list, a dict or a row has parts. Those of a dict or a row may have names.
	parts []part
	keys  []guess // of a dict
}

type part struct {
	name string
	may  []guess
}

var (
	truth   = []guess{{isTruth: true}}
	unknown = []guess{{isUnknown: true}}
)

// A guesser follows values through variables, functions, lists, dicts and rows.
type guesser struct {
	outline outline
	globals map[string]sandbox.Value
	known   map[variable][]guess // a variable that is being followed has none so far
}

// A variable is a local of a function. Without a name it is the result.
type variable struct {
	def  *syntax.DefStmt
	name string
}

// metricValues is what a function is seen to return as a metric.
type metricValues struct {
	texts     []string // in the order written; none if it may also be a number
	areTruths bool     // each is True, False or None
}

func (g *guesser) metric(def *syntax.DefStmt, name string) (seen metricValues) {
	values := named(g.variable(variable{def: def}), name)
	if slices.ContainsFunc(values, func(x guess) bool { return x.isNumber }) {
		return seen
	}
	for _, value := range values {
		if value.isText {
			seen.texts = append(seen.texts, value.text)
		}
	}
	seen.texts = seq.Distinct(seen.texts)
	seen.areTruths = slices.ContainsFunc(values, func(x guess) bool { return x.isTruth }) &&
		!slices.ContainsFunc(values, func(x guess) bool { return x.isUnknown || x.isText })
	return seen
}

func (g *guesser) variable(v variable) (may []guess) {
	if may, met := g.known[v]; met {
		return may
	}
	g.known[v] = nil
	may = g.arguments(v)
	syntax.Walk(v.def, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.DefStmt:
			return n == v.def
		case *syntax.ReturnStmt:
			if v.name == "" && n.Result != nil {
				may = append(may, g.expression(v.def, n.Result)...)
			}
		case *syntax.AssignStmt:
			may = append(may, assigned(n.LHS, v.name, func() []guess {
				if n.Op == syntax.EQ || n.Op == syntax.PIPE_EQ || n.Op == syntax.AMP_EQ {
					return g.expression(v.def, n.RHS)
				}
				return unknown
			})...)
		case *syntax.ForStmt:
			may = append(may, assigned(n.Vars, v.name, func() []guess { return items(g.expression(v.def, n.X)) })...)
		case *syntax.ForClause:
			may = append(may, assigned(n.Vars, v.name, func() []guess { return items(g.expression(v.def, n.X)) })...)
		}
		return true
	})
	g.known[v] = bounded(may)
	return g.known[v]
}

// arguments returns what a variable is given, if it is a parameter of its function.
func (g *guesser) arguments(v variable) (may []guess) {
	place := slices.IndexFunc(v.def.Params, func(param syntax.Expr) bool { return slices.Index(names(param), v.name) == 0 })
	if place < 0 {
		return nil
	}
	for _, top := range g.outline {
		if top.def == nil {
			continue
		}
		sandbox.Has(top.def, func(node syntax.Node) bool {
			if call, ok := node.(*syntax.CallExpr); ok && dottedName(call.Fn) == v.def.Name.Name {
				may = bounded(append(may, g.expression(top.def, argument(call, v.def.Params[place], place))...))
			}
			return false
		})
	}
	if may == nil {
		return unknown
	}
	return may
}

// argument returns what a call gives a parameter, or nil if that cannot be told.
func argument(call *syntax.CallExpr, param syntax.Expr, place int) syntax.Expr {
	for i, arg := range call.Args {
		given, ok := arg.(*syntax.BinaryExpr)
		if isNamed := ok && given.Op == syntax.EQ; isNamed && dottedName(given.X) == names(param)[0] {
			return given.Y
		} else if !isNamed && i == place {
			return arg
		}
	}
	if optional, ok := param.(*syntax.BinaryExpr); ok {
		return optional.Y
	}
	return nil
}

// bounded keeps guesses from multiplying in a script that doubles them line by line.
func bounded(may []guess) []guess { return may[:min(len(may), 4000)] }

// assigned returns what a name gets when a target is given some value.
func assigned(target syntax.Expr, name string, value func() []guess) (may []guess) {
	switch target := sandbox.Bare(target).(type) {
	case *syntax.Ident:
		if target.Name == name {
			return value()
		}
	case *syntax.IndexExpr:
		return assigned(target.X, name, func() []guess {
			item := part{may: value()}
			if key, ok := target.Y.(*syntax.Literal); ok {
				item.name, _ = key.Value.(string)
			}
			return []guess{{parts: []part{item}}}
		})
	case *syntax.TupleExpr, *syntax.ListExpr:
		for i, inner := range sandbox.Operands(target) {
			may = append(may, assigned(*inner, name, func() []guess { return numbered(value(), i) })...)
		}
	}
	return may
}

func (g *guesser) expression(def *syntax.DefStmt, e syntax.Expr) []guess {
	of := func(e syntax.Expr) []guess { return g.expression(def, e) }
	switch e := sandbox.Bare(e).(type) {
	case *syntax.Literal:
		text, isText := e.Value.(string)
		return []guess{{text: text, isText: isText, isNumber: !isText}}
	case *syntax.Ident:
		return g.name(def, e.Name)
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return truth
		}
	case *syntax.CondExpr:
		return bounded(slices.Concat(of(e.True), of(e.False)))
	case *syntax.BinaryExpr:
		switch {
		case sandbox.IsComparison(e.Op), e.Op == syntax.IN, e.Op == syntax.NOT_IN:
			return truth
		case e.Op == syntax.OR, e.Op == syntax.AND:
			return bounded(slices.Concat(of(e.X), of(e.Y)))
		case e.Op == syntax.PLUS:
			return bounded(seq.Filter(slices.Concat(unknown, of(e.X), of(e.Y)), func(x guess) bool { return !x.isText }))
		}
	case *syntax.ListExpr, *syntax.TupleExpr:
		return []guess{{parts: seq.Map(sandbox.Operands(e), func(item *syntax.Expr) part { return part{may: of(*item)} })}}
	case *syntax.DictExpr:
		return []guess{g.dict(def, e)}
	case *syntax.Comprehension:
		return []guess{{parts: []part{{may: of(e.Body)}}}}
	case *syntax.DotExpr:
		return named(of(e.X), e.Name.Name)
	case *syntax.IndexExpr:
		return indexed(of(e.X), e.Y)
	case *syntax.CallExpr:
		return g.call(def, e)
	}
	return unknown
}

func (g *guesser) dict(def *syntax.DefStmt, e *syntax.DictExpr) (dict guess) {
	for _, item := range e.List {
		entry := item.(*syntax.DictEntry)
		keys, value := g.expression(def, entry.Key), part{may: g.expression(def, entry.Value)}
		if len(keys) == 1 {
			value.name = keys[0].text
		}
		dict.keys, dict.parts = append(dict.keys, keys...), append(dict.parts, value)
	}
	return dict
}

func (g *guesser) call(def *syntax.DefStmt, e *syntax.CallExpr) []guess {
	if slices.Contains([]string{"bool", "any", "all", checkFunction}, sandbox.Callee(e)) {
		return truth
	}
	if sandbox.Callee(e) == "choose" && len(e.Args) > 1 {
		return items(g.expression(def, e.Args[1]))
	}
	if method, ok := e.Fn.(*syntax.DotExpr); ok && method.Name.Name == "get" && len(e.Args) > 0 {
		may := indexed(g.expression(def, method.X), e.Args[0])
		for _, fallback := range e.Args[1:] {
			may = append(may, g.expression(def, fallback)...)
		}
		return may
	}
	var called *syntax.DefStmt
	match := func(node syntax.Node) bool {
		if other, ok := node.(*syntax.DefStmt); ok && other.Name.Name == dottedName(e.Fn) {
			called = other
		}
		return called != nil
	}
	isInner := sandbox.Has(g.outline[g.outline.at(def.Def)].def, match)
	if isInner || slices.ContainsFunc(g.outline, func(s statement) bool { return s.def != nil && match(s.def) }) {
		return g.variable(variable{def: called})
	}
	return unknown
}

// name returns what a name stands for in a function.
func (g *guesser) name(def *syntax.DefStmt, name string) []guess {
	top := &g.outline[g.outline.at(def.Def)]
	if may := g.variable(variable{def, name}); may != nil {
		return may
	} else if slices.Contains(top.locals, name) {
		return g.variable(variable{top.def, name})
	}
	value := cmp.Or(g.globals[name], sandbox.Builtins()[name])
	if !value.Given() {
		return unknown
	}
	const deepest = 4
	return guessOf(value, deepest)
}

func guessOf(value sandbox.Value, depth int) []guess {
	var x guess
	x.text, x.isText = value.Text()
	_, x.isNumber = value.Number()
	if value.Type() == "bool" {
		return truth
	}
	x.isUnknown = value.IsFunction()
	if depth == 0 {
		return []guess{x}
	}
	if row, isRow := sandbox.As[*rowValue](value); isRow {
		for i, cell := range row.cells {
			x.parts = append(x.parts, part{row.table.Keys[i], guessOf(cell, 0)})
		}
	}
	name := ""
	for i, item := range value.Parts() {
		if value.Type() == "dict" && i%2 == 0 {
			name, _ = item.Text()
			x.keys = append(x.keys, guessOf(item, 0)...)
			continue
		}
		x.parts = append(x.parts, part{name, guessOf(item, depth-1)})
	}
	return []guess{x}
}

// pick returns the guesses of the parts that pass a test.
func pick(from []guess, test func(whole *guess, i int) bool) (may []guess) {
	for _, whole := range from {
		if whole.isUnknown {
			may = append(may, whole)
		}
		for i, p := range whole.parts {
			if test(&whole, i) {
				may = bounded(append(may, p.may...))
			}
		}
	}
	return may
}

func named(from []guess, name string) []guess {
	return pick(from, func(whole *guess, i int) bool { return whole.parts[i].name == name })
}

// numbered returns an item of a list. A comprehension has one part for all of them.
func numbered(from []guess, n int) []guess {
	return pick(from, func(whole *guess, i int) bool { return i == n || whole.keys != nil || len(whole.parts) == 1 })
}

func indexed(from []guess, index syntax.Expr) []guess {
	if literal, ok := index.(*syntax.Literal); ok {
		switch key := literal.Value.(type) {
		case string:
			return named(from, key)
		case int64:
			return numbered(from, int(key))
		}
	}
	return pick(from, func(*guess, int) bool { return true })
}

// items returns what a loop through a list or a dict meets.
func items(from []guess) []guess {
	may := pick(from, func(whole *guess, _ int) bool { return whole.keys == nil })
	for _, whole := range from {
		may = append(may, whole.keys...)
	}
	return bounded(may)
}
