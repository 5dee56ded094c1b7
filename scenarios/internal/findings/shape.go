package findings

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/sim/result"
)

const (
	// On a plateau every stage is within flatBand of one level, give or take its
	// sampling error, and the trend over all of it is surely below flatTrend.
	flatBand, flatTrend = 0.01, 0.05

	// A cliff multiplies or divides a metric by more than cliffFactor in one
	// stage, by a step of more than cliffSteps ordinary ones.
	cliffFactor, cliffSteps = 1.5, 3
	// nearby is how many steps on each side of a cliff must be small beside it.
	nearby = 3
)

// plateau finds the longest stretch over which power does not change.
func (r *finder) plateau() []weightedFinding {
	best := span{0, -1}
	for from := range r.day {
		if s := r.levelFrom(from); s.length() >= r.lasting() && s.length() > best.length() && r.surelyFlat(s) {
			best = s
		}
	}
	// A caster who wins every fight scores what its foes are worth, whatever its power.
	if best.length() == 0 || r.hasFoes() && r.curve(result.WinsMetric)[best.to].Mean > nearlyAll*float64(r.Fights) {
		return nil
	}
	facts := result.Facts{Levels: levels(best), At: []int{best.from + 1, best.to + 1}, Levers: r.levers(day, best)}
	if best.to == len(r.day)-1 && r.heedsRating() && r.Ratings[best.to] > r.Ratings[best.from] {
		facts.Value = float64(r.Ratings[best.from])
	}
	if labels := labelsOf(r.tried(best)); len(labels) == 1 && r.BestPlay {
		facts.Labels = labels
	}
	return r.found(result.Plateau, day, 0.4+0.6*float64(best.length())/float64(len(r.day)), facts)
}

// heedsRating reports whether the system's power is known to depend on the yardstick's rating.
func (r *finder) heedsRating() bool {
	return len(r.Ratings) == len(r.day) && slices.ContainsFunc(r.Others, func(other Other) bool {
		return other.Knob == result.RatingKnob && r.effect(other, day, []span{{0, len(r.day) - 1}}) > 0
	})
}

// levelFrom returns the longest stretch from a stage that one level could explain.
func (r *finder) levelFrom(from int) span {
	low, high := math.Inf(-1), math.Inf(1)
	for stage := from; stage < len(r.day); stage++ {
		e := r.day[stage]
		reach := flatBand*e.Mean + r.critical*e.StdErr
		if low, high = max(low, e.Mean-reach), min(high, e.Mean+reach); !(low <= high) {
			return span{from, stage - 1}
		}
	}
	return span{from, len(r.day) - 1}
}

// surelyFlat tells a level stretch from one whose slope is hidden by noise.
func (r *finder) surelyFlat(s span) bool {
	curve, n := r.day[s.from:s.to+1], float64(s.length())
	stages, variance := make([]float64, len(curve)), 0.0
	for i, e := range curve {
		stages[i] = float64(i) - (n-1)/2
		variance += stages[i] * stages[i] * e.StdErr * e.StdErr
	}
	level, slope := stat.LinearRegression(stages, curve.Means(), nil, false)
	slopeError := math.Sqrt(variance) / (n * (n*n - 1) / 12)
	return (math.Abs(slope)+r.critical*slopeError)*(n-1) <= flatTrend*level
}

// cliff finds the sharpest jump or drop between two stages, in a day or in one cast.
func (r *finder) cliff() []weightedFinding {
	var possible []weightedFinding
	for _, metric := range []string{day, result.BurstMetric, result.PeakMetric} {
		if metric == day && r.hasFoes() {
			continue // its steps are those of the foes
		}
		curve := r.curve(metric)
		for stage := 1; stage < len(curve); stage++ {
			before, after := curve[stage-1], curve[stage]
			sheer := evidence.Exceeds(after, cliffFactor, before, r.critical) || evidence.Exceeds(before, cliffFactor, after, r.critical)
			// With only a few steps, none can be told from the ordinary.
			if sheer && len(curve) > nearby && math.Abs(after.Mean-before.Mean) > cliffSteps*r.ordinaryStep(curve, stage) {
				facts := result.Facts{Metric: metric, At: []int{stage + 1}, Levers: r.levers(metric, span{stage, len(curve) - 1})}
				r.flatten(&facts)
				possible = append(possible, r.found(result.Cliff, metric, 0.5+0.5*contrast(before.Mean, after.Mean), facts)...)
			}
		}
	}
	return heaviest(possible)
}

// ordinaryStep returns the size of a curve's other steps in the same direction
// as the step up to a stage: the largest nearby, or the median of all those
// that are real. A slot table's steps are all alike, so none is a cliff.
func (r *finder) ordinaryStep(curve evidence.Curve, at int) float64 {
	var steps []float64
	largest := 0.0
	for stage := 1; stage < len(curve); stage++ {
		low, high := curve[stage-1], curve[stage]
		if curve[at].Mean < curve[at-1].Mean {
			low, high = high, low
		}
		if stage != at && evidence.Exceeds(high, 1, low, r.critical) {
			if steps = append(steps, high.Mean-low.Mean); max(stage-at, at-stage) <= nearby {
				largest = max(largest, high.Mean-low.Mean)
			}
		}
	}
	if len(steps) == 0 {
		return 0
	}
	slices.Sort(steps)
	return max(largest, stat.Quantile(0.5, stat.Empirical, steps, nil))
}

// flatten adds to a cliff's facts the system's own assumption that does most to
// flatten it, if one takes away more than half of the change between the key levels
// on either side.
func (r *finder) flatten(cliff *result.Facts) {
	if r.Control == nil {
		return
	}
	tested := result.KeyLevels(len(r.day))
	next, _ := slices.BinarySearch(tested, cliff.At[0])
	from, to := tested[next-1]-1, tested[next]-1
	least := math.Inf(1)
	change := func(curve evidence.Curve) float64 { return math.Abs(curve[to].Mean - curve[from].Mean) }
	half := change(evidence.CurveOf(r.Control, cliff.Metric)) / 2
	for _, other := range r.Others {
		curve := evidence.CurveOf(other.Case, cliff.Metric)
		if !other.Lever && r.Results.Knob(other.Knob).System == r.System && len(curve) > to && change(curve) < min(half, least) {
			least = change(curve)
			cliff.RestsOn, cliff.At, cliff.Value = other.Setting, []int{cliff.At[0], to + 1}, curve[to].Mean
		}
	}
}
