package best

import (
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules/solve"
)

// A network is a set of equations. The value of each node is the weighted sum, or the
// best, of what its edges gain and lead to.
type network interface {
	size() int
	next(i int32) []int32 // the nodes that its edges lead to, or ended
	row(i int32) row      // which lasts until the next call
}

type row struct {
	side           side
	to             []int32
	weights, gains []float64
	base           float64 // added to a sum
}

// A side is who decides at a node, as the sign of what they want.
type side int8

const (
	nobody   side = 0
	player   side = 1
	opponent side = -1
)

// prefers reports whether the side would take one worth before another that comes earlier.
// Neither takes the NaN of an option that may never end, while there is another.
func (s side) prefers(worth, earlier float64) bool {
	return solve.Beats(float64(s)*worth, float64(s)*earlier) || math.IsNaN(earlier) && !math.IsNaN(worth)
}

// A valuer works out the values of a network.
type valuer struct {
	network
	*work
	values  []float64
	options []uint16
	// ranks holds 0 for a node not yet met, and solved for one that has its value. In
	// between it holds the earliest open node that it is known to lead back to.
	ranks []int32
	loop  loop
}

const solved = math.MaxInt32

// valuesOf returns the value and the best option of every node that some roots lead to.
// It finds the nodes that recur together as Tarjan's algorithm does, in Pearce's form.
func valuesOf(n network, w *work, roots ...int32) (values []float64, options []uint16) {
	v := &valuer{network: n, work: w, values: make([]float64, n.size()), options: make([]uint16, n.size()), ranks: make([]int32, n.size())}
	type visit struct{ node, rank, edge int32 }
	var (
		path  []visit
		open  []int32 // finished, but in a loop with a node on the path
		count int32
	)
	enter := func(i int32) {
		count++
		v.ranks[i], path = count, append(path, visit{i, count, 0})
	}
	for _, root := range roots {
		if v.ranks[root] == 0 {
			enter(root)
		}
	visiting:
		for len(path) > 0 {
			at := &path[len(path)-1]
			next := n.next(at.node)
			for ; int(at.edge) < len(next); at.edge++ {
				if to := next[at.edge]; to != ended {
					if v.ranks[to] == 0 {
						enter(to)
						continue visiting
					}
					v.ranks[at.node] = min(v.ranks[at.node], v.ranks[to])
				}
			}
			open, path = append(open, at.node), path[:len(path)-1]
			if v.ranks[at.node] < at.rank {
				continue
			}
			first := len(open) - 1
			for first > 0 && v.ranks[open[first-1]] >= at.rank {
				first--
			}
			if first == len(open)-1 && !slices.Contains(next, at.node) {
				v.solveOne(at.node)
			} else {
				v.solveLoop(open[first:])
			}
			open = open[:first]
		}
	}
	return v.values, v.options
}

// worth returns what an edge gains, with the value of the solved node that it leads to.
func (v *valuer) worth(r *row, edge int) (worth float64) {
	if r.gains != nil {
		worth = r.gains[edge]
	}
	if to := r.to[edge]; to != ended {
		worth += v.values[to]
	}
	return worth
}

// solveOne solves a node that cannot recur.
func (v *valuer) solveOne(i int32) {
	r := v.row(i)
	value := r.base
	for edge := range r.to {
		if worth := v.worth(&r, edge); r.side == nobody {
			value += r.weights[edge] * worth
		} else if edge == 0 || r.side.prefers(worth, value) {
			value, v.options[i] = worth, uint16(edge)
		}
	}
	v.values[i], v.ranks[i] = value, solved
	v.spend(len(r.to))
}
