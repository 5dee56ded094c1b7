package scenarios_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/internal/yardstick"
	"github.com/spellcurve/spellcurve/sim"
)

// randomValue returns a value for a knob, not far from its default. It need not
// be valid.
func randomValue(random *rand.Rand, k *rules.Knob) string {
	choices := slices.Concat(k.Choices, k.Plausible)
	for _, reading := range k.Readings {
		choices = append(choices, reading.Value)
	}
	switch k.Kind {
	case rules.KindSwitch:
		choices = append(choices, "true", "false")
	case rules.KindWhole, rules.KindNumber, rules.KindFormula:
		n, _ := strconv.Atoi(k.Default)
		reach := max(2, n/2, -n/2)
		choices = append(choices, fmt.Sprintf("(%s) + %d", k.Default, random.IntN(2*reach+1)-reach))
		if k.Percent {
			choices = append(choices, strconv.Itoa(random.IntN(101)))
		}
		if k.Dice != "" {
			choices = append(choices, fmt.Sprintf("(%s) + d3 - 1", k.Default))
		}
	default:
		choices = append(choices, k.Default)
	}
	return choices[random.IntN(len(choices))]
}

// fit returns the chi-square p-value of a histogram against exact chances. Rare
// values are pooled with their neighbours, and trials without a value come last.
func fit(h *sim.Histogram, trials int64, values, chances []float64) float64 {
	observed, expected := make([]float64, len(values)+1), make([]float64, len(values)+1)
	observed[len(values)], expected[len(values)] = float64(trials-h.Trials), float64(trials)
	for i, chance := range chances {
		expected[i] = chance * float64(trials)
		expected[len(values)] -= expected[i]
	}
	for _, bin := range h.Bins {
		i, possible := slices.BinarySearch(values, bin.Value.Float())
		if !possible {
			return 0
		}
		observed[i] = float64(bin.Trials)
	}
	got, want := []float64{0}, []float64{0}
	for i := range expected {
		if want[len(want)-1] >= 20 {
			got, want = append(got, 0), append(want, 0)
		}
		got[len(got)-1] += observed[i]
		want[len(want)-1] += expected[i]
	}
	if last := len(want) - 1; last > 0 && want[last] < 20 {
		got[last-1], want[last-1] = got[last-1]+got[last], want[last-1]+want[last]
		got, want = got[:last], want[:last]
	}
	if len(want) == 1 {
		return 1
	}
	return distuv.ChiSquared{K: float64(len(want) - 1)}.Survival(stat.ChiSquare(got, want))
}

// agrees holds both engines to each metric's exact distribution, and reports
// whether there was one to hold them to.
func agrees(t *testing.T, subject sim.Subject, seed uint64, settings rules.Settings) bool {
	t.Helper()
	const (
		trials = 10_000
		// The whole test makes a few thousand comparisons.
		unlikely = 1e-6
	)
	exact, err := subject.Distributions(sim.ExactWork / 20)
	if err != nil {
		return false // too large, or a formula that leaves its range
	}
	for _, engine := range []sim.Engine{sim.Dice, sim.Tables} {
		job := sim.Job{Trials: trials, Exact: sim.ExactWork, Open: func() ([]sim.Subject, error) { return []sim.Subject{subject}, nil }}
		o, err := sim.Runner{Seed: seed, Engine: engine}.Play(t.Context(), job)
		if err != nil || o.Engine != engine {
			t.Fatalf("%v: asked for %s and got %s, with error %v", settings.Values, engine, o.Engine, err)
		}
		for metric, odds := range exact {
			if p := fit(&o.Tallies[0].Metrics[metric], trials, odds.Values, odds.Chances); p < unlikely {
				t.Errorf("%v: %s by %s has p = %g", settings.Values, odds.Expression, engine, p)
			}
			if mean := o.Exact[0][metric]; len(odds.Values) > 0 {
				if want := stat.Mean(odds.Values, odds.Chances); math.Abs(*mean-want) > 1e-9*max(1, math.Abs(want)) {
					t.Errorf("%v: the exact mean of %s is %v, and its distribution's is %v", settings.Values, odds.Expression, *mean, want)
				}
			}
		}
	}
	return true
}

func TestDiceTablesAndExactOddsAgree(t *testing.T) {
	t.Parallel()
	enginesAgree(t, 2)
}

// enginesAgree tries so many random settings of each built-in experiment.
func enginesAgree(t *testing.T, wanted int) {
	for _, system := range scenarios.Builtin() {
		for _, e := range append(system.Experiments, yardstick.Learning(&system)) {
			t.Run(system.Name+"/"+e.Name, func(t *testing.T) {
				t.Parallel()
				_, setup, err := rules.Settings{}.Trial(system.Name, &e)
				if err != nil {
					t.Fatal(err)
				}
				random, tested := rand.New(rand.NewPCG(1, 2)), 0
				for try := 0; tested < wanted; try++ {
					if try == 20*wanted {
						t.Fatalf("only %d of %d random settings were valid and could be solved", tested, try)
					}
					settings := rules.Settings{Values: map[string]rules.Setting{}}
					for i := range setup.Knobs {
						if k := &setup.Knobs[i]; k.Name != rules.LevelName && (k.Common && random.IntN(2) == 0 || random.IntN(len(setup.Knobs)) < 3) {
							settings.Values[k.FullName()] = rules.Setting{Value: randomValue(random, k)}
						}
					}
					var invalid *fault.Mistake
					if _, _, err := settings.Trial(system.Name, &e); !errors.As(err, &invalid) && agrees(t, sim.Experiment(system.Name, &e, settings), uint64(try), settings) {
						tested++
					}
				}
			})
		}
	}
}
