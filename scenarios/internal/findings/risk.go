package findings

import (
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/sim/result"
)

// harms returns the system's own metrics. Any of them may be a harm, since one
// that builds up over many days has no price.
func (r *finder) harms() []result.Metric {
	return seq.Filter(r.Metrics, func(m result.Metric) bool { return m.Own })
}

// atWhatRisk says what else comes of the play at a stage, if anything does. It
// follows every mention of a best cast, or of best play.
func (r *finder) atWhatRisk(stage int) string {
	var amounts []string
	for _, m := range r.harms() {
		if curve := r.curve(m.Name); stage < len(curve) && (curve[stage].Mean > 0 || curve[stage].Mean < 0) {
			amount := result.Amount(curve[stage].Mean)
			if m.Chance {
				amount = result.Percent(curve[stage].Mean)
			}
			amounts = append(amounts, r.measure(m.Name)+" averages "+amount)
		}
	}
	if amounts == nil {
		return ""
	}
	return fmt.Sprintf(" With that play at level %d, %s.", stage+1, result.Listed(amounts, "and"))
}

// ignoredHarms warns that the best single cast is chosen for its power alone.
func (r *finder) ignoredHarms() string {
	names := seq.Map(r.harms(), func(m result.Metric) string { return r.measure(m.Name) })
	if names == nil {
		return ""
	}
	return " That cast is chosen with no heed to " + result.Listed(names, "or") + "."
}

// caution finds what it costs to halve a risk.
func (r *finder) caution() []weightedFinding {
	const cheap = 0.15 // of the power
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
		p, name := risk.Points[now+halved], r.measure(risk.Metric)
		loss := max(0, 1-result.MeanOver(p.Day)/power)
		verdict, try := "is dear", "Players will take the risk unless it hurts more. If that is not what you want, give them a safer cast that is nearly as strong."
		if loss < cheap {
			verdict, try = "is cheap", "Careful players will seldom meet it. If it should be a real temptation, make the risky cast stronger."
		}
		possible = append(possible, r.found("caution", result.RiskChart(r.System, risk.Metric), 0.7, fmt.Sprintf(
			"In %s, caution %s: a careful player brings %s down from %s to %s on average, and loses %s of the day's power. That is best play at a price of %s.",
			r.Title, verdict, name, result.Amount(harm.Mean), result.Amount(result.MeanOver(p.Risk)), result.Percent(loss), result.Amount(p.Price)), try)...)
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
