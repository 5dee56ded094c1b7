package sim

import (
	"math/bits"
	"slices"
	"sync/atomic"
)

// batch is how many trials go through a layer together, so that the processor
// can overlap their look-ups.
const batch = 256

// A tableWorker plays one subject through its tables. Every trial takes its own
// draws. Equal outcomes are counted, and go into the histograms together.
type tableWorker struct {
	finisher
	stopped    *atomic.Bool
	landed     []int64 // trials, by filled cell
	left       []int64 // the trials in hand that landed in none
	ended      []int64 // trials, by the root's ending
	travellers [batch]traveller
}

// A traveller is a trial that did not end in the root table.
type traveller struct {
	trial int64
	outcome
}

func newTableWorker(k key, s *Subject, t *tables, stopped *atomic.Bool) (*tableWorker, error) {
	trial, err := s.Trial()
	return &tableWorker{
		finisher: finisher{
			tables: t, key: k, trial: trial, tally: s.tally(), record: newRecorder(len(s.Metrics)),
			known: newCounter(), counts: newCounter(), indices: map[string]int{},
		},
		stopped: stopped, landed: make([]int64, len(t.cells.filled)), ended: make([]int64, len(t.endings)),
	}, err
}

func (w *tableWorker) play(from, to int64) {
	// Where most trials end in a cell, it takes many to leave a batch over.
	stride := int64(batch)
	if w.carried < 0.1 {
		stride *= 16
	}
	for ; from < to && !w.stopped.Load(); from += stride {
		w.left = w.cells.count(w.key.sub(maxLayers), from, min(to, from+stride), w.landed, w.left[:0])
		for trials := range slices.Chunk(w.left, batch) {
			w.travel(w.pickRoots(trials))
		}
	}
}

// pickRoots counts the trials that end in the root table, and returns the others.
func (w *tableWorker) pickRoots(trials []int64) []traveller {
	root, k, n := &w.layers[0], w.key.sub(0), 0
	for _, trial := range trials {
		pick := root.alias.choose(bits.Mul64(k.draw(trial), uint64(len(root.alias))))
		if pick < uint64(len(w.ended)) {
			w.ended[pick]++
			continue
		}
		t, o := &w.travellers[n%batch], &root.outcomes[pick]
		t.trial, t.adds, t.first, t.count = trial, o.adds, o.first, o.count
		n++
	}
	return w.travellers[:n]
}

func (w *tableWorker) travel(travellers []traveller) {
	for depth := 1; depth < len(w.layers); depth++ {
		w.layers[depth].cross(w.key.sub(depth), travellers)
	}
	for i := range travellers {
		word := w.packing.zero + travellers[i].adds
		travellers[i].adds = w.packing.trim(word, w.lasts[word>>(w.packing.lastShift&63)].ceilings)
	}
	w.finish(travellers)
}

// cross takes each traveller through its table in the layer. The look-ups are
// two loops, so that no load waits for the one before it.
func (l *layer) cross(k key, travellers []traveller) {
	for i := range travellers {
		t := &travellers[i]
		own, rest := bits.Mul64(k.draw(t.trial), uint64(t.count))
		t.first = uint32(l.alias.choose(own+uint64(t.first), rest))
	}
	for i := range travellers {
		t := &travellers[i]
		o := &l.outcomes[t.first]
		t.adds, t.first, t.count = t.adds+o.adds, o.first, o.count
	}
}

func (w *tableWorker) tallies() []Tallies {
	w.flush()
	for cell, trials := range w.landed {
		w.ended[w.cells.filled[cell]] += trials
	}
	for i, trials := range w.ended {
		if trials > 0 {
			w.record.record(w.endings[i].values, w.endings[i].label, trials)
		}
	}
	return []Tallies{w.record.tallies()}
}
