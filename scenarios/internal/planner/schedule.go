package planner

// A Schedule is the time that a day has for casting. It is a row of moments,
// counted from 0: each round of each fight, and then each unhurried cast.
type Schedule struct {
	moments []Moment
	longest int
}

// A Moment is one chance to start a cast.
type Moment struct {
	// Fight counts from 1, and is 0 for an unhurried cast. Round counts from 1
	// within the fight, or among the unhurried casts.
	Fight, Round int
	left         int // rounds to the end of the fight, this one included
}

// NewSchedule returns a day of fights, each of so many rounds, followed by some
// casts with no time limit.
func NewSchedule(fights []int, unhurried int) *Schedule {
	s := &Schedule{longest: 1}
	for fight, rounds := range fights {
		s.longest = max(s.longest, rounds)
		for round := range rounds {
			s.moments = append(s.moments, Moment{fight + 1, round + 1, rounds - round})
		}
	}
	for cast := range unhurried {
		s.moments = append(s.moments, Moment{Round: cast + 1})
	}
	return s
}

// Len returns the number of moments.
func (s *Schedule) Len() int { return len(s.moments) }

// At returns moment t.
func (s *Schedule) At(t int) Moment { return s.moments[t] }

// after returns the moment that follows a cast begun at t, if it fits there.
func (s *Schedule) after(t, rounds int) (next int, fits bool) {
	m := &s.moments[t]
	if m.Fight == 0 {
		return t + 1, true
	}
	return t + rounds, rounds <= m.left
}

// wait finds the first moment from t on at which a cast fits, and its end.
func (s *Schedule) wait(t, rounds int) (start, end int, fits bool) {
	for start = t; start < s.Len(); start++ {
		if end, fits = s.after(start, rounds); fits {
			break
		}
	}
	return start, end, fits
}

// capacity returns how many casts of one length the day has room for.
func (s *Schedule) capacity(rounds int) int {
	for casts, t := 0, 0; ; casts++ {
		var fits bool
		if _, t, fits = s.wait(t, rounds); !fits {
			return casts
		}
	}
}
