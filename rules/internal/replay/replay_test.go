package replay

import (
	"math/rand/v2"
	"testing"
)

func TestRuleRunsOncePerCourseWhileEveryDieIsRolled(t *testing.T) {
	for start, wantRuns := range map[Room]int{1 << 20: 2 + 3 + 4, 0: 1000} {
		var tree Tree[int, int]
		room, runs := start, 0
		dice, same := rand.New(rand.NewPCG(1, 2)), rand.New(rand.NewPCG(1, 2))
		ask := func(sides *int) int { return 1 + dice.IntN(*sides) }
		for range 1000 {
			got := *tree.Play(&room, ask, func(run *Run[int, int]) *int {
				runs++
				first := run.Answer(3, ask)
				return run.Finish(new(10*first+run.Answer(first+1, ask)), 8)
			})
			first := 1 + same.IntN(3)
			if want := 10*first + 1 + same.IntN(first+1); got != want {
				t.Fatalf("got %d, want %d", got, want)
			}
		}
		if runs != wantRuns {
			t.Errorf("with room for %d bytes the rule ran %d times, want %d", start, runs, wantRuns)
		}
	}
}
