package rules

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules/dice"
)

// A PartRoller is a Roller that takes several rolls as one, as those of exact odds
// do. Rules reach it through [Part] and [RollEach].
type PartRoller interface {
	Part(part func(Roller) int) int
	RollEach(what string, count int, die *dice.Dice, faces []int) []int
}

// Part plays a part of a rule that only rolls, and whose result is all that the
// rest depends on. Exact odds solve it apart and follow one branch for each
// result, so that parts in a row cost their sum and not their product.
func Part(r Roller, part func(Roller) int) int {
	if p, ok := r.(PartRoller); ok {
		return p.Part(part)
	}
	return part(r)
}

// RollEach rolls some dice of a kind, and appends their faces to a list, lowest
// first. Exact odds follow one branch for each sorted hand.
func RollEach(r Roller, what string, count int, die *dice.Dice, faces []int) []int {
	if p, ok := r.(PartRoller); ok {
		return p.RollEach(what, count, die, faces)
	}
	for range count {
		faces = append(faces, r.Roll(what, die))
	}
	slices.Sort(faces[len(faces)-count:])
	return faces
}
