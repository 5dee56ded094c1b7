package sim

import (
	"sync/atomic"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/sim/internal/stream"
)

// A diceWorker plays a job's subjects die by die, each on the same streams.
type diceWorker struct {
	key     stream.Key
	stopped *atomic.Bool
	dice    stream.Roller
	arms    []arm
	rows    int // trials that are played before they are recorded
	diff    []rules.Value
}

// An arm is one subject of a job.
type arm struct {
	boundPlayer
	tally    *rules.Tally
	width    int
	values   []rules.Value // a row for each trial
	metrics  *recorder
	learners []ByLearner // only under good play

	// The rest is for the subjects after the first.
	baseColumns           []int // the first subject's, for each of this one's
	diffs                 *recorder
	onlyBefore, onlyAfter *recorder // made when they are first needed
}

func newDiceWorker(k stream.Key, subjects []Subject, learned bool, stopped *atomic.Bool) (*diceWorker, error) {
	const valuesInCache = 2048
	columns := len(subjects[0].Metrics)
	w := &diceWorker{key: k, stopped: stopped, rows: 1 + valuesInCache/(1+columns)}
	for i := range subjects {
		s := &subjects[i]
		player, err := s.bind(&w.dice)
		if err != nil {
			return nil, err
		}
		a := arm{boundPlayer: player, tally: s.tally(), width: len(s.Metrics) + s.Counters, metrics: newRecorder(s.Metrics)}
		if a.values = make([]rules.Value, w.rows*a.width); i > 0 {
			a.baseColumns, a.diffs = MatchColumns(s.Metrics, subjects[0].Metrics), newRecorder(s.Metrics)
		}
		if learned {
			a.learners = make([]ByLearner, len(s.Metrics))
		}
		w.arms = append(w.arms, a)
	}
	return w, nil
}

func (w *diceWorker) Play(from, to int64) {
	for ; from < to; from += int64(w.rows) {
		rows := int(min(to-from, int64(w.rows)))
		for i := range w.arms {
			if w.playArm(&w.arms[i], from, rows); i > 0 {
				w.compare(&w.arms[i], rows)
			}
		}
	}
}

func (w *diceWorker) playArm(a *arm, first int64, rows int) {
	values, tally := a.values[:rows*a.width], a.tally
	clear(values)
	for row := 0; row < rows && !w.stopped.Load(); row++ {
		tally.Values = values[row*a.width:][:a.width]
		w.dice.Begin(w.key, first+int64(row))
		if a.play(tally); tally.Label != "" {
			a.metrics.label(tally.Label, 1)
			tally.Label = ""
		}
		for column := range a.learners {
			a.learners[column][LearnerOf(first+int64(row))].add(tally.Values[column])
		}
	}
	a.metrics.rows(values, a.width, 1)
}

// compare records an arm's differences from the first.
func (w *diceWorker) compare(a *arm, rows int) {
	base := &w.arms[0]
	w.diff = w.diff[:0]
	for row := range rows {
		for column, match := range a.baseColumns {
			diff := rules.NoValue
			if match >= 0 {
				diff = a.subtract(column, base.values[row*base.width+match], a.values[row*a.width+column])
			}
			w.diff = append(w.diff, diff)
		}
	}
	a.diffs.rows(w.diff, len(a.baseColumns), 1)
}

// subtract returns one trial's difference in a column, if it has one. A value that
// has no partner is recorded as such.
func (a *arm) subtract(column int, before, after rules.Value) rules.Value {
	if before != rules.NoValue && after != rules.NoValue {
		return after - before
	}
	if before != after {
		if a.onlyAfter == nil {
			a.onlyBefore, a.onlyAfter = newRecorder(a.metrics.metrics), newRecorder(a.metrics.metrics)
		}
		a.onlyBefore.column(column, []rules.Value{before}, 1, 1)
		a.onlyAfter.column(column, []rules.Value{after}, 1, 1)
	}
	return rules.NoValue
}

func (w *diceWorker) tallies() []Tallies {
	all := make([]Tallies, len(w.arms))
	for i, a := range w.arms {
		all[i] = a.metrics.tallies()
		all[i].Learners = a.learners
		a.drain(all[i].Counts)
		if a.diffs != nil {
			all[i].Diffs = a.diffs.tallies().Metrics
		}
		if a.onlyAfter != nil {
			after := a.onlyAfter.tallies().Metrics
			for column, before := range a.onlyBefore.tallies().Metrics {
				all[i].Unpaired = append(all[i].Unpaired, Unpaired{before, after[column]})
			}
		}
	}
	return all
}
