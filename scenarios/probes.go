package scenarios

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
)

// probeCareers is how many careers a comparison plays for each alternative.
const probeCareers = 500

// The names in the yardstick that the analyses rely on.
const (
	dayMetric     = "day"
	drainedMetric = "drained_day"

	fightsKnob = rules.YardstickName + ".fights"
	hoursKnob  = rules.YardstickName + ".hours_per_week"
	policyKnob = rules.YardstickName + ".policy"
	prepKnob   = rules.YardstickName + ".prep_minutes"
	ratingKnob = rules.YardstickName + ".rating"
	stagesKnob = rules.YardstickName + ".stages"
	weeksKnob  = rules.YardstickName + ".study_weeks"

	biggestPolicy = "biggest"
)

// probes returns the hidden careers that a comparison's analyses need.
func (l *Lab) probes(careers []target, played int64) []request {
	trials := min(played, probeCareers)
	requests := l.oneAtATime(careers, dayMetric, trials)
	for _, t := range careers {
		if trials < played {
			requests = append(requests, probe(t, dayMetric, trials))
		}
		if policy := l.knobOf(t, policyKnob); policy != nil && rules.Fold(l.value(policy)) != biggestPolicy {
			requests = append(requests, probe(t, dayMetric, trials, setTo(policy, biggestPolicy)))
		}
	}
	return requests
}

func probe(t target, metric string, trials int64, set ...change) request {
	return request{target: t, set: set, trials: trials, optional: true, restedOnly: metric != drainedMetric}
}

func setTo(knob *rules.Knob, value string) change {
	return change{knob.FullName(), rules.Setting{Value: value}}
}

// An assumption is a knob with the values that it could fairly have had instead.
type assumption struct {
	knob   *rules.Knob
	others []string
}

// assumptions returns the careers' knobs that have plausible values or other
// readings, each once.
func (l *Lab) assumptions(careers []target) []assumption {
	var all []assumption
	listed := map[string]bool{}
	for _, t := range careers {
		for _, knob := range l.knobsOf(t) {
			if others := alternatives(&knob, l.value(&knob)); len(others) > 0 && !listed[knob.FullName()] {
				all, listed[knob.FullName()] = append(all, assumption{&knob, others}), true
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

// oneAtATime returns a career for each other value of each assumption, for each
// system whose metric it may change.
func (l *Lab) oneAtATime(careers []target, metric string, trials int64) []request {
	var requests []request
	for _, a := range l.assumptions(careers) {
		for _, value := range a.others {
			for _, t := range careers {
				if l.mayChange(a.knob.FullName(), t, metric) {
					requests = append(requests, probe(t, metric, trials, setTo(a.knob, value)))
				}
			}
		}
	}
	return requests
}

// mayChange is false where a knob cannot make a difference to a career's metric.
func (l *Lab) mayChange(knob string, t target, metric string) bool {
	switch knob {
	case prepKnob:
		return metric == drainedMetric
	case weeksKnob, hoursKnob:
		return t.system.Untimed == ""
	}
	return l.knobOf(t, knob) != nil
}
