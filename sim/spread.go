package sim

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// A spread carries probability forward through a graph, a step at a time.
// Trials that reach the same node with the same kept columns merge into one
// point. Keeping every column gives a table; keeping only the counters gives
// exact means.
type spread struct {
	*graph
	slot  []int // where each column is kept among a point's values, or -1
	width int   // kept columns
	carry int   // metrics whose means are carried along: all or none

	// weights holds the chance that a trial starts at each origin.
	weights []float64
	// moving holds the points that take the next step, and resting those that
	// are done or too unlikely to follow.
	moving, resting, spare cloud
	mass                   []float64 // by node, of the moving points
}

// A point is a set of partly played trials that have the same future.
type point struct {
	origin, node int32
	chance       float64 // given the origin
	hash         uint64  // of the values
}

// A cloud is a set of points, in the order in which they were first added.
type cloud struct {
	points []point
	values []rules.Value // the kept columns, point by point
	sums   []float64     // each metric so far times the chance, point by point
	index  []int32       // open addressing: 1 + a point's position, or 0
}

func newSpread(g *graph, keep func(column int) bool, carry int) *spread {
	s := &spread{graph: g, carry: carry}
	for column := range g.columns() {
		s.slot = append(s.slot, -1)
		if keep(column) {
			s.slot[column] = s.width
			s.width++
		}
	}
	return s
}

// start adds an origin with an empty tally.
func (s *spread) start(node int32, weight float64) {
	p := point{origin: int32(len(s.weights)), node: node, chance: 1}
	s.weights = append(s.weights, weight)
	into := &s.moving
	if s.nodes[node].done {
		into = &s.resting
	}
	s.add(into, p, make([]rules.Value, s.width))
}

func (s *spread) valuesOf(c *cloud, i int) []rules.Value { return c.values[i*s.width:][:s.width] }

func (s *spread) sumsOf(c *cloud, i int) []float64 { return c.sums[i*s.carry:][:s.carry] }

func (p *point) home(size int) int {
	return int(mix(p.hash+uint64(p.origin)<<32+uint64(p.node)) & uint64(size-1))
}

// add merges a point into a cloud, and returns its sums there.
func (s *spread) add(c *cloud, p point, values []rules.Value) []float64 {
	if len(c.points)*2 >= len(c.index) {
		c.grow()
	}
	at := p.home(len(c.index))
	for ; c.index[at] != 0; at = (at + 1) & (len(c.index) - 1) {
		i := int(c.index[at] - 1)
		if q := &c.points[i]; q.hash == p.hash && q.node == p.node && q.origin == p.origin && slices.Equal(s.valuesOf(c, i), values) {
			q.chance += p.chance
			return s.sumsOf(c, i)
		}
	}
	c.points, c.values = append(c.points, p), append(c.values, values...)
	c.sums = append(c.sums, make([]float64, s.carry)...)
	c.index[at] = int32(len(c.points))
	return s.sumsOf(c, len(c.points)-1)
}

func (c *cloud) grow() {
	c.index = make([]int32, max(16, 4*len(c.index)))
	for i := range c.points {
		at := c.points[i].home(len(c.index))
		for c.index[at] != 0 {
			at = (at + 1) & (len(c.index) - 1)
		}
		c.index[at] = int32(i + 1)
	}
}

func (c *cloud) empty() {
	if len(c.index) > 64*(len(c.points)+1) {
		c.index = nil
	}
	clear(c.index)
	c.points, c.values, c.sums = c.points[:0], c.values[:0], c.sums[:0]
}

// plan weighs the nodes that the moving points stand on, and explores those at
// least as likely as floor. It returns how many edges the next step follows.
// If it raises a fault, the points are as they were.
func (s *spread) plan(floor float64) (edges int) {
	s.mass = append(s.mass, make([]float64, len(s.nodes)-len(s.mass))...)
	for _, p := range s.moving.points {
		s.mass[p.node] = 0
	}
	for _, p := range s.moving.points {
		s.mass[p.node] += p.chance * s.weights[p.origin]
	}
	for _, p := range s.moving.points {
		if s.mass[p.node] >= floor {
			edges += len(s.step(p.node))
		}
	}
	const edgeWork, stepWork = 2, 8
	s.spend(edgeWork*edges + stepWork)
	return edges
}

// advance takes the step that plan prepared with the same floor.
func (s *spread) advance(floor float64) {
	from, stay := &s.moving, []edge{{chance: 1}}
	s.spare.empty()
	values := make([]rules.Value, s.width)
	for i, p := range from.points {
		edges, unlikely := s.nodes[p.node].edges, s.mass[p.node] < floor
		if unlikely {
			stay[0].to, edges = p.node, stay
		}
		for e := range edges {
			edge := &edges[e]
			next := point{p.origin, edge.to, p.chance * edge.chance, p.hash}
			copy(values, s.valuesOf(from, i))
			next.hash += s.follow(edge, values)
			into := &s.spare
			if unlikely || s.nodes[edge.to].done {
				into = &s.resting
			}
			if sums := s.add(into, next, values); len(sums) > 0 {
				carry(sums, s.sumsOf(from, i), edge, next.chance)
			}
		}
	}
	s.moving, s.spare = s.spare, s.moving
}

// follow adds an edge to the kept values, and returns the change in their hash.
func (s *spread) follow(e *edge, values []rules.Value) (hash uint64) {
	for _, add := range e.adds {
		slot := s.slot[add.column]
		if slot < 0 {
			continue
		}
		sum := values[slot].Plus(add.value)
		if counter := add.column - s.metrics; counter >= 0 {
			sum = min(sum, s.nodes[e.to].enough[counter])
		}
		hash += columnHash(add.column, sum-values[slot])
		values[slot] = sum
	}
	return hash
}

// carry adds a point's sums, and what an edge adds to them, to those of the
// point that it leads to with the given chance.
func carry(to, from []float64, e *edge, chance float64) {
	for metric, sum := range from {
		to[metric] += sum * e.chance
	}
	for _, add := range e.adds {
		if add.column < len(to) {
			to[add.column] += chance * float64(add.value)
		}
	}
}
