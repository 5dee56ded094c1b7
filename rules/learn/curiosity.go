package learn

import (
	"math"

	"github.com/spellcurve/spellcurve/rules"
)

// A curiosity stands in for an aim that nearly every trial meets alike, as where success takes a
// long run of right choices. It rewards reaching what has seldom been met, until the aim has
// varied often enough to be learned from.
type curiosity struct {
	usual, unit float64 // the first trial's total, and how far another has been from it
	trials      int
	unusual     int
	weight      float64
	met         []uint16 // how often, by the hash of a note or of a whole situation
}

// end takes in a trial's total.
func (c *curiosity) end(total, done float64) {
	const patience, few, enough, latest = 300, 3, 1000, 0.8
	if c.trials++; c.trials == 1 {
		c.usual, c.unit = total, 1
	} else if total != c.usual {
		c.unusual, c.unit = c.unusual+1, math.Abs(total-c.usual)
	}
	if c.trials == patience && c.unusual < few {
		c.met = make([]uint16, 1<<20)
	}
	if c.met != nil {
		c.weight = c.unit * max(0, min(1-float64(c.unusual)/enough, 4*(latest-done)))
	}
}

// reward returns what taking an option adds for the player, if its situation or one of its notes is rare.
func (c *curiosity) reward(q *Question, option int) float64 {
	const share = 0.02 // of the aim, for something never met
	if c.weight == 0 || q.options[option].Ends {
		return 0
	}
	var (
		rarest float64
		whole  rules.Name // whatever the order, since what the options share varies
	)
	for _, notes := range [][]rules.Note{q.Facts.List, q.notesOf(option)} {
		for i := range notes {
			hash := hashNotes(0, notes[i:i+1])
			rarest, whole = max(rarest, c.meet(hash)), whole+hash
		}
	}
	reward := c.weight * share * (20*rarest + c.meet(whole.With(0)))
	if q.Opponent {
		return -reward
	}
	return reward
}

// meet counts something, and returns how new it is, from 0 to 1.
func (c *curiosity) meet(hash rules.Name) float64 {
	count := &c.met[hash>>44]
	*count = min(*count, math.MaxUint16-1) + 1
	return 1 / math.Sqrt(float64(*count))
}
