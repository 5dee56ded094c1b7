package play

import (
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
	// Cases is empty where an optional cell could not be played.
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
	return tallies, p.Runner.Run(ctx, seq.Map(cells, cell.job), func(i int, o sim.Outcome) { tallies[i] = cells[i].tally(o) })
}

func (c cell) tally(o sim.Outcome) Tally {
	o = c.align(o)
	t := Tally{Place: c.place, Engine: o.Engine, Untabled: o.Untabled}
	for i, tallies := range o.Tallies {
		t.Cases = append(t.Cases, caseTally{tallies, o.Exact[i], o.Decisions[i], o.Unsolved[i]})
	}
	return t
}

// Merge adds another share of the same cell, and takes over its memory.
func (t *Tally) Merge(other Tally) {
	if len(other.Cases) == 0 {
		t.Cases = nil
	}
	for i := range t.Cases {
		t.Cases[i].Merge(other.Cases[i].Tallies)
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
		summarise(run, t.First, run.Cases[t.First].Trials, o)
	}
}
