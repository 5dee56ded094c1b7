package scenarios

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/analyse"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/sim/result"
)

func (p planted) compare(t *testing.T, job Job, text string) *result.Results {
	t.Helper()
	r, err := p.lab(t, text, 0).Do(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	r.Findings = reports.Findings(r)
	return r
}

func TestPlantedFindingsAreReportedAndNothingElse(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		kind, script, chart string
		mentions            []string
	}{
		{"cliff", steady("Planted", "s + (30 if s >= 12 else 0)"), "", []string{"Planted's", "jumps 3.8-fold at level 12"}},
		{"cliff", steady("Planted", "s if s < 15 else s - 12"), "", []string{"drops by 79% at level 15"}},
		{"plateau", steady("Planted", "min(s, 8)"), "day", []string{"is flat from level 8 on", "80% of the time"}},
		{"plateau", steady("Planted", "min(s, 6) + max(0, s - 14)"), "day", []string{"at levels 6–14"}},
		{"trap", caster("Planted", `[cast(s, label = "bolt"), cast(2 * s, label = "bolt", dice = "d10", at_least = 10)]`), "casts-planted", []string{"at every level"}},
		{"unused", caster("Planted", `[cast(2 * s, label = "bolt"), cast(s, label = "spark")]`), "casts-planted", []string{`never casts "spark"`}},
		{"surplus", caster("Planted", `[cast(s, pool = pool("mana", s + 2))]`), "casts-planted", []string{`from level 7 on: at level 20, its "mana" never`, "64%"}},
		{
			"surplus", caster("Planted", `[cast(s, label = "bolt", pool = pool("low", 4)), cast(s + 1, label = "bolt", pool = pool("high", s // 2))]`), "casts-planted",
			[]string{"from level 10 on: at level 20, 2 of its 2 pools never"},
		},
		{"unused", caster("Planted", `[cast(2 * s, label = "bolt doubled"), cast(s, label = "bolt")]`), "casts-planted", []string{`It does cast "bolt doubled"`}},
		{"swing", caster("Planted", `[cast(s, dice = "d10", at_least = 9)]`), "day", []string{"lands 0 power or less", "60 or more"}},
	} {
		found := planted{"planted.star": c.script}.compare(t, Compare, "systems: [planted.star]\ntrials: 2000").Findings
		if len(found) != 1 || string(found[0].Kind) != c.kind || c.chart != "" && found[0].Chart != c.chart {
			t.Errorf("want one %s on the chart %q, got %+v", c.kind, c.chart, found)
			continue
		}
		wantMentions(t, found[0].Text, c.mentions...)
	}
}

func TestACrossoverSaysWhereAnAssumptionDecidesIt(t *testing.T) {
	t.Parallel()
	p := planted{
		"early.star": steady("Early", "head_start + s", `head_start = knob("head_start", 6, "Extra size.", origin = "assumed", plausible = [11])`),
		"late.star":  steady("Late", "2 * s"),
	}
	r := p.compare(t, Compare, "systems: [early.star, late.star]\nbaseline: late.star\ntrials: 2000")
	if len(r.Findings) != 1 || r.Findings[0].Chart != result.RatioChart {
		t.Fatalf("want one crossover, got %+v", r.Findings)
	}
	wantMentions(t, r.Findings[0].Text, "Early leads Late at levels 1–5, and trails it from level 7 on", "at level 10 rests on an assumption", "early.head_start")

	// Eight casts work four times in five, and the long day has 21.
	for _, c := range []struct {
		set  result.Setting
		want float64
	}{
		{result.Setting{Knob: "early.head_start", Value: "11"}, 0.8 * 8 * 5},
		{result.Setting{Knob: result.FightsKnob, Value: "[5, 5, 5, 5]"}, 0.8 * 13 * 26},
	} {
		a := seq.First(r.Trust.Alternatives, func(a result.Alternative) bool { return a.Setting == c.set })
		if got := r.Trust.Mean(a, "early", 20) - r.Trust.Mean(result.Alternative{}, "early", 20); math.Abs(got-c.want) > 1e-6 {
			t.Errorf("%v adds %g power at level 20, want %g", c.set, got, c.want)
		}
	}
}

func TestACrossoverBlamesAKnobOnlyForTheLevelsThatItOverturns(t *testing.T) {
	t.Parallel()
	const knobs = `head_start = knob("head_start", 6, "Extra size.", origin = "assumed", plausible = [3])
pace = knob("pace", 1, "Growth.", origin = "assumed", plausible = [2])`
	p := planted{"early.star": steady("Early", "head_start + pace * s", knobs), "late.star": steady("Late", "2 * s")}
	r := p.compare(t, Compare, "systems: [early.star, late.star]\nbaseline: late.star\ntrials: 2000")
	wantMentions(t, finding(t, r, "crossover", "early"), "The order at levels 10, 15 and 20 rests on", "early.pace")
}

func TestASuggestedKnobMovesThePower(t *testing.T) {
	t.Parallel()
	p := planted{"flat.star": steady("Flat", "bolt", `idle = knob("idle", 3, "Nothing reads it.")`, `bolt = knob("bolt", 5, "Size.")`)}
	if got := p.compare(t, Compare, "systems: [flat.star]\ntrials: 2000").Findings[0].Facts.Levers; !slices.Equal(got, []string{"flat.bolt"}) {
		t.Errorf("suggested %v", got)
	}
	r := p.compare(t, Compare, "systems: [weird-opera, classic]\nbaseline: classic\ntrials: 500")
	if got := r.Findings[0]; got.Kind != result.Crossover || !slices.Equal(got.Facts.Levers, []string{"weird-opera.slots"}) {
		t.Errorf("a %s suggested %v", got.Kind, got.Facts.Levers)
	}
}

func TestACastThatLandsNothingIsNoTrap(t *testing.T) {
	t.Parallel()
	for _, shield := range []string{"1, cost = 1", "2, cost = 3"} {
		script := `system("Ward")
def missile(day, cast):
    return roll("d4+1")
def shield(day, cast):
    return 0
def prepare(caster):
    sp = pool("points", 6)
    return [cast(1, label = "Missile", pool = sp, cost = 2, resolve = missile), cast(` + shield + `, label = "Shield", pool = sp, resolve = shield)]
career(prepare)
`
		r := planted{"ward.star": script}.compare(t, Compare, "systems: [ward.star]\ntrials: 2000")
		wantMentions(t, finding(t, r, "unused", "ward"), `"Shield"`, "nothing ever attacks")
		if slices.ContainsFunc(r.Findings, func(f result.Finding) bool { return f.Kind == result.Trap }) {
			t.Errorf("a shield of level %s is called a trap", shield)
		}
	}
}

func TestACostlyCareerIsSparedMostProbes(t *testing.T) {
	t.Parallel()
	const casts = `[cast(n, cost = n, pool = p, dice = "d20", at_least = 2 + n // 3000) for p in [pool("mana", %d * s)] for n in range(1, 9000, 30)]`
	for points, want := range map[int]bool{1: false, 2000: true} {
		s, err := planted{"big.star": caster("Big", fmt.Sprintf(casts, points))}.lab(t, "systems: [big.star]", 0).Resolve(Compare)
		if err != nil {
			t.Fatal(err)
		}
		if probes := len(analyse.Probes(s)); (probes == 1) != want {
			t.Errorf("with %d points a level there are %d probes", points, probes)
		}
	}
}

func TestSmoothAndIdenticalSystemsYieldNoFindings(t *testing.T) {
	t.Parallel()
	p := planted{"one.star": steady("One", "2 + s / 2"), "twin.star": steady("Twin", "2 + s / 2")}
	for seed := range 60 {
		trials := []int{5, 40, 400}[seed%3]
		text := fmt.Sprintf("systems: [one.star, twin.star]\nbaseline: twin.star\nseed: %d\ntrials: %d", seed, trials)
		if found := p.compare(t, Careers, text).Findings; len(found) > 0 {
			t.Errorf("seed %d, %d careers: %+v", seed, trials, found)
		}
	}
}

func TestOrdinaryGrowthIsNoCliff(t *testing.T) {
	t.Parallel()
	for _, size := range []string{"(s + 1) // 2", "1 + s // 6", "s // 3", "s * s", "pow(2, s // 2)", "100 + s"} {
		for _, f := range (planted{"table.star": steady("Table", size)}).compare(t, Careers, "systems: [table.star]\ntrials: 500").Findings {
			if f.Kind == "cliff" {
				t.Errorf("sizes of %s: %s", size, f.Text)
			}
		}
	}
}

func TestTheDefaultComparisonFindsWhatWasWorkedOutSeparately(t *testing.T) {
	t.Parallel()
	r := planted{}.compare(t, Careers, "trials: 2000")
	var top []string
	for _, f := range r.Findings[:3] {
		top = append(top, f.Text)
	}
	wantMentions(t, strings.Join(top, "\n"),
		`"3 stages", which works 52% of the time`, "Wizardry's", "-fold at level 18", "Weird Opera leads Classic at levels 1–3, and trails it from level 5 on")

	r = planted{}.compare(t, Compare, "systems: [megaspell]\ntrials: 2000")
	wantMentions(t, r.Findings[0].Text, "Magic above 30 adds nothing")
	wantMentions(t, r.Findings[1].Text, "biggest cast is a trap")
}

func TestProbesSkipTheValueInForceAndWhatCannotDiffer(t *testing.T) {
	t.Parallel()
	l := planted{}.lab(t, "systems: [megaspell]\nset: {yardstick.fights: [3], yardstick.policy: biggest}", 0)
	s, err := l.Resolve(Compare)
	if err != nil {
		t.Fatal(err)
	}
	var tried []string
	for _, p := range analyse.Probes(s) {
		tried = append(tried, p.Title())
	}
	all := strings.Join(tried, "\n")
	wantMentions(t, all, "fights = [1, 3, 3]", "fights = [5, 5, 5, 5]", "megaspell.die = d100-1")
	for _, idle := range []string{"fights = [3]", result.PolicyKnob, result.PrepMinutesKnob, result.StudyWeeksKnob} {
		if strings.Contains(all, idle) {
			t.Errorf("%s was probed", idle)
		}
	}
	if !slices.Contains(tried, "megaspell/career") {
		t.Error("there is no control")
	}
}

func TestAnalysesCopeWithOddComparisons(t *testing.T) {
	t.Parallel()
	p := planted{
		"idle.star":    caster("Idle", "[]"),
		"brittle.star": steady("Brittle", "s / share", `share = knob("share", 1, "A divisor.", origin = "assumed", plausible = [0])`),
	}
	for _, rest := range []string{"trials: 1", "trials: 50\nset: {yardstick.stages: 1}", "trials: 50\nvariants: {half: {brittle.share: 2}}"} {
		r := p.compare(t, Compare, "systems: [idle.star, brittle.star]\nbaseline: idle.star\n"+rest)
		if _, err := json.Marshal(r); err != nil || rest != "trials: 1" && len(r.Trust.LeftOut) != 1 {
			t.Errorf("%s: %v, with the trust %+v", rest, err, r.Trust)
		}
	}
}

func TestAScriptIsProbedOnEveryAssumptionThatItMayRead(t *testing.T) {
	t.Parallel()
	p := planted{
		"three.star": caster("Three", `[cast(1, pool = pool("charms", 3))]`),
		"prep.star":  caster("Ritualist", `[cast(1, pool = pool("charms", caster.prep_minutes // 60))]`),
	}
	r := p.compare(t, Compare, "systems: [three.star, prep.star]\ntrials: 50\nset: {yardstick.stages: 1}")
	if got, _ := r.Trust.Overturning("prep", "three", 1); got.Knob != result.PrepMinutesKnob {
		t.Errorf("got %+v, want the lead to rest on the minutes of preparation", got)
	}
}

func TestAHouseRuleIsProbedOnAssumptionsThatItsBaseIgnores(t *testing.T) {
	t.Parallel()
	p := planted{"slow.star": `base = system("Slow", extends = "classic")
def prepare(caster):
    return [cast(1, pool = pool("charms", caster.prep_minutes // 60))]
career(prepare)
`}
	for set, want := range map[string]bool{"none": false, "slow.star": true} {
		s, err := p.lab(t, "systems: [classic]\nset: {classic.script: "+set+"}", 0).Resolve(Compare)
		if err != nil {
			t.Fatal(err)
		}
		probed := slices.ContainsFunc(analyse.Probes(s), func(q resolve.Request) bool { return len(q.Set) > 0 && q.Set[0].Knob == result.PrepMinutesKnob })
		if probed != want {
			t.Errorf("with the script %s, probing the minutes of preparation is %t", set, probed)
		}
	}
}

func TestWhatProbesSkipChangesNothing(t *testing.T) {
	t.Parallel()
	for _, system := range Builtin() {
		text := fmt.Sprintf(`trials: 5
experiments: [%s/career]
variants: {yardstick.prep_minutes: {prep_minutes: 1}, yardstick.study_weeks: {study_weeks: 1}, yardstick.hours_per_week: {hours_per_week: 1}}`, system.Name)
		s, err := planted{}.lab(t, text, 0).Resolve(Run)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range (planted{}).compare(t, Run, text).Runs[0].Cases[1:] {
			for _, row := range c.Rows {
				if !analyse.MayChange(c.Variant, s.Experiments[0], s.Settings, row.Metric) && row.Diff != nil && *row.Diff != (result.Estimate{}) {
					t.Errorf("%s changes %s's %s at stage %d", c.Variant, system.Name, row.Metric, row.Stage)
				}
			}
		}
	}
}

func TestAFindingQuotesTheNumbersOfTheTables(t *testing.T) {
	t.Parallel()
	r := planted{}.compare(t, Compare, "systems: [megaspell]\ntrials: 2000")
	day := func(level int) string { return result.Amount(r.Runs[0].Cases[0].Row(level, "day").Summary.Mean) }
	last := day(20)
	if last == day(1) {
		last = "the same"
	}
	wantMentions(t, r.Findings[0].Text, fmt.Sprintf("it lands %s a day at level 1, and %s at level 20.", day(1), last))
	wantMentions(t, r.Findings[0].Try, "caster_level", "megaspell.")
}

func TestGoodPlayIsNotLearnedAgainForProbes(t *testing.T) {
	t.Parallel()
	s, err := planted{}.lab(t, "systems: [megaspell]\nset: {yardstick: {policy: good, foe: rounds}}", 0).Resolve(Compare)
	if err != nil {
		t.Fatal(err)
	}
	if probes := analyse.Probes(s); len(probes) != 1 || probes[0].Set[0].Value != result.BiggestPolicy {
		t.Errorf("there are %d probes, want only the biggest casts", len(probes))
	}
}
