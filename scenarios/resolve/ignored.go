package resolve

import (
	"maps"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/internal/yardstick"
)

// noteIgnored tells of each setting of a base's knob that a house rule has no use for,
// because the rule replaces the part of the base that reads it.
func (r *resolver) noteIgnored(runs []Run) {
	type pair struct {
		rule *System
		knob string
	}
	tried := map[pair]bool{}
	for _, run := range runs {
		// In a sweep, the last value is the likeliest to differ from the default.
		for _, c := range run.Cells[len(run.Cells)-1].Cases {
			rule := run.System.Under(c.Settings)
			if !run.IsCareer() || rule.Replaced == nil {
				continue
			}
			for _, name := range slices.Sorted(maps.Keys(c.Settings.Values)) {
				knob := run.Knob(name)
				if knob == nil || knob.Owner == rules.YardstickName || name == run.System.ScriptKnob() || tried[pair{rule, name}] {
					continue
				}
				if tried[pair{rule, name}] = true; yardstick.Ignores(&rule.System, c.Settings, name) {
					r.note("%s has no effect under %s, which replaces the rule that reads it; the script can read it as base.%s", name, rule.file.Name, knob.Name)
				}
			}
		}
	}
}
