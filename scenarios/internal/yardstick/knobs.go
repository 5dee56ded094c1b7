package yardstick

import (
	"errors"
	"fmt"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/formula"
)

// The limits of a career.
const (
	maxStages = 1000
	maxRounds = 1000 // in a day's fights together, and again of unhurried casts
	maxOffers = 100  // at one stage
	maxDays   = 1000 // at one stage
	maxLevel  = 1000 // of a spell
)

// assumptions holds the yardstick's knobs, for one goroutine.
type assumptions struct {
	rules.Yardstick
	power                      *formula.Formula // of the size
	offers                     *formula.Formula // of the stage
	offerLevel                 *formula.Formula // of the reach, the offer and the stage
	foe                        *formula.Formula // of the stage and the fight's rounds
	problemLevel               *formula.Formula // of the stage
	fights                     []int
	unhurried, restEvery, days int
	fit                        float64
	rules.Play
}

// readCaster reads the knobs that systems are told about.
func readCaster(k *rules.Knobs, sheets *rules.Sheets) rules.Yardstick {
	k = k.Of(rules.YardstickName)
	return rules.Yardstick{
		Sheets: sheets,
		Stages: k.Whole(rules.Knob{
			Name: "stages", Title: "Levels in a career", Default: "20", Min: 1, Max: maxStages, Origin: rules.Assumed, Common: true,
			Meaning: "The length of a career, in experience levels. Formulas call the level stage.",
		}),
		Attribute: k.Dice(rules.Knob{
			Name: "attribute", Title: "Attributes", Default: "16", Min: 1, Max: 100, Origin: rules.Assumed, Common: true, Dice: rules.OncePerCaster,
			Meaning:   "Every attribute, such as INT. Dice are rolled for each attribute when a career begins.",
			Plausible: []string{"15", "18"},
		}).Dice(),
		Rating: k.Formula(rules.Knob{
			Name: "rating", Title: "Skill by level", Default: "30 + 70 * (stage - 1) // 19", Vars: []string{"stage"},
			Min: 0, Max: 100_000, Percent: true, Origin: rules.Assumed, Common: true,
			Meaning:   "The value, by level, of skills that are rolled on d100, and of Magic.",
			Plausible: []string{"20 + 60 * (stage - 1) // 19", "40 + 80 * (stage - 1) // 19"},
		}),
		StudyWeeks: k.Number(rules.Knob{
			Name: "study_weeks", Title: "Weeks to study a spell", Default: "13", Min: 0, Max: 10_000, Origin: rules.Assumed,
			Meaning:   "Weeks allowed for each offered spell. An attempt still running then is given up.",
			Plausible: []string{"6", "26"},
		}),
		HoursPerWeek: k.Number(rules.Knob{
			Name: "hours_per_week", Title: "Hours of study in a week", Default: "40", Min: 1, Max: 168, Origin: rules.Assumed,
			Meaning:   "Hours of study in a week.",
			Plausible: []string{"25", "60"},
		}),
		PrepMinutes: k.Whole(rules.Knob{
			Name: "prep_minutes", Title: "Minutes to prepare on a drained day", Default: "240", Min: 0, Max: 100_000, Origin: rules.Assumed,
			Meaning:   "Minutes to prepare spells before the drained day.",
			Plausible: []string{"120", "480"},
		}),
	}
}

// readAssumptions reads all the yardstick's knobs.
func readAssumptions(k *rules.Knobs, sheets *rules.Sheets) *assumptions {
	a := &assumptions{Yardstick: readCaster(k, sheets), power: k.Power()}
	k = k.Of(rules.YardstickName)
	a.fights = k.List(rules.Knob{
		Name: "fights", Title: "Rounds in each fight", Default: "[1, 3, 3]", Min: 1, Max: maxRounds, Origin: rules.Assumed, Common: true,
		Meaning:   "The rounds in each of a day's fights. A round allows one cast, and a slow cast must end within its fight.",
		Plausible: []string{"[3]", "[5, 5, 5, 5]"},
	})
	a.unhurried = k.Whole(rules.Knob{
		Name: "unhurried", Title: "Unhurried casts", Default: "1", Min: 0, Max: maxRounds, Origin: rules.Assumed,
		Meaning:   "Casts after the fights that may take any time.",
		Plausible: []string{"0", "3"},
	})
	a.restEvery = k.Whole(rules.Knob{
		Name: "rest_every", Title: "Fights between short rests", Default: "1", Min: 0, Max: rules.MaxList, Origin: rules.Assumed,
		Meaning:   "A short rest follows every so many fights; 0 means none. It does nothing in a system without a rule for rests.",
		Plausible: []string{"2"},
	})
	a.foe = k.Formula(rules.Knob{
		Name: "foe", Title: "Strength of a foe", Default: "0", Vars: []string{"stage", "rounds"}, Min: 0, Max: 1e9, Origin: rules.Assumed, Common: true,
		Meaning: "The power that must land within a fight of so many rounds to win it. At 0 there are no foes, and all power counts.",
	})
	a.days = k.Whole(rules.Knob{
		Name: "days", Title: "Days at each level", Default: "1", Min: 1, Max: maxDays, Origin: rules.Assumed,
		Meaning: "Rested days at each level. They matter only to a system in which a day leaves its mark on the caster.",
	})
	a.fit = k.Number(rules.Knob{
		Name: "fit", Title: "Chance that a spell suits a problem", Default: "0.1", Min: 0, Max: 1, Origin: rules.Assumed,
		Meaning:   "The chance that any one spell of a high enough level suits a problem outside a fight.",
		Plausible: []string{"0.05", "0.25"},
	})
	a.problemLevel = k.Dice(rules.Knob{
		Name: "problem_level", Title: "Level of a problem", Default: "d(min(9, (stage + 1) // 2))", Vars: []string{"stage"}, Min: 0, Max: maxLevel, Origin: rules.Assumed,
		Meaning:   "The lowest spell level that can solve a problem outside a fight.",
		Plausible: []string{"d(min(5, (stage + 3) // 4))", "min(9, (stage + 1) // 2)"},
	})
	a.offers = k.Dice(rules.Knob{
		Name: "offers", Title: "Spells on offer", Default: "2", Vars: []string{"stage"}, Min: 0, Max: maxOffers, Origin: rules.Assumed,
		Meaning:   "New spells that a caster meets at each level, from the first on.",
		Plausible: []string{"1", "4"},
	})
	a.offerLevel = k.Dice(rules.Knob{
		Name: "offer_level", Title: "Level of an offered spell", Default: "reach if offer == 1 else d(reach)", Vars: []string{"reach", "offer", "stage"},
		Min: 0, Max: 10 * maxLevel, Origin: rules.Assumed,
		Meaning:   "The level of an offered spell, or 0 for none. Reach is the highest level that the caster may use.",
		Plausible: []string{"d(reach)", "reach"},
	})
	a.Play = k.Play()
	a.LeftOut = a.Without
	a.LongestFight = 1
	for _, rounds := range a.fights {
		a.LongestFight = max(a.LongestFight, rounds)
	}
	return a
}

// check finds the mistakes that show without a caster, in the setup of any stage.
func check(setups []*setup, s rules.Settings) (mistakes []error) {
	everyStage := func(knob string, evaluate func(a *assumptions, stage int)) {
		if err := fault.Catch(func() {
			for i, own := range setups {
				evaluate(own.assumptions, i+1)
			}
		}); err != nil {
			name := rules.YardstickName + "." + knob
			mistakes = append(mistakes, s.Values[name].Blame(name, err))
		}
	}
	everyStage("rating", func(a *assumptions, stage int) { a.Rating.Whole(stage) })
	everyStage("offers", func(a *assumptions, stage int) { a.offers.Dice(stage) })
	everyStage("foe", func(a *assumptions, stage int) { a.fightsAt(stage) })
	everyStage("problem_level", func(a *assumptions, stage int) { a.problemsAt(stage) })
	everyStage("offer_level", func(a *assumptions, stage int) {
		if !a.offerLevel.Reads("reach") {
			a.offerLevel.Dice(1, 1, stage)
		}
	})
	everyStage("fights", func(a *assumptions, _ int) {
		if rounds := a.rounds(); rounds > maxRounds {
			fault.Raisef("yardstick.fights adds up to %d rounds; the limit is %d", rounds, maxRounds)
		}
	})
	return mistakes
}

// atLevel adds the level at which they arose to some mistakes.
func atLevel(err error, level int) error {
	var all []error
	for _, m := range fault.Mistakes(err) {
		m.Err = fmt.Errorf("when caster_level is %d: %w", level, m.Err)
		all = append(all, &m)
	}
	return errors.Join(all...)
}
