package tables

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/sim/internal/counter"
	"github.com/spellcurve/spellcurve/sim/internal/stream"
)

// batch is how many trials go through a layer together, so that the processor
// can overlap their look-ups.
const batch = 256

// A Worker plays one subject through its tables. Every trial takes its own
// draws. Equal outcomes are counted, and go into the histograms together.
type Worker struct {
	finisher
	stopped  *atomic.Bool
	inBucket []int64 // trials, by filled bucket
	left     []int64 // the latest trials that landed in none
	ended    []int64 // trials, by the root's ending
	partials [batch]partial
}

// A partial is a trial that did not end in the root table.
type partial struct {
	trial int64
	outcome
}

// Record counts so many trials that ended with the same values and label.
type Record func(values []rules.Value, label string, trials int64)

// NewWorker returns a worker with a trial and a tally of its own. It plays no
// more once stopped is set.
func (t *Tables) NewWorker(k stream.Key, trial rules.Trial, tally *rules.Tally, record Record, stopped *atomic.Bool) *Worker {
	return &Worker{
		finisher: finisher{
			Tables: t, key: k, trial: trial, tally: tally, record: record,
			known: counter.New(), counts: counter.New(), indices: map[string]int{},
		},
		stopped: stopped, inBucket: make([]int64, len(t.buckets.filled)), ended: make([]int64, len(t.endings)),
	}
}

// Play plays the trials from the first number up to the second.
func (w *Worker) Play(from, to int64) {
	// Where most trials end in a bucket, it takes many to leave a batch over.
	chunk := int64(batch)
	if w.carried < 0.1 {
		chunk *= 16
	}
	for ; from < to && !w.stopped.Load(); from += chunk {
		w.left = w.buckets.count(w.key.Sub(maxLayers), from, min(to, from+chunk), w.inBucket, w.left[:0])
		for trials := range slices.Chunk(w.left, batch) {
			w.playLayers(w.pickRoots(trials))
		}
	}
}

// pickRoots counts the trials that end in the root table, and returns the others.
// Like [layer.draw], it looks up in two loops.
func (w *Worker) pickRoots(trials []int64) []partial {
	root, k, picked, n := &w.layers[0], w.key.Sub(0), w.partials[:len(trials)], 0
	for i, trial := range trials {
		picked[i].trial, picked[i].first = trial, uint32(root.alias.choose(bits.Mul64(k.Draw(trial), uint64(len(root.alias)))))
	}
	for i := range picked {
		pick := int(picked[i].first)
		if pick < len(w.ended) {
			w.ended[pick]++
			continue
		}
		t, o := &picked[n], &root.outcomes[pick]
		t.trial, t.adds, t.first, t.count = picked[i].trial, o.adds, o.first, o.count
		n++
	}
	return picked[:n]
}

func (w *Worker) playLayers(trials []partial) {
	for depth := 1; depth < len(w.layers); depth++ {
		w.layers[depth].draw(w.key.Sub(depth), trials)
	}
	for i := range trials {
		word := w.packing.zero + trials[i].adds
		trials[i].adds = w.packing.trim(word, w.finals[word>>(w.packing.finalShift&63)].ceilings)
	}
	w.finish(trials)
}

// draw takes each partial through its table in the layer. The look-ups are
// two loops, so that no load waits for the one before it.
func (l *layer) draw(k stream.Key, trials []partial) {
	for i := range trials {
		t := &trials[i]
		own, rest := bits.Mul64(k.Draw(t.trial), uint64(t.count))
		t.first = uint32(l.alias.choose(own+uint64(t.first), rest))
	}
	for i := range trials {
		t := &trials[i]
		o := &l.outcomes[t.first]
		t.adds, t.first, t.count = t.adds+o.adds, o.first, o.count
	}
}

// Finish records the trials that have only been counted. It ends the work.
func (w *Worker) Finish() {
	w.flush()
	for bucket, trials := range w.inBucket {
		w.ended[w.buckets.filled[bucket]] += trials
	}
	for i, trials := range w.ended {
		if trials > 0 {
			w.record(w.endings[i].values, w.endings[i].label, trials)
		}
	}
}
