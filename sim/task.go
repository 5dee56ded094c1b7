package sim

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/internal/exact"
	"github.com/spellcurve/spellcurve/sim/internal/stream"
	"github.com/spellcurve/spellcurve/sim/internal/tables"
)

// pieceTime is about the longest that a worker goes without reporting progress.
const pieceTime = 10 * time.Millisecond

// A worker plays some of one job's trials.
type worker interface {
	Play(from, to int64)
	tallies() []Tallies
}

// A task is a job in progress.
type task struct {
	*Job
	index int

	// The leader sets these, and then closes ready.
	ready    chan struct{}
	subjects []Subject
	tables   *tables.Tables
	coach    *Coach
	// learned says that some subject is under good play.
	learned bool
	// large says that the leader holds the queue's lock on large solutions.
	large bool

	// The queue's lock guards these.
	weight    float64
	trials    int64 // of this share
	next, end int64 // the trials not yet handed out
	workers   int   // that have joined and not yet handed in their tallies
	failed    bool
	opened    bool    // trials have been handed out
	credited  float64 // of its weight, for work before any trial
	outcome   Outcome
}

// weigh estimates the work in some trials, in table draws.
func (t *task) weigh(trials int64) float64 {
	const perStage = 500
	return float64(trials) * float64(max(1, perStage*t.Stages))
}

// lead opens the job, lets others join, solves it exactly, and plays.
func (t *task) lead(q *queue) {
	t.workers = 1
	announce := sync.OnceFunc(func() { close(t.ready) })
	defer announce()
	defer func() {
		if t.large {
			q.large.Unlock()
		}
	}()
	q.guard(t, func() error {
		graphs, err := t.open(q)
		if err != nil {
			return err
		}
		if q.Engine == Exact {
			t.next, t.trials = t.end, 1 // nobody can help
			announce()
			return t.solve(q, graphs)
		}
		announce()
		for i, g := range graphs {
			if t.Exact > 0 {
				t.outcome.Decisions[i] = t.subjects[i].decisions()
			}
			if g != nil && t.Exact > 0 {
				g.Budget = t.Exact
				t.outcome.Exact[i], t.outcome.Unsolved[i] = t.subjects[i].meansBeside(g)
			}
			graphs[i] = nil
		}
		return t.play(q)
	})
}

func (t *task) open(q *queue) (graphs []*exact.Graph, err error) {
	if t.subjects, err = t.Open(); err != nil {
		return nil, err
	}
	t.coach = q.coach(t)
	if t.learned, err = t.coach.settle(t.subjects...); err != nil {
		return nil, err
	}
	t.coach.share.Dealt = q.Share.Dealt && t.learned // a career may yet learn a stage, for any of its trials
	trials := t.trialsInAll(q.Engine)
	q.mu.Lock()
	t.next, t.end = q.Share.Of(trials)
	if t.coach.share.Dealt {
		t.next, t.end = 0, trials
	}
	t.trials = t.end - t.next
	q.mu.Unlock()
	n := len(t.subjects)
	t.outcome = Outcome{Engine: Dice, Trials: trials, Tallies: make([]Tallies, n), Exact: make([][]*float64, n), Decisions: make([][]rules.Decision, n)}
	graphs, t.outcome.Unsolved = make([]*exact.Graph, n), make([]string, n)
	for i := range t.subjects {
		if s := &t.subjects[i]; s.hasSteps() {
			trial, err := s.Trial()
			if err != nil {
				return nil, err
			}
			graphs[i] = exact.NewGraph(trial, s.Metrics, s.Counters, q.poller())
		}
	}
	if n == 1 && !t.Paired && graphs[0] != nil && q.Engine.wantsTables(t.Trials) {
		// Tables look down branches that no trial may take. If one does, the dice meet the fault.
		_ = fault.Catch(func() { t.tables = q.Engine.tabulate(graphs[0], trials, t.Exact) })
		if tactics := solutionOf(&t.subjects[0]); tactics != nil && (t.tables == nil || t.tables.Rolled > 0.1) {
			t.tables, t.subjects[0].walk = nil, tactics.solution
		}
		if t.outcome.Untabled = t.tables == nil && t.subjects[0].walk == nil; !t.outcome.Untabled {
			t.outcome.Engine = Tables
		}
	}
	return graphs, nil
}

// trialsInAll returns the trials of a job whose tactics are settled.
func (t *task) trialsInAll(engine Engine) int64 {
	const goodTrials = 40_000 // more would only measure the luck of learning more finely
	trials := t.Trials
	if !t.Usual || engine == Exact {
		return trials
	}
	if t.learned {
		trials = min(trials, goodTrials)
	}
	for i := range t.subjects {
		if tactics := tacticsOf(&t.subjects[i]); tactics != nil {
			trials = tactics.usualTrials(trials)
		}
	}
	return trials
}

// solve finishes the job with no trials.
func (t *task) solve(q *queue, graphs []*exact.Graph) error {
	t.outcome.Engine, t.outcome.Tallies = Exact, nil
	for i, g := range graphs {
		if g == nil {
			return errors.New("a career cannot be solved exactly, only played; choose another engine")
		}
		t.outcome.Decisions[i] = t.subjects[i].decisions()
		s, ok := t.subjects[i].solve(t.coach, g)
		if q.stopped.Load() {
			return nil
		} else if !ok {
			// A rule that never ends has too many states too, and a trial says where it is stuck.
			tooMany := fmt.Errorf("%s too many states to solve exactly; choose another engine", strings.TrimSpace(t.Where+" it has"))
			return cmp.Or(t.subjects[i].playOne(q.Seed, t.Name), tooMany)
		}
		s.Chooses = t.subjects[i].Tactics != nil
		t.outcome.Solutions, graphs[i] = append(t.outcome.Solutions, s), nil
	}
	t.take(q, 1, 0)
	q.finished(t.index, t.outcome)
	t.subjects, t.outcome = nil, Outcome{}
	return nil
}

// help joins a job that another worker opened, if it has trials left.
func (t *task) help(q *queue) {
	if q.stopped.Load() {
		return
	}
	<-t.ready
	q.mu.Lock()
	needed := t.next < t.end && !q.stopped.Load()
	if needed {
		t.workers++
	}
	q.mu.Unlock()
	if needed {
		q.guard(t, func() error { return t.play(q) })
	}
}

// play takes trials until none are left. The last worker to leave reports the job.
func (t *task) play(q *queue) error {
	if q.stopped.Load() {
		return nil
	}
	w, largest, err := t.newWorker(q)
	if err != nil {
		return err
	}
	// How the trials are cut into pieces makes no difference to their tallies.
	piece := max(1, largest/64)
	for from, to := t.take(q, 0, piece); from < to; from, to = t.take(q, to-from, piece) {
		began := time.Now()
		w.Play(from, to)
		if took := time.Since(began); took < pieceTime/2 {
			piece = min(2*piece, largest)
		} else if took > 2*pieceTime {
			piece = max(1, piece/2)
		}
	}
	tallies := w.tallies()

	q.mu.Lock()
	for i := range tallies {
		t.outcome.Tallies[i].Merge(tallies[i])
	}
	t.workers--
	last := t.workers == 0
	q.mu.Unlock()
	if last && !q.stopped.Load() {
		for i, s := range t.subjects {
			if s.Tactics != nil {
				t.outcome.Tallies[i].Play = s.Tactics.Played()
			}
		}
		q.finished(t.index, t.outcome)
		t.subjects, t.tables, t.outcome = nil, nil, Outcome{}
	}
	return nil
}

// newWorker returns a worker, and the most trials that it should take at a time.
func (t *task) newWorker(q *queue) (w worker, piece int64, err error) {
	k := stream.NewKey(q.Seed, t.Name)
	if t.tables != nil {
		w, err = newTableWorker(k, &t.subjects[0], t.tables, &q.stopped)
		piece = t.tables.Piece()
	} else {
		w, err = newDiceWorker(k, t.subjects, t.learned, &q.stopped)
		piece = max(1, 1<<12/int64(1+16*t.Stages))
		if t.coach.share.Dealt {
			w = dealtWorker{w, q.Share}
		}
	}
	return w, piece, err
}

// take reports the trials just played, and hands out the next ones.
func (t *task) take(q *queue, played, piece int64) (from, to int64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.stopped.Load() {
		return 0, 0
	}
	if played > 0 {
		q.report(t.weight * (1 - t.credited) * float64(played) / float64(t.trials))
	}
	t.opened = true
	from, t.next = t.next, min(t.end, t.next+piece)
	return from, t.next
}
