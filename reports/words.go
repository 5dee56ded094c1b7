package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// sentence gives text a full stop, if it lacks one.
func sentence(text string) string {
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
		return text
	}
	return text + "."
}

// join puts spaces between the sentences that are not empty.
func join(sentences ...string) string {
	return strings.Join(strings.Fields(strings.Join(sentences, " ")), " ")
}

// either returns the first text if something holds, and otherwise the second.
func either(holds bool, text, otherwise string) string {
	if holds {
		return text
	}
	return otherwise
}

// when returns some text if it is true, and otherwise none.
func when(holds bool, text string) string { return either(holds, text, "") }

// firstFew lists up to three names, and counts the rest.
func firstFew(names []string) string {
	const most = 3
	if len(names) > most {
		names = append(names[:most:most], fmt.Sprint(len(names)-most, " more"))
	}
	return result.Listed(names, "and")
}

// settings writes some settings as they are typed.
func settings(set []result.Setting) string {
	return strings.Join(seq.Map(set, func(s result.Setting) string { return s.Knob + " = " + s.Value }), "; ")
}

// variantName returns what a variant is called, or the rules without any.
func (b *report) variantName(variant string) string {
	return cmp.Or(b.Charts.Names[variant], variant, when(b.edited(), "edited rules"), "unchanged rules")
}

// variantAfter returns a separator and a case's variant, if its run has other cases to tell it from.
func (b *report) variantAfter(separator string, run *result.Run, c *result.Case) string {
	return when(len(run.Cases) > 1, separator+b.variantName(c.Variant))
}

func (b *report) runName(run *result.Run) string {
	return b.DisplayName(run.System) + ": " + strings.ReplaceAll(run.Experiment, "_", " ")
}

// playedName names a career by its system alone, and any other experiment in brackets after it.
func (b *report) playedName(system, experiment string) string {
	return b.DisplayName(system) + when(experiment != result.Career, " ("+strings.ReplaceAll(experiment, "_", " ")+")")
}

func titleOf(m result.Metric) string { return result.Title(m.Title, m.Name) }

// metricName names a metric within a sentence.
func metricName(m result.Metric) string { return result.InSentence(titleOf(m)) }

// metricTerm names a metric in a table's header, or in a column that names its rows.
func metricTerm(t *page.Table, m result.Metric) string { return t.Term(titleOf(m), m.Name) }

// unit returns what a metric is counted in. Power is in spell levels for as long
// as a cast is worth its size, in every case of the report.
func (b *report) unit(m result.Metric) string {
	if m.Unit != "power" || b.Knob(result.PowerKnob).Value != "size" {
		return m.Unit
	}
	sets := func(set []result.Setting) bool {
		return slices.ContainsFunc(set, func(s result.Setting) bool { return s.Knob == result.PowerKnob })
	}
	changes := func(run result.Run) bool {
		return sets(run.Set) || slices.ContainsFunc(run.Sweep, func(a result.Axis) bool { return a.Knob == result.PowerKnob || a.Knob == "power" })
	}
	if slices.ContainsFunc(b.Variants, func(v result.Variant) bool { return sets(v.Set) }) || slices.ContainsFunc(b.Runs, changes) {
		return m.Unit
	}
	return b.sizes()
}

// measured names a metric with its unit, as an axis does.
func (b *report) measured(m result.Metric) string {
	name, unit := titleOf(m), b.unit(m)
	if m.Unit == "power" && !m.Own && careerWords[m.Name].title != "" {
		name = "Power"
	}
	if m.Chance {
		return "Chance"
	}
	if !strings.Contains(strings.ToLower(name), strings.TrimSuffix(strings.ToLower(unit), "s")) {
		return fmt.Sprintf("%s (%s)", name, unit)
	}
	return name
}

// knobTitle returns the title of a knob, by its full name.
func (b *report) knobTitle(name string) string {
	k := b.Knob(name)
	return result.Title(k.Title, cmp.Or(k.Name, name))
}

// knobName names a knob within a sentence, with its system.
func (b *report) knobName(name string) string {
	k, title := b.Knob(name), result.InSentence(b.knobTitle(name))
	if studyWide(k) || k.Name == "" {
		return title
	}
	return result.Possessive(b.DisplayName(k.System)) + " " + title
}

func axisTitle(a result.Axis) string {
	return result.Title(a.Title, strings.TrimPrefix(a.Knob, result.Yardstick+"."))
}

// axisName names a swept knob within a sentence.
func axisName(a result.Axis) string { return result.InSentence(axisTitle(a)) }

// sweptTerms heads a table's columns for the knobs of a sweep.
func sweptTerms(t *page.Table, run *result.Run) []string {
	return seq.Map(run.Sweep, func(a result.Axis) string { return t.Term(axisTitle(a), a.Knob) })
}

// levelHeadings heads a column for each of some levels, after that of the systems.
func levelHeadings(prefix string, levels []int) []string {
	return append([]string{"System"}, seq.Map(levels, func(level int) string { return prefix + " " + strconv.Itoa(level) })...)
}
