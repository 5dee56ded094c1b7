package sandbox

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// functionNames lists every function that users may call.
const functionNames = "min max abs round floor ceil pow sqrt log sum len range int float bool str " +
	"list tuple dict sorted reversed enumerate zip any all type repr print fail"

// Func makes a built-in function that takes only positional arguments.
func Func(name string, fn func(*starlark.Thread, starlark.Tuple) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if len(named) > 0 {
			return nil, fmt.Errorf("%s takes no named arguments", name)
		}
		return fn(thread, args)
	})
}

// Builtins returns the names that guarded code runs with. They hide all of
// Starlark's own functions, so that only the allowed ones can be called.
func Builtins() starlark.StringDict {
	names := guards()
	allowed := strings.Fields(functionNames)
	for name, value := range starlark.Universe {
		fn, isFunction := value.(*starlark.Builtin)
		switch {
		case !isFunction, name == "len", name == "range", name == "bool", name == "type": // these cost nothing
		case name == "min", name == "max", name == "abs":
			names[name] = metered(onNumbers(fn), payArguments)
		case slices.Contains(allowed, name):
			names[name] = metered(fn, payArguments)
		default:
			names[name] = Func(name, func(*starlark.Thread, starlark.Tuple) (starlark.Value, error) {
				return nil, fmt.Errorf("%s is not available here", name)
			})
		}
	}
	for _, fn := range []*starlark.Builtin{
		arithmetic("floor", 1, 1, func(x []float64) float64 { return Floor(x[0]) }),
		arithmetic("ceil", 1, 1, func(x []float64) float64 { return -Floor(-x[0]) }),
		arithmetic("sqrt", 1, 1, func(x []float64) float64 { return math.Sqrt(x[0]) }),
		arithmetic("pow", 2, 2, func(x []float64) float64 { return math.Pow(x[0], x[1]) }),
		arithmetic("round", 1, 2, roundHalfUp),
		arithmetic("log", 1, 2, logarithm),
		Func("sum", sum),
	} {
		names[fn.Name()] = fn
	}
	return names
}

func payArguments(thread *starlark.Thread, args starlark.Tuple) error { return Weigh(thread, args) }

// onNumbers returns fn, made to take True as 1 and False as 0.
func onNumbers(fn *starlark.Builtin) *starlark.Builtin {
	return starlark.NewBuiltin(fn.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		numbers := make(starlark.Tuple, len(args))
		for i, arg := range args {
			numbers[i] = numeric(arg)
		}
		return fn.CallInternal(thread, numbers, named)
	})
}

func guards() starlark.StringDict {
	names := starlark.StringDict{}
	for _, guard := range []*starlark.Builtin{
		Func(hidden+"operate", func(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
			return Operate(thread, TokenOf(args[0]), args[1], args[2])
		}),
		Func(hidden+"index", func(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
			return index(thread, args[0], args[1])
		}),
		Func(hidden+"method", func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
			return guardMethod(args[0]), nil
		}),
		Func(hidden+"weigh", func(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
			return args[0], Weigh(thread, args[0])
		}),
		Func(hidden+"key", func(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
			thread.Steps += entrySteps
			return args[0], Weigh(thread, args[0])
		}),
		Func(hidden+"made", func(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
			return made(thread, args[0], nil)
		}),
	} {
		names[guard.Name()] = guard
	}
	return names
}

// arithmetic makes a function of fewest to most numbers.
func arithmetic(name string, fewest, most int, fn func([]float64) float64) *starlark.Builtin {
	return Func(name, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		var first, second starlark.Value
		if err := starlark.UnpackPositionalArgs(name, args, nil, fewest, []any{&first, &second}[:most]...); err != nil {
			return nil, err
		}
		numbers := make([]float64, len(args))
		for i, arg := range args {
			var ok bool
			if numbers[i], ok = Number(arg); !ok {
				return nil, fmt.Errorf("%s needs a number, not a %s", name, arg.Type())
			}
		}
		result := fn(numbers)
		if math.IsNaN(result) || math.IsInf(result, 0) {
			return nil, fmt.Errorf("%s(%s) has no finite value", name, strings.Trim(args.String(), "(,)"))
		}
		return FromNumber(result), nil
	})
}

// roundHalfUp rounds x[0], to x[1] decimal places if given.
func roundHalfUp(x []float64) float64 {
	scale := 1.0
	if len(x) > 1 {
		scale = math.Pow(10, x[1])
	}
	return Floor(x[0]*scale+0.5) / scale
}

// logarithm takes the logarithm of x[0]: natural, or to the base x[1].
func logarithm(x []float64) float64 {
	if len(x) > 1 {
		return math.Log(x[0]) / math.Log(x[1])
	}
	return math.Log(x[0])
}

func sum(thread *starlark.Thread, args starlark.Tuple) (total starlark.Value, err error) {
	if err := Weigh(thread, args); err != nil {
		return nil, err
	}
	var terms starlark.Iterable = args
	if len(args) == 1 {
		var ok bool
		if terms, ok = args[0].(starlark.Iterable); !ok {
			return nil, errors.New("sum needs a list of numbers, as in sum([1, 2])")
		}
	}
	total = starlark.MakeInt(0)
	for term := range starlark.Elements(terms) {
		if total, err = Operate(thread, syntax.PLUS, total, term); err != nil {
			return nil, err
		}
	}
	return total, nil
}
