package scenarios

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios/internal/search"
	"github.com/spellcurve/spellcurve/sim/result"
)

func (p planted) tune(t *testing.T, text string, workers int) *result.Results {
	t.Helper()
	r, err := p.lab(t, text, workers).Tune(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTuneRecoversAPlantedCareer(t *testing.T) {
	t.Parallel()
	p := planted{
		"house.star": steady("House", "size(s)", `size = knob("size", "stage", "Size.", of = "stage", min = 0, max = 1000)`),
		"goal.star":  steady("Goal", "3 * s + 7"),
	}
	const shared = `
systems: [house.star, goal.star]
trials: 2000
checks: [{run: house/career, metric: day, relative_to: goal, between: [0.96, 1.04]}]
`
	// Where b is far below 0, the size is out of range.
	text := shared + "vary: {a: 1..6, b: -8..12}\nset: {house.size: a * stage + b, yardstick.stages: 6}"
	r := p.tune(t, text, 1)
	tuning := r.Tuning
	if want := []result.Setting{{Knob: "a", Value: "3"}, {Knob: "b", Value: "7"}}; !tuning.Fits || !reflect.DeepEqual(tuning.Best.Numbers, want) {
		t.Fatalf("got %+v, want a fit at %v", tuning.Best, want)
	}
	if !tuning.Exhaustive || tuning.Tried != 126 || tuning.Before[0].Verdict != result.Failed || len(tuning.RunnersUp) == 0 {
		t.Errorf("got %+v", tuning)
	}
	if again := p.tune(t, text, 3); !reflect.DeepEqual(r, again) {
		t.Error("the workers changed the result")
	}
	pasted, err := p.lab(t, shared+tuning.Paste, 0).Check(t.Context())
	if err != nil || !reflect.DeepEqual(pasted.Checks, r.Checks) {
		t.Errorf("checking the pasted rule gives another result, or %v:\n%s", err, tuning.Paste)
	}
}

func TestTuneRecoversExactOddsFromAGridTooLargeToTry(t *testing.T) {
	t.Parallel()
	// Targets of 7 * stage + 16 pass 78% of first stages, and 78% of 71% of two.
	tuning := planted{}.tune(t, `
trials: 100
vary: {a: 0..99, b: 0..99}
set: {megaspell.stage_target: a * stage + b}
checks:
  - {run: megaspell/chain, metric: success, set: {stages: 1}, between: [0.779, 0.781]}
  - {run: megaspell/chain, metric: success, set: {stages: 2}, between: [0.553, 0.555]}
`, 0).Tuning
	if !tuning.Fits || tuning.Exhaustive || tuning.Paste != "set:\n  megaspell.stage_target: 7 * stage + 16\n" {
		t.Errorf("got %+v", tuning)
	}
}

func TestTuneRecoversAPlantedTableInAVariant(t *testing.T) {
	t.Parallel()
	p := planted{
		"house.star": steady("House", "size()", `size = knob("size", "1", "Size.", min = 0, max = 1000)`),
		"goal.star":  steady("Goal", "[1, 2, 3, 5, 8, 13][s - 1]"),
	}
	const shared = `
systems: [house.star, goal.star]
trials: 2000
checks: [{run: house/career, variant: tuned, metric: day, stages: 2..6, relative_to: goal, between: [0.96, 1.04]}]
`
	text := shared + "vary_by_level: {k: 1..20}\nset: {yardstick.stages: 6}\nvariants: {tuned: {house.size: k}}"
	r := p.tune(t, text, 1)
	want := []result.LevelTable{{Name: "k", Values: []float64{2, 2, 3, 5, 8, 13}, Unchecked: []int{1}}}
	if !r.Tuning.Fits || !reflect.DeepEqual(r.Tuning.Best.Tables, want) || r.Tuning.Before[0].Verdict != result.Failed {
		t.Fatalf("got %+v, want a fit at %v", r.Tuning, want)
	}
	if again := p.tune(t, text, 3); !reflect.DeepEqual(r, again) {
		t.Error("the workers changed the result")
	}
	pasted, err := p.lab(t, shared+r.Tuning.Paste, 0).Check(t.Context())
	if err != nil || !reflect.DeepEqual(pasted.Checks, r.Checks) {
		t.Errorf("checking the pasted rule gives another result, or %v:\n%s", err, r.Tuning.Paste)
	}
}

func TestTuneShowsTheNearestMiss(t *testing.T) {
	t.Parallel()
	r := planted{}.tune(t, "trials: 100\nvary: {k: 1..9}\nchecks: [{run: megaspell/chain, metric: damage, set: {stages: k}, at_least: 20}]", 0)
	if best := r.Tuning.Best; r.Tuning.Fits || best.Numbers[0].Value != "3" || best.Margin >= 0 || r.Checks[0].Verdict != result.Failed {
		t.Errorf("got %+v, want a miss at three stages", r.Tuning)
	}
}

func TestAMissAtTheEndOfARangeIsPointedOut(t *testing.T) {
	t.Parallel()
	l := planted{}.lab(t, "trials: 100\nvary: {k: 1..9}\nchecks: [{run: megaspell/chain, metric: damage, set: {damage: k}, at_least: 20}]", 0)
	var notes string
	l.options.Note = func(text string) { notes += text }
	if _, err := l.Tune(t.Context()); err != nil {
		t.Fatal(err)
	}
	wantMentions(t, notes, "k at an end of its range")
}

func TestConfirmingFallsBackOnARunnerUp(t *testing.T) {
	t.Parallel()
	l := planted{}.lab(t, "trials: 100\nvary: {k: 1..5}\nset: {megaspell.stages: k}\nchecks: [{run: megaspell/chain, metric: damage, at_least: 15}]", 0)
	tuning, err := l.input.Tuning()
	if err != nil {
		t.Fatal(err)
	}
	lucky := search.Score{Mean: 0.1, Low: 0.05, High: 0.15}
	r, err := l.confirm(t.Context(), tuning, []search.Entry{{Table: search.Table{{1}}, Score: lucky}, {Table: search.Table{{2}}, Score: lucky}})
	if err != nil {
		t.Fatal(err)
	}
	if tuning := r.Tuning; !tuning.Fits || tuning.Best.Numbers[0].Value != "3" || tuning.RunnersUp[0].Verdict != result.Failed {
		t.Errorf("got %+v, want three stages after two had failed", tuning)
	}
}

func TestTuneRefusesWhatCannotBeTuned(t *testing.T) {
	t.Parallel()
	const check = "\nchecks: [{run: megaspell/chain, metric: damage, at_least: 20}]"
	for text, want := range map[string]string{
		check:             "nothing to tune",
		"vary: {k: 1..3}": "no checks",
		"vary: {k: 1..3, j: 1..3}\nset: {megaspell.stages: k}" + check:      `house.yaml:1:17: no formula that the checks read uses the free number "j"`,
		"vary: {stage: 1..3}\nset: {megaspell.stage_target: stage}" + check: `free number "stage"`,
		"vary: {k: 1..3}\nset: {megaspell.stage_target: k * stgae}" + check: `did you mean "stage"`,
		"vary: {k: 1..3}\nset: {megaspell.evasion: 100 + k}" + check:        "out of range",
		"vary: {k: 7..9}\nset: {megaspell.stages: k}" + check:               "gives every checked metric a value",
	} {
		_, err := planted{}.lab(t, text, 0).Tune(t.Context())
		wantMentions(t, fmt.Sprint(err), want)
	}
}

func TestANearestMissFromFewTrialsIsASteadyTable(t *testing.T) {
	t.Parallel()
	for _, trials := range []int64{10, 100} {
		s, err := LoadStudy("megaspell-by-level", nil)
		s.Trials = trials
		r, err := Open(s, Options{}, err).Tune(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		// Classic grows at every level, and so must a table that keeps up with it.
		if best := r.Tuning.Best; best.Verdict != result.TooClose || !slices.IsSorted(best.Tables[0].Values) {
			t.Errorf("%d trials give %v, which is %s", trials, best.Tables[0].Values, best.Verdict)
		}
	}
}
