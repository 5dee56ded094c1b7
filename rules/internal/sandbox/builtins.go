package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"go.starlark.net/syntax"
)

// functionNames lists every function that users may call.
const functionNames = "min max abs round floor ceil pow sqrt log sum len range int float bool str " +
	"list tuple dict sorted reversed enumerate zip any all type repr print fail"

// A builtin is a function or method written in Go.
type builtin struct {
	name         string
	receivers    int // 1 for a method
	fewest, more int // of the other arguments without names
	named        bool
	do           Native
}

const anyNumber = maxItems

func (b *builtin) value() Value {
	return Value{object: &object{kind: kindNative, text: b.name, other: b}}
}

func (b *builtin) takes(args []Value, names []string) bool {
	return uint(len(args)-len(names)-b.receivers-b.fewest) <= uint(b.more) && (names == nil || b.named)
}

func (b *builtin) call(t *Thread, args []Value, names []string) (Value, error) {
	if !b.takes(args, names) {
		return Value{}, b.misuse(len(args)-len(names)-b.receivers, names)
	}
	return b.do(t, args, names)
}

// paid returns a function that first pays for reading its arguments, and then for its
// result. Any other must pay for itself.
func paid(pay func(t *Thread, args []Value, names []string) error, do Native) Native {
	return func(t *Thread, args []Value, names []string) (Value, error) {
		if err := pay(t, args, names); err != nil {
			return Value{}, err
		}
		return t.made(do(t, args, names))
	}
}

func (b *builtin) misuse(given int, names []string) error {
	if names != nil && !b.named {
		return fmt.Errorf("%s takes no named arguments", b.name)
	}
	wanted, bound := b.fewest, "at least "
	if b.more == 0 {
		bound = ""
	} else if given > wanted {
		wanted, bound = b.fewest+b.more, "at most "
	}
	if wanted == 1 {
		return fmt.Errorf("%s takes %s1 argument, but was given %d", b.name, bound, given)
	}
	return fmt.Errorf("%s takes %s%d arguments, but was given %d", b.name, bound, wanted, given)
}

// Builtins returns the names that all code runs with. Callers must not change them.
func Builtins() map[string]Value {
	builtins.once.Do(func() {
		builtins.names = map[string]Value{"None": None, "True": Bool(true), "False": Bool(false)}
		for _, b := range functions() {
			builtins.names[b.name] = b.value()
		}
	})
	return builtins.names
}

var builtins struct {
	once  sync.Once
	names map[string]Value
}

func functions() []*builtin {
	all := []*builtin{
		rounding("floor", 0, func(x, _ float64) float64 { return Floor(x) }),
		rounding("ceil", 0, func(x, _ float64) float64 { return -Floor(-x) }),
		rounding("round", 1, roundHalfUp),
		calculation("sqrt", 1, 0, func(x, _ float64) float64 { return math.Sqrt(x) }),
		{name: "pow", fewest: 2, do: power(calculation("pow", 2, 0, math.Pow).do)},
		calculation("log", 1, 1, logarithm),
		{name: "abs", fewest: 1, do: abs},
		{name: "sum", more: anyNumber, named: true, do: sum},
		{name: "min", fewest: 1, more: anyNumber, named: true, do: extreme("min", syntax.LT)},
		{name: "max", fewest: 1, more: anyNumber, named: true, do: extreme("max", syntax.GT)},
		{name: "len", fewest: 1, do: lengthOf},
		{name: "range", fewest: 1, more: 2, do: newRange},
		{name: "bool", more: 1, do: func(_ *Thread, args []Value, _ []string) (Value, error) { return Bool(orNone(args, 0).Truth()), nil }},
		{name: "type", fewest: 1, do: func(t *Thread, args []Value, _ []string) (Value, error) { return t.text(args[0].Type()), nil }},
		{name: "int", more: 2, named: true, do: paid(payDeep, toInt)},
		{name: "str", fewest: 1, do: paid(payDeep, toText)},
		{name: "list", more: 1, do: paid(payShallow, collect("list", kindList))},
		{name: "tuple", more: 1, do: paid(payShallow, collect("tuple", kindTuple))},
		{name: "dict", more: 1, named: true, do: paid(payDeep, newDict)},
		{name: "sorted", more: 3, named: true, do: paid(paySorted, sorted)},
		{name: "reversed", fewest: 1, do: paid(payShallow, reversed)},
		{name: "enumerate", more: 2, named: true, do: paid(payShallow, enumerate)},
		{name: "zip", more: anyNumber, do: paid(payDeep, zip)},
		{name: "any", fewest: 1, do: paid(payShallow, seek("any", true))},
		{name: "all", fewest: 1, do: paid(payShallow, seek("all", false))},
	}
	for _, name := range []string{"float", "repr", "print", "fail"} {
		all = append(all, &builtin{name: name, more: anyNumber, named: true, do: paid(payDeep, libraryFunction(name))})
	}
	return all
}

func payDeep(t *Thread, args []Value, _ []string) error { return t.weigh(args...) }

// payShallow pays for a function that does not look inside the items of a list.
func payShallow(t *Thread, args []Value, names []string) error {
	if len(args) != 1 {
		return payDeep(t, args, names)
	}
	return t.pay(length(args[0]))
}

// calculation makes a function of one or two numbers. A second that is left out is NaN.
func calculation(name string, fewest, more int, fn func(x, y float64) float64) *builtin {
	return &builtin{name: name, fewest: fewest, more: more, do: func(_ *Thread, args []Value, _ []string) (Value, error) {
		numbers := [2]float64{1: math.NaN()}
		for i, arg := range args {
			var ok bool
			if numbers[i], ok = arg.Number(); !ok {
				return Value{}, fmt.Errorf("%s needs a number, not a %s", name, arg.Type())
			}
		}
		result := fn(numbers[0], numbers[1])
		if math.IsNaN(result) || math.IsInf(result, 0) {
			return Value{}, fmt.Errorf("%s(%s) has no finite value", name, strings.Trim(Tuple(args...).String(), "(,)"))
		}
		return FromNumber(result), nil
	}}
}

// rounding is [calculation] for a function that leaves a whole number as it is, with
// more digits than a float has.
func rounding(name string, more int, fn func(x, y float64) float64) *builtin {
	b := calculation(name, 1, more, fn)
	inFloats := b.do
	b.do = func(t *Thread, args []Value, names []string) (Value, error) {
		if len(args) == 1 && (args[0].kind == kindInt || args[0].kind == kindHuge) {
			return args[0], nil
		}
		return inFloats(t, args, names)
	}
	return b
}

// power returns pow, which works in floats unless those would lose a whole number's digits.
func power(inFloats Native) Native {
	return func(t *Thread, args []Value, names []string) (Value, error) {
		result, err := inFloats(t, args, names)
		if err == nil && result.kind == kindFloat && math.Abs(result.float()) >= 1<<53 {
			t.Steps += dictSteps
			result = cmp.Or(wholePower(args[0], args[1]), result)
		}
		return result, err
	}
}

// roundHalfUp rounds x, to so many decimal places if given.
func roundHalfUp(x, places float64) float64 {
	scale := 1.0
	if !math.IsNaN(places) {
		scale = math.Pow(10, places)
	}
	return Floor(x*scale+0.5) / scale
}

// logarithm takes the logarithm of x: natural, or to a base.
func logarithm(x, base float64) float64 {
	if math.IsNaN(base) {
		return math.Log(x)
	}
	return math.Log(x) / math.Log(base)
}

func abs(t *Thread, args []Value, _ []string) (Value, error) {
	if x := args[0]; x.kind == kindFloat {
		t.Steps += 2
		return Float(math.Abs(x.float())), nil
	}
	x, ok := args[0].Number()
	if t.Steps += 2; !ok {
		return Value{}, fmt.Errorf("abs needs a number, not a %s", args[0].Type())
	} else if math.Signbit(x) {
		return t.unary(syntax.MINUS, args[0])
	}
	return numeric(args[0]), nil
}

var sumSignature = Signature{Name: "sum", Parameters: []string{"iterable", "start"}, Required: 1}

// sum adds up a list, to any start. It also adds up numbers that are not in a list.
func sum(t *Thread, args []Value, names []string) (total Value, err error) {
	if err := t.weigh(args...); err != nil {
		return Value{}, err
	}
	total = Int(0)
	if len(args) == 1 || names != nil || len(args) > 0 && args[0].IsSequence() {
		var given [2]Value
		if err := sumSignature.Bind(given[:], args, names); err != nil {
			return Value{}, err
		}
		total = cmp.Or(given[1], total)
		if args, err = t.elements(given[0], "sum"); err != nil {
			return Value{}, errors.New("sum needs a list of numbers, as in sum([1, 2])")
		}
	}
	for i := 0; i < len(args) && err == nil; i++ {
		total, err = t.Operate(syntax.PLUS, total, args[i])
	}
	return total, err
}

// toInt drops a fraction, unless that is only rounding error.
func toInt(t *Thread, args []Value, names []string) (Value, error) {
	if len(args) == 1 && names == nil {
		if x, ok := asInt(args[0]).plain(); ok && math.Abs(x) < 1<<53 {
			return Int(int64(x)), nil
		}
	}
	return libraryFunction("int")(t, args, names)
}

func toText(t *Thread, args []Value, _ []string) (Value, error) {
	if args[0].kind == kindInt {
		return t.text(strconv.FormatInt(args[0].n, 10)), nil
	}
	return libraryFunction("str")(t, args, nil)
}
