package script

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/solve"
)

// A lesson is the spell being studied.
type lesson struct {
	level   int
	base    rules.Study // as it was before the script replaced any of it
	allowed bool        // by the base
	open    bool
}

// addStudy replaces the parts of the base's learning that the script has. It does
// so in place, since a built-in system may study as it advances.
func (c *caster) addStudy() {
	if c.reach != nil {
		c.made.Reach = func() int { return int(sandbox.Floor(c.play(c.reach, nil, sandbox.None).number)) }
	}
	switch {
	case c.base.Study != nil:
		c.lesson.base = *c.base.Study
	case c.made.Reach != nil:
		c.made.Study, c.lesson.base = new(rules.Study), c.freeStudy()
	case c.career.learns():
		fault.Raise(c.errorAt(c.career.pos, needsReach))
	default:
		return
	}
	s := c.made.Study
	*s = c.lesson.base
	s.Begin = c.beginLesson
	s.End = func(r rules.Roller, learned bool) {
		c.lesson.open = false
		c.lesson.base.End(r, learned)
	}
	if c.study != nil {
		s.Practise, s.Try = nil, func(r rules.Roller) bool { return c.play(c.study, r, sandbox.Int(c.lesson.level)).number == 1 }
	}
	if c.studyTime != nil {
		s.Weeks = func(r rules.Roller) float64 { return c.play(c.studyTime, r, sandbox.Int(c.lesson.level)).number }
		s.Untimed = (s.Untimed || c.lesson.base.Weeks == nil) && slices.Contains(c.studyTime.names, "study_time")
	}
	if c.career.learns() || c.base.Learning != nil && (c.sheet.hasAll || c.reach != nil) {
		c.made.Learning = c.learning
	}
}

// freeStudy is the learning of a base that has none: one try, which always works.
func (c *caster) freeStudy() rules.Study {
	var level int
	return rules.Study{
		Begin: func(offered int) bool {
			level = offered
			return level <= maxLevel
		},
		Try: func(rules.Roller) bool { return true },
		End: func(r rules.Roller, learned bool) {
			if !learned {
				rules.Tell(r, "The spell is not learned.")
				return
			}
			rules.Tell(r, "The spell is learned.")
			c.made.Book.Learn(r, level)
		},
		Save: func() rules.State { return c.sheet.save() },
		Load: func(saved rules.State) { c.sheet.load(saved.(string)) },
	}
}

// beginLesson takes up a spell. A script with its own reach decides which it can.
func (c *caster) beginLesson(level int) bool {
	l := &c.lesson
	l.level, l.allowed, l.open = level, l.base.Begin(level), true
	if c.reach == nil {
		return l.allowed
	}
	return level <= c.made.Reach() && (l.allowed || c.study != nil)
}

func baseStudy(m *machine, args []sandbox.Value, names []string) (sandbox.Value, error) {
	return m.inherit("study", args, names, func(l *lesson) sandbox.Value { return sandbox.Bool(l.allowed && l.base.Once(m.roller)) })
}

func baseStudyTime(m *machine, args []sandbox.Value, names []string) (sandbox.Value, error) {
	return m.inherit("study_time", args, names, func(l *lesson) sandbox.Value {
		if l.base.Weeks == nil {
			return sandbox.Int(0)
		}
		return sandbox.FromNumber(l.base.Weeks(m.roller))
	})
}

// inherit plays a part of the base's learning, on the caster as it is now.
func (m *machine) inherit(name string, args []sandbox.Value, names []string, part func(*lesson) sandbox.Value) (sandbox.Value, error) {
	var (
		given sandbox.Value
		level whole
	)
	if err := unpack("base."+name, args, names, "caster", &given, "level", &level); err != nil {
		return sandbox.Value{}, err
	}
	v := m.caster
	if v == nil || given != v.value || m.roller == nil {
		return sandbox.Value{}, fmt.Errorf("base.%s takes the caster and a level, in one of the career's functions that may roll", name)
	}
	c, l := v.owner, &v.owner.lesson
	if l.base.Begin == nil {
		return sandbox.Value{}, fmt.Errorf("%s has no rule for learning spells", m.base.Name)
	}
	c.apply(v.hook, m.roller, v.effect())
	if !l.open || int(level) != l.level {
		if l.allowed = l.base.Begin(int(level)); l.open {
			defer func() { l.allowed = l.base.Begin(l.level) }()
		}
	}
	result := part(l)
	v.read(c.sheet)
	return result, nil
}

// A learner is the state of the trial in which a caster grows, without offers,
// until a spell level is in reach, and then learns one spell of it.
type learner struct {
	sheet   string // "" before the caster is made
	ready   bool
	student rules.Student
}

func (c *caster) learning(level int) rules.Trial {
	if c.made.Reach == nil && c.base.Learning != nil {
		if rule, ok := c.base.Learning(level).(rules.Forbidden); ok {
			return rule
		}
	}
	step := c.learningStep(level)
	if never(func(r rules.Roller) bool {
		var l learner
		for !l.ready && (l.sheet == "" || c.sheet.stage < c.yardstick.Stages) {
			l, _ = step(r, l, nil)
		}
		return l.ready
	}) {
		return rules.Forbidden(fmt.Sprintf("no caster in a career reaches spell level %d", level))
	}
	if c.sheet.hasAll {
		return rules.Steps[learner]{Step: step}.Trial()
	}
	// A built-in base's caster cannot be saved between steps.
	return rules.Once(func(r rules.Roller, t *rules.Tally) {
		l, done := learner{}, false
		for tries := 0; !done && tries < rules.MaxTries; tries++ {
			l, done = step(r, l, t)
		}
		if !done {
			t.Omit(rules.WeeksToLearn)
		}
	})
}

func (c *caster) learningStep(level int) func(rules.Roller, learner, *rules.Tally) (learner, bool) {
	study, hopeless := c.made.Study, map[string]bool{}
	return func(r rules.Roller, l learner, t *rules.Tally) (_ learner, done bool) {
		stage := 0
		if l.sheet == "" {
			c.beginCareer(r)
		} else if stage = c.sheet.stage; c.sheet.hasAll {
			c.sheet.load(l.sheet)
			stage = c.sheet.stage
		}
		switch {
		case !l.ready && stage < c.yardstick.Stages:
			c.advanceTo(r, stage+1)
			if l.ready = (c.made.Reach == nil || level <= c.made.Reach()) && study.Begin(level); l.ready {
				l.student = study.Student(level, c.yardstick.StudyWeeks)
			}
		case !l.ready, c.sheet.hasAll && study.Weeks != nil && c.isHopeless(l.sheet, level, hopeless):
			t.Omit(rules.WeeksToLearn)
			return learner{}, true
		default:
			if c.sheet.hasAll {
				study.Begin(level)
			}
			if l.student, done = study.Step(r, l.student, t); done {
				return learner{}, true
			}
		}
		l.sheet = c.sheet.save()
		return l, false
	}
}

// isHopeless reports whether every try fails and leaves the caster as it was, so
// that studying with no time limit would never end.
func (c *caster) isHopeless(saved string, level int, known map[string]bool) bool {
	hopeless, seen := known[saved]
	if !seen {
		hopeless = never(func(r rules.Roller) bool {
			c.sheet.load(saved)
			c.made.Study.Begin(level)
			c.made.Study.Weeks(r)
			return c.made.Study.Once(r) || c.sheet.save() != saved
		})
		const most = 10_000
		if c.sheet.load(saved); len(known) >= most {
			clear(known)
		}
		known[saved] = hopeless
	}
	return hopeless
}

// never reports whether something is sure not to happen, however the dice fall.
func never(happens func(rules.Roller) bool) bool {
	budget, errHappened := rules.Budget(1_000_000), errors.New("it happened")
	return solve.Enumerate(&budget, func(r rules.Roller) {
		if happens(r) {
			fault.Raise(errHappened)
		}
	}, func(float64) {}) == nil
}
