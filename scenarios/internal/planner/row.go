package planner

import (
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// above and below return what just beats a value, and what it just beats.
func above(value float64) float64 { return value + margin*math.Abs(value) }
func below(value float64) float64 { return value - margin*math.Abs(value) }

// solveRow is [evaluator.best] for every cell at once.
func (t *table) solveRow(s *strategy, at position, r row) {
	if at.need == resting {
		for part := range t.stretches(s, at, s.rest) {
			t.addWorth(part, part.tree, 1, r.values[part.cell:][:part.length])
		}
		return
	}
	next, _ := s.after(at, 1, 0)
	passing := t.entering(s, next)
	for cell, value := range passing {
		r.values[cell] = below(value) // a cast that is as good as passing is made
	}
	if at.need > 0 {
		next, _ = s.after(position{at.moment, lost}, 1, 0)
		for cell, givenUp := range t.entering(s, next) {
			if !solve.Beats(passing[cell], givenUp) { // unless it gains nothing
				r.values[cell] = above(passing[cell])
			}
		}
	}
	t.improveRow(s, s.options, at, r)
	for cell, action := range r.actions {
		if r.values[cell] = below(r.values[cell]); action == pass {
			r.values[cell] = passing[cell]
		}
	}
}

// entering returns the worth of each cell as a position is reached, before any
// pool is started afresh.
func (t *table) entering(s *strategy, at position) []float64 {
	values := t.values(s, at)
	if s.resets == nil || !s.fresh(at) {
		return values
	}
	r := &t.rows[t.number(s, at)]
	if r.entered == nil {
		r.entered = make([]float64, t.cells)
		for part := range t.lines() {
			t.addAfter(part, s.resets, values, 1, 0, r.entered[part.cell:][:part.length])
		}
	}
	return r.entered
}

// improveRow chooses an option for each cell where its value clears the bar that
// the row's values set, and raises the bar there.
func (t *table) improveRow(s *strategy, m menu, at position, bars row) {
	var winner *Option // the last that wins the fight if it works
	for i, o := range m {
		worked, gain := s.after(at, o.rounds, o.power)
		switch {
		case !s.fits(at.moment, o.rounds), s.plain && s.futile(at, worked, gain):
		case winner != nil && winner.winsAsWellAs(o):
		case o.simple && o.lands > 0:
			if s.plain && at.need > 0 && gain > 0 {
				winner = o
			}
			stride, block := 1, t.cells // the cells of a block differ only in the option's pool and those before it
			if o.pool != rules.NoPool {
				stride = int(t.strides[o.pool])
				block = stride * (t.sizes[o.pool] + 1)
			}
			after := t.entering(s, worked)
			afterFailure := after
			if at.need > 0 {
				failed, _ := s.after(at, o.rounds, 0)
				afterFailure = t.entering(s, failed)
			}
			for from := 0; from < t.cells; from += block {
				o.improve(o.chance*gain+(o.worth-o.lands), stride, after[from:], afterFailure[from:], bars.values[from:from+block], bars.actions[from:], uint16(i+1))
			}
		default:
			t.improveBy(s, at, m, i, bars)
		}
	}
}

// winsAsWellAs reports whether o, which wins the fight if it works, leaves no use for another
// simple option, however much more that lands.
func (o *Option) winsAsWellAs(other *Option) bool {
	return o.pool == other.pool && o.cost <= other.cost && o.fail <= other.fail && o.rounds <= other.rounds && o.chance >= other.chance
}

// improveBy is [Option.improve] for any option. A cast that lands nothing must also
// beat passing, and one whose chance depends on the cell may win a tie by it.
func (t *table) improveBy(s *strategy, at position, m menu, i int, bars row) {
	o, p := m[i], s.planner
	next, _ := s.after(at, 1, 0)
	passing := t.entering(s, next)
	if o.looks {
		p.chances = slices.Grow(p.chances[:0], t.cells)[:t.cells]
	}
	for part := range t.stretches(s, at, o) {
		values := p.push(part.length)
		t.addWorth(part, part.tree, 1, values)
		for n, bar := range bars.values[part.cell:][:len(values)] {
			value, cell := values[n], part.cell+n
			switch {
			case value < bar-2*margin*math.Abs(bar):
			case value <= bar && !p.winsTie(m, o, part.chance, bars.actions[cell], cell):
			case part.lands <= 0 && !solve.Beats(value, passing[cell]):
			default:
				if bars.values[cell], bars.actions[cell] = above(value), uint16(i+1); o.looks {
					p.chances[cell] = part.chance
				}
			}
		}
		p.pop(values)
	}
}

// winsTie is [evaluator.surer] against the action that a cell has so far.
func (p *Planner) winsTie(m menu, o *Option, chance float64, action uint16, cell int) bool {
	if action == pass || !mayBeSurer(o, m[action-1]) {
		return false
	}
	if earlier := m[action-1]; !earlier.looks {
		return solve.Beats(chance, earlier.chance)
	}
	return solve.Beats(chance, p.chances[cell])
}

// improve is the planner's inner loop, so it is written without bounds checks.
func (o *Option) improve(worth float64, stride int, worked, failed, bars []float64, actions []uint16, action uint16) {
	from, cost, fail, works, fails := o.need()*stride, o.cost*stride, o.fail*stride, o.chance, 1-o.chance
	for ; from < min(fail, len(bars)); from++ { // a failure takes all that is left
		if value := worth + works*worked[from-cost] + fails*failed[from%stride]; value > bars[from] {
			bars[from], actions[from] = above(value), action
		}
	}
	if from >= len(bars) {
		return
	}
	bars = bars[from:]
	worked, failed, actions = worked[from-cost:][:len(bars)], failed[from-fail:][:len(bars)], actions[from:][:len(bars)]
	for i, bar := range bars {
		if value := worth + works*worked[i] + fails*failed[i]; value > bar {
			bars[i], actions[i] = above(value), action
		}
	}
}
