package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// chartExactWork is the budget for each exact mean in the charts that a comparison adds
// by itself, which have many cases.
const chartExactWork = 200_000

// Careers resolves the systems' careers alone. It takes any setting that
// [Input.Comparison] would.
func (in Input) Careers() (*Study, error) {
	r := in.begin()
	return r.finish(seq.Map(r.compare(), r.complete))
}

// Comparison resolves the careers, the study's experiments, and the runs behind
// each system's learning and showcase charts, in that order. A sweep leaves out
// the last.
func (in Input) Comparison() (*Study, error) {
	r := in.begin()
	requests := seq.Map(slices.Concat(r.compare(), r.experiments), r.complete)
	if careers := r.Careers(); len(r.sweep) == 0 && len(careers) > 0 {
		for _, t := range careers {
			requests = append(requests, r.charts(t.System, cmp.Or(in.Study.Trials, DefaultCareers))...)
		}
		r.noteSideCharts(requests)
	}
	return r.finish(requests)
}

// compare reads the study's settings for a comparison, and returns its careers.
func (r *resolver) compare() []Request {
	r.readSettings(slices.Concat(r.Careers(), r.Experiments), compared(r.Systems)...)
	return r.careers()
}

// compared returns the careers and the showcases of some systems.
func compared(systems []*System) []*Target {
	var targets []*Target
	for _, s := range systems {
		targets = append(targets, s.Target(result.Career))
		for _, show := range s.Showcases {
			targets = append(targets, s.Target(show.Experiment))
		}
	}
	return known(targets...)
}

// charts returns the runs behind a system's learning and showcase charts.
func (r *resolver) charts(s *System, trials int64) []Request {
	shows := s.Showcases
	if played := s.Under(r.Settings); played.Unrolled == "" || played.Untimed == "" {
		shows = slices.Concat([]rules.Showcase{{Experiment: result.Learning, Knob: result.LearningKnob, Axis: "Spell level", From: 1, To: 9}}, shows)
	}
	var requests []Request
	for _, show := range shows {
		t := s.Target(show.Experiment)
		a := Axis{Knob: t.Knob(s.Name + "." + show.Knob), Title: show.Axis}
		for value := show.From; value <= show.To; value++ {
			a.Values = append(a.Values, Set(a.Knob.FullName(), strconv.Itoa(value)))
		}
		q := Request{Target: t, Axes: []Axis{a}, Trials: trials, ExactWork: chartExactWork, Showcase: show.Charts}
		for _, name := range slices.Sorted(maps.Keys(show.Lift)) {
			if _, set := r.Settings.Values[s.Name+"."+name]; !set {
				q.Set = append(q.Set, Set(s.Name+"."+name, show.Lift[name]))
			}
		}
		requests = append(requests, q)
	}
	return requests
}

// noteSideCharts tells of each setting that changes a side chart but no career.
func (r *resolver) noteSideCharts(requests []Request) {
	for _, name := range slices.Sorted(maps.Keys(r.Settings.Values)) {
		i := slices.IndexFunc(requests, func(q Request) bool { return q.obeys(name) })
		if i >= 0 && requests[i].Showcase != nil {
			var instead string
			if knob := requests[i].Knob(name); knob.InCareer != "" {
				instead = "; careers use " + knob.InCareer
			}
			r.note("%s changes the %s charts, but no career%s", name, requests[i].Name(), instead)
		}
	}
}

// sweptByChart reports whether a knob is the axis of one of a system's showcases.
func sweptByChart(t *Target, knob string) bool {
	return slices.ContainsFunc(t.System.Showcases, func(show rules.Showcase) bool {
		return show.Experiment == t.Experiment && t.System.Name+"."+show.Knob == knob
	})
}
