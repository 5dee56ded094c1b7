// Package encyclopedia is the "Encyclopedia Magical: Wizardry Rules", a
// memorised magic for RuneQuest: spells are inscribed in a book, readied copy
// by copy within limits set by Lore and INT, and forgotten when cast.
package encyclopedia

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/percentile"
)

const (
	maxLevel     = 100  // of a spell
	maxCopies    = 1000 // of one level, or in one stack
	maxAttribute = 100
)

// System returns the rules.
func System() rules.System {
	return rules.System{
		Name:        "encyclopedia",
		Title:       "Encyclopedia",
		Source:      `"Encyclopedia Magical: Wizardry Rules" (the text names no author)`,
		About:       "Spells are researched for weeks, readied copy by copy, and may be stacked when cast.",
		Experiments: []rules.Experiment{researchExperiment(), readyingExperiment(), castExperiment()},
		Career:      newWizard,
		Caveats: []rules.Caveat{
			{Chart: "drained_day", Text: "Its drained day follows the readying rules of its own text.", RestsOn: []string{"minutes_per_level", "copy_penalty"}},
			{
				Chart: "learning-weeks", Text: "It is assumed to research each spell in a library, though its text also has teachers and spell books.",
				RestsOn: []string{"library"},
			},
			{Chart: "day", Text: "It is assumed to study one school; each further one would bring its own copies.", RestsOn: []string{"per_level"}},
			{
				Chart: "misfires", Text: "Its casts fail only by a borrowed rule, that a roll over 95 always does.",
				RestsOn: []string{"check", "cast_chance"},
			},
		},
	}.Titled(titles())
}

func readAttribute(k *rules.Knobs, name, value, meaning string) int {
	return k.Trait(rules.Knob{
		Name: name, Default: value, Max: maxAttribute, Origin: rules.Assumed, Common: name == "int",
		InCareer: "yardstick.attribute", Meaning: meaning,
	})
}

func readInt(k *rules.Knobs) int {
	return readAttribute(k, "int", "16", "The wizard's INT, for learning spells and for holding them.")
}

// skill describes a percentile skill in the situation that an experiment sets up.
func skill(name, value, meaning string) rules.Knob {
	return rules.Knob{Name: name, Default: value, Max: percentile.MaxSkill, Percent: true, Origin: rules.Assumed, Meaning: meaning}
}
