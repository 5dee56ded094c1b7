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
	// costsToLinger says that one of the first trials went round and round at a loss.
	costsToLinger bool

	// These are of the trial in play.
	liking                   rules.Name
	choices, skipped, swayed int
	wandered                 int            // up to this choice, at random
	taken                    [1 << 10]taken // by the hash of the notes
}

// taken is how often an option has been taken in one trial, with no more gained than the time before.
type taken struct {
	notes        rules.Name
	trial, times int
	gained       float64
}

// blind reports whether the trials are the first few, which only measure the rule.
func (e *explorer) blind() bool {
	const first = 100
	return e.trials < first && e.choices+e.trials*int(e.length) < 50*first
}

func (e *explorer) nextTrial(done float64) {
	e.trials++
	e.length += (float32(e.choices) - e.length) / float32(min(e.trials, 100))
	e.liking, e.choices, e.skipped, e.swayed, e.wandered = rules.Name(e.dice.Die(1<<30)), 0, 0, 0, 0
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

// explore returns the option to try. A trial that goes round and round takes any for a while,
// since tactics that are half learned may never end it.
func (e *explorer) explore(q *Question, worths []float64, scale float32, done float64) int {
	option := e.nearBest(q, worths, scale, done)
	if e.goesRound(q, option) && e.choices > 3*e.wandered/2 {
		e.wandered = 2 * e.choices
	}
	if e.choices < e.wandered {
		return e.dice.Die(q.Len()) - 1
	}
	return option
}

// nearBest returns the best option after some noise, whose size is given, or now and then any.
func (e *explorer) nearBest(q *Question, worths []float64, scale float32, done float64) (option int) {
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

// goesRound counts an option, and reports whether the trial keeps coming back to it for nothing.
func (e *explorer) goesRound(q *Question, option int) bool {
	const patience = 3
	notes := hashNotes(hashNotes(0, q.Facts.List), q.notesOf(option))
	t, gained := &e.taken[int(notes>>40)%len(e.taken)], q.options[option].Gained
	if t.notes != notes || t.trial != e.trials || gained != t.gained && gained > t.gained != q.Opponent {
		*t = taken{notes: notes, trial: e.trials}
	}
	e.costsToLinger = e.costsToLinger || e.blind() && t.times >= patience && gained < t.gained
	t.times, t.gained = t.times+1, gained
	return t.times > patience
}
