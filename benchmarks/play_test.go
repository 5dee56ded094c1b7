package main

import "testing"

func TestAGapIsMarkedPastItsTarget(t *testing.T) {
	for want, c := range map[string]struct {
		kind       gameKind
		best, good float64
	}{
		"1.50 ± 0.00%":               {aMean, 200, 197},
		"2.50 ± 0.00% (miss)":        {aCost, 200, 205},
		"1.50 ± 0.00 points (miss)":  {aChance, 0.5, 0.485},
		"1.50 ± 0.00 points":         {aContest, 0.5, 0.485},
		"-2.50 ± 0.00 points (miss)": {aContest, 0.5, 0.525},
	} {
		if got := (game{kind: c.kind}).gap(reading{mean: c.best}, reading{mean: c.good}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
