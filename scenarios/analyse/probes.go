package analyse

import (
	"cmp"
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/internal/search"
	"github.com/spellcurve/spellcurve/scenarios/internal/yardstick"
	"github.com/spellcurve/spellcurve/scenarios/resolve"
	"github.com/spellcurve/spellcurve/sim/result"
)

const (
	// rolledCareers is how many careers a comparison plays for each policy and price.
	rolledCareers = 300
	// plannedCareers is how many it takes for each other value of a knob. Their days
	// are not rolled, so that they are about as precise.
	plannedCareers = result.FewestTrials
	// costlySteps is the planning past which a career is spared most probes, since each
	// would plan its days afresh. Past learnedSteps it may need good play, and is spared
	// every probe that would have to learn that afresh.
	costlySteps, learnedSteps = 5_000_000, 100_000_000
	// mostLevers is how many of a system's rules are moved, to see which a finding may suggest.
	mostLevers = 3
	// mixtures is how many times all the assumptions are varied together. It
	// divides evenly among a knob's 2, 3 or 4 values.
	mixtures = 24
)

// Probes returns the careers that [Comparison] needs besides the study's own: each
// system with the biggest casts and, as far as its cost allows, without its foes, at other
// prices, under each other value of each assumption, and with its chief rules moved.
func Probes(s *resolve.Study) []resolve.Request {
	played := cmp.Or(s.Written.Trials, resolve.DefaultCareers)
	rolled := Prober{Study: s, Trials: min(played, rolledCareers), Detail: yardstick.RestedDay}
	planned := Prober{Study: s, Metric: result.DayMetric, Trials: plannedCareers, Detail: yardstick.ExpectedDay, keyLevels: true}
	var requests []resolve.Request
	for i, t := range s.Careers() {
		rollUnder := func(c resolve.Change) {
			if knob := t.Knob(c.Knob); knob != nil && rules.Fold(resolve.InForce(s.Settings, knob)) != c.Value {
				requests = append(requests, rolled.probe(t, c))
			}
		}
		rollUnder(resolve.Set(result.PolicyKnob, result.BiggestPolicy))
		costly := t.Costly(s.Settings, costlySteps)
		if costly && t.Costly(s.Settings, learnedSteps) {
			continue
		}
		rollUnder(resolve.Set(result.FoeKnob, "0"))
		requests = append(requests, rolled.riskProbes(&s.Runs[i], costly)...)
		if !costly && played >= plannedCareers {
			planned.Careers = append(planned.Careers, t)
			requests = append(append(requests, planned.probe(t)), planned.levers(t)...)
		}
	}
	return append(requests, planned.Singles()...)
}

// levers returns a career with each of its chief rules moved a step. Those that have
// plausible values are moved as assumptions.
func (p Prober) levers(t *resolve.Target) (requests []resolve.Request) {
	own := seq.Filter(t.KnobsUnder(p.Study.Settings), func(k rules.Knob) bool { return k.Owner != rules.YardstickName })
	if common := seq.Filter(own, func(k rules.Knob) bool { return k.Common }); common != nil {
		own = common
	}
	for _, knob := range own {
		value := resolve.InForce(p.Study.Settings, &knob)
		down, up := steps(&knob, value)
		if moved := cmp.Or(up, down); moved != "" && alternatives(&knob, value) == nil && len(requests) < mostLevers {
			q := p.probe(t, resolve.Set(knob.FullName(), moved))
			q.Lever = true
			requests = append(requests, q)
		}
	}
	return requests
}

// A Prober asks for some of a study's careers under other assumptions, to see what
// becomes of a metric.
type Prober struct {
	Study   *resolve.Study
	Careers []*resolve.Target
	Metric  string
	Trials  int64 // of each probe
	Detail  yardstick.Detail

	keyLevels bool
}

func (p Prober) probe(t *resolve.Target, set ...resolve.Change) resolve.Request {
	return resolve.Request{Target: t, Set: set, Trials: p.Trials, Optional: true, Detail: p.Detail, KeyLevels: p.keyLevels}
}

// DetailFor returns the days that a career must play for a metric.
func DetailFor(metric string) yardstick.Detail {
	if metric == result.DrainedDayMetric {
		return yardstick.BothDays
	}
	return yardstick.RestedDay
}

// Singles returns a career for each other value of each assumption, for each
// system whose metric it may change.
func (p Prober) Singles() []resolve.Request {
	var requests []resolve.Request
	for _, a := range p.assumptions() {
		for _, value := range a.others {
			for _, t := range p.Careers {
				if MayChange(a.knob, t, p.Study.Settings, p.Metric) {
					requests = append(requests, p.probe(t, resolve.Set(a.knob, value)))
				}
			}
		}
	}
	return requests
}

// Mixtures draws a value for every assumption at once, from those that are
// plausible and the one in force, as a Latin hypercube. It returns every career
// under the first draw, then under the second, and so on.
func (p Prober) Mixtures(seed uint64) []resolve.Request {
	assumptions := p.assumptions()
	sizes := make([]int, len(assumptions))
	for i, a := range assumptions {
		sizes[i] = len(a.others) + 1
	}
	var requests []resolve.Request
	for _, point := range search.Scatter(sizes, mixtures, seed) {
		var set resolve.Changes
		for i, a := range assumptions {
			if point[i] < len(a.others) {
				set = append(set, resolve.Set(a.knob, a.others[point[i]]))
			}
		}
		for _, t := range p.Careers {
			requests = append(requests, p.probe(t, set...))
		}
	}
	return requests
}

// An assumption is a knob with the values that it could fairly have had instead.
type assumption struct {
	knob   string
	others []string
}

// assumptions returns the careers' knobs that have plausible values or other
// readings, each once.
func (p Prober) assumptions() []assumption {
	var all []assumption
	listed := map[string]bool{}
	for _, t := range p.Careers {
		for _, knob := range t.KnobsUnder(p.Study.Settings) {
			name := knob.FullName()
			if !concerns(name, p.Metric) {
				continue
			}
			if others := alternatives(&knob, resolve.InForce(p.Study.Settings, &knob)); len(others) > 0 && !listed[name] {
				all, listed[name] = append(all, assumption{name, others}), true
			}
		}
	}
	return all
}

// alternatives returns a knob's plausible values and readings, and its default
// if a study has replaced that, without the value in force.
func alternatives(knob *rules.Knob, inForce string) []string {
	values := slices.Clone(knob.Plausible)
	for _, reading := range knob.Readings {
		values = append(values, reading.Value)
	}
	if len(values) == 0 {
		return nil
	}
	var others []string
	for _, value := range append(values, knob.Default) {
		if value != inForce && !slices.Contains(others, value) {
			others = append(others, value)
		}
	}
	return others
}

// MayChange is false where a knob cannot make a difference to a target's metric,
// under some settings. A user's career may do anything with any knob that it is
// told. The built-in ones prepare against the clock only on the drained day, and
// study against it only if learning takes time.
func MayChange(knob string, t *resolve.Target, s rules.Settings, metric string) bool {
	switch system := t.System.Under(s); {
	case !concerns(knob, metric):
		return false
	case !t.IsCareer() || !system.Builtin:
	case knob == result.PrepMinutesKnob:
		return metric == result.DrainedDayMetric
	case knob == result.StudyWeeksKnob, knob == result.HoursPerWeekKnob:
		return system.Untimed == ""
	}
	return t.Knob(knob) != nil
}

// concerns is false for a knob of the problems that measure variety, which no system
// is told, and a metric that is not of variety.
func concerns(knob, metric string) bool {
	ofProblems := knob == result.FitKnob || knob == result.ProblemLevelKnob
	return !ofProblems || metric == result.SolvesNowMetric || metric == result.SolvesTomorrowMetric
}
