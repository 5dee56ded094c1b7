package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A score sums up one career. A number that does not apply is NaN.
type score struct {
	run         *result.Run
	first, last *result.Summary // of the power in a day; nil where there is none
	swing       float64         // half the range from a bad day to a good one, as a share of the mean
	solves      float64
	fails       float64 // the share of casts
	recovers    float64 // the drained day, as a share of the rested one
}

// average returns the mean over a career of something read from a metric's summaries.
func average(c *result.Case, metric string, read func(*result.Summary) float64) float64 {
	sum, levels := 0.0, 0.0
	for _, row := range rowsOf(c, metric) {
		if row.Summary != nil {
			sum, levels = sum+read(row.Summary), levels+1
		}
	}
	return sum / levels
}

// careerMean returns the mean over a career of a metric's means.
func careerMean(c *result.Case, metric string) float64 {
	return average(c, metric, func(s *result.Summary) float64 { return s.Mean })
}

func scoreOf(run *result.Run) score {
	c := unchanged(run)
	power, tried := careerMean(c, result.DayMetric), 0.0
	for _, use := range c.Casts {
		tried += float64(use.Chosen)
	}
	tried /= float64(c.Trials) * float64(len(rowsOf(c, result.DayMetric)))
	return score{
		run: run, first: rowAt(c, 1, result.DayMetric).Summary, last: finalRow(c, result.DayMetric).Summary,
		swing:    average(c, result.DayMetric, func(s *result.Summary) float64 { return s.P90 - s.P10 }) / 2 / power,
		solves:   careerMean(c, result.SolvesNowMetric),
		fails:    careerMean(c, result.MisfiresMetric) / tried,
		recovers: careerMean(c, result.DrainedDayMetric) / power,
	}
}

func known(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func shareCell(prefix string, share float64, suffix string) string {
	return either(known(share), prefix+result.Percent(share)+suffix, page.NoValue)
}

// scorecard gives each system a row and a sentence.
func (b *report) scorecard() {
	if len(b.careers) == 0 {
		return
	}
	last, scores := b.lastStage(), seq.Map(b.careers, scoreOf)
	stages := slices.Compact([]int{1, max((last+1)/2, 1), max(last, 1)})
	main, column, meaning := result.DayMetric, "Power at", "Power is what a rested caster lands in a day at that level. Swing is how far good and bad days stray from it."
	if b.hasFoes() {
		main, column, meaning = result.WinsMetric, "Wins at", "Wins are the fights won in a day at that level. Swing is how far the power of good and bad days strays from the average."
	}
	bySpells := !slices.ContainsFunc(scores, func(s score) bool { return known(s.solves) })
	t := page.Table{Title: "Scorecard" + when(!b.whole, b.withoutHouseRules()), Header: append(levelHeadings(column, stages), "Swing", "Variety", "Risk", "Downtime")}
	for _, s := range scores {
		c := unchanged(s.run)
		with := func(metric, unit string) string {
			return cell(c, finalRow(c, metric), func(s *result.Summary) string { return fixed(s.Mean, 0) + unit + when(fixed(s.Mean, 0) != "1", "s") })
		}
		row := meansRow(b.DisplayName(s.run.System), c, stages, result.Metric{Name: main})
		variety := either(bySpells, with(result.KnownMetric, " spell"), shareCell("", s.solves, ""))
		risk := strings.Join(append([]string{shareCell("", s.fails, " fail")}, risksOf(s.run)...), ", ")
		downtime := either(finalRow(c, result.WeeksStudiedMetric).Summary == nil, "none", with(result.WeeksStudiedMetric, " week"))
		t.Rows = append(t.Rows, append(row, strings.Replace(shareCell("±", s.swing, ""), "±<", "<", 1), variety, risk, downtime))
		t.Remarks = append(t.Remarks, s.verdict(scores))
	}
	b.table(t)
	b.add(page.Aside(fmt.Sprintf("%s Variety is %s. "+
		"Risk is the share of casts that fail, and the system's main harms in a day. %s are averages over the career. Downtime is all the study up to level %d.",
		meaning, either(bySpells, "the spells known in the end", "the chance that a spell at hand solves a problem"),
		"Swing"+when(!bySpells, ", variety")+" and risk", last)))
}

// risksOf lists how much of each of its risks a system runs in an average day.
func risksOf(run *result.Run) (risks []string) {
	own := ownMetrics(run)
	priced := slices.ContainsFunc(own, func(m result.Metric) bool { return m.Priced })
	for _, m := range own {
		if m.Priced || m.Cost && !priced {
			risks = append(risks, result.Amount(careerMean(unchanged(run), m.Name))+" "+strings.TrimSuffix(metricName(m), " in a day"))
		}
	}
	return risks
}

// verdict describes a career in a sentence: its course, and what else stands out.
func (s score) verdict(all []score) string {
	const mostTraits = 2
	if s.first == nil || s.last == nil {
		return "It has no career to show."
	}
	c, text := unchanged(s.run), s.course(all)
	if first, last := rowAt(c, 1, result.WinsMetric).Summary, finalRow(c, result.WinsMetric).Summary; first != nil && last != nil {
		text = fmt.Sprintf("wins %s fights a day over its career, from %s at first to %s in the end",
			result.Amount(careerMean(c, result.WinsMetric)), result.Amount(first.Mean), result.Amount(last.Mean))
	}
	if traits := s.traits(all); len(traits) > 0 {
		text += "; " + strings.Join(traits[:min(len(traits), mostTraits)], ", and ")
	}
	return result.Capitalised(text) + "."
}

// course says how a system's power grows, and where it is the strongest or the weakest.
func (s score) course(all []score) string {
	const barely = 1.15
	var growth string
	switch from, to := s.first, s.last; {
	case careerMean(unchanged(s.run), result.DayMetric) == 0:
		return "never lands any power"
	case from == to:
		growth = "lands " + result.Amount(to.Mean) + " power a day"
	case from.Mean == 0 && to.Mean > 0:
		growth = "grows from nothing"
	case to.Low > barely*from.High && to.Mean >= 2*from.Mean:
		growth = "grows " + brief(to.Mean/from.Mean, 2) + "-fold"
	case to.Low > barely*from.High:
		growth = "grows by " + result.Percent(to.Mean/from.Mean-1)
	case from.Low > barely*to.High:
		growth = "loses " + result.Percent(1-to.Mean/from.Mean) + " of its power"
	case to.Mean > barely*from.Mean || from.Mean > barely*to.Mean:
		growth = "shows no clear trend"
	default:
		growth = "hardly grows"
	}
	start, end := s.place(all, func(s score) *result.Summary { return s.first }), s.place(all, func(s score) *result.Summary { return s.last })
	clauses := []string{when(start != "", either(s.first == s.last, "is ", "starts ")+start), growth, when(end != "" && s.first != s.last, "finishes "+end)}
	return result.Listed(slices.DeleteFunc(clauses, func(clause string) bool { return clause == "" }), "and")
}

// place says if a system is clearly stronger, or weaker, than every other.
func (s score) place(all []score, at func(score) *result.Summary) string {
	strongest, weakest := len(all) > 1, len(all) > 1
	for _, other := range all {
		if theirs := at(other); other.run != s.run && theirs != nil {
			strongest, weakest = strongest && at(s).Low > theirs.High, weakest && at(s).High < theirs.Low
		}
	}
	if len(all) == 2 {
		return cmp.Or(when(strongest, "ahead"), when(weakest, "behind"))
	}
	return cmp.Or(when(strongest, "strongest"), when(weakest, "weakest"))
}

// traits lists what stands out in a career besides its power, the most telling first.
func (s score) traits(all []score) []string {
	// most reports whether a number is well beyond every other system's.
	most := func(read func(score) float64) bool {
		const well = 0.05
		others := seq.Filter(all, func(other score) bool { return other.run != s.run && known(read(other)) })
		return known(read(s)) && len(others) > 0 && !slices.ContainsFunc(others, func(other score) bool { return read(other)+well > read(s) })
	}
	ofTwo := len(all) == 2
	rows := rowsOf(unchanged(s.run), result.DayMetric)
	steady := !slices.ContainsFunc(rows, func(row *result.Row) bool {
		return row.Summary == nil || row.Summary.Min < row.Summary.Max || row.Summary.Trials == 1
	})
	return slices.DeleteFunc([]string{
		lastingHarm(s.run),
		when(s.fails >= 0.25, result.Percent(s.fails)+" of its casts fail"),
		when(most(func(s score) float64 { return s.solves }), "on average it solves "+either(ofTwo, "more", "the most")+" problems"),
		when(most(func(s score) float64 { return -s.solves }), "on average it solves "+either(ofTwo, "fewer", "the fewest")+" problems"),
		when(s.recovers < 0.75, "a night's rest brings back only "+result.Percent(s.recovers)+" of its power"),
		when(most(func(s score) float64 { return s.swing }), "it swings "+either(ofTwo, "more", "the most")),
		when(steady, "luck plays no part in its day"),
	}, func(trait string) bool { return trait == "" })
}

// lastingHarm says how likely the first of a system's lasting harms is by the end, if it is not rare.
func lastingHarm(run *result.Run) string {
	const rare = 0.05
	for _, m := range ownMetrics(run) {
		if row := finalRow(unchanged(run), m.Name); m.Cost && m.Chance && row.Summary != nil && row.Summary.Mean >= rare {
			return fmt.Sprintf("at level %d, “%s” stands at %s", row.Stage, metricName(m), result.Percent(row.Summary.Mean))
		}
	}
	return ""
}
