package balance

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A reading is what is known of one checked value.
type reading struct {
	value *result.Estimate // nil where there is none
	exact bool
	vague bool // the trials allow no conclusion
}

// read returns a statistic of a row, with an interval that allows for there
// being so many.
func read(row *result.Row, stat string, intervals int) reading {
	switch {
	case row != nil && row.Exact != nil && stat == "":
		return exactly(exactMean(row))
	case row == nil || row.Summary == nil:
		return reading{}
	case row.Summary.Trials == 0: // the exact engine's
		s := row.Summary
		return exactly(map[string]float64{"": s.Mean, result.StatP10: s.P10, result.StatP50: s.P50, result.StatP90: s.P90, result.StatSD: s.SD}[stat])
	}
	s, tail := row.Summary, risk/float64(2*intervals)
	e, sound := s.Estimate, true
	switch stat {
	case result.StatP10:
		e, sound = percentile(s, s.P10, 0.1, tail)
	case result.StatP50:
		e, sound = percentile(s, s.P50, 0.5, tail)
	case result.StatP90:
		e, sound = percentile(s, s.P90, 0.9, tail)
	case result.StatSD:
		e, sound = deviation(row, tail)
	default:
		if s.Min == s.Max {
			below, above, share := unseen(row, tail)
			e.Low, e.High = s.Mean-share*below, s.Mean+share*above
		} else {
			e = evidence.Widen(e, evidence.Critical(risk, intervals, s.Trials)/evidence.Critical(risk, 1, s.Trials))
		}
	}
	return reading{value: &e, vague: !sound || s.Trials < result.FewestTrials}
}

// exactMean returns a row's exact mean, or 0 if that is all that is left, but for rounding
// error, of values on both sides of 0.
func exactMean(row *result.Row) float64 {
	s, size := row.Summary, 1.0
	if s != nil && !s.MeanOnly && s.Trials != 1 {
		size = max(0, min(-s.Min, s.Max))
	}
	if math.Abs(*row.Exact) < rounding*size {
		return 0
	}
	return *row.Exact
}

func exactly(x float64) reading {
	return reading{value: &result.Estimate{Mean: x, Low: x, High: x}, exact: true}
}

// unseen returns how far below and above its one value a row that never varied
// is known to be able to go, and the largest share of trials that may do so.
func unseen(row *result.Row, tail float64) (below, above, share float64) {
	s := row.Summary
	if row.Possible != nil {
		below, above = s.Mean-*row.Possible.Min, *row.Possible.Max-s.Mean
	}
	return below, above, -math.Expm1(math.Log(tail) / float64(s.Trials))
}

// percentile bounds a percentile by two of the trials, whose ranks follow from
// the binomial distribution. That is sound for any distribution, ties and all.
// It reports false where the trials are too few to have such ranks.
func percentile(s *result.Summary, value, share, tail float64) (result.Estimate, bool) {
	below := distuv.Binomial{N: float64(s.Trials), P: share}
	rank := func(chance float64) int64 {
		return int64(sort.Search(int(s.Trials), func(k int) bool { return below.CDF(float64(k)) > chance }))
	}
	low, high := rank(tail), rank(1-tail)+1
	e := result.Estimate{Mean: value, Low: ranked(s, low), High: min(s.Max, ranked(s, high)+s.Histogram.Width)}
	e.StdErr = (e.High - e.Low) / -2 / distuv.UnitNormal.Quantile(tail)
	return e, low >= 1 && high <= s.Trials && len(s.Histogram.Values) > 0
}

// ranked returns the value of the trial with a rank, from 1 for the lowest.
func ranked(s *result.Summary, rank int64) float64 {
	for i, count := range s.Histogram.Counts {
		if rank -= count; rank <= 0 {
			return max(s.Min, s.Histogram.Values[i])
		}
	}
	return s.Max
}

// deviation bounds a standard deviation by way of the sample's kurtosis (Bonett,
// 2006), since dice are seldom normal.
func deviation(row *result.Row, tail float64) (result.Estimate, bool) {
	s := row.Summary
	if s.Min == s.Max {
		below, above, share := unseen(row, tail)
		return result.Estimate{High: max(below, above) * math.Sqrt(share)}, true
	}
	n, z := float64(s.Trials), -distuv.UnitNormal.Quantile(tail)
	var second, fourth float64
	for i, value := range s.Histogram.Values {
		off := value + s.Histogram.Width/2 - s.Mean
		square := off * off
		second, fourth = second+square*float64(s.Histogram.Counts[i]), fourth+square*square*float64(s.Histogram.Counts[i])
	}
	if second == 0 || n <= z {
		return result.Estimate{Mean: s.SD, High: s.Max - s.Min}, false
	}
	small := n / (n - z)
	spread := small * math.Sqrt((n*fourth/(second*second)-(n-3)/n)/(n-1)) / 2 // of the logarithm
	centre := s.SD * math.Sqrt(small)
	return result.Estimate{Mean: s.SD, StdErr: s.SD * spread, Low: min(s.SD, centre*math.Exp(-z*spread)), High: centre * math.Exp(z*spread)}, true
}

// over divides one reading by another. Two means get Fieller's interval. Any
// others get the widest that their own intervals allow, however they are related.
func (r reading) over(bottom reading, means bool) reading {
	if r.value == nil || bottom.value == nil {
		return reading{}
	}
	a, b := *r.value, *bottom.value
	ratio, bounded := a.Over(b)
	if varies := a.Low < a.Mean && a.Mean < a.High || b.Low < b.Mean && b.Mean < b.High; !means || !varies {
		ratio.Mean, bounded = a.Mean/b.Mean, b.Low > 0 || b.High < 0
		ratio.Low = min(a.Low/b.Low, a.Low/b.High, a.High/b.Low, a.High/b.High)
		ratio.High = max(a.Low/b.Low, a.Low/b.High, a.High/b.Low, a.High/b.High)
	}
	if !bounded {
		return reading{vague: b.Low < b.High}
	}
	return reading{value: &ratio, exact: r.exact && bottom.exact, vague: r.vague || bottom.vague}
}
