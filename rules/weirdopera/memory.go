package weirdopera

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/formula"
)

// memory is the rules for slots.
type memory struct {
	capacity, bonus *formula.Formula
	costs           []int // slots for a spell of each level that can be memorised, from 1
	duplicates      bool
}

func readMemory(k *rules.Knobs) *memory {
	m := &memory{
		capacity: k.Formula(rules.Knob{
			Name: "slots", Default: "max(0, level + bonus)", Vars: []string{"level", "bonus", "int"}, Max: maxSlots, Origin: rules.Text, Common: true,
			Meaning: "Memory slots, from the experience level and the INT bonus.",
		}),
		bonus: k.Formula(rules.Knob{
			Name: "int_bonus", Vars: []string{"int"}, Min: -100, Max: 100, Origin: rules.Borrowed,
			Default:   "[-3,-2,-2,-1,-1,-1,0,0,0,0,1,1,1,2,2,3][min(max(int, 3), 18) - 3]",
			Plausible: []string{"1 if int >= 13 else 0", "(int - 10) // 2"},
			Meaning:   "The INT bonus: Labyrinth Lord's table, listed for INT 3 to 18.",
		}),
		duplicates: k.Switch(rules.Knob{
			Name: "duplicates", Default: "false", Origin: rules.Ruling, Common: true,
			Meaning:  "Whether a spell may be memorised more than once. It may not, since it leaves its page.",
			Readings: []rules.Reading{{Value: "true", Meaning: "One page yields any number of copies, as in the base games."}},
		}),
	}
	cost := k.Formula(rules.Knob{
		Name: "slot_cost", Default: "spell_level", Vars: []string{"spell_level"}, Min: 1, Max: maxSlots, Origin: rules.Text,
		Meaning: "Slots that a memorised spell fills.",
	})
	for level := range readTopLevel(k) {
		m.costs = append(m.costs, cost.Whole(level+1))
	}
	return m
}

func (m *memory) slotsAt(level, intelligence int) int {
	return m.capacity.Whole(level, m.bonus.Whole(intelligence), intelligence)
}

// A book counts spells by level, from 1.
type book [levels]int16

// roomIn returns the most spells of each level that some slots could hold.
func (m *memory) roomIn(slots int) (room book) {
	for i, cost := range m.costs {
		room[i] = int16(slots / cost)
	}
	return room
}

// available returns how many spells of one level can be memorised at once.
func (m *memory) available(known int, room int16) int16 {
	if m.duplicates && known > 0 {
		return room
	}
	return int16(min(known, int(room)))
}

// top returns the highest level of which the book has any, or 0.
func (b *book) top() int {
	level := levels
	for level > 0 && b[level-1] == 0 {
		level--
	}
	return level
}
