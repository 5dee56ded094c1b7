package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// declaredKnob is where a script declares a knob.
type declaredKnob struct {
	name      string
	pos       syntax.Position
	statement int
	trait     bool
}

// words is an argument that lists values as a user would type them. One value
// may stand for a list of one.
type words []string

func (w *words) Unpack(value starlark.Value) error {
	list := parts(value)
	if _, isText := value.(starlark.String); isText || starlark.Len(value) < 0 {
		list = []starlark.Value{value}
	}
	for _, item := range list {
		word, err := typed(item)
		if err != nil {
			return err
		}
		*w = append(*w, word)
	}
	return nil
}

// typed returns a knob's value as a user would type it.
func typed(value starlark.Value) (string, error) {
	switch v := value.(type) {
	case starlark.String:
		return fault.Printable(string(v)), nil
	case starlark.Bool:
		return strings.ToLower(v.String()), nil
	case starlark.Int, starlark.Float:
		return v.String(), nil
	case *starlark.List:
		if !slices.ContainsFunc(parts(v), func(item starlark.Value) bool { return item.Type() != "int" }) {
			return v.String(), nil
		}
	}
	return "", errors.New("a knob holds a number, True or False, a formula or choice in quotes, or a list of whole numbers")
}

func declareKnob(m *machine, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	const widest = 1e9
	var (
		name, meaning, origin    text
		initial                  starlark.Value
		low, high                number = -widest, widest
		vars, choices, plausible words
		perCaster                bool
	)
	statement, err := m.declare("knob", args, named, "name", &name, "default", &initial, "meaning", &meaning,
		"min?", &low, "max?", &high, "of?", &vars, "choices?", &choices, "plausible?", &plausible,
		"origin?", &origin, "per_caster?", &perCaster)
	if err != nil {
		return nil, err
	}
	knob := rules.Knob{
		Name: string(name), Meaning: string(meaning), Origin: cmp.Or(rules.Origin(origin), rules.Text),
		Min: float64(low), Max: float64(high), Vars: vars, Choices: choices, Plausible: plausible,
	}
	if low == -widest && high == widest {
		knob.Min, knob.Max = 0, 0 // which stands for no limit
	}
	if origin == "" && len(plausible) > 0 {
		knob.Origin = rules.Assumed
	}
	if knob.Default, err = typed(initial); err != nil {
		return nil, err
	}
	if err := m.checkKnob(&knob); err != nil {
		return nil, err
	}
	m.knobs = append(m.knobs, declaredKnob{knob.Name, m.thread.CallFrame(1).Pos, statement, perCaster})

	if m.uses == nil || m.uses[statement] {
		return readKnob(m.settings, knob, initial, perCaster), nil
	}
	var value starlark.Value
	_, err = rules.Settings{}.Read("", func(k *rules.Knobs) { value = readKnob(k, knob, initial, perCaster) })
	return value, err
}

func (m *machine) checkKnob(knob *rules.Knob) error {
	origins := []string{string(rules.Text), string(rules.Borrowed), string(rules.Assumed)}
	switch {
	case slices.ContainsFunc(m.knobs, func(k declaredKnob) bool { return k.name == knob.Name }):
		return fmt.Errorf("there is already a knob named %q", knob.Name)
	case knob.Min > knob.Max:
		return fmt.Errorf("the knob's min, %g, is above its max, %g", knob.Min, knob.Max)
	case !slices.Contains(origins, string(knob.Origin)):
		return fmt.Errorf("a knob's origin is one of %s%s", strings.Join(origins, ", "), fault.Suggest(string(knob.Origin), origins))
	}
	for _, name := range append(strings.Split(knob.Name, "."), knob.Vars...) {
		if err := checkName(name, "_"); err != nil {
			return err
		}
	}
	return nil
}

// readKnob reads a knob as the kind of value that its default is.
func readKnob(k *rules.Knobs, knob rules.Knob, initial starlark.Value, perCaster bool) starlark.Value {
	switch kind := initial.Type(); {
	case len(knob.Choices) > 0:
		knob.Min, knob.Max = 0, 0
		choice := knob.Choices[k.Choice(knob)]
		if x, ok := formula.ParseNumber(choice); ok && kind != "string" {
			return sandbox.FromNumber(x)
		}
		return starlark.String(choice)
	case perCaster:
		return starlark.MakeInt(k.Trait(knob))
	case kind == "string" || len(knob.Vars) > 0:
		return &formulaValue{object{formulaType}, knob.Name, knob.Vars, k.Dice(knob)}
	case kind == "bool":
		knob.Min, knob.Max = 0, 0
		return starlark.Bool(k.Switch(knob))
	case kind == "int":
		return starlark.MakeInt(k.Whole(knob))
	case kind == "float":
		return sandbox.FromNumber(k.Number(knob))
	}
	var list []starlark.Value
	for _, n := range k.List(knob) {
		list = append(list, starlark.MakeInt(n))
	}
	return starlark.NewList(list)
}
