// Package exact follows a trial down every branch of its rolls. That gives exact
// odds, and the paths that tables are made of.
package exact

import (
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/solve"
	"github.com/spellcurve/spellcurve/sim/internal/stream"
)

// maxMetrics is the most metrics that a trial can have in tables and exact odds.
const maxMetrics = 64

// MaxNodes bounds a graph's memory.
const MaxNodes = 150_000

// A Graph holds the states of a trial, and the exact odds of each one's step.
// It grows as it is explored. Its methods raise [rules.ErrTooLarge] when the
// budget runs out.
type Graph struct {
	Trial     rules.Trial
	Tally     *rules.Tally // scratch space
	Metrics   int          // the tally's first columns; the rest are counters
	Budget    rules.Budget
	MostNodes int    // another part of the budget; [MaxNodes] at first
	Nodes     []Node // the start is node 0

	// fine says that some step adds less than a millionth, and largest is the most that any
	// adds to each metric.
	fine    bool
	largest []float64

	stopped func() bool // asked often; ends the budget early
	ids     map[Position]int32
}

// A Position is where a trial stands between two steps.
type Position struct {
	state   rules.State
	Done    bool   // only Finish is left
	omitted uint64 // a bit for each metric that the last step left without a value
}

// A Node is a position that the graph has reached.
type Node struct {
	Position
	Enough []rules.Value // for each counter
	edges  []edge        // nil until explored
}

// An edge is one outcome of a step.
type edge struct {
	to     int32
	chance float64
	adds   []addition
	// beyond holds the mean of [rules.Tally.Beyond] times the chance, or is nil for none.
	beyond []float64
	// overflows says that it adds more than a metric may have.
	overflows bool
}

type addition struct {
	column int
	value  rules.Value
}

// NewGraph returns the graph of a trial, with only its start and no budget.
func NewGraph(trial rules.Trial, metrics []rules.Metric, counters int, stopped func() bool) *Graph {
	g := &Graph{Trial: trial, Tally: rules.NewTally(metrics, counters), Metrics: len(metrics), MostNodes: MaxNodes, stopped: stopped, ids: map[Position]int32{}}
	g.Tally.Beyond, g.largest = make([]float64, g.Metrics), make([]float64, g.Metrics)
	g.Tally.Unlimited = true
	g.id(Position{state: trial.Start()})
	return g
}

// Columns counts the metrics and the counters.
func (g *Graph) Columns() int { return len(g.Tally.Values) }

func (g *Graph) spend(work int) {
	if !g.Budget.Spend(work) || len(g.Nodes) > g.MostNodes || g.stopped() {
		fault.Raise(rules.ErrTooLarge)
	}
}

func (g *Graph) enumerate(rule func(rules.Roller), visit func(chance float64)) {
	if err := solve.Enumerate(&g.Budget, rule, visit); err != nil {
		fault.Raise(err)
	}
}

func (g *Graph) id(p Position) int32 {
	id, known := g.ids[p]
	if !known {
		const newStateWork = 40
		g.Budget.Spend(newStateWork)
		id = int32(len(g.Nodes))
		g.ids[p] = id
		n := Node{Position: p}
		for counter := range g.Columns() - g.Metrics {
			n.Enough = append(n.Enough, rules.Value(max(0, g.Trial.Enough(p.state, counter))))
		}
		g.Nodes = append(g.Nodes, n)
	}
	return id
}

// step returns the outcomes of a node's step, with equal ones merged.
func (g *Graph) step(id int32) []edge {
	if edges := g.Nodes[id].edges; edges != nil {
		return edges
	}
	if g.Metrics > maxMetrics {
		fault.Raise(rules.ErrTooLarge)
	}
	var (
		from, to = g.Nodes[id].state, Position{}
		edges    []edge
		adds     []addition
		seen     = map[uint64]int{}
	)
	g.enumerate(func(r rules.Roller) {
		g.Tally.Reset()
		to.state, to.Done = g.Trial.Step(r, from, g.Tally)
	}, func(chance float64) {
		const visitWork = 6
		g.spend(visitWork)
		var hash uint64
		adds, to.omitted = adds[:0], 0
		for column, value := range g.Tally.Values {
			if value == rules.NoValue {
				to.omitted |= 1 << column
			} else if value != 0 {
				adds = append(adds, addition{column, value})
				hash += columnHash(column, value)
			}
		}
		next := g.id(to)
		hash += stream.Mix(uint64(next))
		overflows := g.measure()
		i, ok := seen[hash]
		if !ok || edges[i].to != next || !slices.Equal(edges[i].adds, adds) || edges[i].overflows != overflows {
			i, seen[hash] = len(edges), len(edges)
			edges = append(edges, edge{to: next, adds: slices.Clone(adds), overflows: overflows})
		}
		g.addBranch(&edges[i], chance)
	})
	g.Nodes[id].edges = edges
	return edges
}

// measure notes how large the tally's metrics are, and reports whether any is past the limit.
func (g *Graph) measure() (overflows bool) {
	for metric, beyond := range g.Tally.Beyond {
		if value := g.Tally.Values[metric]; value != rules.NoValue && (value != 0 || beyond != 0) {
			size := math.Abs(float64(value)/float64(rules.One) + beyond)
			g.largest[metric], overflows = max(g.largest[metric], size), overflows || size > rules.MaxMetric
		}
	}
	return overflows
}

// addBranch adds to an edge the branch that has just filled the tally.
func (g *Graph) addBranch(e *edge, chance float64) {
	e.chance += chance
	for metric, beyond := range g.Tally.Beyond {
		if beyond == 0 {
			continue
		}
		if g.fine = true; e.beyond == nil {
			e.beyond = make([]float64, g.Metrics)
		}
		e.beyond[metric] += chance * beyond
	}
}

// columnHash is linear in value, so a tally's hash can follow its additions.
func columnHash(column int, value rules.Value) uint64 {
	return uint64(value) * (stream.Mix(uint64(column+1)*stream.Gamma) | 1)
}

// Resume plays a trial to its end from a position, given its tally so far.
func (p *Position) Resume(trial rules.Trial, r rules.Roller, t *rules.Tally) {
	if !p.Done {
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

// FinishesWithoutDice finishes a trial from a position, and reports whether that took no dice
// and kept within the limit.
// If it did take some, the tally is spoilt.
func (p *Position) FinishesWithoutDice(trial rules.Trial, t *rules.Tally) bool {
	if !p.Done {
		return false
	}
	var probe stream.Roller
	p.Resume(trial, &probe, t)
	return !probe.Used() && !slices.ContainsFunc(t.Beyond, func(x float64) bool { return math.Abs(x) > rules.MaxMetric })
}
