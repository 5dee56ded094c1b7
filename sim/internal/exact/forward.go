package exact

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/sim/internal/stream"
)

// A Forward carries probability forward through a graph, a step at a time.
// Trials that reach the same node with the same kept columns merge into one
// point. Keeping every column gives a table; keeping only the counters gives
// exact means.
type Forward struct {
	*Graph
	slot  []int // where each column is kept among a point's values, or -1
	width int   // kept columns
	carry int   // metrics whose means are carried along: all or none

	// Overflowed is the chance of the paths on which a metric has passed its limit.
	Overflowed float64

	// weights holds the chance that a trial starts at each origin.
	weights []float64
	// moving holds the points that take the next step, and resting those that
	// are done or too unlikely to follow.
	moving, resting, spare distribution
	mass                   []float64 // by node, of the moving points
}

// A point is a set of partly played trials that have the same future.
type point struct {
	origin, node int32
	chance       float64 // given the origin
	hash         uint64  // of the values
}

// A distribution is a set of points, in the order in which they were first added.
type distribution struct {
	points []point
	values []rules.Value // the kept columns, point by point
	sums   []float64     // each metric so far times the chance, point by point
	index  []int32       // open addressing: 1 + a point's position, or 0
}

// NewForward returns a pass with no origins yet, which keeps some columns apart
// and carries the means of so many metrics.
func NewForward(g *Graph, keep func(column int) bool, carry int) *Forward {
	f := &Forward{Graph: g, carry: carry}
	for column := range g.Columns() {
		f.slot = append(f.slot, -1)
		if keep(column) {
			f.slot[column] = f.width
			f.width++
		}
	}
	return f
}

// Start adds an origin with an empty tally.
func (f *Forward) Start(node int32, weight float64) {
	p := point{origin: int32(len(f.weights)), node: node, chance: 1}
	f.weights = append(f.weights, weight)
	into := &f.moving
	if f.Nodes[node].Done {
		into = &f.resting
	}
	f.add(into, p, make([]rules.Value, f.width))
}

func (f *Forward) valuesOf(d *distribution, i int) []rules.Value {
	return d.values[i*f.width:][:f.width]
}

func (f *Forward) sumsOf(d *distribution, i int) []float64 { return d.sums[i*f.carry:][:f.carry] }

func (p *point) home(size int) int {
	return int(stream.Mix(p.hash+uint64(p.origin)<<32+uint64(p.node)) & uint64(size-1))
}

// add merges a point into a distribution, and returns its sums there.
func (f *Forward) add(d *distribution, p point, values []rules.Value) []float64 {
	if len(d.points)*2 >= len(d.index) {
		d.grow(f.width, f.carry)
	}
	at := p.home(len(d.index))
	for ; d.index[at] != 0; at = (at + 1) & (len(d.index) - 1) {
		i := int(d.index[at] - 1)
		if q := &d.points[i]; q.hash == p.hash && q.node == p.node && q.origin == p.origin && slices.Equal(f.valuesOf(d, i), values) {
			q.chance += p.chance
			return f.sumsOf(d, i)
		}
	}
	d.points, d.values = append(d.points, p), append(d.values, values...)
	d.sums = append(d.sums, make([]float64, f.carry)...)
	d.index[at] = int32(len(d.points))
	return f.sumsOf(d, len(d.points)-1)
}

func (d *distribution) grow(width, carry int) {
	d.index = make([]int32, max(16, 2*len(d.index)))
	if points := len(d.index) / 2; points > cap(d.points) {
		d.points, d.values, d.sums = withRoom(d.points, 2*points), withRoom(d.values, 2*points*width), withRoom(d.sums, 2*points*carry)
	}
	for i := range d.points {
		at := d.points[i].home(len(d.index))
		for d.index[at] != 0 {
			at = (at + 1) & (len(d.index) - 1)
		}
		d.index[at] = int32(i + 1)
	}
}

// withRoom is like [slices.Grow], but does not touch the new room, so the system
// supplies only the pages that come to be used.
func withRoom[T any](s []T, room int) []T { return append(make([]T, 0, room), s...) }

func (d *distribution) empty() {
	if len(d.index) > 64*(len(d.points)+1) {
		d.index = nil
	}
	clear(d.index)
	d.points, d.values, d.sums = d.points[:0], d.values[:0], d.sums[:0]
}

// Plan weighs the nodes that the moving points stand on, and explores those at
// least as likely as floor. It returns how many edges the next step follows.
// If it raises a fault, the points are as they were.
func (f *Forward) Plan(floor float64) (edges int) {
	f.mass = append(f.mass, make([]float64, len(f.Nodes)-len(f.mass))...)
	for _, p := range f.moving.points {
		f.mass[p.node] = 0
	}
	for _, p := range f.moving.points {
		f.mass[p.node] += p.chance * f.weights[p.origin]
	}
	for _, p := range f.moving.points {
		if f.mass[p.node] >= floor {
			edges += len(f.step(p.node))
		}
	}
	const edgeWork, stepWork = 2, 8
	f.spend(edgeWork*edges + stepWork)
	return edges
}

// Advance takes the step that Plan prepared with the same floor.
func (f *Forward) Advance(floor float64) {
	from, stay := &f.moving, []edge{{chance: 1}}
	f.spare.empty()
	values := make([]rules.Value, f.width)
	for i, p := range from.points {
		edges, unlikely := f.Nodes[p.node].edges, f.mass[p.node] < floor
		if unlikely {
			stay[0].to, edges = p.node, stay
		}
		for e := range edges {
			edge := &edges[e]
			next := point{p.origin, edge.to, p.chance * edge.chance, p.hash}
			copy(values, f.valuesOf(from, i))
			next.hash += f.follow(edge, values)
			into := &f.spare
			if unlikely || f.Nodes[edge.to].Done {
				into = &f.resting
			}
			if sums := f.add(into, next, values); len(sums) > 0 {
				f.carryOver(sums, f.sumsOf(from, i), edge, p.chance)
			}
			if edge.overflows {
				f.Overflowed += next.chance * f.weights[p.origin]
			}
		}
	}
	f.moving, f.spare = f.spare, f.moving
}

// follow adds an edge to the kept values, and returns the change in their hash.
func (f *Forward) follow(e *edge, values []rules.Value) (hash uint64) {
	for _, add := range e.adds {
		slot := f.slot[add.column]
		if slot < 0 {
			continue
		}
		sum := values[slot].Plus(add.value)
		if counter := add.column - f.Metrics; counter >= 0 {
			sum = min(sum, f.Nodes[e.to].Enough[counter])
		}
		hash += columnHash(add.column, sum-values[slot])
		values[slot] = sum
	}
	return hash
}

// carryOver adds the sums of a point with some chance, and what an edge adds to them, to
// those of the point that it leads to. What a kept column holds is not in its sum.
func (f *Forward) carryOver(to, from []float64, e *edge, chance float64) {
	for metric, sum := range from {
		to[metric] += sum * e.chance
	}
	for _, add := range e.adds {
		if add.column < len(to) && f.slot[add.column] < 0 {
			to[add.column] += chance * e.chance * float64(add.value)
		}
	}
	for metric, beyond := range e.beyond {
		to[metric] += chance * beyond * float64(rules.One)
	}
}

// Points returns how many points have steps to take, and how many there are in all.
func (f *Forward) Points() (moving, all int) {
	return len(f.moving.points), len(f.moving.points) + len(f.resting.points)
}

// A Path is the play from an origin to a node, with what it added to the kept columns.
type Path struct {
	Node   int32
	Chance float64 // given the origin
	Values []rules.Value
}

// Paths returns the paths that have been followed from each origin.
func (f *Forward) Paths() [][]Path {
	paths := make([][]Path, len(f.weights))
	for _, d := range []*distribution{&f.resting, &f.moving} {
		for i, p := range d.points {
			paths[p.origin] = append(paths[p.origin], Path{p.node, p.chance, f.valuesOf(d, i)})
		}
	}
	return paths
}
