package findings

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A system is ahead where its power is more than slightLead times the other's. A
// crossover needs each of the two to pass realLead times the other's somewhere.
const slightLead, realLead = 1.01, 1.1

// ahead returns the stretches over which a is more than factor times b.
func (r *finder) ahead(a, b evidence.Curve, factor float64) []span {
	return spans(min(len(a), len(b)), func(stage int) bool { return evidence.Exceeds(a[stage], factor, b[stage], r.critical) })
}

// crossover finds a system that both leads and trails the baseline.
func (r *finder) crossover() []weightedFinding {
	baseline := r.baseline()
	if baseline == nil || r.measuredByOvertaking() {
		return nil
	}
	against := baseline.curve(day)
	if r.ahead(r.day, against, realLead) == nil || r.ahead(against, r.day, realLead) == nil {
		return nil
	}
	first, then := r.ahead(r.day, against, slightLead), r.ahead(against, r.day, slightLead)
	verbs := [2]string{"leads", "trails"}
	if then[0].from < first[0].from {
		first, then, verbs = then, first, [2]string{"trails", "leads"}
	}
	apart := func(stage int) float64 { return contrast(r.day[stage].Mean, against[stage].Mean) }
	both := func(stage int, unit string) string {
		return fmt.Sprintf("%s%s against %s at level %d", result.Amount(r.day[stage].Mean), unit, result.Amount(against[stage].Mean), stage+1)
	}
	early, late := example(apart, first), example(apart, then)
	text := fmt.Sprintf("%s %s %s %s, and %s it %s: it %s %s, and %s.",
		r.Title, verbs[0], baseline.Title, r.during(first...), verbs[1], r.during(then...), r.lands(), both(early, " power a day"), both(late, ""))

	// The more of it that an assumption decides, the less it says of the rules.
	claimed := slices.Concat(first, then)
	shaky, knob := r.overturned(baseline.System, func(stage int) bool {
		return slices.ContainsFunc(claimed, func(s span) bool { return s.has(stage) })
	})
	if shaky != nil {
		text += fmt.Sprintf(" The order %s depends on an assumption, chiefly %s.", r.during(shaky...), r.knob(knob))
	}
	firm := 1 - float64(covered(shaky))/float64(covered(claimed))
	return r.found("crossover", result.RatioChart, 0.35+0.3*min(apart(early), apart(late))+0.3*firm, text,
		"To keep the two together, set a target against "+baseline.Title+" (relative_to: "+baseline.System+"), and tune to it."+r.startWith())
}

// overturned returns the stages, among those that matter, at which this
// system's ranking against another depends on an assumption. It also names the
// assumption that most often does the most.
func (r *finder) overturned(other string, matters func(stage int) bool) (stages []span, knob string) {
	pair := seq.First(cmp.Or(r.Results.Rankings, new(result.Rankings)).Pairs, func(p result.Pair) bool {
		return p.A == r.System && p.B == other || p.B == r.System && p.A == other
	})
	rankings, decided := pair.Stages, map[string]int{}
	stages = spans(len(rankings), func(stage int) bool {
		if !matters(stage) || len(rankings[stage].DependsOn) == 0 {
			return false
		}
		name := rankings[stage].DependsOn[0]
		if decided[name]++; decided[name] > decided[knob] {
			knob = name
		}
		return true
	})
	return stages, knob
}

// fragileLead warns where the system that ends the career ahead of all others
// owes that to an assumption.
func (r *finder) fragileLead() []weightedFinding {
	last := len(r.day) - 1
	rivals := seq.Filter(r.Careers, func(c Career) bool { return c.System != r.System && len(c.curve(day)) > last })
	if len(rivals) == 0 {
		return nil
	}
	final := func(c Career) result.Estimate { return c.curve(day)[last] }
	second := slices.MaxFunc(rivals, func(a, b Career) int { return cmp.Compare(final(a).Mean, final(b).Mean) })
	shaky, knob := r.overturned(second.System, func(stage int) bool { return stage == last })
	if shaky == nil || !evidence.Exceeds(r.day[last], slightLead, final(second), r.critical) {
		return nil
	}
	return r.found("assumption", result.RankingsChart, 0.7, fmt.Sprintf(
		"%s ends strongest, with %s power a day against %s for %s, but that is no fact about the rules: its lead rests on an assumption, %s.",
		r.Title, result.Amount(r.day[last].Mean), result.Amount(final(second).Mean), second.Title, r.knob(knob)),
		"Decide what "+knob+" is in your game, and set it.")
}
