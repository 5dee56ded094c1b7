package sandbox

import (
	"cmp"
	"errors"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// The library is left the work on texts and huge numbers, and the wording of
// values and of their mismatches. It is given copies, and keeps and changes none.

// export returns a copy of a value, as one of the library's.
func export(v Value) starlark.Value { return copies(nil).of(v) }

// copies holds those of the lists, tuples and dicts met so far, which may hold
// each other.
type copies map[*object]starlark.Value

func (c copies) of(v Value) starlark.Value {
	switch v.kind {
	case kindNone:
		return starlark.None
	case kindBool:
		return starlark.Bool(v.n != 0)
	case kindInt:
		return starlark.MakeInt64(v.n)
	case kindHuge:
		return v.other.(starlark.Int)
	case kindFloat:
		return starlark.Float(settle(v.float(), 0))
	case kindText:
		return starlark.String(v.text)
	case kindBytes:
		return starlark.Bytes(v.text)
	case kindRange:
		stop := v.Index(v.Len()-1).n + int64(cmp.Compare(v.items[1].n, 0))
		ends := starlark.Tuple{export(v.Index(0)), export(Int(stop)), export(v.items[1])}
		numbers, err := starlark.Universe["range"].(*starlark.Builtin).CallInternal(nil, ends, nil)
		if err != nil { // past what an int holds
			return opaque{v}
		}
		return numbers
	case kindList, kindTuple, kindDict:
		if c == nil {
			c = copies{}
		}
		if c[v.object] == nil {
			c.fill(v)
		}
		return c[v.object]
	}
	return opaque{v}
}

func (c copies) fill(v Value) {
	if v.kind == kindDict {
		dict := starlark.NewDict(v.Len())
		c[v.object] = dict
		for i := 0; i < len(v.items); i += 2 {
			_ = dict.SetKey(c.of(v.items[i]), c.of(v.items[i+1])) // it is a key already
		}
		return
	}
	items := make(starlark.Tuple, len(v.items))
	if c[v.object] = items; v.kind == kindList {
		c[v.object] = starlark.NewList(items)
	}
	for i, item := range v.items {
		items[i] = c.of(item)
	}
}

// opaque is a value that the library can only name.
type opaque struct{ Value }

func (o opaque) Truth() starlark.Bool  { return true }
func (o opaque) Hash() (uint32, error) { return starlark.String(o.String()).Hash() }

func (o opaque) String() string {
	if labelled, ok := As[Labelled](o.Value); ok {
		return labelled.String()
	} else if name := o.Name(); name != "" {
		return "<function " + name + ">"
	}
	return "<" + o.Type() + ">"
}

// adopt returns the result of the library's work as a value of ours.
func (t *Thread) adopt(result starlark.Value, err error) (Value, error) {
	if err != nil {
		return Value{}, err
	}
	k := kindTuple
	switch v := result.(type) {
	case starlark.NoneType:
		return None, nil
	case starlark.Bool:
		return Bool(bool(v)), nil
	case starlark.Int:
		if _, small := v.Int64(); !small && v.BigInt().BitLen() > maxBits {
			return Value{}, errHuge
		}
		return fromInt(v), nil
	case starlark.Float:
		return Float(float64(v)), nil
	case starlark.String:
		return t.text(string(v)), nil
	case starlark.Bytes:
		return bytes(string(v)), nil
	case *starlark.List:
		k = kindList
	}
	parts, ok := result.(starlark.Indexable)
	if !ok {
		return Value{}, errors.New("this is not available here")
	} else if err := t.pay(parts.Len()); err != nil {
		return Value{}, err
	}
	t.Steps += listSteps * parts.Len()
	items := t.values.take(parts.Len())
	for i := 0; i < len(items) && err == nil; i++ {
		items[i], err = t.adopt(parts.Index(i), nil)
	}
	return t.holder(k, items), err
}

func fromInt(i starlark.Int) Value {
	if n, small := i.Int64(); small {
		return Int(n)
	}
	return Value{object: &object{kind: kindHuge, other: i}}
}

func bytes(s string) Value {
	v := Text(s)
	v.kind = kindBytes
	return v
}

// delegate calls one of the library's functions or methods.
func (t *Thread) delegate(fn starlark.Value, args []Value, names []string) (Value, error) {
	all, first := make(starlark.Tuple, len(args)), len(args)-len(names)
	for i, arg := range args {
		all[i] = export(arg)
	}
	var named []starlark.Tuple
	for i, name := range names {
		named = append(named, starlark.Tuple{starlark.String(name), all[first+i]})
	}
	return t.adopt(fn.(*starlark.Builtin).CallInternal(t.starlark, all[:first], named))
}

// libraryFunction returns one of the library's functions.
func libraryFunction(name string) Native {
	return func(t *Thread, args []Value, names []string) (Value, error) {
		return t.delegate(starlark.Universe[name], args, names)
	}
}

// libraryOrder orders two values, or says why they have no order.
func libraryOrder(op syntax.Token, x, y Value) (int, error) {
	a, b := export(x), export(y)
	if _, err := starlark.Compare(op, a, b); err != nil {
		return 0, err
	}
	if less, _ := starlark.Compare(syntax.LT, a, b); less {
		return -1, nil
	} else if more, _ := starlark.Compare(syntax.GT, a, b); more {
		return 1, nil
	}
	return 0, nil
}
