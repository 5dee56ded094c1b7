package yardstick

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
)

// variety is the scratch for working out how many problems a caster solves.
type variety struct {
	known  []rules.KnownSpells
	spells []sureSpells // the surest first
	fit    float64
	open   []float64 // by problem: its chance of coming up, with no surer spell to suit it
	unfit  []float64 // the chance that none of so many spells suits a problem
}

type sureSpells struct {
	level, atHand, usable int
	chance                float64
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
		for i, level := range p.problems.Values {
			solved += p.problems.Chances[i] * p.levelChance(level)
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
		now, tomorrow = v.solved(p.fit, &p.problems)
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

// solved returns the chance that the surest spell that suits a problem works.
func (v *variety) solved(fit float64, problems *dice.Odds) (now, tomorrow rules.Value) {
	if fit != v.fit || v.unfit == nil {
		v.fit, v.unfit = fit, []float64{1}
	}
	for i := range v.spells {
		for len(v.unfit) <= v.spells[i].usable {
			v.unfit = append(v.unfit, v.unfit[len(v.unfit)-1]*(1-fit))
		}
	}
	tomorrow = v.solvedBy(problems, func(s *sureSpells) int { return s.usable })
	if !slices.ContainsFunc(v.spells, func(s sureSpells) bool { return s.atHand < s.usable }) {
		return tomorrow, tomorrow
	}
	return v.solvedBy(problems, func(s *sureSpells) int { return s.atHand }), tomorrow
}

func (v *variety) solvedBy(problems *dice.Odds, count func(*sureSpells) int) rules.Value {
	v.open = append(v.open[:0], problems.Chances...)
	solved, open, levels := 0.0, v.open, problems.Values[:len(v.open)]
	for j := range v.spells {
		s, reached := &v.spells[j], 0.0
		unfit := v.unfit[count(s)]
		for i, chance := range open {
			if levels[i] > s.level {
				break
			}
			reached, open[i] = reached+chance, chance*unfit
		}
		solved += reached * (1 - unfit) * s.chance
	}
	return rules.ValueOf(solved)
}
