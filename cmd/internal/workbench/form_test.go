package workbench

import (
	"net/url"
	"slices"
	"testing"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

func controlsOf(f *form) []control {
	return slices.Concat(seq.Map(f.Groups, func(g group) []control { return g.Controls })...)
}

func TestKnobsStartAtTheStudysValues(t *testing.T) {
	p := open(t, folder(t, "house.yaml", `
systems: [wizardry]
set: {Career Manuscript: Treatise, stages: 6, yardstick.career_mp: 20, common_spell: "Yes"}
experiments: [{run: wizardry/research}]
`))
	starts := map[string]string{}
	for _, c := range slices.Concat(controlsOf(p.form("systems=megaspell,wizardry")), controlsOf(p.form("run=1"))) {
		starts[c.Key] = c.Start
	}
	for key, want := range map[string]string{
		"wizardry.career_manuscript": "treatise", "yardstick.stages": "6", "wizardry.career_mp": "20",
		"wizardry.common_spell": "true", "megaspell.stage_target": "10 * stage",
	} {
		if starts[key] != want {
			t.Errorf("%s starts at %q, want %q", key, starts[key], want)
		}
	}
}

func TestAScriptIsServedBesideTheDefaults(t *testing.T) {
	f := open(t, folder(t, "sparks.star", sparks)).form("")
	got := seq.Map(f.Groups, func(g group) string { return g.Name })
	if want := []string{"sparks", "wizardry", "encyclopedia", "spell-lists", "megaspell", "weird-opera", "classic", "yardstick"}; !slices.Equal(got, want) {
		t.Errorf("groups %q, want %q", got, want)
	}
	p := open(t, folder(t, "coin.star", "def toss():\n    return {'face': roll('d2')}\nexperiment(toss)\n"))
	contains(t, p.last("trials=100").HTML, "face", "1.5")
}

func TestSlidersReachEitherSideOfTheStart(t *testing.T) {
	for _, c := range []struct {
		kind            rules.Kind
		start, min, max float64
		want            slider
		sweep           string
	}{
		{rules.KindWhole, 50, 0, 1e6, slider{0, 100, 1}, "0..100 step 10"},
		{rules.KindWhole, 3, 1, 9, slider{1, 9, 1}, "1..9"},
		{rules.KindWhole, -20, -1000, 1000, slider{-40, 0, 1}, "-40..0 step 5"},
		{rules.KindWhole, 0, 0, 1e12, slider{0, 100, 1}, "0..100 step 10"},
		{rules.KindNumber, 0.5, 0, 100, slider{0, 2, 0.1}, "0..2 step 0.2"},
		{rules.KindNumber, 0, 0, 1, slider{0, 1, 0.1}, "0..1 step 0.1"},
		{rules.KindFormula, 2, 0, 0, slider{-8, 12, 1}, "-8..12 step 2"},
	} {
		if got := newSlider(rules.Knob{Kind: c.kind, Min: c.min, Max: c.max}, c.start); *got != c.want || got.span(12) != c.sweep {
			t.Errorf("%+v: got %+v and %q", c, *got, got.span(12))
		}
	}
}

func TestEveryKnobsSuggestedSweepParses(t *testing.T) {
	p := open(t, "")
	for _, run := range p.form("").Runs {
		for _, c := range controlsOf(p.form("run=" + url.QueryEscape(run.Value))) {
			if _, err := study.ParseAxis(c.Key + "=" + c.sweep); (err != nil) != (c.Kind == rules.KindFile || c.Default == "") {
				t.Errorf("%s over %q: %v", c.Key, c.sweep, err)
			}
		}
	}
}

func TestAFreeNumberIsSuggestedWhereItMatters(t *testing.T) {
	for value, want := range map[string]string{
		"50%": "k", "10 * stage": "k * stage", "pow + 2 * (stage - 1)": "pow + k * (stage - 1)", "(stage + 1) // 2": "(stage + 1) // k",
		"max(0, level + bonus)": "max(0, level + bonus) + k", "[1, 2][stage - 1]": "[1, 2][stage - 1] + k", "2d6": "2d6 + k",
		"2 * [1, 2.5, 4][min(caster_level, 3) - 1]": "2 * k",
	} {
		if got, _ := freed(rules.Knob{}, value, "k"); got != want {
			t.Errorf("%q becomes %q, want %q", value, got, want)
		}
	}
}

func TestASuggestedSweepCoversWhatTheRulesAllow(t *testing.T) {
	for knob, want := range map[string]string{"stages": "1..5", "evasion": "0..100 step 10"} {
		if got := open(t, "").form("run=megaspell/chain&tab=sweep&sweep=megaspell." + knob).Implied["values"]; got != want {
			t.Errorf("%s is swept over %q, want %q", knob, got, want)
		}
	}
}
