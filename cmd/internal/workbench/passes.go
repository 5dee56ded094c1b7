package workbench

import (
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// The size of a first estimate. The cells of a sweep share it, down to a tenth each.
const (
	estimateCareers = 300
	estimateTrials  = 20_000
)

// A pass says how far a go at an order takes its numbers.
type pass string

const (
	estimate pass = "estimate"
	refined  pass = "refined" // a comparison's careers are final, and the rest is to come
	complete pass = "complete"
)

func (v *view) estimateSize() int64 {
	if v.playsCareers() {
		return estimateCareers
	}
	return estimateTrials
}

// passes returns ever fuller goes at an order. The last is the order itself.
func (v *view) passes(o order, estimates bool) []order {
	takes := []take{{}}
	if o.command == result.CommandCompare {
		takes = []take{{Pass: refined}, {}}
	}
	if estimates && o.command != result.CommandTune && o.study.Engine != sim.Exact {
		takes = append(v.estimates(o), takes...)
	}
	return seq.Map(takes, func(t take) order {
		o, _ := v.order(t) // it has no mistake that the order lacks
		return o
	})
}

// estimates returns the takes that come before an order's final numbers. A script can be a
// hundred times slower than a built-in rule, and may have good play to learn.
func (v *view) estimates(o order) []take {
	few := v.estimateSize()
	if o.command == result.CommandRun {
		few /= min(10, cells(o.study.Experiments[0].Sweep))
	}
	takes := []take{{Pass: estimate, Trials: few, Brief: true}}
	switch scripted := v.isScripted(o.study); {
	case v.mayPractise(o.study) && (scripted || valueOf(o.study.Set, result.PolicyKnob, "") == string(result.GoodPlay)):
		fewest := max(1, few/10)
		if !v.playsCareers() {
			fewest, few = few/50, few/10
		}
		return []take{{Pass: estimate, Trials: fewest, Practice: 0.02}, {Pass: estimate, Trials: few, Practice: 0.15}}
	case scripted:
		takes = []take{{Pass: estimate, Trials: max(1, few/10), Brief: true}, {Pass: estimate, Trials: few}}
	}
	return seq.Filter(takes, func(t take) bool { return o.study.Trials == 0 || o.study.Trials > t.Trials })
}

// isScripted reports whether a study plays one of the user's scripts, or a bundled one.
func (v *view) isScripted(s study.Study) bool {
	settings := andThoseOf(slices.Concat(s.Set, v.ownSettings(s)), s.Variants)
	for _, t := range v.played() {
		if !t.System.Builtin || sets(settings, t.System.ScriptKnob()) {
			return true
		}
	}
	return false
}

// mayPractise reports whether a study makes choices, and leaves it to the page how long to practise first.
func (v *view) mayPractise(s study.Study) bool {
	isSwept := slices.ContainsFunc(s.Experiments, func(e study.Experiment) bool {
		return sweeps(e.Sweep, result.PracticeKnob) || sets(e.Set, result.PracticeKnob)
	})
	return v.reads(result.PracticeKnob) && !isSwept
}

// lessPractice returns the setting of a part of a study's practice.
func lessPractice(s study.Study, part float64) study.Setting {
	const least = 0.01
	less := study.Setting{Knob: result.PracticeKnob, Source: boxSource(result.PracticeKnob)}
	less.Value = valueOf(s.Set, less.Knob, "1")
	// Anything but a number in range is left for the lab to read, or to refuse.
	if whole, ok := formula.ParseNumber(less.Value); ok && whole >= least {
		less.Value = strconv.FormatFloat(max(least, whole*part), 'g', 2, 64)
	}
	return less
}

func hasGoodPlay(r *result.Results) bool {
	for _, run := range r.Runs {
		for _, c := range run.Cases {
			if slices.ContainsFunc(c.Rows, func(row result.Row) bool { return row.Play == result.GoodPlay }) {
				return true
			}
		}
	}
	return false
}

// restorePractice keeps an estimate's short practice out of the small print of results that needed none.
func (v *view) restorePractice(r *result.Results) {
	for i, k := range r.Knobs {
		if k.FullName() == result.PracticeKnob {
			r.Knobs[i].Value = valueOf(overlay(v.start.Set, v.edits), result.PracticeKnob, k.Default)
		}
	}
}

// hastened returns an estimate that goes straight to good play, if that is what the same
// experiment had last time. Finding out takes as long as a rough answer.
func (b *Bench) hastened(v *view, o order) order {
	if o.Practice == 0 || o.command != result.CommandRun || v.playsCareers() || b.learned.Load() != v.targets[0].Name() {
		return o
	}
	if e := o.study.Experiments[0]; sets(slices.Concat(o.study.Set, e.Set), result.PolicyKnob) || sweeps(e.Sweep, result.PolicyKnob) {
		return o
	}
	o.Good = true
	o, _ = v.order(o.take) // it has no mistake that the order lacks
	return o
}

// addsNothingTo reports whether an estimate would only practise more, for results that needed none.
func (o order) addsNothingTo(last *result.Results) bool {
	return o.Pass == estimate && last != nil && !hasGoodPlay(last) && last.Runs[0].Cases[0].Trials >= o.study.Trials
}
