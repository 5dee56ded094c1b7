// Package spelllists is the AD&D house rule "Generating Spell Lists": Reason
// sets how many spells of each level a wizard knows, on a schedule by
// experience level, and Knowledge sets the chance to learn each.
package spelllists

import "github.com/spellcurve/spellcurve/rules"

const (
	levels        = 10 // of spells; the last is off unless tenth_level is set
	maxExperience = 1000
	maxSpells     = 10_000 // of one level
)

// System returns the rules.
func System() rules.System {
	return rules.System{
		Name:        "spell-lists",
		Title:       "Spell Lists",
		Source:      `"Generating Spell Lists", written for AD&D (the text names no author)`,
		About:       "A repertoire grows on a schedule set by Reason, and is cast from AD&D's slots.",
		Experiments: []rules.Experiment{learnExperiment(), buildExperiment(), unlearnExperiment()},
		Career:      newCareer,
		Untimed:     "the text leaves the time to the referee",
		Caveats: []rules.Caveat{
			{
				Chart: "day", Text: "Its text has no casting rules, so its power comes from the borrowed AD&D slot table.",
				RestsOn: []string{"slots"},
			},
			{
				Chart: "learning-learned", Text: "Its text makes the roll optional. The spell is assumed to be of a neutral school; one of the specialty is easier.",
				RestsOn: []string{"school_bonus"},
			},
			{
				Chart: "drained_day", Text: "Its text says nothing of recovery. The 10 minutes to memorise each spell level are borrowed from AD&D.",
				RestsOn: []string{"minutes_per_level"},
			},
		},
	}.Titled(titles())
}

func readAttribute(k *rules.Knobs, name, meaning string) int {
	return k.Trait(rules.Knob{
		Name: name, Default: "16", Max: 100, Origin: rules.Assumed, Common: true, InCareer: "yardstick.attribute", Meaning: meaning,
	})
}

func readKnowledge(k *rules.Knobs) int {
	return readAttribute(k, "knowledge", "The wizard's Knowledge, which sets the chance to learn a spell.")
}

func readReason(k *rules.Knobs) int {
	return readAttribute(k, "reason", "The wizard's Reason, which sets how many spells can be known.")
}

func readExperience(k *rules.Knobs) int {
	return k.Trait(rules.Knob{
		Name: "level", Default: "10", Min: 1, Max: maxExperience, Origin: rules.Assumed, Common: true, InCareer: "yardstick.stages",
		Meaning: "The wizard's experience level.",
	})
}

// spheres names the groups of three spell levels.
func spheres() [3]string { return [3]string{"minor", "median", "major"} }

// sphereOf returns the index of a spell level's sphere. The text gives 10th-level
// spells no numbers, so they take the major sphere's.
func sphereOf(level int) int { return min((level-1)/3, 2) }

// readTopLevel returns the highest spell level in play.
func readTopLevel(k *rules.Knobs) int {
	if k.Switch(rules.Knob{
		Name: "tenth_level", Default: "false", Origin: rules.Text,
		Meaning: "Whether the referee allows 10th-level spells, which then count as the major sphere.",
	}) {
		return levels
	}
	return levels - 1
}
