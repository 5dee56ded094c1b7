package formula

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/internal/branch"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// Budgets for solving a formula, in Starlark steps.
const (
	fullBudget  = 100_000_000 // a few million combinations of rolls
	quickBudget = 50_000      // for checking a formula as it is compiled
)

// maxValues is the most values that a part of a formula may have.
const maxValues = 1_000_000

var errBudget = fmt.Errorf("%w: the limits are a million values, and about 25 million pairs of rolls or 3 million other combinations; use fewer or smaller dice", dice.ErrTooLarge)

// Odds returns the exact distribution of a formula that has no variables: its
// values in ascending order, and the chance of each. A comparison gives 0 or 1.
func Odds(text string) (values, chances []float64, err error) {
	return odds(text, Spec{Dice: true})
}

func odds(text string, spec Spec) (values, chances []float64, err error) {
	f, err := Compile(text, spec)
	if err != nil {
		return nil, nil, err
	}
	if f.program == nil && f.bare == nil {
		return []float64{f.constant}, []float64{1}, nil
	}
	if f.bare == nil {
		if values, chances, err = solve(f.program, nil, fullBudget, finite); err != nil {
			return nil, nil, f.failure(nil, err)
		}
		return values, chances, nil
	}
	odds, err := f.bare.Odds()
	for _, value := range odds.Values {
		values = append(values, float64(value))
	}
	return values, odds.Chances, err
}

// Ends returns the least and the most that a formula can give, from the values that
// [Odds] found for it and from its dice at their ends, which may be too unlikely to list.
func Ends(text string, values []float64) (least, most float64) {
	least, most = values[0], values[len(values)-1]
	f, err := Compile("0 + ("+text+")", Spec{Dice: true})
	if err != nil || f.program == nil {
		return least, most
	}
	s := newSolver(f.program, fullBudget/10)
	s.onlyEnds = true
	if all, err := s.enumerate(func() (sandbox.Value, error) { return f.program.run(nil, s) }); err == nil {
		for _, result := range all.values {
			if x, err := finite(result); err == nil {
				least, most = min(least, x), max(most, x)
			}
		}
	}
	return least, most
}

func newSolver(p *program, budget int) *solver {
	s := &solver{program: p, budget: budget, quick: budget <= quickBudget, solved: map[string]*outcomes{}}
	s.codec.Share(p.module)
	return s
}

// solve returns the distribution of a program's results, as read by read.
func solve[T int | float64](p *program, args []float64, budget int, read func(sandbox.Value) (T, error)) ([]T, []float64, error) {
	s := newSolver(p, budget)
	all, err := s.enumerate(func() (sandbox.Value, error) { return p.run(args, s) })
	if err != nil {
		return nil, nil, err
	}
	merged := map[T]float64{}
	for i, result := range all.values {
		value, err := read(result)
		if err != nil {
			return nil, nil, err
		}
		merged[value] += all.chances[i]
	}
	values := slices.Sorted(maps.Keys(merged))
	chances := make([]float64, len(values))
	for i, value := range values {
		chances[i] = merged[value]
	}
	return values, chances, nil
}

// outcomes is the distribution of a part of a formula.
type outcomes struct {
	values  []sandbox.Value
	chances []float64
	places  map[sandbox.Value]int // of the values that are numbers
}

func (o *outcomes) add(value sandbox.Value, chance float64) {
	if chance == 0 {
		return
	}
	if _, isNumber := value.Number(); isNumber {
		if place, seen := o.places[value]; seen {
			o.chances[place] += chance
			return
		}
		o.places[value] = len(o.values)
	}
	value.Freeze()
	o.values, o.chances = append(o.values, value), append(o.chances, chance)
}

// solver is the player that takes every branch.
type solver struct {
	program *program
	budget  int
	quick   bool
	// onlyEnds has each term take its lowest and highest roll, with no regard to their chances.
	onlyEnds bool
	codec    sandbox.Codec
	solved   map[string]*outcomes // by the parts, with all that they hold on to
	path     *branch.Path         // of the part being solved
}

func (s *solver) take(chances []float64) int {
	outcome, _ := s.path.Take(chances)
	return outcome
}

func (s *solver) enumerate(run func() (sandbox.Value, error)) (*outcomes, error) {
	outer, thread := s.path, s.program.thread
	defer func() { s.path = outer }()
	all := &outcomes{places: map[sandbox.Value]int{}}
	for s.path = new(branch.Path); s.path.Next(); {
		thread.Steps = 0
		value, err := run()
		if err == nil {
			err = thread.Weigh(value)
		}
		if err != nil {
			return nil, err
		}
		const overhead, leastSteps = 15, 10 // of a run, in the time of so many steps
		if s.budget -= overhead + thread.Steps; s.path.Left()*leastSteps > float64(s.budget) || len(all.values) > maxValues {
			return nil, errBudget
		}
		all.add(value, s.path.Chance)
	}
	return all, nil
}

func (s *solver) roll(d *dice.Dice, _ bool) (sandbox.Value, error) {
	if s.quick {
		const widest = 200
		if low, high, known := d.Bounds(); !known || high-low > widest {
			return sandbox.Value{}, errBudget
		}
	}
	if s.onlyEnds {
		low, high, err := d.Ends()
		return sandbox.Int([]int{low, high}[s.take([]float64{1, 1})]), err
	}
	odds, err := d.Odds()
	if err != nil {
		return sandbox.Value{}, err
	}
	return sandbox.Int(odds.Values[s.take(odds.Chances)]), nil
}

func (s *solver) merge(joiner sandbox.Value, parts []sandbox.Value) (sandbox.Value, error) {
	const longestKey = 1 << 20
	if len(parts) == 0 {
		return s.program.joinNone(joiner)
	}
	key, err := s.codec.Encode(sandbox.Tuple(append([]sandbox.Value{joiner}, parts...)...), longestKey, nil)
	if s.budget -= len(key); err != nil {
		return sandbox.Value{}, errBudget
	}
	all := s.solved[key]
	if all == nil {
		all = &outcomes{values: []sandbox.Value{{}}, chances: []float64{1}}
		for _, part := range parts {
			next, err := s.enumerate(func() (sandbox.Value, error) { return s.program.thread.Call(part) })
			if err != nil {
				return sandbox.Value{}, err
			}
			if all, err = s.join(joiner, all, next); err != nil {
				return sandbox.Value{}, err
			}
		}
		s.solved[key] = all
	}
	return all.values[s.take(all.chances)], nil
}

func (s *solver) join(joiner sandbox.Value, xs, ys *outcomes) (*outcomes, error) {
	const pairSteps = 4
	if float64(len(xs.values))*float64(len(ys.values))*pairSteps > float64(s.budget) {
		return nil, errBudget
	}
	all, thread := &outcomes{places: map[sandbox.Value]int{}}, s.program.thread
	for i, x := range xs.values {
		thread.Steps = 0
		for j, y := range ys.values {
			value, err := s.program.join(joiner, x, y)
			if err != nil {
				return nil, err
			}
			if all.add(value, xs.chances[i]*ys.chances[j]); thread.Steps > sandbox.MaxSteps {
				return nil, errBudget
			}
		}
		if s.budget -= pairSteps*len(ys.values) + thread.Steps; s.budget < 0 || len(all.values) > maxValues {
			return nil, errBudget
		}
	}
	return all, nil
}
