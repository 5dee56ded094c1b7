//go:build slow

package server

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/spellcurve/spellcurve/cmd/internal/workbench/browsertest"
)

// earlier returns what tells each piece of earlier work from the others.
func earlier(p *browsertest.Tab) []string {
	p.Helper()
	return browsertest.Evaluate[[]string](p, `(() => {
		document.getElementById("start").click();
		const all = [...document.querySelectorAll("#earlier .parts")].map(parts => parts.textContent);
		document.getElementById("starts").close();
		return all;
	})()`)
}

func resume(p *browsertest.Tab, index int) {
	p.Helper()
	p.Click("#start")
	p.Click(fmt.Sprintf("#earlier li:nth-child(%d) .card", index+1))
}

func TestBrowserKeepsATabsWorkWhenAnotherResetsIt(t *testing.T) {
	p := open(t, "", chain)
	p.Retype(stages, "2")
	p.Retype(damage, "7")
	other := p.Beside(site(p))
	other.Click("#reset")
	if p.Reload(); p.Value(stages)+p.Value(damage) != "27" {
		t.Error("the first tab lost its edits")
	}
	p.Close()
	contains(t, strings.Join(earlier(other), "\n"), "stages = 2", "damage = 7")
}

// A modelWork is all that the random actions can change: a knob, and a comment in a script.
type modelWork struct{ size, comment string }

func (w modelWork) describes(parts string) bool {
	has := func(part string) bool { return slices.Contains(strings.Split(parts, " · "), part) }
	return (has("sparks.size = "+w.size) || w.size == "2" && !strings.Contains(parts, "size =")) &&
		(has("sparks.star: #"+w.comment) || w.comment == "" && !strings.Contains(parts, "sparks.star"))
}

// Two tabs take random actions. Each must show what a simple model says, and whatever either
// has typed and then left must be under Earlier work.
func TestBrowserTwoTabsFollowASimpleModel(t *testing.T) {
	const steps = 60
	random, blank := rand.New(rand.NewPCG(1, 2)), modelWork{size: "2"}
	first := open(t, folder(t, "house.yaml", "trials: 1\nexperiments: [sparks.star/career]\nset: {yardstick.stages: 1}", "sparks.star", sparks), "")
	home := site(first)
	var (
		tabs  = [2]*browsertest.Tab{first, first.Beside(home)}
		model = [2]modelWork{blank, blank}
		left  []modelWork
		log   []string
	)
	shown := func(p *browsertest.Tab) modelWork {
		text := browsertest.Evaluate[string](p, `import("./state.js").then(({ files }) => files()["sparks.star"].text)`)
		return modelWork{p.Value("sparks.size"), strings.TrimPrefix(strings.TrimPrefix(text, sparks), "#")}
	}
	for step := range steps {
		i := random.IntN(2)
		p, work := tabs[i], &model[i]
		leave := func() { left = append(left, *work) }
		action := []string{"knob", "knob", "script", "reload", "reset", "afresh", "resume", "new tab", "link", "delete"}[random.IntN(10)]
		log = append(log, fmt.Sprint(i, ":", action))
		kept := earlier(p)
		switch action {
		case "knob", "script":
			// A work that is taken up again goes on from where it was.
			left = slices.DeleteFunc(left, func(w modelWork) bool { return w == *work })
			if action == "knob" {
				work.size = fmt.Sprint(3 + random.IntN(7))
				p.Retype("sparks.size", work.size)
				break
			}
			p.Click(byID("pane:sparks.star"))
			work.comment = fmt.Sprint(step)
			browsertest.Evaluate[bool](p, `Object.assign(document.getElementById("text"), { value: %q }).dispatchEvent(new Event("input"))`, sparks+"#"+work.comment)
			p.Click(byID("pane:"))
		case "reload":
			p.Reload()
		case "reset":
			if work.size != blank.size {
				leave()
				p.Click("#reset")
				work.size = blank.size
			}
		case "afresh":
			leave()
			p.Click("#start")
			p.Click("#afresh")
			*work = blank
		case "resume":
			if len(kept) > 0 {
				leave()
				at := random.IntN(len(kept))
				resume(p, at)
				if *work = shown(p); !work.describes(kept[at]) && !strings.Contains(kept[at], "house.yaml") {
					t.Fatalf("after %v, %q opens as %v", log, kept[at], *work)
				}
			}
		case "new tab":
			leave()
			p.Close()
			tabs[i] = first.Beside(home)
			if *work = shown(tabs[i]); *work != model[1-i] && *work != blank && !slices.Contains(left, *work) {
				t.Fatalf("after %v, a new tab has %v, which nobody made", log, *work)
			}
		case "link":
			leave()
			*work = model[1-i]
			link := tabs[1-i].ShareLink()
			p.Close()
			p.Do(chromedp.Navigate(link))
			p.Settle()
		case "delete":
			if len(kept) > 0 {
				before := shelved(p)
				browsertest.Evaluate[int](p, `(window.confirm = () => true, document.querySelector("#earlier .link").click(), 0)`)
				left = slices.DeleteFunc(left, func(w modelWork) bool { return slices.Contains(before, w) && !slices.Contains(shelved(p), w) })
			}
		}
		for j, tab := range tabs {
			if got := shown(tab); got != model[j] {
				t.Fatalf("after %v, tab %d has %v, want %v", log, j, got, model[j])
			}
		}
		for _, w := range append(slices.Clone(left), model[:]...) {
			if w != blank {
				tabs[i].AwaitFunc(fmt.Sprintf("after %v, %v to be kept", log, w), func() bool { return slices.Contains(shelved(tabs[i]), w) })
			}
		}
	}
}

// shelved returns all the work that the browser keeps.
func shelved(p *browsertest.Tab) (all []modelWork) {
	p.Helper()
	for _, each := range browsertest.Evaluate[[][2]string](p, `import("./shelf.js").then(shelf => shelf.list().map(({ address, files }) =>
		[new URLSearchParams(address).get("sparks.size") ?? "2", files["sparks.star"]?.text.split("#")[1] ?? ""]))`) {
		all = append(all, modelWork{each[0], each[1]})
	}
	return all
}

func TestBrowserKeepsWorkWhenOtherFilesAreServed(t *testing.T) {
	var served atomic.Pointer[Server]
	served.Store(serve(t, folder(t, "house.yaml", sparksStudy, "sparks.star", sparks)))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { served.Load().ServeHTTP(w, r) }))
	t.Cleanup(host.Close)
	p := browser.Open(t, host.URL)
	p.Retype("sparks.size", "7")
	want := p.Chart()
	p.Close()
	for _, study := range []string{folder(t, "house.yaml", sparksStudy, "sparks.star", sparks), ""} {
		served.Store(serve(t, study))
		other := p.Beside(host.URL + "/?tab=odds")
		if resume(other, 0); other.Chart() != want {
			t.Errorf("with %q served, the earlier work shows %q", study, other.Text("main"))
		}
		other.Close()
	}
}

func TestBrowserOpensWhatTheFirstReleaseStored(t *testing.T) {
	p := open(t, "", "tab=odds")
	const (
		address = "run=megaspell%2Fchain&trials=200&variant%3Ashort=megaspell.stages%3D2"
		// The same work, with a script, in the form of that release's links.
		link = "#work=eJxFjs0Kg0AMhF9FAsoKUqzeBA-F0hfosdvD4sYfum4liaUivnvXUmhOycw3TFZgme0CFUAG7eCQoVqBJ0MPPrAY2k_Btw" +
			"SCFxYclYbr19aQam-xjSbCIKBqTPAprbSPwhDKTD667ao6pnftmwAhqR8ewrBtGRhrCTnUAs2-HrEzPKFzcXFpejP4RGgwjusiz5" +
			"OXCbuXuDxx_yT5w_unHXJcngvYPiVkSXQ"
	)
	browsertest.Evaluate[int](p, `[
		{ id: "a", home: "", attached: false, study: "", files: { "sparks.star": { text: %q } }, bases: {}, typed: true, title: "Old", address: %q, stamp: "s", time: 2 },
		{ id: "b", home: "gone", attached: true, study: "", files: {}, bases: {}, typed: true, address: %[2]q + "&megaspell.damage=7", stamp: "s", time: 1 },
	].forEach(draft => localStorage.setItem("spellcurve draft " + draft.id, JSON.stringify(draft))), 0`, sparks, address)
	resume(p, 1)
	contains(t, p.Text("#results"), "Short: stages in the chain = 2", "damage of a chain = 7")
	resume(p, 0)
	for _, tab := range []*browsertest.Tab{p, p.Beside(site(p) + link)} {
		contains(t, tab.Text("#results")+tab.Text("#panes"), "Short: stages in the chain = 2", "sparks.star")
	}
}

func TestBrowserKeepsALinkAndUndoesJustARemoval(t *testing.T) {
	author := open(t, folder(t, "house.yaml", sparksStudy, "sparks.star", sparks), "file=sparks.star")
	_, fragment, _ := strings.Cut(author.ShareLink(), "#")
	p := open(t, "", "tab=odds").Beside(site(author) + "#" + fragment)
	p.Click("#start")
	p.Click("#afresh")
	resume(p, 0)
	p.Click("#drop")
	contains(t, strings.Join(earlier(p), "\n"), "sparks.star")
	p.Click("#tab-odds")
	p.Click("#notice .button")
	contains(t, p.Text("#panes")+p.Text("#results"), "sparks.star", "Sparks")

	// Programs that carry links spoil their ends.
	for _, spoilt := range []string{fragment + ".", fragment + ")", fragment + "&utm_source=x", strings.Replace(fragment, "=", "%3D", 1)} {
		browsertest.Evaluate[string](p, `location.hash = %q`, fragment[:20])
		p.Await(`document.getElementById("notice").innerText.includes("damaged")`)
		browsertest.Evaluate[string](p, `location.hash = %q`, spoilt)
		p.Await(`document.getElementById("notice").innerText === ""`)
	}
}

func TestBrowserSaysWhenAnOpenedFileReplacesAnEditedOne(t *testing.T) {
	path := folder(t, "sparks.star", sparks)
	p := open(t, "", quick)
	p.OpenFiles(path)
	p.TypeAfter("career(prepare)", "#7")
	p.OpenFiles(path)
	contains(t, p.Text("#notice"), "has replaced sparks.star")
	p.Click("#notice .button")
	contains(t, p.Value("text"), "#7")
}

func TestBrowserOffersNoStudyFileThatWouldGiveOtherNumbers(t *testing.T) {
	p := open(t, folder(t, "house.yaml", sparksStudy, "sparks.star", sparks), "file=sparks.star")
	p.TypeAfter("[cast(size", "*2")
	p.Click("#download")
	if p.Text("[data-download=study]") != "" {
		t.Error("the study file is offered without the edited script")
	}
	contains(t, p.Text("[data-download=work]"), "The same numbers", "house-workbench.yaml")
}

func TestBrowserKeepsCareersAndTrialsApart(t *testing.T) {
	p := open(t, folder(t, "house.yaml", "trials: 9\nsystems: [classic]\nset: {yardstick.stages: 1}\nexperiments: [megaspell/chain]"), "run=compare&trials=7")
	p.Choose("run", "1")
	contains(t, p.Text("#status"), "9 trials")
	p.Choose("run", "compare")
	contains(t, p.Text("#status"), "7 careers")
}

func TestBrowserUndoesTypingAfterAVisitToAnotherFile(t *testing.T) {
	p := open(t, folder(t, "house.yaml", sparksStudy, "sparks.star", sparks), "file=sparks.star")
	p.TypeAfter("career(prepare)", "#")
	p.Click(byID("pane:house.yaml"))
	p.TypeAfter("trials: 5", "0")
	p.Click(byID("pane:sparks.star"))
	p.Focus("#text")
	if p.Undo(); p.Value("text") != sparks {
		t.Errorf("the script is %q", p.Value("text"))
	}
	contains(t, p.Text("#status"), "50 careers")
}

func TestBrowserHasAWayOutOfEveryMistake(t *testing.T) {
	p := open(t, "", quick+"&chart=day")
	p.Retype("chart:width", "85")
	p.Click("#all-charts")
	p.Reload()
	p.Click("#chart-day .options")
	p.Retype("chart:width", kb.Backspace)
	contains(t, p.Text("#results"), "as it will be downloaded")

	// The odds are no result of the rules.
	p = open(t, "", chain+"&megaspell.damage=x")
	p.Click("#tab-odds")
	if p.Click("#tab-charts"); p.Text("#results") != "" {
		t.Errorf("the page shows %q", p.Text("#results"))
	}

	p = open(t, folder(t, "house.yaml", sparksStudy, "sparks.star", "def ("), "")
	contains(t, p.Text("#banner"), "sparks.star, line 1")
	p.Click(byID("system:megaspell"))
	contains(t, p.Text("#status"), "5 careers")
}

func TestBrowserDownloadsOnceAndCanCancel(t *testing.T) {
	p := open(t, "", "run=wizardry/career&trials=5")
	browsertest.Evaluate[int](p, `(window.saved = 0, HTMLAnchorElement.prototype.click = () => saved++, 0)`)
	for clicks := range 2 {
		browsertest.Evaluate[bool](p, `document.querySelector("[data-format=svg]").dispatchEvent(new MouseEvent("click", { detail: %d }))`, clicks+1)
		p.Await(`document.getElementById("toast").innerText.includes("Downloaded")`)
	}
	browsertest.Evaluate[bool](p, `Object.assign(document.getElementById("trials"), { value: "1M" }).dispatchEvent(new Event("input"))`)
	p.Tap("#download")
	p.Tap(`[data-download="results.csv"]`)
	p.Tap("#cancel")
	p.Await(`document.getElementById("toast").innerText.includes("cancelled") && saved === 1`)
}

func TestBrowserOpensWhatWasChangedInsideItsZip(t *testing.T) {
	p := open(t, folder(t, "house.yaml", sparksStudy, "sparks.star", sparks), "sparks.size=4")
	p.Click("#download")
	saved, err := zip.OpenReader(p.Download("[data-download=work]", "house-workbench.zip"))
	if err != nil {
		t.Fatal(err)
	}
	defer saved.Close()
	var changed strings.Builder
	w := zip.NewWriter(&changed)
	for _, entry := range saved.File {
		text, _ := fs.ReadFile(saved, entry.Name)
		file, _ := w.CreateHeader(&zip.FileHeader{Name: entry.Name, Comment: entry.Comment})
		_, _ = file.Write(bytes.Replace(text, []byte("size: 4"), []byte("size: 7"), 1))
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	p.OpenFiles(folder(t, "changed.zip", changed.String()))
	if contains(t, p.Text("#notice"), "changed inside the zip"); p.Value("sparks.size") != "7" {
		t.Errorf("the size is %q", p.Value("sparks.size"))
	}
}

func TestBrowserRemovesATargetsTitleWithIt(t *testing.T) {
	p := open(t, "", quick+"&tab=targets")
	p.Click("#add-target")
	p.Click("#add-target")
	p.Click("#chart-check-1 .options")
	p.Retype("chart:titles.check-1", "Z9")
	p.Click("#all-charts")
	contains(t, p.Text("#results"), "Z9")
	if p.Click(byID("target:1:remove")); strings.Contains(p.Text("#results"), "Z9") {
		t.Error("the title has moved to the other target")
	}
}

func TestBrowserDropsAMendedMistakeBeforeASlowResultComes(t *testing.T) {
	p := open(t, "", "run=wizardry/career&tab=trace&pick=best&trials=x")
	contains(t, p.Text("#banner"), `"x"`)
	// A trace has no first estimate, and this one takes minutes.
	browsertest.Evaluate[bool](p, `Object.assign(document.getElementById("trials"), { value: "1M" }).dispatchEvent(new Event("input"))`)
	p.Await(`document.getElementById("banner").innerText === "" && document.body.dataset.state === "waiting"`)
}
