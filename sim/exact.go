package sim

import (
	"errors"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/result"
)

// ExactWork is a budget for exact odds that takes about a second.
const ExactWork rules.Budget = 100_000_000

// Means returns each metric's exact mean over the trials in which it has a
// value, or nil for a metric that never has one. It returns
// [rules.ErrTooLarge] past the budget, and for a subject without steps.
func (s Subject) Means(budget rules.Budget) (means []*float64, err error) {
	err = s.explore(budget, func(g *graph) { means = g.means() })
	return means, err
}

// Distributions returns the exact odds of each metric, whose chances add up to
// less than 1 if it may have no value. The budget is for each. Its errors are
// those of [Subject.Means].
func (s Subject) Distributions(budget rules.Budget) (all []result.Odds, err error) {
	err = s.explore(budget, func(g *graph) {
		for metric := range s.Metrics {
			g.budget = budget
			odds := g.distribution(metric)
			odds.Expression = s.Metrics[metric].Name
			all = append(all, odds)
		}
	})
	return all, err
}

func (g *graph) distribution(metric int) (odds result.Odds) {
	chances := map[rules.Value]float64{}
	keep := func(column int) bool { return column == metric || column >= g.metrics }
	newSpread(g, keep, 0).solve(func(chance, _ float64, _ []float64) {
		if value := g.tally.Values[metric]; value != rules.NoValue {
			chances[value] += chance
		}
	})
	for _, value := range slices.Sorted(maps.Keys(chances)) {
		odds.Values, odds.Chances = append(odds.Values, value.Float()), append(odds.Chances, chances[value])
	}
	return odds
}

func (s *Subject) explore(budget rules.Budget, use func(*graph)) error {
	if s.Trial == nil {
		return rules.ErrTooLarge
	}
	trial, err := s.Trial()
	if err != nil {
		return err
	}
	g := newGraph(s, trial, new(atomic.Bool))
	g.budget = budget
	return fault.Catch(func() { use(g) })
}

// affordable runs work, and reports whether it stayed within its budget. The
// rule's own faults pass through.
func affordable(work func()) bool {
	err := fault.Catch(work)
	if err != nil && !errors.Is(err, rules.ErrTooLarge) {
		fault.Raise(err)
	}
	return err == nil
}

func (g *graph) means() []*float64 {
	sums, mass := make([]float64, g.metrics), make([]float64, g.metrics)
	counters := func(column int) bool { return column >= g.metrics }
	newSpread(g, counters, g.metrics).solve(func(chance, ofPoint float64, carried []float64) {
		for metric, value := range g.tally.Values[:g.metrics] {
			if value != rules.NoValue {
				sums[metric] += carried[metric]*ofPoint + float64(value)*chance
				mass[metric] += chance
			}
		}
	})
	means := make([]*float64, g.metrics)
	for metric := range means {
		if mass[metric] > 0 {
			means[metric] = new(significant(sums[metric] / mass[metric] / float64(rules.One)))
		}
	}
	return means
}

// solve follows every trial to its end. It visits each ending with the graph's
// tally holding the kept columns and whatever Finish added. The visit gets the
// ending's chance, its share of its point's chance, and the point's sums.
func (s *spread) solve(visit func(chance, ofPoint float64, sums []float64)) {
	// Giving up on a wide cloud at once saves spending the whole budget to learn
	// that it does not fit.
	widest := min(max(1000, int(s.budget/1000)), 20_000)
	s.start(0, 1)
	for len(s.moving.points) > 0 {
		if len(s.moving.points) > widest {
			fault.Raise(rules.ErrTooLarge)
		}
		s.plan(rules.Negligible)
		s.advance(rules.Negligible)
	}
	cut := 0.0
	for i, p := range s.resting.points {
		end := s.nodes[p.node].place
		if !end.done {
			if cut += p.chance; cut > rules.MaxCut {
				fault.Raise(rules.ErrTooLarge)
			}
			continue
		}
		s.enumerate(func(r rules.Roller) {
			s.tally.Reset()
			for column, slot := range s.slot {
				if slot >= 0 {
					s.tally.Values[column] = s.valuesOf(&s.resting, i)[slot]
				}
			}
			end.resume(s.trial, r, s.tally)
		}, func(chance float64) {
			visit(p.chance*chance, chance, s.sumsOf(&s.resting, i))
		})
	}
}
