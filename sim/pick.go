package sim

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/sim/internal/stream"
)

// A Picked is one of some trials, chosen by its place in their order.
type Picked struct {
	Trial  int64 // counted from 0; -1 if the column never had a value
	Column int   // by which they were ordered
	Equals int64 // how many of them have its value, itself included
}

// Pick plays so many trials of a subject as [Subject.Trace] would, and orders them by the first
// of some columns that varies, or else by the very first. Share says which place
// in that order is wanted: 0 is the lowest, 0.5 the median and 1 the highest.
// Among equals it picks the earliest.
func (r Runner) Pick(ctx context.Context, s Subject, name string, trials int64, columns []int, share func(column int) float64) (Picked, error) {
	var (
		rolls    stream.Roller
		k, tally = stream.NewKey(r.Seed, name), s.tally()
		first    []rules.Value // the first trial's tally
		values   []rules.Value // of the column by which trials are ordered
	)
	player, err := s.settleAndBind(newCoach(r.Seed, name, r.Workers).until(ctx), &rolls)
	if err != nil {
		return Picked{}, err
	}
	by, constant := columns[0], columns // those before the first to have varied
	told := time.Now()
	err = fault.Catch(func() {
		for trial := int64(0); trial < trials && ctx.Err() == nil; trial++ {
			tally.Reset()
			rolls.Begin(k, trial)
			player.play(tally)
			if trial == 0 {
				first = slices.Clone(tally.Values)
			}
			if i := slices.IndexFunc(constant, func(c int) bool { return tally.Values[c] != first[c] }); i >= 0 {
				by, constant = constant[i], constant[:i]
				values = slices.Repeat(first[by:][:1], len(values))
			}
			values = append(values, tally.Values[by])
			if r.Progress != nil && trial%16 == 0 && time.Since(told) > pieceTime {
				r.Progress(float64(trial) / float64(trials))
				told = time.Now()
			}
		}
	})
	sorted := slices.DeleteFunc(slices.Sorted(slices.Values(values)), func(v rules.Value) bool { return v == rules.NoValue })
	if err = cmp.Or(err, ctx.Err()); err != nil || len(sorted) == 0 {
		return Picked{Trial: -1, Column: by}, err
	}
	value := sorted[int(share(by)*float64(len(sorted)-1))]
	from, _ := slices.BinarySearch(sorted, value)
	to, _ := slices.BinarySearch(sorted, value+1)
	return Picked{int64(slices.Index(values, value)), by, int64(to - from)}, nil
}
