// Package dice describes whole-number random quantities: how they are written,
// how they are rolled, and their exact odds. It has no generator of its own.
package dice

import (
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// Source is where all randomness comes from.
type Source interface {
	// Die rolls one fair die, and returns 1 to sides.
	Die(sides int) int
}

// Dice is a whole-number random quantity. It is immutable and safe to share
// between goroutines, unless it was derived from something that is not.
type Dice struct {
	sides    int // of one plain die, or 0
	value    int // of a fixed number
	quantity Quantity
	odds     atomic.Pointer[solution]
}

type solution struct {
	odds Odds
	err  error
}

// Quantity is anything that can be both rolled and solved, such as a formula
// with dice in it.
type Quantity interface {
	Roll(src Source) int
	Odds() (Odds, error)
	String() string
}

// D returns one plain die, numbered 1 to sides.
func D(sides int) *Dice {
	if sides < 1 {
		fault.Raisef("a die needs at least 1 side, not %d", sides)
	}
	return &Dice{sides: sides}
}

// Fixed returns a quantity that is always n.
func Fixed(n int) *Dice { return &Dice{value: n} }

// Successes returns how many of count dice roll atMost or less.
func Successes(count, sides, atMost int) *Dice {
	if count <= 0 {
		return Fixed(0)
	}
	return Derive(&pool{
		count: count, sides: D(sides).sides,
		success: condition{"<=", atMost},
		name:    fmt.Sprintf("%dd%scs<=%d", count, writtenSides(sides), atMost),
	})
}

// Derive returns q as Dice, which ask it for its odds only once.
func Derive(q Quantity) *Dice { return &Dice{quantity: q} }

// Roll really rolls every die, and returns the result.
func (d *Dice) Roll(src Source) int {
	switch {
	case d.sides > 0:
		return src.Die(d.sides)
	case d.quantity != nil:
		return d.quantity.Roll(src)
	}
	return d.value
}

// Sides returns the number of sides of one plain die, and 0 for anything else.
func (d *Dice) Sides() int { return d.sides }

// Fixed returns the value of a quantity that rolls nothing.
func (d *Dice) Fixed() (int, bool) { return d.value, d.sides == 0 && d.quantity == nil }

// Bounds returns limits that no roll passes, without solving anything. It
// reports false for derived dice, and for those that explode without end.
func (d *Dice) Bounds() (low, high int, known bool) {
	if p, ok := d.quantity.(*pool); ok {
		return p.bounds()
	}
	if d.sides > 0 {
		return 1, d.sides, true
	}
	return d.value, d.value, d.quantity == nil
}

// Ends returns the lowest and the highest roll, even where those are too unlikely for
// [Dice.Odds] to list. At an end that explosions carry on for ever it is the last listed.
func (d *Dice) Ends() (low, high int, err error) {
	odds, err := d.Odds()
	if err != nil {
		return 0, 0, err
	}
	rolls := []int{odds.Values[0], odds.Values[len(odds.Values)-1]}
	if p, ok := d.quantity.(*pool); ok {
		rolls = append(rolls, p.alikeRolls()...)
	}
	return slices.Min(rolls), slices.Max(rolls), nil
}

// String returns the dice as a designer would write them.
func (d *Dice) String() string {
	switch {
	case d.sides > 0:
		return "d" + writtenSides(d.sides)
	case d.quantity != nil:
		return d.quantity.String()
	}
	return strconv.Itoa(d.value)
}

// Odds returns the exact distribution, which callers must not change. Its
// error wraps ErrTooLarge.
func (d *Dice) Odds() (Odds, error) {
	known := d.odds.Load()
	if known == nil {
		known = new(solution)
		switch {
		case d.sides > 0:
			known.odds, known.err = (&pool{count: 1, sides: d.sides, name: d.String()}).Odds()
		case d.quantity != nil:
			known.odds, known.err = d.quantity.Odds()
		default:
			known.odds = NewOdds([]int{d.value}, []float64{1})
		}
		d.odds.Store(known)
	}
	return known.odds, known.err
}

// Count returns how many dice are thrown at first, where that is known, and 1
// for derived dice.
func (d *Dice) Count() int {
	if p, ok := d.quantity.(*pool); ok {
		return p.count
	}
	return 1
}
