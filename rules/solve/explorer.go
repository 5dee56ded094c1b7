package solve

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// An Explorer is the Roller that takes every outcome of a roll, and every option of a
// choice, one branch in each replay. The zero value is ready for use.
type Explorer struct{ enumerator }

// Branches replays a rule, which takes its dice from e, down every branch. After each
// replay it calls visit with the turns taken. Its errors are those of [Enumerate].
func (e *Explorer) Branches(budget *rules.Budget, rule func(), visit func(trail []Turn)) error {
	e.budget = budget
	err := e.run(rule, func(float64) { visit(e.trail) })
	if err != nil {
		e.enumerator = enumerator{}
	}
	return err
}

var certain = slices.Repeat([]float64{1}, 64)

// Choose returns the option of this branch.
func (e *Explorer) Choose(c *rules.Choice) int {
	e.Spend(1)
	chances := certain[:min(len(c.Options), len(certain))]
	if len(c.Options) > len(certain) && e.path.New() {
		chances = slices.Repeat(certain[:1], len(c.Options))
	}
	option, _ := e.path.Take(chances)
	e.trail = append(e.trail, Turn{option, 1, c})
	return option
}
