package planner

import (
	"slices"
	"unsafe"

	"github.com/spellcurve/spellcurve/rules"
)

const (
	// largeState is how many cells of a table another method's state counts as.
	largeState = 8
	// lookUpWork and visitWork are the steps that trying one cast counts as,
	// when sharing the rounds and when searching.
	lookUpWork = 4
	visitWork  = 100
)

// A prospect is the best play from some state on, and its expected power.
type prospect struct {
	value float64
	first *step
}

// A searcher solves each state that a day can reach, once.
type searcher struct {
	*Planner
	options menu
	greedy  bool  // the options are ranked, and the first possible is best
	twins   []int // see [menu.twins]
	left    []int
	solved  map[uint64]prospect // by the sum of the codes of the time and of each point spent
}

// search plans a menu of any shape.
func (p *Planner) search(m menu, sizes []int) prospect {
	s := searcher{Planner: p, options: p.shortlist(m), greedy: p.greedSuffices(m), left: slices.Clone(sizes), solved: map[uint64]prospect{}}
	p.spend(len(m)*(len(sizes)+visitWork), 0)
	if s.greedy {
		p.rank(s.options)
	} else {
		s.twins = s.options.twins(len(sizes), func(_, _ int) bool { return true })
	}
	return s.from(0, 0)
}

// shortlist copies a menu. Of the pools that have only one cast, of one round,
// it leaves out those that the day ends before reaching.
func (p *Planner) shortlist(m menu) menu {
	var simple menu
	for pool, options := range m.byPool() {
		if pool != rules.NoPool && len(options) == 1 && options[0].rounds == 1 {
			simple = append(simple, options[0])
		}
	}
	p.rank(simple)
	surplus := simple[min(len(simple), p.Schedule.Len()):]
	return slices.DeleteFunc(slices.Clone(m), func(o *Option) bool { return slices.Contains(surplus, o) })
}

// from returns the prospect at moment t, with the pools as they are left.
func (s *searcher) from(t int, spent uint64) prospect {
	if t == s.Schedule.Len() {
		return prospect{}
	}
	key := spent + code(len(s.left)+t)
	best, ok := s.solved[key]
	if ok {
		return best
	}
	s.spend(visitWork+len(s.options), len(s.solved)*largeState)
	var chosen step
	for _, o := range s.options {
		next, fits := s.Schedule.after(t, o.rounds)
		if !fits || !o.affordable(s.left) || s.mirrored(o.pool) {
			continue
		}
		worked := s.paying(o, o.cost, next, spent)
		failed := worked
		if o.fail != o.cost {
			failed = s.paying(o, o.fail, next, spent)
		}
		if value := o.worth + o.chance*worked.value + (1-o.chance)*failed.value; value > best.value*(1+margin) {
			best.value, chosen = value, step{o, t, worked.first, failed.first}
		}
		if s.greedy {
			break
		}
	}
	if chosen.option != nil {
		best.first = new(chosen)
	}
	if chosen.option == nil || !s.greedy {
		if passing := s.from(t+1, spent); passing.value > best.value*(1+margin) {
			best = passing
		}
	}
	s.solved[key] = best
	return best
}

// mirrored reports whether an earlier pool plays alike and holds the same.
func (s *searcher) mirrored(pool int) bool {
	return !s.greedy && pool != rules.NoPool && s.twins[pool] != rules.NoPool && s.left[s.twins[pool]] == s.left[pool]
}

// paying returns the prospect at moment t after paying a cost from o's pool.
func (s *searcher) paying(o *Option, cost, t int, spent uint64) prospect {
	s.spend(visitWork, 0)
	if cost == 0 {
		return s.from(t, spent)
	}
	cost = min(cost, s.left[o.pool])
	s.left[o.pool] -= cost
	after := s.from(t, spent+uint64(cost)*code(o.pool))
	s.left[o.pool] += cost
	return after
}

// keepSteps makes the steps that a search left in the plan outlive it.
func (p *Planner) keepSteps(plan *Plan) {
	seen := map[*step]bool{nil: true}
	var visit func(*step)
	visit = func(s *step) {
		if !seen[s] {
			seen[s], s.option = true, p.keep(plan, s.option)
			plan.Bytes += int(unsafe.Sizeof(*s))
			visit(s.worked)
			visit(s.failed)
		}
	}
	visit(plan.first)
}
