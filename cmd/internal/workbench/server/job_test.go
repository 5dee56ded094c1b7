//go:build slow

package server

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/spellcurve/spellcurve/cmd/internal/workbench/browsertest"
)

const (
	quick       = "trials=30&yardstick.stages=3&systems=megaspell,classic"
	sparksStudy = "trials: 5\nsystems: [sparks.star, classic]\nset: {yardstick.stages: 3}\n"
)

func TestBrowserEditsAScriptBesideItsChart(t *testing.T) {
	path := folder(t, "house.yaml", sparksStudy, "sparks.star", sparks)
	p := open(t, path, "")
	p.Click(byID("pane:sparks.star"))
	before := p.Chart()
	p.TypeAfter("[cast(size", "*2*x")
	contains(t, p.Text("#file-problems"), "Line 5", `"x"`)
	if !p.Holds(`document.querySelector("#lines > :nth-child(5)").matches(".faulty")`) || p.Chart() != before {
		t.Error("the line should be marked, and the chart be that from before it was touched")
	}
	p.Press(kb.Backspace + "1")
	if p.Text("#file-problems")+p.Text("#banner") != "" || p.Chart() == before {
		t.Error("the mended script was not drawn")
	}
	p.TypeAfter("def prepare(caster):", "\rpass")
	contains(t, p.Value("text"), "(caster):\n    pass\n    return")

	// A save on disk does not replace what was typed, and nor does taking it lose that.
	save(t, filepath.Join(filepath.Dir(path), "sparks.star"), sparks+"# saved\n")
	p.Await(`document.getElementById("file-state").innerText.includes("also changed on disk")`)
	p.Click("#drop")
	contains(t, p.Value("text"), "# saved")
	p.Back()
	contains(t, p.Value("text"), "size*2*1")
}

func TestBrowserTakesAHouseRuleFromIdeaToChart(t *testing.T) {
	p := open(t, "", quick)
	before := p.Chart()
	p.Click("#new-script")
	p.Press("\tRetry\r") // the list starts on the first system on show
	contains(t, p.Value("text"), `extends = "megaspell"`)
	p.TypeAfter("career(\n    ", kb.Delete+kb.Delete)
	if p.Text("#banner")+p.Text("#file-state") != "" || p.Chart() == before {
		t.Fatalf("the rule is not drawn: %s", p.Text("#banner"))
	}
	p.Choose("first-chart", "megaspell-career-harm")

	p.Focus("#text")
	p.Press(kb.Escape + "\t\t\t\t\r") // to the button that makes the edits a variant
	p.Click(byID("pane:"))
	rename(p, "retry")
	contains(t, p.Text("#editing")+p.Text("#variant-list"), "retry", "megaspell.script = retry.star")
	p.Click("#tab-targets")
	p.Click("#add-target")
	p.Choose("target:1:relative_to", "")
	p.Choose("target:1:metric", "harm")
	p.Retype("target:1:at_most", "99")
	contains(t, p.Text("#results table"), "held", "harm")

	p.Click("#tab-charts")
	p.Click("#lead .options")
	name := browsertest.Evaluate[string](p, `new URLSearchParams(history.state.address).get("chart")`)
	if !p.Holds(`(svg => svg.clientHeight > innerHeight / 3)(document.querySelector(".preview svg"))`) {
		t.Error("the chart is as small as on a phone")
	}
	chart, _ := os.ReadFile(p.Download("#save-svg", name+".svg"))
	contains(t, strings.ToLower(string(chart)), "retry")
}

func TestBrowserStartsASystemFromAReferenceCaster(t *testing.T) {
	p := open(t, "", quick)
	p.Click("#new-script")
	p.Choose("script-from", "copy:roll-to-cast")
	p.Retype("script-name", "Blood magic\r")
	contains(t, p.Text("#panes"), "blood-magic.star")
	contains(t, p.Text("#results figure"), "Blood magic")
	p.Click(byID("pane:"))
	contains(t, p.Text("[data-name=blood-magic][open]"), "The casting roll")
	p.Click(byID("system:blood-magic"))
	p.Click(byID("pane:blood-magic.star"))
	contains(t, p.Text("#file-state"), "Nothing on show uses")
}

func TestBrowserTunesToATarget(t *testing.T) {
	p := open(t, folder(t, "house.yaml", sparksStudy, "sparks.star", sparks), "trials=30")
	p.Click("#tab-targets")
	p.Click("#add-target")
	p.Choose("target:1:relative_to", "")
	p.Retype("target:1:at_most", "50")
	p.Retype("target:1:at_least", "x")
	contains(t, p.Text(`[data-problem="target:1"]`), `"x"`)
	p.Retype("target:1:at_least", "45")
	contains(t, p.Text("#results table"), "failed", "16")

	p.Choose("tune:1:knob", "sparks.size")
	p.Click("#tune")
	p.Click("#use-tuning")
	if contains(t, p.Text("#results table"), "held", "48"); p.Value("sparks.size") != "6" { // 8 casts a day
		t.Errorf("the size is %q", p.Value("sparks.size"))
	}
}

func TestBrowserFinishesAChart(t *testing.T) {
	p := open(t, "", quick)
	p.Choose("first-chart", "burst")
	if !p.Holds(`document.querySelector("#results figure").id === "chart-burst"`) {
		t.Error("the chosen chart does not come first")
	}
	p.Choose("first-chart", "day")
	p.Click("#chart-day .options")
	p.Retype("chart:width", "85")
	contains(t, p.Text(`[data-problem="chart:width"]`), "unit")
	p.Press("mm")
	p.Retype("chart:titles.day", "A <b>")
	p.Retype("chart:names.classic", "Mage")
	p.Choose("chart:theme", "greyscale")
	contains(t, p.Text("#results"), "A <b>", "Mage", "85 mm")
	shown := p.Chart()
	file, _ := os.ReadFile(p.Download("#save-svg", "day.svg"))
	drawn := browsertest.Evaluate[string](p, `(t => (t.innerHTML = %q, [...t.content.querySelectorAll("path")].map(path => path.outerHTML).join()))(document.createElement("template"))`, string(file))
	if contains(t, string(file), "A &lt;b&gt;"); drawn != shown {
		t.Error("the download is not the chart on show")
	}
	p.Click("#all-charts")
	contains(t, p.Text("#results figure"), "A <b>")
}

func TestBrowserOpensFilesAndSavesThemAll(t *testing.T) {
	path := folder(t, "house.yaml", strings.Replace(sparksStudy, "sparks.star", "rules/sparks.star", 1), "sparks.star", sparks)
	p := open(t, "", quick)
	p.OpenFiles(path)
	contains(t, p.Text("#banner"), "has no file", "sparks.star")
	p.OpenFiles(filepath.Join(filepath.Dir(path), "sparks.star"))
	p.Retype("sparks.size", "5")
	table := p.Text("#results table")
	contains(t, table, "Sparks", "40")

	p.Click("#download")
	archive := p.Download("[data-download=work]", "house-workbench.zip")
	other := open(t, "", quick)
	if other.OpenFiles(archive); other.Text("#results table") != table {
		t.Errorf("the archive opens as %q", other.Text("main"))
	}
}

func TestBrowserLosesNothingTyped(t *testing.T) {
	p := open(t, folder(t, "house.yaml", sparksStudy, "sparks.star", sparks), "")
	p.Retype("sparks.size", "7")
	p.Click(byID("pane:sparks.star"))
	p.TypeAfter("career(prepare)", "((")
	kept := func(p *browsertest.Tab, want string) {
		t.Helper()
		contains(t, p.Value("text"), want)
		contains(t, browsertest.Evaluate[string](p, "history.state.address"), "sparks.size=7")
	}
	p.Reload()
	kept(p, "(prepare)((")

	// A new tab carries on, and from then each has its own work.
	other := p.Beside(site(p))
	kept(other, "(prepare)((")
	other.TypeAfter("((", "1")
	p.TypeAfter("((", "2")
	other.Reload()
	kept(other, "((1")
	p.Reload()
	kept(p, "((2")

	p.Click("#start")
	p.Click("#afresh")
	p.Click("#start")
	p.Click("#earlier .card")
	kept(p, "((2")
	if p.Holds("location.search") {
		t.Error("the address passes for a link to work that needs an edited file")
	}
}

func TestBrowserSaysWhenItCannotKeepTheWork(t *testing.T) {
	p := open(t, "", chain)
	browsertest.Evaluate[int](p, `Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }, 0`)
	p.Retype(stages, "2")
	contains(t, p.Text("#unsaved"), "Download it")
	contains(t, p.Text("#results"), "73.71")
}

func TestBrowserSharesTheWholeWorkAndTrustsNoLink(t *testing.T) {
	const markup = `<img src=x id=injected>`
	marked := strings.NewReplacer("Sparks", markup, "Size of a spark.", markup).Replace(sparks)
	author := open(t, folder(t, "house.yaml", "title: "+markup+"\n"+sparksStudy, "sparks.star", marked), "variant:"+markup+"=sparks.size%3D3")
	author.Retype("sparks.size", "5")
	_, fragment, _ := strings.Cut(author.ShareLink(), "#")

	// The reader serves other files of the same names, and has work of their own.
	reader := open(t, folder(t, "house.yaml", sparksStudy, "sparks.star", sparks), "")
	reader.Retype("sparks.size", "9")
	own := reader.Chart()
	opened := reader.Beside(site(reader) + "#" + fragment)
	if opened.Chart() != author.Chart() || opened.Text("#results") != author.Text("#results") {
		t.Error("the link shows other results")
	}
	contains(t, opened.Text("header")+opened.Text("#variant-list"), markup)
	if opened.Retype("sparks.size", "1"); opened.Holds(`document.getElementById("injected")`) {
		t.Error("a link's text became markup")
	}
	if reader.Reload(); reader.Chart() != own || reader.Beside(site(reader)).Value("sparks.size") != "9" {
		t.Error("the link replaced the reader's own work")
	}

	// Pasted over the reader's work, it is a step that Back undoes.
	browsertest.Evaluate[string](reader, `location.hash = %q`, fragment)
	reader.Await(`document.getElementById("sparks.size").value === "5"`)
	if reader.Back(); reader.Chart() != own {
		t.Error("Back did not return to the reader's own work")
	}

	// A link that names a served file without carrying it does not get it.
	bare := browsertest.Evaluate[string](reader, `import("./link.js").then(link => link.pack({ study: "house.yaml", files: {}, address: "" }))`)
	contains(t, reader.Beside(bare).Text("#banner"), "has no file")
	contains(t, reader.Beside(site(reader)+"#"+fragment[:len(fragment)/2]).Text("#notice"), "damaged")
}

func TestBrowserTeachesAFirstVisit(t *testing.T) {
	p := open(t, "", "tab=odds")
	// The whole comparison is more than this test needs, so it waits for first estimates alone.
	visit := func() {
		p.Do(chromedp.Navigate(site(p) + "?fbclid=x&utm_source=y"))
		p.Await(`document.querySelector("#results svg")`)
	}
	visit()
	contains(t, p.Text("#welcome"), "magic system", "thousands of times")
	p.Tap("#welcome [value=odds]")
	p.Settle()
	p.Click("#try")
	contains(t, p.Text("#results"), "2d20kh1", "13.8")

	p = open(t, "", "tab=odds")
	visit()
	p.Tap("#try")
	p.Await(`document.getElementById("faint").checkVisibility() && document.querySelector(".knob.changed")?.checkVisibility()`)
	contains(t, p.Text("#advice"), "rises", "amber box")
}

func TestBrowserStopsOnlyWhatNeedsAFaultyScript(t *testing.T) {
	p := open(t, "", quick)
	p.Click("#new-script")
	p.Choose("script-from", "rule:classic")
	p.Click("#create")
	contains(t, p.Value("text"), `day["level 1`)
	p.TypeAfter("def rest(", "(")
	p.Reload()
	contains(t, p.Text("#status"), "Nothing to show")
	p.Click("#tab-odds")
	contains(t, p.Text("main"), "Dice or formulas", "10.5")
	p.Click("#tab-charts")
	p.Click(byID("pane:"))
	contains(t, p.Text("#banner"), "classic-rule.star, line")
	if p.Click(byID("system:classic")); p.Text("#banner") != "" || !strings.Contains(p.Text("#status"), "30 careers") {
		t.Errorf("without its system, the page says %q", p.Text("#banner"))
	}
	p.Click("#panes .faulty")
	contains(t, p.Text("#file-problems"), "Line")

	// The odds need no study.
	p = open(t, folder(t, "house.yaml", sparksStudy, "sparks.star", sparks), "file=sparks.star")
	p.TypeAfter("career(", "(")
	p.Click(byID("pane:"))
	contains(t, p.Text("#knobs"), "Size of a spark")
	p.Click("#tab-odds")
	contains(t, p.Text("main"), "Dice or formulas", "10.5")
}

func TestBrowserOpensAFileWithoutPlayingAgain(t *testing.T) {
	p := open(t, folder(t, "house.yaml", sparksStudy, "sparks.star", sparks), "")
	browsertest.Evaluate[int](p, `document.querySelector("#results svg").drawnBefore = 1`)
	if p.Click(byID("pane:sparks.star")); !p.Holds(`document.querySelector("#results svg").drawnBefore`) {
		t.Error("the chart was drawn again")
	}
	p.Click("#help")
	contains(t, p.Text("#crib"), "cast.attempt()")
}

func TestBrowserTunesAVariantToItsTarget(t *testing.T) {
	p := open(t, folder(t, "house.yaml", sparksStudy, "sparks.star", sparks), "trials=30")
	p.Click("#new-variant")
	rename(p, "bright")
	p.Retype("sparks.size", "9")
	p.Click("#tab-targets")
	p.Click("#add-target")
	contains(t, p.Text("#results table"), "Sparks under bright")
	p.Choose("target:1:relative_to", "sparks")
	p.Retype("target:1:at_most", "210%")
	p.Retype("target:1:at_least", "190%")
	p.Choose("tune:1:knob", "sparks.size")
	p.Click("#tune")
	contains(t, p.Text("#offers"), "sparks.size = 4 in bright")
	p.Click("#use-tuning")
	contains(t, p.Text("#variant-list")+p.Text("#results table"), "sparks.size = 4", "held")
	if p.Choose("editing", ""); p.Value("sparks.size") != "2" {
		t.Error("the tuning changed the rules without the variant")
	}

	p.Click("#tab-trace")
	p.Choose("under", "bright")
	contains(t, p.Text(".trace"), "size 4")
	p.Click("#tab-targets")

	// While the variant is off, its target waits.
	p.Click(byID("variant:bright"))
	contains(t, p.Text("#notes"), "left out while that is not played")
	p.Click(byID("edit:bright"))
	contains(t, p.Text("#results table"), "held")
}

func TestBrowserShowsTheKnobThatAnOpenedCatalogSets(t *testing.T) {
	p := open(t, "", "trials=5&yardstick.stages=2&systems=classic,spell-lists")
	p.OpenFiles(folder(t, "spells.csv", "name,level,school\nSpark,1,evo\nWard,1,abj\n"))
	const inView = `(list => (box => document.elementFromPoint(box.x + 9, box.y + 9) === list)(list.getBoundingClientRect()))(document.getElementById(%q))`
	if id := "spell-lists.catalog"; p.Value(id) != "spells.csv" || !p.Holds(inView, id) {
		t.Errorf("the knob is %q, or out of view", p.Value(id))
	}
}
