package script

import (
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/replay"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// roomBytes bounds what one caster remembers. When it is full it starts afresh.
const roomBytes = 24 << 20

// A hook is one of a career's functions that takes the caster. It can touch only
// the fields that it mentions, so its results are remembered by those alone: a
// study roll that never looks at the spellbook runs once, however many there are.
type hook struct {
	fn    *sandbox.Function
	takes int // arguments
	*view
	trees map[string]*replay.Tree[question, effect] // nil if it depends on more

	// read turns the function's result into part of an effect.
	read func(result sandbox.Value, e *effect) error
}

// An effect is what one call of a hook came to.
type effect struct {
	fields []string // afterwards, by the hook's names
	spells book
	work   int

	number float64
	kit    *kit
	ready  book
	result sandbox.Value
}

func (c *caster) newHook(fn function, takes int, read func(sandbox.Value, *effect) error) *hook {
	if fn.Function == nil {
		return nil
	}
	h := &hook{fn: fn.Function, takes: takes, view: c.viewOf(fn.Function), read: read}
	if fn != c.career.afterDay && !slices.Contains(h.names, "study") && !slices.Contains(h.names, "study_time") {
		h.trees = map[string]*replay.Tree[question, effect]{}
	}
	c.hooks = append(c.hooks, h)
	return h
}

// forget drops all that the caster remembers to save time.
func (c *caster) forget() {
	c.room, c.contexts, c.kitNumbers = roomBytes, map[string]*context{}, map[string]int{}
	for _, h := range c.hooks {
		clear(h.trees)
	}
}

// play plays a hook. The function gets arg if it takes two arguments. Without a
// Roller, it may neither roll nor change the caster.
func (c *caster) play(h *hook, r rules.Roller, arg sandbox.Value) (e *effect) {
	if c.room <= 0 {
		c.forget()
	}
	if h.bySpells || h.byLevels {
		c.readBook()
	}
	if h.trees == nil || r != nil && r.Telling() {
		const runWork = 200 // of making its caster and reading it back
		e, _ = c.runHook(h, call{roller: r}, arg)
		e.work += runWork
	} else {
		e = c.remembered(h, r, arg)
	}
	c.apply(h, r, e)
	rules.Spend(r, e.work)
	return e
}

func (c *caster) remembered(h *hook, r rules.Roller, arg sandbox.Value) *effect {
	number, _ := arg.Number()
	c.key = h.appendKey(appendInts(c.key[:0], int(number)), c.sheet)
	tree := h.trees[string(c.key)]
	if tree == nil {
		const treeBytes = 128
		tree = new(replay.Tree[question, effect])
		h.trees[string(c.key)] = tree
		c.room -= replay.Room(treeBytes + len(c.key))
	}
	return tree.Play(&c.room, func(q *question) int { return q.put(r) }, func(run *replay.Run[question, effect]) *effect {
		return run.Finish(c.runHook(h, call{roller: r, ask: func(q question) int {
			return run.Answer(q, func(q *question) int { return q.put(r) })
		}}, arg))
	})
}

// apply puts on the sheet what a hook made of the caster.
func (c *caster) apply(h *hook, r rules.Roller, e *effect) {
	for i, field := range h.fields {
		if r == nil && c.sheet.fields[field] != e.fields[i] {
			c.blame(h.fn, "must not change the caster, but changed %s; do that in advance", h.names[i])
		}
		c.sheet.fields[field] = e.fields[i]
	}
	if h.bySpells && c.sheet.spells != e.spells {
		if r == nil {
			c.blame(h.fn, "must not change the caster, but changed spells; do that in advance")
		}
		if err := fault.Catch(func() { c.writeBook(r, e.spells) }); err != nil {
			fault.Raise(&fault.Mistake{Where: place(h.fn.Position()), Err: fmt.Errorf("%s changed the caster's spells, but %w", h.fn.Name(), err)})
		}
	}
}

// runHook really runs a hook, and returns its effect and about how large that is.
func (c *caster) runHook(h *hook, how call, arg sandbox.Value) (e *effect, bytes int) {
	v := c.newValue(h.view, c.sheet)
	if how.caster, v.hook = v, h; h == c.prepare {
		how.pools = new([]*poolValue)
	} else if h == c.afterDay {
		how.day, c.today.caster = &c.today, v
	}
	result := c.mustRun(how, func() (sandbox.Value, error) {
		return c.thread.Call(h.fn.Value(), []sandbox.Value{v.value, arg}[:h.takes]...)
	})
	e, bytes = v.effect(), 200
	e.work, v.hook = c.work(), nil
	if err := h.read(result, e); err != nil {
		c.blame(h.fn, "%v", err)
	}
	for _, field := range e.fields {
		bytes += 16 + len(field)
	}
	if e.kit != nil {
		const castBytes = 500
		v.freeze()
		bytes += castBytes * (len(e.kit.casts) + len(e.kit.pools))
	}
	return e, bytes + len(e.spells)
}
