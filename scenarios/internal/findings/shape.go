package findings

import (
	"cmp"
	"fmt"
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
	// The numbers are those of the report's tables, and not the plateau's own average.
	first, last := result.Amount(r.day[best.from].Mean), result.Amount(r.day[best.to].Mean)
	if first == last {
		last = "the same"
	}
	text := fmt.Sprintf("%s power is flat %s: it %s %s a day at level %d, and %s at level %d.",
		result.Possessive(r.Title), r.during(best), r.lands(), first, best.from+1, last, best.to+1)
	if best.to == len(r.day)-1 && len(r.Ratings) == len(r.day) && r.Ratings[best.to] > r.Ratings[best.from] {
		text += fmt.Sprintf(" Skill or Magic above %d adds nothing to it.", r.Ratings[best.from])
	}
	return r.found("plateau", day, 0.4+0.6*float64(best.length())/float64(len(r.day)), text+r.soleCast(best),
		"Try a house rule that grows with the caster: a formula can use caster_level."+r.startWith())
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

// soleCast explains a plateau on which best play tries one cast and no other.
func (r *finder) soleCast(s span) string {
	labels := labelsOf(r.tried(s))
	if len(labels) != 1 || !r.BestPlay {
		return ""
	}
	text := " Its best cast there is always " + quoted(labels, "")
	if failing := r.failing(s); failing > 0 {
		text += ", which works " + result.Percent(1-failing) + " of the time"
	}
	return text + "." + r.atWhatRisk(s.to)
}

// cliff finds the sharpest jump or drop between two stages, in a day or in one cast.
func (r *finder) cliff() []weightedFinding {
	var possible []weightedFinding
	for _, metric := range []string{day, result.PeakMetric, result.BurstMetric} {
		if metric == day && r.hasFoes() {
			continue // its steps are those of the foes
		}
		curve := r.curve(metric)
		for stage := 1; stage < len(curve); stage++ {
			before, after := curve[stage-1], curve[stage]
			sheer := evidence.Exceeds(after, cliffFactor, before, r.critical) || evidence.Exceeds(before, cliffFactor, after, r.critical)
			// With only a few steps, none can be told from the ordinary.
			if sheer && len(curve) > nearby && math.Abs(after.Mean-before.Mean) > cliffSteps*r.ordinaryStep(curve, stage) {
				text := fmt.Sprintf("%s %s %s at level %d, from %s to %s.", result.Possessive(r.Title), r.measure(metric),
					leap(before.Mean, after.Mean), stage+1, result.Amount(before.Mean), result.Amount(after.Mean))
				if metric != day {
					text += r.ignoredHarms()
				}
				try := cmp.Or(r.flattenedBy(metric, stage), "Spread over several levels whatever changes at that one."+r.startWith())
				possible = append(possible, r.found("cliff", metric, 0.5+0.5*contrast(before.Mean, after.Mean), text, try)...)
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

// flattenedBy names the assumption that does most to flatten a cliff, if one takes
// away more than half of it. An assumption that only moves it does not count.
func (r *finder) flattenedBy(metric string, stage int) string {
	step := func(curve evidence.Curve, stage int) float64 {
		return math.Abs(curve[stage].Mean - curve[stage-1].Mean)
	}
	least, text := step(r.curve(metric), stage)/2, ""
	for _, other := range r.Others {
		curve := evidence.CurveOf(other.Case, metric)
		if len(curve) <= stage {
			continue
		}
		steeper := spans(len(curve)-1, func(i int) bool { return step(curve, i+1) > step(curve, stage) })
		if steeper == nil && step(curve, stage) < least {
			least = step(curve, stage)
			text = fmt.Sprintf("Its height rests on an assumption. Try setting %s to %s: it then goes from %s to %s.",
				r.knob(other.Knob), other.Value, result.Amount(curve[stage-1].Mean), result.Amount(curve[stage].Mean))
		}
	}
	return text
}
