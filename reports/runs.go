package reports

import (
	"cmp"
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// variantCases are those of a run under one variant, or under the unchanged rules.
type variantCases struct {
	variant string
	cases   []*result.Case
	before  []*result.Case // for each case, the unchanged rules at the same point of the sweep
}

// byVariant sorts a run's cases by variant. The unchanged rules come first.
func byVariant(run *result.Run) []variantCases {
	all := []variantCases{{}}
	var before *result.Case
	for i := range run.Cases {
		c := &run.Cases[i]
		if c.Variant == "" || before == nil {
			before = c
		}
		j := slices.IndexFunc(all, func(a variantCases) bool { return a.variant == c.Variant })
		if j < 0 {
			j, all = len(all), append(all, variantCases{variant: c.Variant})
		}
		all[j].cases, all[j].before = append(all[j].cases, c), append(all[j].before, before)
	}
	return all
}

// variantsOf returns a run's cases under each of its variants.
func variantsOf(run *result.Run) []variantCases { return byVariant(run)[1:] }

// unchangedCases returns a run's cases under the unchanged rules: one for each cell.
func unchangedCases(run *result.Run) []*result.Case { return byVariant(run)[0].cases }

// unchanged returns the first case of a run, which has no variant.
func unchanged(run *result.Run) *result.Case { return &run.Cases[0] }

func runOf(runs []*result.Run, system string) *result.Run {
	return seq.First(runs, func(run *result.Run) bool { return run.System == system })
}

func isLearning(run *result.Run) bool {
	return run.Experiment == result.Learning && len(run.Sweep) == 1 && run.Sweep[0].Knob == result.LearningKnob
}

func metricOf(run *result.Run, name string) result.Metric {
	return cmp.Or(seq.First(run.Metrics, func(m result.Metric) bool { return m.Name == name }), result.Metric{Name: name})
}

// hasValue reports whether a metric has a value in any of a run's cases.
func hasValue(run *result.Run, metric string) bool {
	return slices.ContainsFunc(run.Cases, func(c result.Case) bool {
		return slices.ContainsFunc(c.Rows, func(row result.Row) bool { return row.Metric == metric && row.Summary != nil })
	})
}

// valued returns the metrics that have a value in any of a run's cases.
func valued(run *result.Run) []result.Metric {
	return seq.Filter(run.Metrics, func(m result.Metric) bool { return hasValue(run, m.Name) })
}

// rowsOf returns a metric's rows: one for each stage of a career, or else one.
func rowsOf(c *result.Case, metric string) (rows []*result.Row) {
	for i := range c.Rows {
		if c.Rows[i].Metric == metric {
			rows = append(rows, &c.Rows[i])
		}
	}
	return rows
}

// finalRow returns a metric's row, at the last stage of a career, or an empty one.
func finalRow(c *result.Case, metric string) *result.Row {
	for i := len(c.Rows) - 1; i >= 0; i-- {
		if c.Rows[i].Metric == metric {
			return &c.Rows[i]
		}
	}
	return &result.Row{Metric: metric}
}

// rowAt returns a metric's row at a stage, or an empty one.
func rowAt(c *result.Case, stage int, metric string) *result.Row {
	return cmp.Or(c.Row(stage, metric), &result.Row{Stage: stage, Metric: metric})
}

// varies reports whether a metric's final mean differs among some allowed cases.
func varies(cases []result.Case, metric string) bool {
	var first *result.Summary
	for i := range cases {
		switch s := finalRow(&cases[i], metric).Summary; {
		case s == nil || cases[i].Forbidden != "":
		case first == nil:
			first = s
		case s.Mean != first.Mean:
			return true
		}
	}
	return false
}

// runsOf returns the first run of a system's experiment alone, if there is any.
func (b *report) runsOf(system, experiment string) []*result.Run {
	for _, run := range slices.Concat(b.careers, b.experiments) {
		if run.System == system && run.Experiment == experiment {
			return []*result.Run{run}
		}
	}
	return nil
}

// metricsOf lists the metrics of some runs, each once.
func metricsOf(runs []*result.Run) (metrics []result.Metric) {
	for _, run := range runs {
		metrics = seq.Union(metrics, run.Metrics, func(m result.Metric) string { return m.Name })
	}
	return metrics
}
