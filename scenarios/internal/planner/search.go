package planner

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// searched is a day that has been solved state by state.
type searched struct {
	value    float64
	work     int
	looked   []int     // the pools that some rule looked at
	strategy *strategy // nil if only the value was wanted
}

// actions is the policy that lists the cast for each state that best play reaches.
type actions map[uint64]uint16

func (a actions) next(d *Day) *Option {
	if action := a[stateCode(d.at, d.Left)]; action != pass {
		return d.plan.options[action-1]
	}
	return nil
}

// stateCode identifies a state of the day. Each part has a weight of its own;
// see [code].
func stateCode(at position, left []int) uint64 {
	sum := at.code()
	for pool, points := range left {
		sum += uint64(points) * code(pool)
	}
	return sum
}

func (at position) code() uint64 {
	const moments = 1 << 32 // past any pool's number
	return code(moments+at.moment) + code(int(code(int(at.need))))
}

// code identifies all of a kit that its day depends on, with some of its spells.
func (k *kit) code(spells []*spellOptions, sizes, starts []int) uint64 {
	sum := uint64(1)
	if k.rest != nil {
		sum = k.rest.code
	}
	for _, d := range spells {
		sum = code(int(sum + d.code)) // their order settles ties
	}
	for i, size := range sizes {
		if sum = code(int(sum) + size); k.Pools[i].PerFight {
			sum = code(int(sum) - 1 - k.starts[i])
		}
		if starts != nil {
			sum = code(int(sum) + starts[i])
		}
	}
	if k.plain {
		return code(int(sum))
	}
	return sum
}

// search solves each state that a kit's day can reach, once.
func (p *Planner) search(k *kit, m menu, keep bool) *searched {
	key := k.code(k.spells, k.sizes, k.starts)
	if known := p.searched[key]; known != nil && (known.strategy != nil || !keep) {
		p.charge(known.work, 0)
		return known
	}
	greedy := k.plain && !p.Schedule.foes && p.greedSuffices(m)
	if k.plain && !p.Schedule.foes {
		m = p.shortlist(m)
	}
	work, bytes := p.work, p.Bytes
	p.spend(len(m)*(len(k.sizes)+lookUpWork), len(m)*mostOptions)
	w := &evaluator{strategy: p.newStrategy(k, m), sizes: k.sizes}
	bytes = p.Bytes - bytes
	w.now.mark(len(k.sizes))
	best := w.best
	if greedy {
		p.rank(w.options)
		best = w.first
	} else if !p.noShortCuts {
		w.prune(k, m)
	}
	var (
		found  = new(searched)
		solver *solve.Solver[uint64]
	)
	for again := true; again; {
		again = w.mustRestart(fault.Catch(func() { solver, found.value = w.solve(k.starts, best) }))
	}
	for pool := range k.Pools {
		if w.now.looked(pool) {
			found.looked = append(found.looked, pool)
		}
	}
	found.work, p.searched[key] = p.work-work, found
	if p.Bytes += 64; keep {
		found.strategy = w.keep(solver)
	} else {
		p.Bytes -= bytes
	}
	return found
}

// solve finds what a day is worth from dawn, with best to settle each state but a rest.
func (w *evaluator) solve(dawn []int, best func(position) (float64, int)) (*solve.Solver[uint64], float64) {
	w.left, w.weights, w.pools = slices.Clone(dawn), w.weights[:0], 0
	for pool, left := range dawn {
		w.weights, w.pools = append(w.weights, code(pool)), w.pools+uint64(left)*code(pool)
	}
	var asked position
	solver := &solve.Solver[uint64]{Best: func(uint64) (float64, int) {
		if asked.need == resting {
			value, _ := w.try(asked, w.rest)
			return value, pass
		}
		return best(asked)
	}}
	w.value = func(at position) float64 {
		if w.over(at) {
			return 0
		}
		w.planner.spend(lookUpWork, solver.States()*largeState)
		asked = at
		return solver.Value(w.pools + at.code())
	}
	return solver, w.value(w.enter(0))
}

// first returns the first possible option and its worth, where that is the best.
func (w *evaluator) first(at position) (value float64, action int) {
	for i, o := range w.options {
		if w.possible(at, o) {
			value, _ = w.try(at, o)
			return value, i + 1
		}
	}
	return w.passing(at), pass
}

// keep copies from a solved day the few states that best play can reach.
func (w *evaluator) keep(solver *solve.Solver[uint64]) *strategy {
	kept, solved := actions{}, w.value
	var visit func(at position) float64
	visit = func(at position) float64 { //nolint:unparam // it stands in for the values, to see which are asked for
		key := w.pools + at.code()
		if _, seen := kept[key]; seen || w.over(at) {
			return 0
		}
		action, o := solver.Action(key), w.rest
		if kept[key] = uint16(action); action != pass {
			o = w.options[action-1]
		}
		switch {
		case action == pass && at.need != resting:
			w.passing(at)
		case o.simple:
			w.try(at, o)
		default:
			worth := w.outcomes(at, o, rules.NoPool)
			w.planner.tree(o, w.view(at)).Settle(func(choice *tree) int {
				if w.decided[decision{key, choice}] == nil {
					w.value = solved
					w.decide(decision{key, choice}, judge(choice, w.outcomes(at, o, rules.NoPool)))
					w.value = visit
				}
				return w.decided[decision{key, choice}].option
			}, func(e *outcome, _ float64) { worth(e) })
		}
		return 0
	}
	w.value, w.planner.work = visit, 0
	visit(w.enter(0))
	w.policy = kept
	w.planner.Bytes += 24 * len(kept)
	return w.strategy
}

// shortlist copies a menu of simple options. Of the pools that have only one
// cast, of one round, it leaves out those that a day without foes never gets to.
func (p *Planner) shortlist(m menu) menu {
	var single menu
	for pool, options := range m.byPool() {
		if pool != rules.NoPool && len(options) == 1 && options[0].rounds == 1 {
			single = append(single, options[0])
		}
	}
	p.rank(single)
	surplus := single[min(len(single), p.Schedule.Len()):]
	return slices.DeleteFunc(slices.Clone(m), func(o *Option) bool { return slices.Contains(surplus, o) })
}
