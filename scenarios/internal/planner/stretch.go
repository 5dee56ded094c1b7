package planner

import (
	"iter"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// A stretch is neighbouring cells of a table. They differ only in the table's inner
// pool, and a rule has one tree in all of them.
type stretch struct {
	cell, length int
	left         []int // in the first cell

	*strategy
	at     position
	rounds int
	*explored
	known map[*tree][]float64 // the worths of the trees that several branches share
}

// lines yields the stretches in which the inner pool goes from empty to full.
func (t *table) lines() iter.Seq[*stretch] {
	return func(yield func(*stretch) bool) {
		part, length := &stretch{left: make([]int, max(len(t.sizes), 1))}, t.innerSize()+1
		for first := 0; first < t.cells; first += length {
			for pool, size := range t.sizes {
				part.left[pool] = first / int(t.strides[pool]) % (size + 1)
			}
			if part.cell, part.length = first, length; !yield(part) {
				return
			}
		}
	}
}

func (t *table) innerSize() int {
	if len(t.sizes) == 0 {
		return 0
	}
	return t.sizes[t.inner]
}

// stretches yields all the cells in which an option is allowed.
func (t *table) stretches(s *strategy, at position, o *Option) iter.Seq[*stretch] {
	return func(yield func(*stretch) bool) {
		p, v := s.planner, view{sizes: t.sizes, rounds: s.roundsLeft(at), read: make([]bool, max(len(t.sizes), 1))}
		var simple *explored
		if o.odds == nil {
			simple = &explored{tree: p.simpleTree(o), chance: o.chance, lands: o.lands}
		}
		treeAt := func(amount int) *explored {
			if v.left[t.inner] = amount; simple != nil {
				return simple
			}
			return p.tree(o, &v)
		}
		for part := range t.lines() {
			first, end, from := part.cell, part.length, 0
			if v.left = part.left; o.pool == t.inner {
				from = o.need()
			} else if !o.affordable(v.left) {
				continue
			}
			for to := end; from < end; from, to = to, end {
				v.read[t.inner] = false
				odds := treeAt(from)
				if v.read[t.inner] {
					for to = from + 1; to < end && treeAt(to) == odds; {
						to++
					}
				}
				v.left[t.inner] = from
				*part = stretch{cell: first + from, length: to - from, left: v.left, strategy: s, at: at, rounds: o.rounds, explored: odds}
				if odds.Shares {
					part.known = map[*tree][]float64{}
				}
				if !forbids(odds.tree) && !yield(part) {
					return
				}
			}
		}
	}
}

// simpleTree returns the tree of an option that has no odds of its own.
func (p *Planner) simpleTree(o *Option) *tree {
	paying := func(cost int) *[]rules.Change { return p.intern([]rules.Change{{Pool: o.pool, Amount: -cost}}) }
	return &tree{Ends: []solve.End[outcome]{
		{Result: outcome{price: -o.worth, changes: paying(o.cost)}, Chance: o.chance}, {Result: outcome{price: -o.worth, changes: paying(o.fail)}, Chance: 1 - o.chance},
	}}
}

// addWorth adds, for each cell of a stretch, so much of what a rule is worth from a
// point on.
func (t *table) addWorth(part *stretch, from *tree, share float64, sums []float64) {
	if from.Choice == nil && !from.Shares {
		t.addRolls(part, from, share, sums)
		return
	}
	worth := part.known[from]
	if worth == nil {
		if from.Shares {
			worth = make([]float64, len(sums))
			part.known[from] = worth
		} else {
			worth = part.planner.push(len(sums))
			defer part.planner.pop(worth)
		}
		if from.Choice == nil {
			t.addRolls(part, from, 1, worth)
		} else {
			t.choose(part, from, worth)
		}
	}
	for i, value := range worth[:len(sums)] {
		sums[i] += share * value
	}
}

// choose fills a row of zeros with the worth of a choice's best option.
func (t *table) choose(part *stretch, choice *tree, best []float64) {
	t.addWorth(part, choice.Branches[0].Tree, 1, best)
	for _, b := range choice.Branches[1:] {
		option := part.planner.push(len(best))
		t.addWorth(part, b.Tree, 1, option)
		for i, value := range option[:len(best)] {
			if value > best[i] {
				best[i] = value
			}
		}
		part.planner.pop(option)
	}
}

func (t *table) addRolls(part *stretch, from *tree, share float64, sums []float64) {
	for i := range from.Ends {
		e, chance := &from.Ends[i].Result, share*from.Ends[i].Chance
		next, gain := part.after(part.at, part.rounds, e.power)
		if e.out {
			next = position{moment: part.Len()}
		}
		t.addAfter(part, *e.changes, t.entering(part.strategy, next), chance, gain-e.price, sums)
	}
	for _, b := range from.Branches {
		t.addWorth(part, b.Tree, share*b.Chance, sums)
	}
}

// addAfter adds, for each cell of a stretch, so much of a gain and of the value of
// the cell that some changes make of it.
func (t *table) addAfter(part *stretch, changes []rules.Change, values []float64, share, gain float64, sums []float64) {
	// Any changes move the inner pool by one amount, between two bounds.
	amount, size := part.left[t.inner], t.innerSize()
	line, low, high := part.cell-amount, 0, size
	for i, c := range changes {
		switch {
		case c.Pool == t.inner:
			amount, low, high = amount+c.Amount, c.Apply(low, size), c.Apply(high, size)
		case !slices.ContainsFunc(changes[:i], func(earlier rules.Change) bool { return earlier.Pool == c.Pool }):
			left := part.left[c.Pool]
			for _, later := range changes[i:] {
				if later.Pool == c.Pool {
					left = later.Apply(left, t.sizes[c.Pool])
				}
			}
			line += (left - part.left[c.Pool]) * int(t.strides[c.Pool])
		}
	}
	values = values[line:][:size+1]
	from, to := min(max(low-amount, 0), len(sums)), min(max(high-amount, 0), len(sums))
	for i := range sums[:from] {
		sums[i] += share * (gain + values[low])
	}
	for i := to; i < len(sums); i++ {
		sums[i] += share * (gain + values[high])
	}
	if from < to {
		sums = sums[from:to]
		for i, value := range values[amount+from:][:len(sums)] {
			sums[i] += share * (gain + value)
		}
	}
}

// push returns a row of zeros, which is scratch until it is popped.
func (p *Planner) push(length int) []float64 {
	p.stack = append(p.stack, make([]float64, length)...)
	return p.stack[len(p.stack)-length:]
}

func (p *Planner) pop(row []float64) { p.stack = p.stack[:len(p.stack)-len(row)] }
