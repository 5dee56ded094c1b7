package findings

import (
	"fmt"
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
	trapped := r.ahead(r.day, greedy, trapFactor)
	if trapped == nil {
		return nil
	}
	loss := func(stage int) float64 { return contrast(r.day[stage].Mean, greedy[stage].Mean) }
	worst := example(loss, trapped)
	landed := result.Amount(greedy[worst].Mean) + " power a day"
	if loss(worst) > 0.99 {
		landed = "next to nothing"
	}
	weight := 0.4 + 0.3*loss(worst) + 0.3*float64(covered(trapped))/float64(len(r.day))
	return r.found("trap", result.CastsChart(r.System), weight, fmt.Sprintf(
		"In %s, always trying the biggest cast is a trap %s: at level %d that %s %s, where best play %[4]s %[6]s a day.%s",
		r.Title, r.during(trapped...), worst+1, r.lands(), landed, result.Amount(r.day[worst].Mean), r.atWhatRisk(worst)),
		"Warn your players, or make the big casts surer or cheaper."+r.startWith())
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
	return r.found("swing", day, 0.3+0.3*float64(covered(swingy))/float64(len(days)), fmt.Sprintf(
		"%s swings widely %s: at level %d, one day in ten %s %s power or less, and one in ten %s or more.",
		r.Title, r.during(swingy...), worst+1, r.lands(), result.Amount(days[worst].P10), result.Amount(days[worst].P90)),
		"To steady it, try a house rule that gives a failed cast a second try, or part of its effect.")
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
	const mostNamed = 3
	text := fmt.Sprintf("In %s, best play never casts %s, at any level.", r.Title, quoted(idle, "or"))
	if len(idle) > mostNamed {
		text = fmt.Sprintf("In %s, best play ignores %d of the %d kinds of cast at every level, such as %s.", r.Title, len(idle), len(labels), quoted(idle[:2], "and"))
	}
	return r.found("unused", result.CastsChart(r.System), 0.3+0.3*float64(len(idle))/float64(len(labels)), text+r.atWhatRisk(len(r.day)-1),
		"Make what is ignored cheaper, surer or stronger, or leave it out of the book.")
}

// surplus finds the pools that never run out, from some stage to the last.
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
		from       = 1
	)
	for _, use := range r.Pools {
		if use.Stage != last {
			continue
		}
		if pools++; r.lasts(span{since[use.Label] - 1, last - 1}) {
			size, left = size+use.Size, left+use.Left
			labels, from = append(labels, use.Label), max(from, since[use.Label])
		}
	}
	if left == 0 {
		return nil
	}
	spare := float64(left) / float64(size)
	which, them := "its "+quoted(labels, "and")+" never runs out", "it"
	if len(labels) > 1 {
		which, them = fmt.Sprintf("%d of its %d pools never run out", len(labels), pools), "them"
	}
	rest := "an average day leaves " + result.Percent(spare) + " of " + them + " unspent"
	if left == size {
		rest = "no cast even draws on " + them
	}
	return r.found("surplus", result.CastsChart(r.System), 0.2+0.15*spare,
		fmt.Sprintf("%s has more magic than a day can use %s: %s, and at level %d %s.", r.Title, r.during(span{from - 1, last - 1}), which, last, rest),
		"Give it less to spend, or if your days are longer than these, set "+r.knob(result.FightsKnob)+".")
}
