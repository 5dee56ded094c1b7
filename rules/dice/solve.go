package dice

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// ErrTooLarge marks dice that can be rolled, but not solved within the limits.
var ErrTooLarge = errors.New("too large to solve exactly")

const (
	maxSpan    = 2_000_000     // between a pool's lowest and highest totals
	maxWork    = 1_000_000_000 // multiplications for one pool: under a second
	endlessCut = 1e-15
	negligible = 1e-300 // just above where float64 loses precision, and speed
)

// spread holds the chances of consecutive totals.
type spread struct {
	low     int
	chances []float64
}

func certain(total int) spread { return spread{total, []float64{1}} }

// trimmed drops the negligible totals at both ends.
func (s spread) trimmed() spread {
	for len(s.chances) > 0 && s.chances[0] < negligible {
		s.low, s.chances = s.low+1, s.chances[1:]
	}
	for len(s.chances) > 0 && s.chances[len(s.chances)-1] < negligible {
		s.chances = s.chances[:len(s.chances)-1]
	}
	return s
}

// cut drops the highest totals, up to endlessCut in all.
func (s spread) cut() spread {
	for tail := 0.0; ; s.chances = s.chances[:len(s.chances)-1] {
		if tail += s.chances[len(s.chances)-1]; tail >= endlessCut {
			return s
		}
	}
}

func (s spread) odds() Odds {
	values, chances := make([]int, 0, len(s.chances)), make([]float64, 0, len(s.chances))
	for i, chance := range s.chances {
		if chance >= negligible {
			values, chances = append(values, s.low+i), append(chances, chance)
		}
	}
	return NewOdds(values, chances)
}

// solver does arithmetic on spreads, and raises ErrTooLarge past the limits.
type solver struct{ work int64 }

func (v *solver) spend(times, each int) {
	if v.work += int64(times) * int64(each); v.work > maxWork {
		fault.Raisef("%w: the limit is a billion multiplications; use fewer or smaller dice", ErrTooLarge)
	}
}

func (v *solver) blank(low, high int) spread {
	if high-low >= maxSpan {
		fault.Raisef("%w: the limit is 2 million totals from lowest to highest; use fewer or smaller dice", ErrTooLarge)
	}
	v.spend(1, high-low+1)
	return spread{low, make([]float64, high-low+1)}
}

// mix adds the chances of from, times weight, to into, at totals shift higher.
func (v *solver) mix(into *spread, from spread, shift int, weight float64) {
	if len(from.chances) == 0 || weight < negligible {
		return
	}
	low, high := from.low+shift, from.low+shift+len(from.chances)-1
	if len(into.chances) == 0 {
		*into = v.blank(low, high)
	} else if top := into.low + len(into.chances) - 1; low < into.low || high > top {
		wider := v.blank(min(low, into.low), max(high, top))
		copy(wider.chances[into.low-wider.low:], into.chances)
		*into = wider
	}
	v.spend(1, len(from.chances))
	target := into.chances[low-into.low:][:len(from.chances)]
	for i, chance := range from.chances {
		target[i] += chance * weight
	}
}

// add returns the spread of the sum of two independent totals.
func (v *solver) add(a, b spread) spread {
	sum := v.blank(a.low+b.low, a.low+b.low+len(a.chances)+len(b.chances)-2)
	for i, chance := range a.chances {
		v.mix(&sum, b, a.low+i, chance)
	}
	return sum.trimmed()
}

// repeat returns the spread of the sum of count dice, by doubling.
func (v *solver) repeat(die spread, count int) spread {
	if count == 0 {
		return certain(0)
	}
	half := v.repeat(die, count/2)
	if count%2 == 0 {
		return v.add(half, half)
	}
	return v.add(die, v.add(half, half))
}

// plainSum returns the spread of the sum of count plain dice. Each die averages
// a sliding window. Only the rising half is worked out and then mirrored, as
// the falling half would lose its small chances to rounding.
func (v *solver) plainSum(count, sides int) spread {
	sum := certain(0)
	for range count {
		next := v.blank(sum.low+1, sum.low+len(sum.chances)-1+sides)
		window, last := 0.0, len(next.chances)-1
		for i := 0; i <= last/2; i++ {
			if i < len(sum.chances) {
				window += sum.chances[i]
			}
			if i >= sides {
				window -= sum.chances[i-sides]
			}
			next.chances[i] = window / float64(sides)
			next.chances[last-i] = next.chances[i]
		}
		sum = next.trimmed()
	}
	return sum
}

// Odds solves the pool without listing its rolls.
func (p *pool) Odds() (Odds, error) {
	var total spread
	if err := fault.Catch(func() { total = new(solver).pool(p) }); err != nil {
		return Odds{}, fmt.Errorf("%s is %w", p.name, err)
	}
	if p.explode {
		total = total.cut()
	}
	return total.odds(), nil
}

func (v *solver) pool(p *pool) spread {
	switch {
	case p.keep < p.count && p.explode:
		return v.keep(p, v.chain(p))
	case p.keep < p.count:
		return v.keep(p, v.face(p))
	case p.faces == nil && !p.explode && !p.reroll.set() && !p.success.set():
		return v.plainSum(p.count, p.sides)
	}
	return v.repeat(v.chain(p), p.count)
}

// face returns the spread of one die after its rerolls.
func (v *solver) face(p *pool) spread {
	rerolled, sides := float64(p.rerolledSides()), float64(p.sides)
	stays, comesBack := 1/(sides-rerolled), 0.0
	if p.rerollOnce {
		comesBack = rerolled / sides / sides
		stays = 1/sides + comesBack
	}
	die := v.blank(p.face(1), p.face(p.sides))
	for side := 1; side <= p.sides; side++ {
		if face := p.face(side); p.reroll.holds(face) {
			die.chances[face-die.low] += comesBack
		} else {
			die.chances[face-die.low] += stays
		}
	}
	return die
}

func (p *pool) rerolledSides() int {
	n := 0
	for side := 1; p.reroll.set() && side <= p.sides; side++ {
		if p.reroll.holds(p.face(side)) {
			n++
		}
	}
	return n
}

// chain returns the spread of one die's score, with all that it explodes into.
func (v *solver) chain(p *pool) spread {
	die, again := v.face(p), 0.0
	if top := len(die.chances) - 1; p.explode {
		again, die.chances = die.chances[top], die.chances[:top]
	}
	last := die
	if p.success.set() {
		last = v.blank(0, 1)
		for i, chance := range die.chances {
			last.chances[p.score(die.low+i)] += chance
		}
	}
	var chain spread
	for sum, reached := 0, 1.0; reached*float64(p.count) >= endlessCut/10; reached *= again {
		v.mix(&chain, last, sum, reached)
		sum += p.score(p.face(p.sides))
	}
	return chain.trimmed()
}

// keep returns the spread of the kept dice. It goes through the faces from the
// best down, and asks at each how many of the dice still unplaced show it.
func (v *solver) keep(p *pool, die spread) spread {
	faces := die.odds()
	placed := make([]spread, p.keep+1) // by the number of dice kept so far
	placed[0] = certain(0)
	for rank := range faces.Values {
		i := len(faces.Values) - 1 - rank
		left := faces.below[i+1]
		if p.keepLowest {
			i, left = rank, faces.above[rank]
		}
		score := p.score(faces.Values[i])
		for kept := p.keep - 1; kept >= 0; kept-- {
			from := placed[kept].trimmed()
			if placed[kept] = (spread{}); len(from.chances) == 0 {
				continue
			}
			for n, chance := range v.binomial(p.count-kept, min(1, faces.Chances[i]/left), p.keep-kept) {
				v.mix(&placed[kept+n], from, n*score, chance)
			}
		}
	}
	return placed[p.keep].trimmed()
}

// binomial returns the chances of 0 to most hits in n tries, the last entry
// standing for most or more. It works outward from the likeliest number, so
// nothing overflows.
func (v *solver) binomial(n int, hit float64, most int) []float64 {
	v.spend(n, 10)
	chances := make([]float64, n+1)
	mode := min(n, int(float64(n+1)*hit))
	chances[mode] = 1
	for k := mode; k < n && chances[k] >= negligible; k++ {
		chances[k+1] = chances[k] * float64(n-k) / float64(k+1) * hit / (1 - hit)
	}
	for k := mode; k > 0 && chances[k] >= negligible; k-- {
		chances[k-1] = chances[k] * float64(k) / float64(n-k+1) * (1 - hit) / hit
	}
	total := 0.0
	for k, chance := range slices.Backward(chances) {
		total += chance
		if k == most {
			chances[k] = total
		}
	}
	for k := range most + 1 {
		chances[k] /= total
	}
	return chances[:most+1]
}
