package findings

import (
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
	leads, trails := r.ahead(r.day, against, slightLead), r.ahead(against, r.day, slightLead)
	apart := func(stage int) float64 { return contrast(r.day[stage].Mean, against[stage].Mean) }
	above, below := example(apart, leads), example(apart, trails)
	facts := result.Facts{
		Other: baseline.System, Levels: levels(leads...), Behind: levels(trails...), At: []int{above + 1, below + 1},
		Levers: r.levers(day, slices.Concat(leads, trails)...),
	}

	// The more of it that an assumption decides, the less it says of the rules.
	overturning := func(t *result.Trust, level int) (result.Setting, bool) {
		if within(trails, level-1) {
			return t.Overturning(baseline.System, r.System, level)
		}
		setting, found := t.Overturning(r.System, baseline.System, level)
		return setting, found && within(leads, level-1)
	}
	tested, firm := result.KeyLevels(len(r.day)), 1.0
	for _, level := range tested {
		setting, found := overturning(r.Results.Trust, level)
		if !found {
			continue
		}
		only := r.Results.Trust.Only(setting.Knob)
		doubted := seq.Filter(tested, func(level int) bool { _, found := overturning(only, level); return found })
		if firm -= 1 / float64(len(tested)); len(doubted) > len(facts.Doubted) {
			facts.RestsOn, facts.Doubted = setting, doubted
		}
	}
	return r.found(result.Crossover, result.RatioChart, 0.35+0.3*min(apart(above), apart(below))+0.3*firm, facts)
}
