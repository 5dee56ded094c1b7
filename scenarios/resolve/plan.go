package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/internal/yardstick"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// maxRows is the most rows, one for each case, stage and metric, that the
// results of a plan may have.
const maxRows = 2_000_000

// A Request asks for one run.
type Request struct {
	*Target
	Set      Changes // laid over the study's settings
	Axes     []Axis
	Variants []Variant // each paired with the unchanged rules
	Trials   int64
	// Usual says that Trials is only the default; see [sim.Job].
	Usual bool
	// Precision, if set, makes Trials a cap; see [study.Study.Precision].
	Precision float64
	// ExactWork is the budget for each case's exact means. The default shares a
	// few seconds' work among the cases.
	ExactWork rules.Budget
	// Optional lets a case that has a mistake or a fault end with no rows.
	Optional bool
	// Forgiving lets a cell that has a fault end with no values, unless they all do.
	Forgiving bool
	// Detail spares a career the days that nothing will read.
	Detail yardstick.Detail
	// KeyLevels spares it all levels but those of [result.KeyLevels].
	KeyLevels bool
	// Price, if set, replaces the price of one of a career's metrics.
	Price    *result.Price
	Showcase []result.Chart
	Lever    bool // see [result.Run]
}

// Title names the request in a sentence, with the settings of its own.
func (q *Request) Title() string {
	if len(q.Set) == 0 {
		return q.Name()
	}
	return q.Name() + " with " + q.Set.String()
}

// DefaultTrials returns the trials of each case where a study names no number.
// The cells of a large sweep get fewer.
func (q *Request) DefaultTrials() int64 {
	trials := q.either(DefaultCareers, DefaultTrials)
	if q.Precision > 0 {
		return 100 * trials
	}
	for cells := q.cells(); cells > 100 && trials > 100; cells /= 10 {
		trials /= 10
	}
	return trials
}

// Subjects returns the target under each of the settings, in the form that the
// engine plays. A career's columns go through its metrics stage by stage.
func (q *Request) Subjects(cases ...rules.Settings) ([]sim.Subject, error) {
	var (
		subjects []sim.Subject
		first    *yardstick.Career
	)
	for _, s := range cases {
		t := q.under(s)
		if !t.IsCareer() {
			subjects = append(subjects, sim.Experiment(t.System.Name, t.experiment, s))
			continue
		}
		career, _, err := yardstick.NewCareer(&t.System.System, s)
		if err != nil {
			return nil, err
		}
		first = cmp.Or(first, career)
		career.ShareMemory(first)
		career.Detail, career.KeyLevels = q.Detail, q.KeyLevels
		if q.Price != nil {
			career.Prices = map[string]float64{q.Price.Metric: q.Price.Power}
		}
		subjects = append(subjects, career.Subject())
	}
	return subjects, nil
}

// Costly reports whether a career, at its key levels, takes more than so many
// steps to plan.
func (t *Target) Costly(s rules.Settings, steps int) bool {
	career, _, err := yardstick.NewCareer(&t.under(s).System.System, s)
	if err != nil {
		return true
	}
	career.Detail, career.KeyLevels = yardstick.ExpectedDay, true
	return career.Costly(steps)
}

// obeys reports whether the study's setting of a knob is in force in the request.
func (q *Request) obeys(knob string) bool {
	return q.Knob(knob) != nil && !sweeps(q.Axes, knob) && q.Set.index(knob) < 0
}

func (q *Request) cells() int {
	cells := 1
	for _, a := range q.Axes {
		cells = min(cells*len(a.Values), study.MaxCells+1)
	}
	return cells
}

// A Run is a request with every case set up, ready to play.
type Run struct {
	Request
	// Columns holds the metrics of all its cases, each as the first to have it
	// describes it.
	Columns []rules.Metric
	Cells   []Cell // through the sweep, the last axis fastest
}

// A Cell is one point of a run's sweep. Its cases are played on the same dice.
type Cell struct {
	At     Changes // one for each axis
	Cases  []Case  // the unchanged rules, then each variant
	Stages int     // of the longest career among them, or 0
	// Invalid marks a cell of an optional run that has a mistake.
	Invalid bool
}

// A Case is a target under one set of knob values.
type Case struct {
	Variant  string // empty for the unchanged rules
	Settings rules.Settings
	Setup

	read *reading // nil where it reads all its target's knobs
}

// Plan lays out the requests under the study's settings, and sets each case up
// to find its mistakes.
func (s *Study) Plan(requests []Request) ([]Run, error) {
	var (
		runs     = make([]Run, len(requests))
		mistakes fault.List
		rows     int
	)
	for i, q := range requests {
		if q.cells() > study.MaxCells {
			return nil, fmt.Errorf("the sweep of %s has more than the limit of %d cells", q.Name(), study.MaxCells)
		}
		q.ExactWork = cmp.Or(q.ExactWork, min(sim.ExactWork, max(2*sim.ExactWork/rules.Budget(q.cells()), 10_000)))
		runs[i] = Run{Request: q, Cells: make([]Cell, q.cells())}
	}
	// The first cell tells the size of a run, before the others are paid for.
	mistakes.Add(inParallel(s.workers, len(runs), func(i int) error { return runs[i].setUpCell(0, runs[i].Set.Over(s.Settings)) }))
	for i, q := range requests {
		run, settings := &runs[i], q.Set.Over(s.Settings)
		if rows += q.cells() * (1 + len(q.Variants)) * len(q.Metrics()) * max(1, run.Cells[0].Stages); rows > maxRows {
			return nil, fmt.Errorf("with %s the results would have more than the limit of %d rows (cases x stages x metrics); sweep fewer values", q.Name(), maxRows)
		}
		mistakes.Add(inParallel(s.workers, q.cells()-1, func(i int) error { return run.setUpCell(1+i, settings) }))
		for _, cell := range run.Cells {
			for _, c := range cell.Cases {
				run.Columns = seq.Union(run.Columns, c.Metrics, metricName)
			}
		}
	}
	return runs, mistakes.Err()
}

// First returns the unchanged rules at the first point of the sweep, which is the
// only case of a plain run.
func (run *Run) First() *Case { return &run.Cells[0].Cases[0] }

// Reads reports whether one of the run's knobs is read in any of its cases. Every
// experiment offers caster_level, but only a formula that names it reads it.
func (run *Run) Reads(knob string) bool {
	return run.reads(knob) && (knob != result.LevelKnob || run.any(func(c *Case) bool { return c.ByLevel }))
}

func (run *Run) reads(knob string) bool {
	return knob == run.System.ScriptKnob() || run.any(func(c *Case) bool { return c.read.reads(knob) })
}

func (run *Run) any(test func(*Case) bool) bool {
	for c := range run.cases() {
		if test(c) {
			return true
		}
	}
	return false
}

func (run *Run) cases() iter.Seq[*Case] {
	return func(yield func(*Case) bool) {
		for _, cell := range run.Cells {
			for i := range cell.Cases {
				if !yield(&cell.Cases[i]) {
					return
				}
			}
		}
	}
}

func (run *Run) setUpCell(index int, settings rules.Settings) error {
	c := &run.Cells[index]
	c.At = make(Changes, len(run.Axes))
	for i, a := range slices.Backward(run.Axes) {
		c.At[i], index = a.Values[index%len(a.Values)], index/len(a.Values)
	}
	var mistakes fault.List
	for _, v := range slices.Concat([]Variant{{}}, run.Variants) {
		own := slices.Concat(c.At, v.Changes).Over(settings)
		setup, err := run.setUp(own)
		mistakes.Add(err)
		mistakes.Add(run.needsScript(v, own))
		var read *reading
		if run.reaches() {
			read = newReading(own, setup.Knobs)
		}
		setup.Knobs = nil // the same for many cases, and large
		c.Stages = max(c.Stages, setup.Stages)
		c.Cases = append(c.Cases, Case{v.Name, own, setup, read})
	}
	if run.Optional {
		c.Invalid = mistakes.Err() != nil
		return nil
	}
	return mistakes.Err()
}

// needsScript explains a variant that sets a house rule's knob without its script.
func (run *Run) needsScript(v Variant, s rules.Settings) error {
	script := run.System.ScriptKnob()
	for _, c := range v.Changes {
		read := slices.ContainsFunc(run.KnobsUnder(s), func(k rules.Knob) bool { return k.FullName() == c.Knob })
		if !read && !run.reaches() && c.Knob != script && !sweeps(run.Axes, script) {
			return c.Blame(c.Knob, fmt.Errorf("the variant %q sets %s, which only a house rule's script has; set %s there too", v.Name, c.Knob, script))
		}
	}
	return nil
}

// inParallel does so many tasks, and joins their errors in order.
func inParallel(workers, tasks int, do func(task int) error) error {
	workers = min(tasks, cmp.Or(workers, runtime.GOMAXPROCS(0)))
	errs := make([]error, tasks)
	var group sync.WaitGroup
	for i := range workers {
		group.Go(func() {
			defer func() {
				// Nobody else could recover on this goroutine.
				if bug := recover(); bug != nil {
					errs[i] = fault.Bug(bug)
				}
			}()
			for ; i < tasks; i += workers {
				errs[i] = do(i)
			}
		})
	}
	group.Wait()
	return errors.Join(errs...)
}
