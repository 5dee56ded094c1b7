package rules

import (
	"errors"
	"math"

	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// ErrTooLarge reports that exact odds would take more work than was allowed.
var ErrTooLarge = errors.New("too many cases to work out exactly")

// errUnlikely abandons one branch of an endless tail.
var errUnlikely = errors.New("branch too unlikely to follow")

const (
	// Negligible is the chance below which an endless tail is cut.
	Negligible = 1e-18
	// MaxCut is the most chance that the cut tails may add up to in odds that
	// are still called exact.
	MaxCut = 1e-12
)

// A Budget is the work left for exact odds, in units of about one roll. It
// counts work and not time, so that every machine makes the same choices.
type Budget int64

// Spend takes work from the budget, and reports whether it was there.
func (b *Budget) Spend(work int) bool {
	*b -= Budget(work)
	return *b >= 0
}

// Spend charges an enumeration for work that a rule does between its rolls.
// With any other Roller it does nothing.
func Spend(r Roller, work int) {
	if e, ok := r.(*enumerator); ok && !e.budget.Spend(work) {
		fault.Raise(ErrTooLarge)
	}
}

// Enumerate replays rule once down every branch of its rolls, in a fixed
// order, and calls visit with that branch's chance after each replay. It
// returns [ErrTooLarge] when the budget runs out, or the rule's own fault.
func Enumerate(budget *Budget, rule func(Roller), visit func(chance float64)) error {
	const replayWork = 4
	e := &enumerator{budget: budget}
	replay := func() {
		Spend(e, replayWork)
		rule(e)
	}
	for cut := 0.0; ; {
		e.depth, e.chance = 0, 1
		switch err := fault.Catch(replay); {
		case err == nil:
			visit(e.chance)
		case errors.Is(err, errUnlikely):
			if cut += e.chance; cut > MaxCut {
				return ErrTooLarge
			}
		case errors.Is(err, ErrTooLarge):
			return ErrTooLarge
		default:
			return err
		}
		if !e.advance() {
			return nil
		}
	}
}

// An enumerator is the Roller that follows one branch of a rule per replay.
type enumerator struct {
	Silent
	budget *Budget
	forks  []fork // the rolls on the current branch
	depth  int    // how many of them this replay has passed
	chance float64
}

// A fork is one roll, and the outcome that the current branch takes.
type fork struct {
	chances []float64
	taken   int
}

// seek moves to the first possible outcome from i on, if there is one.
func (f *fork) seek(i int) bool {
	for f.taken = i; f.taken < len(f.chances); f.taken++ {
		if f.chances[f.taken] > 0 {
			return true
		}
	}
	return false
}

func (e *enumerator) advance() bool {
	for ; len(e.forks) > 0; e.forks = e.forks[:len(e.forks)-1] {
		if last := &e.forks[len(e.forks)-1]; last.seek(last.taken + 1) {
			return true
		}
	}
	return false
}

// take returns the outcome of the next roll on this branch. The first replay
// to reach the roll works out its outcomes' chances.
func (e *enumerator) take(d *dice.Dice, chances func(dice.Odds) []float64) int {
	Spend(e, 1)
	if e.depth == len(e.forks) {
		if e.chance < Negligible {
			fault.Raise(errUnlikely)
		}
		f := fork{chances: chances(oddsOf(d))}
		f.seek(0)
		e.forks = append(e.forks, f)
	}
	f := &e.forks[e.depth]
	e.depth++
	e.chance *= f.chances[f.taken]
	return f.taken
}

func oddsOf(d *dice.Dice) dice.Odds {
	odds, err := d.Odds()
	if err != nil {
		fault.Raise(ErrTooLarge)
	}
	return odds
}

func (e *enumerator) Roll(_ string, d *dice.Dice) int {
	if value, ok := d.Fixed(); ok {
		return value
	}
	return oddsOf(d).Values[e.take(d, func(o dice.Odds) []float64 { return o.Chances })]
}

func (e *enumerator) AtLeast(what string, d *dice.Dice, target int) bool {
	return !e.AtMost(what, d, target-1)
}

func (e *enumerator) AtMost(_ string, d *dice.Dice, target int) bool {
	return e.take(d, func(o dice.Odds) []float64 {
		return []float64{o.AtMost(target), o.AtLeast(min(target, math.MaxInt-1) + 1)}
	}) == 0
}

func (e *enumerator) Pick(_ string, d *dice.Dice, bands []Band) int {
	return e.take(d, func(o dice.Odds) []float64 {
		chances := make([]float64, len(bands))
		for i, value := range o.Values {
			chances[BandOf(value, bands)] += o.Chances[i]
		}
		return chances
	})
}
