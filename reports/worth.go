package reports

import (
	"fmt"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// worths shows what is lost without each of the player's options.
func (b *report) worths() {
	groups := seq.Filter(b.Tornado.Groups, func(g result.TornadoGroup) bool { return len(g.Worths) > 0 })
	if len(groups) == 0 {
		return
	}
	b.section("What each option is worth")
	b.add(page.Paragraph("Each option was left out by itself, and the player then made the most of the others."))
	for _, g := range groups {
		for _, choice := range seq.Distinct(seq.Map(g.Worths, func(w result.Worth) string { return w.Choice })) {
			b.worthsOf(g, choice, seq.Filter(g.Worths, func(w result.Worth) bool { return w.Choice == choice }))
		}
	}
}

func (b *report) worthsOf(g result.TornadoGroup, choice string, worths []result.Worth) {
	name := b.playedName(g.System, g.Experiment) + when(choice != "", ", the choice “"+choice+"”")
	base := either(g.Chance, result.Percent(g.Base), result.Amount(g.Base))
	standing := b.measure(g) + " is " + base + when(g.Play != "", " under "+string(g.Play)+" play")
	b.add(page.Paragraph(join(name+":", verdicts(worths))))
	b.worthChart(g, choice, worths, standing)
	t := page.Table{Title: "With every option, " + standing, Header: []string{"Option", "Lost without it", "95% interval", "Verdict"}, Folded: true}
	for _, w := range worths {
		loss := scale{w.Loss, g.Chance}
		t.Rows = append(t.Rows, []string{optionName(w.Option), loss.write(loss.Mean), loss.interval(), string(w.Verdict)})
	}
	b.table(t)
}

// verdicts names the must-picks and the dead options.
func verdicts(worths []result.Worth) string {
	named := func(verdict result.WorthVerdict) []string {
		those := seq.Filter(worths, func(w result.Worth) bool { return w.Verdict == verdict })
		return seq.Map(those, func(w result.Worth) string { return optionName(w.Option) })
	}
	must, dead := named(result.MustPick), named(result.Dead)
	text := "nothing is a must-pick."
	if len(must) > 0 {
		text = result.Listed(must, "and") + either(len(must) == 1, " is a must-pick.", " are must-picks.")
	}
	if len(dead) > 0 {
		text += fmt.Sprintf(" %s %s dead: hardly ever taken, and not missed.", result.Capitalised(result.Listed(dead, "and")), either(len(dead) == 1, "is", "are"))
	}
	return text
}

func (b *report) worthChart(g result.TornadoGroup, choice string, worths []result.Worth, standing string) {
	colour := b.ink(g.System).Colour
	f := chart.Figure{
		Title: "What each " + either(choice == "", "cast", "“"+choice+"”") + " is worth", Tall: true,
		Subtitle: sentence(b.playedName(g.System, g.Experiment)) + " With them all, " + sentence(standing),
		X:        chart.Axis{Label: "Lost without it", Percent: g.Chance, Zero: true},
	}
	for _, w := range worths {
		name := optionName(w.Option)
		bar := chart.Box{Fill: chart.Shade(colour, 0.25), Tip: name + ": " + scale{w.Loss, g.Chance}.withInterval()}
		if w.Verdict == result.MustPick {
			bar.Fill = chart.Shade(colour, 0.7)
		}
		addNamedBar(&f, name+when(w.Verdict != "", " ("+string(w.Verdict)+")"), 0.6, w.Loss, bar)
	}
	f.Lines = append(f.Lines, chart.Upright(0))
	b.chart("worth-"+g.System+when(choice != "", "-choice-"+choice), subject{runs: b.runsOf(g.System, g.Experiment)}, f,
		"A must-pick costs a fifth or more when it is left out, or 10 points of a chance. A short bar may be an option that others "+
			"can stand in for. The thin line is the 95% interval.")
}
