package reports

import (
	"math"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// simulatedMark goes before a simulated value among exact ones.
const simulatedMark = "≈"

// useExactMeans gives a sweep a copy of its cases with the exact mean in the place
// of the simulated one wherever it is known, so that noise never looks like an effect.
func useExactMeans(run *result.Run) {
	run.Cases = slices.Clone(run.Cases)
	for _, a := range byVariant(run) {
		for i, c := range a.cases {
			c.Rows = seq.Map(c.Rows, func(row result.Row) result.Row {
				if row.Exact == nil || row.Summary == nil {
					return row
				}
				row.Summary = new(*row.Summary)
				row.Summary.Estimate = certain(*row.Exact)
				if was := a.before[i].Row(row.Stage, row.Metric); row.Diff != nil && was != nil && was.Exact != nil {
					row.Diff = new(certain(row.Summary.Mean - certain(*was.Exact).Mean))
				}
				return row
			})
		}
	}
}

// certain returns an exact value, less the last digits in which two ways of
// adding up the same chances differ.
func certain(v float64) result.Estimate {
	if rounded, err := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 10, 64), 64); err == nil && !math.IsInf(rounded, 0) {
		v = rounded
	}
	return result.Estimate{Mean: v, Low: v, High: v}
}

// An exactness says how many of some values are exact.
type exactness int

const (
	noneExact exactness = iota
	someExact
	allExact
)

// exactnessOf looks at some metrics in the allowed cases of a sweep.
func exactnessOf(cases []*result.Case, metrics ...result.Metric) exactness {
	exact, simulated := false, false
	for _, c := range cases {
		for _, m := range metrics {
			if row := finalRow(c, m.Name); row.Summary != nil && c.Forbidden == "" {
				exact, simulated = exact || row.Exact != nil, simulated || row.Exact == nil
			}
		}
	}
	switch {
	case !exact:
		return noneExact
	case simulated:
		return someExact
	}
	return allExact
}

// words describes values, of which the simulated ones are marked if some are exact.
func (e exactness) words() string {
	return [...]string{noneExact: "simulated", someExact: "exact, or simulated where marked " + simulatedMark, allExact: "exact"}[e]
}

func (e exactness) mark(rows ...*result.Row) string {
	return when(e == someExact && slices.ContainsFunc(rows, func(row *result.Row) bool { return row.Exact == nil }), simulatedMark)
}
