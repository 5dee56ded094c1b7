//go:build slow

package server

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/spellcurve/spellcurve/cmd/internal/workbench/browsertest"
	"github.com/spellcurve/spellcurve/rules/script"
)

const (
	chain    = "run=megaspell/chain&trials=200"
	damage   = "megaspell.damage"
	stages   = "megaspell.stages"
	twoLines = "trials: 200\nvariants: {gentle: {megaspell.stage_target: 3 * stage}}\nexperiments: [{run: megaspell/chain, sweep: {stages: 1..3}}]\n"
)

func TestBrowserShowsTheResultFromBeforeAFaultyBoxWasTouched(t *testing.T) {
	p := open(t, folder(t, "house.yaml", smallStudy), "")
	p.Click(`[data-name=megaspell] > summary`)
	p.Retype(stageTarget, "9")
	good := p.Chart()
	for id, text := range map[string]string{damage: "2 x st", "yardstick.attribute": "180", stageTarget: "2 x"} {
		before := p.Value(id)
		p.Retype(id, text)
		if contains(t, p.Text("#status"), "last good result"); p.Chart() != good {
			t.Errorf("%q left the result of a part of itself on show", text)
		}
		if p.Back(); p.Value(id) != before {
			t.Fatalf("Back left %q in %s", p.Value(id), id)
		}
	}
}

func TestBrowserDrawsAGoodEditThatWasLeftBeforeItsResultCame(t *testing.T) {
	p := open(t, "", chain)
	// Both boxes change in one turn of the page, so the first edit is never run by itself.
	browsertest.Evaluate[int](p, `[[%q, "2"], [%q, "2 x"]].forEach(([id, value]) =>
		Object.assign(document.getElementById(id), { value }).dispatchEvent(new Event("input"))), 0`, stages, damage)
	p.Settle()
	contains(t, p.Text("main"), "last good result", "73.71") // 0.91 × 0.81
}

func TestBrowserAlwaysFindsAMistake(t *testing.T) {
	p := open(t, folder(t, "house.yaml", smallStudy), "megaspell.stage_size=2")
	p.Retype(stageTarget, "stge")
	for _, hide := range []func(){
		func() { p.Click(`[data-name=megaspell] > summary`) },
		func() { p.Retype("filter", "rating") },
		func() { p.Click(byID("pane:house.yaml")) },
	} {
		hide()
		if p.Text(`[data-problem="`+stageTarget+`"]`) != "" {
			t.Fatal("the mistake is not hidden")
		}
		contains(t, p.Text("#banner"), stageTarget, "stge")
		p.Click("#banner button")
		contains(t, p.Text(`[data-problem="`+stageTarget+`"]`), `did you mean "stage"`)
		if !p.Holds("document.activeElement.id === %q", stageTarget) {
			t.Error("the faulty box lacks the keyboard")
		}
	}

	// Another box, far below, stays where it is while the mistake comes and goes.
	p.Click("#sampling > summary")
	p.Focus("#seed")
	const where = `document.getElementById("seed").getBoundingClientRect().top`
	top := browsertest.Evaluate[float64](p, where)
	p.Press("12")
	if now := browsertest.Evaluate[float64](p, where); now != top || p.Value("seed") != "12" {
		t.Errorf("the seed's box moved from %g to %g", top, now)
	}
}

func TestBrowserGoesBackOneFinishedEdit(t *testing.T) {
	p := open(t, "", chain)
	p.Retype(damage, "d6")
	first := p.Chart()
	p.Click("#about")
	p.Click(byID(damage))
	p.Press(kb.End + "+9")
	if p.Back(); p.Value(damage) != "d6" || p.Chart() != first {
		t.Errorf("Back gave %q", p.Value(damage))
	}

	// A busy browser hears the box left and entered again before it does anything else.
	p.Retype(damage, "d8")
	browsertest.Evaluate[int](p, `(box => (box.blur(), box.focus(), 0))(document.activeElement)`)
	p.Press(kb.End + "+9")
	if p.Back(); p.Value(damage) != "d8" {
		t.Errorf("in a busy browser, Back gave %q", p.Value(damage))
	}
}

func TestBrowserCarriesAnEditIntoTheComparisonOrSaysNot(t *testing.T) {
	const level = "wizardry.spell_level"
	p := open(t, folder(t, "house.yaml", "trials: 5\nsystems: [wizardry]\nset: {yardstick.stages: 2}\nexperiments: [{run: wizardry/research, set: {spell_level: 2}}]\n"), "")
	p.Retype(level, "7")
	p.Choose("run", "megaspell/chain")
	p.Retype(stages, "2")
	p.Choose("run", "compare")
	contains(t, p.Text("#notes"), "leave out your edit of "+stages)
	contains(t, p.Text("#idle"), stages+" = 2", "Megaspell: chain")
	p.Click("#download")
	study, _ := os.ReadFile(p.Download("[data-download=study]", "house-workbench.yaml"))
	contains(t, string(study), "\n  "+level+": 7\n", "#   "+stages+": 2\n")
	if strings.Contains(string(study), "spell_level: 2") || p.Value(level) != "7" {
		t.Errorf("the experiment's own setting outranks the edit:\n%s", study)
	}
}

func TestBrowserSweepsAKnobThatAVariantSets(t *testing.T) {
	p := open(t, folder(t, "house.yaml", twoLines), "tab=sweep")
	p.Choose("sweep", stageTarget)
	p.Retype("values", "5,50")
	contains(t, p.Text("#status"), "200 trials")
	contains(t, p.Text("#notes"), `"gentle" sets `+stageTarget)
	if p.Click(byID("variant:gentle")); p.Text("#notes") != "" {
		t.Errorf("with the variant off, the notes are %q", p.Text("#notes"))
	}
}

func TestBrowserDisablesASweptKnob(t *testing.T) {
	p := open(t, "", chain)
	p.Retype(stages, "2")
	p.Click("#tab-sweep")
	if p.Value("sweep") != stages || !p.Holds(`document.getElementById(%q).disabled`, stages) {
		t.Errorf("the sweep is of %q, and its box is not disabled", p.Value("sweep"))
	}
	contains(t, p.Text("#knobs"), "being swept")
	p.Click("#tab-charts")
	if p.Value(stages) != "2" || p.Holds(`document.getElementById(%q).disabled`, stages) {
		t.Error("the edit did not come back with its box")
	}
}

func TestBrowserLabelsEditedRulesAsEdited(t *testing.T) {
	p := open(t, folder(t, "house.yaml", twoLines), "")
	const labels = `document.querySelector("#results svg").textContent`
	contains(t, browsertest.Evaluate[string](p, labels), "unchanged")
	p.Retype(damage, "7")
	got := browsertest.Evaluate[string](p, labels)
	if contains(t, got, "edited"); strings.Contains(p.Text("#results"), "unchanged rules") {
		t.Errorf("the page still says %q", p.Text("#results"))
	}
}

// clipped counts the tables that scroll sideways, and the page if it does.
const clipped = `[...document.querySelectorAll("#results .table, #panel, html")].filter(e => e.checkVisibility() && e.scrollWidth > e.clientWidth).length`

func TestBrowserOpensAStudyOnItsQuestion(t *testing.T) {
	p := open(t, "teacher-or-treatise", "trials=300")
	if !p.Holds(`document.querySelector("#results svg").getBoundingClientRect().bottom < innerHeight`) {
		t.Error("the first chart is below the fold")
	}
	contains(t, p.Text("#results figure"), "Hours", "treatise", "master teacher")
	browsertest.Evaluate[int](p, `document.querySelectorAll("#results details").forEach(fold => fold.open = true), 0`)
	p.Await(clipped + " === 0")
}

func TestBrowserTellsACopyFromItsOriginal(t *testing.T) {
	text, _ := script.Template("roll-to-cast")
	p := open(t, folder(t, "mine.star", string(text)), "trials=2&yardstick.stages=2&systems=mine,roll-to-cast,classic")
	contains(t, p.Text("#systems"), "Roll to cast (mine.star)")
	contains(t, p.Text("[data-name=mine][open]"), "mine.star", "The casting roll")
	p.Retype("mine.target", "5")
	contains(t, p.Text("#status"), "2 careers")
}

func TestBrowserGivesOddsBetweenAndBeyondTheValues(t *testing.T) {
	p := open(t, "", "tab=odds&odds=3d6")
	p.Focus("#odds")
	p.Press(kb.End + "\r2*d10")
	row := browsertest.Evaluate[string](p, `[...document.querySelectorAll("#results tr")].filter(row => row.cells[0].textContent === "15").map(row => row.textContent).join()`)
	contains(t, row, "30")
	p.Retype("odds", "d6!")
	if summary := p.Text("#results table"); strings.Contains(summary, "117") || !strings.Contains(summary, "4.2") {
		t.Errorf("the summary is %q", summary)
	}
}

func TestBrowserReadsOnAPhone(t *testing.T) {
	p := open(t, folder(t, "house.yaml", "trials: 20\nsystems: [wizardry, megaspell, classic]\n"), "")
	p.Do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile))
	p.Reload()
	if !p.Holds(`document.querySelector("#lead svg:not(.narrow *)").closest("figure").getBoundingClientRect().bottom < document.querySelector("aside").getBoundingClientRect().top`) {
		t.Error("the knobs cover the first chart")
	}
	p.Click(byID("pane:"))
	p.Click(`[data-name=megaspell] > summary`)
	p.Retype("megaspell.stage_size", "2")
	p.Await(clipped + " === 0")
	if !p.Holds(`document.getElementById("faint").getBoundingClientRect().bottom <= document.getElementById("panel").getBoundingClientRect().top`) {
		t.Error("the legend covers the results")
	}
	smallest := browsertest.Evaluate[float64](p, `Math.min(...[...document.querySelectorAll("#lead svg text")].filter(text => text.checkVisibility())
		.map(text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a || 99))`)
	if smallest < 9 {
		t.Errorf("a label is %.1f px", smallest)
	}
}

func TestBrowserKeepsASlidersRangeAndMarksTrialsAndSeed(t *testing.T) {
	p := open(t, folder(t, "house.yaml", smallStudy), "")
	const ends = `(s => s.min + ".." + s.max)(document.getElementById("megaspell.stage_size").closest(".knob").querySelector("[type=range]"))`
	p.Click(`[data-name=megaspell] > summary`)
	before := browsertest.Evaluate[string](p, ends)
	p.Retype("megaspell.stage_size", "500")
	if after := browsertest.Evaluate[string](p, ends); after != before {
		t.Errorf("the slider went from %s to %s", before, after)
	}
	p.Click("#sampling > summary")
	p.Retype("trials", "7")
	p.Retype("seed", "3")
	contains(t, p.Text("#sampling > summary"), "2 changed")
	p.Click("#reset")
	if got := p.Value("trials") + p.Value("seed") + p.Text("#sampling .count"); got != "" {
		t.Errorf("Reset all left %q", got)
	}
	contains(t, p.Text("#status"), "40 careers")
}

func TestBrowserFoldsTheKnobsAwayOnAPhone(t *testing.T) {
	p := open(t, "", chain)
	p.Do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile))
	p.Retype(damage, "x")
	if p.Click("#fold"); p.Text("#knobs") != "" || !p.Holds(`document.querySelector("main").offsetHeight > 700`) {
		t.Error("the results lack the screen")
	}
	if !p.Holds(`(words => words.scrollWidth <= words.clientWidth)(document.querySelector("#banner p"))`) {
		t.Error("the explanation is cut short")
	}
	p.Click("#banner button")
	contains(t, p.Text("#knobs"), `"x"`)
}
