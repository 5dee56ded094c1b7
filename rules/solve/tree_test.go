package solve_test

import (
	"errors"
	"math"
	"testing"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// reroll keeps a d6 or rolls it once more.
func reroll(r rules.Roller) int {
	face := r.Roll("first", dice.D(6))
	if face < 6 && rules.Choose(r, &rules.Choice{Label: "reroll", Options: []string{"no", "yes"}}) == 1 {
		return r.Roll("second", dice.D(6))
	}
	return face
}

func TestOneRerollOfAD6IsWorthFourAndAQuarter(t *testing.T) {
	tree, err := solve.Explore(new(rules.Budget(1000)), reroll)
	if err != nil {
		t.Fatal(err)
	}
	worth := func(face *int) float64 { return float64(*face) }
	best := func(at *solve.Tree[int]) int { option, _ := at.Best(worth); return option }
	settled, followed, face := 0.0, 0.0, 0
	tree.Settle(best, func(face *int, chance float64) { settled += chance * worth(face) })
	err = solve.Enumerate(new(rules.Budget(1000)), func(r rules.Roller) {
		f := &solve.Follower[int]{Decide: best}
		f.Begin(r, tree)
		face = reroll(f)
	}, func(chance float64) { followed += chance * float64(face) })
	for _, got := range []float64{tree.Value(worth), settled, followed} {
		if err != nil || math.Abs(got-4.25) > 1e-12 {
			t.Errorf("the mean is %v (error %v), want 4.25", got, err)
		}
	}
}

func TestAChoiceWithoutAnAimIsAFault(t *testing.T) {
	err := solve.Enumerate(new(rules.Budget(1000)), func(r rules.Roller) { reroll(r) }, func(float64) {})
	if !errors.Is(err, rules.ErrNoAim) {
		t.Errorf("got %v, want %v", err, rules.ErrNoAim)
	}
}

func TestPartsInARowAreSolvedApart(t *testing.T) {
	d10, wins := dice.D(10), 0.0
	contest := func(r rules.Roller) int { return min(1, max(0, r.Roll("ours", d10)-r.Roll("theirs", d10))) }
	var won bool
	err := solve.Enumerate(new(rules.Budget(20_000)), func(r rules.Roller) {
		won = true
		for range 12 {
			won = won && rules.Part(r, contest) == 1
		}
	}, func(chance float64) {
		if won {
			wins += chance
		}
	})
	if want := math.Pow(0.45, 12); err != nil || math.Abs(wins-want) > 1e-15 {
		t.Errorf("twelve wins in a row: %v (error %v), want %v", wins, err, want)
	}
}
