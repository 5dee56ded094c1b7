package reports

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules/property"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

func drawn(t testing.TB, r *result.Results, workers int) map[string]string {
	t.Helper()
	files, err := Files(t.Context(), r, workers)
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]string{}
	for _, f := range files {
		if _, twice := byName[f.Name]; twice {
			t.Errorf("two files are called %s", f.Name)
		}
		byName[f.Name] = string(f.Data)
	}
	return byName
}

func TestChartsAreNamedForWhatTheyShow(t *testing.T) {
	got := seq.Map(Charts(sample(asIs)), func(c Chart) string { return c.Name })
	want := strings.Fields(`tuning-1 tornado-blood variant-gentler-day variant-gentler-day-difference
		day rankings blood-rite-chances blood-rite-weeks-distribution blood-rite-weeks-at-least blood-rite-weeks-difference
		blood-line-weeks blood-line-weeks-difference blood-line-learned
		blood-map-weeks-lines blood-map-weeks blood-map-weeks-lines-gentler blood-map-weeks-gentler
		blood-map-learned-lines blood-map-learned
		ratio drained_day short-day burst peak top_level known misfires weeks_studied
		learning-learned learning-weeks blood-chain-weeks blood-chain-stacked casts-blood casts-classic`)
	if !slices.Equal(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestReportExplainsItself(t *testing.T) {
	files := drawn(t, sample(asIs), 2)
	wantText(t, files[htmlFile], `Peak jumps at stage 18. <a href="appendix.html#chart-peak"`, "The Red Book")
	wantText(t, files["appendix.html"], `<figure id="chart-peak"`, "[3] (changed from [1, 3, 3])", "2 (changed from 1)")
	wantText(t, files[markdownFile], "([chart](charts/peak.svg))", "![Power in a day](charts/day.svg)")
	wantText(t, files["charts/learning-weeks.svg"], "Classic is not shown: learning takes no time.")
	wantText(t, files["charts/day.svg"], "<title>Classic, level 20: 23.00 (95% interval 22.90 to 23.10); 8 in 10 fall from 21 to 25</title>")
	wantText(t, files["charts/ratio.svg"], "Blood Magic, level 20: × 1.870")
	wantText(t, files["charts/blood-map-weeks.svg"], ">forbidden</text>", "stage 2, target 10 * stage: 50.00")
	wantText(t, files["charts/rankings.svg"], ">fights<", "it depends on a, b, c and 2 more together")
	if strings.Contains(files["appendix.html"], "<td>settled</td>") {
		t.Error("a knob that the text settles is listed as an assumption")
	}
	if link := regexp.MustCompile(`(src|href)="[^#]|url\(|<script`).FindString(strings.ReplaceAll(files[htmlFile], `"appendix.html`, `"#`)); link != "" {
		t.Errorf("the page reaches outside itself: %s", link)
	}
}

func TestRedrawingGivesTheSameBytesWithAnyWorkers(t *testing.T) {
	r := sample(asIs)
	r.Runs = r.Runs[4:5]
	r.Charts = result.Charts{Formats: []string{"pdf", "png", "svg"}, DPI: 72}
	first := drawn(t, r, 1)
	saved, err := ReadResults([]byte(first[jsonFile]))
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range drawn(t, saved, 7) {
		if data != first[name] {
			t.Errorf("%s differs", name)
		}
	}
	if !reflect.DeepEqual(saved, r) {
		t.Error("results.json lost something")
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile = "=<b>&\"'|\x1b[31m\n../\\\u202e\xff](x) `"
	r := sample(func(text string) string { return hostile + text })
	files := drawn(t, r, 2)
	files["terminal"] = printedAs(t, r, Table, 100)
	delete(files, jsonFile)
	for name, text := range files {
		if i := strings.IndexFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) || r == '\u202e' }); i >= 0 {
			t.Errorf("%s has a control character in %q", name, text[max(i-20, 0):i+1])
		}
		if !regexp.MustCompile(`^(charts/)?[a-z0-9_.-]+$`).MatchString(name) {
			t.Errorf("unsafe name %q", name)
		}
		if strings.Contains(text, "<b>") && name != csvFile && name != "terminal" {
			t.Errorf("%s has the user's markup", name)
		}
		if strings.HasSuffix(name, ".svg") {
			if err := xml.Unmarshal([]byte(text), new(struct{})); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
	if regexp.MustCompile(`[^\\]\]\(x\)|'\|`).MatchString(files[markdownFile]) {
		t.Error("the Markdown has the user's link or table bar")
	}
	for _, cell := range slices.Concat(records(t, files[csvFile])...) {
		if strings.HasPrefix(cell, "=") {
			t.Fatalf("the CSV has the formula %q", cell)
		}
	}
}

func TestChartNamesAreSafeOnEveryDisk(t *testing.T) {
	b := new(report)
	var got []string
	for _, key := range []string{"Épée", "epee", "魔法", "呪文", "CON", "../a b", strings.Repeat("x", 300)} {
		got = append(got, b.unusedName(result.ChartName(key)))
		b.charts = append(b.charts, Chart{Name: got[len(got)-1]})
	}
	if want := []string{"epee", "epee-2", "chart", "chart-2", "con-2", "a-b", strings.Repeat("x", 80)}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestChartOptionsAreHonoured(t *testing.T) {
	r := sample(asIs)
	r.Charts = result.Charts{
		Width: 5, Height: 3, Theme: "greyscale", Formats: []string{"svg"},
		Titles: map[string]string{"day": "Figure 1"}, Names: map[string]string{"blood": "Sanguinist", "gentler": "Second edition"},
	}
	files := drawn(t, r, 2)
	wantText(t, files["charts/day.svg"], `width="360pt" height="216pt"`, ">Figure 1<", ">Sanguinist<")
	wantText(t, files["charts/blood-line-weeks.svg"], ">Second edition<")
	for name, text := range files {
		for _, rgb := range regexp.MustCompile(`(?:fill|stroke)="#(..)(..)(..)"`).FindAllStringSubmatch(text, -1) {
			if rgb[1] != rgb[2] || rgb[2] != rgb[3] {
				t.Fatalf("%s has the colour %s", name, rgb[0])
			}
		}
	}
}

func TestBadChartOptionsAreAllNamed(t *testing.T) {
	r := sample(asIs)
	if err := CheckCharts(r, nil); err != nil {
		t.Fatal(err)
	}
	r.Charts = result.Charts{Width: -1, DPI: 5, Formats: []string{"gif"}, Theme: "dark", Titles: map[string]string{"day": "a", "dya": "b"}}
	wantText(t, CheckCharts(r, nil).Error(), "not -1", "not 5", `"gif"`, `"dark"`, `no chart "dya"`, "day, rankings")
	wantText(t, CheckCharts(r, func(string, []string) string { return "; a hint" }).Error(), `"dya" to give a title; a hint`)
	wantText(t, CheckChartOptions(result.Charts{Width: 40, Height: 40}).Error(), "144 million pixels")
	// A height that is left out grows with the width.
	wantText(t, CheckChartOptions(result.Charts{Width: 10, DPI: 1000}).Error(), "60 million pixels")
}

func TestBodyDrawsTheUnchangedRulesBehind(t *testing.T) {
	const faintLine = `stroke-opacity="0.50" fill="none" stroke-width="1.1"`
	edited, unedited := only(sampleCareer("blood", 2)), only(sampleCareer("blood", 9))
	if alone := Body(edited, nil); strings.Contains(alone, faintLine) || strings.Contains(alone, "<html") {
		t.Error("want a fragment with no faint line")
	}
	wantText(t, Body(edited, unedited), faintLine, ">200</text>") // the axis makes room for it
}

func TestReadResultsSaysWhatIsWrong(t *testing.T) {
	good := printedAs(t, sample(asIs), JSON, 0)
	for damaged, want := range map[string]string{
		`{"format":2,"version":"9.0","runs":"new"}`: `format 2, from spellcurve "9.0"`,
		`{"title":"x"}`:    "not the results.json",
		good[:len(good)/2]: "damaged",
		strings.Replace(good, `"counts":[250,500,250]`, `"counts":[250]`, 1):      "broken histogram",
		strings.Replace(good, `"at":["1"]`, `"at":[]`, 1):                         "does not match the sweep",
		strings.Replace(good, `"worst":3`, `"worst":4`, 1):                        "worst point",
		strings.Replace(good, `"formats":["svg"]`, `"dpi":1000000`, 1):            "dpi",
		strings.Replace(good, `"systems":[{"name":"b`, `"systems":[{"name":"`, 1): "not listed",
	} {
		if _, err := ReadResults([]byte(damaged)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// reportOn uses results in every way, if they are accepted at all.
func reportOn(data []byte) error {
	r, err := ReadResults(data)
	if err != nil {
		return nil //nolint:nilerr // refusing is right
	}
	Body(r, nil)
	return errors.Join(Print(io.Discard, r, Markdown, Terminal{}), Print(io.Discard, r, CSV, Terminal{}), Print(io.Discard, r, Table, Terminal{40}))
}

// shortSample is the sample with careers of two stages.
func shortSample() *result.Results {
	r := sample(asIs)
	for _, run := range r.Runs[:2] {
		for i := range run.Cases {
			c := &run.Cases[i]
			c.Rows, c.Casts = c.Rows[:2*len(run.Metrics)], c.Casts[:3]
		}
	}
	return r
}

// damage zeroes, shortens or inflates some parts of a value.
func damage(t *rapid.T, v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		damage(t, v.Field(rapid.IntRange(0, v.NumField()-1).Draw(t, "field")))
	case rapid.IntRange(0, 5).Draw(t, "zero") == 5:
		v.SetZero()
	case kind == reflect.Pointer && !v.IsNil():
		damage(t, v.Elem())
	case kind == reflect.Slice && v.Len() > 0:
		if i := rapid.IntRange(0, v.Len()-1).Draw(t, "index"); rapid.IntRange(0, 5).Draw(t, "cut") == 5 {
			v.SetLen(i)
		} else {
			damage(t, v.Index(i))
		}
	case v.CanInt():
		v.SetInt(rapid.SampledFrom([]int64{-1, 0, 1<<63 - 1, -1 << 63}).Draw(t, "whole"))
	case v.CanFloat():
		v.SetFloat(rapid.SampledFrom([]float64{0, -1, 5e-324, 1.7e308, -1.7e308}).Draw(t, "number"))
	case kind == reflect.String:
		v.SetString(rapid.SampledFrom([]string{"", "career", "day", "1", "NaN"}).Draw(t, "text"))
	}
}

func TestDamagedResultsAreRefusedOrReported(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		r := shortSample()
		r.Runs = []result.Run{r.Runs[1], rapid.SampledFrom(r.Runs).Draw(t, "run")}
		for range rapid.IntRange(1, 6).Draw(t, "faults") {
			damage(t, rapid.SampledFrom([]reflect.Value{reflect.ValueOf(r), reflect.ValueOf(&r.Runs)}).Draw(t, "part").Elem())
		}
		var data bytes.Buffer
		if err := errors.Join(writeJSON(&data, r), reportOn(data.Bytes())); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzReadResults(f *testing.F) {
	for _, run := range shortSample().Runs {
		f.Add([]byte(printedAs(f, only(run), JSON, 0)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := reportOn(data); err != nil {
			t.Fatal(err)
		}
	})
}

func TestFilesStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Files(ctx, sample(asIs), 2); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkFiles(b *testing.B) {
	r := sample(asIs)
	r.Charts.Formats = nil
	for b.Loop() {
		drawn(b, r, 1)
	}
}

func BenchmarkBody(b *testing.B) {
	r := sample(asIs)
	for b.Loop() {
		Body(r, r)
	}
}
