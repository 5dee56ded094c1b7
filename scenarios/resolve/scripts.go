package resolve

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/script"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/studies"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// namesakePrefix begins the name of a script that is called like a built-in system,
// in a study that uses both.
const namesakePrefix = "my-"

// IsScript reports whether name is the path of a scripted system.
func IsScript(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".star")
}

// compile returns the system in a script, which is not yet in the library. Within
// holds the paths of the scripts that are waiting for it as their base.
func (l *Library) compile(path string, at study.Source, within ...string) (System, error) {
	f, err := l.script(path, at)
	if err != nil {
		return System{}, err
	}
	if i := slices.Index(within, f.Name); i >= 0 {
		return System{}, fmt.Errorf("a script cannot extend itself, and %s extends %s", strings.Join(within[i:], " extends "), f.Name)
	}
	if len(within) > maxBases {
		return System{}, fmt.Errorf("%s extends more than the limit of %d scripts in a row", within[0], maxBases)
	}
	l.mutex.Lock()
	s, known := l.compiled[f.Name]
	l.mutex.Unlock()
	if !known {
		reach := &scriptLibrary{library: l, path: f.Name, within: within}
		s.System, err = script.LoadFrom(reach, f.Name, f.Data)
		if err != nil {
			return System{}, err
		}
		own, base := Digest(f.Data), &reach.base
		s.library, reach.loaded = l, true
		s.Digest, s.lineage, s.file = own+base.Digest, append([]string{own}, base.lineage...), f
		l.mutex.Lock()
		l.compiled[f.Name] = s
		l.mutex.Unlock()
	}
	s.Written = study.Name{Text: path, Source: at}
	return s, nil
}

// script reads a script by its path, or a bundled one by its name.
func (l *Library) script(path string, at study.Source) (*rules.File, error) {
	if name, text := studies.HouseRule.Find(path); name != "" {
		return &rules.File{Name: name, Data: text}, nil
	}
	if path == studies.Arena {
		return &rules.File{Name: studies.Arena, Data: studies.ArenaFiles()[studies.ArenaScript]}, nil
	}
	return l.file(path, at)
}

// namesScript reports whether a value is a script's path or a bundled house rule.
func namesScript(value string) bool {
	bundled, _ := studies.HouseRule.Find(value)
	return IsScript(value) || bundled != ""
}

// maxBases is the most scripts that may stand on one another.
const maxBases = 20

// base returns the system that a script extends. A built-in name means the
// built-in system, whatever scripts the study has.
func (l *Library) base(name string, at study.Source, within []string) (System, error) {
	if namesScript(name) {
		return l.compile(name, at, within...)
	}
	if i := slices.IndexFunc(l.Systems, func(s *System) bool { return rules.Fold(s.Name) == rules.Fold(name) }); i >= 0 {
		return *l.Systems[i], nil
	}
	return System{}, l.unknown(name)
}

// load adds a script's system to the library, unless it is there already.
func (l *Library) load(path string, at study.Source) (*System, error) {
	loaded, err := l.compile(path, at)
	if err != nil {
		return nil, err
	}
	if s := l.named(loaded.Name); s != nil && s.Builtin && s.reserved {
		loaded.Name = namesakePrefix + s.Name
	}
	switch s := l.named(loaded.Name); {
	case s != nil && s.Digest == loaded.Digest:
		return s, nil
	case s != nil && !s.Builtin || rules.Fold(loaded.Name) == rules.YardstickName:
		return nil, at.Errorf("%s is called %q, and that name is taken; give the script a name of its own", path, loaded.Name)
	}
	return l.add(&loaded), nil
}

// AddHouseRule lets a system be played under a script, with the system's own name
// and so its dice.
func (l *Library) AddHouseRule(s *System, path string, at study.Source) (*rules.File, error) {
	if !namesScript(path) {
		return nil, at.Errorf("%s.%s is the path of a .star script, a bundled house rule or none, and not %q%s",
			s.Name, result.ScriptKnob, path, fault.Suggest(path, studies.HouseRule.Names()))
	}
	rule, err := l.compile(path, at)
	if err != nil {
		return nil, err
	}
	if !rule.IsRuleOn(s) && !rule.mayStandFor(s) {
		return nil, at.Errorf("%s does not extend %s, so it is no house rule on it; begin it with base = system(TITLE, extends = %q), or run it as a system of its own",
			path, s.Name, s.Written.Text)
	}
	if !slices.ContainsFunc(s.houseRules, func(h *System) bool { return h.file == rule.file }) {
		rule.Name, rule.Title, rule.About, rule.Source, rule.style = s.Name, s.Title, s.About, s.Source, s.style
		rule.Targets = newTargets(&rule)
		s.houseRules = append(s.houseRules, &rule)
	}
	return rule.file, nil
}

// mayStandFor reports whether s can be played in the place of a scripted system, as
// a changed copy of its script can: it has all the same experiments.
func (s *System) mayStandFor(other *System) bool {
	own := System{Targets: newTargets(s)}
	lacks := func(t *Target) bool { return own.Target(t.Experiment) == nil }
	return other.file != nil && !slices.ContainsFunc(other.Targets, lacks)
}

// ScriptKnob returns the full name of the knob that puts s under a house rule.
func (s *System) ScriptKnob() string { return s.Name + "." + result.ScriptKnob }

// IsRuleOn reports whether s extends a system, directly or through others.
func (s *System) IsRuleOn(base *System) bool { return slices.Contains(s.lineage[1:], base.lineage[0]) }

// Under returns the system as some settings have it: under a house rule's script,
// or else itself.
func (s *System) Under(settings rules.Settings) *System {
	script := settings.Values[s.ScriptKnob()].File
	return cmp.Or(seq.First(s.houseRules, func(rule *System) bool { return rule.file == script }), s)
}

// everySetting returns the settings in all parts of the study. A sweep gives each
// of its values, but of numbers only the first.
func (r *resolver) everySetting() []study.Setting {
	w := &r.Written
	settings, sweep := slices.Clone(w.Set), slices.Clone(w.Sweep)
	for _, v := range w.Variants {
		settings = append(settings, v.Set...)
	}
	for _, e := range w.Experiments {
		settings, sweep = append(settings, e.Set...), append(sweep, e.Sweep...)
	}
	for _, c := range w.Checks {
		settings = append(settings, c.Set...)
	}
	for _, a := range sweep {
		for i, value := range a.Values {
			if _, isNumber := formula.ParseNumber(value); i == 0 || !isNumber {
				settings = append(settings, study.Setting{Knob: a.Knob, Value: value, Source: a.Source})
			}
		}
	}
	return settings
}

// findHouseRules loads every script that the study may set as a house rule, so that
// its knobs can be named anywhere. A mistake is reported when its setting is read.
func (r *resolver) findHouseRules() {
	for _, setting := range r.everySetting() {
		for _, s := range r.Library.owners() {
			if name := rules.Fold(setting.Knob); name == result.ScriptKnob || name == rules.Fold(s.ScriptKnob()) {
				_, _ = r.Library.AddHouseRule(s, strings.TrimSpace(setting.Value), setting.Source)
			}
		}
	}
}
