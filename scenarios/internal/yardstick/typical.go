package yardstick

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/internal/planner"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A system's typical caster is the median of so many careers on [aloneSeed].
const typicalCareers = 101

// NewUpbringing is [NewCareer] for a character of some level. How the experiment is
// played makes no difference to who plays it.
func NewUpbringing(system *rules.System, s rules.Settings, level int) (*Career, rules.Setup, error) {
	s.Values = maps.Clone(s.Values)
	maps.DeleteFunc(s.Values, func(knob string, setting rules.Setting) bool {
		return knob == result.WithoutKnob || knob == result.PracticeKnob ||
			knob == result.PolicyKnob && rules.Fold(setting.Value) != result.BiggestPolicy
	})
	c, setup, err := NewCareer(system, s)
	if err != nil || level <= c.stages {
		return c, setup, err
	}
	longer := map[string]rules.Setting{}
	maps.Copy(longer, s.Values)
	longer[result.StagesKnob] = rules.Setting{Value: strconv.Itoa(level)}
	s.Values = longer
	return NewCareer(system, s)
}

// Typical returns the number of the career whose rested day at a level has the
// median expected power.
func (c *Career) Typical(level int) (trial int64, err error) {
	err = c.planOrGuess(func(p *player) (err error) {
		trial, err = p.typical(level)
		return err
	})
	return trial, err
}

// planOrGuess does some work with exact plans if they are quick, and otherwise with the
// adviser's guesses.
func (c *Career) planOrGuess(work func(*player) error) error {
	p, err := c.newPlayerFor(piloting)
	if err != nil {
		return err
	}
	for i := range p.stages {
		p.stages[i].planner.MostWork = pilotWork
	}
	if err := work(p); !planner.IsTooLarge(err) {
		return err
	}
	if p, err = c.newPlayerFor(guessing); err != nil {
		return err
	}
	return work(p)
}

func (p *player) typical(level int) (trial int64, err error) {
	kits := map[string]bool{}
	err = p.eachDawn(level, 0, typicalCareers, func(int64) { kits[string(p.nextKey)] = true })
	if err != nil || len(kits) == 1 {
		return 0, err
	}
	var trials [typicalCareers]int64
	var powers [typicalCareers]float64
	err = p.eachDawn(level, 0, typicalCareers, func(trial int64) {
		p.begin(&p.rested)
		means, known := p.plan.Expected()
		if advice := p.plan.Advice; advice != nil {
			means.Gained = advice.Guess()
		} else if !known {
			p.playDay(&p.rested, 0)
			means.Gained = p.rested.Gained
		}
		// Rounding keeps equal days in the order of their careers.
		trials[trial], powers[trial] = trial, rules.ValueOf(means.Gained).Float()
	})
	slices.SortStableFunc(trials[:], func(a, b int64) int { return cmp.Compare(powers[a], powers[b]) })
	return trials[typicalCareers/2], err
}

// Character plays one career up to the dawn of a level, and returns its caster.
func (c *Career) Character(level int, trial int64) (*rules.Character, error) {
	character := new(rules.Character)
	return character, c.planOrGuess(func(p *player) error { return p.bringUp(character, level, trial) })
}

func (p *player) bringUp(character *rules.Character, level int, trial int64) error {
	for i := range p.stages {
		p.stages[i].LongestFight = 0 // the experiment keeps its own time
	}
	return p.eachDawn(level, trial, trial+1, func(int64) {
		kit := p.caster.Kit()
		kit.Pools, kit.Spells = slices.Clone(kit.Pools), slices.Clone(kit.Spells)
		if kit.Limited {
			p.begin(&p.rested)
			for i, prepared := range p.plan.Pools {
				kit.Pools[i].Size, kit.Pools[i].Missing = prepared.Size, prepared.Size-prepared.Start
			}
		}
		*character = rules.Character{Kit: kit, Unit: p.career.system.Unit(), Caster: p.caster}
	})
}

// eachDawn plays some careers up to a level, and visits each once it has prepared for
// the rested day.
func (p *player) eachDawn(level int, from, to int64, visit func(trial int64)) error {
	values := make([]rules.Value, len(p.career.metrics))
	return p.eachCareer(to, func(r sim.Roller) {
		if r.Trial() < from {
			return
		}
		p.beginCareer(r)
		for i := range level {
			p.enter(i)
			p.advance()
			if p.number < level {
				p.passStage(values)
			}
		}
		p.prepare(false, 0)
		visit(r.Trial())
	})
}

// eachCareer hands out the dice of the first careers, one after another.
func (p *player) eachCareer(count int64, play func(sim.Roller)) error {
	subject := sim.Subject{Player: func() (sim.Player, error) { return playerFunc(play), nil }}
	_, err := playAlone(p.career.system.Name+"/"+result.Career, count, subject)
	return err
}

// A playerFunc is a player that tallies nothing.
type playerFunc func(sim.Roller)

func (f playerFunc) Play(r sim.Roller, _ *rules.Tally) { f(r) }
func (playerFunc) Drain(sim.Counts)                    {}
