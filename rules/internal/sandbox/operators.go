package sandbox

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// small reports whether no sum or product of two whole numbers can overflow.
func small(x, y int64) bool { return uint64(x+1<<31)|uint64(y+1<<31) < 1<<32 }

// divide applies /, // or % to two everyday numbers. Its result is absent for others.
func divide(op syntax.Token, x, y Value) Value {
	if a, b := x.n, y.n; x.isWhole() && y.isWhole() && op != syntax.SLASH {
		if b == 0 || !small(a, b) {
			return Value{}
		}
		quotient, rest := a/b, a%b
		if rest != 0 && rest^b < 0 { // they round down, where Go rounds towards 0
			quotient, rest = quotient-1, rest+b
		}
		if op == syntax.PERCENT {
			return Int(rest)
		}
		return Int(quotient)
	}
	a, xIsNumber := x.plain()
	b, yIsNumber := y.plain()
	switch {
	case !xIsNumber || !yIsNumber || b == 0:
		return Value{}
	case op == syntax.SLASH:
		return Float(a / b)
	}
	switch quotient, rest, ok := quotientAndRest(a, b); {
	case !ok:
		return Value{}
	case op == syntax.SLASHSLASH:
		return FromNumber(quotient)
	default:
		return Float(rest)
	}
}

// arithmetic applies +, - or * to two everyday numbers. Its result is absent for others.
func arithmetic(op syntax.Token, x, y Value) Value {
	if x.isWhole() && y.isWhole() {
		if !small(x.n, y.n) {
			return Value{}
		}
		return Int(apply(op, x.n, y.n))
	}
	a, xIsNumber := x.plain()
	switch b, yIsNumber := y.plain(); {
	case !xIsNumber || !yIsNumber:
		return Value{}
	case op == syntax.STAR:
		return Float(a * b)
	default:
		return Float(settle(apply(op, a, b), a))
	}
}

func apply[T int64 | float64](op syntax.Token, a, b T) T {
	switch op {
	case syntax.MINUS:
		return a - b
	case syntax.STAR:
		return a * b
	}
	return a + b
}

// Operate applies a binary operator, other than "and" and "or", and pays for it.
func (t *Thread) Operate(op syntax.Token, x, y Value) (Value, error) {
	var result Value
	switch op {
	case syntax.PLUS, syntax.PLUS_EQ, syntax.MINUS, syntax.STAR:
		result = arithmetic(op, x, y)
	case syntax.SLASH, syntax.SLASHSLASH, syntax.PERCENT:
		result = divide(op, x, y)
	case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE:
		met, err := t.compare(op, x, y)
		return Bool(met), err
	case syntax.IN, syntax.NOT_IN:
		found, err := t.contains(y, x)
		return Bool(found == (op == syntax.IN)), err
	}
	if result.Given() {
		return result, nil
	}
	switch op {
	case syntax.PLUS_EQ:
		if op = syntax.PLUS; x.kind == kindList {
			_, err := methods["extend"].of(x).call(t, append(t.values.take(2)[:0], x, y), nil)
			return x, err
		}
	case syntax.PIPE_EQ:
		if op = syntax.PIPE; x.kind == kindDict && y.kind == kindDict {
			_, err := methods["update"].of(x).call(t, append(t.values.take(2)[:0], x, y), nil)
			return x, err
		}
	case syntax.PERCENT:
		if text := t.plainFormat(x, y); text.Given() {
			return text, nil
		}
	}
	if err := t.payOperator(op, x, y); err != nil {
		return Value{}, err
	}
	return t.made(t.combine(op, x, y))
}

// combine applies an operator that has been paid for.
func (t *Thread) combine(op syntax.Token, x, y Value) (Value, error) {
	isBitwise := op == syntax.PIPE || op == syntax.AMP || op == syntax.LTLT || op == syntax.GTGT
	switch {
	case op == syntax.PERCENT && x.kind == kindText:
		return t.interpolate(x.text, y)
	case x.kind == kindBool && y.kind == kindBool && op == syntax.PIPE:
		return Bool(x.Truth() || y.Truth()), nil
	case x.kind == kindBool && y.kind == kindBool && op == syntax.AMP:
		return Bool(x.Truth() && y.Truth()), nil
	case isBitwise || op == syntax.STAR && isNumber(x) != isNumber(y):
		x, y = asInt(x), asInt(y)
	default:
		x, y = numeric(x), numeric(y)
	}
	if op == syntax.STAR && x.kind == kindInt && (y.kind == kindList || y.kind == kindTuple) {
		x, y = y, x
	}
	switch isList := x.kind == kindList || x.kind == kindTuple; {
	case op == syntax.PLUS && isList && y.kind == x.kind:
		return t.holder(x.kind, append(append(t.values.take(len(x.items) + len(y.items))[:0], x.items...), y.items...)), nil
	case op == syntax.PLUS && x.kind == kindText && y.kind == kindText:
		return t.text(x.text + y.text), nil
	case op == syntax.STAR && isList && y.kind == kindInt:
		return t.holder(x.kind, slices.Repeat(x.items, int(min(max(y.n, 0), maxItems)))), nil
	case op == syntax.PIPE && x.kind == kindDict && y.kind == kindDict:
		both := t.holding(kindDict, x.items...)
		_, err := update(t, []Value{both, y}, nil)
		return both, err
	}
	result, err := t.adopt(starlark.Binary(op, export(x), export(y)))
	if err == nil && result.kind == kindFloat && op == syntax.SLASHSLASH {
		result = FromNumber(result.float())
	}
	return result, err
}

// contains is "item in all". A list holds it if == says so of an item.
func (t *Thread) contains(all, item Value) (bool, error) {
	if all.kind == kindDict {
		if err := t.Weigh(item); err != nil {
			return false, err
		}
		at, _ := all.find(item)
		return at > 0, nil
	}
	if all.kind == kindRange {
		return all.spans(asInt(item)), nil
	}
	if err := t.weigh(item, all); err != nil {
		return false, err
	}
	if all.kind == kindList || all.kind == kindTuple {
		count, _, err := t.search(all.items, item, false)
		return count > 0, err
	} else if table, ok := all.other.(Table); ok {
		return table.Contains(item), nil
	}
	found, err := starlark.Binary(syntax.IN, export(item), export(all))
	return found == starlark.True, err
}

// spans reports whether a range holds an item.
func (v Value) spans(item Value) bool {
	at := (item.n - v.items[0].n) / v.items[1].n
	return item.kind == kindInt && at >= 0 && at < int64(v.count()) && v.Index(int(at)) == item
}

func (t *Thread) unary(op syntax.Token, x Value) (Value, error) {
	switch {
	case op == syntax.MINUS && x.kind == kindFloat:
		return Float(-x.float()), nil
	case op == syntax.MINUS && x.isWhole() && x.n != math.MinInt64:
		return Int(-x.n), nil
	}
	if op == syntax.TILDE {
		x = asInt(x)
	}
	return t.adopt(starlark.Unary(op, export(numeric(x))))
}

func (t *Thread) payOperator(op syntax.Token, x, y Value) error {
	if op == syntax.PLUS {
		return nil // it is paid for by the result, as are numbers
	}
	a, xIsNumber := x.Number()
	b, yIsNumber := y.Number()
	switch {
	case xIsNumber && yIsNumber:
		return nil
	case op == syntax.STAR && xIsNumber:
		return t.pay(product(length(y), a))
	case op == syntax.STAR && yIsNumber:
		return t.pay(product(length(x), b))
	case op == syntax.PERCENT:
		return t.payFormat(x, scale{-1}, y)
	}
	return t.weigh(x, y)
}
