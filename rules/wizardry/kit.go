package wizardry

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sort"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// maxAmplify stops the search for casts under rules that make Amplify free.
const maxAmplify = 2 * maxPoints

// preparation is what a wizard has ready for a day.
type preparation struct {
	pool, missing int
	best          []int // the best Manifest at each usable level; -1 where no spell is known

	// The rest is kept from day to day.
	ready   rules.Kit
	grown   []int
	ways    map[means][]way
	skilled map[proficiency]*rules.Spell
	plain   [maxLevel + 1][]*rules.Spell // by level and Manifest
}

// means is all that decides the ways in which a spell can be cast.
type means struct {
	level, allowance, pool int
}

// proficiency is all that decides those ways and their chances.
type proficiency struct {
	level, manifest, manipulating, pool int32
}

func (w *wizard) prepare(_ rules.Roller, drained bool, key []byte) []byte {
	w.pool, w.missing = w.restedMP.Whole(w.pow, w.stage), 0
	if drained {
		points := w.drainedMP.Whole(w.pow, w.stage, w.pool)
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
	key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(w.pool)), uint64(w.missing))
	key = binary.AppendUvarint(key, uint64(min(w.rating, highest)))
	for _, manifest := range best {
		key = binary.AppendUvarint(key, uint64(manifest+1))
	}
	return key
}

// lacks relies on the pool's size being the rested day's whenever anything is missing.
func (w *wizard) lacks() (missing int, same bool) { return w.missing, w.missing > 0 }

func (w *wizard) kit() rules.Kit {
	// Casts are listed for a generous pool, so that many stages share them.
	const leastListed = 64
	listed := min(max(leastListed, 1<<bits.Len(uint(w.pool))), maxPoints)
	w.ready.Pools = append(w.ready.Pools[:0], rules.Pool{Label: "magic points", Size: w.pool, Missing: w.missing})
	w.ready.Spells = w.ready.Spells[:0]
	for level, manifest := range w.best {
		if manifest >= 0 {
			p := proficiency{int32(level), int32(w.effective(manifest)), int32(w.effective(min(manifest, w.rating))), int32(listed)}
			w.ready.Spells = append(w.ready.Spells, w.castsAt(p))
		}
	}
	return w.ready
}

// effective caps a skill where more of it changes neither allowance nor chance.
func (w *wizard) effective(skill int) int {
	return min(skill, max(w.casting.mastery, w.casting.mastery-w.manner, w.project.check.Needs(unlimited)-w.manner))
}

// castsAt returns the casts of a spell.
func (w *wizard) castsAt(p proficiency) *rules.Spell {
	if s := w.skilled[p]; s != nil {
		return s
	}
	if w.skilled == nil {
		w.skilled, w.ways = map[proficiency]*rules.Spell{}, map[means][]way{}
	}
	ways := w.waysToCast(means{int(p.level), w.casting.allowance(int(p.manifest), w.manner), int(p.pool)})
	plain := "level " + strconv.Itoa(int(p.level))
	s, amplified := &rules.Spell{Casts: make([]rules.Cast, len(ways))}, plain+" amplified"
	for i := range ways {
		label := plain
		if ways[i].other > 0 {
			label = amplified
		}
		s.Casts[i] = w.cast(label, &ways[i], castingSkill(ways[i].shape, int(p.manifest), int(p.manipulating)))
	}
	w.skilled[p] = s
	return s
}

// plainly returns a spell's cast with no manipulation.
func (w *wizard) plainly(s spell) *rules.Spell {
	manifest, known := w.effective(s.manifest), &w.plain[s.level]
	if manifest >= len(*known) {
		*known = append(*known, make([]*rules.Spell, manifest+1-len(*known))...)
	}
	if (*known)[manifest] == nil {
		plain := shape{level: s.level}
		cast := w.cast("level "+strconv.Itoa(s.level), &way{shape: plain, cost: w.casting.cost(plain)}, manifest)
		(*known)[manifest] = &rules.Spell{Casts: []rules.Cast{cast}}
	}
	return (*known)[manifest]
}

// cast is one way to cast a spell, with some skill.
func (w *wizard) cast(label string, s *way, skill int) rules.Cast {
	return rules.Cast{
		Label: label, Level: s.level, Size: float64(s.level) + w.amplifySize*float64(s.other),
		Rounds: w.rounds(s.shape), Cost: s.cost, FailCost: w.casting.failCost,
		Roll: func(r rules.Roller, c *rules.Cast) (float64, bool) {
			if r.Telling() {
				r.Tell("Level %d with Amplify %d, Reduce %d and Quicken %d costs %d magic points and takes %d strike ranks.",
					s.level, s.other, s.reduce, s.quicken, s.cost, w.casting.strikeRanks(s.shape))
			}
			return c.Size, w.project.check.Passes(r, "Manifest", skill+w.manner)
		},
	}
}

// waysToCast lists the ways to cast a spell at every size that can be paid for.
func (w *wizard) waysToCast(m means) []way {
	ways, ok := w.ways[m]
	if ok {
		return ways
	}
	var front []way
	ways = make([]way, 0, 2*min(m.allowance, m.pool))
	for amplify := 0; amplify <= m.allowance; amplify++ {
		// Once no way is quick enough for a fight, a larger cast has none either.
		slow := amplify > 0 && w.yardstick.LongestFight > 0 && !slices.ContainsFunc(front, func(s way) bool { return s.pace <= w.yardstick.LongestFight })
		if front = w.cheapest(front[:0], m, amplify, slow); len(front) == 0 {
			break
		}
		if amplify > maxAmplify {
			fault.Raisef("wizardry: these costs let one cast take more than %d points of Amplify, which is the limit; raise reduce_floor or point_cost", maxAmplify)
		}
		ways = append(ways, front...)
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
// strike rank for one point, where Quicken alone goes in twos. Where all are
// known to be slow, only the least Reduce that saves the most need be tried.
func (w *wizard) cheapest(front []way, m means, amplify int, slow bool) []way {
	least, most := 0, min(m.allowance-amplify, m.level+amplify)
	if slow && !w.casting.floorReadsReduce {
		lowest := w.casting.cost(shape{m.level, amplify, most, 0})
		least = sort.Search(most, func(reduce int) bool { return w.casting.cost(shape{m.level, amplify, reduce, 0}) <= lowest })
		most = least
	}
	for reduce := least; reduce <= most; reduce++ {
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
