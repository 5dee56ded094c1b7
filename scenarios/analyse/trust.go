package analyse

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/sim/result"
)

// trust returns the power that each probed career has under each other assumption:
// that in force, moved by the probe's difference from the control on the same dice.
func trust(r *result.Results, probes []result.Run) *result.Trust {
	t := &result.Trust{Curves: []result.Curve{}, Alternatives: []result.Alternative{}}
	for _, run := range careersOf(r) {
		t.Levels = keyLevelsOf(run)
		power := func(c *result.Case) []float64 { return atLevels(c, result.DayMetric, t.Levels).Means() }
		control := controlOf(run, probes)
		if control == nil || control.Trials < result.FewestTrials {
			continue
		}
		inForce, before := power(&run.Cases[0]), power(control)
		t.Trials, t.Curves = control.Trials, append(t.Curves, result.Curve{System: run.System, Means: inForce})
		for _, p := range probes {
			if p.System != run.System || p.Lever || !changesAssumption(p, result.DayMetric) {
				continue
			}
			i := slices.IndexFunc(t.Alternatives, func(a result.Alternative) bool { return a.Setting == p.Set[0] })
			if i < 0 {
				i, t.Alternatives = len(t.Alternatives), append(t.Alternatives, result.Alternative{Setting: p.Set[0]})
			}
			switch means := power(&p.Cases[0]); {
			case len(means) != len(before):
				t.LeftOut = append(t.LeftOut, p.Set[0])
			case !slices.Equal(means, before):
				for level := range means {
					means[level] = max(0, inForce[level]+means[level]-before[level])
				}
				t.Alternatives[i].Curves = append(t.Alternatives[i].Curves, result.Curve{System: run.System, Means: means})
			}
		}
	}
	t.LeftOut = seq.Distinct(t.LeftOut)
	t.Alternatives = slices.DeleteFunc(t.Alternatives, func(a result.Alternative) bool { return slices.Contains(t.LeftOut, a.Setting) })
	return t
}

func keyLevelsOf(career *result.Run) []int {
	return result.KeyLevels(len(evidence.Summaries(&career.Cases[0], result.DayMetric)))
}

// atLevels returns a metric at those of some levels where it has a value.
func atLevels(c *result.Case, metric string, levels []int) (curve evidence.Curve) {
	for _, level := range levels {
		if row := c.Row(level, metric); row != nil && row.Summary != nil {
			curve = append(curve, row.Summary.Estimate)
		}
	}
	return curve
}
