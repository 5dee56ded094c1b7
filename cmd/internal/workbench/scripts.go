package workbench

import (
	"errors"
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

// loadScripts lets the page offer the work's scripts, and the knobs and metrics of
// the house rules that its edits and variants name. A run reports any that cannot be one.
func (v *view) loadScripts() {
	settings := v.pageSettings()
	isSet := func(path string) bool {
		return slices.ContainsFunc(settings, func(s study.Setting) bool { return pathOf(s.Value) == path })
	}
	// A copy may have its original's name, so the originals are loaded first.
	scripts := v.work.paths(scenarios.IsScript)
	originals := seq.Filter(scripts, func(path string) bool { return !isSet(path) })
	for _, path := range seq.Distinct(append(originals, scripts...)) {
		_, v.flaws[path] = v.resolved.Library.System(study.Name{Text: path})
	}
	for _, s := range v.systems() {
		for _, setting := range seq.Filter(settings, func(set study.Setting) bool { return set.Knob == s.ScriptKnob() }) {
			_, err := v.resolved.Library.AddHouseRule(s, setting.Value, setting.Source)
			if path := pathOf(setting.Value); err == nil {
				v.isRule[path], v.flaws[path] = true, nil
				if path != scriptOf(s) && !slices.Contains(v.houseRules(s.Name), path) {
					v.copies = append(v.copies, path)
				}
			}
		}
	}
}

// pageSettings returns the edits, and the settings of every variant.
func (v *view) pageSettings() []study.Setting {
	return andThoseOf(v.address.settings(""), v.variants())
}

// scriptOf returns the path of a system's script, or "".
func scriptOf(s *resolve.System) string {
	if s.Builtin || !scenarios.IsScript(s.Written.Text) {
		return ""
	}
	return pathOf(s.Written.Text)
}

// houseRules returns the paths of the work's scripts that extend a system.
func (v *view) houseRules(system string) []string {
	return seq.Map(seq.Filter(v.systems(), func(s *resolve.System) bool { return !s.Builtin && s.IsRuleOn(v.system(system)) }), scriptOf)
}

// names reports whether an edit, a setting or a variant in force names a file.
func (v *view) names(file string) bool {
	settings := andThoseOf(overlay(slices.Concat(v.start.Set, v.ownSettings(v.start)), v.edits), v.start.Variants)
	return slices.ContainsFunc(settings, func(s study.Setting) bool { return pathOf(s.Value) == file })
}

// neededFlaws returns the mistakes of the scripts that the view may need. A faulty
// script has no name, so it may be any system that is lacking.
func (v *view) neededFlaws() error {
	needed := v.work.paths(func(path string) bool { return v.lacking || v.names(path) })
	return errors.Join(seq.Map(needed, func(path string) error { return v.flaws[path] })...)
}

// isIdle reports whether a sound script is not played here, not even as a house rule or
// as the base of another.
func (v *view) isIdle(script string) bool {
	own := seq.First(v.systems(), func(s *resolve.System) bool { return scriptOf(s) == script })
	needs := func(s *resolve.System) bool {
		played := v.names(scriptOf(s)) || slices.ContainsFunc(v.played(), func(t *resolve.Target) bool { return t.System == s })
		return played && own != nil && (s == own || s.IsRuleOn(own))
	}
	return v.flaws[script] == nil && !v.names(script) && !slices.ContainsFunc(v.systems(), needs)
}
