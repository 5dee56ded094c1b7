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

// A score is the power in a day at the two ends of one career; nil where there is none.
type score struct {
	run         *result.Run
	first, last *result.Summary
}

// careerMean returns the mean over a career of a metric's means.
func careerMean(c *result.Case, metric string) float64 {
	sum, levels := 0.0, 0.0
	for _, row := range rowsOf(c, metric) {
		if row.Summary != nil {
			sum, levels = sum+row.Summary.Mean, levels+1
		}
	}
	return sum / levels
}

func scoreOf(run *result.Run) score {
	c := unchanged(run)
	return score{run, rowAt(c, 1, result.DayMetric).Summary, finalRow(c, result.DayMetric).Summary}
}

func known(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// A column is one that a scorecard may have. Its cell is empty where a career has nothing to show.
type column struct {
	heading, meaning string
	cell             func(run *result.Run) string
	otherwise        string // stands for an empty cell
}

// fromFirstToLast returns the cells of a share at the two ends of a career, such as "71→5%".
func fromFirstToLast(prefix string, share func(run *result.Run, level int) float64) func(*result.Run) string {
	const sameShare = 0.1 // ends that differ by less are shown as one
	return func(run *result.Run) string {
		shares := seq.Filter([]float64{share(run, 1), share(run, finalRow(unchanged(run), result.DayMetric).Stage)}, known)
		if len(shares) == 0 || slices.Max(shares) == 0 {
			return ""
		}
		if low, high := slices.Min(shares), slices.Max(shares); high-low < sameShare*high {
			shares = []float64{(low + high) / 2}
		}
		ends := slices.Compact(seq.Map(shares, func(v float64) string { return strings.TrimSuffix(result.Percent(v), "%") }))
		return prefix + strings.Join(ends, "→") + "%"
	}
}

func (b *report) columns() []column {
	inTheEnd := func(metric, unit string) func(*result.Run) string {
		return func(run *result.Run) string {
			s := finalRow(unchanged(run), metric).Summary
			if s == nil || s.Mean == 0 {
				return ""
			}
			return counted(int(math.Round(s.Mean)), unit)
		}
	}
	solves := func(run *result.Run, level int) float64 { return summaryAt(run, level, result.SolvesNowMetric).Mean }
	harms := func(run *result.Run) string { return strings.Join(risksOf(run), ", ") }
	variety := column{"Variety", "the chance that a spell at hand solves a problem", fromFirstToLast("", solves), page.NoValue}
	if !slices.ContainsFunc(b.careers, hasVariety) {
		variety.meaning, variety.cell = "the spells known in the end", inTheEnd(result.KnownMetric, "spell")
	} else if b.onlyBaselineHasVariety() {
		variety.cell = func(*result.Run) string { return "" }
	}
	return []column{
		{"Swing", "how far good and bad days stray from the average", fromFirstToLast("±", func(run *result.Run, level int) float64 {
			day := summaryAt(run, level, result.DayMetric)
			return (day.P90 - day.P10) / 2 / day.Mean
		}), "0%"},
		variety,
		{"Failed casts", "", fromFirstToLast("", func(run *result.Run, level int) float64 {
			tried, failed := unchanged(run).Tries(result.Span{From: level, To: level})
			return failed / tried
		}), "0%"},
		{"Harm", "that of an average day of the career", harms, "none"},
		{"Downtime", "all the study of the spells that are assumed to turn up, where the rules give it a time", inTheEnd(result.WeeksStudiedMetric, "week"), page.NoValue},
	}
}

// scorecard gives each system a row and a remark. A column that says nothing of any is left out.
func (b *report) scorecard() {
	if len(b.careers) == 0 {
		return
	}
	last, scores := b.lastStage(), seq.Map(b.careers, scoreOf)
	stages := slices.Compact([]int{1, max((last+1)/2, 1), max(last, 1)})
	main, heading, legend := result.DayMetric, "Power at", "Power is what a rested caster lands at that level"
	if b.hasFoes() {
		main, heading, legend = result.WinsMetric, "Wins at", "Wins are the fights won at that level"
	}
	legend += " of an assumed career" + b.assumedDay() + "."
	t := page.Table{Title: "Scorecard" + when(!b.whole, b.withoutHouseRules()), Header: levelHeadings(heading, stages)}
	for _, s := range scores {
		t.Rows = append(t.Rows, meansRow(b.DisplayName(s.run.System), unchanged(s.run), stages, result.Metric{Name: main}))
		t.Remarks = append(t.Remarks, join(b.verdict(s, scores), join(b.scoreCaveats(s.run)...)))
	}
	arrows := false
	for _, c := range b.columns() {
		cells := seq.Map(b.careers, c.cell)
		if slices.Max(cells) == "" {
			continue
		}
		t.Header, legend = append(t.Header, c.heading), join(legend, when(c.meaning != "", c.heading+" is "+c.meaning+"."))
		for i, text := range cells {
			t.Rows[i], arrows = append(t.Rows[i], cmp.Or(text, c.otherwise)), arrows || strings.Contains(text, "→")
		}
	}
	b.table(t)
	b.add(page.Aside(legend + when(arrows, fmt.Sprintf(" An arrow goes from level 1 to level %d.", last))))
}

// scoreCaveats returns what is assumed or borrowed in a system's row of the scorecard.
func (b *report) scoreCaveats(run *result.Run) []string {
	return slices.Concat(b.caveatsOf(run, result.DayMetric), b.caveatsOf(run, result.MisfiresMetric))
}

// caveatsInBrief stands for the scorecard's remarks where there is no room for them.
func (b *report) caveatsInBrief() page.Page {
	resting := seq.Filter(b.careers, func(run *result.Run) bool { return len(b.scoreCaveats(run)) > 0 })
	if resting == nil {
		return nil
	}
	return page.Page{page.Aside("The figures of " + b.named(resting, "and") + " rest on assumed or borrowed rules, which the report names.")}
}

// assumedDay ends a sentence with the days that the yardstick assumes.
func (b *report) assumedDay() string {
	rounds := strings.FieldsFunc(b.Knob(result.FightsKnob).Value, func(r rune) bool { return strings.ContainsRune("[], ", r) })
	if len(rounds) == 0 {
		return ""
	}
	return ", whose days have " + either(len(rounds) == 1, "a fight of ", "fights of ") + result.Listed(rounds, "and") + " rounds"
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

// verdict describes a career in a sentence: its course, and any lasting harm.
func (b *report) verdict(s score, all []score) string {
	if s.first == nil || s.last == nil {
		return "It has no career to show."
	}
	c, text := unchanged(s.run), b.course(s, all)
	if againstFoes(c) {
		first, last := result.Amount(summaryAt(s.run, 1, result.WinsMetric).Mean), result.Amount(finalRow(c, result.WinsMetric).Summary.Mean)
		text = "wins " + first + either(first == "1", " fight", " fights") + " a day at first, and " + either(first == last, "as many", last) + " in the end"
	}
	if harm := lastingHarm(s.run); harm != "" {
		text += "; " + harm
	}
	return result.Capitalised(text) + "."
}

// course says how a system's power grows, and where it is the strongest or the weakest.
func (b *report) course(s score, all []score) string {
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
	case to.Low > from.High:
		growth = "hardly grows"
	default:
		growth = "does not grow"
	}
	if b.doubtfulSizes() != nil {
		return growth
	}
	start := s.place(all, func(s score) *result.Summary { return s.first })
	end := s.place(all, func(s score) *result.Summary { return s.last })
	clauses := []string{
		when(start != "", either(s.first == s.last, "is ", "starts ")+start), growth, when(end != "" && s.first != s.last, "finishes "+end),
	}
	text := result.Listed(slices.DeleteFunc(clauses, func(clause string) bool { return clause == "" }), "and")
	if start+end == "" {
		return text
	}
	if slices.ContainsFunc(all, func(s score) bool { return !b.Trust.Tested(s.run.System) }) {
		return text + ", as things are assumed here"
	}
	early, late := when(start != "", b.placeRestsOn(s, all, 1)), when(end != "", b.placeRestsOn(s, all, b.lastStage()))
	switch {
	case early == "" && late == "":
		return text
	case early == late || start == "" || end == "":
		return text + ", but that place rests on " + b.restsOn(cmp.Or(early, late))
	case early == "" || late == "":
		return text + ", but its " + either(early == "", "finish", "start") + " rests on " + b.restsOn(cmp.Or(early, late))
	}
	return text + ", but neither place holds under every assumption"
}

func (b *report) restsOn(knob string) string {
	return b.origin(knob) + " (" + b.knobName(knob) + ")"
}

// placeRestsOn names a knob that changes a system's order with another at a level, if
// any does. It asks of the nearest rival first.
func (b *report) placeRestsOn(s score, all []score, level int) string {
	own := b.inForceAt(s.run.System, level)
	rivals := seq.Filter(all, func(other score) bool { return other.run != s.run })
	gap := func(other score) float64 { return math.Abs(b.inForceAt(other.run.System, level) - own) }
	slices.SortStableFunc(rivals, func(x, y score) int { return cmp.Compare(gap(x), gap(y)) })
	for _, rival := range rivals {
		leader, other := s.run.System, rival.run.System
		if own < b.inForceAt(other, level) {
			leader, other = other, leader
		}
		if setting, found := b.Trust.Overturning(leader, other, level); found {
			return setting.Knob
		}
	}
	return ""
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
