package sim

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/stat"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A Sum is the total of a metric over one learner's trials, in 128 bits.
type Sum struct {
	Trials int64  `json:"n"`
	High   int64  `json:"high,omitempty"`
	Low    uint64 `json:"low"`
}

// ByLearner holds a metric's sum for each learner.
type ByLearner [Learners]Sum

func (s *Sum) merge(other Sum) {
	var carry uint64
	s.Low, carry = bits.Add64(s.Low, other.Low, 0)
	s.High, s.Trials = s.High+other.High+int64(carry), s.Trials+other.Trials
}

func (s *Sum) add(v rules.Value) {
	if v != rules.NoValue {
		s.merge(Sum{1, int64(v >> 63), uint64(v)})
	}
}

func (s *Sum) mean() float64 {
	// Low is taken as signed, so that a small negative sum loses no digits.
	total := math.Ldexp(float64(s.High+int64(s.Low>>63)), 64) + float64(int64(s.Low))
	return total / float64(s.Trials) / float64(rules.One)
}

// means returns each learner's mean of a column, less another subject's on the same dice,
// unless that is nil. It leaves out the learners who have none.
func (t *Tallies) means(column int, before *Tallies) (means []float64) {
	if t.Learners == nil {
		return nil
	}
	for i, sum := range t.Learners[column] {
		mean := sum.mean()
		if before != nil {
			mean -= before.Learners[column][i].mean()
		}
		if !math.IsNaN(mean) {
			means = append(means, mean)
		}
	}
	return means
}

// widen makes an estimate take in the luck of learning. The learners' means are independent,
// so their own spread gives an interval, whatever made them differ. The wider one is kept.
func widen(e *result.Estimate, means []float64) {
	if len(means) < 2 {
		return
	}
	stdErr := stat.StdErr(stat.StdDev(means, nil), float64(len(means)))
	if stdErr <= 1e-12*math.Abs(e.Mean) {
		return
	}
	half := stdErr * student(int64(len(means)-1))
	e.StdErr, e.Low, e.High = max(e.StdErr, stdErr), min(e.Low, e.Mean-half), max(e.High, e.Mean+half)
}
