package script

import (
	"cmp"
	"errors"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// A question is one roll that a script asks of the Roller.
type question struct {
	what   string
	dice   *dice.Dice
	wants  wants
	target int
	cost   int // Starlark steps since the last question
}

type wants uint8

const (
	value wants = iota
	atLeast
	atMost
	exactly
)

// put returns the value rolled, or 1 for a check that passes and 0 otherwise.
func (q *question) put(r rules.Roller) int {
	rules.Spend(r, q.cost) // now, since an enumeration may drop the branch here
	switch {
	case q.wants == value:
		return r.Roll(q.what, q.dice)
	case q.wants == exactly:
		return r.Pick(q.what, q.dice, []rules.Band{{Name: "lower", Top: q.target - 1}, {Name: "just that", Top: q.target}, {Name: "higher"}}) % 2
	case q.wants == atLeast && r.AtLeast(q.what, q.dice, q.target), q.wants == atMost && r.AtMost(q.what, q.dice, q.target):
		return 1
	}
	return 0
}

func asking(r rules.Roller) func(question) int {
	return func(q question) int { return q.put(r) }
}

func (m *machine) answer(q question) (int, error) {
	if m.ask == nil {
		return 0, errors.New("nothing can be rolled at the top level or in reach; roll inside an experiment, or in begin, advance, study or prepare")
	}
	q.cost, m.asked = int(m.thread.Steps-m.asked), m.thread.Steps //nolint:gosec // within sandbox.MaxSteps
	return m.ask(q), nil
}

// diceOf reads dice from text, a number, or a formula knob without variables.
func (m *machine) diceOf(value starlark.Value) (*dice.Dice, error) {
	if knob, ok := value.(*formulaValue); ok {
		if len(knob.vars) > 0 {
			return nil, fmt.Errorf("%s needs its %s: call it, which also rolls its dice", knob.name, knob.vars[0])
		}
		return knob.formula.Dice(), nil
	}
	written, ok := starlark.AsString(value)
	if !ok {
		n, err := sandbox.Whole(value)
		if err != nil {
			return nil, fmt.Errorf(`dice are written as text, such as "2d6", not as a %s`, value.Type())
		}
		return dice.Fixed(n), nil
	}
	d, known := m.written[written]
	if !known {
		f, err := formula.Compile(written, formula.Spec{Dice: true})
		if err != nil {
			return nil, fmt.Errorf("in the dice: %w", err)
		}
		const most = 1000
		if len(m.written) >= most {
			clear(m.written)
		}
		d = f.Dice()
		m.written[written] = d
	}
	// A loop can make ever new formulas. Each pays for being compiled even if it
	// was remembered, so that no limit depends on what is.
	if _, _, simple := d.Bounds(); !simple && !m.quoted[written] {
		const compileSteps = 1000
		m.thread.Steps += compileSteps
	}
	return d, nil
}

// question reads the arguments of roll.
func (m *machine) question(args starlark.Tuple, named []starlark.Tuple) (q question, err error) {
	var written starlark.Value
	var label text
	if err := unpack("roll", args, named, "dice", &written, "label?", &label); err != nil {
		return q, err
	}
	if knob, ok := written.(*formulaValue); ok {
		q.what = knob.name
	}
	q.what = cmp.Or(string(label), q.what, "roll")
	if q.dice, err = m.diceOf(written); err == nil {
		m.payFor(q.dice)
	}
	return q, err
}

// payFor charges for throwing dice, so that an endless loop of large pools ends
// as soon as any other.
func (m *machine) payFor(d *dice.Dice) {
	m.thread.Steps += uint64(d.Count()) //nolint:gosec // not negative
}

func roll(m *machine, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	q, err := m.question(args, named)
	if err != nil {
		return nil, err
	}
	n, err := m.answer(q)
	return starlark.MakeInt(n), err
}

// check is what [asCheck] calls: check(operator, bonus, target, roll's arguments).
func check(m *machine, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	q, err := m.question(args[3:], named)
	if err != nil {
		return nil, err
	}
	bonus, _ := sandbox.Number(args[1])
	target, ok := sandbox.Number(args[2])
	if !ok || target != target {
		return nil, fmt.Errorf("a roll is compared with a number, not a %s", args[2].Type())
	}
	const far = 1e15 // past any roll
	target = min(max(target-bonus, -far), far)

	// A trace words < and > as the failure of the check that a table would name.
	op := sandbox.TokenOf(args[0])
	switch op {
	case syntax.EQL, syntax.NEQ:
		if q.wants, q.target = exactly, int(target); float64(q.target) != target {
			q.target = far // no roll is a fraction
		}
	case syntax.GE, syntax.LT:
		q.wants, q.target = atLeast, -int(sandbox.Floor(-target))
	default:
		q.wants, q.target = atMost, int(sandbox.Floor(target))
	}
	passed, err := m.answer(q)
	return starlark.Bool((passed == 1) == (op == syntax.GE || op == syntax.LE || op == syntax.EQL)), err
}

const formulaType = "formula knob"

// formulaValue is a knob that scripts call with its variables.
type formulaValue struct {
	object
	name    string
	vars    []string
	formula *formula.Formula
}

func (f *formulaValue) Name() string { return f.name }

func (f *formulaValue) CallInternal(thread *starlark.Thread, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	return builtin(f.evaluate).call(thread, args, named)
}

func (f *formulaValue) evaluate(m *machine, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	numbers, wholes := make([]float64, len(f.vars)), make([]int, len(f.vars))
	var pairs []any
	for i, name := range f.vars {
		pairs = append(pairs, name, (*number)(&numbers[i]))
	}
	if err := unpack(f.name, args, named, pairs...); err != nil {
		return nil, err
	}
	if !f.formula.Rolls() {
		return sandbox.FromNumber(f.formula.Number(numbers...)), nil
	}
	for i, x := range numbers {
		wholes[i] = int(sandbox.Floor(x))
	}
	d := f.formula.Dice(wholes...)
	m.payFor(d)
	n, err := m.answer(question{what: f.name, dice: d})
	return starlark.MakeInt(n), err
}
