package reports

import (
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// levelTables shows the free numbers that tuning gave a value at each level.
func (b *report) levelTables(tables []result.LevelTable) {
	if len(tables) == 0 {
		return
	}
	t := page.Table{Header: append([]string{"Level"}, seq.Map(tables, func(n result.LevelTable) string { return n.Name })...)}
	for i := range tables[0].Values {
		level := strconv.Itoa(i+1) + when(slices.Contains(tables[0].Unchecked, i+1), " (not checked)")
		t.Rows = append(t.Rows, append([]string{level}, seq.Map(tables, func(n result.LevelTable) string { return value(n.Values[i]) })...))
	}
	b.table(t)
	for _, n := range tables {
		line := chart.Line{Ink: chart.Ink{Colour: chart.Style(b.freeStyles()[0]).Colour}}
		for i, x := range n.Values {
			line.Points = append(line.Points, chart.Point{X: float64(i + 1), Y: x, Tip: tip(n.Name, "level "+strconv.Itoa(i+1), value(x))})
		}
		f := chart.Figure{Title: "The tuned value of " + n.Name + ", by level", X: levelAxis(), Y: chart.Axis{Label: n.Name}, Lines: []chart.Line{line}}
		b.chart("table-"+n.Name, subject{}, f, join("The table "+course(n.Values)+".", when(len(n.Unchecked) > 0, "A level that no check reads follows its neighbours.")))
	}
}

// course says which way a table goes from level to level.
func course(values []float64) string {
	backward := slices.Clone(values)
	slices.Reverse(backward)
	switch rises, falls := slices.IsSorted(values), slices.IsSorted(backward); {
	case rises && falls:
		return "is the same at every level"
	case rises:
		return "rises steadily"
	case falls:
		return "falls steadily"
	}
	return "goes both up and down, since no steady one was found that does as well"
}

// candidate names a choice of the free numbers. A table by level is too long to
// spell out, so the best one has its ends, and another how it differs from that.
func candidate(c, best result.Candidate) string {
	numbers := slices.Clone(c.Numbers)
	for i, table := range c.Tables {
		values, differences := table.Values, 0
		for level, x := range best.Tables[i].Values {
			if x != values[level] {
				differences++
			}
		}
		n := &numbers[slices.IndexFunc(numbers, func(n result.Setting) bool { return n.Knob == table.Name })]
		if differences > 0 {
			n.Value = "a table that differs at " + counted(differences, "level")
		} else if slices.Min(values) < slices.Max(values) {
			n.Value = "a table from " + value(values[0]) + " to " + value(values[len(values)-1])
		}
	}
	return settings(numbers)
}
