// Package adviser gives good play to the days that are too large to plan. It puts each
// moment of a day to package learn as a question, with a guess from a simpler day in which
// every cast is as it is at dawn. Only what the guess misses has to be learned.
package adviser

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/learn"
	"github.com/spellcurve/spellcurve/scenarios/internal/planner"
	"github.com/spellcurve/spellcurve/sim"
)

// A Mind answers the questions of one goroutine's days. With neither a Learner nor a Player,
// it takes the guess.
type Mind struct {
	Learner *learn.Learner
	Player  *learn.Player
	// Level is the caster's.
	Level int

	question  learn.Question
	chooser   chooser
	witness   learn.Witness
	offered   []offer
	shortlist []*offer
	guesses   int // today
	allowed   []int
}

func (m *Mind) answer() int {
	switch {
	case m.Learner != nil:
		return m.Learner.Choose(&m.question)
	case m.Player != nil:
		return m.Player.Choose(&m.question)
	}
	const patience = 5000
	if m.guesses++; m.guesses > patience { // the first of some equal options may be to wait for ever
		return m.guesses % m.question.Len()
	}
	return m.question.BestGuess()
}

// EndDay follows a day that was played on advice.
func (m *Mind) EndDay(d *planner.Day) {
	m.guesses = 0
	if a, advised := d.Plan().Advice.(*advice); advised && m.Learner != nil {
		m.Learner.End(a.gained(d))
	} else if m.Player != nil {
		m.Player.Begin()
	}
}

// An Adviser is a [planner.Adviser] for the days of one schedule.
type Adviser struct {
	*Mind
	schedule    *planner.Schedule
	tallyPrices []float64
	label       func(number int) string
	loadouts    loadouts
	passing     advice // for a plan that is not kept
}

// New returns an adviser for a planner. Label gives the text of the planner's labels.
func New(m *Mind, c planner.Config, label func(number int) string) *Adviser {
	return &Adviser{Mind: m, schedule: c.Schedule, tallyPrices: c.Prices, label: label}
}

// Dice returns dice that are always the same.
func (*Adviser) Dice() rules.Roller { return sim.FixedDice().Next() }

// advice is that for one plan.
type advice struct {
	*Adviser
	guide
	names []rules.Name // of the pools
	// unit is the power of a usual cast. Worths are learned in it, so that what is learned at
	// one level serves at the next.
	unit  float64
	guess float64
}

// Advise returns the advice for a plan.
func (a *Adviser) Advise(plan *planner.Plan, casts []*planner.Appraisal, kept bool) (planner.Advice, int) {
	own := &a.passing
	if kept {
		own = new(advice)
	}
	own.Adviser, own.names = a, own.names[:0]
	own.plan(a.schedule, plan.Pools, casts)
	starts := make([]int, len(plan.Pools))
	for i, pool := range plan.Pools {
		starts[i], own.names = pool.Start, append(own.names, poolNames.Then(a.label(pool.Label)))
	}
	own.guess = own.restOfDay(0, starts)
	biggest := 0.0
	for _, c := range own.casts {
		biggest = max(biggest, c.Lands)
	}
	if own.unit = max(own.guess/float64(max(1, a.schedule.Len())), biggest/4); own.unit == 0 {
		own.unit = 1
	}
	return own, 400 + own.bytes()
}

func (a *advice) Guess() float64 { return a.guess }

// gained returns what a day has gained so far, less prices, in units.
func (a *advice) gained(d *planner.Day) float64 {
	gained := d.Gained
	for i, price := range a.tallyPrices {
		gained -= price * d.Tallies[i]
	}
	return gained / a.unit
}
