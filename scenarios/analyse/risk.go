package analyse

import (
	"cmp"
	"slices"

	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/sim/result"
)

// riskProbes returns a career, at its key levels, at rising prices for each of its priced
// metrics. They are multiples of the price in force, or of one unit of power if that is 0.
func (p Prober) riskProbes(run *resolve.Run, costly bool) []resolve.Request {
	multiples := []float64{0, 1.0 / 16, 1.0 / 4, 1.0 / 2, 1, 2, 4, 16, 64}
	if costly {
		multiples = []float64{0, 1, 4}
	}
	p.keyLevels = true
	var requests []resolve.Request
	for _, metric := range run.First().Metrics {
		if !metric.Priced {
			continue
		}
		for _, multiple := range multiples {
			q := p.probe(run.Target)
			q.Price = &result.Price{Metric: metric.Name, Power: multiple * cmp.Or(metric.Price, 1)}
			requests = append(requests, q)
		}
	}
	return requests
}

// risks returns a curve for each priced metric that its career ever tallies.
func risks(r *result.Results, probes []result.Run) []result.Risk {
	var all []result.Risk
	for _, run := range careersOf(r) {
		for _, metric := range run.Metrics {
			risk, tallied := result.Risk{System: run.System, Metric: metric.Name, Price: metric.Price}, false
			risk.Levels = keyLevelsOf(run)
			for _, p := range probes {
				c := &p.Cases[0]
				if p.System != run.System || p.Price == nil || p.Price.Metric != metric.Name || len(c.Rows) == 0 {
					continue
				}
				point := result.RiskPoint{
					Price: p.Price.Power, Day: atLevels(c, result.DayMetric, risk.Levels), Risk: atLevels(c, metric.Name, risk.Levels),
				}
				tallied = tallied || slices.ContainsFunc(point.Risk, func(e result.Estimate) bool { return e.Mean != 0 })
				risk.Trials, risk.Points = c.Trials, append(risk.Points, point)
			}
			if tallied {
				all = append(all, risk)
			}
		}
	}
	return all
}
