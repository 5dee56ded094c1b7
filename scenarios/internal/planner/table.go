package planner

import (
	"math"
	"slices"
)

// mostOptions makes more options than a uint16 can number count as too many states.
const mostOptions = maxStates/math.MaxUint16 + 1

// A table is the policy that holds the best action at each position, for every
// amount that the pools could hold.
type table struct {
	sizes   []int    // any larger amount plays as the last
	strides []uint64 // of each pool, among the cells of a row
	inner   int      // the first that can hold anything, whose amounts are neighbours
	cells   int
	// Without foes the rows are the moments, and then the rests. With them they
	// are numbered as they are needed.
	rows     []row
	numbered []map[int64]int // by moment, then by need
}

type row struct {
	values  []float64
	actions []uint16
	entered []float64 // see [table.entering]
}

func (t *table) cellOf(left []int) (cell int) {
	for pool, size := range t.sizes {
		cell += min(left[pool], size) * int(t.strides[pool])
	}
	return cell
}

func (t *table) next(d *Day) *Option {
	if action := t.rows[t.number(d.plan.strategy, d.at)].actions[t.cellOf(d.Left)]; action != pass {
		return d.plan.options[action-1]
	}
	return nil
}

// number returns the index of a position's row.
func (t *table) number(s *strategy, at position) int {
	switch {
	case s.foes:
		n, ok := t.numbered[at.moment][at.need]
		if !ok {
			n, t.rows = len(t.rows), append(t.rows, row{})
			t.numbered[at.moment][at.need] = n
		}
		return n
	case at.need == resting:
		return s.Len() + s.moments[at.moment-1].Fight
	}
	return at.moment
}

// dropValues frees what only choices and partial tables need, and returns its bytes.
func (t *table) dropValues() (bytes int) {
	for i := range t.rows {
		bytes += 8 * len(t.rows[i].values)
		t.rows[i].values = nil
	}
	return bytes
}

// mostCells is past the limit on states, whatever the patience.
const mostCells = 1 << 30

// cellsOf returns the number of states of some pools, or just past the limit.
func cellsOf(sizes []int) int {
	cells := 1
	for _, size := range sizes {
		cells = min(cells*(min(size, mostCells)+1), mostCells+1)
	}
	return cells
}

// tabulate plans some options for pools of up to some sizes.
func (p *Planner) tabulate(k *kit, m menu, sizes []int) (*strategy, *table) {
	t := &table{sizes: sizes, cells: cellsOf(sizes), inner: max(0, slices.IndexFunc(sizes, func(size int) bool { return size > 0 }))}
	p.spend(0, max((p.Schedule.Len()+1)*t.cells, len(m)*mostOptions))
	for pool := range sizes {
		t.strides = append(t.strides, uint64(cellsOf(sizes[:pool])))
	}
	if p.Schedule.foes {
		for range p.Schedule.Len() + 1 {
			t.numbered = append(t.numbered, map[int64]int{})
		}
	} else {
		t.rows = make([]row, p.Schedule.Len()+1+p.Schedule.fights)
	}
	s := p.newStrategy(k, m)
	s.policy = t
	t.values(s, s.enter(0))
	p.Bytes += len(t.rows) * 64
	return s, t
}

// values returns the worth of each cell at a position, solving it if need be.
func (t *table) values(s *strategy, at position) []float64 {
	n := t.number(s, at)
	if values := t.rows[n].values; values != nil {
		return values
	}
	r, p := row{values: make([]float64, t.cells), actions: make([]uint16, t.cells)}, s.planner
	p.Bytes += 10 * t.cells
	if !s.over(at) {
		p.spend(t.cells*len(s.options), len(t.rows)*t.cells)
		t.solveRow(s, at, r)
	}
	t.rows[n] = r
	return r.values
}

// evaluator returns an evaluator that takes the worth of states from the table.
func (t *table) evaluator(s *strategy, left []int) *evaluator {
	w := &evaluator{strategy: s, left: left, sizes: t.sizes, weights: t.strides}
	for pool, points := range left {
		w.pools += uint64(points) * t.strides[pool]
	}
	w.value = func(at position) float64 { return t.values(s, at)[w.pools] }
	return w
}
