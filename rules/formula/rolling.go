package formula

import (
	"errors"
	"strings"

	"go.starlark.net/starlark"

	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// maxForks bounds the rolls that one formula remembers, over all its arguments.
const maxForks = 1 << 17

// bound is a formula with dice in it, and its arguments. It remembers which
// dice were asked for and what came of each outcome, so that Starlark runs once
// for each way they can fall while every die is still rolled.
type bound struct {
	formula *Formula
	args    []float64
	root    fork
}

// fork is a point in a formula's evaluation: dice to roll, or the result.
type fork struct {
	known  bool
	result int
	dice   *dice.Dice // nil at a result
	low    int
	next   []fork // by outcome, from low
}

// after returns the fork that an outcome leads to, or nil if none is kept.
func (f *fork) after(outcome int) *fork {
	if i := outcome - f.low; i >= 0 && i < len(f.next) {
		return &f.next[i]
	}
	return nil
}

// bind returns the simplest dice that stand for the formula at args.
func (f *Formula) bind(args []float64) *dice.Dice {
	if f.bare != nil {
		return f.bare
	}
	if !f.Rolls() {
		return dice.Fixed(f.whole(args))
	}
	first := &scout{program: f.program}
	result, err := f.program.run(args, first)
	switch {
	case first.dice == nil:
		return dice.Fixed(f.mustBeWhole(args, result, err))
	case first.isResult && f.spec.admits(first.dice):
		return first.dice
	}
	return dice.Derive(&bound{formula: f, args: args})
}

// scout is the player that stops at the first dice.
type scout struct {
	program  *program
	dice     *dice.Dice
	isResult bool
}

func (s *scout) roll(d *dice.Dice, isResult bool) (starlark.Value, error) {
	s.dice, s.isResult = d, isResult
	return nil, errors.New("found dice")
}

func (s *scout) part(_ int, fn starlark.Value) (starlark.Value, error) {
	return starlark.Call(s.program.thread, fn, nil, nil)
}

// Roll rolls the formula's dice, and returns its result rounded down.
func (b *bound) Roll(src dice.Source) int {
	var few [8]int
	rolled := few[:0]
	for at := &b.root; at != nil && at.known; {
		if at.dice == nil {
			return at.result
		}
		outcome := at.dice.Roll(src)
		rolled, at = append(rolled, outcome), at.after(outcome)
	}
	f := b.formula
	t := &thrower{scout: scout{program: f.program}, formula: f, src: src, rolled: append([]int(nil), rolled...), at: &b.root}
	value, err := f.program.run(b.args, t)
	result := f.mustBeWhole(b.args, value, err)
	if t.at != nil {
		t.at.known, t.at.result = true, result
	}
	return result
}

// thrower is the player that really rolls, once it has replayed the dice
// already rolled. It adds what it learns to the forks.
type thrower struct {
	scout
	formula *Formula
	src     dice.Source
	rolled  []int
	at      *fork
}

func (t *thrower) roll(d *dice.Dice, _ bool) (starlark.Value, error) {
	var outcome int
	if len(t.rolled) > 0 {
		outcome, t.rolled = t.rolled[0], t.rolled[1:]
	} else {
		outcome = d.Roll(t.src)
	}
	if t.at != nil && !t.at.known {
		low, high, known := d.Bounds()
		if !known {
			low, high = 0, 255 // all but the longest explosions
		}
		*t.at = fork{known: true, dice: d, low: low}
		if t.formula.forks+high-low < maxForks {
			t.formula.forks += high - low + 1
			t.at.next = make([]fork, high-low+1)
		}
	}
	if t.at != nil {
		t.at = t.at.after(outcome)
	}
	return starlark.MakeInt(outcome), nil
}

// Odds solves the formula. A failure for any outcome is raised, as by Roll.
func (b *bound) Odds() (dice.Odds, error) {
	f := b.formula
	values, chances, err := solve(f.program, b.args, fullBudget/4, f.spec.whole)
	if errors.Is(err, dice.ErrTooLarge) {
		return dice.Odds{}, f.failure(b.args, err)
	} else if err != nil {
		fault.Raise(f.failure(b.args, err))
	}
	return dice.NewOdds(values, chances), nil
}

func (b *bound) String() string {
	text := printable(b.formula.text)
	if values := b.formula.arguments(b.args); len(values) > 0 {
		text += " (" + strings.Join(values, ", ") + ")"
	}
	return text
}
