// Package play is the second stage of a job. It plays the runs of a resolved
// study, whole or a share at a time, and sums up each case.
package play

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A Player plays runs.
type Player struct {
	Runner sim.Runner
	Cache  *Cache // or nil
	Crew   *Crew  // or nil
}

// A cell is a cell of a run, with the results that it fills.
type cell struct {
	*resolve.Cell
	run   *resolve.Run
	place Place
	// trials are those of its next pass, or 0 once it is finished. A cell that is run
	// to a precision has several passes.
	trials int64
}

// A Place says which cases of some results a cell fills.
type Place struct {
	Run   int `json:"run"`
	First int `json:"first"` // of consecutive cases
}

// layOut returns results whose cases have no rows yet, and the cells that can
// fill them.
func layOut(runs []resolve.Run) (results []result.Run, cells []cell) {
	for i := range runs {
		run := &runs[i]
		r := result.Run{
			System: run.System.Name, Experiment: run.Experiment, About: run.About, Metrics: run.Columns, Price: run.Price,
			Set: run.Set.Settings(), Labels: run.Labels, Showcase: run.Showcase, Lever: run.Lever,
		}
		r.Sweep = seq.Map(run.Axes, func(a resolve.Axis) result.Axis {
			return result.Axis{Knob: a.Column(), Title: a.Title, Values: a.Values.Values(), Systems: a.Knob.Kind == rules.KindSystem}
		})
		for j := range run.Cells {
			c := &run.Cells[j]
			if !c.Invalid {
				cells = append(cells, cell{c, run, Place{i, len(r.Cases)}, firstPass(run)})
			}
			for _, each := range c.Cases {
				r.Cases = append(r.Cases, result.Case{
					Variant: each.Variant, At: c.At.Values(), Trials: run.Trials, Forbidden: each.Forbidden, Notes: each.Notes,
				})
			}
		}
		results = append(results, r)
	}
	return results, cells
}

func (c cell) casesIn(results []result.Run) []result.Case {
	return results[c.place.Run].Cases[c.place.First:][:len(c.Cases)]
}

// job returns the work of the cell's next pass.
func (c cell) job() sim.Job {
	var where string
	if len(c.At) > 0 {
		where = "at " + c.At.String()
	}
	return sim.Job{
		Name: c.run.Name(), Where: where, Trials: c.trials, Stages: c.Stages, Exact: c.run.ExactWork, Usual: c.run.Usual,
		Optional: c.run.Optional || c.run.Forgiving,
		Open: func() ([]sim.Subject, error) {
			return c.run.Subjects(seq.Map(c.Cases, func(c resolve.Case) rules.Settings { return c.Settings })...)
		},
	}
}

// align gives each case's outcome the run's columns, with nothing in those of a
// metric that the case lacks.
func (c cell) align(o sim.Outcome) sim.Outcome {
	for i, each := range c.Cases {
		if o.Fault == nil && !slices.Equal(each.Metrics, c.run.Columns) {
			stages := max(1, each.Stages)
			o.Select(i, sim.MatchColumns(slices.Repeat(c.run.Columns, stages), slices.Repeat(each.Metrics, stages)))
		}
	}
	return o
}

// Play plays the runs, and returns the results of each.
func (p Player) Play(ctx context.Context, runs []resolve.Run) ([]result.Run, error) {
	if p.suitsCrew(runs) {
		return p.playByCrew(ctx, runs)
	}
	results, cells := layOut(runs)
	cells = slices.DeleteFunc(cells, func(c cell) bool { return p.recall(c, c.casesIn(results)) })
	var (
		mu     sync.Mutex
		failed = failures{}
	)
	for len(cells) > 0 {
		err := p.Runner.Run(ctx, seq.Map(cells, cell.job), func(i int, o sim.Outcome) {
			c := &cells[i]
			if f := c.failure(o.Fault); f != nil {
				mu.Lock()
				defer mu.Unlock()
				failed[c.place], c.trials = f, 0
				f.fill(&results[c.place.Run], c.place.First)
				return
			}
			summarise(&results[c.place.Run], c.place.First, c.align(o))
			if c.trials = nextPass(c.run, c.casesIn(results)); c.trials == 0 {
				p.keep(*c, c.casesIn(results))
			}
		})
		if err = cmp.Or(err, failed.err(runs)); err != nil {
			return nil, err
		}
		cells = slices.DeleteFunc(cells, func(c cell) bool { return c.trials == 0 })
	}
	return results, nil
}
