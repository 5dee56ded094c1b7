package yardstick

import "github.com/spellcurve/spellcurve/rules"

// variety is the scratch for working out how many problems a caster solves.
type variety struct {
	known    []rules.KnownSpells
	spells   []sureSpells // the surest first
	problems []problems   // by level
	fit      float64
	unfit    []float64 // the chance that none of so many spells suits a problem
}

type sureSpells struct {
	level, atHand, usable int
	chance                float64
}

// chances holds one for the spells at hand, and one for those that a night makes ready.
type chances struct{ now, tomorrow float64 }

func (c chances) times(d chances) chances { return chances{c.now * d.now, c.tomorrow * d.tomorrow} }

// problems holds the chances for one level.
type problems struct {
	open     chances // that such a problem comes up, with no surer spell to suit it
	unsuited chances // that one is not suited by the spells of this level that are being tried
}

// spellsKnown counts the caster's spells, and the share of problems that they
// solve. The rested day has just begun, with pools of the sizes prepared.
func (p *player) spellsKnown(prepared []int) (known, now, tomorrow rules.Value) {
	known, now, tomorrow = rules.NoValue, rules.NoValue, rules.NoValue
	if p.career.Detail == ExpectedDay {
		return known, now, tomorrow
	}
	v, book := &p.variety, p.caster.Book
	if book != nil {
		if prepared == nil {
			prepared = []int{}
		}
		if v.known = book.Spells(v.known[:0], prepared); book.Learn != nil {
			known = 0
			for i := range v.known {
				known += count(v.known[i].Known)
			}
		}
	}
	switch {
	case p.caster.Improvises:
		solved := 0.0
		for level, chance := range p.plan.Chances[:min(len(p.plan.Chances), len(p.problems))] {
			solved += p.problems[level] * chance
		}
		return known, rules.ValueOf(solved), rules.ValueOf(solved)
	case book != nil:
		v.spells = v.spells[:0]
		for i := range v.known {
			if k := &v.known[i]; k.Usable > 0 && k.Spell != nil {
				v.add(k, p.planner.Chance(p.plan, k.Spell))
			} else if k.Usable > 0 {
				v.add(k, p.levelChance(k.Level))
			}
		}
		now, tomorrow = v.solved(p.fit, p.problems)
	}
	return known, now, tomorrow
}

func (p *player) levelChance(level int) float64 {
	if level < len(p.plan.Chances) {
		return p.plan.Chances[level]
	}
	return 0
}

func (v *variety) add(k *rules.KnownSpells, chance float64) {
	at := len(v.spells)
	for v.spells = append(v.spells, sureSpells{}); at > 0 && v.spells[at-1].chance < chance; at-- {
		v.spells[at] = v.spells[at-1]
	}
	v.spells[at] = sureSpells{k.Level, k.AtHand, k.Usable, chance}
}

// solved returns the chance that the surest spell that suits a problem works, given the
// chance of a problem of each level. Spells that are equally sure are tried together.
func (v *variety) solved(fit float64, byLevel []float64) (now, tomorrow rules.Value) {
	if fit != v.fit || v.unfit == nil {
		v.fit, v.unfit = fit, []float64{1}
	}
	var (
		certain = chances{1, 1}
		all     = v.problems[:0]
		solved  chances
		top     int // the highest level among the spells being tried
	)
	for i, s := range v.spells {
		level := min(s.level, len(byLevel)-1)
		for len(all) <= level {
			all = append(all, problems{chances{byLevel[len(all)], byLevel[len(all)]}, certain})
		}
		for len(v.unfit) <= s.usable {
			v.unfit = append(v.unfit, v.unfit[len(v.unfit)-1]*(1-fit))
		}
		all[level].unsuited, top = all[level].unsuited.times(chances{v.unfit[s.atHand], v.unfit[s.usable]}), max(top, level)
		if i+1 < len(v.spells) && v.spells[i+1].chance == s.chance {
			continue
		}
		var suited chances
		for unsuited := certain; top >= 0; top-- {
			p := &all[top]
			unsuited = unsuited.times(p.unsuited)
			open := p.open.times(unsuited)
			suited = chances{suited.now + (p.open.now - open.now), suited.tomorrow + (p.open.tomorrow - open.tomorrow)}
			*p = problems{open, certain}
		}
		solved = chances{solved.now + suited.now*s.chance, solved.tomorrow + suited.tomorrow*s.chance}
	}
	v.problems = all
	return rules.ValueOf(solved.now), rules.ValueOf(solved.tomorrow)
}
