package wizardry

import (
	"encoding/binary"
	"fmt"
	"math/bits"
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
	pool, missing int
	best          []int // the best Manifest at each usable level; -1 where no spell is known

	kit     rules.Kit
	ways    map[means][]rules.Cast
	skilled map[proficiency]*rules.Spell
}

// means is all that decides the ways in which a spell can be cast.
type means struct {
	level, allowance, pool int
}

// proficiency is all that decides those ways and their chances.
type proficiency struct {
	level, manifest, manipulating, pool int32
}

func (w *wizard) Prepare(_ rules.Roller, day rules.Day, key []byte) []byte {
	w.pool, w.missing = w.restedMP.Whole(w.pow, w.stage), 0
	if day == rules.Drained {
		points := w.drainedMP.Whole(w.pow, w.stage)
		w.pool = max(w.pool, points)
		w.missing = w.pool - points
	}
	best, highest := w.best[:0], 0
	for _, s := range w.book {
		if s.level > w.reach {
			continue
		}
		for len(best) <= s.level {
			best = append(best, -1)
		}
		best[s.level] = max(best[s.level], s.manifest)
		highest = max(highest, s.manifest)
	}
	w.best = best
	key = binary.AppendUvarint(key, uint64(w.pool))
	key = binary.AppendUvarint(key, uint64(min(w.rating, highest)))
	for _, manifest := range best {
		key = binary.AppendUvarint(key, uint64(manifest+1))
	}
	return key
}

// Missing lets the drained day use the rested day's kit; see [rules.Recoverer].
func (w *wizard) Missing() int { return w.missing }

func (w *wizard) Kit() rules.Kit {
	// Casts are listed for a generous pool, so that many stages share them.
	const leastListed = 64
	listed := min(max(leastListed, 1<<bits.Len(uint(w.pool))), maxPoints)
	w.kit.Pools = append(w.kit.Pools[:0], rules.Pool{Label: "magic points", Size: w.pool})
	w.kit.Spells = w.kit.Spells[:0]
	for level, manifest := range w.best {
		if manifest >= 0 {
			p := proficiency{int32(level), int32(w.effective(manifest)), int32(w.effective(min(manifest, w.rating))), int32(listed)}
			w.kit.Spells = append(w.kit.Spells, w.castsAt(p))
		}
	}
	return w.kit
}

// effective caps a skill where more of it changes neither allowance nor chance.
func (w *wizard) effective(skill int) int {
	check := &w.project.check.Check
	return min(skill, max(w.casting.mastery, check.Needs(unlimited)-w.manner))
}

// castsAt returns the casts of a spell, with their chances.
func (w *wizard) castsAt(p proficiency) *rules.Spell {
	if s := w.skilled[p]; s != nil {
		return s
	}
	if w.skilled == nil {
		w.skilled, w.ways = map[proficiency]*rules.Spell{}, map[means][]rules.Cast{}
	}
	casts := slices.Clone(w.waysToCast(means{int(p.level), w.casting.allowance(int(p.manifest)), int(p.pool)}))
	for i := range casts {
		c := &casts[i]
		chance := castingSkill(shapeOf(c), int(p.manifest), int(p.manipulating)) + w.manner
		c.Chance, c.Detail[detailChance] = w.project.check.Odds(chance), int32(chance)
	}
	w.skilled[p] = &rules.Spell{Casts: casts}
	return w.skilled[p]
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
	label := fmt.Sprintf("level %d", m.level)
	amplified := label + " amplified"
	var front []way
	for amplify := 0; amplify <= m.allowance; amplify++ {
		if front = w.cheapest(front[:0], m, amplify); len(front) == 0 {
			break
		}
		if amplify > maxAmplify {
			fault.Raisef("wizardry: these costs let one cast take more than %d points of Amplify, which is the limit; raise reduce_floor or point_cost", maxAmplify)
		}
		for _, s := range front {
			ways = append(ways, rules.Cast{
				Label: label, Size: float64(s.level) + w.amplifySize*float64(s.other),
				Rounds: w.rounds(s.shape), Cost: s.cost, FailCost: w.casting.failCost,
				Detail: [5]int32{detailLevel: int32(s.level), detailAmplify: int32(s.other), detailReduce: int32(s.reduce), detailQuicken: int32(s.quicken)},
			})
		}
		label = amplified
	}
	w.ways[m] = ways
	return ways
}

// A way is a shape, with its cost and its [wizard.pace].
type way struct {
	shape
	cost, pace int
}

// cheapest appends to front the affordable ways of one size that no other beats
// in both pace and cost. Reduce and Quicken may be mixed: one of each saves a
// strike rank for one point, where Quicken alone goes in twos.
func (w *wizard) cheapest(front []way, m means, amplify int) []way {
	for reduce := range min(m.allowance-amplify, m.level+amplify) + 1 {
		for s := (shape{m.level, amplify, reduce, 0}); s.points() <= m.allowance; {
			next := way{s, w.casting.cost(s), w.pace(w.rounds(s))}
			if next.cost > m.pool {
				break
			}
			front = admit(front, next)
			// The least Quicken that saves a round, if any does.
			ranks, saves := (next.pace-1)*w.roundRanks, w.casting.quickenSaves
			if ranks < max(1, s.level*w.casting.levelTime) || saves == 0 {
				break
			}
			s.quicken += (w.casting.strikeRanks(s) - ranks + saves - 1) / saves
		}
	}
	return front
}

// admit adds a way to the front unless one there is as fast and as cheap, and
// drops those that it beats. The plain cast stays, since its chance may be better.
func admit(front []way, next way) []way {
	for i := range front {
		if front[i].pace <= next.pace && front[i].cost <= next.cost {
			return front
		}
	}
	return append(slices.DeleteFunc(front, func(w way) bool { return next.pace <= w.pace && next.cost <= w.cost && w.points() > 0 }), next)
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
