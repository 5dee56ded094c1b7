package sandbox

import (
	"fmt"
	"math"

	"go.starlark.net/starlark"
)

// A Value is what code computes with. The zero Value is absent, as is a variable
// that has not been set. Values that are == are the very same.
type Value struct {
	*object
	// n is the number itself, a float's bits, or a text's hash. A loop in progress
	// is the value that it goes through, with n counting its turns from 1.
	n int64
}

// An object is a value's kind, and whatever else it holds. All the values of a
// kind that needs nothing else share one.
type object struct {
	kind   kind
	frozen bool
	loops  int32 // that are going through it, which keep it from changing
	items  []Value
	text   string
	other  any
}

type kind uint8

const (
	kindNone kind = iota
	kindBool
	kindInt
	kindFloat
	kindText
	kindBytes
	kindList
	kindTuple
	kindDict     // items are keys and values in turn; other may be a *dictIndex
	kindRange    // items are the start, the step and the length
	kindFunction // items are the defaults and then the cells; other is a *definition
	kindCell     // a local that inner functions share, which is the one item
	kindNative   // text is the name, and other a *builtin; a method's item is its receiver
	kindHuge     // other is a starlark.Int past 64 bits
	kindHost     // text is the type's name, and other the host's own value
)

var (
	noneObject  = object{kind: kindNone}
	boolObject  = object{kind: kindBool}
	intObject   = object{kind: kindInt}
	floatObject = object{kind: kindFloat}

	// None is the value that stands for nothing.
	None = Value{object: &noneObject}
)

// Bool returns True or False.
func Bool(b bool) Value {
	if b {
		return Value{&boolObject, 1}
	}
	return Value{&boolObject, 0}
}

// Int returns a whole number.
func Int[T int | int64 | byte](n T) Value { return Value{&intObject, int64(n)} }

// Float returns a number that may have a fraction.
func Float(x float64) Value { return Value{&floatObject, int64(math.Float64bits(x))} }

// Text returns a text.
func Text(s string) Value { return heap.text(s) }

// List returns a list that keeps its items where they are.
func List(items []Value) Value { return heap.holder(kindList, items) }

// Tuple is [List] for a tuple.
func Tuple(items ...Value) Value { return heap.holder(kindTuple, items) }

// Given reports whether the value is not absent.
func (v Value) Given() bool { return v.object != nil }

// Type returns the name of the value's type.
func (v Value) Type() string {
	if v.kind == kindHost {
		return v.text
	}
	return [...]string{"NoneType", "bool", "int", "float", "string", "bytes", "list", "tuple", "dict", "range", "function", "cell", "function", "int"}[v.kind]
}

// String returns the value as code would write it.
func (v Value) String() string { return export(v).String() }

// Truth reports whether an if takes the value as true.
func (v Value) Truth() bool {
	if v.kind <= kindInt {
		return v.n != 0
	}
	return v.isFilled()
}

func (v Value) isFilled() bool {
	if v.kind == kindFloat {
		return v.float() != 0
	}
	return v.Len() != 0
}

// Freeze keeps the value, and all that it holds, from ever changing.
func (v Value) Freeze() {
	if v.Given() && !v.frozen && (len(v.items) > 0 || v.kind == kindList || v.kind == kindDict) {
		v.frozen = true
		for _, item := range v.items {
			item.Freeze()
		}
	}
}

func (v Value) float() float64 { return math.Float64frombits(uint64(v.n)) }

// plain returns a number that is not a huge one.
func (v Value) plain() (x float64, ok bool) {
	if v.kind == kindFloat {
		return v.float(), true
	}
	return float64(v.n), v.isWhole()
}

// isWhole reports whether n is the value, as a number. True is 1, and False 0.
func (v Value) isWhole() bool { return v.kind == kindInt || v.kind == kindBool }

// Number returns a value as a number, if it is one. True is 1, and False 0.
func (v Value) Number() (float64, bool) {
	switch v.kind {
	case kindHuge:
		return float64(v.other.(starlark.Int).Float()), true
	case kindFloat:
		return settle(v.float(), 0), true
	}
	return float64(v.n), v.isWhole()
}

// Whole returns a value rounded down, if it is a number that an int can hold.
func (v Value) Whole() (int, error) {
	x, ok := v.Number()
	if !ok {
		return 0, fmt.Errorf("needs a number, not a %s", v.Type())
	}
	if !(math.Abs(x) < min(1<<53, math.MaxInt)) {
		return 0, fmt.Errorf("%g is too large for a whole number", x)
	}
	return int(Floor(x)), nil
}

// Text returns a value as a text, if it is one.
func (v Value) Text() (string, bool) {
	if v.kind != kindText {
		return "", false
	}
	return v.text, true
}

// Hash returns a number that equal texts share.
func (v Value) Hash() uint64 { return uint64(v.n) }

// Parts returns the items of a list or tuple, or a dict's keys and values in turn.
// They are the value's own.
func (v Value) Parts() []Value {
	if v.holdsParts() {
		return v.items
	}
	return nil
}

func (v Value) holdsParts() bool { return v.kind >= kindList && v.kind <= kindDict }

// IsSequence reports whether a loop can go through the value.
func (v Value) IsSequence() bool { return v.kind >= kindList && v.kind <= kindRange }

// Len returns how many items a sequence has, or bytes a text. It is -1 for others.
func (v Value) Len() int {
	if v.IsSequence() {
		return v.count()
	} else if v.kind == kindText || v.kind == kindBytes {
		return len(v.text)
	}
	return -1
}

func (o *object) count() int {
	switch o.kind {
	case kindDict:
		return len(o.items) / 2
	case kindRange:
		return int(o.items[2].n)
	}
	return len(o.items)
}

// Index returns an item of a sequence, which for a dict is a key.
func (v Value) Index(i int) Value {
	switch v.kind {
	case kindDict:
		i *= 2
	case kindRange:
		return Value{&intObject, v.items[0].n + int64(i)*v.items[1].n}
	}
	return v.items[i]
}
