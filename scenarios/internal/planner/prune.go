package planner

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// The bounds of an option that need not be tried, and of one that must be.
const never, unbounded = -math.MaxFloat64, math.MaxFloat64

// A pruner bounds what options are worth, so that a search follows few of them.
type pruner struct {
	twins  []int       // see [kit.twins]
	relied []bool      // the pools that a bound took for unread
	bounds [][]float64 // by moment, for each option
	// least is set for a plain kit against foes; see [evaluator.weakest].
	least func(at position) float64
}

// prune gives an evaluator its pruner.
func (w *evaluator) prune(k *kit, m menu) {
	w.pruner = &pruner{
		twins:  k.twins(m, func(a, b int) bool { return k.plain || k.sizes[a] == k.sizes[b] }),
		relied: make([]bool, len(k.sizes)), bounds: make([][]float64, w.Len()),
	}
	if k.plain && w.foes {
		w.least = w.weakest(m)
	}
}

// mustRestart takes how a search ended, and reports whether its bounds misled it.
// They may have relied on a pool that some rule turned out to look at. Or a free
// cast may have led to a state that no day reaches, in which a rule fails. The next
// search does neither. Any other fault is raised.
func (w *evaluator) mustRestart(err error) bool {
	switch {
	case err != nil && (w.pruner == nil || errors.Is(err, errTooMany)):
		fault.Raise(err)
	case err != nil:
		w.pruner = nil
		return true
	case w.pruner != nil:
		for pool, relied := range w.relied {
			if relied && w.now.read[pool] {
				clear(w.relied)
				return true
			}
		}
	}
	return false
}

// bound returns the most that each option can be worth in a state, and a worth that
// some option has. More in a pool is never worse, unless a rule looks at it. So a
// cast is worth at most what it would be if it were free, and that takes few new
// states to find out.
func (w *evaluator) bound(at position) (bounds []float64, floor float64) {
	if w.pruner == nil {
		return nil, never
	}
	if w.bounds[at.moment] == nil {
		w.bounds[at.moment] = make([]float64, len(w.options))
	}
	var (
		favourite      *Option
		least, ceiling = never, unbounded
	)
	if bounds, floor = w.bounds[at.moment], never; w.least != nil {
		least, ceiling = w.least(at), w.flawless(at)
	}
	frees := w.least == nil && w.hasPlenty(at)
	for i, o := range w.options {
		switch {
		case !w.possible(at, o), o.worth < least, w.hasTwin(o.pool):
			bounds[i] = never
		case !frees, o.pool == rules.NoPool, w.now.read[o.pool]:
			bounds[i] = ceiling
		default:
			most, allowed := w.tryFree(at, o, o.pool)
			if bounds[i], w.relied[o.pool] = most, true; !allowed {
				bounds[i] = never
			} else if solve.Beats(most, floor) {
				favourite, floor = o, most
			}
		}
	}
	if favourite != nil {
		floor, _ = w.try(at, favourite)
	}
	return bounds, floor
}

// hasPlenty reports whether there are far more casts to be had than moments for
// them. Otherwise free casts are worth so much that their bounds rule out little.
func (w *evaluator) hasPlenty(at position) bool {
	casts := 0
	for _, o := range w.options {
		switch {
		case o.pool == rules.NoPool || w.left[o.pool] == 0:
		case o.cost == 0:
			casts += w.Len()
		default:
			casts += w.left[o.pool] / o.cost
		}
	}
	return casts > 2*(w.Len()-at.moment)
}

// hasTwin reports whether a pool's twin before it holds the same.
func (w *evaluator) hasTwin(pool int) bool {
	return pool != rules.NoPool && w.twins[pool] != rules.NoPool && w.left[w.twins[pool]] == w.left[pool]
}

// flawless returns the worth of winning every fight that can be won from a position
// on, with the best cast that is left for every other moment. It is for plain kits.
func (w *evaluator) flawless(at position) (value float64) {
	best := 0.0
	for _, o := range w.options {
		if o.affordable(w.left) {
			best = max(best, o.worth)
		}
	}
	for ; at.moment < w.Len(); at = w.enter(at.moment + w.moments[at.moment].left) {
		if m := &w.moments[at.moment]; at.need == 0 {
			value += best * float64(m.left)
		} else if at.need != lost {
			value += m.Foe
		}
	}
	return value
}

// weakest returns the least worth that is worth casting in a state. Where casts
// differ only in power and in certain costs, and as many separate ones are at
// hand as there are moments left, a weaker one can always give way to the least
// of those that is still untouched.
func (w *evaluator) weakest(m menu) func(position) float64 {
	if slices.ContainsFunc(m, func(o *Option) bool { return !o.certain() || o.rounds > 1 || o.chance != m[0].chance }) {
		return func(position) float64 { return never }
	}
	strongest, options, counted := slices.Clone(m), make([]int, len(w.sizes)), make([]bool, len(w.sizes))
	slices.SortStableFunc(strongest, func(a, b *Option) int { return cmp.Compare(b.worth, a.worth) })
	for _, o := range m {
		if o.pool != rules.NoPool {
			options[o.pool]++
		}
	}
	return func(at position) float64 {
		clear(counted)
		wanted := w.Len() - at.moment
		for _, o := range strongest {
			switch {
			case o.pool == rules.NoPool:
				return o.worth
			case !o.affordable(w.left) || counted[o.pool]:
			case options[o.pool] == 1:
				wanted -= w.left[o.pool] / o.cost
			default:
				wanted, counted[o.pool] = wanted-1, true
			}
			if wanted <= 0 {
				return o.worth
			}
		}
		return 0
	}
}
