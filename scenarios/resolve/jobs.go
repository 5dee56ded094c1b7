package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// The trials for each of a sensitivity analysis's moves, unless the study gives
// a number.
const (
	sensitivityCareers = 500
	sensitivityTrials  = 100_000
)

// Run resolves the study's experiments, or its systems' careers if it has none.
func (in Input) Run() (*Study, error) {
	r := in.begin()
	requests := seq.Map(r.choose(len(in.Study.Experiments) > 0), r.complete)
	if systems := in.Study.Systems; len(systems) > 0 && !systems[0].Where.Known() && len(r.Experiments) > 0 && !r.sweepsSystems {
		r.mistakes.Add(errors.New(`--systems has no effect here, since no knob is swept over "systems"; to compare them, use compare`))
	}
	for _, name := range slices.Sorted(maps.Keys(r.Settings.Values)) {
		concerned := func(q Request) bool { return q.Knob(name) != nil || q.System == r.Library.ownerOf(name) }
		if slices.ContainsFunc(requests, concerned) && !slices.ContainsFunc(requests, func(q Request) bool { return q.obeys(name) }) {
			r.note("the study sets %s, but none of these runs uses that value", name)
		}
	}
	return r.finish(requests)
}

// choose returns the study's experiments or its careers, and reads its settings
// for them.
func (r *resolver) choose(experiments bool) []Request {
	if experiments {
		r.readSettings(r.Experiments)
		return r.experiments
	}
	r.readSettings(r.Careers())
	return r.careers()
}

// careers returns a request for each system's career, which it must have.
func (r *resolver) careers() []Request {
	var requests []Request
	for _, s := range r.Systems {
		if career := s.Target(result.Career); career != nil {
			requests = append(requests, Request{Target: career})
		} else {
			r.mistakes.Add(fmt.Errorf("%s has no career, so it cannot be compared; run one of its experiments instead", s.Name))
		}
	}
	for _, q := range requests {
		if first := requests[0].System; q.System.Unit() != first.Unit() {
			r.mistakes.Add(fmt.Errorf("%s measures its sizes in %s, and %s in %s, so they cannot be compared; "+
				`divide one's sizes by what a spell level is worth, and say sizes = %q`,
				first.Name, first.Unit(), q.System.Name, q.System.Unit(), rules.SpellLevels))
			break
		}
	}
	return requests
}

// Sensitivity resolves the careers of the study's systems, or its experiments if
// it has some and names no other systems than theirs, without variants or sweeps. Each must have
// the metric, unless that is empty.
func (in Input) Sensitivity(metric string) (*Study, error) {
	r := in.begin()
	requests := r.choose(len(in.Study.Experiments) > 0 && (len(in.Study.Systems) == 0 || r.sweepsSystems))
	if len(r.sweep) > 0 {
		r.mistakes.Add(errors.New("sensitivity moves every knob itself, so it takes no sweep"))
	}
	if len(r.Variants) > 0 || slices.ContainsFunc(requests, func(q Request) bool { return len(q.Axes) > 0 }) {
		r.note(`sensitivity moves the knobs from the study's "set", so its variants and sweeps are left out`)
	}
	r.Variants, r.sweep = nil, nil
	for i, q := range requests {
		q.Trials = cmp.Or(q.Trials, in.Study.Trials, q.either(sensitivityCareers, sensitivityTrials))
		q = r.complete(q)
		for _, a := range q.Axes {
			if a.Knob.Kind == rules.KindSystem && len(in.Study.Systems) > 0 {
				q.Set = append(slices.Clip(q.Set), a.Values[0])
			}
		}
		q.Axes, q.Precision = nil, 0
		_, err := q.Metric(metric)
		r.mistakes.Add(err)
		requests[i] = q
	}
	return r.finish(requests)
}
