package scenarios

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/scenarios/internal/balance"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

// Check tests the study's checks, under its settings and without its variants.
func (l *Lab) Check(ctx context.Context) (*result.Results, error) {
	suite, m := l.suite()
	runs, err := l.play(ctx, m, suite.requests)
	if err != nil {
		return nil, err
	}
	return l.checked(suite, runs), nil
}

// A suite is a study's checks, and the runs that they need, each once.
type suite struct {
	requests []request
	checks   []check
}

// A check is a balance check, with the indices of its runs in a suite.
type check struct {
	balance.Check
	run, against int // against is -1 unless the check is relative
}

// suite resolves the study's checks, and finds all their mistakes.
func (l *Lab) suite() (*suite, *mistakes) {
	var (
		named   []error
		against = make([]target, len(l.checks))
	)
	for i, c := range l.study.Checks {
		if l.checks[i].system != nil && c.RelativeTo.Text != "" {
			t, err := l.reference(l.checks[i], c.RelativeTo)
			against[i], named = t, append(named, err)
		}
	}
	m := l.apply(knownTargets(l.checks), knownTargets(against)...)
	m.note(errors.Join(named...))
	if len(l.checks) == 0 && m.err() == nil {
		m.note(errors.New("the study has no checks; add a \"checks\" section, as in the study that `spellcurve init` writes"))
	}
	if len(l.sweep) > 0 {
		m.note(errors.New("checks cannot be swept; give each case a check with a \"set\" of its own"))
	}
	if len(l.variants) > 0 {
		l.note("checks test the rules under the study's \"set\", so its variants are left out")
	}
	l.variants, l.sweep = nil, nil
	s := &suite{}
	for i, c := range l.study.Checks {
		if l.checks[i].system != nil {
			l.addCheck(s, m, c, knownTargets([]target{l.checks[i], against[i]}))
		}
	}
	return s, m
}

func knownTargets(targets []target) []target {
	return slices.DeleteFunc(slices.Clone(targets), func(t target) bool { return t.system == nil })
}

// reference returns the same experiment of the system that a check is relative to.
func (l *Lab) reference(t target, system study.Name) (target, error) {
	system.Text = strings.TrimSpace(system.Text) + "/" + t.experimentName()
	against, err := l.library.target(system)
	if against.system == t.system {
		return target{}, system.Errorf("%s relative to itself is always 1; name another system", t.system.Name)
	}
	return against, err
}

// addCheck adds a check of the first target, relative to the second if there is one.
func (l *Lab) addCheck(s *suite, m *mistakes, c study.Check, targets []target) {
	if c.Min == nil && c.Max == nil {
		m.note(c.Errorf("the check of %s has no bound", targets[0].name()))
	}
	set := l.changes(scope{targets, targets[0].system}, c.Set, m)
	added := check{balance.Check{Min: c.Min, Max: c.Max, Stages: c.Stages}, -1, -1}
	for i, t := range targets {
		own := slices.DeleteFunc(slices.Clone(set), func(c change) bool { return l.knobOf(t, c.knob) == nil })
		r := l.asked(m, []request{{target: t, set: own}})[0]
		index, err := t.metric(cmp.Or(added.Metric, c.Metric.Text))
		if err != nil && (i == 0 || added.Metric != "") {
			m.note(cmp.Or(c.Metric.Source, c.Source).Errorf("%w", err))
		}
		if i > 0 {
			added.Relative, added.against = t.system.Name, s.add(r)
			continue
		}
		if added.Subject, added.run = t.name()+withSettings(r.set), s.add(r); err == nil {
			added.Metric = t.metrics()[index].Name
		}
		m.note(l.stagesExist(c, r))
	}
	s.checks = append(s.checks, added)
}

func withSettings(set []change) string {
	if len(set) == 0 {
		return ""
	}
	var parts []string
	for _, c := range set {
		parts = append(parts, c.knob+" = "+c.Value)
	}
	return " with " + strings.Join(parts, ", ")
}

func (l *Lab) stagesExist(c study.Check, r request) error {
	if len(c.Stages) == 0 {
		return nil
	}
	if !r.isCareer() {
		return c.Errorf("%s is not a career, so it has no stages to check; to set a knob for this check, use \"set\"", r.name())
	}
	// The other settings are left out, since their mistakes would hide this one.
	length := changed(l.settings, r.set)
	maps.DeleteFunc(length.Values, func(knob string, _ rules.Setting) bool { return knob != stagesKnob })
	read, err := r.setUp(length)
	if i := slices.IndexFunc(c.Stages, func(stage int) bool { return stage < 1 || stage > read.stages }); err == nil && i >= 0 {
		return c.Errorf("%s has stages 1 to %d, so stage %d cannot be checked; change \"stages\", or set %s", r.name(), read.stages, c.Stages[i], stagesKnob)
	}
	return nil
}

// add returns the index of a request, adding it unless the suite has its like.
func (s *suite) add(r request) int {
	same := func(other request) bool {
		return fmt.Sprint(other.name(), describeChanges(other.set)) == fmt.Sprint(r.name(), describeChanges(r.set))
	}
	if !slices.ContainsFunc(s.requests, same) {
		s.requests = append(s.requests, r)
	}
	return slices.IndexFunc(s.requests, same)
}

// test tests the checks against a run for each of the suite's requests.
func (s *suite) test(runs []result.Run) []result.Check {
	tested := make([]result.Check, len(s.checks))
	for i, c := range s.checks {
		var against *result.Case
		if c.against >= 0 {
			against = &runs[c.against].Cases[0]
		}
		tested[i] = c.Test(&runs[c.run].Cases[0], against)
	}
	return tested
}

func (l *Lab) checked(s *suite, runs []result.Run) *result.Results {
	r := l.results(s.requests, runs)
	r.Checks = s.test(runs)
	return r
}
