package reports

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/sim/result"
)

// dayMetric is the career's main metric: the power landed in a rested day.
const dayMetric = "day"

// A careerChart holds the words of the chart of one career metric.
type careerChart struct {
	metric, title, axis string
	band                spread
	caption             string
	caveats             []string
}

func careerCharts() []careerChart {
	return []careerChart{{
		dayMetric, "Power in a day", "Power landed in a rested day (Day), with the range from a bad day to a good one", luck,
		"Each line is a system's average Day: the worth of all the casts that worked, starting fully rested. " +
			"One day in ten is worse than its band, and one in ten better, so a wide band means a swingy system.",
		[]string{"The day's length is assumed, and so is what a cast is worth. A day has room for only so many casts: " +
			"that caps a system with many slots, and a longer day favours one that never runs out."},
	}, {
		"drained_day", "Power on the day after", "Power landed after spending everything the day before", luck,
		"The same day, played with only one night and a short preparation to recover. A system that falls far below its rested Day needs downtime.",
		[]string{"Few rule texts say how a caster recovers. Where one is silent, this chart shows a borrowed rule, listed under the assumptions."},
	}, {
		"burst", "The best cast in one round", "Expected power of the best single cast that takes one round (Burst)", luck,
		"What a prepared caster can do in a hurry, allowing for the chance that it fails. The band holds 8 casters in 10.", nil,
	}, {
		"peak", "The best cast with time to spare", "Expected power of the best single cast, however slow (Peak)", luck,
		"The most that a prepared caster can expect of one cast. A Peak above Burst means that the strongest magic is too slow for one round.", nil,
	}, {
		"top_level", "Highest spell level", "Highest spell level known and usable", luck,
		"How soon each system opens up its greater spells. The band holds 8 casters in 10.",
		[]string{"Skill grows on an assumed schedule. Where a percentile skill sets the limit, that schedule decides how high a caster starts."},
	}, {
		"known", "Spells known", "Different spells in the caster's repertoire", luck,
		"The variety that a caster has to choose from. It adds to Day only where it brings a stronger cast.", nil,
	}, {
		"misfires", "Casts that fail", "Failed casts in a rested day", noBand,
		"How often, on average, a player's turn comes to nothing.", nil,
	}, {
		"weeks_studied", "Time spent in study", "Weeks of study so far", luck,
		"The downtime that a career asks for. The band holds 8 casters in 10.", nil,
	}}
}

// careersPlayed says how many careers each system played.
func (b *report) careersPlayed() string {
	trials := each(b.careers, func(run *result.Run) int64 { return unchanged(run).Trials })
	played := counted(slices.Max(trials), "career")
	if least := slices.Min(trials); least != slices.Max(trials) {
		played = count(least) + " to " + played
	}
	if len(trials) > 1 {
		played += " a system"
	}
	return played
}

func (b *report) lastStage() (last int) {
	for _, run := range b.careers {
		last = max(last, finalRow(unchanged(run), dayMetric).Stage)
	}
	return last
}

// milestones returns the first stage, the last, and up to three between.
func milestones(last int) []int {
	stages := []int{1}
	for quarter := 1; quarter <= 4; quarter++ {
		stages = append(stages, max(1, last*quarter/4))
	}
	return slices.Compact(stages)
}

func (b *report) careerTables() {
	switch len(b.careers) {
	case 0:
	case 1:
		run := b.careers[0]
		b.stageTable(run, fmt.Sprintf("%s: averages of %s", b.runName(run), b.careersPlayed()), false)
	default:
		b.comparison()
	}
	b.notes(b.careers...)
}

// comparison shows Day at a few stages, and the other metrics at the last.
func (b *report) comparison() {
	last := b.lastStage()
	stages := milestones(last)
	days := page.Table{
		Title:  fmt.Sprintf("Power landed in a day: average (bad day–good day), from %s", b.careersPlayed()),
		Header: append([]string{"system"}, each(stages, func(stage int) string { return "stage " + strconv.Itoa(stage) })...),
	}
	metrics := slices.DeleteFunc(slices.Clone(b.careers[0].Metrics), func(m result.Metric) bool { return m.Name == dayMetric })
	others := page.Table{
		Title:  fmt.Sprintf("Averages at stage %d", last),
		Header: append([]string{"system"}, each(metrics, metricName)...),
	}
	for _, run := range b.careers {
		c, name := unchanged(run), []string{b.name(run.System)}
		days.Rows = append(days.Rows, slices.Concat(name, each(stages, func(stage int) string {
			return cell(c, rowAt(c, stage, dayMetric), func(s *result.Summary) string {
				if s.Min == s.Max {
					return fixed(s.Mean, 1)
				}
				return fixed(s.Mean, 1) + " (" + badToGood(s) + ")"
			})
		})))
		others.Rows = append(others.Rows, slices.Concat(name, each(metrics, func(m result.Metric) string {
			return meanCell(c, rowAt(c, last, m.Name), m)
		})))
	}
	b.table(days)
	b.table(others)
}

func metricName(m result.Metric) string { return m.Name }

// stageTable shows one career, a stage to a row.
func (b *report) stageTable(run *result.Run, title string, folded bool) {
	c := unchanged(run)
	t := page.Table{Title: title, Header: []string{"stage"}, Folded: folded}
	for _, row := range rowsOf(c, dayMetric) {
		t.Rows = append(t.Rows, []string{strconv.Itoa(row.Stage)})
	}
	addColumn := func(header string, rows []*result.Row, write func(*result.Summary) string) {
		t.Header = append(t.Header, header)
		for i := range min(len(rows), len(t.Rows)) {
			t.Rows[i] = append(t.Rows[i], cell(c, rows[i], write))
		}
	}
	for _, m := range run.Metrics {
		rows := rowsOf(c, m.Name)
		addColumn(m.Name, rows, func(s *result.Summary) string { return roughly(s.Mean, m) })
		if m.Name == dayMetric {
			addColumn("bad–good", rows, badToGood)
		}
	}
	b.table(t)
}

func (b *report) careerCharts() {
	if len(b.careers) == 0 {
		return
	}
	b.section("Power over a career")
	b.explain("Every system is put through the same career and the same adventuring day, called the yardstick. " +
		"A stage is one experience level. Power adds up the casts that work, and is counted in spell levels unless the study says otherwise.")
	all := careerCharts()
	b.careerChart(all[0])
	b.careerTables()
	b.glossary(b.careers[0])
	b.ratioChart()
	b.dayLengthCharts()
	b.section("Other measures of a caster")
	for _, words := range all[1:] {
		b.careerChart(words)
	}
}

func (b *report) careerChart(words careerChart) {
	f := chart.Figure{Title: words.title, X: stageAxis(), Y: chart.Axis{Label: words.axis, Zero: true}}
	if words.band == luck && words.metric != dayMetric {
		f.Y.Label += "; bands hold 8 in 10"
	}
	var absent []string
	for _, run := range b.careers {
		readings := byStage(unchanged(run), words.metric)
		if !slices.ContainsFunc(readings, func(r reading) bool { return r.Summary != nil }) {
			absent = append(absent, b.name(run.System))
			continue
		}
		f.Lines = append(f.Lines, means(b.name(run.System), b.ink(run.System), readings, metricOf(run, words.metric), words.band))
	}
	if absent != nil {
		f.Note = "This measure does not apply to " + strings.Join(absent, ", ") + "."
	}
	b.chart(words.metric, f, words.caption, words.caveats...)
}

func (b *report) ratioChart() {
	baseline := runOf(b.careers, b.Baseline)
	if baseline == nil || len(b.careers) < 2 {
		return
	}
	name := b.name(b.Baseline)
	f := chart.Figure{Title: "Power against " + name, X: stageAxis(), Y: chart.Axis{Label: "Average Day, as a multiple of " + name + "'s", Ratio: true}}
	against := rowsOf(unchanged(baseline), dayMetric)
	for _, run := range b.careers {
		line := chart.Line{Label: b.name(run.System), Ink: b.ink(run.System)}
		readings := byStage(unchanged(run), dayMetric)
		for i, r := range readings[:min(len(readings), len(against))] {
			p := chart.Point{X: r.x, Y: math.NaN()}
			if top, bottom := r.Summary, against[i].Summary; top != nil && bottom != nil && top.Mean > 0 && bottom.Mean > 0 {
				e := ratio(top.Estimate, bottom.Estimate)
				if run == baseline {
					e.Low, e.High = 1, 1
				}
				p.Y, p.Tip = e.Mean, tip(line.Label, r.where, "× "+scale{Estimate: e}.withInterval())
			} else {
				f.Note = "A line breaks where either system lands no power, since there is no ratio to draw."
			}
			line.Points = append(line.Points, p)
		}
		f.Lines = append(f.Lines, line)
	}
	b.chart(result.RatioChart, f, fmt.Sprintf("A system above the level line is stronger than %s at that stage, and one below it is weaker. "+
		"Twice as strong and half as strong lie equally far from the line.", name))
}

// ratio divides two positive, independent estimates. Their relative errors add
// in quadrature.
func ratio(top, bottom result.Estimate) result.Estimate {
	mean := top.Mean / bottom.Mean
	reach := mean * math.Hypot((top.High-top.Low)/top.Mean, (bottom.High-bottom.Low)/bottom.Mean) / 2
	return result.Estimate{Mean: mean, Low: mean - reach, High: mean + reach}
}

// dayLengthCharts shows Day under the other lengths of day that were tried.
func (b *report) dayLengthCharts() {
	if b.Rankings == nil {
		return
	}
	for _, day := range b.Rankings.Days {
		f := chart.Figure{
			Title: "Power in a " + day.Name, X: stageAxis(),
			Y: chart.Axis{Label: "Average Day, with fights of " + day.Fights + " rounds", Zero: true},
		}
		for _, curve := range day.Curves {
			line := chart.Line{Label: b.name(curve.System), Ink: b.ink(curve.System)}
			for i, mean := range curve.Means {
				line.Points = append(line.Points, chart.Point{X: float64(i + 1), Y: mean, Tip: tip(line.Label, "stage "+strconv.Itoa(i+1), amount(mean))})
			}
			f.Lines = append(f.Lines, line)
		}
		b.chart(day.Name, f, fmt.Sprintf("The same rules in a day of another length, from %s a system. "+
			"Where the order of the lines differs from the usual day's, it is the length of the day that decides it, and not the rules.",
			counted(b.Rankings.Trials, "career")))
	}
}

// ownCareerChart draws the Day of a career that has settings of its own.
func (b *report) ownCareerChart(run *result.Run) {
	words := careerCharts()[0]
	b.chart(runKey(run, dayMetric), chart.Figure{
		Title: b.name(run.System) + ": power in a day", Note: settings(run.Set), X: stageAxis(), Y: chart.Axis{Label: words.axis, Zero: true},
		Lines: []chart.Line{means("", b.ink(run.System), byStage(unchanged(run), dayMetric), metricOf(run, dayMetric), luck)},
	}, words.caption)
}
