package learn

import (
	"math"

	"github.com/spellcurve/spellcurve/rules"
)

// A feature is one input to the network: a row of weights, and how much of it to add.
type feature struct {
	row    int32
	amount float32
}

// An encoder turns notes into features. A flag is one. A number is given both as it is, in
// standard deviations from its mean, and by the two marks on a scale that it lies between,
// which lets a threshold be learned.
type encoder struct {
	slots   []slot   // open addressing
	spreads []spread // by row
	// growing adds a row for each new name, and measuring keeps the spreads up to date.
	growing, measuring bool
}

type slot struct {
	name rules.Name
	row  int32 // plus 1
}

// A spread is how the values of a number have been spread.
type spread struct {
	mean, inverse float32 // of the standard deviation
	count         float32
	variance      float32
}

// mostRows bounds a network's memory. Later names are ignored.
const mostRows = 1 << 13

func newEncoder() *encoder {
	return &encoder{slots: make([]slot, 256), growing: true, measuring: true}
}

func (e *encoder) slot(name rules.Name) *slot {
	for at := int(name >> 40); ; at++ {
		if s := &e.slots[at&(len(e.slots)-1)]; s.name == name || s.row == 0 {
			return s
		}
	}
}

// row returns the row of a name, or -1.
func (e *encoder) row(name rules.Name) int32 {
	s := e.slot(name)
	if s.row > 0 || !e.growing || len(e.spreads) == mostRows {
		return s.row - 1
	}
	e.spreads = append(e.spreads, spread{})
	if *s = (slot{name, int32(len(e.spreads))}); 4*len(e.spreads) > len(e.slots) {
		old := e.slots
		e.slots = make([]slot, 2*len(old))
		for _, s := range old {
			if s.row > 0 {
				*e.slot(s.name) = s
			}
		}
	}
	return int32(len(e.spreads) - 1)
}

// encode appends the features of some notes to a list.
func (e *encoder) encode(list []feature, notes []rules.Note) []feature {
	for _, n := range notes {
		if n.Flag {
			list = e.with(list, n.Name, 1)
			continue
		}
		row := e.row(n.Name.With(0))
		if row < 0 || !(n.Number > -1e15 && n.Number < 1e15) {
			continue
		}
		s := &e.spreads[row]
		if e.measuring {
			s.add(n.Number)
		}
		if s.variance == 0 { // it has never varied
			continue
		}
		const farthest = 6
		if amount := (n.Number - s.mean) * s.inverse; amount != 0 {
			list = append(list, feature{row, plainShare * max(-farthest, min(amount, farthest))})
		}
		mark, beyond := markOf(n.Number)
		list = e.with(list, n.Name.With(mark), markShare*(1-beyond))
		if beyond > 0 {
			list = e.with(list, n.Name.With(mark+2), markShare*beyond)
		}
	}
	return list
}

func (e *encoder) with(list []feature, name rules.Name, amount float32) []feature {
	if row := e.row(name); row >= 0 {
		return append(list, feature{row, amount})
	}
	return list
}

// markOf returns the mark at or below the size of x, and how far x is towards the next. The
// marks are 0 to 8, 10, 12, 14, 16, 20, 24 and so on. Their numbers go up in twos from 2, and are
// odd below zero.
func markOf(x float32) (mark uint64, beyond float32) {
	if mark = 2; x < 0 {
		mark, x = 3, -x
	}
	if x < 4 {
		whole := uint64(x)
		return mark + 2*whole, x - float32(whole)
	}
	const fraction = 21 // bits of a float32 after its first two
	bits := bitsOf(x) - bitsOf(4)
	return mark + 2*uint64(4+bits>>fraction), float32(bits&(1<<fraction-1)) / (1 << fraction)
}

func bitsOf(x float32) uint32 { return math.Float32bits(x) }

// add takes in a value. Old ones fade, since better play meets other situations.
func (s *spread) add(x float32) {
	const memory = 20_000
	s.count = min(s.count+1, memory)
	step := x - s.mean
	s.mean += step / s.count
	s.variance += (step*(x-s.mean) - s.variance) / s.count
	// One that hardly varies would otherwise be magnified without limit.
	s.inverse = 1 / sqrt(s.variance+0.01*s.mean*s.mean+0.1)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
