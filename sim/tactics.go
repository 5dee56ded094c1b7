package sim

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/learn"
	"github.com/spellcurve/spellcurve/sim/internal/stream"
)

// Tactics decide how a subject makes its choices, before it is played. Their methods
// may raise faults.
type Tactics interface {
	// TooLarge returns the first stage from which best play would take too long, or 0.
	// An experiment has one stage. Under any policy but auto it returns 0.
	TooLarge(c *Coach) (stage int)
	// Settle gets ready to play, and reports whether it has learned to. Under auto, play is
	// good from a stage on, unless that is 0.
	Settle(c *Coach, goodFrom int) (learned bool)
	// Played returns the kind of play at each stage, of the trials so far.
	Played() []rules.Policy
}

// Learners is how many learn good play apart, and then take turns at the trials. How much
// they differ is the luck of learning.
const Learners = 4

// LearnerOf returns the learner who plays a trial.
func LearnerOf(trial int64) int { return int(trial % Learners) }

// A Coach has what the tactics of one job need to get ready.
type Coach struct {
	// Trials is how many the job has, in all its shares.
	Trials int64

	key     stream.Key
	workers int
	exact   bool
	// share has the learners who will play.
	share Share
	// report is told what part of the work in hand is done. It raises a fault to stop it.
	report func(done float64)
	// large waits until no other job holds a large solution.
	large func()
}

func newCoach(seed uint64, name string, workers int) *Coach {
	const usualTrials = 10_000 // for a trace, which is one of a job's
	return &Coach{Trials: usualTrials, key: stream.NewKey(seed, name), workers: cmp.Or(workers, runtime.GOMAXPROCS(0)), report: func(float64) {}}
}

// until makes the coach stop when ctx is cancelled.
func (c *Coach) until(ctx context.Context) *Coach {
	c.report = func(float64) {
		if ctx.Err() != nil {
			fault.Raise(ctx.Err())
		}
	}
	return c
}

// settle gives subjects that are compared the same kind of play at each stage, and reports
// whether any has learned.
func (c *Coach) settle(subjects ...Subject) (learned bool, err error) {
	err = fault.Catch(func() {
		goodFrom, whole := 0, c.report
		defer func() { c.report = whole }()
		c.report = func(done float64) { whole(done / float64(len(subjects)+1)) }
		for _, s := range subjects {
			if s.Tactics != nil && goodFrom != 1 {
				if stage := s.Tactics.TooLarge(c); stage > 0 {
					goodFrom = min(stage, cmp.Or(goodFrom, stage))
				}
			}
		}
		for i, s := range subjects {
			c.report = func(done float64) { whole((float64(i) + done) / float64(len(subjects))) }
			learned = s.Tactics != nil && s.Tactics.Settle(c, goodFrom) || learned
		}
	})
	return learned, err
}

// Poll lets long work be stopped, by a fault.
func (c *Coach) Poll() { c.report(0) }

// A Pile is dice for one trial after another.
type Pile struct {
	key    stream.Key
	dice   stream.Roller
	trials int64
}

// FixedDice returns dice that no seed changes, for deciding what only the request may decide.
func FixedDice() *Pile { return new(Pile) }

// Next returns the dice of another trial.
func (p *Pile) Next() Roller {
	p.dice.Begin(p.key, p.trials)
	p.trials++
	return &p.dice
}

// A Lesson is one learner's practice. Its dice are not those of any trial that counts.
type Lesson struct {
	// Trials has the dice of its trials, and Luck the learner's own.
	Trials *Pile
	Luck   learn.Dice
	// Report is told now and then what part is done, from 0 to 1. It may raise a fault.
	Report func(done float64)
}

// Teach has each learner practise, on the workers, and returns their tactics.
func (c *Coach) Teach(practise func(Lesson) *learn.Tactics) (tactics [Learners]*learn.Tactics) {
	const firstKey = 1 << 50 // past those of tables
	var (
		mu    sync.Mutex
		done  [Learners]float64
		errs  [Learners]error
		group sync.WaitGroup
		seats = make(chan struct{}, c.workers)
	)
	teach := func(i int) {
		defer func() { <-seats }()
		luck := &Pile{key: c.key.Sub(firstKey + Learners + i)}
		errs[i] = fault.CatchAll(func() {
			tactics[i] = practise(Lesson{&Pile{key: c.key.Sub(firstKey + i)}, luck.Next(), func(part float64) {
				mu.Lock()
				defer mu.Unlock()
				done[i] = part
				c.report(floats.Sum(done[:]) / Learners)
			}})
		})
	}
	for i := range Learners {
		if c.share.has(i) {
			seats <- struct{}{}
			group.Go(func() { teach(i) })
		}
	}
	group.Wait()
	if err := cmp.Or(errs[:]...); err != nil {
		fault.Raise(err)
	}
	return tactics
}
