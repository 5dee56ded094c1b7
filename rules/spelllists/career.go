package spelllists

import (
	"fmt"

	"github.com/spellcurve/spellcurve/rules"
)

// A wizard plays careers on the yardstick, taking no offers: the schedule
// brings the spells.
type wizard struct {
	*training
	yardstick    *rules.Yardstick
	slotTable    [][]int
	levelMinutes int
	quotasFor    map[int]*[levels + 1][]int // by Reason

	knowledge int
	quotas    *[levels + 1][]int // by spell level and stage
	shelves   [levels + 1]shelf
	slots     [levels + 1]int // that a known spell can fill
	memorised [levels + 1]int
}

func newCareer(k *rules.Knobs, y *rules.Yardstick) rules.Caster {
	return &wizard{
		training: readTraining(k), yardstick: y, slotTable: readSlots(k), quotasFor: map[int]*[levels + 1][]int{},
		levelMinutes: k.Whole(rules.Knob{
			Name: "minutes_per_level", Default: "10", Max: 10_000, Origin: rules.Borrowed, Plausible: []string{"5", "15"},
			Meaning: "Minutes to memorise a spell, for each of its levels.",
		}),
	}
}

func (w *wizard) Begin(r rules.Roller) {
	reason := r.Roll("Reason", w.yardstick.Attribute)
	w.knowledge = r.Roll("Knowledge", w.yardstick.Attribute)
	if w.quotasFor[reason] == nil {
		w.quotasFor[reason] = w.schedule.allQuotas(reason, w.yardstick.Stages)
	}
	w.quotas, w.shelves = w.quotasFor[reason], w.empty
}

func (w *wizard) Advance(r rules.Roller, stage int) {
	var unused haul
	// Past the table's end, its last row holds.
	row := w.slotTable[min(stage, len(w.slotTable))-1]
	for level := 1; level <= levels; level++ {
		s := &w.shelves[level]
		w.levelUp(r, s, level, stage, w.quotas[level][stage], &unused)
		for s.open > 0 {
			w.draw(r, s, level, w.knowledge, &unused)
		}
		w.slots[level] = 0
		if s.known > 0 && level <= len(row) {
			w.slots[level] = row[level-1]
		}
	}
}

func (w *wizard) Reach() int { return 0 }

func (w *wizard) Study(rules.Roller, int) {}

func (w *wizard) Standing() rules.Standing {
	standing := rules.Standing{Weeks: rules.NoValue}
	for level, slots := range w.slots {
		standing.Known += rules.Value(w.shelves[level].known) * rules.One
		if slots > 0 {
			standing.TopLevel = level
		}
	}
	return standing
}

func (w *wizard) Prepare(_ rules.Roller, day rules.Day, key []byte) []byte {
	minutes := w.yardstick.PrepMinutes
	for level := levels; level > 0; level-- {
		spells := w.slots[level]
		if each := level * w.levelMinutes; day == rules.Drained && each > 0 {
			spells = min(spells, minutes/each)
			minutes -= spells * each
		}
		w.memorised[level] = spells
		key = append(key, byte(spells))
	}
	return key
}

func (w *wizard) Kit() rules.Kit {
	var kit rules.Kit
	for level, spells := range w.memorised {
		if spells > 0 {
			label := fmt.Sprintf("level %d", level)
			kit.Casts = append(kit.Casts, rules.Cast{Label: label, Size: float64(level), Rounds: 1, Chance: 1, Pool: len(kit.Pools), Cost: 1, FailCost: 1})
			kit.Pools = append(kit.Pools, rules.Pool{Label: label, Size: spells})
		}
	}
	return kit
}

func (w *wizard) Attempt(_ rules.Roller, c *rules.Cast) (size float64, worked bool) {
	return c.Size, true
}

// Learning is one roll for a spell of a neutral school.
func (w *wizard) Learning(level int) rules.Trial {
	if level > w.schedule.top || w.schedule.access(level) > w.yardstick.Stages {
		return rules.Forbidden(fmt.Sprintf("no stage has access to spells of level %d", level))
	}
	return rules.PerCaster([]rules.Trait{{Name: "Knowledge", Dice: w.yardstick.Attribute}}, func(values []int) rules.Trial {
		return rules.Once(func(r rules.Roller, t *rules.Tally) {
			t.AddIf(rules.LearnedInTime, w.learns(r, values[0], level, neutral, 0))
			t.Omit(rules.WeeksToLearn)
		})
	})
}
