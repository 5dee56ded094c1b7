package rules

import (
	"strconv"

	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// maxCasters is the most combinations of traits that a trial may roll.
const maxCasters = 20_000

// A Trait is a number that is rolled once for each caster, such as INT.
type Trait struct {
	Name string
	Dice *dice.Dice
}

// PerCaster returns a trial that rolls the traits and then plays the trial that
// setup returns for their values. Setup runs once for each combination, so the
// rule inside sees plain numbers.
func PerCaster(traits []Trait, setup func(values []int) Trial) Trial {
	p := &perCaster{traits: traits, setup: setup}
	fixed, combinations := []int{}, 1
	for _, trait := range traits {
		if value, ok := trait.Dice.Fixed(); ok {
			fixed = append(fixed, value)
		}
		low, high := trait.span()
		p.lowest, p.spans = append(p.lowest, low), append(p.spans, high-low+1)
		if combinations *= high - low + 1; combinations > maxCasters {
			fault.Raisef("the dice of %s make more than %d different casters, which is the limit", trait.Name, maxCasters)
		}
	}
	if len(fixed) == len(traits) {
		return setup(fixed)
	}
	p.casters = make([]caster, combinations)
	return p
}

// span returns the lowest and the highest value of the trait.
func (t Trait) span() (low, high int) {
	odds, err := t.Dice.Odds()
	if err != nil {
		fault.Raisef("%s: %w", t.Name, err)
	}
	return odds.Values[0], odds.Values[len(odds.Values)-1]
}

type perCaster struct {
	traits        []Trait
	setup         func(values []int) Trial
	lowest, spans []int
	casters       []caster // by the traits' values, as digits in the mixed radix of spans
	playing       int      // the caster in play
}

type caster struct {
	trial Trial
	start State
}

// casterState is the state of one caster's trial. Inner is nil until the
// traits are rolled.
type casterState struct {
	caster int
	inner  State
}

func (p *perCaster) roll(r Roller) int {
	index := 0
	for i, trait := range p.traits {
		// Only an exploding die, less than once in 1e15, passes its known span.
		index = index*p.spans[i] + min(max(r.Roll(trait.Name, trait.Dice)-p.lowest[i], 0), p.spans[i]-1)
	}
	return index
}

func (p *perCaster) values(index int) []int {
	values := make([]int, len(p.traits))
	for i := len(values) - 1; i >= 0; i-- {
		values[i] = p.lowest[i] + index%p.spans[i]
		index /= p.spans[i]
	}
	return values
}

func (p *perCaster) caster(index int) *caster {
	c := &p.casters[index]
	if c.trial == nil {
		c.trial = p.setup(p.values(index))
		c.start = c.trial.Start()
	}
	return c
}

func (p *perCaster) Start() State { return casterState{} }

func (p *perCaster) Step(r Roller, state State, t *Tally) (State, bool) {
	s := state.(casterState)
	if s.inner == nil {
		index := p.roll(r)
		return casterState{index, p.caster(index).start}, false
	}
	p.playing = s.caster
	next, done := p.caster(s.caster).trial.Step(r, s.inner, t)
	return casterState{s.caster, next}, done
}

// IsForbidden reports whether a trial has ended as a case that the rules do not allow.
func IsForbidden(state State) bool {
	if s, ok := state.(casterState); ok {
		state = s.inner
	}
	_, forbidden := state.(Forbidden)
	return forbidden
}

func (p *perCaster) Describe(state State) (facts []Fact) {
	s := state.(casterState)
	for i, value := range p.values(s.caster) {
		facts = append(facts, Fact{p.traits[i].Name, strconv.Itoa(value)})
	}
	return append(facts, Describe(p.caster(s.caster).trial, s.inner)...)
}

func (p *perCaster) Enough(state State, counter int) int {
	s := state.(casterState)
	return p.caster(s.caster).trial.Enough(s.inner, counter)
}

func (p *perCaster) Finish(r Roller, last State, t *Tally) {
	s := last.(casterState)
	p.caster(s.caster).trial.Finish(r, s.inner, t)
}

func (p *perCaster) Play(r Roller, state State, t *Tally) {
	s := state.(casterState)
	if s.inner == nil {
		s.caster = p.roll(r)
		s.inner = p.caster(s.caster).start
	}
	p.playing = s.caster
	p.caster(s.caster).trial.Play(r, s.inner, t)
}

// noteTraits notes those of the caster in play, and returns its trial.
func (p *perCaster) noteTraits(n *Notes) Observer {
	for i, value := range p.values(p.playing) {
		n.Number(n.Name(0, p.traits[i].Name), float64(value))
	}
	return ObserverOf(p.caster(p.playing).trial)
}

func (p *perCaster) Observe(n *Notes, metric int) float64 { return p.noteTraits(n).Observe(n, metric) }

func (p *perCaster) Foresee(n *Notes, metric, option int) Outlook {
	return p.noteTraits(n).Foresee(n, metric, option)
}
