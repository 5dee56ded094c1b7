package best

import (
	"cmp"
	"math/bits"
	"slices"
)

// eliminated holds the rows of a loop's equations, each in terms of later rows alone.
type eliminated struct {
	order, places []int32 // the node at each place, and the place of each node
	rows          []member
	edges         []edge // to places

	// The row in hand has a weight for each place, and a bit for each that is not 0.
	weights []float64
	used    []uint64
}

func (e *eliminated) add(place int32, weight float64) {
	e.weights[place] += weight
	e.used[place>>6] |= 1 << (place & 63)
}

// eliminate finds the values of the options now taken by Gaussian elimination, and reports
// whether that took no more than some work. The nodes go in the loop's order, or the deepest
// first. It adds up each pivot, and never subtracts (Grassmann, Taksar and Heyman, 1985), so
// that a loop that is hardly ever left loses no accuracy. The rows are sparse, for which
// gonum has no solver.
func (l *loop) eliminate(deepestFirst bool, most int) bool {
	const mostEdges = 40_000_000
	e, n := &l.rows, len(l.nodes)
	e.order, e.places, e.rows, e.edges = zeroed(e.order, n), zeroed(e.places, n), e.rows[:0], e.edges[:0]
	e.weights, e.used = zeroed(e.weights, n), zeroed(e.used, n/64+1)
	for i := range e.order {
		e.order[i] = int32(i)
	}
	if deepestFirst {
		slices.SortFunc(e.order, func(a, b int32) int { return cmp.Compare(l.members[b], l.members[a]) })
	}
	for place, i := range e.order {
		e.places[i] = int32(place)
	}
	for _, i := range e.order {
		work := e.reduce(l.equation(i))
		l.spend(work)
		if most -= work; most < 0 || len(e.edges) > mostEdges {
			return false
		}
	}
	for place, r := range slices.Backward(e.rows) {
		value := r.base
		for _, to := range e.edges[r.first:r.end] {
			value += to.number * l.values[e.order[to.to]]
		}
		l.values[e.order[place]] = value
		l.widen(value)
	}
	return true
}

// equation returns what a node gains at once, its chance of leaving, and its other edges.
func (l *loop) equation(i int32) (base, leak float64, edges []edge) {
	m := &l.nodes[i]
	if m.side == nobody {
		return m.base, m.leak, l.edges[m.first:m.end]
	}
	taken := l.edges[m.option]
	if taken.to == l.exit {
		return taken.number, 1, nil
	}
	return taken.number, 0, []edge{{taken.to, 1}}
}

// reduce adds the next row, with the earlier ones substituted in it, and returns the work.
func (e *eliminated) reduce(base, leak float64, edges []edge) (work int) {
	own := int32(len(e.rows))
	lowest, highest := own, own
	for _, to := range edges {
		place := e.places[to.to]
		e.add(place, to.number)
		lowest, highest = min(lowest, place), max(highest, place)
	}
	first, pivot := int32(len(e.edges)), 0.0
	for word := lowest >> 6; word <= highest>>6; word++ {
		for work++; e.used[word] != 0; work++ {
			place := word<<6 + int32(bits.TrailingZeros64(e.used[word]))
			weight := e.weights[place]
			e.weights[place], e.used[word] = 0, e.used[word]&(e.used[word]-1)
			if place > own {
				e.edges, pivot = append(e.edges, edge{place, weight}), pivot+weight
			} else if place < own {
				r := &e.rows[place]
				base, leak = base+weight*r.base, leak+weight*r.leak
				for _, to := range e.edges[r.first:r.end] {
					e.add(to.to, weight*to.number)
					highest = max(highest, to.to)
				}
				work += int(r.end - r.first)
			}
		}
	}
	pivot += leak
	for i := range e.edges[first:] {
		e.edges[int(first)+i].number /= pivot
	}
	e.rows = append(e.rows, member{first: first, end: int32(len(e.edges)), base: base / pivot, leak: leak / pivot})
	return work
}
