package sim

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/sim/internal/exact"
	"github.com/spellcurve/spellcurve/sim/result"
)

// An Outcome is a finished job, with an entry for each of its subjects.
type Outcome struct {
	Engine  Engine // never Auto
	Trials  int64  // of the whole job, in all its shares
	Tallies []Tallies
	// Solutions takes the place of Tallies under the [Exact] engine.
	Solutions []Solution
	// Untabled says that tables were wanted, but were past their budget.
	Untabled bool
	// Exact holds each metric's exact mean, as from [Subject.Means]. A subject's
	// entry is nil where that was past the budget.
	Exact [][]*float64
	// Unsolved holds, for a subject without exact means, any mistake that they ran into
	// and the trials did not.
	Unsolved []string
	// Decisions says how each subject makes its choices, if the job has a budget
	// for exact means.
	Decisions [][]rules.Decision
	// Fault is what ended an optional job. The rest is then empty.
	Fault error
}

// Summary describes a column of one subject, or returns nil if it has no value.
// Chance is as for [Histogram.Summary].
func (o *Outcome) Summary(subject, column int, chance bool) *result.Summary {
	if o.Engine == Exact {
		return o.Solutions[subject].Summaries[column]
	}
	s := o.Tallies[subject].Metrics[column].Summary(chance)
	if s != nil && o.Play(subject, column) == rules.Good {
		widen(&s.Estimate, o.Tallies[subject].means(column, nil))
		if chance {
			s.Low, s.High = max(0, s.Low), min(1, s.High)
		}
	}
	return s
}

// Play returns how a subject's choices were made at a column's stage, or "" if it has none.
func (o *Outcome) Play(subject, column int) rules.Policy {
	if o.Engine == Exact {
		if o.Solutions[subject].Chooses {
			return rules.Best
		}
		return ""
	}
	t := &o.Tallies[subject]
	if len(t.Play) == 0 {
		return ""
	}
	return t.Play[column*len(t.Play)/len(t.Metrics)]
}

// Difference returns a subject's mean of a column less the first subject's, or nil
// if either has none; see [Tallies.Difference].
func (o *Outcome) Difference(subject, column int) *result.Estimate {
	if o.Engine != Exact {
		after, before := &o.Tallies[subject], &o.Tallies[0]
		e := after.Difference(before, column)
		if e != nil && (o.Play(subject, column) == rules.Good || o.Play(0, column) == rules.Good) {
			widen(e, after.means(column, before))
		}
		return e
	}
	before, after := o.Solutions[0].Summaries[column], o.Solutions[subject].Summaries[column]
	if before == nil || after == nil {
		return nil
	}
	diff := exact.Significant(after.Mean - before.Mean)
	return &result.Estimate{Mean: diff, Low: diff, High: diff}
}

// Select rearranges a subject's columns: each of the new ones is one of the old,
// or empty for -1. A difference needs the first subject's columns in the same order.
func (o *Outcome) Select(subject int, columns []int) {
	if o.Engine == Exact {
		s := &o.Solutions[subject]
		s.Summaries, s.Shares = selected(s.Summaries, columns), selected(s.Shares, columns)
		return
	}
	t := &o.Tallies[subject]
	t.Metrics, t.Diffs, t.Unpaired = selected(t.Metrics, columns), selected(t.Diffs, columns), selected(t.Unpaired, columns)
	t.Learners = selected(t.Learners, columns)
	o.Exact[subject] = selected(o.Exact[subject], columns)
}

func selected[T any](items []T, indices []int) []T {
	if items == nil {
		return nil
	}
	chosen := make([]T, len(indices))
	for i, index := range indices {
		if index >= 0 {
			chosen[i] = items[index]
		}
	}
	return chosen
}
