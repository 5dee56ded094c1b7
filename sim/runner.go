package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
)

// A Job is a number of trials of one subject, or of several on the same dice.
type Job struct {
	// Name keys the random streams, with the seed. Jobs that differ only in
	// their knobs share a name, and so meet the same dice.
	Name   string
	Trials int64
	// Usual says that nobody asked for that number, so that fewer may be played where they are slow.
	Usual bool
	// Where says, for messages, which of the jobs of that name this is, such as
	// "at stages = 3". It may be empty.
	Where string
	// Stages is the length of a career, or 0. It scales progress and the size
	// of the pieces that workers take.
	Stages int
	// Paired forces dice, which keep outcomes in order. Several subjects imply it.
	Paired bool
	// Optional lets the other jobs go on if this one has a fault.
	Optional bool
	// Exact is the budget for each subject's exact means; 0 skips them.
	Exact rules.Budget
	// Open returns the subjects when the job starts. They are dropped when it
	// ends, so a long list of jobs holds little memory.
	Open func() ([]Subject, error)
}

// A Share is part Index of Count equal parts of each job's trials, counted from
// 1. The zero value is the whole.
type Share struct {
	Index int `json:"index"`
	Count int `json:"count"`
	// Dealt shares divide a job that has good play by its learners, each with its own trials, so
	// that none is taught twice. Only the first of them then has [Outcome.Decisions].
	Dealt bool `json:"dealt,omitempty"`
}

// MaxShares is the most parts that a job can be split into.
const MaxShares = 100_000

// Valid reports whether s names one part of at most [MaxShares].
func (s Share) Valid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= MaxShares }

// Of returns the share's trials out of so many, from the first up to the second.
func (s Share) Of(trials int64) (from, to int64) {
	if s.Count == 0 {
		return 0, trials
	}
	return trials * int64(s.Index-1) / int64(s.Count), trials * int64(s.Index) / int64(s.Count)
}

// A Runner plays jobs in parallel. The zero value uses seed 0, every core and
// the [Auto] engine.
type Runner struct {
	Seed    uint64
	Workers int
	Engine  Engine
	Share   Share
	// Progress, if set, is told the part of each Run that is done, from 0 to 1.
	// Calls come from the workers, one at a time, and every few hundredths of a
	// second unless one trial or step takes longer.
	Progress func(done float64)
}

// Play runs a single job.
func (r Runner) Play(ctx context.Context, job Job) (outcome Outcome, err error) {
	err = r.Run(ctx, []Job{job}, func(_ int, o Outcome) { outcome = o })
	return outcome, err
}

// Run plays the jobs. It calls finished with each job's index and outcome, in
// any order and from several goroutines at once. It stops at the first fault,
// or soon after ctx is cancelled.
func (r Runner) Run(ctx context.Context, jobs []Job, finished func(job int, o Outcome)) error {
	q := &queue{Runner: r, finished: finished, tasks: make([]task, len(jobs))}
	for i := range jobs {
		t := &q.tasks[i]
		t.Job, t.index, t.ready = &jobs[i], i, make(chan struct{})
		from, to := r.Share.Of(t.Trials)
		if r.Engine == Exact {
			from, to = 0, 1 // the whole solution
		}
		t.weight = t.weigh(to - from)
		q.total += t.weight
	}
	defer context.AfterFunc(ctx, func() { q.stopped.Store(true) })()
	var workers sync.WaitGroup
	for range cmp.Or(r.Workers, runtime.GOMAXPROCS(0)) {
		workers.Go(q.work)
	}
	workers.Wait()
	return cmp.Or(ctx.Err(), q.err)
}

// A queue shares jobs among workers. Each worker opens a job of its own while
// any is left, which suits many small jobs, and then helps with the others'.
type queue struct {
	Runner
	tasks    []task
	finished func(int, Outcome)
	opened   atomic.Int64
	stopped  atomic.Bool
	large    sync.Mutex // lets one job at a time find a large best play

	mu          sync.Mutex // guards the rest, and the tasks' shares of work
	done, total float64
	err         error
}

func (q *queue) work() {
	for !q.stopped.Load() {
		i := int(q.opened.Add(1) - 1)
		if i >= len(q.tasks) {
			break
		}
		q.tasks[i].lead(q)
	}
	for i := range min(int(q.opened.Load()), len(q.tasks)) {
		q.tasks[i].help(q)
	}
}

// guard runs part of a task, and handles its failure.
func (q *queue) guard(t *task, part func() error) {
	var err error
	defer func() {
		if bug := recover(); bug != nil {
			q.stop(fmt.Errorf("%s: %w", t.Name, fault.Bug(bug)))
		}
	}()
	if raised := fault.Catch(func() { err = part() }); raised != nil {
		err = raised
	}
	if err == nil || errors.Is(err, errStopped) {
		return
	}
	if !t.Optional {
		q.stop(fmt.Errorf("%s: %w", t.Name, err))
		return
	}
	q.mu.Lock()
	first := !t.failed
	t.failed, t.next = true, t.end
	q.mu.Unlock()
	if first {
		q.finished(t.index, Outcome{Trials: t.Trials, Fault: err})
	}
}

// poller returns a function for long work to call often. It reports whether the
// run has been stopped, and keeps Progress told.
func (q *queue) poller() func() bool {
	const between = 256 // calls from one look at the clock to the next
	calls, told := 0, time.Now()
	return func() bool {
		if calls++; q.Progress != nil && calls%between == 0 && time.Since(told) > pieceTime {
			q.mu.Lock()
			defer q.mu.Unlock()
			q.report(0)
			told = time.Now()
		}
		return q.stopped.Load()
	}
}

var errStopped = errors.New("the run was stopped")

// coach returns what a job's tactics may use. Their work counts as most of the job's.
func (q *queue) coach(t *task) *Coach {
	const share = 0.7
	c := newCoach(q.Seed, t.Name, q.Workers)
	c.Trials, c.exact, c.share = t.Trials, q.Engine == Exact, q.Share
	c.large = func() {
		if !t.large {
			q.large.Lock()
			t.large = true
		}
	}
	var told time.Time
	c.report = func(done float64) {
		if q.stopped.Load() {
			fault.Raise(errStopped)
		}
		q.mu.Lock()
		defer q.mu.Unlock()
		if time.Since(told) > pieceTime {
			more := 0.0
			if !t.opened {
				more = max(0, share*done-t.credited)
			}
			t.credited += more
			q.report(more * t.weight)
			told = time.Now()
		}
	}
	return c
}

// report adds to the work done. The caller holds the lock.
func (q *queue) report(work float64) {
	if q.done += work; q.Progress != nil {
		q.Progress(min(1, q.done/q.total))
	}
}

func (q *queue) stop(err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.err = cmp.Or(q.err, err)
	q.stopped.Store(true)
}
