//go:build slow

package study_test

import (
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/studies"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

func TestBundledStudiesRunAndTheirChecksHold(t *testing.T) {
	for _, name := range scenarios.Bundled() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, err := scenarios.LoadStudy(name, scenarios.ReadFromDisk)
			if err != nil || s.Title == "" {
				t.Fatalf("title %q, error %v", s.Title, err)
			}
			if strings.HasPrefix(name, studies.Arena) { // it has no checks, and each cell is learned
				s = s.Override(study.Study{Set: []study.Setting{{Knob: "yardstick.practice", Value: "0.01"}, {Knob: "level", Value: "3"}}})
				s.Systems = []study.Name{{Text: "wizardry"}, {Text: "megaspell"}}
				if _, err := scenarios.Open(s.Override(study.Study{Trials: 8}), scenarios.Options{}).Do(t.Context(), scenarios.Run); err != nil {
					t.Fatal(err)
				}
			} else if len(s.Vary) == 0 { // the checks of a study for tuning need not hold yet
				use(t, s, 3000)
			}
		})
	}
}
