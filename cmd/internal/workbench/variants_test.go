package workbench

import (
	"net/url"
	"reflect"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/rules/seq"
)

const gentleStudy = `
trials: 5
systems: [megaspell]
set: {yardstick.stages: 2}
variants:
  gentle: {megaspell.stage_target: 3 * stage, megaspell.stage_size: 2, megaspell.stages: 2}
  harsh: {megaspell.stage_target: 20 * stage}
experiments: [megaspell/chain]
checks: [{run: megaspell/career, variant: gentle, metric: day, at_least: 1}]
`

func (p *page) do(step, name, to string) {
	p.Helper()
	p.step(Request{Variant: &VariantStep{step, name, to}})
}

// variants returns each variant's name and settings.
func (p *page) variants() []string {
	p.Helper()
	return seq.Map(p.form(p.work.Address).Variants, func(row variantRow) string {
		settings, _ := url.QueryUnescape(row.Settings)
		return row.Name + ": " + strings.ReplaceAll(settings, "megaspell.", "")
	})
}

func TestVariantsAreCopiedRenamedAndRemovedWhole(t *testing.T) {
	const gentle, harsh = "stage_size=2&stage_target=3 * stage&stages=2", "harsh: stage_target=20 * stage"
	p := open(t, folder(t, "house.yaml", gentleStudy))
	p.work.Address = "run=megaspell/chain&megaspell.magic=70" // which reads only some of the settings
	for _, c := range []struct {
		step VariantStep
		want []string
	}{
		{VariantStep{"copy", "gentle", ""}, []string{"gentle: " + gentle, harsh, "gentle 2: " + gentle}},
		{VariantStep{"rename", "gentle", "Gentle"}, []string{"Gentle: " + gentle, harsh, "gentle 2: " + gentle}},
		{VariantStep{"rename", "gentle 2", " a:b "}, []string{"Gentle: " + gentle, harsh, "a:b: " + gentle}},
		{VariantStep{"remove", "Gentle", ""}, []string{harsh, "a:b: " + gentle}},
		{VariantStep{"rename", "a:b", "gentle"}, []string{harsh, "gentle: " + gentle}},
		{VariantStep{"move", "", ""}, []string{harsh, "gentle: " + gentle, "variant 1: magic=70"}},
		{VariantStep{"copy", "", ""}, []string{harsh, "gentle: " + gentle, "variant 1: magic=70", "variant 2: "}},
	} {
		if p.step(Request{Variant: &c.step}); !reflect.DeepEqual(p.variants(), c.want) {
			t.Fatalf("after %v the variants are %q", c.step, p.variants())
		}
	}
	if f := p.form(p.work.Address); f.Editing != "variant 2" || f.Edits != "" {
		t.Errorf("%q is being edited, and the edits are %q", f.Editing, f.Edits)
	}
	for _, step := range []VariantStep{{"rename", "gentle", "HARSH"}, {"rename", "gentle", " "}, {"remove", "", ""}, {"copy", "none", ""}} {
		if p.send(Request{Variant: &step})[0].Problems == nil {
			t.Errorf("%v was not refused", step)
		}
	}
}

func TestARenamedVariantKeepsItsSwitchItsTargetsAndItsChartsWords(t *testing.T) {
	p := open(t, folder(t, "house.yaml", gentleStudy))
	p.work.Address = "run=compare&off:harsh=1&chart:titles.variant-gentle-day=Kindly&" +
		"target:1:run=megaspell/career&target:1:variant=gentle&target:1:at_most=999"
	p.do("rename", "gentle", "Soft touch")
	p.do("rename", "harsh", "Harsh")
	address := p.work.Address
	if rows := p.form(address).Variants; !rows[0].On || rows[1].On {
		t.Errorf("the switches are %+v", rows)
	}
	contains(t, p.last(address).HTML, "Kindly")
	contains(t, p.last(address+"&tab=targets").HTML, " of 2 checks", "Soft touch")
	p.do("remove", "Soft touch", "")
	if strings.Contains(p.work.Address, "target%3A") {
		t.Errorf("its target is left in %s", p.work.Address)
	}
}

func TestACopyOfAVariantHasItsOwnScript(t *testing.T) {
	const rule = "system('Rule', name = 'rule', extends = 'classic')\ndef resolve(day, cast):\n    return 4\ncareer(resolve = resolve)\n"
	p := open(t, folder(t, "house.yaml", "trials: 2\nsystems: [classic]\nset: {yardstick.stages: 1}\nvariants: {four: {classic.script: rule.star}}", "rule.star", rule))
	p.do("copy", "four", "")
	p.work.Files["rule-2.star"] = File{Text: strings.Replace(p.work.Files["rule-2.star"].Text, "4", "6", 1)}
	address := p.work.Address
	o, _ := p.work.view().order(take{Pass: refined})
	r, err := o.do(t.Context(), p.bench.labOptions(p.work.view(), o, nil))
	if err != nil {
		t.Fatal(err)
	}
	if cases := r.Runs[0].Cases; cases[1].Row(1, "day").Summary.Mean != 4 || cases[2].Row(1, "day").Summary.Mean != 6 {
		t.Error("the two variants do not play their own texts")
	}
	if f := p.form(address); len(f.Flaws) > 0 || f.Files["rule-2.star"].Fork != "" || f.Files["rule-2.star"].Knob != "classic.script" {
		t.Errorf("the flaws are %+v, and the files %+v", f.Flaws, f.Files)
	}
}

func TestAVariantForksOnlyTheFilesThatItShares(t *testing.T) {
	p := open(t, folder(t, "house.yaml", "systems: [rules/sparks.star]\n", "rules/sparks.star", sparks))
	p.work = p.work.adding("rules/sparks-2.star", []byte(sparks+"# changed\n"))
	const own = "sparks.script%3Drules/sparks-2.star"
	for address, want := range map[string][2]string{
		"variant:a=":                 {"", ""},
		"variant:a=&editing=a":       {"rules/sparks-3.star", ""},
		"editing=a&variant:a=" + own: {"", ""},
		"editing=a&variant:a=" + own + "&variant:b=" + own: {"", "rules/sparks-3.star"},
	} {
		files := p.form(address).Files
		if got := [2]string{files["rules/sparks.star"].Fork, files["rules/sparks-2.star"].Fork}; got != want {
			t.Errorf("%s: the forks are %q, want %q", address, got, want)
		}
	}
}

func TestAVariantsMistakeIsInItsOwnKnobsBox(t *testing.T) {
	got := open(t, "").last("run=megaspell/chain&variant:odd=megaspell.damage%3D2+x").Problems
	if len(got) != 1 || got[0].Box != "megaspell.damage" || got[0].Variant != "odd" {
		t.Errorf("the mistakes are %+v", got)
	}
}

func TestAReplacedVariantThatChangesOnDiskIsTold(t *testing.T) {
	p := open(t, folder(t, "house.yaml", gentleStudy))
	const address = "run=1&variant:harsh=megaspell.stages%3D1"
	was := "&was:harsh=" + url.QueryEscape(p.form(address).Implied["was:harsh"])
	if notes := p.last(address + was).Notes; strings.Contains(strings.Join(notes, ""), "harsh") {
		t.Errorf("the notes are %q", notes)
	}
	p.work.Files["house.yaml"] = File{Text: strings.Replace(gentleStudy, "20 *", "30 *", 1)}
	contains(t, strings.Join(p.last(address+was).Notes, ""), `"harsh" has changed in the study file`)
}
