package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

const (
	// givenFields are those that the yardstick sets, and a script only reads.
	givenFields = "stage rating spell_levels prep_minutes study_weeks hours_per_week"
	spellsField = "spells"
	levelsField = "spell_levels"
	maxField    = 20_000 // bytes
)

// casterValue is the caster as one call of a script's function sees it.
type casterValue struct {
	object
	yardstick *rules.Yardstick
	stage     int
	beginning bool
	spells    book             // as the call began
	names     []string         // the fields that the function mentions
	values    []starlark.Value // nil where one has no value
	all       []string         // every field with a value, for suggestions
}

func (c *casterValue) AttrNames() []string { return nil } // Attr makes its own suggestions

func (c *casterValue) Attr(name string) (starlark.Value, error) {
	i := slices.Index(c.names, name)
	switch y := c.yardstick; {
	case i < 0:
		return nil, errOutOfSight(name)
	case name == "stage":
		return starlark.MakeInt(c.stage), nil
	case name == "rating":
		var rating int
		err := fault.Catch(func() { rating = y.Rating.Whole(c.stage) })
		return starlark.MakeInt(rating), err
	case name == levelsField:
		return c.levels()
	case name == "prep_minutes":
		return starlark.MakeInt(y.PrepMinutes), nil
	case name == "study_weeks":
		return sandbox.FromNumber(y.StudyWeeks), nil
	case name == "hours_per_week":
		return sandbox.FromNumber(y.HoursPerWeek), nil
	case c.values[i] == nil:
		known := append(strings.Fields(givenFields), c.all...)
		return nil, fmt.Errorf("the caster has no %q yet%s (it has %s; give it more in begin)", name, fault.Suggest(name, known), strings.Join(known, ", "))
	}
	return c.values[i], nil
}

func (c *casterValue) SetField(name string, value starlark.Value) error {
	i := slices.Index(c.names, name)
	switch {
	case i < 0:
		return errOutOfSight(name)
	case isGiven(name):
		return fmt.Errorf("the yardstick sets the caster's %s; keep your own number under another name", name)
	}
	c.values[i] = value
	return nil
}

// levels returns each level at which a spell is known. It is a tuple, as
// adding to it would change nothing.
func (c *casterValue) levels() (starlark.Value, error) {
	spells := c.spells
	if i := slices.Index(c.names, spellsField); i >= 0 {
		var err error
		if spells, err = newBook(c.values[i]); err != nil {
			return nil, fmt.Errorf("a script %w", err)
		}
	}
	return starlark.Tuple(parts(book(spells.appendLevels(nil)).list())), nil
}

func isGiven(name string) bool { return slices.Contains(strings.Fields(givenFields), name) }

func errOutOfSight(name string) error {
	return fmt.Errorf("the function that uses the caster's %q was reached by a route that cannot be followed; call it by its name", name)
}

// attribute rolls the yardstick's dice for one of the caster's attributes.
func attribute(m *machine, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	label := text("attribute")
	if err := unpack("attribute", args, named, "label?", &label); err != nil {
		return nil, err
	}
	if m.caster == nil || !m.caster.beginning {
		return nil, errors.New(`an attribute is rolled once, in a career's begin: caster.int = attribute("INT")`)
	}
	n, err := m.answer(question{what: string(label), dice: m.caster.yardstick.Attribute})
	return starlark.MakeInt(n), err
}
