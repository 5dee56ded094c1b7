package script

import (
	"errors"
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/replay"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/seq"
)

// A caster plays a script's career on top of its base's. A script that extends
// nothing has a base that does nothing.
type caster struct {
	*machine
	yardstick *rules.Yardstick
	base      rules.Caster
	made      *rules.Caster
	sheet     *sheet
	// builtinBook is set where a built-in base keeps the spells. The sheet then
	// has a copy of their levels.
	builtinBook *rules.Book

	prepare, begin, advance, reach, study, studyTime, afterDay, ready *hook

	watch    rules.CastingRoll // what its rules read of one
	hooks    []*hook
	mentions sandbox.Mentions
	room     replay.Room // for what the hooks and kits remember
	lesson   lesson
	kits

	key   []byte // scratch
	known []rules.KnownSpells
}

func newCaster(m *machine, y *rules.Yardstick, base *rules.Caster) *rules.Caster {
	if m.career == nil {
		fault.Raisef("%s declares no career with these knobs", m.path)
	}
	c := &caster{machine: m, yardstick: y, base: *base, made: base, sheet: rules.Sheet[sheet](y)}
	c.sheet.hasAll = c.sheet.hasAll || base.Prepare == nil
	c.arguments = [2]sandbox.Value{sandbox.Wrap("day", &c.today), sandbox.Wrap("cast", &c.playing)}
	c.newHooks()
	c.forget()

	var err error
	if base.Metrics, err = m.career.withMetrics(base.Metrics); err != nil {
		fault.Raise(m.errorAt(m.career.pos, err.Error()))
	}
	base.Begin, base.Advance, base.Prepare, base.Kit = c.beginCareer, c.advanceTo, c.prepareDay, c.currentKit
	base.Improvises, base.Where = base.Improvises || bool(m.career.improvises), place(m.career.pos)
	if c.afterDay != nil {
		base.AfterDay = c.endDay
	}
	c.noteWhatRulesDo()
	c.addBook()
	c.addStudy()
	return base
}

// noteWhatRulesDo finds what the script's rules of the day may do and read.
func (c *caster) noteWhatRulesDo() {
	made, may := c.made, func(name string) bool { return c.outline.mentions(c.uses, name) }
	made.Chooses, made.Forbids, made.Ends = made.Chooses || may("choose"), made.Forbids || may("forbid"), made.Ends || may("end")
	reads := func(name string) bool {
		return c.outline.any(c.uses, func(s *statement) bool { return s.hasAttribute(name) })
	}
	c.watch = rules.CastingRoll{Watched: reads("natural") || reads("target"), Faces: reads("natural")}
}

func (c *caster) newHooks() {
	ignore := func(sandbox.Value, *effect) error { return nil }
	number := func(what string, most float64) func(sandbox.Value, *effect) error {
		return func(result sandbox.Value, e *effect) (err error) {
			e.number, err = amount(result, what, most)
			return err
		}
	}
	c.prepare = c.newHook(c.career.prepare, prepareTakes(c.career.prepare), func(result sandbox.Value, e *effect) (err error) {
		e.kit, err = c.newKit(result, *c.pools)
		return err
	})
	c.begin, c.advance = c.newHook(c.career.begin, 1, ignore), c.newHook(c.career.advance, 1, ignore)
	c.reach = c.newHook(c.career.reach, 1, number("the highest spell level, from 0 to 100", maxLevel))
	c.studyTime = c.newHook(c.career.studyTime, 2, number("the weeks that one try takes, from 0 to 1,000,000", maxAmount))
	c.study = c.newHook(c.career.study, 2, func(result sandbox.Value, e *effect) error {
		if e.number, _ = result.Number(); result.Type() != "bool" {
			return errors.New("must return True if the spell is learned, and False if not")
		}
		return nil
	})
	c.ready = c.newHook(c.career.ready, 1, func(result sandbox.Value, e *effect) (err error) {
		if e.ready, err = newBook(result); err != nil {
			return errors.New("must return " + err.Error())
		}
		return nil
	})
	c.afterDay = c.newHook(c.career.afterDay, 2, func(result sandbox.Value, e *effect) error {
		e.result = result
		return nil
	})
}

// prepareTakes returns 2 if prepare is to be told of a drained day, and else 1. A
// second parameter with a default, as in k = n, may only be keeping a loop's variable.
func prepareTakes(prepare function) int {
	if prepare.Function == nil || !prepare.Takes(2) {
		return 1
	}
	name, initial := prepare.Parameter(1)
	if initial.Given() && initial.Type() != "bool" && initial != sandbox.None && name != "drained" {
		return 1
	}
	return 2
}

// addBook gives the career its spells, if it has any.
func (c *caster) addBook() {
	counted := c.base.Book != nil && c.base.Book.Learn != nil
	switch {
	case counted && !c.sheet.hasSpells:
		c.builtinBook = c.base.Book
	case !counted && (c.reach != nil || slices.ContainsFunc(c.hooks, func(h *hook) bool { return h.bySpells })):
		c.sheet.hasSpells, c.made.Book = true, newOwnBook(c.sheet)
	}
	if c.ready != nil {
		c.made.Book = c.atHand(c.made.Book)
	}
	if known := c.made.Book; c.builtinBook != nil && c.career.resolve.Function != nil {
		c.made.Book = &rules.Book{Learn: known.Learn, Forget: known.Forget, Spells: func(list []rules.KnownSpells, prepared []int) []rules.KnownSpells {
			list = known.Spells(list, prepared)
			c.wrapPlainCasts(list)
			return list
		}}
	}
}

func (c *caster) beginCareer(r rules.Roller) {
	c.sheet.clear()
	if c.base.Begin != nil {
		c.base.Begin(r)
	}
	if c.begin != nil {
		c.play(c.begin, r, sandbox.None)
	}
}

func (c *caster) advanceTo(r rules.Roller, stage int) {
	if c.sheet.stage = stage; c.base.Advance != nil {
		c.base.Advance(r, stage)
	}
	if c.advance != nil {
		c.play(c.advance, r, sandbox.None)
	}
}

func (c *caster) endDay(r rules.Roller, d *rules.Day, values []rules.Value) {
	if c.base.AfterDay != nil {
		c.base.AfterDay(r, d, values)
	}
	c.today = dayValue{Day: d, owner: c, labels: d.Labels, over: true}
	fn, result := c.afterDay.fn, c.play(c.afterDay, r, c.arguments[0]).result
	if c.metricNames == nil {
		c.metricNames = seq.Map(c.made.Metrics, metricName)
	}
	isDict := c.eachMetric(fn, result, c.metricNames, false, func(i int, x float64) {
		if values[i] = rules.NoValue; !math.IsNaN(x) {
			values[i] = rules.ValueOf(x)
		}
	})
	if !isDict && result != sandbox.None {
		c.blame(fn, `must return nothing, or metrics as in {"name": 1}, but gave a value of type %s`, result.Type())
	}
}
