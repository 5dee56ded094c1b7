package yardstick

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// An apprentice learns every offer after a few idle rolls. Each spell of the
// book costs its level from 10 mana, works half the time, and the drained day
// starts with 4.
func apprentices() *rules.System {
	return &rules.System{Name: "apprentice", Career: func(k *rules.Knobs, y *rules.Yardstick) *rules.Caster {
		var (
			coin, idle            = dice.D(2), k.Whole(rules.Knob{Name: "idle", Default: "0", Max: 9})
			mana                  = k.Whole(rules.Knob{Name: "mana", Default: "10", Max: 99})
			book                  = rules.Sheet[[]int](y)
			stage, level, missing int
		)
		learn := func(_ rules.Roller, level int) { *book = append(*book, level) }
		return &rules.Caster{
			Begin:   func(rules.Roller) { *book = []int{0} },
			Advance: func(_ rules.Roller, now int) { stage = now },
			Reach:   func() int { return stage },
			Study: &rules.Study{
				Begin: func(offered int) bool { level = offered; return true },
				Try: func(r rules.Roller) bool {
					for range idle {
						r.Roll("idle", coin)
					}
					return true
				},
				End: func(r rules.Roller, _ bool) { learn(r, level) },
			},
			Book: &rules.Book{Learn: learn, Spells: func(list []rules.KnownSpells, _ []int) []rules.KnownSpells {
				for _, level := range (*book)[1:] {
					list = append(list, rules.KnownSpells{Level: level, Known: 1, Usable: 1})
				}
				return list
			}},
			Prepare: func(_ rules.Roller, drained bool, key []byte) []byte {
				if missing = 0; drained {
					missing = 6
				}
				return append(key, byte(slices.Max(*book)), byte(missing))
			},
			Kit: func() rules.Kit {
				spell := new(rules.Spell)
				for level := 1; level <= slices.Max(*book); level++ {
					spell.Casts = append(spell.Casts, rules.Cast{
						Label: fmt.Sprint("level ", level), Level: level, Size: float64(level), Rounds: 1, Cost: level, FailCost: level,
						Roll: func(r rules.Roller, c *rules.Cast) (float64, bool) { return c.Size, r.AtLeast("casting", coin, 2) },
					})
				}
				return rules.Kit{Pools: []rules.Pool{{Label: "mana", Size: mana, Missing: missing}}, Spells: []*rules.Spell{spell}}
			},
		}
	}}
}

// settings reads pairs of the form "yardstick.stages=3".
func settings(pairs ...string) rules.Settings {
	s := rules.Settings{Values: map[string]rules.Setting{}}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		s.Values[name] = rules.Setting{Value: value}
	}
	return s
}

func newCareer(t testing.TB, system *rules.System, pairs ...string) *Career {
	t.Helper()
	c, _, err := NewCareer(system, settings(pairs...))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func play(t testing.TB, workers int, trials int64, careers ...*Career) []sim.Tallies {
	t.Helper()
	var subjects []sim.Subject
	for _, c := range careers {
		subjects = append(subjects, c.Subject())
	}
	outcome, err := sim.Runner{Seed: 1, Workers: workers}.Play(t.Context(), sim.Job{
		Name: careers[0].system.Name, Trials: trials, Stages: careers[0].Stages(),
		Open: func() ([]sim.Subject, error) { return subjects, nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	return outcome.Tallies
}

// stages is the length of the careers whose tallies are looked at.
const stages = 20

func summary(t *sim.Tallies, stage, metric int) *result.Summary {
	return t.Metrics[(stage-1)*(len(t.Metrics)/stages)+metric].Summary(false)
}

// expect holds a mean to 4 standard errors, plus what the expected value may be off by.
func expect(t *testing.T, tallies *sim.Tallies, stage, metric int, want, slack float64) {
	t.Helper()
	got := summary(tallies, stage, metric)
	if tolerance := 4*got.StdErr + slack + 1e-6; math.Abs(got.Mean-want) > tolerance {
		t.Errorf("%s at stage %d = %.4f, want %.4f ± %.4f", Metrics()[metric].Name, stage, got.Mean, want, tolerance)
	}
}

func TestACareerTalliesEachStage(t *testing.T) {
	tallies := &play(t, 1, 2000, newCareer(t, apprentices(), "yardstick.power=size * size"))[0]
	for stage, want := range map[int][]float64{
		1:  {restedDay: 4, drainedDay: 2, misfires: 4, burst: 0.5, peak: 0.5, topLevel: 1, known: 2},
		3:  {restedDay: 14, drainedDay: 5, misfires: 2, burst: 4.5, peak: 4.5, topLevel: 3, known: 6},
		12: {restedDay: 50, drainedDay: 8, misfires: 0.5, burst: 50, peak: 50, topLevel: 10, known: 24},
	} {
		for metric, mean := range want {
			expect(t, tallies, stage, metric, mean, 0)
		}
		if got := summary(tallies, stage, weeksStudied); got != nil {
			t.Errorf("weeks_studied = %v, want no value", got.Mean)
		}
	}
}

func TestAKnobMayFollowTheCastersLevel(t *testing.T) {
	tallies := &play(t, 1, 2000, newCareer(t, apprentices(), "apprentice.mana=2 * caster_level"))[0]
	for _, stage := range []int{1, 7, 20} {
		expect(t, tallies, stage, restedDay, float64(stage), 0)
		expect(t, tallies, stage, known, float64(2*stage), 0)
	}
}

func TestUsesCountTheRestedDays(t *testing.T) {
	casts, pools := Uses(play(t, 2, 100, newCareer(t, apprentices(), "yardstick.stages=10", "yardstick.power=size * size"))[0].Counts)
	if want := []result.CastUse{
		{Stage: 10, Label: "level 9", Offered: 100}, {Stage: 10, Label: "level 10", Offered: 100, Chosen: 100},
	}; !slices.Equal(casts[len(casts)-2:], want) || len(casts) != 55 {
		t.Errorf("casts = %v, want 55 that end with %v", casts, want)
	}
	if want := []result.PoolUse{
		{Stage: 1, Label: "mana", Days: 100, Size: 1000, Left: 200}, {Stage: 2, Label: "mana", Days: 100, Size: 1000, Spent: 100},
	}; !slices.Equal(pools[:2], want) {
		t.Errorf("pools begin %v, want %v", pools[:2], want)
	}
}

func TestExtraRollsLeaveAVariantPaired(t *testing.T) {
	const offers = "yardstick.offer_level=d(reach)"
	tallies := play(t, 1, 50, newCareer(t, apprentices(), offers), newCareer(t, apprentices(), offers, "apprentice.idle=3"))
	for column := range tallies[1].Diffs {
		if diff := tallies[1].Diffs[column].Summary(false); diff != nil && (diff.Min != 0 || diff.Max != 0) {
			t.Fatalf("column %d differs by %v to %v", column, diff.Min, diff.Max)
		}
	}
}

// results returns all that a user can see of some careers.
func results(t *testing.T, c *Career, workers int) []any {
	tallies := &play(t, workers, 150, c)[0]
	casts, pools := Uses(tallies.Counts)
	all := []any{casts, pools}
	for column := range tallies.Metrics {
		all = append(all, tallies.Metrics[column].Summary(false))
	}
	return all
}

func checkIndependence(t *testing.T, system *rules.System, pairs ...string) {
	t.Helper()
	want := results(t, newCareer(t, system, pairs...), 1)
	if !reflect.DeepEqual(results(t, newCareer(t, system, pairs...), 7), want) {
		t.Errorf("%s: 7 workers give other results than 1", system.Name)
	}
	full, c := newCareer(t, system), newCareer(t, system, pairs...)
	full.held.others.Store(2 * jobBytes)
	full.held.plans.Store(planBytes)
	c.ShareMemory(full)
	if !reflect.DeepEqual(results(t, c, 2), want) {
		t.Errorf("%s: a full cache changes the results", system.Name)
	}
	if held := full.held.others.Load() - 2*jobBytes; held > 2*playerBytes {
		t.Errorf("%s: a full cache grew by %d bytes", system.Name, held)
	}
}

func TestResultsDependOnNeitherWorkersNorCache(t *testing.T) {
	checkIndependence(t, apprentices(), "yardstick.offer_level=d(reach)")
	checkIndependence(t, apprentices(), "yardstick.offer_level=d(reach)", "yardstick.policy=good", "yardstick.practice=0.01")
}

func TestATraceTellsTheDay(t *testing.T) {
	c := newCareer(t, apprentices(), "yardstick.stages=1", "yardstick.offers=1", "yardstick.offer_level=6", "yardstick.fights=[1]")
	lines, _, err := c.Subject().Trace(1, "apprentice", 0)
	if err != nil {
		t.Fatal(err)
	}
	var story strings.Builder
	for _, line := range lines {
		story.WriteString(line.Text + "\n")
	}
	rest := story.String()
	for _, want := range []string{
		"Level 1\n", "Offer 1 is a spell of level 6", "The rested day", "Ready to spend: mana (10).",
		"Fight 1, round 1: casts level 4 (size 4, 50% chance, costs 4).", "casting: d2 rolls", "Left of mana: 6.",
		"Unhurried cast 1: casts level 6", "The day ends.", "The drained day", "mana (4)",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", want, &story)
		}
	}
}

func TestMistakesShowBeforeAnyTrial(t *testing.T) {
	for pair, want := range map[string]string{
		"yardstick.rating=100 // (17 - stage) + 100": "when stage = 17",
		"yardstick.offers=5 - stage":                 "when stage = 6",
		"yardstick.fights=[600, 600]":                "adds up to 1200 rounds; the limit is 1000",
		"yardstick.stages=1001":                      "from 1 to 1000",
		"yardstick.policy=bigest":                    `did you mean "biggest"`,
		"yardstick.foe=4 - stage":                    "when stage = 5",
		"apprentice.mana=6 * caster_level":           "when caster_level is 17",
		"yardstick.stages=2 + caster_level":          "cannot depend on caster_level",
		"yardstick.power=d6":                         "yardstick.power",
	} {
		_, setup, err := NewCareer(apprentices(), settings(pair))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", pair, err, want)
		}
		if len(setup.Knobs) != 21 {
			t.Errorf("%s: %d knobs were declared, want 21", pair, len(setup.Knobs))
		}
	}
	if _, _, err := NewCareer(&rules.System{Name: "bare"}, settings()); err == nil || !strings.Contains(err.Error(), "bare has no career") {
		t.Errorf("a system without a career: got %v", err)
	}
}

func TestLearningWithoutRollOrTimeHasNoValues(t *testing.T) {
	e := Learning(apprentices())
	_, values, err := sim.Experiment("apprentice", &e, settings()).Trace(1, "", 0)
	if want := []rules.Value{rules.NoValue, rules.NoValue}; err != nil || !slices.Equal(values, want) {
		t.Errorf("got %v, %v; want no values", values, err)
	}
}
