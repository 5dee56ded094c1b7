package sandbox

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// A method has, for each kind of value that has it, a function whose first
// argument is that value.
type method [kindDict + 1]*builtin

// methods is set by init, since some of them run code.
var methods = map[string]*method{}

func init() {
	add := func(k kind, all ...builtin) {
		for _, b := range all {
			if methods[b.name] == nil {
				methods[b.name] = new(method)
			}
			b.receivers, methods[b.name][k] = 1, &b
		}
	}
	for _, k := range []kind{kindList, kindDict} {
		add(k, builtin{name: "copy", do: paid(payWhole, copyOf)}, builtin{name: "clear", do: paid(payWhole, clearAll)})
	}
	add(kindTuple, builtin{name: "count", fewest: 1, do: paid(payWhole, count)}, builtin{name: "index", fewest: 1, more: 2, do: paid(payWhole, indexOf)})
	add(kindList,
		builtin{name: "append", fewest: 1, do: func(t *Thread, args []Value, _ []string) (Value, error) { return None, t.append(args[0], args[1]) }},
		builtin{name: "count", fewest: 1, do: count},
		builtin{name: "index", fewest: 1, more: 2, do: indexOf},
		builtin{name: "extend", fewest: 1, do: paid(payArguments, extend)},
		builtin{name: "insert", fewest: 2, do: paid(payShift, insert)},
		builtin{name: "pop", more: 1, do: paid(payShift, listPop)},
		builtin{name: "remove", fewest: 1, do: paid(payWhole, listRemove)},
		builtin{name: "reverse", do: paid(payWhole, inPlace(reversed))},
		builtin{name: "sort", named: true, do: paid(payWhole, inPlace(func(t *Thread, args []Value, names []string) (Value, error) {
			return t.callNative(Builtins()["sorted"], args, names)
		}))},
	)
	add(kindDict,
		builtin{name: "get", fewest: 1, more: 1, do: paid(payArguments, dictGet)},
		builtin{name: "setdefault", fewest: 1, more: 1, do: paid(payArguments, dictSetDefault)},
		builtin{name: "pop", fewest: 1, more: 1, do: paid(payShift, dictPop)},
		builtin{name: "popitem", do: paid(payWhole, dictPopItem)},
		builtin{name: "update", more: 1, named: true, do: paid(payWhole, update)},
		builtin{name: "keys", do: paid(payWhole, eachEntry(func(_ *Thread, entry []Value) Value { return entry[0] }))},
		builtin{name: "values", do: paid(payWhole, eachEntry(func(_ *Thread, entry []Value) Value { return entry[1] }))},
		builtin{name: "items", do: paid(payWhole, eachEntry(func(t *Thread, entry []Value) Value { return t.holding(kindTuple, entry...) }))},
	)
	for _, name := range starlark.String("").AttrNames() {
		pay := payWhole
		switch name {
		case "elems", "elem_ords", "codepoints", "codepoint_ords":
			continue
		case "join", "replace":
			pay = payFilling
		case "format":
			add(kindText, builtin{name: name, more: anyNumber, named: true, do: paid(payFilling, formatText)})
			continue
		}
		add(kindText, builtin{name: name, more: anyNumber, named: true, do: paid(pay, func(t *Thread, args []Value, names []string) (Value, error) {
			fn, _ := starlark.String(args[0].text).Attr(name)
			return t.delegate(fn, args[1:], names)
		})})
	}
}

func payArguments(t *Thread, args []Value, _ []string) error { return t.weigh(args[1:]...) }
func payWhole(t *Thread, args []Value, _ []string) error     { return t.read(&scale{1}, args...) }

// payFilling pays for a method that puts its arguments into a text any number of times.
func payFilling(t *Thread, args []Value, _ []string) error {
	return t.payFormat(args[0], scale{}, args[1:]...)
}

// payShift pays for a method that moves its receiver's items along.
func payShift(t *Thread, args []Value, _ []string) error {
	return t.read(&scale{length(args[0]) / 16}, args[1:]...)
}

// of returns the method as a value has it, or nil. The method may be nil.
func (m *method) of(receiver Value) *builtin {
	if m == nil || int(receiver.kind) >= len(m) {
		return nil
	}
	return m[receiver.kind]
}

// attr is x.name.
func (t *Thread) attr(x Value, name string) (Value, error) {
	if record, ok := x.other.(Record); ok {
		if value, err := record.Attr(name); value.Given() || err != nil {
			return value, err
		}
		known := record.AttrNames()
		return Value{}, fmt.Errorf("a %s has no .%s%s (it has %s)", x.Type(), name, fault.Suggest(name, known), strings.Join(known, ", "))
	} else if methods[name].of(x) != nil {
		bound := t.holding(kindNative, x)
		t.Steps += listSteps
		bound.bind(name)
		return bound, nil
	}
	var known []string
	for _, other := range slices.Sorted(maps.Keys(methods)) {
		if methods[other].of(x) != nil {
			known = append(known, other)
		}
	}
	return Value{}, fmt.Errorf("a %s has no .%s%s", x.Type(), name, fault.Suggest(name, known))
}

// bind makes a value, whose item is the receiver, into one of its methods.
func (v Value) bind(name string) {
	v.text, v.other = name, &builtin{name: name, more: anyNumber, named: true, do: func(t *Thread, args []Value, names []string) (Value, error) {
		return methods[name].of(v.items[0]).call(t, slices.Concat(v.items, args), names)
	}}
}

func setField(x Value, name string, value Value) error {
	if record, ok := x.other.(Changeable); ok {
		return record.SetField(name, value)
	}
	return fmt.Errorf("the .%s of a %s cannot be changed", name, x.Type())
}

func copyOf(t *Thread, args []Value, _ []string) (Value, error) {
	return t.holding(args[0].kind, args[0].items...), nil
}

func clearAll(_ *Thread, args []Value, _ []string) (Value, error) {
	return None, args[0].remove(0, len(args[0].items))
}

func count(t *Thread, args []Value, _ []string) (Value, error) {
	n, _, err := t.search(args[0].items, args[1], false)
	return Int(n), err
}

func indexOf(t *Thread, args []Value, _ []string) (Value, error) {
	start, _, size, err := span(len(args[0].items), orNone(args, 2), orNone(args, 3), None)
	if err != nil {
		return Value{}, err
	}
	found, at, err := t.search(args[0].items[start:start+size], args[1], true)
	if found == 0 && err == nil {
		if err = t.Weigh(args[1]); err == nil {
			err = fmt.Errorf("index: %.40s is not in the %s", args[1], args[0].Type())
		}
	}
	return Int(start + at), err
}

// splice puts some items into a list.
func (t *Thread) splice(list Value, at int, items []Value) error {
	if list.isFixed() {
		return list.whyFixed("add to")
	}
	list.items = slices.Insert(t.room(list.items, len(items)), at, items...)
	return nil
}

func extend(t *Thread, args []Value, _ []string) (Value, error) {
	items, err := t.elements(args[1], "extend")
	if err != nil {
		return Value{}, err
	}
	return None, t.splice(args[0], len(args[0].items), items)
}

func insert(t *Thread, args []Value, _ []string) (Value, error) {
	at, _, _, err := span(len(args[0].items), args[1], None, None)
	if err != nil {
		return Value{}, err
	}
	return None, t.splice(args[0], at, args[2:])
}

func listPop(_ *Thread, args []Value, _ []string) (Value, error) {
	list, which := args[0], Int(-1)
	if len(args) > 1 {
		which = args[1]
	}
	at, err := place(list, which, true)
	if err != nil {
		return Value{}, fmt.Errorf("pop: %w", err)
	}
	item := list.items[at]
	return item, list.remove(at, 1)
}

func listRemove(_ *Thread, args []Value, _ []string) (Value, error) {
	at := slices.IndexFunc(args[0].items, func(item Value) bool { return same(item, args[1]) })
	if at < 0 {
		return Value{}, fmt.Errorf("remove: %.40s is not in the list", args[1])
	}
	return None, args[0].remove(at, 1)
}

// inPlace returns a method that gives a list the items that a function makes of it.
func inPlace(fn Native) Native {
	return func(t *Thread, args []Value, names []string) (Value, error) {
		list := args[0]
		if list.isFixed() {
			return Value{}, list.whyFixed("reorder")
		}
		made, err := fn(t, args, names)
		if err == nil {
			list.items = made.items
		}
		return None, err
	}
}
