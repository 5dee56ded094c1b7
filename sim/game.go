package sim

import (
	"errors"
	"slices"
	"sync"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/best"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/learn"
)

// gameTactics are those of an experiment. Once they are settled they have either a solution
// or what was learned.
type gameTactics struct {
	game     rules.Game
	solution *best.Solution
	visits   func() *best.Visits
	learned  *[Learners]*learn.Tactics
}

// tacticsOf returns a subject's tactics, if it is an experiment that makes choices.
func tacticsOf(s *Subject) *gameTactics {
	t, _ := s.Tactics.(*gameTactics)
	return t
}

// solutionOf is [tacticsOf] for a subject that has best play.
func solutionOf(s *Subject) *gameTactics {
	if t := tacticsOf(s); t != nil && t.solution != nil {
		return t
	}
	return nil
}

// hasSteps reports whether a subject can be followed down every branch.
func (s *Subject) hasSteps() bool {
	t := tacticsOf(s)
	return s.Trial != nil && (t == nil || t.learned == nil)
}

func (t *gameTactics) policy(c *Coach) rules.Policy {
	switch {
	case c.exact:
		return rules.Best
	case t.game.Policy == rules.Biggest:
		return rules.Auto
	}
	return t.game.Policy
}

// solve looks for best play. Its error says which limit that is past.
func (t *gameTactics) solve(c *Coach, limits best.Limits) error {
	solution, err := best.Solve(t.game, limits, best.Crew{Workers: c.workers, Dice: FixedDice().Next(), Report: c.report, Large: c.large})
	if err == nil {
		t.solution, t.visits = solution, sync.OnceValue(solution.Visits)
	} else if !errors.Is(err, rules.ErrTooLarge) {
		fault.Raise(err)
	}
	return err
}

func (t *gameTactics) TooLarge(c *Coach) int {
	if t.policy(c) == rules.Auto && t.solution == nil && t.solve(c, best.Quick(t.game.Patience())) != nil {
		return 1
	}
	return 0
}

func (t *gameTactics) Settle(c *Coach, goodFrom int) bool {
	if policy := t.policy(c); policy == rules.Good || policy == rules.Auto && goodFrom > 0 {
		t.solution, t.visits = nil, nil
		t.learned = new(c.Teach(func(l Lesson) *learn.Tactics { return learn.Practise(t.game, l.Trials.Next(), l.Luck, l.Report) }))
		return true
	}
	if t.solution == nil {
		if err := t.solve(c, best.Patient); err != nil {
			t.game.Refuse("it is too large for best play: %v. Good play has no such limit: use yardstick.policy=auto, and any engine but exact", err)
		}
	}
	return false
}

func (t *gameTactics) Played() []rules.Policy {
	if t.learned != nil {
		return []rules.Policy{rules.Good}
	}
	return []rules.Policy{rules.Best}
}

// usualTrials returns fewer trials where they are long. Under best play the means are exact, so
// those are not worth minutes, and under good play they should take less time than the practice.
func (t *gameTactics) usualTrials(trials int64) int64 {
	const fewest, fewestLearned, mostSteps = 1000, 5000, 1e8
	if t.solution != nil {
		for steps := t.visits().Steps(); trials >= 10*fewest && float64(trials)*steps > mostSteps; {
			trials /= 10
		}
		return trials
	}
	_ = fault.Catch(func() { // the trials report it, if they meet it
		dice := FixedDice().Next()
		for most := learn.TrialsInAPractice(t.game, dice, dice); trials >= 2*fewestLearned && float64(trials) > most; {
			trials /= 2
		}
	})
	return trials
}

// trial returns the experiment under best play.
func (t *gameTactics) trial() (trial rules.Trial, err error) {
	err = fault.Catch(func() { trial = t.solution.Trial() })
	return trial, err
}

// goodPlay returns a function that plays a trial by what was learned.
func (t *gameTactics) goodPlay(watch func(rules.Observer, *rules.Choice, int)) func(Roller, *rules.Tally) {
	var players [Learners]learn.Player
	for i, tactics := range t.learned {
		players[i].Tactics = tactics
	}
	trial := learn.NewTrial(t.game)
	trial.Watch = watch
	return func(r Roller, tally *rules.Tally) { trial.Play(r, &players[LearnerOf(r.Trial())], tally) }
}

// decisions says how a subject makes its choices, if it is an experiment that has any. Under
// good play they are the first learner's, so a share without that one has none to tell.
func (s *Subject) decisions() []rules.Decision {
	t := tacticsOf(s)
	if t == nil || t.learned != nil && t.learned[0] == nil {
		return nil
	}
	var (
		survey = learn.NewSurvey(t.game)
		play   func(Roller, *rules.Tally)
	)
	if t.learned != nil {
		play = t.goodPlay(survey.Watch)
	} else {
		trial := t.solution.Watched(survey.Watch)
		play = func(r Roller, tally *rules.Tally) { trial.Play(r, trial.Start(), tally) }
	}
	// A trial that runs past its limits is reported by the job's own, if it plays any.
	_ = fault.Catch(func() {
		for dice, tally := FixedDice(), s.tally(); survey.Next(); tally.Reset() {
			r := dice.Next()
			for t.learned != nil && LearnerOf(r.Trial()) != 0 {
				r = dice.Next()
			}
			play(r, tally)
		}
	})
	sampled := survey.Decisions()
	if t.learned != nil {
		return sampled
	}
	exact := t.visits().Decisions()
	for i, d := range exact {
		if at := slices.IndexFunc(sampled, func(s rules.Decision) bool { return s.Label == d.Label && s.Opponent == d.Opponent }); at >= 0 {
			exact[i].Habits = sampled[at].Habits
		}
	}
	return exact
}
