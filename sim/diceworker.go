package sim

import (
	"sync/atomic"

	"github.com/spellcurve/spellcurve/rules"
)

// A diceWorker plays a job's subjects die by die, each on the same streams.
type diceWorker struct {
	key     key
	stopped *atomic.Bool
	dice    stream
	arms    []arm
	diff    []rules.Value
}

type arm struct {
	player         Player
	tally          *rules.Tally
	metrics, diffs *recorder
}

func newDiceWorker(k key, subjects []Subject, stopped *atomic.Bool) (*diceWorker, error) {
	w := &diceWorker{key: k, stopped: stopped, diff: make([]rules.Value, len(subjects[0].Metrics))}
	for i := range subjects {
		player, err := subjects[i].player()
		if err != nil {
			return nil, err
		}
		a := arm{player: player, tally: subjects[i].tally(), metrics: newRecorder(len(subjects[i].Metrics))}
		if i > 0 {
			a.diffs = newRecorder(min(len(w.diff), len(subjects[i].Metrics)))
		}
		w.arms = append(w.arms, a)
	}
	return w, nil
}

func (w *diceWorker) play(from, to int64) {
	for trial := from; trial < to && !w.stopped.Load(); trial++ {
		for i := range w.arms {
			a := &w.arms[i]
			a.tally.Reset()
			w.dice.begin(w.key, trial)
			a.player.Play(&w.dice, a.tally)
			a.metrics.record(a.tally.Values, a.tally.Label, 1)
			if i > 0 {
				w.compare(a)
			}
		}
	}
}

func (w *diceWorker) compare(a *arm) {
	for column := range a.diffs.recent {
		before, after := w.arms[0].tally.Values[column], a.tally.Values[column]
		if w.diff[column] = after - before; before == rules.NoValue || after == rules.NoValue {
			w.diff[column] = rules.NoValue
		}
	}
	a.diffs.record(w.diff, "", 1)
}

func (w *diceWorker) tallies() []Tallies {
	all := make([]Tallies, len(w.arms))
	for i, a := range w.arms {
		all[i] = a.metrics.tallies()
		a.player.Drain(all[i].Counts)
		if a.diffs != nil {
			all[i].Diffs = a.diffs.tallies().Metrics
		}
	}
	return all
}
