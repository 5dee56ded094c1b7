//go:build slow

package scenarios

import (
	"testing"

	"github.com/spellcurve/spellcurve/sim/result"
)

func TestTheBundledTuningStudiesFit(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"tune-megaspell", "tune-weird-opera", "megaspell-by-level"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, err := LoadStudy(name, nil)
			s.Trials = 1000
			r, err := Open(s, Options{}, err).Tune(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if !r.Tuning.Fits || verdictOf(r.Tuning.Before) != result.Failed {
				t.Errorf("want a failure turned into a fit, got %+v", r.Tuning.Best)
			}
		})
	}
}
