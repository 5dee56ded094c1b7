// Package weirdopera is "Magic in Weird Opera", house rules for old-school
// games: memory is one pool of equal slots, a spell fills as many as its level,
// and each new spell must be understood with an INT check.
package weirdopera

import (
	"fmt"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
)

const (
	levels     = 9  // the most spell levels that can be memorised
	textLevels = 6  // how many of them the text has
	maxLevel   = 20 // of a ritual
	maxSlots   = 1000
)

// System returns the rules.
func System() rules.System {
	slots := rules.Chart{Title: "Slots in the best build, by spell level"}
	for level := 1; level <= textLevels; level++ {
		slots.Metrics = append(slots.Metrics, fmt.Sprintf("slots_%d", level))
		slots.Legend = append(slots.Legend, levelLabel(level))
	}
	return rules.System{
		Name:        "weird-opera",
		Title:       "Weird Opera",
		Source:      `"Magic in Weird Opera", a blog post of 13 August 2012 (the text names no author)`,
		About:       "One pool of memory slots holds spells of any level, a slot for each level.",
		Experiments: []rules.Experiment{learnExperiment(), buildExperiment()},
		Career:      newMage,
		Untimed:     "a spell is checked as soon as it is found",
		Caveats: []rules.Caveat{
			{
				Chart: "learning-learned", Text: "The d20 of its INT check is borrowed. Past level 6 its spells are rituals, whose other demands are not counted.",
				RestsOn: []string{"check_die"},
			},
			{
				Chart: "day", Text: "Two of its slots come from an assumed INT of 16, by a borrowed table of bonuses.",
				RestsOn: []string{"slots", "int_bonus", "yardstick.attribute"},
			},
		},
		Showcases: []rules.Showcase{{
			Experiment: "build", Knob: "level", Axis: "Caster level", From: 1, To: 20, Charts: []rules.Chart{slots},
		}},
	}.Titled(titles())
}

func levelLabel(level int) string { return "level " + strconv.Itoa(level) }

func readInt(k *rules.Knobs) int {
	return k.Trait(rules.Knob{
		Name: "int", Default: "16", Max: 100, Origin: rules.Assumed, Common: true, InCareer: "yardstick.attribute",
		Meaning: "The mage's INT, for understanding spells and for the bonus to slots.",
	})
}

func readTopLevel(k *rules.Knobs) int {
	return k.Whole(rules.Knob{
		Name: "top_spell_level", Default: "6", Min: 1, Max: levels, Origin: rules.Text,
		Meaning: "The highest level that can be memorised; anything above is a ritual.",
	})
}

func readStartingSpells(k *rules.Knobs) *dice.Dice {
	return k.Dice(rules.Knob{
		Name: "starting_spells", Default: "5", Max: 100, Origin: rules.Text, Dice: rules.OncePerCaster,
		Meaning: "The 1st-level spells that a new mage knows without a check.",
	}).Dice()
}
