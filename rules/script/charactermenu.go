package script

import (
	"cmp"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// coarseStep is how much more a cast must land, on average, than any that is as cheap
// and as quick, to be among a character's few.
const coarseStep = 1.15

// listCasts lists the casts that full pools could pay for, and that no other beats. A
// cast that the player goes without beats none.
func (c *character) listCasts(without rules.Without) {
	all := seq.Map(c.Kit.Payable(), c.newCast)
	beaten, byPool := map[*characterCast]bool{}, map[int][]*characterCast{}
	for _, cast := range slices.SortedStableFunc(slices.Values(all), betterFirst) {
		rivals := byPool[cast.Pool]
		beaten[cast] = slices.ContainsFunc(rivals, cast.isBeatenBy) || c.few && cast.addsLittleTo(rivals)
		if !beaten[cast] && without.Index(cast.Label) < 0 {
			byPool[cast.Pool] = append(rivals, cast)
		}
	}
	for _, cast := range all {
		if !beaten[cast] {
			cast.index, cast.value, cast.label = len(c.casts), sandbox.Wrap("cast", cast), sandbox.Text(cast.Label)
			c.casts, c.machine.made = append(c.casts, cast), append(c.machine.made, cast.value)
		}
	}
}

// newCast works out the chance of a cast's casting roll, if its rule has a plain one.
func (c *character) newCast(of *rules.Cast) *characterCast {
	const work = 10_000
	cast := &characterCast{Cast: of, of: c}
	if of.Roll == nil {
		cast.chance, cast.hasChance, cast.plain = 1, of.Resolve == nil, of.Resolve == nil
		return cast
	}
	var (
		size   float64
		worked bool
	)
	cast.plain = of.Resolve == nil
	err := solve.Enumerate(new(rules.Budget(work)), func(r rules.Roller) { size, worked = of.Roll(r, of) }, func(chance float64) {
		if worked {
			cast.chance, cast.plain = cast.chance+chance, cast.plain && size == of.Size
		}
	})
	cast.chance, cast.hasChance, cast.plain = rules.ValueOf(cast.chance).Float(), err == nil, cast.plain && err == nil
	return cast
}

func (c *characterCast) lands() float64 { return c.chance * c.Size }

// betterFirst puts each cast after all that beat it.
func betterFirst(a, b *characterCast) int {
	return cmp.Or(a.Cost-b.Cost, a.Rounds-b.Rounds, cmp.Compare(b.lands(), a.lands()), b.Level-a.Level, a.FailCost-b.FailCost)
}

// isBeatenBy reports whether another cast from the same pool is as good in every way.
func (c *characterCast) isBeatenBy(other *characterCast) bool {
	return c.plain && other.plain && other.Cost <= c.Cost && other.FailCost <= c.FailCost && other.Rounds <= c.Rounds &&
		other.Size >= c.Size && other.Level >= c.Level && other.chance >= c.chance &&
		// A surer cast also pays its full cost more often.
		(other.chance == c.chance || other.Cost <= c.FailCost)
}

// addsLittleTo reports whether some cheaper casts from the same pool can do nearly all
// that this one can.
func (c *characterCast) addsLittleTo(cheaper []*characterCast) bool {
	reached, matched := false, false
	for _, other := range cheaper {
		if c.hasChance && other.hasChance && other.Rounds <= c.Rounds {
			reached, matched = reached || other.Level >= c.Level, matched || other.lands()*coarseStep > c.lands()
		}
	}
	return reached && matched
}
