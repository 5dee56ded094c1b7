package scenarios_test

import (
	"math"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/encyclopedia"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/megaspell"
	"github.com/spellcurve/spellcurve/rules/script"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/playtest"
	"github.com/spellcurve/spellcurve/sim"
)

func projectFile(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile("../" + path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// withSpells is a library in which every table is one small list of spells.
type withSpells struct{ script.Finder }

func (withSpells) File(path string) (*rules.File, error) {
	return &rules.File{Name: path, Data: []byte("Name,Level,Damage\nDart,1,(size)d4\nNova,9,100\n")}, nil
}

func scripted(tb testing.TB, source string) rules.System {
	tb.Helper()
	system, err := script.LoadFrom(withSpells{func(name string) (rules.System, error) {
		systems := scenarios.Builtin()
		return systems[slices.IndexFunc(systems, func(s rules.System) bool { return s.Name == name })], nil
	}}, "scripted.star", []byte(source))
	if err != nil {
		tb.Fatal(err)
	}
	return system
}

// exactOdds returns the chance of each value of a metric.
func exactOdds(t *testing.T, s sim.Subject, metric string) map[float64]float64 {
	t.Helper()
	all, err := s.Distributions(sim.ExactWork)
	if err != nil {
		t.Fatal(err)
	}
	exact, odds := all[slices.IndexFunc(s.Metrics, func(m rules.Metric) bool { return m.Name == metric })], map[float64]float64{}
	for i, value := range exact.Values {
		odds[value] = exact.Chances[i]
	}
	return odds
}

func TestScriptsRestateTheBuiltIns(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		builtIn               rules.System
		file, experiment, set string
	}{
		{megaspell.System(), "chain", "chain", "stages=5"},
		{megaspell.System(), "chain", "chain", "stages=4; die=d10+d10*10; damage=(stages)d6; backlash=d4*stage; stage_target=15*stage"},
		{megaspell.System(), "chain", "chain", "stages=6"},
		{encyclopedia.System(), "library", "research", "int=15; library=2; languages=100"},
		{encyclopedia.System(), "library", "research", "int=14+d3; library=3; languages=260"},
	} {
		own := scripted(t, projectFile(t, "benchmarks/scripts/"+c.file+".star"))
		got, _ := playtest.Experiment(t, &own, c.experiment, c.set)
		want, _ := playtest.Experiment(t, &c.builtIn, c.experiment, c.set)
		for _, metric := range got.Metrics {
			a, b := exactOdds(t, got, metric.Name), exactOdds(t, want, metric.Name)
			for _, odds := range []map[float64]float64{a, b} {
				for value := range odds {
					if math.Abs(a[value]-b[value]) > 1e-12 {
						t.Errorf("%s with %s: %s is %g with a chance of %g, want %g", c.file, c.set, metric.Name, value, a[value], b[value])
					}
				}
			}
		}
	}
}

func TestReferenceCasters(t *testing.T) {
	t.Parallel()
	references := script.References()
	for _, system := range references {
		t.Run(system.Name, func(t *testing.T) { playtest.Audit(t, system) })
	}
	playtest.Career(t, references[0], "", map[int]playtest.Means{
		1:  {"day": 1, "known": 1, "top_level": 1, "weeks_studied": playtest.None},
		10: {"day": 31, "drained_day": 31, "known": 14, "top_level": 5},
		20: {"day": 68, "known": 43, "top_level": 9},
	})
	// Stage 3 has 14 points: four 2nd-level spells at 3, and a 1st-level one at
	// 2. Half of them buy two 2nd-level spells. Stage 20 has 133, enough for
	// one spell of each level from 6 to 9, and four of the 5th.
	playtest.Career(t, references[1], "recovery=0.5", map[int]playtest.Means{
		3: {"day": 9, "drained_day": 4, "known": 6, "top_level": 2}, 20: {"day": 50},
	})
	// Stage 1 has two spells that work on 9 or more. A day of eight casts ends
	// at the second failure, so cast n is tried if at most one came before.
	day := 0.0
	for n := range 8 {
		day += 0.6 * (math.Pow(0.6, float64(n)) + float64(n)*0.4*math.Pow(0.6, float64(n-1)))
	}
	playtest.Career(t, references[2], "yardstick.stages=1", map[int]playtest.Means{1: {"day": day, "burst": 0.6, "known": 2}})
}

func TestScriptedLearning(t *testing.T) {
	t.Parallel()
	const head = "def prepare(caster): return [cast(level) for level in caster.spell_levels]\n" +
		"career(prepare, reach = lambda caster: min(caster.stage, 5), study = lambda caster, level: roll('d4') > level"
	timed, untimed := scripted(t, head+", study_time = lambda caster, level: 5)"), scripted(t, head+")")
	playtest.Exact(t, timed, "learning", []playtest.Case{
		{Name: "two tries fit", Set: "spell_level=2", Want: playtest.Means{"learned": 0.75, "weeks": 10}},
		{Name: "a try ends just in time", Set: "spell_level=2; yardstick.study_weeks=15", Want: playtest.Means{"learned": 0.875}},
		{Name: "hopeless", Set: "spell_level=4", Want: playtest.Means{"learned": 0, "weeks": playtest.None}},
		{Name: "out of reach", Set: "spell_level=6", Want: playtest.Means{"learned": 0, "weeks": playtest.None}},
	})
	playtest.Exact(t, untimed, "learning", []playtest.Case{
		{Name: "one try", Set: "spell_level=1", Want: playtest.Means{"learned": 0.75, "weeks": playtest.None}},
	})
	// Each of stage 1's two offers takes 5 weeks, or 10, or is given up at 13.
	const learned = 1 - 0.25*0.25
	playtest.Career(t, timed, "yardstick.stages=1", map[int]playtest.Means{
		1: {"known": 2 * learned, "weeks_studied": 2 * (5*0.75 + 10*0.25*0.75 + 13*0.25*0.25), "top_level": 1 - (1-learned)*(1-learned)},
	})
}

func TestScriptedCasts(t *testing.T) {
	t.Parallel()
	for casts, want := range map[string]playtest.Means{
		"[cast(2, chance = 0.125)]":                                        {"day": 2, "misfires": 7, "known": playtest.None, "top_level": 2},
		"[cast(1, size = '2d4', dice = 'd6', at_most = 3)]":                {"day": 20, "burst": 2.5},
		"[cast(5, rounds = 3)]":                                            {"day": 15, "burst": 0, "peak": 5},
		"[cast(1, pool('mana', roll('d4'))), cast(9, pool('x', 0))]":       {"day": 2.5, "drained_day": 2.5, "top_level": 1},
		"[cast(1, pool('mana', 1), chance = 0.5, fail_cost = 0)]":          {"day": 1 - 1.0/256},
		"limited([cast(n, pool(str(n), 2, each = n)) for n in [2, 3]], 7)": {"day": 7},
	} {
		playtest.Career(t, scripted(t, "career(lambda caster: "+casts+")"), "yardstick.stages=1", map[int]playtest.Means{1: want})
	}
}

func TestScriptsInTheDocsRun(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"scripting.md", "script-api.md"} {
		examples := regexp.MustCompile("(?s)```python\r?\n(.*?)```").FindAllStringSubmatch(projectFile(t, "docs/"+page), -1)
		if len(examples) == 0 {
			t.Errorf("%s has no examples", page)
		}
		for _, example := range examples {
			system := scripted(t, example[1])
			if system.Career == nil {
				system.Career = script.References()[0].Career // which Audit needs
			}
			t.Run(page, func(t *testing.T) { playtest.Audit(t, system) })
		}
	}
}

func TestMeansInTheDiceDocs(t *testing.T) {
	t.Parallel()
	rows := regexp.MustCompile("(?m)^\\| `(.*?)` \\|.*\\| ([0-9.]+) \\|").FindAllStringSubmatch(projectFile(t, "docs/dice.md"), -1)
	if len(rows) == 0 {
		t.Error("the page has no examples")
	}
	for _, row := range rows {
		values, chances, err := formula.Odds(row[1])
		mean := 0.0
		for i, value := range values {
			mean += value * chances[i]
		}
		if want, _ := formula.ParseNumber(row[2]); err != nil || math.Abs(mean-want) > 5e-4*max(1, want) {
			t.Errorf("%s has a mean of %g (%v), and the page says %s", row[1], mean, err, row[2])
		}
	}
}
