package sim

import (
	"errors"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/best"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/internal/exact"
	"github.com/spellcurve/spellcurve/sim/result"
)

// ExactWork is a budget for exact odds that takes about a second.
const ExactWork rules.Budget = 100_000_000

// Means returns each metric's exact mean over the trials in which it has a
// value, or nil for a metric that never has one. It returns
// [rules.ErrTooLarge] past the budget, and for a subject without steps.
func (s Subject) Means(budget rules.Budget) (means []*float64, err error) {
	err = s.explore(budget, func(g *exact.Graph) { means = s.means(g).Values })
	return means, err
}

// Distributions returns the exact odds of each metric, whose chances add up to
// less than 1 if it may have no value. The budget is for each. Its errors are
// those of [Subject.Means].
func (s Subject) Distributions(budget rules.Budget) (all []result.Odds, err error) {
	err = s.explore(budget, func(g *exact.Graph) {
		for metric := range s.Metrics {
			g.Budget = budget
			odds := g.Odds(metric)
			odds.Expression = s.Metrics[metric].Name
			all = append(all, odds)
		}
	})
	return all, err
}

func (s *Subject) explore(budget rules.Budget, use func(*exact.Graph)) error {
	if s.Trial == nil {
		return rules.ErrTooLarge
	}
	coach := newCoach(0, "", 0)
	coach.exact = true
	if _, err := coach.settle(*s); err != nil {
		return err
	}
	trial, err := s.Trial()
	if err != nil {
		return err
	}
	g := exact.NewGraph(trial, s.Metrics, s.Counters, func() bool { return false })
	g.Budget = budget
	return fault.Catch(func() { use(g) })
}

// A Solution is what the [Exact] engine knows of a subject.
type Solution struct {
	// Summaries describes each metric, and is nil for one that never has a value.
	Summaries []*result.Summary
	// Shares holds the chance that each metric has a value.
	Shares []float64
	// Labels holds the chance of each label.
	Labels map[string]float64
	// Chooses says that the subject makes choices, which were made by best play.
	Chooses bool
}

// means returns the subject's exact means, from its best play if it has one, and otherwise
// from its graph.
func (s *Subject) means(g *exact.Graph) exact.Means {
	if t := solutionOf(s); t != nil {
		return t.means()
	}
	return g.Means()
}

// meansBeside returns the exact means that go beside a simulation, or nil if they are past
// the budget. A mistake on a branch stops only a trial that takes it, and is described here.
func (s *Subject) meansBeside(g *exact.Graph) (means []*float64, mistake string) {
	if t := solutionOf(s); t != nil {
		return t.means().Values, ""
	}
	if err := fault.Catch(func() { means = g.MeansIfFew().Values }); err != nil && !errors.Is(err, rules.ErrTooLarge) {
		mistake, _, _ = strings.Cut(err.Error(), "\n")
	}
	return means, mistake
}

func (t *gameTactics) means() exact.Means {
	n := len(t.game.Metrics)
	m := exact.Means{Values: make([]*float64, n), Shares: make([]float64, n)}
	for metric := range n {
		if mean, share := t.solution.Mean(metric); share > 0 {
			m.Values[metric], m.Shares[metric] = new(exact.Significant(mean)), exact.Significant(share)
		}
	}
	if t.game.Labels != "" {
		m.Labels = t.visits().Labels()
	}
	return m
}

// odds returns a metric's distribution, and reports whether that could be had. The tactics
// may be nil.
func (t *gameTactics) odds(g *exact.Graph, metric int) (odds result.Odds, known bool) {
	if t != nil {
		odds.Values, odds.Chances, known = t.visits().Odds(metric)
		if known || t.visits().Reached() > exact.MaxNodes/5 {
			return odds, known
		}
	}
	g.Budget = ExactWork / 2
	known = exact.Affordable(func() { odds = g.Odds(metric) })
	return odds, known
}

// solve returns the subject's solution, or reports that even its means are past the exact
// engine's budget.
func (s *Subject) solve(c *Coach, g *exact.Graph) (solution Solution, ok bool) {
	var means exact.Means
	tactics := solutionOf(s)
	g.Budget = 4 * ExactWork
	if !exact.Affordable(func() { means = s.means(g) }) {
		// Carrying chances forward can cut endless tails, but is slow in a loop that is seldom
		// left. The search for best play is the other way about, and needs no choices.
		tactics = &gameTactics{game: rules.Game{Experiment: &rules.Experiment{Metrics: s.Metrics}, New: raising(s.Trial)}}
		if s.Counters == 0 && g.Tally.Label == "" {
			_ = fault.Catch(func() { _ = tactics.solve(c, best.Quick(1)) }) // a trial words any fault better
		}
		if tactics.solution == nil {
			return solution, false
		}
		means = tactics.means()
	}
	solution = Solution{Summaries: make([]*result.Summary, g.Metrics), Shares: means.Shares, Labels: means.Labels}
	for metric, mean := range means.Values {
		if mean == nil {
			continue
		}
		summary := &result.Summary{Estimate: result.Estimate{Mean: *mean, Low: *mean, High: *mean}}
		odds, known := tactics.odds(g, metric)
		if summary.MeanOnly = !known; known {
			describe(summary, odds)
		}
		solution.Summaries[metric] = summary
	}
	return solution, true
}

// describe gives a summary the spread of some exact odds.
func describe(s *result.Summary, odds result.Odds) {
	// A chance of exactly 10% may have been summed to a hair less.
	const rounding = 1e-12
	values, chances := odds.Values, odds.Chances
	floats.Scale(1/floats.Sum(chances), chances)
	percentile := func(share float64) float64 { return stat.Quantile(share-rounding, stat.Empirical, values, chances) }
	s.Min, s.P10, s.P50, s.P90, s.Max = values[0], percentile(0.1), percentile(0.5), percentile(0.9), values[len(values)-1]
	const tail = 1000 * rules.Negligible
	s.NoMin, s.NoMax = chances[0] < tail, chances[len(chances)-1] < tail
	if s.Min < s.Max {
		s.SD = exact.Significant(math.Sqrt(stat.MomentAbout(2, values, s.Mean, chances)))
	}
	for i, chance := range chances {
		chances[i] = exact.Significant(chance)
	}
	if len(values) <= MaxBins {
		s.Histogram = result.Histogram{Values: values, Chances: chances}
	}
}
