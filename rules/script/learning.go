package script

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// A learner is the state of the trial in which a caster grows, without offers,
// until a spell level is in reach, and then learns one spell of it.
type learner struct {
	stage  int // 0 before the caster is made
	fields string
	ready  bool
	weeks  rules.Value // of study so far, up to just past the yardstick's limit
}

func (c *caster) sheetOf(l learner) *sheet {
	s, rest := &sheet{l.stage, make([]string, len(c.fieldNames))}, []byte(l.fields)
	for i := 0; len(rest) > 0; i++ {
		n, size := binary.Varint(rest)
		s.fields[i], rest = string(rest[size:][:n]), rest[size+int(n):]
	}
	return s
}

func (s *sheet) joined() string {
	var all []byte
	for _, field := range s.fields {
		all = appendText(all, field)
	}
	return string(all)
}

func (c *caster) Learning(level int) rules.Trial {
	if c.study == nil && c.studyTime == nil {
		return nil
	}
	grow := func(r rules.Roller, l learner) learner {
		s := c.sheetOf(l)
		if l.stage == 0 {
			c.beginOn(r, s)
		}
		c.advanceOn(r, s, l.stage+1)
		return learner{stage: s.stage, fields: s.joined(), ready: c.reachOn(s) >= level}
	}
	if never(func(r rules.Roller) bool {
		var l learner
		for !l.ready && l.stage < c.yardstick.Stages {
			l = grow(r, l)
		}
		return l.ready
	}) {
		return rules.Forbidden(fmt.Sprintf("no stage of the career reaches spell level %d", level))
	}
	hopeless := map[learner]bool{}
	return rules.Steps[learner]{Step: func(r rules.Roller, l learner, t *rules.Tally) (learner, bool) {
		switch {
		case !l.ready && l.stage < c.yardstick.Stages:
			return grow(r, l), false
		case !l.ready || c.isHopeless(l, level, hopeless):
			t.Omit(rules.WeeksToLearn)
			return learner{}, true
		}
		return c.tryOnce(r, l, level, t)
	}}.Trial()
}

func (c *caster) tryOnce(r rules.Roller, l learner, level int, t *rules.Tally) (next learner, done bool) {
	s, limit := c.sheetOf(l), rules.ValueOf(c.yardstick.StudyWeeks)
	weeks := c.weeksToTry(r, s, level)
	t.AddNumber(rules.WeeksToLearn, weeks.Float())
	l.weeks = min(l.weeks+weeks, limit+1)
	learned := c.try(r, s, level)
	t.AddIf(rules.LearnedInTime, learned && l.weeks <= limit)
	if c.studyTime == nil {
		t.Omit(rules.WeeksToLearn)
	} else if !learned {
		l.fields = s.joined()
		return l, false
	}
	return learner{}, true
}

// isHopeless reports whether every try fails and leaves the caster as it was, so
// that studying with no time limit would never end.
func (c *caster) isHopeless(l learner, level int, known map[learner]bool) bool {
	l.weeks = 0
	hopeless, seen := known[l]
	if !seen {
		hopeless = never(func(r rules.Roller) bool {
			s := c.sheetOf(l)
			c.weeksToTry(r, s, level)
			return c.try(r, s, level) || s.joined() != l.fields
		})
		const most = 10_000
		if len(known) >= most {
			clear(known)
		}
		known[l] = hopeless
	}
	return hopeless
}

// never reports whether something is sure not to happen, however the dice fall.
func never(happens func(rules.Roller) bool) bool {
	budget, errHappened := rules.Budget(1_000_000), errors.New("it happened")
	return rules.Enumerate(&budget, func(r rules.Roller) {
		if happens(r) {
			fault.Raise(errHappened)
		}
	}, func(float64) {}) == nil
}
