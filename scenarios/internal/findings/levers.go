package findings

import (
	"cmp"
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/sim/result"
)

const (
	// A knob moves a metric by more than leastEffect of it, and by more than so many
	// standard errors.
	leastEffect, effectErrors = 0.02, 2
	mostLevers                = 2
)

// effect returns the most that another value of a knob clearly changes a metric
// within some stages, from 0 to 1. Only the key levels were played.
func (r *finder) effect(other Other, metric string, stages []span) (most float64) {
	before, after := evidence.CurveOf(r.Control, metric), evidence.CurveOf(other.Case, metric)
	for stage := range min(len(before), len(after)) {
		a, b := before[stage], after[stage]
		if within(stages, stage) && math.Abs(a.Mean-b.Mean) > max(leastEffect*a.Mean, effectErrors*b.StdErr) {
			most = max(most, contrast(a.Mean, b.Mean))
		}
	}
	return most
}

// levers names the system's own knobs that move a metric within some stages, among
// those that a designer reaches for first if it has any. Its rules come before what
// is only assumed, and then the stronger.
func (r *finder) levers(metric string, stages ...span) []string {
	type lever struct {
		result.Knob
		effect float64
	}
	hasCommon := slices.ContainsFunc(r.Results.Knobs, func(k result.Knob) bool { return k.System == r.System && k.Common })
	var all []lever
	for _, other := range r.Others {
		l := lever{r.Results.Knob(other.Knob), r.effect(other, metric, stages)}
		if l.System == r.System && l.effect > 0 && l.Common == hasCommon {
			all = append(all, l)
		}
	}
	slices.SortStableFunc(all, func(a, b lever) int { return cmp.Compare(b.effect, a.effect) })
	all = slices.Concat(
		seq.Filter(all, func(l lever) bool { return l.Origin != result.Assumed }),
		seq.Filter(all, func(l lever) bool { return l.Origin == result.Assumed }),
	)
	names := seq.Distinct(seq.Map(all, lever.FullName))
	return names[:min(len(names), mostLevers)]
}
