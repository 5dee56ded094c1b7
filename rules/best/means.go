package best

import (
	"math"
	"slices"
)

// taken returns the range of a situation's edges that best play can follow.
func (s *Solution) taken(i int32, sh *shape) (first, end int) {
	if sh.menu != nil {
		return int(s.options[i]), int(s.options[i]) + 1
	}
	return 0, len(sh.chances)
}

// played is the network of best play, whose edges gain some amount.
type played struct {
	*Solution
	amount func(g *gain, to int32) float64
	gains  []float64
}

func (p *played) next(i int32) []int32 {
	first, end := p.taken(i, p.shapeOf(i))
	return p.graph.next(i)[first:end]
}

func (p *played) row(i int32) row {
	sh := p.shapeOf(i)
	first, end := p.taken(i, sh)
	r := row{to: p.graph.next(i)[first:end], weights: sh.chances[first:end]}
	p.gains = p.gains[:0]
	for edge, to := range r.to {
		p.gains = append(p.gains, p.amount(sh.gains[first+edge], to))
	}
	r.gains = p.gains
	return r
}

// total returns the mean sum of some amount over the rest of a trial, from each situation.
func (s *Solution) total(amount func(g *gain, to int32) float64) []float64 {
	values, _ := valuesOf(&played{Solution: s, amount: amount}, s.moreWork(), 0)
	return values
}

// moreWork returns a budget for equations that are no harder than those already solved.
func (s *Solution) moreWork() *work {
	return &work{left: math.MaxInt64, reported: math.MaxInt64, report: s.work.report}
}

// Mean returns a metric's mean over the trials in which it has a value, and their share.
func (s *Solution) Mean(metric int) (mean, share float64) {
	omitted := slices.ContainsFunc(s.shapes, func(sh *shape) bool {
		return slices.ContainsFunc(sh.gains, func(g *gain) bool { return g.omits(metric) })
	})
	switch {
	case !omitted && metric == s.aim:
		return s.sign*s.values[0] + 0, 1
	case !omitted:
		return s.total(func(g *gain, _ int32) float64 { return g.of(metric) })[0], 1
	}
	shares := s.total(func(g *gain, to int32) float64 {
		if to == ended && !g.omits(metric) {
			return 1
		}
		return 0
	})
	sums := s.total(func(g *gain, to int32) float64 {
		if to == ended {
			return g.of(metric)
		}
		return g.of(metric) * shares[to]
	})
	return sums[0] / shares[0], shares[0]
}
