package workbench

import (
	"slices"
	"testing"

	"github.com/spellcurve/spellcurve/rules/seq"
)

func TestAFightOffersTheKnobsOfTheCasterThatIsChosen(t *testing.T) {
	p := open(t, "")
	p.step(Request{Example: "arena"})
	const knob = "wizardry.hours_per_level"
	for address, want := range map[string][]string{
		"":                                  {"arena", "classic", "yardstick"},
		"arena.who=wizardry&" + knob + "=9": {"arena", "wizardry", "yardstick"},
		"editing=a&variant:a=arena.who%3Dwizardry%26" + knob + "%3D9": {"arena", "wizardry", "yardstick"},
		"run=arena/duel&arena.rival=pact":                             {"arena", "classic", "pact", "yardstick"},
	} {
		f := p.form(address)
		if got := seq.Map(f.Groups, func(g group) string { return g.Name }); !slices.Equal(got, want) || len(f.Idle) > 0 {
			t.Errorf("%q: the groups are %q, and the idle edits %+v", address, got, f.Idle)
		}
		if table := f.Files["arena-spells.csv"]; table.Knob != "arena.spells" {
			t.Errorf("%q: the table is %+v", address, table)
		}
	}

	p.work.Address = ""
	p.step(Request{Script: &NewScript{From: ruleOn + "classic"}})
	if f := p.form(p.work.Address); f.Run != "1" || f.Files["classic-rule.star"].Knob != "classic.script" {
		t.Errorf("a house rule on the caster turns the page to %q, with the files %+v", f.Run, f.Files)
	}
}
