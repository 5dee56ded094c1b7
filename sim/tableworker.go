package sim

import (
	"math/bits"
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
	ended      []int64 // trials, by the root's ending
	picks      [batch]uint32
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
		stopped: stopped, ended: make([]int64, len(t.endings)),
	}, err
}

func (w *tableWorker) play(from, to int64) {
	root, k := &w.layers[0], w.key.sub(0)
	for ; from < to && !w.stopped.Load(); from += batch {
		picks := w.picks[:min(batch, to-from)]
		root.alias.pickEach(k, from, picks)
		ended, n := w.ended, 0
		for i, pick := range picks {
			if int(pick) < len(ended) {
				ended[pick]++
				continue
			}
			t, o := &w.travellers[n%batch], &root.outcomes[pick]
			t.trial, t.adds, t.first, t.count = from+int64(i), o.adds, o.first, o.count
			n++
		}
		w.travel(w.travellers[:n])
	}
}

// pickEach is the engine's inner loop. It picks from a single table for one
// trial after another.
//
//go:noinline
func (a alias) pickEach(k key, from int64, picks []uint32) {
	counter := uint64(k) + uint64(from)*gamma
	for i := range picks {
		picks[i] = uint32(a.choose(bits.Mul64(mix(counter), uint64(len(a)))))
		counter += gamma
	}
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
	for i, trials := range w.ended {
		if trials > 0 {
			w.record.record(w.endings[i].values, w.endings[i].label, trials)
		}
	}
	return []Tallies{w.record.tallies()}
}
