package reports

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// learning compares the chance and the time to learn a spell.
func (b *report) learning() {
	runs := seq.Filter(b.supporting, isLearning)
	if len(runs) == 0 {
		return
	}
	b.section("Learning a spell")
	b.explain("At each spell level, the learner has only just gained access to it, and studies as in a career. " +
		"A line ends at the highest level that the rules allow within a career.")
	b.learningChart(runs, "learned", "The chance to learn a spell", "Chance",
		"The chance within the time set aside for study, or on the system's one check.",
		func(s result.System) string { return s.Unrolled })
	b.learningChart(runs, "weeks", "The time to learn a spell", "Weeks, on average",
		"How long a learner takes who never gives up. One learner can be far quicker or slower than this average.",
		func(s result.System) string { return s.Untimed })
	b.further(func() {
		for _, run := range runs {
			b.sweepTables(run, b.DisplayName(run.System)+": learning, by spell level")
		}
		b.footnotes(runs...)
	})
}

func (b *report) learningChart(runs []*result.Run, metric, title, axis, caption string, excuse func(result.System) string) {
	m, levels := metricOf(runs[0], metric), scaledAxis(runs[0].Sweep[0])
	f := chart.Figure{Title: title, X: levels.Axis, Y: chart.Axis{Label: axis, Percent: m.Chance, Zero: true}}
	f.X.Label = "Spell level"
	var shown []*result.Run
	for _, s := range b.Systems {
		if why := excuse(s); why != "" {
			f.Note = join(f.Note, b.DisplayName(s.Name), "is not shown:", sentence(why))
		} else if run := runOf(runs, s.Name); run != nil {
			f.Lines = append(f.Lines, means(b.DisplayName(s.Name), b.ink(s.Name), levels.read(unchangedCases(run), metric), m, intervalBand))
			shown = append(shown, run)
		}
	}
	b.chart("learning-"+metric, of(m, shown...), f, caption)
}

// eachSystem gives every system a part of its own.
func (b *report) eachSystem() {
	if len(b.careers)+len(b.supporting) == 0 {
		return
	}
	b.section(either(len(b.Systems) > 1, "System by system", "How it is played"))
	for _, s := range b.Systems {
		if len(b.Systems) > 1 {
			b.add(page.Heading{Level: 3, Text: b.DisplayName(s.Name)})
		}
		showcases := seq.Filter(b.supporting, func(run *result.Run) bool { return run.System == s.Name && !isLearning(run) })
		for _, run := range showcases {
			b.showcase(run)
		}
		career := runOf(b.careers, s.Name)
		if career != nil && len(b.careers) == 1 {
			b.castsChart(career)
		}
		b.further(func() {
			if s.About != "" {
				b.explain(s.About)
			}
			if career != nil && len(b.careers) > 1 {
				b.castsChart(career)
				b.stageTable(career, b.DisplayName(s.Name)+": averages at every level", true)
			}
			for _, run := range showcases {
				b.sweepTables(run, b.runName(run)+", in numbers"+when(len(run.Set) > 0, ", with "+settings(run.Set)))
				b.footnotes(run)
			}
		})
	}
}

// castsChart stacks the casts that a system's rested days chose.
func (b *report) castsChart(run *result.Run) {
	c := unchanged(run)
	stages := byStage(c, result.DayMetric)
	f := chart.Figure{
		Title: b.DisplayName(run.System) + ": the casts chosen", Subtitle: "What a rested caster tries in an average day", X: levelAxis(),
		Y: chart.Axis{Label: "Casts", Zero: true},
	}
	stack(&f, b.ink(run.System), stages, castLayers(c, len(stages)))
	b.chart(result.CastsChart(run.System), subject{runs: []*result.Run{run}}, f, "Each bar is one day's casts at that level. "+
		"Each block is marked with the kind of cast, and is as tall as the number of times that it was tried. A cast that never appears was never chosen.")
}

// castLayers returns the most used casts, and then the rest as one. They go by
// the number in their labels, and then by how late a career takes them up.
func castLayers(c *result.Case, stages int) []layer {
	const most = 20
	heights := map[string][]float64{}
	total, lateness := map[string]float64{}, map[string]float64{}
	for _, use := range c.Casts {
		if use.Chosen <= 0 || use.Stage < 1 || use.Stage > stages {
			continue
		}
		if heights[use.Label] == nil {
			heights[use.Label] = make([]float64, stages)
		}
		height := float64(use.Chosen) / float64(max(c.Trials, 1))
		heights[use.Label][use.Stage-1] += height
		total[use.Label] += height
		lateness[use.Label] += height * float64(use.Stage)
	}
	labels := slices.SortedFunc(maps.Keys(heights), func(a, b string) int { return cmp.Or(cmp.Compare(total[b], total[a]), cmp.Compare(a, b)) })
	var rest []string
	if len(labels) > most {
		labels, rest = labels[:most-1], labels[most-1:]
	}
	number := func(label string) int {
		n, _ := strconv.Atoi(firstNumber.FindString(label)) // 0 where there is none
		return n
	}
	slices.SortStableFunc(labels, func(a, b string) int {
		return cmp.Or(cmp.Compare(number(a), number(b)), cmp.Compare(lateness[a]/total[a], lateness[b]/total[b]))
	})
	layers := seq.Map(labels, func(label string) layer { return layer{label, heights[label]} })
	if rest != nil {
		others := layer{"others", make([]float64, stages)}
		for _, label := range rest {
			for i, height := range heights[label] {
				others.heights[i] += height
			}
		}
		layers = append(layers, others)
	}
	return layers
}

// showcase draws the charts that a system chose for one of its experiments.
func (b *report) showcase(run *result.Run) {
	if len(run.Sweep) != 1 {
		return
	}
	for _, shown := range run.Showcase {
		shown.Title = b.DisplayName(run.System) + ": " + result.InSentence(shown.Title)
		metrics := seq.Map(shown.Metrics, func(name string) result.Metric { return metricOf(run, name) })
		if len(metrics) == 1 {
			b.sweepLines(run, metrics[0], shown.Title, "")
			continue
		}
		t, cases := namedAxis(run.Sweep[0]), unchangedCases(run)
		f := chart.Figure{Title: shown.Title, X: t.Axis, Y: chart.Axis{Zero: true}}
		var layers []layer
		for i, m := range metrics {
			f.Y.Label = result.Capitalised(m.Unit + ", on average")
			l := layer{label: titleOf(m), heights: seq.Map(t.read(cases, m.Name), func(r reading) float64 {
				return cmp.Or(r.Summary, new(result.Summary)).Mean
			})}
			if i < len(shown.Legend) {
				l.label = shown.Legend[i]
			}
			layers = append(layers, l)
		}
		stack(&f, b.ink(run.System), t.read(cases, ""), layers)
		b.chart(runKey(run, "stacked"), ofVariants(run, metrics...), f,
			join(sentence(run.About), "Each bar stacks the averages of its parts, from the lightest shade to the darkest."))
	}
}

// runKey names one of a run's charts.
func runKey(run *result.Run, what string) string {
	return run.System + "-" + run.Experiment + "-" + what
}
