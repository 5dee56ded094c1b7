package learn

import (
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// longestCourse is the most rolls and choices that are played again to begin a trial partway.
const longestCourse = 1000

// A course is how a trial's rolls and choices have come out so far. Its first ones may be given.
// Where it is nil, nothing is kept.
type course struct{ answers, given []int }

func (c *course) begin(given []int) { c.answers, c.given = c.answers[:0], given }

// answer returns the next answer that is given, or else a fresh one.
func (c *course) answer(fresh func() int) (answer int) {
	if c == nil || len(c.answers) == longestCourse {
		return fresh()
	}
	if len(c.answers) < len(c.given) {
		answer = c.given[len(c.answers)]
	} else {
		answer = fresh()
	}
	c.answers = append(c.answers, answer)
	return answer
}

func (c *course) check(fresh func() bool) bool {
	return c.answer(func() int {
		if fresh() {
			return 1
		}
		return 0
	}) == 1
}

// starts say where practice trials begin. While nearly all end alike, as where success takes a
// long run of right choices, most begin partway through an earlier one: where that met something
// seldom met, or anywhere in one that ended otherwise (after Ecoffet and others, 2021).
type starts struct {
	dice Dice
	// Of the trials from the beginning, so many have been played, and some share has lately
	// ended with other than the usual total.
	trials  int
	usual   rules.Value
	unusual float32

	met    []uint16 // how often, by the hash of a pair of notes
	novel  []start
	lucky  [][]int
	fresh  []start      // of the trial in play, whose courses are still to be filled in
	hashes []rules.Name // scratch
}

// A start is the course that led to a rare pair of notes.
type start struct {
	course []int
	length int
	count  *uint16
}

func (s *starts) needed() bool {
	const patience = 200 // trials
	return s.trials >= patience && s.unusual < rare
}

// next returns the course with which the next trial begins.
func (s *starts) next() []int {
	const rivals = 8
	switch {
	case !s.needed() || uniform(s.dice) > resumed:
	case len(s.lucky) > 0 && uniform(s.dice) < resumedLucky:
		course := s.lucky[s.dice.Die(len(s.lucky))-1]
		return course[:s.dice.Die(len(course)+1)-1]
	case len(s.novel) > 0:
		var rarest *start
		for range rivals {
			if rival := &s.novel[s.dice.Die(len(s.novel))-1]; rarest == nil || *rival.count < *rarest.count {
				rarest = rival
			}
		}
		countUp(rarest.count)
		return rarest.course
	}
	return nil
}

func countUp(count *uint16) { *count = min(*count, math.MaxUint16-1) + 1 }

// meet takes in an option that was taken after so many answers, and returns the work.
func (s *starts) meet(q *Question, option, answers int) (work int) {
	const placeBits, mostNotes, seldom = 20, 32, 2
	if !s.needed() || q.options[option].Ends || answers == longestCourse {
		return 0
	}
	if s.met == nil {
		s.met = make([]uint16, 1<<placeBits)
	}
	s.hashes = s.hashes[:0]
	for _, notes := range [][]rules.Note{q.notesOf(option), q.Facts.List} {
		for i := range min(len(notes), mostNotes-len(s.hashes)) {
			s.hashes = append(s.hashes, hashNotes(0, notes[i:i+1]))
		}
	}
	var rarest *uint16
	for i, a := range s.hashes {
		for _, b := range s.hashes[:i+1] {
			count := &s.met[(a+b)>>(64-placeBits)]
			if countUp(count); rarest == nil || *count < *rarest {
				rarest = count
			}
		}
	}
	if rarest != nil && *rarest <= seldom {
		s.fresh = append(s.fresh, start{length: answers + 1, count: rarest})
	}
	return len(s.hashes) * len(s.hashes) / 8
}

// end takes in a trial that has ended.
func (s *starts) end(total rules.Value, c *course) {
	const memory, mostNovel, mostLucky = 500, 5000, 500
	if c.given == nil {
		if s.trials++; s.trials == 1 || s.unusual > 0.95 {
			s.usual, s.unusual = total, 0.5
		}
		share := 1 / float32(min(s.trials+1, memory))
		if s.unusual -= share * s.unusual; total != s.usual {
			s.unusual += share
		}
	}
	lucky := total != s.usual && s.needed()
	if !lucky && len(s.fresh) == 0 {
		return
	}
	kept := slices.Clone(c.answers)
	if lucky {
		s.lucky = keep(s.dice, s.lucky, kept, mostLucky)
	}
	for _, fresh := range s.fresh {
		fresh.course = kept[:fresh.length]
		s.novel = keep(s.dice, s.novel, fresh, mostNovel)
	}
	s.fresh = s.fresh[:0]
}

// keep adds to a list, in place of any item once there are the most.
func keep[T any](d Dice, list []T, item T, most int) []T {
	if len(list) < most {
		return append(list, item)
	}
	list[d.Die(most)-1] = item
	return list
}
