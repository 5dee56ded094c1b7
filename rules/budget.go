package rules

import "errors"

// ErrTooLarge reports that exact odds would take more work than was allowed.
var ErrTooLarge = errors.New("too many cases to work out exactly")

const (
	// Negligible is the chance below which an endless tail is cut.
	Negligible = 1e-18
	// MaxCut is the most chance that the cut tails may add up to in odds that
	// are still called exact.
	MaxCut = 1e-12
)

// A Budget is the work left for exact odds, in units of about one roll. It
// counts work and not time, so that every machine makes the same choices.
type Budget int64

// Spend takes work from the budget, and reports whether it was there.
func (b *Budget) Spend(work int) bool {
	*b -= Budget(work)
	return *b >= 0
}

// A Spender is a Roller that counts the work of a rule.
type Spender interface{ Spend(work int) }

// Spend charges a [Spender] for work that a rule does between its rolls. With any
// other Roller it does nothing.
func Spend(r Roller, work int) {
	if s, ok := r.(Spender); ok {
		s.Spend(work)
	}
}

// A Meter is embedded in a Roller that adds up what [Spend] charges.
type Meter struct{ Work Budget }

// Spend adds to the work.
func (m *Meter) Spend(work int) { m.Work += Budget(work) }
