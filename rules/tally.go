package rules

import (
	"fmt"
	"math"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// A Value is a metric's value in millionths. Integers add up to the same
// total in any order, which keeps results independent of the workers.
type Value int64

const (
	// One is the Value of 1.
	One Value = 1_000_000
	// NoValue stands for a metric that has no value in a trial.
	NoValue Value = math.MinInt64
	// Rounding is the most by which a Value differs from the number that it was made of.
	Rounding = 0.5 / float64(One)
	// MaxMetric is the largest magnitude that a metric may have.
	MaxMetric = 1e12
)

// ValueOf rounds x to millionths. It raises a fault past [MaxMetric].
func ValueOf(x float64) Value {
	if !(math.Abs(x) <= MaxMetric) {
		fault.Raise(ErrMetricTooLarge)
	}
	whole := Value(x)
	return whole*One + Value((x-float64(whole))*float64(One)+math.Copysign(0.5, x))
}

// Float returns v as an ordinary number.
func (v Value) Float() float64 {
	if v%One == 0 {
		return float64(v / One)
	}
	return float64(v) / float64(One)
}

// Plus returns v + w. It raises a fault past [MaxMetric].
func (v Value) Plus(w Value) Value {
	const limit = MaxMetric * One
	if uint64(v+w+limit) > uint64(2*limit) {
		fault.Raise(ErrMetricTooLarge)
	}
	return v + w
}

// ErrMetricTooLarge is the fault of a metric past [MaxMetric].
var ErrMetricTooLarge = fmt.Errorf("a result is larger than the limit of %g; use smaller numbers or larger units", MaxMetric)

// A Tally collects one trial's metrics, each starting at 0. Steps only add to
// it and never read it, so it is no part of their state, and states stay few.
type Tally struct {
	// Values holds the metrics in their declared order, then the counters.
	Values []Value
	// Beyond is set for exact odds alone. It holds what each metric's Value cannot: the
	// part under a millionth, and if Unlimited, all of a number past [MaxMetric].
	Beyond    []float64
	Unlimited bool
	// Label names the trial's outcome, such as the build chosen. Only a
	// trial's Finish sets it.
	Label string

	metrics []Metric
}

// NewTally returns an empty tally for an experiment's trials.
func NewTally(metrics []Metric, counters int) *Tally {
	return &Tally{Values: make([]Value, len(metrics)+counters), metrics: metrics}
}

// Reset empties the tally for the next trial.
func (t *Tally) Reset() {
	clear(t.Values)
	clear(t.Beyond)
	t.Label = ""
}

// Add adds n to the metric with the given index.
func (t *Tally) Add(metric, n int) {
	if uint64(n)+MaxMetric > 2*MaxMetric {
		fault.Raise(ErrMetricTooLarge)
	}
	t.Values[metric] = t.Values[metric].Plus(Value(n) * One)
}

// AddNumber adds x, which may be fractional, to a metric.
func (t *Tally) AddNumber(metric int, x float64) {
	if t.Unlimited && math.Abs(x) > MaxMetric {
		t.Beyond[metric] += x
		return
	}
	value := ValueOf(x)
	t.Values[metric] = t.Values[metric].Plus(value)
	if t.Beyond != nil {
		t.Beyond[metric] += x - value.Float()
	}
}

// AddIf adds 1 to a metric if something happened.
func (t *Tally) AddIf(metric int, happened bool) {
	if happened {
		t.Values[metric] += One
	}
}

// Omit leaves a metric without a value. Only a trial's last step or its
// Finish may do so, and nothing adds to the metric afterwards.
func (t *Tally) Omit(metric int) {
	t.Values[metric] = NoValue
}

// Count adds 1 to a counter. Counters hold what steps collect and only
// Finish looks at, such as the spells of each level in a book.
func (t *Tally) Count(counter int) {
	t.Values[len(t.metrics)+counter]++
}

// Counted returns a counter. Only a trial's Finish may read it.
func (t *Tally) Counted(counter int) int {
	return int(t.Values[len(t.metrics)+counter])
}
