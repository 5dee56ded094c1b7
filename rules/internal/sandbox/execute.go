package sandbox

import (
	"fmt"

	"go.starlark.net/syntax"
)

// execute runs from where the innermost frame has got to, until the one at floor
// returns. It has the plainest cases of the commonest instructions, which cannot
// fail, and leaves the rest to [Thread.perform].
func (t *Thread) execute(floor int) (Value, error) {
	f := t.frames[len(t.frames)-1]
	for in := &f.linked[f.pc]; ; {
		t.Steps++
		switch in.op {
		case opMove, opGlobal:
			if x := *in.b; x.Given() {
				*in.a, in = x, in.next
				continue
			}
		case opAdd:
			if x, y := in.b, in.c; bothInts(x, y) && small(x.n, y.n) {
				*in.a, in = Int(x.n+y.n), in.next
				continue
			} else if a, b, ok := asFloats(x, y); ok {
				result := a + b
				if !isSettled(result) {
					result = settle(result, a)
				}
				*in.a, in = Float(result), in.next
				continue
			}
		case opSubtract:
			if x, y := in.b, in.c; bothInts(x, y) && small(x.n, y.n) {
				*in.a, in = Int(x.n-y.n), in.next
				continue
			} else if a, b, ok := asFloats(x, y); ok {
				result := a - b
				if !isSettled(result) {
					result = settle(result, a)
				}
				*in.a, in = Float(result), in.next
				continue
			}
		case opMultiply:
			if x, y := in.b, in.c; bothInts(x, y) && small(x.n, y.n) {
				*in.a, in = Int(x.n*y.n), in.next
				continue
			} else if a, b, ok := asFloats(x, y); ok {
				*in.a, in = Float(a*b), in.next
				continue
			}
		case opDivide:
			if x := divide(in.token, *in.b, *in.c); x.Given() {
				*in.a, in = x, in.next
				continue
			}
		case opUnlessCompare:
			if x, y := in.b, in.c; bothInts(x, y) {
				in = in.unless(in.orders&orderBit(x.n, y.n) != 0)
				continue
			} else if a, b, ok := asFloats(x, y); ok {
				in = in.unless(holds(in.token, Order(a, b)))
				continue
			} else if x.kind == kindText && y.kind == kindText && (in.token == syntax.EQL || in.token == syntax.NEQ) {
				in = in.unless(t.sameText(x, y) == (in.token == syntax.EQL))
				continue
			}
		case opCompare:
			if x, y := in.b, in.c; bothInts(x, y) {
				*in.a, in = Bool(in.orders&orderBit(x.n, y.n) != 0), in.next
				continue
			}
		case opNot:
			*in.a, in = Bool(!in.b.Truth()), in.next
			continue
		case opAppend:
			if list := in.a; len(list.items) < min(cap(list.items), maxItems) { // which only its comprehension has
				list.items, in = append(list.items, *in.b), in.next
				t.Steps += appendSteps
				continue
			}
		case opIf:
			in = in.unless(!in.b.Truth())
			continue
		case opUnless:
			in = in.unless(in.b.Truth())
			continue
		case opQuiet:
			in = in.unless(t.Print != nil)
			continue
		case opJump:
			if t.Steps < t.look {
				in = in.jump
				continue
			}
		case opNext:
			if loop := in.b; int(loop.n) > loop.count() {
				in = in.jump
			} else {
				*in.a, in = loop.Index(int(loop.n)-1), in.next
				loop.n++
			}
			continue
		case opDone:
			in.b.lock(-1)
			in = in.next
			continue
		case opIndex:
			if x, i := in.b, in.c; x.kind == kindDict {
				if at := int(in.found); at+1 < len(x.items) && x.items[at] == *i && isLight(i) {
					*in.a, in = x.items[at+1], in.next
					continue
				}
			} else if i.object == &intObject && uint64(i.n) < uint64(len(x.items)) && x.kind < kindDict {
				*in.a, in = x.items[i.n], in.next
				continue
			}
		case opCall:
			t.frames[len(t.frames)-1].pc = int(in.pc)
			if result, err := t.call(in); err != nil {
				return Value{}, err
			} else if result.Given() {
				*in.a, in = result, in.next
			} else {
				in = &t.frames[len(t.frames)-1].linked[0]
			}
			continue
		case opReturn, opReturnFields:
			var result Value
			if in.op == opReturn {
				result = *in.b
			} else {
				result = t.fields(in)
			}
			depth := len(t.frames) - 1
			if depth == floor {
				return result, nil
			}
			t.frames = t.frames[:depth]
			in = &t.frames[depth-1].linked[t.frames[depth-1].pc]
			*in.a, in = result, in.next
			continue
		}
		var err error
		if in, err = t.perform(in); err != nil {
			return Value{}, err
		}
	}
}

func bothInts(x, y *Value) bool { return x.object == &intObject && y.object == &intObject }

// asFloats returns two numbers of which one is a float, and the other a float or an int.
func asFloats(x, y *Value) (a, b float64, ok bool) {
	a, b = x.float(), y.float()
	if x.object == &intObject {
		return float64(x.n), b, y.object == &floatObject
	} else if y.object == &intObject {
		return a, float64(y.n), x.object == &floatObject
	}
	return a, b, x.object == &floatObject && y.object == &floatObject
}

// unless returns where an instruction leads that jumps unless something holds.
func (in *linked) unless(holds bool) *linked {
	if holds {
		return in.next
	}
	return in.jump
}

// perform runs an instruction that neither calls nor returns, and returns the next.
func (t *Thread) perform(in *linked) (_ *linked, err error) {
	f := t.frames[len(t.frames)-1]
	switch f.pc = int(in.pc); in.op {
	case opBinary, opAdd, opSubtract, opMultiply, opDivide, opCompare:
		*in.a, err = t.Operate(in.token, *in.b, *in.c)
	case opUnlessCompare:
		met, err := t.compare(in.token, *in.b, *in.c)
		return in.unless(met), err
	case opJump:
		return in.jump, t.lookAtBudget()
	case opUnary:
		*in.a, err = t.unary(in.token, *in.b)
	case opIndex:
		if x := *in.b; x.kind == kindDict {
			var at int
			if at, err = t.entry(x, *in.c); err == nil {
				*in.a, in.found = x.items[at], uint32(at-1)
			}
		} else {
			*in.a, err = t.index(x, *in.c, in.token != 0)
		}
	case opSetIndex:
		err = t.setIndex(*in.a, *in.b, *in.c, in.token != 0)
	case opAddAt:
		err = t.addAt(*in.a, *in.b, in.token, *in.c)
	case opAppend:
		err = t.append(*in.a, *in.b)
	case opAttr:
		*in.a, err = t.attr(*in.b, in.c.text)
	case opSetField:
		err = setField(*in.a, in.c.text, *in.b)
	case opSlice:
		*in.a, err = t.made(t.slice(*in.list[0], *in.list[1], *in.list[2], *in.list[3]))
	case opList:
		*in.a, err = t.gather(kindList, in.list)
	case opTuple:
		*in.a, err = t.gather(kindTuple, in.list)
	case opDict:
		*in.a, err = t.made(t.holder(kindDict, t.values.take(2 * int(f.instructions[in.pc].c))[:0]), nil)
	case opUnpack:
		err = unpack(*in.c, in.list)
	case opIterate:
		*in.a, err = t.iterate(*in.b)
	case opSetCell:
		in.c.items[0] = *in.b
	case opFunction:
		*in.a, err = t.made(t.closure(f, in), nil)
	default:
		err = f.variable(in)
	}
	return in.next, err
}

// variable runs an instruction that reads one, which may not have been set.
func (f *frame) variable(in *linked) error {
	kind, names, index, value := "local", f.locals, f.instructions[in.pc].b, Value{}
	switch in.op {
	case opGlobal:
		kind, names = "global", f.module.globals
	case opBound:
		value = *in.b
	case opCell:
		value = in.b.items[0]
	case opFree:
		names, value = f.free, f.cell(int(index)).items[0]
	}
	if !value.Given() {
		return fmt.Errorf("%s variable %s referenced before assignment", kind, names[index].First.Name)
	} else if in.op != opBound {
		*in.a = value
	}
	return nil
}

// gather makes a list or a tuple.
func (t *Thread) gather(k kind, operands []*Value) (Value, error) {
	items := t.values.take(len(operands))
	for i, operand := range operands {
		items[i] = *operand
	}
	return t.holder(k, items), t.pay(listSteps/2 + 2*len(items))
}

// fields makes the dict that an instruction returns.
func (t *Thread) fields(in *linked) Value {
	f := t.frames[len(t.frames)-1]
	keys := f.texts[f.instructions[in.pc].c]
	items := t.values.take(2 * len(keys))
	for i, operand := range in.list {
		items[2*i], items[2*i+1] = keys[i], *operand
	}
	if len(t.frames) > 1 { // and so code can keep it
		t.Steps += dictSteps + entrySteps*len(keys)
	}
	return t.holder(kindDict, items)
}

// closure makes a function within a frame's.
func (t *Thread) closure(f *frame, in *linked) Value {
	inner, held := f.inner[f.instructions[in.pc].c], t.values.take(len(in.list))
	for i, operand := range in.list {
		if held[i] = *operand; i >= len(inner.optional) && operand.kind == kindInt {
			held[i] = f.cell(int(operand.n))
		}
	}
	return t.function(&f.module.definitions[inner.number], held)
}

// iterate begins a loop.
func (t *Thread) iterate(of Value) (Value, error) {
	if !of.IsSequence() {
		return Value{}, fmt.Errorf("a for loop goes through a list or a range, not a value of type %s", of.Type())
	}
	if of.lock(1); of.kind == kindDict {
		t.Steps += of.Len()
	}
	return Value{of.object, 1}, nil
}

// call makes a call. Its result is absent if that has begun in a new frame.
func (t *Thread) call(in *linked) (result Value, err error) {
	args := in.arguments[:len(in.list)]
	for i, operand := range in.list {
		args[i] = *operand
	}
	fn, names := args[0], in.site.names
	if in.site.unusual {
		return t.callUnusually(in.site, args)
	} else if fn.kind == kindNative {
		if b := fn.other.(*builtin); b.takes(args[1:], names) {
			return b.do(t, args[1:], names)
		}
	}
	return t.begin(fn, args[1:], names)
}

// callUnusually calls a method, or with arguments that are spread.
func (t *Thread) callUnusually(site *call, args []Value) (result Value, err error) {
	names := site.names
	if site.spread != nil || site.dict != nil {
		given := 1 + len(site.args)
		if args, names, err = t.spread(args[:given], names, args[given:][:len(site.spread)], args[given+len(site.spread):]); err != nil {
			return Value{}, err
		}
	}
	fn := args[0]
	if b := site.method.of(fn); b != nil {
		return b.call(t, args, names)
	} else if site.name != "" {
		if fn, err = t.attr(fn, site.name); err != nil {
			return Value{}, err
		}
	}
	return t.begin(fn, args[1:], names)
}
