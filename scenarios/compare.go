package scenarios

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/sim/result"
)

// chartExactWork is the budget for exact means in the many cases of the charts
// that a comparison adds by itself.
const chartExactWork = 200_000

// compareRequests returns a comparison's runs, and the probes that its analyses
// need. Without full, there are only the careers.
func (l *Lab) compareRequests(full bool) (shown, probes []request, m *mistakes) {
	shown = l.careerRequests()
	careers := targetsOf(shown)
	var showcases []target
	for _, s := range l.systems {
		showcases = append(showcases, s.compared()...)
	}
	m = l.apply(slices.Concat(careers, targetsOf(l.experiments)), showcases...)
	l.needCareers(m)
	if !full {
		return l.asked(m, shown), nil, m
	}
	shown = l.asked(m, slices.Concat(shown, l.experiments))
	if len(l.sweep) > 0 || len(careers) == 0 {
		return shown, nil, m
	}
	played := cmp.Or(l.study.Trials, DefaultCareers)
	trials := max(played, min(DefaultTrials, played*DefaultTrials/DefaultCareers))
	for _, t := range careers {
		shown = append(shown, l.charts(t.system, trials)...)
	}
	l.checkReach(m, shown, careers)
	return shown, l.probes(careers, played), m
}

// charts returns the runs behind a system's learning and showcase charts.
func (l *Lab) charts(s *system, trials int64) []request {
	chart := func(t target, knob, title string, from, to int) request {
		a := axis{knob: l.knobOf(t, s.Name+"."+knob), title: title}
		for value := from; value <= to; value++ {
			a.values = append(a.values, change{a.knob.FullName(), rules.Setting{Value: strconv.Itoa(value)}})
		}
		return request{target: t, axes: []axis{a}, trials: trials, exact: chartExactWork}
	}
	var requests []request
	if s.Unrolled == "" || s.Untimed == "" {
		requests = append(requests, chart(s.learning(), "spell_level", "Spell level", 1, 9))
	}
	for i := range s.Showcases {
		show := &s.Showcases[i]
		r := chart(s.showcase(show), show.Knob, show.Axis, show.From, show.To)
		for _, name := range slices.Sorted(maps.Keys(show.Lift)) {
			if _, set := l.settings.Values[s.Name+"."+name]; !set {
				r.set = append(r.set, change{s.Name + "." + name, rules.Setting{Value: show.Lift[name]}})
			}
		}
		for _, c := range show.Charts {
			r.showcase = append(r.showcase, result.Chart(c))
		}
		requests = append(requests, r)
	}
	return requests
}

// checkReach warns of a setting that changes a side chart but no career, and
// refuses a flag that every chart overrides with its own sweep.
func (l *Lab) checkReach(m *mistakes, requests []request, careers []target) {
	for _, name := range slices.Sorted(maps.Keys(l.settings.Values)) {
		if l.find(careers, name) != nil {
			continue
		}
		i := slices.IndexFunc(requests, func(r request) bool { return l.knobOf(r.target, name) != nil && !sweeps(r.axes, name) })
		switch {
		case i < 0 && l.settings.Values[name].Where == "":
			m.note(l.misplaced(newScope(careers...), l.ownerOf(name).targets(), name))
		case i >= 0 && requests[i].showcase != nil:
			text := fmt.Sprintf("%s changes the %s charts, but no career", name, requests[i].name())
			if instead := l.knobOf(requests[i].target, name).InCareer; instead != "" {
				text += "; careers use " + instead
			}
			l.note(text)
		}
	}
}
