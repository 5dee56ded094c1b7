package study

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/property"
	"github.com/spellcurve/spellcurve/sim/result"
)

func checkRoundTrip(t interface{ Fatalf(string, ...any) }, s Study) {
	text, err := s.YAML()
	if err != nil {
		t.Fatalf("%v", err)
	}
	again, err := Parse("again.yaml", text)
	if err != nil || meaning(again) != meaning(s) {
		t.Fatalf("%s\nreads as %s\nnot as   %s\nerror: %v", text, meaning(again), meaning(s), err)
	}
}

func TestWrittenStudiesReadBack(t *testing.T) {
	checkRoundTrip(t, mustParse(t, sample(t)))

	pieces := rapid.SampledFrom([]string{
		"a", "d6", "010", "1e6", "75%", "no", "null", "~", " ", " #", ": ", ",", "(", ")", "[", "]", "{", "}", "'", `"`, "“", "”",
		`\`, "\n", "\t", "\x1b", "é", "火", "-", "*", "&", "!", "<<", "[1, 2]", "|", "?", "---",
	})
	text := rapid.Map(rapid.SliceOfN(pieces, 1, 5), func(p []string) string { return strings.TrimSpace(strings.Join(p, "")) }).
		Filter(func(s string) bool { return s != "" })
	name := rapid.Map(text, func(s string) Name { return Name{Text: s} })
	set := rapid.SliceOfNDistinct(rapid.Custom(func(t *rapid.T) Setting {
		return Setting{Knob: text.Draw(t, "knob"), Value: text.Draw(t, "value")}
	}), 1, 3, func(s Setting) string { return rules.Fold(s.Knob) })

	property.Check(t, func(t *rapid.T) {
		values, err := spellOut(rapid.SliceOfN(text, 1, 4).Draw(t, "values"))
		if err != nil {
			values = []string{"0.5", "1", "1.5"}
		}
		low, _ := parseBound("", fmt.Sprint(rapid.Float64().Draw(t, "low")))
		checkRoundTrip(t, Study{
			Title: text.Draw(t, "title"), Seed: new(rapid.Uint64().Draw(t, "seed")), Trials: rapid.Int64Range(0, MaxTrials).Draw(t, "trials"),
			Precision: rapid.Float64Range(1e-6, 0.99).Draw(t, "precision"),
			Systems:   []Name{name.Draw(t, "system")}, Baseline: name.Draw(t, "baseline"), Set: set.Draw(t, "set"),
			Variants:    []Variant{{Name: text.Draw(t, "variant"), Set: set.Draw(t, "changes")}},
			Experiments: []Experiment{{Run: name.Draw(t, "run"), Sweep: []Axis{{Knob: "x", Values: values}}}},
			Checks:      []Check{{Run: Name{Text: "a/b"}, Metric: name.Draw(t, "metric"), Stages: []int{1, 3, 5}, Min: low, Max: "max(1, caster_level)", Stat: result.StatSD, Variant: name.Draw(t, "tested")}},
			Vary:        []Number{{Name: "j", Values: []float64{1}}, {Name: "k", Values: []float64{1, 2}, ByLevel: true}},
			Charts:      result.Charts{Width: rapid.Float64Range(1, 25).Draw(t, "width"), Names: map[string]string{text.Draw(t, "of"): text.Draw(t, "as")}},
		})
	})
}

func TestWrittenStudiesReadAsPeopleWriteThem(t *testing.T) {
	const want = `format: 1
precision: 0.005
set:
  yardstick.fights: [3, 3]
  megaspell.stages: 4
experiments:
  - run: megaspell/chain
    sweep:
      evasion: 0..1 step 0.25
      magic: 10..50
charts:
  width: 120mm
`
	file := mustParse(t, strings.NewReplacer("stages: 4", "stages: 2", "      magic: 10..50\n", "").Replace(want))
	magic, _ := ParseAxis("magic=10..50")
	got, err := file.Override(Study{Set: []Setting{{Knob: "megaspell.stages", Value: "4"}}, Sweep: []Axis{magic}}).YAML()
	if err != nil || string(got) != want {
		t.Errorf("got %v and\n%s", err, got)
	}
	if _, err := (Study{Sweep: []Axis{magic}}).YAML(); err == nil {
		t.Error("a sweep with no experiment was dropped")
	}
}
