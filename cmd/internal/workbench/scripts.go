package workbench

import (
	"errors"
	"path"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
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
	for _, path := range slices.Concat(seq.Filter(scripts, func(path string) bool { return !isSet(path) }), seq.Filter(scripts, isSet)) {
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
	settings := v.address.settings("")
	for _, variant := range v.variants() {
		settings = append(settings, variant.Set...)
	}
	return settings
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
	settings := overlay(slices.Concat(v.start.Set, v.ownSettings(v.start)), v.edits)
	for _, variant := range v.start.Variants {
		settings = append(settings, variant.Set...)
	}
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

// A fileTab says what the page needs to know of one of the work's files.
type fileTab struct {
	Script bool `json:"script,omitempty"`
	Idle   bool `json:"idle,omitempty"`
	// Knob is the one by which what is being edited reads the file, if it does.
	Knob string `json:"knob,omitempty"`
	// Variants lists those that name it.
	Variants []string `json:"variants,omitempty"`
	// Fork is set if a variant is being edited, and shares the file. An edit is then made in a
	// copy with this path, which the variant's Knob names.
	Fork string `json:"fork,omitempty"`
}

func (v *view) fileTabs(groups []group) map[string]fileTab {
	tabs := map[string]fileTab{}
	for _, name := range v.work.paths(scenarios.IsScript) {
		tabs[name] = fileTab{Script: true, Idle: v.badStudy == nil && v.isIdle(name)}
	}
	for _, variant := range v.variants() {
		for _, s := range variant.Set {
			if _, held := v.work.Files[pathOf(s.Value)]; held {
				tab := tabs[pathOf(s.Value)]
				tab.Variants = append(tab.Variants, variant.Name)
				tabs[pathOf(s.Value)] = tab
			}
		}
	}
	use := func(knob, name, unset string) {
		if _, held := v.work.Files[name]; held {
			tab := tabs[name]
			tab.Knob = knob
			if v.editing.Name != "" && (name == unset || v.isShared(knob, name)) {
				tab.Fork = v.work.unusedPath(name)
			}
			tabs[name] = tab
		}
	}
	for _, g := range groups {
		s := v.system(g.Name)
		if s == nil {
			continue
		}
		script := scriptOf(s)
		if rule := pathOf(valueOf(v.inForce(), s.ScriptKnob(), "")); v.isRule[rule] || v.flaws[rule] != nil {
			script = rule
		}
		use(s.ScriptKnob(), script, scriptOf(s))
		for _, c := range seq.Filter(g.Controls, func(c control) bool { return c.Kind == rules.KindFile && c.Name != result.ScriptKnob }) {
			unset := path.Join(path.Dir(script), c.Default) // a script's own table lies beside it
			use(c.Key, pathOf(valueOf(v.inForce(), c.Key, unset)), unset)
		}
	}
	return tabs
}

// isShared reports whether a change to the file that a knob names would reach past the
// variant that is being edited.
func (v *view) isShared(knob, file string) bool {
	others := overlay(v.resolved.Written.Set, v.address.settings(""))
	for _, variant := range seq.Filter(v.variants(), func(other study.Variant) bool { return other.Name != v.editing.Name }) {
		others = append(others, variant.Set...)
	}
	return !sets(v.editing.Set, knob) || slices.ContainsFunc(others, func(s study.Setting) bool { return pathOf(s.Value) == file })
}
