package best

import (
	"math"
	"slices"
)

const (
	// unbounded is the value of a node from which one side can gain for ever, and a value
	// past endless has some share of that.
	unbounded, endless = 1e100, 1e30
	// Values are found to within accuracy, as a share of the largest in their loop, and an
	// option is better than another only by more than margin.
	accuracy, margin = 2e-14, 1e-12
)

// A loop is some nodes that can each lead to all the others. They are numbered from 0,
// mostly after those that they lead to. The next number, exit, stands for all outside.
type loop struct {
	*work
	members []int32 // their numbers in the network
	exit    int32
	nodes   []member
	edges   []edge
	// values holds each node's value so far, or NaN where play may never end.
	values []float64
	// scale is the size of the largest value or gain that is not endless.
	scale float64

	remains, earlier []float64 // see [loop.sweep]
	sources          sources
	rows             eliminated
	method           int // of evaluating, that last worked
}

type member struct {
	side       side
	first, end int32 // of its edges
	option     int32 // the edge taken, where a side decides
	// Where nobody does, its edges out of the loop are summed up: base is what it gains on
	// average, and leak the chance of leaving.
	base, leak float64
}

// An edge's number is its weight where nobody decides, and otherwise what it gains.
type edge struct {
	to     int32
	number float64
}

// solveLoop solves some nodes that recur together.
func (v *valuer) solveLoop(members []int32) {
	l := &v.loop
	v.copyLoop(members)
	// Most loops are soon left, and a few sweeps both find the best options and prove them.
	const fewSweeps = 100
	if l.guess(); !l.sweep(fewSweeps, true) {
		l.improveInTurns()
	}
	l.takeFirstOfEquals()
	for i, m := range l.nodes {
		v.values[members[i]], v.options[members[i]], v.ranks[members[i]] = l.values[i], uint16(m.option-m.first), solved
	}
}

func (v *valuer) copyLoop(members []int32) {
	const mostEdges = 60_000_000
	l := &v.loop
	l.work, l.members, l.exit, l.nodes, l.edges, l.scale = v.work, members, int32(len(members)), l.nodes[:0], l.edges[:0], 0
	l.values, l.sources.first = zeroed(l.values, len(members)+1), l.sources.first[:0]
	for i, node := range members {
		v.ranks[node] = int32(i)
	}
	for _, node := range members {
		r := v.row(node)
		m, total := member{side: r.side, first: int32(len(l.edges)), option: int32(len(l.edges)), base: r.base}, 0.0
		for i, to := range r.to {
			e := edge{l.exit, v.worth(&r, i)} // the members' values are still 0
			if to != ended && v.ranks[to] != solved {
				e.to = v.ranks[to]
			}
			if l.widen(e.number); r.side == nobody {
				m.base, e.number, total = m.base+r.weights[i]*e.number, r.weights[i], total+r.weights[i]
				if e.to == l.exit {
					m.leak += e.number
					continue
				}
			}
			l.edges = append(l.edges, e)
		}
		if math.Abs(1-total) > 1e-11 { // the weights are not chances
			m.leak += 1 - total
		}
		m.end = int32(len(l.edges))
		if l.nodes = append(l.nodes, m); len(l.edges) > mostEdges {
			tooLarge("one of its loops has too many situations")
		}
	}
	l.spend(len(l.edges))
}

func zeroed[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }

func (l *loop) widen(value float64) {
	if size := math.Abs(value); size > l.scale && size < endless {
		l.scale = size
	}
}

func (l *loop) worth(option int32) float64 {
	e := &l.edges[option]
	return e.number + l.values[e.to]
}

// beats reports whether a side gains by taking one worth in place of another.
func (l *loop) beats(s side, worth, other float64) bool {
	gain := float64(s) * (worth - other)
	return gain > margin*l.scale && gain > margin*math.Abs(worth)
}

// improve makes a node take a better option, if it has one.
func (l *loop) improve(m *member) (improved bool) {
	value := l.worth(m.option)
	for option := m.first; option < m.end; option++ {
		if worth := l.worth(option); l.beats(m.side, worth, value) {
			value, m.option, improved = worth, option, true
		}
	}
	return improved
}

// improveInTurns finds the best options by strategy iteration (Hoffman and Karp, 1966).
// It starts from play that ends. An option that is strictly better then leads to play that
// does not only if there is something to gain for ever.
func (l *loop) improveInTurns() {
	l.dropEndless()
	for {
		l.evaluate()
		if !l.improveAll(opponent) && !l.improveAll(player) {
			return
		}
	}
}

// improveEach improves every node of some sides, on the values as they stand.
func (l *loop) improveEach(sides ...side) (improved bool) {
	l.spend(len(l.edges))
	for i := range l.nodes {
		if m := &l.nodes[i]; slices.Contains(sides, m.side) {
			improved = l.improve(m) || improved
		}
	}
	return improved
}

// improveAll improves one side's options, and has the other side end the game where it can.
func (l *loop) improveAll(s side) (improved bool) {
	improved = l.improveEach(s)
	if improved {
		// Where the other side cannot break out of an endless gain, that is the value.
		for i, ends := range l.makeEnd(func(m *member, _ int32) bool { return m.side != s }) {
			if !ends {
				l.settle(i, float64(s)*unbounded)
			}
		}
	}
	return improved
}

// settle gives a node a value that depends on no other.
func (l *loop) settle(i int, value float64) {
	m := &l.nodes[i]
	m.side, m.end, m.base, m.leak, l.values[i] = nobody, m.first, value, 1, value
}

// evaluate finds the values of the options now taken. Sweeps suit a wide loop that is soon
// left, and elimination a narrow one, in one order or the other. So each is tried with
// ever more work, until one is enough.
func (l *loop) evaluate() {
	size := len(l.edges) + len(l.nodes)
	methods := [...]func(sweeps int) bool{
		func(sweeps int) bool { return l.eliminate(false, sweeps*size) },
		func(sweeps int) bool { return l.sweep(sweeps, false) },
		func(sweeps int) bool { return l.eliminate(true, sweeps*size) },
	}
	for sweeps := 64; ; sweeps *= 4 {
		for range methods {
			if methods[l.method](sweeps) {
				return
			}
			l.method = (l.method + 1) % len(methods)
		}
	}
}

// takeFirstOfEquals breaks ties: for the first option, unless play would then never end.
func (l *loop) takeFirstOfEquals() {
	isBest := func(m *member, option int32) bool {
		worth := l.worth(option)
		return !math.IsNaN(worth) && !l.beats(m.side, l.worth(m.option), worth)
	}
	var before []member
	for i := range l.nodes {
		m := &l.nodes[i]
		for option := m.first; option < m.option && m.side != nobody; option++ {
			if isBest(m, option) {
				if before == nil {
					before = slices.Clone(l.nodes)
				}
				m.option = option
			}
		}
	}
	if before != nil && slices.Contains(l.makeEnd(isBest), false) {
		l.nodes = before // rounding hid the way out
	}
}
