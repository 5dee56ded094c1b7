package dice

import "slices"

// pool is one term of the notation: like dice, thrown together.
type pool struct {
	name       string
	count      int
	sides      int
	faces      []int // ascending; nil means 1 to sides
	reroll     condition
	rerollOnce bool
	explode    bool
	keep       int // how many dice count, at most count
	keepLowest bool
	success    condition // when set, dice are counted instead of added
}

// condition picks out faces. The zero value picks none.
type condition struct {
	comparison string
	target     int
}

func (c condition) set() bool { return c.comparison != "" }

func (c condition) holds(face int) bool {
	switch c.comparison {
	case "<":
		return face < c.target
	case "<=":
		return face <= c.target
	case "=":
		return face == c.target
	case ">=":
		return face >= c.target
	case ">":
		return face > c.target
	}
	return false
}

func (p *pool) String() string { return p.name }

// face returns the number on a side, counted from 1.
func (p *pool) face(side int) int {
	if p.faces == nil {
		return side
	}
	return p.faces[side-1]
}

// score returns what a face adds to the result.
func (p *pool) score(face int) int {
	switch {
	case !p.success.set():
		return face
	case p.success.holds(face):
		return 1
	}
	return 0
}

func (p *pool) bounds() (low, high int, known bool) {
	if p.success.set() {
		return 0, p.keep, !p.explode
	}
	return p.keep * p.face(1), p.keep * p.face(p.sides), !p.explode
}

// Roll throws the pool.
func (p *pool) Roll(src Source) int {
	if p.keep < p.count {
		return p.rollAndKeep(src)
	}
	total := 0
	for range p.count {
		total += p.rollChain(src)
	}
	return total
}

func (p *pool) rollAndKeep(src Source) int {
	var few [24]int
	rolled := few[:0]
	for range p.count {
		if p.explode {
			rolled = append(rolled, p.rollChain(src))
		} else {
			rolled = append(rolled, p.rollFace(src))
		}
	}
	slices.Sort(rolled)
	if !p.keepLowest {
		rolled = rolled[p.count-p.keep:]
	}
	total := 0
	for _, face := range rolled[:p.keep] {
		total += p.score(face)
	}
	return total
}

// rollChain scores one die, with all that it explodes into.
func (p *pool) rollChain(src Source) int {
	for total := 0; ; {
		face := p.rollFace(src)
		total += p.score(face)
		if !p.explode || face != p.face(p.sides) {
			return total
		}
	}
}

// rollFace rolls one die, and rerolls it as the pool says.
func (p *pool) rollFace(src Source) int {
	face := p.face(src.Die(p.sides))
	for p.reroll.set() && p.reroll.holds(face) {
		face = p.face(src.Die(p.sides))
		if p.rerollOnce {
			break
		}
	}
	return face
}
