package learn

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
)

// A Witness passes on the rolls of another Roller, and tells a learner how far above or below
// its mean each fell.
type Witness struct {
	rules.Roller
	Learner *Learner

	known  map[roll]rollOdds
	course *course // if it is kept
}

// A roll is of some dice, for their value or to see if that is at most a target.
type roll struct {
	dice   *dice.Dice
	target int
}

const forValue = math.MinInt

type rollOdds struct {
	name          rules.Name // the same for rolls that are alike
	mean, inverse float64    // of the standard deviation; 0 if nothing is to be told
}

func (w *Witness) tell(r roll, outcome float64) {
	const mostKnown = 10_000
	odds, known := w.known[r]
	if !known {
		if w.known == nil || len(w.known) == mostKnown {
			w.known = map[roll]rollOdds{}
		}
		odds = oddsOf(r)
		w.known[r] = odds
	}
	if odds.inverse > 0 {
		w.Learner.noteLuck(odds.name, float32((outcome-odds.mean)*odds.inverse))
	}
}

func oddsOf(r roll) (own rollOdds) {
	const mostDice = 100 // whose odds are quickly had
	if r.dice.Count() > mostDice {
		return own
	}
	odds, err := r.dice.Odds()
	if err != nil {
		return own
	}
	var variance float64
	if r.target == forValue {
		values := make([]float64, len(odds.Values))
		for i, value := range odds.Values {
			values[i] = float64(value)
		}
		own.mean, variance = stat.PopMeanVariance(values, odds.Chances)
	} else {
		own.mean = odds.AtMost(r.target)
		variance = own.mean * (1 - own.mean)
	}
	if variance > 0.005 {
		own.name, own.inverse = rules.Name(r.target).Then(r.dice.String()), 1/math.Sqrt(variance)
	}
	return own
}

func (w *Witness) tellCheck(d *dice.Dice, most int, within bool) {
	if within {
		w.tell(roll{d, most}, 1)
	} else {
		w.tell(roll{d, most}, 0)
	}
}

// Roll returns the value of d.
func (w *Witness) Roll(what string, d *dice.Dice) int {
	value := w.course.answer(func() int { return w.Roller.Roll(what, d) })
	w.tell(roll{d, forValue}, float64(value))
	return value
}

// AtLeast reports whether d reaches target.
func (w *Witness) AtLeast(what string, d *dice.Dice, target int) bool {
	passed := w.course.check(func() bool { return w.Roller.AtLeast(what, d, target) })
	w.tellCheck(d, target-1, !passed)
	return passed
}

// AtMost reports whether d is no higher than target.
func (w *Witness) AtMost(what string, d *dice.Dice, target int) bool {
	passed := w.course.check(func() bool { return w.Roller.AtMost(what, d, target) })
	w.tellCheck(d, target, passed)
	return passed
}

// Pick returns the band that d falls in.
func (w *Witness) Pick(what string, d *dice.Dice, bands []rules.Band) int {
	band := w.course.answer(func() int { return w.Roller.Pick(what, d, bands) })
	for i := range min(len(bands)-1, 4) {
		w.tellCheck(d, bands[i].Top, band <= i)
	}
	return band
}

// Spend counts the work of the rule itself as practice, so that a slow rule takes no longer.
func (w *Witness) Spend(work int) { w.Learner.Spend(work) }
