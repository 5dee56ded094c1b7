package yardstick

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/script"
)

func extend(t *testing.T, base *rules.System, source string) *rules.System {
	t.Helper()
	rule, err := script.Finder(func(string) (rules.System, error) { return *base, nil }).Load("rule.star", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	rule.Name = base.Name
	return &rule
}

// plausibleSettings lists each other value that a knob of a career could fairly have had.
func plausibleSettings(t *testing.T, system *rules.System) []string {
	t.Helper()
	_, setup, err := NewCareer(system, settings())
	if err != nil {
		t.Fatal(err)
	}
	all := []string{"", "yardstick.policy=biggest", "yardstick.foe=rounds * stage / 2", "yardstick.attribute=2d6+6"}
	if testing.Short() {
		return all
	}
	for _, knob := range setup.Knobs {
		for _, value := range knob.Plausible {
			all = append(all, knob.FullName()+"="+value)
		}
		for _, reading := range knob.Readings {
			all = append(all, knob.FullName()+"="+reading.Value)
		}
	}
	return all
}

// wantSame holds a rule to its base in every metric of the base's, trial by trial.
func wantSame(t *testing.T, base, rule *rules.System, trials int64, pairs ...string) {
	t.Helper()
	plain, ruled := newCareer(t, base, pairs...), newCareer(t, rule, pairs...)
	want, got := play(t, 1, trials, plain)[0].Metrics, play(t, 1, trials, ruled)[0].Metrics
	for column := range want {
		stage, metric := column/len(plain.metrics), column%len(plain.metrics)
		if own := &got[stage*len(ruled.metrics)+metric]; !reflect.DeepEqual(own, &want[column]) {
			t.Fatalf("%s with %q: at level %d, %s is %+v, want %+v", base.Name, pairs, stage+1, plain.metrics[metric].Name, own.Estimate(), want[column].Estimate())
		}
	}
}

const passThrough = `base = system("The same", extends = "base")
def nothing(*all): pass
def rest(day):
    for each in day.pools: %s
career(
    lambda caster: [], begin = nothing, advance = nothing, after_day = nothing, rest = rest,
    resolve = lambda day, cast: cast.attempt(), %s
)`

const passStudy = `study = lambda caster, level: base.study(caster, level), study_time = lambda caster, level: base.study_time(caster, level),`

func TestAnExtensionThatPassesThroughEqualsItsBase(t *testing.T) {
	passesThrough(t, func(*testing.T, *rules.System) []string { return nil })
}

// passesThrough holds each system to itself under a house rule that changes nothing, also under some settings.
func passesThrough(t *testing.T, settingsOf func(*testing.T, *rules.System) []string) {
	all := systems()[:5]
	for _, reference := range script.References() {
		all = append(all, &reference)
	}
	for i, base := range all {
		t.Run(base.Name, func(t *testing.T) {
			t.Parallel()
			study := ""
			if i < 5 && base.Name != "megaspell" {
				study = passStudy
			}
			rule := extend(t, base, fmt.Sprintf(passThrough, "pass", study))
			for _, set := range settingsOf(t, base) {
				wantSame(t, base, rule, 10, set, "yardstick.stages=9")
			}
			wantSame(t, base, rule, 20)
			// A rest that looks at the pools takes the day away from the planner's short cuts.
			wantSame(t, base, extend(t, base, fmt.Sprintf(passThrough, "day[each] = day[each]", study)), 50, "yardstick.stages=12")
		})
	}
}

func TestADrainedDayPreparesNothingThatARuleForbids(t *testing.T) {
	const source = `system("Low magic", extends = "base")
def resolve(day, cast):
    if %s: forbid("no high magic")
    return cast.attempt()
career(resolve = resolve)`
	encyclopedia, lists := systems()[1], systems()[2]
	for _, test := range []string{"cast.level > 5", "day[cast.pool] >= 0 and cast.level > 5"} {
		tallies := &play(t, 1, 20, newCareer(t, extend(t, lists, fmt.Sprintf(source, test))))[0]
		if got := summary(tallies, 20, drainedDay).Mean; got != 24 { // 240 minutes, at 10 for each level
			t.Errorf("where %s is forbidden, the drained day lands %v, want 24", test, got)
		}
	}
	got := &play(t, 1, 300, newCareer(t, extend(t, encyclopedia, fmt.Sprintf(source, "cast.level > 5")), "yardstick.offer_level=d5"))[0]
	want := &play(t, 1, 300, newCareer(t, encyclopedia, "encyclopedia.highest_level=5", "yardstick.offer_level=d5"))[0]
	high := &play(t, 1, 300, newCareer(t, extend(t, encyclopedia, fmt.Sprintf(source, "cast.level > 5"))))[0]
	if got, want := summary(got, 20, drainedDay), summary(want, 20, drainedDay); got.Mean != want.Mean || summary(high, 20, drainedDay).Mean < 0.9*want.Mean {
		t.Errorf("the drained days land %v and %v, want %v", got.Mean, summary(high, 20, drainedDay).Mean, want.Mean)
	}
	// A cast that is allowed only early in a long fight is still worth preparing.
	tallies := &play(t, 1, 5, newCareer(t, extend(t, lists, fmt.Sprintf(source, "cast.level > 5 and day.rounds_left < 3"))))[0]
	if got := summary(tallies, 20, drainedDay).Mean; got != 9+9 {
		t.Errorf("two 9th-level spells land %v", got)
	}
}

func TestACastMayAddUpSingleDice(t *testing.T) {
	system, err := script.Load("sum.star", []byte(`def r(day, cast):
    return sum([roll("d6") for _ in range(cast.level)]) / 3.5
career(lambda c: [cast(min(10, c.stage), resolve = r)])`))
	if err != nil {
		t.Fatal(err)
	}
	c := newCareer(t, &system, "yardstick.policy=best")
	c.Detail = ExpectedDay
	tallies := &play(t, 1, 1, c)[0]
	for stage := 1; stage <= stages; stage++ {
		if got, want := summary(tallies, stage, restedDay).Mean, float64(8*min(10, stage)); got != want {
			t.Errorf("level %d has a day of %v, want %v", stage, got, want)
		}
	}
}

func TestASizePastTheLimitStopsOnlyADayThatLandsIt(t *testing.T) {
	system, err := script.Load("doubling.star", []byte(`def r(day, cast):
    size = 1
    while roll("d10") <= 3: size *= 2
    return size
career(lambda c: [cast(1, resolve = r)])`))
	if err != nil {
		t.Fatal(err)
	}
	const want = 0.7 / (1 - 2*0.3)
	if got := summary(&play(t, 1, 5, newCareer(t, &system))[0], 1, burst).Mean; math.Abs(got-want) > 1e-6 {
		t.Errorf("a cast is expected to land %v, want %v", got, want)
	}
}
