package reports

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// careersPlayed says how many careers each system played.
func (b *report) careersPlayed() string {
	trials := seq.Map(b.careers, func(run *result.Run) int64 { return unchanged(run).Trials })
	played := counted(slices.Max(trials), "career")
	if least := slices.Min(trials); least != slices.Max(trials) {
		played = count(least) + " to " + played
	}
	return played + when(len(trials) > 1, " a system")
}

func (b *report) lastStage() (last int) {
	for _, run := range b.careers {
		last = max(last, finalRow(unchanged(run), result.DayMetric).Stage)
	}
	return last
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
	b.footnotes(b.careers...)
	b.notes(b.careers...)
}

// comparison shows the power in a day at a few levels, and the other metrics
// that all careers share at the last.
func (b *report) comparison() {
	last := b.lastStage()
	stages := result.KeyLevels(last)
	days := page.Table{
		Title:  fmt.Sprintf("Power in a day: average (bad day–good day), from %s", b.careersPlayed()),
		Header: levelHeadings("Level", stages),
	}
	metrics := seq.Filter(b.careers[0].Metrics, func(m result.Metric) bool {
		return m.Name != result.DayMetric && !m.Own && slices.ContainsFunc(b.careers, func(run *result.Run) bool { return telling(run, m.Name) })
	})
	others := page.Table{Title: fmt.Sprintf("Averages at level %d", last), Header: []string{"Measure"}}
	for _, run := range b.careers {
		c, name := unchanged(run), b.DisplayName(run.System)
		others.Header = append(others.Header, name)
		days.Rows = append(days.Rows, append([]string{name}, seq.Map(stages, func(stage int) string {
			return cell(c, rowAt(c, stage, result.DayMetric), func(s *result.Summary) string {
				return result.Amount(s.Mean) + when(s.Min < s.Max, " ("+badToGood(s)+")")
			})
		})...))
	}
	for _, m := range metrics {
		others.Rows = append(others.Rows, append([]string{metricTerm(&others, m)}, seq.Map(b.careers, func(run *result.Run) string {
			return meanCell(unchanged(run), last, m)
		})...))
	}
	b.table(days)
	b.table(others)
}

// stageTable shows one career, a level to a row.
func (b *report) stageTable(run *result.Run, title string, folded bool) {
	c := unchanged(run)
	t := page.Table{Title: title, Header: []string{"Level"}, Folded: folded}
	for _, row := range rowsOf(c, result.DayMetric) {
		t.Rows = append(t.Rows, []string{strconv.Itoa(row.Stage)})
	}
	addColumn := func(header string, rows []*result.Row, write func(*result.Summary) string) {
		t.Header = append(t.Header, header)
		for i := range min(len(rows), len(t.Rows)) {
			t.Rows[i] = append(t.Rows[i], cell(c, rows[i], write))
		}
	}
	for _, m := range seq.Filter(run.Metrics, func(m result.Metric) bool { return telling(run, m.Name) }) {
		rows := rowsOf(c, m.Name)
		addColumn(metricTerm(&t, m), rows, func(s *result.Summary) string { return roughly(s.Mean, m) })
		if m.Name == result.DayMetric && slices.ContainsFunc(rows, hasSpread) {
			addColumn("Bad day–good day", rows, badToGood)
		}
	}
	b.table(t)
}

func hasSpread(row *result.Row) bool { return row.Summary != nil && row.Summary.P10 < row.Summary.P90 }

// twins pairs a career's metrics with those that they often only repeat.
var twins = map[string]string{
	result.DrainedDayMetric:     result.DayMetric,
	result.PeakMetric:           result.BurstMetric,
	result.SolvesTomorrowMetric: result.SolvesNowMetric,
}

// telling reports whether a metric says anything of a career: at some level it is
// not 0, and differs from its twin by more than luck.
func telling(run *result.Run, metric string) bool { return tellsOf(unchanged(run), metric) }

func tellsOf(c *result.Case, metric string) bool {
	const errors = 4 // standard ones
	twin := rowsOf(c, twins[metric])
	for i, row := range rowsOf(c, metric) {
		var other result.Summary
		if i < len(twin) && twin[i].Summary != nil {
			other = *twin[i].Summary
		}
		switch s := row.Summary; {
		case s == nil:
		case metric == result.DayMetric, metric == result.WinsMetric, twin == nil && (s.Min != 0 || s.Max != 0):
			return true
		case math.Abs(s.Mean-other.Mean) > errors*math.Hypot(s.StdErr, other.StdErr):
			return true
		}
	}
	return false
}
