package result

import (
	"math"
	"slices"
)

// Trust holds the power in a day under other plausible values of a comparison's
// assumptions, rulings and borrowed rules, changed one at a time.
type Trust struct {
	Trials int64 `json:"trials"` // careers for each alternative
	Levels []int `json:"levels"` // those that the curves have
	// Curves is under the rules in force. It leaves out a system that would
	// have taken too long to test.
	Curves       []Curve       `json:"curves"`
	Alternatives []Alternative `json:"alternatives"`
	// LeftOut lists the alternatives that some system could not be played under.
	LeftOut []Setting `json:"left_out,omitempty"`
}

// An Alternative is one such value, with the curves that it changes.
type Alternative struct {
	Setting
	Curves []Curve `json:"curves,omitempty"`
}

// Tested reports whether a system was played under the alternatives. Trust may be nil.
func (t *Trust) Tested(system string) bool {
	return t != nil && slices.ContainsFunc(t.Curves, func(c Curve) bool { return c.System == system })
}

// Mean returns a system's power at a level under an alternative, or in force under
// the zero one. It is NaN where that was not tested.
func (t *Trust) Mean(a Alternative, system string, level int) float64 {
	at := slices.Index(t.Levels, level)
	for _, curves := range [][]Curve{a.Curves, t.Curves} {
		for _, c := range curves {
			if c.System == system && at >= 0 && at < len(c.Means) {
				return c.Means[at]
			}
		}
	}
	return math.NaN()
}

// Only returns the trust with the alternatives of one knob alone.
func (t *Trust) Only(knob string) *Trust {
	only := *t
	only.Alternatives = slices.DeleteFunc(slices.Clone(t.Alternatives), func(a Alternative) bool { return a.Knob != knob })
	return &only
}

// Overturning returns the alternative that does most to end one system's lead over
// another at a level, and reports whether any ends it. Trust may be nil.
func (t *Trust) Overturning(leader, other string, level int) (worst Setting, found bool) {
	if t == nil {
		return worst, false
	}
	least := math.Inf(1)
	for _, a := range t.Alternatives {
		ours, theirs := t.Mean(a, leader, level), t.Mean(a, other, level)
		if share := ours / max(theirs, math.SmallestNonzeroFloat64); ours <= theirs && share < least {
			worst, found, least = a.Setting, true, share
		}
	}
	return worst, found
}
