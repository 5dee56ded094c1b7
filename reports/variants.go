package reports

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

func (b *report) variantSet(variant string) []result.Setting {
	return seq.First(b.Variants, func(v result.Variant) bool { return v.Name == variant }).Set
}

// houseRule says what a variant changes.
func (b *report) houseRule(variant string) string { return settings(b.variantSet(variant)) }

// largestChange returns the row with the largest difference, or nil. One row in
// twenty looks clear by luck, so it must lie twice its margin of error from 0.
func largestChange(rows []*result.Row) (largest *result.Row) {
	for _, row := range rows {
		if d := row.Diff; d != nil && math.Abs(d.Mean) > d.High-d.Low && (largest == nil || math.Abs(d.Mean) > math.Abs(largest.Diff.Mean)) {
			largest = row
		}
	}
	return largest
}

func (b *report) variantTables(run *result.Run, folded bool) {
	for _, a := range variantsOf(run) {
		rule := b.houseRule(a.variant)
		b.variantTable(run, a, "House rule "+b.variantName(a.variant)+when(rule != "", ": "+rule), folded)
	}
}

// variantTable sets a variant beside the unchanged rules.
func (b *report) variantTable(run *result.Run, a variantCases, title string, folded bool) {
	staged := run.Experiment == result.Career
	t := page.Table{Title: title, Folded: folded}
	t.Header = append(sweptTerms(&t, run), "Measure")
	if staged {
		t.Header = append(t.Header, "Level")
	}
	t.Keys = len(t.Header)
	t.Header = append(t.Header, "Before", "After", "Difference", "95% interval", "")
	metrics, untouched := touchedMetrics(run, a)
	if len(run.Sweep) > 0 && exactnessOf(slices.Concat(a.cases, a.before), metrics...) != noneExact {
		t.Title += ". A difference of ±0 is between exact values"
	}
	for i, c := range a.cases {
		for j, m := range metrics {
			if j > 0 && c.Forbidden != "" && a.before[i].Forbidden != "" {
				break // one row says it all
			}
			for _, row := range tellingRows(rowsOf(c, m.Name), m.Name == result.DayMetric && len(run.Sweep) == 0) {
				names := append(slices.Clone(c.At), metricTerm(&t, m))
				if staged {
					names = append(names, strconv.Itoa(row.Stage))
				}
				t.Rows = append(t.Rows, append(names, beforeAndAfter(a.before[i], c, row, m)...))
			}
		}
	}
	b.table(t)
	if untouched != nil && !folded {
		b.add(page.Aside(fmt.Sprintf("%s makes %s to %s in any cell.", b.variantName(a.variant), noClearDifference, result.Listed(seq.Map(untouched, metricName), "or"))))
	}
}

// touches reports whether the variant changed a metric in any trial, or what is forbidden.
func (a variantCases) touches(m result.Metric) bool {
	const rounding = 1e-12
	for i, c := range a.cases {
		if c.Forbidden != a.before[i].Forbidden || c.Forbidden == "" && slices.ContainsFunc(rowsOf(c, m.Name), func(row *result.Row) bool {
			return row.Diff == nil || max(-row.Diff.Low, row.Diff.High) > rounding
		}) {
			return true
		}
	}
	return false
}

// tells reports whether a metric says anything of a career, with the variant or without.
func (a variantCases) tells(m result.Metric) bool {
	return tellsOf(a.cases[0], m.Name) || tellsOf(a.before[0], m.Name)
}

// touchedMetrics spares the table of a sweep the metrics that a variant does not touch, and names those.
func touchedMetrics(run *result.Run, a variantCases) (touched, untouched []result.Metric) {
	for _, m := range valued(run) {
		if run.Experiment == result.Career && len(run.Sweep) == 0 && !a.tells(m) {
			continue
		}
		if len(run.Sweep) == 0 || a.touches(m) {
			touched = append(touched, m)
		} else {
			untouched = append(untouched, m)
		}
	}
	return touched, untouched
}

// tellingRows picks a metric's last row, the one that changed most if it changed
// much more, and if asked those of the milestones.
func tellingRows(rows []*result.Row, withMilestones bool) []*result.Row {
	if len(rows) == 0 {
		return nil
	}
	last, largest := rows[len(rows)-1], largestChange(rows)
	if largest != nil && last.Diff != nil && math.Abs(largest.Diff.Mean) < 1.5*math.Abs(last.Diff.Mean) {
		largest = last
	}
	return slices.DeleteFunc(rows, func(row *result.Row) bool {
		return row != last && row != largest && (!withMilestones || !slices.Contains(result.KeyLevels(last.Stage), row.Stage))
	})
}

func beforeAndAfter(before, after *result.Case, row *result.Row, m result.Metric) []string {
	cells := []string{preciseCell(before, rowAt(before, row.Stage, m.Name), m), preciseCell(after, row, m)}
	if row.Diff == nil {
		return append(cells, page.NoValue, "", "")
	}
	d, verdict := scale{*row.Diff, m.Chance}, noClearDifference
	if d.Clear() {
		verdict = either(d.Low > 0, "higher", "lower")
	}
	return append(cells, d.signed(d.Mean), d.signedInterval(), verdict)
}

// differenceBars draws each variant's difference in a metric that any of them moves.
func (b *report) differenceBars(run *result.Run, m result.Metric) {
	if !varies(run.Cases, m.Name) {
		return
	}
	f := chart.Figure{Title: titleOf(m) + ": the difference", Subtitle: b.runName(run), X: b.differenceAxis(m), Tall: true}
	for _, c := range run.Cases {
		if d := finalRow(&c, m.Name).Diff; d != nil && c.Forbidden == "" {
			e, name := scale{*d, m.Chance}, b.variantName(c.Variant)
			addNamedBar(&f, name, 0.5, *d, chart.Box{Fill: chart.Tint(b.variantInk(run, c.Variant).Colour, 0.5), Tip: name + ": " + e.asDifference()})
		}
	}
	f.Lines = append(f.Lines, chart.Upright(0))
	b.chart(runKey(run, m.Name+"-difference"), ofVariants(run, m), f, join("A bar to the right means that the house rule raises the average.",
		when(len(f.Lines) > 1, "The thin line is the 95% interval: where it crosses zero, there is no clear difference.")))
}
