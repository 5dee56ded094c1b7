package encyclopedia

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/percentile"
)

// The metrics of a cast.
const (
	finished = iota
	effective
	stackPoints
	ranksTaken
	copiesSpent
	rangeMetres
	durationMinutes
)

func castExperiment() rules.Experiment {
	return rules.Experiment{
		Name:  "cast",
		About: "Cast one stack of copies of a spell.",
		Metrics: []rules.Metric{
			finished:        rules.Succeeds("cast", "The casting roll, and any Concentration check, succeed."),
			effective:       rules.Succeeds("effective", "The spell is cast and passes any Countermagic."),
			stackPoints:     {Name: "points", Unit: "points", Meaning: "What the stack counts as against defensive magic."},
			ranksTaken:      {Name: "strike_ranks", Unit: "strike ranks", Cost: true, Meaning: "Time to cast."},
			copiesSpent:     {Name: "copies_spent", Unit: "copies", Cost: true, Meaning: "Copies gone from memory, on success or failure."},
			rangeMetres:     {Name: "range_m", Unit: "metres", Meaning: "How far the spell reaches."},
			durationMinutes: {Name: "duration_min", Unit: "minutes", Meaning: "How long the spell lasts."},
		},
		Setup: setUpCast,
	}
}

// casting is the rules for releasing a stack.
type casting struct {
	chance, points *formula.Formula
}

func readCasting(k *rules.Knobs) casting {
	return casting{
		chance: k.Formula(rules.Knob{
			Name: "cast_chance", Default: "100 + str - enc", Vars: []string{"str", "enc"}, Min: -1e6, Max: 1e6, Percent: true, Origin: rules.Text,
			Meaning: "The chance of the casting roll.",
		}),
		points: k.Formula(rules.Knob{
			Name: "stack_points", Default: "level + (copies - 1) * level // 2", Vars: []string{"level", "copies"}, Max: 1e6, Origin: rules.Ruling,
			Meaning:  "The points of a stack: each copy after the first adds half its level, and the total rounds down.",
			Readings: []rules.Reading{{Value: "level + (copies - 1) * (level // 2)", Meaning: "Each copy's half is rounded down by itself."}},
		}),
	}
}

func setUpCast(k *rules.Knobs) rules.Trial {
	level := k.Trait(rules.Knob{
		Name: "spell_level", Default: "3", Max: maxLevel, Origin: rules.Assumed, Common: true, InCareer: "yardstick.offer_level",
		Meaning: "The level of the spell, which is also its points.",
	})
	copies := k.Trait(rules.Knob{Name: "stack", Default: "1", Min: 1, Max: maxCopies, Origin: rules.Assumed, Common: true, Meaning: "Copies of the spell cast as one."})
	strength := readAttribute(k, "str", "12", "The wizard's STR.")
	load := k.Trait(rules.Knob{
		Name: "enc", Default: "10", Max: 1000, Origin: rules.Assumed, InCareer: "encyclopedia.cast_chance",
		Meaning: "The wizard's total encumbrance. A career's wizard carries nothing.",
	})
	disturbed := k.Switch(rules.Knob{Name: "disturbed", Default: "false", Origin: rules.Assumed, Meaning: "Whether the wizard is hurt or hindered while casting."})
	concentration := k.Trait(skill("concentration", "50", "The wizard's Concentration, checked when disturbed."))
	needed := readPointsNeeded(k)
	c, check := readCasting(k), percentile.Read(k)
	chance, points := c.chance.Whole(strength, load), c.points.Whole(level, copies)
	feature := func(name, value, meaning string) float64 {
		return k.Formula(rules.Knob{Name: name, Default: value, Vars: []string{"level", "copies"}, Max: 1e9, Origin: rules.Text, Meaning: meaning}).
			Number(float64(level), float64(copies))
	}
	ranks := int(feature("strike_ranks", "level", "Strike ranks to cast a stack, which counts as one spell."))
	metres := feature("range_m", "20", "The range of a spell, in metres.")
	minutes := feature("duration_min", "1", "The duration of a spell, in minutes.")

	return rules.Once(func(r rules.Roller, t *rules.Tally) {
		if r.Telling() {
			r.Tell("A stack of %d at level %d counts as %d points. STR %d and ENC %d give %d%%.", copies, level, points, strength, load, chance)
		}
		cast := check.Passes(r, "casting roll", chance) && (!disturbed || check.Passes(r, "Concentration", concentration))
		if r.Telling() {
			r.Tell("%s Every copy in the stack is gone from memory.", outcome(cast, points >= needed))
		}
		t.AddIf(finished, cast)
		t.AddIf(effective, cast && points >= needed)
		t.Add(stackPoints, points)
		t.Add(ranksTaken, ranks)
		t.Add(copiesSpent, copies)
		t.AddNumber(rangeMetres, metres)
		t.AddNumber(durationMinutes, minutes)
	})
}

// readPointsNeeded returns the points that pass the target's defensive magic.
func readPointsNeeded(k *rules.Knobs) int {
	countermagic := k.Trait(rules.Knob{Name: "countermagic", Default: "0", Max: 10_000, Origin: rules.Assumed, Meaning: "Points of Countermagic on the target; 0 is none."})
	margin := k.Whole(rules.Knob{
		Name: "countermagic_margin", Default: "2", Min: -100, Max: 100, Origin: rules.Borrowed,
		Meaning: "Points by which a spell must exceed Countermagic to pass it.",
	})
	if countermagic == 0 {
		return 0
	}
	return countermagic + margin
}

func outcome(cast, passes bool) string {
	switch {
	case !cast:
		return "The spell fails."
	case !passes:
		return "The spell is cast, but Countermagic stops it."
	}
	return "The spell takes effect."
}
