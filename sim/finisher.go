package sim

import (
	"encoding/binary"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// An ending is what a trial's Finish adds to its metrics, with its label.
type ending struct {
	values []rules.Value
	label  string
}

// settles finishes a trial from a place, and reports whether that took no dice.
// If it did take some, the tally is spoilt.
func (p *place) settles(trial rules.Trial, t *rules.Tally) bool {
	if !p.done {
		return false
	}
	var probe stream
	p.resume(trial, &probe, t)
	return probe.counter == 0
}

// mostRemembered bounds each of a finisher's tables, and so its memory.
const mostRemembered = 1<<18 - 1

// A finisher ends the trials that have been through every layer, for one worker.
// Finish reads only the last state and the counters, which are a word's high
// bits. So it runs once for each of those, and trials are only counted, by their
// ending and their low bits.
type finisher struct {
	*tables
	key    key
	trial  rules.Trial
	tally  *rules.Tally
	dice   stream
	record *recorder

	known   counter // by high bits: needsDice, or 1 + an index into met
	met     []ending
	indices map[string]int // into met, by contents
	counts  counter
	words   [batch]uint64
}

const needsDice = -1

// finish takes the trials' words, with their counters trimmed.
func (f *finisher) finish(travellers []traveller) {
	split, words := f.packing.counterShift&63, f.words[:0]
	for i := range travellers {
		t := &travellers[i]
		slot := f.known.find(t.adds >> split)
		index := slot.n
		if index == 0 {
			index = f.meet(t.adds)
			f.known.insert(slot, t.adds>>split, index)
		}
		if index == needsDice {
			f.roll(t)
			continue
		}
		words = append(words, uint64(index-1)<<split|t.adds&(1<<split-1))
	}
	addEach(&f.counts, words, 1, 1)
	if max(f.known.used, f.counts.used) > mostRemembered-batch {
		f.flush()
	}
}

// load puts a word into the tally, and returns where its trial stands.
func (f *finisher) load(word uint64) *place {
	f.tally.Reset()
	f.packing.unpack(word, f.tally.Values)
	return &f.lasts[word>>f.packing.lastShift].place
}

func (f *finisher) meet(word uint64) int64 {
	last, metrics := f.load(word), f.tally.Values[:len(f.record.recent)]
	if clear(metrics); !last.settles(f.trial, f.tally) {
		return needsDice
	}
	contents := append(make([]byte, 0, 256), f.tally.Label...)
	for _, value := range metrics {
		contents = binary.LittleEndian.AppendUint64(contents, uint64(value))
	}
	index, known := f.indices[string(contents)]
	if !known {
		index = len(f.met)
		f.indices[string(contents)] = index
		f.met = append(f.met, ending{slices.Clone(metrics), f.tally.Label})
	}
	return int64(index + 1)
}

// roll plays the rest of a trial die by die.
func (f *finisher) roll(t *traveller) {
	f.dice.begin(f.key, t.trial)
	f.load(t.adds).resume(f.trial, &f.dice, f.tally)
	f.record.record(f.tally.Values, f.tally.Label, 1)
}

// flush records the counted trials, and forgets their endings.
func (f *finisher) flush() {
	split := f.packing.counterShift
	for word, trials := range f.counts.all() {
		end := &f.met[word>>split]
		f.load(word & (1<<split - 1))
		for metric, value := range end.values {
			if value == rules.NoValue {
				f.tally.Omit(metric)
			} else {
				f.tally.Values[metric] = f.tally.Values[metric].Plus(value)
			}
		}
		f.record.record(f.tally.Values, end.label, trials)
	}
	f.counts.empty()
	f.known.empty()
	clear(f.indices)
	f.met = f.met[:0]
}
