package scenarios

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/scenarios/internal/ranking"
	"github.com/spellcurve/spellcurve/scenarios/internal/search"
	"github.com/spellcurve/spellcurve/sim/result"
)

const (
	// The trials for each move, alternative and mixture, unless the study gives a number.
	sensitivityCareers = 500
	sensitivityTrials  = 100_000
	// mixtures is how many times all the assumptions are varied together. It
	// divides evenly among a knob's 2, 3 or 4 values.
	mixtures = 24
)

// Sensitivity ranks the knobs by their effect on a metric, and tests the order of
// the systems against other assumptions, singly and together. It takes the
// careers of the study's systems, or the study's experiments if it has some and
// names no systems. An empty metric is each run's first, which for a career is day.
func (l *Lab) Sensitivity(ctx context.Context, metric string) (*result.Results, error) {
	gauges, m := l.gauges(metric)
	var requests []request
	for _, g := range gauges {
		requests = append(requests, g.request)
	}
	runs, err := l.play(ctx, m, requests)
	if err != nil {
		return nil, err
	}
	r := l.results(requests, runs)
	if r.Tornado, err = l.tornado(ctx, gauges); err != nil {
		return nil, err
	}
	if !l.onlyExperiments() && len(gauges) > 1 {
		r.Rankings, err = l.fullRankings(ctx, r, targetsOf(requests), gauges[0].metrics()[gauges[0].metric].Name, gauges[0].trials)
	}
	return r, err
}

func (l *Lab) onlyExperiments() bool {
	return len(l.study.Experiments) > 0 && len(l.study.Systems) == 0
}

func (l *Lab) gauges(metric string) ([]gauge, *mistakes) {
	requests := l.careerRequests()
	if l.onlyExperiments() {
		requests = slices.Clone(l.experiments)
	}
	m := l.apply(targetsOf(requests))
	if !l.onlyExperiments() {
		l.needCareers(m)
	}
	if len(l.sweep) > 0 {
		m.note(errors.New("sensitivity moves every knob itself, so it takes no sweep"))
	}
	if len(l.variants) > 0 || slices.ContainsFunc(requests, func(r request) bool { return len(r.axes) > 0 }) {
		l.note("sensitivity moves the knobs from the study's \"set\", so its variants and sweeps are left out")
	}
	l.variants, l.sweep = nil, nil
	var gauges []gauge
	for _, r := range requests {
		usual := int64(sensitivityTrials)
		if r.isCareer() {
			usual = sensitivityCareers
		}
		r.trials = cmp.Or(r.trials, l.study.Trials, usual)
		r = l.asked(m, []request{r})[0]
		r.axes, r.precision = nil, 0
		if index, err := r.metric(metric); !m.note(err) {
			gauges = append(gauges, gauge{r, index})
		}
	}
	return gauges, m
}

// fullRankings tests the order of the careers in r against each assumption
// alone, and against mixtures of them all.
func (l *Lab) fullRankings(ctx context.Context, r *result.Results, careers []target, metric string, trials int64) (*result.Rankings, error) {
	singles, err := l.play(ctx, &mistakes{}, l.oneAtATime(careers, metric, trials))
	if err != nil {
		return nil, err
	}
	sets := l.mixtures(careers)
	var requests []request
	for _, set := range sets {
		for _, t := range careers {
			requests = append(requests, probe(t, metric, trials, set...))
		}
	}
	runs, err := l.play(ctx, &mistakes{}, requests)
	if err != nil {
		return nil, err
	}
	mixed := make([]ranking.Alternative, len(sets))
	for i, set := range sets {
		mixed[i] = ranking.Alternative{Set: describeChanges(set), Curves: map[string]evidence.Curve{}}
		for _, run := range runs[i*len(careers):][:len(careers)] {
			mixed[i].Curves[run.System] = evidence.CurveOf(&run.Cases[0], metric)
		}
	}
	return rank(r, metric, singles, mixed), nil
}

// mixtures draws a value for every assumption at once, from those that are
// plausible and the one in force, as a Latin hypercube.
func (l *Lab) mixtures(careers []target) [][]change {
	assumptions := l.assumptions(careers)
	sizes := make([]int, len(assumptions))
	for i, a := range assumptions {
		sizes[i] = len(a.others) + 1
	}
	sets := make([][]change, mixtures)
	for i, point := range search.Scatter(sizes, mixtures, l.runner.Seed) {
		for j, a := range assumptions {
			if point[j] < len(a.others) {
				sets[i] = append(sets[i], setTo(a.knob, a.others[point[j]]))
			}
		}
	}
	return sets
}
