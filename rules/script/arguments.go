package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// An unpacker is a kind of argument, which reads and checks a value.
type unpacker interface{ Unpack(sandbox.Value) error }

// unpack reads a call's arguments. Each pair is a parameter's name, and an unpacker
// or a *sandbox.Value. A name that ends in ? may be left out, and one in ?? may also
// be None.
func unpack(function string, args []sandbox.Value, names []string, pairs ...any) error {
	const most = 18
	var (
		parameters [most]string
		given      [most]sandbox.Value
	)
	s := sandbox.Signature{Name: function, Parameters: parameters[:len(pairs)/2]}
	for i := range s.Parameters {
		if parameters[i] = strings.TrimRight(pairs[2*i].(string), "?"); parameters[i] == pairs[2*i] {
			s.Required++
		}
	}
	if err := s.Bind(given[:], args, names); err != nil {
		return err
	}
	for i, value := range given[:len(s.Parameters)] {
		if !value.Given() || value == sandbox.None && strings.HasSuffix(pairs[2*i].(string), "??") {
			continue
		}
		if plain, ok := pairs[2*i+1].(*sandbox.Value); ok {
			*plain = value
		} else if err := pairs[2*i+1].(unpacker).Unpack(value); err != nil {
			return fmt.Errorf("%s: for parameter %s: %w", function, parameters[i], err)
		}
	}
	return nil
}

// flag is an argument that is True or False.
type flag bool

func (f *flag) Unpack(value sandbox.Value) error {
	if *f = flag(value.Truth()); value.Type() != "bool" {
		return fmt.Errorf("got %s, want True or False", value.Type())
	}
	return nil
}

// text is an argument that will be shown to people.
type text string

func (t *text) Unpack(value sandbox.Value) error {
	const longest = 500
	s, ok := value.Text()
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

func (w *whole) Unpack(value sandbox.Value) error {
	n, err := value.Whole()
	*w = whole(n)
	return err
}

// number is an argument that may be fractional.
type number float64

func (n *number) Unpack(value sandbox.Value) error {
	if _, err := value.Whole(); err != nil {
		return err
	}
	x, _ := value.Number()
	*n = number(x)
	return nil
}

// function is an argument that the script defines.
type function struct{ *sandbox.Function }

func (f *function) Unpack(value sandbox.Value) error {
	if f.Function = value.Function(); f.Function == nil {
		return fmt.Errorf("got %s, want the name of a function of this script, without brackets after it", value.Type())
	}
	return nil
}

// takes checks how many arguments a function has, if it was given.
func (f function) takes(want string, counts ...int) error {
	if f.Function == nil || slices.ContainsFunc(counts, f.Takes) {
		return nil
	}
	return fmt.Errorf("%s, on line %d, must take %s", f.Name(), f.Position().Line, want)
}

// table is an argument that gives each of some names a value.
type table []entry

type entry struct {
	name  string
	value sandbox.Value
}

func (t *table) Unpack(value sandbox.Value) error {
	if value.Type() != "dict" {
		return fmt.Errorf(`got %s, want names and values, as in {"name": value}`, value.Type())
	} else if value.Len() > maxMetrics {
		return errTooManyMetrics
	}
	for item := range slices.Chunk(value.Parts(), 2) {
		var name text
		if err := name.Unpack(item[0]); err != nil {
			return err
		}
		*t = append(*t, entry{string(name), item[1]})
	}
	return nil
}

// amount returns a value as a number from 0 to most, or says what was wanted.
func amount(value sandbox.Value, what string, most float64) (float64, error) {
	x, ok := value.Number()
	if !ok {
		return 0, fmt.Errorf("must return %s, but gave a value of type %s", what, value.Type())
	} else if !(x >= 0 && x <= most) {
		return 0, fmt.Errorf("must return %s, but gave %g", what, x)
	}
	return x, nil
}
