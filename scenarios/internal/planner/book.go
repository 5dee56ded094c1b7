package planner

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/spellcurve/spellcurve/rules"
)

// A book is a kit that has only spells, and one pool. Careers bring books by the
// ten thousand, but they differ mostly in spells that best play never casts. So
// a book is planned from a draft, the table for some of its spells, which grows
// until no other spell improves on it anywhere. Few drafts serve all the books.

const (
	// maxDraftCells bounds a draft's table. Larger books are planned one by one.
	maxDraftCells = 1 << 15
	// Past maxHeld bytes among them, planners that hold more than leastHeld
	// forget their drafts.
	maxHeld, leastHeld = 16 << 20, 1 << 20
)

// A draft is the solved table for some spells.
type draft struct {
	options  menu
	table    table
	values   []float64
	improved map[*digest]bool // whether another spell would improve on it
	charged  bool             // some plan's Bytes include its options and table
}

// drafts holds a planner's drafts, by a hash of their size and spells.
type drafts struct {
	byCode map[uint64]*draft
	bytes  int64
}

// draftSize rounds a pool up, so that pools of about one size share drafts.
func draftSize(points int) int { return (points + 7) &^ 7 }

func (p *Planner) isBook(kit *rules.Kit, sizes []int) bool {
	return p.Policy == Best && len(kit.Casts) == 0 && len(sizes) == 1 && (p.Schedule.Len()+1)*draftSize(sizes[0]) <= maxDraftCells
}

// solveBook plans the spells last read. The result does not depend on which
// drafts are remembered.
func (p *Planner) solveBook(plan *Plan, points int) {
	surest := 0.0
	for _, spell := range p.spells {
		surest = max(surest, spell.surest)
	}
	size := draftSize(points)
	var d *draft
	wanted := func(spell *digest) bool {
		if d == nil {
			return spell.surest == surest // a first guess
		}
		return p.improves(spell, d)
	}
	chosen, others := p.chosen[:0], p.spells
	for {
		waiting := others[:0]
		for _, spell := range others {
			if wanted(spell) {
				chosen = append(chosen, spell)
			} else {
				waiting = append(waiting, spell)
			}
		}
		if d != nil && len(waiting) == len(others) {
			break
		}
		d, others = p.draft(chosen, size), waiting
	}
	p.chosen, plan.options, plan.table = chosen, d.options, d.table
	if !d.charged {
		d.charged = true
		plan.Bytes += d.table.bytes() + len(d.options)*int(unsafe.Sizeof(d.options[0]))
	}
}

// draft returns the draft for some spells, and a pool of a size.
func (p *Planner) draft(spells []*digest, size int) *draft {
	key := code(-1 - size)
	for _, spell := range spells {
		// Their order decides among equal casts, so it is part of the key.
		key = bits.RotateLeft64(key, 29) * spell.code
	}
	if d := p.drafts.byCode[key]; d != nil {
		return d
	}
	m, spare := p.listed[:0], p.spare
	for _, spell := range spells {
		m, spare = p.merge(spare[:0], m, spell.upTo([]int{size})), m
	}
	p.listed, p.spare, p.work = m, spare, 0
	d := &draft{options: slices.Clone(m), improved: map[*digest]bool{}}
	d.table, d.values = p.tabulate(m, 0, size, nil)

	bytes := int64(8*(len(d.values)+len(m)) + d.table.bytes() + 1024)
	if p.drafts.byCode == nil || p.Held.Load() > maxHeld && p.drafts.bytes > leastHeld {
		p.Held.Add(-p.drafts.bytes)
		p.drafts = drafts{byCode: map[uint64]*draft{}}
	}
	p.Held.Add(bytes)
	p.drafts.byCode[key], p.drafts.bytes = d, p.drafts.bytes+bytes
	return d
}

// improves reports whether some cast of a spell beats a draft's choice in any cell.
func (p *Planner) improves(spell *digest, d *draft) bool {
	if improves, known := d.improved[spell]; known {
		return improves
	}
	width := int(d.table.width)
	options, improves := spell.upTo([]int{width - 1}), false
	bars, chosen := slices.Grow(p.values[:0], width)[:width], slices.Grow(p.choices[:0], width)[:width]
	clear(chosen)
	for t := 0; t < p.Schedule.Len() && !improves; t++ {
		for points, value := range d.values[t*width:][:width] {
			bars[points] = value * (1 + margin)
		}
		p.improveRow(options, t, d.values, bars, chosen)
		improves = slices.Max(chosen) != pass
	}
	p.values, p.choices, d.improved[spell] = bars, chosen, improves
	return improves
}
