package sim

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/property"
)

func histogramOf(values ...rules.Value) Histogram {
	r := newRecorder(make([]rules.Metric, 1))
	for _, value := range values {
		r.record([]rules.Value{value}, "", 1)
	}
	return r.tallies().Metrics[0]
}

func TestHistogramsMergeAlikeInAnyGrouping(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		values := make([]rules.Value, rapid.SampledFrom([]int{1, 50, 50, 50, MaxBins + 1, 2 * MaxBins}).Draw(t, "count"))
		span := rapid.Int64Range(1, 1e18).Draw(t, "span")
		for i := range values {
			values[i] = rules.Value(random.Int64N(span) - span/3)
		}
		whole := histogramOf(values...)
		random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
		var merged Histogram
		for len(values) > 0 {
			n := 1 + random.IntN(len(values))
			merged.Merge(histogramOf(values[:n]...))
			values = values[n:]
		}
		a, _ := json.Marshal(whole)
		b, _ := json.Marshal(merged)
		if string(a) != string(b) || len(merged.Bins) > MaxBins {
			t.Fatalf("whole has %d bins of width %d, merged has %d of width %d", len(whole.Bins), whole.Width, len(merged.Bins), merged.Width)
		}
	})
}

func TestCoarseBinsKeepTheMeanExact(t *testing.T) {
	var values []rules.Value
	for n := range rules.Value(20_001) {
		values = append(values, n*rules.One)
	}
	h := histogramOf(values...)
	if s := h.Summary(false); s.Mean != 10_000 || s.Max != 20_000 || s.Histogram.Width != 4 || s.P50 != 10_000 {
		t.Errorf("mean %v, max %v, width %v, median %v", s.Mean, s.Max, s.Histogram.Width, s.P50)
	}
}

func TestSumsDoNotOverflow(t *testing.T) {
	const top = rules.MaxMetric * rules.One
	h := newHistogram([]Bin{{top, 5e11}, {0, 5e11}})
	if s := h.Summary(false); s.Mean != 5e11 || math.Abs(s.SD/5e11-1) > 1e-9 {
		t.Errorf("mean %v, sd %v; want 5e11 for both", s.Mean, s.SD)
	}
}

func TestSummaryOfOneToThirty(t *testing.T) {
	values := []rules.Value{rules.NoValue}
	for n := range rules.Value(30) {
		values = append(values, (n+1)*rules.One)
	}
	h := histogramOf(values...)
	s := h.Summary(false)
	if s.Trials != 30 || s.Mean != 15.5 || s.P10 != 3 || s.P50 != 15 || s.P90 != 27 {
		t.Errorf("summary = %+v", s)
	}
	if want := 2.04523 * math.Sqrt(77.5/30); math.Abs(s.High-s.Mean-want) > 1e-5 {
		t.Errorf("half-width = %v, want %v", s.High-s.Mean, want)
	}
}

func TestAChanceThatNeverCameUpStillHasAnInterval(t *testing.T) {
	h := newHistogram([]Bin{{0, 100}})
	if s := h.Summary(true); s.Low != 0 || math.Abs(s.High-0.036993) > 1e-6 {
		t.Errorf("interval = %v to %v, want 0 to 0.036993", s.Low, s.High)
	}
}

func TestStudentsQuantilesAreThoseOfTheTables(t *testing.T) {
	for range 2 { // the second time from memory
		for degrees, want := range map[int64]float64{1: 12.706, 10: 2.228, 30: 2.042, 120: 1.980, 1_000_000: 1.960} {
			if got := student(degrees); math.Abs(got-want) > 0.0005 {
				t.Errorf("student(%d) = %v, want %v", degrees, got, want)
			}
		}
	}
}
