package findings

import (
	"fmt"
	"maps"
	"slices"
	"strings"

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
		possible = r.found("overkill", result.WinsMetric, weight(all), fmt.Sprintf(
			"%s has more power than these foes call for %s: at level %d it wins %s of its %d fights, and %s of the power that it could land is overkill or never needed.",
			r.Title, r.during(all...), at+1, result.Amount(wins[at].Mean), r.Fights, result.Percent(lost(at))),
			"Try harder foes ("+result.FoeKnob+"), or trade some of its power for something else.")
	}
	// A lucky day shows that its casts are strong enough, when they work.
	if all := where(func(stage int, won *result.Summary) bool {
		return r.failing(span{stage, stage}) > oftenFails && won.P90-won.Mean > fights/5
	}); r.lasts(all...) {
		at := example(func(stage int) float64 { return wins[stage].P90 - wins[stage].Mean }, all)
		possible = append(possible, r.found("unreliable", result.WinsMetric, weight(all), fmt.Sprintf(
			"%s loses fights to failed casts %s: at level %d a good day wins %s of its %d fights, but %s of its casts fail, and an average day wins %s.",
			r.Title, r.during(all...), at+1, result.Amount(wins[at].P90), r.Fights, result.Percent(r.failing(span{at, at})), result.Amount(wins[at].Mean)),
			"Try surer casts, even if smaller, or a second try at a price."+r.startWith())...)
	}
	return possible
}

// failing returns the share of the casts tried over some stages that fail.
func (r *finder) failing(s span) float64 {
	var tried, failed float64
	for _, use := range r.tried(s) {
		tried += float64(use.Chosen) / float64(r.Trials)
	}
	for _, e := range r.curve(result.MisfiresMetric)[s.from : s.to+1] {
		failed += e.Mean
	}
	return failed / tried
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
	describe := func(opening, metric, chart string, caseOf func(*Career) *result.Case) {
		passes := map[int][]string{} // by the level from which they are ahead
		var rest []string
		for i := range r.Careers {
			c := &r.Careers[i]
			if c.System == r.System || caseOf(c) == nil {
				continue
			}
			if level, otherwise := r.passes(evidence.CurveOf(caseOf(c), metric), evidence.CurveOf(caseOf(r.Career), metric)); level > 0 {
				passes[level] = append(passes[level], c.Title)
			} else {
				rest = append(rest, c.Title+" "+otherwise+".")
			}
		}
		var clauses []string
		for _, level := range slices.Sorted(maps.Keys(passes)) {
			clauses = append(clauses, fmt.Sprintf("by %s at level %d", result.Listed(passes[level], "and"), level))
		}
		text := fmt.Sprintf("%s %s, %s is overtaken for good %s.", opening, r.measure(metric), r.Title, strings.Join(clauses, "; "))
		if clauses == nil {
			text = fmt.Sprintf("%s %s, nobody overtakes %s for good.", opening, r.measure(metric), r.Title)
		}
		if len(clauses)+len(rest) > 0 {
			found = append(found, result.Finding{Kind: "overtaking", System: r.System, Text: strings.Join(append([]string{text}, rest...), " "), Chart: chart})
		}
	}
	if r.measuredByOvertaking() {
		describe("Counting", metric, metric, func(c *Career) *result.Case { return c.Case })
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
			describe("With "+r.Results.DisplayName(v.Name)+", counting", result.WinsMetric, result.VariantChart(v.Name, result.WinsMetric), under)
		}
	}
	return found
}

// passes returns the level at which one curve gets ahead of another, never to fall
// behind again. If there is none, it says what happens instead.
func (r *finder) passes(own, other evidence.Curve) (level int, otherwise string) {
	ahead, behind := r.ahead(own, other, slightLead), r.ahead(other, own, slightLead)
	i := slices.IndexFunc(ahead, func(s span) bool { return behind == nil || s.from > behind[len(behind)-1].to })
	switch {
	case i >= 0:
		return ahead[i].from + 1, ""
	case ahead != nil:
		return 0, "is ahead only " + r.during(ahead...)
	case behind != nil:
		return 0, "never gets clearly ahead"
	}
	return 0, "keeps pace throughout"
}
