package play

import (
	"cmp"
	"context"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A Tally is what some trials of one cell added up to, in a form that can be
// stored and added to the same cell's other trials.
type Tally struct {
	Place
	Engine   sim.Engine `json:"engine"`
	Untabled bool       `json:"untabled,omitempty"`
	// Trials is those of all the shares, where that is not what was asked for.
	Trials  int64    `json:"trials,omitempty"`
	Failure *failure `json:"failure,omitempty"`
	// Cases is empty where the cell could not be played.
	Cases []caseTally `json:"arms"`
}

type caseTally struct {
	sim.Tallies
	Exact     []*float64       `json:"exact,omitempty"`
	Decisions []rules.Decision `json:"decisions,omitempty"`
	Unsolved  string           `json:"unsolved,omitempty"`
}

// Layout returns the runs' results with no rows in their cases.
func Layout(runs []resolve.Run) []result.Run {
	results, _ := layOut(runs)
	return results
}

// PlayShare plays one share of the runs' trials, and returns a tally for each cell.
func (p Player) PlayShare(ctx context.Context, runs []resolve.Run, share sim.Share) ([]Tally, error) {
	_, cells := layOut(runs)
	tallies := make([]Tally, len(cells))
	p.Runner.Share = share
	err := p.Runner.Run(ctx, seq.Map(cells, cell.job), func(i int, o sim.Outcome) { tallies[i] = cells[i].tally(o) })
	return tallies, cmp.Or(err, failuresOf(tallies).err(runs))
}

func failuresOf(tallies []Tally) failures {
	all := failures{}
	for _, t := range tallies {
		all[t.Place] = t.Failure
	}
	return all
}

func (c cell) tally(o sim.Outcome) Tally {
	o = c.align(o)
	t := Tally{Place: c.place, Engine: o.Engine, Untabled: o.Untabled, Failure: c.failure(o.Fault)}
	if o.Trials != c.trials {
		t.Trials = o.Trials
	}
	for i, tallies := range o.Tallies {
		t.Cases = append(t.Cases, caseTally{tallies, o.Exact[i], o.Decisions[i], o.Unsolved[i]})
	}
	return t
}

// Merge adds another share of the same cell, and takes over its memory.
func (t *Tally) Merge(other Tally) {
	if len(other.Cases) == 0 {
		t.Cases, t.Failure = nil, cmp.Or(t.Failure, other.Failure)
	}
	for i := range t.Cases {
		t.Cases[i].Merge(other.Cases[i].Tallies)
		if t.Cases[i].Decisions == nil {
			t.Cases[i].Decisions = other.Cases[i].Decisions
		}
	}
}

// Fill gives a [Layout] its rows, from the merged tallies of every share.
func Fill(results []result.Run, tallies []Tally) {
	for _, t := range tallies {
		o, run := sim.Outcome{Engine: t.Engine, Untabled: t.Untabled}, &results[t.Run]
		for _, c := range t.Cases {
			o.Tallies, o.Exact, o.Decisions = append(o.Tallies, c.Tallies), append(o.Exact, c.Exact), append(o.Decisions, c.Decisions)
			o.Unsolved = append(o.Unsolved, c.Unsolved)
		}
		o.Trials = cmp.Or(t.Trials, run.Cases[t.First].Trials)
		if summarise(run, t.First, o); t.Failure != nil {
			t.Failure.fill(run, t.First)
		}
	}
}
