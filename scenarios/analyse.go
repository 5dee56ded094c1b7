package scenarios

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/scenarios/internal/findings"
	"github.com/spellcurve/spellcurve/scenarios/internal/ranking"
	"github.com/spellcurve/spellcurve/sim/result"
)

// analyse adds rankings and findings to a comparison's results. It uses nothing
// but its arguments, so that merged shards are analysed like a whole run.
func analyse(r *result.Results, probes []result.Run) {
	c := findings.Comparison{Baseline: r.Baseline, BestPlay: rules.Fold(inForce(r, policyKnob)) != biggestPolicy}
	if len(probes) > 0 {
		r.Rankings = rank(r, dayMetric, probes, nil)
		c.Pairs = r.Rankings.Pairs
	}
	for _, run := range careersOf(r) {
		c.Careers = append(c.Careers, withProbes(r, run, probes))
	}
	r.Findings = c.Find()
}

// careersOf returns each system's career under the rules in force.
func careersOf(r *result.Results) []*result.Run {
	var careers []*result.Run
	for _, s := range r.Systems {
		if i := slices.IndexFunc(r.Runs, func(run result.Run) bool {
			return run.System == s.Name && run.Experiment == result.Career && len(run.Sweep) == 0
		}); i >= 0 {
			careers = append(careers, &r.Runs[i])
		}
	}
	return careers
}

// inForce returns the value of a knob, by its full name.
func inForce(r *result.Results, knob string) string {
	for _, k := range r.Knobs {
		if k.System+"."+k.Name == knob {
			return k.Value
		}
	}
	return ""
}

// controlOf returns a career under the rules in force, on the probes' own trials.
func controlOf(run *result.Run, probes []result.Run) *result.Case {
	if i := slices.IndexFunc(probes, func(p result.Run) bool { return p.System == run.System && len(p.Set) == 0 }); i >= 0 {
		return &probes[i].Cases[0]
	}
	return &run.Cases[0]
}

func withProbes(r *result.Results, run *result.Run, probes []result.Run) findings.Career {
	c := findings.Career{System: run.System, Title: r.DisplayName(run.System), Case: &run.Cases[0]}
	for _, p := range probes {
		played := &p.Cases[0]
		switch {
		case p.System != run.System || len(p.Set) == 0 || len(played.Rows) == 0:
		case p.Set[0].Knob == policyKnob:
			c.Biggest = played
		default:
			c.Others = append(c.Others, findings.Other{Setting: p.Set[0], Case: played})
			if p.Set[0].Knob == ratingKnob && !slices.Equal(evidence.CurveOf(played, dayMetric), evidence.CurveOf(controlOf(run, probes), dayMetric)) {
				c.Ratings = ratings(r, len(evidence.CurveOf(played, dayMetric)))
			}
		}
	}
	return c
}

// ratings returns the yardstick's rating at each stage, or nil if its formula
// needs more than the stage.
func ratings(r *result.Results, stages int) (values []int) {
	rating, err := formula.Compile(inForce(r, ratingKnob), formula.Spec{Vars: []string{"stage"}})
	if err != nil || fault.Catch(func() {
		for stage := 1; stage <= stages; stage++ {
			values = append(values, rating.Whole(stage))
		}
	}) != nil {
		return nil
	}
	return values
}

// rank tests the order of the systems against probes that change one assumption
// each, and against mixtures that change many.
func rank(r *result.Results, metric string, probes []result.Run, mixtures []ranking.Alternative) *result.Rankings {
	field := ranking.Field{Mixtures: mixtures}
	for _, run := range careersOf(r) {
		control := controlOf(run, probes)
		field.Trials = control.Trials
		field.Systems = append(field.Systems, ranking.System{
			Name: run.System, Curve: evidence.CurveOf(&run.Cases[0], metric), Control: evidence.CurveOf(control, metric),
		})
	}
	rankings := &result.Rankings{Metric: metric, Trials: field.Trials, Joint: len(mixtures)}
	for _, p := range probes {
		if len(p.Set) == 0 || p.Set[0].Knob == policyKnob {
			continue
		}
		i := slices.Index(rankings.Alternatives, p.Set[0])
		if i < 0 {
			i, rankings.Alternatives = len(rankings.Alternatives), append(rankings.Alternatives, p.Set[0])
			field.Singles = append(field.Singles, ranking.Alternative{Set: p.Set, Curves: map[string]evidence.Curve{}})
		}
		field.Singles[i].Curves[p.System] = evidence.CurveOf(&p.Cases[0], metric)
	}
	rankings.Pairs = field.Pairs()
	if metric == dayMetric {
		rankings.Days = otherDays(&field, inForce(r, fightsKnob))
	}
	return rankings
}

// otherDays returns the shortest and the longest day that were tried, where they
// are shorter and longer than the day in force.
func otherDays(field *ranking.Field, fights string) []result.Day {
	short, long := result.Day{Name: "short day", Fights: fights}, result.Day{Name: "long day", Fights: fights}
	for _, single := range field.Singles {
		if single.Set[0].Knob != fightsKnob {
			continue
		}
		var curves []result.Curve
		for _, s := range field.Systems {
			if curve := single.Curves[s.Name]; len(curve) > 0 {
				curves = append(curves, result.Curve{System: s.Name, Means: curve.Means()})
			}
		}
		if value := single.Set[0].Value; roundsIn(value) < roundsIn(short.Fights) {
			short.Fights, short.Curves = value, curves
		} else if roundsIn(value) > roundsIn(long.Fights) {
			long.Fights, long.Curves = value, curves
		}
	}
	return slices.DeleteFunc([]result.Day{short, long}, func(d result.Day) bool { return d.Curves == nil })
}

var wholeNumber = regexp.MustCompile(`\d+`)

func roundsIn(fights string) (rounds int) {
	for _, digits := range wholeNumber.FindAllString(fights, -1) {
		n, _ := strconv.Atoi(digits) // the knob's range has been checked
		rounds += n
	}
	return rounds
}
