package solve

import (
	"maps"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// Part solves a part apart, and forks on its result.
func (e *enumerator) Part(part func(rules.Roller) int) int {
	var chances []float64
	if e.reach() {
		result, odds := 0, map[int]float64{}
		err := Enumerate(e.budget, func(r rules.Roller) { result = part(r) }, func(chance float64) { odds[result] += chance })
		if err != nil {
			fault.Raise(err)
		}
		results := slices.Sorted(maps.Keys(odds))
		for _, result := range results {
			chances = append(chances, odds[result])
		}
		if e.parts == nil {
			e.parts = map[int][]int{}
		}
		e.parts[len(e.trail)] = results
	}
	outcome, chance := e.path.Take(chances)
	result := e.parts[len(e.trail)][outcome]
	e.trail = append(e.trail, Turn{Answer: result, Chance: chance})
	return result
}

// RollEach forks on how many of the dice that are left show each face in turn.
func (e *enumerator) RollEach(_ string, count int, die *dice.Dice, faces []int) []int {
	odds := oddsOf(die)
	for i := 0; count > 0; i++ {
		showing := count
		if i < len(odds.Values)-1 {
			var chances []float64
			if e.reach() {
				chances = binomial(count, odds.Chances[i]/odds.AtLeast(odds.Values[i]))
			}
			var chance float64
			showing, chance = e.path.Take(chances)
			e.trail = append(e.trail, Turn{Answer: showing, Chance: chance})
		}
		for count -= showing; showing > 0; showing-- {
			faces = append(faces, odds.Values[i])
		}
	}
	return faces
}

// binomial returns the chance of each number of successes in n tries. Pascal's rule is
// quicker for a hand of dice than the logarithms that a library takes.
func binomial(n int, p float64) []float64 {
	chances := make([]float64, n+1)
	chances[0] = 1
	for tries := 1; tries <= n; tries++ {
		for k := tries; k > 0; k-- {
			chances[k] = chances[k]*(1-p) + chances[k-1]*p
		}
		chances[0] *= 1 - p
	}
	return chances
}
