package best

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// A sizer guesses how many situations a game has while they are being listed, from two
// samples of them, so that one with far too many is given up early.
type sizer struct {
	*lister
	samples [2]map[key]bool
	next    int // the count at which to judge again
	done    float64
}

// judge returns the part of the listing that seems to be done.
func (s *sizer) judge() float64 {
	const small = 30_000
	if s.count < max(small, s.next) {
		return s.done
	}
	if s.next == 0 {
		s.samples = [2]map[key]bool{s.sample(), s.sample()}
	}
	s.next = s.count + s.count/8
	var unlisted [2]float64
	both := 0.0
	for i, sample := range s.samples {
		for k := range sample {
			if s.index.find(k) == unknown {
				if unlisted[i]++; i == 0 && s.samples[1][k] {
					both++
				}
			}
		}
	}
	s.done = 1 - (unlisted[0]+unlisted[1])/float64(1+len(s.samples[0])+len(s.samples[1]))
	// The overlap of the samples tells how many are left (Lincoln and Petersen). That guess
	// is low, since the likeliest situations are drawn most. The share that has been listed
	// gives a fairer one, unless the samples are mostly of some few that come late.
	const unsure = 10 // overlaps that chance may have kept out
	left, limit := unlisted[0]*unlisted[1]/(both+unsure), float64(s.limits.Situations)
	if left > limit || s.limits.Hasty && left > float64(s.count)/4 && float64(s.count) > limit*s.done {
		s.tooMany()
	}
	return s.done
}

// A guesser chooses at random.
type guesser struct {
	Dice
	rules.Meter
	without rules.Without
	allowed []int
}

func (g *guesser) Choose(c *rules.Choice) int {
	g.allowed = g.without.Allowed(g.allowed[:0], c, nil)
	return g.allowed[g.Die(len(g.allowed))-1]
}

// sample plays some trials side by side, at random. One that ends is replaced by a copy
// of another, so that the later situations are met too.
func (s *sizer) sample() map[key]bool {
	const trials, mostSteps, mostWork = 160, 160, 2_000_000
	var (
		trial, tally = s.steppers[0].trial, s.steppers[0].tally
		g            = &guesser{Dice: s.crew.Dice, without: s.game.Without}
		met          = map[key]bool{}
		going, next  = []rules.State{trial.Start()}, []rules.State(nil)
	)
	_ = fault.Catch(func() { // listing reports a fault, if it gets that far
		for step := 0; step < mostSteps && len(going) > 0 && g.Work < mostWork; step++ {
			for i := range trials {
				tally.Reset()
				if state, done := trial.Step(g, going[i%len(going)], tally); !done {
					met[stateKey(state)], next = true, append(next, state)
				}
			}
			going, next = next, going[:0]
		}
	})
	return met
}
