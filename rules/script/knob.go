package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/seq"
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

func (w *words) Unpack(value sandbox.Value) error {
	list := value.Parts()
	if !value.IsSequence() {
		list = []sandbox.Value{value}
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
func typed(value sandbox.Value) (string, error) {
	switch value.Type() {
	case "string":
		text, _ := value.Text()
		return fault.Printable(text), nil
	case "bool", "int", "float":
		return strings.ToLower(value.String()), nil
	case "list":
		if !slices.ContainsFunc(value.Parts(), func(item sandbox.Value) bool { return item.Type() != "int" }) {
			return value.String(), nil
		}
	}
	return "", errors.New("a knob holds a number, True or False, a formula or choice in quotes, or a list of whole numbers")
}

func declareKnob(m *machine, args []sandbox.Value, names []string) (sandbox.Value, error) {
	const widest = 1e9
	var (
		name, meaning, origin text
		title                 text
		initial               sandbox.Value
		low, high             number = -widest, widest
		vars, plausible       words
		choices               sandbox.Value
		perCaster, isSystem   flag
	)
	statement, err := m.declare("knob", args, names, "name", &name, "default", &initial, "meaning", &meaning,
		"min?", &low, "max?", &high, "of?", &vars, "choices?", &choices, "plausible?", &plausible,
		"origin?", &origin, "title?", &title, "per_caster?", &perCaster, "system?", &isSystem)
	if err != nil {
		return sandbox.Value{}, err
	}
	knob := rules.Knob{
		Name: string(name), Title: string(title), Meaning: string(meaning), Origin: cmp.Or(rules.Origin(origin), rules.Text),
		Min: float64(low), Max: float64(high), Vars: vars, Plausible: plausible,
	}
	if low == -widest && high == widest {
		knob.Min, knob.Max = 0, 0 // which stands for no limit
	}
	if origin == "" && len(plausible) > 0 {
		knob.Origin = rules.Assumed
	}
	if knob.Default, err = typed(initial); err != nil {
		return sandbox.Value{}, err
	}
	if choices.Given() {
		if err := (*words)(&knob.Choices).Unpack(choices); err != nil {
			return sandbox.Value{}, fmt.Errorf("choices: %w", err)
		}
	}
	if err := m.checkKnob(&knob); err != nil {
		return sandbox.Value{}, err
	}
	m.knobs = append(m.knobs, declaredKnob{knob.Name, m.thread.Stack()[0].Pos, statement, bool(perCaster)})

	knob.Kind = kindOf(&knob, initial)
	if perCaster && knob.Kind != rules.KindChoice {
		knob.Kind, knob.Dice = rules.KindWhole, rules.OncePerCaster
	}
	if isSystem {
		if initial.Type() != "string" || choices.Given() {
			return sandbox.Value{}, errors.New(`a knob that names a system has no choices, and a default in quotes, such as "classic"`)
		}
		knob.Kind, knob.Dice = rules.KindSystem, ""
	}
	chosen, err := m.readKnob(knob, m.uses == nil || m.uses[statement])
	if err != nil || knob.Kind != rules.KindChoice {
		return chosen, err
	}
	word, _ := chosen.Text()
	if items := choices.Parts(); items != nil {
		chosen = items[slices.Index(knob.Choices, word)]
	}
	if chosen.Type() == "string" && initial.Type() != "string" {
		return typedChoice(word), nil
	}
	return chosen, nil
}

// kindOf returns the kind of knob that a default makes.
func kindOf(knob *rules.Knob, initial sandbox.Value) rules.Kind {
	switch kind := initial.Type(); {
	case len(knob.Choices) > 0:
		knob.Min, knob.Max = 0, 0
		return rules.KindChoice
	case kind == "string" || len(knob.Vars) > 0:
		knob.Dice = rules.AtEachUse
		return rules.KindFormula
	case kind == "bool":
		knob.Min, knob.Max = 0, 0
		return rules.KindSwitch
	case kind == "int":
		return rules.KindWhole
	case kind == "float":
		return rules.KindNumber
	}
	return rules.KindList
}

func (m *machine) checkKnob(knob *rules.Knob) error {
	origins := []string{string(rules.Text), string(rules.Borrowed), string(rules.Assumed)}
	switch {
	case slices.ContainsFunc(m.knobs, func(k declaredKnob) bool { return k.name == knob.Name }):
		return fmt.Errorf("there is already a knob named %q", knob.Name)
	case slices.ContainsFunc(m.baseKnobs, func(k rules.Knob) bool { return k.Name == knob.Name }):
		return fmt.Errorf("%s already has a knob named %q; read it as base.%[2]s, or choose another name", m.base.Name, knob.Name)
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

// readKnob reads a knob as its Kind. One that is not used keeps its default, and
// is not declared.
func (m *machine) readKnob(knob rules.Knob, used bool) (value sandbox.Value, err error) {
	if used {
		return m.valueOf(m.settings, knob), nil
	}
	_, err = rules.Settings{}.Read("", func(k *rules.Knobs) { value = m.valueOf(k, knob) })
	return value, err
}

func (m *machine) valueOf(k *rules.Knobs, knob rules.Knob) sandbox.Value {
	switch kind := knob.Kind; {
	case kind == rules.KindChoice:
		return sandbox.Text(knob.Choices[k.Choice(knob)])
	case kind == rules.KindWhole && knob.Dice != "" && !m.inCareer:
		return sandbox.Int(k.Trait(knob))
	case kind == rules.KindWhole && knob.Dice != "":
		f := k.Dice(knob)
		if f.Rolls() {
			return newFormula(&knob, f)
		}
		return sandbox.Int(f.Whole())
	case kind == rules.KindFormula && knob.Dice != "":
		return newFormula(&knob, k.Dice(knob))
	case kind == rules.KindFormula:
		return newFormula(&knob, k.Formula(knob))
	case kind == rules.KindSwitch:
		return sandbox.Bool(k.Switch(knob))
	case kind == rules.KindWhole:
		return sandbox.Int(k.Whole(knob))
	case kind == rules.KindNumber:
		return sandbox.FromNumber(k.Number(knob))
	case kind == rules.KindList:
		return listOf(k.List(knob))
	}
	return rules.Parse(k, knob, func(text string) (sandbox.Value, error) { return sandbox.Text(text), nil })
}

func listOf[T int | byte](numbers []T) sandbox.Value {
	return sandbox.List(seq.Map(numbers, sandbox.Int[T]))
}
