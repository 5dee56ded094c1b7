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
}

// A shelf is the copies of one level, spread evenly over some distinct spells.
type shelf struct {
	level, copies, spells int
}

func (w *wizard) Prepare(r rules.Roller, day rules.Day, key []byte) []byte {
	w.holding = holding{shelves: w.holding.shelves[:0]}
	if day == rules.Rested {
		w.readyAtLeisure()
	} else {
		w.readyInHaste(r)
	}
	room := 0
	if w.holding.scarce {
		room = w.intelligence + 1
	}
	key = binary.AppendVarint(key, int64(w.check.Needs(w.castChance)))
	key = binary.AppendUvarint(key, uint64(room))
	for _, s := range w.holding.shelves {
		key = binary.AppendUvarint(append(key, byte(s.level)), uint64(s.copies))
		key = binary.AppendUvarint(key, uint64(s.spells))
	}
	return key
}

// readyAtLeisure fills each level with copies of a single spell. With time for
// any number of tries that is best: it takes the least INT, and any copies stack.
func (w *wizard) readyAtLeisure() {
	needed := 0
	for level := len(w.limits) - 1; level > 0; level-- {
		if w.usable(level) {
			w.holding.shelves = append(w.holding.shelves, shelf{level, w.limits[level], 1})
			needed += w.memory.spellInt + w.limits[level]*w.memory.copyInt
		}
	}
	w.holding.scarce = needed > w.intelligence
}

// readyInHaste readies from the highest level down, for as long as there is time.
func (w *wizard) readyInHaste(r rules.Roller) {
	minutes, freeInt, tries := w.yardstick.PrepMinutes, w.intelligence, 0
	for level := len(w.limits) - 1; level > 0; level-- {
		s, each := shelf{level: level}, level*w.memory.levelMinutes
		for w.known[level] > 0 && s.copies < w.limits[level] && minutes >= each {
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
		if s.copies > 0 {
			w.holding.shelves = append(w.holding.shelves, s)
		}
	}
}

func (w *wizard) Kit() rules.Kit {
	kit := &w.kit
	*kit = rules.Kit{Pools: kit.Pools[:0], Casts: kit.Casts[:0]}
	if w.holding.scarce {
		kit.Limited, kit.Room = true, w.intelligence
	}
	for _, s := range w.holding.shelves {
		singles := 0
		for spell := range s.spells {
			if copies := (s.copies + spell) / s.spells; copies > 1 {
				w.addPool(kit, s.level, copies, copies)
			} else {
				singles++
			}
		}
		// Lone copies cannot be stacked, so one pool serves for all of them.
		if singles > 0 {
			w.addPool(kit, s.level, singles, 1)
		}
	}
	return *kit
}

// addPool adds some copies to a kit, with a cast for each height of stack.
func (w *wizard) addPool(kit *rules.Kit, level, copies, tallest int) {
	pool := rules.Pool{Label: "level " + strconv.Itoa(level), Size: copies}
	if kit.Limited {
		pool.Entry, pool.Each = w.memory.spellInt, w.memory.copyInt
	}
	label, stacked, chance := pool.Label, pool.Label+" stacked", w.check.Odds(w.castChance)
	for height := 1; height <= tallest; height++ {
		kit.Casts = append(kit.Casts, rules.Cast{
			Label: label, Size: float64(w.casting.points.Whole(level, height)), Rounds: 1,
			Chance: chance, Pool: len(kit.Pools), Cost: height, FailCost: height,
		})
		label = stacked
	}
	kit.Pools = append(kit.Pools, pool)
}

func (w *wizard) Attempt(r rules.Roller, c *rules.Cast) (size float64, worked bool) {
	return c.Size, w.check.Passes(r, "casting roll", w.castChance)
}
