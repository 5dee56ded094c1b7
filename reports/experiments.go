package reports

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// otherRuns gives each experiment a section.
func (b *report) otherRuns() {
	b.sweptCareers()
	for _, run := range b.experiments {
		if !b.whole || b.runName(run) != b.title() {
			b.section(b.runName(run))
		}
		b.add(page.Paragraph(join(sentence(run.About), played(run))))
		switch {
		case len(run.Sweep) > 0:
			b.sweepCharts(run)
			b.sweepTables(run, "")
			b.footnotes(run)
		case run.Experiment == result.Career:
			b.ownCareerChart(run)
			b.stageTable(run, "Averages at every level", false)
			b.variantTables(run, false)
			b.footnotes(run)
		default:
			b.experimentTable(run)
			b.variantTables(run, false)
			b.footnotes(run)
			b.labels(run)
			b.textHistograms(run)
			b.experimentCharts(run)
		}
		b.choices(run)
		b.notes(run)
		b.glossary(run)
	}
}

// played says how a run was set up and played.
func played(run *result.Run) string {
	most := slices.MaxFunc(run.Cases, func(a, b result.Case) int { return cmp.Compare(a.Trials, b.Trials) })
	text := counted(most.Trials, "trial")
	if slices.ContainsFunc(run.Cases, func(c result.Case) bool { return c.Trials != most.Trials && c.Forbidden == "" }) {
		text = "Up to " + text
	}
	if len(run.Sweep) > 0 {
		text += " a cell"
	}
	if most.Engine == result.ExactEngine {
		text = "Solved exactly, with no trials"
	} else if most.Engine != "" {
		text += ", on the " + most.Engine + " engine"
	}
	if len(goodLevels(run)) > 0 {
		text += ", under good play"
	}
	if len(run.Set) > 0 {
		text += ", with " + settings(run.Set)
	}
	return text + "."
}

func (b *report) experimentTable(run *result.Run) {
	c := unchanged(run)
	solved := c.Engine == result.ExactEngine // the mean is the exact value, and has no interval
	t := page.Table{Header: []string{"Measure", "Unit", "Average", "95% interval", "Exact", "1 in 10 below", "Median", "1 in 10 above"}}
	if solved {
		t.Header = slices.Delete(t.Header, 2, 4)
	}
	for _, m := range run.Metrics {
		row := finalRow(c, m.Name)
		mean, interval, exact, percentiles := preciseCell(c, row, m), "", "", make([]string, 3)
		if s := row.Summary; s != nil && c.Forbidden == "" {
			e := scale{s.Estimate, m.Chance}
			interval = when(s.High > s.Low, e.interval())
			if row.Exact != nil {
				exact = e.exactly(*row.Exact)
			}
			if !m.Chance && !s.MeanOnly {
				percentiles = []string{brief(s.P10, 4), brief(s.P50, 4), brief(s.P90, 4)}
			}
		}
		averages := []string{mean, interval, exact}
		if solved {
			averages = []string{cmp.Or(exact+marks(c, row), mean)}
		}
		t.Rows = append(t.Rows, slices.Concat([]string{metricTerm(&t, m), b.unit(m)}, averages, percentiles))
	}
	b.table(t)
}

// shareHeading heads a column of how often things happened in a case.
func shareHeading(c *result.Case) string {
	return either(c.Engine == result.ExactEngine, "Chance", "Share of trials")
}

// labels lists what the trials most often ended with, such as builds.
func (b *report) labels(run *result.Run) {
	const most = 10
	for _, c := range run.Cases {
		t := page.Table{Title: "Most often chosen" + b.variantAfter(": ", run, &c)}
		t.Header = []string{result.Capitalised(cmp.Or(run.Labels, "outcome")), shareHeading(&c)}
		for _, label := range c.Labels[:min(len(c.Labels), most)] {
			t.Rows = append(t.Rows, []string{label.Label, percent(label.Chance + float64(label.Trials)/float64(max(c.Trials, 1)))})
		}
		b.table(t)
	}
}

// notes lists, once each, what was forbidden, what has no value, and what ended a run.
func (b *report) notes(runs ...*result.Run) {
	const most = 12
	var notes []string
	for _, run := range runs {
		whose := when(len(runs) > 1, b.DisplayName(run.System)+": ")
		for _, c := range run.Cases {
			for _, note := range b.caseNotes(run, &c) {
				notes = append(notes, whose+note)
			}
		}
	}
	notes = seq.Map(seq.Distinct(notes), sentence)
	if more := len(notes) - most; more > 0 {
		notes = append(notes[:most], fmt.Sprintf("There are %s more such notes; the JSON has them all.", count(more)))
	}
	b.list(notes)
}

func (b *report) caseNotes(run *result.Run, c *result.Case) []string {
	notes := slices.Clone(c.Notes)
	if c.Forbidden != "" {
		return append(notes, "Forbidden"+when(c.Variant != "", " under "+b.variantName(c.Variant))+": "+c.Forbidden)
	}
	switch c.Stopped {
	case result.ReachedPrecision:
		notes = append(notes, "Reached the precision asked for after "+counted(c.Trials, "trial"))
	case result.ReachedCap:
		notes = append(notes, "Stopped at the cap of "+counted(c.Trials, "trial")+", short of the precision asked for")
	}
	if run.Experiment == result.Career {
		return notes // a career's charts say why a system has no value
	}
	for _, row := range c.Rows {
		if row.Note != "" && shareOf(c, &row) == 1 { // footnotes have the others
			notes = append(notes, titleOf(metricOf(run, row.Metric))+": "+row.Note)
		}
	}
	return notes
}

// scattered returns the metrics that took more than one value. Chances count
// only where nothing else did, since their mean says it all.
func scattered(run *result.Run) []result.Metric {
	all := seq.Filter(run.Metrics, func(m result.Metric) bool {
		if m.Outcome != "" {
			return false // the chart of chances is its distribution
		}
		return varies(run.Cases, m.Name) || slices.ContainsFunc(run.Cases, func(c result.Case) bool {
			s := finalRow(&c, m.Name).Summary
			return s != nil && s.Min < s.Max
		})
	})
	if amounts := seq.Filter(all, func(m result.Metric) bool { return !m.Chance }); len(amounts) > 0 {
		return amounts
	}
	return all
}

func (b *report) textHistograms(run *result.Run) {
	const mostTables, mostBars = 4, 12
	if !b.histograms {
		return
	}
	metrics := scattered(run)
	for _, m := range metrics[:min(len(metrics), mostTables)] {
		bins, _ := binned([]result.Odds{oddsOf("", unchanged(run), m.Name)}, mostBars, 0.005)
		t := page.Table{
			Header: []string{titleOf(m), shareHeading(unchanged(run))},
			Rows:   seq.Map(bins, func(b bin) []string { return []string{b.label(), percent(b.chances[0])} }),
		}
		b.addTextBars(&t, seq.Map(bins, func(b bin) float64 { return b.chances[0] }))
		b.table(t)
	}
}

// experimentCharts draws the chances, the distributions and the variants' differences.
func (b *report) experimentCharts(run *result.Run) {
	if !b.whole {
		return
	}
	b.chancesChart(run)
	metrics := scattered(run)
	if len(metrics) == 0 && !slices.ContainsFunc(run.Metrics, func(m result.Metric) bool { return m.Outcome != "" }) {
		metrics = run.Metrics[:min(len(run.Metrics), 1)]
	}
	for _, m := range metrics {
		var odds []result.Odds
		var inks []chart.Ink
		for _, c := range run.Cases {
			odds, inks = append(odds, oddsOf(b.variantName(c.Variant), &c, m.Name)), append(inks, b.variantInk(run, c.Variant))
		}
		words := chart.Figure{Title: titleOf(m), Subtitle: b.runName(run), X: chart.Axis{Label: b.measured(m)}}
		if m.Chance {
			words.X.Label = titleOf(m) + " (1 is yes, and 0 is no)"
		}
		b.distributionCharts(runKey(run, m.Name+"-"), ofVariants(run, m), words, sentence(m.Meaning), odds, inks)
	}
	for _, m := range run.Metrics {
		b.differenceBars(run, m)
	}
}

// chancesChart shows each metric that is a probability as a bar.
func (b *report) chancesChart(run *result.Run) {
	f := chart.Figure{Title: "How often each thing happens", Subtitle: b.runName(run), X: chart.Axis{Label: "Chance", Percent: true, Zero: true}, Tall: true}
	chances := seq.Filter(run.Metrics, func(m result.Metric) bool { return m.Chance })
	for _, m := range chances {
		for _, c := range run.Cases {
			if row := finalRow(&c, m.Name); row.Summary != nil && c.Forbidden == "" {
				e, name := scale{row.Summary.Estimate, true}, titleOf(m)+b.variantAfter(", ", run, &c)
				label := e.write(e.Mean) + marks(&c, row)
				bar := chart.Box{Fill: b.variantInk(run, c.Variant).Colour, Labels: []string{label}, Tip: name + ": " + e.withInterval()}
				addNamedBar(&f, name, 0.6, e.Estimate, bar)
			}
		}
	}
	if len(f.Y.Names) > 1 {
		b.chart(runKey(run, "chances"), ofVariants(run, chances...), f, join("The chance of each thing.", when(f.Lines != nil, "The thin line at the end of a bar is its 95% interval.")))
	}
}

// addNamedBar adds a bar in a new row of its own.
func addNamedBar(f *chart.Figure, name string, thickness float64, e result.Estimate, bar chart.Box) {
	addBar(f, float64(len(f.Y.Names)), thickness, e, bar)
	f.Y.Names = append(f.Y.Names, name)
}

// addBar adds a horizontal bar from 0 to an estimate, with its interval.
func addBar(f *chart.Figure, y, thickness float64, e result.Estimate, bar chart.Box) {
	bar.X0, bar.X1, bar.Y0, bar.Y1 = 0, e.Mean, y-thickness/2, y+thickness/2
	f.Boxes = append(f.Boxes, bar)
	if e.High > e.Low {
		f.Lines = append(f.Lines, chart.Segment(e.Low, y, e.High, y),
			chart.Segment(e.Low, y-thickness/4, e.Low, y+thickness/4), chart.Segment(e.High, y-thickness/4, e.High, y+thickness/4))
	}
}
