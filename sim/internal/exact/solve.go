package exact

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/result"
)

// Means holds what a trial comes to on average.
type Means struct {
	// Values holds each metric's mean over the trials in which it has a value, or
	// nil if it never has one. Shares holds the chance that it has.
	Values []*float64
	Shares []float64
	Labels map[string]float64 // the chance of each
}

// Means solves the trial for its means.
func (g *Graph) Means() Means {
	// A tail may be unlikely and still count, where values grow as fast as chances fall.
	for floor := rules.Negligible; floor > 0; floor *= floor {
		if m, sure := g.meansAbove(floor); sure {
			return m
		}
	}
	fault.Raise(rules.ErrTooLarge)
	return Means{}
}

// meansAbove follows the states that are at least so likely. It reports whether the others
// would change no mean, if they added as much as any step has.
func (g *Graph) meansAbove(floor float64) (m Means, sure bool) {
	sums, sizes := make([]float64, g.Metrics), make([]float64, g.Metrics)
	m = Means{make([]*float64, g.Metrics), make([]float64, g.Metrics), map[string]float64{}}
	counters := func(column int) bool { return column >= g.Metrics }
	cut := NewForward(g, counters, g.Metrics).solve(floor, func(chance, ofPoint float64, carried []float64) {
		for metric, value := range g.Tally.Values[:g.Metrics] {
			if value != rules.NoValue {
				part := carried[metric]*ofPoint + (float64(value)+g.Tally.Beyond[metric]*float64(rules.One))*chance
				sums[metric], sizes[metric] = sums[metric]+part, sizes[metric]+math.Abs(part)
				m.Shares[metric] += chance
			}
		}
		if g.Tally.Label != "" {
			m.Labels[g.Tally.Label] += chance
		}
	})
	for metric, size := range sizes {
		if cut*g.largest[metric] > rules.MaxCut*max(1, size/float64(rules.One)) {
			return m, false
		}
	}
	for metric, share := range m.Shares {
		if share > 0 {
			m.Values[metric], m.Shares[metric] = new(Significant(sums[metric]/share/float64(rules.One))), Significant(share)
		}
	}
	for label, chance := range m.Labels {
		m.Labels[label] = Significant(chance)
	}
	return m, true
}

// Odds returns the distribution of a metric, after [Graph.Means]. Values that round to
// the same millionth are given as their mean.
func (g *Graph) Odds(metric int) (odds result.Odds) {
	if g.largest[metric] > rules.MaxMetric {
		fault.Raise(rules.ErrTooLarge)
	}
	chances, beyond, carry := map[rules.Value]float64{}, map[rules.Value]float64{}, 0
	if g.fine {
		carry = g.Metrics
	}
	keep := func(column int) bool { return column == metric || column >= g.Metrics }
	NewForward(g, keep, carry).solve(rules.Negligible, func(chance, ofPoint float64, carried []float64) {
		if value := g.Tally.Values[metric]; value != rules.NoValue {
			if chances[value] += chance; carry > 0 {
				beyond[value] += carried[metric] * ofPoint / float64(rules.One)
			}
		}
	})
	for _, value := range slices.Sorted(maps.Keys(chances)) {
		x := value.Float()
		if beyond[value] != 0 {
			x = Significant(x + beyond[value]/chances[value])
		}
		odds.Values, odds.Chances = append(odds.Values, x), append(odds.Chances, chances[value])
	}
	return odds
}

// solve follows every trial to its end. It visits each ending with the graph's
// tally holding the kept columns and whatever Finish added. The visit gets the
// ending's chance, its share of its point's chance, and the point's sums. It returns
// the chance of the trials that it cut short, in states less likely than floor.
func (f *Forward) solve(floor float64, visit func(chance, ofPoint float64, sums []float64)) (cut float64) {
	// Giving up on a wide distribution at once saves spending the whole budget to learn
	// that it does not fit.
	widest := min(max(1000, int(f.Budget/1000)), 20_000)
	f.Start(0, 1)
	for len(f.moving.points) > 0 {
		if len(f.moving.points) > widest {
			fault.Raise(rules.ErrTooLarge)
		}
		f.Plan(floor)
		f.Advance(floor)
	}
	if f.Overflowed > rules.MaxCut {
		fault.Raise(rules.ErrMetricTooLarge)
	}
	for i, p := range f.resting.points {
		end := f.Nodes[p.node].Position
		if !end.Done {
			if cut += p.chance; cut > rules.MaxCut {
				fault.Raise(rules.ErrTooLarge)
			}
			continue
		}
		f.enumerate(func(r rules.Roller) {
			f.Tally.Reset()
			for column, slot := range f.slot {
				if slot >= 0 {
					f.Tally.Values[column] = f.valuesOf(&f.resting, i)[slot]
				}
			}
			end.Resume(f.Trial, r, f.Tally)
		}, func(chance float64) {
			f.spend(0)
			visit(p.chance*chance, chance, f.sumsOf(&f.resting, i))
		})
	}
	return cut
}

// Affordable runs work, and reports whether it stayed within its budget. The
// rule's own faults pass through.
func Affordable(work func()) bool {
	err := fault.Catch(work)
	if err != nil && !errors.Is(err, rules.ErrTooLarge) {
		fault.Raise(err)
	}
	return err == nil
}

// Significant rounds away the last digits of an exact value, which hold only the
// noise of adding floats.
func Significant(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 12, 64), 64)
	return rounded
}
