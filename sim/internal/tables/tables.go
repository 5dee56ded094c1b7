// Package tables is the table engine. It fuses the steps of a trial into look-up
// tables, from which a trial takes a draw or a few in place of all its dice.
package tables

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/internal/exact"
)

// Tables play a trial in a few draws. As many steps as fit are fused into the
// root table, each of whose outcomes is a whole path of play. Most trials end
// there. The others go through a table in each further layer, and whatever is
// still left of a trial is rolled die by die, so no tail is cut off.
type Tables struct {
	// The root is layer 0. Its first outcomes are the endings, which need no
	// more dice, so a worker only counts them.
	buckets buckets
	layers  []layer
	endings []ending // each holds the whole tally

	metrics int
	packing packing
	finals  []final
	// Rolled is the share of trials with steps still to take after the last layer.
	Rolled  float64
	carried float64 // the share of trials that go past the root
}

// A layer has one table for each node that the layer before can lead to.
type layer struct {
	alias    alias
	outcomes []outcome
}

type outcome struct {
	adds         uint64 // packed; in the last layer, with the index into finals
	first, count uint32 // the next layer's table
}

// A final is where a trial can stand after the last layer.
type final struct {
	exact.Position
	ceilings uint64
}

// A path is an outcome before it is packed.
type path struct {
	exact.Path
	next int // which of the next layer's tables follows
}

// A pathLayer is a layer before it is packed: each table's paths.
type pathLayer [][]path

const (
	maxLayers = 48
	// worthTabling is the share of unfinished trials that pays for a layer.
	worthTabling = 0.002
)

// New returns tables fit for so many trials, or nil if the graph's budget does
// not cover a first step.
func New(g *exact.Graph, trials int64) *Tables {
	// Steps are fused until a layer has about size outcomes, and states less likely
	// than floor are left to the dice. More trials pay for more of both.
	size := int(min(max(trials/1000, min(trials/50, 1<<10), 1<<7), 1<<14))
	floor := min(max(20/float64(trials), 1e-7), 1e-3)
	t := &Tables{metrics: g.Metrics}
	root, ok := fuse(g, []int32{0}, []float64{1}, size, floor)
	if !ok {
		return nil
	}
	endings := t.takeEndings(g, root)
	unpacked, spans := []pathLayer{root}, [][]span{root.spans(g.Columns())}
	nodes, weights := root.link([]float64{1})
	if t.packing, ok = newPacking(spans, g.Metrics, len(nodes)); !ok {
		return nil
	}
	for _, weight := range weights {
		t.carried += weight
	}
	for len(unpacked) < maxLayers && unfinished(g, nodes, weights) > worthTabling {
		const leastPerTable = 16 // or a layer of many tables would end after one step
		next, ok := fuse(g, nodes, weights, max(size, leastPerTable*len(nodes)), floor)
		if !ok || next.moving(nodes, weights) <= worthTabling {
			break
		}
		nextNodes, nextWeights := next.link(weights)
		spans = append(spans, next.spans(g.Columns()))
		packing, ok := newPacking(spans, g.Metrics, len(nextNodes))
		if !ok {
			break
		}
		unpacked, nodes, weights, t.packing = append(unpacked, next), nextNodes, nextWeights, packing
	}
	t.Rolled = unfinished(g, nodes, weights)
	for _, id := range nodes {
		t.finals = append(t.finals, final{g.Nodes[id].Position, t.packing.ceilings(g.Metrics, g.Nodes[id].Enough)})
	}
	t.buckets = newBuckets(endings, trials)
	root[0] = append(endings, root[0]...)
	t.pack(unpacked)
	return t
}

// fuse plays steps from each of the nodes, and reports whether it could afford one.
func fuse(g *exact.Graph, nodes []int32, weights []float64, size int, floor float64) (pathLayer, bool) {
	s := exact.NewForward(g, func(int) bool { return true }, 0)
	for i, id := range nodes {
		s.Start(id, weights[i])
	}
	steps := 0
	for ; ; steps++ {
		moving, points := s.Points()
		// A further layer has a table for each state. So while the outcomes are no more
		// than the states, it is cheaper to go on with this one.
		edges, size := 0, max(size, 2*len(g.Nodes))
		if moving == 0 || steps > 0 && points >= size || !exact.Affordable(func() { edges = s.Plan(floor) }) ||
			points+edges > maxOutcomes || steps > 0 && edges > 16*size {
			break
		}
		if s.Advance(floor); s.Overflowed > 0 {
			fault.Raise(rules.ErrMetricTooLarge)
		}
	}
	d := make(pathLayer, len(nodes))
	for origin, paths := range s.Paths() {
		for _, p := range paths {
			d[origin] = append(d[origin], path{Path: p})
		}
	}
	return d, steps > 0
}

// takeEndings finishes the root's paths that need no more dice, and takes them
// out of the layer.
func (t *Tables) takeEndings(g *exact.Graph, root pathLayer) (endings []path) {
	root[0] = slices.DeleteFunc(root[0], func(s path) bool {
		g.Tally.Reset()
		copy(g.Tally.Values, s.Values)
		if !g.Nodes[s.Node].FinishesWithoutDice(g.Trial, g.Tally) {
			return false
		}
		t.endings = append(t.endings, ending{slices.Clone(g.Tally.Values[:g.Metrics]), g.Tally.Label})
		endings = append(endings, path{Path: exact.Path{Chance: s.Chance}})
		return true
	})
	return endings
}

// link numbers the nodes that the layer leads to, and returns them with the
// chance that a trial reaches each.
func (d pathLayer) link(weights []float64) (nodes []int32, reached []float64) {
	numbers := map[int32]int{}
	for origin, table := range d {
		for i := range table {
			s := &table[i]
			number, known := numbers[s.Node]
			if !known {
				number = len(nodes)
				numbers[s.Node] = number
				nodes, reached = append(nodes, s.Node), append(reached, 0)
			}
			s.next = number
			reached[number] += weights[origin] * s.Chance
		}
	}
	return nodes, reached
}

// moving returns the share of trials that the layer takes anywhere. The rest have
// ended, or stand where too few come to be worth a table.
func (d pathLayer) moving(nodes []int32, weights []float64) (share float64) {
	for origin, table := range d {
		if len(table) != 1 || table[0].Node != nodes[origin] {
			share += weights[origin]
		}
	}
	return share
}

func unfinished(g *exact.Graph, nodes []int32, weights []float64) (share float64) {
	for i, id := range nodes {
		if !g.Nodes[id].Done {
			share += weights[i]
		}
	}
	return share
}

// pack packs the layers, from the last, so that each outcome can point
// at the table that follows it.
func (t *Tables) pack(unpacked []pathLayer) {
	t.layers = make([]layer, len(unpacked))
	following := make([]outcome, len(t.finals))
	for i := range following {
		following[i].adds = uint64(i) << t.packing.finalShift
	}
	for depth, d := range slices.Backward(unpacked) {
		l, own := &t.layers[depth], make([]outcome, len(d))
		for origin, table := range d {
			own[origin] = outcome{first: uint32(len(l.alias)), count: uint32(len(table))}
			weights := make([]float64, len(table))
			for i, s := range table {
				var o outcome
				if s.Values != nil {
					o = following[s.next]
					o.adds += t.packing.pack(s.Values)
				}
				weights[i], l.outcomes = s.Chance, append(l.outcomes, o)
			}
			l.alias = appendAlias(l.alias, weights)
		}
		following = own
	}
}

// Piece returns how many trials a worker should take at a time.
func (t *Tables) Piece() int64 {
	if t.carried > 0.1 {
		return 1 << 14
	}
	return 1 << 18
}
