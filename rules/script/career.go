package script

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// A caster plays a script's career.
type caster struct {
	*machine
	yardstick *rules.Yardstick

	prepare, begin, advance, reach, study, studyTime *hook
	hooks                                            []*hook
	fieldNames                                       []string // spells come first
	hasSpells                                        bool
	key                                              []byte // scratch

	sheet  sheet
	weeks  rules.Value
	kit    *kit
	rested *kit         // this stage's, once prepared
	roller rules.Roller // this stage's
}

func newCaster(m *machine, y *rules.Yardstick) *caster {
	if m.career == nil {
		fault.Raisef("%s declares no career with these knobs", m.path)
	}
	c := &caster{machine: m, yardstick: y, fieldNames: []string{spellsField}}
	ignore := func(starlark.Value, *effect) error { return nil }
	c.prepare = c.newHook(m.career.prepare, func(result starlark.Value, e *effect) (err error) {
		e.kit, err = newKit(result)
		return err
	})
	c.begin, c.advance = c.newHook(m.career.begin, ignore), c.newHook(m.career.advance, ignore)
	c.reach = c.newHook(m.career.reach, readAmount("the highest spell level, from 0 to 100", maxLevel))
	c.studyTime = c.newHook(m.career.studyTime, readAmount("the weeks that one try takes, from 0 to 1,000,000", maxAmount))
	c.study = c.newHook(m.career.study, func(result starlark.Value, e *effect) error {
		if e.number, _ = sandbox.Number(result); result.Type() != "bool" {
			return errors.New("must return True if the spell is learned, and False if not")
		}
		return nil
	})
	c.hasSpells = c.reach != nil || slices.ContainsFunc(c.hooks, func(h *hook) bool { return slices.Contains(h.names, spellsField) })
	c.sheet.fields = make([]string, len(c.fieldNames))
	return c
}

func readAmount(what string, most float64) func(starlark.Value, *effect) error {
	return func(result starlark.Value, e *effect) error {
		var ok bool
		if e.number, ok = sandbox.Number(result); !ok {
			return fmt.Errorf("must return %s, but gave a value of type %s", what, result.Type())
		} else if !(e.number >= 0 && e.number <= most) {
			return fmt.Errorf("must return %s, but gave %g", what, e.number)
		}
		return nil
	}
}

func (c *caster) Begin(r rules.Roller) {
	c.weeks, c.roller, c.rested = 0, r, nil
	c.beginOn(r, &c.sheet)
}

func (c *caster) beginOn(r rules.Roller, s *sheet) {
	clear(s.fields)
	if s.stage = 1; c.begin != nil {
		c.call(c.begin, r, s, 0)
	}
}

func (c *caster) Advance(r rules.Roller, stage int) {
	c.roller, c.rested = r, nil
	c.advanceOn(r, &c.sheet, stage)
}

func (c *caster) advanceOn(r rules.Roller, s *sheet, stage int) {
	if s.stage = stage; c.advance != nil {
		c.call(c.advance, r, s, 0)
	}
}

func (c *caster) Reach() int { return c.reachOn(&c.sheet) }

func (c *caster) reachOn(s *sheet) int {
	if c.reach == nil {
		return 0
	}
	return int(sandbox.Floor(c.call(c.reach, nil, s, 0).number))
}

// Study tries until the spell is learned or the time is up. Where tries take no
// time, there is only one.
func (c *caster) Study(r rules.Roller, level int) {
	if level > c.Reach() {
		return
	}
	left := rules.ValueOf(c.yardstick.StudyWeeks)
	for range maxTries {
		weeks := c.weeksToTry(r, &c.sheet, level)
		c.weeks += min(weeks, left)
		if left -= weeks; left < 0 {
			tell(r, "The time for study runs out.")
			return
		}
		if c.try(r, &c.sheet, level) {
			tell(r, "The spell is learned.")
			c.sheet.fields[0], c.rested = string(c.sheet.spells().with(level)), nil
			return
		}
		if tell(r, "The spell is not learned."); c.studyTime == nil {
			return
		}
	}
	c.blame(c.studyTime.fn, "allowed over 10,000 tries at one spell; make a try take some time")
}

const maxTries = 10_000

func tell(r rules.Roller, sentence string) {
	if r.Telling() {
		r.Tell("%s", sentence)
	}
}

func (c *caster) weeksToTry(r rules.Roller, s *sheet, level int) rules.Value {
	if c.studyTime == nil {
		return 0
	}
	return rules.ValueOf(c.call(c.studyTime, r, s, level).number)
}

func (c *caster) try(r rules.Roller, s *sheet, level int) bool {
	return c.study == nil || c.call(c.study, r, s, level).number == 1
}

// Standing takes the top level from the rested day's casts, which it prepares
// early if need be.
func (c *caster) Standing() rules.Standing {
	s := rules.Standing{TopLevel: c.restedKit(c.roller).topLevel, Known: rules.NoValue, Weeks: rules.NoValue}
	if c.hasSpells {
		s.Known = rules.Value(len(c.sheet.spells())) * rules.One
	}
	if c.studyTime != nil {
		s.Weeks = c.weeks
	}
	return s
}

func (c *caster) Prepare(r rules.Roller, day rules.Day, key []byte) []byte {
	switch {
	case day == rules.Rested:
		c.kit = c.restedKit(r)
	case c.prepare.fn.NumParams() == 1: // it cannot tell the days apart
		c.kit = c.call(c.prepare, r, &c.sheet, int(rules.Rested)).kit
	default:
		c.kit = c.call(c.prepare, r, &c.sheet, int(day)).kit
	}
	return append(key, c.kit.key...)
}

func (c *caster) restedKit(r rules.Roller) *kit {
	if c.rested == nil {
		c.rested = c.call(c.prepare, r, &c.sheet, int(rules.Rested)).kit
	}
	return c.rested
}

func (c *caster) Kit() rules.Kit { return c.kit.Kit }

func (c *caster) Attempt(r rules.Roller, cast *rules.Cast) (size float64, worked bool) {
	return c.kit.values[cast.Detail[0]].attempt(r)
}
