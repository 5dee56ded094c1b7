package balance

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/spellcurve/spellcurve/sim/result"
)

func sampled(mean, stdErr float64) result.Row {
	return result.Row{Metric: "day", Summary: &result.Summary{
		Trials: 10_000, Min: mean - 100*stdErr, Max: mean + 100*stdErr,
		Estimate: result.Estimate{Mean: mean, StdErr: stdErr, Low: mean - 1.96*stdErr, High: mean + 1.96*stdErr},
	}}
}

func edited(row result.Row, edit func(*result.Row)) result.Row {
	edit(&row)
	return row
}

func career(rows ...result.Row) *result.Case {
	for i := range rows {
		rows[i].Stage = i + 1
	}
	return &result.Case{Rows: rows}
}

func TestVerdicts(t *testing.T) {
	never := edited(sampled(0, 0), func(r *result.Row) { r.Summary.High = 0.0004 })
	for _, c := range []struct {
		name         string
		least, most  *float64
		own, against *result.Case
		want         result.Verdict
	}{
		{"inside", new(9.0), new(11.0), career(sampled(10, 0.1)), nil, result.Held},
		{"above", nil, new(9.0), career(sampled(10, 0.1)), nil, result.Failed},
		{"across a bound", new(10.1), nil, career(sampled(10, 0.1)), nil, result.TooClose},
		{"an exact mean decides", new(10.01), nil, career(edited(sampled(10, 0.1), func(r *result.Row) { r.Exact = new(10.02) })), nil, result.Held},
		{"a constant on a bound", new(3.0), new(3.0), career(sampled(3, 0)), nil, result.Held},
		{"a chance that never comes up, at most 0", nil, new(0.0), career(never), nil, result.Held},
		{"the same, which may yet be rare", nil, new(0.0001), career(never), nil, result.TooClose},
		{"the same, with both bounds", new(0.0), new(0.0001), career(never), nil, result.TooClose},
		{"a single trial", new(1.0), nil, career(edited(sampled(3, 0), func(r *result.Row) { r.Summary.Trials = 1 })), nil, result.TooClose},
		{"no value", new(0.0), nil, career(result.Row{Metric: "day"}), nil, result.Failed},
		{"unplayed", new(0.0), nil, &result.Case{}, nil, result.Failed},
		{"a ratio on a bound", nil, new(3.0), career(sampled(0.1+0.2, 0)), career(sampled(0.1, 0)), result.Held},
		{"a ratio with both errors", new(1.95), nil, career(sampled(20, 0.01)), career(sampled(10, 0.2)), result.TooClose},
		{"a ratio to nothing", new(1.0), nil, career(sampled(20, 0)), career(sampled(0, 0)), result.Failed},
		{"a ratio to what may be nothing", new(1.0), nil, career(sampled(20, 0)), career(sampled(0.1, 0.1)), result.TooClose},
	} {
		check := Check{Metric: "day", Min: c.least, Max: c.most}
		if got := check.Test(c.own, c.against); got.Verdict != c.want {
			t.Errorf("%s: %s, want %s", c.name, got.Verdict, c.want)
		}
	}
}

func TestTheWorstCheckedStageDecides(t *testing.T) {
	check := Check{Subject: "a/career", Metric: "day", Stages: []int{2, 3, 4, 5}, Relative: "b", Min: new(0.9), Max: new(1.1)}
	ten := sampled(10, 0)
	got := check.Test(career(sampled(1, 0), sampled(11, 1), sampled(12, 0), sampled(7, 0), ten), career(ten, ten, ten, ten, ten))
	if got.Verdict != result.Failed || len(got.Points) != 4 || got.Points[got.Worst].Stage != 4 {
		t.Errorf("got %+v, want a failure at stage 4 of four stages", got)
	}
	if want := "a/career: day is between 0.9 and 1.1 times b's at stages 2 to 5"; got.Text != want {
		t.Errorf("text = %q, want %q", got.Text, want)
	}
}

func TestACareerOnItsBoundSeldomFailsHoweverManyItsStages(t *testing.T) {
	const samples, want = 1000, risk / 2 // there is only one bound to miss
	random, check, failed := rand.New(rand.NewPCG(1, 2)), Check{Metric: "day", Min: new(10.0)}, 0.0
	for range samples {
		rows := make([]result.Row, 20)
		for i := range rows {
			rows[i] = sampled(10+random.NormFloat64(), 1)
		}
		if check.Test(career(rows...), nil).Verdict == result.Failed {
			failed++
		}
	}
	if tolerance := 4 * math.Sqrt(want*(1-want)/samples); math.Abs(failed/samples-want) > tolerance {
		t.Errorf("%.3f failed, want %.3f ± %.3f", failed/samples, want, tolerance)
	}
}
