// Package wizardry is Peter Brink's "Wizardry", a skill-based system for Basic
// Roleplaying: spells are researched with an Art, cast with a Manifest skill of
// their own, shaped by points of manipulation, and paid for in magic points.
package wizardry

import (
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/percentile"
)

const (
	maxLevel  = 100  // of a spell
	maxPoints = 1000 // in a pool, or of one manipulation
)

// System returns the rules.
func System() rules.System {
	return rules.System{
		Name:        "wizardry",
		Title:       "Wizardry",
		Source:      `"Wizardry", by Peter Brink`,
		About:       "Each spell is a percentile skill, researched for hours and stretched with magic points.",
		Experiments: []rules.Experiment{researchExperiment(), castExperiment(), apprenticeExperiment()},
		Career:      newWizard,
		Caveats: []rules.Caveat{
			{
				Chart: "day", Text: "Its skills and its magic points are assumed to grow with level; with POW alone its late power is far smaller.",
				RestsOn: []string{"career_mp", "yardstick.rating", "yardstick.stages"},
			},

			{
				Chart: "drained_day", Text: "Its text leaves recovery to the standard rules. The POW points that a day brings back are borrowed from those.",
				RestsOn: []string{"drained_mp"},
			},
			{
				Chart: "learning-weeks", Text: "It is assumed to have a description of each spell, and no teacher.",
				RestsOn: []string{"career_manuscript", "teacher"},
			},
			{
				Chart: "peak", Text: "The jump is the text's rule of mastery; the level at which Manifest gets there is assumed.",
				RestsOn: []string{"mastery", "mastery_by", "yardstick.rating", "yardstick.stages"},
			},
		},
	}.Titled(titles())
}

func intKnob() rules.Knob {
	return rules.Knob{
		Name: "int", Default: "16", Max: 100, Origin: rules.Assumed, InCareer: "yardstick.attribute", Dice: rules.OncePerCaster,
		Meaning: "The wizard's INT, at which new skills open.",
	}
}

func readLevel(k *rules.Knobs) int {
	return k.Trait(rules.Knob{
		Name: "spell_level", Default: "3", Min: 1, Max: maxLevel, Origin: rules.Assumed, Common: true,
		InCareer: "yardstick.offer_level", Meaning: "The level of the spell.",
	})
}

// noTalent is why somebody born without the gift can do none of this.
const noTalent rules.Forbidden = "wizardry needs the Magic Talent"

func readTalent(k *rules.Knobs) bool {
	return k.Switch(rules.Knob{
		Name: "magic_talent", Default: "true", Origin: rules.Text,
		Meaning: "Whether the character was born with the Magic Talent, without which there is no wizardry.",
	})
}

// skill describes a percentile skill in the situation that an experiment sets up.
func skill(name, value, meaning string) rules.Knob {
	return rules.Knob{Name: name, Default: value, Max: percentile.MaxSkill, Percent: true, Origin: rules.Assumed, Meaning: meaning}
}

// modifier describes percentiles that the text adds to a chance.
func modifier(name string, value int, meaning string) rules.Knob {
	return rules.Knob{
		Name: name, Default: strconv.Itoa(value), Min: -percentile.MaxSkill, Max: percentile.MaxSkill,
		Percent: true, Origin: rules.Text, Meaning: meaning,
	}
}

// A row is one line of a table of modifiers.
type row struct {
	name  string
	bonus int
}

// none is the row of an aid that the wizard lacks. It is not a knob.
const none = "none"

// A table is one of the text's tables of modifiers. Its entries are the knobs
// NAME_bonus.ROW.
type table struct {
	name    string
	meaning string // of an entry, with * for the row's name
	rows    []row
}

// bonus reads one entry.
func (t table) bonus(k *rules.Knobs, index int) row {
	entry := t.rows[index]
	if entry.name != none {
		meaning := strings.Replace(t.meaning, "*", entry.name, 1)
		entry.bonus = k.Whole(modifier(t.name+"_bonus."+rules.Fold(entry.name), entry.bonus, meaning))
	}
	return entry
}

// read reads every entry.
func (t table) read(k *rules.Knobs) []row {
	rows := make([]row, len(t.rows))
	for i := range rows {
		rows[i] = t.bonus(k, i)
	}
	return rows
}

// choose reads a knob that chooses a row, then the table, and returns that row.
func (t table) choose(k *rules.Knobs, knob rules.Knob) row {
	for _, entry := range t.rows {
		knob.Choices = append(knob.Choices, entry.name)
	}
	chosen := k.Choice(knob)
	return t.read(k)[chosen]
}
