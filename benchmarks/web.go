package main

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/spellcurve/spellcurve/reports"
)

// untilDrawn is JavaScript that waits for the page to draw, and gives the
// milliseconds since began.
const untilDrawn = `new Promise((resolve, reject) => (function look() {
	const state = document.body?.dataset.state;
	if (state === "problem") reject(new Error(document.querySelector("main").innerText));
	else if (["estimate", "refined", "complete"].includes(state)) requestAnimationFrame(() => resolve(performance.now() - began));
	else setTimeout(look, 5);
})())`

// untilComplete is the same for the whole report.
const untilComplete = `new Promise((resolve) => (function look() {
	if (document.body?.dataset.state === "complete") requestAnimationFrame(() => resolve(performance.now()));
	else setTimeout(look, 50);
})())`

// mostTimesNative is how many times as long as `compare` the site's first report may take.
const mostTimesNative = 6

// An edit is typed into the default comparison, while its later passes are playing.
type edit struct{ knob, value string }

// web times the static site in Chromium, from a file server on this machine.
func (b *bench) web() (reports.Grid, error) {
	grid := reports.Grid{Header: []string{"Step", "ms", "Target"}}
	if _, _, err := output("go", "run", "./cmd/release", "-only", "web", "-out", b.dir, "bench"); err != nil {
		return grid, err
	}
	path := filepath.Join(b.dir, "spellcurve-bench-web.zip")
	site, err := zip.OpenReader(path)
	if err != nil {
		return grid, err
	}
	defer site.Close()
	if err := os.CopyFS(filepath.Join(b.dir, "site"), site); err != nil {
		return grid, err
	}
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(b.dir, "site"))))
	defer server.Close()

	edits := []edit{{"megaspell.stage_target", "5 * stage"}, {"wizardry.hours_per_level", "70"}, {"yardstick.rating", "30 + 3 * stage"}}
	samples := make([][]float64, 1+len(edits))
	var whole, native []float64
	for range b.repeats {
		times, err := visit(server.URL, editSteps(edits)...)
		report, reportErr := visit(server.URL, untilComplete)
		seconds, nativeErr := b.command("compare", "--out", b.out("compare"))()
		if err := errors.Join(err, reportErr, nativeErr); err != nil {
			return grid, err
		}
		whole, native = append(whole, report[0]), append(native, 1000*seconds)
		for i, ms := range times {
			samples[i] = append(samples[i], ms)
		}
	}
	row := func(step string, sample []float64, target float64) {
		ms := figure("%.0f", median(sample))
		if median(sample) > target {
			ms += " (miss)"
		}
		grid.Rows = append(grid.Rows, []string{step, ms, fmt.Sprintf("%.0f", target)})
	}
	row("First chart", samples[0], 3000)
	row(fmt.Sprintf("Complete report, at %.1f times compare", median(whole)/median(native)), whole, mostTimesNative*median(native))
	for i, e := range edits {
		row("Redraw after an edit of "+e.knob, samples[i+1], 1000)
	}
	info, err := os.Stat(path)
	if err == nil {
		grid.Title = fmt.Sprintf("The static site (%.1f MB zipped) on a first visit", float64(info.Size())/1e6)
	}
	return grid, err
}

// editSteps time the first chart, and from each edit to the next.
func editSteps(edits []edit) []string {
	timed := func(step string) string { return "(async () => {" + step + " return " + untilDrawn + "})()" }
	steps := []string{timed("const began = 0;")}
	for _, e := range edits {
		steps = append(steps, timed(fmt.Sprintf(`await new Promise((resolve) => setTimeout(resolve, 2000));
			const box = document.getElementById(%q), began = performance.now();
			box.value = %q;
			box.dispatchEvent(new InputEvent("input", { bubbles: true }));`, e.knob, e.value)))
	}
	return steps
}

// visit opens the page in a new browser, and returns the milliseconds that each step gives.
func visit(address string, steps ...string) ([]float64, error) {
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
	})
	if os.Geteuid() == 0 { // chromium's sandbox refuses root
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	defer closeBrowser()
	ctx, _ = chromedp.NewContext(ctx) // it ends with its parent
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1280, 800)); err != nil {
		return nil, err
	}
	time.Sleep(3 * time.Second) // a visitor's browser has long finished starting
	if err := chromedp.Do(ctx, chromedp.Navigate(address)); err != nil {
		return nil, err
	}
	var times []float64
	for _, step := range steps {
		ms, err := chromedp.Run(ctx, chromedp.Evaluate[float64](step, chromedp.EvalAwaitPromise))
		if err != nil {
			return nil, err
		}
		times = append(times, ms)
	}
	return times, nil
}
