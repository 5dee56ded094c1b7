package script

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"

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
	work   int // since the last question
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
	rules.Spend(r, q.work) // now, since an enumeration may drop the branch here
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

// aboutToAsk comes before each roll and choice.
func (m *machine) aboutToAsk(choice bool) error {
	if m.roller == nil {
		return errors.New("nothing can be rolled at the top level, in reach or in ready; roll inside an experiment, or in another of the career's functions")
	}
	if m.pause != nil && (choice || !m.onlyChoices) {
		m.atChoice = choice
		if err := m.pause(); err != nil {
			return err
		}
	}
	m.asked++
	return nil
}

// answer rolls. It charges for the dice, so that an endless loop of large pools
// ends as soon as any other.
func (m *machine) answer(q *question) int {
	m.thread.Steps += q.dice.Count()
	if q.work = m.work(); m.ask != nil {
		return m.ask(*q)
	}
	return q.put(m.roller)
}

// writtenDice is a formula without variables, and what has been made of it.
type writtenDice struct {
	formula *formula.Formula
	text    string
	name    string // of its knob
	cost    int    // in steps, at each use

	whole *dice.Dice
	mean  *float64
	count int // of the dice in NdM
	die   *dice.Dice
}

func (w *writtenDice) dice() *dice.Dice {
	if w.whole == nil {
		w.whole = w.formula.Dice()
	}
	return w.whole
}

// diceOf reads dice from text, a number, or a formula knob without variables.
func (m *machine) diceOf(value sandbox.Value) (*writtenDice, error) {
	if knob, ok := sandbox.As[*formulaValue](value); ok {
		if len(knob.vars) > 0 {
			return nil, fmt.Errorf("%s needs its %s: call it, which also rolls its dice", knob.name, knob.vars[0])
		}
		return &knob.writtenDice, nil
	}
	text, ok := value.Text()
	if !ok {
		n, err := value.Whole()
		if err != nil {
			return nil, fmt.Errorf(`dice are written as text, such as "2d6", not as a %s`, value.Type())
		}
		return m.diceOf(sandbox.Text(strconv.Itoa(n)))
	}
	recent := &m.recent[value.Hash()%uint64(len(m.recent))] // a loop rolls the same few dice
	w := *recent
	if w == nil || w.text != text {
		w = m.written[text]
	}
	if w == nil {
		f, err := formula.Compile(text, formula.Spec{Dice: true})
		if err != nil {
			return nil, fmt.Errorf("in the dice: %w", err)
		}
		const most, compileSteps = 1000, 1000
		if len(m.written) >= most {
			clear(m.written)
		}
		// A loop can make ever new formulas. Each pays for being compiled even if it
		// was remembered, so that no limit depends on what is.
		w = &writtenDice{formula: f, text: text}
		if f.Rolls() && !m.quoted[text] {
			if _, _, simple := w.dice().Bounds(); !simple {
				w.cost = compileSteps
			}
		}
		m.written[text] = w
	}
	*recent = w
	m.thread.Steps += w.cost
	return w, nil
}

// diceAndLabel reads the arguments of roll and roll_each.
func (m *machine) diceAndLabel(function string, args []sandbox.Value, names []string) (w *writtenDice, what string, err error) {
	var written sandbox.Value
	if len(names) == 0 && (len(args) == 1 || len(args) == 2 && m.thread.Print == nil && args[1].Type() == "string") {
		written = args[0] // and only a trace needs the label
	} else {
		var (
			given sandbox.Value
			label text
		)
		if err := unpack(function, args, names, "dice", &given, "label?", &label); err != nil {
			return nil, "", err
		}
		written, what = given, string(label)
	}
	if w, err = m.diceOf(written); err != nil {
		return nil, "", err
	}
	if m.thread.Print != nil {
		what = cmp.Or(what, w.name, "roll")
	}
	return w, what, m.aboutToAsk(false)
}

func roll(m *machine, args []sandbox.Value, names []string) (sandbox.Value, error) {
	w, what, err := m.diceAndLabel("roll", args, names)
	if err != nil {
		return sandbox.Value{}, err
	}
	return sandbox.Int(m.answer(&question{what: what, dice: w.dice()})), nil
}

var handPattern = regexp.MustCompile(`(?i)^([0-9]{0,3}|1000) *(d(?:[0-9]+|%|f))$`)

func rollEach(m *machine, args []sandbox.Value, names []string) (sandbox.Value, error) {
	w, what, err := m.diceAndLabel("roll_each", args, names)
	if err != nil {
		return sandbox.Value{}, err
	}
	if w.die == nil {
		parts := handPattern.FindStringSubmatch(w.formula.String())
		if parts == nil {
			return sandbox.Value{}, fmt.Errorf(`roll_each takes up to 1,000 dice of one kind, such as "4d6", and nothing else; it was given %.60q`, w.formula)
		}
		one, err := m.diceOf(sandbox.Text(parts[2]))
		if err != nil {
			return sandbox.Value{}, err
		}
		w.count, _ = strconv.Atoi(cmp.Or(parts[1], "1"))
		w.die = one.dice()
	}
	r := m.roller
	if m.thread.Steps += 6 * w.count; m.ask != nil {
		r = asker{m: m}
	}
	rules.Spend(r, m.work())
	m.faces = rules.RollEach(r, what, w.count, w.die, m.faces[:0])
	return m.thread.Ints(m.faces), nil
}

// An asker is a Roller for plain rolls alone, which it puts as questions.
type asker struct {
	rules.Roller
	m *machine
}

func (a asker) Roll(what string, d *dice.Dice) int { return a.m.answer(&question{what: what, dice: d}) }

const formulaType = "formula knob"

// formulaValue is a knob that scripts call with its variables.
type formulaValue struct {
	writtenDice
	vars []string
}

func newFormula(knob *rules.Knob, f *formula.Formula) sandbox.Value {
	return sandbox.Wrap(formulaType, &formulaValue{writtenDice{formula: f, name: knob.Name}, knob.Vars})
}

func (f *formulaValue) Call(t *sandbox.Thread, args []sandbox.Value, names []string) (sandbox.Value, error) {
	m, numbers := t.Host.(*machine), make([]float64, 0, 4)
	for _, arg := range args {
		if x, ok := arg.Number(); ok && math.Abs(x) < 1<<53 {
			numbers = append(numbers, x)
		}
	}
	if t.Steps += 10; len(names) > 0 || len(numbers) != len(args) || len(args) != len(f.vars) {
		var err error
		if numbers, err = f.unpack(args, names); err != nil {
			return sandbox.Value{}, err
		}
	}
	if !f.formula.Rolls() {
		return sandbox.FromNumber(f.formula.Number(numbers...)), nil
	}
	if err := m.aboutToAsk(false); err != nil {
		return sandbox.Value{}, err
	}
	return sandbox.FromNumber(f.formula.Roll(func(d *dice.Dice) int { return asker{m: m}.Roll(f.name, d) }, numbers...)), nil
}

func (f *formulaValue) unpack(args []sandbox.Value, names []string) ([]float64, error) {
	numbers := make([]float64, len(f.vars))
	var pairs []any
	for i, name := range f.vars {
		pairs = append(pairs, name, (*number)(&numbers[i]))
	}
	return numbers, unpack(f.name, args, names, pairs...)
}
