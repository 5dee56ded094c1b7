package reports

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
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
	t := page.Table{Header: []string{"verdict", "check", "worst value"}, Marked: map[int]bool{}}
	if before != nil {
		t.Header = append(t.Header, "before tuning")
	}
	held := 0
	for i, c := range b.Checks {
		row := []string{string(c.Verdict), c.Text, worst(c)}
		if i < len(before) {
			row = append(row, string(before[i].Verdict)+": "+worst(before[i]))
		}
		if t.Marked[i] = c.Verdict != result.Held; !t.Marked[i] {
			held++
		}
		t.Rows = append(t.Rows, row)
	}
	b.table(t)
	verdict := fmt.Sprintf("%d of %s held.", held, counted(int64(len(b.Checks)), "check"))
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

// worst describes the point that decided a check.
func worst(c result.Check) string {
	if len(c.Points) == 0 {
		return "no value"
	}
	p := c.Points[c.Worst]
	if p.Stage > 0 {
		return checked(p) + " at stage " + strconv.Itoa(p.Stage)
	}
	return checked(p)
}

func checked(p result.CheckPoint) string {
	switch {
	case p.Value == nil:
		return "no value"
	case p.Exact:
		return brief(p.Value.Mean, 4) + " (exact)"
	case p.Value.High <= p.Value.Low:
		return brief(p.Value.Mean, 4)
	}
	e := scale{Estimate: *p.Value}
	return e.write(e.Mean) + " (" + e.interval() + ")"
}

// checkChart draws a checked value in its target band, and what it was before tuning.
func (b *report) checkChart(key string, c result.Check, before *result.Check) {
	target := chart.Box{X0: math.Inf(-1), X1: math.Inf(1), Y0: math.Inf(-1), Y1: math.Inf(1), Fill: chart.Tint(chart.Style(2).Colour, 0.16)}
	if c.Min != nil {
		target.Y0 = *c.Min
	}
	if c.Max != nil {
		target.Y1 = *c.Max
	}
	f := chart.Figure{
		Title: capitalised(string(c.Verdict)) + ": " + c.Metric, Note: sentence(c.Text), X: stageAxis(), Y: chart.Axis{Label: capitalised(c.Metric), Zero: true},
		Boxes: []chart.Box{target}, Key: []chart.Swatch{{Label: "target", Fill: target.Fill}},
		Lines: []chart.Line{checkLine("", c)},
	}
	caption := "The check holds where the line, with its 95% interval, lies inside the target band. Verdict: " + string(c.Verdict) + "."
	if before != nil {
		f.Title, f.Lines = "Before and after tuning", []chart.Line{faint(checkLine("before", *before)), checkLine("after", c)}
		caption = "Before is the study without the tuned numbers, and after is with them, on fresh dice. " + caption
	}
	if len(c.Points) == 1 && c.Points[0].Stage == 0 {
		f.X = chart.Axis{Names: []string{""}}
	}
	b.chart(key, f, caption)
}

func checkLine(label string, c result.Check) chart.Line {
	return chart.Line{Label: label, Ink: chart.Ink{Colour: chart.Style(spareStyle + 1).Colour}, Band: true, Points: each(c.Points, func(p result.CheckPoint) chart.Point {
		if p.Value == nil {
			return chart.Point{X: float64(p.Stage), Y: math.NaN()}
		}
		where := string(p.Verdict)
		if p.Stage > 0 {
			where += " at stage " + strconv.Itoa(p.Stage)
		}
		return chart.Point{X: float64(p.Stage), Y: p.Value.Mean, Low: p.Value.Low, High: p.Value.High, Tip: tip(label, where, checked(p))}
	})}
}

func (b *report) tuning(t *result.Tuning) {
	b.section("Tuning")
	tried := "Tried " + counted(int64(t.Tried), "combination")
	if t.Exhaustive {
		tried += ", which is every one"
	}
	outcome := "The best is " + settings(t.Best.Numbers) + ". Paste this house rule into your study:"
	if !t.Fits && t.Best.Verdict == result.TooClose {
		outcome = "None clearly fits. The nearest is " + settings(t.Best.Numbers) + ", which is too close to call; more trials may settle it:"
	} else if !t.Fits {
		outcome = "Nothing fits. The nearest miss is " + settings(t.Best.Numbers) + ":"
	}
	b.add(page.Paragraph(tried+". "+outcome), page.Code(t.Paste))
	b.explain("The rest of this report shows the systems with this house rule in force.")
	if len(t.RunnersUp) == 0 {
		return
	}
	b.table(page.Table{
		Title: "The best and the runners-up; the margin is the room left inside the bounds", Header: []string{"numbers", "verdict", "margin"},
		Rows: each(append([]result.Candidate{t.Best}, t.RunnersUp...), func(c result.Candidate) []string {
			return []string{settings(c.Numbers), string(c.Verdict), fmt.Sprintf("%+.1f%%", 100*c.Margin)}
		}),
	})
}
