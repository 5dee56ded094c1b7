package workbench

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/spellcurve/spellcurve/reports"
)

// A tab is the workbench open in a headless browser.
type tab struct {
	testing.TB
	ctx context.Context
}

func findBrowser(t testing.TB) string {
	if testing.Short() {
		t.Skip("browser tests are not short")
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("CI must run the browser tests, but chromium is not on the PATH")
	}
	t.Skip("install chromium to run the browser tests")
	return ""
}

// open serves a study, and waits for its page to finish drawing. Any error in
// the page's console fails the test.
func open(t testing.TB, study, address string) *tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findBrowser(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WindowSize(1366, 768))
	if os.Geteuid() == 0 { // chromium's sandbox refuses root
		options = append(options, chromedp.NoSandbox)
	}
	server := httptest.NewServer(serve(t, study))
	t.Cleanup(server.Close)
	ctx, giveUp := context.WithTimeout(context.Background(), 8*time.Minute)
	t.Cleanup(giveUp)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	p := &tab{t, ctx}
	p.do() // starts the browser
	console, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range console {
			if err == nil && (message.Type == chromedp.ConsoleException || message.Type == chromedp.ConsoleError) {
				t.Errorf("console: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() { closeTab(); <-done })
	p.do(chromedp.Navigate(server.URL + "/?" + address))
	p.settle()
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

func evaluate[T any](p *tab, expression string) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (p *tab) await(condition string, args ...any) {
	p.Helper()
	condition = fmt.Sprintf(condition, args...)
	poll := chromedp.Poll[bool]("Boolean("+condition+")", chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(2*time.Minute))
	if _, err := chromedp.Run(p.ctx, poll); err != nil {
		p.Fatalf("waiting for %s: %v", condition, err)
	}
}

func (p *tab) settle() {
	p.Helper()
	p.await(`["complete", "problem"].includes(document.body.dataset.state)`)
}

// text returns what a reader sees of an element.
func (p *tab) text(selector string) string {
	p.Helper()
	return evaluate[string](p, fmt.Sprintf(`(e => e?.checkVisibility() ? e.innerText : "")(document.querySelector(%q))`, selector))
}

func (p *tab) click(selector string) {
	p.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p *tab) press(selector, keys string) {
	p.Helper()
	p.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys))
}

// retype replaces the text of a box key by key, and waits for the outcome.
func (p *tab) retype(key, text string) {
	p.Helper()
	evaluate[chromedp.Void](p, fmt.Sprintf(`(box => { box.focus(); box.select() })(document.getElementById(%q))`, key))
	p.do(chromedp.KeyEvent(text))
	p.await(`new URLSearchParams(location.search).get(%q) === %q`, key, text)
	p.settle()
}

func (p *tab) chart() string {
	p.Helper()
	return evaluate[string](p, `[...document.querySelector("#lead svg").querySelectorAll("path")].map(path => path.outerHTML).join()`)
}

// download clicks a button, and returns the path of the file that arrives.
func (p *tab) download(selector, name string) string {
	p.Helper()
	dir := p.TempDir()
	behaviour := browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir, EventsEnabled: new(true)}
	if _, err := chromedp.Call(p.ctx, browser.SetDownloadBehavior, behaviour); err != nil {
		p.Fatal(err)
	}
	finished := func(e browser.EventDownloadProgress) bool { return e.State == browser.DownloadProgressStateCompleted }
	if _, err := chromedp.Run(p.ctx, chromedp.WaitEvent(browser.DownloadProgress, finished, chromedp.Click(chromedp.CSS(selector)))); err != nil {
		p.Fatal(err)
	}
	return filepath.Join(dir, name)
}

const (
	stageTarget = "megaspell.stage_target"
	smallStudy  = "trials: 400\nsystems: [megaspell, classic]\nset: {yardstick.stages: 4}\n"
)

func TestBrowserEditsAKnob(t *testing.T) {
	p := open(t, folder(t, "house.yaml", smallStudy), "")
	unchanged := p.chart()
	p.click(`[data-name=megaspell] > summary`)
	p.retype(stageTarget, "3 * stage")
	edited := p.chart()
	if edited == unchanged {
		t.Fatal("the chart did not change")
	}
	contains(t, p.text("#bar"), "Before your edits", "400 careers")
	contains(t, p.text(".knob.changed"), "stage_target")

	// A bad formula is explained beside its box, which keeps the focus.
	p.retype(stageTarget, "stge")
	contains(t, p.text(".knob.changed .problem"), `did you mean "stage"`)
	if p.chart() != edited || evaluate[string](p, "document.activeElement.id") != stageTarget {
		t.Error("a bad formula should leave the chart and the focus as they were")
	}

	p.retype(stageTarget, "3 * stage")
	p.do(chromedp.Reload())
	p.settle()
	if p.chart() != edited || p.text(".knob.changed .problem") != "" {
		t.Error("reloading lost the edit")
	}

	p.click(".knob.changed .reset")
	p.settle()
	if p.chart() != unchanged {
		t.Error("a reset did not bring back the unchanged rules")
	}
	p.await(`location.search === ""`)
	evaluate[chromedp.Void](p, "history.back()")
	p.await(`document.getElementById(%q).value === "3 * stage"`, stageTarget)
	p.settle()
	if p.chart() != edited {
		t.Error("Back did not bring back the edit")
	}
}

func TestBrowserDownloadsAStudyWithThePagesNumbers(t *testing.T) {
	p := open(t, folder(t, "house.yaml", smallStudy), "seed=5&megaspell.stage_size=2")
	p.retype(stageTarget, "7 * stage")
	rows := evaluate[[][]string](p, `[...document.querySelectorAll("#lead tbody tr")].map(row => [...row.cells].map(cell => cell.innerText))`)
	if len(rows) != 2 {
		t.Fatalf("the table's rows are %q", rows)
	}
	p.click("#download")
	contains(t, p.text("#downloads"), "spellcurve compare house-workbench.yaml")
	table := strings.Join(strings.Fields(printed(t, p.download("[data-download=study]", "house-workbench.yaml"), reports.Table)), " ")
	for _, row := range rows {
		contains(t, table, strings.ToLower(strings.Join(row, " ")))
	}
	chart, _ := os.ReadFile(p.download("#chart-day .formats button", "day.svg"))
	contains(t, string(chart), "Power in a day")
}

func TestBrowserWorksByKeyboard(t *testing.T) {
	p := open(t, "", "run=megaspell/chain&trials=1000")
	p.press(`[aria-label="stages slider"]`, kb.ArrowLeft)
	p.settle()
	contains(t, p.text("#lead table"), "73.71%") // 0.91 × 0.81

	p.press("#lead svg", kb.ArrowRight)
	contains(t, p.text("#tip"), "%")

	p.press("#filter", "backl")
	if got := p.text("#knobs"); !strings.Contains(got, "backlash") || strings.Contains(got, "max_stages") {
		t.Errorf("the filter leaves %q", got)
	}

	p.press("#tab-charts", kb.ArrowRight)
	p.settle()
	contains(t, p.text("#lead table"), "stages", "forbidden")
	p.press("#tab-sweep", kb.ArrowRight)
	p.settle()
	contains(t, p.text("#results"), "trial 1 of seed 1", "d100")
	p.press("#tab-trace", kb.ArrowRight)
	p.retype("odds", "2d4")
	contains(t, p.text("#results"), "2d4", "6.25%")
}

func TestBrowserFollowsSavedFiles(t *testing.T) {
	const markup = `<img src=x id=injected>`
	marked := strings.NewReplacer("Sparks", markup, "Size of a spark.", markup).Replace(sparks)
	path := folder(t, "house.yaml", "title: "+markup+"\ntrials: 5\nsystems: [sparks.star, classic]\n", "sparks.star", marked)
	p, script := open(t, path, ""), filepath.Join(filepath.Dir(path), "sparks.star")
	contains(t, p.text("#lead table"), markup, "16.0")
	contains(t, p.text("header"), markup)
	if evaluate[bool](p, `Boolean(document.getElementById("injected"))`) {
		t.Error("a script's text became markup")
	}

	before := p.chart()
	save(t, script, marked+"oops(")
	p.await(`document.getElementById("banner").innerText.includes("sparks.star:8")`)
	if p.chart() != before {
		t.Error("a broken save lost the chart")
	}
	save(t, script, strings.Replace(marked, `"size", 2`, `"size", 3`, 1))
	p.await(`document.querySelector("#lead table").innerText.includes("24.0") && !document.getElementById("banner").checkVisibility()`)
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
				times = append(times, evaluate[float64](p, fmt.Sprintf(timed, c.knob, fmt.Sprintf(c.value, len(times)))))
				if state := evaluate[string](p, "document.body.dataset.state"); state == "problem" {
					b.Fatal("the edit was refused")
				}
			}
			slices.Sort(times)
			b.ReportMetric(times[0], "best-ms")
			b.ReportMetric(times[len(times)/2], "median-ms")
		})
	}
}
