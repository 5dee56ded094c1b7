package server

import (
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/spellcurve/spellcurve/cmd/internal/workbench/browsertest"
)

var browser browsertest.Browser

func TestMain(m *testing.M) {
	defer browser.Close()
	m.Run()
}

// open serves a study, and visits its page.
func open(t testing.TB, study, address string) *browsertest.Tab {
	t.Helper()
	server := httptest.NewServer(serve(t, study))
	t.Cleanup(server.Close)
	return browser.Open(t, server.URL+"/?"+address)
}

func site(p *browsertest.Tab) string { return browsertest.Evaluate[string](p, "location.origin") + "/" }

var byID = browsertest.ByID

const (
	stageTarget = "megaspell.stage_target"
	smallStudy  = "trials: 40\nsystems: [megaspell, classic]\nset: {yardstick.stages: 4}\n"
)

func TestBrowserEditsAKnob(t *testing.T) {
	p := open(t, folder(t, "house.yaml", smallStudy), "")
	unchanged := p.Chart()
	p.Click(`[data-name=megaspell] > summary`)
	p.Retype(stageTarget, "3*stage")
	edited := p.Chart()
	if edited == unchanged {
		t.Fatal("the chart did not change")
	}
	contains(t, p.Text("#bar"), "Before your edits", "40 careers")
	contains(t, p.Text(".knob.changed"), "stage_target")

	// A bad formula is explained beside its box, which keeps the focus.
	p.Retype(stageTarget, "stge")
	contains(t, p.Text(".knob.changed .problem"), `did you mean "stage"`)
	if p.Chart() != edited || browsertest.Evaluate[string](p, "document.activeElement.id") != stageTarget {
		t.Error("a bad formula should leave the chart and the focus as they were")
	}

	p.Retype(stageTarget, "3*stage")
	p.Reload()
	if p.Chart() != edited || p.Text(".knob.changed .problem") != "" {
		t.Error("reloading lost the edit")
	}

	p.Click(".knob.changed .reset")
	if p.Chart() != unchanged {
		t.Error("a reset did not bring back the unchanged rules")
	}
	p.Await(`location.search === ""`)
	p.Back()
	if p.Chart() != edited {
		t.Error("Back did not bring back the edit")
	}
}

func TestBrowserDownloadsTheEditedStudyAndAChart(t *testing.T) {
	p := open(t, folder(t, "house.yaml", smallStudy), "seed=5&megaspell.stage_size=2")
	p.Retype(stageTarget, "7*stage")
	p.Click("#download")
	contains(t, p.Text("#downloads"), "spellcurve compare house-workbench.yaml")
	study, _ := os.ReadFile(p.Download("[data-download=study]", "house-workbench.yaml"))
	contains(t, string(study), "7*stage", "seed: 5")
	chart, _ := os.ReadFile(p.Download("#chart-day [data-format=svg]", "day.svg"))
	contains(t, string(chart), "Power in a day")
}

func TestBrowserWorksByKeyboard(t *testing.T) {
	p := open(t, "", "run=megaspell/chain&trials=1000")
	p.Focus(byID("megaspell.stages slider"))
	p.Press(kb.ArrowLeft)
	contains(t, p.Text("#results"), "73.71%") // 0.91 × 0.81

	p.Focus("#lead svg")
	p.Press(kb.ArrowRight)
	contains(t, p.Text("#tip"), "%")

	p.Focus("#filter")
	p.Press("backl")
	if got := p.Text("#knobs"); !strings.Contains(got, "backlash") || strings.Contains(got, "max_stages") {
		t.Errorf("the filter leaves %q", got)
	}

	p.Focus("#tab-charts")
	p.Press(kb.ArrowRight)
	p.Retype("values", "5,6")
	contains(t, p.Text("#results"), "stages", "forbidden")
	p.Focus("#tab-sweep")
	p.Press(kb.ArrowRight + kb.ArrowRight)
	contains(t, p.Text("#results"), "trial 1 of seed 1", "d100")
	p.Focus("#tab-trace")
	p.Press(kb.ArrowRight)
	p.Retype("odds", "2d4")
	contains(t, p.Text("#results"), "2d4", "6.25%")
}

func TestBrowserFollowsSavedFiles(t *testing.T) {
	const markup = `<img src=x id=injected>`
	marked := strings.NewReplacer("Sparks", markup, "Size of a spark.", markup).Replace(sparks)
	path := folder(t, "house.yaml", "title: "+markup+"\ntrials: 5\nsystems: [sparks.star, classic]\n", "sparks.star", marked)
	p, script := open(t, path, ""), filepath.Join(filepath.Dir(path), "sparks.star")
	contains(t, p.Text("#results"), markup, "16")
	contains(t, p.Text("header"), markup)
	if browsertest.Evaluate[bool](p, `Boolean(document.getElementById("injected"))`) {
		t.Error("a script's text became markup")
	}

	before := p.Chart()
	save(t, script, marked+"oops(")
	p.Await(`document.getElementById("banner").innerText.includes("sparks.star, line 8")`)
	if p.Chart() != before {
		t.Error("a broken save lost the chart")
	}
	save(t, script, strings.Replace(marked, `"size", 2`, `"size", 3`, 1))
	p.Await(`document.querySelector("#results").innerText.includes("24") && !document.getElementById("banner").checkVisibility()`)
}

// BenchmarkEditToFirstRedraw times, in a browser on the default comparison, from
// an edit to the painting of its first estimate. Each edit has a new value, and
// interrupts the refining of the one before.
func BenchmarkEditToFirstRedraw(b *testing.B) {
	const timed = `new Promise(resolve => {
		const box = document.getElementById(%q), start = performance.now();
		new MutationObserver((_, observer) => {
			if (document.body.dataset.state === "waiting") return;
			observer.disconnect();
			requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
		}).observe(document.body, { attributeFilter: ["data-state"] });
		box.value = %q;
		box.dispatchEvent(new Event("input"));
	})`
	for _, c := range []struct{ knob, value string }{
		{"wizardry.hours_per_level", "30 + %d"}, {"yardstick.rating", "25 + %d + 3 * stage"}, {stageTarget, "%d + 8 * stage"},
	} {
		b.Run(c.knob, func(b *testing.B) {
			p := open(b, "", "")
			var times []float64
			for b.Loop() {
				times = append(times, browsertest.Evaluate[float64](p, timed, c.knob, fmt.Sprintf(c.value, len(times))))
				if state := browsertest.Evaluate[string](p, "document.body.dataset.state"); state == "problem" {
					b.Fatal("the edit was refused")
				}
			}
			slices.Sort(times)
			b.ReportMetric(times[0], "best-ms")
			b.ReportMetric(times[len(times)/2], "median-ms")
		})
	}
}
