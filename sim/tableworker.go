package sim

import (
	"sync/atomic"

	"github.com/spellcurve/spellcurve/rules"
)

const (
	// batch is how many trials go through a layer together, so that the
	// processor can overlap their look-ups.
	batch = 512
	// maxRemembered bounds the memory for counting outcomes of layered trials.
	maxRemembered = 1<<17 - 1
)

// A tableWorker plays one subject through its tables. Every trial takes its own
// draws. Equal outcomes are counted, and go into the histograms together.
type tableWorker struct {
	*tables
	key     key
	stopped *atomic.Bool
	trial   rules.Trial
	tally   *rules.Tally
	dice    stream
	record  *recorder

	ended      []int64 // by ending
	remembered counter // the words whose trials needed no more dice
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
		tables: t, key: k, stopped: stopped, trial: trial, tally: s.tally(), record: newRecorder(len(s.Metrics)),
		ended: make([]int64, len(t.endings)), remembered: newCounter(),
	}, err
}

func (w *tableWorker) play(from, to int64) {
	var picks [batch]uint32
	root, k := &w.layers[0], w.key.sub(0)
	for ; from < to && !w.stopped.Load(); from += batch {
		picks := picks[:min(batch, to-from)]
		root.alias.pickAll(k, from, picks)
		ended, travellers := w.ended, w.travellers[:0]
		for i, pick := range picks {
			if int(pick) < len(ended) {
				ended[pick]++
			} else {
				travellers = append(travellers, traveller{from + int64(i), root.outcomes[pick]})
			}
		}
		if len(travellers) > 0 {
			w.travel(travellers)
		}
	}
}

// pickAll picks from a single table for consecutive trials.
func (a alias) pickAll(k key, from int64, picks []uint32) {
	counter := uint64(k) + uint64(from)*gamma
	for i := range picks {
		picks[i] = uint32(a.pick(mix(counter), 0, uint32(len(a))))
		counter += gamma
	}
}

func (w *tableWorker) travel(travellers []traveller) {
	for depth := 1; depth < len(w.layers); depth++ {
		w.layers[depth].cross(w.key.sub(depth), travellers)
	}
	for i := range travellers {
		word := w.packing.zero + travellers[i].adds
		travellers[i].adds = w.packing.trim(word, w.lasts[word>>w.packing.lastShift].enough)
	}
	for i := range travellers {
		t := &travellers[i]
		if slot := w.remembered.find(t.adds); slot.n != 0 {
			slot.n++
		} else if !w.stopped.Load() {
			w.meet(t, slot)
		}
	}
}

func (l *layer) cross(k key, travellers []traveller) {
	for i := range travellers {
		t := &travellers[i]
		o := &l.outcomes[l.alias.pick(k.draw(t.trial), t.first, t.count)]
		t.outcome = outcome{t.adds + o.adds, o.first, o.count}
	}
}

// meet finishes a trial whose word is not remembered. If that takes no dice,
// later trials with the same word need only be counted.
func (w *tableWorker) meet(t *traveller, slot *count) {
	w.dice.begin(w.key, t.trial)
	before := w.dice.counter
	w.finish(t.adds, 1)
	if w.dice.counter == before {
		// The count is one ahead, since 0 marks an empty slot.
		if w.remembered.insert(slot, t.adds, 1); w.remembered.used >= maxRemembered {
			w.forget()
		}
	}
}

func (w *tableWorker) finish(word uint64, trials int64) {
	w.tally.Reset()
	w.packing.unpack(word, w.tally.Values)
	w.lasts[word>>w.packing.lastShift].resume(w.trial, &w.dice, w.tally)
	w.record.record(w.tally.Values, w.tally.Label, trials)
}

func (w *tableWorker) forget() {
	for word, n := range w.remembered.drain() {
		if n > 1 {
			w.finish(word, n-1)
		}
	}
}

func (w *tableWorker) tallies() []Tallies {
	w.forget()
	for i, trials := range w.ended {
		if trials > 0 {
			w.record.record(w.endings[i].values, w.endings[i].label, trials)
		}
	}
	return []Tallies{w.record.tallies()}
}
