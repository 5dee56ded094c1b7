package dice

import (
	"math"
	"slices"
)

// Odds is an exact distribution. Endless tails are cut below 1e-15, and values
// too unlikely for a float64 are left out.
type Odds struct {
	Values  []int     // ascending
	Chances []float64 // of each value, all above 0

	// Each tail is summed from its own end, so that a small one stays accurate.
	below, above []float64 // the chance of Values[:i], and of Values[i:]
}

// NewOdds returns the distribution of distinct, ascending values with the
// given chances. It keeps both slices.
func NewOdds(values []int, chances []float64) Odds {
	n := len(values)
	below, above := make([]float64, n+1), make([]float64, n+1)
	for i := range n {
		below[i+1] = min(1, below[i]+chances[i])
		above[n-1-i] = min(1, above[n-i]+chances[n-1-i])
	}
	below[n], above[0] = 1, 1
	return Odds{values, chances, below, above}
}

// AtMost returns the chance of n or less.
func (o Odds) AtMost(n int) float64 {
	if n == math.MaxInt {
		return 1
	}
	i, _ := slices.BinarySearch(o.Values, n+1)
	return o.below[i]
}

// AtLeast returns the chance of n or more.
func (o Odds) AtLeast(n int) float64 {
	i, _ := slices.BinarySearch(o.Values, n)
	return o.above[i]
}
