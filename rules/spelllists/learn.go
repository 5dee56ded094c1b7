package spelllists

import (
	"fmt"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
)

// learning is the rules for the roll to learn a spell.
type learning struct {
	die               *dice.Dice
	perPoint, ceiling int
	sphere            [3]int
	school            [opposed]int
}

func readModifier(k *rules.Knobs, name, value, meaning string) int {
	return k.Whole(rules.Knob{Name: name, Default: value, Min: -1000, Max: 1000, Percent: true, Origin: rules.Text, Meaning: meaning})
}

func readLearning(k *rules.Knobs) *learning {
	l := &learning{
		die:      k.Dice(rules.Knob{Name: "die", Default: "d100", Min: -1000, Max: 1000, Origin: rules.Text, Meaning: "The die for learning and for teaching; low is good."}).Dice(),
		perPoint: readModifier(k, "knowledge_multiplier", "5", "The chance to learn, in percent, for each point of Knowledge."),
		ceiling:  readModifier(k, "best_chance", "95", "A roll above this always fails to learn."),
	}
	for i, value := range [...]string{"0", "-10", "-25"} {
		name := spheres()[i]
		l.sphere[i] = readModifier(k, "sphere_bonus."+name, value, fmt.Sprintf("Modifier to learn a spell of the %s sphere, levels %d to %d.", name, 3*i+1, 3*i+3))
	}
	for i, value := range [...]string{specialist: "25", neutral: "0", nearOpposed: "-15"} {
		name := relation(i).String()
		l.school[i] = readModifier(k, "school_bonus."+rules.Fold(name), value, "Modifier to learn a spell of a "+name+" school.")
	}
	return l
}

// learns rolls to learn a spell of a school that is not opposed.
func (l *learning) learns(r rules.Roller, knowledge, level int, school relation, source int) bool {
	sphere := sphereOf(level)
	chance := knowledge*l.perPoint + l.sphere[sphere] + l.school[school] + source
	if r.Telling() {
		r.Tell("A level %d spell: Knowledge %d x %d, %s sphere %+d, %s school %+d and source %+d give %d%%.",
			level, knowledge, l.perPoint, spheres()[sphere], l.sphere[sphere], school, l.school[school], source, chance)
	}
	return r.AtMost("learning roll", l.die, min(chance, l.ceiling))
}

// A lesson is one wizard meeting one spell.
type lesson struct {
	*learning
	knowledge, level int
	relation         relation
	source           int  // percentiles
	teaching         int  // the teacher's skill; 0 if no teacher is needed
	granted          bool // by a master, or as a signature spell
}

func readLesson(k *rules.Knobs) *lesson {
	l := &lesson{knowledge: readKnowledge(k)}
	l.level = k.Trait(rules.Knob{Name: "spell_level", Default: "3", Min: 1, Max: levels, Origin: rules.Assumed, Common: true, Meaning: "The level of the spell."})
	l.relation = relation(k.Choice(rules.Knob{
		Name: "school", Default: "neutral", Origin: rules.Assumed,
		Choices: []string{specialist.String(), neutral.String(), nearOpposed.String(), opposed.String()},
		Meaning: "How the spell's school stands to the wizard's specialty.",
	}))
	sources := []string{"master", "peer", "lesser-wizard", "ancient", "unfamiliar"}
	source := k.Choice(rules.Knob{
		Name: "source", Default: "peer", Choices: sources, Origin: rules.Assumed,
		Meaning: "Who or what the spell is learned from. A lesser wizard has a lower Reason.",
	})
	for i, value := range [...]string{"0", "0", "-20", "-25", "-30"} {
		if bonus := readModifier(k, "source_bonus."+rules.Fold(sources[i]), value, "Modifier to learn a spell from this source: "+sources[i]+"."); i == source {
			l.source = bonus
		}
	}
	l.teaching = k.Trait(rules.Knob{
		Name: "teaching", Default: "0", Max: 1000, Percent: true, Origin: rules.Assumed,
		Meaning: "The teacher's skill, rolled once a game session until it succeeds; 0 if no teacher is needed.",
	})
	l.granted = k.Switch(rules.Knob{
		Name: "signature", Default: "false", Origin: rules.Assumed, Meaning: "Whether it is a signature spell of the wizard's school, which needs no roll.",
	}) || sources[source] == "master" && l.relation == specialist
	l.learning = readLearning(k)
	return l
}

// forbids names the rule, if any, that keeps the wizard from the spell.
func (l *lesson) forbids(topLevel int) rules.Forbidden {
	switch {
	case l.relation == opposed:
		return "a specialist cannot learn the spells of an opposed school"
	case l.level > topLevel:
		return "10th-level spells need the referee's leave, which is tenth_level"
	}
	return ""
}

// try spends a game session with the teacher, if there is one, and then learns
// the spell or loses it for good. It is not settled if the teaching fails.
func (l *lesson) try(r rules.Roller, t *rules.Tally, sessionsMetric int) (learned, settled bool) {
	if l.teaching > 0 {
		t.Add(sessionsMetric, 1)
		if !r.AtMost("teaching roll", l.die, l.teaching) {
			return false, false
		}
	}
	if l.granted && r.Telling() {
		r.Tell("The spell is learned without a roll.")
	}
	return l.granted || l.learns(r, l.knowledge, l.level, l.relation, l.source), true
}

func sessionsMetric() rules.Metric {
	return rules.Metric{Name: "game_sessions", Unit: "game sessions", Cost: true, Meaning: "Game sessions spent with a teacher; 0 if none is needed."}
}

func learnExperiment() rules.Experiment {
	const learned, sessions = 0, 1
	return rules.Experiment{
		Name:    "learn",
		About:   "Try once to learn one spell.",
		Metrics: []rules.Metric{learned: rules.Succeeds("learned", "The spell is learned."), sessions: sessionsMetric()},
		Setup: func(k *rules.Knobs) rules.Trial {
			l := readLesson(k)
			if rule := l.forbids(readTopLevel(k)); rule != "" {
				return rule
			}
			return rules.Steps[struct{}]{Step: func(r rules.Roller, s struct{}, t *rules.Tally) (struct{}, bool) {
				knows, settled := l.try(r, t, sessions)
				t.AddIf(learned, knows)
				return s, settled
			}}.Trial()
		},
	}
}
