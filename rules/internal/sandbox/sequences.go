package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/syntax"
)

func lengthOf(_ *Thread, args []Value, _ []string) (Value, error) {
	if n := args[0].Len(); n >= 0 {
		return Int(n), nil
	}
	return Value{}, fmt.Errorf("len needs a list, a dict or text, not a value of type %s", args[0].Type())
}

func newRange(t *Thread, args []Value, _ []string) (Value, error) {
	const far = math.MaxInt / 4 // so that its length fits an int
	ends := [3]int64{0, 0, 1}
	for i, arg := range args {
		if arg.kind != kindInt {
			arg = asInt(arg)
		}
		if arg.kind != kindInt && arg.kind != kindHuge {
			return Value{}, fmt.Errorf("range needs whole numbers, not a %s; use // to divide, or floor(x)", arg.Type())
		} else if arg.kind == kindHuge || arg.n < -far || arg.n > far {
			return Value{}, errTooLarge
		}
		ends[i] = arg.n
	}
	if len(args) == 1 {
		ends[0], ends[1] = 0, ends[0]
	} else if ends[2] == 0 {
		return Value{}, errors.New("a range's step cannot be 0")
	}
	return t.holding(kindRange, Int(ends[0]), Int(ends[2]), Int(steps(ends[0], ends[1], ends[2]))), nil
}

// collect returns list or tuple.
func collect(name string, k kind) Native {
	return func(t *Thread, args []Value, _ []string) (_ Value, err error) {
		if len(args) > 0 {
			args, err = t.elements(args[0], name)
		}
		return t.holding(k, args...), err
	}
}

func reversed(t *Thread, args []Value, _ []string) (Value, error) {
	items, err := t.elements(args[0], "reversed")
	list := t.holding(kindList, items...)
	slices.Reverse(list.items)
	return list, err
}

// seek returns any or all, which look for an item that is true or false.
func seek(name string, truth bool) Native {
	return func(t *Thread, args []Value, _ []string) (Value, error) {
		items, err := t.elements(args[0], name)
		return Bool(slices.ContainsFunc(items, func(item Value) bool { return item.Truth() == truth }) == truth), err
	}
}

var enumerateSignature = Signature{Name: "enumerate", Parameters: []string{"iterable", "start"}, Required: 1}

func enumerate(t *Thread, args []Value, names []string) (Value, error) {
	var given [2]Value
	if err := enumerateSignature.Bind(given[:], args, names); err != nil {
		return Value{}, err
	}
	start, err := cmp.Or(given[1], Int(0)).Whole()
	if err != nil {
		return Value{}, fmt.Errorf("enumerate: %w", err)
	}
	items, err := t.elements(given[0], "enumerate")
	pairs := t.values.take(len(items))
	for i, item := range items {
		pairs[i] = t.holding(kindTuple, Int(start+i), item)
	}
	return t.holder(kindList, pairs), err
}

func zip(t *Thread, args []Value, _ []string) (Value, error) {
	count := min(len(args), 1) * maxItems
	for _, arg := range args {
		if count = min(count, arg.Len()); !arg.IsSequence() {
			return Value{}, fmt.Errorf("zip needs lists, not a value of type %s", arg.Type())
		}
	}
	rows := t.values.take(count)
	for i := range rows {
		rows[i] = t.holder(kindTuple, t.values.take(len(args)))
		for j, arg := range args {
			rows[i].items[j] = arg.Index(i)
		}
	}
	return t.holder(kindList, rows), nil
}

// keys returns what a function, which may be absent or None, makes of each item of
// a sequence.
func (t *Thread) keys(fn, of Value, items []Value) (keys []Value, err error) {
	if !fn.Given() || fn == None {
		return items, nil
	}
	of.lock(1)
	keys = t.values.take(len(items))
	for i := 0; i < len(keys) && err == nil; i++ {
		if keys[i], err = t.Call(fn, items[i:i+1]...); err == nil && keys[i].kind >= kindText {
			const light = 16 // items, which the call has paid for
			if s := new(scale); !s.add(keys[i:i+1], 0) || s.items > light {
				err = t.Weigh(keys[i])
			}
		}
	}
	of.lock(-1)
	return keys, err
}

// extreme returns min or max.
func extreme(name string, beats syntax.Token) Native {
	return func(t *Thread, args []Value, names []string) (Value, error) {
		if len(args) == 2 && names == nil && args[0].object == &floatObject && args[1].object == &floatObject {
			if t.Steps += 6; args[1].float() < args[0].float() == (beats == syntax.LT) {
				return args[1], nil
			}
			return args[0], nil
		}
		items := args[:len(args)-len(names)]
		if len(items) == 1 {
			if items = args[0].items; args[0].kind != kindList {
				items = nil
			}
		}
		t.Steps += len(items)
		if best, whole := plainBest(beats, items); best.Given() && names == nil {
			if !whole {
				t.Steps += 2 * (len(items) + int(Bool(len(args) == 1).n)) // as weigh would
			}
			return best, nil
		}
		if err := t.weigh(args...); err != nil {
			return Value{}, err
		}
		return t.made(t.best(name, beats, args, names))
	}
}

// plainBest returns the best of some ints and floats that a float can tell apart, and
// is absent for any other items. It reports whether they are all ints.
func plainBest(beats syntax.Token, items []Value) (best Value, whole bool) {
	sign, record, whole := 1.0, math.Inf(-1), true
	if beats == syntax.LT {
		sign = -1
	}
	for _, item := range items {
		x := float64(item.n)
		if item.object != &intObject {
			x, whole = item.float(), false
		}
		if item.object != &floatObject && item.object != &intObject || !(math.Abs(x) < 1<<53) {
			return Value{}, false
		} else if sign*x > record {
			best, record = item, sign*x
		}
	}
	return best, whole
}

func (t *Thread) best(name string, beats syntax.Token, args []Value, names []string) (_ Value, err error) {
	items, of := args[:len(args)-len(names)], Value{object: &fixedObject}
	var key, otherwise Value
	for i, given := range names {
		switch given {
		case "key":
			key = args[len(items)+i]
		case "default":
			otherwise = args[len(items)+i]
		default:
			return Value{}, fmt.Errorf("%s has no argument %q (it takes key and default)", name, given)
		}
	}
	if len(items) == 1 {
		of = items[0]
		items, err = t.elements(of, name)
	}
	switch {
	case err != nil:
		return Value{}, err
	case len(items) == 0 && otherwise.Given():
		return otherwise, nil
	case len(items) == 0:
		return Value{}, fmt.Errorf("%s needs at least one item, and this %s is empty; default = 0 gives 0 in that case", name, of.Type())
	}
	keys, err := t.keys(key, of, items)
	best := 0
	for i := 1; i < len(keys) && err == nil; i++ {
		var order int
		if order, err = rank(beats, keys[i], keys[best]); holds(beats, order) {
			best = i
		}
	}
	return items[best], err
}

// fixedObject stands for a sequence that nothing can change.
var fixedObject = object{frozen: true}

func paySorted(t *Thread, args []Value, names []string) error {
	if len(args) == len(names)+1 && slices.Contains(names, "key") && args[1+slices.Index(names, "key")] != None {
		return t.pay(length(args[0]))
	}
	return payDeep(t, args, names)
}

var sortedSignature = Signature{Name: "sorted", Parameters: []string{"iterable", "key", "reverse"}, Required: 1}

func sorted(t *Thread, args []Value, names []string) (Value, error) {
	var given [3]Value
	if err := sortedSignature.Bind(given[:], args, names); err != nil {
		return Value{}, err
	}
	items, err := t.elements(given[0], "sorted")
	if err != nil {
		return Value{}, err
	}
	keys, err := t.keys(given[1], given[0], items)
	if err != nil {
		return Value{}, err
	}
	list, direction := t.values.take(len(items)), 1
	if given[2].Given() && given[2].Truth() {
		direction = -1
	}
	for i := range list {
		list[i].n = int64(i) // the list holds the items' places until it is sorted
	}
	slices.SortStableFunc(list, func(a, b Value) int {
		order, failure := rank(syntax.LT, keys[a.n], keys[b.n])
		if failure != nil {
			err = failure
		}
		return direction * order
	})
	for i, place := range list {
		list[i] = items[place.n]
	}
	return t.holder(kindList, list), err
}
