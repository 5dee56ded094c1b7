package scenarios

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// houseRules has a caster of eight sure casts a day, and scripts that extend it.
func houseRules() planted {
	return planted{
		"plain.star": caster("Plain", "[cast(size)]", `size = knob("size", 2, "Of the cast.")`),
		"rules/wild.star": `system("Wild", extends = "../plain.star")
odds = knob("odds", 4, "One cast in so many goes wild.")
def resolve(day, cast):
    if roll("d%d" % odds) == 1:
        tally("surges")
        return None
    return cast.attempt()
career(resolve = resolve, metrics = {"surges": "Casts that went wild."})
`,
		"rules/loud.star": `system("Loud", extends = "../plain.star")
def resolve(day, cast):
    tally("noise", 3)
    return cast.attempt()
career(resolve = resolve, metrics = {"noise": "Made by casting."})
`,
		"same.star": "system(\"Same\", extends = \"megaspell\")\ncareer()\n",
		"a.star":    "system(\"A\", extends = \"b.star\")\ncareer()\n",
		"b.star":    "system(\"B\", extends = \"a.star\")\ncareer()\n",
	}
}

func wantMean(t *testing.T, c *result.Case, metric string, want float64) {
	t.Helper()
	if s := c.Row(2, metric).Summary; s == nil || math.Abs(s.Mean-want) > 4*s.StdErr {
		t.Errorf("%q has a %s of %+v, want %g", c.Variant, metric, s, want)
	}
}

const underHouseRules = `trials: 400
systems: [plain.star]
set: {yardstick.stages: 2, plain.script: rules/loud.star}
variants:
  wild: {plain.odds: 2, plain.script: rules/wild.star}
  none: {plain.script: none}
  bigger: {plain.size: 3}
`

func TestEachVariantHasTheMetricsOfItsOwnScript(t *testing.T) {
	t.Parallel()
	r := houseRules().compare(t, Run, underHouseRules)
	loud, wild, none, bigger := &r.Runs[0].Cases[0], &r.Runs[0].Cases[1], &r.Runs[0].Cases[2], &r.Runs[0].Cases[3]
	wantMean(t, loud, "noise", 24)
	wantMean(t, wild, "surges", 4)
	wantMean(t, wild, "day", 8)
	wantMean(t, none, "day", 16)
	for _, absent := range []*result.Row{loud.Row(2, "surges"), wild.Row(2, "noise"), none.Row(2, "noise")} {
		if absent.Summary != nil || absent.Diff != nil {
			t.Errorf("%+v has a value", absent)
		}
	}
	if wild.Row(2, "surges").Diff != nil || bigger.Row(2, "noise").Diff.Mean != 0 || bigger.Row(2, "day").Diff.Mean != 8 || wild.Row(2, "day").Diff.High >= 0 {
		t.Errorf("got the differences %+v and %+v", wild.Rows, bigger.Rows)
	}
	if !slices.ContainsFunc(r.Knobs, func(k result.Knob) bool { return k.Name == "script" && k.Value == "rules/loud.star" }) {
		t.Error("the results do not list the script")
	}
}

func TestShardsOfHouseRulesMergeToTheWholeComparison(t *testing.T) {
	t.Parallel()
	p, shards := houseRules(), map[string][]byte{}
	for i, name := range []string{"1", "2"} {
		var err error
		if shards[name], err = p.lab(t, underHouseRules, 0).Shard(t.Context(), Compare, sim.Share{Index: i + 1, Count: 2}, nil); err != nil {
			t.Fatal(err)
		}
	}
	merged, err := Merge(t.Context(), []string{"2", "1"}, func(name string) ([]byte, error) { return shards[name], nil })
	got, _ := json.Marshal(merged)
	if want, _ := json.Marshal(p.compare(t, Compare, underHouseRules)); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the merged results differ: %v", err)
	}
}

func TestAHouseRuleMeetsTheSameDice(t *testing.T) {
	t.Parallel()
	for _, row := range houseRules().compare(t, Run, "trials: 50\nsystems: [megaspell]\nvariants: {same: {script: same.star}}").Runs[0].Cases[1].Rows {
		if row.Summary != nil && *row.Diff != (result.Estimate{}) {
			t.Errorf("a rule that changes nothing makes %+v to %s at stage %d", row.Diff, row.Metric, row.Stage)
		}
	}
}

func TestAHouseRulesKnobsAndMetricsAreSweptCheckedAndMoved(t *testing.T) {
	t.Parallel()
	const text = "trials: 400\nsystems: [plain.star]\nset: {stages: 2, script: rules/wild.star}\n"
	p := houseRules()
	swept := p.compare(t, Run, text+"experiments: [{run: plain/career, sweep: {odds: [1, 8], script: [none, rules/wild.star]}}]").Runs[0].Cases
	wantMean(t, &swept[0], "day", 16)
	wantMean(t, &swept[3], "surges", 1)

	r, err := p.lab(t, text+"checks: [{run: plain/career, metric: surges, between: [1.5, 2.5]}]", 0).Check(t.Context())
	if err != nil || r.Checks[0].Verdict != result.Held {
		t.Errorf("got %+v, %v", r, err)
	}
	if r, err = p.lab(t, text, 0).Sensitivity(t.Context(), "surges"); err != nil {
		t.Fatal(err)
	}
	wantDiff(t, effectOf(t, r.Tornado.Groups[0], "plain.odds").Up, 8.0/5-8.0/4)
}

func TestBadHouseRulesAreRefused(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"systems: [a.star]": "a script cannot extend itself, and a.star extends b.star extends a.star",
		"systems: [wizardry]\nset: {wizardry.script: same.star}":                            "house.yaml:2:7: same.star does not extend wizardry",
		"systems: [wizardry]\nset: {wizardry.script: 3}":                                    "is the path of a .star script",
		"systems: [plain.star]\nset: {odds: 3}":                                             `plain has no knob "odds"`,
		"systems: [plain.star]\nvariants: {one: {script: rules/wild.star}, two: {odds: 3}}": "set plain.script there too",
	} {
		_, err := houseRules().lab(t, text, 0).Resolve(Run)
		wantMentions(t, fmt.Sprint(err), want)
	}
}

func TestARiskCurveShowsWhatCautionCosts(t *testing.T) {
	t.Parallel()
	// A bold cast gains 3 power for half a scar, so it pays below a price of 6.
	p := planted{"bold.star": `def bold(day, cast):
    tally("scars", 0.5)
    return 4
def prepare(caster):
    return [cast(1), cast(4, resolve = bold)]
career(prepare, metrics = {"scars": "Earned."}, prices = {"scars": 2})
`}
	r := p.compare(t, Compare, "trials: 30\nsystems: [bold.star, megaspell]\nset: {yardstick.stages: 1}")
	if len(r.Risks) != 1 || r.Risks[0].Price != 2 || len(r.Risks[0].Points) < 5 {
		t.Fatalf("got the risks %+v, want those of the scars alone", r.Risks)
	}
	for _, point := range r.Risks[0].Points {
		want := [2]float64{32, 4}
		if point.Price > 6 {
			want = [2]float64{8, 0}
		}
		if got := [2]float64{point.Day[0].Mean, point.Risk[0].Mean}; got != want {
			t.Errorf("at a price of %g: day and scars are %v, want %v", point.Price, got, want)
		}
	}
}

func TestSensitivityRanksVarietyAndWins(t *testing.T) {
	t.Parallel()
	for _, metric := range []string{result.WinsMetric, result.SolvesNowMetric} {
		r, err := planted{}.lab(t, "trials: 30\nsystems: [megaspell, classic]\nset: {yardstick: {stages: 12, foe: rounds}}", 0).Sensitivity(t.Context(), metric)
		if err != nil {
			t.Fatal(err)
		}
		onFit := slices.ContainsFunc(r.Rankings.Pairs[0].Stages, func(s result.Ranking) bool { return slices.Contains(s.DependsOn, result.FitKnob) })
		if onFit != (metric != result.WinsMetric) {
			t.Errorf("whether %s depends on fit: %t", metric, onFit)
		}
	}
}

func TestResultsSayHowAnExperimentsChoicesAreMade(t *testing.T) {
	t.Parallel()
	p := planted{"again.star": `def go():
    face = roll("d6")
    if choose("reroll", [False, True]):
        face = roll("d6")
    return {"face": face}
experiment(go, best = "face")
`}
	for _, engine := range []string{"dice", "exact"} {
		c := p.compare(t, Run, "trials: 10\nexperiments: [again.star/go]\nengine: "+engine).Runs[0].Cases[0]
		if len(c.Decisions) != 1 || math.Abs(c.Decisions[0].Options[1].Times-0.5) > 1e-12 || len(c.Decisions[0].Situations) != 6 || *c.Rows[0].Exact != 4.25 {
			t.Errorf("%s: got %+v, want a reroll of 1 to 3", engine, c.Decisions)
		}
	}
}

func TestASettingThatAHouseRuleIgnoresIsNoted(t *testing.T) {
	t.Parallel()
	p := planted{"own.star": `base = system("Own", extends = "megaspell")
career(resolve = lambda day, cast: cast.size if roll("d100") >= base.stage_target(cast.level, 0) else None)`}
	const set = "systems: [megaspell]\nset: {yardstick.stages: 2, die: d100-1, backlash: stage, stage_target: 9 * stage, evasion: 0, stage_size: 2}\n"
	for script, want := range map[string]string{"own.star": "megaspell.backlash megaspell.die", "second-wind": ""} {
		s, err := p.lab(t, set+"variants: {rule: {script: "+script+"}}", 0).Resolve(Run)
		if err != nil {
			t.Fatal(err)
		}
		var ignored []string
		for _, note := range s.Notes {
			if knob, _, found := strings.Cut(note, " has no effect under "+script); found {
				ignored = append(ignored, knob)
			}
		}
		if got := strings.Join(ignored, " "); got != want {
			t.Errorf("%s is said to ignore %q, want %q", script, got, want)
		}
	}
}
