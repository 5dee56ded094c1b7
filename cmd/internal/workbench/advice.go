package workbench

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/studies"
	"github.com/spellcurve/spellcurve/sim/result"
)

// shown is what the page has on show, for an example to remark on.
type shown struct {
	result.Results
	odds  []result.Odds
	rough bool
}

// A mean is a metric's mean in one case, at one level.
type mean struct {
	*result.Case
	level int
	value float64
}

// means returns those of a metric, if its experiment is on show and swept over just those knobs.
func (s shown) means(system, experiment, metric string, swept ...string) (means []mean) {
	run := seq.First(s.Runs, func(run result.Run) bool { return run.System == system && run.Experiment == experiment })
	if !slices.Equal(seq.Map(run.Sweep, func(a result.Axis) string { return a.Knob }), swept) {
		return nil
	}
	for i := range run.Cases {
		for _, row := range run.Cases[i].Rows {
			if row.Metric == metric && row.Summary != nil {
				means = append(means, mean{&run.Cases[i], row.Stage, *cmp.Or(row.Exact, &row.Summary.Mean)})
			}
		}
	}
	return means
}

func ofNoVariant(m mean) bool { return m.Variant == "" }

func byValue(a, b mean) int { return cmp.Compare(a.value, b.value) }

func megaspellGrowth(s shown) string {
	days := seq.Filter(s.means("megaspell", result.Career, "day"), ofNoVariant)
	if len(days) < 2 {
		return ""
	}
	first, last := days[0], days[len(days)-1]
	shape := "is flat"
	if last.value > 1.2*first.value {
		shape = "rises"
	} else if last.value < first.value/1.2 {
		shape = "falls"
	}
	return fmt.Sprintf("Each line is a caster's career. Megaspell's %s, with %.0f at level %d and %.0f at level %d.",
		shape, first.value, first.level, last.value, last.level)
}

func bleeding(s shown) string {
	harm := seq.Filter(s.means("megaspell", result.Career, "blood"), ofNoVariant)
	if harm == nil {
		return ""
	}
	if most := slices.MaxFunc(harm, byValue).value; most > 0 {
		return fmt.Sprintf("The script is the whole rule. Playing it well, the caster bleeds for up to %.1f harm in an average day.",
			most)
	}
	return "At this price the caster never bleeds."
}

func survival(s shown) string {
	days := seq.Filter(s.means(studies.Arena, "day", "survived"), ofNoVariant)
	if days == nil {
		return ""
	}
	if s.rough {
		return fmt.Sprintf("The program is still learning to play the caster, who so far survives %.0f%% of days.", 100*days[0].value)
	}
	return fmt.Sprintf("The program plays the caster, who comes through %.0f%% of these days.", 100*days[0].value)
}

func bestChain(s shown) string {
	damage := seq.Filter(s.means("megaspell", "chain", "damage", "stages"), ofNoVariant)
	if damage == nil {
		return ""
	}
	best := slices.MaxFunc(damage, byValue)
	return fmt.Sprintf("Each stage can botch a megaspell. Without a variant, damage peaks at a length of %s, with %.0f on average.",
		best.At[0], best.value)
}

func targetsHeld(s shown) string {
	held := !slices.ContainsFunc(s.Checks, func(c result.Check) bool { return c.Verdict != result.Held })
	switch {
	case len(s.Checks) == 0 || held && s.Tuning == nil:
		return ""
	case s.Tuning == nil:
		return "Not every target holds yet."
	case held:
		return "These numbers meet every target, on dice that the search never saw."
	}
	return ""
}

func quickestStudy(s shown) string {
	hours := s.means("wizardry", "research", "hours", "art")
	if len(hours) < 2 || !ofNoVariant(hours[0]) {
		return ""
	}
	alone := hours[0]
	best := slices.MinFunc(seq.Filter(hours, func(m mean) bool { return m.At[0] == alone.At[0] }), byValue)
	if ofNoVariant(best) {
		return ""
	}
	return fmt.Sprintf("Each line is another kind of help. With Art %s, “%s” is the quickest, at %.0f hours against %.0f.",
		alone.At[0], best.Variant, best.value, alone.value)
}

func averages(s shown) string {
	if len(s.odds) == 0 || len(s.odds) > 3 {
		return ""
	}
	return result.Listed(seq.Map(s.odds, func(o result.Odds) string {
		return fmt.Sprintf("`%s` averages %s", o.Expression, result.Amount(floats.Dot(o.Values, o.Chances)))
	}), "and") + "."
}
