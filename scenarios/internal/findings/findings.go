// Package findings reads finished careers, and picks the few things that a designer
// should know about them. It works from the numbers alone, and knows no system by
// name. A report puts them into words.
package findings

import (
	"cmp"
	"math"
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/internal/evidence"
	"github.com/spellcurve/spellcurve/sim/result"
)

// mostFindings is the greatest number of findings in one report.
const mostFindings = 8

const (
	// risk is the chance that sampling error alone gives a report any finding.
	risk = 0.01
	// testsPerStage is an upper count of the comparisons made of a system's stage.
	testsPerStage = 16
	// repeat scales a finding's weight for each one above it of the same kind,
	// and for each about the same system.
	repeat = 0.6
)

// day is the metric that most findings read.
const day = result.DayMetric

// A Career is one system's results.
type Career struct {
	System string
	// Case is the career under the rules in force.
	*result.Case
	// Variants holds the career under each variant that touches it.
	Variants []result.Case
	// Biggest is the career under the policy of the biggest cast, or nil.
	Biggest *result.Case
	// NoFoes is the career without its foes, or nil if it has none.
	NoFoes *result.Case
	// Others holds the career, at its key levels, with one knob changed. Control is
	// the same careers with none changed, or nil if there are no Others.
	Others  []Other
	Control *result.Case
	// Ratings holds the yardstick's rating at each stage.
	Ratings []int
}

// curve returns one of the career's metrics, under the rules in force.
func (c *Career) curve(metric string) evidence.Curve { return evidence.CurveOf(c.Case, metric) }

// An Other is a career under another value of one knob.
type Other struct {
	result.Setting
	*result.Case
	Lever bool // the value is a step from that in force, and not a plausible one
}

// A Comparison is all that findings are drawn from.
type Comparison struct {
	Results  *result.Results // for its baseline, knobs, variants, trust and risks
	Fights   int             // in a day
	Careers  []Career
	BestPlay bool // whether the careers followed the best policy
}

// A weightedFinding is one that may be chosen. Its weight, from 0 to 1, is that of
// its kind times how pronounced it is.
type weightedFinding struct {
	result.Finding
	weight float64
}

// A finder looks for findings in one career.
type finder struct {
	*Comparison
	*Career
	day      evidence.Curve
	critical float64 // standard errors
}

// Find returns at most eight findings, the most important first.
func (c *Comparison) Find() []result.Finding {
	var (
		overtaken []result.Finding
		possible  []weightedFinding
	)
	for i := range c.Careers {
		career := &c.Careers[i]
		r := finder{Comparison: c, Career: career, day: career.curve(day)}
		if career.Trials < result.FewestTrials || len(r.day) == 0 {
			continue
		}
		trials := career.Trials
		if career.Biggest != nil {
			trials = min(trials, career.Biggest.Trials)
		}
		r.critical = evidence.Critical(risk, testsPerStage*len(c.Careers)*len(r.day), trials)
		possible = slices.Concat(possible, r.plateau(), r.cliff(), r.crossover(), r.trap(), r.swing(), r.unused(), r.surplus(),
			r.variety(), r.waste(), r.caution())
		if career.System == c.Results.Baseline {
			overtaken = r.overtaking()
		}
	}
	return choose(overtaken[:min(len(overtaken), mostFindings)], possible)
}

// baseline returns the baseline's career, or nil.
func (c *Comparison) baseline() *Career {
	if i := slices.IndexFunc(c.Careers, func(career Career) bool { return career.System == c.Results.Baseline }); i >= 0 {
		return &c.Careers[i]
	}
	return nil
}

// choose adds the weightiest possible findings to some others, while favouring a variety of kinds and systems.
func choose(chosen []result.Finding, possible []weightedFinding) []result.Finding {
	for len(possible) > 0 && len(chosen) < mostFindings {
		next := heaviest(possible)[0]
		chosen = append(chosen, next.Finding)
		possible = slices.DeleteFunc(possible, func(l weightedFinding) bool { return l == next })
		for i := range possible {
			if possible[i].Kind == next.Kind {
				possible[i].weight *= repeat
			}
			if possible[i].System == next.System {
				possible[i].weight *= repeat
			}
		}
	}
	return chosen
}

// heaviest returns the first of the weightiest findings alone, if there are any.
func heaviest(possible []weightedFinding) []weightedFinding {
	if len(possible) == 0 {
		return nil
	}
	return []weightedFinding{slices.MaxFunc(possible, func(a, b weightedFinding) int { return cmp.Compare(a.weight, b.weight) })}
}

func (r *finder) found(kind result.FindingKind, chart string, weight float64, facts result.Facts) []weightedFinding {
	return []weightedFinding{{result.Finding{Kind: kind, System: r.System, Facts: &facts, Chart: chart}, weight}}
}

// contrast says how far apart two amounts are, from 0 if equal to 1.
func contrast(a, b float64) float64 {
	if a == b {
		return 0
	}
	return math.Abs(a-b) / max(a, b)
}

// A span is some consecutive stages, as indices from 0. It includes both ends.
type span struct{ from, to int }

func (s span) length() int { return s.to - s.from + 1 }

func (s span) has(stage int) bool { return s.from <= stage && stage <= s.to }

// spans returns the runs of the first n stages at which holds is true.
func spans(n int, holds func(stage int) bool) []span {
	var all []span
	for stage := range n {
		switch last := len(all) - 1; {
		case !holds(stage):
		case last >= 0 && all[last].to == stage-1:
			all[last].to = stage
		default:
			all = append(all, span{stage, stage})
		}
	}
	return all
}

// levels returns some spans as results count them, from 1.
func levels(all ...span) []result.Span {
	return seq.Map(all, func(s span) result.Span { return result.Span{From: s.from + 1, To: s.to + 1} })
}

func within(all []span, stage int) bool {
	return slices.ContainsFunc(all, func(s span) bool { return s.has(stage) })
}

func covered(all []span) (stages int) {
	for _, s := range all {
		stages += s.length()
	}
	return stages
}

// example returns the stage within some spans at which a contrast is starkest.
// Of those that are about as stark it takes the last, so noise seldom decides.
func example(stark func(stage int) float64, among []span) int {
	const grades = 20
	best := among[0].from
	for _, s := range among {
		for stage := s.from; stage <= s.to; stage++ {
			if math.Round(grades*stark(stage)) >= math.Round(grades*stark(best)) {
				best = stage
			}
		}
	}
	return best
}

// lasting is the fewest stages that make a lasting stretch of the career.
func (r *finder) lasting() int { return max(5, len(r.day)/4) }

// lasts reports whether some spans add up to a lasting stretch, or to all of a shorter career.
func (r *finder) lasts(all ...span) bool { return covered(all) >= min(r.lasting(), len(r.day)) }
