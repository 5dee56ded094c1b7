package spelllists

import (
	"fmt"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// A wizard plays careers on the yardstick, taking no offers: the schedule
// brings the spells.
type wizard struct {
	*training
	yardstick    *rules.Yardstick
	slotTable    [][]int
	levelMinutes int
	quotasFor    map[int]*[levels + 1][]int // by Reason

	extraSlots int
	study      *rules.Study

	*character
	lesson struct {
		level    int
		relation relation
		drawn    bool // from the catalog, which keeps its own count
	}
	row              []int // of the slot table
	slots, memorised [levels + 1]int
}

// A character is what a wizard carries from stage to stage.
type character struct {
	reason, knowledge int
	shelves           [levels + 1]shelf
	others            [levels + 1]int // spells that a house rule gave, less those that it took
}

func newCareer(k *rules.Knobs, y *rules.Yardstick) *rules.Caster {
	w := &wizard{
		training: readTraining(k), yardstick: y, slotTable: readSlots(k), quotasFor: map[int]*[levels + 1][]int{}, character: rules.Sheet[character](y),
		extraSlots: k.Whole(rules.Knob{
			Name: "specialist_slots", Default: "0", Max: 100, Origin: rules.Assumed, Plausible: []string{"1"},
			Meaning: "Extra slots at each spell level. AD&D gives a specialist one; the text does not mention it.",
		}),
		levelMinutes: k.Whole(rules.Knob{
			Name: "minutes_per_level", Default: "10", Max: 10_000, Origin: rules.Borrowed, Plausible: []string{"5", "15"},
			Meaning: "Minutes to memorise a spell, for each of its levels.",
		}),
	}
	w.study = w.oneRoll(&w.knowledge)
	return &rules.Caster{
		Begin: w.begin, Advance: w.advance, Study: w.study, Learning: w.learningTrial,
		Book:    &rules.Book{Spells: w.spells, Learn: w.learn, Forget: func(level int) { w.others[level]-- }},
		Prepare: w.prepare, Kit: w.kit,
	}
}

func (w *wizard) begin(r rules.Roller) {
	reason := r.Roll("Reason", w.yardstick.Attribute)
	*w.character = character{reason: reason, knowledge: r.Roll("Knowledge", w.yardstick.Attribute), shelves: w.empty}
}

func (w *wizard) advance(r rules.Roller, stage int) {
	quotas := w.quotasFor[w.reason]
	if quotas == nil {
		quotas = w.schedule.allQuotas(w.reason, w.yardstick.Stages)
		w.quotasFor[w.reason] = quotas
	}
	w.row = w.slotTable[min(stage, len(w.slotTable))-1] // past the table's end, its last row holds
	w.lesson.drawn = true
	var unused gained
	for level := 1; level <= levels; level++ {
		s := &w.shelves[level]
		w.levelUp(r, s, level, stage, quotas[level][stage], &unused)
		for s.open > 0 {
			w.draw(r, s, &unused, func(school relation) bool {
				w.lesson.relation = school
				return w.yardstick.Study(r, w.study, level)
			})
		}
	}
	w.lesson.drawn = false
}

// oneRoll is the learning roll. A spell that is not drawn is of a neutral school.
func (w *wizard) oneRoll(knowledge *int) *rules.Study {
	l := &w.lesson
	return &rules.Study{
		Begin: func(level int) bool {
			if l.level = level; !l.drawn {
				l.relation = neutral
			}
			return level >= 1 && level <= w.schedule.top
		},
		Try: func(r rules.Roller) bool { return w.learns(r, *knowledge, l.level, l.relation, 0) },
		End: func(r rules.Roller, learned bool) {
			if learned && !l.drawn {
				w.learn(r, l.level)
			}
		},
	}
}

func (w *wizard) learn(_ rules.Roller, level int) {
	if level < 1 || level > levels {
		fault.Raisef("spell-lists has spells of levels 1 to %d, not %d", levels, level)
	}
	w.others[level]++
}

func (w *wizard) known(level int) int { return int(w.shelves[level].known) + w.others[level] }

// slotsOf returns the slots of a level that a known spell can fill.
func (w *wizard) slotsOf(level int) int {
	if level > len(w.row) || w.row[level-1] == 0 || w.known(level) == 0 {
		return 0
	}
	return w.row[level-1] + w.extraSlots
}

// spells lists the repertoire. Each slot has a different spell at hand.
func (w *wizard) spells(list []rules.KnownSpells, _ []int) []rules.KnownSpells {
	for level := 1; level <= levels; level++ {
		spells := rules.KnownSpells{Level: level, Known: w.known(level)}
		if slots := w.slotsOf(level); slots > 0 {
			spells.Usable, spells.AtHand = spells.Known, min(spells.Known, slots)
		}
		if spells.Known > 0 {
			list = append(list, spells)
		}
	}
	return list
}

func (w *wizard) prepare(_ rules.Roller, drained bool, key []byte) []byte {
	minutes := w.yardstick.PrepMinutes
	for level := levels; level > 0; level-- {
		w.slots[level] = w.slotsOf(level)
		spells := w.slots[level]
		if each := level * w.levelMinutes; drained && w.yardstick.Bars(level) {
			spells = 0
		} else if drained && each > 0 {
			spells = min(spells, minutes/each)
			minutes -= spells * each
		}
		w.memorised[level] = spells
		key = append(key, byte(w.slots[level]), byte(spells))
	}
	return key
}

func (w *wizard) kit() (kit rules.Kit) {
	for level, slots := range w.slots {
		if slots > 0 {
			label := rules.LevelLabel(level)
			kit.Spells = append(kit.Spells, rules.Slots(label, level, len(kit.Pools)))
			kit.Pools = append(kit.Pools, rules.Pool{Label: label, Size: slots, Missing: slots - w.memorised[level]})
		}
	}
	return kit
}

func (w *wizard) learningTrial(level int) rules.Trial {
	if level > w.schedule.top || w.schedule.access(level) > w.yardstick.Stages {
		return rules.Forbidden(fmt.Sprintf("no caster in a career has access to spells of level %d", level))
	}
	return rules.PerCaster([]rules.Trait{{Name: "Knowledge", Dice: w.yardstick.Attribute}}, func(values []int) rules.Trial {
		return w.oneRoll(new(values[0])).Trial(level, w.yardstick.StudyWeeks)
	})
}
