package sandbox

import (
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// hidden starts the names that guards use, which no user can type.
const hidden = "·"

// Number returns a value as a number, if it is one. True is 1, and False 0.
func Number(value starlark.Value) (float64, bool) {
	return starlark.AsFloat(numeric(value))
}

// FromNumber returns x as a Starlark int if it is whole, and else as a float.
func FromNumber(x float64) starlark.Value {
	if x == math.Trunc(x) && math.Abs(x) < 1<<53 {
		return starlark.MakeInt64(int64(x))
	}
	return starlark.Float(x)
}

// Floor rounds down, but takes a number within rounding error of a whole one,
// such as 0.29 * 100, to be that one.
func Floor(x float64) float64 {
	if nearest := math.Round(x); math.Abs(x-nearest) <= max(1e-10, 1e-15*math.Abs(x)) {
		return nearest
	}
	return math.Floor(x)
}

// Whole returns a value rounded down, if it is a number that an int can hold.
func Whole(value starlark.Value) (int, error) {
	x, ok := Number(value)
	if !ok {
		return 0, fmt.Errorf("needs a number, not a %s", value.Type())
	}
	if !(math.Abs(x) < min(1<<53, math.MaxInt)) {
		return 0, fmt.Errorf("%g is too large for a whole number", x)
	}
	return int(Floor(x)), nil
}

func numeric(value starlark.Value) starlark.Value {
	switch value {
	case starlark.True:
		return starlark.MakeInt(1)
	case starlark.False:
		return starlark.MakeInt(0)
	}
	return value
}

// Operate applies a binary operator, other than "and" and "or", and pays for it.
func Operate(thread *starlark.Thread, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if op == syntax.PLUS_EQ {
		if list, ok := x.(*starlark.List); ok {
			extend, _ := list.Attr("extend")
			_, err := starlark.Call(thread, guardMethod(extend), starlark.Tuple{y}, nil)
			return list, err
		}
		op = syntax.PLUS
	}
	if err := payOperator(thread, op, x, y); err != nil {
		return nil, err
	}
	switch op {
	case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE:
		holds, err := starlark.Compare(op, numeric(x), numeric(y))
		return starlark.Bool(holds), err
	case syntax.IN, syntax.NOT_IN:
		return starlark.Binary(op, x, y)
	}
	result, err := starlark.Binary(op, numeric(x), numeric(y))
	if _, fractional := result.(starlark.Float); fractional && op == syntax.SLASHSLASH {
		a, _ := Number(x)
		b, _ := Number(y)
		result = FromNumber(Floor(a / b))
	}
	return made(thread, result, err)
}

func payOperator(thread *starlark.Thread, op syntax.Token, x, y starlark.Value) error {
	a, xIsNumber := Number(x)
	b, yIsNumber := Number(y)
	_, inDict := y.(*starlark.Dict)
	switch {
	case xIsNumber && yIsNumber, op == syntax.PLUS: // paid for by the result
		return nil
	case op == syntax.STAR:
		return pay(thread, product(length(x)+length(y), int(min(math.Abs(a+b), maxItems+1))))
	case op == syntax.PERCENT:
		return payFormat(thread, x, y)
	case inDict && (op == syntax.IN || op == syntax.NOT_IN):
		return Weigh(thread, x)
	}
	return Weigh(thread, starlark.Tuple{x, y})
}

// payFormat pays for putting values into a text any number of times.
func payFormat(thread *starlark.Thread, text, values starlark.Value) error {
	items, err := weigh(thread, values)
	if err != nil {
		return err
	}
	return pay(thread, product(length(text), items))
}

// index is x[i], except that i is rounded down and never counts from the end:
// table[level - 1] at level 0 is a mistake.
func index(thread *starlark.Thread, x, i starlark.Value) (starlark.Value, error) {
	switch x := x.(type) {
	case starlark.IterableMapping:
		if err := Weigh(thread, i); err != nil {
			return nil, err
		}
		value, found, err := x.Get(i)
		if err == nil && !found {
			err = fmt.Errorf("the table has no entry %.40s%s", i, suggestKey(x, i))
		}
		return value, err
	case starlark.Indexable:
		n, err := Whole(i)
		if err != nil {
			return nil, fmt.Errorf("index: %w", err)
		}
		if n < 0 || n >= x.Len() {
			return nil, fmt.Errorf("index %d is out of range: the %s has %d items, and the first is number 0", n, x.Type(), x.Len())
		}
		return x.Index(n), nil
	}
	return nil, fmt.Errorf("a value of type %s has no items to look up with [ ]", x.Type())
}

func suggestKey(table starlark.IterableMapping, key starlark.Value) string {
	var names []string
	for _, item := range table.Items() {
		if name, ok := starlark.AsString(item[0]); ok && len(name) < 100 {
			names = append(names, name)
		}
	}
	typed, _ := starlark.AsString(key)
	return fault.Suggest(typed, names)
}

// guardMethod makes a method of a list, dict or string pay for its work. Other
// values pass through.
func guardMethod(value starlark.Value) starlark.Value {
	method, ok := value.(*starlark.Builtin)
	if !ok || method.Receiver() == nil || method.Name() == "append" {
		return value
	}
	return metered(method, func(thread *starlark.Thread, args starlark.Tuple) error {
		receiver := method.Receiver()
		switch receiver.Type() + "." + method.Name() {
		case "string.elems", "string.elem_ords", "string.codepoints", "string.codepoint_ords", "bytes.elems":
			return fmt.Errorf("%s is not available here", method.Name())
		case "string.format", "string.join", "string.replace":
			return payFormat(thread, receiver, args)
		case "dict.get", "dict.pop", "dict.setdefault", "list.extend":
			return Weigh(thread, args)
		case "list.pop", "list.insert":
			return pay(thread, length(receiver)/16)
		}
		return Weigh(thread, starlark.Tuple{receiver, args})
	}).BindReceiver(method.Receiver()) // so that freezing the method freezes its list
}

// metered returns fn, made to pay for its arguments first and its result after.
func metered(fn *starlark.Builtin, payFor func(*starlark.Thread, starlark.Tuple) error) *starlark.Builtin {
	return starlark.NewBuiltin(fn.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		all := args[:len(args):len(args)]
		for _, pair := range named {
			all = append(all, pair[1])
		}
		if err := payFor(thread, all); err != nil {
			return nil, err
		}
		result, err := fn.CallInternal(thread, args, named)
		return made(thread, result, err)
	})
}
