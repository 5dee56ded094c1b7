// Package megaspell is Tom Parker's chained magic: a spell is a series of
// simple ones, each harder to roll than the last, and one miss botches them all.
package megaspell

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/formula"
)

const (
	maxStages = 1000
	maxDamage = 1e9
)

// System returns the rules.
func System() rules.System {
	return rules.System{
		Name:        "megaspell",
		Title:       "Megaspell",
		Source:      "The Megaspell magic rules, by Tom Parker (2007-2008)",
		About:       "Spells are free, and chained stage by stage against rising targets; one miss botches the chain.",
		Experiments: []rules.Experiment{chainExperiment()},
		Career:      newCaster,
		Unrolled:    "its magic is inborn, and no spell is learned",
		Untimed:     "its magic is inborn, and no spell is learned",
		Caveats: []rules.Caveat{
			{Chart: "day", Text: "It never runs out, so a longer day favours it.", RestsOn: []string{"backlash_price", "yardstick.foe"}},
			{
				Chart: "day", Text: "Its text has no levels: Magic is assumed to grow, and 10 damage to be worth a spell level.",
				RestsOn: []string{"stage_size", "damage", "yardstick.rating"},
			},
			{
				Chart: "variety", Text: "A chain is assumed to suit any problem, if it is as long as the problem's level.",
				RestsOn: []string{"stage_size"},
			},
			{
				Chart: "top_level", Text: "Its highest spell level is the longest chain allowed, even one that will hardly ever work.",
				RestsOn: []string{"die", "stage_target", "max_stages", "yardstick.rating"},
			},
		},
		Showcases: []rules.Showcase{{
			Experiment: "chain", Knob: "stages", Axis: "Stages in the chain", From: 1, To: 10,
			Lift: map[string]string{"magic": "100"},
			Charts: []rules.Chart{
				{Title: "Chance that a chain succeeds", Metrics: []string{"success"}},
				{Title: "Expected damage of a chain", Metrics: []string{"damage"}},
			},
		}},
	}.Titled(titles())
}

// A ladder is the rules that every chain climbs.
type ladder struct {
	die                               *dice.Dice
	target, longest, damage, backlash *formula.Formula

	evasion    int // percent
	d100       *dice.Dice
	deflection *dice.Dice
}

func readLadder(k *rules.Knobs) *ladder {
	return &ladder{
		die: k.Dice(rules.Knob{
			Name: "die", Default: "d100", Min: -1e6, Max: 1e6, Origin: rules.Ruling,
			Meaning: "The roll for each stage. The text's two ten-sided dice are read as 1 to 100.",
			Readings: []rules.Reading{
				{Value: "d100-1", Meaning: "The dice are numbered 0 to 9, and give 0 to 99."},
				{Value: "d10+d10*10", Meaning: "The dice are added as written, and give 11 to 110."},
			},
		}).Dice(),
		target: k.Dice(rules.Knob{
			Name: "stage_target", Default: "10 * stage", Vars: []string{"stage", "magic"}, Min: -1e6, Max: 1e6, Origin: rules.Text, Common: true,
			Meaning: "What a stage's roll must reach. In the text the last target is also the damage; here damage is its own knob.",
		}),
		longest: k.Formula(rules.Knob{
			Name: "max_stages", Default: "magic // 10", Vars: []string{"magic"}, Max: maxStages, Origin: rules.Text,
			Meaning: "The longest chain that a caster may try.",
		}),
		damage: k.Dice(rules.Knob{
			Name: "damage", Default: "10 * stages", Vars: []string{"stages", "magic"}, Max: maxDamage, Origin: rules.Text, Common: true,
			Meaning: "What a finished chain deals. In the text it is the last target; here changing stage_target leaves it alone.",
		}),
		backlash: k.Dice(rules.Knob{
			Name: "backlash", Default: "0", Vars: []string{"stage", "stages", "magic"}, Max: maxDamage, Origin: rules.Assumed,
			Meaning: "Harm to the caster when this stage is botched.",
		}),
		evasion: k.Whole(rules.Knob{
			Name: "evasion", Default: "0", Max: 100, Percent: true, Origin: rules.Assumed, Plausible: []string{"25"},
			Meaning: "The chance, in percent, that the enemy evades a finished chain and takes no damage.",
		}),
		d100: dice.D(100),
		deflection: k.Dice(rules.Knob{
			Name: "deflection", Default: "0", Max: maxDamage, Origin: rules.Assumed, Plausible: []string{"5"},
			Meaning: "Damage that the enemy's armour takes off, not below 0.",
		}).Dice(),
	}
}

// rungs returns the target of each stage of a chain.
func (l *ladder) rungs(stages, magic int) []*dice.Dice {
	targets := make([]*dice.Dice, stages)
	for i := range targets {
		targets[i] = l.target.Dice(i+1, magic)
	}
	return targets
}

// backlashes returns the harm from a botch at each stage of a chain.
func (l *ladder) backlashes(stages, magic int) []*dice.Dice {
	harms := make([]*dice.Dice, stages)
	for i := range harms {
		harms[i] = l.backlash.Dice(i+1, stages, magic)
	}
	return harms
}

// passes rolls one stage.
func (l *ladder) passes(r rules.Roller, target *dice.Dice) bool {
	if needed, fixed := target.Fixed(); fixed {
		return r.AtLeast("stage", l.die, needed)
	}
	return rules.Part(r, func(r rules.Roller) int {
		if r.AtLeast("stage", l.die, r.Roll("stage target", target)) {
			return 1
		}
		return 0
	}) == 1
}

// strike returns the damage that a finished chain deals to an enemy.
func (l *ladder) strike(r rules.Roller, damage *dice.Dice) int {
	if l.evasion > 0 && r.AtMost("enemy's evasion", l.d100, l.evasion) {
		if r.Telling() {
			r.Tell("The chain holds, but the enemy evades it.")
		}
		return 0
	}
	full := r.Roll("damage", damage)
	dealt := max(0, full-r.Roll("deflection", l.deflection))
	if r.Telling() {
		r.Tell("The chain holds, and deals %d of its %d damage.", dealt, full)
	}
	return dealt
}
