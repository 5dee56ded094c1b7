package workbench

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

// loadScripts lets the page offer the work's scripts, and the knobs and metrics of
// the house rules that its edits and variants name. A run reports any that cannot be one.
func (v *view) loadScripts() {
	for _, path := range v.work.paths(scenarios.IsScript) {
		_, v.flaws[path] = v.resolved.Library.System(study.Name{Text: path})
	}
	settings := v.address.settings()
	for _, variant := range seq.Filter(v.variants(), v.isOn) {
		settings = append(settings, variant.Set...)
	}
	for _, s := range v.systems() {
		for _, setting := range seq.Filter(settings, func(set study.Setting) bool { return set.Knob == s.ScriptKnob() }) {
			_, _ = v.resolved.Library.AddHouseRule(s, setting.Value, setting.Source)
		}
	}
}

// houseRules returns the paths of the work's scripts that extend a system.
func (v *view) houseRules(system string) []string {
	return seq.Map(seq.Filter(v.systems(), func(s *resolve.System) bool { return !s.Builtin && s.IsRuleOn(v.system(system)) }),
		func(s *resolve.System) string { return s.Written.Text })
}

// names reports whether an edit, a setting or a variant in force names a script.
func (v *view) names(script string) bool {
	settings := overlay(slices.Concat(v.start.Set, v.ownSettings(v.start)), v.edits)
	for _, variant := range v.start.Variants {
		settings = append(settings, variant.Set...)
	}
	return slices.ContainsFunc(settings, func(s study.Setting) bool { return filepath.ToSlash(s.Path(s.Value)) == script })
}

// neededFlaws returns the mistakes of the scripts that the view may need. A faulty
// script has no name, so it may be any system that is lacking.
func (v *view) neededFlaws() error {
	needed := v.work.paths(func(path string) bool { return v.lacking || v.names(path) })
	return errors.Join(seq.Map(needed, func(path string) error { return v.flaws[path] })...)
}

// idleScripts returns the paths of the scripts that are not played here, not even as
// a house rule or as the base of another.
func (v *view) idleScripts() []string {
	pathOf := func(s *resolve.System) string { return filepath.ToSlash(s.Written.Path(s.Written.Text)) }
	played := seq.Filter(v.systems(), func(s *resolve.System) bool {
		return v.names(pathOf(s)) || slices.ContainsFunc(v.played(), func(t *resolve.Target) bool { return t.System == s })
	})
	return seq.Map(seq.Filter(v.systems(), func(s *resolve.System) bool {
		return !s.Builtin && !slices.ContainsFunc(played, func(other *resolve.System) bool { return other == s || other.IsRuleOn(s) })
	}), pathOf)
}
