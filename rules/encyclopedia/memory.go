package encyclopedia

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/percentile"
)

// memory is the rules for readying spells and holding them.
type memory struct {
	highest, perLevel *formula.Formula

	spellInt, copyInt int // free INT for a distinct spell, and for each copy
	levelMinutes      int
	repeatPenalty     int // percentiles for each copy already held
}

func readMemory(k *rules.Knobs) memory {
	m := memory{
		perLevel: k.Formula(rules.Knob{
			Name: "per_level", Default: "lore // (10 * level)", Vars: []string{"lore", "level"}, Max: maxCopies, Origin: rules.Ruling, Common: true,
			Meaning:  "Copies of one spell level that can be held in a school, as in the worked example.",
			Readings: []rules.Reading{{Value: "lore // (5 * level)", Meaning: "The prose's limit, which is about twice the example's."}},
		}),
		highest: k.Formula(rules.Knob{
			Name: "highest_level", Default: "lore // 10", Vars: []string{"lore"}, Max: percentile.MaxSkill, Origin: rules.Text,
			Meaning: "The highest spell level that can be readied, whatever per_level says.",
		}),
		spellInt: k.Whole(rules.Knob{
			Name: "int_cost", Default: "1", Max: maxAttribute, Origin: rules.Text, Meaning: "Free INT that a held spell takes.",
		}),
		levelMinutes: k.Whole(rules.Knob{
			Name: "minutes_per_level", Default: "10", Max: 10_000, Origin: rules.Text, Meaning: "Minutes for one try at readying, for each level of the spell.",
		}),
		repeatPenalty: k.Whole(rules.Knob{
			Name: "copy_penalty", Default: "10", Max: 100, Percent: true, Origin: rules.Text,
			Meaning: "Taken off Memorization for each copy of the same spell already held.",
		}),
	}
	if k.Choice(rules.Knob{
		Name: "int_per", Default: "spell", Choices: []string{"spell", "copy"}, Origin: rules.Ruling,
		Meaning:  "What takes free INT: each distinct spell, however many copies are held.",
		Readings: []rules.Reading{{Value: "copy", Meaning: "Each copy does, so that the example's 3 points are its three copies of one spell."}},
	}) == 1 {
		m.spellInt, m.copyInt = 0, m.spellInt
	}
	return m
}

// intFor returns the free INT that one more copy of a spell takes.
func (m *memory) intFor(held int) int {
	if held == 0 {
		return m.spellInt + m.copyInt
	}
	return m.copyInt
}

// ready makes one try at a copy. A failure loses only the time.
func (m *memory) ready(r rules.Roller, check *percentile.Check, memorization, level, held int) bool {
	if r.Telling() {
		r.Tell("Readying a level %d spell takes %d minutes. Memorization %d, less %d for copies held.",
			level, level*m.levelMinutes, memorization, held*m.repeatPenalty)
	}
	return check.Passes(r, "Memorization", memorization-held*m.repeatPenalty)
}
