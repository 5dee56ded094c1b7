package yardstick

import (
	"slices"
	"sync/atomic"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/scenarios/internal/adviser"
	"github.com/spellcurve/spellcurve/scenarios/internal/planner"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A stage is one level of the career, as one worker plays it.
type stage struct {
	*setup
	number   int
	skipped  bool             // see [Career.KeyLevels]
	planner  *planner.Planner // shared with the stages whose days are alike
	refused  map[string]bool  // the keys of the kits that it could not plan
	problems []float64        // the chance of each level
}

// fightsAt returns the fights of a stage's days.
func (a *assumptions) fightsAt(stage int) []planner.Fight {
	fights := make([]planner.Fight, len(a.fights))
	for i, rounds := range a.fights {
		fights[i] = planner.Fight{Rounds: rounds, Foe: a.foe.Number(float64(stage), float64(rounds)), Rest: a.restEvery > 0 && (i+1)%a.restEvery == 0}
	}
	return fights
}

// rounds returns the length of a day's fights together.
func (a *assumptions) rounds() (all int) {
	for _, rounds := range a.fights {
		all += rounds
	}
	return all
}

// problemsAt returns the chance that a problem has each level, from 0 up.
func (a *assumptions) problemsAt(stage int) []float64 {
	odds, err := a.problemLevel.Dice(stage).Odds()
	if err != nil {
		fault.Raise(err)
	}
	chances := make([]float64, slices.Max(odds.Values)+1)
	for i, level := range odds.Values {
		chances[level] = odds.Chances[i]
	}
	return chances
}

// bestPatience is how many times the planner's usual limits the policy best allows.
const bestPatience = 30

// advised returns a planner that leaves its days to the player's mind.
func (p *player) advised(c planner.Config) *planner.Planner {
	c.Adviser = adviser.New(&p.mind, c, func(label int) string { return p.usage.name(&p.career.labels, label) })
	return planner.New(c)
}

func (p *player) newStages(setups []*setup) []stage {
	var (
		c             = p.career
		stages, label = make([]stage, len(setups)), c.labels.numberer()
		before        []planner.Fight
	)
	for i, s := range setups {
		stages[i] = stage{setup: s, number: i + 1, problems: s.problemsAt(i + 1)}
		stages[i].skipped = c.KeyLevels && !slices.Contains(result.KeyLevels(c.stages), i+1)
		fights := s.fightsAt(i + 1)
		if i > 0 && s == setups[i-1] && slices.Equal(fights, before) && i+1 != c.goodFrom {
			stages[i].planner = stages[i-1].planner
			continue
		}
		policy := planner.Best
		if s.Policy == rules.Biggest {
			policy = planner.Biggest
		}
		var prices []float64
		for _, m := range s.caster.Metrics {
			if price, replaced := c.Prices[m.Name]; replaced {
				m.Price = price
			}
			prices = append(prices, m.Price)
		}
		config := planner.Config{
			Schedule: planner.NewSchedule(fights, s.unhurried), Policy: policy, Prices: prices, Label: label, Where: s.caster.Where,
			Power: func(size float64) float64 { return s.power.Number(size) }, Forbids: s.caster.Forbids,
		}
		if s.Policy == rules.Best {
			config.Patience = bestPatience
		}
		before, stages[i].planner = fights, planner.New(config)
		if p.purpose == guessing || p.purpose == playing && i+1 >= c.goodFrom {
			stages[i].planner = p.advised(config)
		}
	}
	return stages
}

// The planners of a job may keep planBytes of plans between them, and jobBytes of
// odds and tables. Those of one player may always keep playerBytes of the latter.
const planBytes, jobBytes, playerBytes = 12 << 20, 52 << 20, 4 << 20

// extendedBytes replaces jobBytes under a house rule, whose tables take about ten
// times as long to make again.
const extendedBytes = 4 * jobBytes

// memory counts the bytes that some planners hold.
type memory struct{ plans, others atomic.Int64 }

// countMemory adds what a planner has grown by to the job's memory. Past the
// limit, this player's planners start afresh.
func (p *player) countMemory(grown *planner.Planner, plans, others int64) {
	job := p.career.held
	if plans > 0 {
		p.held.plans.Add(plans)
		grown.Full = job.plans.Add(plans) > planBytes
	}
	if others == 0 {
		return
	}
	most := int64(jobBytes)
	if p.Extended {
		most = extendedBytes
	}
	if own, all := p.held.others.Add(others), job.others.Add(others); own <= playerBytes || all <= most {
		return
	}
	for i := range p.stages {
		if own := p.stages[i].planner; own.Bytes > 0 {
			*own = *planner.New(own.Config)
		}
	}
	p.releaseMemory()
}

// releaseMemory takes what this player's planners held off the job's memory.
func (p *player) releaseMemory() {
	p.career.held.plans.Add(-p.held.plans.Swap(0))
	p.career.held.others.Add(-p.held.others.Swap(0))
}
