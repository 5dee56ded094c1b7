package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// What the band from the 10th to the 90th percentile means.
const (
	bandOfDays    = "shaded from a bad day to a good one"
	bandOfCasters = "the shading holds 8 casters in 10"
)

// careerWords holds the words of the chart of each metric that all careers share.
// One with no words for a band is drawn without it.
var careerWords = map[string]struct{ title, subtitle, caption, band string }{
	result.DayMetric: {"Power in a day", "What a rested caster lands", "Each line is a system's average.", bandOfDays},
	result.DrainedDayMetric: {"Power on a drained day", "What a caster lands after spending everything the day before",
		"Set it beside the rested day: the gap is what one night does not bring back.", bandOfDays},
	result.BurstMetric: {"Best one-round cast", "The most to be expected of a cast that takes one round",
		"What a prepared caster can do in a hurry, allowing for the chance that it fails, and heedless of any other risk.", bandOfCasters},
	result.PeakMetric: {"Best single cast", "The most to be expected of one cast, however slow",
		"Where this is above the best one-round cast, the strongest magic is too slow for one round. It takes no heed of risks.", bandOfCasters},
	result.TopLevelMetric:     {"Highest spell level", "Of the spells that a caster knows and can use", "How soon each system opens up its greater spells.", bandOfCasters},
	result.KnownMetric:        {"Spells known", "Different spells in a caster's repertoire", "Another spell adds to power only where it brings a better cast.", bandOfCasters},
	result.MisfiresMetric:     {"Failed casts in a day", "On average, for a rested caster", "How often a player's turn comes to nothing.", ""},
	result.WeeksStudiedMetric: {"Weeks of study", "Time spent learning spells so far", "The downtime that a career asks for.", bandOfCasters},
	result.WinsMetric:         {"Fights won", "In an average rested day", "A fight is won if enough power lands within it.", ""},
	result.SolvesNowMetric: {"Problems solved at once", "The chance that a spell at hand solves a problem outside a fight",
		"A problem needs the right spell, so this grows with the different spells that are ready, and with how surely they work.", ""},
	result.SolvesTomorrowMetric: {"Problems solved by tomorrow", "The chance to solve a problem, given a night to prepare",
		"Every spell that is known counts here. Where this is above the chance to solve it at once, it pays to see trouble coming.", ""},
}

// careerMetric completes the description of a career's metric. Results of
// earlier versions have no titles, and a mean of chances is itself a chance.
func careerMetric(m result.Metric) result.Metric {
	if !m.Own {
		m.Title = cmp.Or(m.Title, careerWords[m.Name].title)
		m.Chance = m.Chance || m.Name == result.SolvesNowMetric || m.Name == result.SolvesTomorrowMetric
	}
	return m
}

// againstFoes reports whether a career was played against foes.
func againstFoes(c *result.Case) bool { return finalRow(c, result.WinsMetric).Summary != nil }

func (b *report) hasFoes() bool {
	return slices.ContainsFunc(seq.Map(b.careers, unchanged), againstFoes)
}

// overview is the answer to a comparison: the main chart, and the scorecard.
func (b *report) overview() {
	if len(b.careers) == 0 {
		return
	}
	if len(b.body) > 0 {
		b.section("At a glance" + b.withoutHouseRules())
	}
	main := either(b.hasFoes(), result.WinsMetric, result.DayMetric)
	figure := b.apart(func() { b.careerChart(main) })
	if len(figure) > 0 { // the scorecard has its caveats
		b.charts[len(b.charts)-1].shown.Notes = nil
	}
	b.add(page.Pair{figure, b.apart(b.scorecard)})
}

func (b *report) careerCharts() {
	if len(b.careers) == 0 {
		return
	}
	b.risks()
	b.section("Power over a career")
	charts := b.apart(func() {
		if b.hasFoes() {
			b.careerChart(result.DayMetric)
		}
		b.ratioChart()
		b.careerChart(result.DrainedDayMetric)
	})
	if yardstick := page.Paragraph(b.yardstick()); len(charts) > 0 {
		b.add(yardstick)
	} else {
		b.add(page.Further{yardstick})
	}
	b.add(charts...)
	b.further(b.dayLengthCharts)
	if b.MadeBy() == result.CommandRun {
		b.careerTables()
	} else {
		b.further(b.careerTables)
	}
	b.glossary(b.careers[0])
	b.variety()
	b.section("Other measures of a caster")
	b.further(func() {
		for _, metric := range []string{
			result.BurstMetric, result.PeakMetric, result.TopLevelMetric, result.KnownMetric, result.MisfiresMetric, result.WeeksStudiedMetric,
		} {
			b.careerChart(metric)
		}
	})
}

// yardstick says what the careers share, under the settings in force.
func (b *report) yardstick() string {
	text := "Every system is put through the same career and the same adventuring day, called the yardstick."
	if power := b.Knob(result.PowerKnob).Value; power == "size" {
		text += " Power adds up the " + b.sizes() + " of the casts that work."
	} else if power != "" {
		text += " Power adds up the casts that work, each worth " + power + "."
	}
	return join(text,
		when(b.hasFoes(), "Against foes, a fight counts only if it is won, and then for just the power that it took: overkill and near misses are wasted."),
		when(b.triesBiggest(), "Casters here always try their biggest cast, and not the best."))
}

// assumed returns what the yardstick decides in the chart of a metric.
func (b *report) assumed(metric string) []string {
	if prep := b.Knob(result.PrepMinutesKnob).Value; metric == result.DrainedDayMetric && prep != "" {
		return []string{"The caster is assumed to have had one night's sleep and " + prep + " minutes to prepare."}
	}
	return nil
}

// counting corrects the subtitle of a day's power where foes decide what counts.
func counting(m result.Metric, run *result.Run, subtitle string) string {
	if daily := m.Name == result.DayMetric || m.Name == result.DrainedDayMetric; daily && againstFoes(unchanged(run)) {
		return "Counting only the foes beaten, and any unhurried casts"
	}
	return subtitle
}

func (b *report) careerChart(metric string) {
	if !slices.ContainsFunc(b.careers, func(run *result.Run) bool { return telling(run, metric) }) {
		return
	}
	words, m := careerWords[metric], metricOf(b.careers[0], metric)
	f := chart.Figure{Title: titleOf(m), X: levelAxis(), Y: b.meanAxis(m)}
	var shown []*result.Run
	for _, run := range b.careers {
		readings := byStage(unchanged(run), metric)
		if !slices.ContainsFunc(readings, func(r reading) bool { return r.Summary != nil }) || metric == result.DrainedDayMetric && !telling(run, metric) {
			continue
		}
		line := means(b.DisplayName(run.System), b.ink(run.System), readings, m, percentileBand)
		line.Band = words.band != ""
		f.Lines, shown = append(f.Lines, line), append(shown, run)
	}
	f.Subtitle = counting(m, b.careers[0], words.subtitle) + b.ifShaded(f, "; "+words.band)
	f.Note = b.absent(shown, "This measure does not apply to")
	if rested := b.missingFrom(shown); metric == result.DrainedDayMetric && rested != nil {
		f.Note = "A drained day is as good as a rested one for " + b.named(rested, "and") + ", which as played here " +
			either(len(rested) == 1, "needs no time to prepare, or has enough.", "need no time to prepare, or have enough.")
	}
	b.chart(metric, of(m, shown...), f, join(words.caption, b.ifShaded(f, "One in ten falls below the shading, and one in ten above it.")), b.assumed(metric)...)
}

// absent names the systems that a chart of careers lacks, if any, after the reason.
func (b *report) absent(shown []*result.Run, reason string) string {
	missing := b.missingFrom(shown)
	return when(missing != nil, reason+" "+b.named(missing, "or")+".")
}

func (b *report) missingFrom(shown []*result.Run) []*result.Run {
	return seq.Filter(b.careers, func(run *result.Run) bool { return runOf(shown, run.System) == nil })
}

// named lists the systems of some runs.
func (b *report) named(runs []*result.Run, conjunction string) string {
	return result.Listed(seq.Map(runs, func(run *result.Run) string { return b.DisplayName(run.System) }), conjunction)
}

func (b *report) ratioChart() {
	baseline := runOf(b.careers, b.Baseline)
	if baseline == nil || len(b.careers) < 2 {
		return
	}
	name := b.DisplayName(b.Baseline)
	f := chart.Figure{
		Title: "Power against " + name, Subtitle: counting(metricOf(baseline, result.DayMetric), baseline, "Average power in a day"),
		X: levelAxis(), Y: chart.Axis{Label: "Multiple of " + result.Possessive(name), Ratio: true},
	}
	against := rowsOf(unchanged(baseline), result.DayMetric)
	for _, run := range b.careers {
		line := chart.Line{Label: b.DisplayName(run.System), Ink: b.ink(run.System)}
		readings := byStage(unchanged(run), result.DayMetric)
		for i, r := range readings[:min(len(readings), len(against))] {
			p := chart.Point{X: r.x, Y: math.NaN()}
			if top, bottom := r.Summary, against[i].Summary; top != nil && bottom != nil && top.Mean > 0 && bottom.Mean > 0 {
				e, bounded := top.Over(bottom.Estimate)
				if !bounded || run == baseline {
					e = certain(top.Mean / bottom.Mean)
				}
				p.Y, p.Tip = e.Mean, tip(line.Label, r.where, "× "+scale{Estimate: e}.withInterval())
			} else {
				f.Note = "A line breaks where either system lands no power, since there is no ratio to draw."
			}
			line.Points = append(line.Points, p)
		}
		f.Lines = append(f.Lines, line)
	}
	b.chart(result.RatioChart, subject{runs: b.careers}, f, fmt.Sprintf("A system above the flat line is stronger than %s at that level, and one below it is weaker. "+
		"Twice as strong and half as strong lie equally far from the line.", name))
}

// dayLengthCharts shows the power under the other lengths of day that were tried.
func (b *report) dayLengthCharts() {
	if b.Rankings == nil {
		return
	}
	for _, day := range b.Rankings.Days {
		m := metricOf(b.careers[0], result.DayMetric)
		f := chart.Figure{Title: "Power in a " + day.Name, Subtitle: counting(m, b.careers[0], "For a rested caster, on average"), X: levelAxis(), Y: b.meanAxis(m)}
		var s subject
		for _, curve := range day.Curves {
			line := chart.Line{Label: b.DisplayName(curve.System), Ink: b.ink(curve.System)}
			for i, mean := range curve.Means {
				line.Points = append(line.Points, chart.Point{X: float64(i + 1), Y: mean, Tip: tip(line.Label, "level "+strconv.Itoa(i+1), result.Amount(mean))})
			}
			f.Lines = append(f.Lines, line)
			s.runs = append(s.runs, &result.Run{System: curve.System, Set: []result.Setting{{Knob: result.FightsKnob, Value: day.Fights}}})
		}
		f.Note = b.absent(s.runs, "Such a day could not be played for")
		b.chart(day.Name, s, f, fmt.Sprintf("The same rules in a day of another length, from %s a system. "+
			"Where the order of the lines differs from the usual day's, it is the length of the day that decides it, and not the rules.",
			counted(b.Rankings.Trials, "career")))
	}
}

// ownCareerChart draws the power of a career that has settings of its own.
func (b *report) ownCareerChart(run *result.Run) {
	words, m := careerWords[result.DayMetric], metricOf(run, result.DayMetric)
	f := chart.Figure{
		Title: b.DisplayName(run.System) + ": power in a day", X: levelAxis(), Y: b.meanAxis(m),
		Lines: []chart.Line{means("", b.ink(run.System), byStage(unchanged(run), m.Name), m, percentileBand)},
	}
	f.Subtitle = counting(m, run, words.subtitle) + b.ifShaded(f, "; "+words.band)
	b.chart(runKey(run, m.Name), of(m, run), f, "The line is the average.")
	b.ownMetricCharts(run)
}
