package dice

import "slices"

// pool is one term of the notation: like dice, thrown together. Its modifiers
// apply in the order of its fields.
type pool struct {
	name       string
	count      int
	sides      int
	faces      []int // ascending; nil means 1 to sides
	reroll     condition
	rerollOnce bool
	explode    condition
	compound   bool // an explosion adds to its die, instead of being one more die
	selection
	success condition // when set, dice are counted instead of added

	coarse bool // see [Term.Coarsen]
}

// selection says which dice count, by their rank. The zero value keeps all.
type selection struct {
	keeps, keepLowest bool
	keep              int
	dropLow, dropHigh int
}

func (s selection) selects() bool { return s.keeps || s.dropLow > 0 || s.dropHigh > 0 }

// window returns the ranks that count among n dice, from the lowest at 0.
func (s selection) window(n int) (from, to int) {
	switch {
	case !s.keeps:
		from = min(s.dropLow, n)
		return from, max(from, n-s.dropHigh)
	case s.keepLowest:
		return 0, min(s.keep, n)
	}
	return max(0, n-s.keep), n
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

// score returns what a die adds to the result.
func (p *pool) score(face int) int {
	switch {
	case !p.success.set():
		return face
	case p.success.holds(face):
		return 1
	}
	return 0
}

// grows reports whether explosions add dice to the pool.
func (p *pool) grows() bool { return p.explode.set() && !p.compound }

// endless reports whether explosions may carry the result past any bound.
func (p *pool) endless() bool {
	return p.explode.set() && (p.compound && !p.success.set() || !p.compound && !p.keeps)
}

func (p *pool) bounds() (low, high int, known bool) {
	from, to := p.window(p.count)
	fewest, most := to-from, to-from
	if p.grows() {
		most = p.keep
	}
	low, high = p.face(1), p.face(p.sides)
	if p.success.set() {
		low, high = 0, 1
	}
	return min(fewest*low, most*low), max(fewest*high, most*high), !p.endless()
}

// alikeRolls returns the results of the rolls in which every die ends on the same face.
func (p *pool) alikeRolls() (results []int) {
	from, to := p.window(p.count)
	for side := 1; side <= p.sides; side++ {
		face := p.face(side)
		stays := (p.rerollOnce || !p.reroll.holds(face)) && !p.explode.holds(face)
		// Where explosions add no dice that count, a die may also be kept as it explodes.
		if stays || p.grows() && p.keeps && !p.reroll.holds(face) && p.staysOutOfWindow(face) {
			results = append(results, (to-from)*p.score(face))
		}
	}
	return results
}

// staysOutOfWindow reports whether the dice that follow an exploding face can all be dropped.
func (p *pool) staysOutOfWindow(face int) bool {
	if p.keepLowest {
		return face == p.face(1) && p.keep <= p.count
	}
	return face == p.face(p.sides) && p.keep <= p.count
}

// Roll throws the pool.
func (p *pool) Roll(src Source) int {
	if p.selects() {
		return p.rollAndSelect(src)
	}
	total := 0
	for left := p.count; left > 0; {
		value, another := p.rollDie(src)
		if total += p.score(value); !another {
			left--
		}
	}
	return total
}

func (p *pool) rollAndSelect(src Source) int {
	var few [24]int
	rolled := few[:0]
	for left := p.count; left > 0; {
		value, another := p.rollDie(src)
		if rolled = append(rolled, value); !another {
			left--
		}
	}
	slices.Sort(rolled)
	from, to := p.window(len(rolled))
	total := 0
	for _, value := range rolled[from:to] {
		total += p.score(value)
	}
	return total
}

// rollDie returns the value of one die, and whether it adds another to the pool.
func (p *pool) rollDie(src Source) (value int, another bool) {
	for {
		face := p.rollFace(src)
		value += face
		if explodes := p.explode.set() && p.explode.holds(face); !explodes || !p.compound {
			return value, explodes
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
