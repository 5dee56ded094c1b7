//go:build slow

package server

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/cmd/internal/workbench/browsertest"
)

// rename gives the variant that is being edited a name.
func rename(p *browsertest.Tab, name string) {
	p.Helper()
	p.Retype("variant-name", name+"\r")
}

// listed returns what the list says of a variant.
func listed(p *browsertest.Tab, name string) string {
	p.Helper()
	return p.Text(".variant:has(" + byID("variant:"+name) + ") .hint")
}

func TestBrowserEditsGoStraightToOneVariant(t *testing.T) {
	const study = "trials: 50\nsystems: [megaspell]\nset: {yardstick.stages: 2}\nexperiments: [megaspell/chain]\nvariants:\n" +
		"  gentle: {megaspell.stages: 2, megaspell.stage_size: 2, yardstick.unhurried: 0}\n  harsh: {megaspell.damage: 1}\n"
	path := folder(t, "house.yaml", study)
	p := open(t, path, "")
	p.Choose("editing", "gentle")
	p.Retype(stages, "1")
	p.Click(byID("edit:harsh"))
	if p.Value(stages) != "3" {
		t.Error("another variant's setting is in the box")
	}
	p.Retype(stages, "4")
	contains(t, listed(p, "gentle"), "stage_size = 2", stages+" = 1", "unhurried = 0")
	if got := listed(p, "harsh"); !strings.HasPrefix(got, "megaspell.damage = 1; megaspell.stages = 4 ") {
		t.Errorf("harsh has %q", got)
	}
	if p.Choose("editing", ""); p.Value(stages) != "3" || p.Text(".knob.changed") != "" {
		t.Error("the rules have been edited")
	}

	p.Choose("editing", "gentle")
	rename(p, "Gentle")
	contains(t, p.Text("#results"), "Gentle: stages in the chain = 1")
	rename(p, "harsh")
	contains(t, p.Text("#notice")+p.Value("variant-name"), "already a variant", "Gentle")
	if p.Click(byID("variant:Gentle")); strings.Contains(p.Text("#results"), "Gentle") {
		t.Error("the variant is still played")
	}
	p.Click("#remove-variant")
	p.Click("#tab-trace")
	p.Click("#notice .button")
	contains(t, listed(p, "Gentle"), stages+" = 1")

	p.Choose("run", "1")
	save(t, filepath.Join(filepath.Dir(path), "house.yaml"), strings.Replace(study, "damage: 1", "damage: 2", 1))
	p.Await(`document.getElementById("notes").innerText.includes('"harsh" has changed in the study file')`)
	p.Click(byID("revert:harsh"))
	contains(t, listed(p, "harsh"), "damage = 2")
}

func TestBrowserComparesTwoTextsOfAScript(t *testing.T) {
	const bolt = "def hit():\n    return {'damage': roll('104d1')}\nexperiment(hit)\n"
	p := open(t, folder(t, "bolt.star", bolt), "file=bolt.star&trials=50")
	p.Click("#new-variant")
	p.TypeAfter("'104d1", "+3")
	contains(t, p.Text("#notice"), "own copy")
	p.Click(byID("pane:"))
	p.Click("#copy-variant")
	p.Click(byID("pane:bolt-3.star"))
	p.TypeAfter("+3", "3")
	contains(t, p.Text("#results"), "104", "107", "137")
	for variant, want := range map[string]string{"": "'104d1'", "variant 1": "'104d1+3'", "variant 2": "'104d1+33'"} {
		p.Choose("editing", variant)
		contains(t, p.Value("text"), want)
	}
}

func TestBrowserFindsAMistakeInAnotherVariant(t *testing.T) {
	p := open(t, "", chain+"&variant:odd=megaspell.damage%3D2+x")
	if p.Text(`[data-problem="`+damage+`"]`) != "" {
		t.Error("the rules' box is blamed")
	}
	p.Click("#banner button")
	p.Retype(damage, "2")
	contains(t, listed(p, "odd")+p.Text("#status"), "damage = 2", "200 trials")
}
