package sim

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/best"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/internal/stream"
)

// LabelMark is the Kind of the marks that count trials' labels.
const LabelMark = "label"

// A Subject is something to play many times: an experiment or a career, with
// its knobs settled. Its functions are called once for each worker.
type Subject struct {
	// Metrics describes each column of a trial's tally.
	Metrics  []rules.Metric
	Counters int

	// Trial is set where the subject has steps, which allows tables and exact
	// odds. Otherwise Player is set, and every die is rolled.
	Trial  func() (rules.Trial, error)
	Player func() (Player, error)
	// Tactics is set for a subject that makes choices.
	Tactics Tactics

	walk *best.Solution // if set, takes the place of the rule
}

// Experiment returns one of the named system's experiments as a subject.
func Experiment(system string, e *rules.Experiment, s rules.Settings) Subject {
	subject := Subject{Metrics: e.Metrics, Counters: e.Counters, Trial: func() (rules.Trial, error) {
		trial, _, err := s.Trial(system, e)
		return trial, err
	}}
	if e.Best == "" {
		return subject
	}
	plain := subject.Trial
	trial, setup, err := s.Trial(system, e)
	if _, forbidden := trial.(rules.Forbidden); err == nil && !forbidden {
		tactics := &gameTactics{game: rules.Game{Experiment: e, Play: setup.Play, New: raising(plain)}}
		subject.Trial, subject.Tactics = tactics.trial, tactics
	}
	return subject
}

func raising(setUp func() (rules.Trial, error)) func() rules.Trial {
	return func() rules.Trial {
		trial, err := setUp()
		if err != nil {
			fault.Raise(err)
		}
		return trial
	}
}

func (s *Subject) tally() *rules.Tally {
	return rules.NewTally(s.Metrics, s.Counters)
}

// A boundPlayer plays a subject with one worker's dice.
type boundPlayer struct {
	play  func(t *rules.Tally) // one trial, into an empty tally
	drain func(Counts)
}

func (s *Subject) bind(r Roller) (boundPlayer, error) {
	if s.Trial == nil {
		player, err := s.Player()
		if err != nil {
			return boundPlayer{}, err
		}
		return boundPlayer{func(t *rules.Tally) { player.Play(r, t) }, player.Drain}, nil
	}
	if !s.hasSteps() {
		var play func(Roller, *rules.Tally)
		err := fault.Catch(func() { play = tacticsOf(s).goodPlay(nil) })
		return boundPlayer{func(t *rules.Tally) { play(r, t) }, func(Counts) {}}, err
	}
	if s.walk != nil {
		return boundPlayer{func(t *rules.Tally) { s.walk.Walk(r, t) }, func(Counts) {}}, nil
	}
	trial, err := s.Trial()
	if err != nil {
		return boundPlayer{}, err
	}
	roller, start := rules.Roller(r), trial.Start()
	return boundPlayer{func(t *rules.Tally) { trial.Play(roller, start, t) }, func(Counts) {}}, nil
}

// settleAndBind is bind for a subject that is played by itself, outside a job.
func (s *Subject) settleAndBind(c *Coach, r Roller) (boundPlayer, error) {
	if _, err := c.settle(*s); err != nil {
		return boundPlayer{}, err
	}
	return s.bind(r)
}

// playOne plays the first trial with dice, only to return any fault that it has.
func (s *Subject) playOne(seed uint64, name string) error {
	var rolls stream.Roller
	player, err := s.bind(&rolls)
	if err != nil {
		return err
	}
	rolls.Begin(stream.NewKey(seed, name), 0)
	return fault.Catch(func() { player.play(s.tally()) })
}
