package formula

import (
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// program is a compiled formula. It asks a player for each die as it comes to
// it, so dice in a branch that is not taken are never rolled.
type program struct {
	fn     starlark.Value
	thread *starlark.Thread
	hooks  starlark.Tuple // Roll and Merge
	terms  []term
	parts  int
	player player
}

type term struct {
	notation *dice.Term
	filled   memo[int, *dice.Dice]
	isResult bool // its roll is the result of the formula
}

// player decides how a formula's dice fall.
type player interface {
	roll(d *dice.Dice, isResult bool) (starlark.Value, error)
	part(p part) (starlark.Value, error)
}

// A part is a piece of a formula that holds dice. Its value is x(), or else
// x() op y(), where both sides hold dice.
type part struct {
	number int
	x, y   starlark.Value
	op     syntax.Token
}

// lanes is shared by every formula in the process, as its memory is.
var lanes = sandbox.NewLanes()

func newProgram(terms []*dice.Term) *program {
	p := &program{thread: sandbox.NewThread(), terms: make([]term, len(terms))}
	for i, notation := range terms {
		p.terms[i].notation = notation
	}
	p.hooks = starlark.Tuple{
		sandbox.Func(rollName, p.roll),
		sandbox.Func(mergeName, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
			piece := part{number: sandbox.IntOf(args[0]), x: args[1]}
			if len(args) > 2 {
				piece.op, piece.y = sandbox.TokenOf(args[2]), args[3]
			}
			return p.player.part(piece)
		}),
	}
	return p
}

func (p *program) roll(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
	t, blanks := &p.terms[sandbox.IntOf(args[0])], make([]int, len(args)-1)
	for i, arg := range args[1:] {
		var err error
		if blanks[i], err = sandbox.Whole(arg); err != nil {
			return nil, fmt.Errorf("dice: %w", err)
		}
	}
	place, found := t.filled.find(blanks)
	if found {
		return p.player.roll(t.filled.slots[place].result, t.isResult)
	}
	d, err := t.notation.Fill(blanks)
	if err != nil {
		return nil, err
	}
	return p.player.roll(t.filled.add(blanks, d), t.isResult)
}

// run evaluates the formula once.
func (p *program) run(args []float64, by player) (result starlark.Value, err error) {
	values := append(make(starlark.Tuple, 0, len(p.hooks)+len(args)), p.hooks...)
	for _, arg := range args {
		values = append(values, sandbox.FromNumber(arg))
	}
	p.player = by
	lanes.Run(p.thread, func() { result, err = starlark.Call(p.thread, p.fn, values, nil) })
	return result, err
}

// finite returns a formula's result as a number.
func finite(result starlark.Value) (float64, error) {
	x, ok := sandbox.Number(result)
	switch {
	case !ok:
		return 0, fmt.Errorf("the result is a %s, not a number", result.Type())
	case math.IsNaN(x) || math.IsInf(x, 0):
		return 0, errors.New("the result is not a finite number")
	}
	return x + 0, nil
}
