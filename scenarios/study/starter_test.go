package study_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// use runs a study's careers and experiments briefly, and tests its checks.
func use(t *testing.T, s study.Study, checkTrials int64) {
	t.Helper()
	for _, job := range []scenarios.Job{scenarios.Careers, scenarios.Run} {
		if _, err := scenarios.Open(s.Override(study.Study{Trials: 2}), scenarios.Options{}).Do(t.Context(), job); err != nil {
			t.Fatal(err)
		}
	}
	// Only the checks that are too close to call on a few trials are given them all.
	for _, trials := range []int64{min(checkTrials, 300), checkTrials} {
		checked, err := scenarios.Open(s.Override(study.Study{Trials: trials}), scenarios.Options{}).Check(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		var unsure []study.Check
		for i, check := range checked.Checks {
			if check.Verdict == result.TooClose && trials < checkTrials {
				unsure = append(unsure, s.Checks[i])
			} else if check.Verdict != result.Held {
				t.Errorf("%s: %s", check.Text, check.Verdict)
			}
		}
		if s.Checks = unsure; unsure == nil {
			return
		}
	}
}

func TestStartersRunAsTheyAreAndWithEverySettingSwitchedOn(t *testing.T) {
	switchedOff := regexp.MustCompile(`(?m)^( +)# `)
	for _, system := range scenarios.Builtin() {
		t.Run(system.Name, func(t *testing.T) {
			t.Parallel()
			described, err := scenarios.Open(study.Study{}, scenarios.Options{}).Outline(system.Name)
			if err != nil {
				t.Fatal(err)
			}
			starter := study.Starter(described, "spellcurve.schema.json")
			for _, text := range [][]byte{starter, switchedOff.ReplaceAll(starter, []byte("$1"))} {
				s, err := study.Parse("starter.yaml", text)
				if err != nil {
					t.Fatalf("%v in\n%s", err, text)
				}
				swept := slices.ContainsFunc(s.Experiments, func(x study.Experiment) bool { return len(x.Sweep) > 0 })
				if len(s.Variants) == 0 || !swept || len(s.Checks) == 0 {
					t.Errorf("a variant, a sweep or a check is missing from\n%s", text)
				}
				use(t, s, 50)
			}
		})
	}
}
