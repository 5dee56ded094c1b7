package best

import "math"

// sweep works out each value from the others, again and again, and reports whether they
// became accurate. It also follows how much of the earlier values remains in each, which
// bounds the error however slowly they settle.
func (l *loop) sweep(most int, improving bool) bool {
	l.restart()
	for range most {
		moved, remaining, changed := l.sweepOnce(improving)
		if math.IsNaN(moved) {
			return false
		}
		if !changed && remaining < 0.5 && 2*moved*remaining <= accuracy*l.scale {
			// The options were weighed on the values of the sweep before, which may have been far off.
			if !improving || !l.improveEach(player, opponent) {
				return true
			}
			changed = true
		}
		if changed {
			l.restart()
		}
	}
	return false
}

// restart makes the values as they stand the earlier ones.
func (l *loop) restart() {
	l.earlier, l.remains = append(l.earlier[:0], l.values...), zeroed(l.remains, len(l.values))
	for i := range l.nodes {
		l.remains[i] = 1
	}
}

// sweepOnce returns the most that a value has moved from the earlier ones, the most that remains
// of those in any, and whether it changed an option. If it is improving, a NaN ends it.
func (l *loop) sweepOnce(improving bool) (moved, remaining float64, changed bool) {
	l.spend(len(l.edges) + len(l.nodes))
	values, remains := l.values, l.remains
	for i := range l.nodes {
		m := &l.nodes[i]
		value, remain := m.base, 0.0
		if m.side == nobody {
			for _, e := range l.edges[m.first:m.end] {
				value += e.number * values[e.to]
				remain += e.number * remains[e.to]
			}
		} else {
			changed = improving && l.improve(m) || changed
			value, remain = l.worth(m.option), remains[l.edges[m.option].to]
		}
		if values[i], remains[i] = value, remain; remain > remaining {
			remaining = remain
		}
		if move := math.Abs(value - l.earlier[i]); move > moved {
			moved = move
		} else if improving && math.IsNaN(value) {
			return value, remaining, changed
		}
		l.widen(value)
	}
	return moved, remaining, changed
}

// guess gives sweeps a start. It takes every way round the loop to pass through the node by which
// that was entered, as a try that is made again does, and works out where sweeps would then lead.
func (l *loop) guess() {
	const mostTries, mostRemaining = 8, 0.9
	entry := len(l.nodes) - 1
	for try, changed := 0, true; changed && try < mostTries; try++ {
		l.restart()
		_, _, changed = l.sweepOnce(true)
		if l.remains[entry] > mostRemaining {
			return
		}
		short := (l.values[entry] - l.earlier[entry]) / (1 - l.remains[entry])
		for i := range l.nodes {
			l.values[i] += l.remains[i] * short
		}
	}
}
