package script

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/internal/replay"
)

// A sheet is a caster between calls: a stage, and each field encoded. A field
// without a value is "". The first field is the book of spells.
type sheet struct {
	stage  int
	fields []string
}

func (s *sheet) spells() book { return book(s.fields[0]) }

// A hook is one of a career's functions. It can touch only the fields that it
// mentions, so its results are remembered by those alone: a study roll that
// never looks at the spellbook runs once, however many spellbooks there are.
type hook struct {
	fn       *starlark.Function
	names    []string
	fields   []int // the index of each name in a sheet
	byStage  bool
	byLevels bool
	trees    map[string]*replay.Tree[question, effect]

	// read turns the function's result into part of an effect.
	read func(result starlark.Value, e *effect) error
}

// An effect is what one call of a hook came to.
type effect struct {
	fields []string // afterwards, by the hook's names
	cost   int      // in Starlark steps
	number float64
	kit    *kit
}

func (c *caster) newHook(fn *starlark.Function, read func(starlark.Value, *effect) error) *hook {
	if fn == nil {
		return nil
	}
	root := c.career.statement
	if c.outline.defAt(fn.Position()) != nil {
		root = c.outline.at(fn.Position())
	}
	h := &hook{fn: fn, read: read, trees: map[string]*replay.Tree[question, effect]{}}
	for i, used := range c.outline.uses(root) {
		if used {
			h.names = append(h.names, c.outline[i].fields...)
		}
	}
	slices.Sort(h.names)
	h.names = slices.Compact(h.names)
	h.byStage = slices.Contains(h.names, "stage") || slices.Contains(h.names, "rating")
	h.byLevels = slices.Contains(h.names, levelsField)
	for _, name := range h.names {
		if !slices.Contains(c.fieldNames, name) {
			c.fieldNames = append(c.fieldNames, name)
		}
		h.fields = append(h.fields, slices.Index(c.fieldNames, name))
	}
	c.hooks = append(c.hooks, h)
	return h
}

// call plays a hook on a sheet. The function gets arg if it takes two arguments.
// Without a Roller, it may neither roll nor change the sheet.
func (c *caster) call(h *hook, r rules.Roller, s *sheet, arg int) *effect {
	if c.room <= 0 {
		c.room = treeBytes
		for _, h := range c.hooks {
			clear(h.trees)
		}
	}
	key := appendInts(c.key[:0], arg)
	if h.byStage {
		key = appendInts(key, s.stage)
	}
	if h.byLevels {
		key = append(s.spells().appendLevels(key), maxLevel+1)
	}
	for _, i := range h.fields {
		key = appendText(key, s.fields[i])
	}
	c.key = key
	tree := h.trees[string(key)]
	if tree == nil {
		const treeOverhead = 128
		tree = new(replay.Tree[question, effect])
		h.trees[string(key)] = tree
		c.room -= replay.Room(treeOverhead + len(key))
	}
	e := remember(c.machine, tree, r, func(ask func(question) int) (*effect, int) { return c.runHook(h, r, s, arg, ask) })
	for i, field := range h.fields {
		if r == nil && s.fields[field] != e.fields[i] {
			c.blame(h.fn, "must not change the caster, but changed %s; do that in advance", h.names[i])
		}
		s.fields[field] = e.fields[i]
	}
	rules.Spend(r, e.cost)
	return e
}

// runHook really runs a hook, and returns its effect and about how large that is.
func (c *caster) runHook(h *hook, r rules.Roller, s *sheet, arg int, ask func(question) int) (e *effect, bytes int) {
	v := &casterValue{object: object{"caster"}, yardstick: c.yardstick, stage: s.stage, beginning: h == c.begin, spells: s.spells(), names: h.names}
	for _, i := range h.fields {
		v.values = append(v.values, c.decode(s, i))
	}
	for i, field := range s.fields {
		if field != "" || i == 0 {
			v.all = append(v.all, c.fieldNames[i])
		}
	}
	args := starlark.Tuple{v, starlark.MakeInt(arg)}
	if h == c.prepare {
		args[1] = starlark.Bool(rules.Day(arg) == rules.Drained)
	}
	c.caster = v
	result, cost := c.run(h.fn, args[:h.fn.NumParams()], r, ask)

	e, bytes = &effect{cost: cost, fields: make([]string, len(h.names))}, 64
	for i, value := range v.values {
		var err error
		if e.fields[i], err = c.encode(h.names[i], value); err != nil {
			c.blame(h.fn, "%v", err)
		}
		bytes += 16 + len(e.fields[i])
	}
	if err := h.read(result, e); err != nil {
		c.blame(h.fn, "%v", err)
	}
	if e.kit != nil {
		const castBytes = 400
		bytes += len(e.kit.key) + castBytes*len(e.kit.Casts)
	}
	return e, bytes
}

func (c *caster) decode(s *sheet, field int) starlark.Value {
	switch {
	case field == 0:
		return s.spells().list()
	case s.fields[field] == "":
		return nil
	}
	return (&decoder{codec: c.codec, in: []byte(s.fields[field])}).read()
}

func (c *caster) encode(name string, value starlark.Value) (string, error) {
	switch {
	case name == spellsField:
		spells, err := newBook(value)
		return string(spells), err
	case value == nil:
		return "", nil
	}
	e := encoder{codec: c.codec, limit: maxField}
	if err := e.write(value); err != nil {
		return "", fmt.Errorf("set the caster's %s, but %w", name, err)
	}
	return string(e.out), nil
}
