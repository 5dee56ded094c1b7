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

// checks shows a study's balance checks, and the tuning that aimed at them.
func (b *report) checks() {
	var before []result.Check
	if b.Tuning != nil {
		b.tuning(b.Tuning)
		before = b.Tuning.Before
	}
	if len(b.Checks) == 0 {
		return
	}
	b.section("Checks")
	t := page.Table{Header: []string{"Verdict", "Check", "Worst value"}, Marked: map[int]bool{}}
	if before != nil {
		t.Header = append(t.Header, "Before tuning")
	}
	for i, c := range b.Checks {
		shown := b.shownCheckOf(c)
		row := []string{b.verdictOf(c), shown.sentence, shown.worst(c)}
		if i < len(before) {
			row = append(row, string(before[i].Verdict)+": "+shown.worst(before[i]))
		}
		t.Rows, t.Marked[i] = append(t.Rows, row), c.Verdict != result.Held
	}
	b.table(t)
	held := seq.Filter(b.Checks, func(c result.Check) bool { return c.Verdict == result.Held })
	verdict := fmt.Sprintf("%d of %s held.", len(held), counted(len(b.Checks), "check"))
	if slices.ContainsFunc(b.Checks, func(c result.Check) bool { return c.Verdict == result.TooClose }) {
		verdict += " Where the interval lies across a bound, more trials may settle it."
	}
	b.add(page.Paragraph(verdict))
	for i, c := range b.Checks {
		if i < len(before) {
			b.checkChart("tuning-"+strconv.Itoa(i+1), c, &before[i])
		} else {
			b.checkChart("check-"+strconv.Itoa(i+1), c, nil)
		}
	}
}

// verdictOf gives a check's verdict, and says if it rests on good play.
func (b *report) verdictOf(c result.Check) string {
	good := slices.ContainsFunc(c.Points, func(p result.CheckPoint) bool { return b.restsOnGoodPlay(c, p.Stage) })
	return string(c.Verdict) + when(good, ", with good play")
}

// worst describes the point that decided a check.
func (a shownCheck) worst(c result.Check) string {
	if len(c.Points) == 0 {
		return "no value"
	}
	p := c.Points[c.Worst]
	return a.checked(p) + when(p.Stage > 0, " at level "+strconv.Itoa(p.Stage))
}

func (a shownCheck) checked(p result.CheckPoint) string {
	if p.Value == nil {
		return "no value"
	}
	e := scale{*p.Value, a.axis.Percent}
	return e.write(e.Mean) + either(p.Exact, " (exact)", when(e.High > e.Low, " ("+e.interval()+")"))
}

// checkChart draws a checked value in its target band, and what it was before tuning.
func (b *report) checkChart(key string, c result.Check, before *result.Check) {
	a := b.shownCheckOf(c)
	f := chart.Figure{Title: a.title, Subtitle: a.subtitle, X: levelAxis(), Y: a.axis}
	addGoal(&f, a.bounds)
	if words := a.steadyRange(); words != "" {
		f.Key[0].Label += ": " + words
	}
	caption := "The check holds where the line, with its 95% interval, lies inside the target band. Verdict: " + b.verdictOf(c) + "."
	if c.Target != nil && c.Target.RelativeTo != "" {
		f.Lines = append(f.Lines, chart.Level(1))
	}
	if before == nil {
		f.Title, f.Lines = result.Capitalised(string(c.Verdict))+": "+result.InSentence(f.Title), append(f.Lines, a.line("", c))
	} else {
		f.Title, f.Lines = f.Title+", before and after tuning", append(f.Lines, faint(a.line("before", *before)), a.line("after", c))
		caption = "Before is the study without the tuned numbers, and after is with them, on fresh dice. " + caption
	}
	if len(c.Points) == 1 && c.Points[0].Stage == 0 {
		f.X = chart.Axis{Names: []string{""}}
	}
	b.chart(key, a.subject, f, caption)
}

func (a shownCheck) line(label string, c result.Check) chart.Line {
	return chart.Line{Label: label, Ink: a.ink, Band: true, Points: seq.Map(c.Points, func(p result.CheckPoint) chart.Point {
		if p.Value == nil {
			return chart.Point{X: float64(p.Stage), Y: math.NaN()}
		}
		where := string(p.Verdict) + when(p.Stage > 0, " at level "+strconv.Itoa(p.Stage))
		return chart.Point{X: float64(p.Stage), Y: p.Value.Mean, Low: p.Value.Low, High: p.Value.High, Tip: tip(label, where, a.checked(p))}
	})}
}
