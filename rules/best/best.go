// Package best finds an experiment's best play, exactly.
//
// It lists every situation that the experiment can reach, and then works out what
// each is worth, from the last to the first. Situations that can recur are solved
// together. The player aims at the highest worth and an opponent at the lowest, and
// only play that ends is considered.
package best

import (
	"fmt"
	"math"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// Limits bound the search for best play. They count work and not time, so that every
// machine gives up alike.
type Limits struct {
	Situations int          // each is a roll or a choice, with all that is known there
	Depth      int          // steps on the shortest way to any situation
	Listing    rules.Budget // the work of listing them
	Solving    int64        // the arithmetic on them, in outcomes weighed
	// Hasty gives up as soon as the situations seem likely to be too many.
	Hasty bool
}

// Patient takes up to some minutes and about 2 GB.
var Patient = Limits{Situations: 24_000_000, Depth: rules.MaxSteps, Listing: 16e9, Solving: 1e11}

// Quick returns limits of about so many times the work of learning good play.
func Quick(times float64) Limits {
	return Limits{
		Situations: min(int(3e6*times), Patient.Situations), Depth: 20_000,
		Listing: rules.Budget(4e8 * times), Solving: int64(2e9 * times), Hasty: true,
	}
}

// A Crew is what a search may use. None of it changes the result.
type Crew struct {
	Workers int
	// Dice are for a sample of situations. They must be the same at every call.
	Dice Dice
	// Report is told now and then what part of the work seems to be done, from 0 to 1.
	// It may raise a fault to stop the search.
	Report func(done float64)
	// Large, if set, is called once the search begins to take much memory.
	Large func()
}

// Dice are a Roller that can also roll a die of any size, from 1 to sides.
type Dice interface {
	rules.Roller
	Die(sides int) int
}

// A Solution is the best play of a game. Goroutines may share it.
type Solution struct {
	*graph
	game    rules.Game
	aim     int // or -1, in a game without choices
	sign    float64
	values  []float64 // of all that follows each situation, times the sign
	options []uint16  // the best, among those allowed
	work    *work
}

// work counts the arithmetic that is left.
type work struct {
	left, reported int64
	report         func()
}

func (w *work) spend(n int) {
	const between = 4 << 20
	if w.left -= int64(n); w.left < 0 {
		tooLarge("its loops take too long to solve")
	}
	if w.reported-w.left > between {
		w.reported = w.left
		w.report()
	}
}

// A tooLargeError says which limit a game is past.
type tooLargeError string

func (e tooLargeError) Error() string { return string(e) }
func (tooLargeError) Unwrap() error   { return rules.ErrTooLarge }

func tooLarge(format string, args ...any) { fault.Raise(tooLargeError(fmt.Sprintf(format, args...))) }

// Solve finds a game's best play. Past the limits its error is a [rules.ErrTooLarge]
// that says which. It also returns the rule's own faults, and that of a game whose best
// play never ends.
func Solve(game rules.Game, limits Limits, crew Crew) (s *Solution, err error) {
	err = fault.Catch(func() {
		s = &Solution{game: game}
		s.aim, s.sign = game.Aim()
		s.graph = list(game, limits, crew)
		s.work = &work{left: limits.Solving, reported: limits.Solving, report: func() { crew.Report(listingShare) }}
		s.values, s.options = valuesOf(s.graph, s.work, 0)
		switch value := s.values[0]; {
		case math.IsNaN(value):
			game.Refuse("it may never end, whatever is chosen; give each loop a way out")
		case math.Abs(value) > endless:
			game.Refuse("best play never ends, since going on always gains more for %q; give the loop a limit, or going on a cost", game.Best)
		}
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Situations returns how many the game has.
func (s *Solution) Situations() int { return s.size() }
