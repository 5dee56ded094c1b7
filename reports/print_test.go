package reports

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules/property"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

func printed(t testing.TB, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func printedAs(t testing.TB, r *result.Results, f Format, width int) string {
	t.Helper()
	return printed(t, func(w io.Writer) error { return Print(w, r, f, Terminal{width}) })
}

// wantText checks for phrases, however they are spaced or wrapped.
func wantText(t *testing.T, got string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(join(got), phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, got[:min(len(got), 6000)])
		}
	}
}

func records(t *testing.T, text string) [][]string {
	t.Helper()
	all, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestSummaryShowsEveryKindOfResult(t *testing.T) {
	wantText(t, printedAs(t, sample(asIs), Table, 0),
		"Blood Magic 5 (3–7) 13 (11–15) 23 (21–25) 33 (31–35) 43 (41–45)",
		"- Peak jumps at stage 18.",
		"Power in a day (day) 20 43.00 44.00 +1.00 +0.95 to +1.05 higher",
		"Learned chance 50.0% 47.0% to 53.0% 52.3341%",
		"Weeks weeks 10.00 9.90 to 10.10 8 10 12",
		"+0.10% -0.90% to +1.10% no clear difference",
		"3 2 1 60.00%", "played directly.", "Stopped at the cap of 1,000 trials",
		"-3 forbidden forbidden", "3 70 80 forbidden", "Forbidden: too many stages.",
		"Cost 1 +6.00 +5.60 to +6.40", "no clear difference from: idle",
		"2 Blood Magic leads, but it depends on fights", "5 neither leads, but it depends on a, b, c and 2 more together", "3–4 robust: Blood Magic leads",
		"set: blood.cost: 3 * level", "held day stays near classic's 1.040 (1.030 to 1.050) at level 7")
}

func TestOneCareerIsShownStageByStage(t *testing.T) {
	wantText(t, printedAs(t, only(sampleCareer("blood", 2)), Table, 0), "Level day (day) Bad day–good day (drained_day)", "7 17 15–19 16")
}

func TestSummaryFitsTheTerminal(t *testing.T) {
	for _, width := range []int{50, 80, 100} {
		for line := range strings.Lines(printedAs(t, sample(asIs), Table, width)) {
			if utf8.RuneCountInString(line)-1 > width {
				t.Errorf("wider than %d: %s", width, line)
			}
		}
	}
}

func TestHistogramsAppearOnlyOnATerminal(t *testing.T) {
	r := only(sampleSweep("blood", "rite", nil))
	wantText(t, printedAs(t, r, Table, 80), "8 25.00% "+strings.Repeat("█", 14)+" 10")
	if got := printedAs(t, r, Table, 0) + printedAs(t, r, Markdown, 80); strings.Contains(got, "█") {
		t.Errorf("a histogram away from a terminal:\n%s", got)
	}
}

func TestCSVIsTidy(t *testing.T) {
	r := only(sampleSweep("blood", "rite", []string{"=gentler"}), sampleSweep("blood", "line", nil, result.Axis{Knob: "stage", Values: []string{"-3", "-x"}}))
	const want = `system,variant,experiment,knob_stage,stage,metric,trials,mean,stderr,ci_low,ci_high,sd,min,p10,p50,p90,max,exact,diff,diff_low,diff_high,note,play
blood,,rite,,,learned,1000,0.5,0.015,0.47,0.53,0.5,0,0,0,1,1,0.523341,,,,,
blood,,rite,,,weeks,1000,10,0.05,9.9,10.1,1.4142135623730951,8,8,10,12,12,,,,,,
blood,'=gentler,rite,,,learned,1000,0.5,0.015,0.47,0.53,0.5,0,0,0,1,1,0.523341,0.001,-0.009000000000000001,0.011,,
blood,'=gentler,rite,,,weeks,1000,8,0.05,7.9,8.1,1.4142135623730951,6,6,8,10,10,,-2,-2.25,-1.75,,
blood,,line,-3,,learned,1000,0.5,0.015,0.47,0.53,0.5,0,0,0,1,1,0.523341,,,,,
blood,,line,-3,,weeks,1000,10,0.05,9.9,10.1,1.4142135623730951,8,8,10,12,12,,,,,,
blood,,line,'-x,,learned,1000,0,0,0,0,0,0,0,0,0,0,,,,,too many stages,
blood,,line,'-x,,weeks,0,,,,,,,,,,,,,,,too many stages,
`
	if got := printedAs(t, r, CSV, 0); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestSweptColumnsNeverShadowAnother(t *testing.T) {
	if got := csvHeader([]string{"mean", "knob_mean", "system"})[3:6]; !slices.Equal(got, []string{"knob_knob_mean", "knob_mean", "knob_system"}) {
		t.Errorf("columns = %q", got)
	}
}

func TestFormulasAreNeutralisedAndNumbersAreNot(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+cmd": "'+cmd", "@SUM(A1)": "'@SUM(A1)", "-1+2": "'-1+2", "\t=1": "' =1", "-inf": "'-inf",
		"-15": "-15", "-1.5e3": "-1.5e3", "+5": "+5", "a=b": "a=b", "": "",
	} {
		if got := textCell(text); got != want {
			t.Errorf("textCell(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCSVNumbersKeepFullPrecision(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		want := rapid.Float64().Draw(t, "number")
		if got, err := strconv.ParseFloat(numberCell(want), 64); err != nil || got != want {
			t.Fatalf("%v was written as %s", want, numberCell(want))
		}
	})
}

func TestNumbersAreWrittenForPeople(t *testing.T) {
	for _, pair := range [][2]string{
		{count(1234567), "1,234,567"}, {count(-123), "-123"}, {result.Amount(15.7002), "15.7"}, {result.Amount(0.00123), "0.0012"}, {result.Amount(1234.5), "1234"},
		{value(100), "100"}, {value(0.1 + 0.2), "0.3"}, {fixed(-0.001, 1), "0.0"},
		{percent(1e-9), "<0.01%"}, {percent(1 - 1e-9), ">99.99%"}, {percent(1), "100.00%"},
		{scale{*estimate(0.523341, 0.0001), true}.withInterval(), "52.334% (95% interval 52.324% to 52.344%)"},
	} {
		if pair[0] != pair[1] {
			t.Errorf("got %s, want %s", pair[0], pair[1])
		}
	}
}

func oddsAs(t *testing.T, f Format, odds ...result.Odds) string {
	t.Helper()
	return printed(t, func(w io.Writer) error { return PrintOdds(w, odds, f, Terminal{}) })
}

func TestOddsStandSideBySide(t *testing.T) {
	wantText(t, oddsAs(t, Table, sumOf(2, 6), sumOf(1, 10)),
		"2d6 7 2.415 2 4 7 10 12", "1d10 5.5 2.872 1 1 5 9 10", "7 16.67% 58.33% 10.00% 40.00%")
}

func TestOddsCSV(t *testing.T) {
	const want = "expression,value,probability,at_least,at_most\n2d2,2,0.25,1,0.25\n2d2,3,0.5,0.75,0.75\n2d2,4,0.25,0.25,1\n"
	if got := oddsAs(t, CSV, sumOf(2, 2)); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestLongOddsAreGrouped(t *testing.T) {
	got := oddsAs(t, Table, sumOf(100, 6))
	wantText(t, got, "100d6 350 17.08", "350 to 354 11.54% 51.17%", "or less", "or more")
	if lines := strings.Count(got, "\n"); lines > 60 {
		t.Errorf("%d lines", lines)
	}
	wantText(t, oddsAs(t, Table, sumOf(1, 100)), "37 1.00% 64.00%")
}

func TestBinsLoseNoChance(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfNDistinct(rapid.Float64Range(-1e9, 1e9), 1, 200, rapid.ID).Draw(t, "values")
		slices.Sort(values)
		o := result.Odds{Values: values, Chances: slices.Repeat([]float64{1 / float64(len(values))}, len(values))}
		most, total := rapid.IntRange(2, 50).Draw(t, "most"), 0.0
		bins, _ := binned([]result.Odds{o}, most, 0.02)
		for _, b := range bins {
			total += b.chances[0]
		}
		// There may be a part-filled range and a tail at each end.
		if math.Abs(total-1) > 1e-9 || len(bins) > most+4 {
			t.Fatalf("%d bins hold %v", len(bins), total)
		}
	})
}

func TestGridPrintsInEveryFormat(t *testing.T) {
	g := Grid{Title: "Knobs", Header: []string{"knob", "default"}, Rows: [][]string{{"die", "=d100"}}}
	as := func(f Format) string { return printed(t, func(w io.Writer) error { return g.Print(w, f, Terminal{}) }) }
	wantText(t, as(Table), "Knobs knob default", "die =d100")
	wantText(t, as(Markdown), "| die | =d100 |")
	wantText(t, as(CSV), "knob,default die,'=d100")
	var back Grid
	if err := json.Unmarshal([]byte(as(JSON)), &back); err != nil || back.Rows[0][1] != "=d100" {
		t.Errorf("read back %v, %v", back, err)
	}
}

func TestParseFormat(t *testing.T) {
	if f, err := ParseFormat("CSV"); f != CSV || err != nil {
		t.Errorf("got %q, %v", f, err)
	}
	if _, err := ParseFormat("xml"); err == nil || !strings.Contains(err.Error(), "table, markdown, csv or json") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkTenThousandCells(b *testing.B) {
	r := only(sampleSweep("blood", "map", nil, wholeNumbers("a", 100), wholeNumbers("b", 100)))
	for _, f := range []Format{CSV, JSON, Markdown, Table} {
		b.Run(string(f), func(b *testing.B) {
			for b.Loop() {
				printedAs(b, r, f, 0)
			}
		})
	}
}

func TestAnEndlessTailBecomesOneRow(t *testing.T) {
	o := result.Odds{Expression: "tosses"}
	for tosses := 1.0; tosses <= 50; tosses++ {
		o.Values, o.Chances = append(o.Values, tosses), append(o.Chances, math.Exp2(-tosses))
	}
	wantText(t, oddsAs(t, Table, o), "14 0.01% 0.01% 15 or more 0.01% 0.01% Some values are grouped")
}

func TestASweepNamesTheMetricsThatAVariantLeavesAlone(t *testing.T) {
	run := sampleSweep("blood", "line", []string{"gentler"}, wholeNumbers("a", 3))
	run.Cases[1].Rows[0].Diff, run.Cases[3].Rows[0].Diff = new(result.Estimate), new(result.Estimate)
	wantText(t, printedAs(t, only(run), Table, 0), "lower 2 Weeks 20.00 18.00", "gentler makes no clear difference to learned in any cell.")
}

func TestAVariantsTableShowsTheStageThatChangedMost(t *testing.T) {
	run := sampleCareer("blood", 2, "gentler")
	run.Cases[1].Row(7, "peak").Diff, run.Cases[1].Row(8, "burst").Diff = estimate(5, 1), estimate(5, 4)
	got := join(printedAs(t, only(run), Table, 0))
	if !strings.Contains(got, "(peak) 7 16.00 17.00 +5.00") || strings.Contains(got, "(burst) 8") {
		t.Errorf("want peak's stage 7, and not burst's doubtful stage 8, in:\n%s", got)
	}
}

func TestAnAnalysisIsPrintedWithoutItsRuns(t *testing.T) {
	r := only(sampleCareer("blood", 2))
	r.Checks = []result.Check{sampleCheck("day stays near", 0.5, result.Failed)}
	if got := printedAs(t, r, Table, 0); !strings.HasPrefix(got, "Checks") || !strings.Contains(got, "0 of 1 check held.") {
		t.Errorf("got:\n%s", got)
	}
}

func TestOddsHaveABodyAndCharts(t *testing.T) {
	odds := []result.Odds{sumOf(2, 6)}
	wantText(t, OddsBody(odds), "<title>7: 16.67%</title>", "<title>7 or more: 58.33%</title>")
	if got := seq.Map(OddsCharts(odds), func(c Chart) string { return c.Name }); !slices.Equal(got, []string{"distribution", "at-least"}) {
		t.Errorf("got %q", got)
	}
}
