// Package solve follows a rule down every branch of its rolls and its choices.
// That gives its exact odds, and the trees on which best play is found.
package solve

import (
	"errors"
	"math"
	"sync"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/branch"
)

// errUnlikely abandons one branch of an endless tail.
var errUnlikely = errors.New("branch too unlikely to follow")

// Enumerate replays rule once down every branch of its rolls, in a fixed
// order, and calls visit with that branch's chance after each replay. It
// returns [rules.ErrTooLarge] when the budget runs out, or the rule's own fault.
func Enumerate(budget *rules.Budget, rule func(rules.Roller), visit func(chance float64)) error {
	e := enumerators.Get().(*enumerator)
	e.budget = budget
	err := e.run(func() { rule(e) }, visit)
	if err == nil { // so its path has ended
		enumerators.Put(e)
	}
	return err
}

// enumerators spares the allocations of a rule with one roll, which cost more than
// enumerating it.
var enumerators = sync.Pool{New: func() any { return new(enumerator) }}

// An enumerator is the Roller that follows one branch of a rule per replay.
type enumerator struct {
	rules.Silent
	budget *rules.Budget
	path   branch.Path
	trail  []Turn        // the forks of this replay
	sides  [][2]float64  // the chances of each check, by its place in the trail
	parts  map[int][]int // the results of each [rules.Part], by its place in the trail
}

// A Turn is the way that a replay went at one roll or choice.
type Turn struct {
	Answer int           // the option's index; the value, band or side of a check rolled
	Chance float64       // 1 for an option
	Choice *rules.Choice // nil at a roll
}

func (e *enumerator) run(rule func(), visit func(chance float64)) error {
	const replayWork = 4
	replay := func() {
		e.trail = e.trail[:0]
		e.Spend(replayWork)
		rule()
	}
	for cut := 0.0; e.path.Next(); {
		switch err := fault.Catch(replay); {
		case err == nil:
			visit(e.path.Chance)
		case errors.Is(err, errUnlikely):
			if cut += e.path.Chance; cut > rules.MaxCut {
				return rules.ErrTooLarge
			}
		case errors.Is(err, rules.ErrTooLarge):
			return rules.ErrTooLarge
		default:
			return err
		}
	}
	return nil
}

func (e *enumerator) Spend(work int) {
	if !e.budget.Spend(work) {
		fault.Raise(rules.ErrTooLarge)
	}
}

// Fresh reports whether no earlier replay has reached the coming roll or choice.
func (e *enumerator) Fresh() bool { return e.path.New() }

// reach pays for a roll, and reports whether this replay is the first to get there.
func (e *enumerator) reach() bool {
	e.Spend(1)
	if e.path.New() && e.path.Chance < rules.Negligible {
		fault.Raise(errUnlikely)
	}
	return e.path.New()
}

// take returns the outcome of the next roll on this branch. The first replay
// to reach the roll works out its outcomes' chances.
func (e *enumerator) take(d *dice.Dice, chancesOf func(dice.Odds) []float64) int {
	var chances []float64
	if e.reach() {
		chances = chancesOf(oddsOf(d))
	}
	outcome, chance := e.path.Take(chances)
	e.trail = append(e.trail, Turn{Answer: outcome, Chance: chance})
	return outcome
}

func oddsOf(d *dice.Dice) dice.Odds {
	odds, err := d.Odds()
	if err != nil {
		fault.Raise(rules.ErrTooLarge)
	}
	return odds
}

func (e *enumerator) Roll(_ string, d *dice.Dice) int {
	if value, ok := d.Fixed(); ok {
		return value
	}
	value := oddsOf(d).Values[e.take(d, func(o dice.Odds) []float64 { return o.Chances })]
	e.trail[len(e.trail)-1].Answer = value
	return value
}

func (e *enumerator) AtLeast(what string, d *dice.Dice, target int) bool {
	return !e.AtMost(what, d, target-1)
}

func (e *enumerator) AtMost(_ string, d *dice.Dice, target int) bool {
	return e.take(d, func(o dice.Odds) []float64 {
		for len(e.sides) <= len(e.trail) {
			e.sides = append(e.sides, [2]float64{})
		}
		e.sides[len(e.trail)] = [2]float64{o.AtMost(target), o.AtLeast(min(target, math.MaxInt-1) + 1)}
		return e.sides[len(e.trail)][:]
	}) == 0
}

func (e *enumerator) Pick(_ string, d *dice.Dice, bands []rules.Band) int {
	return e.take(d, func(o dice.Odds) []float64 {
		chances := make([]float64, len(bands))
		for i, value := range o.Values {
			chances[rules.BandOf(value, bands)] += o.Chances[i]
		}
		return chances
	})
}
