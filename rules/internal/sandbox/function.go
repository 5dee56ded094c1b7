package sandbox

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// A Function is one that a user wrote.
type Function object

// A definition is a function's code, with the top level that it sees.
type definition struct {
	*code
	module *Module
}

// Function returns the value as a function that a user wrote, or nil.
func (v Value) Function() *Function {
	if v.kind != kindFunction {
		return nil
	}
	return (*Function)(v.object)
}

// Name returns the name of a function, or "" for any other value.
func (v Value) Name() string {
	if f := v.Function(); f != nil {
		return f.Name()
	} else if v.kind == kindNative {
		return v.text
	}
	return ""
}

// Value returns the function as a value.
func (f *Function) Value() Value { return Value{object: (*object)(f)} }

func (f *Function) definition() *definition { return f.other.(*definition) }

// Name returns the function's name.
func (f *Function) Name() string { return f.definition().Name }

// Doc returns its docstring.
func (f *Function) Doc() string { return f.definition().doc }

// Position returns where it is defined.
func (f *Function) Position() syntax.Position { return f.definition().pos }

// Takes reports whether the function can be called with so many arguments, without names.
func (f *Function) Takes(count int) bool {
	c := f.definition()
	unnamed := len(c.Parameters) - c.namedOnly
	for i := min(count, unnamed); i < len(c.Parameters); i++ {
		if !slices.Contains(c.optional, i) {
			return false
		}
	}
	return count <= unnamed || c.varargs
}

// Parameter returns the name of a parameter and its default, which may be absent.
// The name is "" if the function has no such parameter.
func (f *Function) Parameter(i int) (name string, initial Value) {
	c := f.definition()
	if i >= len(c.Parameters) {
		return "", Value{}
	}
	if at := slices.Index(c.optional, i); at >= 0 {
		initial = f.items[at]
	}
	return c.Parameters[i], initial
}

// function returns a new function, given its defaults and then its cells.
func (a *arena) function(d *definition, held []Value) Value {
	f := a.holder(kindFunction, held)
	f.other = d
	return f
}

// A Signature says which arguments a function takes.
type Signature struct {
	Name       string
	Parameters []string
	Required   int // of the first, that cannot be left out
	namedOnly  int // of the last
}

// Bind puts each argument in the place of its parameter, which must be absent.
func (s *Signature) Bind(places, args []Value, names []string) error {
	first := len(args) - len(names)
	if first > len(s.Parameters)-s.namedOnly {
		return fmt.Errorf("%s takes %s, but was given %d", s.Name, s.list(), len(args))
	}
	copy(places, args[:first])
	for i, name := range names {
		at := len(s.Parameters) - 1
		for at >= 0 && s.Parameters[at] != name {
			at--
		}
		if at < 0 || places[at].Given() {
			return s.misnamed(name)
		}
		places[at] = args[first+i]
	}
	return s.complete(places[:s.Required])
}

func (s *Signature) complete(places []Value) error {
	for i := range places {
		if places[i].object == nil {
			return s.missing(i)
		}
	}
	return nil
}

func (s *Signature) missing(i int) error {
	return fmt.Errorf("%s is missing its argument %s: it takes %s", s.Name, s.Parameters[i], s.list())
}

func (s *Signature) misnamed(name string) error {
	if slices.Contains(s.Parameters, name) {
		return fmt.Errorf("%s was given %s twice", s.Name, name)
	}
	return fmt.Errorf("%s has no argument %q%s (it takes %s)", s.Name, name, fault.Suggest(name, s.Parameters), strings.Trim(s.list(), "()"))
}

func (s *Signature) list() string {
	if len(s.Parameters) == 0 {
		return "no arguments"
	}
	return "(" + strings.Join(s.Parameters, ", ") + ")"
}

// bind puts a call's arguments into its frame.
func (t *Thread) bind(f *frame, args []Value, names []string) error {
	c, locals := f.code, f.values[:len(f.locals)]
	if c.varargs || c.kwargs {
		args, names = t.bindExtras(c, locals[len(c.Parameters):], args, names)
	}
	if err := c.Bind(locals, args, names); err != nil {
		return err
	}
	for i, parameter := range c.optional {
		if !locals[parameter].Given() {
			locals[parameter] = f.fn.items[i]
		}
	}
	return c.complete(locals[:len(c.Parameters)])
}

// bindExtras sets *args and **kwargs, and returns the other arguments.
func (t *Thread) bindExtras(c *code, locals, args []Value, names []string) (rest []Value, restNames []string) {
	first := len(args) - len(names)
	rest = slices.Clone(args[:first])
	if c.varargs {
		rest = rest[:min(first, len(c.Parameters)-c.namedOnly)]
		locals[0], locals = t.holding(kindTuple, args[len(rest):first]...), locals[1:]
	}
	if c.kwargs {
		locals[0] = t.holder(kindDict, nil)
	}
	for i, name := range names {
		if c.kwargs && !slices.Contains(c.Parameters, name) {
			_ = t.put(locals[0], t.text(name), args[first+i]) // the dict is new, and the key a text
		} else {
			rest, restNames = append(rest, args[first+i]), append(restNames, name)
		}
	}
	return rest, restNames
}

// spread adds the items of *lists and the entries of **dicts to a call's arguments.
func (t *Thread) spread(given []Value, names []string, lists, dicts []Value) ([]Value, []string, error) {
	if err := t.weigh(slices.Concat(lists, dicts)...); err != nil {
		return nil, nil, err
	}
	args, names := slices.Clone(given), slices.Clip(names)
	for _, list := range lists {
		items, err := t.elements(list, "*")
		if err != nil {
			return nil, nil, fmt.Errorf("what follows * must be a list, not a value of type %s", list.Type())
		}
		args = slices.Insert(args, len(args)-len(names), items...)
	}
	for _, dict := range dicts {
		keys, _ := t.elements(dict, "**")
		if dict.kind != kindDict || slices.ContainsFunc(keys, func(key Value) bool { return key.kind != kindText }) {
			return nil, nil, fmt.Errorf("what follows ** must be a dict whose keys are text, not this %s", dict.Type())
		}
		for i, key := range keys {
			args, names = append(args, dict.items[2*i+1]), append(names, key.text)
		}
	}
	return args, names, nil
}
