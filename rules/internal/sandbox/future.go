package sandbox

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

// A future says, for one point in a function, what becomes of the value in each
// register.
type future struct {
	uses    []use
	returns bool // some path from here reaches a return
	// live lists the registers that are read, and glanced those whose lists are not seen in full.
	live, glanced []operand
}

// A use is what becomes of a value. Unless it steers, it is only ever added to
// other values, and on every path ends up in the same entries of the dict that
// is returned. Such a value can be tallied at once and forgotten, which is what
// keeps the states of a run few.
type use struct {
	read, steers bool
	sees         sight
	adds         string // an int8 for each of the code's keys: how many times it gets the value
}

// plus returns the use of a value that also goes, times sign, where another does.
func (u use) plus(to use, sign int) use {
	sees := u.sees | to.sees
	if u.steers || to.steers {
		return use{read: true, steers: true, sees: sees}
	}
	adds := make([]byte, max(len(u.adds), len(to.adds)))
	copy(adds, u.adds)
	for i := range len(to.adds) {
		times := int(int8(adds[i])) + sign*int(int8(to.adds[i]))
		if adds[i] = byte(times); times != int(int8(times)) {
			return use{read: true, steers: true, sees: sees}
		}
	}
	return use{read: true, sees: sees, adds: strings.TrimRight(string(adds), "\x00")}
}

// join makes f the future of a point that may go on as it did, or as g does.
func (f *future) join(g future) (changed bool) {
	for i, y := range g.uses {
		x := f.uses[i]
		both := use{read: x.read || y.read, adds: x.adds}
		if !f.returns {
			both.adds = y.adds
		}
		if x.steers || y.steers || f.returns && g.returns && x.adds != y.adds {
			both = use{read: true, steers: true}
		}
		both.sees = x.sees | y.sees
		f.uses[i], changed = both, changed || both != x
	}
	changed = changed || g.returns && !f.returns
	f.returns = f.returns || g.returns
	return changed
}

func (f *future) listRegisters() {
	for i, use := range f.uses {
		if use.read {
			f.live = append(f.live, operand(i))
		}
		if use.read && use.sees&seesAll == 0 {
			f.glanced = append(f.glanced, operand(i))
		}
	}
}

// mostAnalysed bounds a function's instructions times its registers.
const mostAnalysed = 2_000_000

// future returns the future just before an instruction. It reports false for a
// function too large to analyse.
func (c *code) future(pc int) (future, bool) {
	c.analysis.Do(func() {
		if len(c.instructions)*c.registers > mostAnalysed {
			return
		}
		for _, key := range slices.Concat(c.texts...) {
			c.keys = append(c.keys, key.text)
		}
		c.keys = slices.Compact(slices.Sorted(slices.Values(c.keys)))
		c.futures = make([]future, len(c.instructions))
		for i := range c.futures {
			c.futures[i].uses = make([]use, c.registers)
		}
		for changed := true; changed; {
			changed = false
			for i := range slices.Backward(c.futures) {
				changed = c.futures[i].join(c.before(i)) || changed
			}
		}
		for i := range c.futures {
			c.futures[i].listRegisters()
		}
	})
	if c.futures == nil {
		return future{}, false
	}
	return c.futures[pc], true
}

// before works out the future before an instruction from those after it.
func (c *code) before(pc int) future {
	in, f := &c.instructions[pc], future{uses: make([]use, c.registers)}
	flow := func(from operand, to use, sign int) {
		if from >= 0 {
			f.uses[from] = f.uses[from].plus(to, sign)
		}
	}
	steer := func(operands ...operand) {
		for _, o := range operands {
			flow(o, use{steers: true, sees: seesAll}, 1)
		}
	}
	glance := func(o operand, sees sight) { flow(o, use{steers: true, sees: sees}, 1) }
	fill := func(register operand) (to use) {
		to, f.uses[register] = f.uses[register], use{}
		return to
	}
	switch in.op {
	case opReturn, opReturnFields:
		f.returns = true
	case opJump, opQuiet: // what only a trace runs changes nothing
	default:
		f.join(c.futures[pc+1])
	}
	if in.op == opNext {
		fill(in.a)
	}
	if to := in.target(); to != nil {
		f.join(c.futures[*to])
	}
	switch in.op {
	case opMove:
		flow(in.b, fill(in.a), 1)
	case opBound:
		flow(in.b, use{}, 1)
	case opAdd, opSubtract:
		to, sign := fill(in.a), 1
		if in.op == opSubtract {
			sign = -1
		}
		flow(in.b, to, 1)
		to.sees = seesAll // a list may be added to another in place, which others hold too
		flow(in.c, to, sign)
	case opReturnFields:
		for i, value := range c.lists[in.b] {
			flow(value, use{sees: seesAll, adds: strings.Repeat("\x00", slices.Index(c.keys, c.texts[in.c][i].text)) + "\x01"}, 1)
		}
	case opGlobal, opFree:
		fill(in.a)
	case opIterate:
		if fill(in.a); in.token == syntax.IN {
			glance(in.b, seesItems)
		} else {
			steer(in.b)
		}
	case opCell, opUnary, opNot, opAttr:
		fill(in.a)
		steer(in.b)
	case opIndex, opBinary, opMultiply, opDivide, opCompare:
		fill(in.a)
		steer(in.b, in.c)
	case opSlice, opList, opTuple, opDict, opFunction:
		fill(in.a)
		steer(c.lists[in.b]...)
	case opUnpack:
		for _, register := range c.lists[in.b] {
			fill(register)
		}
		steer(in.c)
	case opCall:
		fill(in.a)
		site := &c.calls[in.b]
		others := site.operands()
		if sees, list, ok := c.sightOf(site); ok {
			if site.name == "sort" && list >= 0 { // after which its order says nothing of the one before
				f.uses[list].sees = 0
			}
			glance(list, sees)
			at := slices.Index(others, list)
			others = slices.Delete(others, at, at+1)
		}
		steer(others...)
	case opReturn:
		glance(in.b, seesAsCaller)
	case opAppend:
		glance(in.a, 0)
		steer(in.b)
	case opSetGlobal, opNext, opDone, opIf, opUnless:
		steer(in.b)
	case opSetCell, opUnlessCompare:
		steer(in.b, in.c)
	case opSetField:
		steer(in.a, in.b)
	case opSetIndex, opAddAt:
		steer(in.a, in.b, in.c)
	case opJump, opQuiet:
	default:
		panic(fmt.Sprintf("sandbox: the future of opcode %d is not known", in.op))
	}
	return f
}
