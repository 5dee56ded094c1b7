package weirdopera

import (
	"fmt"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/formula"
)

// The metrics of learning.
const (
	learned = iota
	checksMade
	goldToLearn
	goldToCast
)

func learnExperiment() rules.Experiment {
	return rules.Experiment{
		Name:  "learn",
		About: "Check one spell now, and again at each new level until it is understood.",
		Metrics: []rules.Metric{
			learned:     rules.Succeeds("learned", "The spell is understood."),
			checksMade:  {Name: "checks", Unit: "checks", Cost: true, Meaning: "INT checks made."},
			goldToLearn: {Name: "gold", Unit: "gp", Cost: true, Meaning: "The price of studying it, understood or not; 0 unless it is a ritual."},
			goldToCast:  {Name: "cast_gold", Unit: "gp", Cost: true, Meaning: "The price of each casting; 0 unless it is a ritual."},
		},
		Setup: setUpLearn,
	}
}

// understanding is the rules for the INT check on a new spell.
type understanding struct {
	die     *dice.Dice
	target  *formula.Formula
	recheck bool
}

func readUnderstanding(k *rules.Knobs) understanding {
	return understanding{
		recheck: k.Switch(rules.Knob{
			Name: "recheck", Default: "true", Origin: rules.Ruling,
			Meaning:  "Whether a spell not yet understood is checked again at each new level.",
			Readings: []rules.Reading{{Value: "false", Meaning: "The referee withholds permission, so one check is final."}},
		}),
		die: k.Dice(rules.Knob{
			Name: "check_die", Default: "d20", Min: -1000, Max: 1000, Origin: rules.Borrowed, Plausible: []string{"3d6"},
			Meaning: "The die of an INT check; low is good, and no roll is automatic.",
		}).Dice(),
		target: k.Formula(rules.Knob{
			Name: "check_target", Default: "int - spell_level", Vars: []string{"int", "spell_level"}, Min: -1e6, Max: 1e6, Origin: rules.Text,
			Meaning: "The highest roll that understands a spell.",
		}),
	}
}

// A mind is one mage's grasp of spells.
type mind struct {
	*understanding
	intelligence int

	targets [maxLevel + 1]int // by spell level
	worked  [maxLevel + 1]bool
}

func (u *understanding) mind(intelligence int) mind {
	return mind{understanding: u, intelligence: intelligence}
}

// needs returns the highest roll that understands a spell. It is worked out on
// first use, since a house rule need only cover the levels that come up.
func (m *mind) needs(level int) int {
	if !m.worked[level] {
		m.targets[level], m.worked[level] = m.target.Whole(m.intelligence, level), true
	}
	return m.targets[level]
}

// explain says, for a trace, how the target of a check is made.
func (m *mind) explain(level int) string {
	return fmt.Sprintf("With INT %d, a level %d spell needs %d or less.", m.intelligence, level, m.needs(level))
}

// understands checks a spell now, and then at each of some level-ups until it
// passes. It returns the checks made.
func (m *mind) understands(r rules.Roller, level, levelUps int) (understood bool, checks int) {
	if !m.recheck {
		levelUps = 0
	}
	needs := m.needs(level)
	for what := "INT check"; !understood && checks <= levelUps; what = "INT check, a level later" {
		understood = r.AtMost(what, m.die, needs)
		checks++
	}
	return understood, checks
}

func setUpLearn(k *rules.Knobs) rules.Trial {
	intelligence := readInt(k)
	level := k.Trait(rules.Knob{
		Name: "spell_level", Default: "3", Min: 1, Max: maxLevel, Origin: rules.Assumed, Common: true, InCareer: "yardstick.offer_level",
		Meaning: "The level of the spell or ritual.",
	})
	levelUps := k.Trait(rules.Knob{Name: "level_ups", Default: "0", Max: 100, Origin: rules.Assumed, Meaning: "Levels that the mage gains after finding it."})
	u := readUnderstanding(k)
	m := u.mind(intelligence)
	study, casting := readPrices(k, level)
	if !readAccess(k) {
		return rules.Forbidden("a guild's secret spell is open only to its members, unless it is stolen")
	}
	return rules.Once(func(r rules.Roller, t *rules.Tally) {
		if r.Telling() {
			r.Tell("%s", m.explain(level))
		}
		understood, checks := m.understands(r, level, levelUps)
		t.AddIf(learned, understood)
		t.Add(checksMade, checks)
		t.Add(goldToLearn, study)
		t.Add(goldToCast, casting)
		if r.Telling() && study+casting > 0 {
			r.Tell("The ritual costs %d gp to study, and %d gp each time it is cast.", study, casting)
		}
	})
}

// readPrices returns the gold to study and to cast a spell, which only a ritual costs.
func readPrices(k *rules.Knobs, level int) (study, casting int) {
	price := func(name, value, meaning string) *formula.Formula {
		return k.Formula(rules.Knob{Name: name, Default: value, Vars: []string{"spell_level"}, Max: 1e9, Origin: rules.Text, Meaning: meaning})
	}
	toStudy := price("ritual_gold", "1000", "Gold to study a ritual, paid once however many checks it takes.")
	toCast := price("ritual_cast_gold", "500 * spell_level", "Gold for each casting of a ritual.")
	if level <= readTopLevel(k) {
		return 0, 0
	}
	return toStudy.Whole(level), toCast.Whole(level)
}

// readAccess reports whether the mage can get at the spell.
func readAccess(k *rules.Knobs) bool {
	is := func(name, meaning string) bool {
		return k.Switch(rules.Knob{Name: name, Default: "false", Origin: rules.Assumed, Meaning: meaning})
	}
	secret := is("guild_secret", "Whether a guild keeps the spell secret.")
	member := is("guild_member", "Whether the mage belongs to that guild.")
	stolen := is("stolen", "Whether the mage has stolen the spell from it.")
	return !secret || member || stolen
}
