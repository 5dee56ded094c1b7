// Package yardstick plays the career on which unlike magic systems are
// compared. At each stage a caster advances, studies the spells on offer, and
// plays a rested and a drained day, roll by roll, as the planner advises.
package yardstick

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/scenarios/internal/planner"
	"github.com/spellcurve/spellcurve/sim"
)

// A Career is one system's career under some settings. The workers of a job
// share it. Its fields are set before it is played.
type Career struct {
	Detail Detail
	// KeyLevels leaves without values all stages but those of [result.KeyLevels].
	KeyLevels bool
	// Prices replaces the prices of some of the system's own metrics, by name.
	Prices map[string]float64

	system   *rules.System
	settings rules.Settings
	stages   int
	byLevel  bool
	metrics  []rules.Metric
	held     *memory // by the planners of the whole job
	labels   labels
	// unused holds the setups that were read to find mistakes, for the first player.
	unused atomic.Pointer[[]*setup]

	tactics
	// quick says that its days need no pilot: they are a built-in system's, without foes.
	quick bool

	noShortCuts bool // for tests, which hold them against the plain way
}

// A Detail is how much of its days a career plays.
type Detail int

const (
	// BothDays plays everything.
	BothDays Detail = iota
	// RestedDay leaves drained_day without a value. The rest is as it would have been.
	RestedDay
	// ExpectedDay also takes day and wins from the plan, as their means for that
	// caster. Misfires, the system's own metrics and those of its book then have no value.
	ExpectedDay
)

// A setup is a career's rules as they are at some stages, for one goroutine.
type setup struct {
	*assumptions
	caster  *rules.Caster
	metrics []rules.Metric
}

// NewCareer reads the knobs of the yardstick and of the system's career, and
// returns every mistake that shows before a caster is rolled. The setup is
// returned even then.
func NewCareer(system *rules.System, s rules.Settings) (*Career, rules.Setup, error) {
	c := &Career{system: system, settings: s, held: new(memory), labels: labels{numbers: map[string]int{}}}
	first, read, err := c.read(1, new(rules.Sheets))
	if err != nil {
		return nil, read, err
	}
	c.stages, c.byLevel, c.metrics = first.Stages, read.ByLevel, first.metrics
	setups := slices.Repeat([]*setup{first}, c.stages)
	if c.byLevel {
		if setups, err = c.readAll(); err != nil {
			return nil, read, err
		}
	}
	if err := errors.Join(check(setups, s)...); err != nil {
		return nil, read, err
	}
	c.tactics = tactics{play: first.Play, goodFrom: c.stages + 1, marked: make([]atomic.Bool, c.stages)}
	c.quick = true
	for i, s := range setups {
		foes := slices.ContainsFunc(s.fightsAt(i+1), func(f planner.Fight) bool { return f.Foe > 0 })
		c.quick = c.quick && !foes && !s.Extended && s.caster.Where == fault.Place{}
	}
	c.unused.Store(&setups)
	return c, read, nil
}

func (c *Career) read(stage int, sheets *rules.Sheets) (*setup, rules.Setup, error) {
	s, settings := new(setup), c.settings
	settings.Level = stage
	read, err := settings.Read(c.system.Name, func(k *rules.Knobs) {
		s.assumptions = readAssumptions(k, sheets)
		s.caster = newCaster(c.system, k, &s.Yardstick)
		leaveOut(s.caster, s.Without)
		s.metrics = withOwn(s.caster)
	})
	return s, read, err
}

// readAll returns the setup of each stage. They are all one, unless a formula
// uses caster_level.
func (c *Career) readAll() ([]*setup, error) {
	setups, sheets := make([]*setup, c.stages), new(rules.Sheets)
	for i := range setups {
		if i > 0 && !c.byLevel {
			setups[i] = setups[0]
			continue
		}
		s, _, err := c.read(i+1, sheets)
		switch setups[i] = s; {
		case err != nil:
			return nil, atLevel(err, i+1)
		case s.Stages != c.stages || !slices.EqualFunc(s.metrics, c.metrics, func(a, b rules.Metric) bool { return a.Name == b.Name }):
			return nil, errors.New("the length of a career and the list of its metrics cannot depend on caster_level")
		}
	}
	return setups, nil
}

func newCaster(system *rules.System, k *rules.Knobs, y *rules.Yardstick) *rules.Caster {
	if system.Career == nil {
		fault.Raisef("%s has no career, only experiments; `describe` lists them", system.Name)
	}
	return system.Career(k, y)
}

// Metrics describes what the career tallies at each stage. Those that all
// careers have come first.
func (c *Career) Metrics() []rules.Metric { return slices.Clone(c.metrics) }

// Stages returns the length of the career.
func (c *Career) Stages() int { return c.stages }

// ShareMemory makes c's plans count against the same limit as other's, so that
// a job with many variants holds little more than one without.
func (c *Career) ShareMemory(other *Career) { c.held = other.held }

// Subject returns the career in the form that the engine plays. Its tally has the
// [Career.Metrics] of stage 1, then those of stage 2, and so on.
func (c *Career) Subject() sim.Subject {
	return sim.Subject{Metrics: slices.Repeat(c.metrics, c.stages), Tactics: c, Player: func() (sim.Player, error) { return c.newPlayer() }}
}

// PoolLabels lists the pools of some careers, in the order in which they appear.
func (c *Career) PoolLabels() (labels []string, err error) {
	const careers = 8
	p, err := c.newPlayerFor(guessing)
	if err != nil {
		return nil, err
	}
	p.pools = func(label string) {
		if !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	subject := c.Subject()
	subject.Tactics, subject.Player = nil, func() (sim.Player, error) { return p, nil }
	_, err = playAlone("pools", careers, subject)
	return labels, err
}

// aloneSeed is the default seed, so that a trace can show how a typical caster came about.
const aloneSeed = 1

// playAlone plays a few careers on one worker, with the dice of a job of some name.
func playAlone(name string, careers int64, subject sim.Subject) (sim.Outcome, error) {
	return sim.Runner{Seed: aloneSeed, Workers: 1}.Play(context.Background(), sim.Job{
		Name: name, Trials: careers, Open: func() ([]sim.Subject, error) { return []sim.Subject{subject}, nil },
	})
}
