package findings

import (
	"slices"

	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/sim/result"
)

const (
	// Power is wasted where a day without foes is more than wasteFactor times one with them.
	wasteFactor = 1.5
	// A caster overkills only while it wins more than this share of its fights.
	nearlyAll = 0.9
	// A caster is unreliable where more than this share of its casts fail.
	oftenFails = 0.2
)

func (c *Career) hasFoes() bool { return hasValue(c.Case, result.WinsMetric) }

// waste finds power that does not count against foes: because the fights are won
// anyway, or because they are lost to failed casts.
func (r *finder) waste() []weightedFinding {
	if r.NoFoes == nil || r.Fights == 0 {
		return nil
	}
	free, wins, fights := evidence.CurveOf(r.NoFoes, day), evidence.Summaries(r.Case, result.WinsMetric), float64(r.Fights)
	where := func(holds func(stage int, won *result.Summary) bool) []span {
		return spans(min(len(free), len(wins)), func(stage int) bool {
			return wins[stage] != nil && evidence.Exceeds(free[stage], wasteFactor, r.day[stage], r.critical) && holds(stage, wins[stage])
		})
	}
	lost := func(stage int) float64 { return contrast(free[stage].Mean, r.day[stage].Mean) }
	weight := func(all []span) float64 { return 0.45 + 0.4*float64(covered(all))/float64(len(r.day)) }
	var possible []weightedFinding
	if all := where(func(_ int, won *result.Summary) bool { return won.Mean-r.critical*won.StdErr > nearlyAll*fights }); r.lasts(all...) {
		at := example(lost, all)
		possible = r.found(result.Overkill, result.WinsMetric, weight(all), result.Facts{
			Levels: levels(all...), At: []int{at + 1}, Among: r.Fights, Value: lost(at),
		})
	}
	// A lucky day shows that its casts are strong enough, when they work.
	if all := where(func(stage int, won *result.Summary) bool {
		tried, failed := r.Tries(result.Span{From: stage + 1, To: stage + 1})
		return failed > oftenFails*tried && won.P90-won.Mean > fights/5
	}); r.lasts(all...) {
		at := example(func(stage int) float64 { return wins[stage].P90 - wins[stage].Mean }, all)
		possible = append(possible, r.found(result.Unreliable, result.WinsMetric, weight(all), result.Facts{
			Levels: levels(all...), At: []int{at + 1}, Among: r.Fights, Levers: r.levers(result.WinsMetric, all...),
		})...)
	}
	return possible
}

// measuredByOvertaking reports whether the others are measured by when they pass the baseline:
// against foes, or where it has no spells, like a fighter.
func (c *Comparison) measuredByOvertaking() bool {
	b := c.baseline()
	return b != nil && (b.hasFoes() || !b.hasSpells() && slices.ContainsFunc(c.Careers, func(c Career) bool { return c.hasSpells() }))
}

// overtaking says where each system passes this one, the baseline: under the
// rules in force, and under each variant that gives them all other foes.
func (r *finder) overtaking() (found []result.Finding) {
	metric := day
	if r.hasFoes() {
		metric = result.WinsMetric
	}
	describe := func(variant, metric, chart string, caseOf func(*Career) *result.Case) {
		facts := &result.Facts{Metric: metric, Variant: variant}
		for i := range r.Careers {
			if c := &r.Careers[i]; c.System != r.System && caseOf(c) != nil {
				passing := r.passing(c.System, evidence.CurveOf(caseOf(c), metric), evidence.CurveOf(caseOf(r.Career), metric))
				facts.Passings = append(facts.Passings, passing)
			}
		}
		if facts.Passings != nil {
			found = append(found, result.Finding{Kind: result.Overtaking, System: r.System, Facts: facts, Chart: chart})
		}
	}
	if r.measuredByOvertaking() {
		describe("", metric, metric, func(c *Career) *result.Case { return c.Case })
	}
	for _, v := range r.Results.Variants {
		under := func(c *Career) *result.Case {
			if i := slices.IndexFunc(c.Variants, func(c result.Case) bool { return c.Variant == v.Name }); i >= 0 {
				return &c.Variants[i]
			}
			return nil
		}
		setsFoes := slices.ContainsFunc(v.Set, func(s result.Setting) bool { return s.Knob == result.FoeKnob })
		if own := under(r.Career); setsFoes && own != nil && hasValue(own, result.WinsMetric) {
			describe(v.Name, result.WinsMetric, result.VariantChart(v.Name, result.WinsMetric), under)
		}
	}
	return found
}

// passing says how a system's curve fares against the one that it may overtake.
func (r *finder) passing(system string, own, other evidence.Curve) result.Passing {
	ahead, behind := r.ahead(own, other, slightLead), r.ahead(other, own, slightLead)
	p := result.Passing{System: system, Ahead: levels(ahead...), Behind: behind != nil}
	if i := slices.IndexFunc(ahead, func(s span) bool { return behind == nil || s.from > behind[len(behind)-1].to }); i >= 0 {
		p.Level = ahead[i].from + 1
	}
	return p
}
