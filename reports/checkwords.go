package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A shownCheck is what a check asks for, as a report words and draws it.
type shownCheck struct {
	sentence, title, subtitle string
	axis                      chart.Axis
	ink                       chart.Ink
	bounds                    []result.Bounds
	subject                   subject
}

func (b *report) shownCheckOf(c result.Check) shownCheck {
	t := c.Target
	if t == nil {
		return shownCheck{
			sentence: c.Text, title: result.Capitalised(c.Metric), subtitle: sentence(c.Text),
			axis: chart.Axis{Label: result.Capitalised(c.Metric)}, ink: chart.Style(b.freeStyles()[0]),
			bounds: seq.Map(c.Points, func(p result.CheckPoint) result.Bounds {
				return result.Bounds{Stage: p.Stage, Range: result.Range{Min: c.Min, Max: c.Max}}
			}),
		}
	}
	run := &result.Run{System: t.System, Experiment: t.Experiment, Set: t.Set, Metrics: metricsOf(b.runsOf(t.System, t.Experiment))}
	m := metricOf(run, t.Metric)
	who := b.playedName(t.System, t.Experiment) + when(t.Variant != "", " under "+b.variantName(t.Variant))
	stat := map[string]string{
		result.StatP10: "the value that 1 in 10 falls below", result.StatP50: "the median",
		result.StatP90: "the value that 1 in 10 exceeds", result.StatSD: "the standard deviation",
	}[t.Stat]
	a := shownCheck{
		title: titleOf(m), subtitle: who + when(stat != "", ": "+stat), axis: chart.Axis{Label: b.measured(m), Percent: m.Chance},
		ink: b.coloured(b.ink(t.System), t.Variant), bounds: t.Bounds, subject: subject{[]*result.Run{run}, []result.Metric{m}, []string{t.Variant}},
	}
	whose := cmp.Or(when(t.OfMean, "the average"), when(t.RelativeTo == t.System, "what it was"), when(t.RelativeTo != "", result.Possessive(b.DisplayName(t.RelativeTo))))
	if whose != "" {
		a.axis = chart.Axis{Label: "Share of " + whose, Percent: true}
	}
	a.sentence = c.Text // which has the formula of a bound that changes with the level
	if bounds := a.steadyRange(); bounds != "" {
		a.sentence = fmt.Sprintf("%s%s: %s%s should be %s%s%s", who, when(len(t.Set) > 0, ", with "+b.inWords(t.Set, a.subject.runs)),
			metricName(m), when(stat != "", " ("+stat+")"), bounds, when(whose != "", " of "+whose), atLevels(t.Bounds))
	}
	return a
}

// steadyRange writes the bounds, if they are the same at every level.
func (a shownCheck) steadyRange() string {
	write := scale{chance: a.axis.Percent}.exactly
	ranges := slices.Compact(seq.Map(a.bounds, func(r result.Bounds) string {
		switch {
		case r.Min != nil && r.Max != nil:
			return write(*r.Min) + " to " + write(*r.Max)
		case r.Min != nil:
			return "at least " + write(*r.Min)
		case r.Max != nil:
			return "at most " + write(*r.Max)
		}
		return ""
	}))
	if len(ranges) != 1 {
		return ""
	}
	return ranges[0]
}

// atLevels ends a sentence with the levels that have bounds, if they are a career's.
func atLevels(bounds []result.Bounds) string {
	var stretches []string
	for from := 0; from < len(bounds); {
		to := from
		for to+1 < len(bounds) && bounds[to+1].Stage == bounds[to].Stage+1 {
			to++
		}
		stretches, from = append(stretches, levelRange(bounds[from].Stage, bounds[to].Stage)), to+1
	}
	return when(bounds[0].Stage > 0, " at level"+when(len(bounds) > 1, "s")+" "+result.Listed(stretches, "and"))
}

func levelRange(from, to int) string {
	return strconv.Itoa(from) + when(to > from, "–"+strconv.Itoa(to))
}
