// Package sim plays seeded trials in parallel and sums them up.
//
// It gets three things from one text of a rule: trials rolled die by die, exact
// odds, and look-up tables that play a trial in a draw or a few. It knows no
// system by name. Results depend on the inputs, the seed and the engine, and
// never on the number of workers or the order in which they finish.
package sim

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// A Roller is the dice of one trial.
type Roller interface {
	rules.Roller
	// Die rolls from 1 to sides.
	Die(sides int) int
	// Seek moves to the trial's stream for one purpose, such as the third round
	// of a stage's day. Two variants of a rule then meet the same dice there,
	// however many each rolled before. Each argument is below 1<<20.
	Seek(stage, purpose, n int)
	// Trial returns the number of the trial, counted from 0.
	Trial() int64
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

type markCount struct {
	Mark
	N int64 `json:"n"`
}

// MarshalJSON writes the counts as a list, in order.
func (c Counts) MarshalJSON() ([]byte, error) {
	var list []markCount
	for mark, n := range c {
		list = append(list, markCount{mark, n})
	}
	slices.SortFunc(list, func(a, b markCount) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Stage, b.Stage), cmp.Compare(a.Label, b.Label))
	})
	return json.Marshal(list)
}

// UnmarshalJSON reads what [Counts.MarshalJSON] wrote.
func (c *Counts) UnmarshalJSON(data []byte) error {
	var list []markCount
	err := json.Unmarshal(data, &list)
	*c = Counts{}
	for _, each := range list {
		(*c)[each.Mark] = each.N
	}
	return err
}
