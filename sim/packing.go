package sim

import (
	"math"
	"math/bits"

	"github.com/spellcurve/spellcurve/rules"
)

// A packing fits a partly played trial into one word, so that passing through a
// layer is one addition. Each field is as wide as the most that all the layers
// together can add to it, so none can overflow into the next.
type packing struct {
	fields    []field // the columns that ever change
	counters  []field // those of them that are counters, by counter
	zero      uint64  // the word of an empty tally
	lastShift uint    // where the index into tables.lasts begins
}

// A field holds (value - low) / unit.
type field struct {
	column    int
	unit, low rules.Value
	shift     uint
	mask      uint64
}

// newPacking lays out the fields, and reports whether they fit in 63 bits
// beside the index of one of lasts nodes.
func newPacking(g *graph, drafts []draft, lasts int) (packing, bool) {
	var p packing
	for column := range g.columns() {
		f := field{column: column, shift: p.lastShift}
		var high rules.Value
		for _, d := range drafts {
			var least, most rules.Value
			for _, table := range d {
				for i := range table {
					if value := table[i].values[column]; value != 0 {
						least, most, f.unit = min(least, value), max(most, value), gcd(f.unit, max(value, -value))
					}
				}
			}
			if f.low, high = f.low+least, high+most; math.Max(-f.low.Float(), high.Float()) > rules.MaxMetric {
				return p, false
			}
		}
		if f.unit == 0 {
			continue
		}
		if counter := column - g.metrics; counter >= 0 {
			f.unit = 1
		}
		width := uint(bits.Len64(uint64((high - f.low) / f.unit)))
		f.mask = 1<<width - 1
		p.zero += uint64(-f.low/f.unit) << f.shift
		p.fields, p.lastShift = append(p.fields, f), p.lastShift+width
		if column >= g.metrics {
			f.column -= g.metrics
			p.counters = append(p.counters, f)
		}
	}
	return p, int(p.lastShift)+bits.Len(uint(lasts)) <= 63
}

func gcd(a, b rules.Value) rules.Value {
	for a != 0 {
		a, b = b%a, a
	}
	return b
}

// pack returns what values add to a word. A negative value borrows from the
// fields above it, which the offsets in zero make good.
func (p *packing) pack(values []rules.Value) (adds uint64) {
	for _, f := range p.fields {
		adds += uint64(values[f.column]/f.unit) << f.shift
	}
	return adds
}

// unpack writes a word's fields into an empty tally's values.
func (p *packing) unpack(word uint64, values []rules.Value) {
	for _, f := range p.fields {
		values[f.column] = f.low + rules.Value(word>>f.shift&f.mask)*f.unit
	}
}

// trim lowers each counter to what is enough, so that fewer words differ.
func (p *packing) trim(word uint64, enough []rules.Value) uint64 {
	trimmed := word
	for i := range p.counters {
		f := &p.counters[i]
		spare := int64(word>>(f.shift&63)&f.mask) - int64(enough[f.column])
		trimmed -= uint64(spare&^(spare>>63)) << (f.shift & 63)
	}
	return trimmed
}
