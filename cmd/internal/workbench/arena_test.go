package workbench

import (
	"slices"
	"strings"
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

func TestGoodPlayGivesARoughAnswerAndImprovesIt(t *testing.T) {
	const game = "def bet():\n    return {'won': roll('d6') >= choose('aim', [2, 5])}\nexperiment(bet, best = 'won')\n"
	path := folder(t, "game.star", game)
	for address, want := range map[string][]string{
		"trials=3000&yardstick.policy=good&yardstick.practice=0.1": {
			"Rough answer from 400 trials; still practising…", "Rough answer from 2,000 trials; still practising…", "3,000 trials",
		},
		"trials=300": {"First estimate from 300 trials…", "300 trials"},
	} {
		frames := open(t, path).drawn(address)
		if got := seq.Map(frames, func(f frame) string { return f.Status }); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
		if told := strings.Contains(frames[0].HTML, "= 0.0"); told != (len(want) == 3) {
			t.Errorf("%s: that the short practice is told is %v", address, told)
		}
	}
}

func TestAGameThatNeededGoodPlayGoesStraightToItOnlyInEstimates(t *testing.T) {
	const game = "def bet():\n    return {'won': roll('d6') >= choose('aim', [2, 5])}\nexperiment(bet, best = 'won')\n"
	p := open(t, folder(t, "game.star", game))
	p.ask("trials=50&yardstick.policy=good&yardstick.practice=0.01", "")
	frames := p.drawn("trials=50&yardstick.practice=0.01")
	if first, last := frames[0], frames[len(frames)-1]; !strings.HasPrefix(first.Status, "Rough") || strings.Contains(last.HTML, "Good play") {
		t.Errorf("it begins with %q, or ends under good play", first.Status)
	}
	contains(t, p.drawn("trials=60")[0].Status, "First estimate")
}
