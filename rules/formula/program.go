package formula

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"sync"

	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// program is a compiled formula. It asks a player for each die as it comes to
// it, so dice in a branch that is not taken are never rolled.
type program struct {
	fn     sandbox.Value
	module *sandbox.Module
	thread *sandbox.Thread
	terms  []term
	// whole says that whole arguments give whole results.
	whole  bool
	player player
}

type term struct {
	notation *dice.Term
	filled   memo[int, *dice.Dice]
	isResult bool // its roll is the result of the formula
}

// player decides how a formula's dice fall.
type player interface {
	roll(d *dice.Dice, isResult bool) (sandbox.Value, error)
	// merge returns the value of some parts that share no dice, each a function
	// of no arguments, joined as [program.join] does.
	merge(joiner sandbox.Value, parts []sandbox.Value) (sandbox.Value, error)
}

// lanes is shared by every formula in the process, as its memory is.
var lanes = sandbox.NewLanes()

// builtins are the names that every formula shares. They never change.
var builtins = sync.OnceValue(func() map[string]sandbox.Value {
	names := maps.Clone(sandbox.Builtins())
	names[rollName] = sandbox.Native(func(t *sandbox.Thread, args []sandbox.Value, _ []string) (sandbox.Value, error) {
		return t.Host.(*program).roll(args)
	}).Named(rollName)
	names[mergeName] = sandbox.Native(func(t *sandbox.Thread, args []sandbox.Value, _ []string) (sandbox.Value, error) {
		return t.Host.(*program).player.merge(args[0], args[1].Parts())
	}).Named(mergeName)
	return names
})

func (p *program) roll(args []sandbox.Value) (sandbox.Value, error) {
	t, blanks := &p.terms[sandbox.IntOf(args[0])], make([]int, len(args)-1)
	for i, arg := range args[1:] {
		var err error
		if blanks[i], err = arg.Whole(); err != nil {
			return sandbox.Value{}, fmt.Errorf("dice: %w", err)
		}
	}
	place, found := t.filled.find(blanks)
	if found {
		return p.player.roll(t.filled.slots[place].result, t.isResult)
	}
	d, err := t.notation.Fill(blanks)
	if err != nil {
		return sandbox.Value{}, err
	}
	return p.player.roll(t.filled.add(blanks, d), t.isResult)
}

// join joins the value of a part to that of those before it, which is absent for the
// first. The joiner is an operator's number, or a function of a list such as max.
func (p *program) join(joiner, before, next sandbox.Value) (sandbox.Value, error) {
	switch isOperator := !joiner.IsFunction(); {
	case isOperator && !before.Given():
		return next, nil
	case isOperator:
		return p.thread.Operate(sandbox.TokenOf(joiner), before, next)
	case !before.Given():
		return p.thread.Call(joiner, sandbox.Tuple(next))
	}
	return p.thread.Call(joiner, before, next)
}

// joinNone returns what a function such as sum makes of no parts at all.
func (p *program) joinNone(joiner sandbox.Value) (sandbox.Value, error) {
	return p.thread.Call(joiner, sandbox.Tuple())
}

// run evaluates the formula once.
func (p *program) run(args []float64, by player) (result sandbox.Value, err error) {
	values := make([]sandbox.Value, len(args))
	for i, arg := range args {
		values[i] = sandbox.FromNumber(arg)
	}
	p.player = by
	err = p.thread.Run(func() (err error) {
		result, err = p.thread.Call(p.fn, values...)
		return err
	})
	if failed, ok := errors.AsType[*sandbox.Error](err); ok {
		err = failed.Err // its place is in code that the user never saw
	}
	return result, err
}

// finite returns a formula's result as a number.
func finite(result sandbox.Value) (float64, error) {
	x, ok := result.Number()
	switch {
	case !ok:
		return 0, fmt.Errorf("the result is a %s, not a number", result.Type())
	case math.IsNaN(x) || math.IsInf(x, 0):
		return 0, errors.New("the result is not a finite number")
	}
	return x + 0, nil
}
