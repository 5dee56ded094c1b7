package reports

import (
	"math"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

func hasVariety(run *result.Run) bool { return hasValue(run, result.SolvesNowMetric) }

// onlyBaselineHasVariety reports whether variety would say nothing of the systems being judged.
func (b *report) onlyBaselineHasVariety() bool {
	having := seq.Filter(b.careers, hasVariety)
	return len(b.careers) > 1 && len(having) == 1 && having[0].System == b.Baseline
}

// variety shows how well each system meets problems outside fights.
func (b *report) variety() {
	if !slices.ContainsFunc(b.careers, hasVariety) || b.onlyBaselineHasVariety() {
		return
	}
	b.section("Variety: the right spell for the problem")
	b.explain("Outside fights, power is no use without the right spell. Problems are assumed to grow harder as the caster rises. Each has a level, and each different spell " +
		"of at least that level has an assumed chance to suit it. The caster tries the surest spell that suits, once.")
	if len(b.careers) == 1 {
		b.careerChart(result.SolvesNowMetric)
	} else {
		b.varietyChart()
		b.further(func() { b.careerChart(result.SolvesNowMetric) })
	}
	b.further(func() { b.careerChart(result.SolvesTomorrowMetric) })
}

// varietyChart traces each career through power and variety.
func (b *report) varietyChart() {
	power, solves := metricOf(b.careers[0], result.DayMetric), metricOf(b.careers[0], result.SolvesNowMetric)
	stages := result.KeyLevels(b.lastStage())
	f := chart.Figure{
		Title: "Power against variety", X: b.meanAxis(power),
		Y:        chart.Axis{Label: titleOf(solves), Percent: true, Zero: true},
		Subtitle: "Each line is a career, marked at " + levelsListed(stages) + " and named at its end",
	}
	s := subject{metrics: []result.Metric{power, solves}}
	for _, run := range b.careers {
		if !hasVariety(run) {
			continue
		}
		c, name := unchanged(run), b.DisplayName(run.System)
		points := seq.Map(stages, func(stage int) chart.Point {
			x, y := rowAt(c, stage, power.Name).Summary, rowAt(c, stage, solves.Name).Summary
			if x == nil || y == nil {
				return chart.Point{X: math.NaN(), Y: math.NaN()}
			}
			return chart.Point{X: x.Mean, Y: y.Mean, Tip: tip(name, "level "+strconv.Itoa(stage), result.Amount(x.Mean)+" power, and solves "+roughly(y.Mean, solves))}
		})
		points[len(points)-1].Label = name
		f.Lines, s.runs = append(f.Lines, chart.Line{Ink: b.ink(run.System), Points: points}), append(s.runs, run)
	}
	f.Note = b.absent(s.runs, "Variety does not apply to")
	b.chart(result.VarietyChart, s, f, "To the right is strong, and at the top is ready for anything. Of two systems with the same power, the higher is the broader.")
}
