package best

import (
	"math"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// A ChoiceStepper is a trial that can take its steps up to the next choice as one.
type ChoiceStepper interface {
	StepToChoice(r rules.Roller, s rules.State, t *rules.Tally) (next rules.State, done bool)
}

// Trial returns the game with its choices made, for one goroutine. It may raise a fault.
func (s *Solution) Trial() rules.Trial {
	t := &trial{Trial: s.game.New(), Solution: s}
	t.listening.Hear = func(answer int) { t.at = t.at.then(answer) }
	t.listening.trial, t.plain.trial = t, t
	return t
}

type trial struct {
	rules.Trial
	*Solution
	watch func(o rules.Observer, c *rules.Choice, option int)

	at        key     // of the point that the step in play has reached
	before    float64 // the aim's tally as it began
	allowed   []int
	listening listeningChooser
	plain     plainChooser
}

// A listeningChooser follows the rolls of a step, since a choice may come after them.
type listeningChooser struct {
	solve.Listener
	trial *trial
}

func (l *listeningChooser) Choose(c *rules.Choice) int { return l.trial.choose(l.Roller, c) }

// A plainChooser makes a choice that begins its step.
type plainChooser struct {
	rules.Roller
	trial *trial
}

func (p *plainChooser) Choose(c *rules.Choice) int { return p.trial.choose(p.Roller, c) }

// choose returns the best option. On a tail too unlikely to have been listed, it is the first.
func (t *trial) choose(r rules.Roller, c *rules.Choice) int {
	node, taken := t.index.find(t.at), 0
	if node != unknown {
		taken = int(t.options[node])
	}
	option := taken
	if t.midStep {
		t.at = t.at.then(taken)
	}
	if len(t.game.Without) > 0 {
		t.allowed = t.game.Without.Allowed(t.allowed[:0], c, nil)
		option = t.allowed[taken]
	}
	if t.watch != nil {
		t.watch(rules.ObserverOf(t.Trial), c, option)
	}
	if r.Telling() {
		verdict := solve.Verdict{Option: option, Worths: t.worths(node, c)}
		if c.Opponent {
			verdict.Aim = t.game.AimOf(true)
		}
		verdict.Tell(r, c)
	}
	return option
}

// worths returns the mean of the aim after each option of a choice.
func (t *trial) worths(node int32, c *rules.Choice) (worths []float64) {
	if node == unknown {
		return nil
	}
	for range c.Options {
		worths = append(worths, math.NaN())
	}
	r, v := t.row(node), valuer{values: t.values}
	for edge, option := range t.shapeOf(node).menu.allowed {
		if worth := v.worth(&r, edge); math.Abs(worth) < endless {
			worths[option] = t.before + t.sign*worth
		}
	}
	return worths
}

func (t *trial) Step(r rules.Roller, s rules.State, tally *rules.Tally) (rules.State, bool) {
	t.at, t.before, t.listening.Roller = stateKey(s), tally.Values[t.aim].Float(), r
	return t.Trial.Step(&t.listening, s, tally)
}

func (t *trial) Finish(r rules.Roller, last rules.State, tally *rules.Tally) {
	t.listening.Roller = r
	t.Trial.Finish(&t.listening, last, tally)
}

func (t *trial) Play(r rules.Roller, s rules.State, tally *rules.Tally) {
	steps := rules.Steps[rules.State]{Step: t.Step}
	if stepper, ok := t.Trial.(ChoiceStepper); ok && !t.midStep && !r.Telling() {
		t.plain.Roller = r
		steps.Step = func(_ rules.Roller, s rules.State, tally *rules.Tally) (rules.State, bool) {
			t.at = stateKey(s)
			return stepper.StepToChoice(&t.plain, s, tally)
		}
	}
	t.Finish(r, steps.Walk(r, s, tally), tally)
}

// Watched is [Solution.Trial] for a trial that tells of each choice as it is made.
func (s *Solution) Watched(watch func(o rules.Observer, c *rules.Choice, option int)) rules.Trial {
	t := s.Trial().(*trial)
	t.watch = watch
	return t
}

// Walk plays a trial into an empty tally without its rule: at each roll, one draw picks an
// outcome with the chance that the dice would give it.
func (s *Solution) Walk(d Dice, tally *rules.Tally) {
	const sides = 1 << 53
	for at, steps := int32(0), 0; at != ended; steps++ {
		if steps == 100*rules.MaxSteps {
			rules.NeverEnds()
		}
		sh := s.shapeOf(at)
		edge, end := s.taken(at, sh)
		if end-edge > 1 {
			for left := float64(d.Die(sides)) / sides; edge < end-1; edge++ {
				if left -= sh.chances[edge]; left <= 0 {
					break
				}
			}
		}
		if g := sh.gains[edge]; g != nil {
			g.addTo(tally)
		}
		at = s.next(at)[edge]
	}
}

func (g *gain) addTo(tally *rules.Tally) {
	for metric, value := range g.values {
		if value == rules.NoValue {
			tally.Omit(metric)
		} else {
			tally.Values[metric] = tally.Values[metric].Plus(value)
		}
	}
	tally.Label = g.label
}
