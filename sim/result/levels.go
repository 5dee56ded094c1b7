package result

import "slices"

// KeyLevels returns the levels that stand for a career of some length: the first,
// the last, and up to three between.
func KeyLevels(last int) []int {
	levels := []int{1}
	for quarter := 1; quarter <= 4; quarter++ {
		levels = append(levels, max(1, last*quarter/4))
	}
	return slices.Compact(levels)
}
