package rules

import "github.com/spellcurve/spellcurve/rules/fault"

// MaxSteps is the most steps that one trial may take.
const MaxSteps = 1_000_000

// A State is everything that a trial's later steps depend on. It is opaque to
// the engine, which only compares it with ==. It is immutable, and any Trial
// set up from the same knobs can resume from it.
type State any

// A Trial is an experiment with its knobs settled, cut into steps. [Steps]
// builds one from a typed state, and documents the methods' duties.
type Trial interface {
	Start() State
	Step(r Roller, s State, t *Tally) (next State, done bool)
	Enough(s State, counter int) int
	Finish(r Roller, last State, t *Tally)
	// Play takes every step from s onward, and finishes.
	Play(r Roller, s State, t *Tally)
}

// Steps describes a trial as a walk through states of type S.
//
// Exact odds replay a step down every branch of its rolls, which is
// exponential in their number. So a step holds a few rolls, and repeated rolls
// are separate steps, which merge wherever they reach the same state.
type Steps[S comparable] struct {
	Start S

	// Step plays one step from s, adds to the tally, and returns the next
	// state. It depends on nothing but s and its rolls. A step should zero
	// whatever no later step reads, so that equal futures are equal states.
	Step func(r Roller, s S, t *Tally) (next S, done bool)

	// Finish, if set, follows the last step, and may read the counters.
	Finish func(r Roller, last S, t *Tally)

	// Enough is required with counters. It returns the count past which a
	// counter makes no difference to Finish.
	Enough func(counter int) int
}

// Trial returns the steps in the form that the engine plays.
func (s Steps[S]) Trial() Trial {
	return &stepper[S]{s}
}

// Once returns a trial of a single step.
func Once(step func(r Roller, t *Tally)) Trial {
	return Steps[struct{}]{Step: func(r Roller, s struct{}, t *Tally) (struct{}, bool) {
		step(r, t)
		return s, true
	}}.Trial()
}

// Walk plays the steps from a state to the last one, which it returns, without
// finishing. A career uses it to run an experiment's rule inside its own.
func (s *Steps[S]) Walk(r Roller, state S, t *Tally) S {
	for range MaxSteps {
		var done bool
		if state, done = s.Step(r, state, t); done {
			return state
		}
	}
	NeverEnds()
	return state
}

// NeverEnds raises the fault for a trial that has run past [MaxSteps].
func NeverEnds() {
	fault.Raisef("a trial had not ended after %d steps; with these settings it may never succeed", MaxSteps)
}

type stepper[S comparable] struct{ steps Steps[S] }

func (s *stepper[S]) Start() State { return s.steps.Start }

func (s *stepper[S]) Step(r Roller, state State, t *Tally) (State, bool) {
	return s.steps.Step(r, state.(S), t)
}

func (s *stepper[S]) Enough(_ State, counter int) int { return s.steps.Enough(counter) }

func (s *stepper[S]) Finish(r Roller, last State, t *Tally) {
	if s.steps.Finish != nil {
		s.steps.Finish(r, last.(S), t)
	}
}

func (s *stepper[S]) Play(r Roller, state State, t *Tally) {
	last := s.steps.Walk(r, state.(S), t)
	if s.steps.Finish != nil {
		s.steps.Finish(r, last, t)
	}
}

// Forbidden is the trial of a case that the rules do not allow. Its text names
// the rule. Its success metrics are 0, and the others have no value.
type Forbidden string

// Start returns the only state.
func (f Forbidden) Start() State { return f }

// Step ends the trial at once.
func (f Forbidden) Step(Roller, State, *Tally) (State, bool) { return f, true }

// Enough returns 0, since nothing is counted.
func (Forbidden) Enough(State, int) int { return 0 }

// Finish takes the value from every metric that is not a success.
func (f Forbidden) Finish(r Roller, _ State, t *Tally) {
	if r.Telling() {
		r.Tell("Forbidden: %s.", string(f))
	}
	for i := range t.metrics {
		if !t.metrics[i].Success {
			t.Omit(i)
		}
	}
}

// Play finishes.
func (f Forbidden) Play(r Roller, s State, t *Tally) { f.Finish(r, s, t) }
