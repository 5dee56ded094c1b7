package learn

import (
	"math"

	"github.com/spellcurve/spellcurve/rules"
)

// An explorer makes a learner try more than what seems best, and less so as practice goes on.
//
// Single slips seldom find a plan that pays only if it is kept to, such as saving up for later.
// So each trial also has a liking for some options, which stays the same. Some trials are swayed
// by it for a while. Others follow it blindly at first, which costs little and starts the
// practice from far afield.
type explorer struct {
	dice   Dice
	trials int
	length float32 // of a usual trial, in choices

	// These are of the trial in play.
	liking                   rules.Name
	choices, skipped, swayed int
}

// blind reports whether the trials are the first few, which only measure the rule.
func (e *explorer) blind() bool {
	const first = 100
	return e.trials < first && e.choices+e.trials*int(e.length) < 50*first
}

func (e *explorer) nextTrial(done float64) {
	e.trials++
	e.length += (float32(e.choices) - e.length) / float32(min(e.trials, 100))
	e.liking, e.choices, e.skipped, e.swayed = rules.Name(e.dice.Die(1<<30)), 0, 0, 0
	often := lastLiking + (firstLiking-lastLiking)*float32(1-done)
	if uniform(e.dice) < often {
		e.skipped = e.dice.Die(int(blindLength*e.length) + 2)
	}
	if uniform(e.dice) < often {
		e.swayed = e.skipped + e.dice.Die(int(swayLength*e.length)+2)
	}
}

// likingFor returns a number from 0 to 1. An option that ends the trial has nothing to teach.
func (e *explorer) likingFor(o *Option) float32 {
	if o.Ends {
		return 0
	}
	return float32(e.liking.With(uint64(o.Identity))>>40) / (1 << 24)
}

// skip counts a choice, and makes it if the trial is still following its liking blindly.
func (e *explorer) skip(q *Question) (option int, skips bool) {
	if e.choices++; e.choices > e.skipped {
		return 0, false
	}
	highest := float32(0)
	for i := range q.options {
		o := &q.options[i]
		if liking := e.likingFor(o) + blindNoise*uniform(e.dice); liking > highest && !o.Ends {
			option, highest = i, liking
		}
	}
	return option, true
}

// explore returns the best option after some noise, whose size is given, or now and then any.
func (e *explorer) explore(q *Question, worths []float64, scale float32, done float64) (option int) {
	left := float32(1 - done)
	if e.blind() || uniform(e.dice) < (lastSlips+(firstSlips-lastSlips)*left)/(e.length+2) {
		if option = e.dice.Die(q.Len()) - 1; !q.options[option].Ends || e.blind() || e.choices > 4*int(e.length) {
			return option
		}
	}
	highest := math.Inf(-1)
	for i, worth := range worths {
		if q.Opponent {
			worth = -worth
		}
		u := uniform(e.dice)
		noise := (lastNoise + (firstNoise-lastNoise)*left*left) * u * u * u
		if e.choices <= e.swayed {
			noise += sway * e.likingFor(&q.options[i])
		}
		if worth += float64(scale * noise); worth > highest {
			option, highest = i, worth
		}
	}
	return option
}
