package reports

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

func TestAReportOpensWithItsAnswer(t *testing.T) {
	wantOrder(t, drawn(t, comparison(), 1)[htmlFile], `<figure id="chart-day"`, ">Scorecard<", "Findings</h2>", `id="chart-ratio"`)
	wantOrder(t, printedAs(t, comparison(), Table, 0), "Scorecard", "Findings", "Power in a day")
	ruled := comparison("gentler")
	wantOrder(t, drawn(t, ruled, 1)[htmlFile], `<figure id="chart-variant-gentler-day"`, `<figure id="chart-day"`)
	wantOrder(t, printedAs(t, ruled, Table, 0), "House rule: gentler", "Scorecard, with the unchanged rules", "Findings, with the unchanged rules")
	ruled.Variants[0].Set[0].Knob = result.FoeKnob
	wantOrder(t, Body(ruled, nil), `<figure id="chart-day"`, `<figure id="chart-variant-gentler-day"`)
}

// setMeans gives a metric a value that never varies, at every level.
func setMeans(run *result.Run, m result.Metric, mean func(level float64) float64) {
	c := &run.Cases[0]
	if !hasValue(run, m.Name) {
		run.Metrics = append(run.Metrics, m)
		for level := 1; level <= 20; level++ {
			c.Rows = append(c.Rows, result.Row{Stage: level, Metric: m.Name})
		}
	}
	for _, row := range rowsOf(c, m.Name) {
		v := mean(float64(row.Stage))
		row.Summary = &result.Summary{Trials: c.Trials, Estimate: certain(v), Min: v, P10: v, P50: v, P90: v, Max: v}
	}
}

func always(v float64) func(float64) float64 { return func(float64) float64 { return v } }

func TestTheScorecardIsWorkedOutFromTheResults(t *testing.T) {
	r := comparison()
	blood, classic := &r.Runs[0], &r.Runs[1]
	// Blood tries 0.8 casts at level 1 and 8 at level 20, and lands its mean ± 2.
	setMeans(blood, result.Metric{Name: "misfires"}, always(0.4))
	setMeans(blood, result.Metric{Name: "solves_now"}, always(0.8))
	setMeans(blood, result.Metric{Name: "doom", Own: true, Priced: true}, always(0.25))
	setMeans(classic, result.Metric{Name: "misfires"}, always(0))
	setMeans(classic, result.Metric{Name: "solves_now"}, always(0.3))
	setMeans(classic, result.Metric{Name: "day"}, always(10))
	wantText(t, printedAs(t, r, Table, 0),
		"Blood Magic 5 23 43 ±40→5% 80% 50→5% 0.25 doom 43 weeks", "Classic 10 10 10 0% 30% 0% none 23 weeks",
		"Blood Magic: Starts behind, grows 8.6-fold and finishes ahead, as things are assumed here. Its pool is assumed.",
		"An arrow goes from level 1 to level 20.")
	r.Trust = &result.Trust{
		Levels: []int{1, 20}, Curves: []result.Curve{{System: "blood", Means: []float64{5, 43}}, {System: "classic", Means: []float64{10, 10}}},
		Alternatives: []result.Alternative{{Setting: result.Setting{Knob: "blood.mp"}, Curves: []result.Curve{{System: "blood", Means: []float64{2, 9}}}}},
	}
	wantText(t, printedAs(t, r, Table, 0), "finishes ahead, but its finish rests on an assumption (Blood Magic's magic points)")
	wantText(t, Body(r, nil), "At level 1 this much of the order always holds: Classic; then Blood Magic. At level 20 no part of the order holds")
	wantText(t, svgOf(t, r, result.TrustChart), "Blood Magic, level 20: 43, from 9 to 43")
	setMeans(classic, result.Metric{Name: "dead", Own: true, Cost: true, Chance: true}, always(0.3))
	wantText(t, printedAs(t, r, Table, 0), "; at level 20, “dead” stands at 30%")
	wantText(t, svgOf(t, r, result.VarietyChart), "Blood Magic, level 20: 43 power, and solves 80%", ">Classic<")
	wantText(t, svgOf(t, r, "blood-career-doom"), "Blood Magic: doom", "level 7: 0.25")
}

func TestChartsSayLevelAndNoTypedName(t *testing.T) {
	for _, c := range Charts(comparison("gentler")) {
		if word := regexp.MustCompile(`(?i)\bstage\b|\w+_\w+`).FindString(string(c.SVG()) + c.Caption); word != "" {
			t.Errorf("%s says %q", c.Name, word)
		}
	}
	wantText(t, Body(comparison(), nil), "Power on a drained day <code>drained_day</code>")
}

func TestEveryChartObeysNames(t *testing.T) {
	r := sample(asIs)
	r.Checks[0].Target = &result.Target{System: "blood", Experiment: result.Career, Variant: "gentler", Metric: "day", RelativeTo: "classic"}
	r.Charts.Names = map[string]string{"blood": "Red", "classic": "Old", "gentler": "Soft"}
	r.Tornado.Groups[0].Effects[0].Knob = "blood.cost"
	for _, c := range Charts(r) {
		if word := regexp.MustCompile(`(?i)blood|classic|gentler`).FindString(string(c.SVG())); word != "" {
			t.Errorf("%s says %q", c.Name, word)
		}
	}
}

func TestAChartsWordsCanBeReplacedOrLeftOut(t *testing.T) {
	r := comparison()
	r.Knobs[1].Value = "9"
	day := func(text string) map[string]string { return map[string]string{"day": text} }
	r.Charts = result.Charts{Titles: day("A"), Subtitles: day("<B>"), XLabels: day("C"), YLabels: day("D"), Notes: day("E")}
	wantText(t, svgOf(t, r, "day"), ">A<", ">&lt;B&gt;<", ">C<", ">D<", ">E<")
	r.Charts = result.Charts{Titles: day(""), Subtitles: day(""), XLabels: day(""), YLabels: day(""), Notes: day("")}
	words := regexp.MustCompile(`>(\pL[^<]*)</text>`).FindAllStringSubmatch(svgOf(t, r, "day"), -1)
	if got := seq.Map(words, func(match []string) string { return match[1] }); !slices.Equal(got, []string{"Classic", "Blood Magic"}) {
		t.Errorf("wrote %q", got)
	}
	wantText(t, drawn(t, r, 1)[markdownFile], "![Power in a day](charts/day.svg)")
}

func TestBandsBackgroundColoursAndRangesAreHonoured(t *testing.T) {
	r := comparison()
	const band, background = `fill-opacity="0.13"`, `height="100%" fill="#fff"`
	wantText(t, svgOf(t, r, "day"), band, background, "shaded")
	setMeans(&r.Runs[0], result.Metric{Name: "solves_now"}, always(0.4))
	r.Charts = result.Charts{
		NoBands: true, Background: result.Transparent, Colours: map[string]string{"blood": "dark red"},
		YRanges: map[string]result.Range{"day": {Max: new(500.0)}, "solves_now": {Max: new(100.0)}},
	}
	wantNoText(t, svgOf(t, r, "day"), band, background, "shaded")
	wantText(t, svgOf(t, r, "day"), `stroke="#8b0000"`, ">500<")
	wantText(t, svgOf(t, r, "solves_now"), ">100%<")
}

func TestOptionsThatFitNothingAreNamed(t *testing.T) {
	r := comparison()
	r.Charts = result.Charts{
		Subtitles: map[string]string{"dya": ""}, Colours: map[string]string{"blod": "red"},
		YRanges: map[string]result.Range{"ratio": {Min: new(0.0)}, "rankings": {Min: new(0.0)}},
	}
	wantText(t, CheckCharts(r, nil).Error(), `no chart "dya" to give a subtitle`, `"blod" to give a colour`, `"ratio" shows multiples`, `"rankings" has names`)
}

func TestBeforeAndAfterShowsTheBaselineAndTheTarget(t *testing.T) {
	r := comparison("gentler")
	near := result.Range{Min: new(0.5), Max: new(1.5)}
	r.Targets = []result.Target{{
		System: "blood", Experiment: result.Career, Variant: "gentler", Metric: "day", RelativeTo: "classic", Bounds: []result.Bounds{{Stage: 7, Range: near}, {Stage: 8, Range: near}},
	}}
	f := Charts(r)[0].figure
	goal := f.Lines[slices.IndexFunc(f.Lines, func(l chart.Line) bool { return l.Role == chart.Goal })].Points
	// Classic lands 10 and 11 there.
	if len(goal) != 3 || goal[1].X != 7 || goal[1].Low != 5 || goal[1].High != 15 || goal[2].High != 16.5 {
		t.Errorf("the target is %+v", goal)
	}
	if got := strings.Join(seq.Map(f.Lines, func(l chart.Line) string { return l.Label }), "|"); got != "|Blood Magic, before|Blood Magic, after|Classic" {
		t.Errorf("the lines are %s", got)
	}
}

func TestCautionIsChartedByPrice(t *testing.T) {
	r := comparison()
	setMeans(&r.Runs[0], result.Metric{Name: "doom", Own: true, Priced: true, Price: 2}, always(1))
	point := func(price, power, risk float64) result.RiskPoint {
		return result.RiskPoint{Price: price, Day: []result.Estimate{certain(power - 1), certain(power + 1)}, Risk: []result.Estimate{certain(risk), certain(risk)}}
	}
	r.Risks = []result.Risk{{System: "blood", Metric: "doom", Price: 2, Points: []result.RiskPoint{point(0, 30, 3), point(2, 24, 1), point(8, 10, 0), point(32, 10, 0)}}}
	wantText(t, svgOf(t, r, "risk-blood-doom"), ">price 0<", ">price 2 (in force)<", ">price 8–32<", "price 2: 1 doom, and 24 power")
}

func TestSystemsAndVariantsShareNoColour(t *testing.T) {
	r := &result.Results{Variants: []result.Variant{{Name: "soft"}}}
	for _, style := range []int{0, 2, 3, 6, 13, 14} {
		r.Systems = append(r.Systems, result.System{Name: strconv.Itoa(style), Style: style})
	}
	b := newReport(r)
	inks := append(seq.Map(r.Systems, func(s result.System) chart.Ink { return b.ink(s.Name) }), b.variantInk(&result.Run{System: "0"}, "soft"))
	for i, ink := range inks {
		if j := slices.IndexFunc(inks, func(other chart.Ink) bool { return other.Colour == ink.Colour }); j != i {
			t.Errorf("lines %d and %d have one colour", j, i)
		}
	}
}

func TestChoicesAreShownByOptionAndBySituation(t *testing.T) {
	run := sampleSweep("blood", "rite", nil)
	const decisions = `[{"label": "roll again", "options": [{"option": "no", "times": 0.5}, {"option": "yes", "times": 1.5}], "situations": [
		{"facts": [{"name": "total", "value": "19"}], "option": "yes", "times": 1.5}, {"facts": [{"name": "total", "value": "20"}], "option": "no", "times": 0.5}]}]`
	if err := json.Unmarshal([]byte(decisions), &run.Cases[0].Decisions); err != nil {
		t.Fatal(err)
	}
	wantText(t, printedAs(t, only(run), Table, 0), "no 25.00% 0.5 yes 75.00% 1.5", "19 yes 1.5 20 no 0.5")
	wantText(t, svgOf(t, only(run), "blood-rite-choice-roll-again"), "yes: 75.00%")
}

func TestACheckIsSaidInWords(t *testing.T) {
	r := comparison("gentler")
	band := result.Range{Min: new(0.85), Max: new(1.15)}
	check := sampleCheck("as typed", 0.5, result.Failed)
	check.Target = &result.Target{
		System: "blood", Experiment: result.Career, Variant: "gentler", Metric: "drained_day", Stat: result.StatP50, RelativeTo: "classic",
		Bounds: []result.Bounds{{Stage: 1, Range: band}, {Stage: 4, Range: band}, {Stage: 5, Range: band}},
	}
	r.Checks, r.Charts.Names = []result.Check{check}, map[string]string{"classic": "Old"}
	wantText(t, printedAs(t, r, Table, 0), "Blood Magic under gentler: power on a drained day (the median) should be 85% to 115% of Old's at levels 1 and 4–5")
	check.Target.Bounds[0].Max = new(2.0)
	wantText(t, printedAs(t, r, Table, 0), "failed as typed")
}
