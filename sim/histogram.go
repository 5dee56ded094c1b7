package sim

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// MaxBins is the most distinct values that a histogram keeps exactly.
const MaxBins = 8192

// shareWidth is the width of the bins of a [rules.Metric.Share], one of the grids
// that [Histogram.coarsen] goes through.
const shareWidth = rules.One / 1600

// A Histogram tallies one metric. Histograms merge to the same result in any
// order and any grouping. Past [MaxBins] values the bins widen, while the count,
// the sums and the extremes stay exact. The zero value is empty.
type Histogram struct {
	Trials  int64       `json:"trials"`
	Sum     *big.Int    `json:"sum"`
	Squares *big.Int    `json:"squares"`
	Min     rules.Value `json:"min"`
	Max     rules.Value `json:"max"`
	// Width is 0 while the bins are exact values. Afterwards they are the lower
	// edges of a grid this wide.
	Width rules.Value `json:"width,omitempty"`
	Bins  []Bin       `json:"bins"` // ascending
}

// A Bin is a value and the number of trials that had it.
type Bin struct {
	Value  rules.Value `json:"v"`
	Trials int64       `json:"n"`
}

// newHistogram takes over bins of distinct values, in any order.
func newHistogram(bins []Bin) Histogram {
	if len(bins) == 0 {
		return Histogram{}
	}
	slices.SortFunc(bins, byValue)
	h := Histogram{Sum: new(big.Int), Squares: new(big.Int), Min: bins[0].Value, Max: bins[len(bins)-1].Value, Bins: bins}
	var value, trials, sum, square big.Int
	for _, bin := range bins {
		h.Trials += bin.Trials
		sum.Mul(value.SetInt64(int64(bin.Value)), trials.SetInt64(bin.Trials))
		h.Sum.Add(h.Sum, &sum)
		h.Squares.Add(h.Squares, square.Mul(&sum, &value))
	}
	h.coarsen()
	return h
}

func byValue(a, b Bin) int { return cmp.Compare(a.Value, b.Value) }

// Merge adds other's trials to h, and takes over its memory.
func (h *Histogram) Merge(other Histogram) {
	if other.Trials == 0 {
		return
	}
	if h.Trials == 0 {
		*h = other
		return
	}
	h.Trials += other.Trials
	h.Sum.Add(h.Sum, other.Sum)
	h.Squares.Add(h.Squares, other.Squares)
	h.Min, h.Max, h.Width = min(h.Min, other.Min), max(h.Max, other.Max), max(h.Width, other.Width)
	h.Bins = interleave(h.Bins, other.Bins)
	h.coarsen()
}

// interleave returns the bins of two ascending lists in one.
func interleave(a, b []Bin) []Bin {
	all := make([]Bin, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if a[0].Value > b[0].Value {
			a, b = b, a
		}
		all, a = append(all, a[0]), a[1:]
	}
	return append(append(all, a...), b...)
}

// coarsen merges the sorted bins onto the finest grid, no finer than the present
// one, that has room for them. Each grid divides the next, which is what makes
// the order of merging immaterial.
func (h *Histogram) coarsen() {
	const sixtyFourth = rules.One / 64 // = 5^6 millionths
	for {
		merged := h.Bins[:0]
		for _, bin := range h.Bins {
			if h.Width > 0 {
				bin.Value -= (bin.Value%h.Width + h.Width) % h.Width
			}
			if last := len(merged) - 1; last >= 0 && merged[last].Value == bin.Value {
				merged[last].Trials += bin.Trials
			} else {
				merged = append(merged, bin)
			}
		}
		switch h.Bins = merged; {
		case len(merged) <= MaxBins:
			return
		case h.Width < sixtyFourth:
			h.Width = 5 * max(1, h.Width)
		default:
			h.Width *= 2
		}
	}
}
