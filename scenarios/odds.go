package scenarios

import (
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/sim/result"
)

// maxExpressions is the most expressions whose odds are shown side by side.
const maxExpressions = 50

// Odds returns the exact distribution of each dice expression or formula.
func Odds(expressions ...string) ([]result.Odds, error) {
	if len(expressions) > maxExpressions {
		return nil, fmt.Errorf("%d expressions are more than the limit of %d", len(expressions), maxExpressions)
	}
	var (
		all      []result.Odds
		mistakes fault.List
	)
	for _, text := range expressions {
		if values, chances, err := formula.Odds(text); !mistakes.Add(err) {
			o := result.Odds{Expression: text, Words: formula.Words(text), Values: values, Chances: chances}
			o.NoMin, o.NoMax = formula.Endless(text, values)
			addEnds(&o)
			all = append(all, o)
		}
	}
	return all, mistakes.Err()
}

// addEnds lists the least and the most, with a chance of 0 if that is too small to write.
func addEnds(o *result.Odds) {
	least, most := formula.Ends(o.Expression, o.Values)
	if least < o.Values[0] && !o.NoMin {
		o.Values, o.Chances = slices.Concat([]float64{least}, o.Values), slices.Concat([]float64{0}, o.Chances)
	}
	if most > o.Values[len(o.Values)-1] && !o.NoMax {
		o.Values, o.Chances = slices.Concat(o.Values, []float64{most}), slices.Concat(o.Chances, []float64{0})
	}
}
