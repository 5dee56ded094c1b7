package scenarios

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A change is a setting of a knob that is known to exist.
type change struct {
	knob string // the full name
	rules.Setting
}

// changed returns the settings with the changes made, in order.
func changed(s rules.Settings, changes ...[]change) rules.Settings {
	values := map[string]rules.Setting{}
	maps.Copy(values, s.Values)
	for _, c := range slices.Concat(changes...) {
		values[c.knob] = c.Setting
	}
	return rules.Settings{Values: values, Constants: s.Constants}
}

func describeChanges(changes []change) []result.Setting {
	var settings []result.Setting
	for _, c := range changes {
		settings = append(settings, result.Setting{Knob: c.knob, Value: c.Value})
	}
	return settings
}

// change gives a knob a value, reading the file that it names if it is one.
func (l *Lab) change(knob *rules.Knob, value string, at study.Source) (change, error) {
	c := change{knob.FullName(), rules.Setting{Value: strings.TrimSpace(value), Where: at.Where}}
	if c.Value == "" {
		return c, at.Errorf("%s has no value", c.knob)
	}
	if knob.Kind != rules.KindFile || c.Value == knob.Default {
		return c, nil
	}
	f, err := l.library.file(c.Value, at)
	c.File = f.File
	return c, err
}

// changes resolves settings. A file may not set a knob twice, but a flag may
// replace a file's setting or an earlier flag.
func (l *Lab) changes(in scope, settings []study.Setting, m *mistakes) []change {
	var changes []change
	for _, s := range settings {
		knob, err := l.resolve(in, s.Knob)
		if err != nil {
			m.note(s.Errorf("%w", err))
			continue
		}
		if i := slices.IndexFunc(changes, func(c change) bool { return c.knob == knob.FullName() }); i >= 0 && s.Where != "" {
			m.note(s.Errorf("%s is already set at %s", knob.FullName(), changes[i].Where))
		}
		if c, err := l.change(knob, s.Value, s.Source); !m.note(err) {
			changes = append(changes, c)
		}
	}
	return changes
}

// An axis is a swept knob.
type axis struct {
	knob   *rules.Knob
	title  string
	values []change
}

func (l *Lab) axes(in scope, sweep []study.Axis, m *mistakes) []axis {
	var axes []axis
	for _, a := range sweep {
		knob, err := l.resolve(in, a.Knob)
		if err != nil {
			m.note(a.Errorf("%w", err))
			continue
		}
		if sweeps(axes, knob.FullName()) {
			m.note(a.Errorf("%s is swept twice", knob.FullName()))
			continue
		}
		resolved := axis{knob: knob}
		for _, value := range a.Values {
			if c, err := l.change(knob, value, a.Source); !m.note(err) {
				resolved.values = append(resolved.values, c)
			}
		}
		if len(resolved.values) > 0 {
			axes = append(axes, resolved)
		}
	}
	return axes
}

func sweeps(axes []axis, knob string) bool {
	return slices.ContainsFunc(axes, func(a axis) bool { return a.knob.FullName() == knob })
}

// column names the axis in results: a system's own knob needs no prefix.
func (a axis) column() string {
	if a.knob.Owner == rules.YardstickName {
		return a.knob.FullName()
	}
	return a.knob.Name
}

// value returns the text that is in force for a knob.
func (l *Lab) value(knob *rules.Knob) string {
	return cmp.Or(l.settings.Values[knob.FullName()].Value, knob.Default)
}
