// Package playtest holds a system's rules against known answers, for tests.
//
// Settings are written as on the command line, with a semicolon and a space
// between them: "stages=4; stage_target=5 + 5 * stage".
package playtest

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/internal/yardstick"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// Means holds the expected mean of some metrics, by name.
type Means map[string]float64

// None stands, in Means, for a metric that has no value.
const None = math.MaxFloat64

// A Case is some settings and what they should yield.
type Case struct {
	Name, Set string
	Want      Means
}

// Settings reads settings. A name without an owner is the system's, and a value
// that ends in .csv names a file.
func Settings(tb testing.TB, system *rules.System, set string) rules.Settings {
	tb.Helper()
	values := map[string]rules.Setting{}
	for pair := range strings.SplitSeq(set, "; ") {
		name, value, ok := strings.Cut(pair, "=")
		if !ok {
			continue
		}
		if !strings.HasPrefix(name, rules.YardstickName+".") {
			name = system.Name + "." + name
		}
		setting := rules.Setting{Value: value}
		if strings.HasSuffix(value, ".csv") {
			data, err := os.ReadFile(value)
			must(tb, err)
			setting.File = &rules.File{Name: value, Data: data}
		}
		values[name] = setting
	}
	return rules.Settings{Values: values}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// allRead fails if a setting names a knob that was not read, as a typo would.
func allRead(tb testing.TB, s rules.Settings, setup rules.Setup) {
	tb.Helper()
	for name := range s.Values {
		if !slices.ContainsFunc(setup.Knobs, func(k rules.Knob) bool { return k.FullName() == name }) {
			tb.Fatalf("the knob %s was not read", name)
		}
	}
}

// Experiment sets up one of a system's experiments, or its "learning" on the yardstick.
func Experiment(tb testing.TB, system *rules.System, name, set string) (sim.Subject, rules.Setup) {
	tb.Helper()
	e := yardstick.Learning(system)
	if name != "learning" {
		e = system.Experiments[slices.IndexFunc(system.Experiments, func(e rules.Experiment) bool { return e.Name == name })]
	}
	settings := Settings(tb, system, set)
	_, setup, err := settings.Trial(system.Name, &e)
	must(tb, err)
	allRead(tb, settings, setup)
	return sim.Experiment(system.Name, &e, settings), setup
}

func column(tb testing.TB, metrics []rules.Metric, name string) int {
	tb.Helper()
	i := slices.IndexFunc(metrics, func(m rules.Metric) bool { return m.Name == name })
	if i < 0 {
		tb.Fatalf("there is no metric %s", name)
	}
	return i
}

// Exact checks each case's exact means, to the millionths that metrics hold.
func Exact(t *testing.T, system rules.System, experiment string, cases []Case) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			subject, _ := Experiment(t, &system, experiment, c.Set)
			means, err := subject.Means(sim.ExactWork)
			must(t, err)
			for name, want := range c.Want {
				got := None
				if mean := means[column(t, subject.Metrics, name)]; mean != nil {
					got = *mean
				}
				if (got == None) != (want == None) || !(math.Abs(got-want) <= 1e-6*max(1, math.Abs(want))) {
					t.Errorf("%s = %.9g, want %.9g", name, got, want)
				}
			}
		})
	}
}

// play rolls trials die by die, with a fixed seed.
func play(tb testing.TB, subject sim.Subject, trials int64) []sim.Histogram {
	tb.Helper()
	outcome, err := sim.Runner{Seed: 1, Workers: 1, Engine: sim.Dice}.Play(tb.Context(), sim.Job{
		Name: "playtest", Trials: trials, Open: func() ([]sim.Subject, error) { return []sim.Subject{subject}, nil },
	})
	must(tb, err)
	return outcome.Tallies[0].Metrics
}

// near checks a simulated mean to five standard errors, allowing for outcomes
// too rare to have come up.
func near(t *testing.T, what string, h *sim.Histogram, want float64) {
	t.Helper()
	got := h.Summary(false)
	if got == nil || want == None {
		if (got == nil) != (want == None) {
			t.Errorf("%s has %d values, want a mean of %g", what, h.Trials, want)
		}
		return
	}
	if tolerance := 5*got.StdErr + 5*max(1, math.Abs(want))/float64(h.Trials); !(math.Abs(got.Mean-want) <= tolerance) {
		t.Errorf("%s = %.6g, want %.6g ± %.2g", what, got.Mean, want, tolerance)
	}
}

// Simulated checks the means of an experiment that is too large to solve.
func Simulated(t *testing.T, system rules.System, experiment, set string, means Means) {
	t.Helper()
	subject, _ := Experiment(t, &system, experiment, set)
	tallies := play(t, subject, 100_000)
	for name, want := range means {
		near(t, name, &tallies[column(t, subject.Metrics, name)], want)
	}
}

func career(tb testing.TB, system *rules.System, settings rules.Settings) (sim.Subject, rules.Setup) {
	tb.Helper()
	c, setup, err := yardstick.NewCareer(system, settings)
	must(tb, err)
	allRead(tb, settings, setup)
	return c.Subject(), setup
}

// Career plays careers, and checks the means at some stages.
func Career(t *testing.T, system rules.System, set string, byStage map[int]Means) {
	t.Helper()
	const careers = 2000
	subject, _ := career(t, &system, Settings(t, &system, set))
	tallies, metrics := play(t, subject, careers), subject.Metrics
	if next := slices.IndexFunc(metrics[1:], func(m rules.Metric) bool { return m.Name == metrics[0].Name }); next >= 0 {
		metrics = metrics[:next+1]
	}
	for stage, means := range byStage {
		for name, want := range means {
			near(t, fmt.Sprintf("with %q, %s at stage %d", set, name, stage), &tallies[(stage-1)*len(metrics)+column(t, metrics, name)], want)
		}
	}
}

// Careers plays some careers, and returns the mean of each metric of each stage.
func Careers(t *testing.T, system rules.System, set string, careers int64) (means []float64) {
	t.Helper()
	subject, _ := career(t, &system, Settings(t, &system, set))
	for _, h := range play(t, subject, careers) {
		means = append(means, cmp.Or(h.Summary(false), &result.Summary{Estimate: result.Estimate{Mean: None}}).Mean)
	}
	return means
}

// Try plays one trial of each experiment and of the career, and returns the first mistake.
func Try(t *testing.T, system rules.System) error {
	t.Helper()
	var subjects []sim.Subject
	for i := range system.Experiments {
		subjects = append(subjects, sim.Experiment(system.Name, &system.Experiments[i], rules.Settings{}))
	}
	if system.Career != nil {
		c, _, err := yardstick.NewCareer(&system, rules.Settings{})
		if err != nil {
			return err
		}
		subjects = append(subjects, c.Subject())
	}
	for _, subject := range subjects {
		if _, _, err := subject.Trace(1, "playtest", 0); err != nil {
			return err
		}
	}
	return nil
}

// Trace returns the lines of one trial's trace.
func Trace(t *testing.T, system rules.System, experiment, set string) []sim.Line {
	t.Helper()
	subject, _ := Experiment(t, &system, experiment, set)
	lines, _, err := subject.Trace(1, "playtest", 0)
	must(t, err)
	return lines
}

// Speed times an experiment's trials, die by die.
func Speed(b *testing.B, system rules.System, experiment, set string) {
	subject, _ := Experiment(b, &system, experiment, set)
	b.ReportAllocs()
	b.ResetTimer()
	play(b, subject, int64(b.N))
}
