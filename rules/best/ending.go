package best

import (
	"math"
	"slices"
)

// sources lists, for each node of a loop and for its exit, the edges that lead there.
type sources struct {
	first []int32 // empty until they are needed
	list  []source
}

type source struct{ node, edge int32 }

func (l *loop) findSources() {
	s := &l.sources
	s.first, s.list = zeroed(s.first, len(l.nodes)+2), zeroed(s.list, len(l.edges))
	for _, e := range l.edges {
		s.first[e.to]++
	}
	for i := 1; i < len(s.first); i++ {
		s.first[i] += s.first[i-1]
	}
	for i, m := range slices.Backward(l.nodes) {
		for edge := m.end - 1; edge >= m.first; edge-- {
			to := l.edges[edge].to
			s.first[to]--
			s.list[s.first[to]] = source{int32(i), edge}
		}
	}
}

// makeEnd reports which nodes can lead out of the loop. Where the options now taken do not,
// it takes others that are allowed, as few as it can, and the player's before the opponent's.
// It never takes one that may lead to a NaN.
func (l *loop) makeEnd(allowed func(m *member, option int32) bool) []bool {
	if len(l.sources.first) == 0 {
		l.findSources()
	}
	l.spend(4 * len(l.edges))
	var (
		ends    = make([]bool, len(l.nodes))
		reached = []int32{l.exit}
		others  [2][]source // the player's options that would lead out, and the opponent's
	)
	reach := func(i int32) {
		if !ends[i] {
			ends[i], reached = true, append(reached, i)
		}
	}
	for i, m := range l.nodes {
		if m.side == nobody && (m.leak != 0 || m.first == m.end) {
			reach(int32(i))
		}
	}
	for {
		for ; len(reached) > 0; reached = reached[1:] {
			for _, from := range l.sources.list[l.sources.first[reached[0]]:l.sources.first[reached[0]+1]] {
				switch m := &l.nodes[from.node]; {
				case m.side != nobody && math.IsNaN(l.worth(from.edge)):
				case m.side == nobody || m.option == from.edge:
					reach(from.node)
				case allowed(m, from.edge):
					others[(1-m.side)/2] = append(others[(1-m.side)/2], from)
				}
			}
		}
		waiting := &others[0]
		if len(*waiting) == 0 {
			waiting = &others[1]
		}
		if len(*waiting) == 0 {
			return ends
		}
		if from := (*waiting)[0]; !ends[from.node] {
			l.nodes[from.node].option = from.edge
			reach(from.node)
		}
		*waiting = (*waiting)[1:]
	}
}

// dropEndless gives NaN to the nodes from which no play is sure to end, and has the others
// take options that are.
func (l *loop) dropEndless() {
	l.findSources()
	clear(l.values)
	var dropped []int32
	drop := func(i int32) {
		if !math.IsNaN(l.values[i]) {
			l.settle(int(i), math.NaN())
			dropped = append(dropped, i)
		}
	}
	for i, m := range l.nodes {
		if math.IsNaN(m.base) {
			drop(int32(i))
		}
	}
	for {
		for ; len(dropped) > 0; dropped = dropped[1:] {
			for _, from := range l.sources.list[l.sources.first[dropped[0]]:l.sources.first[dropped[0]+1]] {
				if l.nodes[from.node].side == nobody {
					drop(from.node)
				}
			}
		}
		for i, ends := range l.makeEnd(func(*member, int32) bool { return true }) {
			if !ends {
				drop(int32(i))
			}
		}
		if len(dropped) == 0 {
			return
		}
	}
}
