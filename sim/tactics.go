package sim

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/best"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/internal/stream"
)

// Tactics decide how a subject makes its choices, before it is played. Their methods
// may raise faults.
type Tactics interface {
	// TooLarge returns the first stage from which best play would take too long, or 0.
	// An experiment has one stage. Under any policy but auto it returns 0.
	TooLarge(c *Crew) (stage int)
	// Settle gets ready to play. Under auto, play is good from a stage on, unless that is 0.
	Settle(c *Crew, goodFrom int)
	// Played returns the kind of play at each stage, of the trials so far.
	Played() []rules.Policy
}

// A Crew is what the tactics of one job may use.
type Crew struct {
	key     stream.Key
	workers int
	exact   bool
	// report is told what part of the work in hand is done. It raises a fault to stop it.
	report func(done float64)
	// large waits until no other job holds a large solution.
	large func()
}

func newCrew(seed uint64, name string, workers int) *Crew {
	return &Crew{key: stream.NewKey(seed, name), workers: cmp.Or(workers, runtime.GOMAXPROCS(0)), report: func(float64) {}}
}

// until makes the crew stop when ctx is cancelled.
func (c *Crew) until(ctx context.Context) *Crew {
	c.report = func(float64) {
		if ctx.Err() != nil {
			fault.Raise(ctx.Err())
		}
	}
	return c
}

// settle gives subjects that are compared the same kind of play at each stage.
func (c *Crew) settle(subjects ...Subject) error {
	return fault.Catch(func() {
		goodFrom := 0
		for _, s := range subjects {
			if s.Tactics != nil && goodFrom != 1 {
				if stage := s.Tactics.TooLarge(c); stage > 0 {
					goodFrom = min(stage, cmp.Or(goodFrom, stage))
				}
			}
		}
		for _, s := range subjects {
			if s.Tactics != nil {
				s.Tactics.Settle(c, goodFrom)
			}
		}
	})
}

func (c *Crew) solve(game rules.Game, limits best.Limits) (*best.Solution, error) {
	return best.Solve(game, limits, best.Crew{Workers: c.workers, Dice: new(stream.Roller), Report: c.report, Large: c.large})
}

// gameTactics are those of an experiment.
type gameTactics struct {
	game     rules.Game
	solution *best.Solution
	visits   func() *best.Visits
}

func (t *gameTactics) policy(c *Crew) rules.Policy {
	switch policy := t.game.Policy; {
	case c.exact:
		return rules.Best
	case policy == rules.Biggest:
		return rules.Auto
	default:
		return policy
	}
}

func (t *gameTactics) TooLarge(c *Crew) int {
	if t.policy(c) != rules.Auto || t.solution != nil {
		return 0
	}
	var err error
	if t.solution, err = c.solve(t.game, best.Quick(max(1, t.game.Practice))); errors.Is(err, rules.ErrTooLarge) {
		return 1
	} else if err != nil {
		fault.Raise(err)
	}
	return 0
}

func (t *gameTactics) Settle(c *Crew, goodFrom int) {
	game := t.game
	if t.solution == nil {
		var err error
		if t.solution, err = c.solve(game, best.Patient); errors.Is(err, rules.ErrTooLarge) {
			game.Refuse("it is too large for best play: %v. Good play has no such limit: use yardstick.policy=auto, and any engine but exact", err)
		} else if err != nil {
			fault.Raise(err)
		}
	}
	t.visits = sync.OnceValue(t.solution.Visits)
}

func (t *gameTactics) Played() []rules.Policy { return []rules.Policy{rules.Best} }

// trial returns the experiment with its choices made.
func (t *gameTactics) trial() (trial rules.Trial, err error) {
	err = fault.Catch(func() { trial = t.solution.Trial() })
	return trial, err
}

// decisions says how a subject makes its choices, if it is an experiment that has any.
func (s *Subject) decisions() []rules.Decision {
	if t := solutionOf(s); t != nil {
		return t.visits().Decisions()
	}
	return nil
}

// solutionOf returns a subject's best play, or nil.
func solutionOf(s *Subject) *gameTactics {
	if t, ok := s.Tactics.(*gameTactics); ok && t.solution != nil {
		return t
	}
	return nil
}
