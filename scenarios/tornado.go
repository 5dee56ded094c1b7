package scenarios

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A gauge is one metric of one run, to be watched as its knobs move.
type gauge struct {
	request
	metric int
}

// tornado moves each knob of each gauge's run down and up, on the same dice as
// the unchanged rules. A move that the rules refuse is left out.
func (l *Lab) tornado(ctx context.Context, gauges []gauge) (*result.Tornado, error) {
	var (
		tornado = &result.Tornado{}
		jobs    []sim.Job
		keep    []func(sim.Outcome)
		groups  = make([]result.TornadoGroup, len(gauges))
	)
	for i, g := range gauges {
		tornado.Trials = max(tornado.Trials, g.trials)
		settings, group := changed(l.settings, g.set), &groups[i]
		// All of a gauge's jobs share the unchanged subject, and so a career's plans.
		unchanged, stages, err := g.subject(settings)
		if err != nil {
			return nil, err
		}
		group.System, group.Experiment, group.Measure = g.system.Name, g.experimentName(), g.measure(stages)
		add := func(open func() ([]sim.Subject, error), use func(sim.Outcome)) {
			jobs = append(jobs, sim.Job{Name: g.name(), Trials: g.trials, Stages: stages, Paired: true, Optional: true, Open: open})
			keep = append(keep, use)
		}
		add(func() ([]sim.Subject, error) { return []sim.Subject{unchanged}, nil }, func(o sim.Outcome) {
			group.Base = cmp.Or(o.Tallies[0].Metrics[g.column()].Estimate(), &result.Estimate{}).Mean
		})
		move := func(knob *rules.Knob, value string, into **result.Move) {
			if value == "" || g.isCareer() && !l.mayChange(knob.FullName(), g.target, g.metrics()[g.metric].Name) {
				return
			}
			add(func() ([]sim.Subject, error) {
				moved, _, err := g.subject(changed(settings, []change{setTo(knob, value)}))
				return []sim.Subject{unchanged, moved}, err
			}, func(o sim.Outcome) {
				if diff := o.Tallies[1].Diffs[g.column()].Estimate(); diff != nil {
					*into = &result.Move{Value: value, Diff: *diff}
				}
			})
		}
		// The career's length would change what is averaged, and not the rules.
		knobs := slices.DeleteFunc(slices.Clone(l.knobsOf(g.target)), func(k rules.Knob) bool { return g.isCareer() && k.FullName() == stagesKnob })
		group.Effects = make([]result.Effect, len(knobs))
		for j := range knobs {
			knob, effect := &knobs[j], &group.Effects[j]
			effect.Knob, effect.Value = knob.FullName(), cmp.Or(settings.Values[knob.FullName()].Value, knob.Default)
			down, up := moves(knob, effect.Value)
			move(knob, down, &effect.Down)
			move(knob, up, &effect.Up)
		}
	}
	err := l.runner.Run(ctx, jobs, func(i int, o sim.Outcome) {
		if o.Fault == nil {
			keep[i](o)
		}
	})
	for _, group := range groups {
		group.Effects = slices.DeleteFunc(group.Effects, func(e result.Effect) bool { return e.Down == nil && e.Up == nil })
		slices.SortStableFunc(group.Effects, func(a, b result.Effect) int { return cmp.Compare(swing(b), swing(a)) })
		tornado.Groups = append(tornado.Groups, group)
	}
	return tornado, err
}

// swing returns the range that a knob's moves and the unchanged rules span.
func swing(e result.Effect) float64 {
	down, up := cmp.Or(e.Down, &result.Move{}).Diff.Mean, cmp.Or(e.Up, &result.Move{}).Diff.Mean
	return max(math.Abs(down), math.Abs(up), math.Abs(up-down))
}

func (g *gauge) measure(stages int) string {
	name := g.metrics()[g.metric].Name
	if g.isCareer() {
		return fmt.Sprintf("%s, averaged over stages 1 to %d", name, stages)
	}
	return fmt.Sprintf("%s of %s%s", name, g.name(), withSettings(g.set))
}

// column returns where the gauge's subjects tally its metric.
func (g *gauge) column() int {
	if g.isCareer() {
		return 0
	}
	return g.metric
}

// subject returns the gauge's run under some settings, and its stages if any.
func (g *gauge) subject(s rules.Settings) (subject sim.Subject, stages int, err error) {
	r := g.request
	r.restedOnly = g.metrics()[g.metric].Name != drainedMetric
	subjects, err := r.subjects(s)
	if err != nil {
		return subject, 0, err
	}
	whole, each := subjects[0], len(g.metrics())
	if !g.isCareer() {
		return whole, 0, nil
	}
	return sim.Subject{Metrics: g.metrics()[g.metric:][:1], Player: func() (sim.Player, error) {
		player, err := whole.Player()
		return &averager{player, rules.NewTally(whole.Metrics, 0), g.metric, each}, err
	}}, len(whole.Metrics) / each, nil
}

// An averager plays a career, and tallies one metric's mean over the stages at
// which it has a value. Stages are correlated, so only a whole career's mean
// gives a true interval.
type averager struct {
	career       sim.Player
	tally        *rules.Tally
	metric, each int // the metric's index among each stage's columns
}

func (a *averager) Play(r sim.Roller, t *rules.Tally) {
	a.tally.Reset()
	a.career.Play(r, a.tally)
	sum, stages := 0.0, 0.0
	for column := a.metric; column < len(a.tally.Values); column += a.each {
		if value := a.tally.Values[column]; value != rules.NoValue {
			sum, stages = sum+value.Float(), stages+1
		}
	}
	if stages == 0 {
		t.Omit(0)
		return
	}
	t.AddNumber(0, sum/stages)
}

func (*averager) Drain(sim.Counts) {}
