package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// unpack is [starlark.UnpackArgs], with help for a mistyped name.
func unpack(function string, args starlark.Tuple, named []starlark.Tuple, pairs ...any) error {
	err := starlark.UnpackArgs(function, args, named, pairs...)
	if err == nil {
		return nil
	}
	var names []string
	for pair := range slices.Chunk(pairs, 2) {
		names = append(names, strings.TrimRight(pair[0].(string), "?"))
	}
	for _, arg := range named {
		if name, _ := starlark.AsString(arg[0]); !slices.Contains(names, name) {
			return fmt.Errorf("%s has no argument %q%s (it takes %s)", function, name, fault.Suggest(name, names), strings.Join(names, ", "))
		}
	}
	return err
}

// text is an argument that will be shown to people.
type text string

func (t *text) Unpack(value starlark.Value) error {
	const longest = 500
	s, ok := starlark.AsString(value)
	switch {
	case !ok:
		return fmt.Errorf("got %s, want text in quotes", value.Type())
	case len(s) > longest:
		return errors.New("the text is too long: the limit is 500 bytes")
	}
	*t = text(fault.Printable(s))
	return nil
}

// whole is an argument that is rounded down.
type whole int

func (w *whole) Unpack(value starlark.Value) error {
	n, err := sandbox.Whole(value)
	*w = whole(n)
	return err
}

// number is an argument that may be fractional.
type number float64

func (n *number) Unpack(value starlark.Value) error {
	if _, err := sandbox.Whole(value); err != nil {
		return err
	}
	x, _ := sandbox.Number(value)
	*n = number(x)
	return nil
}

// object supplies what Starlark requires of a value that scripts only pass around.
type object struct{ kind string }

func (o object) String() string        { return "<" + o.kind + ">" }
func (o object) Type() string          { return o.kind }
func (object) Freeze()                 {}
func (object) Truth() starlark.Bool    { return true }
func (o object) Hash() (uint32, error) { return 0, fmt.Errorf("a %s cannot be a key", o.kind) }
