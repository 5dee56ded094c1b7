package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// mostEffects bounds the knobs of a chart, or of a printed table.
const mostEffects = 16

// tornado ranks the knobs of each system by their effects.
func (b *report) tornado() {
	if b.Tornado == nil {
		return
	}
	if good := b.goodPlayIn(slices.Concat(b.careers, b.experiments)); good != "" {
		b.add(page.Notice(good))
	}
	b.worths()
	if !slices.ContainsFunc(b.Tornado.Groups, func(g result.TornadoGroup) bool { return len(g.Effects) > 0 || len(g.Worths) == 0 }) {
		return
	}
	b.section("Which knobs matter")
	b.add(page.Paragraph(fmt.Sprintf("Each knob was moved down and up by itself, for %s on the same dice.",
		counted(b.Tornado.Trials, "trial"))))
	for _, g := range b.Tornado.Groups {
		t := page.Table{
			Title:  fmt.Sprintf("%s: %s is %s as the rules stand", b.playedName(g.System, g.Experiment), b.measure(g), result.Amount(g.Base)),
			Header: []string{"Knob", "Moved to", "Difference", "95% interval"}, Folded: true,
		}
		if len(g.Effects) == 0 {
			b.add(page.Aside(fmt.Sprintf("%s: %s has no value, or no knob that can be moved.", b.DisplayName(g.System), b.measure(g))))
			continue
		}
		var moving []result.Effect
		var slight, idle []string
		for _, e := range g.Effects {
			name := result.InSentence(b.knobTitle(e.Knob))
			if !slices.ContainsFunc(moves(e), func(m *result.Move) bool { return m.Diff.Clear() }) {
				idle = append(idle, name)
				continue
			}
			if moving = append(moving, e); !b.whole && len(moving) > mostEffects {
				slight = append(slight, name)
				continue
			}
			name = t.Term(b.knobTitle(e.Knob), e.Knob)
			for _, m := range moves(e) {
				d := scale{Estimate: m.Diff}
				t.Rows = append(t.Rows, []string{name, m.Value, d.signed(d.Mean), d.signedInterval()})
			}
		}
		b.tornadoChart(g, moving)
		b.table(t)
		if slight != nil {
			b.add(page.Aside("Smaller effects come from: " + strings.Join(slight, ", ") + "."))
		}
		if len(g.LeftOut) > 0 {
			b.add(page.Aside("These moves are left out, since the rules refuse them or they leave no value: " + settings(g.LeftOut) + "."))
		}
		if idle != nil {
			b.add(page.Aside(fmt.Sprintf("%s shows no clear difference from: %s.", b.DisplayName(g.System), strings.Join(idle, ", "))))
		}
	}
}

// measure names what a group's effects are on.
func (b *report) measure(g result.TornadoGroup) string {
	name, rest, _ := strings.Cut(g.Measure, " ")
	name, averaged := strings.CutSuffix(name, ",")
	if runs := b.runsOf(g.System, g.Experiment); len(runs) > 0 {
		name = metricName(metricOf(runs[0], name))
	}
	return name + when(averaged, " ("+rest+")")
}

func moves(e result.Effect) []*result.Move {
	return slices.DeleteFunc([]*result.Move{e.Down, e.Up}, func(m *result.Move) bool { return m == nil })
}

// movedTo gives the values that a knob was moved to, if they are short enough for its label.
func movedTo(e result.Effect) string {
	const longest = 20
	values := strings.Join(seq.Map(moves(e), func(m *result.Move) string { return m.Value }), " or ")
	return when(len(values) <= longest, ": "+values)
}

func (b *report) tornadoChart(g result.TornadoGroup, effects []result.Effect) {
	const thickness = 0.4
	colour := b.ink(g.System).Colour
	down, up := chart.Shade(colour, 0.2), chart.Shade(colour, 0.62)
	f := chart.Figure{
		Title: b.DisplayName(g.System) + ": which knobs matter", Tall: true,
		X:        chart.Axis{Label: "Change from " + result.Amount(g.Base), Zero: true},
		Subtitle: result.Capitalised(b.measure(g)),
		Key:      []chart.Swatch{{Label: "knob moved down", Fill: down}, {Label: "knob moved up", Fill: up}},
	}
	for row, e := range effects[:min(len(effects), mostEffects)] {
		f.Y.Names = append(f.Y.Names, b.knobTitle(e.Knob)+movedTo(e))
		for side, m := range []*result.Move{e.Down, e.Up} {
			if m != nil {
				d := scale{Estimate: m.Diff}
				addBar(&f, float64(row)+thickness*(float64(side)-0.5), thickness, m.Diff, chart.Box{
					Fill: f.Key[side].Fill, Tip: fmt.Sprintf("%s from %s to %s: %s", b.knobTitle(e.Knob), e.Value, m.Value, d.asDifference()),
				})
			}
		}
	}
	if len(effects) > mostEffects {
		f.Note = fmt.Sprintf("These are the %d largest of %d clear effects.", mostEffects, len(effects))
	}
	f.Lines = append(f.Lines, chart.Upright(0))
	b.chart("tornado-"+g.System, subject{runs: b.runsOf(g.System, g.Experiment)}, f, "The knobs at the top move the result most. They were not all moved equally far: the table gives the values. "+
		"A bar to the right is a gain, and one to the left a loss. "+
		"The thin line at its end is the 95% interval.")
}
