package reports

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// Findings returns the findings of some results, each with its Text and Try worded
// from its facts. One that was stored without facts keeps the words that it has.
func Findings(r *result.Results) []result.Finding { return newReport(r).worded() }

func (b *report) worded() []result.Finding {
	return seq.Map(b.Findings, func(f result.Finding) result.Finding {
		if run := runOf(b.careers, f.System); f.Facts != nil && run != nil {
			w := wording{report: b, Facts: f.Facts, run: run, name: b.DisplayName(f.System)}
			if text, try := w.of(f.Kind); text != "" {
				f.Text, f.Try = join(text, w.goodPlay(text)), join(try)
			}
		}
		return f
	})
}

func (b *report) findings() page.Page {
	var list page.List
	for _, finding := range b.worded() {
		shows := seq.First(b.charts, func(c Chart) bool { return c.key == finding.Chart })
		list = append(list, page.Item{Text: finding.Text, Advice: finding.Try, Figure: shows.shown})
	}
	if list == nil {
		return nil
	}
	p := page.Page{page.Heading{Level: 2, Text: "Findings" + b.withoutHouseRules()}, list}
	if len(b.Charts.Names) > 0 && b.Findings[0].Facts == nil {
		p = append(p, page.Aside("These findings were stored as words, so they keep the names that the systems had then."))
	}
	return p
}

// A wording puts one finding into words. Stored facts may be damaged, so it takes
// no length on trust.
type wording struct {
	*report
	*result.Facts
	run  *result.Run // the system's career
	name string
}

// example returns one of the levels that serve as examples.
func (w wording) example(n int) int {
	if n < len(w.At) {
		return w.At[n]
	}
	return 0
}

// summaryAt returns a career's metric at a level, which is all 0 if it has no value.
func summaryAt(run *result.Run, level int, metric string) result.Summary {
	if run != nil {
		if s := rowAt(unchanged(run), level, metric).Summary; s != nil {
			return *s
		}
	}
	return result.Summary{}
}

// mean and power are written as the tables have them.
func (w wording) mean(metric string, level int) string {
	return result.Amount(summaryAt(w.run, level, metric).Mean)
}

func (w wording) power(level int) string { return w.mean(result.DayMetric, level) }

// lands is the verb for the power in a day. Against foes, only some of what lands counts.
func (b *report) lands() string { return either(b.hasFoes(), "scores", "lands") }

// play names the way in which the casts were chosen.
func (w wording) play() string { return either(w.isGood(w.run), "good play", "best play") }

// isGood reports whether a career had good play at any level that the finding speaks of.
func (w wording) isGood(run *result.Run) bool {
	return run != nil && slices.ContainsFunc(goodLevels(run), func(level int) bool {
		covers := func(s result.Span) bool { return s.From <= level && level <= s.To }
		return len(w.At) == 0 || slices.Contains(w.At, level) || slices.ContainsFunc(slices.Concat(w.Levels, w.Behind), covers)
	})
}

// goodPlay says so where a finding rests on good play, unless its text already does.
func (w wording) goodPlay(text string) string {
	about := append(seq.Map(w.Passings, func(p result.Passing) string { return p.System }), w.run.System, w.Other)
	good := seq.Filter(w.careers, func(run *result.Run) bool { return slices.Contains(about, run.System) && w.isGood(run) })
	if good == nil || strings.Contains(strings.ToLower(text), "good play") {
		return ""
	}
	return "That is with good play" + when(len(about) > 2 || w.Other != "", " for "+w.named(good, "and")) + "."
}

// pays reports whether the system's casts draw on any pool.
func (w wording) pays() bool { return len(unchanged(w.run).Pools) > 0 }

// startWith names the system's knobs that move the finding's metric.
func (w wording) startWith() string {
	return when(len(w.Levers) > 0, " Start with "+result.Listed(seq.Map(w.Levers, w.typedKnob), "or")+".")
}

// typedKnob names a knob in words, and then as it is typed.
func (b *report) typedKnob(name string) string {
	if title := b.Knob(name).Title; title != "" {
		return result.InSentence(title) + " (" + name + ")"
	}
	return name
}

// origin says what kind of thing a knob is, where another value is as plausible.
func (b *report) origin(knob string) string {
	switch b.Knob(knob).Origin {
	case result.Ruling:
		return "a ruling on an unclear text"
	case result.Borrowed:
		return "a borrowed rule"
	case result.FromText:
		return "a choice that the rules leave open"
	}
	return "an assumption"
}

// during words some stretches of a career, such as "from level 5 on".
func during(run *result.Run, stretches []result.Span) string {
	const mostListed = 4
	if len(stretches) == 0 {
		return "at some levels"
	}
	first, last, covered := stretches[0], stretches[len(stretches)-1], 0
	for _, s := range stretches {
		covered += s.To - s.From + 1
	}
	switch end := finalRow(unchanged(run), result.DayMetric).Stage; {
	case len(stretches) > mostListed:
		return "at " + strconv.Itoa(covered) + " of the levels from " + strconv.Itoa(first.From) + " to " + strconv.Itoa(last.To)
	case covered == 1:
		return "at level " + strconv.Itoa(first.From)
	case covered == end:
		return "at every level"
	case first.To == end:
		return "from level " + strconv.Itoa(first.From) + " on"
	}
	return "at levels " + result.Listed(seq.Map(stretches, func(s result.Span) string { return levelRange(s.From, s.To) }), "and")
}

// levelsListed words a few levels, such as "levels 5 and 10".
func levelsListed(levels []int) string {
	return "level" + when(len(levels) > 1, "s") + " " + result.Listed(seq.Map(levels, strconv.Itoa), "and")
}

// quoted lists some labels.
func quoted(labels []string, conjunction string) string {
	return result.Listed(seq.Map(labels, func(label string) string { return `"` + label + `"` }), conjunction)
}

// atWhatRisk says what else comes of the play at a level, if anything does. It
// follows every mention of a best cast, or of the play.
func (w wording) atWhatRisk(level int) string {
	var amounts []string
	for _, m := range ownMetrics(w.run) {
		if mean := summaryAt(w.run, level, m.Name).Mean; mean != 0 {
			amounts = append(amounts, metricName(m)+" averages "+either(m.Chance, result.Percent(mean), result.Amount(mean)))
		}
	}
	return when(amounts != nil, " With that play at level "+strconv.Itoa(level)+", "+result.Listed(amounts, "and")+".")
}

// caveatsOn returns what the system says of a metric, while that is true.
func (w wording) caveatsOn(metric string) string {
	return join(w.caveatsOf(w.run, metric)...)
}
