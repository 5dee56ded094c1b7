package scenarios

import (
	"context"

	"github.com/spellcurve/spellcurve/scenarios/analyse"
	"github.com/spellcurve/spellcurve/sim/result"
)

// Sensitivity ranks the knobs by their effect on a metric, and tests the order of
// the systems against other assumptions, singly and together. It takes the
// careers of the study's systems, or the study's experiments if it has some and
// names no systems. An empty metric is each run's first, which for a career is day.
func (l *Lab) Sensitivity(ctx context.Context, metric string) (*result.Results, error) {
	s, err := l.input.Sensitivity(metric)
	if err != nil {
		return nil, err
	}
	l.tell(s)
	r, err := l.run(ctx, result.CommandSensitivity, s, s.Runs)
	if err != nil {
		return nil, err
	}
	r.Tornado = new(result.Tornado)
	for i, run := range s.Runs {
		moved, _ := run.Metric(metric) // resolving has found it
		group, err := l.tornado(ctx, &run, moved)
		if err != nil {
			return nil, err
		}
		r.Tornado.Trials, r.Tornado.Groups = max(r.Tornado.Trials, r.Runs[i].Cases[0].Trials), append(r.Tornado.Groups, group)
	}
	if onlyExperiments := len(s.Experiments) > 0 && len(s.Written.Systems) == 0; onlyExperiments || len(r.Runs) < 2 {
		return r, nil
	}
	ranked, _ := s.Runs[0].Metric(metric)
	p := analyse.Prober{Study: s, Careers: s.Careers(), Metric: ranked.Name, Trials: s.Runs[0].Trials, Detail: analyse.DetailFor(ranked.Name)}
	singles, err := l.play(ctx, s, p.Singles())
	if err != nil {
		return nil, err
	}
	mixtures, err := l.play(ctx, s, p.Mixtures(r.Seed))
	if err != nil {
		return nil, err
	}
	r.Rankings = analyse.Rank(r, ranked.Name, singles, mixtures)
	return r, nil
}
