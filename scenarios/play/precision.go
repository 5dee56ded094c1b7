package play

import (
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A run to a precision plays only 1,000 trials, 2,000, 4,000 and so on, and
// its cap. Each pass is a whole run of its own, so the last one can be
// repeated by asking for that many trials.
const fewestTrials = 1000

// trialsToTrustZero is the fewest trials after which a metric that has always been 0 is
// believed without exact odds.
const trialsToTrustZero = 100_000

func firstPass(run *resolve.Run) int64 {
	if run.Precision == 0 {
		return run.Trials
	}
	return min(run.Trials, fewestTrials)
}

// nextPass returns the trials to play next, or 0 if the cases are finished.
func nextPass(run *resolve.Run, cases []result.Case) int64 {
	if run.Precision == 0 || cases[0].Engine == string(sim.Exact) {
		return 0
	}
	played, needed := cases[0].Trials, 0.0
	for _, each := range cases {
		solved := slices.ContainsFunc(each.Rows, func(row result.Row) bool { return row.Exact != nil })
		for column, row := range each.Rows {
			if neverHasValue := solved && row.Exact == nil; each.Forbidden == "" && !neverHasValue {
				needed = max(needed, trialsNeeded(row, run.Columns[column%len(run.Columns)].Chance, float64(played), run.Precision))
			}
		}
	}
	stop := result.ReachedPrecision
	if needed > float64(played) {
		if stop = result.ReachedCap; played < run.Trials {
			// Skip the passes that are sure to fall short, but trust a small sample
			// only so far.
			next := 2 * played
			for float64(next) < 0.8*needed && next < 64*played {
				next *= 2
			}
			return min(next, run.Trials)
		}
	}
	for i := range cases {
		cases[i].Stopped = stop
	}
	return 0
}

// trialsNeeded estimates how many trials bring a row to the precision.
func trialsNeeded(row result.Row, chance bool, played, precision float64) float64 {
	s := row.Summary
	if s == nil || s.Min == s.Max {
		// Nothing has varied, which may only mean that a rare event has not come
		// up. Exact odds can tell; without them, wait as long as an ordinary
		// metric would take, and longer on a zero, which one event changes wholly.
		switch {
		case row.Exact == nil && s != nil && s.Mean == 0:
			return max(4/(precision*precision), trialsToTrustZero)
		case row.Exact == nil:
			return 4 / (precision * precision)
		case s == nil || math.Abs(*row.Exact-s.Mean) > 1e-9*math.Abs(s.Mean)+rules.Rounding:
			return 2 * played
		case !chance:
			return 0
		}
	}
	allowed := precision
	if !chance {
		allowed *= math.Abs(s.Mean)
	}
	half := (s.High - s.Low) / 2
	if row.Play == result.GoodPlay { // no number of trials narrows the luck of learning
		half = 2 * s.SD / math.Sqrt(float64(s.Trials))
	} else if row.Diff != nil {
		half = max(half, (row.Diff.High-row.Diff.Low)/2)
	}
	// A sample that has missed a rare, large value looks precise but is far from
	// the exact mean.
	if row.Exact != nil && math.Abs(*row.Exact-s.Mean) > 2*max(half, allowed) {
		return 2 * played
	}
	return played * (half / allowed) * (half / allowed)
}
