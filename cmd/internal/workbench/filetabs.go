package workbench

import (
	"path"
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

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
		for _, c := range seq.Filter(g.Controls, func(c control) bool { return namesTable(c.Knob) }) {
			unset := path.Join(path.Dir(script), c.Default) // a script's own table lies beside it
			use(c.Key, pathOf(valueOf(v.inForce(), c.Key, unset)), unset)
		}
	}
	return tabs
}

// isShared reports whether a change to the file that a knob names would reach past the
// variant that is being edited.
func (v *view) isShared(knob, file string) bool {
	variants := seq.Filter(v.variants(), func(other study.Variant) bool { return other.Name != v.editing.Name })
	others := andThoseOf(overlay(v.resolved.Written.Set, v.address.settings("")), variants)
	return !sets(v.editing.Set, knob) ||
		slices.ContainsFunc(others, func(s study.Setting) bool { return pathOf(s.Value) == file })
}
