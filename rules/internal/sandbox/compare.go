package sandbox

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

// holds reports whether a comparison holds of two values in a given order: -1, 0 or 1.
func holds(op syntax.Token, order int) bool { return orders[uint8(op)]>>(uint(order+1)&3)&1 != 0 }

// orders has, for each comparison, a bit for each order in which it holds.
var orders = [256]uint8{syntax.LT: 0b001, syntax.LE: 0b011, syntax.EQL: 0b010, syntax.NEQ: 0b101, syntax.GE: 0b110, syntax.GT: 0b100}

// orderBit returns the bit of [orders] for two whole numbers.
func orderBit(x, y int64) uint8 {
	bit := uint32(0b010)
	if x < y {
		bit = 0b001
	}
	if x > y {
		bit = 0b100
	}
	return uint8(bit)
}

// compare applies a comparison, and pays for it.
func (t *Thread) compare(op syntax.Token, x, y Value) (bool, error) {
	isEquality := op == syntax.EQL || op == syntax.NEQ
	switch {
	case x.isWhole() && y.isWhole():
		return holds(op, cmp.Compare(x.n, y.n)), nil
	case x.kind == kindText && y.kind == kindText:
		if same := t.sameText(&x, &y); isEquality {
			return same == (op == syntax.EQL), nil
		}
		return holds(op, strings.Compare(x.text, y.text)), nil
	case x.kind == kindFloat || y.kind == kindFloat:
		a, xIsNumber := x.Number()
		if b, yIsNumber := y.Number(); xIsNumber && yIsNumber {
			return holds(op, Order(a, b)), nil
		}
	case x.kind == kindText || y.kind == kindText:
		x, y = labelOf(x), labelOf(y)
	}
	if x.Len() > 0 && y.Len() > 0 {
		if err := t.weigh(x, y); err != nil {
			return false, err
		}
	}
	if isEquality {
		return same(x, y) == (op == syntax.EQL), nil
	}
	order, err := rank(op, x, y)
	return holds(op, order), err
}

// sameText pays for comparing two texts, and reports whether they are equal.
func (t *Thread) sameText(x, y *Value) bool {
	t.Steps += min(len(x.text), len(y.text)) / 8
	return x.n == y.n && (x.object == y.object || x.text == y.text)
}

func labelOf(value Value) Value {
	if labelled, ok := As[Labelled](value); ok {
		return Text(labelled.String())
	}
	return value
}

// isLabel reports whether a text is the label of one of the host's values.
func isLabel(text, of Value) bool {
	if text.kind != kindText || of.kind != kindHost {
		return false
	}
	labelled, ok := As[Labelled](of)
	return ok && labelled.String() == text.text
}

// same reports whether two values are equal. They must have been weighed.
func same(x, y Value) bool {
	switch {
	case x.object == y.object && x.kind != kindFloat:
		return x.n == y.n
	case isNumber(x) && isNumber(y):
		order, _ := rank(syntax.LT, x, y)
		return order == 0
	case x.kind != y.kind:
		return isLabel(x, y) || isLabel(y, x)
	}
	switch x.kind {
	case kindText, kindBytes:
		return x.n == y.n && x.text == y.text
	case kindList, kindTuple:
		return slices.EqualFunc(x.items, y.items, func(a, b Value) bool { return a == b || !bothInts(&a, &b) && same(a, b) })
	case kindRange:
		return x.Len() == y.Len() && (x.Len() < 1 || x.items[0] == y.items[0]) && (x.Len() < 2 || x.items[1] == y.items[1])
	case kindDict:
		for i := 0; i < len(x.items); i += 2 {
			if at, _ := y.find(x.items[i]); at == 0 || !same(x.items[i+1], y.items[at]) {
				return false
			}
		}
		return x.Len() == y.Len()
	}
	a, xIsLabelled := As[Labelled](x)
	b, yIsLabelled := As[Labelled](y)
	return xIsLabelled && yIsLabelled && a.Equal(b)
}

// rank orders two values, as sorted does. They must have been weighed. The
// operator is for the message, if they have no order.
func rank(op syntax.Token, x, y Value) (int, error) {
	if x.isWhole() && y.isWhole() {
		return cmp.Compare(x.n, y.n), nil
	}
	switch {
	case isNumber(x) && isNumber(y) && (x.kind == kindFloat || y.kind == kindFloat):
		a, _ := x.Number()
		b, _ := y.Number()
		return Order(a, b), nil
	case x.kind != y.kind:
	case x.kind == kindText:
		return strings.Compare(x.text, y.text), nil
	case x.kind == kindList || x.kind == kindTuple:
		for i, item := range x.items[:min(len(x.items), len(y.items))] {
			if !same(item, y.items[i]) {
				return rank(op, item, y.items[i])
			}
		}
		return cmp.Compare(len(x.items), len(y.items)), nil
	case x.kind == kindHost && x.text == y.text:
		return 0, errors.New(x.text + "s have no order; compare some number of theirs, as in day[a] < day[b]")
	}
	return libraryOrder(op, numeric(x), numeric(y))
}
