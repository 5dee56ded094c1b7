package yardstick

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/rules/solve"
	"github.com/spellcurve/spellcurve/sim"
)

// leaveOut takes the casts with some labels from each of a caster's kits. Passing is
// always left, so even the last cast can go.
func leaveOut(caster *rules.Caster, without rules.Without) {
	if len(without) == 0 {
		return
	}
	const mostKept = 10_000
	whole, cut := caster.Kit, map[*rules.Spell]*rules.Spell{}
	caster.Kit = func() rules.Kit {
		if len(cut) > mostKept {
			clear(cut)
		}
		kit := whole()
		var spells []*rules.Spell
		for _, spell := range kit.Spells {
			if cut[spell] == nil {
				casts := seq.Filter(spell.Casts, func(c rules.Cast) bool { return without.Index(c.Label) < 0 })
				cut[spell] = &rules.Spell{Casts: casts, Where: spell.Where}
			}
			if len(cut[spell].Casts) > 0 {
				spells = append(spells, cut[spell])
			}
		}
		kit.Spells = spells
		return kit
	}
}

// Options lists what a few careers are offered: the labels of their casts, and then the
// options of any choices in those casts' rules at dawn.
func (c *Career) Options() ([]string, error) {
	const careers = 20
	p, err := c.newPlayerFor(guessing)
	if err != nil {
		return nil, err
	}
	var labels, options []string
	seen, values := map[*rules.Cast]bool{}, make([]rules.Value, len(c.metrics))
	err = p.eachCareer(careers, func(r sim.Roller) {
		p.beginCareer(r)
		for i := range p.stages {
			p.enter(i)
			p.advance()
			p.prepare(false, 0)
			kit := p.caster.Kit()
			for _, cast := range kit.Payable() {
				if !seen[cast] {
					seen[cast] = true
					labels = append(labels, cast.Label)
					options = append(options, optionsOf(p.caster, kit, func(r rules.Roller, d *rules.Day) { d.Cast(r, cast) })...)
				}
			}
			if kit.Rest != nil && r.Trial() == 0 {
				options = append(options, optionsOf(p.caster, kit, kit.Rest.Rule)...)
			}
			p.passStage(values)
		}
	})
	return seq.Distinct(slices.Concat(labels, options)), err
}

// optionsOf lists the options in the first branches of a rule, with full pools.
func optionsOf(caster *rules.Caster, kit rules.Kit, rule func(rules.Roller, *rules.Day)) (options []string) {
	const work = 2000
	if !caster.Chooses {
		return nil
	}
	sizes := seq.Map(kit.Pools, func(pool rules.Pool) int { return pool.Size })
	// A mistake in the rule is reported when the day is planned.
	_ = fault.Catch(func() {
		_ = solve.Enumerate(new(rules.Budget(work)), func(r rules.Roller) {
			day := rules.Day{Sizes: sizes, Left: slices.Clone(sizes), Rounds: 1, Tallies: make([]float64, len(caster.Metrics))}
			rule(lister{r, &options}, &day)
		}, func(float64) {})
	})
	return seq.Distinct(options)
}

// A lister is a Roller that notes the options of each choice, and takes the last.
type lister struct {
	rules.Roller
	options *[]string
}

func (l lister) Choose(c *rules.Choice) int {
	for i := range c.Options {
		*l.options = append(*l.options, c.Option(i))
	}
	return len(c.Options) - 1
}
