package resolve

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A Change is a setting of a knob that is known to exist.
type Change struct {
	Knob string // the full name
	rules.Setting
}

// Set returns a change that no user wrote.
func Set(knob, value string) Change { return Change{knob, rules.Setting{Value: value}} }

func (c Change) isFlag() bool { return !c.Where.Known() }

// Changes are made in order, so a later one replaces an earlier one.
type Changes []Change

// Over returns the settings with the changes made.
func (changes Changes) Over(s rules.Settings) rules.Settings {
	values := map[string]rules.Setting{}
	maps.Copy(values, s.Values)
	for _, c := range changes {
		values[c.Knob] = c.Setting
	}
	s.Values = values
	return s
}

// Settings returns the changes as results record them.
func (changes Changes) Settings() []result.Setting {
	return seq.Map(changes, func(c Change) result.Setting { return result.Setting{Knob: c.Knob, Value: c.Value} })
}

// String lists the changes as a sentence would.
func (changes Changes) String() string {
	return strings.Join(seq.Map(changes, func(c Change) string { return c.Knob + " = " + c.Value }), ", ")
}

// Values returns the value of each change.
func (changes Changes) Values() []string {
	return seq.Map(changes, func(c Change) string { return c.Value })
}

func (changes Changes) index(knob string) int {
	return slices.IndexFunc(changes, func(c Change) bool { return c.Knob == knob })
}

// InForce returns the text of a knob under some settings.
func InForce(s rules.Settings, knob *rules.Knob) string {
	return cmp.Or(s.Values[knob.FullName()].Value, knob.Default)
}

// A Variant is a house rule to run beside the unchanged rules.
type Variant struct {
	Name    string
	Changes Changes
}

// An Axis is a swept knob.
type Axis struct {
	Knob   *rules.Knob
	Title  string
	Values Changes
}

// Column names the axis in results: a system's own knob needs no prefix.
func (a Axis) Column() string {
	if a.Knob.Owner == rules.YardstickName {
		return a.Knob.FullName()
	}
	return a.Knob.Name
}

func sweeps(axes []Axis, knob string) bool {
	return slices.ContainsFunc(axes, func(a Axis) bool { return a.Knob.FullName() == knob })
}

// change gives a knob a value, reading the file that it names if it is one.
func (r *resolver) change(knob *rules.Knob, value string, at study.Source) (Change, bool) {
	c := Change{knob.FullName(), rules.Setting{Value: strings.TrimSpace(value), Where: at.Where}}
	var err error
	switch {
	case c.Value == "":
		err = c.Blame(c.Knob, fmt.Errorf("%s has no value", c.Knob))
	case knob.Kind == rules.KindSystem && c.Value != knob.Default:
		c.Value, err = r.Library.nameFor(c.Value, at)
	case knob.Kind != rules.KindFile || c.Value == knob.Default:
	case knob.Name == result.ScriptKnob:
		c.File, err = r.Library.putUnder(knob.Owner, c.Value, at)
	default:
		c.File, err = r.Library.file(c.Value, at)
	}
	return c, !r.mistakes.Add(err)
}

// changes resolves settings, each in the scope of where it was written, and
// writes their knobs' names in full. A file may not set a knob twice, but a flag
// may replace a file's setting or an earlier flag.
func (r *resolver) changes(settings []study.Setting, inFile, inFlag scope) Changes {
	var changes Changes
	for i, s := range settings {
		in := inFile
		if !s.Where.Known() {
			in = inFlag
		}
		knob := r.knob(in, s.Knob, s.Source)
		if knob == nil {
			continue
		}
		settings[i].Knob = knob.FullName()
		if j := changes.index(knob.FullName()); j >= 0 && s.Where.Known() && !changes[j].isFlag() {
			r.mistakes.Add(s.Errorf("%s is already set at %s", knob.FullName(), changes[j].Where))
		}
		if c, ok := r.change(knob, s.Value, s.Source); ok {
			changes = append(changes, c)
		}
	}
	return changes
}

// axes resolves a sweep, and writes its knobs' names in full.
func (r *resolver) axes(sweep []study.Axis, in scope) []Axis {
	var axes []Axis
	for i, a := range sweep {
		knob := r.knob(in, a.Knob, a.Source)
		if knob == nil {
			continue
		}
		sweep[i].Knob = knob.FullName()
		if sweeps(axes, knob.FullName()) {
			r.mistakes.Add(a.Errorf("%s is swept twice", knob.FullName()))
			continue
		}
		resolved := Axis{Knob: knob, Title: knob.Title}
		for _, value := range r.valuesOf(knob, a.Values...) {
			if c, ok := r.change(knob, value, a.Source); ok {
				resolved.Values = append(resolved.Values, c)
			}
		}
		if len(resolved.Values) > 0 {
			axes = append(axes, resolved)
		}
	}
	return axes
}

// knob returns the knob that a user's name stands for, or notes why there is none.
func (r *resolver) knob(in scope, typed string, at study.Source) *rules.Knob {
	// Where it is all that runs, a script answers to its own name, even if a built-in
	// system has that.
	if own := namesakePrefix + strings.TrimSpace(typed); in.sole != nil && r.Library.ownerOf(own) == in.sole && r.Library.ownerOf(typed) != nil {
		typed = own
	}
	knob, err := in.knob(r.Library.ownerOf(typed), typed)
	// A knob of no known system may well be the script's that could not be read.
	excused := r.lacksScript && r.Library.ownerOf(typed) == nil && !ownedByYardstick(typed)
	if err != nil && !excused {
		r.mistakes.Add(at.Errorf("%w", err))
	}
	return knob
}
