package rules

import (
	"math"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// A Study is how a caster learns spells, one at a time and try by try. A career
// and the learning experiment both play it. It needs Begin, Try and End.
type Study struct {
	// Begin takes up a spell, and reports whether the rules allow that.
	Begin func(level int) bool
	// Weeks rolls the time that the next try takes. With it, tries repeat until
	// one works or the time is up; without it there is one.
	Weeks func(r Roller) float64
	// Untimed says that Weeks stands on rules that give learning no time. A try that
	// takes none is then the only one, as it is under those.
	Untimed bool
	// Try reports whether the spell is learned.
	Try func(r Roller) bool
	// Practise makes one of the rolls that are owed before the next try, and
	// reports whether there was one. Each is a step of its own to exact odds.
	Practise func(r Roller) bool
	// End records, in a career, what came of the spell.
	End func(r Roller, learned bool)

	// Save returns all that later tries depend on, and Load puts it back. They
	// are needed only where one try affects the next.
	Save func() State
	Load func(State)
}

// MaxTries is the most tries at one spell that a career allows.
const MaxTries = 100_000

// studyTime is the time left for a spell, in billionths of a week. It is below 0
// once that is past, and is a whole number so that equal times are equal states.
type studyTime int64

func timeFor(weeks float64) studyTime {
	const slack = 1000 // a try that ends just as the time does is complete
	return studyTime(weeks*1e9) + slack
}

// spend rolls the weeks of the next try, and takes them from the time left.
func (s *Study) spend(r Roller, left studyTime) (weeks float64, after studyTime) {
	if s.Weeks != nil {
		weeks = s.Weeks(r)
	}
	return weeks, max(-1, left-studyTime(math.Round(min(weeks, 1e9)*1e9)))
}

// repeats reports whether a failed try of so many weeks is followed by another.
func (s *Study) repeats(weeks float64) bool { return s.Weeks != nil && (weeks > 0 || !s.Untimed) }

// Once makes one whole try.
func (s *Study) Once(r Roller) bool {
	for s.Practise != nil && s.Practise(r) { //nolint:revive // the condition does the work
	}
	return s.Try(r)
}

// Study has a career's caster study a spell, and reports whether it is learned.
// A try that would run past the time for study is given up when the time is.
func (y *Yardstick) Study(r Roller, s *Study, level int) (learned bool) {
	if !s.Begin(level) {
		Tell(r, "The rules do not let the caster study it.")
		return false
	}
	var spent, weeks float64
	for left, tries := timeFor(y.StudyWeeks), 0; !learned && (tries == 0 || s.repeats(weeks)); tries++ {
		if tries == MaxTries {
			fault.Raisef("one spell was tried %d times; make a try take some time", MaxTries)
		}
		if weeks, left = s.spend(r, left); left < 0 {
			Tell(r, "The time is up, and the spell is abandoned.")
			spent = y.StudyWeeks
			break
		}
		spent, learned = spent+weeks, s.Once(r)
	}
	y.Sheets.Weeks += spent
	s.End(r, learned)
	return learned
}

// The indices of [LearningMetrics].
const (
	LearnedInTime = iota
	WeeksToLearn
)

// LearningMetrics describes what a [Study.Trial] tallies.
func LearningMetrics() []Metric {
	learned := Succeeds("learned", "An offered spell is learned within the study time, or on the system's one check.")
	learned.Title = "Learned in time"
	return []Metric{
		LearnedInTime: learned,
		WeeksToLearn:  {Name: "weeks", Title: "Time to learn", Unit: "weeks", Cost: true, Meaning: "Time to learn the spell, with no limit."},
	}
}

// A Student is where a [Study] stands between two steps of its trial.
type Student struct {
	saved State
	left  studyTime
}

// Student takes up a spell that the rules allow, with so many weeks for it.
func (s *Study) Student(level int, limit float64) Student {
	s.Begin(level)
	return s.save(timeFor(limit))
}

func (s *Study) save(left studyTime) Student {
	if s.Save == nil {
		return Student{left: left}
	}
	return Student{s.Save(), left}
}

// Step makes one try, or one roll of practice, and goes on past the time limit.
func (s *Study) Step(r Roller, at Student, t *Tally) (next Student, done bool) {
	if s.Load != nil {
		s.Load(at.saved)
	}
	if s.Practise != nil && s.Practise(r) {
		return s.save(at.left), false
	}
	weeks, left := s.spend(r, at.left)
	t.AddNumber(WeeksToLearn, weeks)
	learned := s.Try(r)
	t.AddIf(LearnedInTime, learned && left >= 0)
	if !s.repeats(weeks) {
		t.Omit(WeeksToLearn)
	} else if !learned {
		return s.save(left), false
	}
	return Student{}, true
}

// Trial returns the learning of one spell as a trial with [LearningMetrics].
func (s *Study) Trial(level int, limit float64) Trial {
	return Steps[Student]{Start: s.Student(level, limit), Step: s.Step}.Trial()
}
