package reports

import (
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// goodMark follows a number in a table that comes of good play.
const goodMark = "†"

// goodPlayMeans ends each note on good play.
const goodPlayMeans = "tactics learned by practice, which may fall short of best play."

func isGood(row *result.Row) bool { return row.Play == result.GoodPlay }

// goodPlayNote explains the mark, if a table's numbers have it.
func goodPlayNote(t page.Table) page.Page {
	if !slices.ContainsFunc(t.Rows, func(row []string) bool {
		return slices.ContainsFunc(row[min(1, len(row)):], func(cell string) bool { return strings.HasSuffix(cell, goodMark) })
	}) {
		return nil
	}
	return page.Page{page.Aside(goodMark + " Good play: " + goodPlayMeans)}
}

// goodLevels returns the levels at which any of a run's cases had good play. Outside
// a career that is level 0.
func goodLevels(run *result.Run) (levels []int) {
	for _, c := range run.Cases {
		for i := range c.Rows {
			if row := &c.Rows[i]; isGood(row) && !slices.Contains(levels, row.Stage) {
				levels = append(levels, row.Stage)
			}
		}
	}
	slices.Sort(levels)
	return levels
}

// goodPlayIn says where some runs had good play, if any did.
func (b *report) goodPlayIn(runs []*result.Run) string {
	var where []string
	for _, run := range runs {
		levels := goodLevels(run)
		if len(levels) == 0 {
			continue
		}
		var stretches []result.Span
		for _, level := range levels {
			if last := len(stretches) - 1; last >= 0 && stretches[last].To == level-1 {
				stretches[last].To = level
			} else {
				stretches = append(stretches, result.Span{From: level, To: level})
			}
		}
		where = append(where, when(len(runs) > 1, " for "+b.DisplayName(run.System))+when(levels[0] > 0, " "+during(run, stretches)))
	}
	return when(where != nil, "Good play"+strings.Join(seq.Distinct(where), ",")+": "+goodPlayMeans)
}

// restsOnGoodPlay reports whether a check's value at a level comes of good play, on either side of a ratio.
func (b *report) restsOnGoodPlay(c result.Check, level int) bool {
	t := c.Target
	return t != nil && slices.ContainsFunc(b.Runs, func(run result.Run) bool {
		checked := run.Experiment == t.Experiment && (run.System == t.System || run.System == t.RelativeTo)
		return checked && slices.Contains(goodLevels(&run), level)
	})
}
