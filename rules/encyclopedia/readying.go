package encyclopedia

import (
	"fmt"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/percentile"
)

// The metrics of readying.
const (
	readied = iota
	minutesSpent
	tries
	intUsed
)

func readyingExperiment() rules.Experiment {
	return rules.Experiment{
		Name:  "readying",
		About: "Ready a loadout of one school's spells one copy after another, trying again after each failure.",
		Metrics: []rules.Metric{
			readied:      {Name: "readied", Unit: "copies", Success: true, Meaning: "Copies held at the end."},
			minutesSpent: {Name: "minutes", Unit: "minutes", Cost: true, Meaning: "Time spent, failed tries included."},
			tries:        {Name: "attempts", Unit: "attempts", Cost: true, Meaning: "Memorization checks made."},
			intUsed:      {Name: "int_used", Unit: "INT", Cost: true, Meaning: "Free INT that the loadout takes."},
		},
		Setup: setUpReadying,
	}
}

// A task is one copy to ready.
type task struct {
	level, held int
}

func setUpReadying(k *rules.Knobs) rules.Trial {
	rated := func(name, value, meaning string) int {
		knob := skill(name, value, meaning)
		knob.Common, knob.InCareer = true, "yardstick.rating"
		return k.Trait(knob)
	}
	lore := rated("lore", "50", "The wizard's Lore in the spells' school.")
	memorization := rated("memorization", "60", "The wizard's Memorization.")
	intelligence := readInt(k)
	loadout := rules.Words(k, rules.Knob{
		Name: "loadout", Default: "1x3,2,3", Origin: rules.Assumed, Common: true,
		Meaning: "Distinct spells to ready in order, each as its level or as level x copies.",
	}, parseLoadout)
	m := readMemory(k)
	free := intelligence - readStillHeld(k)*m.intFor(0)
	check := percentile.Read(k)

	tasks, skipped := m.plan(loadout, lore, max(0, free))
	for _, why := range skipped {
		k.Note("%s", why)
	}
	return rules.Steps[int]{Step: func(r rules.Roller, done int, t *rules.Tally) (int, bool) {
		if done < len(tasks) {
			next := tasks[done]
			t.Add(tries, 1)
			t.Add(minutesSpent, next.level*m.levelMinutes)
			if m.ready(r, &check, memorization, next.level, next.held) {
				t.Add(readied, 1)
				t.Add(intUsed, m.intFor(next.held))
				done++
			}
		}
		if done == len(tasks) && r.Telling() {
			r.Tell("Copies held: %d.", done)
			for _, why := range skipped {
				r.Tell("Not readied: %s.", why)
			}
		}
		return done, done == len(tasks)
	}}.Trial()
}

// readStillHeld returns how many other spells go on taking INT.
func readStillHeld(k *rules.Knobs) int {
	spells := func(name, meaning string) int {
		return k.Whole(rules.Knob{Name: name, Default: "0", Max: maxAttribute, Origin: rules.Assumed, Meaning: meaning})
	}
	held := spells("other_spells", "Spells of other schools already held, one copy each, which take free INT.")
	return max(0, held-spells("forget", "How many of those the wizard forgets first, to free their INT."))
}

// plan returns the copies of a loadout that the limits allow, and why any
// others are skipped.
func (m *memory) plan(loadout []order, lore, freeInt int) (tasks []task, skipped []string) {
	var ofLevel [maxLevel + 1]int
	obstacle := func(level, held int) string {
		switch highest := m.highest.Whole(lore); {
		case level > highest:
			return fmt.Sprintf("Lore %d readies nothing above level %d", lore, highest)
		case level > 0 && ofLevel[level] >= m.perLevel.Whole(lore, level):
			return fmt.Sprintf("Lore %d holds only %d of that level", lore, ofLevel[level])
		case m.intFor(held) > freeInt:
			return "no INT is free"
		}
		return ""
	}
	for i, o := range loadout {
		for held := range o.copies {
			if why := obstacle(o.level, held); why != "" {
				skipped = append(skipped, fmt.Sprintf("spell %d of the loadout (level %d) skips %d of %d copies: %s", i+1, o.level, o.copies-held, o.copies, why))
				break
			}
			tasks = append(tasks, task{o.level, held})
			ofLevel[o.level]++
			freeInt -= m.intFor(held)
		}
	}
	return tasks, skipped
}
