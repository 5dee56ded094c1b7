package yardstick

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/scenarios/internal/planner"
	"github.com/spellcurve/spellcurve/sim"
)

// These are in the planner's steps, of which there are some 250 million in a second.
const (
	// pilotWork is the most that is spent on trying it before some stages are given up.
	pilotWork = 6e8
	// wholeWork is the most that it may take for all the careers, and is one or two times what
	// good play would. Learning costs the same however few stages need it, so once any do, the
	// others may take only partWork.
	wholeWork, partWork = 1.5e10, 1e9
)

// A pilot plans some careers on fixed dice, to see what many would take.
type pilot struct {
	*player
	dice   *sim.Pile
	values []rules.Value
	// work holds what each stage has taken, up to the last that is not given up.
	work    []float64
	careers int
}

func (c *Career) newPilot() (*pilot, error) {
	p, err := c.newPlayerFor(piloting)
	return &pilot{player: p, dice: sim.FixedDice(), values: make([]rules.Value, len(c.metrics)), work: make([]float64, c.stages)}, err
}

// try plays one more career. It gives up the stages from the one at which the work of all so far
// would pass some limit, and returns any other fault.
func (p *pilot) try(limit float64) error {
	p.careers++
	return fault.Catch(func() {
		p.beginCareer(p.dice.Next())
		for i := range p.work {
			p.enter(i)
			before := p.planner.Work
			limit -= p.work[i]
			p.planner.MostWork = before + max(1, int(limit))
			err := fault.Catch(func() { p.playStage(p.values) })
			if planner.IsTooLarge(err) || err == nil && limit < 0 {
				p.work = p.work[:i]
				return
			} else if err != nil {
				fault.Raise(err)
			}
			p.work[i] += float64(p.planner.Work - before)
			limit -= float64(p.planner.Work - before)
		}
	})
}

// within returns how many stages would take no more than some work for so many
// careers. It takes each one's work to go on growing as it has since a quarter of the careers
// so far. That errs on the high side, since ever more kits have been met before.
func (p *pilot) within(most float64, careers int64, earlier []float64) (stages int) {
	for i, work := range p.work {
		if work > 0 {
			power := min(1, math.Log(work/earlier[i])/math.Log(4))
			most -= work * math.Pow(max(1, float64(careers)/float64(p.careers)), power)
		}
		if most < 0 {
			return i
		}
	}
	return len(p.work)
}

// TooLarge returns the first stage that auto would not plan exactly, or 0.
func (c *Career) TooLarge(coach *sim.Coach) int {
	const fewest, most = 16, 256 // careers
	if c.play.Policy != rules.Auto || c.quick {
		return 0
	}
	p, err := c.newPilot()
	if err != nil {
		fault.Raise(err)
	}
	var earlier []float64
	patience := c.play.Patience()
	for next := fewest / 4; ; next *= 4 {
		for p.careers < next {
			coach.Poll()
			limit := pilotWork * patience
			if p.careers > 0 && len(p.work) == c.stages {
				limit *= 2
			} else if p.careers > 0 {
				limit /= 3
			}
			if p.try(limit) != nil {
				return 0 // the trials report it, if they meet it
			}
		}
		if next >= fewest {
			if p.within(wholeWork*patience, coach.Trials, earlier) == c.stages {
				return 0
			}
			// More careers give a lower estimate, if they can be had cheaply.
			if len(p.work) < c.stages || next == most || floats.Sum(p.work) > pilotWork*patience/2 {
				return p.within(partWork*patience, coach.Trials, earlier) + 1
			}
		}
		earlier = append(earlier[:0], p.work...)
	}
}

// Costly reports whether the first few careers take more than so many steps to plan, or
// cannot be planned. It stops as soon as it knows.
func (c *Career) Costly(steps int) bool {
	const careers = 4
	p, err := c.newPilot()
	for err == nil && c.play.Policy != rules.Good && len(p.work) == c.stages {
		if p.careers == careers {
			return false
		}
		err = p.try(float64(steps))
	}
	return true
}
