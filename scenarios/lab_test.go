package scenarios_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// labOn opens a study's text, with the other files that it names.
func labOn(text string, files map[string]string, o scenarios.Options) *scenarios.Lab {
	o.Read = func(path string) ([]byte, error) {
		if data, ok := files[path]; ok {
			return []byte(data), nil
		}
		return nil, fs.ErrNotExist
	}
	s, err := study.Parse("house.yaml", []byte(text))
	return scenarios.Open(s, o, err)
}

func resultsOf(t *testing.T, job scenarios.Job, text string) *result.Results {
	t.Helper()
	r, err := labOn(text, nil, scenarios.Options{}).Do(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAllOfAStudysMistakesComeAtOnce(t *testing.T) {
	played := false
	_, err := labOn(`systems: [megaspel, wizardry]
trails: 5
set:
  megaspell.stage_targte: 5
  yardstick.stages: 0
variants:
  odd: {wizardry.manifest_growth: 1 +}
experiments:
  - run: encyclopedia/reserch
`, nil, scenarios.Options{Progress: func(float64) { played = true }}).Do(t.Context(), scenarios.Compare)
	for _, want := range []string{
		`house.yaml:1:11: there is no system "megaspel"; did you mean "megaspell"?`,
		`house.yaml:2:1:`,
		`house.yaml:4:3: megaspell has no knob "stage_targte"; did you mean "stage_target"?`,
		`house.yaml:5:3: yardstick.stages: 0 is out of range`,
		`house.yaml:7:9: wizardry.manifest_growth:`,
		`encyclopedia has no experiment "reserch"; did you mean "research"?`,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error lacks %q:\n%v", want, err)
		}
	}
	if played {
		t.Error("trials were played")
	}
}

func TestASweepCrossesWhatTheRulesForbid(t *testing.T) {
	run := resultsOf(t, scenarios.Run, `trials: 100
experiments:
  - run: megaspell/chain
    sweep: {magic: [20, 30], stages: 2..3}
`).Runs[0]
	for i, want := range []struct {
		at      string
		success float64
	}{{"20 2", 0.7371}, {"20 3", 0}, {"30 2", 0.7371}, {"30 3", 0.523341}} {
		c := run.Cases[i]
		if got := *c.Row(0, "success").Exact; strings.Join(c.At, " ") != want.at || got != want.success {
			t.Errorf("case %d is at %v with success %v, want %+v", i, c.At, got, want)
		}
		if forbidden := want.success == 0; (c.Forbidden != "") != forbidden || (c.Row(0, "damage").Summary == nil) != forbidden {
			t.Errorf("at %v: forbidden %q, damage %v", c.At, c.Forbidden, c.Row(0, "damage").Summary)
		}
	}
}

func TestACacheSparesTheSystemsThatAnEditLeavesAlone(t *testing.T) {
	cache, batches := &scenarios.Cache{}, 0
	day := func(set string) (megaspell, opera float64) {
		batches = 0
		o := scenarios.Options{Cache: cache, Workers: 1, Progress: func(float64) { batches++ }}
		r, err := labOn("trials: 10\nsystems: [megaspell, weird-opera]\n"+set, nil, o).Do(t.Context(), scenarios.Careers)
		if err != nil {
			t.Fatal(err)
		}
		return r.Runs[0].Cases[0].Row(20, "burst").Summary.Mean, r.Runs[1].Cases[0].Row(20, "day").Summary.Mean
	}
	day("")
	both := batches
	if burst, opera := day("set: {megaspell.damage: 20 * stages}"); burst != 3.140046 || opera != 22 || batches != both/2 {
		t.Errorf("after the edit: burst %v, day %v, in %d of %d batches", burst, opera, batches, both)
	}
	if burst, _ := day(""); burst != 1.570023 || batches != 0 {
		t.Errorf("after undoing it: burst %v, in %d batches", burst, batches)
	}
}

func TestANoteSaysWhenARunIsTooSmallForItsTables(t *testing.T) {
	for trials, engine := range map[string]string{"2000": "dice", "100000": "tables"} {
		c := resultsOf(t, scenarios.Run, "trials: "+trials+"\nexperiments: [{run: spell-lists/build}]").Runs[0].Cases[0]
		if noted := strings.Contains(strings.Join(c.Notes, " "), "trials too few"); c.Engine != engine || noted != (engine == "dice") {
			t.Errorf("%s trials: engine %s, notes %q", trials, c.Engine, c.Notes)
		}
	}
}
