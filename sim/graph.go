package sim

import (
	"slices"
	"sync/atomic"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// maxMetrics is the most metrics that a trial can have in tables and exact odds.
const maxMetrics = 64

// maxNodes bounds a graph's memory.
const maxNodes = 150_000

// A graph holds the states of a trial, and the exact odds of each one's step.
// It grows as it is explored. Its methods raise [rules.ErrTooLarge] when the
// budget runs out.
type graph struct {
	trial   rules.Trial
	tally   *rules.Tally
	metrics int
	budget  rules.Budget
	stopped *atomic.Bool // ends the budget early
	ids     map[place]int32
	nodes   []node // the start is node 0
}

// A place is where a trial stands between two steps.
type place struct {
	state   rules.State
	done    bool   // only Finish is left
	omitted uint64 // a bit for each metric that the last step left without a value
}

type node struct {
	place
	enough []rules.Value // for each counter
	edges  []edge        // nil until explored
}

// An edge is one outcome of a step.
type edge struct {
	to     int32
	chance float64
	adds   []addition
}

type addition struct {
	column int
	value  rules.Value
}

func newGraph(s *Subject, trial rules.Trial, stopped *atomic.Bool) *graph {
	g := &graph{trial: trial, tally: s.tally(), metrics: len(s.Metrics), stopped: stopped, ids: map[place]int32{}}
	g.id(place{state: trial.Start()})
	return g
}

func (g *graph) columns() int { return len(g.tally.Values) }

func (g *graph) spend(work int) {
	if !g.budget.Spend(work) || len(g.nodes) > maxNodes || g.stopped.Load() {
		fault.Raise(rules.ErrTooLarge)
	}
}

func (g *graph) enumerate(rule func(rules.Roller), visit func(chance float64)) {
	if err := rules.Enumerate(&g.budget, rule, visit); err != nil {
		fault.Raise(err)
	}
}

func (g *graph) id(p place) int32 {
	id, known := g.ids[p]
	if !known {
		const newStateWork = 40
		g.budget.Spend(newStateWork)
		id = int32(len(g.nodes))
		g.ids[p] = id
		n := node{place: p}
		for counter := range g.columns() - g.metrics {
			n.enough = append(n.enough, rules.Value(max(0, g.trial.Enough(p.state, counter))))
		}
		g.nodes = append(g.nodes, n)
	}
	return id
}

// step returns the outcomes of a node's step, with equal ones merged.
func (g *graph) step(id int32) []edge {
	if edges := g.nodes[id].edges; edges != nil {
		return edges
	}
	if g.metrics > maxMetrics {
		fault.Raise(rules.ErrTooLarge)
	}
	var (
		from, to = g.nodes[id].state, place{}
		edges    []edge
		adds     []addition
		seen     = map[uint64]int{}
	)
	g.enumerate(func(r rules.Roller) {
		g.tally.Reset()
		to.state, to.done = g.trial.Step(r, from, g.tally)
	}, func(chance float64) {
		const visitWork = 6
		g.spend(visitWork)
		var hash uint64
		adds, to.omitted = adds[:0], 0
		for column, value := range g.tally.Values {
			if value == rules.NoValue {
				to.omitted |= 1 << column
			} else if value != 0 {
				adds = append(adds, addition{column, value})
				hash += columnHash(column, value)
			}
		}
		next := g.id(to)
		hash += mix(uint64(next))
		if i, ok := seen[hash]; ok && edges[i].to == next && slices.Equal(edges[i].adds, adds) {
			edges[i].chance += chance
			return
		}
		seen[hash] = len(edges)
		edges = append(edges, edge{next, chance, slices.Clone(adds)})
	})
	g.nodes[id].edges = edges
	return edges
}

// columnHash is linear in value, so a tally's hash can follow its additions.
func columnHash(column int, value rules.Value) uint64 {
	return uint64(value) * (mix(uint64(column+1)*gamma) | 1)
}

// resume plays a trial to its end from a place, given its tally so far.
func (p *place) resume(trial rules.Trial, r rules.Roller, t *rules.Tally) {
	if !p.done {
		trial.Play(r, p.state, t)
		return
	}
	for column, rest := 0, p.omitted; rest != 0; column, rest = column+1, rest>>1 {
		if rest&1 != 0 {
			t.Omit(column)
		}
	}
	trial.Finish(r, p.state, t)
}
