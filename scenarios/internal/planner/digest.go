package planner

import (
	"cmp"
	"slices"
	"sort"

	"github.com/spellcurve/spellcurve/rules"
)

// A digest is what the planner remembers of a [rules.Spell]. Its casts are
// weighed only as pools grow to pay for them, so that the power formula is not
// asked about sizes far out of reach.
type digest struct {
	code    uint64
	waiting []*rules.Cast // not yet weighed, the cheapest first
	options menu
	surest  float64  // the chance of its cheapest cast
	firsts  menu     // the cheapest option of each label, the cheapest first
	records []record // the cheapest first
}

// A record holds the burst and the peak of a spell's options, up to one.
type record struct {
	option      *Option
	burst, peak float64
}

// readSpells finds the digests of a kit's spells, and adds them to the plan's summary.
func (p *Planner) readSpells(plan *Plan, kit *rules.Kit, sizes []int) {
	p.spells = p.spells[:0]
	for _, spell := range kit.Spells {
		d := p.digest(spell, sizes)
		p.spells = append(p.spells, d)
		for _, o := range d.firsts {
			if o.affordable(sizes) {
				p.note(plan, o)
			}
		}
		if n := sort.Search(len(d.records), func(i int) bool { return !d.records[i].option.affordable(sizes) }); n > 0 {
			plan.Burst, plan.Peak = max(plan.Burst, d.records[n-1].burst), max(plan.Peak, d.records[n-1].peak)
		}
	}
}

// digest returns the digest of a spell, weighed for pools of these sizes.
func (p *Planner) digest(spell *rules.Spell, sizes []int) *digest {
	d := p.digests[spell]
	if d == nil {
		d = &digest{code: code(len(p.digests)), waiting: make([]*rules.Cast, len(spell.Casts))}
		for i := range spell.Casts {
			d.waiting[i] = &spell.Casts[i]
			check(d.waiting[i], len(sizes))
		}
		slices.SortStableFunc(d.waiting, func(a, b *rules.Cast) int { return cmp.Compare(a.Cost, b.Cost) })
		if len(d.waiting) > 0 {
			d.surest = d.waiting[0].Chance
		}
		p.digests[spell] = d
	}
	paid := slices.IndexFunc(d.waiting, func(c *rules.Cast) bool { return c.Pool != rules.NoPool && c.Cost > draftSize(sizes[c.Pool]) })
	if paid < 0 {
		paid = len(d.waiting)
	}
	if paid > 0 {
		p.extend(d, paid)
	}
	return d
}

// extend weighs the next n casts of a digest.
func (p *Planner) extend(d *digest, n int) {
	weighed, batch := make([]Option, n), make(menu, n)
	var best record
	if len(d.records) > 0 {
		best = d.records[len(d.records)-1]
	}
	for i := range weighed {
		o, before := &weighed[i], best
		p.weigh(o, d.waiting[i])
		o.kept, batch[i] = o, o
		if !slices.ContainsFunc(d.firsts, func(first *Option) bool { return first.Label == o.Label }) {
			d.firsts = append(d.firsts, o)
		}
		if o.raise(&best.burst, &best.peak); best != before {
			best.option = o
			d.records = append(d.records, best)
		}
	}
	slices.SortStableFunc(batch, p.menuOrder)
	d.options, d.waiting = p.merge(make(menu, 0, len(d.options)+n), d.options, batch), d.waiting[n:]
}

// upTo returns the options that pools of these sizes can pay for.
func (d *digest) upTo(sizes []int) menu {
	return d.options[:sort.Search(len(d.options), func(i int) bool { return !d.options[i].affordable(sizes) })]
}
