package result

import "github.com/spellcurve/spellcurve/rules"

// The names of the experiments that the yardstick gives every system.
const (
	// Career has a row for each stage and metric.
	Career = "career"
	// Learning has the metrics "learned" and "weeks". A comparison sweeps it
	// over [LearningKnob].
	Learning = "learning"
)

// A Run is one experiment of one system, over its variants and its sweep.
type Run struct {
	System     string   `json:"system"`
	Experiment string   `json:"experiment"`
	About      string   `json:"about,omitempty"`
	Metrics    []Metric `json:"metrics"`
	// Set holds the settings that applied to this run alone.
	Set []Setting `json:"set,omitempty"`
	// Price is set where the run replaced the price of one of a career's metrics.
	Price *Price `json:"price,omitempty"`
	// Lever marks a probe that moves one of a system's rules, and not an assumption.
	Lever bool `json:"lever,omitempty"`
	// Sweep has an axis for each swept knob.
	Sweep []Axis `json:"sweep,omitempty"`
	// Labels says what the cases' Labels count, such as "build".
	Labels string `json:"labels,omitempty"`
	// Showcase is set where a system chose this run's charts itself.
	Showcase []Chart `json:"showcase,omitempty"`

	// Cases goes through the sweep, the last axis fastest. At each point the
	// unchanged rules come first, then each variant that touches the run.
	Cases []Case `json:"cases"`
}

// A Metric describes one number that a trial yields.
type Metric = rules.Metric

// An Axis is a swept knob and its values, which may be formulas.
type Axis struct {
	Knob   string   `json:"knob"` // the name of its CSV column
	Title  string   `json:"title,omitempty"`
	Values []string `json:"values"`
	// Systems says that the values are the names of systems.
	Systems bool `json:"systems,omitempty"`
}

// A Chart draws one metric as a curve over the sweep, or several as stacked bars.
type Chart = rules.Chart

// A Case is the trials played under one set of knob values.
type Case struct {
	Variant string   `json:"variant,omitempty"` // empty for the unchanged rules
	At      []string `json:"at,omitempty"`      // a value for each axis
	Engine  string   `json:"engine"`            // dice, tables or exact
	Trials  int64    `json:"trials"`
	// Forbidden names the rule that forbids the case, if one does.
	Forbidden string   `json:"forbidden,omitempty"`
	Notes     []string `json:"notes,omitempty"`
	// Stopped says what ended a run to a precision.
	Stopped Stop `json:"stopped,omitempty"`

	// Rows goes through the metrics in order; in a career, stage by stage.
	Rows []Row `json:"rows"`

	Labels []Count   `json:"labels,omitempty"` // the most common first
	Casts  []CastUse `json:"casts,omitempty"`
	Pools  []PoolUse `json:"pools,omitempty"`
	// Decisions says how an experiment's choices are made: exactly under best play, and
	// from a sample under good play.
	Decisions []Decision `json:"decisions,omitempty"`
}

// A Decision says how one side makes the choices that have one label.
type Decision = rules.Decision

// An OptionUse says how often one option of a [Decision] is taken.
type OptionUse = rules.OptionUse

// A Situation is one state in which a [Decision] is met.
type Situation = rules.Situation

// A Fact is one thing that is known in a [Situation].
type Fact = rules.Fact

// A Condition is one test in a rule of thumb for a [Decision].
type Condition = rules.Condition

// A Stop is what ended a run to a precision.
type Stop string

// The two ways in which a run to a precision ends.
const (
	ReachedPrecision Stop = "precision"
	ReachedCap       Stop = "cap"
)

// Row returns the row of a metric, or nil. Stage is 0 outside a career.
func (c *Case) Row(stage int, metric string) *Row {
	for i := range c.Rows {
		if row := &c.Rows[i]; row.Stage == stage && row.Metric == metric {
			return row
		}
	}
	return nil
}

// Tries returns how many casts a career's rested days try over some levels, on
// average, and how many of those fail.
func (c *Case) Tries(levels Span) (tried, failed float64) {
	for _, use := range c.Casts {
		if levels.From <= use.Stage && use.Stage <= levels.To {
			tried += float64(use.Chosen) / float64(c.Trials)
		}
	}
	for _, row := range c.Rows {
		if row.Metric == MisfiresMetric && row.Summary != nil && levels.From <= row.Stage && row.Stage <= levels.To {
			failed += row.Summary.Mean
		}
	}
	return tried, failed
}

// A Row is one metric of one case.
type Row struct {
	Stage  int    `json:"stage,omitempty"`
	Metric string `json:"metric"`
	// Summary is nil where the metric had no value, and Note says why.
	Summary *Summary `json:"summary,omitempty"`
	Exact   *float64 `json:"exact,omitempty"` // the exact mean, where known
	// Play is how choices were made: best, good or biggest. It is empty where there are none.
	// Under good play the numbers are what learned tactics achieve, and none is exact.
	Play Play `json:"play,omitempty"`
	// Possible is set where a check has looked for outcomes too rare for the
	// trials to show. It holds the lowest and the highest that were found.
	Possible *Range `json:"possible,omitempty"`
	// Share is set under the exact engine, for a metric that does not always have
	// a value: the chance that it has.
	Share float64 `json:"share,omitempty"`
	// Diff is the variant's mean less that of the unchanged rules, with a paired
	// interval.
	Diff *Estimate `json:"diff,omitempty"`
	Note string    `json:"note,omitempty"`
}

// A Play is a way of making choices.
type Play = rules.Policy

// The kinds of play that reports tell apart.
const (
	BestPlay = rules.Best
	GoodPlay = rules.Good
)

// An Estimate is a mean with its standard error and its 95% interval.
type Estimate struct {
	Mean   float64 `json:"mean"`
	StdErr float64 `json:"stderr"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
}

// Clear reports whether the interval lies wholly to one side of zero.
func (e Estimate) Clear() bool { return e.Low > 0 || e.High < 0 }

// A Summary describes the values that a metric took.
type Summary struct {
	Trials int64 `json:"trials"` // not counting those that gave no value
	Estimate
	SD        float64   `json:"sd"`
	Min       float64   `json:"min"`
	P10       float64   `json:"p10"`
	P50       float64   `json:"p50"`
	P90       float64   `json:"p90"`
	Max       float64   `json:"max"`
	Histogram Histogram `json:"histogram"`
	// MeanOnly says that the exact engine could solve the mean, but not the SD,
	// the percentiles, the extremes or the histogram.
	MeanOnly bool `json:"mean_only,omitempty"`
	// NoMin and NoMax say that the exact engine left off a tail too unlikely to
	// follow, so Min or Max is only the last value that it reached.
	NoMin bool `json:"no_min,omitempty"`
	NoMax bool `json:"no_max,omitempty"`
}

// A Histogram counts the trials that had each value, in ascending order.
type Histogram struct {
	Values []float64 `json:"values"`
	Counts []int64   `json:"counts"`
	// Chances takes the place of Counts under the exact engine. They add up to 1.
	Chances []float64 `json:"chances,omitempty"`
	// Width is 0 where the values are exact. Otherwise there were too many to
	// keep, and each is the lower edge of a bin this wide.
	Width float64 `json:"width,omitempty"`
}

// A Count is the number of trials that ended with a label.
type Count struct {
	Label  string  `json:"label"`
	Trials int64   `json:"trials"`
	Chance float64 `json:"chance,omitempty"` // in place of Trials, under the exact engine
}

// A CastUse says how often the rested days of one stage used a kind of cast.
type CastUse struct {
	Stage   int    `json:"stage"`
	Label   string `json:"label"`
	Offered int64  `json:"offered"` // days on which it was in the kit
	Chosen  int64  `json:"chosen"`  // times that it was tried
}

// A PoolUse says what the rested days of one stage left of a pool.
type PoolUse struct {
	Stage int    `json:"stage"`
	Label string `json:"label"`
	Days  int64  `json:"days"`  // on which it was prepared
	Size  int64  `json:"size"`  // at the start, summed over those days
	Left  int64  `json:"left"`  // at the end, summed over those days
	Spent int64  `json:"spent"` // days that left too little for any cast
}

// Odds is the exact distribution of a dice expression, in ascending order.
type Odds struct {
	Expression string `json:"expression"`
	// Words says how the expression was read, if it has dice.
	Words string `json:"words,omitempty"`
	// NoMin and NoMax mark an end at which exploding dice go on for ever, and
	// Values stops only because the rest is so unlikely.
	NoMin   bool      `json:"no_min,omitempty"`
	NoMax   bool      `json:"no_max,omitempty"`
	Values  []float64 `json:"values"`
	Chances []float64 `json:"chances"`
}
