package reports

import (
	"slices"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// svgOf draws one chart of a report.
func svgOf(t *testing.T, r *result.Results, name string) string {
	t.Helper()
	charts := Charts(r)
	i := slices.IndexFunc(charts, func(c Chart) bool { return c.Name == name })
	if i < 0 {
		t.Fatalf("there is no chart %s among %s", name, seq.Map(charts, func(c Chart) string { return c.Name }))
	}
	return string(charts[i].SVG())
}

func wantNoText(t *testing.T, got string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if i := strings.Index(got, phrase); i >= 0 {
			t.Errorf("%q is in: %s", phrase, got[max(i-80, 0):min(i+120, len(got))])
		}
	}
}

// wantOrder checks that phrases first appear in an order.
func wantOrder(t *testing.T, got string, phrases ...string) {
	t.Helper()
	if places := seq.Map(phrases, func(phrase string) int { return strings.Index(got, phrase) }); places[0] < 0 || !slices.IsSorted(places) {
		t.Errorf("%q are at %v", phrases, places)
	}
}

// comparison holds two careers under their defaults, and one's showcase.
func comparison(variants ...string) *result.Results {
	r := sample(asIs)
	r.Runs = []result.Run{sampleCareer("blood", 2, variants...), sampleCareer("classic", 1), r.Runs[3]}
	r.Checks, r.Tuning, r.Tornado, r.Variants = nil, nil, nil, r.Variants[:len(variants)]
	r.Knobs = []result.Knob{
		{System: "yardstick", Name: "fights", Value: "[1, 3, 3]", Default: "[1, 3, 3]"},
		{System: "blood", Name: "mp", Title: "Magic points", Value: "50", Default: "50"},
		{System: "classic", Name: "slots", Value: "1", Default: "1"},
	}
	return r
}

func TestAChartSaysWhichSettingsItChanged(t *testing.T) {
	r := comparison()
	r.Runs[2].Set = []result.Setting{{Knob: "blood.mp", Value: "100"}}
	wantText(t, svgOf(t, r, "blood-chain-weeks"), ">With magic points = 100.<")
	wantText(t, svgOf(t, r, "short-day"), ">With fights = [3]. Such a day could not be played for Classic.<")
	wantNoText(t, svgOf(t, r, "day"), "With ")
	wantText(t, Body(r, nil), "in numbers, with blood.mp = 100")
}

func TestChangedSettingsGoAtTheTopAndUnderEachChart(t *testing.T) {
	r := comparison()
	wantNoText(t, drawn(t, r, 1)[htmlFile]+printedAs(t, r, Table, 0), "changed settings")
	r.Knobs[1].Value = "9"
	files := drawn(t, r, 1)
	wantOrder(t, files[htmlFile], "blood.mp = 9 (normally 50)", "<figure")
	wantOrder(t, files[markdownFile], "blood.mp = 9 (normally 50)", "![")
	wantOrder(t, printedAs(t, r, Table, 0), "blood.mp = 9 (normally 50)", "Scorecard")
	for _, c := range Charts(r) {
		if says, should := strings.Contains(string(c.SVG()), "magic points = 9"), c.Name != "casts-classic"; says != should {
			t.Errorf("%s says so: %t", c.Name, says)
		}
	}
}

func TestACaveatIsShownOnlyWhileItIsTrue(t *testing.T) {
	for changed, shown := range map[int]bool{0: false, 1: false, 2: true} {
		r := comparison()
		r.Knobs[changed].Value = "9"
		if got := strings.Contains(Body(r, nil), "Its pool is assumed."); got != shown {
			t.Errorf("with %s changed, shown = %t", r.Knobs[changed].Name, got)
		}
		r.Systems[0].Caveats[0].RestsOn = []string{"mp"}
		if got := strings.Contains(Body(r, nil), "Its pool is assumed."); got != (changed != 1) {
			t.Errorf("resting on mp, with %s changed, shown = %t", r.Knobs[changed].Name, got)
		}
	}
}

func TestAForbiddenCaseIsNoDistribution(t *testing.T) {
	run := sampleSweep("blood", "rite", nil)
	none := &result.Summary{Trials: 1000, Histogram: result.Histogram{Values: []float64{0}, Counts: []int64{1000}}}
	run.Cases[0].Forbidden, run.Cases[0].Rows = "too many stages", []result.Row{{Metric: "learned", Summary: none}, {Metric: "weeks"}}
	if charts := Charts(only(run)); len(charts) > 0 {
		t.Errorf("drew %s", charts[0].Name)
	}
	wantText(t, printedAs(t, only(run), Table, 80), "Learned chance forbidden", "Forbidden: too many stages.")
}

func TestAMeanOverFewerThanAllTrialsSaysSoInEveryFormat(t *testing.T) {
	const says = "over only the 63% of trials that have a value"
	for _, run := range []result.Run{
		sampleSweep("blood", "rite", nil), sampleSweep("blood", "rite", nil, wholeNumbers("a", 3)),
		sampleSweep("blood", "rite", nil, wholeNumbers("a", 2), wholeNumbers("b", 2)),
	} {
		wantNoText(t, printedAs(t, only(run), Table, 0), "*")
		for _, c := range run.Cases {
			if s := c.Row(0, "weeks").Summary; s != nil {
				s.Trials = 630
			}
		}
		for _, f := range []Format{Table, Markdown, CSV} {
			wantText(t, printedAs(t, only(run), f, 0), says)
		}
		wantText(t, Body(only(run), nil), "0*</td>", "* Weeks is averaged "+says)
		for _, c := range Charts(only(run)) {
			if strings.Contains(string(c.SVG()), says) != strings.Contains(c.Name, "weeks") {
				t.Errorf("%s is marked wrongly", c.Name)
			}
		}
	}
}

func TestSweepsUseExactValuesAndSaySo(t *testing.T) {
	run := sampleSweep("blood", "map", []string{"gentler"}, wholeNumbers("a", 2), wholeNumbers("b", 2))
	run.Cases[0].Rows[1].Exact = new(10.25)
	r := only(run)
	wantText(t, printedAs(t, r, Table, 0), "(across): exact A 1 2", "1 52.3% 52.3%", "exact, or simulated where marked ≈", "1 10.2 ≈20")
	wantText(t, svgOf(t, r, "blood-map-learned"), "Chance: exact.", ">52.3%<")
	// The simulated difference is 0.1%, and the exact one nothing.
	wantText(t, printedAs(t, r, Table, 0), "gentler makes no clear difference to learned in any cell.")
	wantText(t, printedAs(t, r, CSV, 0), "learned,1000,0.5,0.015")
}

func TestRoundingInExactValuesIsNoEffect(t *testing.T) {
	run := sampleSweep("blood", "line", nil, wholeNumbers("a", 3))
	run.Cases[0].Rows[1].Exact, run.Cases[1].Rows[1].Exact = new(0.3), new(0.30000000000000004)
	if got := seq.Map(Charts(only(run)), func(c Chart) string { return c.Name }); !slices.Equal(got, []string{"blood-line-learned"}) {
		t.Errorf("drew %s", got)
	}
}

func TestTheExactEngineClaimsNoTrials(t *testing.T) {
	run := sampleSweep("blood", "rite", nil)
	c := &run.Cases[0]
	c.Engine, c.Trials = result.ExactEngine, 0
	c.Rows[0].Summary = &result.Summary{Estimate: certain(0.523341), MeanOnly: true}
	c.Rows[1] = result.Row{Metric: "weeks", Exact: new(2.5), Share: 0.4, Summary: &result.Summary{
		Estimate: certain(2.5), Min: 1, Max: 3, NoMax: true, P10: 1, P50: 3, P90: 3, Histogram: result.Histogram{Values: []float64{1, 3}, Chances: []float64{0.25, 0.75}},
	}}
	r, err := ReadResults([]byte(printedAs(t, only(run), JSON, 0)))
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, printedAs(t, r, Table, 0), "Solved exactly, with no trials.", "Learned chance 52.3341% Weeks weeks 2.5* 1 3 3", "only the 40%")
	wantText(t, printedAs(t, r, CSV, 0), "0.523341,,,,,,,0.523341", ",1,1,3,3,,2.5")
	wantText(t, svgOf(t, r, "blood-rite-weeks-distribution"), "3: 75.00%")
}

func TestPowerIsInSpellLevelsOnlyWhileACastIsWorthItsSize(t *testing.T) {
	r := comparison("gentler")
	r.Knobs = append(r.Knobs, result.Knob{System: "yardstick", Name: "power", Value: "size", Default: "size"})
	wantText(t, svgOf(t, r, "variant-gentler-day"), ">Power (spell levels)<")
	r.Variants[0].Set = []result.Setting{{Knob: result.PowerKnob, Value: "size * size"}}
	wantNoText(t, svgOf(t, r, "variant-gentler-day"), "spell levels")
}

func TestCautionIsNotChartedForCastersWhoHeedNoRisk(t *testing.T) {
	r := comparison()
	setMeans(&r.Runs[0], result.Metric{Name: "doom", Own: true, Priced: true}, always(0.25))
	point := func(price float64) result.RiskPoint {
		return result.RiskPoint{Price: price, Day: []result.Estimate{certain(9 - price)}, Risk: []result.Estimate{certain(1 - price)}}
	}
	r.Risks = []result.Risk{{System: "blood", Metric: "doom", Points: []result.RiskPoint{point(0), point(1)}}}
	wantText(t, Body(r, nil), "what caution costs")
	r.Knobs = append(r.Knobs, result.Knob{System: "yardstick", Name: "policy", Value: "biggest", Default: "best"})
	wantNoText(t, Body(r, nil), "what caution costs")
}

func TestFindingsAreWordedWithTheNamesInForce(t *testing.T) {
	r := sample(asIs)
	r.Findings = []result.Finding{
		{Kind: result.Trap, System: "blood", Text: "stale", Facts: &result.Facts{Levels: []result.Span{{From: 7, To: 20}}, At: []int{20}, Value: 4}},
		{Kind: result.Cliff, System: "blood", Text: "Blood Magic jumps."},
	}
	r.Charts.Names = map[string]string{"blood": "Gore"}
	got := Findings(r)
	const want = "In Gore, always trying the biggest cast is a trap from level 7 on: at level 20 that lands 4 power a day, where best play lands 43 a day."
	if got[0].Text != want || got[1].Text != r.Findings[1].Text {
		t.Errorf("got %q and %q", got[0].Text, got[1].Text)
	}
}

func TestDamagedFactsAreStillWorded(t *testing.T) {
	r := sample(asIs)
	r.Trust = &result.Trust{Levels: []int{1, 99}, Curves: []result.Curve{{System: "blood"}, {System: "nobody", Means: []float64{1}}}}
	for kind := range strings.FieldsSeq("plateau cliff crossover overtaking trap swing unused surplus broad narrow overkill unreliable caution") {
		for _, facts := range []result.Facts{{}, {At: []int{-1, 99}, Levels: []result.Span{{From: 9, To: -2}}, Other: "nobody", Labels: []string{"a"}}} {
			r.Findings = []result.Finding{{Kind: result.FindingKind(kind), System: "blood", Facts: &facts}}
			if Findings(r)[0].Text == "" {
				t.Errorf("a finding of the kind %s has no words", kind)
			}
		}
	}
	if !strings.Contains(Body(r, nil), "How far can you trust this?") {
		t.Error("the trust is missing")
	}
}

func TestAHouseRulesOwnMetricHasNoBefore(t *testing.T) {
	r := comparison("gentler")
	run := &r.Runs[0]
	run.Metrics = append(run.Metrics, result.Metric{Name: "surges", Own: true})
	for level := 1; level <= 20; level++ {
		run.Cases[1].Rows = append(run.Cases[1].Rows, result.Row{Stage: level, Metric: "surges", Summary: summaryAround(3)})
	}
	wantText(t, Body(r, nil), "Without it, there is no such measure.")
	wantNoText(t, svgOf(t, r, "variant-gentler-surges"), "before")
}

// trusted has Blood Magic at 43 and Classic at 23 in the end, and some alternatives that give both other means there.
func trusted(means map[string][2]float64) *result.Results {
	r := comparison()
	curves := func(last [2]float64) []result.Curve {
		return []result.Curve{{System: "blood", Means: []float64{last[0]}}, {System: "classic", Means: []float64{last[1]}}}
	}
	r.Trust = &result.Trust{Levels: []int{20}, Curves: curves([2]float64{43, 23})}
	for knob, last := range means {
		r.Trust.Alternatives = append(r.Trust.Alternatives, result.Alternative{Setting: result.Setting{Knob: knob, Value: "x"}, Curves: curves(last)})
	}
	return r
}

func TestABandHoldsWhatTheAlternativesGiveButNoOtherUnit(t *testing.T) {
	r := trusted(map[string][2]float64{result.FightsKnob: {43, 60}, result.PowerKnob: {400, 200}})
	wantText(t, svgOf(t, r, result.TrustChart), "Blood Magic, level 20: 43, from 43 to 43", "Classic, level 20: 23, from 23 to 60")
	wantText(t, Body(r, nil), "Other formulas for power are left out", "This decides most",
		"Classic lands about 60 and not 23 at level 20, while Blood Magic still lands 43.")

	r = trusted(map[string][2]float64{result.PowerKnob: {400, 200}})
	r.Trust.Curves = r.Trust.Curves[:1]
	wantText(t, Body(r, nil), "none of them changes that, other formulas for power aside.")
}

func TestDoubtfulSizesAreNotRanked(t *testing.T) {
	r := trusted(nil)
	r.Knobs = append(r.Knobs, result.Knob{System: "yardstick", Name: "power", Value: "size", Default: "size"})
	setMeans(&r.Runs[0], result.Metric{Name: result.PeakMetric}, always(50))
	setMeans(&r.Runs[0], result.Metric{Name: result.TopLevelMetric}, always(9))
	wantText(t, Body(r, nil), "finishes ahead", "the order always holds")
	r.Systems[0].SizesUnstated = true
	wantNoText(t, Body(r, nil), "finishes ahead", "the order always holds")
}

func TestWinsAreGivenAtBothEndsOfACareer(t *testing.T) {
	r := comparison()
	setMeans(&r.Runs[0], result.Metric{Name: result.WinsMetric}, func(level float64) float64 { return 2.1 - level/10 })
	wantText(t, Body(r, nil), "Wins 2 fights a day at first, and 0.10 in the end.")
}

func TestVarietyIsLeftOutWhereOnlyTheBaselineHasAny(t *testing.T) {
	r := comparison()
	setMeans(&r.Runs[1], result.Metric{Name: result.SolvesNowMetric}, always(0.3))
	wantNoText(t, Body(r, nil), "Variety")
}

func TestAScorecardWithNoRoomForRemarksSaysWhatIsAssumed(t *testing.T) {
	r := comparison()
	r.Systems[0].Caveats[0].Text = strings.Repeat("Its pool is assumed. ", 200)
	wantText(t, summarise(r, false).onOneScreen(80).Terminal(0), "The figures of Blood Magic rest on assumed or borrowed rules")
}
