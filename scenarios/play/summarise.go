package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/internal/yardstick"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

const (
	// maxHistograms is the most rows of one run that keep their histograms, so
	// that a large sweep's memory stays small.
	maxHistograms = 20_000
	// maxLabels is how many of a case's most common labels are kept.
	maxLabels = 20

	unsolvedNote = "there are no exact values, as a trial too rare to have come up would fail: "
	untabledNote = "every trial was played directly: the states are too many for tables, or the trials too few to pay for them"
)

// summarise fills the cases of one cell from its outcome.
func summarise(run *result.Run, first int, o sim.Outcome) {
	for i := range max(len(o.Tallies), len(o.Solutions)) {
		c := &run.Cases[first+i]
		c.Engine, c.Trials, c.Decisions = string(o.Engine), o.Trials, o.Decisions[i]
		c.Notes = slices.DeleteFunc(slices.Clone(c.Notes), func(n string) bool { return n == untabledNote || strings.HasPrefix(n, unsolvedNote) })
		if o.Unsolved[i] != "" {
			c.Notes = append(c.Notes, unsolvedNote+o.Unsolved[i])
		}
		if o.Untabled {
			c.Notes = append(c.Notes, untabledNote)
		}
		if o.Engine == sim.Exact {
			solved(c, o.Solutions[i])
		} else {
			played(c, o.Tallies[i], o.Exact[i])
		}
		for column := range c.Rows {
			row, metric := &c.Rows[column], run.Metrics[column%len(run.Metrics)]
			row.Metric, row.Summary = metric.Name, o.Summary(i, column, metric.Chance)
			row.Play = o.Play(i, column)
			if run.Experiment == result.Career {
				row.Stage = 1 + column/len(run.Metrics)
			}
			if i > 0 {
				row.Diff = o.Difference(i, column)
			}
			row.Note = noteOn(row, c)
		}
		if len(run.Cases)*len(c.Rows) > maxHistograms {
			dropDetails(c)
		}
	}
}

// played gives a case its rows, and what only trials can tell.
func played(c *result.Case, t sim.Tallies, exact []*float64) {
	c.Rows = make([]result.Row, len(t.Metrics))
	for column, mean := range exact {
		c.Rows[column].Exact = mean
	}
	var labels []result.Count
	for mark, trials := range t.Counts {
		if mark.Kind == sim.LabelMark {
			labels = append(labels, result.Count{Label: mark.Label, Trials: trials})
		}
	}
	c.Labels = commonest(labels)
	c.Casts, c.Pools = yardstick.Uses(t.Counts)
}

// solved gives a case its rows, and what only the exact engine can tell.
func solved(c *result.Case, s sim.Solution) {
	c.Trials, c.Rows = 0, make([]result.Row, len(s.Summaries))
	for column, summary := range s.Summaries {
		if summary != nil {
			c.Rows[column].Exact = new(summary.Mean)
		}
		if share := s.Shares[column]; share < 1-rules.MaxCut {
			c.Rows[column].Share = share
		}
	}
	var labels []result.Count
	for label, chance := range s.Labels {
		labels = append(labels, result.Count{Label: label, Chance: chance})
	}
	c.Labels = commonest(labels)
}

// noteOn says why a row has no value, or is not of every trial.
func noteOn(row *result.Row, c *result.Case) string {
	switch s := row.Summary; {
	case c.Forbidden != "":
		return "forbidden: " + c.Forbidden
	case s == nil:
		return "no trial gave this metric a value"
	case s.Trials < c.Trials:
		return fmt.Sprintf("over the %d of %d trials that gave it a value", s.Trials, c.Trials)
	case row.Share > 0:
		return fmt.Sprintf("over the %.4g%% of trials that give it a value", 100*row.Share)
	case row.Play == result.GoodPlay && row.Stage == 0 && s.Min == 0 && s.Max == 0:
		return "good play never got above 0, which does not show that no play can"
	case s.MeanOnly:
		return "it has too many values to solve for more than its mean"
	}
	return ""
}

func dropDetails(c *result.Case) {
	c.Labels, c.Casts, c.Pools, c.Decisions = nil, nil, nil, nil
	for _, row := range c.Rows {
		if row.Summary != nil {
			row.Summary.Histogram = result.Histogram{}
		}
	}
}

// Notes says which runs are too large to keep all their details.
func Notes(runs []resolve.Run) (notes []string) {
	for _, run := range runs {
		if first := run.Cells[0]; len(run.Cells)*len(first.Cases)*len(run.Columns)*max(1, first.Stages) > maxHistograms {
			notes = append(notes, fmt.Sprintf("%s has more than %d rows, so its results keep no histograms and no counts of what was chosen", run.Name(), maxHistograms))
		}
	}
	return notes
}

func commonest(labels []result.Count) []result.Count {
	slices.SortFunc(labels, func(a, b result.Count) int {
		return cmp.Or(cmp.Compare(b.Trials, a.Trials), cmp.Compare(b.Chance, a.Chance), cmp.Compare(a.Label, b.Label))
	})
	return slices.Clone(labels[:min(len(labels), maxLabels)])
}
