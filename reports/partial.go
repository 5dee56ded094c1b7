package reports

import (
	"cmp"

	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/sim/result"
)

// partialMark follows a mean that is over fewer than all of a case's trials.
const partialMark = "*"

// shareOf returns the share of a case's trials that gave a row a value. It is 1
// for a row that has no mean.
func shareOf(c *result.Case, row *result.Row) float64 {
	if s := row.Summary; s != nil && c.Forbidden == "" && s.Trials < c.Trials {
		return float64(s.Trials) / float64(c.Trials)
	}
	return cmp.Or(row.Share, 1)
}

// marks returns what follows a row's mean in a table.
func marks(c *result.Case, row *result.Row) string {
	return when(shareOf(c, row) < 1, partialMark) + when(isGood(row), goodMark)
}

// overFewer says which trials the means of a metric are over, unless that is all of them.
func overFewer(metric string, runs ...*result.Run) string {
	least, most := 1.0, 0.0
	for _, run := range runs {
		for i := range run.Cases {
			c := &run.Cases[i]
			for _, row := range rowsOf(c, metric) {
				if row.Summary != nil && c.Forbidden == "" {
					least, most = min(least, shareOf(c, row)), max(most, shareOf(c, row))
				}
			}
		}
	}
	switch {
	case least == 1:
		return ""
	case result.Percent(least) == result.Percent(most):
		return "averaged over only the " + result.Percent(least) + " of trials that have a value"
	}
	return "averaged over only the trials that have a value, which are as few as " + result.Percent(least)
}

// footnotes explains the marks in the tables of some runs.
func (b *report) footnotes(runs ...*result.Run) {
	var texts []string
	names := map[string][]string{}
	for _, m := range metricsOf(runs) {
		if text := overFewer(m.Name, runs...); text != "" {
			if names[text] == nil {
				texts = append(texts, text)
			}
			names[text] = append(names[text], metricName(m))
		}
	}
	for _, text := range texts {
		verb := either(len(names[text]) > 1, "are", "is")
		b.add(page.Aside(join(partialMark, result.Capitalised(result.Listed(names[text], "and")), verb, sentence(text))))
	}
}
