//go:build slow

package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/spellcurve/spellcurve/cmd/internal/workbench"
	"github.com/spellcurve/spellcurve/cmd/internal/workbench/browsertest"
)

const version = "v9.9.9"

var browser browsertest.Browser

func TestMain(m *testing.M) {
	defer browser.Close()
	m.Run()
}

var builtSite = sync.OnceValues(func() (fs.FS, error) {
	_, data, err := archive("../..", version, web)
	if err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(data), int64(len(data)))
})

func siteFiles(t *testing.T) fs.FS {
	t.Helper()
	if testing.Short() {
		t.Skip("builds the site")
	}
	files, err := builtSite()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// onSite returns the path of one of the page's files, most of which lie in a folder of their version.
func onSite(t *testing.T, name string) string {
	t.Helper()
	paths, _ := fs.Glob(siteFiles(t), "app-*/"+name)
	return append(paths, name)[0]
}

const subPath = "/games/balance/"

// hostSite serves the site as a plain host would, under a sub-path, and returns
// the page's address. A request for anything else fails the test.
func hostSite(t *testing.T) (page string, routes *http.ServeMux) {
	t.Helper()
	files, routes := siteFiles(t), http.NewServeMux()
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		name, inside := strings.CutPrefix(r.URL.Path, subPath)
		if name == "" {
			name = "index.html"
		}
		data, err := fs.ReadFile(files, name)
		if !inside || err != nil || r.Method != http.MethodGet {
			t.Errorf("the page asked to %s %s", r.Method, r.URL)
			http.NotFound(w, r)
			return
		}
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL + subPath, routes
}

func TestTheSiteIsTheServedPageWithAnotherTransport(t *testing.T) {
	files := siteFiles(t)
	for name, want := range workbench.Page() {
		got, err := fs.ReadFile(files, onSite(t, name))
		if own := name == "transport.js" || name == "index.html"; err != nil || bytes.Equal(got, want) == own {
			t.Errorf("%s: the same as under serve is %v, with the error %v", name, bytes.Equal(got, want), err)
		}
	}
	if notices, _ := fs.ReadFile(files, noticesFile); !bytes.Contains(notices, []byte("go.starlark.net")) {
		t.Error("the site lacks its notices")
	}
}

// native builds the program, and returns its path.
func native(t *testing.T) string {
	t.Helper()
	if runtime.GOARCH != "amd64" {
		t.Skip("this processor fuses multiplications and additions, as WebAssembly does not")
	}
	bin := t.TempDir()
	if err := (program{"../..", "./cmd/spellcurve", runtime.GOOS, runtime.GOARCH}).build(bin, version); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(bin, "spellcurve")
}

func TestTheSiteGivesTheNativeReport(t *testing.T) {
	page, _ := hostSite(t)
	spellcurve := native(t)
	for _, c := range []struct{ address, args, download string }{
		{"trials=40&megaspell.stage_target=3*stage", "compare --trials 40 --set megaspell.stage_target=3*stage", "results.csv"},
		{"run=wizardry/research&trials=5000&seed=7", "run wizardry/research --trials 5000 --seed 7", "spellcurve-report.zip"},
	} {
		out := t.TempDir()
		command(t, out, append([]string{spellcurve}, strings.Fields(c.args+" --out .")...)...)
		tab := browser.Open(t, page+"?"+c.address)
		tab.Click("#download")
		path := tab.Download(fmt.Sprintf("[data-download=%q]", c.download), c.download)
		downloaded := os.DirFS(filepath.Dir(path))
		if unzipped, err := zip.OpenReader(path); err == nil {
			defer unzipped.Close()
			downloaded = unzipped
		}
		charts, _ := fs.Glob(downloaded, "charts/*")
		for _, name := range append(charts, "results.csv") {
			got, err := fs.ReadFile(downloaded, name)
			if want, _ := os.ReadFile(filepath.Join(out, name)); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%s: %s differs from the native one (%v)", c.args, name, err)
			}
		}
	}
}

func TestTheSiteTakesAHouseRuleFromIdeaToFiles(t *testing.T) {
	page, _ := hostSite(t)
	spellcurve := native(t)
	tab := browser.Open(t, page+"?systems=classic&trials=30&yardstick.stages=2")
	tab.Click("#new-script")
	tab.Press("\tCantrips\r")
	tab.TypeAfter("extends = \"classic\")", "\rs=knob('s',1,'')")
	tab.TypeAfter("size = 0.5", "*s")
	tab.TypeAfter("0.3},\n    ", kb.Delete+kb.Delete)
	tab.Click("#tab-targets")
	tab.Click("#add-target")
	// At level 2 the classic caster has two slots, and time for eight casts.
	tab.Retype("target:1:stages", "2")
	tab.Retype("target:1:at_least", "15")
	tab.Retype("target:1:at_most", "17")
	tab.Choose("tune:1:knob", "classic.s")
	tab.Click("#tune")
	tab.Click("#use-tuning")
	tab.Click("#tab-charts")
	tab.Click("#chart-day .options")
	tab.Retype("chart:titles.day", "Zap")
	chart, _ := os.ReadFile(tab.Download("#save-svg", "day.svg"))

	tab.Click("#download")
	archive, err := zip.OpenReader(tab.Download("[data-download=work]", "workbench.zip"))
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	out := t.TempDir()
	if err := os.CopyFS(out, archive); err != nil {
		t.Fatal(err)
	}
	command(t, out, spellcurve, "check", "workbench.yaml", "--out", "checked")
	command(t, out, spellcurve, "compare", "workbench.yaml", "--out", "report")
	if want, _ := os.ReadFile(filepath.Join(out, "report", "charts", "day.svg")); !bytes.Equal(chart, want) || !bytes.Contains(chart, []byte("Zap")) {
		t.Error("the command line draws another chart from the downloaded files")
	}

	shown := tab.Chart()
	if tab.Reload(); tab.Chart() != shown || browser.Open(t, tab.ShareLink()).Chart() != shown {
		t.Error("a reload or the link shows another chart")
	}
}

func TestADownloadHasTheThreadsToItself(t *testing.T) {
	page, _ := hostSite(t)
	tab := browser.Open(t, page+"?run=wizardry/career&trials=20")
	// The first request after this is to the thread that answers the page, and not to a helper.
	browsertest.Evaluate[int](tab, `(post => Worker.prototype.postMessage = function (message) {
		if (message.id && this === (window.main ??= this)) (window.asked ??= []).push(message.cancel ? "cancel" : JSON.parse(message.request).download ?? "draw");
		post.call(this, message);
	})(Worker.prototype.postMessage), 0`)
	enterTrials(tab, "1000000")
	tab.Await(`document.body.dataset.state === "estimate"`)
	tab.Tap("#download")
	tab.Download("[data-download=study]", "workbench.yaml")
	tab.Await(`asked.join() === "draw,cancel,study,draw"`)
}

func TestTheSitePlaysOnEveryCore(t *testing.T) {
	if runtime.NumCPU() == 1 {
		t.Skip("there is one core")
	}
	page, _ := hostSite(t)
	tab := browser.Open(t, page+"?run=classic/career&trials=20")
	browsertest.Evaluate[int](tab, `(post => Worker.prototype.postMessage = function (message) {
		if (message.request?.includes("\n")) (window.helpers ??= new Set()).add(this);
		if (message.line?.startsWith('{"played"')) window.played = (window.played ?? 0) + 1;
		post.call(this, message);
	})(Worker.prototype.postMessage), 0`)
	enterTrials(tab, "1000")
	if tab.Settle(); !tab.Holds("helpers.size === played && played === Math.min(16, navigator.hardwareConcurrency)") {
		t.Errorf("the helpers and their answers are %s", browsertest.Evaluate[string](tab, "String([window.helpers?.size, window.played])"))
	}
}

func TestEveryActionInterruptsASlowRun(t *testing.T) {
	page, _ := hostSite(t)
	tab := browser.Open(t, page+"?run=wizardry/career&trials=20")
	enterTrials(tab, "1000000") // this would take far longer than the test waits
	tab.Await(`document.body.dataset.state === "estimate"`)
	tab.Tap("#new-variant")
	tab.Await(`document.getElementById("variant-name") && document.body.dataset.state === "estimate"`)
	tab.Tap("#start")
	tab.Click("#examples [value=odds]")
	if text := tab.Text("#advice"); !strings.Contains(text, "10.5") {
		t.Errorf("the advice is %q", text)
	}
}

// enterTrials changes the trials without waiting for the answer.
func enterTrials(tab *browsertest.Tab, text string) {
	tab.Helper()
	browsertest.Evaluate[bool](tab, `(box => (box.value = %q, box.dispatchEvent(new InputEvent("input", { bubbles: true }))))(document.getElementById("trials"))`, text)
}

func TestAnEditCancelsTheRunBeforeIt(t *testing.T) {
	page, _ := hostSite(t)
	tab := browser.Open(t, page+"?run=wizardry/career&trials=20")
	before := tab.Chart()
	// This would take many minutes, far longer than the test waits.
	enterTrials(tab, "1000000")
	tab.Await(`document.body.dataset.state === "estimate"`)
	enterTrials(tab, "20")
	tab.Settle()
	if tab.Chart() != before {
		t.Errorf("the chart is not that of 20 careers; the status is %q", tab.Text("#status"))
	}
}

// stuck takes nearly all the steps that a formula may, for each of many values.
const stuck = "len([0 for i in range(700) for j in range(700) if i < 0]) + d1000 + stages"

func TestARunThatNeverPausesIsReplaced(t *testing.T) {
	page, _ := hostSite(t)
	tab := browser.Open(t, page+"?run=megaspell/chain&trials=100000")
	before := tab.Chart()
	// The run pauses a few times before it sticks, so the cancellation is kept from it.
	browsertest.Evaluate[bool](tab, `import(%q).then(async ({ ask }) => {
		const { postMessage, terminate } = Worker.prototype;
		window.replaced = 0;
		Worker.prototype.terminate = function () { replaced++; terminate.call(this); };
		Worker.prototype.postMessage = function (message) { message.cancel || postMessage.call(this, message); };
		const run = new AbortController();
		await ask({ work: { address: %q } }, run.signal).next();
		run.abort();
		return true;
	})`, "./"+onSite(t, "transport.js"), url.Values{"run": {"megaspell/chain"}, "megaspell.damage": {stuck}}.Encode())
	enterTrials(tab, "1e5")
	tab.Await("replaced > 0")
	tab.Settle()
	if replaced := browsertest.Evaluate[int](tab, "replaced"); replaced != 1 || tab.Chart() != before {
		t.Errorf("%d workers were replaced, and the status is %q", replaced, tab.Text("#status"))
	}
}

func TestARunawayScriptEndsWithAMessage(t *testing.T) {
	page, _ := hostSite(t)
	tab := browser.Open(t, page+"?run=megaspell/chain&trials=100")
	for body, want := range map[string]string{
		"while True:\n        pass":                   "steps",
		"return go()":                                 "deep",
		"x = [0]\n    while True:\n        x = x + x": "items",
		"x = []\n    for i in range(99999):\n        x = [x]\n    fail(str(x))": "deep",
	} {
		script := "def go():\n    " + body + "\n    return {\"x\": 1}\n\nexperiment(go)\n"
		last := browsertest.Evaluate[string](tab, `import(%q).then(async ({ ask }) => {
			const work = { study: "runaway.star", files: { "runaway.star": { text: %q } }, address: "run=runaway/go" };
			return JSON.stringify((await Array.fromAsync(ask({ work }))).at(-1).problems);
		})`, "./"+onSite(t, "transport.js"), script)
		if !strings.Contains(last, "runaway.star") || !strings.Contains(last, want) {
			t.Errorf("%q ended with %s", body, last)
		}
	}
	tab.Retype("megaspell.stages", "2")
	if state := browsertest.Evaluate[string](tab, "document.body.dataset.state"); state != "complete" {
		t.Errorf("afterwards the page is in the state %q", state)
	}
}

func TestACrashedWorkerIsToldAndTheNextEditStartsAnother(t *testing.T) {
	page, _ := hostSite(t)
	tab := browser.Open(t, page+"?run=megaspell/chain&trials=100")
	browsertest.Evaluate[any](tab, `Worker.prototype.postMessage = (post => function () {
		Worker.prototype.postMessage = post;
		this.dispatchEvent(new ErrorEvent("error"));
	})(Worker.prototype.postMessage), 0`)
	tab.Retype("megaspell.stages", "2")
	if text := tab.Text("main"); !strings.Contains(text, "Your work is kept") {
		t.Errorf("the page says %.300q", text)
	}
	tab.Retype("megaspell.stages", "1")
	if text := tab.Text("main"); strings.Contains(text, "Your work is kept") || !strings.Contains(text, "91") {
		t.Errorf("the page says %.300q", text)
	}
}

func TestASiteWithoutItsProgramSaysSo(t *testing.T) {
	page, routes := hostSite(t)
	routes.HandleFunc(subPath+onSite(t, "spellcurve.wasm.gzip"), func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<h1>Sign in</h1>")) })
	if text := browser.Open(t, page).Text("main"); !strings.Contains(text, "could not be loaded") {
		t.Errorf("the page says %.300q", text)
	}
}

func TestTheSiteLoadsFromAHostThatUnzipsForIt(t *testing.T) {
	page, routes := hostSite(t)
	name := onSite(t, "spellcurve.wasm.gzip")
	routes.HandleFunc(subPath+name, func(w http.ResponseWriter, _ *http.Request) {
		data, _ := fs.ReadFile(siteFiles(t), name)
		w.Header().Set("Content-Encoding", "gzip")
		_, _ = w.Write(data)
	})
	if text := browser.Open(t, page+"?tab=odds").Text("main"); !strings.Contains(text, "10.5") {
		t.Errorf("the page says %.300q", text)
	}
}

func TestACachedPageOfAnotherVersionGivesWayToThisOne(t *testing.T) {
	page, routes := hostSite(t)
	current, _ := fs.ReadFile(siteFiles(t), "index.html")
	folder := path.Dir(onSite(t, "app.js"))
	var visits atomic.Int64
	routes.HandleFunc(subPath+"{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "max-age=600")
		if visits.Add(1) == 1 {
			_, _ = w.Write(bytes.ReplaceAll(current, []byte(folder+"/app.js"), []byte("app-old/app.js")))
		} else {
			_, _ = w.Write(current)
		}
	})
	routes.HandleFunc(subPath+"app-old/", http.NotFound)
	if text := browser.Open(t, page+"?tab=odds", "status of 404").Text("main"); !strings.Contains(text, "10.5") {
		t.Errorf("the page says %.300q", text)
	}
}
