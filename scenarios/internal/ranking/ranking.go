// Package ranking says which of two systems leads at each stage, and whether
// that survives other values of the assumptions.
package ranking

import (
	"cmp"
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/sim/result"
)

const (
	// risk is the chance that sampling error alone gives some tied pair a leader.
	risk = 0.01
	// leastLead is the share of the larger mean below which a gap is a tie.
	leastLead = 0.01
	// doubt is the standard errors by which a lead must outlast an alternative.
	doubt = 2
	// mostTogether is how many assumptions are named where a mixture overturns a ranking.
	mostTogether = 3
)

// A System is one system's curve under the rules in force.
type System struct {
	Name  string
	Curve evidence.Curve
}

// An Alternative is the systems under other values of one or more assumptions.
type Alternative struct {
	Set []result.Setting
	// Curves is keyed by system. A system that the settings cannot affect is
	// left out, and one that could not be played has an empty curve.
	Curves map[string]evidence.Curve
}

// A Field is the systems to rank, and all that was tried on them.
type Field struct {
	Systems []System
	// Singles change one assumption each, and Mixtures many at once.
	Singles, Mixtures []Alternative
	Trials            int64 // of each curve, all on the same dice
}

// Pairs ranks every pair of systems at every stage.
func (f *Field) Pairs() []result.Pair {
	if len(f.Systems) < 2 {
		return nil
	}
	rankings := len(f.Systems) * (len(f.Systems) - 1) / 2 * len(f.Systems[0].Curve)
	inForce := evidence.Critical(risk, rankings, f.Trials)
	elsewhere := evidence.Critical(risk, rankings*(len(f.Singles)+len(f.Mixtures)), f.Trials)
	var pairs []result.Pair
	for i := range f.Systems {
		for j := i + 1; j < len(f.Systems); j++ {
			a, b := &f.Systems[i], &f.Systems[j]
			pair := result.Pair{A: a.Name, B: b.Name}
			for stage := range min(len(a.Curve), len(b.Curve)) {
				c := newContest(a, b, stage, inForce)
				c.critical = elsewhere
				pair.Stages = append(pair.Stages, f.rank(c))
			}
			if slices.ContainsFunc(a.Curve, valued) && slices.ContainsFunc(b.Curve, valued) {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

func valued(e result.Estimate) bool { return !math.IsNaN(e.Mean) }

// A contest is two systems at one stage. Unless they are tied, a leads.
type contest struct {
	a, b     *System
	stage    int
	tied     bool
	critical float64 // for an alternative to break a tie
}

func newContest(a, b *System, stage int, critical float64) contest {
	if a.Curve[stage].Mean < b.Curve[stage].Mean {
		a, b = b, a
	}
	return contest{a: a, b: b, stage: stage, tied: !leads(a.Curve[stage], b.Curve[stage], critical)}
}

func leads(a, b result.Estimate, critical float64) bool {
	return a.Mean-b.Mean > leastLead*math.Abs(a.Mean) && evidence.Exceeds(a, 1, b, critical)
}

// under returns a system's mean under an alternative.
func (s *System) under(alternative Alternative, stage int) result.Estimate {
	curve, affected := alternative.Curves[s.Name]
	switch {
	case !affected:
		return s.Curve[stage]
	case stage >= len(curve):
		return result.Estimate{Mean: math.NaN()}
	}
	return curve[stage]
}

// A shift is how far an alternative goes against a ranking.
type shift struct {
	set       []result.Setting
	size      float64 // the share of the two means by which it moves their gap
	overturns bool
}

func (c *contest) try(alternative Alternative) shift {
	a, b := c.a.under(alternative, c.stage), c.b.under(alternative, c.stage)
	wasA, wasB := c.a.Curve[c.stage].Mean, c.b.Curve[c.stage].Mean
	u := shift{set: alternative.Set, size: share(wasA, wasB) - share(a.Mean, b.Mean)}
	if c.tied {
		u.size, u.overturns = math.Abs(u.size), leads(a, b, c.critical) || leads(b, a, c.critical)
		return u
	}
	// A lead that may be gone is not robust. The error is capped by the loss,
	// since on the same dice a small change cannot hide a large one.
	gap := a.Mean - b.Mean
	unsure := min(doubt*math.Hypot(a.StdErr, b.StdErr), max(0, wasA-wasB-gap))
	u.overturns = gap-unsure <= leastLead/2*math.Abs(a.Mean)
	return u
}

// share returns a's lead over b, from -1 to 1.
func share(a, b float64) float64 {
	if a == b {
		return 0
	}
	return (a - b) / (math.Abs(a) + math.Abs(b))
}

// tryAll returns the alternatives' shifts, the strongest first.
func (c *contest) tryAll(alternatives []Alternative) []shift {
	shifts := seq.Map(alternatives, c.try)
	slices.SortStableFunc(shifts, func(x, y shift) int { return cmp.Compare(y.size, x.size) })
	return shifts
}

func (f *Field) rank(c contest) result.Ranking {
	r := result.Ranking{Standing: result.Tied}
	if f.Trials < result.FewestTrials {
		return r
	}
	if !c.tied {
		r.Standing, r.Leader = result.Robust, c.a.Name
	}
	singles := c.tryAll(f.Singles)
	for _, u := range singles {
		if u.overturns && !slices.Contains(r.DependsOn, u.set[0].Knob) {
			r.Standing, r.DependsOn = result.Dependent, append(r.DependsOn, u.set[0].Knob)
		}
	}
	if r.Standing == result.Dependent {
		return r
	}
	for _, mixture := range c.tryAll(f.Mixtures) {
		if mixture.overturns {
			r.Standing, r.Together = result.Dependent, chiefCauses(mixture, singles)
			break
		}
	}
	return r
}

// chiefCauses names the parts of a mixture that did most against a ranking alone.
func chiefCauses(mixture shift, singles []shift) []string {
	var knobs []string
	for _, u := range singles {
		if u.size > 0 && len(knobs) < mostTogether && slices.Contains(mixture.set, u.set[0]) {
			knobs = append(knobs, u.set[0].Knob)
		}
	}
	return knobs
}
