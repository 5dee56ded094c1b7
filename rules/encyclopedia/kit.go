package encyclopedia

import (
	"encoding/binary"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
)

// A holding is what a wizard has readied for a day.
type holding struct {
	shelves []shelf // from the highest level down
	// scarce says that the shelves do not all fit in free INT, so that the
	// planner must choose among them.
	scarce bool
	needs  int // the highest casting roll that works
}

// A shelf is the copies of one level, spread evenly over some distinct spells.
type shelf struct {
	level, copies, spells int
	// empty is the room for more copies. Only a house rule can fill it.
	empty int
}

func (w *wizard) prepare(r rules.Roller, drained bool, key []byte) []byte {
	w.holding = holding{shelves: w.holding.shelves[:0], needs: w.check.Needs(w.casting.chance.Whole(w.strength, 0))}
	if drained {
		w.readyInHaste(r)
	} else {
		w.readyAtLeisure()
	}
	room := 0
	if w.holding.scarce {
		room = w.intelligence + 1
	}
	key = binary.AppendVarint(key, int64(w.holding.needs))
	key = binary.AppendUvarint(key, uint64(room))
	for _, s := range w.holding.shelves {
		key = binary.AppendUvarint(append(key, byte(s.level)), uint64(s.copies))
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(s.spells)), uint64(s.empty))
	}
	return key
}

// readyAtLeisure fills each level with copies of a single spell. With time for
// any number of tries that is best: it takes the least INT, and any copies stack.
func (w *wizard) readyAtLeisure() {
	needed := 0
	for level := len(w.limits) - 1; level > 0; level-- {
		if w.usable(level) {
			w.holding.shelves = append(w.holding.shelves, shelf{level: level, copies: w.limits[level], spells: 1})
			needed += w.memory.spellInt + w.limits[level]*w.memory.copyInt
		}
	}
	w.holding.scarce = needed > w.intelligence
}

// readyInHaste readies from the highest level down, for as long as there is time. It
// passes over those that could not be cast.
func (w *wizard) readyInHaste(r rules.Roller) {
	minutes, freeInt, tries := w.yardstick.PrepMinutes, w.intelligence, 0
	for level := len(w.limits) - 1; level > 0; level-- {
		s, each := shelf{level: level}, level*w.memory.levelMinutes
		wanted := w.usable(level) && !w.yardstick.Bars(level)
		for wanted && s.copies < w.limits[level] && minutes >= each {
			// The spell with the fewest copies is a new one, if there is INT for it.
			held := 0
			if s.spells > 0 && (s.spells == w.known[level] || w.memory.intFor(0) > freeInt) {
				held = s.copies / s.spells
			}
			if w.memory.intFor(held) > freeInt {
				break
			}
			if tries++; tries > rules.MaxSteps {
				rules.NeverEnds()
			}
			minutes -= each
			if w.memory.ready(r, &w.check, w.rating, level, held) {
				freeInt -= w.memory.intFor(held)
				s.copies++
				if held == 0 {
					s.spells++
				}
			}
		}
		if w.yardstick.Extended && w.usable(level) {
			s.empty = w.limits[level] - s.copies
		}
		if s.copies+s.empty > 0 {
			w.holding.shelves = append(w.holding.shelves, s)
		}
	}
}

// kit has a pool for each spell. A level's first is named for the level, and has
// any empty room.
func (w *wizard) kit() rules.Kit {
	kit := &w.ready
	*kit = rules.Kit{Pools: kit.Pools[:0], Spells: kit.Spells[:0]}
	if w.holding.scarce {
		kit.Limited, kit.Room = true, w.intelligence
	}
	for _, s := range w.holding.shelves {
		label, singles := rules.LevelLabel(s.level), 0
		for spell := range max(s.spells, 1) {
			switch copies := (s.copies + s.spells - 1 - spell) / max(s.spells, 1); {
			case spell == 0 && s.copies+s.empty > s.spells:
				copies = max(copies, 0)
				w.addPool(rules.Pool{Label: label, Size: copies + s.empty, Missing: s.empty}, s.level, copies+s.empty)
			case copies > 1:
				w.addPool(rules.Pool{Label: label + ", spell " + strconv.Itoa(spell+1), Size: copies}, s.level, copies)
			default:
				singles++
			}
		}
		// Lone copies cannot be stacked, so one pool serves for all of them.
		if singles > 0 {
			if singles < s.spells {
				label += ", other spells"
			}
			w.addPool(rules.Pool{Label: label, Size: singles}, s.level, 1)
		}
	}
	return *kit
}

// stacks is all that decides the casts from one pool.
type stacks struct{ level, tallest, pool, chance int }

// addPool adds some copies to the kit, with a cast for each height of stack.
func (w *wizard) addPool(pool rules.Pool, level, tallest int) {
	kit, s := &w.ready, stacks{level, tallest, len(w.ready.Pools), w.holding.needs}
	if kit.Limited {
		pool.Entry, pool.Each = w.memory.spellInt, w.memory.copyInt
	}
	if w.stacks[s] == nil {
		w.stacks[s] = w.casts(s)
	}
	kit.Pools, kit.Spells = append(kit.Pools, pool), append(kit.Spells, w.stacks[s])
}

func (w *wizard) casts(s stacks) *rules.Spell {
	spell, label := new(rules.Spell), rules.LevelLabel(s.level)
	for height := 1; height <= s.tallest; height++ {
		spell.Casts = append(spell.Casts, rules.Cast{
			Label: label, Level: s.level, Size: float64(w.casting.points.Whole(s.level, height)), Rounds: 1,
			Pool: s.pool, Cost: height, FailCost: height,
			Roll: func(r rules.Roller, c *rules.Cast) (float64, bool) {
				return c.Size, w.check.Passes(r, "casting roll", s.chance)
			},
		})
		if height == 1 {
			label += " stacked"
		}
	}
	return spell
}
