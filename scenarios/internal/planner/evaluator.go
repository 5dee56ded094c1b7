package planner

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// pass is the action of casting nothing. Any other is 1 more than the index of
// an option.
const pass = 0

// lookUpWork is the steps that finding the value of one state counts as.
const lookUpWork = 40

// An evaluator says what each action is worth in a state of the day, given what the
// states after it are worth. It is the one statement of how a day goes on, for
// the search and for tables alike.
type evaluator struct {
	*strategy
	left, sizes []int
	// pools is the sum, over the pools, of what each holds times its weight.
	pools   uint64
	weights []uint64
	// value returns the worth of the state with some position and these pools.
	value func(at position) float64
	// pruner, if set, spares it the options that cannot be best.
	*pruner
	now view
}

func (w *evaluator) set(pool, left int) {
	w.pools += uint64(left-w.left[pool]) * w.weights[pool]
	w.left[pool] = left
}

// reach returns the worth of a position after some changes to the pools. Nothing
// is taken from the pool that is free.
func (w *evaluator) reach(at position, changes []rules.Change, free int) float64 {
	if w.resets == nil || !w.fresh(at) {
		return w.changed(at, changes, nil, free)
	}
	return w.changed(at, changes, w.resets, free)
}

func (w *evaluator) changed(at position, changes, later []rules.Change, free int) float64 {
	if len(changes) == 0 {
		if changes, later = later, nil; len(changes) == 0 {
			return w.value(at)
		}
	}
	c := changes[0]
	before := w.left[c.Pool]
	if after := c.Apply(before, w.sizes[c.Pool]); c.Pool != free || after > before {
		w.set(c.Pool, after)
	}
	value := w.changed(at, changes[1:], later, free)
	w.set(c.Pool, before)
	return value
}

// paying returns the worth of a position after a payment from a pool.
func (w *evaluator) paying(at position, pool, cost int) float64 {
	if cost == 0 {
		return w.reach(at, nil, rules.NoPool)
	}
	before := w.left[pool]
	w.set(pool, max(before-cost, 0))
	value := w.reach(at, nil, rules.NoPool)
	w.set(pool, before)
	return value
}

// outcomes returns what each way that an option can end is worth, with all that
// follows. Neighbours often differ only in their power, and lead to one state.
func (w *evaluator) outcomes(at position, o *Option, free int) func(*outcome) float64 {
	var (
		last    position
		changes *[]rules.Change
		later   float64
	)
	return func(e *outcome) float64 {
		next, gain := w.after(at, o.rounds, e.power)
		if e.out {
			return gain - e.price
		}
		if e.changes != changes || next != last {
			last, changes, later = next, e.changes, w.reach(next, *e.changes, free)
		}
		return gain - e.price + later
	}
}

func (w *evaluator) view(at position) *view {
	w.now.left, w.now.sizes, w.now.rounds = w.left, w.sizes, w.roundsLeft(at)
	return &w.now
}

// try returns what an option is worth with all that follows, if it is allowed.
func (w *evaluator) try(at position, o *Option) (value float64, allowed bool) {
	return w.tryFree(at, o, rules.NoPool)
}

// tryFree is try, with nothing taken from one pool.
func (w *evaluator) tryFree(at position, o *Option, free int) (value float64, allowed bool) {
	if !o.simple {
		t := w.planner.tree(o, w.view(at))
		if forbids(t.tree) {
			return 0, false
		}
		return t.Value(w.outcomes(at, o, free)), true
	}
	worked, gain := w.after(at, o.rounds, o.power)
	if w.plain && w.futile(at, worked, gain) {
		return 0, false
	}
	cost, fail := o.cost, o.fail
	if o.pool == free {
		cost, fail = 0, 0
	}
	if value = o.worth - o.lands; o.chance > 0 {
		value += o.chance * (gain + w.paying(worked, o.pool, cost))
	}
	if o.chance < 1 {
		failed, _ := w.after(at, o.rounds, 0)
		value += (1 - o.chance) * w.paying(failed, o.pool, fail)
	}
	return value, true
}

// possible reports whether an option can be paid for and has time.
func (w *evaluator) possible(at position, o *Option) bool {
	return o.affordable(w.left) && w.fits(at.moment, o.rounds)
}

// passing returns what it is worth to cast nothing.
func (w *evaluator) passing(at position) float64 {
	next, _ := w.after(at, 1, 0)
	return w.reach(next, nil, rules.NoPool)
}

// best returns the best action and its worth. Among equally good casts that is
// the cheaper, the surer, the first. A cast that is only as good as passing is
// made if it can gain something.
func (w *evaluator) best(at position) (value float64, action int) {
	value = w.passing(at)
	bounds, floor := w.bound(at)
	for i, o := range w.options {
		if !w.possible(at, o) {
			continue
		}
		if bounds != nil {
			if solve.Beats(max(floor, value), bounds[i]) || !solve.Beats(bounds[i], value) && !w.winsTie(at, o, action, value) {
				continue
			}
		}
		switch v, allowed := w.try(at, o); {
		case !allowed, solve.Beats(value, v):
		case solve.Beats(v, value), w.winsTie(at, o, action, value):
			value, action = v, i+1
		}
	}
	return value, action
}

// winsTie reports whether an option is taken before an action that comes earlier and
// has the same value.
func (w *evaluator) winsTie(at position, o *Option, action int, value float64) bool {
	if action == pass {
		return w.gains(at, o, value)
	}
	return w.surer(at, o, w.options[action-1])
}

// gains reports whether a cast can land power that counts, given the worth of passing.
func (w *evaluator) gains(at position, o *Option, passing float64) bool {
	if at.need > 0 && !solve.Beats(passing, w.passing(position{at.moment, lost})) {
		return false
	}
	return o.lands > 0 || o.looks && w.planner.tree(o, w.view(at)).lands > 0
}

// surer reports whether o wins a tie with an option that comes before it, as it
// can where their chances depend on the state.
func (w *evaluator) surer(at position, o, earlier *Option) bool {
	return mayBeSurer(o, earlier) && solve.Beats(w.planner.chance(o, w.view(at)), w.planner.chance(earlier, w.view(at)))
}

func mayBeSurer(o, earlier *Option) bool { return o.cost == earlier.cost && (o.looks || earlier.looks) }
