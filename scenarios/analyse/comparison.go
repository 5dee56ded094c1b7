// Package analyse is the last stage of a job. It reads finished results, and says
// what they show: rankings, findings and the verdicts of checks. It plays
// nothing, but says which further runs it needs.
package analyse

import (
	"slices"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/formula"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/scenarios/internal/findings"
	"github.com/spellcurve/spellcurve/scenarios/internal/ranking"
	"github.com/spellcurve/spellcurve/scenarios/internal/yardstick"
	"github.com/spellcurve/spellcurve/sim/result"
)

// Comparison returns a comparison's results with their findings, risks and trust,
// given the results of its [Probes], if those were played. It uses nothing but
// its arguments, so that merged shards are analysed like a whole run.
func Comparison(played result.Results, probes []result.Run) *result.Results {
	r := &played
	y := yardstickOf(r)
	r.Risks = risks(r, probes)
	probes = seq.Filter(probes, func(p result.Run) bool { return p.Price == nil })
	if len(probes) > 0 {
		r.Trust = trust(r, probes)
	}
	c := findings.Comparison{Results: r, BestPlay: y.BestPlay, Fights: y.Fights}
	c.Careers = seq.Map(careersOf(r), func(run *result.Run) findings.Career { return withProbes(run, probes, y.Ratings) })
	r.Findings = c.Find()
	return r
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

// yardstickOf returns the yardstick under which the results were played, with
// some knobs changed.
func yardstickOf(r *result.Results, changes ...result.Setting) yardstick.Summary {
	s := rules.Settings{Values: map[string]rules.Setting{}, Constants: map[string]float64{}}
	for _, k := range r.Knobs {
		switch k.System {
		case result.FreeNumbers:
			s.Constants[k.Name], _ = formula.ParseNumber(k.Value)
		case rules.YardstickName:
			s.Values[k.FullName()] = rules.Setting{Value: k.Value}
		}
	}
	for _, c := range changes {
		s.Values[c.Knob] = rules.Setting{Value: c.Value}
	}
	summary, _ := yardstick.Summarise(s) // the careers have read the same values
	return summary
}

// controlOf returns a career under the rules in force, on the probes' own trials, or nil.
func controlOf(run *result.Run, probes []result.Run) *result.Case {
	for i := range probes {
		if p := &probes[i]; p.System == run.System && len(p.Set) == 0 && len(p.Cases[0].Rows) > 0 {
			return &p.Cases[0]
		}
	}
	return nil
}

// changesAssumption tells the probes of other values that bear on a metric from the
// control, and from those of another kind of play or day.
func changesAssumption(p result.Run, metric string) bool {
	return len(p.Set) > 0 && p.Set[0].Knob != result.PolicyKnob && p.Set[0].Knob != result.FoeKnob && concerns(p.Set[0].Knob, metric)
}

func withProbes(run *result.Run, probes []result.Run, ratings []int) findings.Career {
	c := findings.Career{System: run.System, Case: &run.Cases[0], Variants: run.Cases[1:], Control: controlOf(run, probes), Ratings: ratings}
	for _, p := range probes {
		played := &p.Cases[0]
		switch {
		case p.System != run.System || len(p.Set) == 0 || len(played.Rows) == 0:
		case p.Set[0].Knob == result.PolicyKnob:
			c.Biggest = played
		case p.Set[0].Knob == result.FoeKnob:
			c.NoFoes = played
		case c.Control != nil:
			c.Others = append(c.Others, findings.Other{Setting: p.Set[0], Case: played, Lever: p.Lever})
		}
	}
	return c
}

// Rank tests the order of the systems against probes that change one assumption
// each, and against mixtures that change many; see [Prober].
func Rank(r *result.Results, metric string, probes, mixtures []result.Run) *result.Rankings {
	var field ranking.Field
	for _, run := range careersOf(r) {
		field.Trials = run.Cases[0].Trials
		field.Systems = append(field.Systems, ranking.System{Name: run.System, Curve: evidence.CurveOf(&run.Cases[0], metric)})
	}
	for runs := range slices.Chunk(mixtures, max(1, len(field.Systems))) {
		mixture := ranking.Alternative{Set: runs[0].Set, Curves: map[string]evidence.Curve{}}
		for _, run := range runs {
			mixture.Curves[run.System] = evidence.CurveOf(&run.Cases[0], metric)
		}
		field.Mixtures = append(field.Mixtures, mixture)
	}
	rankings := &result.Rankings{Metric: metric, Trials: field.Trials, Joint: len(field.Mixtures)}
	for _, p := range probes {
		if !changesAssumption(p, metric) {
			continue
		}
		i := slices.Index(rankings.Alternatives, p.Set[0])
		if i < 0 {
			i, rankings.Alternatives = len(rankings.Alternatives), append(rankings.Alternatives, p.Set[0])
			field.Singles = append(field.Singles, ranking.Alternative{Set: p.Set, Curves: map[string]evidence.Curve{}})
		}
		if len(p.Cases[0].Rows) == 0 && !slices.Contains(rankings.LeftOut, p.Set[0]) {
			rankings.LeftOut = append(rankings.LeftOut, p.Set[0])
		}
		field.Singles[i].Curves[p.System] = evidence.CurveOf(&p.Cases[0], metric)
	}
	rankings.Pairs = field.Pairs()
	if metric == result.DayMetric {
		rankings.Days = otherDays(r, &field)
	}
	return rankings
}

// otherDays returns the shortest and the longest day that were tried, where they
// are shorter and longer than the day in force.
func otherDays(r *result.Results, field *ranking.Field) []result.Day {
	short, long := result.Day{Name: "short day"}, result.Day{Name: "long day"}
	fewest := yardstickOf(r).Rounds
	most := fewest
	for _, single := range field.Singles {
		if single.Set[0].Knob != result.FightsKnob {
			continue
		}
		var curves []result.Curve
		for _, s := range field.Systems {
			if curve := single.Curves[s.Name]; len(curve) > 0 {
				curves = append(curves, result.Curve{System: s.Name, Means: curve.Means()})
			}
		}
		if rounds := yardstickOf(r, single.Set[0]).Rounds; rounds < fewest {
			fewest, short.Fights, short.Curves = rounds, single.Set[0].Value, curves
		} else if rounds > most {
			most, long.Fights, long.Curves = rounds, single.Set[0].Value, curves
		}
	}
	return slices.DeleteFunc([]result.Day{short, long}, func(d result.Day) bool { return d.Curves == nil })
}
