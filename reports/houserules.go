package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A change is a career under the unchanged rules and under one variant.
type change struct {
	run *result.Run
	variantCases
}

// isHouseRule tells a variant that changes a system from one that only changes
// what the yardstick assumes, such as the foes.
func (b *report) isHouseRule(variant string) bool {
	set := b.variantSet(variant)
	return len(set) == 0 || slices.ContainsFunc(set, func(s result.Setting) bool { return !strings.HasPrefix(s.Knob, result.Yardstick+".") })
}

// changes returns each career under each house rule, or else under each other variant.
func (b *report) changes(houseRules bool) (all []change) {
	for _, run := range b.careers {
		for _, a := range variantsOf(run) {
			if b.isHouseRule(a.variant) == houseRules {
				all = append(all, change{run, a})
			}
		}
	}
	return all
}

// withoutHouseRules ends a heading over what is true before a study's house rules, if it has any.
func (b *report) withoutHouseRules() string {
	return when(b.changes(true) != nil, ", with the "+b.variantName(""))
}

// careerVariants gives a section to each variant that touches a career: to the
// house rules, or else to the others. It returns the charts and tables that a
// whole report keeps for later.
func (b *report) careerVariants(houseRules bool) (details page.Page) {
	changes := b.changes(houseRules)
	for _, variant := range seq.Distinct(seq.Map(changes, func(c change) string { return c.variant })) {
		b.section(either(houseRules, "House rule: ", "Under other assumptions: ") + b.variantName(variant))
		if rule := b.houseRule(variant); rule != "" {
			b.add(page.Aside(rule))
		}
		all := seq.Filter(changes, func(c change) bool { return c.variant == variant })
		tables := b.apart(func() {
			for _, c := range all {
				b.variantTable(c.run, c.variantCases, b.DisplayName(c.run.System)+", before and after", b.whole)
			}
		})
		charts := b.apart(func() { b.careerVariantCharts(variant, all) })
		switch {
		case len(charts) > 0:
			b.add(page.Pair{charts[:1], b.apart(func() { b.variantOverview(all) })})
			details = slices.Concat(details, page.Page{page.Heading{Level: 3, Text: result.Capitalised(b.variantName(variant))}}, charts[1:], tables)
		case len(all) > 2 || b.terse:
			b.variantOverview(all)
		default:
			b.add(tables...)
		}
	}
	return details
}

// headline returns the metric that some changes are first judged by: the fights
// won where there are foes, and otherwise the power in a day.
func headline(changes []change) result.Metric {
	foes := againstFoes(changes[0].cases[0])
	return metricOf(changes[0].run, either(foes, result.WinsMetric, result.DayMetric))
}

// variantOverview sets the careers under a variant beside what they were, at a few levels.
func (b *report) variantOverview(changes []change) {
	stages, m, crowded := result.KeyLevels(b.lastStage()), headline(changes), len(changes) > 2
	t := page.Table{
		Title:  titleOf(m) + when(!crowded, ", before and after"),
		Header: levelHeadings("Level", stages),
	}
	row := func(name string, c *result.Case) { t.Rows = append(t.Rows, meansRow(name, c, stages, m)) }
	var effects []string
	for _, c := range changes {
		name := b.DisplayName(c.run.System)
		if crowded {
			row(name, c.cases[0])
			continue
		}
		row(name+", before", c.before[0])
		row(name+", after", c.cases[0])
		effects = append(effects, b.effects(c, when(len(changes) > 1, name+": "))...)
	}
	if baseline := b.untouchedBaseline(changes); baseline != nil {
		row(b.DisplayName(baseline.System), unchanged(baseline))
	}
	b.table(t)
	if effects != nil && !b.terse {
		b.add(page.Aside("Averaged over the career:"))
		b.list(effects)
	}
}

// untouchedBaseline returns the baseline's career, unless it is among some changes.
func (b *report) untouchedBaseline(changes []change) *result.Run {
	if slices.ContainsFunc(changes, func(c change) bool { return c.run.System == b.Baseline }) {
		return nil
	}
	return runOf(b.careers, b.Baseline)
}

// moves reports whether the variant clearly changes a metric at any level, or first gives it a value.
func (c change) moves(m result.Metric) bool {
	return largestChange(rowsOf(c.cases[0], m.Name)) != nil || finalRow(c.before[0], m.Name).Summary == nil && finalRow(c.cases[0], m.Name).Summary != nil
}

// effects says how a variant moves each metric.
func (b *report) effects(c change, prefix string) (list []string) {
	for _, m := range c.run.Metrics {
		if !c.moves(m) || !c.tells(m) {
			continue
		}
		before, after := careerMean(c.before[0], m.Name), careerMean(c.cases[0], m.Name)
		text := fmt.Sprintf("from %s to %s", roughly(before, m), roughly(after, m))
		if !known(before) {
			text = roughly(after, m) + ", which is new"
		}
		rows := rowsOf(c.cases[0], m.Name)
		clearly := func(sign float64) bool {
			return slices.ContainsFunc(rows, func(row *result.Row) bool { return row.Diff != nil && sign*row.Diff.Mean > row.Diff.High-row.Diff.Low })
		}
		list = append(list, prefix+titleOf(m)+": "+text+when(clearly(1) && clearly(-1), ", up at some levels and down at others")+".")
	}
	if list == nil {
		return []string{prefix + "It makes " + noClearDifference + " to any measure."}
	}
	return list
}

// careerVariantCharts draws the headline and the power in a day, and any of these that
// the variant clearly moves: the first metric, a system's own, and those with targets.
func (b *report) careerVariantCharts(variant string, changes []change) {
	main, first := headline(changes), true
	b.beforeAndAfterCharts(variant, changes, main)
	for _, m := range metricsOf(seq.Map(changes, func(c change) *result.Run { return c.run })) {
		moved := slices.ContainsFunc(changes, func(c change) bool { return c.moves(m) })
		targeted := slices.ContainsFunc(b.Targets, func(t result.Target) bool { return t.Metric == m.Name })
		if m.Name != main.Name && (m.Name == result.DayMetric || moved && (first || targeted || m.Own)) {
			b.beforeAndAfterCharts(variant, changes, m)
		}
		first = first && !moved
	}
}

func (b *report) beforeAndAfterCharts(variant string, changes []change, m result.Metric) {
	name, crowded := b.variantName(variant), len(changes) > 2
	both := chart.Figure{Title: titleOf(m) + ", before and after", Subtitle: either(b.isHouseRule(variant), "House rule: "+name, result.Capitalised(name)), X: levelAxis(), Y: b.meanAxis(m)}
	diff := chart.Figure{Title: titleOf(m) + ": the difference", Subtitle: both.Subtitle, X: levelAxis(), Y: b.differenceAxis(m), Lines: []chart.Line{chart.Level(0)}}
	caption := "The line marked after is the average under " + name + ". The faint one is the same system without it, on the same dice."
	if !slices.ContainsFunc(changes, func(c change) bool { return finalRow(c.before[0], m.Name).Summary != nil }) {
		both.Title, caption = titleOf(m), "The average under "+name+". Without it, there is no such measure."
	}
	s := subject{metrics: []result.Metric{m}, variants: []string{variant}}
	for _, c := range changes {
		system, ink, after := b.DisplayName(c.run.System), b.ink(c.run.System), byStage(c.cases[0], m.Name)
		s.runs = append(s.runs, c.run)
		if crowded {
			both.Title, caption = titleOf(m), "Each line is a system's average under "+name+"."
			both.Lines = append(both.Lines, means(system, ink, after, m, noBand))
		} else {
			b.addTargets(&both, c, m)
			both.Lines = append(both.Lines, faint(means(system+", before", ink, byStage(c.before[0], m.Name), m, noBand)))
			if len(changes) == 1 {
				ink = b.coloured(ink, variant)
			}
			both.Lines = append(both.Lines, means(system+", after", ink, after, m, noBand))
		}
		diff.Lines = append(diff.Lines, differences(system, ink, after, m))
	}
	key, withBaseline := result.VariantChart(variant, m.Name), s
	if crowded { // nothing on the chart is played without the variant
		withBaseline = of(m, seq.Map(s.runs, func(run *result.Run) *result.Run {
			under := *run
			under.Set = b.variantSet(variant)
			return &under
		})...)
	}
	if baseline := b.untouchedBaseline(changes); baseline != nil && hasValue(baseline, m.Name) {
		both.Lines = append(both.Lines, means(b.DisplayName(b.Baseline), b.ink(b.Baseline), byStage(unchanged(baseline), m.Name), m, noBand))
		withBaseline.runs = append(slices.Clone(withBaseline.runs), baseline)
	}
	b.chart(key, withBaseline, both, join(caption, when(both.Key != nil, "The shaded band is what the study's checks ask for.")))
	b.chart(key+"-difference", s, diff, b.differenceCaption(diff))
}
