// Package resolve is the first stage of a job. It finds what each name in a
// study stands for, sets up every case, and reports all the mistakes at once.
// It plays no trial.
//
// Fill in an [Input], and call the method for the job in hand. The [Study] that
// comes back does not change.
package resolve

import (
	"maps"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// An Input is a study as it was written, with what it may refer to.
type Input struct {
	Study   study.Study
	Library *Library
	// These stand in where the study names no systems, or no baseline.
	DefaultSystems  []string
	DefaultBaseline string
	// Earlier holds mistakes that were found in reading the study or its flags,
	// to be reported with the rest.
	Earlier error
	Workers int // that set up cases; 0 for every core
}

// A Study is a study resolved for one job.
type Study struct {
	// Written is the study with every knob of its settings, variants and
	// experiments named in full.
	Written study.Study
	Library *Library

	Systems  []*System // to compare, the named baseline included
	Baseline *System   // the named one, or else the default; it may not be among Systems
	// Experiments and Checked hold what each of the study's experiments and
	// checks runs, in order.
	Experiments, Checked []*Target

	Settings rules.Settings // the study's, with the flags laid over them
	Variants []Variant
	// Checks holds the study's checks, in a job that tests them. Any other has
	// what those of careers ask for, in Targets.
	Checks  []Check
	Targets []result.Target

	// Runs holds what the job plays and shows.
	Runs []Run
	// Notes tells of settings that reach less far than they may seem to.
	Notes []string

	workers int
}

// Careers returns the careers of the systems that the study compares.
func (s *Study) Careers() []*Target {
	return known(seq.Map(s.Systems, func(s *System) *Target { return s.Target(result.Career) })...)
}

// Results returns finished runs with all that a report says about the study.
// They begin with one for each of its own.
func (s *Study) Results(runs []result.Run) *result.Results {
	r := &result.Results{Format: result.Format, Title: s.Written.Title, Runs: runs, Targets: s.Targets, Charts: s.Written.Charts}
	systems := seq.Distinct(seq.Map(s.Runs, func(run Run) *System { return run.System }))
	r.Systems = seq.Map(seq.Distinct(append(systems, s.swept()...)), func(system *System) result.System { return system.Under(s.Settings).describe() })
	r.Variants = seq.Map(s.Variants, func(v Variant) result.Variant { return result.Variant{Name: v.Name, Set: v.Changes.Settings()} })
	listed := map[string]bool{}
	for _, run := range s.Runs {
		for _, knob := range run.Knobs() {
			_, set := s.Settings.Values[knob.FullName()]
			if knob.Table != "" && knob.Table != knob.Name && !set {
				continue // the table's file stands for its cells
			}
			if name := knob.FullName(); !listed[name] && !sweeps(run.Axes, name) && run.Reads(name) {
				listed[name] = true
				r.Knobs = append(r.Knobs, result.Knob{
					System: knob.Owner, Name: knob.Name, Title: knob.Title, Value: InForce(s.Settings, &knob),
					Default: knob.Default, Origin: string(knob.Origin), Meaning: knob.Meaning, Common: knob.Common,
				})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Settings.Constants)) {
		value := strconv.FormatFloat(s.Settings.Constants[name], 'f', -1, 64)
		r.Knobs = append(r.Knobs, result.Knob{System: result.FreeNumbers, Name: name, Value: value, Origin: string(rules.Assumed), Meaning: "A free number of the study."})
	}
	if slices.Contains(systems, s.Baseline) && len(systems) > 1 {
		r.Baseline = s.Baseline.Name
	}
	return r
}

// swept returns the systems that the runs sweep a knob over.
func (s *Study) swept() (systems []*System) {
	for _, run := range s.Runs {
		for _, a := range seq.Filter(run.Axes, func(a Axis) bool { return a.Knob.Kind == rules.KindSystem }) {
			systems = append(systems, seq.Map(a.Values.Values(), s.Library.named)...)
		}
	}
	return seq.Filter(systems, func(s *System) bool { return s != nil })
}
