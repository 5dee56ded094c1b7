package wizardry

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// maxAmplify stops the search for casts under rules that make Amplify free.
const maxAmplify = 2 * maxPoints

// The entries of a cast's Detail.
const (
	detailChance = iota // in percent
	detailLevel
	detailAmplify
	detailReduce
	detailQuicken
)

// preparation is what a wizard has ready for a day.
type preparation struct {
	pool int
	best []int // the best Manifest at each usable level; -1 where no spell is known

	casts []rules.Cast
	ways  map[means][]rules.Cast
}

// means is all that decides the ways in which a spell can be cast.
type means struct {
	level, allowance, pool int
}

func (w *wizard) Prepare(_ rules.Roller, day rules.Day, key []byte) []byte {
	if day == rules.Rested {
		w.pool = w.restedMP.Whole(w.pow, w.stage)
	} else {
		w.pool = w.drainedMP.Whole(w.pow, w.stage)
	}
	w.best = w.best[:0]
	highest := 0
	for _, s := range w.book {
		if s.level > w.reach {
			continue
		}
		for len(w.best) <= s.level {
			w.best = append(w.best, -1)
		}
		w.best[s.level] = max(w.best[s.level], s.manifest)
		highest = max(highest, s.manifest)
	}
	key = binary.AppendUvarint(key, uint64(w.pool))
	key = binary.AppendUvarint(key, uint64(min(w.rating, highest)))
	for _, manifest := range w.best {
		key = binary.AppendUvarint(key, uint64(manifest+1))
	}
	return key
}

func (w *wizard) Kit() rules.Kit {
	w.casts = w.casts[:0]
	for level, manifest := range w.best {
		if manifest < 0 {
			continue
		}
		for _, c := range w.waysToCast(means{level, w.casting.allowance(manifest), w.pool}) {
			chance := castingSkill(shapeOf(&c), manifest, w.rating) + w.manner
			c.Chance, c.Detail[detailChance] = w.project.check.Odds(chance), int32(chance)
			w.casts = append(w.casts, c)
		}
	}
	return rules.Kit{Pools: []rules.Pool{{Label: "magic points", Size: w.pool}}, Casts: w.casts}
}

func shapeOf(c *rules.Cast) shape {
	return shape{int(c.Detail[detailLevel]), int(c.Detail[detailAmplify]), int(c.Detail[detailReduce]), int(c.Detail[detailQuicken])}
}

// waysToCast lists a spell's casts of every size that can be paid for, without
// their chances.
func (w *wizard) waysToCast(m means) []rules.Cast {
	ways, ok := w.ways[m]
	if ok {
		return ways
	}
	for amplify := 0; amplify <= m.allowance; amplify++ {
		if amplify > maxAmplify {
			fault.Raisef("wizardry: these costs let one cast take more than %d points of Amplify, which is the limit; raise reduce_floor or point_cost", maxAmplify)
		}
		affordable := w.cheapest(m, amplify)
		if len(affordable) == 0 {
			break
		}
		ways = append(ways, affordable...)
	}
	if w.ways == nil {
		w.ways = map[means][]rules.Cast{}
	}
	w.ways[m] = ways
	return ways
}

// cheapest returns the affordable casts of one size that no other beats in both
// rounds and cost. Reduce and Quicken may be mixed: one of each saves a strike
// rank for one point, where Quicken alone goes in twos.
func (w *wizard) cheapest(m means, amplify int) []rules.Cast {
	var front []rules.Cast
	for reduce := range min(m.allowance-amplify, m.level+amplify) + 1 {
		slowest := unlimited
		for s := (shape{m.level, amplify, reduce, 0}); s.points() <= m.allowance; s.quicken++ {
			if pace := w.pace(w.rounds(s)); pace < slowest {
				slowest = pace
				cost := w.casting.cost(s)
				if cost > m.pool {
					break
				}
				front = w.admit(front, s, cost)
			}
			faster := s
			faster.quicken++
			if slowest == 1 || w.casting.strikeRanks(faster) == w.casting.strikeRanks(s) {
				break
			}
		}
	}
	return front
}

// admit adds a cast to the front unless one there is as fast and as cheap, and
// drops those that it beats. The plain cast stays, since its chance may be better.
func (w *wizard) admit(front []rules.Cast, s shape, cost int) []rules.Cast {
	rounds := w.rounds(s)
	if slices.ContainsFunc(front, func(c rules.Cast) bool { return w.pace(c.Rounds) <= w.pace(rounds) && c.Cost <= cost }) {
		return front
	}
	front = slices.DeleteFunc(front, func(c rules.Cast) bool {
		return w.pace(rounds) <= w.pace(c.Rounds) && cost <= c.Cost && shapeOf(&c).points() > 0
	})
	label := fmt.Sprintf("level %d", s.level)
	if s.other > 0 {
		label += " amplified"
	}
	return append(front, rules.Cast{
		Label: label, Size: float64(s.level) + w.amplifySize*float64(s.other),
		Rounds: rounds, Cost: cost, FailCost: w.casting.failCost,
		Detail: [5]int32{detailLevel: int32(s.level), detailAmplify: int32(s.other), detailReduce: int32(s.reduce), detailQuicken: int32(s.quicken)},
	})
}

func (w *wizard) rounds(s shape) int {
	return max(1, (w.casting.strikeRanks(s)+w.roundRanks-1)/w.roundRanks)
}

// pace counts all casts that are too slow for any fight as equally slow.
func (w *wizard) pace(rounds int) int {
	if longest := w.yardstick.LongestFight; longest > 0 {
		return min(rounds, longest+1)
	}
	return rounds
}

func (w *wizard) Attempt(r rules.Roller, c *rules.Cast) (size float64, worked bool) {
	if r.Telling() {
		s := shapeOf(c)
		r.Tell("Level %d with Amplify %d, Reduce %d and Quicken %d costs %d magic points and takes %d strike ranks.",
			s.level, s.other, s.reduce, s.quicken, c.Cost, w.casting.strikeRanks(s))
	}
	return c.Size, w.project.check.Passes(r, "Manifest", int(c.Detail[detailChance]))
}
