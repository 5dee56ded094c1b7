// Package rules is the language that magic systems are written in.
//
// A rule is plain Go that takes its dice from a [Roller] and its numbers from
// [Knobs]. A [System] offers experiments, each a [Trial] of steps, and a
// [Caster] for careers. Nothing here does I/O or owns a random generator, so
// one text of a rule serves real dice, exact odds and look-up tables alike.
//
// Whatever a system builds from its knobs belongs to one goroutine: every
// worker builds its own, so rules may keep memos and scratch space unlocked.
package rules

import (
	"cmp"
	"strings"

	"github.com/spellcurve/spellcurve/rules/fault"
)

// A System is one set of magic rules.
type System struct {
	Name   string // as users type it, such as "weird-opera"
	Title  string // as charts show it
	Source string // the title and author of the rule text
	About  string // one sentence

	// Extends names the systems that this one is a house rule on, the nearest first.
	Extends []string

	Experiments []Experiment

	// Career reads the knobs that a career needs and returns a caster to play
	// it. It is nil for a system that has experiments only.
	Career func(k *Knobs, y *Yardstick) *Caster

	// Replaced is the career of the base, if this house rule takes the place of some part
	// of it, and so may ignore some of its knobs.
	Replaced func(k *Knobs, y *Yardstick) *Caster

	// Sizes is what the sizes of its casts are measured in, if not in [SpellLevels].
	// SizesUnstated marks a script that does not say.
	Sizes         string
	SizesUnstated bool

	// Unrolled and Untimed say why learning a spell takes no roll, or no time.
	// Each is empty where it does, and is printed under the learning charts.
	Unrolled, Untimed string

	// Caveats say what the yardstick, and not the text, decides about a career.
	Caveats []Caveat

	// Showcases are the system's own charts in a comparison.
	Showcases []Showcase
}

// SpellLevels is the unit of sizes in which the built-in systems are compared.
const SpellLevels = "spell levels"

// Unit returns what the system's sizes are measured in.
func (s *System) Unit() string { return cmp.Or(s.Sizes, SpellLevels) }

// An Experiment is one question that can be put to a system many times.
type Experiment struct {
	Name    string
	About   string // one sentence
	Metrics []Metric

	// Best names the metric that its choices aim at: the highest mean, or the
	// lowest of a Cost. It is empty if it makes none.
	Best string
	// Where is its place in a script, for messages.
	Where fault.Place

	// Counters is the number of counters that its trials keep; see [Tally.Count].
	Counters int
	// Labels says what [Tally.Label] names, such as "build". It is empty if
	// trials are not labelled.
	Labels string

	// Setup reads the experiment's knobs and returns its trial, or [Forbidden].
	// Reading a knob is what declares it, so Setup reads every one of them,
	// whatever their values, before it decides anything.
	Setup func(k *Knobs) Trial
}

// A Metric is one number that a trial yields.
type Metric struct {
	Name string `json:"name"`
	// Title is a few plain words, such as "Power in a day". Without one, a
	// report makes do with the name.
	Title   string `json:"title,omitempty"`
	Unit    string `json:"unit"`
	Meaning string `json:"meaning"`
	// Chance marks a metric that is 0 or 1, so that its mean is a probability.
	Chance bool `json:"chance,omitempty"`
	// Outcome names the metric of texts that this is the chance of one value of.
	Outcome string `json:"outcome_of,omitempty"`
	// Share marks a metric from 0 to 1 with so many values that its histogram is
	// binned from the start.
	Share bool `json:"-"`
	// Cost marks a metric of which less is better, such as time spent.
	Cost bool `json:"cost,omitempty"`
	// Own marks a career's metric that its system adds to the yardstick's.
	Own bool `json:"own,omitempty"`
	// Priced marks an own metric that is a risk, which the player weighs at
	// Price: the power given up to avoid one unit of it. That may be 0.
	Priced bool    `json:"priced,omitempty"`
	Price  float64 `json:"price,omitempty"`
	// Success marks a metric that is 0 in a forbidden case; the others then
	// have no value.
	Success bool `json:"-"`
}

// Succeeds describes a metric that is 1 on success, and 0 on a failure or in
// a forbidden case.
func Succeeds(name, meaning string) Metric {
	return Metric{Name: name, Unit: "chance", Meaning: meaning, Chance: true, Success: true}
}

// Outcome describes the chance that a metric whose values are texts has one of them.
func Outcome(of Metric, text string) Metric {
	title := cmp.Or(of.Title, strings.ReplaceAll(of.Name, "_", " "))
	return Metric{Name: of.Name + "." + text, Title: title + ": " + text, Unit: "chance", Meaning: of.Meaning, Chance: true, Outcome: of.Name}
}

// A Caveat is printed beside the chart of a career metric, such as "day".
type Caveat struct {
	Chart string `json:"chart"`
	Text  string `json:"text"`
	// RestsOn names the knobs that can make it untrue: the system's own, or the
	// yardstick's in full. It is left out once one is changed, or if there is a
	// script. Without any, it rests on them all.
	RestsOn []string `json:"rests_on,omitempty"`
}

// A Showcase is an experiment swept over one whole-number knob.
type Showcase struct {
	Experiment string
	Knob       string
	Axis       string // what the knob is called on a chart
	From, To   int
	// Lift holds knobs that would forbid part of the sweep, with values that
	// allow it. The user's own settings take precedence.
	Lift   map[string]string
	Charts []Chart
}

// A Chart names the metrics that one of a showcase's charts draws: one as a
// curve, or several as stacked bars.
type Chart struct {
	Title   string   `json:"title"`
	Metrics []string `json:"metrics"`
	Legend  []string `json:"legend,omitempty"` // what each stacked metric is called
}
