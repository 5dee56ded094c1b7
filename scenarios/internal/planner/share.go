package planner

import (
	"math"
	"math/bits"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// A bundle is a set of casts with certain costs: two smaller bundles, or one
// and a cast.
type bundle struct {
	merit
	workload int32
	used     int32 // points within a pool, or room among pools
	rest     int32 // a bundle, where the first is empty
	last     int32 // a bundle if positive, and otherwise minus an index of the menu
}

// merit is what some casts are worth. Rank settles ties. Between loadouts it is higher
// for more spells of the highest level, then of the next, and so on. Within one it is
// higher for more of the first option in the order of ties, then of the next.
type merit struct{ worth, rank float64 }

func (m merit) plus(n merit) merit { return merit{m.worth + n.worth, m.rank + n.rank} }

func (m merit) beats(n merit) bool {
	return m.worth > n.worth*(1+margin) || m.rank > n.rank && m.worth >= n.worth*(1-margin)
}

// pairWork is the steps that joining two bundles counts as.
const pairWork = 4

// sharing is the scratch of [Planner.share].
type sharing struct {
	*timetable
	bundles []bundle
	// grid holds the best candidate for each workload and amount used.
	grid   []bundle
	width  int
	top    int // the last workload that has a candidate
	picks  menu
	merits []merit // of one pool's options
	order  menu    // that settles ties
	ranks  []float64
}

// share plans a menu whose costs are all certain, for pools that hold some amounts. No roll
// can change what is best then, so the plan is a list of casts: the best bundles of each pool
// are found, and the day's time is shared among them. So is the room, if limited.
func (p *Planner) share(k *kit, m menu, amounts []int, limited bool) steps {
	s := &p.sharing
	s.timetable, s.bundles = p.timetable(m), append(s.bundles[:0], bundle{})
	room, tight := 0, limited && p.couldFill(m, &k.Kit)
	if tight {
		room = k.Room
	} else {
		m = p.contenders(m)
	}
	s.rankTies(m, amounts, p.Schedule.Len())
	from, to, offset := 0, 0, 0 // the bundles of the pools so far, and where their options end
	for pool, options := range m.byPool() {
		points, price := 0, rules.Pool{}
		if pool != rules.NoPool {
			points = min(amounts[pool], options.mostSpent(p.Schedule.Len()))
			if tight {
				price = k.Pools[pool]
			}
		}
		own := len(s.bundles)
		s.merits = s.merits[:0]
		for _, o := range options {
			rank := s.ranks[slices.Index(s.order, o)]
			if limited {
				const highest = 50 // level that is told apart, so that no rank overflows
				rank = math.Pow(float64(p.Schedule.Len()+1), float64(min(o.Cast.Level, highest)))
			}
			s.merits = append(s.merits, merit{o.worth, rank})
		}
		p.bundlePool(options, offset, points)
		from, to = p.combine(from, to, own, room, &price)
		offset += len(options)
	}
	best := 0
	for i := from; i < to; i++ {
		if s.bundles[i].beats(s.bundles[best].merit) {
			best = i
		}
	}
	s.picks = s.picks[:0]
	s.collect(m, int32(best))
	return p.arrange(int(s.bundles[best].workload))
}

// rankTies gives each option a rank above that of all the casts that the later ones
// could make together. A sum of ranks tells apart the first 20 to 50 options.
func (s *sharing) rankTies(m menu, amounts []int, moments int) {
	s.order, s.ranks = append(s.order[:0], m...), s.ranks[:0]
	slices.SortStableFunc(s.order, tieOrder)
	rank := 1.0
	for _, o := range s.order {
		casts := moments
		if o.pool != rules.NoPool {
			casts = min(casts, amounts[o.pool]/o.cost)
		}
		rank = math.Ldexp(rank, -bits.Len(uint(casts)))
		s.ranks = append(s.ranks, rank)
	}
}

// couldFill reports whether a day has time for enough casts to run out of room.
func (p *Planner) couldFill(m menu, kit *rules.Kit) bool {
	return slices.ContainsFunc(m, func(o *Option) bool {
		return o.pool != rules.NoPool && roomFor(&kit.Pools[o.pool], o.cost)*p.Schedule.Len() > kit.Room
	})
}

// contenders drops each option that is beaten by a one-round cast of as many
// pools as the day has moments: a plan that had it would leave one of them idle.
func (p *Planner) contenders(m menu) menu {
	tops := p.values[:0]
	for _, options := range m.byPool() {
		var quick, peak float64
		for _, o := range options {
			o.raise(&quick, &peak, o.worth)
		}
		tops = append(tops, quick)
	}
	p.values = tops
	moments := max(p.Schedule.Len(), 1)
	if len(tops) < moments {
		return m
	}
	slices.Sort(tops)
	return slices.DeleteFunc(m, func(o *Option) bool { return o.worth < below(tops[len(tops)-moments]) })
}

// clearGrid starts a search among bundles that use up to so much.
func (p *Planner) clearGrid(most int) {
	s := &p.sharing
	p.spend(0, min(most, mostCells)*largeState)
	s.width, s.top = most+1, 0
	cells := len(s.workloads) * s.width
	p.spend(cells, cells*largeState)
	s.grid = slices.Grow(s.grid[:0], cells)[:cells]
	clear(s.grid[:s.width])
}

// offer enters a candidate in the grid.
func (s *sharing) offer(b bundle) {
	if w := int(b.workload); w > s.top {
		clear(s.grid[(s.top+1)*s.width : (w+1)*s.width])
		s.top = w
	}
	if cell := &s.grid[int(b.workload)*s.width+int(b.used)]; b.beats(cell.merit) {
		*cell = b
	}
}

// keepBest keeps the candidates of a workload that beat all that use less, or
// have one cast fewer. It leaves in each cell the worth that there is to beat.
func (s *sharing) keepBest(workload int) {
	row, fewer := s.grid[workload*s.width:][:s.width], s.grid[s.workloads[workload].before*s.width:][:s.width]
	var bar merit
	for used := range row {
		if fewer[used].beats(bar) {
			bar = fewer[used].merit
		}
		if b := &row[used]; b.beats(bar) {
			s.bundles, bar = append(s.bundles, *b), b.merit
		}
		row[used].merit = bar
	}
}

// bundlePool appends the bundles that one pool can pay for. Its options begin
// at offset in the menu.
func (p *Planner) bundlePool(options menu, offset, points int) {
	s := &p.sharing
	p.clearGrid(points)
	singles := make([]int, 0, 16)
	for _, o := range options {
		singles = append(singles, s.single(o.rounds))
	}
	extend := func(rest int) {
		p.spend(len(options)*pairWork, len(s.bundles))
		b := s.bundles[rest]
		for i, o := range options {
			used := int(b.used) + o.cost
			if used > points {
				break
			}
			if workload, fits := s.sum(int(b.workload), singles[i]); fits && singles[i] != 0 {
				s.offer(bundle{b.plus(s.merits[i]), int32(workload), int32(used), int32(rest), int32(-offset - i)})
			}
		}
	}
	extend(0)
	for workload := 1; workload <= s.top; workload++ {
		next := len(s.bundles)
		for s.keepBest(workload); next < len(s.bundles); next++ {
			extend(next)
		}
	}
}

// combine joins each of the bundles in [from, to), or none, with each of one
// pool's, which run from own to the end, or none. It returns the new range.
func (p *Planner) combine(from, to, own, room int, price *rules.Pool) (newFrom, newTo int) {
	s := &p.sharing
	usedSoFar, mostOwn := int32(0), int32(0)
	for _, b := range s.bundles[from:to] {
		usedSoFar = max(usedSoFar, b.used)
	}
	for _, b := range s.bundles[own:] {
		mostOwn = max(mostOwn, b.used)
	}
	p.clearGrid(min(room, int(usedSoFar)+roomFor(price, int(mostOwn))))
	p.spend((to-from+1)*(len(s.bundles)-own)*pairWork, len(s.bundles))
	for _, b := range s.bundles[from:to] {
		s.offer(b)
	}
	for last := own; last < len(s.bundles); last++ {
		l := s.bundles[last]
		if price.Each == 0 && last+1 < len(s.bundles) && s.bundles[last+1].workload == l.workload {
			continue // the next is worth more, and takes the same room
		}
		taken := roomFor(price, int(l.used))
		s.offer(bundle{l.merit, l.workload, int32(taken), 0, int32(last)})
		for rest := from; rest < to; rest++ {
			b := &s.bundles[rest]
			if used := int(b.used) + taken; used <= room {
				if workload, fits := s.sum(int(b.workload), int(l.workload)); fits {
					s.offer(bundle{b.plus(l.merit), int32(workload), int32(used), int32(rest), int32(last)})
				}
			}
		}
	}
	newFrom = len(s.bundles)
	for workload := 1; workload <= s.top; workload++ {
		s.keepBest(workload)
	}
	return newFrom, len(s.bundles)
}

// collect adds a bundle's casts to the picks.
func (s *sharing) collect(m menu, i int32) {
	for ; i != 0; i = s.bundles[i].rest {
		if last := s.bundles[i].last; last > 0 {
			s.collect(m, last)
		} else {
			s.picks = append(s.picks, m[-last])
		}
	}
}

// arrange puts the picks into the places of their workload, in the order of ties.
func (p *Planner) arrange(workload int) steps {
	s := &p.sharing
	slices.SortStableFunc(s.picks, tieOrder)
	casts := make(steps, p.Schedule.Len())
	for n := len(s.picks) - 1; n >= 0; n-- {
		w, i := &s.workloads[workload], n
		for s.picks[i].rounds != w.rounds {
			i--
		}
		s.picks[i], s.picks[n] = s.picks[n], s.picks[i]
		casts[w.start], workload = s.picks[n], w.before
	}
	p.Bytes += len(casts) * 8
	return casts
}
