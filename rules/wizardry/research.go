package wizardry

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/percentile"
)

// The metrics of research.
const (
	learned = iota
	attempts
	hoursSpent
	manifestOpened
	finalArt
)

func researchExperiment() rules.Experiment {
	return rules.Experiment{
		Name:  "research",
		About: "Research a spell, to learn or to create it, until an attempt succeeds.",
		Metrics: []rules.Metric{
			learned:        rules.Succeeds("learned", "The spell is learned."),
			attempts:       {Name: "attempts", Unit: "attempts", Cost: true, Meaning: "Attempts made, with the one that succeeds."},
			hoursSpent:     {Name: "hours", Unit: "hours", Cost: true, Meaning: "Time spent on all the attempts."},
			manifestOpened: {Name: "manifest", Unit: "percent", Meaning: "The new spell's Manifest skill, as opened."},
			finalArt:       {Name: "art", Unit: "percent", Meaning: "The Art at the end, after its research rolls."},
		},
		Setup: setUpResearch,
	}
}

// assistants are the helpers of a wizard who creates a spell.
type assistants struct {
	count, art   int
	help, fumble int // percentiles
}

// researching is the state of the research experiment.
type researching struct {
	progress
	asked, help int32 // assistants who have rolled for the coming attempt, and what they add
}

func setUpResearch(k *rules.Knobs) rules.Trial {
	intelligence, art, level := k.Dice(intKnob()).Dice(), readArt(k), readLevel(k)
	creating := k.Choice(rules.Knob{
		Name: "method", Default: "learn", Choices: []string{"learn", "create"}, Origin: rules.Assumed,
		Meaning: "Learn a known spell, from manuscripts and teachers, or create one, with libraries, laboratories and assistants.",
	}) == 1
	manuscript := manuscripts().choose(k, rules.Knob{
		Name: "manuscript", Default: none, Origin: rules.Assumed, Common: true, InCareer: "wizardry.career_manuscript",
		Meaning: "The best manuscript at hand to learn from; only one counts.",
	})
	workshop, helpers := readWorkshop(k), readAssistants(k)
	p, talented := readProject(k), readTalent(k)

	if creating {
		if manuscript.name != none || p.teacher > 0 {
			k.Note("manuscript and teacher count only with method=learn")
		}
		p.aids, p.teacher = workshop, 0
	} else {
		if workshop != 0 || helpers.count > 0 {
			k.Note("library, laboratory, treatise and assistants count only with method=create")
		}
		p.aids, helpers.count = manuscript.bonus, 0
	}
	if !talented {
		return noTalent
	}
	if rule := p.forbids(art, level); rule != "" {
		return rule
	}
	return p.untilLearned(art, level*p.hoursPerLevel, intelligence, helpers)
}

// untilLearned repeats attempts. Each assistant's roll, each attempt and each
// research roll is a step. INT counts only at the end, so it is rolled there, and
// is no part of the state.
func (p *project) untilLearned(art, hours int, intelligence *dice.Dice, helpers assistants) rules.Trial {
	step := func(r rules.Roller, s researching, t *rules.Tally) (researching, bool) {
		switch {
		case s.rolls > 0:
			s.progress = p.practise(r, s.progress)
		case int(s.asked) < helpers.count:
			s.asked++
			s.help += int32(helpers.ask(r, p.check))
		default:
			s = researching{progress: p.attempt(r, s.progress, hours, int(s.help))}
			t.Add(attempts, 1)
			t.Add(hoursSpent, hours)
		}
		if s.rolls > 0 || !s.last.Passed() {
			return s, false
		}
		t.Add(learned, 1)
		t.Add(manifestOpened, p.open(r, s.last, r.Roll("INT", intelligence)))
		t.Add(finalArt, int(s.art))
		return researching{}, true
	}
	return rules.Steps[researching]{Start: researching{progress: beginning(art)}, Step: step}.Trial()
}

// ask returns the percentiles that one assistant adds to an attempt.
func (a *assistants) ask(r rules.Roller, check *percentile.Graded) int {
	switch grade := check.Roll(r, "assistant's Art", a.art); {
	case grade.Passed():
		return a.help
	case grade == percentile.Fumble:
		return a.fumble
	}
	return 0
}

// readArt returns the Art that the research uses.
func readArt(k *rules.Knobs) int {
	own := skill("art", "50", "The wizard's skill in the spell's Art.")
	own.Common, own.InCareer = true, "yardstick.rating"
	art := k.Trait(own)
	other := k.Trait(skill("other_art", "0", "The wizard's best skill in any other Art."))
	if k.Switch(rules.Knob{
		Name: "common_spell", Default: "false", Origin: rules.Assumed,
		Meaning: "Whether the spell is common to all the Arts, so that the better of art and other_art serves.",
	}) {
		return max(art, other)
	}
	return art
}

// readWorkshop returns the percentiles that rooms and books add to creating a spell.
func readWorkshop(k *rules.Knobs) int {
	room := func(name string, small, medium, large, extensive int) int {
		return table{name, "Bonus to create a spell with a " + name + " of this size: *.", []row{
			{none, 0}, {"small", small}, {"medium", medium}, {"large", large}, {"extensive", extensive},
		}}.choose(k, rules.Knob{
			Name: name, Default: none, Origin: rules.Assumed, Meaning: "The best " + name + " at hand to create a spell in.",
		}).bonus
	}
	bonus := room("library", 10, 15, 20, 25) + room("laboratory", 5, 10, 15, 20)
	return bonus + readOption(k, "treatise", "Whether a treatise on the theory is at hand to create the spell from.",
		modifier("treatise_bonus", 10, "Bonus to create a spell with a treatise on its theory."))
}

// readOption reads a switch that is off by default and the modifier that it
// brings, and returns what applies.
func readOption(k *rules.Knobs, name, meaning string, bonus rules.Knob) int {
	on := k.Switch(rules.Knob{Name: name, Default: "false", Origin: rules.Assumed, Meaning: meaning})
	if value := k.Whole(bonus); on {
		return value
	}
	return 0
}

func readAssistants(k *rules.Knobs) assistants {
	fumble := modifier("assistant_bonus.fumble", -5, "Modifier to create a spell for each assistant who fumbles.")
	fumble.Origin = rules.Ruling
	fumble.Readings = []rules.Reading{{Value: "5", Meaning: "The 5 comes off the roll, as written, so that a fumble helps."}}
	return assistants{
		count: k.Trait(rules.Knob{
			Name: "assistants", Default: "0", Max: 100, Origin: rules.Assumed,
			Meaning: "Assistants in creating a spell, who each roll in each attempt.",
		}),
		art:    k.Whole(skill("assistant_art", "50", "Each assistant's skill in the Art.")),
		help:   k.Whole(modifier("assistant_bonus.success", 10, "Bonus to create a spell for each assistant who succeeds.")),
		fumble: k.Whole(fumble),
	}
}
