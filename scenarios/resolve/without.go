package resolve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/internal/yardstick"
	"github.com/spellcurve/spellcurve/sim/result"
)

// CareerOptions lists what yardstick.without can name in a career, under some settings.
func (t *Target) CareerOptions(s rules.Settings) ([]string, error) {
	s = Changes{Set(result.WithoutKnob, "")}.Over(s)
	career, _, err := yardstick.NewCareer(&t.under(s).System.System, s)
	if err != nil {
		return nil, err
	}
	return career.Options()
}

// refuseNeverOffered reports each name in yardstick.without that none of the careers
// has. An experiment finds that out as it is played.
func (r *resolver) refuseNeverOffered(runs []Run) {
	var settings []rules.Setting
	var offered rules.Without
	for _, run := range seq.Filter(runs, func(run Run) bool { return run.IsCareer() }) {
		for c := range run.cases() {
			setting, set := c.Settings.Values[result.WithoutKnob]
			if !set {
				continue
			}
			settings = append(settings, setting)
			if slices.ContainsFunc(rules.ParseWithout(setting.Value), func(name string) bool { return offered.Index(name) < 0 }) {
				options, err := run.CareerOptions(c.Settings)
				r.mistakes.Add(err)
				offered = seq.Distinct(append(offered, options...))
			}
		}
	}
	for _, setting := range settings {
		for _, name := range rules.ParseWithout(setting.Value) {
			if offered.Index(name) < 0 {
				r.mistakes.Add(setting.Blame(result.WithoutKnob, fmt.Errorf("%s leaves out %q, but %w (there are %.500s)",
					result.WithoutKnob, name, rules.ErrNeverOffered, strings.Join(offered, ", "))))
			}
		}
	}
}
