package planner

import (
	"slices"
	"sort"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// summarise fills in what a plan says about single casts, by a caster who
// prepared for each.
func (p *Planner) summarise(plan *Plan, k *kit) {
	p.offered, p.values = p.offered[:0], p.values[:0]
	sure := func(o *Option, chance float64) {
		for len(p.values) <= o.Cast.Level {
			p.values = append(p.values, 0)
		}
		p.values[o.Cast.Level] = max(p.values[o.Cast.Level], chance)
	}
	for _, d := range k.spells {
		for _, o := range d.firsts.upTo(k.sizes) {
			p.offer(plan, o)
		}
		for _, o := range d.surest.upTo(k.starts) {
			sure(o, o.chance)
		}
		if n := sort.Search(len(d.records), func(i int) bool { return !d.records[i].option.affordable(k.starts) }); n > 0 {
			plan.Burst, plan.Peak = max(plan.Burst, d.records[n-1].burst), max(plan.Peak, d.records[n-1].peak)
		}
		for _, o := range d.looking.upTo(k.sizes) {
			chance, lands := p.bestAtDawn(k, o)
			o.raise(&plan.Burst, &plan.Peak, lands)
			if chance > 0 || p.worksWhenFull(o, k.dawn()) {
				sure(o, chance)
				p.offer(plan, o)
			}
		}
	}
	plan.Offered, plan.Chances = slices.Clone(p.offered), slices.Clone(p.values)
}

// findBarred lists the pools for which a plan that has been summed up has no use.
func (p *Planner) findBarred(plan *Plan, k *kit) {
	for i, pool := range k.Pools {
		if plan.Pools[i].Least == 0 && p.isBarred(k, i) {
			plan.Barred = append(plan.Barred, pool.Label)
		}
	}
}

// isBarred takes a pool with no cast that works at dawn, and reports whether none does
// later either. Of those that look at the day, it tries each round of a fight, with the
// other pools full and with them empty.
func (p *Planner) isBarred(k *kit, pool int) bool {
	if k.sizes[pool] == 0 {
		return false
	}
	alone := make([]int, len(k.sizes))
	alone[pool] = k.sizes[pool]
	for _, d := range k.spells {
		for _, o := range d.looking.upTo(k.sizes) {
			for rounds := 1; o.pool == pool && rounds <= max(1, p.Schedule.longest); rounds++ {
				if p.works(o, k.sizes, k.sizes, rounds) || p.works(o, alone, k.sizes, rounds) {
					return false
				}
			}
		}
	}
	return slices.ContainsFunc(k.spells, func(d *spellOptions) bool { return d.pool == pool })
}

// bestAtDawn returns the chance and the expected power of a cast that looks at the
// day, for a caster who prepared for it.
func (p *Planner) bestAtDawn(k *kit, o *Option) (chance, lands float64) {
	if k.Limited && p.Adviser == nil {
		return p.bestOfLoadouts(k, o)
	}
	return p.castAt(o, k.dawn())
}

func (p *Planner) castAt(o *Option, v *view) (chance, lands float64) {
	if !o.affordable(v.left) {
		return 0, 0
	}
	t := p.tree(o, v)
	return t.chance, t.lands
}

// offer notes a cast that can work.
func (p *Planner) offer(plan *Plan, o *Option) {
	plan.TopLevel = max(plan.TopLevel, o.Cast.Level)
	if !slices.Contains(p.offered, int32(o.Label)) {
		p.offered = append(p.offered, int32(o.Label))
	}
	if o.pool != rules.NoPool {
		if pool := &plan.Pools[o.pool]; pool.Least == 0 || o.need() < pool.Least {
			pool.Least = o.need()
		}
	}
}

// worksWhenFull reports whether a cast could work with its own pool full, or
// with all of them.
func (p *Planner) worksWhenFull(o *Option, dawn *view) bool {
	own := slices.Clone(dawn.left)
	if o.pool != rules.NoPool {
		own[o.pool] = dawn.sizes[o.pool]
	}
	return p.works(o, own, dawn.sizes, 1) || p.works(o, dawn.sizes, dawn.sizes, 1)
}

// works reports whether a cast could work in some state. The day may never get there,
// so a fault only means no.
func (p *Planner) works(o *Option, left, sizes []int, rounds int) (works bool) {
	_ = fault.Catch(func() { works = p.chance(o, &view{left: left, sizes: sizes, rounds: rounds}) > 0 })
	return works
}

// chance returns the chance that a cast works, if its choices are made for that.
func (p *Planner) chance(o *Option, v *view) float64 {
	switch {
	case !o.affordable(v.left):
		return 0
	case o.looks:
		return p.tree(o, v).chance
	}
	return o.chance
}

// A firstCast is what [Planner.Chance] needs of a spell, kept in one place.
type firstCast struct {
	pool, need int
	chance     float64
}

// A spellAtDawn is a spell whose first cast looks at the day, with the code of the pools.
type spellAtDawn struct {
	spell *rules.Spell
	dawn  uint64
}

// Chance returns the chance that a spell's first cast works at a plan's dawn.
func (p *Planner) Chance(plan *Plan, spell *rules.Spell) float64 {
	if first, ok := p.firstCasts[spell]; ok && first.pool < len(plan.Pools) && plan.Pools[first.pool].Start >= first.need {
		return first.chance
	}
	key := spellAtDawn{spell: spell}
	for _, pool := range plan.Pools {
		key.dawn = code(int(code(int(key.dawn)+pool.Start)) + pool.Size)
	}
	if chance, known := p.dawnChances[key]; known {
		return chance
	}
	dawn := view{rounds: 1}
	for _, pool := range plan.Pools {
		dawn.left, dawn.sizes = append(dawn.left, pool.Start), append(dawn.sizes, pool.Size)
	}
	d := p.optionsOf(spell, dawn.sizes)
	if len(d.all) == 0 {
		return 0
	}
	o := d.all[0]
	chance := p.chance(o, &dawn)
	if o.looks {
		p.dawnChances[key] = chance
		p.Bytes += 40
	} else if o.pool != rules.NoPool {
		p.firstCasts[spell] = firstCast{o.pool, o.need(), o.chance}
	}
	return chance
}
