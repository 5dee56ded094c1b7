package sim

import (
	"math"
	"math/bits"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// uniform fails the test if the counts are too uneven, or too even, to be chance.
func uniform(t *testing.T, what string, counts []float64) {
	t.Helper()
	expected, mean := make([]float64, len(counts)), stat.Mean(counts, nil)
	for i := range expected {
		expected[i] = mean
	}
	p := distuv.ChiSquared{K: float64(len(counts) - 1)}.Survival(stat.ChiSquare(counts, expected))
	if p < 1e-5 || p > 1-1e-5 {
		t.Errorf("%s: chi-square p = %g", what, p)
	}
}

func TestDiceAreUniform(t *testing.T) {
	for _, sides := range []int{2, 3, 6, 20, 100, 1000} {
		var s stream
		counts := make([]float64, sides)
		for trial := range int64(100_000) {
			s.begin(newKey(1, "uniform"), trial)
			for range 3 {
				counts[s.Die(sides)-1]++
			}
		}
		uniform(t, "one die", counts)
	}
}

// Each neighbour is a pair of draws that a weak keying would tie together.
func TestNeighbouringStreamsAreIndependent(t *testing.T) {
	k := newKey(7, "a/b")
	draw := func(k key, trial int64, seek [3]int, skip uint64) uint64 {
		var s stream
		s.begin(k, trial)
		if seek != [3]int{} {
			s.Seek(seek[0], seek[1], seek[2])
		}
		return mix(s.counter + (skip+1)*gamma)
	}
	none, here := [3]int{}, [3]int{3, 2, 1}
	otherSeed, otherName := newKey(8, "a/b"), newKey(7, "a/c")
	neighbours := map[string]func(trial int64) (a, b uint64){
		"seeds":                func(n int64) (a, b uint64) { return draw(k, n, none, 0), draw(otherSeed, n, none, 0) },
		"seeds a trial apart":  func(n int64) (a, b uint64) { return draw(k, n+1, none, 0), draw(otherSeed, n, none, 0) },
		"names":                func(n int64) (a, b uint64) { return draw(k, n, none, 0), draw(otherName, n, none, 0) },
		"trials":               func(n int64) (a, b uint64) { return draw(k, 2*n, none, 0), draw(k, 2*n+1, none, 0) },
		"rolls":                func(n int64) (a, b uint64) { return draw(k, n, none, 0), draw(k, n, none, 1) },
		"stages":               func(n int64) (a, b uint64) { return draw(k, n, here, 0), draw(k, n, [3]int{4, 2, 1}, 0) },
		"purposes":             func(n int64) (a, b uint64) { return draw(k, n, here, 0), draw(k, n, [3]int{3, 3, 1}, 0) },
		"rounds":               func(n int64) (a, b uint64) { return draw(k, n, here, 1), draw(k, n, [3]int{3, 2, 2}, 0) },
		"table trials":         func(n int64) (a, b uint64) { return k.sub(0).draw(2 * n), k.sub(0).draw(2*n + 1) },
		"trials of one draw":   func(n int64) (a, b uint64) { return k.draw(n), bits.RotateLeft64(k.draw(n), 16) },
		"table layers":         func(n int64) (a, b uint64) { return k.sub(0).draw(n), k.sub(1).draw(n) },
		"a table and its dice": func(n int64) (a, b uint64) { return k.sub(0).draw(n), draw(k, n, none, 0) },
	}
	const trials = 200_000
	for name, pair := range neighbours {
		high, low := make([]float64, 256), make([]float64, 256)
		xs, ys := make([]float64, trials), make([]float64, trials)
		for n := range int64(trials) {
			a, b := pair(n)
			high[a>>60<<4|b>>60]++
			low[a&15<<4|b&15]++
			xs[n], ys[n] = float64(a), float64(b)
		}
		uniform(t, name+", high bits", high)
		uniform(t, name+", low bits", low)
		if r := stat.Correlation(xs, ys, nil); math.Abs(r) > 4.5/math.Sqrt(trials) {
			t.Errorf("%s: correlation %g", name, r)
		}
	}
}

func TestAliasTableKeepsEveryChance(t *testing.T) {
	weights := []float64{0.5, 0.25, 1e-9, 0.125, 0.125 - 1e-9}
	a := appendAlias(appendAlias(nil, []float64{1, 2}), weights)
	got := make([]float64, len(a))
	for own := 2; own < len(a); own++ {
		keep := math.Ldexp(float64(a[own]>>aliasBits), aliasBits-64)
		got[own] += keep / 5
		got[a[own]%maxOutcomes] += (1 - keep) / 5
	}
	for i, want := range weights {
		if math.Abs(got[2+i]-want) > 1e-13 {
			t.Errorf("outcome %d has chance %g, want %g", i, got[2+i], want)
		}
	}
}
