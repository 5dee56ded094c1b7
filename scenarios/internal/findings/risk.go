package findings

import (
	"slices"

	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/sim/result"
)

// caution finds what it costs to halve a risk.
func (r *finder) caution() []weightedFinding {
	var possible []weightedFinding
	for _, risk := range r.Results.Risks {
		now := slices.IndexFunc(risk.Points, func(p result.RiskPoint) bool { return p.Price == risk.Price })
		if risk.System != r.System || now < 0 || risk.Trials < result.FewestTrials {
			continue
		}
		power, harm := result.MeanOver(risk.Points[now].Day), overCareer(risk.Points[now].Risk)
		halved := slices.IndexFunc(risk.Points[now:], func(p result.RiskPoint) bool { return evidence.Exceeds(harm, 2, overCareer(p.Risk), r.critical) })
		if halved < 0 || power <= 0 {
			continue
		}
		facts := result.Facts{Metric: risk.Metric, Value: risk.Points[now+halved].Price}
		possible = append(possible, r.found(result.Caution, result.RiskChart(r.System, risk.Metric), 0.7, facts)...)
	}
	return heaviest(possible)
}

// overCareer averages a career's stages. Its error is their mean error, which is
// the most that it can be however they depend on each other.
func overCareer(stages []result.Estimate) (e result.Estimate) {
	for _, stage := range stages {
		e.StdErr += stage.StdErr / float64(len(stages))
	}
	e.Mean = result.MeanOver(stages)
	return e
}
