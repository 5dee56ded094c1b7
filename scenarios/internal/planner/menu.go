package planner

import (
	"cmp"
	"iter"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// A menu is the options that a policy might choose, by pool, then the cheapest
// and the quickest first. Every method keeps the first of equally good options.
type menu []*Option

// menu lists the options of a kit whose pools have these sizes, and adds its
// loose casts to the plan's summary. The result is scratch.
func (p *Planner) menu(plan *Plan, kit *rules.Kit, sizes []int) menu {
	p.weighed = slices.Grow(p.weighed[:0], len(kit.Casts))
	loose := p.spare[:0]
	for i := range kit.Casts {
		c := &kit.Casts[i]
		if check(c, len(sizes)); payable(c, sizes) {
			p.weighed = p.weighed[:len(p.weighed)+1]
			o := &p.weighed[len(p.weighed)-1]
			p.weigh(o, c)
			p.note(plan, o)
			loose = append(loose, o)
		}
	}
	slices.SortStableFunc(loose, p.menuOrder)
	m, spare := p.merge(p.listed[:0], loose, nil), loose
	for _, d := range p.spells {
		m, spare = p.merge(spare[:0], m, d.upTo(sizes)), m
	}
	p.listed, p.spare = m, spare
	return m
}

// note adds a cast of the kit to the plan's summary.
func (p *Planner) note(plan *Plan, o *Option) {
	o.raise(&plan.Burst, &plan.Peak)
	if !slices.Contains(p.offered, int32(o.Label)) {
		p.offered = append(p.offered, int32(o.Label))
	}
	if o.pool != rules.NoPool {
		if pool := &plan.Pools[o.pool]; pool.Least == 0 || o.need() < pool.Least {
			pool.Least = o.need()
		}
	}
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
		return cmp.Or(cmp.Compare(b.Cast.Size, a.Cast.Size), cmp.Compare(b.chance, a.chance), a.cost-b.cost)
	}
	if a.worth != b.worth {
		return cmp.Compare(b.worth, a.worth)
	}
	return cmp.Or(a.cost-b.cost, cmp.Compare(b.chance, a.chance), a.fail-b.fail)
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
		return slices.ContainsFunc(cheaper, func(c *Option) bool { return c.rounds <= o.rounds && p.preference(c, o) <= 0 })
	}
	return o.worth == 0 || slices.ContainsFunc(cheaper, func(c *Option) bool { return c.dominates(o) })
}

// dominates reports whether o, which costs no more than other when it works,
// can take its place in any plan without loss.
func (o *Option) dominates(other *Option) bool {
	switch {
	case o.rounds > other.rounds || o.worth < other.worth || o.fail > other.fail:
		return false
	case o.chance < other.chance:
		// It fails where the other works, which must not cost more.
		return o.fail <= other.cost
	}
	// It works where the other fails, which must cost no more or be worth it.
	return o.cost <= other.fail || o.Power >= other.Power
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

// within drops the options that pools of these sizes cannot pay for.
func (m menu) within(sizes []int) menu {
	return slices.DeleteFunc(m, func(o *Option) bool { return !o.affordable(sizes) })
}

// appetite returns the most of a pool that its options could use in a day of
// so many moments.
func (m menu) appetite(moments int) int {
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

// twins returns, for each of so many pools, the last pool before it whose
// options play alike and which passes the test, or [rules.NoPool].
func (m menu) twins(pools int, alike func(a, b int) bool) []int {
	same := func(a, b *Option) bool {
		return a.cost == b.cost && a.fail == b.fail && a.rounds == b.rounds && a.worth == b.worth && a.chance == b.chance
	}
	twins := slices.Repeat([]int{rules.NoPool}, pools)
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
