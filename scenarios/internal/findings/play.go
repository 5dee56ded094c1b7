package findings

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/sim/result"
)

const (
	// trapFactor is how many times the biggest casts' Day best play must exceed.
	trapFactor = 1.5
	// swingFactor is how many times a bad day a good one must exceed.
	swingFactor = 3
	// seldom is the share of days below which something counts as never seen.
	seldom = 0.02
)

// trap finds where always taking the biggest cast does far worse than best play.
func (r *finder) trap() []weightedFinding {
	if r.Biggest == nil {
		return nil
	}
	greedy := evidence.CurveOf(r.Biggest, day)
	trapped := spans(min(len(r.day), len(greedy)), func(stage int) bool {
		return evidence.Exceeds(r.day[stage], trapFactor, greedy[stage], r.critical) && r.aimsHigher(r.Biggest, stage)
	})
	if trapped == nil {
		return nil
	}
	loss := func(stage int) float64 { return contrast(r.day[stage].Mean, greedy[stage].Mean) }
	worst := example(loss, trapped)
	weight := 0.4 + 0.3*loss(worst) + 0.3*float64(covered(trapped))/float64(len(r.day))
	return r.found(result.Trap, result.CastsChart(r.System), weight, result.Facts{
		Levels: levels(trapped...), At: []int{worst + 1}, Value: greedy[worst].Mean, Levers: r.levers(day, trapped...),
	})
}

// aimsHigher reports whether some other play's casts are really the bigger: they land
// more when they work, or hardly ever work. A cast may be of a high level and land nothing.
func (r *finder) aimsHigher(other *result.Case, stage int) bool {
	level := result.Span{From: stage + 1, To: stage + 1}
	landedByEach := func(c *result.Case) float64 {
		tried, failed := c.Tries(level)
		return evidence.CurveOf(c, day)[stage].Mean / (tried - failed)
	}
	tried, failed := other.Tries(level)
	return failed > (1-seldom)*tried || landedByEach(other) > slightLead*landedByEach(r.Case)
}

// swing finds a system whose good days dwarf its bad ones for a lasting share of
// the career.
func (r *finder) swing() []weightedFinding {
	days := evidence.Summaries(r.Case, day)
	swingy := spans(len(days), func(stage int) bool {
		s := days[stage]
		if s == nil || len(s.Histogram.Values) == 0 {
			return false
		}
		// Both percentiles are taken at the inner ends of their intervals.
		inward := 0.1 + r.critical*math.Sqrt(0.1*0.9/float64(s.Trials))
		return inward < 0.5 && percentile(s, 1-inward) > swingFactor*(percentile(s, inward)+s.Histogram.Width)
	})
	if !r.lasts(swingy...) {
		return nil
	}
	apart := func(stage int) float64 { return contrast(days[stage].P90, days[stage].P10) }
	worst := example(apart, swingy)
	weight := 0.3 + 0.3*float64(covered(swingy))/float64(len(days))
	return r.found(result.Swing, day, weight, result.Facts{Levels: levels(swingy...), At: []int{worst + 1}})
}

func percentile(s *result.Summary, share float64) float64 {
	weights := seq.Map(s.Histogram.Counts, func(n int64) float64 { return float64(n) })
	return stat.Quantile(share, stat.Empirical, s.Histogram.Values, weights)
}

// rare reports whether something seen so many times in so many independent
// chances surely happens less than [seldom]. It uses Wilson's upper bound.
func (r *finder) rare(seen, chances int64) bool {
	k, n, z := float64(seen), float64(chances), r.critical
	return (k+z*z/2+z*math.Sqrt(k*(n-k)/n+z*z/4))/(n+z*z) < seldom
}

// tried returns the casts that were tried over some stages.
func (r *finder) tried(s span) []result.CastUse {
	return seq.Filter(r.Casts, func(use result.CastUse) bool { return use.Chosen > 0 && s.has(use.Stage-1) })
}

// labelsOf lists the kinds of some casts, each once.
func labelsOf(casts []result.CastUse) []string {
	return seq.Distinct(seq.Map(casts, func(use result.CastUse) string { return use.Label }))
}

// unused finds the casts that are on offer but that best play never tries.
func (r *finder) unused() []weightedFinding {
	labels := labelsOf(r.Casts)
	offered, chosen := map[string]int64{}, map[string]int64{}
	for _, use := range r.Casts {
		// One career's stages are not independent, so the fullest stage counts alone.
		offered[use.Label] = max(offered[use.Label], use.Offered)
		chosen[use.Label] += use.Chosen
	}
	idle := seq.Filter(labels, func(label string) bool { return chosen[label] == 0 && r.rare(0, offered[label]) })
	if len(idle) == 0 || !r.BestPlay {
		return nil
	}
	weight := 0.3 + 0.3*float64(len(idle))/float64(len(labels))
	return r.found(result.Unused, result.CastsChart(r.System), weight, result.Facts{Labels: idle, Among: len(labels)})
}

// surplus finds the pools that never run out at the last stage, if one has lastingly not.
func (r *finder) surplus() []weightedFinding {
	last := len(r.day)
	since := map[string]int{} // the stage after the last on which a pool may have run out
	for _, use := range r.Pools {
		if since[use.Label] == 0 {
			since[use.Label] = use.Stage
		}
		if !r.rare(use.Spent, use.Days) {
			since[use.Label] = use.Stage + 1
		}
	}
	var (
		labels     []string
		size, left int64
		pools      int
		from       = last
	)
	for _, use := range r.Pools {
		if use.Stage != last {
			continue
		}
		if pools++; since[use.Label] <= last {
			size, left = size+use.Size, left+use.Left
			labels, from = append(labels, use.Label), min(from, since[use.Label])
		}
	}
	if left == 0 || !r.lasts(span{from - 1, last - 1}) {
		return nil
	}
	spare := float64(left) / float64(size)
	return r.found(result.Surplus, result.CastsChart(r.System), 0.2+0.15*spare, result.Facts{
		Levels: levels(span{from - 1, last - 1}), At: []int{last}, Labels: labels, Among: pools, Value: spare,
	})
}
