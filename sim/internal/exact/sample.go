package exact

import (
	"math"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/internal/stream"
)

// A Sample is what some trials, on dice that no seed changes, say of a trial.
type Sample struct {
	Steps int64        // of a usual trial
	Work  rules.Budget // that a usual trial's rule spends, apart from its rolls
	// Unseen is the share of steps that lead to a state which the sample missed
	// (Good and Turing's estimate).
	Unseen float64
	// States is a low estimate of how many there are (Chao, 1984).
	States float64
	// Fewest is lower still, to allow for the luck of the sample.
	Fewest float64
}

// Sample plays so many trials, or fewer if they are long.
func (g *Graph) Sample(trials int64) Sample {
	var (
		dice struct {
			stream.Roller
			rules.Meter
		}
		steps, played int64
		visits        = map[rules.State]int{}
	)
	for mostSteps := min(1000*trials, 100_000); played < trials && steps < mostSteps && !g.stopped(); played++ {
		for state, done := g.Trial.Start(), false; !done && steps < mostSteps; steps++ {
			g.Tally.Reset()
			state, done = g.Trial.Step(&dice, state, g.Tally)
			visits[state]++
		}
	}
	var once, twice float64
	for _, n := range visits {
		switch n {
		case 1:
			once++
		case 2:
			twice++
		}
	}
	return Sample{
		Steps: steps / max(1, played), Work: dice.Work / rules.Budget(max(1, played)),
		Unseen: once / float64(max(1, steps)), States: float64(len(visits)) + once*(once-1)/(2*(twice+1)),
		Fewest: once * once / (2 * (twice + 4*math.Sqrt(twice) + 10)),
	}
}

// MeansIfFew is [Graph.Means], but gives up early on a trial whose samples show more
// states than a graph can hold.
func (g *Graph) MeansIfFew() (m Means) {
	const firstWork, mostSteps = 1_000_000, 30_000
	if whole := g.Budget; whole > 4*firstWork {
		if g.Budget = firstWork; Affordable(func() { m = g.Means() }) {
			return m
		}
		for trials, s := int64(20), (Sample{Steps: 1, Unseen: 1}); s.Unseen > 0.1 && trials*s.Steps < 2*mostSteps; trials *= 4 {
			if s = g.Sample(trials); s.Fewest > MaxNodes {
				fault.Raise(rules.ErrTooLarge)
			}
		}
		g.Budget = whole
	}
	return g.Means()
}
