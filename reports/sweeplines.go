package reports

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// nameSystems puts their titles in the place of the systems that a run is swept over.
// The run is the report's own copy.
func (b *report) nameSystems(run *result.Run) {
	run.Sweep = slices.Clone(run.Sweep)
	for i := range run.Sweep {
		if !run.Sweep[i].Systems {
			continue
		}
		run.Sweep[i].Values = seq.Map(run.Sweep[i].Values, b.DisplayName)
		for j := range run.Cases {
			c := &run.Cases[j]
			c.At = slices.Clone(c.At)
			c.At[i] = b.DisplayName(c.At[i])
		}
	}
}

// valueInk returns the ink for one of a swept knob's values. A system has its own.
func (b *report) valueInk(a result.Axis, i int) chart.Ink {
	for _, s := range b.Systems {
		if a.Systems && b.DisplayName(s.Name) == a.Values[i] {
			return b.ink(s.Name)
		}
	}
	return chart.Style(i)
}

// choiceAxis returns which of a two-knob sweep's axes is a choice, if it has few values
// and the other is a number.
func choiceAxis(run *result.Run) (choice int, ok bool) {
	const mostLines = 12
	for choice := range run.Sweep {
		own, other := run.Sweep[choice], run.Sweep[1-choice]
		if scaledAxis(own).Names != nil && scaledAxis(other).Names == nil && len(own.Values) <= mostLines {
			return choice, true
		}
	}
	return 0, false
}

// linesByChoice draws a metric over a number, with a line for each value of a choice.
func (b *report) linesByChoice(run *result.Run, a variantCases, choice int, m result.Metric, title string) {
	options, t := run.Sweep[choice], scaledAxis(run.Sweep[1-choice])
	t.index = 1 - choice
	f := chart.Figure{Title: title + ", by " + t.knob, X: t.Axis, Y: b.meanAxis(m)}
	f.Subtitle = join(sentence(b.runName(run)+underPlay(a.cases)), sentence(result.Capitalised(exactnessOf(a.cases, m).words())))
	key := runKey(run, m.Name+"-lines")
	if a.variant != "" {
		f.Title, key = f.Title+", under "+b.variantName(a.variant), key+"-"+a.variant
	}
	for i, value := range options.Values {
		cases := seq.Filter(a.cases, func(c *result.Case) bool { return c.At[choice] == value })
		f.Lines = append(f.Lines, means(value, b.valueInk(options, i), t.read(cases, m.Name), m, intervalBand))
	}
	b.chart(key, subject{[]*result.Run{run}, []result.Metric{m}, []string{a.variant}}, f,
		join(sentence(m.Meaning), "There is a line for each "+axisName(options)+".", b.ifShaded(f, "The 95% interval is shaded.")))
}

// isContest reports whether a metric is the chance that one of some systems beats another.
func isContest(run *result.Run, m result.Metric) bool {
	return len(run.Sweep) == 2 && run.Sweep[0].Systems && run.Sweep[1].Systems && m.Chance && m.Name == run.Metrics[0].Name
}

// contestKey gives a grid one colour for winning and another for losing, each paler the
// closer the contest, and returns the shade of a chance.
func contestKey(f *chart.Figure) func(float64) color.NRGBA {
	winning, losing := color.NRGBA{R: 0, G: 114, B: 178, A: 255}, color.NRGBA{R: 213, G: 94, B: 0, A: 255}
	shade := func(chance float64) color.NRGBA {
		if chance < 0.5 {
			return chart.Shade(losing, 1.4*(0.5-chance))
		}
		return chart.Shade(winning, 1.4*(chance-0.5))
	}
	f.Key = []chart.Swatch{{Label: "the row wins more often", Fill: shade(0.8)}, {Label: "the column wins more often", Fill: shade(0.2)}}
	return shade
}

// standings orders the systems of a contest by their mean chance against the others.
func (b *report) standings(run *result.Run, m result.Metric) {
	type standing struct {
		system string
		mean   float64
	}
	var all []standing
	for _, system := range run.Sweep[0].Values {
		sum, rivals := 0.0, 0.0
		for _, c := range unchangedCases(run) {
			if s := finalRow(c, m.Name).Summary; s != nil && c.At[0] == system && c.At[1] != system {
				sum, rivals = sum+s.Mean, rivals+1
			}
		}
		if rivals > 0 {
			all = append(all, standing{system, sum / rivals})
		}
	}
	slices.SortStableFunc(all, func(x, y standing) int { return cmp.Compare(y.mean, x.mean) })
	if len(all) > 2 {
		words := seq.Map(all, func(s standing) string { return s.system + " " + result.Percent(s.mean) })
		b.add(page.Paragraph(fmt.Sprintf("%s, on average against the others: %s.", titleOf(m), strings.Join(words, ", "))))
	}
}

// outcomeLines draws, over a one-knob sweep, the chance of each value of a metric of texts.
func (b *report) outcomeLines(run *result.Run, name string) {
	t, cases := scaledAxis(run.Sweep[0]), unchangedCases(run)
	outcomes := seq.Filter(run.Metrics, func(m result.Metric) bool { return m.Outcome == name })
	title, _, _ := strings.Cut(titleOf(outcomes[0]), ": ")
	f := chart.Figure{Title: title, Subtitle: b.runName(run) + underPlay(cases), X: t.Axis, Y: b.meanAxis(outcomes[0])}
	for i, m := range outcomes {
		f.Lines = append(f.Lines, means(strings.TrimPrefix(m.Name, name+"."), chart.Style(i), t.read(cases, m.Name), m, intervalBand))
	}
	b.chart(runKey(run, name), subject{runs: []*result.Run{run}, metrics: outcomes}, f,
		join(sentence(outcomes[0].Meaning), "Each line is the chance of one outcome."))
}
