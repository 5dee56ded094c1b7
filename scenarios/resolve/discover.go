package resolve

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

// Discover is for a form, in which settings come after the study. It gives some targets the
// knobs that those may bring: a house rule's own, the cells of another table, and those of
// another character's system. It passes over any setting that has a mistake.
func (s *Study) Discover(targets []*Target, settings []study.Setting) {
	r := &resolver{Study: Study{Written: study.Study{Set: settings}, Library: s.Library}, mentioned: targets}
	r.findHouseRules()
	r.findKnobs()
}

// KnobsRead returns just the knobs that a target reads under some settings, which
// [Study.Discover] has seen. It heeds only those that choose a file or a system.
func (s *Study) KnobsRead(t *Target, settings []study.Setting) []rules.Knob {
	var changes Changes
	r := &resolver{Study: Study{Library: s.Library}}
	for _, setting := range settings {
		if knob := t.Knob(setting.Knob); knob != nil && slices.Contains([]rules.Kind{rules.KindFile, rules.KindSystem}, knob.Kind) {
			if c, ok := r.change(knob, setting.Value, setting.Source); ok {
				changes = append(changes, c)
			}
		}
	}
	chosen := changes.Over(rules.Settings{})
	if len(changes) > 0 && t.reaches() {
		if setup, err := t.setUp(chosen); err == nil {
			return setup.Knobs
		}
	}
	return t.under(chosen).defaults().Knobs
}
