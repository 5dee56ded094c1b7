package scenarios

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/scenarios/internal/yardstick"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A target is something that can be run: a system's career, or one of its
// experiments.
type target struct {
	system     *system
	experiment *rules.Experiment // nil for the career
}

// targets returns the system's own experiments, then the yardstick's.
func (s *system) targets() []target {
	var targets []target
	for i := range s.Experiments {
		targets = append(targets, target{s, &s.Experiments[i]})
	}
	if s.Career != nil {
		targets = append(targets, s.career(), s.learning())
	}
	return targets
}

func (s *system) career() target { return target{system: s} }

func (s *system) learning() target { return target{s, new(yardstick.Learning(&s.System))} }

func (s *system) showcase(show *rules.Showcase) target {
	return target{s, &s.Experiments[slices.IndexFunc(s.Experiments, func(e rules.Experiment) bool { return e.Name == show.Experiment })]}
}

func (t target) isCareer() bool { return t.experiment == nil }

func (t target) experimentName() string {
	if t.isCareer() {
		return result.Career
	}
	return t.experiment.Name
}

// name is SYSTEM/EXPERIMENT. It also keys the target's random streams.
func (t target) name() string { return t.system.Name + "/" + t.experimentName() }

func (t target) about() string {
	if t.isCareer() {
		return "One caster's whole career, with a rested and a drained day at each stage."
	}
	return t.experiment.About
}

func (t target) metrics() []rules.Metric {
	if t.isCareer() {
		return yardstick.Metrics()
	}
	return t.experiment.Metrics
}

// A setup is a target under particular settings.
type setup struct {
	rules.Setup
	stages    int    // of a career; otherwise 0
	forbidden string // the rule that forbids the case, if one does
}

// setUp reads the target's knobs, and so finds the mistakes in their settings.
func (t target) setUp(s rules.Settings) (setup, error) {
	if t.isCareer() {
		career, read, err := yardstick.NewCareer(&t.system.System, s)
		if err != nil {
			return setup{Setup: read}, err
		}
		return setup{Setup: read, stages: career.Stages()}, nil
	}
	trial, read, err := s.Trial(t.system.Name, t.experiment)
	rule, _ := trial.(rules.Forbidden)
	return setup{Setup: read, forbidden: string(rule)}, err
}

// metric returns the index of a metric by its name. An empty name is the first.
func (t target) metric(name string) (int, error) {
	var names []string
	for i, metric := range t.metrics() {
		if name == "" || rules.Fold(metric.Name) == rules.Fold(name) {
			return i, nil
		}
		names = append(names, metric.Name)
	}
	return 0, fmt.Errorf("%s has no metric %q%s", t.name(), name, cmp.Or(fault.Suggest(name, names), "; it has "+strings.Join(names, ", ")))
}
