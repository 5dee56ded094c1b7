package reports

import (
	"math"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// ownMetrics returns the metrics that a system adds to its career, and that are ever more than 0.
func ownMetrics(run *result.Run) []result.Metric {
	return seq.Filter(run.Metrics, func(m result.Metric) bool { return m.Own && telling(run, m.Name) })
}

// risks shows what the systems count for themselves.
func (b *report) risks() {
	charts := b.apart(func() {
		for _, run := range b.careers {
			b.ownMetricCharts(run)
			for _, risk := range b.Risks {
				if risk.System == run.System && !b.triesBiggest() {
					b.caution(run, risk)
				}
			}
		}
	})
	if len(charts) > 0 {
		b.section("Risks, and the systems' own measures")
		b.add(charts...)
	}
}

func (b *report) ownMetricCharts(run *result.Run) {
	for _, m := range ownMetrics(run) {
		f := chart.Figure{
			Title: b.DisplayName(run.System) + ": " + metricName(m), X: levelAxis(), Y: b.meanAxis(m),
			Lines: []chart.Line{means("", b.ink(run.System), byStage(unchanged(run), m.Name), m, intervalBand)},
		}
		f.Subtitle = "On average" + b.ifShaded(f, ", with its 95% interval")
		b.chart(runKey(run, m.Name), of(m, run), f, join(sentence(m.Meaning), b.price(m)))
	}
}

// triesBiggest reports whether casters always try their biggest cast, whatever its risks.
func (b *report) triesBiggest() bool { return b.Knob(result.PolicyKnob).Value == result.BiggestPolicy }

// price says how the player weighs a risk.
func (b *report) price(m result.Metric) string {
	switch {
	case !m.Priced || b.triesBiggest():
		return ""
	case m.Price == 0:
		return "The player takes no care to avoid it."
	}
	return "The player would give up " + value(m.Price) + " power to avoid one unit of it."
}

// caution traces a career's power against one of its risks, as the price of that rises.
func (b *report) caution(run *result.Run, risk result.Risk) {
	m, power := metricOf(run, risk.Metric), metricOf(run, result.DayMetric)
	line := chart.Line{Ink: b.ink(run.System)}
	t := page.Table{
		Title:  b.DisplayName(run.System) + ": what caution costs, in numbers" + when(len(goodLevels(run)) > 0, ", with good play"),
		Folded: true, Marked: map[int]bool{},
	}
	t.Header = []string{"Price", metricTerm(&t, m), metricTerm(&t, power)}
	for i, p := range risk.Points {
		x, y := result.MeanOver(p.Risk), result.MeanOver(p.Day)
		line.Points = append(line.Points, chart.Point{X: x, Y: y, Tip: tip("", "price "+value(p.Price), roughly(x, m)+" "+metricName(m)+", and "+result.Amount(y)+" power")})
		t.Rows, t.Marked[i] = append(t.Rows, []string{value(p.Price), roughly(x, m), result.Amount(y)}), p.Price == risk.Price
	}
	labelPrices(line.Points, risk)
	f := chart.Figure{
		Title: b.DisplayName(run.System) + ": what caution costs", X: b.meanAxis(m), Y: b.meanAxis(power), Lines: []chart.Line{line},
		Subtitle: "An average day " + either(len(risk.Levels) > 0, "at "+levelsListed(risk.Levels), "of the career") + ", as the player grows more careful",
	}
	b.chart(result.RiskChart(run.System, m.Name), of(m, run), f, "Each point is the play that suits one price, which is the power that the player would give up to avoid one unit. "+
		"Where the line is flat, safety is cheap, and where it is steep, power has to be paid for it. It rests on "+counted(risk.Trials, "career")+" at each price.")
	b.table(t)
}

// labelPrices gives points their prices. Those that nearly coincide share a label.
func labelPrices(points []chart.Point, risk result.Risk) {
	const apart = 0.04 // of the axes
	var width, height float64
	for _, p := range points {
		width, height = max(width, math.Abs(p.X)), max(height, math.Abs(p.Y))
	}
	for from := 0; from < len(points); {
		to, first := from, points[from]
		for to+1 < len(points) && math.Abs(points[to+1].X-first.X) <= apart*width && math.Abs(points[to+1].Y-first.Y) <= apart*height {
			to++
		}
		low, high := risk.Points[from].Price, risk.Points[to].Price
		points[from].Label = "price " + brief(low, 2) + when(to > from, "–"+brief(high, 2)) + when(low <= risk.Price && risk.Price <= high, " (in force)")
		from = to + 1
	}
}
