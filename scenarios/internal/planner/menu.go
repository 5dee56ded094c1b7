package planner

import (
	"cmp"
	"iter"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// A menu is the options that a policy might choose. Those of a plain kit are by
// pool, then the cheapest and the quickest first, and those of any other are in
// the kit's order.
type menu []*Option

// menu lists the options of a kit. The result is scratch.
func (p *Planner) menu(k *kit) menu {
	if k.plain {
		return p.menuOf(k.spells, k.starts, true)
	}
	m := p.menuOf(k.spells, k.sizes, false)
	if p.Policy == Biggest {
		m = slices.DeleteFunc(m, func(o *Option) bool { return !o.looks && o.chance == 0 })
		for i, o := range m {
			if o.looks { // and is ranked by its chance at dawn
				m[i] = new(*o)
				m[i].chance = p.chance(o, k.dawn())
			}
		}
	}
	return m
}

// menuOf lists the options of some spells that pools holding so much can pay for.
func (p *Planner) menuOf(spells []*spellOptions, left []int, plain bool) menu {
	m, spare := p.listed[:0], p.spare
	for _, d := range spells {
		if !plain {
			m = append(m, d.all.upTo(left)...)
		} else if options := d.needed.upTo(left); len(m) == 0 || m[len(m)-1].pool < d.pool {
			m = append(m, options...)
		} else {
			m, spare = p.merge(spare[:0], m, options), m
		}
	}
	p.listed, p.spare = m, spare
	return m
}

// tieOrder settles ties between equally good casts: the cheaper, the surer, the quicker,
// the cheaper to fail, that of the first pool, the stronger. An option that makes another
// needless comes before it, so dropping that changes no play.
func tieOrder(a, b *Option) int {
	if a.cost != b.cost {
		return a.cost - b.cost
	}
	return cmp.Or(higherFirst(a.chance, b.chance), a.rounds-b.rounds, a.fail-b.fail, a.pool-b.pool, higherFirst(a.worth, b.worth))
}

// higherFirst compares two numbers so that rounding does not decide.
func higherFirst(a, b float64) int {
	if solve.Beats(a, b) || solve.Beats(b, a) {
		return cmp.Compare(b, a)
	}
	return 0
}

// rank sorts options with the policy's favourite first.
func (p *Planner) rank(m menu) {
	slices.SortStableFunc(m, func(a, b *Option) int {
		if order := p.preference(a, b); order != 0 {
			return order
		}
		return a.rounds - b.rounds
	})
}

func (p *Planner) menuOrder(a, b *Option) int {
	switch {
	case a.pool != b.pool:
		return a.pool - b.pool
	case a.cost != b.cost:
		return a.cost - b.cost
	case a.rounds != b.rounds:
		return a.rounds - b.rounds
	}
	return p.preference(a, b)
}

// preference orders options by what the policy would take if this were the
// day's only cast, the favourite first.
func (p *Planner) preference(a, b *Option) int {
	if p.Policy == Biggest {
		if a.size != b.size {
			return cmp.Compare(b.size, a.size)
		}
		return cmp.Or(cmp.Compare(b.chance, a.chance), a.cost-b.cost)
	}
	if order := higherFirst(a.worth, b.worth); order != 0 {
		return order
	}
	return cmp.Or(a.cost-b.cost, higherFirst(a.chance, b.chance), a.fail-b.fail)
}

// merge appends to out the options of two lists in menu order, less those that
// the policy never needs. It holds each option only against the favourite so
// far of each length, which is quick and misses few.
func (p *Planner) merge(out, a, b menu) menu {
	favourites := p.favourites[:0]
	for len(a)+len(b) > 0 {
		var o *Option
		if len(b) == 0 || len(a) > 0 && p.menuOrder(a[0], b[0]) <= 0 {
			o, a = a[0], a[1:]
		} else {
			o, b = b[0], b[1:]
		}
		if len(favourites) > 0 && favourites[0].pool != o.pool {
			favourites = favourites[:0]
		}
		if p.needless(o, favourites) {
			continue
		}
		out = append(out, o)
		if i := slices.IndexFunc(favourites, func(f *Option) bool { return f.rounds == o.rounds }); i < 0 {
			favourites = append(favourites, o)
		} else if p.preference(o, favourites[i]) < 0 {
			favourites[i] = o
		}
	}
	p.favourites = favourites
	return out
}

// needless reports whether the policy can do without o, given some options of
// its pool that cost no more.
func (p *Planner) needless(o *Option, cheaper []*Option) bool {
	if p.Policy == Biggest {
		return o.chance == 0 || slices.ContainsFunc(cheaper, func(c *Option) bool { return c.rounds <= o.rounds && p.preference(c, o) <= 0 })
	}
	return o.worth <= 0 || slices.ContainsFunc(cheaper, func(c *Option) bool { return c.dominates(o, p.Schedule.foes) })
}

// dominates reports whether o, which costs no more than other when it works,
// can take its place in any plan without loss.
func (o *Option) dominates(other *Option, foes bool) bool {
	switch {
	case o.rounds > other.rounds || solve.Beats(other.worth, o.worth) || o.fail > other.fail:
		return false
	case !solve.Beats(o.worth, other.worth) && tieOrder(other, o) < 0:
		return false
	case foes: // where the mean is not enough
		return o.chance >= other.chance && o.power >= other.power
	case o.chance < other.chance:
		// It fails where the other works, which must not cost more.
		return o.fail <= other.cost
	}
	// It works where the other fails, which must cost no more or be worth it.
	return o.cost <= other.fail || o.power >= other.power && o.worth == o.lands && other.worth == other.lands
}

// byPool yields the options of each pool in turn, those of no pool first.
func (m menu) byPool() iter.Seq2[int, menu] {
	return func(yield func(int, menu) bool) {
		for len(m) > 0 {
			n := 1
			for n < len(m) && m[n].pool == m[0].pool {
				n++
			}
			if !yield(m[0].pool, m[:n]) {
				return
			}
			m = m[n:]
		}
	}
}

// mostSpent returns the most of a pool that its options could use in a day of
// so many moments.
func (m menu) mostSpent(moments int) int {
	most := 0
	for _, o := range m {
		most = max(most, o.need(), min(o.fail, maxPoints))
	}
	return most * moments
}

// certain reports whether the cost of every option is known beforehand.
func (m menu) certain() bool {
	return !slices.ContainsFunc(m, func(o *Option) bool { return !o.certain() })
}

// ordersRolls reports whether a day's casts are settled at dawn, so that any order of
// them is as good, though the order decides which dice each meets.
func (m menu) ordersRolls() bool {
	return m.certain() && slices.ContainsFunc(m, func(o *Option) bool { return o.chance < 1 || o.rolled })
}

// twins returns, for each pool, the last one before it that plays alike and
// passes the test, or [rules.NoPool]. A plain kit's menu shows that; any other
// kit must say so.
func (k *kit) twins(m menu, alike func(a, b int) bool) []int {
	twins := slices.Repeat([]int{rules.NoPool}, len(k.Pools))
	if !k.plain {
		for pool := 1; pool < len(twins); pool++ {
			if k.Pools[pool].Twin && alike(pool-1, pool) {
				twins[pool] = pool - 1
			}
		}
		return twins
	}
	same := func(a, b *Option) bool {
		return a.cost == b.cost && a.fail == b.fail && a.rounds == b.rounds && a.worth == b.worth && a.chance == b.chance
	}
	for pool, options := range m.byPool() {
		for earlier, others := range m.byPool() {
			if earlier == pool {
				break
			}
			if earlier != rules.NoPool && alike(earlier, pool) && slices.EqualFunc(options, others, same) {
				twins[pool] = earlier
			}
		}
	}
	return twins
}
