package weirdopera

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
)

// A mage plays careers on the yardstick.
type mage struct {
	yardstick *rules.Yardstick
	memory    *memory
	checks    understanding
	starting  *dice.Dice

	mind     mind
	slots    int
	room     book
	known    [maxLevel + 1]int // by level
	spells   int
	puzzling []int // the levels of the spells not yet understood

	kit rules.Kit // whose slices are reused
}

func newMage(k *rules.Knobs, y *rules.Yardstick) rules.Caster {
	return &mage{yardstick: y, memory: readMemory(k), starting: readStartingSpells(k), checks: readUnderstanding(k)}
}

func (m *mage) Begin(r rules.Roller) {
	m.mind = m.checks.mind(r.Roll("INT", m.yardstick.Attribute))
	m.spells, m.puzzling = r.Roll("starting spells", m.starting), m.puzzling[:0]
	m.known = [maxLevel + 1]int{1: m.spells}
}

func (m *mage) Advance(r rules.Roller, stage int) {
	m.slots = m.memory.slotsAt(stage, m.mind.intelligence)
	m.room = m.memory.roomIn(m.slots)
	if r.Telling() {
		r.Tell("Memory slots: %d. Spells to check again: %d.", m.slots, len(m.puzzling))
	}
	m.puzzling = slices.DeleteFunc(m.puzzling, func(level int) bool { return m.learns(r, level) })
}

func (m *mage) Reach() int { return m.room.top() }

// Study checks a spell of any level: slots limit only what is memorised.
func (m *mage) Study(r rules.Roller, level int) {
	if level >= 1 && level <= maxLevel && !m.learns(r, level) && m.checks.recheck {
		m.puzzling = append(m.puzzling, level)
	}
}

func (m *mage) learns(r rules.Roller, level int) bool {
	if r.Telling() {
		r.Tell("%s", m.mind.explain(level))
	}
	understood, _ := m.mind.understands(r, level, 0)
	if understood {
		m.known[level]++
		m.spells++
	}
	return understood
}

func (m *mage) available() (available book) {
	for i := range m.memory.costs {
		available[i] = m.memory.available(m.known[i+1], m.room[i])
	}
	return available
}

func (m *mage) Standing() rules.Standing {
	available := m.available()
	return rules.Standing{TopLevel: available.top(), Known: rules.Value(m.spells) * rules.One, Weeks: rules.NoValue}
}

func (m *mage) Prepare(_ rules.Roller, _ rules.Day, key []byte) []byte {
	key = binary.AppendUvarint(key, uint64(m.slots))
	available := m.available()
	for _, spells := range available[:available.top()] {
		key = binary.AppendUvarint(key, uint64(spells))
	}
	return key
}

func (m *mage) Kit() rules.Kit {
	kit := &m.kit
	*kit = rules.Kit{Pools: kit.Pools[:0], Casts: kit.Casts[:0], Limited: true, Room: m.slots}
	for i, spells := range m.available() {
		if spells > 0 {
			label := levelLabel(i + 1)
			kit.Casts = append(kit.Casts, rules.Cast{Label: label, Size: float64(i + 1), Rounds: 1, Chance: 1, Pool: len(kit.Pools), Cost: 1, FailCost: 1})
			kit.Pools = append(kit.Pools, rules.Pool{Label: label, Size: int(spells), Each: m.memory.costs[i]})
		}
	}
	return *kit
}

func (m *mage) Attempt(_ rules.Roller, c *rules.Cast) (size float64, worked bool) {
	return c.Size, true
}

func (m *mage) Learning(level int) rules.Trial {
	return rules.PerCaster([]rules.Trait{{Name: "INT", Dice: m.yardstick.Attribute}}, func(values []int) rules.Trial {
		if !m.everAllows(level, values[0]) {
			return rules.Forbidden(fmt.Sprintf("no stage has the slots for a spell of level %d", level))
		}
		grasp := m.checks.mind(values[0])
		return rules.Once(func(r rules.Roller, t *rules.Tally) {
			understood, _ := grasp.understands(r, level, 0)
			t.AddIf(rules.LearnedInTime, understood)
			t.Omit(rules.WeeksToLearn)
		})
	})
}

// everAllows reports whether some stage can use a level. A ritual needs no slots.
func (m *mage) everAllows(level, intelligence int) bool {
	if level > len(m.memory.costs) {
		return level <= maxLevel
	}
	for stage := 1; stage <= m.yardstick.Stages; stage++ {
		if m.memory.slotsAt(stage, intelligence) >= m.memory.costs[level-1] {
			return true
		}
	}
	return false
}
