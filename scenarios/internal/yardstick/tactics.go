package yardstick

import (
	"sync"
	"sync/atomic"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/learn"
	"github.com/spellcurve/spellcurve/scenarios/internal/planner"
	"github.com/spellcurve/spellcurve/sim"
)

// tactics say how each stage of a career is played. They are settled before it is.
type tactics struct {
	play rules.Play // at the first stage
	// goodFrom is the first stage under good play, or past the last.
	goodFrom int
	// learned has the tactics for each stage. Those from goodFrom on share theirs. An earlier one
	// learns its own if it ever meets a kit that is past the planner's limits, and is then marked.
	learned []func() ([sim.Learners]*learn.Tactics, error)
	marked  []atomic.Bool
}

// Settle learns the stages that are under good play.
func (c *Career) Settle(coach *sim.Coach, goodFrom int) bool {
	switch {
	case c.play.Policy == rules.Good:
		c.goodFrom = 1
	case c.play.Policy == rules.Auto && goodFrom > 0:
		c.goodFrom = goodFrom
	}
	teach := func(from, to int) func() ([sim.Learners]*learn.Tactics, error) {
		return sync.OnceValues(func() (tactics [sim.Learners]*learn.Tactics, err error) {
			err = fault.Catch(func() { tactics = coach.Teach(func(l sim.Lesson) *learn.Tactics { return c.practise(l, from, to) }) })
			return tactics, err
		})
	}
	shared := teach(c.goodFrom, c.stages)
	c.learned = nil
	for stage := 1; stage <= c.stages; stage++ {
		if stage < c.goodFrom {
			c.learned = append(c.learned, teach(stage, stage))
		} else {
			c.learned = append(c.learned, shared)
		}
	}
	if c.goodFrom > c.stages {
		return false
	}
	if _, err := shared(); err != nil {
		fault.Raise(err)
	}
	return true
}

// Played returns the kind of play at each stage.
func (c *Career) Played() []rules.Policy {
	played := make([]rules.Policy, c.stages)
	for i := range played {
		switch {
		case c.play.Policy == rules.Biggest:
			played[i] = rules.Biggest
		case i+1 >= c.goodFrom || c.marked[i].Load():
			played[i] = rules.Good
		default:
			played[i] = rules.Best
		}
	}
	return played
}

// practise plays careers until a learner has learned the days of some stages.
func (c *Career) practise(lesson sim.Lesson, from, to int) *learn.Tactics {
	const stageWork = 200 // apart from its choices
	const share = 0.55    // of the practice, since the trials of a career take longer than an experiment's
	p, err := c.newPlayerFor(guessing)
	if err != nil {
		fault.Raise(err)
	}
	learner, values := learn.NewLearner(lesson.Luck, share*c.play.Practice), make([]rules.Value, len(c.metrics))
	for learner.Done() < 1 {
		p.beginCareer(lesson.Trials.Next())
		for i := range to {
			p.enter(i)
			p.mind.Learner = nil
			if p.number < from || p.skipped {
				p.advance()
				p.passStage(values)
			} else {
				p.mind.Learner = learner
				p.playCounted(values)
			}
			learner.Spend(stageWork)
		}
		lesson.Report(learner.Done())
	}
	p.releaseMemory()
	return learner.Tactics()
}

// rehearse plays a plan's day some more times for a learner, since that is quicker than to
// sketch another caster's.
func (p *player) rehearse(plan *planner.Plan, later int) {
	const times = 3
	var day planner.Day
	for n := range times {
		day.Begin(plan)
		p.rollDay(&day, later+(n+1)*p.days*furtherDay)
	}
}

// A purpose is what a player's careers are for.
type purpose int

const (
	playing  purpose = iota // trials that count
	piloting                // to see what planning takes, which may be refused
	guessing                // with every day on the adviser's guesses, unless it is being learned
)

// enter makes a stage the one in play.
func (p *player) enter(index int) {
	p.stage, p.plan = &p.stages[index], nil
	if p.mind.Level = p.number; p.purpose == playing && p.planner.Adviser != nil && !p.skipped {
		p.recall()
	}
}

// recall has the trial's learner answer the questions of the stage in play.
func (p *player) recall() {
	tactics, err := p.career.learned[p.number-1]()
	if err != nil {
		fault.Raise(err)
	}
	own := tactics[sim.LearnerOf(p.streams.Trial())]
	if p.players[own] == nil {
		p.players[own] = &learn.Player{Tactics: own}
	}
	p.mind.Player = p.players[own]
}

// planDay returns the plan for the kit last prepared. Under auto, one that is past the
// planner's limits is played well, as is the rest of its stage.
func (p *player) planDay() (plan *planner.Plan) {
	if p.purpose != playing || p.career.play.Policy != rules.Auto || p.planner.Adviser != nil {
		return p.planner.Plan(p.nextKey, p.caster.Kit)
	}
	if !p.refused[string(p.nextKey)] {
		err := fault.Catch(func() { plan = p.planner.Plan(p.nextKey, p.caster.Kit) })
		if err == nil {
			return plan
		} else if !planner.IsTooLarge(err) || p.career.learned == nil {
			fault.Raise(err)
		}
		if p.refused == nil {
			p.refused = map[string]bool{}
		}
		p.refused[string(p.nextKey)] = true
		*p.planner = *planner.New(p.planner.Config)
	}
	advised := *p.stage
	advised.planner = p.advised(p.planner.Config)
	p.stage = &advised
	p.career.marked[p.number-1].Store(true)
	p.recall()
	return p.planDay()
}
