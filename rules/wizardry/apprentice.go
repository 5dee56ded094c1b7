package wizardry

import (
	"fmt"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/percentile"
)

// A discipline is an Art: one of the eight branches of wizardry.
type discipline struct {
	Name       string
	Specialist string // what a wizard who favours it is called
}

// arts returns the eight Arts, in alphabetical order.
func arts() []discipline {
	return []discipline{
		{"conjuration", "conjurer"},
		{"divination", "diviner"},
		{"enchantment", "enchanter"},
		{"illusion", "illusionist"},
		{"manipulation", "manipulationist"},
		{"necromancy", "white mage or necromancer"},
		{"reversion", "reversionist"},
		{"transformation", "transformist"},
	}
}

// The metrics of an apprenticeship.
const (
	trained = iota
	firstSpells
	artOpened
	skillOpened
	hoursOpening
)

func apprenticeExperiment() rules.Experiment {
	return rules.Experiment{
		Name:  "apprentice",
		About: "Create a wizard: serve an apprenticeship, and open an Art and the manipulation skills.",
		Metrics: []rules.Metric{
			trained:      rules.Succeeds("trained", "The apprentice becomes a wizard."),
			firstSpells:  {Name: "spells", Unit: "spells", Meaning: "Basic spells known at the end."},
			artOpened:    {Name: "art", Unit: "percent", Meaning: "The wizard's Art, as opened."},
			skillOpened:  {Name: "manipulation_skill", Unit: "percent", Meaning: "The first manipulation skill, as opened."},
			hoursOpening: {Name: "hours", Unit: "hours", Cost: true, Meaning: "Time spent opening manipulation skills."},
		},
		Setup: setUpApprentice,
	}
}

func readStartingSpells(k *rules.Knobs) *dice.Dice {
	return k.Dice(rules.Knob{
		Name: "starting_spells", Default: "d3 + 2", Max: 100, Origin: rules.Text, Dice: rules.OncePerCaster,
		Meaning: "The 1st-level spells that a wizard knows after apprenticeship.",
	}).Dice()
}

func setUpApprentice(k *rules.Knobs) rules.Trial {
	intelligence, art, spells := k.Trait(intKnob()), readSpecialty(k), readStartingSpells(k)
	opens := func(name, meaning string) *dice.Dice {
		return k.Dice(rules.Knob{
			Name: name, Default: "int + 1d6", Vars: []string{"int"}, Max: percentile.MaxSkill, Origin: rules.Text, Meaning: meaning,
		}).Dice(intelligence)
	}
	artOpens := opens("art_opens", "The skill at which an Art opens.")
	skillOpens := opens("skill_opens", "The skill at which Amplify, Distance, Overbear, Prolong, Quicken or Reduce opens.")
	skills := k.Whole(rules.Knob{
		Name: "skills", Default: "3", Min: 1, Max: 6, Origin: rules.Assumed,
		Meaning: "How many of the six manipulation skills the apprentice opens.",
	})
	hours := skills * k.Whole(rules.Knob{
		Name: "opening_hours", Default: "50", Max: 10_000, Origin: rules.Text, Meaning: "Hours with a teacher to open one skill.",
	})
	if rule := readService(k); rule != "" {
		return rule
	}
	return rules.Once(func(r rules.Roller, t *rules.Tally) {
		t.Add(trained, 1)
		t.Add(firstSpells, r.Roll("spells from apprenticeship", spells))
		t.Add(artOpened, r.Roll("opening the Art", artOpens))
		t.Add(skillOpened, r.Roll("opening a manipulation skill", skillOpens))
		t.Add(hoursOpening, hours)
		if r.Telling() {
			r.Tell("The apprentice, trained in %s, is now known as: %s.", art.Name, art.Specialist)
		}
	})
}

func readSpecialty(k *rules.Knobs) discipline {
	knob := rules.Knob{Name: "specialty", Default: "conjuration", Origin: rules.Assumed, Meaning: "The Art that the apprentice opens, which gives the wizard's title."}
	for _, art := range arts() {
		knob.Choices = append(knob.Choices, art.Name)
	}
	return arts()[k.Choice(knob)]
}

// readService returns the rule, if any, that an apprenticeship breaks.
func readService(k *rules.Knobs) rules.Forbidden {
	years := k.Whole(rules.Knob{Name: "years", Default: "5", Max: 100, Origin: rules.Assumed, Meaning: "Years served as an apprentice."})
	least := k.Whole(rules.Knob{Name: "min_years", Default: "5", Max: 100, Origin: rules.Text, Meaning: "The shortest apprenticeship, in years."})
	taught := k.Switch(rules.Knob{Name: "taught", Default: "true", Origin: rules.Text, Meaning: "Whether there is a teacher, without whom no skill opens."})
	switch talented := readTalent(k); {
	case !talented:
		return noTalent
	case !taught:
		return "a skill cannot be opened without a teacher"
	case years < least:
		return rules.Forbidden(fmt.Sprintf("an apprenticeship lasts at least %d years, not %d", least, years))
	}
	return ""
}
