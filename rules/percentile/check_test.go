package percentile

import (
	"math"
	"testing"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// gradeOf is the base game's rule, written out for one roll.
func gradeOf(chance, roll int) Grade {
	share := func(of int, divisor float64) int { return max(1, int(math.Floor(float64(of)/divisor+0.5))) }
	miss := 100 - min(max(chance, 0), 100)
	passed := roll <= min(max(chance, 5), 95)
	switch {
	case passed && roll <= share(chance, 20):
		return Critical
	case passed && roll <= share(chance, 5):
		return Special
	case passed:
		return Success
	case roll > 100-share(miss, 20):
		return Fumble
	case roll > 100-share(miss, 5):
		return SpecialFailure
	}
	return Failure
}

func TestEveryChanceIsGradedAsInTheBaseGame(t *testing.T) {
	var check *Graded
	if _, err := (rules.Settings{}).Read("test", func(k *rules.Knobs) { check = ReadGraded(k) }); err != nil {
		t.Fatal(err)
	}
	for chance := -200; chance <= 2100; chance++ {
		var want, got [Grades]float64
		for roll := 1; roll <= 100; roll++ {
			want[gradeOf(chance, roll)] += 0.01
		}
		var grade Grade
		budget := rules.Budget(1000)
		err := solve.Enumerate(&budget, func(r rules.Roller) { grade = check.Roll(r, "check", chance) }, func(p float64) { got[grade] += p })
		if err != nil {
			t.Fatal(err)
		}
		for g := range Grades {
			if math.Abs(got[g]-want[g]) > 1e-12 {
				t.Fatalf("at %d%%, a %s has a chance of %g, want %g", chance, g, got[g], want[g])
			}
		}
	}
}
