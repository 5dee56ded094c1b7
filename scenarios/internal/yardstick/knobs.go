package yardstick

import (
	"fmt"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/scenarios/internal/planner"
)

// The limits of a career.
const (
	maxStages = 1000
	maxRounds = 1000 // in a day's fights together, and again of unhurried casts
	maxOffers = 100  // at one stage
	maxLevel  = 1000 // of a spell
)

// assumptions holds the yardstick's knobs, for one goroutine.
type assumptions struct {
	rules.Yardstick
	power      *formula.Formula // of the size
	offers     *formula.Formula // of the stage
	offerLevel *formula.Formula // of the reach, the offer and the stage
	fights     []int
	unhurried  int
	policy     planner.Policy
}

// readCaster reads the knobs that systems are told about.
func readCaster(k *rules.Knobs) rules.Yardstick {
	k = k.Of(rules.YardstickName)
	return rules.Yardstick{
		Stages: k.Whole(rules.Knob{
			Name: "stages", Default: "20", Min: 1, Max: maxStages, Origin: rules.Assumed, Common: true,
			Meaning: "The length of a career. A stage is one experience level.",
		}),
		Attribute: k.Dice(rules.Knob{
			Name: "attribute", Default: "16", Min: 1, Max: 100, Origin: rules.Assumed, Common: true, Dice: rules.OncePerCaster,
			Meaning:   "Every attribute, such as INT. Dice are rolled for each attribute when a career begins.",
			Plausible: []string{"15", "18"},
		}).Dice(),
		Rating: k.Formula(rules.Knob{
			Name: "rating", Default: "30 + 70 * (stage - 1) // 19", Vars: []string{"stage"},
			Min: 0, Max: 100_000, Percent: true, Origin: rules.Assumed, Common: true,
			Meaning:   "The value, by stage, of skills that are rolled on d100, and of Magic.",
			Plausible: []string{"20 + 60 * (stage - 1) // 19", "40 + 80 * (stage - 1) // 19"},
		}),
		StudyWeeks: k.Number(rules.Knob{
			Name: "study_weeks", Default: "13", Min: 0, Max: 10_000, Origin: rules.Assumed,
			Meaning:   "Weeks allowed for each offered spell. An attempt still running then is given up.",
			Plausible: []string{"6", "26"},
		}),
		HoursPerWeek: k.Number(rules.Knob{
			Name: "hours_per_week", Default: "40", Min: 1, Max: 168, Origin: rules.Assumed,
			Meaning:   "Hours of study in a week.",
			Plausible: []string{"25", "60"},
		}),
		PrepMinutes: k.Whole(rules.Knob{
			Name: "prep_minutes", Default: "240", Min: 0, Max: 100_000, Origin: rules.Assumed,
			Meaning:   "Minutes to prepare spells before the drained day.",
			Plausible: []string{"120", "480"},
		}),
	}
}

// readAssumptions reads all the yardstick's knobs.
func readAssumptions(k *rules.Knobs) *assumptions {
	a := &assumptions{Yardstick: readCaster(k), power: k.Power()}
	k = k.Of(rules.YardstickName)
	a.fights = k.List(rules.Knob{
		Name: "fights", Default: "[1, 3, 3]", Min: 1, Max: maxRounds, Origin: rules.Assumed, Common: true,
		Meaning:   "The rounds in each of a day's fights. A round allows one cast, and a slow cast must end within its fight.",
		Plausible: []string{"[3]", "[5, 5, 5, 5]"},
	})
	a.unhurried = k.Whole(rules.Knob{
		Name: "unhurried", Default: "1", Min: 0, Max: maxRounds, Origin: rules.Assumed,
		Meaning:   "Casts after the fights that may take any time.",
		Plausible: []string{"0", "3"},
	})
	a.offers = k.Dice(rules.Knob{
		Name: "offers", Default: "2", Vars: []string{"stage"}, Min: 0, Max: maxOffers, Origin: rules.Assumed,
		Meaning:   "New spells that a caster meets at each stage, from the first on.",
		Plausible: []string{"1", "4"},
	})
	a.offerLevel = k.Dice(rules.Knob{
		Name: "offer_level", Default: "reach if offer == 1 else d(reach)", Vars: []string{"reach", "offer", "stage"},
		Min: 0, Max: 10 * maxLevel, Origin: rules.Assumed,
		Meaning:   "The level of an offered spell, or 0 for none. Reach is the highest level that the caster may use.",
		Plausible: []string{"d(reach)", "reach"},
	})
	a.policy = planner.Policy(k.Choice(rules.Knob{
		Name: "policy", Default: "best", Choices: []string{planner.Best: "best", planner.Biggest: "biggest"}, Origin: rules.Assumed, Common: true,
		Meaning: "How casts are chosen: best plays for the day's expected power, and biggest takes the largest size it can.",
	}))
	a.LongestFight = 1
	for _, rounds := range a.fights {
		a.LongestFight = max(a.LongestFight, rounds)
	}
	return a
}

// check finds the mistakes that show without a caster, at any stage.
func (a *assumptions) check(s rules.Settings) (mistakes []error) {
	blame := func(knob string, err error) {
		name := rules.YardstickName + "." + knob
		mistakes = append(mistakes, s.Values[name].Blame(name, err))
	}
	everyStage := func(knob string, evaluate func(stage int)) {
		if err := fault.Catch(func() {
			for stage := 1; stage <= a.Stages; stage++ {
				evaluate(stage)
			}
		}); err != nil {
			blame(knob, err)
		}
	}
	everyStage("rating", func(stage int) { a.Rating.Whole(stage) })
	everyStage("offers", func(stage int) { a.offers.Dice(stage) })
	if !a.offerLevel.Reads("reach") {
		everyStage("offer_level", func(stage int) { a.offerLevel.Dice(1, 1, stage) })
	}
	rounds := 0
	for _, fight := range a.fights {
		rounds += fight
	}
	if rounds > maxRounds {
		blame("fights", fmt.Errorf("yardstick.fights adds up to %d rounds; the limit is %d", rounds, maxRounds))
	}
	return mistakes
}
