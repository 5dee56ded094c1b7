package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules/property"
)

// judgeBy scores points by a true value, plus noise that shrinks with the
// trials. It adds the trials that it is asked for to spent.
func judgeBy(truth func(Point) float64, sd float64, spent *int64) Judge {
	random := rand.New(rand.NewPCG(3, 4))
	return func(tables []Table, trials int64) ([]Scores, error) {
		var scores []Scores
		for _, table := range tables {
			stdErr := sd / math.Sqrt(float64(trials))
			mean := truth(table.At(0)) + stdErr*random.NormFloat64()
			scores, *spent = append(scores, Scores{Whole: Score{Mean: mean, Low: mean - 2*stdErr, High: mean + 2*stdErr}}), *spent+trials
		}
		return scores, nil
	}
}

func distanceTo(goal Point) func(Point) float64 {
	return func(p Point) (score float64) {
		for axis := range p {
			score -= math.Abs(float64(p[axis] - goal[axis]))
		}
		return score
	}
}

func TestASmallGridIsTriedWholeAndCertainScoresOnlyOnce(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		sizes, goal, points := rapid.SliceOfN(rapid.IntRange(1, 8), 1, 3).Draw(t, "sizes"), Point{}, 1
		for _, size := range sizes {
			goal, points = append(goal, rapid.IntRange(0, size-1).Draw(t, "goal")), points*size
		}
		var spent int64
		o, err := Best(Grid{Sizes: sizes}, 10_000, 1, judgeBy(distanceTo(goal), 0, &spent))
		if err != nil || !o.Exhaustive || o.Tried != points || !slices.Equal(o.Best[0].At(0), goal) || spent != int64(points)*firstTrials {
			t.Fatalf("got %+v, %v after %d trials; want %v among %d points", o, err, spent, goal, points)
		}
	})
}

func TestRacingFindsTheBestThroughNoiseWithFewTrials(t *testing.T) {
	const trials = 10_000
	var spent int64
	o, _ := Best(Grid{Sizes: []int{40, 40}}, trials, 1, judgeBy(distanceTo(Point{7, 31}), 10, &spent))
	if !slices.Equal(o.Best[0].At(0), Point{7, 31}) {
		t.Errorf("best = %v, want [7 31]", o.Best[0].At(0))
	}
	if whole := int64(40 * 40 * trials); spent > whole/20 {
		t.Errorf("spent %d trials, more than a twentieth of the %d of a full search", spent, whole)
	}
}

func TestALargeGridIsSearchedAlongASlantedValley(t *testing.T) {
	// The worst miss of a*x*x + b*x + c from a planted curve, over a million points.
	goal := Point{23, 71, 40}
	fit := func(p Point) (score float64) {
		for x := 1; x <= 10; x++ {
			score = min(score, -math.Abs(float64((p[0]-goal[0])*x*x+(p[1]-goal[1])*x*5+(p[2]-goal[2])*10)))
		}
		return score
	}
	for seed := range uint64(20) {
		o, _ := Best(Grid{Sizes: []int{100, 100, 100}}, 100, seed, judgeBy(fit, 0, new(int64)))
		if o.Exhaustive || o.Tried > mostPoints || !slices.Equal(o.Best[0].At(0), goal) {
			t.Errorf("seed %d: best = %v after %d points, want %v", seed, o.Best[0].At(0), o.Tried, goal)
		}
	}
}

func TestPointsThatCannotBeScoredAreNeverBest(t *testing.T) {
	for _, sizes := range [][]int{{10}, {100, 100}} {
		if o, err := Best(Grid{Sizes: sizes}, 1000, 1, judgeBy(func(Point) float64 { return math.Inf(-1) }, 0, new(int64))); err != nil || len(o.Best) > 0 {
			t.Errorf("grid %v: got %+v, %v; want no point", sizes, o, err)
		}
	}
}

func TestScatterUsesEveryValueEquallyOften(t *testing.T) {
	sizes := []int{2, 3, 4}
	points := Scatter(sizes, 24, 5)
	for axis, size := range sizes {
		counts := make([]int, size)
		for _, p := range points {
			counts[p[axis]]++
		}
		if slices.Min(counts) != slices.Max(counts) {
			t.Errorf("axis %d has its values %v times", axis, counts)
		}
	}
}
