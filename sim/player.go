// Package sim plays seeded trials in parallel and sums them up.
//
// It gets three things from one text of a rule: trials rolled die by die, exact
// odds, and look-up tables that play a trial in a draw or a few. It knows no
// system by name. Results depend on the inputs, the seed and the engine, and
// never on the number of workers or the order in which they finish.
package sim

import "github.com/spellcurve/spellcurve/rules"

// A Roller is the dice of one trial.
type Roller interface {
	rules.Roller
	// Seek moves to the trial's stream for one purpose, such as the third round
	// of a stage's day. Two variants of a rule then meet the same dice there,
	// however many each rolled before. Each argument is below 1<<20.
	Seek(stage, purpose, n int)
}

// A Player plays whole trials die by die, for one worker.
type Player interface {
	// Play plays one trial into an empty tally.
	Play(r Roller, t *rules.Tally)
	// Drain adds what the player has counted besides the metrics to counts,
	// and forgets it.
	Drain(counts Counts)
}

// A Mark names something that trials count besides their metrics.
type Mark struct {
	Kind  string `json:"kind"`
	Stage int    `json:"stage,omitempty"`
	Label string `json:"label"`
}

// Counts holds how often each mark came up.
type Counts map[Mark]int64
