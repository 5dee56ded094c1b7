package findings

import (
	"cmp"
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/sim/result"
)

// One system is broader than another where it solves no fewer problems with no real
// lead in power, and more than broadFactor times as many for each point of power.
const broadFactor = 1.3

// hasSpells reports whether the career ever meets a problem with a spell.
func (c *Career) hasSpells() bool { return hasValue(c.Case, result.SolvesNowMetric) }

// variety finds a system that is narrow or broad for its power: beside the baseline,
// or if that has no spells, beside the system of middling variety.
func (r *finder) variety() []weightedFinding {
	casters := seq.Filter(r.Careers, func(c Career) bool { return c.hasSpells() })
	if len(casters) < 2 {
		return nil
	}
	solves := func(c Career) float64 { return result.MeanOver(c.curve(result.SolvesNowMetric)) }
	slices.SortStableFunc(casters, func(a, b Career) int { return cmp.Compare(solves(a), solves(b)) })
	other := &casters[len(casters)/2]
	if b := r.baseline(); b != nil && b.hasSpells() {
		other = b
	}
	return heaviest(slices.Concat(r.breadth(result.Broad, other, r.Career, other), r.breadth(result.Narrow, other, other, r.Career)))
}

func (r *finder) breadth(kind result.FindingKind, other, broader, narrower *Career) []weightedFinding {
	solves := func(c *Career) evidence.Curve { return c.curve(result.SolvesNowMetric) }
	more, fewer, weaker, stronger := solves(broader), solves(narrower), broader.curve(day), narrower.curve(day)
	apart := spans(min(len(more), len(fewer), len(weaker), len(stronger)), func(stage int) bool {
		edge := stronger[stage].Mean / weaker[stage].Mean
		return edge >= 1/realLead && more[stage].Mean > fewer[stage].Mean && evidence.Exceeds(more[stage], broadFactor/edge, fewer[stage], r.critical)
	})
	if !r.lasts(apart...) {
		return nil
	}
	gap := func(stage int) float64 { return more[stage].Mean - fewer[stage].Mean }
	at := example(gap, apart)
	weight := 0.5 + 0.3*gap(at) + 0.3*float64(covered(apart))/float64(len(r.day))
	return r.found(kind, result.VarietyChart, weight, result.Facts{Other: other.System, Levels: levels(apart...), At: []int{at + 1}})
}

func hasValue(c *result.Case, metric string) bool {
	return slices.ContainsFunc(evidence.Summaries(c, metric), func(s *result.Summary) bool { return s != nil })
}
