package scenarios

import (
	"context"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/analyse"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/sim/result"
)

// Sensitivity ranks the knobs by their effect on a metric, and tests the order of
// the systems against other assumptions, singly and together. It takes the
// careers of the study's systems, or the study's experiments if it has some and
// names no systems. An empty metric is each run's first, which for a career is day.
//
// Given some knobs or tables, it moves only those. The moves of yardstick.without
// leave out each of the player's options in turn. Among several careers they are made
// only if that knob is given.
func (l *Lab) Sensitivity(ctx context.Context, metric string, knobs ...string) (*result.Results, error) {
	s, err := l.input.Sensitivity(metric)
	if err != nil {
		return nil, err
	}
	wanted, err := s.KnobsNamed(knobs)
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
		moves := seq.Filter(analyse.KnobMoves(&run, moved.Name), func(m analyse.Move) bool { return knobs == nil || wanted[m.Knob] })
		var options []analyse.Option
		played := &r.Runs[i].Cases[0]
		if wanted[result.WithoutKnob] || knobs == nil && (!run.IsCareer() || len(s.Runs) == 1) {
			if options, err = optionsOf(&run, played); err != nil {
				return nil, err
			}
		}
		group, err := l.tornado(ctx, &run, moved, moves, options)
		if err != nil {
			return nil, err
		}
		group.Play = played.Rows[len(played.Rows)-1].Play
		r.Tornado.Trials, r.Tornado.Groups = max(r.Tornado.Trials, r.Runs[i].Cases[0].Trials), append(r.Tornado.Groups, group)
	}
	if onlyExperiments := len(s.Experiments) > 0 && len(s.Written.Systems) == 0; onlyExperiments || !s.Runs[0].IsCareer() || len(r.Runs) < 2 || knobs != nil {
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

// optionsOf lists the options that the player has in a run, and may yet go without.
func optionsOf(run *resolve.Run, played *result.Case) (options []analyse.Option, err error) {
	var ofCareer []string
	settings := run.First().Settings
	if run.IsCareer() {
		ofCareer, err = run.CareerOptions(settings)
	}
	gone := rules.ParseWithout(settings.Values[result.WithoutKnob].Value)
	return seq.Filter(analyse.Options(played, ofCareer), func(o analyse.Option) bool { return gone.Index(o.Name) < 0 }), err
}
