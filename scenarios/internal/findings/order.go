package findings

import (
	"slices"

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
	tested, decided := result.KeyLevels(len(r.day)), map[string]int{}
	for _, level := range tested {
		leader, other := r.System, baseline.System
		if within(trails, level-1) {
			leader, other = other, leader
		} else if !within(leads, level-1) {
			continue
		}
		if setting, found := r.Results.Trust.Overturning(leader, other, level); found {
			facts.Doubted = append(facts.Doubted, level)
			if decided[setting.Knob]++; decided[setting.Knob] > decided[facts.RestsOn.Knob] {
				facts.RestsOn = setting
			}
		}
	}
	firm := 1 - float64(len(facts.Doubted))/float64(len(tested))
	return r.found(result.Crossover, result.RatioChart, 0.35+0.3*min(apart(above), apart(below))+0.3*firm, facts)
}
