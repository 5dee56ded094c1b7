package planner

import (
	"math"
	"slices"
)

// A Fight is one fight of a day.
type Fight struct {
	Rounds int
	// Foe is the power that must land in it to win. At 0, all power counts.
	Foe float64
	// Rest says that a short rest follows it, where the kit has one.
	Rest bool
}

// A Schedule is the time that a day has for casting. It is a row of moments,
// counted from 0: each round of each fight, and then each unhurried cast.
type Schedule struct {
	moments []Moment // and one more, for the day's end
	longest int
	fights  int
	foes    bool
}

// A Moment is one chance to start a cast.
type Moment struct {
	// Fight counts from 1, and is 0 for an unhurried cast. Round counts from 1
	// within the fight, or among the unhurried casts.
	Fight, Round int
	Foe          float64

	left int // rounds to the end of the fight, this one included
	rest bool
}

// NewSchedule returns a day of fights, followed by some casts with no time limit.
func NewSchedule(fights []Fight, unhurried int) *Schedule {
	s := &Schedule{longest: 1, fights: len(fights)}
	for i, fight := range fights {
		s.longest, s.foes = max(s.longest, fight.Rounds), s.foes || fight.Foe > 0
		for round := range fight.Rounds {
			s.moments = append(s.moments, Moment{i + 1, round + 1, fight.Foe, fight.Rounds - round, fight.Rest})
		}
	}
	for cast := range unhurried {
		s.moments = append(s.moments, Moment{Round: cast + 1, left: 1})
	}
	s.moments = append(s.moments, Moment{})
	return s
}

// Len returns the number of moments.
func (s *Schedule) Len() int { return len(s.moments) - 1 }

// At returns moment t.
func (s *Schedule) At(t int) Moment { return s.moments[t] }

// HasFoes reports whether any fight can be won or lost.
func (s *Schedule) HasFoes() bool { return s.foes }

// WithoutFoes returns the same day with all power counting.
func (s *Schedule) WithoutFoes() *Schedule {
	plain := *s
	plain.foes, plain.moments = false, slices.Clone(s.moments)
	for i := range plain.moments {
		plain.moments[i].Foe = 0
	}
	return &plain
}

// fits reports whether there is time for a cast that begins at moment t.
func (s *Schedule) fits(t, rounds int) bool {
	return rounds <= s.moments[t].left || s.moments[t].Fight == 0
}

// After returns the moment at which a cast that begins at moment t ends, if it has time.
func (s *Schedule) After(t, rounds int) (end int, fits bool) {
	return t + min(rounds, s.moments[t].left), s.fits(t, rounds)
}

// wait finds the first moment from t on at which a cast fits, and its end.
func (s *Schedule) wait(t, rounds int) (start, end int, fits bool) {
	for start = t; start < s.Len(); start++ {
		if s.fits(start, rounds) {
			return start, start + min(rounds, s.moments[start].left), true
		}
	}
	return start, start, false
}

// hasRest reports whether the day has a short rest.
func (s *Schedule) hasRest() bool {
	return slices.ContainsFunc(s.moments, func(m Moment) bool { return m.rest })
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

// A position is all that the rest of a day depends on, besides the pools.
type position struct {
	moment int
	// need is the power that must still land to win this fight, in billionths so
	// that equal needs are equal states. It is 0 where there is no foe.
	need int64
}

const (
	// resting is the need during the rest before a moment.
	resting = -1
	// lost is the need in a fight that can no longer be won.
	lost = math.MaxInt64
	// slack is the need that counts as none, as after three thirds.
	slack = 1000
)

func billionths(power float64) int64 { return int64(min(power, 2e9)*1e9 + 0.5) }

// A timeline is a schedule as one kit meets it.
type timeline struct {
	*Schedule
	rests bool
	// most is the most power that could land in each number of rounds, in
	// billionths. It is nil where that is not known, or there are no foes.
	most []int64
}

// over reports whether the day has ended.
func (c *timeline) over(at position) bool { return at.moment == c.Len() && at.need != resting }

// roundsLeft returns [rules.Day.Rounds].
func (c *timeline) roundsLeft(at position) int {
	if at.need == resting {
		return 0
	}
	return c.moments[at.moment].left
}

// fresh reports whether a fight or an unhurried cast begins.
func (c *timeline) fresh(at position) bool {
	m := &c.moments[at.moment]
	return at.need != resting && (m.Round == 1 || m.Fight == 0 && m.Round > 0)
}

// enter returns the position as a fight, an unhurried cast or the night begins.
func (c *timeline) enter(t int) position {
	if foe := c.moments[t].Foe; foe > 0 {
		return c.needing(t, max(billionths(foe), slack+1))
	}
	return position{moment: t}
}

func (c *timeline) needing(t int, need int64) position {
	if c.most != nil && need-slack > c.most[c.moments[t].left] {
		need = lost
	}
	return position{t, need}
}

// after returns the position that follows a rest, or a cast or pass of some
// rounds that lands some power, and what the day gains by it.
func (c *timeline) after(at position, rounds int, power float64) (next position, gain float64) {
	if at.need == resting {
		return c.enter(at.moment), 0
	}
	m := &c.moments[at.moment]
	switch {
	case at.need == 0:
		if gain = power; rounds < m.left {
			return position{moment: at.moment + rounds}, gain
		}
	case at.need != lost && at.need-billionths(power) <= slack:
		gain = m.Foe
	case rounds >= m.left:
	case at.need == lost:
		return position{at.moment + rounds, lost}, 0
	default:
		return c.needing(at.moment+rounds, at.need-billionths(power)), 0
	}
	if c.rests && m.rest {
		return position{at.moment + m.left, resting}, gain
	}
	return c.enter(at.moment + m.left), gain
}

// futile reports whether a cast that led from one position to the next, with some
// gain, did nothing towards a win.
func (c *timeline) futile(at, next position, gain float64) bool {
	return at.need > 0 && gain == 0 && (next.need == lost || next.moment >= at.moment+c.moments[at.moment].left)
}
