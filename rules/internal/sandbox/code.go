package sandbox

import (
	"slices"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// An operand is a register of the frame, or if negative a constant: ^operand
// is its index.
type operand = int32

// An instruction is one step. Unless its opcode says otherwise, it puts its
// result in a, and b and c are its operands.
type instruction struct {
	op      opcode
	token   syntax.Token
	a, b, c int32
}

type opcode uint8

const (
	opMove      opcode = iota
	opBound            // fails unless the local b has a value
	opGlobal           // b is the global's index
	opSetGlobal        // global a = b
	opCell             // the content of the cell in b
	opSetCell          // the content of the cell in c = b
	opFree             // the content of the function's cell b
	opUnary
	opNot
	opBinary // by its token, as for the next five
	opAdd
	opSubtract
	opMultiply
	opDivide
	opCompare
	opIndex    // b[c]; with a token, c counts from the end
	opSetIndex // a[b] = c; a token as for opIndex
	opAddAt    // a[b] += c, or -=
	opAppend   // to the list a, b
	opAttr     // b.name, where the name is the constant c
	opSetField // a.name = b
	opSlice    // of the operands in list b, as for the next four
	opList
	opTuple
	opDict     // with room for c entries
	opUnpack   // c into the registers in list b
	opFunction // from code c, with the defaults and cells in list b
	opCall     // call site b
	opIterate  // with a token, the order of the items changes nothing
	opNext     // the iterator b's next item, or else a jump to c
	opDone     // ends the iterator b
	opJump     // to c, as for the next three
	opIf       // b is true
	opUnless
	opQuiet         // nothing is being traced
	opUnlessCompare // a jump to a, unless b compares with c
	opReturn        // b
	opReturnFields  // a dict whose keys are texts c, and whose values are in list b
	opcodes         // counts them
)

// Code is a compiled function. It never changes.
type code struct {
	Signature // of the parameters that are not *args or **kwargs
	pos       syntax.Position
	doc       string
	number    int // among the program's

	instructions []instruction
	places       []syntax.Position
	constants    []Value
	lists        [][]operand
	texts        [][]Value
	calls        []call
	inner        []*code

	locals    []*resolve.Binding // the parameters come first
	free      []*resolve.Binding
	cells     []int // the locals that inner functions share
	registers int   // of the locals and temporaries

	optional        []int // the parameters that have defaults
	varargs, kwargs bool
	// direct is the number of arguments that can go straight to the locals, or -1.
	direct int

	analysis sync.Once
	futures  []future // see [code.future]
	keys     []string // of the dicts that it returns
}

// A call is the function and the arguments of one call site.
type call struct {
	fn           operand
	name         string  // of the method, where fn is its receiver
	method       *method // of that name, if any
	args         []operand
	names        []string  // of the last args
	spread, dict []operand // *args and **kwargs, if given
	unusual      bool      // it has those, or is of a method
}

// operands lists all that a call is given.
func (c *call) operands() []operand { return slices.Concat([]operand{c.fn}, c.args, c.spread, c.dict) }

// A Program is a compiled file. It never changes, and goroutines may share it.
type Program struct {
	top     *code
	all     []*code
	depth   int // that calls may reach, which is less where frames would take too much memory
	globals []*resolve.Binding
	texts   map[string]Value // each is made once, which makes keys quick to find
	names   map[string]Value
}

// A Module is a program whose top level has been run.
type Module struct {
	*Program
	values      []Value
	definitions []definition // by the number of the code
}

// Globals visits the top-level names that have values, in the order of the file.
func (m *Module) Globals(visit func(name string, value Value)) {
	for i, value := range m.values {
		if value.Given() {
			visit(m.globals[i].First.Name, value)
		}
	}
}
