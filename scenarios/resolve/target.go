package resolve

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/internal/yardstick"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// The trials of a study that names no number. With a precision, the cap is a
// hundred times as many.
const (
	DefaultCareers = 10_000
	DefaultTrials  = 1_000_000
)

// A Target is something that can be run: one of a system's experiments, or its
// career.
type Target struct {
	System     *System
	Experiment string // its name within the system
	About      string
	Labels     string // see [rules.Experiment.Labels]

	experiment *rules.Experiment // nil for a career
	defaults   func() Setup
	found      []rules.Knob // that only some of the study's settings bring
}

// A Setup is what a target comes to under some settings.
type Setup struct {
	rules.Setup
	Metrics   []rules.Metric // at each stage, if it has stages
	Stages    int            // of a career; otherwise 0
	Forbidden string         // the rule that forbids the case, if one does
}

// newTargets returns the system's own experiments, then the yardstick's.
func newTargets(s *System) []*Target {
	var targets []*Target
	add := func(name, about, labels string, e *rules.Experiment) {
		t := &Target{System: s, Experiment: name, About: about, Labels: labels, experiment: e}
		t.defaults = sync.OnceValue(func() Setup {
			// A mistake in the defaults is reported when the target is set up to run.
			setup, _ := t.setUp(rules.Settings{})
			return setup
		})
		targets = append(targets, t)
	}
	for _, e := range s.Experiments {
		add(e.Name, e.About, e.Labels, &e)
	}
	if s.Career != nil {
		add(result.Career, "One caster's whole career, with a rested and a drained day at each level.", "", nil)
		e := yardstick.Learning(&s.System)
		add(e.Name, e.About, e.Labels, &e)
	}
	return targets
}

// setUp reads the target's knobs under some settings.
func (t *Target) setUp(s rules.Settings) (Setup, error) {
	if t = t.under(s); t.experiment != nil {
		trial, read, err := s.Trial(t.System.Name, t.experiment)
		forbidden, _ := trial.(rules.Forbidden)
		return Setup{Setup: read, Metrics: t.experiment.Metrics, Forbidden: string(forbidden)}, err
	}
	career, read, err := yardstick.NewCareer(&t.System.System, s)
	if err != nil {
		return Setup{Setup: read, Metrics: yardstick.Metrics()}, err
	}
	return Setup{Setup: read, Metrics: career.Metrics(), Stages: career.Stages()}, nil
}

// Name returns SYSTEM/EXPERIMENT. It also keys the target's random streams.
func (t *Target) Name() string { return t.System.Name + "/" + t.Experiment }

// IsCareer reports whether the target is its system's career.
func (t *Target) IsCareer() bool { return t.experiment == nil }

// either returns the first number for a career, and the second for an experiment.
func (t *Target) either(careers, trials int64) int64 {
	if t.IsCareer() {
		return careers
	}
	return trials
}

// under returns the target as some settings have it; see [System.Under].
func (t *Target) under(s rules.Settings) *Target {
	return cmp.Or(t.System.Under(s).Target(t.Experiment), t)
}

// KnobsUnder returns the knobs that the target may read under some settings.
func (t *Target) KnobsUnder(s rules.Settings) []rules.Knob {
	return seq.Union(t.under(s).defaults().Knobs, t.found, rules.Knob.FullName)
}

// Knobs returns the knobs that the target reads, the yardstick's too. If the study
// has house rules' scripts for its system, they are followed by those scripts' own,
// and then by those of its other tables and characters.
func (t *Target) Knobs() []rules.Knob { return seq.Union(t.ownKnobs(), t.found, rules.Knob.FullName) }

func (t *Target) ownKnobs() []rules.Knob {
	knobs := t.defaults().Knobs
	for _, rule := range t.System.houseRules {
		if own := rule.Target(t.Experiment); own != nil {
			knobs = seq.Union(knobs, append([]rules.Knob{study.ScriptKnob(t.System.Name)}, own.Knobs()...), rules.Knob.FullName)
		}
	}
	return knobs
}

// KnobsInUse is [Target.Knobs] without caster_level, unless a default uses that.
func (t *Target) KnobsInUse() []rules.Knob {
	return seq.Filter(t.Knobs(), func(k rules.Knob) bool { return k.FullName() != result.LevelKnob || t.defaults().ByLevel })
}

func metricName(m rules.Metric) string { return m.Name }

// Knob returns the target's knob with a full name, or nil.
func (t *Target) Knob(name string) *rules.Knob {
	knobs, name := t.Knobs(), rules.Fold(name)
	if i := slices.IndexFunc(knobs, func(k rules.Knob) bool { return rules.Fold(k.FullName()) == name }); i >= 0 {
		return &knobs[i]
	}
	if script := study.ScriptKnob(t.System.Name); rules.Fold(script.FullName()) == name {
		return &script
	}
	return nil
}

func (t *Target) takes(c Change) bool { return t.Knob(c.Knob) != nil }

// Metrics returns what a trial yields; in a career, at each stage. Like
// [Target.Knobs], they end with those that only a house rule's script has.
func (t *Target) Metrics() []rules.Metric {
	metrics := t.defaults().Metrics
	for _, rule := range t.System.houseRules {
		if own := rule.Target(t.Experiment); own != nil {
			metrics = seq.Union(metrics, own.Metrics(), metricName)
		}
	}
	return metrics
}

// Metric returns the metric with a name. An empty name is the first.
func (t *Target) Metric(name string) (rules.Metric, error) {
	for _, metric := range t.Metrics() {
		if name == "" || rules.Fold(metric.Name) == rules.Fold(name) {
			return metric, nil
		}
	}
	return rules.Metric{}, fmt.Errorf("%s has no metric %q%s", t.Name(), name, nearestOrAll(name, seq.Map(t.Metrics(), metricName)))
}
