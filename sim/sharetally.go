package sim

import (
	"math/big"
	"math/bits"

	"github.com/spellcurve/spellcurve/rules"
)

// A shareTally counts the values of a [rules.Metric.Share], or their differences,
// straight into the bins that its histogram will have. The zero value is empty.
type shareTally struct {
	// above counts the bins from 0 up, and below those from -1 down.
	above, below []int64
	trials, sum  int64
	squares      [2]uint64 // the high word first
	least, most  rules.Value
}

// add counts n trials with a value from -1 to 1.
func (t *shareTally) add(value rules.Value, n int64) {
	if t.trials == 0 {
		t.least, t.most = value, value
	}
	t.trials, t.sum = t.trials+n, t.sum+n*int64(value)
	t.least, t.most = min(t.least, value), max(t.most, value)
	high, low := bits.Mul64(uint64(value*value), uint64(n))
	low, carry := bits.Add64(t.squares[1], low, 0)
	t.squares = [2]uint64{t.squares[0] + high + carry, low}

	counts := &t.above
	if value < 0 {
		counts, value = &t.below, -value-1
	}
	bin := int(value / shareWidth)
	if bin >= len(*counts) {
		*counts = append(*counts, make([]int64, bin+1-len(*counts))...)
	}
	(*counts)[bin] += n
}

func (t *shareTally) histogram() Histogram {
	if t.trials == 0 {
		return Histogram{}
	}
	squares := new(big.Int).SetUint64(t.squares[0])
	squares.Add(squares.Lsh(squares, 64), new(big.Int).SetUint64(t.squares[1]))
	h := Histogram{Trials: t.trials, Sum: big.NewInt(t.sum), Squares: squares, Min: t.least, Max: t.most, Width: shareWidth}
	for bin := -len(t.below); bin < len(t.above); bin++ {
		var n int64
		if bin < 0 {
			n = t.below[-bin-1]
		} else {
			n = t.above[bin]
		}
		if n > 0 {
			h.Bins = append(h.Bins, Bin{rules.Value(bin) * shareWidth, n})
		}
	}
	return h
}
