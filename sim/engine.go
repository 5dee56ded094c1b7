package sim

import "github.com/spellcurve/spellcurve/rules"

// An Engine is a way to play trials. Every engine gives the same odds, but each
// makes different use of the random streams.
type Engine string

// The engines. Careers and paired variants are always rolled die by die.
const (
	Auto   Engine = "auto"   // tables where they pay, otherwise dice
	Dice   Engine = "dice"   // every die is rolled
	Tables Engine = "tables" // tables wherever they can be built
)

// wantsTables looks at the whole request, never at a worker's or shard's share.
func (e Engine) wantsTables(trials int64) bool {
	const worthTables = 2000
	return e == Tables || e != Dice && trials >= worthTables
}

// tabulate returns the tables for so many trials, or nil where they would take
// more work than those trials pay for.
func (e Engine) tabulate(g *graph, trials int64) *tables {
	const mostWork = 40_000_000
	// A unit of work costs less than a step by dice, so tables that turn out
	// useless add only a fraction to the run.
	g.budget = rules.Budget(min(trials*max(1, g.usualSteps()/2), mostWork))
	if e == Tables {
		g.budget = mostWork
	}
	// More trials pay for larger tables, and for following rarer states.
	size := int(min(max(trials/1000, min(trials/50, 1<<10), 1<<7), 1<<14))
	floor := min(max(20/float64(trials), 1e-7), 1e-3)
	t := newTables(g, size, floor, trials)
	if t != nil && e != Tables && t.rolled > 0.9 {
		return nil
	}
	return t
}

// usualSteps estimates the length of a trial, on dice that no seed changes.
func (g *graph) usualSteps() int64 {
	const pilots, mostSteps = 8, 8000
	var (
		dice  stream
		steps int64
	)
	for range pilots {
		for state, done := g.trial.Start(), false; !done && steps < mostSteps; steps++ {
			g.tally.Reset()
			state, done = g.trial.Step(&dice, state, g.tally)
		}
	}
	return steps / pilots
}
