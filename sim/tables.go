package sim

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// Tables play a trial in a few draws. As many steps as fit are fused into the
// root table, each of whose outcomes is a whole stretch of play. Most trials end
// there. The others go through a table in each further layer, and whatever is
// still left of a trial is rolled die by die, so no tail is cut off.
type tables struct {
	// The root is layer 0. Its first outcomes are the endings, which need no
	// more dice, so a worker only counts them.
	cells   cells
	layers  []layer
	endings []ending // each holds the whole tally

	packing packing
	lasts   []last
	rolled  float64 // the share of trials with steps still to take there
	carried float64 // the share of trials that go past the root
}

// A layer has one table for each node that the layer before can lead to.
type layer struct {
	alias    alias
	outcomes []outcome
}

type outcome struct {
	adds         uint64 // packed; in the last layer, with the index into lasts
	first, count uint32 // the next layer's table
}

// A last is where a trial can stand after the last layer.
type last struct {
	place
	ceilings uint64
}

// A stretch is an outcome before it is packed.
type stretch struct {
	chance float64
	values []rules.Value
	node   int32
	next   int // which of the next layer's tables follows
}

// A draft is a layer before it is packed: each table's stretches.
type draft [][]stretch

const (
	maxLayers = 48
	// worthTabling is the share of unfinished trials that pays for a layer.
	worthTabling = 0.002
)

// newTables fuses steps until a layer has about size outcomes, and leaves
// states less likely than floor to the dice. It returns nil if the graph's
// budget does not cover a first step.
func newTables(g *graph, size int, floor float64, trials int64) *tables {
	t := &tables{}
	root, ok := fuse(g, []int32{0}, []float64{1}, size, floor)
	if !ok {
		return nil
	}
	endings := t.settle(g, root)
	drafts, spans := []draft{root}, [][]span{root.spans(g.columns())}
	nodes, weights := root.link([]float64{1})
	if t.packing, ok = newPacking(spans, g.metrics, len(nodes)); !ok {
		return nil
	}
	for _, weight := range weights {
		t.carried += weight
	}
	for len(drafts) < maxLayers && unfinished(g, nodes, weights) > worthTabling {
		const leastPerTable = 16 // or a layer of many tables would end after one step
		next, ok := fuse(g, nodes, weights, max(size, leastPerTable*len(nodes)), floor)
		if !ok {
			break
		}
		nextNodes, nextWeights := next.link(weights)
		spans = append(spans, next.spans(g.columns()))
		packing, ok := newPacking(spans, g.metrics, len(nextNodes))
		if !ok {
			break
		}
		drafts, nodes, weights, t.packing = append(drafts, next), nextNodes, nextWeights, packing
	}
	t.rolled = unfinished(g, nodes, weights)
	for _, id := range nodes {
		t.lasts = append(t.lasts, last{g.nodes[id].place, t.packing.ceilings(g.metrics, g.nodes[id].enough)})
	}
	t.cells = newCells(endings, trials)
	root[0] = append(endings, root[0]...)
	t.pack(drafts)
	return t
}

// fuse plays steps from each of the nodes, and reports whether it could afford one.
func fuse(g *graph, nodes []int32, weights []float64, size int, floor float64) (draft, bool) {
	s := newSpread(g, func(int) bool { return true }, 0)
	for i, id := range nodes {
		s.start(id, weights[i])
	}
	steps := 0
	for ; len(s.moving.points) > 0; steps++ {
		points, edges := len(s.moving.points)+len(s.resting.points), 0
		if steps > 0 && points >= size || !affordable(func() { edges = s.plan(floor) }) ||
			points+edges > maxOutcomes || steps > 0 && edges > 16*size {
			break
		}
		s.advance(floor)
	}
	d := make(draft, len(nodes))
	for _, c := range []*cloud{&s.resting, &s.moving} {
		for i, p := range c.points {
			d[p.origin] = append(d[p.origin], stretch{chance: p.chance, values: s.valuesOf(c, i), node: p.node})
		}
	}
	return d, steps > 0
}

// settle finishes the root's stretches that need no more dice, and takes them
// out of the draft.
func (t *tables) settle(g *graph, root draft) (settled []stretch) {
	root[0] = slices.DeleteFunc(root[0], func(s stretch) bool {
		g.tally.Reset()
		copy(g.tally.Values, s.values)
		if !g.nodes[s.node].settles(g.trial, g.tally) {
			return false
		}
		t.endings = append(t.endings, ending{slices.Clone(g.tally.Values[:g.metrics]), g.tally.Label})
		settled = append(settled, stretch{chance: s.chance})
		return true
	})
	return settled
}

// link numbers the nodes that the draft leads to, and returns them with the
// chance that a trial reaches each.
func (d draft) link(weights []float64) (nodes []int32, reached []float64) {
	numbers := map[int32]int{}
	for origin, table := range d {
		for i := range table {
			s := &table[i]
			number, known := numbers[s.node]
			if !known {
				number = len(nodes)
				numbers[s.node] = number
				nodes, reached = append(nodes, s.node), append(reached, 0)
			}
			s.next = number
			reached[number] += weights[origin] * s.chance
		}
	}
	return nodes, reached
}

func unfinished(g *graph, nodes []int32, weights []float64) (share float64) {
	for i, id := range nodes {
		if !g.nodes[id].done {
			share += weights[i]
		}
	}
	return share
}

// pack turns drafts into layers, from the last, so that each outcome can point
// at the table that follows it.
func (t *tables) pack(drafts []draft) {
	t.layers = make([]layer, len(drafts))
	following := make([]outcome, len(t.lasts))
	for i := range following {
		following[i].adds = uint64(i) << t.packing.lastShift
	}
	for depth, d := range slices.Backward(drafts) {
		l, own := &t.layers[depth], make([]outcome, len(d))
		for origin, table := range d {
			own[origin] = outcome{first: uint32(len(l.alias)), count: uint32(len(table))}
			weights := make([]float64, len(table))
			for i, s := range table {
				var o outcome
				if s.values != nil {
					o = following[s.next]
					o.adds += t.packing.pack(s.values)
				}
				weights[i], l.outcomes = s.chance, append(l.outcomes, o)
			}
			l.alias = appendAlias(l.alias, weights)
		}
		following = own
	}
}
