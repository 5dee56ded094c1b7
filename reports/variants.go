package reports

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/sim/result"
)

// spareStyle is the first style that the usual comparison does not use.
const spareStyle = 6

// armInk returns the system's own ink for a run's first arm, and a spare one
// for each variant.
func (b *report) armInk(run *result.Run, index int) chart.Ink {
	own, spare := b.System(run.System).Style, spareStyle+index-1
	switch {
	case index == 0:
		return chart.Style(own)
	case own >= spareStyle && spare >= own:
		spare++
	}
	return chart.Style(spare)
}

// houseRule says what a variant changes.
func (b *report) houseRule(variant string) string {
	if i := slices.IndexFunc(b.Variants, func(v result.Variant) bool { return v.Name == variant }); i >= 0 {
		return settings(b.Variants[i].Set)
	}
	return ""
}

// A change is a career under the unchanged rules and under one variant.
type change struct {
	run *result.Run
	arm
}

// careerVariants gives a section to each variant that touches a career.
func (b *report) careerVariants() {
	var variants []string
	changes := map[string][]change{}
	for _, run := range b.careers {
		for _, a := range arms(run)[1:] {
			if changes[a.variant] == nil {
				variants = append(variants, a.variant)
			}
			changes[a.variant] = append(changes[a.variant], change{run, a})
		}
	}
	for _, variant := range variants {
		b.section("House rule: " + b.variantName(variant))
		if rule := b.houseRule(variant); rule != "" {
			b.add(page.Paragraph(rule))
		}
		if b.whole {
			b.careerVariantCharts(variant, changes[variant])
		}
		for _, c := range changes[variant] {
			b.variantTable(c.run, c.arm, b.name(c.run.System)+", before and after", len(changes[variant]) > 2)
		}
	}
}

// careerVariantCharts draws Day, and also the first metric that the variant
// clearly moves if Day is not it.
func (b *report) careerVariantCharts(variant string, changes []change) {
	metrics := changes[0].run.Metrics
	moved := slices.IndexFunc(metrics, func(m result.Metric) bool {
		return slices.ContainsFunc(changes, func(c change) bool { return largestChange(rowsOf(c.cases[0], m.Name)) != nil })
	})
	for i, m := range metrics {
		if i != 0 && i != moved {
			continue
		}
		key, title := "variant-"+variant+"-"+m.Name, capitalised(b.variantName(variant))+": "+m.Name
		both := chart.Figure{Title: title + ", before and after", X: stageAxis(), Y: meanAxis(m)}
		diff := chart.Figure{Title: title + ", the difference", X: stageAxis(), Y: differenceAxis(m), Lines: []chart.Line{chart.Level(0)}}
		for _, c := range changes {
			name, ink, after := b.name(c.run.System), b.ink(c.run.System), byStage(c.cases[0], m.Name)
			before := faint(means(name+", before", ink, byStage(c.before[0], m.Name), m, noBand))
			if len(changes) > 2 {
				before.Label = ""
			}
			both.Lines = append(both.Lines, before, means(name+", after", ink, after, m, noBand))
			diff.Lines = append(diff.Lines, differences(name, ink, after, m))
		}
		b.chart(key, both, "A bold line is the average under the house rule. The faint one is the same system under the unchanged rules, on the same dice.")
		b.chart(key+"-difference", diff, differenceCaption)
	}
}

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
	for _, a := range arms(run)[1:] {
		title := "House rule " + b.variantName(a.variant)
		if rule := b.houseRule(a.variant); rule != "" {
			title += ": " + rule
		}
		b.variantTable(run, a, title, folded)
	}
}

// variantTable sets a variant beside the unchanged rules.
func (b *report) variantTable(run *result.Run, a arm, title string, folded bool) {
	staged := run.Experiment == result.Career
	t := page.Table{Title: title, Header: append(sweptKnobs(run), "metric"), Folded: folded}
	if staged {
		t.Header = append(t.Header, "stage")
	}
	t.Keys = len(t.Header)
	t.Header = append(t.Header, "before", "after", "difference", "95% interval", "")
	metrics, untouched := touchedMetrics(run, a)
	for i, c := range a.cases {
		for j, m := range metrics {
			if j > 0 && c.Forbidden != "" && a.before[i].Forbidden != "" {
				break // one row says it all
			}
			for _, row := range tellingRows(rowsOf(c, m.Name), m.Name == dayMetric && len(run.Sweep) == 0) {
				names := append(slices.Clone(c.At), m.Name)
				if staged {
					names = append(names, strconv.Itoa(row.Stage))
				}
				t.Rows = append(t.Rows, append(names, beforeAndAfter(a.before[i], c, row, m)...))
			}
		}
	}
	b.table(t)
	if untouched != nil && !folded {
		b.add(page.Aside(fmt.Sprintf("%s makes %s to %s in any cell.", b.variantName(a.variant), noClearDifference, strings.Join(untouched, ", "))))
	}
}

// touchedMetrics spares the table of a sweep the metrics in which a variant
// changed no trial at all, and names those.
func touchedMetrics(run *result.Run, a arm) (touched []result.Metric, untouched []string) {
	for _, m := range valued(run) {
		same := len(run.Sweep) > 0
		for i, c := range a.cases {
			same = same && c.Forbidden == a.before[i].Forbidden && !slices.ContainsFunc(rowsOf(c, m.Name), func(row *result.Row) bool {
				return c.Forbidden == "" && (row.Diff == nil || *row.Diff != result.Estimate{})
			})
		}
		if same {
			untouched = append(untouched, m.Name)
		} else {
			touched = append(touched, m)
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
		return row != last && row != largest && (!withMilestones || !slices.Contains(milestones(last.Stage), row.Stage))
	})
}

func beforeAndAfter(before, after *result.Case, row *result.Row, m result.Metric) []string {
	mean := func(s *result.Summary) string { return scale{s.Estimate, m.Chance}.write(s.Mean) }
	cells := []string{cell(before, rowAt(before, row.Stage, m.Name), mean), cell(after, row, mean)}
	if row.Diff == nil {
		return append(cells, page.NoValue, "", "")
	}
	d, verdict := scale{*row.Diff, m.Chance}, noClearDifference
	if d.Low > 0 {
		verdict = "higher"
	} else if d.High < 0 {
		verdict = "lower"
	}
	return append(cells, d.signed(d.Mean), d.signedInterval(), verdict)
}

// differenceBars draws each variant's difference in a metric that any of them moves.
func (b *report) differenceBars(run *result.Run, m result.Metric) {
	if !varies(run.Cases, m.Name) {
		return
	}
	f := chart.Figure{Title: b.runName(run) + ", " + m.Name + ": the difference", X: differenceAxis(m), Tall: true}
	for i := range run.Cases {
		c := &run.Cases[i]
		if d := finalRow(c, m.Name).Diff; d != nil {
			e, name := scale{*d, m.Chance}, b.variantName(c.Variant)
			addBar(&f, float64(len(f.Y.Names)), 0.5, e, chart.Box{Fill: chart.Tint(b.armInk(run, i).Colour, 0.5), Tip: name + ": " + e.asDifference()})
			f.Y.Names = append(f.Y.Names, name)
		}
	}
	f.Lines = append(f.Lines, upright(0))
	b.chart(runKey(run, m.Name+"-difference"), f, "A bar to the right means that the house rule raises the average. "+
		"The thin line is the 95% interval: where it crosses zero, there is no clear difference.")
}

// upright returns a guide up the whole figure at x.
func upright(x float64) chart.Line { return chart.Segment(x, math.Inf(-1), x, math.Inf(1)) }
