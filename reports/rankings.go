package reports

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/spellcurve/spellcurve/reports/internal/chart"
	"github.com/spellcurve/spellcurve/reports/internal/page"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/sim/result"
)

// A stretch is the stages over which a pair's ranking reads the same. Its
// assumptions are those of all its stages.
type stretch struct {
	result.Ranking
	from, to int
}

// decider names the assumption that does most to overturn a ranking, if any does.
func (b *report) decider(r result.Ranking) string {
	switch {
	case r.Standing != result.Dependent:
		return ""
	case len(r.DependsOn) > 0:
		return b.knobName(r.DependsOn[0])
	case len(r.Together) > 0:
		return b.knobName(r.Together[0]) + " with others"
	}
	return "a mixture of assumptions"
}

func (b *report) stretches(p result.Pair) (all []stretch) {
	union := func(names, more []string) []string { return seq.Distinct(slices.Concat(names, more)) }
	for i, r := range p.Stages {
		if n := len(all) - 1; n >= 0 && all[n].Standing == r.Standing && all[n].Leader == r.Leader && b.decider(all[n].Ranking) == b.decider(r) {
			all[n].to, all[n].DependsOn, all[n].Together = i+1, union(all[n].DependsOn, r.DependsOn), union(all[n].Together, r.Together)
		} else {
			all = append(all, stretch{r, i + 1, i + 1})
		}
	}
	return all
}

func (b *report) standing(s stretch) string {
	lead := either(s.Leader == "", "neither leads", b.DisplayName(s.Leader)+" leads")
	switch {
	case s.Standing == result.Robust:
		return "robust: " + lead
	case s.Standing != result.Dependent:
		return "tied"
	case len(s.DependsOn) > 0:
		return lead + ", but it depends on " + firstFew(seq.Map(s.DependsOn, b.knobName))
	case len(s.Together) > 0:
		return lead + ", but it depends on " + firstFew(seq.Map(s.Together, b.knobName)) + " together"
	}
	return lead + ", but it depends on " + b.decider(s.Ranking)
}

// rankings says which orderings of the systems survive other assumptions.
func (b *report) rankings() {
	r := b.Rankings
	if r == nil || len(r.Pairs) == 0 {
		return
	}
	b.section("How far the rankings can be trusted")
	if r.Trials < result.FewestTrials {
		b.add(page.Paragraph(fmt.Sprintf("With %s a system, there are too few to rank the systems or to draw findings. Play at least %d.",
			counted(r.Trials, "career"), result.FewestTrials)))
		return
	}
	b.ranking(result.RankingsChart, r)
	b.further(func() {
		for i, more := range b.MoreRankings {
			b.ranking(result.RankingsChart+"-"+more.Metric, &b.MoreRankings[i])
		}
	})
}

// ranking shows the order of the systems by one metric.
func (b *report) ranking(key string, r *result.Rankings) {
	m := careerMetric(result.Metric{Name: r.Metric})
	standings, decides, typed := map[result.Standing]int{}, map[string]int{}, map[string]string{}
	t := page.Table{Title: "Every pair, level by level", Header: []string{"Pair", "Levels", "Ranking"}, Folded: true}
	for _, p := range r.Pairs {
		for _, s := range b.stretches(p) {
			standings[s.Standing] += s.to - s.from + 1
			if name := b.decider(s.Ranking); name != "" {
				decides[name] += s.to - s.from + 1
				if len(s.DependsOn) > 0 {
					typed[name] = " (" + s.DependsOn[0] + ")"
				}
			}
			t.Rows = append(t.Rows, []string{b.pairName(p), levelRange(s.from, s.to), b.standing(s)})
		}
	}
	deciders := slices.SortedFunc(maps.Keys(decides), func(a, b string) int { return cmp.Or(decides[b]-decides[a], cmp.Compare(a, b)) })

	tried := counted(len(r.Alternatives), "other value") + " of the assumptions and rulings, one at a time"
	if r.Joint > 0 {
		tried += fmt.Sprintf(", and %d mixtures of them all", r.Joint)
	}
	opening := fmt.Sprintf("Each pair of systems was ranked by %s at each level, and again under %s. The rankings", metricName(m), tried)
	if r != b.Rankings {
		opening = "Ranked likewise by " + metricName(m)
	}
	text := fmt.Sprintf("%s: %d robust, %d tied, and %d dependent on an assumption", opening, standings[result.Robust], standings[result.Tied], standings[result.Dependent])
	if len(deciders) > 0 {
		text += ", most often " + firstFew(seq.Map(deciders[:min(len(deciders), 3)], func(name string) string { return name + typed[name] }))
	}
	b.add(page.Paragraph(text + "."))
	if len(r.LeftOut) > 0 && (r == b.Rankings || !slices.Equal(r.LeftOut, b.Rankings.LeftOut)) {
		b.add(page.Aside("Not every system could be played with these, so no ranking is tested against them: " + settings(r.LeftOut) + "."))
	}
	b.rankingsChart(key, r, m)
	if b.whole || b.Tornado != nil || r.Joint > 0 {
		b.table(t)
	}
	if b.whole && r == b.Rankings {
		others := page.Table{Title: "The other values that were tried, for " + counted(r.Trials, "career") + " each", Header: []string{"Knob", "Value"}, Folded: true}
		others.Rows = seq.Map(r.Alternatives, func(s result.Setting) []string {
			return []string{others.Term(result.Capitalised(b.knobName(s.Knob)), s.Knob), s.Value}
		})
		b.table(others)
	}
}

func (b *report) pairName(p result.Pair) string {
	return b.DisplayName(p.A) + " v " + b.DisplayName(p.B)
}

// rankingsChart draws the stage-by-pair grid.
func (b *report) rankingsChart(key string, r *result.Rankings, m result.Metric) {
	f := chart.Figure{
		Title: "Who leads in " + metricName(m) + ", and what it depends on", X: levelAxis(), Tall: true,
		Subtitle: "Solid: that system leads under every assumption tried. Hatched: an assumption decides.",
	}
	for row, p := range r.Pairs {
		f.Y.Names = append(f.Y.Names, b.pairName(p))
		for _, s := range b.stretches(p) {
			box := chart.Box{
				X0: float64(s.from) - 0.5, X1: float64(s.to) + 0.5, Y0: float64(row) - 0.45, Y1: float64(row) + 0.45,
				Fill: paleGrey(), Labels: []string{"tied", "="}, Tip: tip(b.pairName(p), "levels "+levelRange(s.from, s.to), b.standing(s)),
			}
			switch s.Standing {
			case result.Robust:
				box.Fill, box.Labels = b.ink(s.Leader).Colour, []string{b.DisplayName(s.Leader)}
				f.Key = append(f.Key, chart.Swatch{Label: box.Labels[0], Fill: box.Fill})
			case result.Dependent:
				box.Hatched, box.Labels = true, []string{b.decider(s.Ranking)}
			}
			f.Boxes = append(f.Boxes, box)
		}
	}
	f.Key = seq.Distinct(f.Key)
	b.chart(key, subject{runs: b.careers}, f, "Each row sets two systems against each other. A solid bar is robust: it says something about the rules. "+
		"A hatched bar is not a fact about the rules, since another plausible value of an assumption changes who leads. "+
		"The table of every pair names those that have no room here. Tied means too close to tell apart.")
}
