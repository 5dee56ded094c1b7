package yardstick

import (
	"maps"
	"reflect"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/sim"
)

// Ignores reports whether a house rule has replaced the part of its base that a setting
// is for: on the same dice, the setting changes the base's careers and not the rule's.
func Ignores(rule *rules.System, with rules.Settings, knob string) bool {
	if rule.Replaced == nil {
		return false
	}
	without := with
	without.Values = maps.Clone(with.Values)
	delete(without.Values, knob)
	same := func(system *rules.System) (same, known bool) {
		a, b := sample(system, with), sample(system, without)
		return reflect.DeepEqual(a, b), a != nil && b != nil
	}
	if alike, known := same(&rules.System{Name: rule.Name, Career: rule.Replaced}); alike || !known {
		return false
	}
	alike, known := same(rule)
	return alike && known
}

// sample returns the metrics of a few careers, or nil if those cannot be had quickly.
func sample(system *rules.System, s rules.Settings) []sim.Histogram {
	const careers, mostSteps = 16, 200_000_000
	c, _, err := NewCareer(system, s)
	if err != nil {
		return nil
	}
	if c.KeyLevels = true; c.Costly(mostSteps) {
		return nil
	}
	outcome, err := playAlone(system.Name, careers, c.Subject())
	if err != nil {
		return nil
	}
	return outcome.Tallies[0].Metrics
}
