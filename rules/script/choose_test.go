package script

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/best"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/property"
	"github.com/spellcurve/spellcurve/rules/solve"
)

const changers = `
def menu(l, d):
    l[0] += 1
    d["menus"] = d.get("menus", 0) + 1
    return [1, 1 + len(d)]

def note(d, n):
    d[n] = d.pop(n, 0) + 1
    d["seen"].append(n)
    return n

def grow(d, n):
    for i in range(10):
        d[n, i] = i
    return d.pop((n, 1))

def counter():
    held = [0]
    def count(n):
        held[0] += n
        return held[0] + choose("within", [0, 1])
    return count

def digest(d):
    return sum([(i + 1) * (sum(v) if type(v) == "list" else v) for i, v in enumerate(d.values())])
`

// randomChooser writes an experiment that ends, and that changes lists, dicts and closures
// before, between and after its choices.
func randomChooser(r *rapid.T) string {
	bounded := strings.NewReplacer(
		`while roll("d2") == 1`, `for _ in range(min(3, roll("d2")))`, "while True", "for _ in range(2)", `"x": `, `"x": digest(d) + `)
	body := `a, b, c, l, d = 0, 1, 0, [0], {"seen": []}
alias, count, peek = l, counter(), lambda: c
a += roll("d2")
b += roll("d2")
` + bounded.Replace(randomBlock(r, "", false))
	questions := rapid.SampledFrom([]string{
		`choose("c", menu(l, d))`, `roll("d2")`, `note(d, choose("c", [1, 2]))`, `count(1)`, `note(d, roll("d2"))`,
		`choose("c", [roll("d2"), 3])`, `int(choose("c", [l, d["seen"] + [2]])[0]) % 3`, `grow(d, choose("c", range(2)))`,
		`choose("c", [lambda: int(a), lambda: len(d)])()`, `choose("c", (1, 2), opponent = len(l) > 1)`,
		`max([1, 2], key = lambda n: n * choose("c", [-1, note(d, n)]))`, `sum([k * choose("c", [0, 1]) for k in {1: 0, 2: 0}])`,
	})
	body = regexp.MustCompile(`roll\("d\d"\)`).ReplaceAllStringFunc(body, func(string) string { return questions.Draw(r, "question") })
	return changers + helper + strings.Replace(experimentOf(body), "experiment(f)", `experiment(f, best = "x")`, 1)
}

// unsolved sets up a script's experiment with its choices left to the roller.
func unsolved(r *rapid.T, source string) (*rules.Experiment, rules.Trial) {
	system, err := Load("test.star", []byte(source))
	if err != nil {
		r.Fatalf("%v\n%s", err, source)
	}
	e := &system.Experiments[0]
	trial, _, err := rules.Settings{}.Trial(system.Name, e)
	if err != nil {
		r.Fatalf("%v\n%s", err, source)
	}
	return e, trial
}

// forgetful hides from a step that it is being replayed, so that it never rewinds.
type forgetful struct{ *solve.Explorer }

func (forgetful) Fresh() bool { return true }

func TestRewindingChangesNoBranch(t *testing.T) {
	const steps = 25
	property.Check(t, func(r *rapid.T) {
		source := randomChooser(r)
		e, rewinding := unsolved(r, source)
		_, resuming := unsolved(r, source)
		var (
			explorer solve.Explorer
			tally    = rules.NewTally(e.Metrics, 0)
			states   = []rules.State{rewinding.Start()}
		)
		branches := func(trial rules.Trial, roller rules.Roller, from rules.State) (all []string, err error) {
			err = explorer.Branches(new(rules.Budget(1e7)), func() {
				tally.Reset()
				next, done := trial.Step(roller, from, tally)
				all = append(all, fmt.Sprintf("%q %v", next, tally.Values))
				if !done && !slices.Contains(states, next) {
					states = append(states, next)
				}
			}, func([]solve.Turn) {})
			return all, err
		}
		for range steps {
			from := states[rapid.IntRange(max(0, len(states)-4), len(states)-1).Draw(r, "state")]
			got, err := branches(rewinding, &explorer, from)
			want, wantErr := branches(resuming, forgetful{&explorer}, from)
			if errors.Is(wantErr, rules.ErrTooLarge) && len(got) >= len(want) {
				// Rewinding is less work, so the same budget takes it further.
				got, err = got[:len(want)], wantErr
			}
			if !slices.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				r.Fatalf("rewound: %v\n%q\nresumed: %v\n%q\n%s", err, got, wantErr, want, source)
			}
		}
	})
}

// A whim chooses by the dice. With an observer, it first looks past every option.
type whim struct {
	*seeded
	observer rules.Observer
	// taken is what the last option was seen to lead to.
	taken rules.Outlook
}

func (w *whim) Choose(c *rules.Choice) int {
	option := w.IntN(len(c.Options))
	for each := range c.Options {
		if w.observer != nil {
			var notes rules.Notes
			w.observer.Observe(&notes, 0)
			if outlook := w.observer.Foresee(&notes, 0, each); each == option {
				w.taken = outlook
			}
		}
	}
	return option
}

func outcomeOf(e *rules.Experiment, play func(*rules.Tally)) (values []rules.Value, err error) {
	tally := rules.NewTally(e.Metrics, 0)
	err = fault.Catch(func() { play(tally) })
	return tally.Values, err
}

func TestForeseeingChangesNoTrial(t *testing.T) {
	ends := 0
	property.Check(t, func(r *rapid.T) {
		source := randomChooser(r)
		e, trial := unsolved(r, source)
		for seed := range uint64(8) {
			blind, seer := &whim{seeded: newSeeded(seed, false)}, &whim{seeded: newSeeded(seed, false), observer: rules.ObserverOf(trial)}
			want, err := outcomeOf(e, func(tally *rules.Tally) { trial.Play(blind, trial.Start(), tally) })
			got, seersErr := outcomeOf(e, func(tally *rules.Tally) { trial.Play(seer, trial.Start(), tally) })
			if err != nil || seersErr != nil || !slices.Equal(got, want) || seer.Uint64() != blind.Uint64() {
				r.Fatalf("seed %d: got %v, %v; without a look ahead %v, %v\n%s", seed, got, seersErr, want, err, source)
			}
			if seer.taken.Ended {
				ends++
				if seer.taken.Gained != want[0].Float() {
					r.Fatalf("seed %d: foresaw %v, and it came to %v\n%s", seed, seer.taken.Gained, want[0].Float(), source)
				}
			}
		}
	})
	if ends == 0 {
		t.Error("no trial's end was foreseen")
	}
}

func TestThePauseAheadOfOptionsChangesNoResult(t *testing.T) {
	compared := 0
	property.Check(t, func(r *rapid.T) {
		source := randomChooser(r)
		e, pausing := unsolved(r, source)
		// A choice by another name has no pause ahead of it.
		_, plain := unsolved(r, "decide = choose\n"+strings.ReplaceAll(source, "choose(", "decide("))
		for seed := range uint64(8) {
			want, err := outcomeOf(e, func(tally *rules.Tally) { plain.Play(&whim{seeded: newSeeded(seed, false)}, plain.Start(), tally) })
			got, stepsErr := outcomeOf(e, func(tally *rules.Tally) {
				w, state := &whim{seeded: newSeeded(seed, false)}, pausing.Start()
				for done := false; !done; {
					state, done = pausing.Step(w, state, tally)
				}
			})
			if err != nil || stepsErr != nil || !slices.Equal(got, want) {
				r.Fatalf("seed %d: in steps %v, %v; whole %v, %v\n%s", seed, got, stepsErr, want, err, source)
			}
		}
		got, isSmall := smallValue(e, pausing)
		if !isSmall {
			return
		}
		if want, isSmall := smallValue(e, plain); isSmall {
			compared++
			if math.Abs(got-want) > 1e-9*max(1, math.Abs(want)) {
				r.Fatalf("best play is worth %v, and without the pause %v\n%s", got, want, source)
			}
		}
	})
	if compared == 0 {
		t.Error("no function was small enough to solve")
	}
}

// smallValue returns the value of best play, if that is soon found.
func smallValue(e *rules.Experiment, trial rules.Trial) (value float64, found bool) {
	game := rules.Game{Experiment: e, New: func() rules.Trial { return trial }}
	s, err := best.Solve(game, best.Quick(0.002), best.Crew{Workers: 1, Dice: newSeeded(0, false), Report: func(float64) {}})
	if err != nil {
		return 0, false
	}
	value, _ = s.Mean(0)
	return value, true
}
