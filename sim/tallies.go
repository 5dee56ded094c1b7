package sim

import (
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/sim/internal/counter"
)

// Tallies is what the trials of one subject added up to.
type Tallies struct {
	Metrics []Histogram `json:"metrics"`
	// Diffs tallies each trial's difference from the job's first subject, where
	// both had a value. It is nil for the first subject itself.
	Diffs []Histogram `json:"diffs,omitempty"`
	// Unpaired is nil unless some trial gave a value to only one of the two.
	Unpaired []Unpaired `json:"unpaired,omitempty"`
	Counts   Counts     `json:"counts,omitempty"`
	// Play is how choices were made at each stage. It is nil if there are none.
	Play []rules.Policy `json:"play,omitempty"`
	// Learners is set, with an entry for each metric, in a job that has good play.
	Learners []ByLearner `json:"learners,omitempty"`
}

// Merge adds other's trials to t, and takes over its memory. Both tally the
// same subject, unless t is the zero value.
func (t *Tallies) Merge(other Tallies) {
	if t.Metrics == nil && t.Counts == nil {
		*t = other
		return
	}
	if t.Counts == nil {
		t.Counts = Counts{}
	}
	for i := range other.Metrics {
		t.Metrics[i].Merge(other.Metrics[i])
	}
	for i := range other.Diffs {
		t.Diffs[i].Merge(other.Diffs[i])
	}
	if t.Unpaired == nil {
		t.Unpaired, other.Unpaired = other.Unpaired, nil
	}
	for i, u := range other.Unpaired {
		t.Unpaired[i].Before.Merge(u.Before)
		t.Unpaired[i].After.Merge(u.After)
	}
	for stage, play := range other.Play[:min(len(other.Play), len(t.Play))] {
		if play == rules.Good {
			t.Play[stage] = play
		}
	}
	for column, sums := range other.Learners[:min(len(other.Learners), len(t.Learners))] {
		for i, sum := range sums {
			t.Learners[column][i].merge(sum)
		}
	}
	for mark, n := range other.Counts {
		t.Counts[mark] += n
	}
}

// A recorder is one worker's running tally of rows of values.
type recorder struct {
	metrics []rules.Metric
	recent  []counter.Counter
	earlier []Histogram
	shares  []shareTally // in place of those, for a column that is a share
	labels  map[string]*int64
}

func newRecorder(metrics []rules.Metric) *recorder {
	n := len(metrics)
	r := &recorder{metrics, make([]counter.Counter, n), make([]Histogram, n), make([]shareTally, n), map[string]*int64{}}
	for column := range r.recent {
		r.recent[column] = counter.New()
	}
	return r
}

// record counts n trials that ended with the same values and label.
func (r *recorder) record(values []rules.Value, label string, n int64) {
	r.rows(values, len(values), n)
	r.label(label, n)
}

// rows counts n trials for each row of values, a column at a time.
func (r *recorder) rows(values []rules.Value, width int, n int64) {
	for column := range min(len(r.recent), len(values)) {
		r.column(column, values[column:], width, n)
	}
}

// column counts n trials for the first value of each row.
func (r *recorder) column(column int, values []rules.Value, width int, n int64) {
	if r.metrics[column].Share {
		for i := 0; i < len(values); i += width {
			if values[i] != rules.NoValue {
				r.shares[column].add(values[i], n)
			}
		}
		return
	}
	counter.AddEach(&r.recent[column], values, width, n)
	if r.recent[column].Len() >= MaxBins/2 {
		r.flush(column)
	}
}

func (r *recorder) label(label string, n int64) {
	if label == "" {
		return
	}
	if trials := r.labels[label]; trials != nil {
		*trials += n
	} else {
		r.labels[label] = new(n)
	}
}

func (r *recorder) flush(column int) {
	bins := make([]Bin, 0, r.recent[column].Len())
	for word, n := range r.recent[column].All() {
		if value := rules.Value(word); value != rules.NoValue {
			bins = append(bins, Bin{value, n})
		}
	}
	r.recent[column].Clear()
	r.earlier[column].Merge(newHistogram(bins))
}

// tallies ends the recording.
func (r *recorder) tallies() Tallies {
	for column := range r.recent {
		r.flush(column)
		r.earlier[column].Merge(r.shares[column].histogram())
	}
	t := Tallies{Metrics: r.earlier, Counts: Counts{}}
	for label, trials := range r.labels {
		t.Counts[Mark{Kind: LabelMark, Label: label}] = *trials
	}
	return t
}
