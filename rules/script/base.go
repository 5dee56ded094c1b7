package script

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/dice"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/seq"
)

// A baseValue is the system that a script extends, or one of its tables of knobs.
type baseValue struct {
	script *script
	prefix string
	knobs  map[string]sandbox.Value // those that the script mentions
}

// extend finds the base, and reads those of its knobs that the script mentions.
func (m *machine) extend(name string, declaration int) (sandbox.Value, error) {
	if m.loading {
		if m.base != nil || len(m.knobs) > 0 || m.career != nil {
			return sandbox.Value{}, errors.New("a script extends one system, and says so before its knobs and its career")
		}
		base, err := m.library.Base(name)
		if err != nil {
			return sandbox.Value{}, err
		}
		m.base, m.baseKnobs = &base, knobsOf(&base)
	}
	b := &baseValue{m.script, "", map[string]sandbox.Value{}}
	for _, knob := range m.baseKnobs {
		mentions := func(s *statement) bool {
			return slices.ContainsFunc(m.outline[declaration].binds, func(base string) bool { return slices.Contains(s.dotted, base+"."+knob.Name) })
		}
		if knob.Kind == rules.KindFile || !m.outline.any(nil, mentions) {
			continue
		}
		value, err := m.readKnob(knob, m.outline.any(m.uses, mentions))
		if err != nil {
			return sandbox.Value{}, err
		}
		if choice, ok := value.Text(); ok && knob.Kind == rules.KindChoice {
			value = typedChoice(choice)
		}
		value.Freeze()
		b.knobs[knob.Name] = value
	}
	return sandbox.Wrap("base system", b), nil
}

// typedChoice returns a choice as a script would have written it.
func typedChoice(choice string) sandbox.Value {
	if x, ok := formula.ParseNumber(choice); ok {
		return sandbox.FromNumber(x)
	} else if choice == "true" || choice == "false" {
		return sandbox.Bool(choice == "true")
	}
	return sandbox.Text(choice)
}

// knobsOf lists a system's knobs, by setting up each thing that it has.
func knobsOf(system *rules.System) (knobs []rules.Knob) {
	note := func(use func(*rules.Knobs)) {
		setup, _ := rules.Settings{}.Read(system.Name, use)
		own := seq.Filter(setup.Knobs, func(k rules.Knob) bool { return k.Owner == system.Name })
		knobs = seq.Union(knobs, own, rules.Knob.FullName)
	}
	if system.Career != nil {
		rating, _ := formula.Compile("50", formula.Spec{Vars: []string{"stage"}})
		note(func(k *rules.Knobs) {
			system.Career(k, &rules.Yardstick{Stages: 1, Attribute: dice.Fixed(16), Rating: rating, HoursPerWeek: 1, Sheets: new(rules.Sheets)})
		})
	}
	for _, e := range system.Experiments {
		note(func(k *rules.Knobs) { e.Setup(k) })
	}
	return knobs
}

func (*baseValue) AttrNames() []string { return nil } // Attr makes its own suggestions

func (b *baseValue) Attr(name string) (sandbox.Value, error) {
	name = b.prefix + name
	if value, ok := b.knobs[name]; ok {
		return value, nil
	}
	switch name {
	case "study":
		return builtin(baseStudy).named(name), nil
	case "study_time":
		return builtin(baseStudyTime).named(name), nil
	case "prepare", "begin", "advance", "reach", "resolve", "rest", "after_day", "ready":
		return sandbox.Value{}, fmt.Errorf("the base's %s cannot be called; a script can use its knobs, base.study, base.study_time and cast.attempt()", name)
	}
	for knob := range maps.Keys(b.knobs) {
		if strings.HasPrefix(knob, name+".") {
			return sandbox.Wrap("table of knobs", &baseValue{b.script, name + ".", b.knobs}), nil
		}
	}
	names := []string{"study", "study_time"}
	for _, knob := range b.script.baseKnobs {
		names = append(names, knob.Name)
	}
	if slices.Contains(names, name) {
		return sandbox.Value{}, fmt.Errorf("write base.%s in full, with the name that system(...) was given to; a knob that names a file cannot be read", name)
	}
	return sandbox.Value{}, fmt.Errorf("%s has no knob %q%s", b.script.base.Name, name, cmp.Or(fault.Suggest(name, names), "; `describe` lists them"))
}
