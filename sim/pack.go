package sim

import (
	"encoding/binary"
	"math/big"

	"github.com/spellcurve/spellcurve/rules"
)

// Pack moves the contents of t's histograms to the end of b, where they take a tenth
// of the room and the time of JSON. The form is for passing between copies of one
// program, and not for keeping.
func (t *Tallies) Pack(b []byte) []byte {
	for _, list := range []*[]Histogram{&t.Metrics, &t.Diffs} {
		b = binary.AppendVarint(b, int64(len(*list)))
		for _, h := range *list {
			b = h.pack(b)
		}
		*list = nil
	}
	return b
}

// Unpack gives t the histograms that [Tallies.Pack] wrote, and returns the rest of b.
func (t *Tallies) Unpack(b []byte) []byte {
	r := packed(b)
	for _, list := range []*[]Histogram{&t.Metrics, &t.Diffs} {
		if n := r.number(); n > 0 {
			*list = make([]Histogram, n)
		}
		for i := range *list {
			(*list)[i] = r.histogram()
		}
	}
	return r
}

func (h Histogram) pack(b []byte) []byte {
	b = binary.AppendVarint(b, h.Trials)
	if h.Trials == 0 {
		return b
	}
	for _, sum := range []*big.Int{h.Sum, h.Squares} {
		digits := sum.Bytes()
		b = binary.AppendVarint(b, int64(sum.Sign()*len(digits)))
		b = append(b, digits...)
	}
	for _, n := range []int64{int64(h.Min), int64(h.Max), int64(h.Width), int64(len(h.Bins))} {
		b = binary.AppendVarint(b, n)
	}
	var last rules.Value
	for _, bin := range h.Bins {
		b = binary.AppendVarint(b, int64(bin.Value-last))
		b = binary.AppendVarint(b, bin.Trials)
		last = bin.Value
	}
	return b
}

// packed holds the bytes that are yet to be read.
type packed []byte

func (p *packed) number() int64 {
	n, size := binary.Varint(*p)
	*p = (*p)[size:]
	return n
}

func (p *packed) sum() *big.Int {
	signed := p.number()
	size := max(signed, -signed)
	sum := new(big.Int).SetBytes((*p)[:size])
	*p = (*p)[size:]
	if signed < 0 {
		sum.Neg(sum)
	}
	return sum
}

func (p *packed) histogram() Histogram {
	h := Histogram{Trials: p.number()}
	if h.Trials == 0 {
		return h
	}
	h.Sum, h.Squares = p.sum(), p.sum()
	h.Min, h.Max, h.Width = rules.Value(p.number()), rules.Value(p.number()), rules.Value(p.number())
	h.Bins = make([]Bin, p.number())
	var last rules.Value
	for i := range h.Bins {
		last += rules.Value(p.number())
		h.Bins[i] = Bin{last, p.number()}
	}
	return h
}
