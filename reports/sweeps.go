package reports

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// sweepTables shows a sweep and its variants. With a title, they are folded away.
func (b *report) sweepTables(run *result.Run, title string) {
	const widestGrid = 30
	if len(run.Sweep) == 2 && len(run.Sweep[1].Values) <= widestGrid {
		for _, m := range valued(run) {
			b.sweepGrid(run, m)
			if isContest(run, m) {
				b.standings(run, m)
			}
		}
	} else {
		b.sweepList(run, title)
	}
	b.variantTables(run, title != "")
}

// sweepList gives each cell of a sweep a row.
func (b *report) sweepList(run *result.Run, title string) {
	metrics, cases := valued(run), unchangedCases(run)
	exact := exactnessOf(cases, metrics...)
	precision := [...]string{noneExact: ", ± the 95% interval", someExact: ": exact, or simulated with ± the 95% interval", allExact: ": exact"}[exact]
	t := page.Table{Title: cmp.Or(title, "Averages"+atLastStage(run)) + underPlay(cases) + precision, Keys: len(run.Sweep), Folded: title != ""}
	t.Header = append(sweptTerms(&t, run), seq.Map(metrics, func(m result.Metric) string { return metricTerm(&t, m) })...)
	t.Rows = seq.Map(cases, func(c *result.Case) []string {
		return slices.Concat(c.At, seq.Map(metrics, func(m result.Metric) string {
			row := finalRow(c, m.Name)
			return cell(c, row, func(s *result.Summary) string {
				e := scale{s.Estimate, m.Chance}
				return e.write(s.Mean) + when(s.High > s.Low || exact.mark(row) != "", " ±"+e.write(max(s.High-s.Mean, s.Mean-s.Low)))
			})
		}))
	})
	b.table(t)
}

func atLastStage(run *result.Run) string {
	return when(run.Experiment == result.Career, " at the last level")
}

// sweepGrid shows one metric of a two-knob sweep, laid out as its heat map is.
func (b *report) sweepGrid(run *result.Run, m result.Metric) {
	down, across, cases := run.Sweep[0], run.Sweep[1], unchangedCases(run)
	exact := exactnessOf(cases, m)
	t := page.Table{Title: fmt.Sprintf("%s (%s)%s, by %s (down) and %s (across): %s",
		titleOf(m), either(m.Chance, "chance", "average"), atLastStage(run), axisName(down), axisName(across), exact.words()+underPlay(cases))}
	t.Header = slices.Concat(sweptTerms(&t, run)[:1], across.Values)
	for row := range slices.Chunk(cases, max(len(across.Values), 1)) {
		t.Rows = append(t.Rows, slices.Concat(row[0].At[:1], seq.Map(row, func(c *result.Case) string {
			row := finalRow(c, m.Name)
			return cell(c, row, func(s *result.Summary) string { return exact.mark(row) + roughly(s.Mean, m) })
		})))
	}
	b.table(t)
}

// sweepCharts draws each metric that the sweep moves, and then the first in any case.
func (b *report) sweepCharts(run *result.Run) {
	if !b.whole {
		return
	}
	moved := seq.Filter(run.Metrics, func(m result.Metric) bool { return varies(run.Cases, m.Name) })
	if len(run.Metrics) > 0 && !varies(run.Cases, run.Metrics[0].Name) {
		moved = append(moved, run.Metrics[0])
	}
	drawn := map[string]bool{} // the metrics of texts
	for _, m := range moved {
		title := titleOf(m) + atLastStage(run)
		switch {
		case len(run.Sweep) == 1 && m.Outcome != "":
			if !drawn[m.Outcome] {
				b.outcomeLines(run, m.Outcome)
			}
			drawn[m.Outcome] = true
			b.further(func() { b.sweepLines(run, m, title, b.runName(run)) })
		case len(run.Sweep) == 1:
			b.sweepLines(run, m, title, b.runName(run)+underPlay(allCases(run)))
			if m.Name == result.DayMetric && run.Experiment == result.Career {
				b.careersBySweep(run, m)
			}
		case len(run.Sweep) == 2:
			b.twoKnobCharts(run, m, title)
		}
	}
}

// twoKnobCharts draws a heat map for the unchanged rules, and for each variant that moves
// the metric. A choice against a number is easier to read as lines, which then come first.
func (b *report) twoKnobCharts(run *result.Run, m result.Metric, title string) {
	choice, asLines := choiceAxis(run)
	for i, a := range byVariant(run) {
		switch {
		case i > 0 && !a.touches(m):
		case asLines:
			b.linesByChoice(run, a, choice, m, title)
			b.further(func() { b.heatMap(run, a, m, title) })
		default:
			b.heatMap(run, a, m, either(isContest(run, m), "Who beats whom", title))
		}
	}
}

// sweepLines draws a metric over a one-knob sweep, and the variants' differences.
func (b *report) sweepLines(run *result.Run, m result.Metric, title, subtitle string) {
	t, all := scaledAxis(run.Sweep[0]), byVariant(run)
	f := chart.Figure{Title: title, X: t.Axis, Y: b.meanAxis(m)}
	change := chart.Figure{Title: title + ": the difference", X: t.Axis, Y: b.differenceAxis(m), Lines: []chart.Line{chart.Level(0)}}
	var cases []*result.Case
	for i, a := range all {
		label, ink, readings := when(len(all) > 1, b.variantName(a.variant)), b.variantInk(run, a.variant), t.read(a.cases, m.Name)
		f.Lines, cases = append(f.Lines, means(label, ink, readings, m, intervalBand)), append(cases, a.cases...)
		if i > 0 {
			change.Lines = append(change.Lines, differences(label, ink, readings, m))
		}
	}
	values := [...]string{noneExact: "Simulated averages", someExact: "Exact values where possible, and otherwise simulated", allExact: "Exact values"}[exactnessOf(cases, m)]
	f.Subtitle = join(sentence(subtitle), values+".")
	change.Subtitle = f.Subtitle
	markForbidden(&f, t, all[0].cases)
	meaning := sentence(m.Meaning)
	if m.Chance && meaning != "" {
		meaning = "What counts: " + result.InSentence(meaning)
	}
	b.chart(runKey(run, m.Name), ofVariants(run, m), f, join(meaning, b.ifShaded(f, "The 95% interval is shaded, and is often too narrow to see.")))
	if slices.ContainsFunc(all[1:], func(a variantCases) bool { return a.touches(m) }) {
		b.chart(runKey(run, m.Name+"-difference"), ofVariants(run, m), change, b.differenceCaption(change))
	}
}

func forbiddenSwatch() chart.Swatch {
	return chart.Swatch{Label: "forbidden by the rules", Fill: paleGrey(), Hatched: true}
}

func paleGrey() color.NRGBA { return color.NRGBA{R: 243, G: 243, B: 243, A: 255} }

// markForbidden hatches each forbidden value, halfway to its neighbours.
func markForbidden(f *chart.Figure, t sweptAxis, cases []*result.Case) {
	x := func(i int) float64 {
		if t.Names != nil {
			return float64(i)
		}
		return t.places[cases[min(max(i, 0), len(cases)-1)].At[0]]
	}
	for i, c := range cases {
		if c.Forbidden != "" {
			f.Key = []chart.Swatch{forbiddenSwatch()}
			f.Boxes = append(f.Boxes, chart.Box{
				X0: (x(i-1) + x(i)) / 2, X1: (x(i) + x(i+1)) / 2, Y0: math.Inf(-1), Y1: math.Inf(1),
				Fill: paleGrey(), Hatched: true, Tip: "Forbidden: " + c.Forbidden,
			})
		}
	}
}

// careersBySweep draws the whole career once for each of a few swept values.
func (b *report) careersBySweep(run *result.Run, m result.Metric) {
	const most = 10
	cases, knob := unchangedCases(run), axisName(run.Sweep[0])
	if len(cases) > most {
		return
	}
	f := chart.Figure{Title: b.DisplayName(run.System) + ": power in a day, by " + knob, X: levelAxis(), Y: b.meanAxis(m)}
	for i, c := range cases {
		ink := chart.Style(i)
		ink.Colour = chart.Shade(b.ink(run.System).Colour, 0.3+0.7*float64(i+1)/float64(len(cases)))
		f.Lines = append(f.Lines, means(c.At[0], ink, byStage(c, m.Name), m, noBand))
	}
	b.chart(runKey(run, "stages"), of(m, run), f, "Each line is a whole career, and is labelled with its "+knob+".")
}

// sweptCareers compares the systems whose careers were swept over the same one knob.
func (b *report) sweptCareers() {
	swept := seq.Filter(b.experiments, func(run *result.Run) bool { return run.Experiment == result.Career && len(run.Sweep) == 1 })
	alike := seq.Filter(swept, func(run *result.Run) bool {
		first, own := swept[0].Sweep[0], run.Sweep[0]
		return own.Knob == first.Knob && slices.Equal(own.Values, first.Values)
	})
	if !b.whole || len(alike) < 2 {
		return
	}
	t, m := scaledAxis(alike[0].Sweep[0]), metricOf(alike[0], result.DayMetric)
	f := chart.Figure{Title: "Power in a day at the last level, by " + t.knob, X: t.Axis, Y: b.meanAxis(m)}
	for _, run := range alike {
		f.Lines = append(f.Lines, means(b.DisplayName(run.System), b.ink(run.System), t.read(unchangedCases(run), m.Name), m, percentileBand))
	}
	b.section("The systems over the sweep")
	b.chart("sweep", of(m, alike...), f,
		join("Each line is a system's average at the end of its career.", b.ifShaded(f, "The band runs from a bad day to a good one.")))
}

// heatMap draws a metric over a two-knob sweep: its means under the unchanged
// rules, or a variant's differences from them.
func (b *report) heatMap(run *result.Run, a variantCases, m result.Metric, title string) {
	down, across := namedAxis(run.Sweep[0]), namedAxis(run.Sweep[1])
	f := chart.Figure{Title: title, X: across.Axis, Y: down.Axis}
	exact := exactnessOf(slices.Concat(a.cases, a.before), m)
	f.Subtitle = join(sentence(b.runName(run)+underPlay(a.cases)), b.measured(m)+when(!m.Chance, ", on average")+":", sentence(exact.words()))
	key, caption := runKey(run, m.Name), join(sentence(m.Meaning), "Each cell is the average under one pair of values. Darker is higher.")
	if isContest(run, m) {
		caption = join(sentence(m.Meaning), "Each cell is the chance of the system in its row, against that in its column.")
	}
	if a.variant != "" {
		f.Title += ": the difference under " + b.variantName(a.variant)
		key, caption = key+"-"+a.variant, "Each cell is what the house rule adds. Darker is higher, and ~ marks no clear difference."
	}
	estimates := seq.Map(a.cases, func(c *result.Case) *result.Estimate { return heatMapValue(c, finalRow(c, m.Name)) })
	shade := heatKey(&f, b.variantInk(run, a.variant), estimates, m)
	if isContest(run, m) && a.variant == "" {
		shade = contestKey(&f)
	}
	for i, c := range a.cases {
		x, y := across.places[c.At[1]], down.places[c.At[0]]
		where := down.knob + " " + c.At[0] + ", " + across.knob + " " + c.At[1] + ": "
		box := chart.Box{X0: x - 0.5, X1: x + 0.5, Y0: y - 0.5, Y1: y + 0.5, Fill: paleGrey(), Labels: []string{page.NoValue}, Tip: where + "no value"}
		row := finalRow(c, m.Name)
		label := func(v float64) []string {
			return []string{exact.mark(row, finalRow(a.before[i], m.Name)) + roughly(v, m) + marks(c, row)}
		}
		switch e := estimates[i]; {
		case c.Forbidden != "":
			box.Hatched, box.Labels, box.Tip = true, []string{page.Forbidden}, where+"forbidden: "+c.Forbidden
		case e != nil && a.variant == "":
			box.Fill, box.Labels, box.Tip = shade(e.Mean), label(e.Mean), where+scale{*e, m.Chance}.withInterval()
		case e != nil:
			box.Fill, box.Labels, box.Tip = shade(e.Mean), label(e.Mean), where+scale{*e, m.Chance}.asDifference()
			if !e.Clear() && e.High > e.Low {
				box.Labels = []string{"~"}
			}
		}
		f.Boxes = append(f.Boxes, box)
	}
	if slices.ContainsFunc(f.Boxes, func(box chart.Box) bool { return box.Hatched }) {
		f.Key = append(f.Key, forbiddenSwatch())
	}
	b.chart(key, subject{[]*result.Run{run}, []result.Metric{m}, []string{a.variant}}, f, caption)
}

// heatMapValue returns what a case's cell of a heat map shows, or nil.
func heatMapValue(c *result.Case, row *result.Row) *result.Estimate {
	switch {
	case c.Forbidden != "" || row.Summary == nil:
		return nil
	case c.Variant != "":
		return row.Diff
	}
	return &row.Summary.Estimate
}

// heatKey puts the scale of shades in a figure's key, and returns it.
func heatKey(f *chart.Figure, ink chart.Ink, estimates []*result.Estimate, m result.Metric) func(float64) color.NRGBA {
	const steps = 5
	low, high := math.Inf(1), math.Inf(-1)
	for _, e := range estimates {
		if e != nil {
			low, high = min(low, e.Mean), max(high, e.Mean)
		}
	}
	shade := func(v float64) color.NRGBA {
		if depth := (v - low) / (high - low); !math.IsNaN(depth) {
			return chart.Shade(ink.Colour, depth)
		}
		return chart.Shade(ink.Colour, 0.3)
	}
	for i := 0.0; i <= steps && low <= high; i++ {
		v := low + (high-low)*i/steps
		f.Key = append(f.Key, chart.Swatch{Label: roughly(v, m), Fill: shade(v)})
	}
	f.Key = slices.Compact(f.Key)
	return shade
}
