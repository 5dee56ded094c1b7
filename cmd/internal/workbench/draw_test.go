package workbench

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/rules/seq"
)

const smallComparison = "systems=megaspell,classic&yardstick.stages=4"

func TestAnEstimateComesFirstAndIsRefined(t *testing.T) {
	p := open(t, "")
	for address, want := range map[string][]string{
		smallComparison + "&trials=400":  {"First estimate from 300 careers…", "400 careers; testing the findings…", "400 careers"},
		smallComparison + "&trials=1":    {"1 career; testing the findings…", "1 career"},
		"run=megaspell/chain&trials=50k": {"First estimate from 20,000 trials…", "50,000 trials"},
		"run=megaspell/chain&trials=50k&tab=sweep&sweep=megaspell.stages&values=1..4": {"First estimate from 5,000 trials…", "50,000 trials"},
	} {
		if got := seq.Map(p.drawn(address), func(f frame) string { return f.Status }); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}

func TestAnEditIsDrawnOverTheUnchangedRules(t *testing.T) {
	p := open(t, "")
	before, after := p.last("run=megaspell/chain&trials=1000"), p.last("run=megaspell/chain&trials=1000&megaspell.stages=2")
	contains(t, before.HTML, "52.33") // 0.91 × 0.81 × 0.71
	contains(t, after.HTML, "73.71")
	if before.Faint || !after.Faint || strings.Count(after.HTML, "stroke-opacity") <= strings.Count(before.HTML, "stroke-opacity") {
		t.Error("faint lines should be drawn after the edit, and only then")
	}
}

func TestUntouchedSystemsAreNotRunAgain(t *testing.T) {
	p := open(t, "")
	plays := func(address string) bool {
		return slices.ContainsFunc(p.ask("trials=400&yardstick.stages=4&"+address, ""), func(f frame) bool { return f.Progress > 0 })
	}
	if !plays("systems=megaspell,classic&megaspell.stage_size=2") {
		t.Fatal("the first run showed no progress")
	}
	if plays("systems=classic") {
		t.Error("classic was played again, though only megaspell was edited")
	}
}

func TestMistakesAreShownBesideTheirBoxes(t *testing.T) {
	p := open(t, "")
	for _, c := range []struct{ address, box, text string }{
		{"megaspell.stage_target=5 * stge", "megaspell.stage_target", `did you mean "stage"`},
		{"megaspell.stage_target=10 // (stage - 2)", "megaspell.stage_target", "zero"},
		{"run=megaspell/chain&megaspell.damage=10 // (d6 - 1)", "megaspell.damage", "zero"},
		{"yardstick.policy=bset", "yardstick.policy", `"best"`},
		{"trials=2M", "trials", "at most 1,000,000 careers"},
		{"run=megaspell/chain&trials=1e9", "trials", "at most 100,000,000 trials"},
		{"seed=x", "seed", `"x"`},
		{"tab=sweep&sweep=yardstick.stages&values=1-5", "values", "write 1..5"},
		{"tab=sweep&sweep=yardstick.stages&values=1..30&sweep2=yardstick.attribute&values2=1..30", "values2", "at most 500 cells"},
		{"tab=trace&trial=0", "trial", "a trial is a whole number from 1"},
		{"tab=trace&pick=best&stage=0", "stage", "a level is a whole number from 1"},
		{"yardstick.fit=25%25", "yardstick.fit", "percentage; write 0.25"},
		{"chart=day&chart:width=85", "chart:width", "unit"},
		{"tab=odds&odds=3d", "odds", "3d"},
		{"tab=odds&odds=", "odds", "type some dice"},
		{"systems=", "", "tick at least one"},
		{"systems=&tab=trace", "", "tick at least one"},
	} {
		got := p.last(c.address + "&systems=megaspell&trials=10").Problems
		if len(got) != 1 || got[0].Box != c.box || !strings.Contains(got[0].Text, c.text) {
			t.Errorf("%s: got %+v, want %q beside %q", c.address, got, c.text, c.box)
		}
	}
	if got := p.last("megaspell.damage=(&wizardry.teacher=-1").Problems; len(got) != 2 {
		t.Errorf("two bad knobs gave %+v", got)
	}
}

func TestTracesAndOdds(t *testing.T) {
	p := open(t, "")
	contains(t, p.last("tab=trace&run=megaspell/chain&trial=7&megaspell.stage_target=37").HTML, "trial 7 of seed 1", `class="roll"`, "37")
	contains(t, p.last("tab=trace&"+smallComparison+"&trace=classic&pick=worst&by=day&stage=2&trials=20").HTML,
		"classic/career", "the worst of 20 trials by power in a day (day) at level 2", `<li class="heading">`)
	contains(t, p.last("tab=odds&odds=3d6%0D%0A%0A4d6kh3").HTML, "10.5", "12.245", "<svg")
}

func TestAnExactStudyIsSolvedOnce(t *testing.T) {
	got := open(t, folder(t, "house.yaml", "engine: exact\nexperiments: [megaspell/chain]\n")).drawn("")
	if len(got) != 1 || got[0].Status != "Exact odds" || !strings.Contains(got[0].HTML, "52.33") {
		t.Errorf("%d frames, and the first has %q, %+v", len(got), got[0].Status, got[0].Problems)
	}
}

func TestATuningBecomesEditsAndCanBeRepeated(t *testing.T) {
	p := open(t, folder(t, "house.yaml", `
trials: 30
systems: [sparks.star]
vary: {k: 1..9}
set: {yardstick.stages: 2, sparks.size: k}
variants: {bright: {sparks.size: 9}}
checks:
  - {run: sparks/career, metric: day, between: [45, 50]}
  - {run: sparks/career, variant: bright, metric: day, at_most: 1}
`, "sparks.star", sparks))
	for _, edit := range []string{"", "&sparks.size=2"} {
		f := p.last("tab=targets&tune=1&off:bright=1" + edit)
		if f.Offer == nil || len(f.Offer.Actions[0].Set) != 2 || *f.Offer.Actions[0].Set["sparks.size"] != "6" { // 8 casts a day
			t.Errorf("%q: the offer is %+v, and the mistakes are %+v", edit, f.Offer, f.Problems)
		}
	}
}

func TestFinalNumbersAreNotTakenBackForAnEstimate(t *testing.T) {
	p := open(t, "")
	const address = smallComparison + "&trials=400"
	for _, c := range []struct {
		change string
		first  pass
	}{{"", estimate}, {"&first=burst", refined}, {"&chart=day&chart:titles.day=A", complete}, {"&megaspell.stage_size=2", estimate}} {
		if got := p.drawn(address + c.change)[0].Pass; got != c.first {
			t.Errorf("%q begins with the %s pass", c.change, got)
		}
	}
}

func TestAChartOfBeforeAndAfterHasNoSecondFaintLine(t *testing.T) {
	chart := func(address string) string {
		_, figure, _ := strings.Cut(open(t, "").last(smallComparison+"&trials=5&variant:big=megaspell.stage_size%3D3&"+address).HTML, "<figure")
		figure, _, _ = strings.Cut(figure, "</svg>")
		return figure
	}
	plain, edited := chart(""), chart("megaspell.stage_target=stage")
	if contains(t, edited, "before and after"); strings.Count(edited, "stroke-opacity") != strings.Count(plain, "stroke-opacity") {
		t.Error("an edit added a faint line")
	}
}

func TestATuningUnderAVariantChangesThatVariant(t *testing.T) {
	const study = "trials: 30\nsystems: [sparks.star]\nset: {yardstick.stages: 2}\n"
	for _, c := range []struct{ study, address string }{
		{study, "&tune:1:knob=sparks.size&variant:bright=sparks.size%3D9%26megaspell.magic%3D1"},
		{study + "vary: {k: 1..9}\nvariants: {bright: {sparks.size: k, megaspell.magic: 1}}\nexperiments: [sparks/career, megaspell/chain]", "&run=1"},
		{study + "vary: {k: 1..9}\nvariants: {bright: {sparks.size: k}}", "&variant:bright=sparks.size%3D9%26megaspell.magic%3D1"},
	} {
		p := open(t, folder(t, "house.yaml", c.study, "sparks.star", sparks))
		f := p.last("tab=targets&tune=1&target:1:run=sparks/career&target:1:variant=bright&target:1:at_least=45&target:1:at_most=50" + c.address)
		if f.Offer == nil {
			t.Fatalf("%s: %+v", c.address, f.Problems)
		}
		if set := f.Offer.Actions[0].Set; len(set) != 2 || *set["variant:bright"] != "megaspell.magic=1&sparks.size=6" { // 8 casts a day
			t.Errorf("%s: %s", c.address, f.Offer.Hint)
		}
	}
}

func TestTheCribIsAWorkingScript(t *testing.T) {
	p := open(t, "")
	p.work = p.work.adding("crib.star", []byte(crib))
	contains(t, p.last(smallComparison+"&trials=5&megaspell.script=crib.star&yardstick.rest_every=1").HTML, "Harm")
	contains(t, p.last("run=crib/ritual&trials=5").HTML, "59.8") // 1 - (5/6)^5
}

func TestAWholeComparisonIsKeptWithItsFaintLines(t *testing.T) {
	p := open(t, "")
	const address = "trials=2&yardstick.attribute=15"
	p.ask(address, "")
	if slices.ContainsFunc(p.ask(address, ""), func(f frame) bool { return f.Progress > 0 }) {
		t.Error("some of it was played again")
	}
}

func TestAFaultyChartOptionLeavesTheChartsAndTheirOptionsInReach(t *testing.T) {
	f := open(t, "").last(smallComparison + "&trials=5&chart:width=85&chart:titles.day=Mine")
	contains(t, f.HTML, "<svg", "Mine")
	contains(t, strings.Join(f.Notes, ""), "left out", "unit")
}

func TestAPreviewHasOnlyTheLettersThatPrintWillHave(t *testing.T) {
	p := open(t, "")
	const address = smallComparison + "&trials=5&chart=day&chart:titles.day=Fire"
	contains(t, p.last(address+"🔥").HTML, "□", "The font lacks a letter")
	if strings.Contains(p.last(address).HTML, "lacks") {
		t.Error("plain letters are said to be lacking")
	}
}

func TestNoMessageSendsAVisitorToATerminal(t *testing.T) {
	p := open(t, "")
	p.work = Work{Study: "a.yaml", Files: map[string]File{"a.yaml": {Text: "set: {megaspell.xyzzy: 1}"}}}
	if got := p.last("").Problems; len(got) != 1 || got[0].Text != `megaspell has no knob "xyzzy"` || got[0].Help != studiesPage {
		t.Errorf("the mistakes are %+v", got)
	}
	p = open(t, "")
	const target = "systems=classic,megaspell&tab=targets&trials=2&target:1:run=megaspell/career&target:1:at_least=1"
	for _, address := range []string{"&target:1:relative_to=mean", "&tune=1&tune:1:knob=megaspell.stage_size&tune:1:formula=2"} {
		if got := p.last(target + address).Problems; len(got) != 1 || got[0].Box == "" || strings.Contains(got[0].Text, ";") {
			t.Errorf("%s: the mistakes are %+v", address, got)
		}
	}
	p.step(Request{Script: &NewScript{From: ruleOn + "classic"}})
	shown := p.last(p.work.Address+"&systems=classic&trials=2&yardstick.stages=2").HTML + p.work.Files["classic-rule.star"].Text
	if advice := regexp.MustCompile(`.{0,30}(spellcurve (describe|run|check|trace|init)|--set).{0,30}`).FindString(shown); advice != "" {
		t.Errorf("the page says %q", advice)
	}
}

func TestAFaultyScriptInAStudyStopsOnlyWhatNeedsIt(t *testing.T) {
	const study = "trials: 3\nsystems: [sparks.star, classic, megaspell]\nset: {yardstick.stages: 2, sparks.size: 3, megaspell.script: rule.star}"
	p := open(t, "")
	p.work = Work{Study: "a.yaml", Files: map[string]File{"a.yaml": {Text: study}, "sparks.star": {Text: "def ("}, "rule.star": {Text: "x = ("}}}
	for address, plays := range map[string]bool{
		"": false, "systems=sparks,classic": false, "run=megaspell/chain": false, "systems=classic": true, "run=wizardry/research": true,
	} {
		if f := p.last(address); (f.Status == "3 careers" || f.Status == "3 trials") != plays || !plays && f.Problems[0].File == "" {
			t.Errorf("%q: the status is %q, and the mistakes are %+v", address, f.Status, f.Problems)
		}
	}
}
