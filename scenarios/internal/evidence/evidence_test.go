package evidence

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/spellcurve/spellcurve/sim/result"
)

func TestCriticalMatchesTheTables(t *testing.T) {
	for _, c := range []struct {
		comparisons int
		trials      int64
		want        float64
	}{{1, 11, 2.228}, {5, 11, 3.169}, {1, 1e6, 1.960}, {50, 1e6, 3.291}, {1, 1e12, 1.960}} {
		if got := Critical(0.05, c.comparisons, c.trials); math.Abs(got-c.want) > 0.001 {
			t.Errorf("Critical(0.05, %d, %d) = %.4f, want %.3f", c.comparisons, c.trials, got, c.want)
		}
	}
}

func TestRatioCoversTheTruthNineteenTimesInTwenty(t *testing.T) {
	const samples, want = 20_000, 0.95
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(truth, stdErr float64) result.Estimate {
		mean := truth + stdErr*random.NormFloat64()
		return result.Estimate{Mean: mean, StdErr: stdErr, Low: mean - 1.96*stdErr, High: mean + 1.96*stdErr}
	}
	covered := 0.0
	for range samples {
		// So loose a bottom makes the interval lopsided.
		if r, bounded := Ratio(draw(6, 0.3), draw(2, 0.3)); !bounded || r.Low <= 3 && 3 <= r.High {
			covered++
		}
	}
	if tolerance := 4 * math.Sqrt(want*(1-want)/samples); math.Abs(covered/samples-want) > tolerance {
		t.Errorf("coverage = %.4f, want %.2f ± %.4f", covered/samples, want, tolerance)
	}
}

func TestRatioRefusesABottomThatMayBeZero(t *testing.T) {
	for _, bottom := range []result.Estimate{{}, {Mean: 1, Low: -0.5, High: 2.5}} {
		if r, bounded := Ratio(result.Estimate{Mean: 1, Low: 1, High: 1}, bottom); bounded {
			t.Errorf("1 / %+v = %+v, want no ratio", bottom, r)
		}
	}
}
