package scenarios

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/analyse"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// tornado moves some knobs of a run down and up, and leaves out some of the player's
// options, on the same dice as the unchanged rules. A move that the rules refuse is
// listed as left out.
func (l *Lab) tornado(ctx context.Context, run *resolve.Run, metric rules.Metric, moves []analyse.Move, options []analyse.Option,
) (result.TornadoGroup, error) {
	settings, stages := run.First().Settings, run.Cells[0].Stages
	group := result.TornadoGroup{System: run.System.Name, Experiment: run.Experiment, Measure: metric.Name + " of " + run.Title()}
	group.Chance = metric.Chance
	var played []atomic.Pointer[rules.Value]
	if stages > 0 {
		const mostKept = 1 << 20
		group.Measure = fmt.Sprintf("%s, averaged over levels 1 to %d", metric.Name, stages)
		played = make([]atomic.Pointer[rules.Value], min(run.Trials, mostKept))
	}
	unchanged, column, err := measured(run, settings, metric, played)
	if err != nil {
		return group, err
	}
	// The first job has the unchanged rules beside each option's absence, and then each move has one.
	with := func(changes ...resolve.Change) sim.Job {
		return sim.Job{Name: run.Name(), Trials: run.Trials, Stages: stages, Paired: true, Optional: true, Open: func() ([]sim.Subject, error) {
			subjects := []sim.Subject{unchanged}
			for _, c := range changes {
				changed, _, err := measured(run, resolve.Changes{c}.Over(settings), metric, nil)
				if err != nil {
					return nil, err
				}
				subjects = append(subjects, changed)
			}
			return subjects, nil
		}}
	}
	jobs := []sim.Job{with(seq.Map(options, func(o analyse.Option) resolve.Change {
		return resolve.Set(result.WithoutKnob, settings.Values[result.WithoutKnob].Value+";"+o.Name)
	})...)}
	jobs[0].Optional = options == nil
	for _, m := range moves {
		jobs = append(jobs, with(resolve.Set(m.Knob, m.To)))
	}
	err = l.player.Runner.Run(ctx, jobs, func(i int, o sim.Outcome) {
		switch {
		case o.Fault != nil:
		case i == 0:
			group.Base = cmp.Or(o.Summary(0, column, false), &result.Summary{}).Mean
			for j, option := range options {
				if diff := o.Difference(1+j, column); diff != nil {
					group.Worths = append(group.Worths, analyse.Worth(option, metric, group.Base, *diff))
				}
			}
		default:
			moves[i-1].Diff = o.Difference(1, column)
		}
	})
	slices.SortStableFunc(group.Worths, func(a, b result.Worth) int { return cmp.Compare(b.Loss.Mean, a.Loss.Mean) })
	group.Effects, group.LeftOut = analyse.Effects(moves)
	return group, err
}

// measured returns a run under some settings, and the column that holds a metric.
// Played is for a career's [averager].
func measured(run *resolve.Run, s rules.Settings, metric rules.Metric, played []atomic.Pointer[rules.Value]) (subject sim.Subject, column int, err error) {
	q := run.Request
	q.Detail = analyse.DetailFor(metric.Name)
	subjects, err := q.Subjects(s)
	if err != nil {
		return subject, 0, err
	}
	whole := subjects[0]
	var columns []int // one for each stage
	for i, m := range whole.Metrics {
		if m.Name == metric.Name {
			columns = append(columns, i)
		}
	}
	switch {
	case columns == nil:
		return subject, 0, fmt.Errorf("%s has no metric %q", run.Name(), metric.Name)
	case whole.Player == nil:
		return whole, columns[0], nil
	}
	return sim.Subject{Metrics: []rules.Metric{metric}, Player: func() (sim.Player, error) {
		player, err := whole.Player()
		return &averager{player, rules.NewTally(whole.Metrics, 0), columns, played}, err
	}}, 0, nil
}

// An averager plays a career, and tallies one metric's mean over the stages at
// which it has a value. Stages are correlated, so only a whole career's mean
// gives a true interval.
type averager struct {
	career  sim.Player
	tally   *rules.Tally
	columns []int
	// played keeps the means of the first trials, so that the unchanged rules are
	// not played again beside every move.
	played []atomic.Pointer[rules.Value]
}

func (a *averager) Play(r sim.Roller, t *rules.Tally) {
	kept := r.Trial() < int64(len(a.played))
	if kept && a.played[r.Trial()].Load() != nil {
		t.Values[0] = *a.played[r.Trial()].Load()
		return
	}
	a.average(r, t)
	if kept {
		a.played[r.Trial()].Store(new(t.Values[0]))
	}
}

func (a *averager) average(r sim.Roller, t *rules.Tally) {
	a.tally.Reset()
	a.career.Play(r, a.tally)
	sum, stages := 0.0, 0.0
	for _, column := range a.columns {
		if value := a.tally.Values[column]; value != rules.NoValue {
			sum, stages = sum+value.Float(), stages+1
		}
	}
	if stages == 0 {
		t.Omit(0)
		return
	}
	t.AddNumber(0, sum/stages)
}

func (*averager) Drain(sim.Counts) {}
