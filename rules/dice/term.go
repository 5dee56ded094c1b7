package dice

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The largest dice that can be written.
const (
	maxCount = 10_000
	maxSides = 1_000_000 // also bounds a listed face, either side of 0
)

// Term is one term of dice notation, such as 4d6kh3. Some of its numbers may
// be blanks, written in brackets as in d(reach), for the caller to work out.
type Term struct {
	// Blanks are the byte ranges of those expressions in the scanned text.
	Blanks [][2]int

	pool                                pool
	count, sides, keep, reroll, success number
	keeps, drops                        bool
	counted                             bool     // the count is a blank before the term
	around                              []string // the text before, between and after the blanks
}

// number is a number in a term: written out, or the value of a blank.
type number struct {
	written int
	blank   int // counted from 1; 0 when written
}

func (n number) in(values []int) int {
	if n.blank > 0 {
		return values[n.blank-1]
	}
	return n.written
}

// Fill returns the dice that the term stands for, given a value for each of
// its blanks. A count worked out by the caller comes before the others.
func (t *Term) Fill(values []int) (*Dice, error) {
	p := t.pool
	p.count, p.sides = t.count.in(values), t.sides.in(values)
	p.reroll.target, p.success.target = t.reroll.in(values), t.success.in(values)
	p.name, p.keep = t.name(values), p.count
	if t.keeps {
		n := t.keep.in(values)
		if n < 0 || n > p.count && t.keep.blank == 0 && t.count.blank == 0 {
			return nil, fmt.Errorf("%s cannot keep or drop %d of %d dice", p.name, n, p.count)
		}
		if p.keep = min(n, p.count); t.drops {
			p.keep = p.count - p.keep
		}
	}
	if err := p.check(); err != nil {
		return nil, fmt.Errorf("%s %w", p.name, err)
	}
	switch {
	case p.keep == 0:
		return Fixed(0), nil
	case p.count == 1 && p.faces == nil && !p.explode && !p.reroll.set() && !p.success.set():
		return D(p.sides), nil
	}
	return Derive(&p), nil
}

func (t *Term) name(values []int) string {
	var name strings.Builder
	for i, text := range t.around {
		if name.WriteString(text); i < len(values) {
			name.WriteString(strconv.Itoa(values[i]))
		}
	}
	return name.String()
}

// check returns the end of a sentence on what is wrong with the pool.
func (p *pool) check() error {
	switch {
	case p.count < 0:
		return errors.New("has a negative number of dice")
	case p.count > maxCount:
		return errors.New("has too many dice: the limit is 10,000 in a term")
	case p.sides < 1:
		return errors.New("needs at least 1 side")
	case p.sides > maxSides:
		return errors.New("has too many sides: the limit is 1,000,000")
	case slices.ContainsFunc(p.faces, func(face int) bool { return face > maxSides || face < -maxSides }):
		return errors.New("has too large a face: the limit is 1,000,000")
	case !p.rerollOnce && p.rerolledSides() == p.sides:
		return errors.New("rerolls every face, so it would never stop")
	case p.explode && !p.canStop():
		return errors.New("explodes on every roll, so it would never stop")
	case p.explode && p.success.set() && p.keep < p.count:
		return errors.New("explodes, keeps and counts successes, which games combine in different ways; use two of the three")
	}
	return nil
}

// canStop reports whether a die can show anything but its highest face.
func (p *pool) canStop() bool {
	for side := 1; p.face(side) < p.face(p.sides); side++ {
		if p.rerollOnce || !p.reroll.holds(p.face(side)) {
			return true
		}
	}
	return false
}
